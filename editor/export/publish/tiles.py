"""The map at a chosen size of hex, over as many pages as it takes."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.export.publish import flow
from hexwright.editor.export.publish.blocks import Block, Heading, Paragraph
from hexwright.editor.export.publish.lettering import rule, write
from hexwright.editor.export.publish.maps import HEX_WIDTH, MapArt
from hexwright.editor.export.publish.pages import MM, Page, Paper, check_length, outline
from hexwright.editor.export.publish.styles import ACCENT, CENTRE, INK, RIGHT, SMALL, STRONG
from hexwright.editor.export.publish.subject import Subject
from hexwright.engine.base.words import counted

OVERLAP = 10 * MM
_MARGIN, _FOOT = 10 * MM, 16 * MM
_RULER = 100 * MM
_TARGET = "O0 0 18 M-32 0 32 0 M0 -32 0 32"


class Tiling(NamedTuple):
    paper: Paper
    frame: QRectF
    """Where the map lies on each page."""
    extent: QRectF
    """Of the map, in its own units."""
    scale: float
    overlap: float

    @property
    def step(self) -> QSizeF:
        return self.frame.size() - QSizeF(self.overlap, self.overlap)

    @property
    def across(self) -> int:
        return max(1, math.ceil((self.extent.width() * self.scale - self.overlap) / self.step.width()))

    @property
    def down(self) -> int:
        return max(1, math.ceil((self.extent.height() * self.scale - self.overlap) / self.step.height()))

    @property
    def pages(self) -> int:
        return self.across * self.down

    def cells(self) -> Iterator[tuple[int, int]]:
        return ((row, column) for row in range(self.down) for column in range(self.across))

    @property
    def whole(self) -> QRectF:
        """What all the pages show together."""
        return self.window(0, 0) | self.window(self.down - 1, self.across - 1)

    def number(self, row: int, column: int) -> int:
        return row * self.across + column + 1

    def window(self, row: int, column: int) -> QRectF:
        """The part of the map that a page shows. The map is in the middle of all the pages together."""
        step, size = self.step / self.scale, self.frame.size() / self.scale
        corner = QPointF(
            step.width() * (column - (self.across - 1) / 2) - size.width() / 2,
            step.height() * (row - (self.down - 1) / 2) - size.height() / 2,
        )
        return QRectF(self.extent.center() + corner, size)


def _frame(paper: Paper) -> QRectF:
    return QRectF(_MARGIN, _MARGIN, paper.size.width() - 2 * _MARGIN, paper.size.height() - _MARGIN - _FOOT)


def tiling_of(
    extent: QRectF, paper: Paper, hex_width: float, overlap: float, frame: Callable[[Paper], QRectF]
) -> Tiling:
    """Upright or on its side, whichever takes fewer pages."""
    scale = hex_width / HEX_WIDTH
    ways = (Tiling(way, frame(way), extent, scale, overlap) for way in (paper, paper.turned()))
    return min(ways, key=lambda tiling: tiling.pages)


def _paint_joins(tiling: Tiling, row: int, column: int, painter: QPainter) -> None:
    """A target lies in the middle of each overlap, on the same spot of the map on both pages."""
    frame, half = tiling.frame, tiling.overlap / 2
    inner = frame.adjusted(half, half, -half, -half)
    xs = [inner.left()] * (column > 0) + [inner.right()] * (column < tiling.across - 1)
    ys = [inner.top()] * (row > 0) + [inner.bottom()] * (row < tiling.down - 1)
    spots = [QPointF(x, inner.top() + share * inner.height()) for x in xs for share in (0.1, 0.5, 0.9)]
    spots += [QPointF(inner.left() + share * inner.width(), y) for y in ys for share in (0.1, 0.5, 0.9)]
    for spot in spots:
        ink.stroke(painter, ink.path(_TARGET).translated(spot), ink.WHITE, 5)
        ink.stroke(painter, ink.path(_TARGET).translated(spot), INK, 1.8)
    for x in xs:
        for y in (frame.top() - 4 * MM, frame.bottom() + MM):
            rule(painter, QRectF(x, y, 0, 3 * MM), INK, 2)
    for y in ys:
        for x in (frame.left() - 4 * MM, frame.right() + MM):
            rule(painter, QRectF(x, y, 3 * MM, 0), INK, 2)


def _paint_part(art: MapArt, tiling: Tiling, row: int, column: int, words: str, painter: QPainter) -> None:
    frame = tiling.frame
    art.paint(painter, frame, tiling.window(row, column))
    _paint_joins(tiling, row, column, painter)
    foot = QRectF(frame.left(), frame.bottom() + 4.5 * MM, frame.width(), 4 * MM)
    where = f"Map {tiling.number(row, column)} of {tiling.pages}: row {row + 1}, column {column + 1}"
    write(painter, words, SMALL, foot.adjusted(0, 0, -60 * MM, 0))
    write(painter, where, SMALL._replace(colour=INK, bold=True), foot, RIGHT)


def _paint_key(art: MapArt, tiling: Tiling, box: QRectF, painter: QPainter) -> None:
    """The whole map, with each page's outline and number."""
    whole = tiling.whole
    scale = box.width() / whole.width()

    def placed(part: QRectF) -> QRectF:
        return QRectF(box.topLeft() + (part.topLeft() - whole.topLeft()) * scale, part.size() * scale)

    art.paint(painter, placed(art.extent))
    inset = tiling.overlap / 2 / tiling.scale
    for cell in tiling.cells():
        part = placed(tiling.window(*cell).adjusted(inset, inset, -inset, -inset))
        ink.stroke(painter, outline(part), INK, 3)
        with ink.moved(painter, part.center(), scale=min(1, part.width() / 100, part.height() / 100)):
            ink.fill(painter, "O0 0 40", ink.WHITE, INK, 3)
            number = str(tiling.number(*cell))
            write(painter, number, STRONG._replace(size=12, colour=ACCENT), QRectF(-36, -40, 72, 80), CENTRE)


