from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QEnterEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QScrollArea

from hexwright.editor.app import MODES
from hexwright.schema.base.data import freeze
from hexwright.schema.model.scenario import Scenario, blank_scenario
from support.designing import take
from support.drafts import where
from support.window import button, words

pytestmark = pytest.mark.inspector


def test_it_offers_what_the_rules_in_force_have(open_window):
    editor = open_window(blank_scenario())
    own = freeze({"terrain": {"bog": {"name": "<i>Bog</i>", "stops": True}}})
    editor.document.edit("Add a terrain", replace(editor.scenario, rules=own))
    take(editor, "<i>Bog</i>")
    assert "&lt;i&gt;Bog" in button(editor.dock("palette"), "<i>Bog</i>").toolTip()
    editor.click("C3")
    assert where(editor.scenario, "bog") == "C3"
    editor.keys("Ctrl+Z", "Ctrl+Z")
    editor.click("C3")
    assert where(editor.scenario, "forest") == "C3"


def test_hovering_gives_the_rule(open_window):
    palette = open_window(blank_scenario()).dock("palette")
    QApplication.sendEvent(button(palette, "Hedgehog"), QEnterEvent(QPointF(), QPointF(), QPointF()))
    assert "Hedgehog\nInfantry only, may ignore 1 flag." in words(palette)


def test_a_long_rule_is_shown_whole(open_window):
    editor = open_window(replace(blank_scenario(), ruleset="card-battles-expanded"))
    editor.keys("/")
    editor.type("cave")
    editor.settle()
    rule = max(editor.dock("palette").findChildren(QLabel), key=lambda each: len(each.text()))
    assert 4 * rule.fontMetrics().lineSpacing() < rule.heightForWidth(rule.width()) <= rule.height()


def test_a_search_knows_other_words_for_things(open_window):
    editor = open_window(blank_scenario())
    for word, place in (("village", "C3"), ("woods", "D3")):
        editor.keys("/")
        editor.type(f"{word}\n")
        editor.click(place)
    assert (where(editor.scenario, "town"), where(editor.scenario, "forest")) == ("C3", "D3")


def test_a_search_that_finds_nothing_changes_nothing(open_window):
    editor = open_window(blank_scenario())
    editor.keys("/")
    editor.type("zeppelin\n")
    editor.keys("Esc", "B", "Return")
    assert where(editor.scenario, "forest") == "G5"


def test_it_fits_a_small_screen_without_scrolling(open_window):
    palette = open_window(blank_scenario(), size=(1366, 768)).dock("palette")
    assert palette.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_a_draft_with_no_sides_can_be_painted(open_window):
    editor = open_window(Scenario(ruleset="no-such-rules"))
    take(editor, "Exit medal for both sides")
    editor.keys("X")
    editor.click("A1")
    assert [medal.kind for medal in editor.scenario.medals] == ["exit"]


def test_every_design_command_has_a_menu_entry_and_a_key_of_its_own(open_window):
    window = open_window(blank_scenario(), modes=MODES).window
    commands = list(window.commands)
    ours = [command for command in commands if command.id.startswith("design.")]
    theirs = {c.id for mode in window.modes.values() if mode is not window.mode for c in mode.commands()}
    keys = [keys.toString() for command in commands if command.id not in theirs for keys in command.keys]
    assert all(command.menu for command in ours)
    assert [key for command in ours for key in command.keys if keys.count(key.toString()) > 1] == []


def test_a_box_in_the_inspector_keeps_the_letters_typed_into_it(open_window):
    editor = open_window(blank_scenario())
    editor.click("C3")
    boxes = editor.dock("inspector").findChildren(QComboBox)
    next(box for box in boxes if box.isVisible()).setFocus()
    editor.keys("F")
    assert where(editor.scenario, "forest") == "C3"

    line = editor.dock("palette").findChild(QLineEdit)
    line.setFocus()
    altgr, ctrl = Qt.KeyboardModifier.GroupSwitchModifier, Qt.KeyboardModifier.ControlModifier
    for held, is_text in ((altgr, True), (ctrl, False)):
        asking = QKeyEvent(QEvent.Type.ShortcutOverride, Qt.Key.Key_Eacute, held, "é")
        asking.ignore()
        QApplication.sendEvent(line, asking)
        assert asking.isAccepted() == is_text
