"""What units, and attacks on them, are worth. A rifle squad is worth about 1.4."""

from functools import lru_cache

from hexwright.engine.combat.firepower.assault import Assault
from hexwright.engine.combat.firepower.firing import Attack
from hexwright.engine.combat.firepower.odds import shaken_after
from hexwright.engine.combat.firepower.profiles import Profile
from hexwright.engine.combat.firepower.view import SquadView
from hexwright.engine.pieces import Piece

_DAMAGED = (0, 0.25, 0.6, 1)
_SUPPRESSED = {False: (0, 0.16, 0.32, 1), True: (0, 0.04, 0.2, 1)}
"""The share of a squad that each level takes, by whether it has acted: a pin lifts as the round ends."""
_BLIND = 0.04
"""Each die fired at a concealed unit."""

_known: dict[object, float] = {}


@lru_cache(maxsize=1024)
def worth(profile: Profile) -> float:
    if not profile.vehicle:
        return 0.25 * profile.slots + 0.1 * profile.assault + 0.2 * len(profile.make.badges)
    gun = max((volley.firepower for volley in profile.volleys[1]), default=0)
    return 0.4 + (profile.armor + gun) / 6 + 0.2 * len(profile.make.badges)


def _harm(target: Piece, chances: tuple[float, ...], suppressive: bool, steps: tuple[int, ...]) -> float:
    profile, shaken, _, _ = target.condition
    key = (chances, profile, shaken, suppressive, target.stance == "fatigued", steps)
    if (value := _known.get(key)) is None:
        if profile.vehicle or suppressive:
            scale = _DAMAGED if profile.vehicle else _SUPPRESSED[target.stance == "fatigued"]
            shares = [
                scale[shaken_after(target, hits, steps)] - scale[shaken] for hits in range(len(chances))
            ]
        else:
            shares = [
                1 if hits >= target.figures else 0.85 * hits / target.figures for hits in range(len(chances))
            ]
        if len(_known) > 50_000:
            _known.clear()
        value = _known[key] = worth(profile) * sum(a * b for a, b in zip(shares, chances, strict=True))
    return value


def attack_worth(view: SquadView, attack: Attack) -> float:
    steps, struck = view.setup.combat.settings.hit_steps, view.chances(attack)
    if not struck:
        return _BLIND * attack.dice * (view.occupied[1 - view.side] >> attack.aim.hex & 1)
    total = 0.0
    for unit, chances in struck:
        value = _harm(unit, chances, attack.aim.suppressive, steps)
        total += -value if unit.side == view.side else value
    return total


def assault_worth(view: SquadView, assault: Assault, origin: int, prize: float) -> float:
    """`prize` is the worth of taking the hex."""
    piece, defenders = view.pieces[assault.units[0]], view.seen_at(assault.hex, 1 - view.side)
    dealt, taken = view.assault_chances(assault, origin)
    theirs = sum(max(unit.figures, 3 * unit.condition.profile.vehicle) for unit in defenders)
    gain = sum(min(1, hits / theirs) * chance for hits, chance in enumerate(dealt))
    loss = sum(min(1, hits / piece.figures) * chance for hits, chance in enumerate(taken))
    wins = sum(chance * sum(taken[: min(hits, piece.figures)]) for hits, chance in enumerate(dealt))
    at_stake = sum(worth(unit.condition.profile) for unit in defenders)
    return gain * at_stake - loss * worth(piece.condition.profile) + wins * (prize + 0.15)
