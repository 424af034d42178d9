"""The files that a scenario names: its rules, art set, pictures and map data, and those of its versions."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import NO_RULESET
from hexwright.schema.edits import versions
from hexwright.schema.model.art_sets import ART_SET
from hexwright.schema.model.scenario import Scenario

_PLAIN_FILES = ("picture", "data")
"""The kinds that have no ids."""


class Reference(NamedTuple):
    kind: str
    """`ruleset`, `variant`, `art-set`, `picture` or `data`."""
    name: str
    folder: str
    in_use: bool = True
    """False if it is switched off, or only an earlier version names it."""
    needed: bool = True
    """False if it is only for show, so that the scenario can do without."""

    @property
    def is_path(self) -> bool:
        return self.kind in _PLAIN_FILES or self.name.lower().endswith(YAML_SUFFIXES)

    def find(self) -> Path | None:
        if self.kind not in _PLAIN_FILES:
            return library.find(self.kind, self.name, self.folder)
        path = Path(self.folder, self.name.replace("\\", "/"))
        return path if os.path.isfile(path) else None  # noqa: PTH113 - unlike Path's, this never raises


Rename = Callable[[Reference], str]


def relinked(scenario: Scenario, rename: Rename) -> Scenario:
    """The scenario with a new name for each file that it names."""
    scenario = _relinked(scenario, rename, current=True)
    return versions.revised(scenario, lambda earlier: _relinked(earlier, rename, current=False))


def _relinked(scenario: Scenario, rename: Rename, *, current: bool) -> Scenario:
    def renamed(kind: str, name: str, *, enabled: bool = True, needed: bool = True) -> str:
        return name and rename(Reference(kind, name, scenario.folder, current and enabled, needed))

    ruleset = NO_RULESET if scenario.ruleset == NO_RULESET else renamed("ruleset", scenario.ruleset)
    uses = tuple(
        use if use.embedded else replace(use, use=renamed("variant", use.use, enabled=use.enabled))
        for use in scenario.variants
    )
    if tracing := scenario.tracing:
        tracing = replace(tracing, picture=renamed("picture", tracing.picture))
    shown, sheet = partial(renamed, "picture", needed=False), scenario.sheet
    return replace(
        scenario,
        ruleset=ruleset,
        variants=uses,
        tracing=tracing,
        art=renamed(ART_SET, scenario.art, needed=False),
        sheet=replace(
            sheet, photo=replace(sheet.photo, picture=shown(sheet.photo.picture)), logo=shown(sheet.logo)
        ),
        source=scenario.source and scenario.source.with_files(partial(renamed, "data")),
    )


def references(scenario: Scenario) -> list[Reference]:
    found: list[Reference] = []

    def note(reference: Reference) -> str:
        found.append(reference)
        return reference.name

    relinked(scenario, note)
    return found


def path_from(folder: Path, path: Path) -> str:
    """What a file in a folder should call another."""
    same_drive = path.absolute().drive == folder.absolute().drive
    return Path(os.path.relpath(path, folder) if same_drive else path.absolute()).as_posix()


def name_from(folder: Path, reference: Reference) -> str:
    """What a scenario in another folder must write to mean the same file."""
    path = reference.find()
    if path is None and reference.kind in _PLAIN_FILES:
        path = Path(reference.folder, reference.name)
    # In a pack, an id means the pack's own file.
    if path and (reference.is_path or path != reference._replace(folder=str(folder.absolute())).find()):
        return path_from(folder, path)
    return reference.name
