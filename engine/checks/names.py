"""Names that point to nothing, and ids that are given twice."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from hexwright.schema.board import VOID
from hexwright.schema.data import KeyPath
from hexwright.schema.hexes import NOWHERE, Hex
from hexwright.schema.model import Scenario
from hexwright.schema.problems import Fix, Problem, likely, quoted, suggestion
from hexwright.schema.records import Record, fields_of
from hexwright.schema.rules import Rules

_NOUNS = {
    "unit": "unit type",
    "face": "die face",
    "class": "class of unit",
    "path": "kind of path",
    "edge": "kind of edge",
}


def known_names(scenario: Scenario, rules: Rules) -> dict[str, Collection[str]]:
    """All that a field can refer to, by the field's `refers`."""
    return {
        "side": [side.id for side in scenario.sides],
        "zone": [zone.id for zone in scenario.zones],
        "group": [group.id for group in scenario.reinforcements],
        "unit": rules.units,
        "badge": rules.badges,
        "terrain": [*rules.terrain, VOID],
        "obstacle": rules.obstacles,
        "path": rules.paths,
        "edge": rules.edges,
        "card": rules.cards,
        "face": set(rules.die),
        "class": {kind.unit_class for kind in rules.units.values()},
    }


def unknown(name: str, noun: str, known: Collection[str], path: KeyPath, place: Hex | None = None) -> Problem:
    guess = likely(name, known)
    where = f" (at {place.label})" if place else ""
    message = f"There is no {_NOUNS.get(noun, noun)} called {quoted(name)}{where}. {suggestion(name, known)}"
    fix = Fix(f"Change it to “{guess}”", path, guess) if guess else None
    return Problem("error", "unknown-name", message, path, place, fix=fix)


def dangling(record: Record, known: Mapping[str, Collection[str]], path: KeyPath) -> Iterator[Problem]:
    """Every name in a record, and in the records inside it, that points to nothing."""
    at = getattr(record, "at", None)
    place = None if at in (None, (), NOWHERE) else at if isinstance(at, Hex) else at[0]  # type: ignore[index]
    for key, field in fields_of(type(record)).items():
        value = getattr(record, field.name)
        if not value:
            continue
        if isinstance(value, Mapping):
            items = [((key, name), item) for name, item in value.items()]
        elif isinstance(value, tuple):
            items = [((key, index), item) for index, item in enumerate(value)]
        else:
            items = [((key,), value)]
        noun = field.spec.refers
        for steps, item in items:
            if isinstance(item, Record):
                yield from dangling(item, known, (*path, *steps))
            elif noun in known and isinstance(item, str) and item not in known[noun]:
                yield unknown(item, noun, known[noun], (*path, *steps), place)


def repeated(ids: Sequence[str], noun: str, key: str) -> Iterator[Problem]:
    seen = set()
    for number, name in enumerate(ids):
        if name and name in seen:
            message = f"Two {noun}s have the id {quoted(name)}. Give each its own."
            yield Problem("error", "repeated-id", message, (key, number, "id"))
        seen.add(name)
