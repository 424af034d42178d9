"""One entry of the rules in force, with its shorthand written out in the rule language."""

from hexwright.engine.base.words import listed
from hexwright.engine.language import shorthand
from hexwright.engine.language.formulas.nouns import spelt
from hexwright.schema.base.data import Data, thaw
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.catalog.rulebook import RULE_TABLES, TYPE_TABLES, rules_for
from hexwright.schema.model.scenario import Scenario


def written_out(scenario: Scenario, wanted: str) -> Data:
    """Rules that a variant can hold. `wanted` is an id or a name, with `table.` before it if several have it."""
    rules = rules_for(scenario)
    entries = {
        (table, name): entry
        for table in (*TYPE_TABLES, *RULE_TABLES)
        for name, entry in getattr(rules, table).items()
    }
    found = [(t, name) for t, name in entries if spelt(wanted) in (spelt(name), spelt(f"{t}.{name}"))]
    found = found or [key for key, entry in entries.items() if spelt(wanted) == spelt(entry.name)]
    if not found:
        known = (f"{table}.{name}" if "." in wanted else name for table, name in entries)
        raise HexwrightError(f"The rules have nothing called {quoted(wanted)}. {suggestion(wanted, known)}")
    if found[1:]:
        raise HexwrightError(f"{quoted(wanted)} could be {listed(map('.'.join, found), 'or')}. Say which.")
    return thaw(shorthand.as_data(rules, *found[0], tuple(side.id for side in scenario.sides)))
