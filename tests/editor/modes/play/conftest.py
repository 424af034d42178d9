"""A window in Play mode, on a position with chosen hands and dice."""

import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from hexwright.editor.modes.play.banner import Banner
from hexwright.engine.play.history import History
from hexwright.engine.play.playthrough import PERSON
from hexwright.schema.base.hexes import Hex
from support.playing import Playing
from support.window import button, press, wait_until, words


class Table(Playing):
    """Hexes are (row, col), as in `support.battle`."""

    @property
    def asking(self):
        game = self.play.game
        return f"{game.to_act} {game.decision.kind}" if game.decision else ""

    @property
    def banner(self):
        return "".join(words(banner) for banner in self.editor.view.findChildren(Banner))

    @property
    def log(self):
        return self.mode.record.log.toPlainText()

    @property
    def hand(self):
        return [card.accessibleName() for card in self.mode.tray.hand.cards]

    @property
    def units(self):
        """The figures on each hex of the map as it is drawn."""
        return {tuple(unit.at): unit.figures for unit in self.editor.view.scenario.units}

    def marks(self, kind):
        layers = ("standing", "offered", "pointed", "moves", "results")
        return [m for layer in layers for m in self.editor.view.marks(f"play.{layer}") if isinstance(m, kind)]

    def click(self, *places):
        for place in places:
            self.editor.click(Hex(*place))

    def hover(self, place):
        self.editor.hover(Hex(*place))

    def press(self, text):
        press(self.mode.tray, text)

    def point_at(self, text, on=True):
        event = QEnterEvent(QPointF(), QPointF(), QPointF()) if on else QEvent(QEvent.Type.Leave)
        QApplication.sendEvent(button(self.mode.tray, text), event)

    def wait(self):
        """Until the bots have nothing to do."""
        wait_until(lambda: not self.play.awaits_bot, 60)
        QApplication.processEvents()


@pytest.fixture
def sit_down(open_window):
    """`sit_down(battle)` for two people with open hands, or `sit_down(scenario)` as a user would find it."""

    def opener(what, *, reveal=True):
        editor = open_window(getattr(what, "scenario", what))
        editor.keys("F5")
        table = Table(editor)
        editor.run("play.pace-instant")
        if hasattr(what, "game"):
            play = table.play
            play.history = History(what.game)
            play.seats = dict.fromkeys(play.seats, PERSON)
            play.seek(0)
            table.mode.reveal(reveal)
            QApplication.processEvents()
        return table

    return opener
