"""Lays text blocks out in columns, over as many pages as they need, and draws a page's header and footer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.export.publish.blocks import Block
from hexwright.editor.export.publish.lettering import fitted, height_of, paint_lines, rule, write
from hexwright.editor.export.publish.pages import MM, Page, Paper, check_length
from hexwright.editor.export.publish.styles import INK, KICKER, RIGHT, SMALL, SUBTITLE, TITLE
from hexwright.editor.export.publish.typeset import Strip, strips_of

MARGIN, GUTTER = 14 * MM, 7 * MM
_FOOT = 18 * MM
_SHALLOWEST = 22 * MM
"""Less room than this at the foot of a page is left empty."""

Column = list[tuple[float, Strip]]
"""Strips, each with how far down it starts."""


def text_area(paper: Paper) -> QRectF:
    return QRectF(MARGIN, MARGIN, paper.size.width() - 2 * MARGIN, paper.size.height() - MARGIN - _FOOT)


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


def lay_out_blocks(
    pages: list[Page], top: float, blocks: Sequence[Block], count: int, save_ink: bool
) -> float:
    """Set blocks in columns from a height on the last page, adding pages. Gives the height where they end."""
    return lay_out_strips(pages, top, strips_of(blocks, _width(pages[-1].paper, count), save_ink), count)


def lay_out_side_by_side(
    pages: list[Page], top: float, lists: Sequence[Sequence[Block]], save_ink: bool
) -> None:
    """Set lists side by side, each in a column of its own, adding pages."""
    paper, first = pages[-1].paper, len(pages) - 1
    area, width = text_area(paper), _width(paper, max(1, len(lists)))
    for number, blocks in enumerate(lists):
        strips, start, page, down = strips_of(blocks, width, save_ink), 0, first, top
        while start < len(strips):
            if page == len(pages):
                check_length(page + 1, "Leave out the tally sheet.")
                pages.append(Page(paper))
            if (depth := area.bottom() - down) >= _SHALLOWEST:
                column, start = _column(strips, start, depth, down == area.top())
                box = QRectF(area.left() + number * (width + GUTTER), down, width, depth)
                pages[page].marks.append(partial(_paint_column, column, box))
            page, down = page + 1, area.top()


def _width(paper: Paper, columns: int) -> float:
    return (text_area(paper).width() - GUTTER * (columns - 1)) / columns


def lay_out_strips(pages: list[Page], top: float, strips: Sequence[Strip], count: int) -> float:
    paper = pages[-1].paper
    area, width, start, bottom = text_area(paper), _width(paper, count), 0, top
    while start < len(strips):
        depth = area.bottom() - top
        if depth >= _SHALLOWEST:
            columns, end = _columns(strips, start, count, depth, top == area.top())
            if end == len(strips):
                columns = _levelled(strips, start, count, depth) or columns
            for number, column in enumerate(columns):
                box = QRectF(area.left() + number * (width + GUTTER), top, width, depth)
                pages[-1].marks.append(partial(_paint_column, column, box))
            bottom = top + max((down + strip.height for c in columns for down, strip in c), default=0)
            start = end
        if start < len(strips):
            check_length(len(pages) + 1, "Shorten the text.")
            pages.append(Page(paper))
            top = area.top()
    return bottom


def add_header(page: Page, kicker: str, title: str, subtitle: str = "", aside: str = "") -> float:
    """Title a page, and give the height where the rest of it starts."""
    area = text_area(page.paper)
    width = area.width()
    titles = fitted(title, TITLE, width, 1, 0.72)
    if not titles or titles[0].layout.text().endswith("…"):
        titles = fitted(title, TITLE.scaled(0.72), width, 3, 0.7)
    lines = [*titles, *fitted(subtitle, SUBTITLE, width, 2, 0.8)]
    above = QRectF(area.left(), area.top() - 2 * MM, width, 4.5 * MM)
    bottom = above.bottom() + height_of(lines) + 1.5 * MM

    def paint(painter: QPainter) -> None:
        write(painter, kicker.upper(), KICKER, above.adjusted(0, 0, -0.42 * width * bool(aside), 0))
        write(
            painter, aside.upper(), KICKER._replace(colour=INK), above.adjusted(0.6 * width, 0, 0, 0), RIGHT
        )
        paint_lines(painter, lines, area.translated(0, above.bottom() - area.top()))
        rule(painter, QRectF(area.left(), bottom, width, 0), INK, 4)

    page.marks.append(paint)
    return bottom + 4 * MM


def add_footer(page: Page, words: str, number: str) -> None:
    area = text_area(page.paper)
    box = QRectF(area.left(), area.bottom() + 4 * MM, area.width(), 5 * MM)

    def paint(painter: QPainter) -> None:
        rule(painter, QRectF(box.left(), box.top(), box.width(), 0))
        write(painter, words, SMALL, box.adjusted(0, 0, -18 * MM, 0))
        write(painter, number, SMALL._replace(colour=INK, bold=True), box, RIGHT)

    page.marks.append(paint)


def joined(*parts: str) -> str:
    return "  ·  ".join(filter(None, parts))
