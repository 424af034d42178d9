"""A strip along a side's edge of the map: its generals, their sections, and the card that each has."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexwright.editor.art import ink
from hexwright.editor.art.cards import colour_of
from hexwright.editor.art.palette import livery
from hexwright.editor.canvas.view import MapView
from hexwright.editor.widgets.basic import tip
from hexwright.engine.core.actions import Action
from hexwright.engine.core.seams.command import Handed
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.playthrough import PERSON, Playthrough
from hexwright.engine.rules.command.cards.generals import section_title
from hexwright.engine.text.describe import card_text
from hexwright.schema.base.hexes import Hex

_ROW, _GAP = 22, 2
_GOLD, _PAPER, _EMPTY, _FAINT = "#f2c13d", "#f8f1dc", "#ece6d4", "#8c8570"
_CARDS, _GENERALS, _COMMANDER = range(3)
"""The rows, from the board outwards."""


class Cell(NamedTuple):
    row: int
    area: int
    """The mask of the hexes that it lies across."""
    text: str
    colour: str
    is_lit: bool = False
    hint: str = ""
    action: Action | None = None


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
        play, side = self._play, self._side
        ways = choices.cards.get(choices.held, []) if choices and choices.decision.side == side else []
        offers = {choices.area(way): way for way in ways if choices and choices.area(way)}
        cells = [self._card(each) for each in play.game.command.handed(play.game, side)]
        cells += [Cell(_CARDS, area, "Play it here", _GOLD, action=way) for area, way in offers.items()]
        used = [cell.area for cell in cells if cell.row == _CARDS]
        for name in play.game.grid.section_names:
            if all((area := play.setup.section(side, name)) & ~each for each in [*used, 0]):
                title = section_title(play.setup, name).removesuffix(" section").capitalize()
                cells.append(Cell(_CARDS, area, title, _EMPTY))
        colour = livery(play.setup.scenario, play.setup.sides[side].id).colour
        for player in play.setup.teams[side][1:]:
            who = "" if play.playing[player.id] == PERSON else " (bot)"
            is_asked = play.player is not None and play.player.id == player.id and play.player.area != 0
            title = player.title.rpartition(", ")[2].capitalize()
            cells.append(Cell(_GENERALS, player.area, title + who, colour, is_asked))
        self.cells = cells
        self.setAccessibleDescription("; ".join(cell.text for cell in cells if cell.text))
        self._place()
        self.update()

    def _card(self, handed: Handed) -> Cell:
        play, rules = self._play, self._play.setup.rules
        card, effect = rules.cards[handed.card], rules.cards[handed.copying or handed.card]
        text, colour = card.name + f": {effect.name}" * (effect is not card), colour_of(effect)
        hint = f"{text}\n{card_text(effect, Context(rules))}"
        if play.game.active != self._side:
            # The last turn's cards stay, for a Counter-Attack to copy.
            colour = ink.mix(colour, _PAPER, 0.62)
        if handed.area:
            return Cell(_CARDS, handed.area, text, colour, hint=hint)
        return Cell(
            _COMMANDER, play.setup.section(self._side, "centre"), f"Commander: {text}", colour, hint=hint
        )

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
        setup, (start, end) = self._play.setup, self._ends
        last_col, cols = setup.scenario.board.last_col, [place.col for place in setup.grid.places(cell.area)]
        low, high = min(cols, default=0), max(cols, default=0)
        # Sections meet in the middle of a hex, and the board ends at the side of one.
        low, high = low - (low == 0), high + (high == last_col)
        left, right = (start + (end - start) * col / last_col for col in (low, high))
        top = self.height() - _ROW * (cell.row + 1) if self._is_on_top else _ROW * cell.row
        return QRectF(left + _GAP, top + 1, right - left - 2 * _GAP, _ROW - _GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink.sharpen(painter)
            for cell in self.cells:
                box = self.box_of(cell)
                shape = ink.rounded(box.x(), box.y(), box.width(), box.height(), 5)
                ink.fill(painter, shape, cell.colour, *((_GOLD, 2.5) if cell.is_lit else ("#50000000", 1)))
                # What is partly out of the view is lettered in the part that shows.
                box &= QRectF(self.rect())
                styles = [ink.Type(size, bold=cell.colour != _EMPTY) for size in (12, 11, 10)]
                style = next(
                    (s for s in styles if ink.text_width(cell.text, s) < box.width() - 6), styles[-1]
                )
                colour = _FAINT if cell.colour == _EMPTY else ink.legible_on(cell.colour)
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
