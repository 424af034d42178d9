"""Medals and zones as items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtGui import QIcon

from hexwright.editor.art import icons
from hexwright.editor.design.bench import Bench
from hexwright.editor.design.items.base import Item, Paint, side_name
from hexwright.engine import describe
from hexwright.schema.edits import objectives
from hexwright.schema.edits.entries import Table, indices_at
from hexwright.schema.features import has_objectives
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Medal, MedalKind, Scenario, Zone, ZoneKind
from hexwright.schema.squads import Control

_ANY_HEX = Hex(998, 998)
"""Stands in for the hex of a medal that is not on the map yet."""


@dataclass(frozen=True)
class MedalItem(Paint):
    layer, whole = "medals", True
    how = (
        "Click a hex, or drag over a group. Drag a medal to move it; Shift-click adds a hex to the last one."
    )

    kind: MedalKind
    side: str

    def exists(self, bench: Bench) -> bool:
        known = not self.side or bench.scenario.side(self.side) is not None
        return known and not has_objectives(bench.rules)

    def name(self, bench: Bench) -> str:
        return f"{self.kind.capitalize()} medal for {side_name(bench, self.side)}"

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
class ObjectiveItem(MedalItem):
    """A medal where objectives are captured and kept. It starts as nobody's."""

    how = "Click a hex, or drag over a group. Drag an objective to move it; Shift-click adds a hex to the last one."

    control: Control

    @classmethod
    def of(cls, role: Literal["victory", "command"]) -> "ObjectiveItem":
        return cls("temporary", "", Control(role=role, points=int(role == "command")))

    def exists(self, bench: Bench) -> bool:
        return has_objectives(bench.rules)

    def _medal(self, hexes: Sequence[Hex]) -> Medal:
        return Medal(at=tuple(hexes), control=self.control)

    def name(self, bench: Bench) -> str:
        return f"{self.control.role.capitalize()} objective"

    def rule(self, bench: Bench) -> str:
        return describe.describe_medal(bench.scenario, self._medal([_ANY_HEX]))

    def icon(self, bench: Bench) -> QIcon:
        return icons.flag_icon(bench.scenario, self._medal([]))

    def with_side(self, side: str) -> Item:
        return self

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return objectives.place_medal(scenario, self._medal(hexes))


@dataclass(frozen=True)
class MoreOfMedal(MedalItem):
    """Further hexes for a medal that is on the map."""

    verb = "Extend"

    index: int

    def exists(self, bench: Bench) -> bool:
        return self.index < len(bench.scenario.medals)

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return objectives.extend_medal(scenario, self.index, hexes)


_ZONE_USES: dict[ZoneKind, str] = {
    "deployment": "where a group of units is set up freely before the first turn",
    "entry": "where reinforcements come on",
    "exit": "where units may leave the board",
    "drop": "where paratroops may be aimed",
    "general": "where a side's general starts, under rules that have one",
    "board": "a numbered part of the map that an event's squads drop on",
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
        return f"{self.kind.capitalize()} zone for {side_name(bench, self.side)}"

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
        # Boards lie edge to edge, so a stroke beside one starts the next.
        around = () if self.kind == "board" else place.neighbours()
        near = (zone for at in (place, *around) for zone in alike if at in zone.hexes)
        return self if self.id else replace(self, id=next(near, self._zone(scenario)).id)

    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return objectives.paint_zone(scenario, self._zone(scenario), hexes)

    def entry(self, scenario: Scenario, place: Hex) -> tuple[Table, int] | None:
        return next((("zones", at) for at, zone in enumerate(scenario.zones) if zone.id == self.id), None)
