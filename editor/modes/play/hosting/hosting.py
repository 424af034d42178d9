"""All that Play shows of an event besides the game itself. It is made when the first event is played."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.play.docks import Tray
from hexwright.editor.modes.play.hosting.controller import EventController
from hexwright.editor.modes.play.hosting.panel import EventPanel
from hexwright.editor.modes.play.hosting.tags import Tags, tags_of
from hexwright.editor.modes.play.hosting.tally import DiceLine, Tally
from hexwright.editor.modes.play.screen import Screen
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import discard
from hexwright.engine.play.event_text import wants_dice
from hexwright.engine.rules.hosted import roster


class Hosting:
    def __init__(
        self, shell: Shell, tray: Tray, screen: Callable[[], Screen], folder: Callable[[], Path]
    ) -> None:
        self.controller, self._tray = EventController(shell, screen, folder), tray
        self.panel = EventPanel(self.controller)
        self.dice = DiceLine(self.controller)
        self.tally = Tally(self.controller, lambda: self.panel.players.player)
        self.panel.players.picked.connect(self.tally.refresh)
        self.tags: Tags | None = None
        # The points for a knock-out are not the victim's.
        self.tally.knocked_out.connect(self.panel.pick_who_is_up)
        for widget in (self.dice, self.tally):
            tray.add_beside(widget)

    def follow(self, screen: Screen, view: MapView) -> None:
        self.tags = Tags(view)
        screen.refreshed.connect(self._refresh)
        self.panel.begin()

    def let_go(self) -> None:
        """The scoreboard stays up, so that the room can still see it while the referee is in another tab."""
        if self.tags:
            discard(self.tags)
        self.tags = None
        self.dice.hide()
        self.tally.hide()

    def _refresh(self) -> None:
        if self.tags is None:
            return
        play = self.controller.screen.play
        self.panel.refresh()
        game = play.game
        shown: QWidget | None = self.tally if roster.hosting(game).at_table else self._tray.spotlight
        if play.awaits_person and wants_dice(game):
            shown = self.dice
        elif game.outcome() or not game.round:
            shown = None
        # Two at once, even for a moment, would take width from the docks for good.
        for widget in sorted((self.dice, self.tally, self._tray.spotlight), key=lambda each: each is shown):
            widget.setVisible(widget is shown)
        self.tally.refresh()
        self.tags.show_tags(tags_of(play))
        if self.controller.board:
            self.controller.board.show_game(play.history.game)

    def close(self) -> None:
        if self.controller.board:
            self.controller.board.close()
