"""Trees, bushes, rocks and houses: the details that terrain is drawn with. The sun is in the north-west."""

from functools import cache
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QTransform

from hexwright.editor.art import ink
from hexwright.editor.art.courses import is_clear
from hexwright.editor.art.geometry import polar
from hexwright.editor.art.palette import Palette

_SMALLEST_LEAFY, _SMALLEST_LIT = 1.1, 0.6
"""Millimetres of radius. On paper, a smaller bush is three plain discs, or only two."""


class HexSetting(NamedTuple):
    """What one hex's terrain is drawn from."""

    palette: Palette
    seed: int
    outside: int = 0
    """The sides where its kind of terrain ends."""
    lanes: int = 0
    """The sides by which paths leave, and need room."""

    def random(self) -> Random:
        return Random(self.seed + 17)

    def spots(self, *rings: tuple[int, float], play: float = 3, room: float = 15) -> list[QPointF]:
        """Points on rings of (how many, how far out), off the paths, from the back to the front."""
        return [spot for spot in _scattered(self.seed, rings, play) if is_clear(spot, self.lanes, room)]


@cache
def _scattered(seed: int, rings: tuple[tuple[int, float], ...], play: float) -> list[QPointF]:
    random, points = Random(seed), []
    for count, radius in rings:
        for index in range(count):
            angle = 30 + 360 * index / count
            # Rings are hexagonal: full radius at the corners, less at the sides.
            out = radius * (1 - 0.13 * abs(angle % 60 - 30) / 30)
            points.append(polar(angle, out) + polar(random.uniform(0, 360), random.uniform(0, play)))
    return sorted(points, key=QPointF.y)


def _crown(variant: int) -> QPainterPath:
    """A lumpy disc with a radius of about 10."""
    random, lobes = Random(variant), 7 + variant % 2
    angles = [360 * (index + random.uniform(-0.18, 0.18)) / lobes + 20 * variant for index in range(lobes)]
    result = QPainterPath(polar(angles[0], 8.6))
    for start, end in zip(angles, [*angles[1:], angles[0] + 360], strict=True):
        result.quadTo(polar((start + end) / 2, random.uniform(11.4, 12.8)), polar(end, 8.6))
    return result


@cache
def _foliage(variant: int) -> tuple[QPainterPath, ...]:
    """A crown's shadow, the whole of it, its lit part and its top."""
    crown = _crown(variant)
    lit = QTransform(0.82, 0, 0, 0.8, -0.9, -1.3).map(crown)
    return (
        crown.translated(2.2, 3.2),
        crown,
        lit,
        QTransform(0.45, 0, 0, 0.4, -2.4, -3.2).map(_crown(variant + 1)),
    )


@cache
def _tones(colour: str, snowy: bool) -> tuple[str, ...]:
    top = "#eef4f7" if snowy else ink.mix(colour, "#d9e87c", 0.33)
    return ink.SHADOW, ink.shade(colour, -0.28), colour, top


@cache
def _greens(colour: str, snowy: bool) -> tuple[QBrush, ...]:
    return tuple(QBrush(QColor(tone)) for tone in _tones(colour, snowy))


def bush(painter: QPainter, at: QPointF, size: float, colour: str, variant: int, snowy: bool = False) -> None:
    """A broad-leaved crown, `size` in radius."""
    if (radius := ink.printed(painter, size)) < _SMALLEST_LEAFY:
        x, y, tones = at.x(), at.y(), _tones(colour, snowy)
        ink.dot(painter, x, y, size, tones[1])
        ink.dot(painter, x - 0.09 * size, y - 0.13 * size, 0.8 * size, colour)
        if radius >= _SMALLEST_LIT:
            ink.dot(painter, x - 0.24 * size, y - 0.32 * size, 0.4 * size, tones[3])
        return
    # Woods and hedges are made of dozens of these, so this spares the cost of saving the painter's state.
    before, scale = painter.transform(), size / 10
    painter.setTransform(QTransform(scale, 0, 0, scale, at.x(), at.y()), True)
    for shape, brush in zip(_foliage(variant % 6), _greens(colour, snowy), strict=True):
        painter.fillPath(shape, brush)
    painter.setTransform(before)


def fir(painter: QPainter, at: QPointF, size: float, colour: str, snowy: bool) -> None:
    with ink.moved(painter, at, scale=size / 10):
        ink.fill(painter, "E3 9.5 8.5 3.2", ink.SHADOW)
        ink.fill(
            painter,
            "M0 -14 4.6 -6 2.8 -6 7 1 4.8 1 9 8.5 Q0 11.5 -9 8.5 L-4.8 1 -7 1 -2.8 -6 -4.6 -6Z",
            colour,
        )
        ink.fill(painter, "M0 -14 4.6 -6 2.8 -6 7 1 4.8 1 9 8.5 Q4 10 1 10Z", ink.shade(colour, -0.3))
        if snowy:
            caps = "M0 -14 2.8 -9 0 -8 -4 -7Z M-2.8 -4.5 2 -4 -1 -1.5 -6 0Z M-4.8 2.5 3 3 -1 5.5 -7.6 7Z"
            ink.fill(painter, caps, "#f4f8fb")


def tree(painter: QPainter, at: QPointF, size: float, palette: Palette, random: Random) -> None:
    colour = random.choice(palette.leaves)
    if palette.snowy:
        fir(painter, at, size, colour, True)
    elif palette.arid:
        palm(painter, at, size * 0.9, ink.mix(colour, "#3f8a3a", 0.6), random.uniform(0, 50))
    else:
        bush(painter, at, size, colour, random.randrange(6))


