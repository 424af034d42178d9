"""Opening and saving scenarios. The window, the commands and the tests all come through here."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from hexwright.schema.base.migrations import is_old
from hexwright.schema.base.problems import FileError, likely
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import read_source
from hexwright.schema.catalog.outputs import Kind, back_up, check_output, write_output
from hexwright.schema.edits.moving import moved_to
from hexwright.schema.model.manifest import SUFFIX as PACK_SUFFIX
from hexwright.schema.model.scenario import Scenario, read_scenario
from hexwright.schema.storage.files import MAX_FILE_BYTES, doubt_about, read_bytes
from hexwright.schema.storage.saving import write_atomically
from hexwright.schema.storage.source import Source, parse_yaml
from hexwright.schema.storage.splice import splices
from hexwright.schema.storage.writing import to_yaml


@dataclass(frozen=True)
class Opened:
    scenario: Scenario
    path: Path
    source: Source | None = None
    """The YAML that it was read from. An imported file has none."""
    bundled: bool = False
    installed: bool = False
    """It is part of an installed pack."""

    @property
    def saves_in_place(self) -> bool:
        """False for an example, a pack's scenario or an import: saving those asks for a new name."""
        return self.source is not None and not self.bundled and not self.installed


@dataclass(frozen=True)
class Saved:
    scenario: Scenario
    source: Source
    backup: Path | None = None
    """Where the earlier text was put, if saving would otherwise have lost some of it."""


def locate(name: str | Path) -> Path:
    """The file that a path or the name of a bundled or installed scenario stands for."""
    # Unlike Path's, this test does not raise for a name that no file could have.
    if os.path.isfile(name):  # noqa: PTH113
        return Path(name)
    if known := library.find("scenario", str(name)):
        return known
    if several := library.ambiguity("scenario", str(name)):
        raise FileError(name, several)
    parts, packs = Path(name).parts, library.pack_folders()
    if str(name).lower() in packs:
        raise FileError(name, "That is a pack, not a scenario. “hexwright list” shows the scenarios in it.")
    if library.find("campaign", str(name)):
        raise FileError(name, "That is a campaign, not a scenario. “hexwright campaign” has its commands.")
    could_be_id = len(parts) == 1 or (len(parts) == 2 and parts[0].lower() in packs)
    if not Path(name).suffix and could_be_id and not os.path.isdir(name):  # noqa: PTH112
        guess = likely(str(name), library.files_of("scenario"))
        hint = f"Did you mean “{guess}”?" if guess else "“hexwright list” shows the bundled ones."
        raise FileError(name, f"There is no such file or scenario. {hint}")
    return Path(name)


def open_scenario(name: str | Path) -> Opened:
    """Open a scenario, however broken a draft. Raises `FileError` only if it cannot be read at all."""
    path = locate(name)
    if path.suffix.lower() == PACK_SUFFIX:
        raise FileError(
            path, "This is a pack, not a scenario. Install it, and then choose one of its scenarios."
        )
    if path.suffix.lower() == ".m44":
        from hexwright.schema.formats.m44.importing import import_m44

        return Opened(import_m44(path), path)
    source = read_source(path, "scenario")
    scenario = read_scenario(source.data, str(path.absolute().parent))
    is_bundled = library.is_bundled(path)
    scenario = scenario if is_bundled else _renamed(scenario, library.as_read)
    return Opened(scenario, path, source, is_bundled, library.is_installed(path))


def _renamed(scenario: Scenario, name_of: Callable[[str, str], str]) -> Scenario:
    """With other names for its ruleset and variants. In a pack, a name means the pack's own file."""
    if library.pack_around(scenario.folder):
        return scenario
    variants = (replace(each, use=name_of("variant", each.use)) for each in scenario.variants)
    return replace(scenario, ruleset=name_of("ruleset", scenario.ruleset), variants=tuple(variants))


def source_of(scenario: Scenario, earlier: Source | None = None) -> Source:
    """The YAML that saving would write: the `earlier` text with only the edits changed, if possible."""
    data = write_record(scenario)
    if earlier is not None:
        before = write_record(read_scenario(earlier.data))
        if before == data:
            return earlier
        # An edit brings a file of an older format up to date, all of it.
        for result in splices(earlier, earlier.data if is_old(earlier.data) else before, data):
            if not is_old(result.data) and write_record(read_scenario(result.data)) == data:
                return result
    return parse_yaml(to_yaml(data).replace("\n", earlier.newline if earlier else "\n"), "The scenario")


def save_scenario(scenario: Scenario, path: Path, earlier: Source | None = None) -> Saved:
    """Save over the file that it was opened from. The source that it was last read as keeps comments and layout."""
    source = _fitting(source_of(_renamed(scenario, library.as_written), earlier), path)
    backup = None
    if earlier is not None:
        content = read_bytes(path) if os.path.isfile(path) else earlier.content  # noqa: PTH113
        if Counter(earlier.comments) - Counter(source.comments) or doubt_about(earlier.text, content):
            backup = back_up(path, content)
    write_atomically(path, source.content)
    return Saved(scenario, source, backup)


def save_as(scenario: Scenario, path: Path, earlier: Source | None = None) -> Saved:
    """Save under any other name, by the rule for outputs. The files that it names are still found from there."""
    check_output(path, Kind.SCENARIO)
    scenario = moved_to(scenario, path)
    source = _fitting(source_of(_renamed(scenario, library.as_written), earlier), path)
    return Saved(scenario, source, write_output(path, source.content, Kind.SCENARIO))


def _fitting(source: Source, path: Path) -> Source:
    if len(source.content) > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 1_000_000} MB"
        raise FileError(path, f"It cannot be saved: it would be larger than the limit of {limit}.")
    return source
