"""Picking a hex on a preview."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from hexwright.editor.art.marks import Outline
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.canvas.view import MapView
from hexwright.schema.base.hexes import Hex

_MARKS = "picking"


class Picker(Tool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: MapView, picked: Callable[[Hex], object]) -> None:
        self._view, self._picked = view, picked

    def move(self, pointer: Pointer) -> None:
        self._view.set_marks(_MARKS, [Outline([pointer.hex])] * self._view.scenario.on_map(pointer.hex))

    def press(self, pointer: Pointer) -> None:
        if pointer.button == Qt.MouseButton.LeftButton and self._view.scenario.on_map(pointer.hex):
            self._picked(pointer.hex)

    def leave(self) -> None:
        self._view.set_marks(_MARKS, ())

    deactivate = leave
