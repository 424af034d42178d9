"""Drives a real window with real mouse and key events.

    def test_painting(open_window):
        editor = open_window(blank_scenario())
        editor.drag("C3", "F3")
        with editor.answering("Cancel") as asked:
            editor.keys("Ctrl+W")

A dialog that no answer was given for is cancelled, and fails the test. So does a timer, thread or window
that outlives it.
"""

import threading
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QWidget,
)
from shiboken6 import isValid

from hexwright.editor.app import DIALOGS, MODES, PANELS
from hexwright.editor.shell.document import Document
from hexwright.editor.window.main import MainWindow
from hexwright.schema.base.hexes import line
from hexwright.schema.model.scenario import Scenario

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
NO_BUTTON = Qt.MouseButton.NoButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
ALT = Qt.KeyboardModifier.AltModifier


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    QApplication.processEvents()
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        # Unlike Qt's waits, this lets other Python threads run.
        time.sleep(0.002)
        QApplication.processEvents()


def button(parent, text):
    """The visible button that says this."""
    buttons = [each for each in parent.findChildren(QAbstractButton) if each.isVisible()]
    names = [each.text().replace("&", "") or each.accessibleName() for each in buttons]
    assert text in names, f"no button “{text}” among {names}"
    return buttons[names.index(text)]


def press(parent, text):
    found = button(parent, text)
    QTest.mouseClick(found, LEFT, pos=found.rect().center() if found.width() < 30 else _near_left(found))
    QApplication.processEvents()


def _near_left(widget):
    # A check box takes clicks only on its box and text.
    point = widget.rect().center()
    point.setX(10)
    return point


def words(parent):
    """All that the visible labels say."""
    return "\n".join(label.text() for label in parent.findChildren(QLabel) if label.isVisible())


def type_text(widget, text):
    """Type any characters, as QTest cannot."""
    for character in text:
        key = Qt.Key.Key_Return if character == "\n" else ord(character.upper()[0])
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            QApplication.sendEvent(widget, QKeyEvent(kind, key, PLAIN, character))


def fill(widget, text):
    """Replace a field's text, and leave the field."""
    widget.activateWindow()
    wait_until(widget.isActiveWindow)
    widget.setFocus()
    widget.selectAll()
    if text:
        type_text(widget, text)
    else:
        QTest.keyClick(widget, Qt.Key.Key_Delete)
    if isValid(widget):
        widget.clearFocus()
    QApplication.processEvents()


class _Answerer(QObject):
    """Answers each modal dialog as it appears."""

    def __init__(self):
        super().__init__()
        self.answers, self.asked, self.failures = [], [], []
        self._seen = []
        self._timer = QTimer(self, interval=10, timeout=self._look)
        self._timer.start()

    def stop(self):
        self._timer.stop()

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QDialog) and not any(dialog is seen for seen in self._seen):
            self._seen.append(dialog)
            # From a timer of its own, so that this one can fire for a dialog that the answer opens.
            QTimer.singleShot(0, lambda: self._answer(dialog))

    def _answer(self, dialog):
        self.asked.append(f"{dialog.windowTitle()}\n{words(dialog)}")
        try:
            assert self.answers, f"unexpected dialog: {self.asked[-1]}"
            answer = self.answers.pop(0)
            dialog.activateWindow()
            QApplication.processEvents()
            if callable(answer):
                answer(dialog)
            elif isinstance(answer, Path):
                assert isinstance(dialog, QFileDialog), f"not a file dialog: {self.asked[-1]}"
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
                dialog.accept()
            else:
                press(dialog, answer)
            assert not (isValid(dialog) and dialog.isVisible()), f"still open: {self.asked[-1]}"
        except Exception as failure:
            self.failures.append(failure)
            if isValid(dialog):
                dialog.reject()
        self._seen = [seen for seen in self._seen if seen is not dialog]

    def raise_failures(self):
        failures, self.failures = self.failures, []
        if failures:
            raise failures[0]


