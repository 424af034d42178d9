"""Tools that ask the engine about the map and change nothing: sight, reach and the ruler."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from hexwright.editor.art.marks import WHITE, Chip, Line, Mark, Outline, Tint
from hexwright.editor.canvas.tool import Pointer
from hexwright.editor.modes.design import findings
from hexwright.editor.modes.design.map_queries import MapQueries
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.tools.base import LEFT, DesignTool, Gesture
from hexwright.engine.base.words import counted
from hexwright.schema.base.hexes import Hex, line


class _Pinning(Gesture):
    """A drag from the pinned hex goes on showing what a hover would."""

    def __init__(self, preview: Callable[[Pointer], list[Mark]]) -> None:
        self._preview = preview

    def move(self, pointer: Pointer) -> list[Mark]:
        return self._preview(pointer)


class _FromAHex(DesignTool):
    """Works from the hex under the pointer until a click pins one. A right click or Esc unpins it."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, state: DesignState) -> None:
        super().__init__(state)
        self.pinned: Hex | None = None
        self.map_queries = MapQueries(state)

    def begin(self, pointer: Pointer) -> Gesture | None:
        pins = pointer.button == LEFT and self.state.scenario.on_map(pointer.hex)
        self.pinned = pointer.hex if pins else None
        return _Pinning(self.preview)

    def escape(self) -> None:
        self.pinned = None
        self.refresh()

    def refresh(self) -> None:
        if self.pinned and not self.state.scenario.on_map(self.pinned):
            self.pinned = None
        if self.state.at is None:
            self.look(self.pinned, None)
        super().refresh()

    def deactivate(self) -> None:
        super().deactivate()
        self.pinned = None
        self.map_queries.clear()

    def preview(self, pointer: Pointer) -> list[Mark]:
        here = pointer.hex if self.state.scenario.on_map(pointer.hex) else None
        origin = self.pinned or here
        marks = self.look(origin, None if here == origin else here)
        return [Outline(frozenset([origin]), WHITE), *marks] if origin else []

    def look(self, origin: Hex | None, target: Hex | None) -> list[Mark]:
        """Start the map queries, and give any marks that need no query."""
        raise NotImplementedError


class Sight(_FromAHex):
    id, title, shortcut, icon = "sight", "Line of Sight", "O", "eye"
    hint = "Hexes that cannot be seen are dark. Click a hex, then point at another to see what is in the way."

    def look(self, origin: Hex | None, target: Hex | None) -> list[Mark]:
        self.map_queries.show("field", findings.hidden_from, origin)
        self.map_queries.show("line", findings.sight_line, origin, target)
        return []


class Reach(_FromAHex):
    id, title, shortcut, icon = "reach", "Where a Unit Can Move", "G", "path"
    hint = (
        "Point at a unit: green where it can move and battle, amber where it can only move. Click to pin it."
    )

    def look(self, origin: Hex | None, target: Hex | None) -> list[Mark]:
        self.map_queries.show("field", findings.reach_of, origin)
        return []


class Ruler(_FromAHex):
    id, title, shortcut, icon = "ruler", "Ruler", "U", "ruler"
    hint = "Drag from hex to hex, or click one and point at another, to count the hexes between."

    def look(self, origin: Hex | None, target: Hex | None) -> list[Mark]:
        if origin is None or target is None:
            return []
        return [
            Tint(line(origin, target)[1:], WHITE, 0.3),
            Line(origin, target),
            Chip(target, counted(origin.distance(target), "hex")),
        ]
