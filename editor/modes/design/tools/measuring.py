"""Tools that ask the engine about the map and change nothing: sight, reach and the ruler."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import Qt

from hexwright.editor.art.marks import Mark
from hexwright.editor.canvas.tool import Pointer
from hexwright.editor.modes.design import findings
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.tools.base import LEFT, DesignTool, Gesture
from hexwright.editor.shell import measuring
from hexwright.editor.shell.measuring import Measure
from hexwright.schema.base.hexes import Hex


class _Pinning(Gesture):
    """A drag from the pinned hex goes on showing what a hover would."""

    def __init__(self, preview: Callable[[Pointer], list[Mark]]) -> None:
        self._preview = preview

    def move(self, pointer: Pointer) -> list[Mark]:
        return self._preview(pointer)


class _Measuring(DesignTool):
    """A click pins a hex. A right click or Esc unpins it."""

    cursor = Qt.CursorShape.CrossCursor
    kind: ClassVar[type[Measure]]

    def __init_subclass__(cls, kind: type[Measure]) -> None:
        cls.kind, cls.id, cls.title = kind, kind.id, kind.title
        cls.shortcut, cls.icon, cls.hint = kind.shortcut, kind.icon, kind.hint

    def __init__(self, state: DesignState) -> None:
        super().__init__(state)
        self._measure = self.kind(state.map_queries())

    def begin(self, pointer: Pointer) -> Gesture | None:
        pins = pointer.button == LEFT and self.state.scenario.on_map(pointer.hex)
        self._measure.pinned = pointer.hex if pins else None
        return _Pinning(self.preview)

    def escape(self) -> None:
        self._measure.pinned = None
        self.refresh()

    def refresh(self) -> None:
        measure = self._measure
        if measure.pinned and not self.state.scenario.on_map(measure.pinned):
            measure.pinned = None
        if self.state.at is None:
            measure.look(measure.pinned, None)
        super().refresh()

    def deactivate(self) -> None:
        super().deactivate()
        self._measure.put_away()

    def preview(self, pointer: Pointer) -> list[Mark]:
        return self._measure.marks(pointer.hex if self.state.scenario.on_map(pointer.hex) else None)


class _Reach(Measure):
    id, title, shortcut, icon = "reach", "Where a Unit Can Move", "G", "path"
    hint = (
        "Point at a unit: green where it can move and battle, amber where it can only move. Click to pin it."
    )

    def look(self, origin: Hex | None, target: Hex | None) -> list[Mark]:
        self.queries.show("field", findings.reach_of, origin)
        return []


class Sight(_Measuring, kind=measuring.Sight):
    pass


class Reach(_Measuring, kind=_Reach):
    pass


class Ruler(_Measuring, kind=measuring.Ruler):
    pass
