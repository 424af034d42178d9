"""A strip along a side's edge of the map: its generals, their sections, and the card that each has."""

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexwright.editor.art import ink
from hexwright.editor.art.cards import colour_of
from hexwright.editor.art.palette import livery
from hexwright.editor.canvas.view import MapView
from hexwright.editor.widgets.basic import tip
from hexwright.engine.core.actions import Action
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.strips import GENERALS, Cell, cells_of, columns_of
from hexwright.schema.base.hexes import Hex

_ROW, _GAP = 22, 2
_GOLD, _PAPER, _EMPTY, _FAINT = "#f2c13d", "#f8f1dc", "#ece6d4", "#8c8570"


class CommandStrip(QWidget):
    picked = Signal(object)
    pointed = Signal(object)
    """The action of the cell under the pointer, or None."""

    def __init__(self, view: MapView, play: Playthrough, side: int) -> None:
        super().__init__(view)
        self._view, self._play, self._side = view, play, side
        self._is_on_top = play.setup.sides[side].seat == "top"
        self.cells: list[Cell] = []
        self._ends = (0, 0)
        """Where the middles of the board's first and last columns are."""
        self._pointed: Action | None = None
        self.setAccessibleName(f"{play.setup.sides[side].title}: generals")
        self.setMouseTracking(True)
        view.viewport().installEventFilter(self)
        self.show()

    def show_game(self, choices: Choices | None) -> None:
        self.cells = cells_of(self._play, self._side, choices)
        self.setAccessibleDescription("; ".join(cell.text for cell in self.cells if cell.text))
        self._place()
        self.update()

    def _colour(self, cell: Cell) -> str:
        setup = self._play.setup
        if cell.row == GENERALS:
            return livery(setup.scenario, setup.sides[self._side].id).colour
        if not cell.card:
            return _GOLD if cell.action else _EMPTY
        colour = colour_of(setup.rules.cards[cell.card])
        return colour if self._play.game.active == self._side else ink.mix(colour, _PAPER, 0.62)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:  # The map may have been moved or zoomed.
            self._place()
        return False

    def _place(self) -> None:
        """Just outside the board, or as near to that as the view has room for."""
        view, board = self._view, self._play.setup.scenario.board
        first, last = view.point_of(Hex(0, 0)), view.point_of(Hex(board.rows - 1, board.last_col))
        rim = round(1.5 * (last.x() - first.x()) / board.last_col) + _GAP
        height = _ROW * (1 + max((cell.row for cell in self.cells), default=0))
        port = view.viewport().geometry()
        top = first.y() - rim - height if self._is_on_top else last.y() + rim
        top = max(0, min(top, port.height() - height))
        place, ends = QRect(port.x(), port.y() + top, port.width(), height), (first.x(), last.x())
        if (place, ends) != (self.geometry(), self._ends):
            self._ends = ends
            self.setGeometry(place)
            self.update()

    def box_of(self, cell: Cell) -> QRectF:
        last_col, (start, end) = self._play.setup.scenario.board.last_col, self._ends
        left, right = (start + (end - start) * col / last_col for col in columns_of(self._play, cell))
        top = self.height() - _ROW * (cell.row + 1) if self._is_on_top else _ROW * cell.row
        return QRectF(left + _GAP, top + 1, right - left - 2 * _GAP, _ROW - _GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink.sharpen(painter)
            for cell in self.cells:
                box, ground = self.box_of(cell), self._colour(cell)
                shape = ink.rounded(box.x(), box.y(), box.width(), box.height(), 5)
                ink.fill(painter, shape, ground, *((_GOLD, 2.5) if cell.is_lit else ("#50000000", 1)))
                # What is partly out of the view is lettered in the part that shows.
                box &= QRectF(self.rect())
                styles = [ink.Type(size, bold=ground != _EMPTY) for size in (12, 11, 10)]
                style = next(
                    (s for s in styles if ink.text_width(cell.text, s) < box.width() - 6), styles[-1]
                )
                colour = _FAINT if ground == _EMPTY else ink.legible_on(ground)
                words = ink.elided(ink.printable(cell.text), style, box.width() - 4)
                ink.text(painter, words, box.center().x(), box.center().y(), style, colour)

    def _cell_at(self, event: QMouseEvent) -> Cell | None:
        return next((cell for cell in self.cells if self.box_of(cell).contains(event.position())), None)

    def _point(self, action: Action | None) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if action else Qt.CursorShape.ArrowCursor)
        if action != self._pointed:
            self._pointed = action
            self.pointed.emit(action)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_at(event)
        self.setToolTip(tip(cell.hint) if cell and cell.hint else "")
        self._point(cell.action if cell else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (cell := self._cell_at(event)) and cell.action:
            self.picked.emit(cell.action)
