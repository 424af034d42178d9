"""The tools that select: by click and rectangle, by lasso, and by terrain."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF
from PySide6.QtWidgets import QMenu

from hexwright.editor.art import geometry
from hexwright.editor.art.marks import BLUE, WHITE, Mark, Outline, Polygon
from hexwright.editor.canvas.tool import Pointer
from hexwright.editor.modes.design.naming import name_hex
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.tools.base import CTRL, RIGHT, SHIFT, DesignTool, Gesture, OnRelease
from hexwright.editor.modes.design.tools.dragging import (
    Drag,
    DragSelection,
    Portable,
    draggable_at,
    select_draggable,
)
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits import terrain

_CONTEXT_MENU = (
    ("cut", "copy", "paste", "delete"),
    ("rotate-right", "rotate-left", "mirror", "mirror-down"),
    ("fill-selection", "name-hex", "save-stamp"),
    ("crop", "void", "restore"),
)
_SHOULDER = QPointF(15, -5)
_CENTRE = QRectF(-3, -3, 6, 6)
_MOST_TRACED = 1500
"""Past this many hexes, a rectangle being dragged does not outline them."""


def _select(state: DesignState, hexes: Iterable[Hex], modifiers: Qt.KeyboardModifier) -> None:
    """Shift adds to the selection, and Ctrl takes from it."""
    hexes = frozenset(hexes)
    if modifiers & CTRL:
        state.select(state.selected - hexes)
    else:
        state.select(state.selected | hexes if modifiers & SHIFT else hexes)


def _in_order_of_reach(pointer: Pointer) -> list[Portable]:
    """What a drag from here would move, likeliest first. A badge is drawn left of a unit, a medal right of it."""
    offset = pointer.point - geometry.centre(pointer.hex)
    usual: list[Portable] = ["unit", "medal", "label", "obstacle"]
    if offset.y() < _SHOULDER.y() and abs(offset.x()) > _SHOULDER.x():
        return ["badge" if offset.x() < 0 else "medal", *usual]
    return usual


class _Rectangle(Gesture):
    def __init__(self, state: DesignState, pointer: Pointer) -> None:
        self._state, self._start = state, pointer

    def _hexes(self, pointer: Pointer) -> frozenset[Hex]:
        # The hexes where the drag starts and ends are in, wherever in them the pointer was.
        ends = QRectF(geometry.centre(self._start.hex), geometry.centre(pointer.hex)).normalized()
        return frozenset(geometry.hexes_in(ends.adjusted(-1, -1, 1, 1), self._state.scenario.board))

    def move(self, pointer: Pointer) -> list[Mark]:
        if pointer.hex == self._start.hex:
            return []
        box = QRectF(self._start.point, pointer.point)
        marks: list[Mark] = [Polygon((box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()))]
        if abs(box.width() * box.height()) < _MOST_TRACED * 2 * geometry.HALF_WIDTH * geometry.ROW_HEIGHT:
            marks.append(Outline(self._hexes(pointer), BLUE, dashed=True))
        return marks

    def finish(self, pointer: Pointer) -> None:
        _select(self._state, self._hexes(pointer), self._start.modifiers)


class _Loop(Gesture):
    def __init__(self, state: DesignState, pointer: Pointer) -> None:
        self._state, self._start = state, pointer
        self._points = [pointer.point]

    def move(self, pointer: Pointer) -> list[Mark]:
        if geometry.length(pointer.point - self._points[-1]) > 4:
            self._points.append(pointer.point)
        return [Polygon(tuple(self._points))]

    def finish(self, pointer: Pointer) -> None:
        hexes = self._inside() if len(self._points) > 2 else []
        _select(self._state, hexes or [pointer.hex], self._start.modifiers)

    def _inside(self) -> list[Hex]:
        loop = QPainterPath()
        loop.addPolygon(QPolygonF(self._points))
        loop.closeSubpath()
        # What is circled twice is inside, and so is a hex whose centre the line passes through.
        loop.setFillRule(Qt.FillRule.WindingFill)
        near = geometry.hexes_in(loop.boundingRect().adjusted(-3, -3, 3, 3), self._state.scenario.board)
        return [place for place in near if loop.intersects(_CENTRE.translated(geometry.centre(place)))]


class _Selector(DesignTool):
    """A drag from inside the selection moves it, and the right button opens a menu."""

    def select_from(self, pointer: Pointer) -> Gesture | None:
        raise NotImplementedError

    def preview(self, pointer: Pointer) -> list[Mark]:
        return [Outline(frozenset([pointer.hex]), WHITE)] if pointer.hex in self.state.scenario.board else []

    def begin(self, pointer: Pointer) -> Gesture | None:
        state, place = self.state, pointer.hex
        if pointer.button == RIGHT:
            if place not in state.selected:
                state.select([place])
            return OnRelease(lambda: self._open_menu(pointer))
        if place in state.selected and len(state.selected) > 1 and not pointer.modifiers & (SHIFT | CTRL):
            return DragSelection(state, place, lambda: state.select([place]))
        return self.select_from(pointer)

    def _open_menu(self, pointer: Pointer) -> None:
        commands = self.state.shell.commands
        commands.refresh()
        menu = QMenu(self.state.shell.widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for section in _CONTEXT_MENU:
            menu.addActions([commands.action(f"design.{name}") for name in section])
            menu.addSeparator()
        menu.popup(pointer.on_screen)


class Select(_Selector):
    id, title, shortcut, icon = "select", "Select and Move", "V", "select"
    hint = "Click a hex, drag a piece to move it, or drag a rectangle. Shift adds and Ctrl removes."

    def select_from(self, pointer: Pointer) -> Gesture | None:
        state, place = self.state, pointer.hex
        if pointer.modifiers & (SHIFT | CTRL):
            return _Rectangle(state, pointer)
        if draggable := draggable_at(state, pointer, *_in_order_of_reach(pointer)):
            return Drag(state, draggable, place, lambda: select_draggable(state, draggable, place))
        if state.selected == {place} and state.scenario.map.painted(place):
            return DragSelection(state, place, lambda: None)
        return _Rectangle(state, pointer)

    def double_click(self, pointer: Pointer) -> None:
        state, place = self.state, pointer.hex
        draggable = draggable_at(state, pointer, "unit", "label")
        if pointer.modifiers & (SHIFT | CTRL) or pointer.button == RIGHT:
            self.press(pointer)
        elif draggable and draggable.kind == "label":
            name_hex(state, place)
        else:
            state.shell.show_dock("inspector")


class Lasso(_Selector):
    id, title, shortcut, icon = "lasso", "Lasso", "Q", "lasso"
    hint = "Draw a loop round hexes to select them. Shift adds and Ctrl removes."
    cursor = Qt.CursorShape.CrossCursor

    def select_from(self, pointer: Pointer) -> Gesture | None:
        return _Loop(self.state, pointer)


class SameTerrain(_Selector):
    id, title, shortcut, icon = "same-terrain", "Select by Terrain", "W", "wand"
    hint = "Click for the joined hexes of one terrain, or double-click for all of it on the map."
    cursor = Qt.CursorShape.PointingHandCursor

    def select_from(self, pointer: Pointer) -> Gesture | None:
        _select(self.state, terrain.region(self.state.scenario, pointer.hex), pointer.modifiers)
        return None

    def double_click(self, pointer: Pointer) -> None:
        _select(self.state, terrain.same_terrain(self.state.scenario, pointer.hex), pointer.modifiers)
