"""Which of the rules' types a game can come to have. The rules of the others need not be tried."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from hexwright.engine.core.setup import Setup
from hexwright.engine.language import shorthand
from hexwright.schema.base.records import Record, fields_of, read_record
from hexwright.schema.model.rules import Badge, Card, Rules, UnitType
from hexwright.schema.model.scenario import Troops
from hexwright.schema.model.scripts import Effect, Recruit, Terms

GROUND, TROOPS = ("terrain", "obstacles", "paths"), ("units", "badges")
Key: TypeAlias = tuple[str, str]
"""A table of the rules, and an id in it."""


def types_of(troops: Troops) -> list[Key]:
    return [("units", troops.type), *(("badges", name) for name in (troops.badge, *troops.squad.tokens))]


def records_in(value: object) -> Iterator[Record]:
    if isinstance(value, Record):
        yield value
        value = tuple(getattr(value, each.name) for each in fields_of(type(value)).values())
    if isinstance(value, Mapping | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from records_in(each) if each else ()


@lru_cache(maxsize=2048)
def _brought_by(entry: Record) -> frozenset[Key]:
    """The types and markers that an entry's rules can put on the map."""
    kind = read_record(UnitType, entry.changes) if isinstance(entry, Badge) else entry
    found: set[Key] = set()
    for record in records_in((entry, shorthand.unit(kind)) if isinstance(kind, UnitType) else entry):
        if isinstance(record, Effect):
            found |= {("units", record.recruit), ("badges", record.give_badge), ("markers", record.mark)}
            found |= {("badges", record.badge), *((table, record.lay) for table in GROUND)}
        elif isinstance(record, Recruit):
            found |= {("units", record.type), ("badges", record.badge)}
        elif isinstance(record, Terms | Card):
            found.add(("obstacles", record.digs if isinstance(record, Terms) else record.obstacle))
    return frozenset(found)


def in_play(setup: Setup, written: Rules) -> dict[Key, Record]:
    """Every entry of the written-out rules, but for the types that the scenario neither has nor can come to have."""
    present = {key for piece in setup.pieces for key in types_of(piece.troops)}
    present |= {(layer.table, layer.id) for tile in setup.ground.where for layer in tile.layers}
    present |= {("badges", token.badge) for token in setup.scenario.tokens}
    present |= {("markers", name) for name in setup.rules.markers}
    tables = {key: getattr(written, each.name) for key, each in fields_of(Rules).items()}
    waiting = {
        (key, name): entry
        for key, table in tables.items()
        if isinstance(table, Mapping)
        for name, entry in table.items()
    }
    found = {}
    while due := [key for key in waiting if key in present or key[0] not in (*GROUND, *TROOPS, "markers")]:
        for key in due:
            found[key] = waiting.pop(key)
            present |= _brought_by(found[key])
    return found
