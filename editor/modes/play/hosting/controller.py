"""What the referee of an event can do. The panel's buttons and the menu's commands both come here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject

from hexwright.editor.modes.play.hosting.big_board import BigBoard
from hexwright.editor.modes.play.hosting.dialogs import Correction
from hexwright.editor.modes.play.screen import Screen
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted
from hexwright.engine.analysis.standings_csv import save_standings
from hexwright.engine.core.actions import Action
from hexwright.engine.core.game import Game
from hexwright.engine.rules.hosted import host, roster
from hexwright.schema.base.filenames import file_stem

_NOW, _AFTER, _GO_ON = "End It Now", "End After This Turn", "Play On"


class EventController(QObject):
    """There is one for a window. It serves whichever event is in front."""

    def __init__(self, shell: Shell, screen: Callable[[], Screen], folder: Callable[[], Path]) -> None:
        super().__init__(shell.widget)
        self.shell, self._screen, self._folder = shell, screen, folder
        self.board: BigBoard | None = None

    @property
    def screen(self) -> Screen:
        return self._screen()

    @property
    def game(self) -> Game:
        return self.screen.play.game

    def refusal(self, action: Action) -> str:
        play = self.screen.play
        if not play.is_latest:
            return "You are looking back at the event. Go to its latest step first."
        return play.failure or self.game.refusal(action)

    def act(self, *actions: Action) -> None:
        self.screen.apply(*actions)

    @contextmanager
    def _holding_bots(self) -> Iterator[None]:
        """What a dialog says must still be true when it is answered."""
        screen, was = self.screen, self.screen.bot_driver.paused
        screen.pause(True)
        try:
            yield
        finally:
            screen.pause(was)

    def fill_seats(self) -> Action:
        return host.add_bots(host.empty_seats(self.game))

    def correct(self, player: int) -> None:
        with self._holding_bots():
            dialog = Correction(self.shell.widget, roster.entrants(self.game)[player], self.refusal)
            if accepted(dialog):
                self.act(dialog.action)

    def rename(self, player: int) -> None:
        with self._holding_bots():
            before = name = roster.entrants(self.game)[player].name
            why = ""
            while (
                typed := self.shell.ask("Rename a Player", why or f"What is {before} called?", name)
            ) is not None:
                name, action = typed, host.rename(player, typed)
                if action.option == before:
                    return
                if not (why := self.refusal(action)):
                    self.act(action)
                    return

    def end(self) -> None:
        with self._holding_bots():
            game = self.game
            planned = roster.hosting(game).last_turn == game.round > 0
            text = "Objectives score as a turn ends, so it is fairest to finish the turn. Undo takes either back."
            choices = [_GO_ON if planned else _AFTER, _NOW] if roster.seated(game) else [_NOW]
            ways = {_NOW: host.END, _AFTER: host.end_after(game.round), _GO_ON: host.end_after(0)}
            headline = "The event ends after this turn." if planned else "End the event?"
            if choice := self.shell.choose(headline, text, choices):
                self.act(ways[choice])

    def export(self) -> None:
        suggested = self._folder() / f"{file_stem(self.game.setup.scenario.title)}-standings.csv"
        if path := dialogs.file_to_write(self.shell.widget, "Export Standings", suggested, {"CSV": [".csv"]}):
            with dialogs.reporting(self.shell.widget, "The standings were not saved"):
                save_standings(self.game, path)
                self.shell.status(f"Saved the standings as {path.name}")

    def show_board(self) -> None:
        if self.board is None:
            self.board = BigBoard(self.shell.widget)
        self.board.show_game(self.screen.play.history.game)
        self.board.put_up()
