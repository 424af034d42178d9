"""A campaign in progress in the window: each step is saved, and its battles are fought in Play."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from hexwright.editor.campaigns.notes import new_note
from hexwright.editor.modes.play.autosave import GameAutosave
from hexwright.editor.modes.play.mode import PlayMode
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.engine.play.campaigns.files import ProgressFile
from hexwright.engine.play.campaigns.progress import Progress
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile
from hexwright.engine.play.playthrough import Playthrough, explain
from hexwright.schema.base.problems import FileError
from hexwright.schema.storage.saving import write_atomically

Step = Callable[[Progress], Progress]


def _taken(step: Step, progress: Progress) -> Progress | str:
    """Bots may take a while over their answers. All that the page will ask for is worked out here too."""
    try:
        progress = step(progress)
        progress.scenario  # noqa: B018
    except Exception as error:
        return explain(error)
    return progress


class Run(QObject):
    changed = Signal()

    def __init__(
        self, shell: Shell, file: ProgressFile, progress: Progress, game: History | None = None
    ) -> None:
        super().__init__()
        self._shell, self.file, self.progress = shell, file, progress
        self.game = game
        """The battle that is under way."""
        self.fault = ""
        """Why the latest step is not saved."""
        self.document: Document | None = None
        """The tab in which a battle is being fought, or has just been."""
        self._battle: _Battle | None = None
        self._waiting: object = None
        self._note = new_note()
        self._write_note()
        self._record_if_over()

    def _write_note(self) -> None:
        # Without its note the campaign is still safe. It is only not offered back.
        with contextlib.suppress(FileError):
            if self._note.claim():
                write_atomically(self._note.path, str(self.file.path.absolute()))

    @property
    def is_working(self) -> bool:
        return self._waiting is not None

    def step(self, step: Step) -> None:
        """A step that is taken on the campaign's page. It ends any battle that is open."""
        if not self.is_working:
            self.leave_battle()
            self._submit(step)

    def _submit(self, step: Step) -> None:
        self._waiting = token = object()
        self._shell.background.submit(self, partial(_taken, step, self.progress), partial(self._take, token))
        self.changed.emit()

    def _take(self, token: object, result: Progress | str) -> None:
        if token is self._waiting:
            self._waiting = None
            if isinstance(result, str):
                self.changed.emit()
                self._shell.tell("That step cannot be taken.", result)
            else:
                self.progress, self.game = result, None
                self.save()

    def save(self) -> None:
        try:
            self.file.save(self.progress, self.game)
            self.fault = ""
        except FileError as error:
            self.fault = str(error)
        self.changed.emit()

    def save_as(self, path: Path) -> None:
        """Raises `FileError`, and then nothing has changed."""
        file = ProgressFile(path)
        file.save(self.progress, self.game)
        self.file, self.fault = file, ""
        self._write_note()
        self._shell.files.remember(path)
        self.changed.emit()

    # Battles

    def fight(self) -> None:
        """Open the battle in Play, or go back to it."""
        shell = self._shell
        if self._battle and self.document and self.document in shell.documents:
            shell.show_page(shell.tab_of(self.document))
            shell.switch_mode(PlayMode.id)
            return
        self.leave_battle()
        try:
            play = Playthrough.resume(self.game or self.progress.new_game())
        except Exception as error:
            shell.tell("The battle cannot start", explain(error))
            return
        mode = shell.modes[PlayMode.id]
        assert isinstance(mode, PlayMode)
        self._battle, self.document = _Battle(self, play), Document(play.setup.scenario)
        mode.open_in_new_tab(self.document, self._battle)

    def keep(self, battle: "_Battle") -> None:
        """A result that is taken back in Play leaves the campaign again."""
        if battle is self._battle:
            self.progress, self.game, self._waiting = battle.entered, battle.play.history, None
            self.save()
            self._record_if_over()

    def _record_if_over(self) -> None:
        if self.game and self.game.game.outcome():
            result = self.progress.result_of(self.game.game)
            self._submit(lambda progress: progress.recorded(result))

    def let_go(self, battle: "_Battle") -> None:
        """Its tab has been closed, or has another game. The battle stays in the file."""
        if battle is self._battle:
            self._battle = self.document = None

    def leave_battle(self) -> None:
        document, shell = self.document, self._shell
        self._battle = self.document = None
        if document and document in shell.documents and not document.modified and shell.widget.isVisible():
            shell.remove(document)

    def close(self) -> None:
        self.leave_battle()
        self._waiting = None
        self._note.clear()


class _Battle(GameAutosave):
    """Its game is kept in the campaign's file."""

    def __init__(self, run: Run, play: Playthrough) -> None:
        super().__init__(play)
        self._run, self.entered = run, run.progress

    @property
    def path(self) -> Path:
        return self._run.file.path

    @property
    def lasting(self) -> str:
        return "" if self.play.history.game.outcome() else "campaign"

    def keep(self) -> None:
        if self._saved != self._state:
            self._saved = self._state
            self._run.keep(self)
            self.fault = self._run.fault

    def save_as(self, path: Path) -> None:
        GameFile(path).save(self.play.history)

    def close(self, *, for_now: bool = False) -> None:
        self._run.let_go(self)
