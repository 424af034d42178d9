"""What units, and attacks on them, are worth. A rifle squad is worth about 1.4."""

from functools import lru_cache
from itertools import accumulate
from math import fsum

from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.assault import Assault
from hexwright.engine.rules.combat.firepower.firing import Attack
from hexwright.engine.rules.combat.firepower.odds import level_after
from hexwright.engine.rules.combat.firepower.profiles import DISRUPTED, Condition, Profile
from hexwright.engine.rules.combat.firepower.view import SquadView

SCALE = 0.6
"""One of these, in the measure of the other bots and of their trials."""
DAMAGED = (0, 0.25, 0.6, 1)
"""The share of a vehicle that each level of damage takes."""
SUPPRESSED = {False: (0, 0.16, 0.32, 1), True: (0, 0.04, 0.2, 1)}
"""The share of a squad that each level takes, by whether it has acted: a pin lifts as the round ends."""
WOUNDS = 0.85
"""The share of a squad that is in its figures. The rest is in its having an action and a place at all."""
_SQUAD = 1.4
_BLIND = 0.04
"""Each die fired at a concealed unit."""


@lru_cache(maxsize=1024)
def worth(profile: Profile) -> float:
    if not profile.vehicle:
        return 0.25 * profile.slots + 0.1 * profile.assault + 0.2 * len(profile.make.badges)
    gun = max((volley.firepower for volley in profile.volleys[1]), default=0)
    return 0.4 + (profile.armor + gun) / 6 + 0.2 * len(profile.make.badges)


def strength(piece: Piece) -> float:
    """What is left of a unit's worth. The enemy's concealed unit is taken for a rifle squad."""
    if piece.condition is None:
        return _SQUAD
    condition: Condition = piece.condition
    return worth(condition.profile) * (1 - DAMAGED[condition.shaken] * condition.profile.vehicle)


@lru_cache(maxsize=1024)
def _losses(
    profile: Profile, shaken: int, has_acted: bool, suppressive: bool, steps: tuple[int, ...]
) -> tuple[float, ...]:
    """What each number of hits costs a unit. Any more cost as much as the last."""
    whole = worth(profile)
    if profile.vehicle or suppressive:
        scale = DAMAGED if profile.vehicle else SUPPRESSED[has_acted]
        levels = (level_after(profile, shaken, hits, steps) for hits in range(max(steps, default=0) + 1))
        return tuple(whole * (scale[level] - scale[shaken]) for level in levels)
    return (*(whole * WOUNDS * hits / profile.slots for hits in range(profile.slots)), whole)


def damage_worth(
    profile: Profile,
    shaken: int,
    has_acted: bool,
    chances: tuple[float, ...],
    suppressive: bool,
    steps: tuple[int, ...],
) -> float:
    losses = _losses(profile, shaken, has_acted, suppressive, steps)
    return fsum(map(float.__mul__, chances, losses)) + losses[-1] * fsum(chances[len(losses) :])


def attack_worth(view: SquadView, attack: Attack, *, storming: bool = False) -> float:
    """A squad that is about to be assaulted, by those `storming`, is worth pinning even if it has acted."""
    steps, struck = view.setup.combat.settings.hit_steps, view.chances(attack)
    if not struck:
        return _BLIND * attack.dice * (view.occupied[1 - view.side] >> attack.aim.hex & 1)
    total = 0.0
    for unit, chances in struck:
        profile, shaken, _, _ = unit.condition
        value = damage_worth(
            profile,
            shaken,
            unit.stance == "fatigued" and not storming,
            chances,
            attack.aim.suppressive,
            steps,
        )
        total += -value if unit.side == view.side else value
    return total


def assault_prospects(view: SquadView, assault: Assault, origin: int) -> tuple[float, float, float]:
    """What it should cost the enemy, what it should cost the attacker, and the chance of taking the hex."""
    piece, defenders = view.unit(assault.units[0]), view.seen_at(assault.hex, 1 - view.side)
    theirs = sum([max(unit.figures, 3 * unit.condition.profile.vehicle) for unit in defenders])
    ours = sum([view.unit(unit).figures for unit in assault.units])
    gain, hits, wins = _melee(*view.assault_chances(assault, origin), ours, theirs)
    at_stake = fsum([worth(unit.condition.profile) for unit in defenders])
    cornered = fsum(
        [worth(unit.condition.profile) for unit in defenders if unit.condition.shaken == DISRUPTED]
    )
    return gain * at_stake + wins * cornered / 2, hits / piece.figures * worth(piece.condition.profile), wins


@lru_cache(maxsize=4096)
def _melee(
    dealt: tuple[float, ...], taken: tuple[float, ...], ours: int, theirs: int
) -> tuple[float, float, float]:
    """The share of `theirs` figures that fall, the number of `ours`, and the chance of winning."""
    fewer = [0, *accumulate(taken[:ours])]
    return (
        fsum(min(1, hits / theirs) * chance for hits, chance in enumerate(dealt)),
        fsum(min(ours, hits) * chance for hits, chance in enumerate(taken)),
        fsum(
            chance * fewer[-1 if hits >= theirs else min(hits, len(fewer) - 1)]
            for hits, chance in enumerate(dealt)
        ),
    )


def assault_worth(view: SquadView, assault: Assault, origin: int, prize: float) -> float:
    """`prize` is the worth of taking the hex."""
    harm, loss, wins = assault_prospects(view, assault, origin)
    return harm - loss + wins * (prize + 0.15)
