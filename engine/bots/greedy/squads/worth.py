"""What units, and attacks on them, are worth. A rifle squad is worth about 1.4."""

from functools import lru_cache
from math import fsum

from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.assault import Assault
from hexwright.engine.rules.combat.firepower.firing import Attack
from hexwright.engine.rules.combat.firepower.odds import shaken_after
from hexwright.engine.rules.combat.firepower.profiles import Profile
from hexwright.engine.rules.combat.firepower.targeting import Aim, Shot
from hexwright.engine.rules.combat.firepower.view import SquadView

_DAMAGED = (0, 0.25, 0.6, 1)
_SUPPRESSED = {False: (0, 0.16, 0.32, 1), True: (0, 0.04, 0.2, 1)}
"""The share of a squad that each level takes, by whether it has acted: a pin lifts as the round ends."""
_BLIND = 0.04
"""Each die fired at a concealed unit."""

_REMEMBERED = 150_000
_known: dict[object, float] = {}
_dice: dict[object, tuple[tuple[int, int, bool], ...]] = {}
_worths: dict[object, dict[tuple[int, int, bool], float]] = {}


@lru_cache(maxsize=1024)
def worth(profile: Profile) -> float:
    if not profile.vehicle:
        return 0.25 * profile.slots + 0.1 * profile.assault + 0.2 * len(profile.make.badges)
    gun = max((volley.firepower for volley in profile.volleys[1]), default=0)
    return 0.4 + (profile.armor + gun) / 6 + 0.2 * len(profile.make.badges)


def _damage_value(
    target: Piece, chances: tuple[float, ...], suppressive: bool, steps: tuple[int, ...]
) -> float:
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
        if len(_known) > _REMEMBERED:
            _known.clear()
        value = _known[key] = worth(profile) * fsum(a * b for a, b in zip(shares, chances, strict=True))
    return value


def attack_worth(view: SquadView, attack: Attack, alone: bool = False) -> float:
    steps, struck = view.setup.combat.settings.hit_steps, view.chances(attack, alone)
    if not struck:
        return _BLIND * attack.dice * (view.occupied[1 - view.side] >> attack.aim.hex & 1)
    total = 0.0
    for unit, chances in struck:
        value = _damage_value(unit, chances, attack.aim.suppressive, steps)
        total += -value if unit.side == view.side else value
    return total


def prospects(view: SquadView, piece: Piece, origin: int) -> list[tuple[float, int]]:
    """For each enemy that a unit would see from a hex: about what firing at it is worth, and its hex.

    The same cases arise in game after game, so the dice of each, and what dice are worth, are remembered. What
    friends lend a target is left out: each answer follows from its key alone, whatever was played before.
    """
    profile, shaken, carrier, _ = piece.condition
    able, moving = profile.abilities, origin != piece.hex or piece.moved
    targets = view.in_sight(
        origin, (profile.longest + view.setup.combat.settings.high_ground_range) * (1 if moving else 2)
    )
    if not targets:
        return []
    tiles, distance = view.ground.tiles, view.grid.distance[origin]
    on_its_own = not (able.equipment or (shaken and not profile.vehicle) or view.has_designed_modifiers)
    dice, worths = (_dice, _worths) if on_its_own else ({}, {})
    if len(worths) + len(dice) > _REMEMBERED:
        worths.clear()
        dice.clear()
    here, shelters = tiles[origin], view.land.shelter
    firer, found = (profile.armed_as, shaken, carrier, moving, shelters[here].hampers and here), []
    for target in targets:
        place, (kind, level, _, fortification) = target.hex, target.condition
        tile, close = tiles[place], distance[place] <= 1
        shelter = shelters[tile]
        ground = profile.is_concussive and (fortification, shelter.building)
        case = (
            firer,
            kind.vehicle,
            kind.abilities.elusive,
            ground,
            here.height > tile.height,
            distance[place],
        )
        if (rolls := dice.get(case)) is None:
            attacks = [
                a for a in view.attacks(piece, origin, among=1 << place) if a.aim.target == target.number
            ]
            rolls = dice[case] = tuple([(a.dice, a.needs, a.aim.suppressive) for a in attacks])
        if not rolls:
            continue
        edge = (able.rerolls, able.penetration, able.close_cover * close)
        is_spent = target.stance == "fatigued" and not kind.vehicle
        defence, best = (edge, kind, level, fortification, is_spent, shelter), 0.0
        if (values := worths.get(defence)) is None:
            values = worths[defence] = {}
        for roll in rolls:
            if (value := values.get(roll)) is None:
                count, needs, pins = roll
                attack = Attack(
                    Aim(place, target.number, pins), (Shot(piece.number, 0, count, needs),), origin
                )
                value = values[roll] = attack_worth(view, attack, alone=True)
            best = value if value > best else best
        found.append((best, place))
    return found


def assault_worth(view: SquadView, assault: Assault, origin: int, prize: float) -> float:
    """`prize` is the worth of taking the hex."""
    piece, defenders = view.unit(assault.units[0]), view.seen_at(assault.hex, 1 - view.side)
    dealt, taken = view.assault_chances(assault, origin)
    theirs = sum(max(unit.figures, 3 * unit.condition.profile.vehicle) for unit in defenders)
    gain = fsum(min(1, hits / theirs) * chance for hits, chance in enumerate(dealt))
    loss = fsum(min(1, hits / piece.figures) * chance for hits, chance in enumerate(taken))
    wins = fsum(chance * fsum(taken[: min(hits, piece.figures)]) for hits, chance in enumerate(dealt))
    at_stake = fsum(worth(unit.condition.profile) for unit in defenders)
    return gain * at_stake - loss * worth(piece.condition.profile) + wins * (prize + 0.15)
