"""Saving and resuming games, and their logs, with all the questions that go with that."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hexwright.editor.modes.play.autosave import GameAutosave, Interrupted, events_folder, interrupted
from hexwright.editor.shell.document import Document
from hexwright.editor.widgets import dialogs
from hexwright.engine.play.playthrough import Playthrough, explain
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.base.problems import quoted

if TYPE_CHECKING:
    from hexwright.editor.modes.play.mode import PlayMode
    from hexwright.editor.modes.play.screen import Screen
    from hexwright.engine.play.logs import GameFile

_KIND = "Saved game or log (*.json)"


class Saving:
    def __init__(self, mode: "PlayMode") -> None:
        self._mode, self._shell = mode, mode.shell
        self._reading: set[Path] = set()

    @property
    def folder(self) -> Path:
        document, last = self._shell.document, self._shell.settings.get("log-folder", "")
        return Path(last) if last else document.path.parent if document and document.path else Path.home()

    def _ask_where(self, title: str, kind: str) -> Path | None:
        play = self._mode.screen.play
        suggested = (
            self.folder
            / f"{file_stem(play.setup.scenario.title)}{'-match' * bool(play.match)}-{play.seed}.json"
        )
        path = dialogs.file_to_write(self._shell.widget, title, suggested, {kind: [".json"]})
        holder = self._mode.autosave_of(path) if path else None
        if path and holder and holder is not self._mode.autosave:
            self._shell.tell(f"{quoted(path.name)} is open in another tab.", "Choose another name.")
            return None
        return path

    def save_game(self) -> None:
        if path := self._ask_where("Save Game", "Saved game"):
            with dialogs.reporting(self._shell.widget, "The game was not saved there"):
                self._mode.autosave.save_as(path)
                self._shell.settings.set("log-folder", str(path.parent))
                self._shell.status(f"Saved as {path.name}. It is saved again after every step.")
                self._mode.screen.refresh()

    def save_log(self) -> None:
        from hexwright.engine.play.logs import GameFile

        if path := self._ask_where("Save Game Log", "Game log"):
            with dialogs.reporting(self._shell.widget, "The log was not saved"):
                if self._mode.autosave_of(path):
                    self._mode.autosave.save_as(path)
                else:
                    GameFile(path).save(self._mode.screen.play.history)
                self._shell.settings.set("log-folder", str(path.parent))
                self._shell.status(f"Saved the log as {path.name}")

    def open_log(self) -> None:
        if not self._mode.may_abandon():
            return
        for path in dialogs.files_to_open(self._shell.widget, "Open Game Log", self.folder, _KIND)[:1]:
            self._shell.status(f"Opening {path.name}…")
            self._shell.background.submit(
                "log", partial(_read, path), partial(self._watch, self._mode.screen)
            )

    def _watch(self, asked_from: "Screen", opened: "tuple[Playthrough, GameFile] | str") -> None:
        self._shell.status("")
        if isinstance(opened, str):
            self._shell.tell("The log cannot be opened", opened)
        elif self._mode.shows(asked_from):
            play, file = opened
            play.source = file.path
            play.seek(0)
            if not (play.is_event or play.match):
                play.seats.update(
                    (id_, bot) for id_, bot in asked_from.play.seats.items() if id_ in play.seats
                )
            self._mode.put_in_front(GameAutosave(play))

    def choose_and_resume(self) -> None:
        events = any(events_folder().glob("*.json")) and not self._shell.settings.get("log-folder", "")
        folder = events_folder() if events else self.folder
        for path in dialogs.files_to_open(self._shell.widget, "Resume a Game or Event", folder, _KIND)[:1]:
            campaigns = (each.opens for each in self._shell.commands if each.id == "campaign.resume")
            if not any(opens and opens(path) for opens in campaigns):
                self.resume(path)

    def resume(self, path: Path, lost: Interrupted | None = None) -> None:
        """Go on from a saved game's last step, in a tab of its own."""
        if self._is_open(path):
            self._shell.status(f"{path.name} is open already.")
            return
        self._reading.add(path.resolve())
        self._shell.status(f"Resuming {path.name}…")
        self._shell.background.submit(path, partial(_read, path), partial(self._go_on, path, lost))

    def _is_open(self, path: Path) -> bool:
        return bool(self._mode.autosave_of(path)) or path.resolve() in self._reading

    def _go_on(
        self, path: Path, lost: Interrupted | None, opened: "tuple[Playthrough, GameFile] | str"
    ) -> None:
        self._reading.discard(path.resolve())
        self._shell.status("")
        if isinstance(opened, str):
            if lost:
                (lost.forget if lost.has_name else lost.note.release)()
            self._shell.tell("The game cannot be resumed", opened)
            return
        play, file = opened
        self._mode.open_in_new_tab(
            Document(play.setup.scenario), GameAutosave(play, file, lost.note if lost else None)
        )

    def recover(self) -> None:
        for lost in interrupted():
            if lost.has_name and self._is_open(lost.path):
                lost.forget()
                continue
            what = quoted(lost.path.name) if lost.has_name else "A test game or match"
            kept = f"If you do not resume it, it stays in {lost.path.parent}." * lost.has_name
            text = f"{what} was still being played when Hexwright stopped, at {lost.written:%H:%M on %d %B}. {kept}"
            choices = ["Resume", "Don't Resume" if lost.has_name else "Discard"]
            headline = f"Resume your {'event' if lost.path.parent == events_folder() else 'game'}?"
            choice = dialogs.choose(self._shell.widget, headline, text.strip(), choices, "Later")
            if choice == "Resume":
                self.resume(lost.path, lost)
            else:
                (lost.forget if choice else lost.note.release)()


def _read(path: Path) -> "tuple[Playthrough, GameFile] | str":
    """The game with its file, or why it cannot be opened."""
    from hexwright.engine.play.logs import GameFile

    try:
        file = GameFile(path)
        return Playthrough.resume(file.open()), file
    except Exception as error:
        return explain(error)
