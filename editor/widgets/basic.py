"""Small widgets in the editor's style. Whatever text they are given stays text."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any, Literal

from PySide6.QtCore import QEvent, QObject, QSize, Qt, SignalInstance
from PySide6.QtGui import QFont, QIcon
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QMenu,
    QPushButton,
    QToolButton,
    QWidget,
)

from hexwright.editor.art.icons import tool_icon
from hexwright.schema.base.data import EMPTY

Role = Literal["", "title", "subtitle", "heading", "quiet", "warning", "total"]
Focus = Literal["click", "tab", "none"]
"""How a button can get the keyboard. Beside the map, a click should leave it where it was."""
Align = Literal["left", "right", "centre", "top"]
Handler = Callable[..., object]

_POLICY = Qt.FocusPolicy
_FOCUS = {"click": _POLICY.StrongFocus, "tab": _POLICY.TabFocus, "none": _POLICY.NoFocus}
_ALIGNMENTS = {
    "left": Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter,
    "right": Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
    "centre": Qt.AlignmentFlag.AlignCenter,
    "top": Qt.AlignmentFlag.AlignTop,
}


def tip(text: str) -> str:
    """A tooltip that wraps, and shows its text as it is."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For menus, tabs and buttons, where one & would mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", role: Role = "", *, wrap: bool = True, align: Align = "left") -> QLabel:
    """The theme styles it by its role."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap, alignment=_ALIGNMENTS[align])
    made.setText(text)
    made.setProperty("role", role)
    if wrap:
        # One long word must not widen the panel that it is in.
        made.setMinimumWidth(1)
    return made


def selectable(text: str = "") -> QLabel:
    made = label(text)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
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


def push_button(
    text: str, run: Handler, hint: str = "", *, role: str = "", focus: Focus = "click"
) -> QPushButton:
    made = QPushButton(literal(text), autoDefault=False)
    made.setProperty("role", role)
    made.setFocusPolicy(_FOCUS[focus])
    made.setToolTip(tip(hint))
    made.clicked.connect(lambda: run())
    return made


def menu_button(text: str, fill: Callable[[QMenu], object]) -> QPushButton:
    """Its menu is filled afresh each time that it opens."""
    made = QPushButton(text)
    made.setProperty("role", "menu")
    made.setMenu(_fresh_menu(made, fill))
    return made


def small_menu(face: QIcon | str, name: str, fill: Callable[[QMenu], object], hint: str = "") -> QToolButton:
    """The same, as a small button with a sign or an icon on it."""
    made = QToolButton(autoRaise=isinstance(face, str))
    if isinstance(face, str):
        made.setText(face)
    else:
        made.setIcon(face)
    made.setAccessibleName(name)
    made.setToolTip(tip(hint or name))
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setStyleSheet("QToolButton::menu-indicator { image: none; }")
    made.setMenu(_fresh_menu(made, fill))
    return made


def _fresh_menu(button: QWidget, fill: Callable[[QMenu], object]) -> QMenu:
    menu = QMenu(button)

    def refill() -> None:
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def icon_button(icon: QIcon | str, name: str, run: Handler, size: int = 16) -> QToolButton:
    """The icon may be given by the name of one of the tools'."""
    made = QToolButton(autoRaise=True)
    made.setIcon(tool_icon(icon) if isinstance(icon, str) else icon)
    made.setIconSize(QSize(size, size))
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


def combo_box(
    name: str = "",
    chosen: Handler | SignalInstance | None = None,
    items: Mapping[Any, str] = EMPTY,
    hint: str = "",
) -> QComboBox:
    """`items` gives each value its title. `chosen` hears only of the user's own choices."""
    made = QComboBox(minimumContentsLength=6, maxVisibleItems=20, iconSize=QSize(16, 16))
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setAccessibleName(name)
    made.setToolTip(tip(hint))
    for value, title in items.items():
        made.addItem(title, value)
    if chosen:
        made.activated.connect(chosen)
    ignore_wheel(made)
    return made


def check_box(text: str, clicked: Handler, hint: str = "") -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setToolTip(tip(hint))
    made.clicked.connect(clicked)
    return made


def search_box(name: str, changed: Handler, prompt: str = "") -> QLineEdit:
    made = QLineEdit(placeholderText=prompt or name, clearButtonEnabled=True)
    made.setAccessibleName(name)
    made.textChanged.connect(changed)
    return made


def list_box(name: str) -> QListWidget:
    """A list that never scrolls sideways."""
    made = QListWidget()
    made.setAccessibleName(name)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def emphasised(font: QFont, bold: bool = True, scale: float = 1) -> QFont:
    font = QFont(font)
    font.setBold(bold)
    if scale != 1:
        font.setPointSizeF(font.pointSizeF() * scale)
    return font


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
