"""Names that point to nothing, and ids that are given twice."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.hexes import NOWHERE, Hex
from hexwright.schema.base.problems import Fix, Problem, likely, quoted, suggestion
from hexwright.schema.base.records import Record, fields_of

_NOUNS = {
    "ground": "terrain or obstacle",
    "unit": "unit type",
    "face": "die face",
    "strategy-card": "strategy card",
    "operation": "operations card",
    "tag": "unit type, class, badge or trait",
    "class": "class of unit",
    "path": "kind of path",
    "edge": "kind of edge",
}


def unknown(name: str, noun: str, known: Collection[str], path: KeyPath, place: Hex | None = None) -> Problem:
    guess = likely(name, known)
    where = f" (at {place.label})" if place else ""
    message = f"There is no {_NOUNS.get(noun, noun)} called {quoted(name)}{where}. {suggestion(name, known)}"
    fix = Fix(f"Change it to “{guess}”", path, guess) if guess else None
    return Problem("error", "unknown-name", message, path, place, fix=fix)


def dangling(record: Record, known: Mapping[str, Collection[str]], path: KeyPath) -> Iterator[Problem]:
    """Every name in a record, and in the records inside it, that points to nothing."""
    at = getattr(record, "at", None) or getattr(record, "between", None) or getattr(record, "route", ())
    hexes = (at,) if isinstance(at, Hex) else at if isinstance(at, tuple) else ()
    place = next((each for each in hexes if isinstance(each, Hex) and each != NOWHERE), None)
    for key, field in fields_of(type(record)).items():
        value = getattr(record, field.name)
        if not value:
            continue
        items: list[tuple[KeyPath, object]]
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
