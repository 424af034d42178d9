"""Types that real ground needs and a ruleset lacks. A map that uses one gets it in its own rules."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.layers import ruleset_chain
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.rules import GroundType
from hexwright.schema.model.scenario import blank_scenario

FORD, WADI = "ford", "wadi"
_PLAIN: dict[str, dict[str, GroundType]] = {
    "terrain": {WADI: GroundType(name="Wadi", look="wadi")},
    "obstacles": {FORD: GroundType(name="Ford", look="ford", opens=True, stops=True)},
    "paths": {WADI: GroundType(name="Wadi", look="wadi", lays=WADI)},
}
"""These say nothing of dice or classes, so they suit any ruleset."""


class Borrowing:
    def __init__(self, ruleset: str, lender: str) -> None:
        """The lender's types are taken only if it is of the same family."""
        own = rules_for(blank_scenario(ruleset=ruleset))
        is_related = not ruleset_chain(lender).keys().isdisjoint(ruleset_chain(ruleset))
        lent = rules_for(blank_scenario(ruleset=lender)) if is_related else own
        self._lacking = {
            table: {
                name: replace(kind, extends="")
                for name, kind in {**plain, **getattr(lent, table)}.items()
                if name not in getattr(own, table)
            }
            for table, plain in _PLAIN.items()
        }
        self._has_walled_wadi = WADI in lent.terrain and lent.terrain[WADI].open_at_ends
        tables: dict[str, Any] = {
            table: {**getattr(own, table), **more} for table, more in self._lacking.items()
        }
        self.rules = replace(own, **tables)
        """The ruleset's own, with all that could be borrowed."""

    def borrowed(self, used: Mapping[str, Collection[str]]) -> dict[str, Any]:
        """The scenario's own rules, given the names that it uses from each table."""
        found = {
            table: {name: write_record(kind) for name, kind in lacking.items() if name in used[table]}
            for table, lacking in self._lacking.items()
        }
        if self._has_walled_wadi and WADI in used["terrain"]:
            # One that runs right across the map would cut it in two.
            found["terrain"][WADI] = {**found["terrain"].get(WADI, {}), "open_at_ends": False}
        return {table: kinds for table, kinds in found.items() if kinds}
