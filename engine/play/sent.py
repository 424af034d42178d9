"""A copy of each version that has gone out to players, so that it is found however the scenario is edited later."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from hexwright.engine.play.codes import version_of
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.edits.embedding import with_rules_embedded
from hexwright.schema.edits.versions import bare
from hexwright.schema.model.scenario import Scenario, read_scenario
from hexwright.schema.storage.files import read_utf8
from hexwright.schema.storage.packed import packed, unpacked
from hexwright.schema.storage.saving import make_folder, write_atomically


class Sent(NamedTuple):
    scenario: Scenario
    date: str


def _file(version: str) -> Path:
    return library.home() / "sent" / version


def remember(scenario: Scenario) -> None:
    """Raises `FileError`."""
    path, data = _file(version_of(scenario)), write_record(with_rules_embedded(bare(scenario)))
    make_folder(path.parent)
    write_atomically(path, packed([data, scenario.folder, date.today().isoformat()]))


def recall(version: str) -> Sent | None:
    try:
        # The version may be anything that came in a link.
        stored = unpacked(read_utf8(_file(version))) if version.isalnum() else None
    except FileError:
        return None
    match stored:
        case [dict(data), str(folder), str(day)] if (
            version_of(found := read_scenario(data, folder)) == version
        ):
            return Sent(found, day)
    return None
