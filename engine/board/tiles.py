"""What lies in one hex, and what its layers do together."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.schema.base.data import EMPTY
from hexwright.schema.model.board import VOID
from hexwright.schema.model.rules import ANY_TERRAIN, Barrier, GroundType, Rules

NOBODY = -1
"""The number of no side."""

_VOID = GroundType(name="The edge of the board", impassable=True, blocks_sight=True)


_RARE_RULES = ("blocks_sight_from", "screens", "closed_to", "carried", "towed")
"""Rules that most maps do without, so moving and aiming look for them only where some tile has one."""


class TileLayer(NamedTuple):
    table: str
    """`terrain`, `paths` or `obstacles`."""
    id: str
    owner: int = NOBODY


class DiceTerm(NamedTuple):
    """A number of dice, and what causes it."""

    amount: int
    cause: str


NO_EFFECT = DiceTerm(0, "")


def bars(barrier: Barrier, unit_class: str) -> bool:
    """With no class given, only what is impassable to all bars the way."""
    return barrier.impassable or bool(unit_class and barrier.only and unit_class not in barrier.only)


@lru_cache(maxsize=1024)
def _only_shelters(kind: GroundType) -> bool:
    """Whether it has nothing to do with moving, as sandbags have not."""
    return (
        replace(kind, name="", look="", cover=EMPTY, ignore_flags=0, leaves_with_unit=False) == GroundType()
    )


def _is_hazard(kind: GroundType) -> bool:
    return bool(kind.hazard) or any(
        rule.when == "unit-steps" and rule.enabled for rule in kind.triggers.values()
    )


@lru_cache(maxsize=64)
def _away_from(home: str) -> GroundType:
    return GroundType(name=f"Away from the {home.lower()}", impassable=True)


def _bound_classes(rules: Rules) -> dict[str, GroundType]:
    """The classes that keep to some ground, each with what bars it from the rest."""
    return {
        name: _away_from(kind.name)
        for kind in (*rules.terrain.values(), *rules.paths.values())
        for name in kind.home_of
    }


def _type_of(layer: TileLayer, rules: Rules) -> GroundType:
    if layer.id == VOID:
        return _VOID
    return getattr(rules, layer.table).get(layer.id) or GroundType(name=layer.id)


class Tile:
    """A terrain with what lies on it. Covers never add up, nor penalties, nor flags: the largest counts."""

    def __init__(self, layers: tuple[TileLayer, ...], rules: Rules) -> None:
        self.layers = layers
        self.terrain = layers[0].id
        types = self.types = [_type_of(layer, rules) for layer in layers]
        self.height = max(kind.height for kind in types)
        self.blocks_sight = any(kind.blocks_sight for kind in types)
        self.outline = (
            self.height,
            self.blocks_sight,
            max(kind.blocks_sight_from for kind in types),
            frozenset(name for kind in types for name in kind.screens),
            self.terrain == VOID,
        )
        """All that it does to a line of sight that crosses it."""
        self.first_step_only = any(kind.first_step_only for kind in types)
        self.no_retreat = any(kind.no_retreat for kind in types)
        self.no_digging = any(kind.no_digging for kind in types)
        self.no_battle = any(kind.no_battle for kind in types)
        self.fixes = frozenset(name for kind in types for name in kind.fixes)
        self.leave_limit = min((k.leave_limit for k in types if k.leave_limit is not None), default=None)
        self.move_limit = min((k.move_limit for k in types if k.move_limit is not None), default=None)
        self.removable = any(
            kind.leaves_with_unit or kind.carried or kind.crushed_by or kind.cleared_by for kind in types[1:]
        )
        on_top = list(zip(layers[1:], types[1:], strict=True))
        self.carried = tuple(layer for layer, kind in on_top if kind.carried)
        self.towed = tuple(layer for layer, kind in on_top if kind.towed)
        self.open_at_ends = any(kind.open_at_ends for kind in types)
        self.hindrances = [
            layer.id for layer, kind in zip(layers, types, strict=True) if not _only_shelters(kind)
        ]
        self.flags = [max(kind.ignore_flags for kind in self._serving(side)) for side in (0, 1)]
        """Flags that a unit of each side may ignore here."""
        self.at_home = frozenset(name for kind in types for name in kind.home_of)
        self._bound = _bound_classes(rules)
        exposed = list(zip(layers, types, strict=True))[any(kind.opens for kind in types[1:]) :]
        self.hazards = [
            any(_is_hazard(kind) and lay.owner != side for lay, kind in exposed) for side in (0, 1)
        ]
        """Whether a rule waits here for a unit of each side."""
        self.has_rare_rules = any(
            getattr(kind, rule) != getattr(_VOID, rule) for kind in types for rule in _RARE_RULES
        )
        self.penalty: Memo[str, DiceTerm] = Memo(self._penalty)
        """By the class that battles from here."""
        self.cover: Memo[tuple[int, str, int], DiceTerm] = Memo(self._cover)
        """By the side that stands here, the attacker's class and the attacker's height."""

    def _serving(self, side: int) -> list[GroundType]:
        pairs = zip(self.layers, self.types, strict=True)
        return [kind for layer, kind in pairs if not kind.owned or layer.owner in (side, NOBODY)]

    def _penalty(self, unit_class: str) -> DiceTerm:
        return max(DiceTerm(kind.penalty.get(unit_class, 0), kind.name) for kind in self.types)

    def _cover(self, key: tuple[int, str, int]) -> DiceTerm:
        side, unit_class, height = key
        useful = [
            kind for kind in self._serving(side) if kind.cover_from_above or not 0 < kind.height <= height
        ]
        covers = [DiceTerm(kind.cover.get(unit_class, 0), kind.name) for kind in useful]
        return max(covers, key=lambda cover: cover.amount, default=NO_EFFECT)

    def barred_by(self, unit_class: str) -> GroundType | None:
        """What keeps a class out, if anything does."""
        if unit_class in self._bound:
            return None if unit_class in self.at_home and self.terrain != VOID else self._bound[unit_class]
        opened = self.terrain != VOID and any(kind.opens for kind in self.types)
        return next((kind for kind in self.types[opened:] if bars(kind, unit_class)), None)

    def stops(self, unit_class: str, *, by_road: bool = False) -> bool:
        types = (kind for kind in self.types if not (by_road and kind.level_crossing))
        stops = any(kind.stops or unit_class in kind.stops_classes for kind in types)
        return stops and unit_class not in self.at_home

    def disarms(self, unit_class: str) -> GroundType | None:
        """What keeps a class from ever battling here, if anything does."""
        if self.no_battle and unit_class not in self.at_home:
            return next(kind for kind in self.types if kind.no_battle)
        return None

    def flags_of(self, side: int, unit_class: str) -> int:
        """Flags that a unit may ignore here."""
        if not self.flags[side]:
            return 0
        serving = (kind for kind in self._serving(side) if not kind.flags_for or unit_class in kind.flags_for)
        return max((kind.ignore_flags for kind in serving), default=0)

    def only_pauses(self, unit_class: str) -> bool:
        """Whether it stops a class and yet lets it take ground, as a railway does armor."""
        stoppers = [kind for kind in self.types if kind.stops or unit_class in kind.stops_classes]
        return bool(stoppers) and all(kind.may_take_ground for kind in stoppers)

    def silenced_by(self, exempt: tuple[str, ...]) -> GroundType | None:
        """What keeps a unit that has just entered from battling, if anything does."""
        for layer, kind in zip(self.layers, self.types, strict=True):
            if kind.no_battle or (
                kind.no_battle_on_entry and {layer.id, kind.extends, ANY_TERRAIN}.isdisjoint(exempt)
            ):
                return kind
        return None

    def has(self, name: str) -> bool:
        return any(layer.id == name for layer in self.layers)
