"""The referee's hand on the map: it moves any unit, takes and restores figures, or picks what to mark."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hexwright.editor.art import marks
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.play.screen import Screen
from hexwright.engine.board.grid import OFF
from hexwright.engine.core import referee
from hexwright.engine.core.pieces import Piece

Touch = Literal["play", "move", "damage", "mark"]
_LAYER = "referee"


class RefereeTool(Tool):
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(
        self, screen: Screen, view: MapView, changed: Callable[[], None], put_down: Callable[[], None]
    ) -> None:
        self._screen, self._view, self._changed, self._put_down = screen, view, changed, put_down
        self.touch: Touch = "play"
        self.unit = -1
        """The unit that was last picked."""
        self.lifted = False
        """Whether the next click puts it somewhere."""
        self.place = OFF
        """The hex that was last picked."""
        self._pressed_on = OFF

    @property
    def piece(self) -> Piece | None:
        pieces = self._screen.play.game.pieces
        piece = pieces[self.unit] if 0 <= self.unit < len(pieces) else None
        return piece if piece and piece.status in ("on-map", "waiting") else None

    def pick(self, unit: int, *, lifted: bool) -> None:
        self.unit, self.lifted = unit, lifted
        self._changed()

    def show(self) -> None:
        game, piece, laid = self._screen.play.game, self.piece, list[marks.Mark]()
        if piece and self.lifted and self.touch == "move":
            laid.append(marks.Tint(game.grid.places(game.combat.room_for(game, piece)), opacity=0.22))
            laid += [marks.Cursor(game.grid.hexes[piece.hex])] if piece.hex != OFF else []
        if self.touch == "mark" and self.place != OFF:
            laid.append(marks.Cursor(game.grid.hexes[self.place]))
        self._view.set_marks(_LAYER, laid)

    def deactivate(self) -> None:
        self.lifted = False
        self._view.set_marks(_LAYER, ())

    def press(self, pointer: Pointer) -> None:
        game, left = self._screen.play.game, pointer.button == Qt.MouseButton.LeftButton
        place = game.grid.number(pointer.hex)
        there, held = [piece.number for piece in game.at.get(place, ())], self.piece if self.lifted else None
        self._pressed_on = OFF
        if self.touch == "mark":
            # Clicking again goes through a stack.
            below = there[there.index(self.unit) + 1 :] if self.unit in there and place == self.place else []
            self.place = place
            self.pick(next(iter(below + there), -1), lifted=False)
        elif self.touch == "damage" and there:
            piece = game.pieces[self.unit if self.unit in there else there[0]]
            self.unit = piece.number
            self._screen.apply(referee.set_figures(piece.number, piece.figures + (-1 if left else 1)))
        elif self.touch == "move" and not left:
            self.pick(self.unit, lifted=False)
        elif held and held.number in there:
            # Clicking again goes through a stack, and then lets go.
            below = there[there.index(held.number) + 1 :]
            self.pick(below[0] if below else held.number, lifted=bool(below))
        elif held and not (there and game.refusal(referee.put_unit(held.number, place))):
            self._put(place)
        elif there:
            self._pressed_on = place
            self.pick(there[0], lifted=True)

    def release(self, pointer: Pointer) -> None:
        place = self._screen.play.game.grid.number(pointer.hex)
        if self.lifted and self._pressed_on not in (OFF, place):
            self._put(place)
        self._pressed_on = OFF

    def _put(self, place: int) -> None:
        action = referee.put_unit(self.unit, place)
        self.lifted = bool(self._screen.play.game.refusal(action))
        self._screen.apply(action)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() != Qt.Key.Key_Escape:
            return False
        if self.lifted:
            self.pick(self.unit, lifted=False)
        else:
            self._put_down()
        return True
