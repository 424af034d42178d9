"""Turns blocks into strips: the lines and rows of a column, between which it may break."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QIcon, QPainter

from hexwright.editor.art import ink
from hexwright.editor.export.publish import lettering
from hexwright.editor.export.publish.blocks import Block, Boxes, Grid, Heading, Item, Paragraph, Subheading
from hexwright.editor.export.publish.lettering import (
    Line,
    Span,
    fitted,
    height_of,
    lines_of,
    paint_lines,
    rule,
    write,
)
from hexwright.editor.export.publish.pages import MM, PT, outline
from hexwright.editor.export.publish.styles import (
    ACCENT,
    CENTRE,
    HAIRLINE,
    HEADING,
    INK,
    PROSE,
    QUIET,
    RIGHT,
    RULE,
    SMALL,
    STRONG,
    TINT,
)

_ICON, _INDENT, _PAD, _BOX = 7.6 * MM, 3.6 * MM, 0.9 * MM, 7 * MM
_NOTE = RULE._replace(italic=True, colour=ACCENT)
_KEPT_TOGETHER = 6
"""An entry of up to so many lines is never split."""
_SHORT_LIST, _SHORT_TABLE = 4, 8
_RUNT = re.compile(r" (?=\S{1,4}$)")
"""The space before a last word that is too short for a line of its own."""
_AMOUNT = re.compile(r"(?<=\w) (?=[−+]\d)|(?:(?<=range)|(?<=power)|(?<=cover)) (?=\d)|(?<=\d) (?=MP)")
"""The space in `armor −2`, `range 4` or `2 MP`."""

Art = Callable[[QPainter, QRectF], object]


class Strip(NamedTuple):
    height: float
    paint: Art
    """Given the strip's place on the page."""
    above: float = 0
    """Room above it, which is dropped at the top of a column."""
    keep: bool = False
    """Whether it stays with the next."""
    repeat: "Strip | None" = None
    """What goes above it at the top of a column: the head of its table."""


def paint_icon(painter: QPainter, icon: QIcon, box: QRectF) -> None:
    icon.paint(painter, box.toRect())


def _together(*arts: Art) -> Art:
    return lambda painter, box: [art(painter, box) for art in arts]


def _paint_line(line: Line, indent: float, painter: QPainter, box: QRectF) -> None:
    line.paint(painter, box.left() + indent, box.top())


def _text(lines: Sequence[Line], above: float, indent: float = 0, whole: int = 3) -> list[Strip]:
    """No line is left alone at the foot or the head of a column."""
    last = len(lines) - 1
    return [
        Strip(
            line.height,
            partial(_paint_line, line, indent),
            above * (number == 0),
            number < last and (len(lines) <= whole or number < 1 + bool(indent) or number == last - 1),
        )
        for number, line in enumerate(lines)
    ]


def _decorated(strips: list[Strip], art: Art) -> list[Strip]:
    return [first._replace(paint=_together(art, first.paint)) for first in strips[:1]] + strips[1:]


def _note(note: str) -> Span:
    return f" ({note})" * bool(note), _NOTE


def _heading(block: Heading, width: float) -> list[Strip]:
    lines = fitted(block.text.upper(), HEADING, width, 2, 0.9)

    def paint(painter: QPainter, box: QRectF) -> None:
        paint_lines(painter, lines, box)
        rule(painter, QRectF(box.left(), box.bottom() - 0.3 * MM, width, 0), ACCENT, 2)

    return [Strip(height_of(lines) + 0.7 * MM, paint, 4.6 * MM, keep=True)]


