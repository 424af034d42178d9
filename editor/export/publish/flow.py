"""Lays text blocks out in columns, over as many pages as they need, and draws a page's header and footer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from hexwright.editor.export.publish.blocks import Block
from hexwright.editor.export.publish.lettering import fitted, height_of, paint_lines, rule, width_of, write
from hexwright.editor.export.publish.pages import MM, Page, Paper, check_length
from hexwright.editor.export.publish.strips import Strip
from hexwright.editor.export.publish.styles import INK, KICKER, RIGHT, SMALL, SUBTITLE, TITLE, Setting
from hexwright.editor.export.publish.typeset import GUTTER, strips_of

_FOOT = 4 * MM
_LOGO = QSizeF(45 * MM, 17 * MM)
_SHALLOWEST = 22 * MM
"""Less room than this at the foot of a page is left empty, unless it holds all that remains."""

Column = list[tuple[float, Strip]]
"""Strips, each with how far down it starts."""


def text_area(paper: Paper) -> QRectF:
    margin = paper.margin
    return QRectF(margin, margin, paper.size.width() - 2 * margin, paper.size.height() - 2 * margin - _FOOT)


def _column(strips: Sequence[Strip], start: int, depth: float, is_full_depth: bool) -> tuple[Column, int]:
    """As many strips as fit, and the number of the next."""
    placed: Column = []
    down, end, kept = 0.0, start, 0
    if start < len(strips) and (head := strips[start].repeat):
        placed, down = [(0, head)], head.height
    for number in range(start, len(strips)):
        strip = strips[number]
        top = down + strip.above * bool(placed)
        if top + strip.height > depth and (number > start or not is_full_depth):
            # What cannot be kept together even in a column of its own is split where it must be.
            return (placed, number) if end == start and is_full_depth else (placed[:kept], end)
        placed.append((top, strip))
        down = top + strip.height
        if not strip.keep:
            end, kept = number + 1, len(placed)
    return placed, len(strips)


def _columns(
    strips: Sequence[Strip], start: int, count: int, depth: float, is_full_depth: bool = False
) -> tuple[list[Column], int]:
    found = []
    for _ in range(count):
        column, start = _column(strips, start, depth, is_full_depth)
        found.append(column)
    return found, start


def _levelled(strips: Sequence[Strip], start: int, count: int, depth: float) -> list[Column] | None:
    """The last columns, as shallow as will hold all that is left."""
    best, low, high = None, 0.0, depth
    while high - low > MM / 2:
        middle = (low + high) / 2
        columns, end = _columns(strips, start, count, middle)
        best, low, high = (columns, low, middle) if end == len(strips) else (best, middle, high)
    return best


def _paint_column(column: Column, box: QRectF, painter: QPainter) -> None:
    for top, strip in column:
        strip.paint(painter, QRectF(box.left(), box.top() + top, box.width(), strip.height))


def _place(page: Page, column: Column, box: QRectF) -> None:
    page.marks.append(partial(_paint_column, column, box))
    for top, strip in column:
        if strip.anchor:
            page.anchors.append(
                (strip.anchor, QRectF(box.left(), box.top() + top, box.width(), strip.height))
            )


def fits(strips: Sequence[Strip], depth: float) -> bool:
    return _column(strips, 0, depth, False)[1] == len(strips)


def place_within(page: Page, strips: Sequence[Strip], box: QRectF) -> None:
    """Strips that are known to fit."""
    _place(page, _column(strips, 0, box.height(), False)[0], box)


def lay_out_blocks(
    pages: list[Page], top: float, blocks: Sequence[Block], count: int, save_ink: bool
) -> float:
    """Set blocks in columns from a height on the last page, adding pages. Gives the height where they end."""
    strips = strips_of(blocks, column_width(pages[-1].paper, count), Setting(save_ink))
    return lay_out_strips(pages, top, strips, count)


def lay_out_side_by_side(
    pages: list[Page], top: float, lists: Sequence[Sequence[Block]], save_ink: bool
) -> None:
    """Set lists side by side, each in a column of its own, adding pages."""
    paper, first = pages[-1].paper, len(pages) - 1
    area, width = text_area(paper), column_width(paper, max(1, len(lists)))
    for number, blocks in enumerate(lists):
        strips, start, page, down = strips_of(blocks, width, Setting(save_ink)), 0, first, top
        while start < len(strips):
            if page == len(pages):
                check_length(page + 1, "Leave out the tally sheet.")
                pages.append(Page(paper))
            if (depth := area.bottom() - down) >= _SHALLOWEST:
                column, start = _column(strips, start, depth, down == area.top())
                box = QRectF(area.left() + number * (width + GUTTER), down, width, depth)
                _place(pages[page], column, box)
            page, down = page + 1, area.top()


def column_width(paper: Paper, columns: int) -> float:
    return (text_area(paper).width() - GUTTER * (columns - 1)) / columns


def lay_out_strips(pages: list[Page], top: float, strips: Sequence[Strip], count: int) -> float:
    paper = pages[-1].paper
    area, width, start, bottom = text_area(paper), column_width(paper, count), 0, top
    while start < len(strips):
        depth = area.bottom() - top
        columns, end = _columns(strips, start, count, depth, top == area.top())
        if depth >= _SHALLOWEST or end == len(strips):
            if end == len(strips):
                columns = _levelled(strips, start, count, depth) or columns
            for number, column in enumerate(columns):
                _place(pages[-1], column, QRectF(area.left() + number * (width + GUTTER), top, width, depth))
            bottom = top + max((down + strip.height for c in columns for down, strip in c), default=0)
            start = end
        if start < len(strips):
            check_length(len(pages) + 1, "Shorten the text.")
            pages.append(Page(paper))
            top = area.top()
    return bottom


def add_header(
    page: Page,
    kicker: str,
    title: str,
    subtitle: str = "",
    aside: str = "",
    logo: QImage | None = None,
    scale: float = 1,
) -> float:
    """Title a page, and give the height where the rest of it starts."""
    area, keep = text_area(page.paper), Qt.AspectRatioMode.KeepAspectRatio
    width = area.width() - (logo.size().toSizeF().scaled(_LOGO, keep).width() + 4 * MM if logo else 0)
    titles = fitted(title, TITLE.scaled(scale), width, 1, 0.72)
    if not titles or titles[0].layout.text().endswith("…"):
        titles = fitted(title, TITLE.scaled(0.72 * scale), width, 3, 0.7)
    lines = [*titles, *fitted(subtitle, SUBTITLE.scaled(scale), width, 2, 0.8)]
    above = QRectF(area.left(), area.top() - 2 * MM, width, 4.5 * MM)
    bottom = above.bottom() + height_of(lines) + 1.5 * MM * scale

    def paint(painter: QPainter) -> None:
        write(painter, kicker.upper(), KICKER, above.adjusted(0, 0, -0.42 * width * bool(aside), 0))
        write(
            painter, aside.upper(), KICKER._replace(colour=INK), above.adjusted(0.6 * width, 0, 0, 0), RIGHT
        )
        paint_lines(painter, lines, area.translated(0, above.bottom() - area.top()))
        rule(painter, QRectF(area.left(), bottom, area.width(), 0), INK, 4)
        if logo:
            room = _LOGO.boundedTo(QSizeF(_LOGO.width(), bottom - above.top() - 1.5 * MM))
            box = QRectF(area.topLeft(), logo.size().toSizeF().scaled(room, keep))
            box.moveTo(area.right() - box.width(), (above.top() + bottom - 1.5 * MM - box.height()) / 2)
            painter.drawImage(box, logo)

    page.marks.append(paint)
    return bottom + 4 * MM * scale**2


def add_footer(page: Page, words: str, number: str) -> None:
    area = text_area(page.paper)
    box = QRectF(area.left(), area.bottom() + page.paper.margin / 3.5, area.width(), 5 * MM)
    bold = SMALL._replace(colour=INK, bold=True)

    def paint(painter: QPainter) -> None:
        rule(painter, QRectF(box.left(), box.top(), box.width(), 0))
        write(painter, words, SMALL, box.adjusted(0, 0, -width_of(number, bold) - 6 * MM, 0))
        write(painter, number, bold, box, RIGHT)

    page.marks.append(paint)


def joined(*parts: str) -> str:
    return "  ·  ".join(filter(None, parts))
