"""The tools that select: by click and rectangle, by lasso, and by terrain."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF
from PySide6.QtWidgets import QMenu

from hexwright.editor.art import geometry
from hexwright.editor.canvas import Pointer
from hexwright.editor.canvas.marks import BLUE, WHITE, Mark, Outline, Polygon
from hexwright.editor.design.bench import Bench
from hexwright.editor.design.naming import name_hex
from hexwright.editor.design.tools.base import CTRL, RIGHT, SHIFT, DesignTool, Gesture, OnRelease
from hexwright.editor.design.tools.carrying import Carry, CarrySelection, Portable, grip_on, select_gripped
from hexwright.schema.edits import terrain
from hexwright.schema.hexes import Hex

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


def _select(bench: Bench, hexes: Iterable[Hex], modifiers: Qt.KeyboardModifier) -> None:
    """Shift adds to the selection, and Ctrl takes from it."""
    hexes = frozenset(hexes)
    if modifiers & CTRL:
        bench.select(bench.selected - hexes)
    else:
        bench.select(bench.selected | hexes if modifiers & SHIFT else hexes)


def _in_order_of_reach(pointer: Pointer) -> list[Portable]:
    """What a drag from here takes hold of. A badge is at a unit's left shoulder, a medal at its right."""
    offset = pointer.point - geometry.centre(pointer.hex)
    usual: list[Portable] = ["unit", "medal", "label", "obstacle"]
    if offset.y() < _SHOULDER.y() and abs(offset.x()) > _SHOULDER.x():
        return ["badge" if offset.x() < 0 else "medal", *usual]
    return usual


class _Rectangle(Gesture):
    def __init__(self, bench: Bench, pointer: Pointer) -> None:
        self._bench, self._start = bench, pointer

    def _hexes(self, pointer: Pointer) -> frozenset[Hex]:
        # The hexes where the drag starts and ends are in, wherever in them the pointer was.
        ends = QRectF(geometry.centre(self._start.hex), geometry.centre(pointer.hex)).normalized()
        return frozenset(geometry.hexes_in(ends.adjusted(-1, -1, 1, 1), self._bench.scenario.board))

    def move(self, pointer: Pointer) -> list[Mark]:
        if pointer.hex == self._start.hex:
            return []
        box = QRectF(self._start.point, pointer.point)
        marks: list[Mark] = [Polygon((box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()))]
        if abs(box.width() * box.height()) < _MOST_TRACED * 2 * geometry.HALF_WIDTH * geometry.ROW_HEIGHT:
            marks.append(Outline(self._hexes(pointer), BLUE, dashed=True))
        return marks

    def finish(self, pointer: Pointer) -> None:
        _select(self._bench, self._hexes(pointer), self._start.modifiers)


class _Loop(Gesture):
    def __init__(self, bench: Bench, pointer: Pointer) -> None:
        self._bench, self._start = bench, pointer
        self._points = [pointer.point]

    def move(self, pointer: Pointer) -> list[Mark]:
        if geometry.length(pointer.point - self._points[-1]) > 4:
            self._points.append(pointer.point)
        return [Polygon(tuple(self._points))]

    def finish(self, pointer: Pointer) -> None:
        hexes = self._inside() if len(self._points) > 2 else []
        _select(self._bench, hexes or [pointer.hex], self._start.modifiers)

    def _inside(self) -> list[Hex]:
        loop = QPainterPath()
        loop.addPolygon(QPolygonF(self._points))
        loop.closeSubpath()
        # What is circled twice is inside, and so is a hex whose centre the line passes through.
        loop.setFillRule(Qt.FillRule.WindingFill)
        near = geometry.hexes_in(loop.boundingRect().adjusted(-3, -3, 3, 3), self._bench.scenario.board)
        return [place for place in near if loop.intersects(_CENTRE.translated(geometry.centre(place)))]


class _Selector(DesignTool):
    """A drag from inside the selection moves it, and the right button opens a menu."""

    def select_from(self, pointer: Pointer) -> Gesture | None:
        raise NotImplementedError

    def preview(self, pointer: Pointer) -> list[Mark]:
        return [Outline(frozenset([pointer.hex]), WHITE)] if pointer.hex in self.bench.scenario.board else []

    def begin(self, pointer: Pointer) -> Gesture | None:
        bench, place = self.bench, pointer.hex
        if pointer.button == RIGHT:
            if place not in bench.selected:
                bench.select([place])
            return OnRelease(lambda: self._open_menu(pointer))
        if place in bench.selected and len(bench.selected) > 1 and not pointer.modifiers & (SHIFT | CTRL):
            return CarrySelection(bench, place, lambda: bench.select([place]))
        return self.select_from(pointer)

    def _open_menu(self, pointer: Pointer) -> None:
        commands = self.bench.shell.commands
        commands.refresh()
        menu = QMenu(self.bench.shell.widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for section in _CONTEXT_MENU:
            menu.addActions([commands.action(f"design.{name}") for name in section])
            menu.addSeparator()
        menu.popup(pointer.on_screen)


class Select(_Selector):
    id, title, shortcut, icon = "select", "Select and Move", "V", "select"
    hint = "Click a hex, drag a piece to move it, or drag a rectangle. Shift adds and Ctrl removes."

    def select_from(self, pointer: Pointer) -> Gesture | None:
        bench, place = self.bench, pointer.hex
        if pointer.modifiers & (SHIFT | CTRL):
            return _Rectangle(bench, pointer)
        if grip := grip_on(bench, pointer, *_in_order_of_reach(pointer)):
            return Carry(bench, grip, place, lambda: select_gripped(bench, grip, place))
        if bench.selected == {place} and bench.scenario.map.painted(place):
            return CarrySelection(bench, place, lambda: None)
        return _Rectangle(bench, pointer)

    def double_click(self, pointer: Pointer) -> None:
        bench, place = self.bench, pointer.hex
        grip = grip_on(bench, pointer, "unit", "label")
        if pointer.modifiers & (SHIFT | CTRL) or pointer.button == RIGHT:
            self.press(pointer)
        elif grip and grip.kind == "label":
            name_hex(bench, place)
        else:
            bench.shell.show_dock("inspector")


class Lasso(_Selector):
    id, title, shortcut, icon = "lasso", "Lasso", "Q", "lasso"
    hint = "Draw a loop round hexes to select them. Shift adds and Ctrl removes."
    cursor = Qt.CursorShape.CrossCursor

    def select_from(self, pointer: Pointer) -> Gesture | None:
        return _Loop(self.bench, pointer)


class SameTerrain(_Selector):
    id, title, shortcut, icon = "same-terrain", "Select by Terrain", "W", "wand"
    hint = "Click for the joined hexes of one terrain, or double-click for all of it on the map."
    cursor = Qt.CursorShape.PointingHandCursor

    def select_from(self, pointer: Pointer) -> Gesture | None:
        _select(self.bench, terrain.region(self.bench.scenario, pointer.hex), pointer.modifiers)
        return None

    def double_click(self, pointer: Pointer) -> None:
        _select(self.bench, terrain.same_terrain(self.bench.scenario, pointer.hex), pointer.modifiers)
