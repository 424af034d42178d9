"""A layer of the rules as text. No Qt.

Text that cannot be read is kept among the scenario's unenforced rules. So it is saved, recovered and undone
like any other edit, and the last rules that could be read stay in force.
"""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright.editor.modes.rules.controller import LayeredRules
from hexwright.schema.base.data import Data, KeyPath, thaw
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import changed, write_record
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.source import Source, parse_yaml
from hexwright.schema.storage.writing import to_yaml

_UNFINISHED = "This YAML for {} cannot be read yet, and is not in force:\n"


class Reading(NamedTuple):
    source: Source | None = None
    data: Data = None
    within: KeyPath = ()
    """Where the data is in the source."""
    error: FileError | None = None


def path_of(stack: LayeredRules) -> KeyPath:
    """A variant is edited whole, with its parameters."""
    return stack.home[:-1] if stack.variant else stack.home


def _heading(stack: LayeredRules) -> str:
    return _UNFINISHED.format(
        f"the variant “{stack.variant.id}”" if stack.variant else "the scenario's rules"
    )


def is_draft(note: str) -> bool:
    return note.startswith(_UNFINISHED.partition("{")[0])


def draft_of(scenario: Scenario, stack: LayeredRules) -> str | None:
    heading = _heading(stack)
    return next(
        (note.removeprefix(heading) for note in scenario.unenforced if note.startswith(heading)), None
    )


def text_of(stack: LayeredRules) -> str:
    data = write_record(stack.variant) if stack.variant else thaw(stack.own)
    return to_yaml(data) if data else ""


def read(text: str, stack: LayeredRules) -> Reading:
    if all(line.lstrip()[:1] in ("", "#") for line in text.splitlines()):
        return Reading(data={})
    try:
        source = parse_yaml(text, "")
    except FileError as error:
        return Reading(error=error)
    if not isinstance(source.data, Mapping):
        return Reading(
            error=FileError("", "Rules are lines of the form “key: value”, such as “triggers:”.", 1)
        )
    if stack.variant or "rules" not in source.data:
        return Reading(source, source.data)
    if list(source.data) == ["rules"] and isinstance(source.data["rules"] or {}, Mapping):
        return Reading(source, source.data["rules"] or {}, ("rules",))
    cause = (
        "This looks like a whole variant. Add it under Variants, from the clipboard, or keep only its rules."
    )
    return Reading(error=FileError("", cause, source.line_of(("rules",))))


def without_draft(scenario: Scenario, stack: LayeredRules) -> Scenario:
    heading = _heading(stack)
    return changed(
        scenario, unenforced=tuple(note for note in scenario.unenforced if not note.startswith(heading))
    )


def with_text(scenario: Scenario, stack: LayeredRules, text: str) -> Scenario:
    reading, scenario = read(text, stack), without_draft(scenario, stack)
    if reading.error:
        return changed(scenario, unenforced=(*scenario.unenforced, _heading(stack) + text))
    return set_at(scenario, path_of(stack), reading.data)
