"""Small widgets in the editor's style. Whatever text they are given stays text."""

from collections.abc import Callable
from html import escape
from typing import Literal

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

Role = Literal["", "title", "subtitle", "heading", "quiet", "warning", "total"]


def tip(text: str) -> str:
    """A tooltip that wraps, and shows its text as it is."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For menus, tabs and buttons, where one & would mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", role: Role = "", *, wrap: bool = True) -> QLabel:
    """The theme styles it by its role."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    if wrap:
        # One long word must not widen the panel that it is in.
        made.setMinimumWidth(1)
    return made


def set_role(widget: QWidget, role: Role) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def say(note: QLabel, text: str) -> None:
    """Set a label that takes no room while it is empty."""
    note.setText(text)
    note.setVisible(bool(text))


def push_button(text: str, run: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setAutoDefault(False)
    made.setToolTip(tip(hint))
    made.clicked.connect(lambda: run())
    return made


def icon_button(icon: QIcon, name: str, run: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon)
    made.setIconSize(QSize(16, 16))
    made.setAutoRaise(True)
    made.setToolTip(tip(name))
    made.setAccessibleName(name)
    made.clicked.connect(lambda: run())
    return made


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


def ignore_wheel(widget: QWidget) -> None:
    """Scrolling a panel must not change the values that pass under the pointer."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))


def combo_box() -> QComboBox:
    made = QComboBox()
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(6)
    made.setMaxVisibleItems(20)
    made.setIconSize(QSize(16, 16))
    ignore_wheel(made)
    return made


Part = QWidget | QBoxLayout | None
"""None takes up the room that is left over."""


def _filled(box: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def holding(layout: QBoxLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(layout: QBoxLayout) -> QScrollArea:
    made = QScrollArea()
    made.setWidgetResizable(True)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setWidget(holding(layout))
    return made


def discard(widget: QWidget) -> None:
    """Take a widget away, even from inside one of its own signals."""
    widget.hide()
    widget.deleteLater()


def ok_and_cancel(dialog: QDialog, ok: str = "OK") -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.button(QDialogButtonBox.StandardButton.Ok).setText(ok)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def accepted(dialog: QDialog) -> bool:
    """Run a dialog. It can be read until control returns to the event loop."""
    try:
        return dialog.exec() == QDialog.DialogCode.Accepted
    finally:
        dialog.deleteLater()
