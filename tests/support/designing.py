"""Helpers for tests that draw in a real window."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from support.window import LEFT, NO_BUTTON, PLAIN, press, type_text


def take(editor, name):
    """Click the palette's swatch of this name."""
    press(editor.dock("palette"), name)


def steps(editor):
    """The names of the steps that can be undone."""
    history = editor.document.history
    return [history.text(index) for index in range(history.index())]


def selected(editor):
    return " ".join(place.label for place in sorted(editor.document.selection.hexes))


def marks(editor, name, kind):
    return [mark for mark in editor.view.marks(f"design.{name}") if isinstance(mark, kind)]


def typing(text):
    """The answer to a dialog that asks for a line."""

    def answer(dialog):
        field = dialog.findChild(QLineEdit)
        field.selectAll()
        type_text(field, text)
        dialog.accept()

    return answer


class Hand:
    """A drag in separate steps, with one move event for each stop however far apart they are."""

    def __init__(self, editor, start, button=LEFT, modifiers=PLAIN):
        self.editor, self.button, self.modifiers = editor, button, modifiers
        editor.focus_map()
        self._send(QEvent.Type.MouseButtonPress, start, button, button)

    def to(self, *stops):
        for stop in stops:
            self._send(QEvent.Type.MouseMove, stop, NO_BUTTON, self.button)
        return self

    def release(self):
        self._send(QEvent.Type.MouseButtonRelease, self.at, self.button, NO_BUTTON)

    def _send(self, kind, where, button, held):
        """`where` is as the driver takes it, or a point of the scene."""
        self.at, editor = where, self.editor
        point = editor.view.mapFromScene(where) if hasattr(where, "x") else editor.point(where)
        editor._mouse(kind, point, button, held, self.modifiers)
        QApplication.processEvents()
