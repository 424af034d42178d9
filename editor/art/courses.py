"""Rivers, roads and railways: curves between the middles of a hex's sides."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from hexwright.editor.art import ink
from hexwright.editor.art.geometry import HALF_WIDTH, length, polar, sides_in
from hexwright.editor.art.palette import Palette

RIVER_WIDTH = 29.0
ICE = "#d9edf5"


def _pairs(exits: int) -> list[tuple[int, int]]:
    """Which exits join which: the straightest ways through first, until every exit has one."""
    sides = sides_in(exits)
    pairs: list[tuple[int, int]] = []
    for pair in sorted(combinations(sides, 2), key=lambda pair: abs(pair[1] - pair[0] - 3)):
        if not set(pair) <= {side for joined in pairs for side in joined}:
            pairs.append(pair)
    return pairs


@lru_cache(maxsize=2048)
def curves(exits: int, meander: int = 0, overrun: float = 0) -> tuple[QPainterPath, ...]:
    """The lines through a hex. A `meander` other than 0 seeds a wobble, and `overrun` hides the seams."""
    random = Random(meander)
    found = []
    for one, other in _pairs(exits):
        a, b = polar(60 * one, 1), polar(60 * other, 1)
        sway = (
            polar(60 * one + 90, random.choice((-1, 1)) * random.uniform(3.5, 6.5)) if meander else QPointF()
        )
        middle = (a + b) * (HALF_WIDTH * 0.25) + sway
        heading = (b - a) * (13 / length(b - a)) * (0.6 if length(a + b) > 1.5 else 1)
        line = QPainterPath(a * (HALF_WIDTH + overrun))
        line.cubicTo(a * (HALF_WIDTH - 14), middle - heading, middle)
        line.cubicTo(middle + heading, b * (HALF_WIDTH - 14), b * (HALF_WIDTH + overrun))
        found.append(line)
    if found:
        return tuple(found)
    if not exits:
        return (ink.path("M-16 0 16 0"),)
    return (ink.chain([polar(60 * sides_in(exits)[0], HALF_WIDTH + overrun), QPointF()]),)


def midway(exits: int, meander: int = 0) -> tuple[QPointF, float]:
    """The middle of the main line through a hex, and its bearing there."""
    line = curves(exits, meander)[0]
    return line.pointAtPercent(0.5), line.angleAtPercent(0.5)


@lru_cache(maxsize=64)
def _path_points(exits: int) -> list[complex]:
    points = (line.pointAtPercent(step / 10) for line in curves(exits) for step in range(11))
    return [complex(point.x(), point.y()) for point in points]


def is_clear(point: QPointF, lanes: int, room: float) -> bool:
    """Whether a point keeps its distance from the paths that leave by the sides in `lanes`."""
    if not lanes:
        return True
    spot = complex(point.x(), point.y())
    return all(abs(spot - step) > room for step in _path_points(lanes))


def _bands(painter: QPainter, exits: int, meander: int, *bands: tuple[str, float]) -> None:
    """Lines of shrinking width, one on another, rounded where the path ends in the hex."""
    for index, (colour, width) in enumerate(bands):
        for line in curves(exits, meander, 0.7 * index):
            ink.stroke(painter, line, colour, width, flat=bool(exits))
        if exits.bit_count() == 1:
            ink.fill(painter, ink.oval(QPointF(), width / 2), colour)


def _beside(line: QPainterPath, offset: float) -> QPainterPath:
    steps = [step / 14 for step in range(15)]
    return ink.chain(line.pointAtPercent(t) + polar(line.angleAtPercent(t) + 90, offset) for t in steps)


def bank_colour(palette: Palette) -> str:
    return palette.ground if palette.is_map else ink.mix(palette.tuft, palette.earth, 0.35)


def river(painter: QPainter, palette: Palette, exits: int, seed: int) -> None:
    water = ((palette.shallows, RIVER_WIDTH), (palette.water, RIVER_WIDTH - 7))
    _bands(painter, exits, seed, (bank_colour(palette), RIVER_WIDTH + 7), *water)
    random = Random(seed)
    for line in curves(exits, seed):
        for along, across in ((0.18, 4), (0.5, -4), (0.82, 2)):
            at = line.pointAtPercent(along + random.uniform(-0.06, 0.06))
            ripple(painter, at + polar(line.angleAtPercent(along) + 90, across), 0.7)


def fordable_stream(painter: QPainter, palette: Palette, exits: int, seed: int) -> None:
    """Pale and shallow, between banks of gravel, with stones to step on."""
    shallow = palette.water if palette.is_map else palette.shallows
    water = (ink.shade(shallow, 0.3), RIVER_WIDTH - 6), (shallow, RIVER_WIDTH - 17)
    _bands(
        painter, exits, seed, (bank_colour(palette), RIVER_WIDTH + 7), (palette.sand, RIVER_WIDTH + 3), *water
    )
    for line in curves(exits, seed):
        for along in (0.12, 0.5, 0.88):
            for across in (-8.5, 0, 8.5):
                at = line.pointAtPercent(along + across / 400) + polar(
                    line.angleAtPercent(along) + 90, across
                )
                ink.fill(painter, ink.oval(at, 3.3, 2.7), palette.rock, ink.shade(palette.rock, -0.6), 0.9)


def wide_river(painter: QPainter, palette: Palette, exits: int, seed: int) -> None:
    deep = ink.shade(palette.deep, -0.25)
    _bands(painter, exits, seed, (bank_colour(palette), 50), (palette.water, 46), (deep, 38))
    for line in curves(exits, seed):
        for along, across in ((0.14, 9), (0.3, -9), (0.5, 3), (0.7, -8), (0.86, 9)):
            ripple(painter, line.pointAtPercent(along) + polar(line.angleAtPercent(along) + 90, across), 0.95)


def ripple(painter: QPainter, at: QPointF, size: float) -> None:
    with ink.moved(painter, at, scale=size):
        ink.stroke(painter, "M-8 0 Q-5 1.5 -3 -1.5 Q0 2 3 -1.5 Q5 1.5 8 0", "#70ffffff", 1.1 / size)


def frozen_river(painter: QPainter, palette: Palette, exits: int, seed: int) -> None:
    _bands(
        painter, exits, seed, ("#93adbd", RIVER_WIDTH + 5), ("#b4d6e6", RIVER_WIDTH), (ICE, RIVER_WIDTH - 9)
    )
    for line in curves(exits, seed):
        for t in (0.25, 0.7):
            with ink.moved(painter, line.pointAtPercent(t), 70 * seed + 200 * t):
                ink.stroke(painter, "M-9 -4 -3 0 2 -2 9 3 M-3 0 -4 7 M2 -2 4 -8", "#7fa9c2", 0.9)


def wadi(painter: QPainter, palette: Palette, exits: int, seed: int) -> None:
    earth = palette.earth
    _bands(painter, exits, seed, (earth, 42), (ink.shade(earth, -0.3), 32), (ink.shade(earth, 0.4), 24))
    for line in curves(exits, seed):
        for offset in (-5, 4):
            ink.stroke(painter, _beside(line, offset), earth, 2, dash=(0.5, 9 + offset / 2))


def gully(painter: QPainter, palette: Palette, exits: int, seed: int) -> None:
    """A narrow cut, with hachures down its sides."""
    side, dark = ink.mix(palette.tuft, palette.earth, 0.5), ink.shade(palette.earth, -0.6)
    _bands(painter, exits, seed, (dark, 36), (side, 33), (ink.shade(side, -0.3), 18), (dark, 7))
    for line in curves(exits, seed):
        for offset in (-12.5, 12.5):
            ink.stroke(painter, _beside(line, offset), dark, 8, dash=(1.1, 4.2), flat=True)


def road(painter: QPainter, palette: Palette, exits: int, seed: int) -> None:
    _bands(painter, exits, 0, (ink.shade(palette.earth, -0.1), 16.5), (palette.road, 13.5))
    for line in curves(exits):
        for offset in (-2.8, 2.8):
            ink.stroke(painter, _beside(line, offset), ink.faint(palette.earth, 0.3), 1.3, flat=True)


def railway(painter: QPainter, palette: Palette, exits: int, seed: int) -> None:
    _bands(painter, exits, 0, (ink.shade(palette.rock, 0.35), 18))
    for line in curves(exits):
        count = round(line.length() / 6.5)
        for index in range(count):
            t = line.percentAtLength((index + 0.5) * line.length() / count)
            at, half = line.pointAtPercent(t), polar(line.angleAtPercent(t) + 90, 7)
            ink.stroke(painter, ink.chain([at - half, at + half]), "#6b4f36", 2.4, flat=True)
    for line in curves(exits, 0, 0.5):
        for offset in (-3.6, 3.6):
            ink.stroke(painter, _beside(line, offset), "#33373c", 1.7, flat=True)


def trail(painter: QPainter, palette: Palette, exits: int, seed: int) -> None:
    for line in curves(exits):
        ink.stroke(painter, line, ink.faint(palette.road, 0.7), 8, flat=True)
        ink.stroke(painter, line, ink.shade(palette.earth, -0.35), 2.6, dash=(6, 6.4))


PATH_LOOKS: dict[str, Callable[[QPainter, Palette, int, int], None]] = {
    "river": river,
    "fordable-stream": fordable_stream,
    "wide-river": wide_river,
    "road": road,
    "railway": railway,
    "trail": trail,
    "frozen-river": frozen_river,
    "wadi": wadi,
    "gully": gully,
}
RIVERS = ("river", "fordable-stream", "wide-river", "frozen-river")
"""Looks that flow on into each other."""
WATERCOURSES = (*RIVERS, "wadi", "gully")
"""Looks that lie under the other paths, and that join up by themselves when painted as terrain."""


def mouths(painter: QPainter, palette: Palette, sides: int) -> None:
    """Where rivers cut through the shore of a pond or the sea."""
    half = RIVER_WIDTH / 2
    for side in sides_in(sides):
        with ink.moved(painter, turn=60 * side):
            for colour, inner, width in ((palette.shallows, 27, half), (palette.water, 22, half - 3.5)):
                flare = width - 1.5
                outline = (
                    f"M46 {-width} Q36 {-width} {inner + 3} {-flare} Q{inner - 10} 0 {inner + 3} {flare}"
                )
                ink.fill(painter, f"{outline} Q36 {width} 46 {width} Z", colour)