def _subheading(block: Subheading, width: float, save_ink: bool) -> list[Strip]:
    if not block.colour:
        lines = lines_of(width, (block.text, STRONG._replace(size=8.8)), _note(block.note))
        return [strip._replace(keep=True) for strip in _text(lines, 2.6 * MM)]
    colour = INK if save_ink else ink.legible_on(block.colour)

    def paint(painter: QPainter, box: QRectF) -> None:
        banner = ink.rounded(box.x(), box.y(), width, box.height(), 0.6 * MM)
        ink.fill(painter, banner, None if save_ink else block.colour, QUIET if save_ink else None, 2)
        inside, small = box.adjusted(2 * MM, 0, -2 * MM, 0), SMALL._replace(colour=colour)
        room = min(lettering.width_of(block.note, small) + MM, 0.62 * inside.width())
        name = STRONG._replace(size=9.5, colour=colour)
        write(painter, block.text, name, inside.adjusted(0, 0, -room - MM, 0))
        write(painter, block.note, small, inside.adjusted(inside.width() - room, 0, 0, 0), RIGHT)

    return [Strip(5.6 * MM, paint, 2.4 * MM, keep=True)]


def _paragraph(block: Paragraph, width: float) -> list[Strip]:
    style = RULE if block.quiet else PROSE
    lead = f"{block.lead} " * bool(block.lead), style._replace(bold=True)
    indent = max(_INDENT, lettering.width_of(block.marker, style) + 1.2 * MM) if block.marker else 0
    lines = lines_of(width - indent, lead, (_RUNT.sub("\u00a0", block.text), style), _note(block.note))
    strips = _text(lines, (1.1 if block.marker or block.quiet else 1.7) * MM, indent)
    strips = [strip._replace(keep=strip.keep or block.introduces) for strip in strips]
    marker = lines_of(width, (block.marker, style._replace(colour=ACCENT)))
    return _decorated(strips, lambda painter, box: paint_lines(painter, marker, box))


def _item(block: Item, width: float) -> list[Strip]:
    indent = _ICON + 2.2 * MM
    lines = lines_of(width - indent, (block.name, STRONG), _note(block.note))
    lines += lines_of(width - indent, (_AMOUNT.sub("\u00a0", block.text), RULE))

    def icon(painter: QPainter, box: QRectF) -> None:
        paint_icon(painter, block.icon, QRectF(box.left(), box.top(), _ICON, _ICON))

    if len(lines) > _KEPT_TOGETHER:
        return _decorated(_text(lines, 1.3 * MM, indent), icon)
    drop = max(0, _ICON - height_of(lines)) / 2

    def text(painter: QPainter, box: QRectF) -> None:
        paint_lines(painter, lines, box.adjusted(indent, drop, 0, 0))

    return [Strip(max(_ICON, height_of(lines)), _together(icon, text), 1.6 * MM)]


def _row(cells: Sequence[list[Line]], edges: Sequence[float], ruled: bool, fill: str | None) -> Strip:
    height = max(max(map(height_of, cells)) + 2 * _PAD, 8.5 * MM if ruled and not fill else 0)

    def paint(painter: QPainter, box: QRectF) -> None:
        ink.fill(painter, ink.rounded(box.x(), box.y(), box.width(), height), fill)
        for number, lines in enumerate(cells):
            cell = QRectF(box.left() + edges[number], box.top(), edges[number + 1] - edges[number], height)
            if ruled:
                ink.stroke(painter, outline(cell), QUIET, 1.5)
            drop = (height - height_of(lines)) / 2 if ruled else _PAD
            paint_lines(painter, lines, cell.adjusted(_PAD, drop, -_PAD, 0), CENTRE * (ruled and number > 0))
        if not ruled:
            rule(painter, QRectF(box.left(), box.bottom(), box.width(), 0), HAIRLINE)

    return Strip(height, paint)


