"""The tool that brings two landmarks of a scan to their places on the grid."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QPointF, Qt

from hexwright.editor.art.geometry import centre
from hexwright.editor.art.marks import BLUE, GREEN, Arrow, Line, Mark, Outline
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.design.tracing.scan import in_plane
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.edits.tracing import shifted, swung
from hexwright.schema.model.underlays import Tracing

STEPS = (
    "Click a landmark on the scan, such as a church or a bridge.",
    "Click the hex where it belongs.",
    "Click a second landmark, far from the first.",
    "Click the hex where that one belongs.",
)
_DRAG, _CROSS = 5, 12
"""In pixels."""


class Holder(Protocol):
    @property
    def tracing(self) -> Tracing | None: ...

    def place(self, tracing: Tracing) -> None: ...


class Aligner(Tool):
    """Four clicks align the scan, and a drag slides it."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: MapView, holder: Holder, stepped: Callable[[int, str], object]) -> None:
        self._view, self._holder, self._stepped = view, holder, stepped
        self._clicks: list[QPointF] = []
        self._held: tuple[Pointer, Tracing] | None = None
        self._dragged = False

    def start_again(self) -> None:
        self._clicks = []
        self._show()
        self._stepped(0, "")

    def press(self, pointer: Pointer) -> None:
        if pointer.button != Qt.MouseButton.LeftButton:
            self.start_again()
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
            self._click(held[1], pointer)

    def _aim(self, pointer: Pointer) -> QPointF:
        """A landmark is where it is clicked. It goes to the middle of a hex, unless Shift is held."""
        is_free = len(self._clicks) % 2 == 0 or pointer.modifiers & Qt.KeyboardModifier.ShiftModifier
        return pointer.point if is_free else centre(pointer.hex)

    def _click(self, tracing: Tracing, pointer: Pointer) -> None:
        self._clicks.append(self._aim(pointer))
        points, news = [in_plane(point) for point in self._clicks], ""
        if len(points) == 2:
            self._holder.place(shifted(tracing, points[1] - points[0]))
        elif len(points) == len(STEPS):
            try:
                self._holder.place(swung(tracing, *points[1:]))
                self._clicks, news = [], "Aligned. Press OK, or do it again to be more exact."
            except HexwrightError as error:
                self._clicks, news = self._clicks[:2], str(error)
        self._show()
        self._stepped(len(self._clicks), news)

    def _show(self, pointer: Pointer | None = None) -> None:
        clicks, marks = self._clicks, list[Mark]()
        if len(clicks) > 1:
            marks += self._cross(clicks[1], GREEN)
        if len(clicks) % 2:
            marks += self._cross(clicks[-1], BLUE)
            if pointer:
                marks += [Arrow(clicks[-1], self._aim(pointer), BLUE), Outline([pointer.hex])]
        self._view.set_marks("aligning", marks)

    def _cross(self, at: QPointF, colour: str) -> list[Mark]:
        arm = _CROSS / self._view.zoom
        return [Line(at - step, at + step, colour) for step in (QPointF(arm, 0), QPointF(0, arm))]
