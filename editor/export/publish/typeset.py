"""Turns blocks into strips."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.export.publish import lettering
from hexwright.editor.export.publish.blocks import (
    Block,
    Box,
    Boxes,
    Facts,
    Grid,
    Heading,
    Item,
    Key,
    Paragraph,
    Picture,
    Run,
    Subheading,
)
from hexwright.editor.export.publish.keys import facts_strips, icon_size, key_strips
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
from hexwright.editor.export.publish.strips import (
    Art,
    Strip,
    depth_of,
    paint_icon,
    side_by_side,
    stacked,
    together,
)
from hexwright.editor.export.publish.styles import (
    ACCENT,
    CENTRE,
    HAIRLINE,
    HEADING,
    INK,
    QUIET,
    RIGHT,
    RULE,
    SMALL,
    TINT,
    Setting,
)

GUTTER = 7 * MM
_INDENT, _PAD, _BOX = 3.6 * MM, 0.9 * MM, 7 * MM
_TALLEST_PICTURE, _INSET = 72 * MM, 1.8 * MM
_TWO_BOXES, _TALLEST_WHOLE_BOX = 140 * MM, 62 * MM
"""In so much width, boxes stand side by side. A taller box may be split between columns."""
_KEPT_TOGETHER = 6
"""An entry of up to so many lines is never split."""
_SHORT_LIST, _SHORT_TABLE = 4, 8
_RUNT = re.compile(r" (?=\S{1,4}$)")
"""The space before a last word that is too short for a line of its own."""
_AMOUNT = re.compile(r"(?<=\w) (?=[−+]\d)|(?:(?<=range)|(?<=power)|(?<=cover)) (?=\d)|(?<=\d) (?=MP)")
"""The space in `armor −2`, `range 4` or `2 MP`."""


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
    return [first._replace(paint=together(art, first.paint)) for first in strips[:1]] + strips[1:]


def _note(note: str, setting: Setting) -> Span:
    return f" ({note})" * bool(note), setting.rule._replace(italic=True, colour=ACCENT)


def _heading(block: Heading, width: float, setting: Setting) -> list[Strip]:
    lines = fitted(block.text.upper(), HEADING.scaled(setting.rule.size / RULE.size), width, 2, 0.9)

    def paint(painter: QPainter, box: QRectF) -> None:
        paint_lines(painter, lines, box)
        rule(painter, QRectF(box.left(), box.bottom() - 0.3 * MM, width, 0), ACCENT, 2)

    return [Strip(height_of(lines) + 0.7 * MM, paint, 4.6 * MM * setting.room, keep=True, anchor=block.text)]


def _subheading(block: Subheading, width: float, setting: Setting) -> list[Strip]:
    if not block.colour:
        lines = lines_of(width, (block.text, setting.strong.scaled(1.07)), _note(block.note, setting))
        return [strip._replace(keep=True) for strip in _text(lines, 2.6 * MM * setting.room)]
    save_ink = setting.save_ink
    colour = INK if save_ink else ink.legible_on(block.colour)

    def paint(painter: QPainter, box: QRectF) -> None:
        banner = ink.rounded(box.x(), box.y(), width, box.height(), 0.6 * MM)
        ink.fill(painter, banner, None if save_ink else block.colour, QUIET if save_ink else None, 2)
        inside = QRectF(box.left() + _INSET, box.top(), width - 2 * _INSET, box.height())
        small = SMALL._replace(colour=colour)
        room = min(lettering.width_of(block.note, small) + MM, 0.62 * inside.width())
        name = setting.strong._replace(size=9.5, colour=colour)
        write(painter, block.text, name, inside.adjusted(0, 0, -room - MM, 0))
        write(painter, block.note, small, inside.adjusted(inside.width() - room, 0, 0, 0), RIGHT)

    return [Strip((4 + 1.6 * setting.room) * MM, paint, 2.4 * MM * setting.room, keep=True)]


def _paragraph(block: Paragraph, width: float, setting: Setting) -> list[Strip]:
    style = setting.rule if block.quiet else setting.prose
    lead = f"{block.lead} " * bool(block.lead), style._replace(bold=True)
    indent = max(_INDENT, lettering.width_of(block.marker, style) + 1.2 * MM) if block.marker else 0
    *runs, last = block.runs or (Run(block.text),)
    runs.append(last._replace(text=_RUNT.sub("\u00a0", last.text)))
    spans = ((run.text, style._replace(bold=run.bold, italic=run.italic)) for run in runs)
    lines = lines_of(width - indent, lead, *spans, _note(block.note, setting))
    strips = _text(lines, (1.1 if block.marker or block.quiet else 1.7) * MM * setting.room, indent)
    strips = [strip._replace(keep=strip.keep or block.introduces) for strip in strips]
    marker = lines_of(width, (block.marker, style._replace(colour=ACCENT)))
    return _decorated(strips, lambda painter, box: paint_lines(painter, marker, box))


def _item(block: Item, width: float, setting: Setting) -> list[Strip]:
    side, words = icon_size(setting), (_AMOUNT.sub("\u00a0", block.text), setting.rule)
    indent, name = side + 2.2 * MM * setting.room, [(block.name, setting.strong), _note(block.note, setting)]
    if setting.room < 1:
        lines = lines_of(width - indent, *name, (". " * bool(block.text), setting.strong), words)
    else:
        lines = lines_of(width - indent, *name) + lines_of(width - indent, words)

    def icon(painter: QPainter, box: QRectF) -> None:
        paint_icon(painter, block.icon, QRectF(box.left(), box.top(), side, side))

    if len(lines) > _KEPT_TOGETHER:
        return _decorated(_text(lines, 1.3 * MM, indent), icon)
    drop = max(0, side - height_of(lines)) / 2

    def text(painter: QPainter, box: QRectF) -> None:
        paint_lines(painter, lines, box.adjusted(indent, drop, 0, 0))

    return [Strip(max(side, height_of(lines)), together(icon, text), 1.6 * MM * setting.room)]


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


def _grid(block: Grid, width: float, setting: Setting) -> Iterator[Strip]:
    edges = [width * sum(block.shares[:n]) / sum(block.shares) for n in range(len(block.shares) + 1)]
    rooms = [right - left - (2 if block.ruled else 3.5) * _PAD for left, right in pairwise(edges)]
    names = [fitted(text, setting.strong, room, 2, 0.8) for text, room in zip(block.head, rooms, strict=True)]
    head = _row(names, edges, block.ruled, ink.WHITE if setting.save_ink else TINT)._replace(keep=True)
    yield head._replace(above=1.8 * MM)
    most, last = 4 * _KEPT_TOGETHER, len(block.rows) - 1
    loose = range(1, last - 1) if len(block.rows) > _SHORT_TABLE else ()
    for number, row in enumerate(block.rows):
        cells = [lines_of(room, (text, setting.rule)) for text, room in zip(row, rooms, strict=True)]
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


def _picture(block: Picture, width: float, setting: Setting) -> list[Strip]:
    room = QSizeF(width, _TALLEST_PICTURE * setting.room)
    size = block.image.size().toSizeF().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    # The words go beside an upright picture, and under a wide one, which is centred.
    is_upright = size.width() < 0.6 * width
    left = 0 if is_upright else (width - size.width()) / 2
    indent = size.width() + 2.5 * MM if is_upright else left
    lines = lines_of(width - indent - left, (block.caption, setting.rule._replace(serif=True, italic=True)))
    lines += lines_of(width - indent - left, (block.credit, SMALL))
    beside = lines if is_upright and height_of(lines) <= size.height() else []

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.drawImage(QRectF(box.topLeft() + QPointF(left, 0), size), block.image)
        paint_lines(painter, beside, box.adjusted(indent, size.height() - height_of(beside), 0, 0))

    below = [] if beside else _text(lines, MM, left)
    return [Strip(size.height(), paint, 4 * MM * setting.room, keep=bool(below)), *below]


def _box(block: Box, width: float, setting: Setting) -> list[Strip]:
    """One strip, unless it is tall."""
    banner = _subheading(block.banner, width, setting)[0]._replace(above=0)
    inside = strips_of(block.blocks, width - 2 * _INSET, setting)
    inside.append(Strip(1.6 * MM * setting.room, lambda *_: None))
    tint = ink.WHITE if setting.save_ink else ink.mix(block.banner.colour, "#fffdf7", 0.88)

    def paint(part: Strip, is_last: bool, painter: QPainter, box: QRectF) -> None:
        # It reaches under the next part, so that no seam shows.
        frame = QRectF(box.topLeft(), QSizeF(width, box.height() + 1))
        ink.fill(painter, outline(frame), tint)
        corners = [frame.topLeft(), frame.bottomLeft(), frame.bottomRight(), frame.topRight()]
        for line in [corners] if is_last else [corners[:2], corners[2:]]:
            ink.stroke(painter, ink.chain(line), HAIRLINE, 1.5, flat=True)
        part.paint(painter, QRectF(box.topLeft() + QPointF(_INSET, 0), QSizeF(width - 2 * _INSET, 0)))

    is_whole = depth_of(inside) <= _TALLEST_WHOLE_BOX
    ends = [] if is_whole else [n + 1 for n, strip in enumerate(inside[:-2]) if not strip.keep]
    parts = [stacked(inside[start:end]) for start, end in pairwise([0, *ends, len(inside)])]
    body = [Strip(part.height, partial(paint, part, part is parts[-1]), repeat=banner) for part in parts]
    return [banner._replace(above=3 * MM * setting.room), body[0]._replace(repeat=None), *body[1:]]


def _side_boxes(blocks: Sequence[Box], width: float, setting: Setting) -> list[Strip]:
    """Two go side by side where there is room, and end level."""
    if width >= _TWO_BOXES and len(blocks) == 2:
        half = (width - GUTTER) / 2
        pair = [_box(block, half, setting) for block in blocks]
        heights = [depth_of(strips) for strips in pair]
        if max(heights) <= 2 * _TALLEST_WHOLE_BOX:
            above = pair[0][0].above
            for strips, height in zip(pair, heights, strict=True):
                strips[0] = strips[0]._replace(above=0)
                strips[-1] = strips[-1]._replace(height=strips[-1].height + max(heights) - height)
            return [
                side_by_side([(0, stacked(pair[0])), (half + GUTTER, stacked(pair[1]))])._replace(above=above)
            ]
    return [strip for block in blocks for strip in _box(block, width, setting)]


def strips_of(blocks: Iterable[Block], width: float, setting: Setting) -> list[Strip]:
    found: list[Strip] = []
    for _, run in groupby(blocks, key=type):
        alike = list(run)
        if items := [block for block in alike if isinstance(block, Item)]:
            found += _bound(_items(items, width, setting))
        elif boxes := [block for block in alike if isinstance(block, Box)]:
            found += _side_boxes(boxes, width, setting)
        else:
            found += _strips(alike, width, setting)
    return found


def _items(items: Sequence[Item], width: float, setting: Setting) -> list[Strip]:
    """Brief items go two to a line where they fit."""
    found: list[Strip] = []
    waiting: list[Strip] = []
    for item in items:
        half = _item(item, width / 2 - MM, setting) if item.is_brief else []
        fits = len(half) == 1 and half[0].height <= 3 * RULE.leading * PT + 1
        waiting += half * fits
        if len(waiting) == 2 or (waiting and not fits):
            found.append(side_by_side([*zip((0, width / 2 + MM), waiting, strict=False)]))
            waiting = []
        found += [] if fits else _item(item, width, setting)
    return found + waiting


def _bound(strips: list[Strip]) -> list[Strip]:
    """A short list stays in one column. A long one leaves no entry on its own."""
    last = len(strips) - 1
    loose = range(1, last - 1) if len(strips) > _SHORT_LIST else ()
    return [each if n in loose or n == last else each._replace(keep=True) for n, each in enumerate(strips)]


def _strips(blocks: Iterable[Block], width: float, setting: Setting) -> list[Strip]:
    found: list[Strip] = []
    for block in blocks:
        match block:
            case Heading():
                found += _heading(block, width, setting)
            case Subheading():
                found += _subheading(block, width, setting)
            case Paragraph():
                found += _paragraph(block, width, setting)
            case Grid():
                found += _grid(block, width, setting)
            case Boxes():
                found += _boxes(block, width)
            case Key():
                found += key_strips(block, width, setting)
            case Facts():
                found += facts_strips(block, width, setting)
            case Picture():
                found += _picture(block, width, setting)
    return found
