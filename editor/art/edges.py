"""Walls, hedges and streams, each along one side of a hex from corner to corner."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink, photos, scenery
from hexwright.editor.art.geometry import corner, polar
from hexwright.editor.art.palette import Palette


def _line(side: int) -> ink.Shape:
    return ink.chain([corner(side - 1), corner(side)])


def _steps(side: int, count: int) -> list[QPointF]:
    a, b = corner(side - 1), corner(side)
    return sorted((a + (b - a) * (step / count) for step in range(count + 1)), key=QPointF.y)


def wall(painter: QPainter, palette: Palette, side: int) -> None:
    with ink.moved(painter, QPointF(1.2, 1.8)):
        ink.stroke(painter, _line(side), ink.SHADOW, 7.5, flat=True)
    ink.stroke(painter, _line(side), "#4a463f", 7.5)
    ink.stroke(painter, _line(side), ink.shade(palette.rock, 0.45), 5.4, dash=(7.4, 1.1), flat=True)
    for end in (corner(side - 1), corner(side)):
        ink.fill(painter, ink.oval(end, 4), ink.shade(palette.rock, 0.3), "#4a463f", 1)


def hedge(painter: QPainter, palette: Palette, side: int) -> None:
    random = Random(side)
    for spot in _steps(side, 7):
        colour = random.choice(palette.leaves)
        scenery.bush(painter, spot, random.uniform(5, 6.4), colour, random.randrange(6), palette.snowy)


def stream(painter: QPainter, palette: Palette, side: int) -> None:
    a, b, sway = corner(side - 1), corner(side), polar(60 * side, 7)
    line = ink.chain([a])
    line.cubicTo(a + (b - a) / 3 + sway, b - (b - a) / 3 - sway, b)
    # Square-ended banks, so that they do not cover the water of the next stretch.
    ink.stroke(painter, line, palette.shallows, 9.5, flat=True)
    ink.stroke(painter, line, ink.mix(palette.water, palette.deep, 0.4), 6)
    ink.stroke(painter, line, "#80ffffff", 0.9, dash=(5, 11))


def fence(painter: QPainter, palette: Palette, side: int) -> None:
    ink.stroke(painter, _line(side), "#4f3720", 3.6)
    ink.stroke(painter, _line(side), "#c29a62", 1.8)
    for post in _steps(side, 4):
        ink.fill(painter, ink.oval(post, 2.6), "#8a6238", "#4f3720", 0.9)


EDGE_LOOKS: dict[str, Callable[[QPainter, Palette, int], None]] = {
    "wall": wall,
    "hedge": hedge,
    "stream": stream,
    "fence": fence,
}


def paint(painter: QPainter, look: str, palette: Palette, side: int) -> None:
    photo = photos.from_look(look)
    if not photo:
        EDGE_LOOKS.get(look, fence)(painter, palette, side)
        return
    with ink.moved(painter, (corner(side - 1) + corner(side)) / 2, 60 * side + 90):
        photo.paint_within(painter, QRectF(-25, -8, 50, 16))
