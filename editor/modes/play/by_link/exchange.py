"""Starting a game by link, and taking turns in and out of the window."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from hexwright.editor.modes.play.by_link.dialogs import OpenDialog, ResultDialog, SendDialog
from hexwright.editor.modes.play.by_link.keeping import LinkAutosave
from hexwright.editor.shell.document import Document
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted
from hexwright.engine.analysis.naming import the
from hexwright.engine.checks import prepare
from hexwright.engine.play import kept_games
from hexwright.engine.play.by_link import TURN_SUFFIX, LinkGame
from hexwright.engine.play.codes import MAX_CODE_LETTERS
from hexwright.engine.play.playthrough import explain
from hexwright.engine.play.results import result_file
from hexwright.engine.rules.hosted import roster
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.base.problems import FileError, HexwrightError, quoted
from hexwright.schema.catalog.outputs import FileKind, Kind, check_output, write_output
from hexwright.schema.edits.versions import bare
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.files import read_text

if TYPE_CHECKING:
    from hexwright.editor.modes.play.mode import PlayMode

_TURN = FileKind("a turn", rb"A turn of ")


class Exchange:
    """Each game has a tab of its own, so that edits to the scenario never touch it."""

    def __init__(self, mode: "PlayMode") -> None:
        self._mode, self._shell = mode, mode.shell
        self._copied = ""

    def start(self) -> None:
        assert self._shell.document is not None
        with dialogs.reporting(self._shell.widget, "The game cannot start", HexwrightError):
            setup = prepare(bare(self._shell.document.scenario))
            games = [LinkGame.start(setup, side) for side in (setup.first, 1 - setup.first)]
            if roster.is_event(games[0].game):
                raise HexwrightError("An event is played in one room, with a referee, and not by link.")
            names = [setup.sides[game.side].title for game in games]
            text = (
                "You and your opponent send each other your turns, as links or small files. They need this "
                "scenario, or its playable page from the File menu."
            )
            choices = [f"{names[0]}, moving first", names[1]]
            if choice := self._shell.choose("Which side do you play?", text, choices):
                self._show(LinkAutosave(games[choices.index(choice)]))

    def _show(self, autosave: LinkAutosave) -> None:
        self._mode.open_in_new_tab(Document(autosave.link.setup.scenario), autosave)

    # Turns that come

    def ask_for_turn(self) -> None:
        dialog = OpenDialog(self._shell.widget, self._mode.saving.folder, self._copied)
        if accepted(dialog):
            self.open(dialog.turn)

    def open(self, turn: str | Path) -> None:
        shell = self._shell
        scenarios = [each.scenario for each in shell.documents]
        recent = [
            Path(name) for name in shell.settings.get("recent", list[object]()) if isinstance(name, str)
        ]
        shell.status("Opening the turn…")
        shell.background.submit(turn, partial(_read, turn, scenarios, recent), partial(self._take, turn))

    def _take(self, turn: str | Path, received: kept_games.Received | str) -> None:
        shell = self._shell
        shell.status("")
        if isinstance(received, str):
            what = quoted(turn.name) if isinstance(turn, Path) else "The turn"
            shell.tell(f"{what} cannot be opened", received)
            return
        play, autosave = received.play, LinkAutosave(received.play, received.address)
        if not (received.is_known or self._is_meant(play)):
            return
        if not received.is_old:
            play.watch()
        self._mode.put_away(autosave.path)
        self._show(autosave)
        self._mode.screen.pause(False)
        if received.is_old and turn != autosave.path:
            shell.status("You have had this turn. Here is the game as you left it.")

    def _is_meant(self, play: LinkGame) -> bool:
        """Its sender may have opened it, and would see the other side's cards."""
        side = play.setup.sides[play.game.first_side_of(play.side)].title
        is_own = kept_games.file_for(play.code._replace(side=1 - play.side)) in kept_games.listed()
        text = f"It is a turn of {play.setup.scenario.title}, and shows that side's secrets."
        return self._shell.confirm(
            f"This turn is for {the(side)}", text + " You sent it yourself." * is_own, f"I Play {the(side)}"
        )

    # What goes out

    def send(self) -> None:
        autosave, shell = self._mode.autosave, self._shell
        assert isinstance(autosave, LinkAutosave)
        link = autosave.link

        def copy() -> None:
            self._copied = autosave.address + link.send() if autosave.address else link.turn_file()
            QGuiApplication.clipboard().setText(self._copied)
            shell.status("The link is copied. Paste it into a message to your opponent.")

        def save() -> bool:
            name = (
                f"{file_stem(link.setup.scenario.title)}-{link.game.round}-{len(link.history)}{TURN_SUFFIX}"
            )
            return self._save("Save Your Turn", name, _TURN, link.turn_file)

        accepted(SendDialog(shell.widget, link, copy, save))
        self._mode.screen.refresh()

    def send_result(self) -> None:
        history = self._mode.screen.play.history
        name = f"{file_stem(history.setup.scenario.title)}-result-{secrets.randbelow(10_000):04}.json"

        def save(player: str, comments: str) -> bool:
            return self._save(
                "Save the Result", name, Kind.GAME, partial(result_file, history, player, comments)
            )

        accepted(ResultDialog(self._shell.widget, save))

    def _save(self, title: str, name: str, kind: FileKind, content: Callable[[], str | bytes]) -> bool:
        shell, suggested = self._shell, self._mode.saving.folder / name
        if path := dialogs.file_to_write(shell.widget, title, suggested, {"Hexwright": [suggested.suffix]}):
            with dialogs.reporting(shell.widget, "It was not saved there"):
                check_output(path, kind)
                write_output(path, content(), kind)
                shell.settings.set("log-folder", str(path.parent))
                shell.status(f"Saved {path.name}. Attach it to a message.")
                return True
        return False


def _read(turn: str | Path, scenarios: list[Scenario], files: list[Path]) -> kept_games.Received | str:
    """The game, or why it cannot be opened."""
    try:
        text = read_text(turn, 4 * MAX_CODE_LETTERS) if isinstance(turn, Path) else turn
        return kept_games.receive(text, scenarios, files)
    except Exception as error:
        return error.cause if isinstance(error, FileError) else explain(error)
