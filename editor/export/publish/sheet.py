"""The scenario sheet: title, map and legend, and then the text in columns."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.export.publish import content, flow, tiles
from hexwright.editor.export.publish.blocks import Item
from hexwright.editor.export.publish.collection import Balance
from hexwright.editor.export.publish.lettering import fitted, height_of, paint_lines
from hexwright.editor.export.publish.maps import HEX_WIDTH, MapArt
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.pages import MM, Page, Paper, Printout
from hexwright.editor.export.publish.styles import RULE, SMALL
from hexwright.editor.export.publish.subject import Subject
from hexwright.editor.export.publish.typeset import paint_icon
from hexwright.schema.model.scenario import Scenario

_LARGEST_HEX, _SMALLEST_READABLE, _ENLARGED_HEX = 22 * MM, 8.5 * MM, 10.5 * MM
_SMALLEST_BARE = 7 * MM
"""Terrain can be made out on smaller hexes than counters can."""
_MOST_ENLARGEMENTS = 12
_ICON, _KEY_ROW, _KEY_GAP = 7 * MM, 8.4 * MM, 2.4 * MM
_MOST_KEYS = 36
"""What has no room in the legend is still shown under Terrain."""
_KEY_NAME = RULE._replace(size=7.4, leading=8.6, bold=True)


class _Key:
    """An entry of the legend."""

    def __init__(self, item: Item) -> None:
        self.icon = item.icon
        self.lines = [*fitted(item.name, _KEY_NAME, 30 * MM, 1, 0.85), *fitted(item.text, SMALL, 30 * MM)]
        self.width = _ICON + 1.2 * MM + max((line.width for line in self.lines), default=0)

    def paint(self, left: float, top: float, painter: QPainter) -> None:
        paint_icon(painter, self.icon, QRectF(left, top, _ICON, _ICON))
        drop = (_ICON - height_of(self.lines)) / 2
        paint_lines(painter, self.lines, QRectF(left + _ICON + 1.2 * MM, top + drop, self.width, _ICON))


def _legend(items: Sequence[Item], width: float) -> list[tuple[_Key, float, float]]:
    """Each entry, how far across and how far down: in as few rows as fit, and in columns."""
    keys = [_Key(item) for item in items[:_MOST_KEYS]]
    for rows in range(1, len(keys) + 1):
        across = math.ceil(len(keys) / rows)
        widths = [max(key.width for key in keys[column::across]) for column in range(across)]
        spare = width - sum(widths)
        if spare >= _KEY_GAP * (across - 1):
            gap = min(spare / max(1, across - 1), 4 * _KEY_GAP)
            left = (spare - gap * (across - 1)) / 2
            lefts = list(accumulate((each + gap for each in widths), initial=left))
            return [(key, lefts[n % across], n // across * _KEY_ROW) for n, key in enumerate(keys)]
    return []


class _Front(NamedTuple):
    page: Page
    hex_width: float
    bottom: float
    """Where the text can start."""


def _front(subject: Subject, art: MapArt, keys: Sequence[Item], paper: Paper) -> _Front:
    page, area = Page(paper), flow.text_area(paper)
    kicker = flow.joined(subject.game, subject.date)
    top = flow.add_header(page, kicker, subject.title, subject.subtitle, subject.secret)
    legend = _legend(keys, area.width())
    depth = 2.5 * MM + max((down + _KEY_ROW for *_, down in legend), default=0)
    room = QRectF(area.left(), top, area.width(), area.bottom() - top - depth)
    room.setHeight(min(room.height(), art.extent.height() * _LARGEST_HEX / HEX_WIDTH))
    box = art.fitted(room)
    page.marks.append(partial(art.paint, box=box))
    page.marks += [partial(key.paint, area.left() + x, box.bottom() + 2.5 * MM + y) for key, x, y in legend]
    return _Front(page, art.hex_width(box), box.bottom() + depth + 3 * MM)


def sheet_pages(subject: Subject, balance: Balance | None = None) -> list[Page]:
    """The pages have no footer yet, as a booklet numbers them its own way."""
    save_ink, upright = subject.options.save_ink, Paper.called(subject.options.paper)
    art, keys = MapArt(subject.scenario, subject.rules, save_ink), content.legend(subject)
    front = _front(subject, art, keys, upright)
    if front.hex_width < _SMALLEST_READABLE:
        front = max(front, _front(subject, art, keys, upright.turned()), key=lambda way: way.hex_width)
    pages, columns = [front.page], 3 if front.page.paper.wide else 2
    flow.lay_out_blocks(pages, front.bottom, content.sections(subject, balance), columns, save_ink)
    least = _SMALLEST_READABLE if subject.scenario.units else _SMALLEST_BARE
    return pages + _enlargements(art, upright) if front.hex_width < least else pages


def _enlargements(art: MapArt, paper: Paper) -> list[Page]:
    """A map that is too small to set up from is given again, larger, in parts if need be, up to a limit."""
    tiling = tiles.tiling_of(art.extent, paper, _ENLARGED_HEX, _ENLARGED_HEX, flow.text_area)
    if tiling.pages > _MOST_ENLARGEMENTS:
        return []
    if tiling.pages == 1:
        return [Page(tiling.paper, [partial(art.paint, box=art.fitted(tiling.frame))])]
    paint = partial(art.paint, box=tiling.frame)
    return [Page(tiling.paper, [partial(paint, window=tiling.window(*cell))]) for cell in tiling.cells()]


def add_footers(pages: Sequence[Page], subject: Subject, numbers: Sequence[str], *words: str) -> None:
    words = (*words, subject.title, subject.secret, *subject.credits, subject.phrases["english"])
    for page, number in zip(pages, numbers, strict=True):
        flow.add_footer(page, flow.joined(*words), number)


def sheet(scenario: Scenario, options: Options, balance: Balance | None = None) -> Printout:
    subject = Subject(scenario, options)
    pages = sheet_pages(subject, balance)
    add_footers(pages, subject, [f"{number + 1} / {len(pages)}" for number in range(len(pages))])
    return Printout(subject.title, scenario.about.author, pages)
