"""Stamps: clips that the designer keeps, to use in any scenario."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtGui import QIcon

from hexwright.editor.modes.design.items.base import Item
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.thumbnails import clip_icon
from hexwright.engine.base.words import counted
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.edits.clip_text import clip_from_text, clip_to_text
from hexwright.schema.edits.clips import Clip
from hexwright.schema.storage.files import read_text
from hexwright.schema.storage.saving import write_atomically


@dataclass(frozen=True)
class Stamp(Item):
    layer = "terrain"
    how = "Click to put it down. R turns it and M mirrors it."

    path: Path
    title: str
    clip: Clip = field(compare=False)

    def name(self, state: DesignState) -> str:
        return self.title

    def rule(self, state: DesignState) -> str:
        return f"a stamp of {counted(len(self.clip.hexes), 'hex')}"

    def icon(self, state: DesignState) -> QIcon:
        return clip_icon(self.clip, state.scenario)


def stamps_folder() -> Path:
    return library.own_folder("stamp")


def load_stamps() -> tuple[list[Stamp], list[FileError]]:
    """The stamps by name, and what is wrong with each file that is not one."""
    stamps, faults = [], []
    for path in sorted(stamps_folder().glob("*.yaml")):
        try:
            clip, name = clip_from_text(read_text(path), path)
            stamps.append(Stamp(path, " ".join(name.split()) or path.stem, clip))
        except FileError as fault:
            faults.append(fault)
    return sorted(stamps, key=lambda stamp: stamp.title.casefold()), faults


def save_stamp(name: str, clip: Clip, replacing: Stamp | None = None) -> Stamp:
    """Keep a clip. Its name goes inside the file, so it can be any text."""
    path = replacing.path if replacing else stamps_folder() / f"stamp-{secrets.token_hex(6)}.yaml"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path.parent, f"The folder for stamps cannot be made: {error.strerror}.") from None
    write_atomically(path, clip_to_text(clip, name))
    return Stamp(path, name, clip)


def delete_stamp(stamp: Stamp) -> None:
    try:
        stamp.path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(stamp.path, f"It cannot be deleted: {error.strerror}.") from None
