"""What every design tool does alike: gestures, Alt-click, Esc, and the keyboard cursor."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hexwright.editor.art import geometry
from hexwright.editor.art.marks import Cursor, Mark
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.modes.design.catalogue import item_under
from hexwright.editor.modes.design.items.base import Item
from hexwright.editor.modes.design.state import DesignState
from hexwright.schema.base.hexes import Direction, Hex

LEFT, RIGHT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
ALT, PLAIN = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.NoModifier

# Up and Down zigzag, so each has two ways to go. The other four are as on a number pad.
_WAYS: dict[int, tuple[Direction, ...]] = {
    Qt.Key.Key_Left: (Direction.W,),
    Qt.Key.Key_Right: (Direction.E,),
    Qt.Key.Key_Up: (Direction.NE, Direction.NW),
    Qt.Key.Key_Down: (Direction.SE, Direction.SW),
    Qt.Key.Key_Home: (Direction.NW,),
    Qt.Key.Key_PageUp: (Direction.NE,),
    Qt.Key.Key_End: (Direction.SW,),
    Qt.Key.Key_PageDown: (Direction.SE,),
}


class Gesture:
    """What happens between a press and its release."""

    def move(self, pointer: Pointer) -> list[Mark]:
        """Follow the pointer, and give the marks to show meanwhile."""
        return []

    def finish(self, pointer: Pointer) -> None:
        """The button came up."""

    def cancel(self) -> None:
        """Leave the scenario as it was before the press."""


class OnRelease(Gesture):
    """A click that acts once the button is up: a dialog or a menu would swallow the release."""

    def __init__(self, action: Callable[[], object]) -> None:
        self._action = action

    def finish(self, pointer: Pointer) -> None:
        self._action()


class DesignTool(Tool):
    id: ClassVar[str]
    title: ClassVar[str]
    shortcut: ClassVar[str] = ""
    icon: ClassVar[str] = ""
    """The name of one of `art.glyphs.GLYPHS`, or an outline written as they are."""
    hint: ClassVar[str]

    def __init__(self, state: DesignState) -> None:
        self.state = state
        self._gesture: Gesture | None = None
        self._button = NO_BUTTON
        self._pointer: Pointer | None = None
        self._side = Direction.E

    # What tools fill in

    def begin(self, pointer: Pointer) -> Gesture | None:
        """A button went down. A tool that is done at once gives no gesture."""
        return None

    def preview(self, pointer: Pointer) -> list[Mark]:
        """What a press here would do."""
        return []

    def takes(self, item: Item) -> bool:
        """Whether it can put this item on the map."""
        return False

    def ended(self) -> None:
        """A gesture was finished."""

    def escape(self) -> None:
        """Esc, with no gesture to cancel."""
        self.state.select(())

    # The mouse

    @property
    def busy(self) -> bool:
        return self._gesture is not None

    def activate(self) -> None:
        at = self.state.at
        self._pointer = None if at is None else self._pointer_at(at)
        self.refresh()

    def deactivate(self) -> None:
        self.cancel()
        self.state.mark("preview")

    def refresh(self) -> None:
        """Show the preview again, since the item or the scenario has changed."""
        if not self.busy:
            self.state.mark("preview", self.preview(self._pointer) if self._pointer else ())

    def press(self, pointer: Pointer) -> None:
        if self.busy:
            self.cancel()
        elif pointer.button == LEFT and pointer.modifiers & ALT:
            self.pick(pointer)
        elif pointer.button in (LEFT, RIGHT):
            self._note(pointer)
            self._button, self._gesture = pointer.button, self.begin(pointer)
            self._follow(pointer)

    def move(self, pointer: Pointer) -> None:
        if self.state.by_keyboard:
            self._finish()
            self.state.by_keyboard = False
            self.state.mark("cursor")
        elif self.busy and not pointer.buttons:
            # The release went to another window.
            self._finish()
        self._follow(pointer)

    def release(self, pointer: Pointer) -> None:
        if pointer.button == self._button:
            self._note(pointer)
            self._finish()

    def leave(self) -> None:
        if not self.busy and not self.state.by_keyboard:
            self._pointer = self.state.at = None
            self.refresh()

    def cancel(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.cancel()
            self.refresh()

    def pick(self, pointer: Pointer) -> None:
        item = item_under(self.state, pointer)
        if item and item.exists(self.state):
            self.state.picked.emit(item)
        elif item:
            self.state.shell.status("The rules in force do not have what is on that hex.")

    def _note(self, pointer: Pointer) -> None:
        self._pointer, self.state.at = pointer, pointer.hex

    def _follow(self, pointer: Pointer) -> None:
        self._note(pointer)
        if self._gesture:
            self.state.mark("preview", self._gesture.move(pointer))
        self.refresh()

    def _finish(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and self._pointer:
            gesture.finish(self._pointer)
            self.ended()
            self.refresh()

    # The keyboard: arrows move a cursor, Shift with them drags, Enter is a click and Menu a right click

    def key(self, event: QKeyEvent) -> bool:
        key, modifiers = event.key(), event.modifiers()
        if key == Qt.Key.Key_Escape:
            self.cancel() if self.busy else self.escape()
        elif self.busy and not self.state.by_keyboard:
            return False
        elif key in _WAYS:
            self._step(_WAYS[key], dragging=bool(modifiers & SHIFT))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._click(LEFT, modifiers)
        elif key == Qt.Key.Key_Menu:
            self._click(RIGHT, modifiers)
        elif key == Qt.Key.Key_Backspace and (modifiers & SHIFT or self.state.by_keyboard):
            # For keyboards with no Menu key. Alone, it comes here only if there is no selection to delete.
            self._click(RIGHT, modifiers & ~SHIFT)
        else:
            return False
        return True

    def _cursor(self) -> Hex:
        board, at = self.state.scenario.board, self.state.at
        if at is None or at not in board:
            row = board.row_hexes(board.rows // 2)
            at = min(self.state.selected, default=row[len(row) // 2])
        self.state.by_keyboard = True
        return at

    def _show_cursor_at(self, at: Hex) -> None:
        self.state.mark("cursor", [Cursor(at)])
        self.state.view.reveal_hex(at)
        self.state.view.hovered.emit(at)

    def _click(self, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> None:
        at = self._cursor()
        self._show_cursor_at(at)
        if not self.busy:
            self.press(self._pointer_at(at, button, modifiers))
        self._finish()

    def _step(self, ways: tuple[Direction, ...], *, dragging: bool) -> None:
        at, board = self._cursor(), self.state.scenario.board
        if not dragging:
            self._finish()
        elif not self.busy:
            self.press(self._pointer_at(at, LEFT))
        open_ways = [way for way in ways if at.step(way) in board]
        if open_ways:
            # Keeping to the same letter makes Up undo Down.
            way = min(open_ways, key=lambda way: at.step(way).col // 2 != at.col // 2)
            at, self._side = at.step(way), way.opposite
        self._show_cursor_at(at)
        self._follow(self._pointer_at(at))

    def _pointer_at(
        self, at: Hex, button: Qt.MouseButton = NO_BUTTON, modifiers: Qt.KeyboardModifier = PLAIN
    ) -> Pointer:
        view = self.state.view
        on_screen = view.viewport().mapToGlobal(view.point_of(at))
        return Pointer(at, self._side, geometry.centre(at), on_screen, button, button, modifiers)
