"""What the view hands input to."""

from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent

from hexwright.schema.base.hexes import Direction, Hex


@dataclass(frozen=True)
class Pointer:
    """Where the mouse is, and what is held."""

    hex: Hex
    """The hex under it, which may be void or off the board."""
    side: Direction
    """The nearest side of that hex."""
    point: QPointF
    """In scene units, as `art.geometry` and the marks take them."""
    on_screen: QPoint
    """For placing a menu or a tooltip."""
    button: Qt.MouseButton
    """The button that went down or up."""
    buttons: Qt.MouseButton
    """The buttons that are held."""
    modifiers: Qt.KeyboardModifier


class Tool:
    """One way of using the mouse and keys on the map. Override what you need."""

    cursor = Qt.CursorShape.ArrowCursor

    def activate(self) -> None:
        """It has become the view's tool."""

    def deactivate(self) -> None:
        """Another tool is taking over."""

    def press(self, pointer: Pointer) -> None:
        """A button went down, other than for panning."""

    def move(self, pointer: Pointer) -> None:
        """The mouse moved, with or without a button held."""

    def release(self, pointer: Pointer) -> None:
        """A button came up."""

    def double_click(self, pointer: Pointer) -> None:
        """The second press of a double click. A release follows."""
        self.press(pointer)

    def key(self, event: QKeyEvent) -> bool:
        """Whether the tool used the key."""
        return False

    def leave(self) -> None:
        """The mouse left the map."""
