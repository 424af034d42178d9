from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QMenu, QTreeWidget, QWidget

from hexwright.editor import app
from hexwright.editor.art.sprites import Layer
from hexwright.editor.modes.design.mode import DesignMode
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.dock import Dock
from hexwright.editor.shell.document import Selection
from hexwright.editor.shell.mode import Mode
from hexwright.editor.widgets.theme import apply_theme
from hexwright.editor.window.main import MainWindow
from hexwright.schema.edits.keyed import remove_at, set_at
from support.panels import skirmish
from support.window import press, type_text, wait_until, words

pytestmark = pytest.mark.inspector


class Rehearsal(Mode):
    """Shows the scenario with a unit gone, as a game would."""

    id, title, key = "play", "Play", "F5"

    def commands(self):
        self.pressed = 0
        yield Command("count", "Count", self._count, "Play", shortcut="B")

    def _count(self):
        self.pressed += 1

    def docks(self):
        return [Dock("hand", "Hand", QLabel("cards"), "bottom", 80)]

    def admits(self, document):
        return bool(document.scenario.units)

    def enter(self, document, view):
        view.show_scenario(remove_at(document.scenario, ("units", 0)), document.rules)


MODES = (DesignMode, Rehearsal)


@pytest.fixture
def editor(open_window):
    return open_window(skirmish())


def open_docks(editor):
    docks = editor.window.docks
    return {id_ for id_ in docks.titles() if docks.is_open(id_)}


def test_one_key_switches_mode_and_back_and_loses_nothing(open_window):
    editor = open_window(skirmish(), modes=MODES)
    editor.document.edit("Deal", edited := set_at(editor.scenario, ("sides", 0, "cards"), 6))
    editor.settle()
    designing, room = open_docks(editor), editor.view.size()
    editor.keys("F5", "B", "Ctrl+Z")
    assert (editor.window.mode.id, editor.window.mode.pressed, open_docks(editor)) == ("play", 1, {"hand"})
    assert (len(editor.view.scenario.units), editor.view.marks("reinforcements")) == (3, ())
    editor.keys("F5")
    editor.settle()
    assert (editor.view.scenario, editor.scenario) == (edited, edited)
    assert (open_docks(editor), editor.view.size()) == (designing, room)
    editor.keys("Ctrl+Z")
    assert editor.scenario == skirmish()


def test_a_small_screen_is_filled_at_the_first_start(qtbot):
    window = MainWindow(app.MODES, app.PANELS, app.DIALOGS)
    qtbot.addWidget(window)
    assert window.screen().availableSize().width() < 1400
    assert window.isMaximized()


def test_a_mode_may_refuse(open_window):
    editor = open_window(remove_at(skirmish(), ("units",)), modes=MODES)
    switch = editor.window.findChild(QWidget, "modes")
    press(switch, "Play")
    assert editor.window.mode.id == "design"
    assert [child.isChecked() for child in switch.children()[1:]] == [True, False]


def test_the_first_test_play_is_one_click_away(open_window):
    editor = open_window(modes=MODES)
    card = editor.window.pages.start.cards[0]
    wait_until(lambda: not card.picture.pixmap().isNull())
    shown = words(card).splitlines()
    press(card, "Play")
    assert editor.scenario.title in shown
    assert editor.window.mode.id == "play"
    editor.keys("Ctrl+W")
    assert "Examples" in words(editor.window)


def test_each_tab_has_its_own_mode_zoom_and_undo(open_window):
    editor = open_window(skirmish(), skirmish(("Skirmish", "Second")), modes=MODES)
    editor.drag("C7", "F7")
    editor.keys("Ctrl+1", "F5", "Ctrl+PgDown")
    assert (editor.scenario, editor.window.mode.id) == (skirmish(), "design")
    assert editor.view.zoom < 1
    assert not editor.window.commands.can_run("undo")
    editor.keys("Ctrl+PgDown")
    assert (editor.scenario.units[0].at.label, editor.window.mode.id, editor.view.zoom) == ("F7", "play", 1)
    assert "100%" in words(editor.window.statusBar())


def test_hovering_tells_the_rule_and_follows_edits(editor):
    editor.hover("A1")
    editor.document.edit("Wire", set_at(editor.scenario, ("obstacles", 0), {"at": "A1", "type": "wire"}))
    assert "A1 · Open ground · Wire · stops movement" in words(editor.window.statusBar())


def test_layers_can_be_hidden_and_locked(editor, open_window):
    panel = editor.dock("layers")
    press(panel, "Lock or unlock: Units")
    press(panel, "Show or hide: Hex labels")
    editor.drag("C7", "F7")
    assert (editor.document.locked, editor.scenario) == ({Layer.UNITS}, skirmish())
    assert not editor.view.is_layer_visible(Layer.HEX_LABELS)
    assert not open_window(skirmish()).view.is_layer_visible(Layer.HEX_LABELS)


