"""One hex's share of the outline of a group. The shares of neighbours meet exactly, so they read as one."""

from functools import lru_cache
from itertools import pairwise
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from hexwright.editor.art import ink
from hexwright.editor.art.geometry import ALL_SIDES, HALF_WIDTH, RADIUS, corner, hexagon, polar

_TO_CORNER = RADIUS / HALF_WIDTH


def _is_outer(outside: int, side: int) -> bool:
    return bool(outside >> side % 6 & 1)


def _runs(outside: int) -> list[range]:
    """The unbroken runs of outer sides, anticlockwise."""
    starts = [side for side in range(6) if _is_outer(outside, side) and not _is_outer(outside, side - 1)]
    return [
        range(start, next(end for end in range(start, 12) if not _is_outer(outside, end))) for start in starts
    ]


def _along(start: int, towards: int, distance: float) -> QPointF:
    return corner(start) + (corner(towards) - corner(start)) * (distance / RADIUS)


@lru_cache(maxsize=512)
def border(outside: int, inset: float) -> QPainterPath:
    """A straight-sided line, `inset` within the outer sides."""
    step = inset * _TO_CORNER
    if outside == ALL_SIDES:
        return ink.loop(hexagon(RADIUS - step))
    result = QPainterPath()
    for run in _runs(outside):
        bends = [corner(side, RADIUS - step) for side in run[:-1]]
        ends = _along(run.start - 1, run.start - 2, step), _along(run[-1], run.stop, step)
        result.addPath(ink.chain([ends[0], *bends, ends[1]]))
    return result


def _rounded(controls: list[QPointF], closed: bool) -> list[QPointF]:
    """Chaikin's corner cutting, twice. Complex numbers add up many times faster than Qt's points."""
    points = [complex(point.x(), point.y()) for point in controls]
    for _ in range(2):
        pairs = pairwise([*points, points[0]] if closed else points)
        cut = [point for a, b in pairs for point in (a * 0.75 + b * 0.25, a * 0.25 + b * 0.75)]
        points = cut if closed else [points[0], *cut[1:-1], points[-1]]
    return [QPointF(point.real, point.imag) for point in points + points[:closed]]


@lru_cache(maxsize=1024)
def shores(outside: int, inset: float, seed: int) -> tuple[list[QPointF], ...]:
    """Wandering lines about `inset` within the outer sides, anticlockwise, one for each run of them.

    With the same sides and seed, lines of different insets have matching points and never cross.
    """
    random = Random(seed * 64 + outside)
    play = min(1.5 + inset / 5, 4.0)

    def middle(side: int) -> QPointF:
        return polar(60 * side, max(2, HALF_WIDTH - inset + play * random.uniform(-1, 0.8)))

    def bend(side: int) -> QPointF:
        return corner(side, max(2, RADIUS - 3 - inset * 1.12 + play * random.uniform(-1, 0.6)))

    if outside == ALL_SIDES:
        return (_rounded([point for side in range(6) for point in (middle(side), bend(side))], True),)
    lines = []
    step = min(inset * 0.8, RADIUS / 2 - 1)
    for run in _runs(outside):
        start, end = _along(run.start - 1, run.start - 2, step), _along(run[-1], run.stop, step)
        inner = [point for side in run for point in (middle(side), bend(side))][:-1]
        # Leaving a shared side at right angles makes the join smooth.
        first, last = start - polar(60 * (run.start - 1), 9), end - polar(60 * run.stop, 9)
        lines.append(_rounded([start, first, *inner, last, end], False))
    return tuple(lines)


@lru_cache(maxsize=1024)
def region(outside: int, inset: float, seed: int) -> QPainterPath:
    """The part of the hex that lies within its `shores`."""
    lines = shores(outside, inset, seed)
    if outside == ALL_SIDES:
        return ink.loop(lines[0])
    starting = {run.start: line for run, line in zip(_runs(outside), lines, strict=True)}
    points: list[QPointF] = []
    for side in range(6):
        if not _is_outer(outside, side):
            points += starting.get((side + 1) % 6) or [corner(side)]
    return ink.loop(points)


def shoreline(outside: int, inset: float, seed: int) -> QPainterPath:
    result = QPainterPath()
    for line in shores(outside, inset, seed):
        result.addPath(ink.chain(line))
    return result
