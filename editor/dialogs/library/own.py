"""Listing a designer's own scenarios and campaigns in the library. The files stay where they are."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexwright.editor.widgets import dialogs
from hexwright.schema.base.problems import FileError
from hexwright.schema.campaign_files import is_campaign, open_campaign
from hexwright.schema.catalog import library
from hexwright.schema.model.campaigns import CAMPAIGN
from hexwright.schema.opening import open_scenario

_KINDS = ("scenario", CAMPAIGN)


def is_listed(path: Path) -> bool:
    return any(path in library.listed_scenarios(kind) for kind in _KINDS)


def add_to_library(parent: QWidget, paths: Sequence[Path]) -> list[Path]:
    """Gives those that are now there, as the library names them, and tells of any that cannot be."""
    there = {path.resolve(): path for kind in _KINDS for path in library.files_of(kind).values()}
    found, new, faults = [], [], []
    for path in paths:
        try:
            if path.resolve() not in there:
                (open_campaign if is_campaign(path) else open_scenario)(path)
                there[path.resolve()] = path.absolute()
                new.append(path.absolute())
            found.append(there[path.resolve()])
        except FileError as error:
            faults.append(str(error))
    if faults:
        headline = (
            "That is not a scenario that can be read." if len(paths) == 1 else "Some files were left out."
        )
        dialogs.tell(parent, headline, "\n\n".join(faults))
    return found if not new or _list(parent, add=new) else []


def take_from_library(parent: QWidget, paths: Sequence[Path]) -> None:
    _list(parent, drop=paths)


def _list(parent: QWidget, add: Sequence[Path] = (), drop: Sequence[Path] = ()) -> bool:
    with dialogs.reporting(parent, "The library could not be changed."):
        for kind in _KINDS:
            new = [path for path in add if is_campaign(path) == (kind == CAMPAIGN)]
            if new or set(drop).intersection(library.listed_scenarios(kind)):
                library.list_scenarios(new, drop, kind)
        return True
    return False
