"""What a brush can be loaded with. Each item can put itself on hexes, and take its kind off them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from PySide6.QtGui import QIcon

from hexwright.editor.art import icons
from hexwright.editor.design.bench import Bench
from hexwright.engine import describe
from hexwright.schema.board import VOID
from hexwright.schema.edits import board, erasing, objectives, pieces, routes, terrain
from hexwright.schema.edits.entries import Layer, Table, indices_at
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Medal, MedalKind, Obstacle, Scenario, Unit, Zone, ZoneKind
from hexwright.schema.rulebook import unit_type_of

_ANY_HEX = Hex(998, 998)


@dataclass(frozen=True)
class Item(ABC):
    layer: ClassVar[Layer]
    verb: ClassVar[str] = "Place"
    undoing: ClassVar[str] = ""
    """What the right button does, where that is not to erase its layer."""
    spreads: ClassVar[bool] = False
    """Whether it can cover an area: by a wide brush, by flood and by scatter."""
    whole: ClassVar[bool] = False
    """Whether a stroke makes one thing, which is made again as the stroke grows."""
    how: ClassVar[str] = "Click or drag to place. Right-click removes."

    @abstractmethod
    def name(self, bench: Bench) -> str: ...

    @abstractmethod
    def rule(self, bench: Bench) -> str:
        """What it does in play, as a phrase."""

    @abstractmethod
    def icon(self, bench: Bench) -> QIcon: ...

    def exists(self, bench: Bench) -> bool:
        """Whether the scenario and the rules in force have such a thing."""
        return True

    def with_side(self, side: str) -> "Item":
        return self


class Paint(Item):
    """An item that goes on hexes."""

    @abstractmethod
    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario: ...

    def dab(self, bench: Bench, place: Hex) -> Scenario:
        """A click on one hex, which may replace what a stroke would pass over."""
        return self.put(bench, bench.scenario, [place])

    def take(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return erasing.clear(scenario, bench.rules, hexes, [self.layer])

    def starting_at(self, scenario: Scenario, place: Hex) -> "Paint":
        """The item as a stroke that starts here will use it."""
        return self

    def losses(self, scenario: Scenario, hexes: Sequence[Hex]) -> tuple[str, ...]:
        """What putting it on these hexes loses that the designer may not have meant to."""
        return ()

    def entry(self, scenario: Scenario, place: Hex) -> tuple[Table, int] | None:
        """What to show in the inspector once it has been put here."""
        return None


@dataclass(frozen=True)
class _Typed(Item):
    """An item that is one of the types of the rules in force."""

    type: str

    def exists(self, bench: Bench) -> bool:
        return self.type in getattr(bench.rules, self.layer)

    def name(self, bench: Bench) -> str:
        return str(getattr(bench.rules, self.layer)[self.type].name)

    def rule(self, bench: Bench) -> str:
        return describe.describe_ground(getattr(bench.rules, self.layer)[self.type])


class TerrainItem(_Typed, Paint):
    layer, verb, spreads = "terrain", "Paint", True
    how = "Click or drag to paint. Right-click clears."

    def icon(self, bench: Bench) -> QIcon:
        return icons.terrain_icon(bench.rules, self.type, bench.scenario.board.face)

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return terrain.paint(scenario, bench.rules, hexes, self.type)


class VoidItem(Paint):
    layer, verb, spreads = "terrain", "Paint", True
    undoing = "Put hexes back"
    how = "Click or drag to take hexes off the board. Right-click puts them back."

    def name(self, bench: Bench) -> str:
        return "Void"

    def rule(self, bench: Bench) -> str:
        return "not part of the board, so that a map can have any outline"

    def icon(self, bench: Bench) -> QIcon:
        return icons.terrain_icon(bench.rules, VOID)

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return board.void_hexes(scenario, hexes).scenario

    def take(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return board.restore_hexes(scenario, hexes)

    def losses(self, scenario: Scenario, hexes: Sequence[Hex]) -> tuple[str, ...]:
        return board.void_hexes(scenario, hexes).lost


class PathItem(_Typed, Paint):
    layer, verb, whole = "paths", "Draw", True
    how = "Drag along its course; it joins what it meets. Right-click cuts it."

    def name(self, bench: Bench) -> str:
        name = super().name(bench)
        return f"{name} path" if any(kind.name == name for kind in bench.rules.terrain.values()) else name

    def rule(self, bench: Bench) -> str:
        laid = bench.rules.terrain.get(bench.rules.paths[self.type].lays)
        return describe.describe_ground(laid) if laid else super().rule(bench)

    def icon(self, bench: Bench) -> QIcon:
        return icons.path_icon(bench.rules, self.type, bench.scenario.board.face)

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return routes.draw_path(scenario, bench.rules, self.type, hexes)

    def take(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return routes.cut_paths(scenario, bench.rules, hexes, self.type)


class EdgeItem(_Typed):
    layer, verb = "edges", "Draw"
    how = "Click a hex's side, or drag along the sides. Right-click removes."

    def icon(self, bench: Bench) -> QIcon:
        return icons.edge_icon(bench.rules, self.type, bench.scenario.board.face)


class ObstacleItem(_Typed, Paint):
    layer, spreads = "obstacles", True

    def icon(self, bench: Bench) -> QIcon:
        return icons.obstacle_icon(bench.rules, self.type, bench.scenario.board.face)

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return pieces.place_obstacles(scenario, (Obstacle(at=place, type=self.type) for place in hexes))


@dataclass(frozen=True)
class UnitItem(Paint):
    layer = "units"
    how = "Click to place, or drag to place a row. Drag a unit to move it. Right-click removes."

    unit: Unit

    def exists(self, bench: Bench) -> bool:
        return self.unit.type in bench.rules.units and bench.scenario.side(self.unit.side) is not None

    def name(self, bench: Bench) -> str:
        return f"{_side_name(bench, self.unit.side)} {unit_type_of(bench.rules, self.unit).name.lower()}"

    def rule(self, bench: Bench) -> str:
        return describe.describe_unit(unit_type_of(bench.rules, self.unit))

    def icon(self, bench: Bench) -> QIcon:
        return icons.unit_icon(bench.scenario, bench.rules, self.unit, self.unit.side)

    def with_side(self, side: str) -> Item:
        return UnitItem(replace(self.unit, side=side)) if side else self

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return pieces.place_units(scenario, (replace(self.unit, at=place) for place in hexes), bench.stacking)

    def dab(self, bench: Bench, place: Hex) -> Scenario:
        return pieces.place_unit(bench.scenario, replace(self.unit, at=place), bench.stacking)


@dataclass(frozen=True)
class BadgeItem(Paint):
    layer, verb = "units", "Give"
    undoing = "Take badges off"
    how = "Click a unit to give it the badge. Drag a badge to pass it on. Right-click takes it off."

    badge: str

    def exists(self, bench: Bench) -> bool:
        return self.badge in bench.rules.badges

    def name(self, bench: Bench) -> str:
        badge = bench.rules.badges[self.badge]
        return f"{badge.name} badge" if badge.changes else badge.name

    def rule(self, bench: Bench) -> str:
        return describe.describe_badge(bench.rules, bench.rules.badges[self.badge])

    def icon(self, bench: Bench) -> QIcon:
        return icons.badge_icon(bench.rules, self.badge)

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return pieces.give_badge(scenario, set(hexes), self.badge)

    def take(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return pieces.give_badge(scenario, set(hexes), "")


@dataclass(frozen=True)
class MedalItem(Paint):
    layer, whole = "medals", True
    how = (
        "Click a hex, or drag over a group. Drag a medal to move it; Shift-click adds a hex to the last one."
    )

    kind: MedalKind
    side: str

    def exists(self, bench: Bench) -> bool:
        return not self.side or bench.scenario.side(self.side) is not None

    def name(self, bench: Bench) -> str:
        return f"{self.kind.capitalize()} medal for {_side_name(bench, self.side)}"

    def rule(self, bench: Bench) -> str:
        return describe.describe_medal(
            bench.scenario, Medal(at=(_ANY_HEX,), kind=self.kind, side=self.side)
        ).replace(_ANY_HEX.label, "it")

    def icon(self, bench: Bench) -> QIcon:
        return icons.medal_icon(self.kind, bench.scenario, self.side)

    def with_side(self, side: str) -> Item:
        return replace(self, side=side)

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return objectives.place_medal(scenario, Medal(at=tuple(hexes), kind=self.kind, side=self.side))

    def entry(self, scenario: Scenario, place: Hex) -> tuple[Table, int] | None:
        here = [at for at in indices_at(scenario, "medals", place) if scenario.medals[at].side == self.side]
        return ("medals", here[-1]) if here else None


@dataclass(frozen=True)
class MoreOfMedal(MedalItem):
    """Further hexes for a medal that is on the map."""

    verb = "Extend"

    index: int

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return objectives.extend_medal(scenario, self.index, hexes)


_ZONE_USES: dict[ZoneKind, str] = {
    "deployment": "where a group of units is set up freely before the first turn",
    "entry": "where reinforcements come on",
    "exit": "where units may leave the board",
    "drop": "where paratroops may be aimed",
    "general": "where a side's general starts, under rules that have one",
}


@dataclass(frozen=True)
class ZoneItem(Paint):
    layer, verb, spreads = "zones", "Paint", True
    how = "Drag over its hexes. Start in or beside a zone to enlarge it. Right-click removes hexes."

    kind: ZoneKind
    side: str
    id: str = ""
    """The zone to add to. Without one, a stroke finds or makes its own."""

    def exists(self, bench: Bench) -> bool:
        if self.id:
            return bench.scenario.zone(self.id) is not None
        return not self.side or bench.scenario.side(self.side) is not None

    def name(self, bench: Bench) -> str:
        if zone := bench.scenario.zone(self.id) if self.id else None:
            return f"Zone “{zone.title}”"
        return f"{self.kind.capitalize()} zone for {_side_name(bench, self.side)}"

    def rule(self, bench: Bench) -> str:
        return _ZONE_USES.get(self.kind, "a named group of hexes that rules and reinforcements can refer to")

    def icon(self, bench: Bench) -> QIcon:
        return icons.zone_icon(self.kind)

    def with_side(self, side: str) -> Item:
        return ZoneItem(self.kind, side)

    def _zone(self, scenario: Scenario) -> Zone:
        known = scenario.zone(self.id) if self.id else None
        return known or objectives.new_zone(scenario, self.kind, self.side)

    def starting_at(self, scenario: Scenario, place: Hex) -> Paint:
        alike = [zone for zone in scenario.zones if (zone.kind, zone.side) == (self.kind, self.side)]
        near = (zone for at in (place, *place.neighbours()) for zone in alike if at in zone.hexes)
        return self if self.id else replace(self, id=next(near, self._zone(scenario)).id)

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return objectives.paint_zone(scenario, self._zone(scenario), hexes)

    def entry(self, scenario: Scenario, place: Hex) -> tuple[Table, int] | None:
        return next((("zones", at) for at, zone in enumerate(scenario.zones) if zone.id == self.id), None)


class LabelItem(Item):
    layer = "labels"
    how = "Click a hex to name it. Drag a name to move it. Right-click removes."

    def name(self, bench: Bench) -> str:
        return "Place name"

    def rule(self, bench: Bench) -> str:
        return "a label on the map, with no effect on play"

    def icon(self, bench: Bench) -> QIcon:
        return icons.label_icon()


def _side_name(bench: Bench, side_id: str) -> str:
    side = bench.scenario.side(side_id)
    return side.title if side else side_id or "both sides"