@cache
def _fronds() -> QPainterPath:
    result = QPainterPath()
    for angle in range(0, 357, 51):
        result.moveTo(0, 0)
        result.quadTo(polar(angle - 24, 9), polar(angle + 8, 13))
        result.quadTo(polar(angle + 22, 6), QPointF())
    return result


def palm(painter: QPainter, at: QPointF, size: float, colour: str, turn: float) -> None:
    with ink.moved(painter, at, scale=size / 10):
        with ink.moved(painter, QPointF(4, 6), turn):
            ink.fill(painter, _fronds(), ink.SHADOW)
        ink.stroke(painter, "M0 0 Q0.5 7 3 12", "#7a5632", 2.2)
        with ink.moved(painter, turn=turn):
            ink.fill(painter, _fronds(), ink.shade(colour, -0.2))
        with ink.moved(painter, QPointF(-0.4, -0.6), turn + 26, 0.75):
            ink.fill(painter, _fronds(), ink.mix(colour, "#cfe56a", 0.35))


def boulder(painter: QPainter, at: QPointF, size: float, colour: str) -> None:
    with ink.moved(painter, at, scale=size / 10):
        outline = "M-10 5 -8 -3 -2 -8 6 -6 10 1 8 7 -2 8Z"
        ink.cast_shadow(painter, outline, 3)
        ink.fill(painter, outline, ink.shade(colour, -0.22))
        ink.fill(painter, "M-10 5 -8 -3 -2 -8 6 -6 3 1 -4 3Z", ink.shade(colour, 0.25))


def tufts(painter: QPainter, points: list[QPointF], colour: str, size: float = 1) -> None:
    for point in points:
        with ink.moved(painter, point, scale=size):
            ink.stroke(painter, "M-1.2 0 -2.6 -2.8 M0 0 0 -3.8 M1.2 0 2.8 -2.6", colour, 0.9)


_LINE, _SOLID_LINE = "#a8352a22", "#67584a"
"""A PDF holds a line that shows what is under it as an outline, many times as long."""


def house(painter: QPainter, at: QPointF, size: float, palette: Palette, random: Random) -> None:
    """About 22 across at a size of 1: broadside on, gable on, or flat-roofed in the desert."""
    roof, wall = random.choice(palette.roofs), ink.shade(palette.wall, random.choice((0, -0.05, -0.1)))
    broadside = random.random() < 0.55
    is_small = ink.printed(painter, 22 * size) < 4
    line = _SOLID_LINE if is_small else _LINE
    with ink.moved(painter, at, scale=size):
        if palette.arid:
            ink.fill(painter, "M-9 9 -6 12 13 12 13 -5 9 -9Z", ink.SHADOW)
            ink.fill(painter, "R-9.5 0 19 9 0", ink.shade(wall, -0.14), line, 0.7)
            ink.fill(painter, "R-9.5 -10 19 11 0", roof, line, 0.7)
            ink.fill(painter, "O1 -5 3.6" if broadside else "R-7.5 -8 15 7 0", ink.shade(roof, -0.1))
            ink.fill(painter, "R-5.5 3.5 3.4 5.5 1 R3 3.5 2.6 2.6 0", "#5a4228")
        elif broadside:
            ink.fill(painter, "M-10 9 -7 12 14.5 12 14.5 -2 10 -7Z", ink.SHADOW)
            ink.fill(painter, "R-10.5 0 21 9 0", wall, line, 0.7)
            ink.fill(painter, "R-7.8 3.6 3 2.8 0 R-1.6 3.6 3.2 5.4 0 R4.8 3.6 3 2.8 0", "#54483e")
            ink.fill(painter, "M-12 1.6 -10 -7 10 -7 12 1.6Z", roof, line, 0.7)
            ink.fill(painter, "M-10 -7 -9.4 -10 9.4 -10 10 -7Z", ink.shade(roof, 0.25), line, 0.7)
            if not is_small:
                ink.stroke(painter, "M-10.4 -4 10.4 -4 M-11 -1.2 11 -1.2", "#22000000", 0.6)
            ink.fill(painter, "R4 -12.5 3 5 0", ink.shade(wall, -0.25), line, 0.6)
        else:
            ink.fill(painter, "M-7 10 -4 13 12 13 12 -4 7 -8Z", ink.SHADOW)
            ink.fill(painter, "M-7.5 10 -7.5 1 0 -4 7.5 1 7.5 10Z", wall, line, 0.7)
            ink.fill(painter, "R-4.8 4.4 3.2 5.6 0 R1.6 4.4 3 2.8 0 O0 0.6 1.1", "#54483e")
            ink.fill(painter, "M-9.2 2.6 -9.2 -7 0 -13 0 -3.6Z", ink.shade(roof, 0.18), line, 0.7)
            ink.fill(painter, "M9.2 2.6 9.2 -7 0 -13 0 -3.6Z", ink.shade(roof, -0.18), line, 0.7)


def built(painter: QPainter, *parts: tuple[str, str]) -> None:
    """The outlined, flat-coloured parts of a building, from the back to the front."""
    for shape, _ in parts[:1]:
        ink.cast_shadow(painter, shape, 4)
    for shape, colour in parts:
        ink.fill(painter, shape, colour, _LINE, 0.8)
