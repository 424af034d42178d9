"""Opening and saving campaigns, and reading their battles."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from hexwright.schema.base.filenames import numbered
from hexwright.schema.base.problems import FileError, quoted, suggestion
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import read_source
from hexwright.schema.catalog.outputs import Kind, back_up, check_output, kind_in, write_output
from hexwright.schema.edits.campaigns import file_of, is_path, moved_to, relinked
from hexwright.schema.edits.references import Reference
from hexwright.schema.edits.rules_files import rewritten
from hexwright.schema.model.campaigns import CAMPAIGN, MAX_BATTLES, Campaign, read_campaign
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import Opened, open_scenario, save_as
from hexwright.schema.storage.files import read_bytes
from hexwright.schema.storage.saving import Stamp, make_folder, stamp_of, write_atomically
from hexwright.schema.storage.source import Source, parse_yaml
from hexwright.schema.storage.writing import to_yaml

Scenarios = Mapping[str, Scenario | FileError]
"""By each battle's `scenario`: what that stands for, or why it cannot be had."""


@dataclass(frozen=True)
class OpenedCampaign:
    campaign: Campaign
    path: Path
    source: Source
    backup: Path | None = None
    """Where saving put the earlier text, if some of that would have been lost."""

    @property
    def saves_in_place(self) -> bool:
        """False for an example or a pack's campaign: saving those asks for a new name."""
        return not (library.is_bundled(self.path) or library.is_installed(self.path))


def is_campaign(name: str | Path) -> bool:
    """Whether a path or an id stands for a campaign. A scenario with the same id comes first."""
    if not os.path.isfile(name):  # noqa: PTH113 - unlike Path's, this never raises
        return not library.find("scenario", str(name)) and bool(library.find(CAMPAIGN, str(name)))
    try:
        return kind_in(read_bytes(Path(name))) is Kind.CAMPAIGN
    except FileError:
        return False


def is_progress(path: Path) -> bool:
    """Whether a file holds a campaign that is being played."""
    try:
        is_json = path.suffix.lower() == ".json" and path.is_file()
        return is_json and kind_in(read_bytes(path, 100_000_000)) is Kind.PROGRESS
    except (FileError, OSError):
        return False


def open_campaign(name: str | Path) -> OpenedCampaign:
    """By its path or id, however broken a draft. Raises `FileError` only if it cannot be read at all."""
    path = Path(name) if os.path.isfile(name) else library.find(CAMPAIGN, str(name))  # noqa: PTH113
    if path is None and not Path(name).suffix:
        hint = library.ambiguity(CAMPAIGN, str(name)) or suggestion(str(name), library.files_of(CAMPAIGN))
        raise FileError(name, f"There is no such file or campaign. {hint}")
    path = path or Path(name)
    source = read_source(path, CAMPAIGN)
    return OpenedCampaign(read_campaign(source.data, str(path.absolute().parent)), path, source)


def kits() -> dict[str, Path]:
    """By id: bundled rules with no battles, to add to a campaign with `edits.campaigns.with_rules_of`."""
    return {path.stem: path for path in sorted((library.bundled_folder(CAMPAIGN) / "kits").glob("*.yaml"))}


def open_battle(name: str, folder: str) -> Opened:
    """The scenario that a battle names, read again only when its file changes. Raises `FileError`."""
    path = file_of(name, folder)
    if path is None:
        hint = library.ambiguity("scenario", name) or suggestion(name, library.files_of("scenario"))
        raise FileError("", f"There is no scenario called {quoted(name)}. {hint}")
    if is_path(name) and not os.path.isfile(path):  # noqa: PTH113
        raise FileError("", f"There is no file {quoted(name)} beside the campaign.")
    return _opened(path, stamp_of(path))


@lru_cache(maxsize=MAX_BATTLES)
def _opened(path: Path, _stamp: Stamp | None) -> Opened:
    return open_scenario(path)


def scenarios_of(campaign: Campaign) -> dict[str, Scenario | FileError]:
    found: dict[str, Scenario | FileError] = {}
    for name in filter(None, (battle.scenario for battle in campaign.battles[:MAX_BATTLES])):
        try:
            found[name] = open_battle(name, campaign.folder).scenario
        except FileError as error:
            found[name] = error
    return found


def source_of(campaign: Campaign, earlier: Source | None = None) -> Source:
    """The YAML that saving would write: the `earlier` text with only the edits changed, if possible."""
    if earlier is None:
        return parse_yaml(to_yaml(write_record(campaign)), "The campaign")
    before = read_campaign(earlier.data)
    return earlier if write_record(before) == write_record(campaign) else rewritten(earlier, before, campaign)


def save_campaign(campaign: Campaign, path: Path, earlier: Source | None = None) -> OpenedCampaign:
    """Save over the file that it was opened from. The source that it was last read as keeps comments and layout."""
    source = source_of(campaign, earlier)
    is_lossy = earlier and Counter(earlier.comments) - Counter(source.comments)
    backup = back_up(path, earlier.content) if earlier and is_lossy else None
    write_atomically(path, source.content)
    return OpenedCampaign(campaign, path, source, backup)


def save_campaign_as(campaign: Campaign, path: Path, earlier: Source | None = None) -> OpenedCampaign:
    """Save under any other name, by the rule for outputs. Its battles are still found from there.

    Those that are part of an example campaign or a pack are copied to a folder beside it.
    """
    check_output(path, Kind.CAMPAIGN)
    folder = path.absolute().parent
    campaign = moved_to(
        relinked(campaign, partial(_own_copy, campaign.folder, folder / f"{path.stem}-files")), str(folder)
    )
    source = source_of(campaign, earlier)
    return OpenedCampaign(campaign, path, source, write_output(path, source.content, Kind.CAMPAIGN))


def _own_copy(folder: str, beside: Path, name: str) -> str:
    found = file_of(name, folder)
    if not (found and is_path(name) and os.path.isfile(found)):  # noqa: PTH113
        return name
    if not (library.is_bundled(found) or library.pack_around(found.resolve().parent)):
        return name
    opened = open_scenario(found)
    copy = next(path for stem in numbered(found.stem) if not os.path.lexists(path := beside / f"{stem}.yaml"))
    make_folder(beside)
    save_as(opened.scenario, copy, opened.source)
    return str(copy)


def battles_named_in(path: Path) -> list[Reference]:
    """Raises `FileError` if the campaign cannot be read."""
    campaign = open_campaign(path).campaign
    return [
        Reference("scenario", each.scenario, campaign.folder) for each in campaign.battles if each.scenario
    ]
