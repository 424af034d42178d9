"""What a key can need if it is to count: a part that reads it, a table, or another key beside it."""

from collections.abc import Callable
from typing import TypeAlias

from hexwright.engine.base.words import listed
from hexwright.engine.checks.dead.entries import Entry
from hexwright.schema.base.records import fields_of
from hexwright.schema.model.rules import Badge

Need: TypeAlias = Callable[[Entry], str]
"""Says why a key does nothing, in words that follow "does nothing", or gives no words if it counts."""


def read_by(seam: str, uses: str, advice: str) -> Need:
    """Only some of the built-in parts read it. A plug-in may read anything."""

    def need(entry: Entry) -> str:
        reading = entry.reading
        parts = {getattr(reading.rules, seam).use, *(reading.replaced if entry.written is None else ())}
        if not parts.isdisjoint(uses.split()) or reading.is_plug_in(seam):
            return ""
        return f"under {getattr(reading.setup, seam).title.lower()}. {advice}"

    return need


def either(*needs: Need) -> Need:
    return lambda entry: needs[0](entry) if all(need(entry) for need in needs) else ""


def honoured(word: str, advice: str = "") -> Need:
    """It is shorthand for a rule with this quantity or moment."""

    def need(entry: Entry) -> str:
        lacking = entry.reading.unhonoured
        is_lacking = word in lacking.quantities | lacking.moments
        return f"{entry.reading.under(word)}. {advice or 'It is for card battles.'}" if is_lacking else ""

    return need


def only_in(tables: str, advice: str) -> Need:
    where = listed((f"“{table}”" for table in tables.split()), "or")
    return lambda entry: "" if entry.table in tables.split() else f"here: it is for {where}. {advice}".strip()


def unless(test: Callable[[Entry], object], why: str = "here.") -> Need:
    return lambda entry: "" if test(entry) else why


def _has(entry: Entry, key: str) -> bool:
    field = fields_of(type(entry.record))[key]
    return bool(getattr(entry.record, field.name) != field.default)


def _is_partial(entry: Entry) -> bool:
    """What a badge changes lies over a type that may have any other key."""
    return entry.path[-1] == "changes" and bool(entry.within(Badge))


def beside(keys: str) -> Need:
    """It only qualifies one of some other keys."""
    names = listed((f"“{key}”" for key in keys.split()), "or")
    return unless(
        lambda entry: _is_partial(entry) or any(_has(entry, key) for key in keys.split()),
        f"without {names}. Add that too.",
    )


def overruled_by(key: str) -> Need:
    return unless(lambda entry: not _has(entry, key), f"beside “{key}”, which overrules it. Keep only one.")


def only_with(key: str, values: str) -> Need:
    """It goes with some values of another key."""
    wanted = listed((f"“{key}: {value}”" for value in values.split()), "or")

    def need(entry: Entry) -> str:
        value = getattr(entry.record, fields_of(type(entry.record))[key].name)
        return "" if value in values.split() else f"with “{key}: {value}”. It goes with {wanted}."

    return need
