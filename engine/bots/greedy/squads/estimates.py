"""About what one unit's fire at another is worth at each range, by their abilities and the target's cover.

They know no house rules or cards. Under those, the attack that a bot makes is weighed by the engine's own odds.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.tiles import Tile
from hexwright.engine.bots.greedy.squads.worth import damage_worth, worth
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.combat.firepower.land import FARTHEST
from hexwright.engine.rules.combat.firepower.odds import hit_chances
from hexwright.engine.rules.combat.firepower.profiles import DISRUPTED, NO_UNIT, Condition, Profile, halved


@dataclass(slots=True)
class Ranges:
    still: tuple[float, ...]
    """By distance: the share of a target that concentrated fire takes."""
    moving: tuple[float, ...]
    """The same for fire on the move."""
    may_pin: bool
    """Whether suppressive fire is anywhere about as good as normal fire."""


Targets: TypeAlias = Memo[int, Ranges]
"""By a sort of target."""
_Band: TypeAlias = tuple[float, int, int]
"""A worth, with the first distance at which it holds and the first at which it does not."""
_NO_FIRE = (0.0,) * (FARTHEST + 1)
_ABOUT = 1.05
_KEPT = 20_000


class _Target(NamedTuple):
    profile: Profile
    """The first that takes hits in the same way."""
    shaken: int
    cover: int
    in_building: bool
    has_acted: bool


class Estimates:
    def __init__(self, setup: Setup) -> None:
        combat: Any = setup.combat
        self._numbers, self._shelters, self._obstacles = (
            combat.settings,
            combat.lands.shelters,
            setup.rules.obstacles,
        )
        self._targets: list[_Target] = []
        self._alike: dict[object, Profile] = {}
        self._alike_ranges: dict[object, Ranges] = {}
        self._numbers_of: Memo[_Target, int] = Memo(self._number)
        self.sorts: Memo[tuple[Condition, bool], Memo[Tile, int]] = Memo(lambda key: self._sorts(*key))
        """A number for each sort of target: by its condition and whether it has acted, and then by its hex."""
        self._worths: Memo[tuple[int, int, int, int, int, bool], float] = Memo(
            lambda key: self._worth(*key), 10 * _KEPT
        )
        self._armed: Memo[tuple[Profile, bool], Targets] = Memo(lambda key: self._table(*key))
        self.of: Memo[Condition, Targets] = Memo(self._of)
        """By the firer's condition."""

    def share(self, firer: Profile, sort: int, dice: int, needs: int, pins: bool) -> float:
        """The share of a sort of target that an attack takes on average."""
        able = firer.abilities
        lost = able.penetration and able.penetration * self._targets[sort].profile.vehicle
        return self._worths[sort, dice, needs, able.rerolls, lost, pins]

    def _of(self, firer: Condition) -> Targets:
        profile, shaken, carrier, _ = firer
        is_pinned = shaken > 0 and not profile.vehicle
        if carrier != NO_UNIT or (is_pinned and (shaken == DISRUPTED or not profile.abilities.leads)):
            return Memo(lambda _: Ranges(_NO_FIRE, _NO_FIRE, False), _KEPT)
        return self._armed[profile.armed_as, is_pinned or shaken == DISRUPTED]

    def _table(self, profile: Profile, is_weak: bool) -> Targets:
        return Memo(lambda sort: self._ranges(profile, is_weak, sort), _KEPT)

    def _sorts(self, condition: Condition, has_acted: bool) -> Memo[Tile, int]:
        return Memo(lambda tile: self._numbers_of[self._target(condition, tile, has_acted)])

    def _number(self, target: _Target) -> int:
        self._targets.append(target)
        return len(self._targets) - 1

    def _target(self, condition: Condition, tile: Tile, has_acted: bool) -> _Target:
        (profile, shaken, _, fortification), shelter = condition, self._shelters[tile]
        able = profile.abilities
        build = (
            profile.slots,
            _steadiness(profile),
            able.thick_armor,
            able.elusive,
            able.fragile,
            able.never_routed,
        )
        alike = self._alike.setdefault((profile.vehicle, *build), profile)
        if profile.vehicle:
            cover = shelter.cover + shelter.gun_cover * able.equipment
            return _Target(alike, shaken, cover + max(0, profile.armor - bool(shaken)), False, False)
        cover, in_building = shelter.squad_cover, shelter.building
        if fortification in shelter.fortifications:
            stats = self._obstacles[fortification].stats
            cover, in_building = cover + stats.cover, in_building or stats.building
        return _Target(alike, shaken, cover, in_building, has_acted)

    def _ranges(self, profile: Profile, is_weak: bool, sort: int) -> Ranges:
        target, able, numbers, worths = self._targets[sort], profile.abilities, self._numbers, self._worths
        at_vehicle, in_building = target.profile.vehicle, target.in_building
        bonus = able.firepower + able.vehicle_firepower * at_vehicle + able.building_firepower * in_building
        lost = able.penetration * at_vehicle
        bands: tuple[list[_Band], list[_Band]] = [], []
        may_pin = False
        for volley in profile.volleys[at_vehicle]:
            reach = max(volley.range + able.building_range * in_building, able.vehicle_range * at_vehicle)
            may_move = not (volley.heavy or able.equipment or is_weak)
            for first, last, needs, extra in (
                (1, 1, numbers.close_roll, bonus + able.close_firepower),
                (2, reach, numbers.normal_roll, bonus),
                (reach + 1, 2 * reach * (not target.profile.abilities.elusive), numbers.long_roll, bonus),
            ):
                span = max(first, volley.min_range), min(last, FARTHEST) + 1
                for pins in (False,) if at_vehicle else (False, True):
                    dice = (volley.suppressive if pins else volley.firepower) + extra
                    dice = dice if dice > 0 else 0
                    still = halved(dice) if is_weak else dice
                    value = worths[sort, still, needs, able.rerolls, lost, pins]
                    may_pin |= pins and _ABOUT * value > bands[0][-1][0]
                    bands[0].append((value, *span))
                    if may_move and first <= reach:
                        moving = dice if able.fires_on_the_move else halved(dice)
                        bands[1].append((worths[sort, moving, needs, able.rerolls, lost, pins], *span))
        found = _best_of(bands[0]), _best_of(bands[1]), may_pin
        # Many are alike, and fewer are quicker to read.
        return self._alike_ranges.get(found) or self._alike_ranges.setdefault(found, Ranges(*found))

    def _worth(self, sort: int, dice: int, needs: int, rerolls: int, lost: int, pins: bool) -> float:
        profile, shaken, cover, _, has_acted = self._targets[sort]
        able = profile.abilities
        if pins:
            cover += _steadiness(profile)
        sure = 0 if lost else able.thick_armor
        chances = hit_chances(dice, needs, rerolls, max(0, cover - lost), self._numbers.defence_roll, sure)
        return damage_worth(profile, shaken, has_acted, chances, pins, self._numbers.hit_steps) / worth(
            profile
        )


def _steadiness(profile: Profile) -> int:
    able = profile.abilities
    return able.steadiness + able.lends_steadiness + sum(kind.steadiness for kind in profile.kinds)


def _best_of(bands: list[_Band]) -> tuple[float, ...]:
    found = list(_NO_FIRE)
    for value, first, end in sorted(bands):
        found[first:end] = [value] * (end - first)
    return tuple(found)


def estimates_of(setup: Setup) -> Estimates:
    """One serves all the games of a set-up."""
    if Estimates not in setup.learnt:
        setup.learnt[Estimates] = Estimates(setup)
    found: Estimates = setup.learnt[Estimates]
    return found
