"""Items that make the landscape: terrain, paths, edges, obstacles and place names."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtGui import QIcon

from hexwright.editor.art import icons
from hexwright.editor.modes.design.items.base import Item, Paint
from hexwright.editor.modes.design.state import DesignState
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.text import describe
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import board, pieces, routes, squads, terrain
from hexwright.schema.edits.entries import added
from hexwright.schema.model.board import VOID
from hexwright.schema.model.features import has_squads
from hexwright.schema.model.scenario import Obstacle, Scenario


@dataclass(frozen=True)
class _Typed(Item):
    """An item that is one of the types of the rules in force."""

    type: str

    def exists(self, state: DesignState) -> bool:
        return self.type in getattr(state.rules, self.layer)

    def family(self, state: DesignState) -> list[str]:
        return [self.type, getattr(state.rules, self.layer)[self.type].extends]

    def name(self, state: DesignState) -> str:
        return str(getattr(state.rules, self.layer)[self.type].name)

    def rule(self, state: DesignState) -> str:
        return describe.describe_ground(
            getattr(state.rules, self.layer)[self.type], Context(state.rules, state.scenario)
        )

    def icon(self, state: DesignState) -> QIcon:
        return icons.GROUND_ICONS[self.layer](state.rules, self.type, state.scenario.board.face)


class TerrainItem(_Typed, Paint):
    layer, verb, spreads = "terrain", "Paint", True
    how = "Click or drag to paint. Right-click clears."

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return terrain.paint(scenario, state.rules, hexes, self.type)


@dataclass(frozen=True)
class LevelItem(Paint):
    layer, verb, spreads = "terrain", "Paint", True
    undoing = "Lower the ground"
    how = "Click or drag to set the ground's level. Its terrain stays. Right-click lowers it to 0."

    level: int

    def exists(self, state: DesignState) -> bool:
        return has_squads(state.rules)

    def name(self, state: DesignState) -> str:
        return f"Level {self.level}"

    def rule(self, state: DesignState) -> str:
        return (
            "the height of the ground, whatever its terrain: it changes sight, range and the cost of climbing"
        )

    def icon(self, state: DesignState) -> QIcon:
        return icons.level_icon(self.level)

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return squads.set_level(scenario, rules_for(scenario), hexes, self.level)

    def take(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return squads.set_level(scenario, rules_for(scenario), hexes, 0)


class VoidItem(Paint):
    layer, verb, spreads = "terrain", "Paint", True
    undoing = "Put hexes back"
    how = "Click or drag to take hexes off the board. Right-click puts them back."

    def name(self, state: DesignState) -> str:
        return "Void"

    def rule(self, state: DesignState) -> str:
        return "not part of the board, so that a map can have any outline"

    def icon(self, state: DesignState) -> QIcon:
        return icons.terrain_icon(state.rules, VOID)

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return board.void_hexes(scenario, hexes).scenario

    def take(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return board.restore_hexes(scenario, hexes)

    def losses(self, scenario: Scenario, hexes: Sequence[Hex]) -> tuple[str, ...]:
        return board.void_hexes(scenario, hexes).lost


class PathItem(_Typed, Paint):
    layer, verb, whole = "paths", "Draw", True
    how = "Drag along its course; it joins what it meets. Right-click cuts it."

    def name(self, state: DesignState) -> str:
        name = super().name(state)
        return f"{name} path" if any(kind.name == name for kind in state.rules.terrain.values()) else name

    def rule(self, state: DesignState) -> str:
        laid = state.rules.terrain.get(state.rules.paths[self.type].lays)
        return (
            describe.describe_ground(laid, Context(state.rules, state.scenario))
            if laid
            else super().rule(state)
        )

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return routes.draw_path(scenario, state.rules, self.type, hexes)

    def take(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return routes.cut_paths(scenario, state.rules, hexes, self.type)


class EdgeItem(_Typed):
    layer, verb = "edges", "Draw"
    how = "Click a hex's side, or drag along the sides. Right-click removes."


class ObstacleItem(_Typed, Paint):
    layer, spreads = "obstacles", True

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return pieces.place_obstacles(scenario, (Obstacle(at=place, type=self.type) for place in hexes))

    def has_room_for_more(self, state: DesignState, place: Hex) -> bool:
        """Whether a hex has one already, and can hold another."""
        count = sum((each.at, each.type) == (place, self.type) for each in state.scenario.obstacles)
        return 0 < count < state.rules.obstacles[self.type].stats.most

    def dab(self, state: DesignState, place: Hex) -> Scenario:
        if self.has_room_for_more(state, place):
            return added(state.scenario, "obstacles", Obstacle(at=place, type=self.type))
        return super().dab(state, place)


class LabelItem(Item):
    layer = "labels"
    how = "Click a hex to name it. Drag a name to move it. Right-click removes."

    def name(self, state: DesignState) -> str:
        return "Place name"

    def rule(self, state: DesignState) -> str:
        return "a label on the map, with no effect on play"

    def icon(self, state: DesignState) -> QIcon:
        return icons.label_icon()
