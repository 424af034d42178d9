"""Units and badges as items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtGui import QIcon

from hexwright.editor.art import icons
from hexwright.editor.modes.design.items.base import Item, Paint, side_name
from hexwright.editor.modes.design.state import DesignState
from hexwright.engine.base.words import in_a_sentence
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.text import describe
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.words import attributive
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.edits import pieces
from hexwright.schema.model.scenario import Scenario, Unit


@dataclass(frozen=True)
class UnitItem(Paint):
    layer = "units"
    how = "Click to place, or drag to place a row. Drag a unit to move it. Right-click removes."

    unit: Unit

    def exists(self, state: DesignState) -> bool:
        return self.unit.type in state.rules.units and state.scenario.side(self.unit.side) is not None

    def family(self, state: DesignState) -> list[str]:
        return [self.unit.type, unit_type_of(state.rules, self.unit).unit_class]

    def name(self, state: DesignState) -> str:
        kind, badge = unit_type_of(state.rules, self.unit), state.rules.badges.get(self.unit.badge)
        special = f" ({badge.name.lower()})" if badge and badge.abilities.specialization else ""
        return f"{attributive(side_name(state, self.unit.side))} {in_a_sentence(kind)}{special}"

    def rule(self, state: DesignState) -> str:
        return describe.describe_unit(
            unit_type_of(state.rules, self.unit), Context(state.rules, state.scenario)
        )

    def icon(self, state: DesignState) -> QIcon:
        return icons.unit_icon(state.scenario, state.rules, self.unit, self.unit.side)

    def with_side(self, side: str) -> Item:
        return UnitItem(replace(self.unit, side=side)) if side else self

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return pieces.place_units(scenario, (replace(self.unit, at=place) for place in hexes), state.stacking)

    def dab(self, state: DesignState, place: Hex) -> Scenario:
        return pieces.place_unit(state.scenario, replace(self.unit, at=place), state.stacking)


@dataclass(frozen=True)
class BadgeItem(Paint):
    layer, verb = "units", "Give"
    undoing = "Take badges off"
    how = "Click a unit to give it the badge. Drag a badge to pass it on. Right-click takes it off."

    badge: str

    def exists(self, state: DesignState) -> bool:
        return self.badge in state.rules.badges

    def name(self, state: DesignState) -> str:
        badge = state.rules.badges[self.badge]
        return f"{badge.name} badge" if badge.changes else badge.name

    def rule(self, state: DesignState) -> str:
        return describe.describe_badge(state.rules, state.rules.badges[self.badge])

    def icon(self, state: DesignState) -> QIcon:
        return icons.badge_icon(state.rules, self.badge)

    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return pieces.give_badge(scenario, set(hexes), self.badge)

    def take(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return pieces.give_badge(scenario, set(hexes), "")
