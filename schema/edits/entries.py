"""The lists of things that lie on the map, and how to change one without disturbing the rest."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, Literal, TypeAlias, get_args

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import changed
from hexwright.schema.model.scenario import Edge, Label, Medal, Obstacle, Path, Scenario, Unit, Zone

EntryList = Literal["labels", "units", "medals", "obstacles", "edges", "paths", "zones"]
MapPart: TypeAlias = EntryList | Literal["terrain"]
Thing: TypeAlias = Label | Unit | Medal | Obstacle | Edge | Path | Zone

TABLES: tuple[EntryList, ...] = get_args(EntryList)
LAYERS: frozenset[MapPart] = frozenset((*TABLES, "terrain"))


def hexes_of(thing: Thing) -> tuple[Hex, ...]:
    """The hexes that a thing lies on or, for an edge, between."""
    match thing:
        case Medal():
            return thing.at
        case Zone():
            return thing.hexes
        case Edge():
            return thing.between
        case Path():
            return tuple(stop for stop in thing.route if isinstance(stop, Hex))
        case _:
            return (thing.at,)


def indices_at(scenario: Scenario, table: EntryList, place: Hex) -> list[int]:
    """Where in a list the things on a hex are. The last one is on top."""
    things = getattr(scenario, table)
    if table in ("units", "obstacles", "labels"):
        return [index for index, thing in enumerate(things) if thing.at == place]
    return [index for index, thing in enumerate(things) if place in hexes_of(thing)]


def with_entries(scenario: Scenario, table: EntryList, things: Iterable[Thing]) -> Scenario:
    entries = tuple(things)
    return scenario if entries == getattr(scenario, table) else changed(scenario, **{table: entries})


def added(scenario: Scenario, table: EntryList, *things: Thing) -> Scenario:
    return with_entries(scenario, table, (*getattr(scenario, table), *things))


def replaced(scenario: Scenario, table: EntryList, index: int, thing: Thing) -> Scenario:
    things = getattr(scenario, table)
    return with_entries(scenario, table, (*things[:index], thing, *things[index + 1 :]))


def removed(scenario: Scenario, table: EntryList, indices: Collection[int]) -> Scenario:
    things = enumerate(getattr(scenario, table))
    return with_entries(scenario, table, (thing for index, thing in things if index not in indices))


def reworked(scenario: Scenario, table: EntryList, rework: Callable[[Any], Iterable[Thing]]) -> Scenario:
    """Replace each entry with what `rework` returns for it: itself, nothing, or several entries."""
    return with_entries(scenario, table, (new for old in getattr(scenario, table) for new in rework(old)))
