"""The picture of the table: the map, and beside it room for the decks and for the units that are still to come."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexwright.editor.art import geometry, ink
from hexwright.editor.art.guides import unused_guides
from hexwright.editor.art.sprites import Depth, Layer
from hexwright.editor.export import pictures
from hexwright.editor.export.publish.subject import Subject
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.model.board import PARTS

FELT, PLAIN = "#e6dfcc", "#5b5340"
_ZOOM = 1.39
"""Pixels to a scene unit, which makes a hex 120 wide. A huge board has less."""
_INK, _LINE, _PANEL = "#2a2418", "#a39a80", "#f7f3e8"
_MARGIN, _GAP, _PAD, _BAND, _LEADING = 34, 14, 10, 34, 22
_WIDTH = 396
"""Of a panel: room for two cards, or three units."""
_MOST_ROWS, _LEAST_HEIGHT = 12, 1000
_TITLE, _NOTE = ink.Type(20), ink.Type(17, bold=False)
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft


@dataclass
class _Panel:
    box: QRect
    title: str
    note: str
    colour: str
    outlines: list[tuple[QRect, str]]


class Table:
    def __init__(self, subject: Subject) -> None:
        scenario, self._setup = subject.scenario, subject.setup
        hidden = {*unused_guides(subject.rules), Layer.UNITS, Layer.OBSTACLES}
        # Place names make room for the units, but must not tell which of those that are concealed have names.
        units = (replace(unit, name="") if unit.squad.concealed else unit for unit in scenario.units)
        fixed = replace(
            scenario,
            units=tuple(unit for unit in units if scenario.on_map(unit.at)),
            medals=tuple(replace(each, control=replace(each.control, owner="")) for each in scenario.medals),
        )
        drawing, self._extent = pictures.drawing_of(fixed, subject.rules, hidden)
        self._drawing = [each for each in drawing if each[1].depth != Depth.MEDAL]
        self._has_sections = Layer.SECTION_LINES not in hidden
        width = min(round(self._extent.width() * _ZOOM), pictures.widest_png(self._extent))
        self.zoom = width / self._extent.width()
        self.field = QRect(0, 0, width, math.floor(self._extent.height() * self.zoom) + 2 * _MARGIN)
        self._panels: list[_Panel] = []

    def centre(self, place: Hex) -> QPoint:
        return ((geometry.centre(place) - self._extent.topLeft()) * self.zoom).toPoint() + QPoint(0, _MARGIN)

    @property
    def size(self) -> QSize:
        corners = [self.field, *(panel.box.adjusted(0, 0, _GAP, _GAP) for panel in self._panels)]
        return QSize(max(box.right() for box in corners) + 1, max(box.bottom() for box in corners) + 1)

    def add_panel(
        self, title: str, note: str, colour: str, cell: QSize, labels: Sequence[str]
    ) -> list[QPoint]:
        """Room for as many things as there are labels, and the middle of each. A labelled one is outlined."""
        note = ink.printable(note)[:400]
        text = ink.metrics(_NOTE).boundingRect(QRectF(0, 0, _WIDTH - 2 * _PAD, 0), _WRAPPED, note)
        top = _BAND + _PAD + (math.ceil(text.height()) + _PAD // 2) * bool(note)
        across = max(1, (_WIDTH - _PAD) // (cell.width() + _PAD))
        step = QSize((_WIDTH - _PAD) // across, cell.height() + _PAD + _LEADING * any(labels))
        rows = min(math.ceil(len(labels) / across), _MOST_ROWS)
        box = self._room(top + rows * step.height())
        cells = []
        for number in range(len(labels)):
            # What a panel has no room for is stacked on the rest.
            row, column = divmod(number % (rows * across), across)
            left = _PAD + column * step.width() + (step.width() - _PAD - cell.width()) // 2
            cells.append(QRect(box.topLeft() + QPoint(left, top + row * step.height()), cell))
        outlines = [(each, label) for each, label in zip(cells, labels, strict=True) if label]
        self._panels.append(_Panel(box, title, note, colour, outlines))
        return [each.topLeft() + QPoint(cell.width() // 2, cell.height() // 2) for each in cells]

    def _room(self, height: int) -> QRect:
        """Under the last panel, or else at the top of a new column. Many panels make taller columns."""
        last = self._panels[-1].box if self._panels else self.field
        tallest = max(self.field.height(), _LEAST_HEIGHT, math.isqrt(len(self._panels)) * _WIDTH)
        if self._panels and last.bottom() + height + 2 * _GAP <= tallest:
            return QRect(last.left(), last.bottom() + _GAP, _WIDTH, height)
        return QRect(last.right() + _GAP, _GAP, _WIDTH, height)

    def picture(self) -> QImage:
        """Raises `HexwrightError` if memory runs out."""
        field = pictures.image_of(self._drawing, self._extent, self.field.width(), _PANEL)
        image = QImage(self.size, QImage.Format.Format_RGB32)
        if field.isNull() or image.isNull():
            raise HexwrightError("There is not enough memory to draw a board of this size.")
        image.fill(FELT)
        with QPainter(image) as painter:
            ink.sharpen(painter)
            painter.fillRect(self.field, _PANEL)
            painter.drawImage(0, _MARGIN, field)
            self._paint_edges(painter)
            for panel in self._panels:
                _paint_panel(painter, panel)
        return image

    def _paint_edges(self, painter: QPainter) -> None:
        """Whose edge each is. Nobody's screen is turned round, so the top side's left needs pointing out."""
        setup = self._setup
        for number, side in enumerate(setup.sides):
            y = _MARGIN * 0.7 if side.seat == "top" else self.field.height() - _MARGIN * 0.7
            parts = {f": {part}": setup.section(number, part) for part in PARTS} if self._has_sections else {}
            for part, hexes in (parts or {"": setup.grid.all}).items():
                if across := [self.centre(place).x() for place in setup.grid.places(hexes)]:
                    room = max(across) - min(across) + 60 * self.zoom - ink.text_width(part, _TITLE)
                    words = ink.elided(side.title, _TITLE, room) + part
                    ink.text(painter, words, (min(across) + max(across)) / 2, y, _TITLE, _INK)


def _paint_panel(painter: QPainter, panel: _Panel) -> None:
    left, top, width, height = panel.box.x(), panel.box.y(), panel.box.width(), panel.box.height()
    ink.fill(painter, ink.rounded(left, top, width, height, 6), _PANEL, _LINE)
    ink.fill(painter, ink.rounded(left, top, width, _BAND, 6), panel.colour)
    title = ink.elided(panel.title, _TITLE, width - 2 * _PAD)
    ink.text(painter, title, left + width / 2, top + _BAND / 2, _TITLE, ink.legible_on(panel.colour))
    painter.setFont(ink.font(_NOTE))
    painter.setPen(QColor(_INK))
    painter.drawText(panel.box.adjusted(_PAD, _BAND + _PAD // 2, -_PAD, 0), _WRAPPED, panel.note)
    for box, label in panel.outlines:
        ink.stroke(
            painter, ink.rounded(box.x(), box.y(), box.width(), box.height(), 10), _LINE, 2, dash=(7, 6)
        )
        ink.text(painter, label, box.center().x(), box.bottom() + _LEADING * 0.7, _NOTE, _INK)
