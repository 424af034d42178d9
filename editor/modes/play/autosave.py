"""Every game that a person plays is saved after each step, and offered back after a crash.

A test game is kept in a temporary file until it is given a name. An event has a permanent one from its first step.
While a game is open, a locked note says where its file is. A note that nobody holds is a game to offer back.
"""

import contextlib
import logging
import secrets
from datetime import date, datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.editor.shell.autosave import Slot, autosave_folder
from hexwright.engine.play.playthrough import Playthrough
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.storage.files import read_utf8
from hexwright.schema.storage.saving import write_atomically

if TYPE_CHECKING:
    from hexwright.engine.play.logs import GameFile

_NOTE = ".game"


def events_folder() -> Path:
    return library.home() / "events"


def _notes_folder() -> Path:
    return autosave_folder() / "games"


def _temporary_file(note: Slot) -> Path:
    return note.path.with_suffix(".json")


def _forget(note: Slot) -> None:
    for path in note.path.parent.glob(f"{_temporary_file(note).name}*"):
        with contextlib.suppress(OSError):
            path.unlink()
    note.clear()


def _new_event_file(title: str) -> Path:
    with contextlib.suppress(OSError):
        events_folder().mkdir(parents=True, exist_ok=True)
    stem = f"{file_stem(title)}-{date.today()}"
    paths = (events_folder() / f"{stem}{f'-{n}' * (n > 1)}.json" for n in count(1))
    return next(path for path in paths if not path.exists())


class GameAutosave:
    """Keeps one game's file up to date."""

    def __init__(self, play: Playthrough, file: "GameFile | None" = None, note: Slot | None = None) -> None:
        """A game that is resumed comes with its `file`, and after a crash with its `note`."""
        self.play, self._file = play, file
        self._note = note or Slot(_notes_folder() / f"{secrets.token_hex(8)}{_NOTE}")
        self._noted = file.path if file and note else None
        self._saved = self._state if file else None
        self.fault = ""
        """Why the latest step is not saved."""

    @property
    def path(self) -> Path | None:
        """Its permanent file, if it has one."""
        return self._file.path if self._file and self._file.path != _temporary_file(self._note) else None

    @property
    def notice(self) -> tuple[str, str]:
        """Where it is kept, if it has a file of its own, or else why it is not: a line and its tooltip."""
        if self.fault:
            return (
                f"Not saved! {self.fault}\nChoose Save Game from the Play menu to keep it somewhere else.",
                "",
            )
        path = self.path
        return (
            (f"Saved as {path.name}", f"It is saved after every step, in {path.parent}") if path else ("", "")
        )

    @property
    def _state(self) -> object:
        return self.play.history.game, dict(self.play.seats)

    @property
    def _is_begun(self) -> bool:
        history = self.play.history
        return any(step.by_hand for each in (*(history.earlier or ()), history) for step in each.steps)

    @property
    def lasting(self) -> str:
        """`event` or `match`, while one is under way. Unlike a test game, it outlasts edits and the window."""
        play, is_over = self.play, self.play.history.game.outcome() is not None
        if play.is_hosted:
            return "" if is_over else "event"
        is_under_way = play.match and not (play.match.earlier and is_over) and not play.source
        return "match" if is_under_way and self._is_begun else ""

    def go_on_with(self, play: Playthrough) -> None:
        """A match's second game is kept in the same file as its first."""
        self.play = play

    def keep(self) -> None:
        """Call it after every change to the game."""
        play = self.play
        if self._file is None and (play.source or not self._is_begun):
            return
        try:
            if play.is_hosted and not self.path:
                self.save_as(_new_event_file(play.setup.scenario.title))
            elif self._file is None:
                self._note.claim()
                self.save_as(_temporary_file(self._note))
            else:
                self._save(self._file)
        except FileError as error:
            self.fault = str(error)

    def save_as(self, path: Path) -> None:
        """Keep the game in this file from now on. Raises `FileError`, and then nothing has changed."""
        # Logs bring validation with them, which is slow to import, and the window should be up first.
        from hexwright.engine.play.logs import GameFile

        self._save(self._file if self._file and self._file.path == path else GameFile(path))
        if self.path:
            with contextlib.suppress(OSError):
                _temporary_file(self._note).unlink()

    def _save(self, file: "GameFile") -> None:
        if file is not self._file or self._saved != self._state:
            file.save(self.play.history)
            self._file, self._saved, self.fault = file, self._state, ""
        if self._noted != file.path and self._note.claim():
            # Without its note the game is still safe. It is only not offered back.
            with contextlib.suppress(FileError):
                write_atomically(self._note.path, str(file.path.absolute()))
                self._noted = file.path

    def close(self, *, for_now: bool = False) -> None:
        """The game is given up. An event or a match that is left only `for_now` is offered back at the next start."""
        if rescued := bool(self.fault and self.path):
            with contextlib.suppress(FileError):
                self.save_as(_new_event_file(self.play.setup.scenario.title))
                logging.getLogger(__name__).warning("The steps that were not saved are in %s.", self.path)
        if for_now and (self.lasting or (rescued and not self.play.history.game.outcome())):
            self._note.release()
        else:
            _forget(self._note)


class Interrupted(NamedTuple):
    """A game that was open when an editor stopped. Its note is ours until it is let go."""

    path: Path
    note: Slot
    written: datetime

    @property
    def has_name(self) -> bool:
        return self.path != _temporary_file(self.note).absolute()

    def forget(self) -> None:
        _forget(self.note)


def interrupted() -> list[Interrupted]:
    found = []
    for note in map(Slot, sorted(_notes_folder().glob(f"*{_NOTE}"))):
        if note.claim():
            try:
                path = Path(read_utf8(note.path))
                found.append(Interrupted(path, note, datetime.fromtimestamp(path.stat().st_mtime)))
            except (FileError, OSError):
                # Its file may be on a drive that is not plugged in just now.
                note.release()
    return found
