"""What things need when they go from one scenario to another: their types and their sides."""

from collections.abc import Iterable, Mapping

from hexwright.schema.data import Data, freeze, merged, value_at
from hexwright.schema.edits.entries import Table, reworked
from hexwright.schema.model import Scenario
from hexwright.schema.records import changed
from hexwright.schema.rulebook import TYPE_TABLES
from hexwright.schema.rules import Rules

_SIDED: tuple[Table, ...] = ("units", "obstacles", "medals", "zones")
_TYPED = ("units", "obstacles", "paths", "edges")
_REFERS_TO = {"lays": "terrain", "bridge": "obstacles"}


def own_types_used(scenario: Scenario, things: Scenario, terrain: Iterable[str]) -> Mapping[str, Data]:
    """The part of a scenario's own rules that defines some things and terrain, and what those build on."""
    pending = [(table, thing.type) for table in _TYPED for thing in getattr(things, table)]
    pending += [("badges", unit.badge) for unit in things.units]
    pending += [("terrain", kind) for kind in dict.fromkeys(terrain)]
    used: dict[str, dict[str, Data]] = {}
    for table, name in pending:
        definition = value_at(scenario.rules, (table, name))
        if isinstance(definition, Mapping) and name not in used.setdefault(table, {}):
            used[table][name] = definition
            for key, other in {"extends": table, **_REFERS_TO}.items():
                if isinstance(definition.get(key), str):
                    pending.append((other, definition[key]))
    types: Mapping[str, Data] = freeze(used)
    return types


def with_sides_renamed(scenario: Scenario, names: Mapping[str, str]) -> Scenario:
    """Hand the things on the map from one side to another."""
    for table in _SIDED:
        scenario = reworked(
            scenario, table, lambda it: (changed(it, side=names[it.side]) if it.side in names else it,)
        )
    return reworked(
        scenario, "medals", lambda it: (changed(it, shared=names[it.shared]) if it.shared in names else it,)
    )


def adopted(scenario: Scenario, rules: Rules, things: Scenario) -> tuple[Scenario, Scenario]:
    """The scenario with the types that it lacks for some things, and the things with its sides.

    A type that its rules already have is left as they have it. A side that it lacks becomes the one in the
    same seat.
    """
    missing = {
        table: lacking
        for table, types in things.rules.items()
        if table in TYPE_TABLES and isinstance(types, Mapping)
        if (lacking := {name: kind for name, kind in types.items() if name not in getattr(rules, table)})
    }
    if missing:
        scenario = changed(scenario, rules=freeze(merged(scenario.rules, missing)))
    spare = [side for side in scenario.sides if not things.side(side.id)]
    names = {}
    for side in things.sides:
        if spare and not scenario.side(side.id):
            heir = next((other for other in spare if other.seat == side.seat), spare[0])
            spare.remove(heir)
            names[side.id] = heir.id
    return scenario, with_sides_renamed(things, names)
