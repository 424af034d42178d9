"""Units and badges as items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtGui import QIcon

from hexwright.editor.art import icons
from hexwright.editor.design.bench import Bench
from hexwright.editor.design.items.base import Item, Paint, side_name
from hexwright.engine import describe
from hexwright.engine.words import attributive, in_a_sentence
from hexwright.schema.edits import pieces
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Scenario, Unit
from hexwright.schema.rulebook import unit_type_of


@dataclass(frozen=True)
class UnitItem(Paint):
    layer = "units"
    how = "Click to place, or drag to place a row. Drag a unit to move it. Right-click removes."

    unit: Unit

    def exists(self, bench: Bench) -> bool:
        return self.unit.type in bench.rules.units and bench.scenario.side(self.unit.side) is not None

    def name(self, bench: Bench) -> str:
        kind, badge = unit_type_of(bench.rules, self.unit), bench.rules.badges.get(self.unit.badge)
        special = f" ({badge.name.lower()})" if badge and badge.abilities.specialization else ""
        return f"{attributive(side_name(bench, self.unit.side))} {in_a_sentence(kind)}{special}"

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
