"""Pages of things to cut out. They share their edges, so one cut serves two."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.export.publish.lettering import rule, write
from hexwright.editor.export.publish.pages import MM, Page, Paper, check_length, outline
from hexwright.editor.export.publish.strips import Art
from hexwright.editor.export.publish.styles import HAIRLINE, INK, SMALL

_MARGIN, _FOOT = 10 * MM, 18 * MM


def _room(paper: Paper) -> QRectF:
    return QRectF(_MARGIN, _MARGIN, paper.size.width() - 2 * _MARGIN, paper.size.height() - _MARGIN - _FOOT)


def _grid(paper: Paper, size: QSizeF) -> tuple[int, int]:
    room = _room(paper)
    return int(room.width() // size.width()), int(room.height() // size.height())


def _paint(pieces: Sequence[Art], paper: Paper, size: QSizeF, words: str, painter: QPainter) -> None:
    room, across = _room(paper), _grid(paper, size)[0]
    corner = QPointF(room.center().x() - across * size.width() / 2, room.top())
    for number, piece in enumerate(pieces):
        step = QPointF(number % across * size.width(), number // across * size.height())
        box = QRectF(corner + step, size)
        painter.save()
        piece(painter, box)
        painter.restore()
        ink.stroke(painter, outline(box), HAIRLINE, 1.2)
    columns, rows = min(across, len(pieces)), -(-len(pieces) // across)
    block = QRectF(corner, QSizeF(columns * size.width(), rows * size.height()))
    for column in range(columns + 1):
        for y in (block.top() - 4 * MM, block.bottom() + MM):
            rule(painter, QRectF(block.left() + column * size.width(), y, 0, 3 * MM), INK, 1.5)
    for row in range(rows + 1):
        for x in (block.left() - 4 * MM, block.right() + MM):
            rule(painter, QRectF(x, block.top() + row * size.height(), 3 * MM, 0), INK, 1.5)
    foot = QRectF(block.left(), room.bottom() + 5.5 * MM, room.right() - block.left(), 4 * MM)
    write(painter, words, SMALL, foot)


def pages_of(pieces: Sequence[Art], size: QSizeF, paper: Paper, words: str) -> list[Page]:
    """The paper is upright or on its side, whichever holds more."""
    paper = max((paper, paper.turned()), key=lambda way: _grid(way, size)[0] * _grid(way, size)[1])
    each = _grid(paper, size)[0] * _grid(paper, size)[1]
    starts = range(0, len(pieces), each)
    check_length(len(starts), "Leave out the counters or the cards.")
    pages = []
    for number, start in enumerate(starts, 1):
        foot = f"{words}, {number} of {len(starts)}"
        pages.append(Page(paper, [partial(_paint, pieces[start : start + each], paper, size, foot)]))
    return pages
