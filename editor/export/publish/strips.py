"""Strips: the lines and rows of a column, between which it may break, and the ways to join them."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QIcon, QPainter

from hexwright.editor.export.publish.pages import Page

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
    anchor: str | Page | None = None
    """The bookmark that it makes, or the page that it links to."""


def paint_icon(painter: QPainter, icon: QIcon, box: QRectF) -> None:
    icon.paint(painter, box.toRect())


def together(*arts: Art) -> Art:
    return lambda painter, box: [art(painter, box) for art in arts]


def wrapped(entries: Sequence[tuple[float, Strip]], width: float, gap: float, above: float) -> list[Strip]:
    """Things of known widths, set as words are."""
    rows: list[list[tuple[float, Strip]]] = []
    left = width
    for wide, strip in entries:
        if left + wide > width or not rows:
            rows.append([])
            left = 0
        rows[-1].append((left, strip))
        left += wide + gap
    return [side_by_side(row)._replace(above=above) for row in rows]


def depth_of(strips: Sequence[Strip]) -> float:
    return sum(strip.above + strip.height for strip in strips)


def stacked(strips: Sequence[Strip]) -> Strip:
    """One strip that holds several, with the room above each."""
    bottoms = list(accumulate(strip.above + strip.height for strip in strips))

    def paint(painter: QPainter, box: QRectF) -> None:
        for strip, bottom in zip(strips, bottoms, strict=True):
            top = box.top() + bottom - strip.height
            strip.paint(painter, QRectF(box.left(), top, box.width(), strip.height))

    return Strip(depth_of(strips), paint)


def side_by_side(strips: Sequence[tuple[float, Strip]]) -> Strip:
    """Each comes with how far across it is."""

    def paint(painter: QPainter, box: QRectF) -> None:
        for left, strip in strips:
            strip.paint(painter, box.translated(left, 0))

    return strips[0][1]._replace(height=max(strip.height for _, strip in strips), paint=paint)
