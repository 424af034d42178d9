"""Works the rules workbench and the referee's panel as a user would."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QMenu, QWidget

from hexwright.schema.base.data import thaw
from support.panels import click_item, field
from support.window import LEFT, button, fill, press, wait_until, words


def named(parent, name):
    """The visible widget that a screen reader would call this."""
    found = [w for w in parent.findChildren(QWidget) if w.accessibleName() == name and w.isVisible()]
    assert found, f"nothing is called “{name}”"
    return found[0]


def titles(view):
    return [view.item(n).text() for n in range(view.count()) if not view.item(n).isHidden()]


def row_of(view, title):
    rows = [n for n in range(view.count()) if view.item(n).text().partition(" (")[0] == title]
    assert rows, titles(view)
    return rows[0]


def through_menus(opener, *path):
    """Open a button's menu, and click down through its submenus."""
    menu, window = opener.menu(), opener.window()
    menu.popup(opener.mapToGlobal(QPoint(0, 0)))
    for text in path:
        action = next((each for each in menu.actions() if each.text() == text), None)
        assert action and action.isEnabled(), [each.text() for each in menu.actions() if each.isEnabled()]
        menu.setActiveAction(action)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        # Not action.menu(), after which PySide 6.9 takes the submenu for deleted.
        menu = QApplication.activePopupWidget()
    QApplication.processEvents()
    # With no window system, nothing gives the keyboard back when a menu closes.
    window.activateWindow()
    wait_until(window.isActiveWindow)


def offered(opener, title):
    """What can be chosen in one of the submenus of a button."""
    opener.menu().aboutToShow.emit()
    submenu = [each for each in opener.menu().findChildren(QMenu) if each.title() == title][-1]
    return [action.text() for action in submenu.actions() if action.isEnabled()]


def typing(text):
    """An answer to a dialog that asks for a line."""

    def answer(dialog):
        fill(dialog.findChild(QLineEdit), text)
        press(dialog, "OK")

    return answer


class Workbench:
    def __init__(self, editor):
        self.editor = editor
        editor.keys("F3")
        self.widget = editor.window.docks.widget("workbench")

    @property
    def rules(self):
        """The scenario's own, as the file would have them."""
        return thaw(self.editor.scenario.rules)

    @property
    def said(self):
        self.editor.settle()
        return words(self.widget)

    def field(self, *keys):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return field(self.widget, *keys)

    def line(self, *keys):
        """A formula's text box."""
        return self.field(*keys).findChild(QLineEdit)

    def list(self, name):
        return next(w for w in self.widget.findChildren(QListWidget, name) if w.isVisible())

    def choose(self, name, title):
        click_item(self.list(name), row_of(self.list(name), title))

    def turn_to(self, page, entry=None):
        self.choose("pages", page)
        if entry:
            self.choose("variants" if page == "Variants" else "entries", entry)

    def tick(self, title):
        view = self.list("variants")
        item = view.item(row_of(view, title))
        view.scrollToItem(item)
        box = view.visualItemRect(item)
        QTest.mouseClick(view.viewport(), LEFT, pos=QPoint(box.left() + 11, box.center().y()))
        QApplication.processEvents()

    def is_ticked(self, title):
        view = self.list("variants")
        return view.item(row_of(view, title)).checkState() == Qt.CheckState.Checked

    def press(self, text, *answers):
        with self.editor.answering(*answers) as asked:
            press(self.widget, text)
        self.editor.activate()
        return asked

    def menu(self, text, *path, answers=()):
        with self.editor.answering(*answers) as asked:
            through_menus(button(self.widget, text), *path)
        return asked

    def insert(self, keys, *path):
        """Build a formula from its menu."""
        through_menus(button(self.field(*keys), "Insert"), *path)


class Referee:
    def __init__(self, editor, *, alone=True):
        """Start a game, by default with nobody else at the table."""
        self.editor = editor
        editor.keys("F5")
        self.mode = editor.window.mode
        editor.run("play.pace-instant")
        if alone:
            for player in self.play.seats:
                self.mode.screen.seat(player, "")
            self.mode.reveal(True)
        editor.focus_map()
        editor.keys("R")
        self.panel = self.mode.referee

    @property
    def play(self):
        return self.mode.screen.play

    @property
    def game(self):
        return self.play.game

    @property
    def log(self):
        return self.mode.record.log.toPlainText()

    @property
    def units(self):
        """The figures on each hex of the map as it is drawn."""
        return {unit.at.label: unit.figures for unit in self.editor.view.scenario.units}

    def set(self, name, number):
        box = named(self.panel, name)
        box.setFocus()
        box.selectAll()
        self.editor.type(str(number))
        self.editor.keys("Return")

    def press(self, *texts):
        for text in texts:
            press(self.panel, text)

    def hand(self, side, *path):
        through_menus(named(self.panel, f"{side}: hand"), *path)

    def move(self, start, end):
        self.press("Moves")
        self.editor.click(start)
        self.editor.click(end)
        self.press("Plays")

    def answer(self, text):
        press(self.mode.tray, text)

    @property
    def buttons(self):
        return [answer.text for answer in self.mode.tray.asking.question.answers]