def test_a_command_is_found_by_typing(editor):
    def search(dialog):
        query = dialog.findChild(QLineEdit)
        type_text(query, "units LOCK")
        QTest.keyClick(query, Qt.Key.Key_Return)

    with editor.answering(search):
        editor.keys("Ctrl+K")
    assert editor.document.locked == {Layer.UNITS}


def test_every_command_is_in_a_menu_and_every_key_is_listed(editor):
    commands = editor.window.commands
    in_menus = {
        action.objectName() for menu in editor.window.findChildren(QMenu) for action in menu.actions()
    }
    assert {command.id for command in commands} <= in_menus
    titles = [action.text() for action in editor.window.menuBar().actions()]
    assert titles == ["&File", "&Edit", "&Map", "&Rules", "&Play", "&Balance", "&Campaign", "&View", "&Help"]

    def count(dialog):
        listed = dialog.findChild(QTreeWidget).findItems(
            "", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive
        )
        assert {c.title.rstrip("…") for c in commands if c.keys} <= {item.text(0) for item in listed}
        press(dialog, "Close")

    with editor.answering(count):
        editor.keys("Shift+F1")


def test_no_two_commands_of_design_mode_share_a_key(open_window):
    commands = open_window(skirmish(), modes=[DesignMode]).window.commands
    usable = (command for command in commands if command.menu != "Campaign" or commands.can_run(command.id))
    keys = Counter(keys.toString() for command in usable for keys in command.keys)
    assert "" not in keys
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize(
    ("command", "answer"),
    [("inventory", "OK"), ("new-badge", "Cancel"), ("about", "OK"), ("save-as", "Cancel"), ("new", "Cancel")],
)
def test_an_untouched_dialog_changes_nothing(editor, home, command, answer):
    with editor.answering(answer):
        editor.run(command)
    assert (editor.scenario, editor.document.modified) == (skirmish(), False)
    assert editor.window.settings.get("inventory", {}) == {}


def test_the_layout_is_remembered_and_can_be_reset(editor, open_window):
    usual, room = open_docks(editor), editor.view.size()
    editor.run("panel-problems")
    editor.run("panel-history")
    editor.window.close()
    later = open_window(skirmish())
    assert open_docks(later) == usual - {"problems", "history"}
    later.run("reset-layout")
    later.settle()
    assert (open_docks(later), later.view.size()) == (usual, room)


def test_the_keyboard_reaches_the_panels_and_comes_back(editor):
    editor.focus_map()
    visited = []
    for _ in range(10):
        editor.keys("Ctrl+F6")
        if editor.view.hasFocus():
            break
        docks = editor.window.docks
        visited += [
            id_ for id_ in docks.titles() if docks.widget(id_).isAncestorOf(QApplication.focusWidget())
        ]
    assert visited[:5] == ["palette", "inspector", "forces", "reinforcements", "briefing"]
    assert editor.view.hasFocus()


def test_the_dark_theme_reaches_the_map_and_is_remembered(editor, open_window):
    editor.run("theme-dark")
    assert editor.view.backgroundBrush().color().lightness() < 80
    apply_theme("light")
    assert open_window().window.palette().window().color().lightness() < 80


def test_a_small_screen_gives_the_map_most_of_its_width_whatever_is_shown(open_window):
    long = "W" * 300
    editor = open_window(
        skirmish(("Skirmish", long), ("name: Axis", f"name: {long}"), ("Tanks", long), ("armor}", "x}"))
    )
    room = editor.view.size()
    editor.window.status(long)
    for panel in editor.window.panels:
        editor.dock(panel.id)
    editor.click("C3")
    editor.dock("inspector")
    assert (editor.window.width(), editor.window.height()) == (1366, 768)
    assert editor.view.size() == room
    assert room.width() > 1366 * 0.55
    assert room.height() > 768 * 0.65


def test_the_designers_words_stay_text(open_window):
    markup = "<h1>R&D</h1>"
    names = [(old, f'"{markup}"') for old in ("Skirmish", "Rangers", "Tanks", "The road", "The mill")]
    editor = open_window(skirmish(*names, ("name: Axis", f'name: "{markup}"')))
    for panel in editor.window.panels:
        editor.dock(panel.id)
    editor.document.select(Selection(frozenset(editor.scenario.board.hexes())))
    editor.dock("inspector")
    editor.hover("C7")
    showing = [each for each in editor.window.findChildren(QLabel) if markup in each.text()]
    assert len(showing) > 2
    assert {each.textFormat() for each in showing} == {Qt.TextFormat.PlainText}
    for widget in editor.window.findChildren(QWidget):
        if "R&" in widget.toolTip():
            rendered = QTextDocument()
            rendered.setHtml(widget.toolTip())
            assert markup in rendered.toPlainText()
    assert editor.window.pages.tabText(0) == "<h1>R&&D</h1>"
