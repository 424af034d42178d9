"""Bringing what an earlier Hexwright saved up to the present format.

A renamed key is a line in `RENAMED_KEYS`, and needs no new format. Any other change that would make an old file
read differently needs a higher `FORMAT`, a `Step`, and samples in `tests/released`.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from hexwright.schema.base.data import Data, thaw

FORMAT = 1
"""The newest version of the file formats."""

RENAMED_KEYS = {"hq": "headquarters", "v_infantry": "against_squads", "v_vehicles": "against_vehicles"}
"""Old names, each with the key that it is read as, in every kind of file. Ids and users' text are not affected."""

Change: TypeAlias = Callable[[dict[str, Data]], None]
"""Changes plain data in place. A draft may be broken, so it leaves alone whatever it cannot interpret."""


class Step(NamedTuple):
    """What takes one format to the next."""

    files: Mapping[str, Change] = {}
    """By kind of file."""
    rules: Change | None = None
    """For the `rules` of a scenario, a ruleset and a variant alike."""


STEPS: dict[int, Step] = {}
"""By the format that each starts from."""


def format_of(data: Mapping[str, Data], unstated: int = 1) -> int:
    """A file that gives no format, or none that can be read, is of the first."""
    version = str(data.get("format", "")).strip().partition(".")[0]
    return int(version[:9]) if version.isdecimal() else unstated


def is_old(data: Data) -> bool:
    return isinstance(data, Mapping) and format_of(data) in STEPS


def upgraded(kind: str, data: Data) -> Data:
    """The data of a file of some kind, as the present format has it. What it is given stays as it is."""
    return _upgrade(kind, thaw(data), format_of(data)) if is_old(data) else data


def _upgrade(kind: str, data: dict[str, Data], version: int) -> dict[str, Data]:
    uses = data.get("variants") if kind == "scenario" else None
    for use in uses if isinstance(uses, list) else ():
        if isinstance(use, dict) and isinstance(variant := use.get("embedded"), dict):
            _upgrade("variant", variant, format_of(variant, version))
    while step := STEPS.get(version):
        if change := step.files.get(kind):
            change(data)
        if step.rules and isinstance(rules := data.get("rules"), dict):
            step.rules(rules)
        version = data["format"] = version + 1
    return data
