"""Edits by key path, as problems and forms give them, and renaming what others refer to.

Values are given as the file has them. Whatever an edit leaves alone is shared with the record before.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal, TypeAlias, TypeVar

from hexwright.schema.base.codecs import Codec, Context, ListOf, MapOf
from hexwright.schema.base.data import Data, KeyPath, thaw, value_at
from hexwright.schema.base.filenames import unused
from hexwright.schema.base.problems import Fix
from hexwright.schema.base.records import (
    PartOf,
    Record,
    RecordOf,
    changed,
    fields_of,
    read_record,
    write_record,
)
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import Scenario, read_scenario

R = TypeVar("R", bound=Record)

_Change: TypeAlias = Callable[[Data, str | int], Data]
"""Gives a new list or mapping in place of the one that holds a path's last key."""


def context_of(scenario: Scenario) -> Context:
    """What is needed to read hex labels for a scenario or any part of it."""
    return Context(first_row_short=scenario.board.first_row == "short")


def set_at(record: R, path: KeyPath, value: Data, context: Context | None = None) -> R:
    """Put a value at a path. None removes it. A part of a scenario needs its `context` to read hexes."""
    return _edited(record, path, lambda holder, key: _put(holder, key, value), context)


def remove_at(record: R, path: KeyPath) -> R:
    return set_at(record, path, None)


def apply_fix(record: R, fix: Fix) -> R:
    if not fix.rename:
        return set_at(record, fix.path, fix.value)

    def rename(holder: Data, old: str | int) -> Data:
        if not isinstance(holder, dict):
            return holder
        return {fix.rename if key == old else key: value for key, value in holder.items()}

    return _edited(record, fix.path, rename, None)


def data_with(data: Data, path: KeyPath, value: Data, codec: Codec | None = None) -> Data:
    """Plain data with a value put at a path, or removed if it is None."""
    return _within(thaw(data), path, lambda holder, key: _put(holder, key, value), codec)


def _put(holder: Data, key: str | int, value: Data) -> Data:
    if isinstance(key, int):
        items = holder if isinstance(holder, list) else []
        if value is None and key >= len(items):
            return holder
        return [*items[:key], *([] if value is None else [thaw(value)]), *items[key + 1 :]]
    pairs = holder if isinstance(holder, dict) else {}
    if value is None:
        return {name: kept for name, kept in pairs.items() if name != key} if key in pairs else holder
    return {**pairs, key: thaw(value)}


def _within(data: Data, path: KeyPath, change: _Change, codec: Codec | None) -> Data:
    key = path[0]
    inner: Codec | None = None
    if isinstance(codec, RecordOf | PartOf):
        if codec.kind.shorthand and isinstance(data, str):
            data = {codec.kind.shorthand: data}
        field = fields_of(codec.kind).get(str(key))
        inner = field.codec if field else None
    elif isinstance(codec, ListOf | MapOf):
        inner = codec.item if isinstance(codec, ListOf) else codec.value
    if len(path) == 1:
        return change(data, key)
    before = value_at(data, (key,))
    after = _within(before, path[1:], change, inner)
    return data if after == before else _put(data, key, after)


def _edited(record: R, path: KeyPath, change: _Change, context: Context | None) -> R:
    kind, fields = type(record), fields_of(type(record))
    if isinstance(record, Scenario):
        context = context_of(record)
    # Only the one field goes to data and back, so that the cost is that of the field.
    before = thaw(record.extra)
    if (touched := fields.get(str(path[0]))) and touched.key not in before:
        before[touched.key] = touched.codec.write(getattr(record, touched.name))
    after = _within(before, path, change, RecordOf(kind))
    if after == before:
        return record
    fresh = read_record(kind, after, context)
    values = {
        field.name: _shared(getattr(fresh, field.name), getattr(record, field.name))
        for key, field in fields.items()
        if value_at(after, (key,)) != value_at(before, (key,))
    }
    result = replace(record, extra=fresh.extra, **values)
    if isinstance(result, Scenario) and context_of(result) != context:
        # Every label now names another place on the grid.
        reread: Any = read_scenario(write_record(result), result.folder)
        result = reread
    return result


def _shared(new: Any, old: Any) -> Any:
    """`new`, made of the parts of `old` wherever they are equal."""
    if new == old:
        return old
    if type(new) is tuple and type(old) is tuple:
        known = {item: item for item in old}
        return tuple(known.get(item, item) for item in new)
    if isinstance(new, Record) and type(old) is type(new):
        names = [field.name for field in fields_of(type(new)).values()]
        return replace(new, **{name: _shared(getattr(new, name), getattr(old, name)) for name in names})
    return new


def rename_id(scenario: Scenario, kind: Literal["side", "zone"], position: int, new: str) -> Scenario:
    """Give a side or zone another id, and change all that refers to it."""
    field = f"{kind}s"
    old = getattr(scenario, field)[position].id
    result = set_at(scenario, (field, position, "id"), new)
    new = getattr(result, field)[position].id
    if not old or any(other.id == old for other in getattr(result, field)):
        return result
    result = retargeted(result, kind, old, new)
    if kind == "side":
        for card_id, card in rules_for(scenario).cards.items():
            if old in card.dice_for:
                path = ("rules", "cards", card_id, "dice_for")
                result = set_at(remove_at(result, (*path, old)), (*path, new), card.dice_for[old])
    return result


def retargeted(record: R, kind: str, old: str, new: str) -> R:
    """The record with `new` wherever it, or a record inside it, refers to the `old` thing of a kind."""

    def within(value: Any, refers: bool) -> Any:
        if isinstance(value, Record):
            return retargeted(value, kind, old, new)
        if type(value) is tuple:
            items = tuple(within(item, refers) for item in value)
            return value if items == value else items
        return new if refers and value == old else value

    values = {}
    for field in fields_of(type(record)).values():
        before = getattr(record, field.name)
        if (after := within(before, field.spec.refers == kind)) is not before:
            values[field.name] = after
    return changed(record, **values) if values else record


def unused_id(name: str, taken: Mapping[str, object] | set[str], fallback: str) -> str:
    """An id made from a name, such as `2nd-wave`, that is not yet taken."""
    stem = "-".join("".join(c if c.isalnum() else " " for c in name.lower()).split()) or fallback
    return unused(stem, taken)