def _grid(block: Grid, width: float, save_ink: bool) -> Iterator[Strip]:
    edges = [width * sum(block.shares[:n]) / sum(block.shares) for n in range(len(block.shares) + 1)]
    rooms = [right - left - (2 if block.ruled else 3.5) * _PAD for left, right in pairwise(edges)]
    names = [fitted(text, STRONG, room, 2, 0.8) for text, room in zip(block.head, rooms, strict=True)]
    head = _row(names, edges, block.ruled, ink.WHITE if save_ink else TINT)._replace(keep=True)
    yield head._replace(above=1.8 * MM)
    most, last = 4 * _KEPT_TOGETHER, len(block.rows) - 1
    loose = range(1, last - 1) if len(block.rows) > _SHORT_TABLE else ()
    for number, row in enumerate(block.rows):
        cells = [lines_of(room, (text, RULE)) for text, room in zip(row, rooms, strict=True)]
        for start in range(0, max(1, *map(len, cells)), most):
            strip = _row([lines[start : start + most] for lines in cells], edges, block.ruled, None)
            yield strip._replace(repeat=head, keep=number < last and number not in loose)


def _boxes(block: Boxes, width: float) -> Iterator[Strip]:
    indent = min(60 * MM, 0.66 * width)
    side = _BOX if any(block.labels) else 0.66 * _BOX
    longest = max((lettering.width_of(label[:40], SMALL) for label in block.labels), default=0)
    step = max(side, min(longest + 2 * MM, 4 * _BOX))
    across = max(1, int((width - indent) // step))

    def paint(start: int, painter: QPainter, box: QRectF) -> None:
        if not start:
            room = QRectF(box.left(), box.top(), indent - 2 * MM, side)
            taken = min(lettering.width_of(block.note, SMALL) + 2 * MM, room.width() / 2) * bool(block.note)
            write(painter, block.name, RULE, room.adjusted(0, 0, -taken, 0))
            write(painter, block.note, SMALL, room.adjusted(room.width() - taken, 0, 0, 0), RIGHT)
        for number, label in enumerate(block.labels[start : start + across]):
            cell = QRectF(box.left() + indent + number * step, box.top(), step, side)
            ink.stroke(painter, outline(cell), QUIET, 1.5)
            write(painter, label, SMALL, cell, CENTRE)

    for start in range(0, max(1, len(block.labels)), across):
        yield Strip(side, partial(paint, start), 1.4 * MM * (not start))


def strips_of(blocks: Iterable[Block], width: float, save_ink: bool = False) -> list[Strip]:
    found: list[Strip] = []
    for kind, run in groupby(blocks, key=type):
        alike = list(run)
        items = [block for block in alike if isinstance(block, Item)]
        found += _bound(_items(items, width)) if kind is Item else _strips(alike, width, save_ink)
    return found


def _side_by_side(strips: Sequence[Strip], step: float) -> Strip:
    def paint(painter: QPainter, box: QRectF) -> None:
        for number, strip in enumerate(strips):
            strip.paint(painter, box.translated(number * step, 0))

    return strips[0]._replace(height=max(strip.height for strip in strips), paint=paint)


def _items(items: Sequence[Item], width: float) -> list[Strip]:
    """Brief items go two to a line where they fit."""
    found: list[Strip] = []
    waiting: list[Strip] = []
    for item in items:
        half = _item(item, width / 2 - MM) if item.is_brief else []
        fits = len(half) == 1 and half[0].height <= 3 * RULE.leading * PT + 1
        waiting += half * fits
        if len(waiting) == 2 or (waiting and not fits):
            found.append(_side_by_side(waiting, width / 2 + MM))
            waiting = []
        found += [] if fits else _item(item, width)
    return found + waiting


def _bound(strips: list[Strip]) -> list[Strip]:
    """A short list stays in one column. A long one leaves no entry on its own."""
    last = len(strips) - 1
    loose = range(1, last - 1) if len(strips) > _SHORT_LIST else ()
    return [each if n in loose or n == last else each._replace(keep=True) for n, each in enumerate(strips)]


def _strips(blocks: Iterable[Block], width: float, save_ink: bool) -> list[Strip]:
    found: list[Strip] = []
    for block in blocks:
        match block:
            case Heading():
                found += _heading(block, width)
            case Subheading():
                found += _subheading(block, width, save_ink)
            case Paragraph():
                found += _paragraph(block, width)
            case Grid():
                found += _grid(block, width, save_ink)
            case Boxes():
                found += _boxes(block, width)
    return found
