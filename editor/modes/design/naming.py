"""Typing a place name on the map itself."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from hexwright.editor.modes.design.state import DesignState
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits.entries import indices_at
from hexwright.schema.edits.pieces import set_label

_WIDTH = 170


def name_hex(state: DesignState, place: Hex) -> None:
    if why := state.why_not_editable("labels"):
        state.shell.status(why)
    elif state.scenario.on_map(place):
        state.shell.status("Type the name, with a | for a new line. Enter keeps it and Esc does not.")
        state.view.reveal_hex(place)
        _NameField(state, place)


class _NameField(QLineEdit):
    """Lies over the hex. Leaving it in any way but by Esc keeps what was typed."""

    def __init__(self, state: DesignState, place: Hex) -> None:
        view = state.view
        super().__init__(view)
        self._document, self._view, self._place = state.document, view, place
        self._open = True
        if here := indices_at(state.scenario, "labels", place):
            self.setText(" | ".join(state.scenario.labels[here[-1]].text.splitlines()))
        self._before = self.text()
        self.setPlaceholderText(f"Name for {place.label}")
        self.setAccessibleName(self.placeholderText())
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.resize(_WIDTH, self.sizeHint().height())
        corner = view.point_of(place) - self.rect().center()
        self.move(max(0, min(corner.x(), view.width() - _WIDTH)), corner.y())
        self.selectAll()
        self.show()
        self.setFocus()

    def _close(self, *, keep: bool) -> None:
        if not self._open:
            return
        self._open = False
        if self.hasFocus():
            self._view.setFocus()
        # Whatever tries to give it the focus back, as saving does, gives it to the map.
        self.setFocusProxy(self._view)
        self.hide()
        self.deleteLater()
        if keep and self.text() != self._before:
            lines = "\n".join(part.strip() for part in self.text().split("|"))
            self._document.edit(
                f"Name {self._place.label}", set_label(self._document.scenario, self._place, lines)
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self._close(keep=event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
            # Keys that it has no use for must not reach the map's cursor.
            event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._close(keep=True)
