"""The tool that pins landmarks of a scan to their places on the map."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QPointF, Qt

from hexwright.editor.art.geometry import centre
from hexwright.editor.art.marks import BLUE, GREEN, Arrow, Line, Mark, Outline
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.design.tracing.scan import in_plane, in_scene
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.edits.tracing import Pin, pin_at, pinned, shifted
from hexwright.schema.model.underlays import Tracing

_DRAG, _CROSS = 5, 12
"""In pixels."""


class Holder(Protocol):
    @property
    def tracing(self) -> Tracing | None: ...

    def place(self, tracing: Tracing) -> None: ...


class Aligner(Tool):
    """Each two clicks make a pin: a landmark, and where it belongs. A drag slides the scan."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self, view: MapView, holder: Holder, stepped: Callable[[str], object], *, snaps: bool
    ) -> None:
        """If it `snaps`, a landmark goes to the middle of a hex. `stepped` is told of each click, and any fault."""
        self._view, self._holder, self._stepped, self._snaps = view, holder, stepped, snaps
        self.pins: list[Pin] = []
        self.landmark: QPointF | None = None
        """The one that is waiting for its place."""
        self._before: list[Tracing] = []
        self._held: tuple[Pointer, Tracing] | None = None
        self._dragged = False

    def start_again(self) -> None:
        self.pins, self._before, self.landmark = [], [], None
        self._step()

    def take_back(self) -> None:
        if self.landmark is None and self.pins:
            self.pins.pop()
            self._holder.place(self._before.pop())
        self.landmark = None
        self._step()

    def press(self, pointer: Pointer) -> None:
        if pointer.button != Qt.MouseButton.LeftButton:
            self.take_back()
        elif tracing := self._holder.tracing:
            self._held, self._dragged = (pointer, tracing), False

    def move(self, pointer: Pointer) -> None:
        if self._held:
            start, tracing = self._held
            if not self._dragged and (pointer.on_screen - start.on_screen).manhattanLength() > _DRAG:
                self._dragged = True
                self.start_again()
            if self._dragged:
                self._holder.place(shifted(tracing, in_plane(pointer.point - start.point)))
        self._show(pointer)

    def release(self, pointer: Pointer) -> None:
        held, self._held = self._held, None
        if held and not self._dragged:
            self._step(self._click(held[1], pointer))

    def _goal(self, pointer: Pointer) -> QPointF:
        is_free = not self._snaps or pointer.modifiers & Qt.KeyboardModifier.ShiftModifier
        return pointer.point if is_free else centre(pointer.hex)

    def _click(self, tracing: Tracing, pointer: Pointer) -> str:
        if self.landmark is None:
            self.landmark = pointer.point
            return ""
        pin, self.landmark = pin_at(tracing, in_plane(self.landmark), in_plane(self._goal(pointer))), None
        try:
            self._holder.place(pinned(tracing, [*self.pins, pin]))
        except HexwrightError as error:
            return str(error)
        self.pins.append(pin)
        self._before.append(tracing)
        return ""

    def _step(self, fault: str = "") -> None:
        self._show()
        self._stepped(fault)

    def _show(self, pointer: Pointer | None = None) -> None:
        marks = [mark for pin in self.pins for mark in self._cross(in_scene(pin.goal), GREEN)]
        if self.landmark is not None:
            marks += self._cross(self.landmark, BLUE)
            if pointer:
                marks += [
                    Arrow(self.landmark, self._goal(pointer), BLUE),
                    *[Outline([pointer.hex])] * self._snaps,
                ]
        self._view.set_marks("aligning", marks)

    def _cross(self, at: QPointF, colour: str) -> list[Mark]:
        arm = _CROSS / self._view.zoom
        return [Line(at - step, at + step, colour) for step in (QPointF(arm, 0), QPointF(0, arm))]
