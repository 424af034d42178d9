"""Which units can be set up in one hex."""

from collections.abc import Sequence

from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Troops, Unit


class Stacking:
    """A hex holds `most` units. Where the rules have leaders, it holds one unit and one leader of a side."""

    def __init__(self, rules: Rules, most: int = 1) -> None:
        self._rules, self.most = rules, most
        self.has_leaders = most <= 2 and any(kind.joins for kind in rules.units.values())

    def is_leader(self, troops: Troops) -> bool:
        return self.has_leaders and unit_type_of(self._rules, troops).joins

    def in_the_way(self, unit: Unit, others: Sequence[Unit]) -> list[int]:
        """The places in `others` of those that must leave a hex for a unit to be added to it."""
        if not self.has_leaders:
            return list(range(self.most - 1, len(others)))
        partners = (n for n, it in enumerate(others) if self.go_together(unit, it))
        partner = next(partners, None)
        return [n for n in range(len(others)) if n != partner]

    def go_together(self, one: Unit, other: Unit) -> bool:
        return one.side == other.side and self.is_leader(one) != self.is_leader(other)

    def holds(self, units: Sequence[Unit]) -> bool:
        return not units or not self.in_the_way(units[-1], units[:-1])
