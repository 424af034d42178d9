"""Listing a designer's own scenarios in the library. The files stay where they are."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexwright.editor.widgets import dialogs
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.opening import open_scenario


def is_listed(path: Path) -> bool:
    return path in library.listed_scenarios()


def add_to_library(parent: QWidget, paths: Sequence[Path]) -> list[Path]:
    """Gives those that are now there, as the library names them, and tells of any that cannot be."""
    there = {path.resolve(): path for path in library.files_of("scenario").values()}
    found, new, faults = [], [], []
    for path in paths:
        try:
            if path.resolve() not in there:
                open_scenario(path)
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
        library.list_scenarios(add, drop)
        return True
    return False
