"""Medals and zones as items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtGui import QIcon

from hexwright.editor.art import icons
from hexwright.editor.modes.design.items.base import Item, Paint, side_name
from hexwright.editor.modes.design.state import DesignState
from hexwright.engine.text import describe
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits import objectives
from hexwright.schema.edits.entries import EntryList, indices_at
from hexwright.schema.model.features import has_objectives
from hexwright.schema.model.scenario import Medal, MedalKind, Scenario, Zone, ZoneKind
from hexwright.schema.model.squads import Control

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

    def exists(self, state: DesignState) -> bool:
        known = not self.side or state.scenario.side(self.side) is not None
        return known and not has_objectives(state.rules)

    def name(self, state: DesignState) -> str:
        return f"{self.kind.capitalize()} medal for {side_name(state, self.side)}"

    def rule(self, state: DesignState) -> str:
        return describe.describe_medal(
            state.scenario, Medal(at=(_ANY_HEX,), kind=self.kind, side=self.side)
        ).replace(_ANY_HEX.label, "it")

    def icon(self, state: DesignState) -> QIcon:
        return icons.medal_icon(self.kind, state.scenario, self.side)

    def with_side(self, side: str) -> Item:
        return replace(self, side=side)

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return objectives.place_medal(scenario, Medal(at=tuple(hexes), kind=self.kind, side=self.side))

    def entry(self, scenario: Scenario, place: Hex) -> tuple[EntryList, int] | None:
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

    def exists(self, state: DesignState) -> bool:
        return has_objectives(state.rules)

    def _medal(self, hexes: Sequence[Hex]) -> Medal:
        return Medal(at=tuple(hexes), control=self.control)

    def name(self, state: DesignState) -> str:
        return f"{self.control.role.capitalize()} objective"

    def rule(self, state: DesignState) -> str:
        return describe.describe_medal(state.scenario, self._medal([_ANY_HEX]))

    def icon(self, state: DesignState) -> QIcon:
        return icons.flag_icon(state.scenario, self._medal([]))

    def with_side(self, side: str) -> Item:
        return self

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return objectives.place_medal(scenario, self._medal(hexes))


@dataclass(frozen=True)
class MoreOfMedal(MedalItem):
    """Further hexes for a medal that is on the map."""

    verb = "Extend"

    index: int

    def exists(self, state: DesignState) -> bool:
        return self.index < len(state.scenario.medals)

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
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

    def exists(self, state: DesignState) -> bool:
        if self.id:
            return state.scenario.zone(self.id) is not None
        return not self.side or state.scenario.side(self.side) is not None

    def name(self, state: DesignState) -> str:
        if zone := state.scenario.zone(self.id) if self.id else None:
            return f"Zone “{zone.title}”"
        return f"{self.kind.capitalize()} zone for {side_name(state, self.side)}"

    def rule(self, state: DesignState) -> str:
        return _ZONE_USES.get(self.kind, "a named group of hexes that rules and reinforcements can refer to")

    def icon(self, state: DesignState) -> QIcon:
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

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return objectives.paint_zone(scenario, self._zone(scenario), hexes)

    def entry(self, scenario: Scenario, place: Hex) -> tuple[EntryList, int] | None:
        return next((("zones", at) for at, zone in enumerate(scenario.zones) if zone.id == self.id), None)
