"""What lies in one hex, and what its layers do together."""

from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.memo import Memo
from hexwright.schema.board import VOID
from hexwright.schema.data import EMPTY
from hexwright.schema.rules import Barrier, GroundType, Rules

NOBODY = -1
"""The number of no side."""

_VOID = GroundType(name="The edge of the board", impassable=True, blocks_sight=True)


class Layer(NamedTuple):
    table: str
    """`terrain`, `paths` or `obstacles`."""
    id: str
    owner: int = NOBODY


class Effect(NamedTuple):
    """A number of dice, and what causes it."""

    amount: int
    cause: str


NO_EFFECT = Effect(0, "")


def bars(barrier: Barrier, unit_class: str) -> bool:
    """With no class given, only what is impassable to all bars the way."""
    return barrier.impassable or bool(unit_class and barrier.only and unit_class not in barrier.only)


def _only_shelters(kind: GroundType) -> bool:
    """Whether it has nothing to do with moving, as sandbags have not."""
    return (
        replace(kind, name="", look="", cover=EMPTY, ignore_flags=0, leaves_with_unit=False) == GroundType()
    )


class Tile:
    """A terrain with what lies on it. Covers never add up, nor penalties, nor flags: the largest counts."""

    def __init__(self, layers: tuple[Layer, ...], rules: Rules) -> None:
        self.layers = layers
        self.terrain = layers[0].id
        self.types: list[GroundType] = [
            _VOID
            if layer.id == VOID
            else getattr(rules, layer.table).get(layer.id) or GroundType(name=layer.id)
            for layer in layers
        ]
        types = self.types
        self.height = max(kind.height for kind in types)
        self.blocks_sight = any(kind.blocks_sight for kind in types)
        self.first_step_only = any(kind.first_step_only for kind in types)
        self.no_retreat = any(kind.no_retreat for kind in types)
        self.no_digging = any(kind.no_digging for kind in types)
        self.no_battle = any(kind.no_battle for kind in types)
        self.fixes = frozenset(name for kind in types for name in kind.fixes)
        self.leave_limit = min((k.leave_limit for k in types if k.leave_limit is not None), default=None)
        self.move_limit = min((k.move_limit for k in types if k.move_limit is not None), default=None)
        self.removable = any(
            kind.leaves_with_unit or kind.crushed_by or kind.cleared_by for kind in types[1:]
        )
        self.hindrances = [
            layer.id for layer, kind in zip(layers, types, strict=True) if not _only_shelters(kind)
        ]
        self.flags = [max(kind.ignore_flags for kind in self._serving(side)) for side in (0, 1)]
        """Flags that a unit of each side may ignore here."""
        self.penalty: Memo[str, Effect] = Memo(self._penalty)
        """By the class that battles from here."""
        self.cover: Memo[tuple[int, str, int], Effect] = Memo(self._cover)
        """By the side that stands here, the attacker's class and the attacker's height."""

    def _serving(self, side: int) -> list[GroundType]:
        pairs = zip(self.layers, self.types, strict=True)
        return [kind for layer, kind in pairs if not kind.owned or layer.owner in (side, NOBODY)]

    def _penalty(self, unit_class: str) -> Effect:
        return max(Effect(kind.penalty.get(unit_class, 0), kind.name) for kind in self.types)

    def _cover(self, key: tuple[int, str, int]) -> Effect:
        side, unit_class, height = key
        useful = [kind for kind in self._serving(side) if not 0 < kind.height <= height]
        covers = [Effect(kind.cover.get(unit_class, 0), kind.name) for kind in useful]
        return max(covers, key=lambda cover: cover.amount, default=NO_EFFECT)

    def barred_by(self, unit_class: str) -> GroundType | None:
        """What keeps a class out, if anything does."""
        opened = self.terrain != VOID and any(kind.opens for kind in self.types)
        return next((kind for kind in self.types[opened:] if bars(kind, unit_class)), None)

    def stops(self, unit_class: str) -> bool:
        return any(kind.stops or unit_class in kind.stops_classes for kind in self.types)

    def only_pauses(self, unit_class: str) -> bool:
        """Whether it stops a class and yet lets it take ground, as a railway does armor."""
        stoppers = [kind for kind in self.types if kind.stops or unit_class in kind.stops_classes]
        return bool(stoppers) and all(kind.may_take_ground for kind in stoppers)

    def silenced_by(self, exempt: tuple[str, ...]) -> GroundType | None:
        """What keeps a unit that has just entered from battling, if anything does."""
        for layer, kind in zip(self.layers, self.types, strict=True):
            if kind.no_battle or (
                kind.no_battle_on_entry and layer.id not in exempt and kind.extends not in exempt
            ):
                return kind
        return None

    def has(self, name: str) -> bool:
        return any(layer.id == name for layer in self.layers)
