"""A window on a small squad battle."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexwright.engine.play.playthrough import PERSON
from hexwright.schema.base.data import freeze, merged, thaw
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.opening import open_scenario
from support.playing import Playing
from support.squads import unit
from support.window import LEFT, press, wait_until


@pytest.fixture
def lane():
    """The teaching scenario, or its map with other units, which are written as in `support.squads`."""

    def made(allies=(), axis=(), rules=None, **more):
        scenario = open_scenario("mill-lane").scenario
        if allies or axis:
            more["units"] = [unit("allies", each) for each in allies] + [unit("axis", each) for each in axis]
        for key, value in more.items():
            scenario = set_at(scenario, tuple(int(k) if k.isdecimal() else k for k in key.split("__")), value)
        return replace(scenario, rules=freeze(merged(thaw(scenario.rules), rules or {})))

    return made


class Battle(Playing):
    def __init__(self, editor):
        super().__init__(editor)
        self.click, self.hover = editor.click, editor.hover

    @property
    def asked(self):
        return f"{self.play.game.to_act} {self.play.game.decision.kind}"

    @property
    def look(self):
        return self.mode.tray.spotlight.accessibleDescription()

    @property
    def log(self):
        return self.mode.record.log.toPlainText()

    @property
    def menu(self):
        return [entry.text() for entry in QApplication.activePopupWidget().actions()]

    def choose(self, start):
        menu = QApplication.activePopupWidget()
        entry = next(entry for entry in menu.actions() if entry.text().startswith(start))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
        QApplication.processEvents()

    def press(self, text):
        press(self.mode.tray, text)

    def at(self, label):
        """The units on a hex, as the map shows them."""
        return [each for each in self.editor.view.scenario.units if each.at.label == label]

    def wait(self):
        wait_until(lambda: not self.play.awaits_bot, 60)


@pytest.fixture
def battle(open_window):
    """Starts a game: between two people, unless the Germans are to be a bot."""

    def start(scenario, *, bot=False):
        editor = open_window(scenario)
        editor.keys("F5")
        editor.run("play.pace-instant")
        editor.window.mode.new_game(1)
        if not bot:
            editor.window.mode.screen.seat("axis", PERSON)
        return Battle(editor)

    return start