class Driver:
    """Hexes are given as labels, or as `(label, Direction)` for a point near that side."""

    def __init__(self, window, answerer):
        self.window, self._answerer = window, answerer

    @property
    def document(self):
        return self.window.document

    @property
    def scenario(self):
        return self.window.document.scenario

    @property
    def view(self):
        return self.window.view

    def hex(self, label):
        return self.scenario.board.parse(label) if isinstance(label, str) else label

    def point(self, where):
        place, side = where if type(where) is tuple else (where, None)
        return self.view.point_of(self.hex(place), side)

    def _mouse(self, kind, point, button, held, modifiers):
        port = self.view.viewport()
        event = QMouseEvent(kind, QPointF(point), QPointF(port.mapToGlobal(point)), button, held, modifiers)
        QApplication.sendEvent(port, event)

    def hover(self, where, modifiers=PLAIN):
        self._mouse(QEvent.Type.MouseMove, self.point(where), NO_BUTTON, NO_BUTTON, modifiers)

    def click(self, where, button=LEFT, modifiers=PLAIN):
        self.drag(where, button=button, modifiers=modifiers)

    def double_click(self, where):
        self.click(where)
        self._mouse(QEvent.Type.MouseButtonDblClick, self.point(where), LEFT, LEFT, PLAIN)
        self._mouse(QEvent.Type.MouseButtonRelease, self.point(where), LEFT, NO_BUTTON, PLAIN)

    def drag(self, *stops, button=LEFT, modifiers=PLAIN):
        """Press on the first, move through every hex between the stops, and release on the last."""
        self.focus_map()
        points = [self.point(stops[0])]
        for start, end in pairwise(stops):
            if tuple not in (type(start), type(end)):
                points += [self.point(place) for place in line(self.hex(start), self.hex(end))[1:-1]]
            points.append(self.point(end))
        self.hover(stops[0], modifiers)
        self._mouse(QEvent.Type.MouseButtonPress, points[0], button, button, modifiers)
        for point in points[1:]:
            self._mouse(QEvent.Type.MouseMove, point, NO_BUTTON, button, modifiers)
        self._mouse(QEvent.Type.MouseButtonRelease, points[-1], button, NO_BUTTON, modifiers)
        QApplication.processEvents()

    def activate(self):
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            wait_until(self.window.isActiveWindow)

    def focus_map(self):
        self.activate()
        self.view.setFocus()

    def keys(self, *shortcuts):
        """Press keys such as `Ctrl+Z`, `B` or `Return`, wherever the focus is."""
        for shortcut in shortcuts:
            self.activate()
            combination = QKeySequence(shortcut)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def type(self, text):
        type_text(QApplication.focusWidget(), text)

    def run(self, command_id):
        """Choose a command from its menu."""
        self.activate()
        self.window.commands.refresh()
        action = self.window.commands.action(command_id)
        assert action.isEnabled(), f"{command_id} is greyed out"
        action.trigger()
        QApplication.processEvents()

    def dock(self, dock_id):
        """Bring a dock or panel to the front, and give its widget."""
        self.activate()
        self.window.show_dock(dock_id)
        self.settle()
        return self.window.docks.widget(dock_id)

    def settle(self):
        """Wait until the checks have run and the panels are up to date."""
        wait_until(lambda: not self.window.busy)
        QApplication.processEvents()

    @contextmanager
    def answering(self, *answers):
        """Answer the next dialogs, and give the list of what each said.

        An answer is the text of a button, a `Path` for a file dialog, or a function of the dialog.
        """
        with _answering(self._answerer, answers) as asked:
            yield asked

    @contextmanager
    def answering_any(self, answer):
        """Give the same answer to each of a few dialogs, if any appear."""
        with _answering(self._answerer, [answer] * 5) as asked:
            yield asked
            self._answerer.answers.clear()


@contextmanager
def _answering(answerer, answers):
    answerer.answers, answerer.asked = list(answers), []
    yield answerer.asked
    answerer.raise_failures()
    assert not answerer.answers, f"never asked: {answerer.answers}"


@contextmanager
def windows():
    """Gives a function that opens a window on scenarios or files. Afterwards, nothing may be left."""
    answerer, opened = _Answerer(), []
    threads, widgets = set(threading.enumerate()), set(QApplication.topLevelWidgets())

    def opener(*contents, answers=(), size=(1366, 768), modes=MODES, panels=PANELS):
        window = MainWindow(modes, panels, DIALOGS)
        opened.append(window)
        driver = Driver(window, answerer)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(*size)
        window.show()
        for scenario in (each for each in contents if isinstance(each, Scenario)):
            window.add(Document(scenario))
        with driver.answering(*answers) as driver.asked:
            window.start([str(each) for each in contents if not isinstance(each, Scenario)])
        driver.activate()
        QApplication.processEvents()
        return driver

    try:
        yield opener
    finally:
        running = []
        for window in filter(isValid, opened):
            for document in window.drafts:
                document.history.setClean()
            window.close()
            running += [timer.parent() for timer in window.findChildren(QTimer) if _is_ours(timer)]
            window.deleteLater()
        answerer.stop()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    answerer.raise_failures()
    assert not running, f"timers still run after closing: {running}"
    assert not set(threading.enumerate()) - threads, "a thread outlives its window"
    left = [each for each in set(QApplication.topLevelWidgets()) - widgets if QWidget.isVisible(each)]
    assert not left, f"windows are still open: {left}"


def _is_ours(timer):
    """Whether it would go on calling our code. Qt's own timers, and one last shot, end with the window."""
    ours = type(timer.parent()).__module__.startswith("hexwright")
    return ours and timer.isActive() and not (timer.isSingleShot() and timer.interval() < 500)