def _paint_ruler(left: float, top: float, painter: QPainter) -> None:
    rule(painter, QRectF(left, top, _RULER, 0), INK, 2.5)
    for tick in range(11):
        x = left + tick * _RULER / 10
        rule(painter, QRectF(x, top, 0, 2.5 * MM), INK, 2)
        write(painter, str(10 * tick), SMALL, QRectF(x - 5 * MM, top + 2.5 * MM, 10 * MM, 4 * MM), CENTRE)
    write(painter, "mm", SMALL, QRectF(left + _RULER + 4 * MM, top + 2.5 * MM, 99, 4 * MM))


def _key_page(subject: Subject, art: MapArt, tiling: Tiling, paper: Paper) -> list[Page]:
    size, whole = art.extent.size() * tiling.scale / MM, tiling.whole
    page = Page(paper)
    summary = (
        f"Hexes {tiling.scale * HEX_WIDTH / MM:g} mm from side to side. The map is {size.width():.0f} × "
        f"{size.height():.0f} mm, on {counted(tiling.pages, 'page')}."
    )
    top = flow.add_header(page, "Map at true size", subject.title, summary, subject.secret)
    area = flow.text_area(paper)
    shown = whole.size().scaled(
        QSizeF(area.width(), area.height() * 0.58), Qt.AspectRatioMode.KeepAspectRatio
    )
    box = QRectF(QPointF(area.center().x() - shown.width() / 2, top + MM), shown)
    steps = [
        "The ruler below measures 100 mm. If it does not, print again at “actual size”.",
        "Lay the pages out as shown above.",
        "On the left and top edges of a page that has targets there, cut straight through their middles, "
        "from one black tick in the margin to the other.",
        f"Neighbouring pages share {tiling.overlap / MM:g} mm of map. Lay each cut edge over its neighbour "
        "so that the half targets become whole, and glue or tape it.",
    ][: 4 if tiling.pages > 1 else 1]
    pages = [page]
    blocks: list[Block] = [
        Heading("Putting it together"),
        *(Paragraph(s, marker=f"{n}.") for n, s in enumerate(steps, 1)),
    ]
    bottom = flow.lay_out_blocks(pages, box.bottom() + 7 * MM, blocks, 1, subject.options.save_ink)
    page.marks.append(partial(_paint_key, art, tiling, box))
    page.marks.append(partial(_paint_ruler, area.left() + MM, bottom + 7 * MM))
    return pages


def true_size(extent: QRectF, paper: Paper, hex_size: float) -> Tiling:
    """Raises `HexwrightError` if it would take too many pages."""
    tiling = tiling_of(extent, paper, hex_size * MM, OVERLAP, _frame)
    check_length(tiling.pages, f"At {hex_size:g} mm the map takes {tiling.pages}. Choose smaller hexes.")
    return tiling


def true_size_pages(subject: Subject, art: MapArt, paper: Paper, hex_size: float) -> list[Page]:
    """A page that shows how the rest go together, and the rest."""
    tiling = true_size(art.extent, paper, hex_size)
    words = flow.joined(subject.title, f"Hexes {hex_size:g} mm", subject.secret)
    parts = [Page(tiling.paper, [partial(_paint_part, art, tiling, *cell, words)]) for cell in tiling.cells()]
    return [*_key_page(subject, art, tiling, paper), *parts]
