"""The rules, cards, options and table rows that a designer wrote or a variant adds."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple, TypeAlias

from hexwright.engine.checks.dead.entries import Entry, Reading
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import quoted
from hexwright.schema.catalog.layers import author_of
from hexwright.schema.model.effects import Modifier, Option, Row, Trigger
from hexwright.schema.model.rules import Card
from hexwright.schema.model.squads import StrategyCard

Kind: TypeAlias = Literal["trigger", "modifier", "row", "card", "option"]
_KINDS: dict[type, Kind] = {
    Trigger: "trigger",
    Modifier: "modifier",
    Row: "row",
    Card: "card",
    StrategyCard: "card",
    Option: "option",
}


class Written(NamedTuple):
    kind: Kind
    path: KeyPath
    id: str
    """As its designer wrote it. A row's is `table.roll`, and an option's `choice.number`."""
    title: str
    variant: str
    """The title of the variant that adds it, if one does."""


def written_in(setup: Setup) -> list[Written]:
    reading = Reading(setup)
    found = [
        _written(entry, setup)
        for entry in reading.of(*_KINDS)
        if _is_in_play(entry) and not reading.is_copied(entry.path)
    ]
    # Two owners may each have a rule of one id.
    ids = Counter(each.id for each in found)
    return [
        each._replace(id=f"{each.path[2]}.{each.id}") if ids[each.id] > 1 and _is_owned(each.path) else each
        for each in found
    ]


def _is_owned(path: KeyPath) -> bool:
    return len(path) > 3 and path[-2] in ("modifiers", "triggers")


def _is_in_play(entry: Entry) -> bool:
    record = entry.record
    if isinstance(record, Row):
        # An event rolls its squads on tables too, and its own figures tell of those.
        return entry.table == "tables" and not entry.reading.rules.factions
    card = entry.within(Card)
    return getattr(record, "enabled", True) and not (card and card.record.count == 0)


def _written(entry: Entry, setup: Setup) -> Written:
    record, path, kind = entry.record, entry.path, _KINDS[type(entry.record)]
    id_, owner = str(path[-1]), setup.rules.name_of(str(path[1]), str(path[2]))
    if kind == "row":
        id_, title = f"{path[2]}.{record.roll}", f"{quoted(record.name or record.roll)} of {quoted(owner)}"
    elif kind == "option":
        number = int(path[-1]) + 1
        name = record.name.replace("{other}", "…") or f"Option {number}"
        id_, title = f"{path[2]}.{number}", f"{quoted(name)} of {quoted(owner)}"
    else:
        title = quoted(record.name or id_) + f" of {owner}" * _is_owned(path)
    layer = author_of(setup.layers, path[1:])
    return Written(kind, path, id_, title, layer.title if layer.variant else "")


def of_kinds(written: Collection[Written], *kinds: Kind) -> Iterator[Written]:
    return (each for each in written if each.kind in kinds)
