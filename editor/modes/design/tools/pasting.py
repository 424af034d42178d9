"""The tool that floats a clip under the pointer: a paste, or a stamp."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt

from hexwright.editor.art.marks import Mark
from hexwright.editor.canvas.tool import Pointer
from hexwright.editor.modes.design import previews
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.tools.base import RIGHT, SHIFT, DesignTool, Gesture, OnRelease
from hexwright.editor.shell.document import Selection
from hexwright.schema.base.hexes import Hex, middle_of
from hexwright.schema.edits import clips, motion
from hexwright.schema.edits.borrowing import with_sides_of
from hexwright.schema.edits.clips import Clip

HOLD = Hex(0, 0)
"""Where a floating clip's anchor hex is."""


class Paste(DesignTool):
    id, title = "paste", "Paste"
    hint = "Click to put it down. R turns it, M mirrors it, and Esc or a right click lets go of it."
    cursor = Qt.CursorShape.SizeAllCursor

    def __init__(
        self, state: DesignState, clip: Clip, done: Callable[[], None], *, stamp: bool = False
    ) -> None:
        """A `stamp` stays active after each click. A paste does so only while Shift is held."""
        super().__init__(state)
        self._clip = clip.after(motion.shift(middle_of(clip.hexes), HOLD))
        self._done, self._stamp = done, stamp
        self._shown: tuple[Hex | None, list[Mark]] = (None, [])

    def transform(self, how: motion.Motion) -> None:
        self._clip, self._shown = self._clip.after(how), (None, [])
        self.refresh()

    def preview(self, pointer: Pointer) -> list[Mark]:
        if pointer.hex != self._shown[0]:
            scenario, clip = self.state.scenario, self._clip
            clip = replace(clip, things=with_sides_of(scenario, clip.things))
            self._shown = (pointer.hex, previews.floating(scenario, clip, motion.shift(HOLD, pointer.hex)))
        return self._shown[1]

    def begin(self, pointer: Pointer) -> Gesture | None:
        return OnRelease(self._done if pointer.button == RIGHT else lambda: self._put_down(pointer))

    def escape(self) -> None:
        self._done()

    def _put_down(self, pointer: Pointer) -> None:
        state, clip = self.state, self._clip.after(motion.shift(HOLD, pointer.hex))
        if not any(map(state.scenario.on_map, clip.hexes)):
            state.shell.status("That is off the map.")
            return
        edited = clips.paste(state.scenario, state.rules, clip, state.layers, state.stacking)
        name, selection = ("Stamp", None) if self._stamp else ("Paste", Selection(clip.hexes))
        if state.edit_asking(name, edited, selection):
            state.drawn.emit(clip.hexes)
            if not self._stamp and not pointer.modifiers & SHIFT:
                self._done()
