"""The sight line and the ruler in play. They measure the step on show, and tell no secrets."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hexwright.editor.art.marks import Mark
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.measuring import MapQueries, Measure
from hexwright.editor.shell.protocol import Shell
from hexwright.engine.core.game import Game
from hexwright.schema.base.hexes import Hex

if TYPE_CHECKING:
    from hexwright.editor.modes.play.screen import Screen


class MeasuringTool(Tool):
    """A click pins a hex, and a right click unpins it. Esc goes back to playing."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, shell: Shell, screen: "Screen", view: MapView) -> None:
        self._shell, self._screen, self._view = shell, screen, view
        self._queries = MapQueries(shell, self._position, self._mark)
        self._seen: tuple[object, Game] | None = None
        self._at: Hex | None = None
        self.measure: Measure | None = None

    def toggle(self, kind: type[Measure]) -> None:
        was_in_use = isinstance(self.measure, kind)
        self._view.set_tool(self._screen.tool)
        self._shell.status("" if was_in_use else f"{kind.hint} Esc goes back to playing.")
        if not was_in_use:
            self._at = self._screen.tool.pointed_at
            self._screen.tool.leave()
            self.measure = kind(self._queries)
            self._view.set_tool(self)
            self.refresh()
        self._view.setFocus()
        self._shell.commands.refresh()

    def _position(self) -> Game:
        # Surveys are slow to import, and the window should be up first.
        from hexwright.engine.authoring.survey import as_seen

        game, sides = self._screen.play.game, self._screen.controls.open_sides
        if self._seen is None or self._seen[0] != (game, sides):
            self._seen = (game, sides), as_seen(game, sides)
        return self._seen[1]

    def _mark(self, name: str, marks: Iterable[Mark]) -> None:
        self._view.set_marks(f"play.measure.{name}", marks)

    def refresh(self) -> None:
        if self.measure:
            here = self._at if self._at and self._view.scenario.on_map(self._at) else None
            self._mark("preview", self.measure.marks(here))

    def deactivate(self) -> None:
        self.measure = None
        self._queries.clear()
        self._mark("preview", ())

    def move(self, pointer: Pointer) -> None:
        if pointer.hex != self._at:
            self._at = pointer.hex
            self.refresh()

    def leave(self) -> None:
        self._at = None
        self.refresh()

    def press(self, pointer: Pointer) -> None:
        self._at = pointer.hex
        if pointer.button != Qt.MouseButton.LeftButton:
            self._go_back()
        elif self.measure:
            self.measure.pinned = pointer.hex if self._view.scenario.on_map(pointer.hex) else None
            self.refresh()

    def key(self, event: QKeyEvent) -> bool:
        if is_escape := event.key() == Qt.Key.Key_Escape:
            self.put_away()
        return is_escape

    def _go_back(self) -> None:
        if self.measure and self.measure.pinned:
            self.measure.pinned = None
            self.refresh()
        else:
            self.put_away()

    def put_away(self) -> None:
        if self.measure:
            self.toggle(type(self.measure))
