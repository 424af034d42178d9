"""Where hexes lie, in scene units: a hex is 100 high, and the centre of A1 on a long row is the origin."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.model.board import Board

RADIUS = 50.0
"""From a hex's centre to a corner."""
HALF_WIDTH = RADIUS * math.sqrt(3) / 2
"""From a hex's centre to a side, which is also one doubled column."""
ROW_HEIGHT = RADIUS * 1.5

ALL_SIDES = 0b111111
"""Sets of sides are bit masks, with bit 0 for east and on in the order of `Direction`."""
AROUND = [(1 << side, *Hex(0, 0).step(side)) for side in Direction]
"""Each side's bit and step. Plain pairs find the same entries as hexes, and are much quicker to make."""


def polar(degrees: float, distance: float) -> QPointF:
    """The point at an angle anticlockwise from east."""
    angle = math.radians(degrees)
    return QPointF(distance * math.cos(angle), -distance * math.sin(angle))


def length(vector: QPointF) -> float:
    return math.hypot(vector.x(), vector.y())


def bearing(vector: QPointF) -> float:
    """A vector's angle in degrees, anticlockwise from east."""
    return math.degrees(math.atan2(-vector.y(), vector.x()))


def centre(place: Hex) -> QPointF:
    return QPointF(place.col * HALF_WIDTH, place.row * ROW_HEIGHT)


def corner(index: int, radius: float = RADIUS) -> QPointF:
    """The corner between side `index` and the next one anticlockwise, about the origin."""
    return polar(60 * index + 30, radius)


@cache
def hexagon(radius: float = RADIUS) -> QPolygonF:
    """A hex about the origin."""
    return QPolygonF([corner(index, radius) for index in range(6)])


def corners(place: Hex) -> list[QPointF]:
    return [centre(place) + corner(index) for index in range(6)]


def hex_at(point: QPointF, board: Board) -> Hex:
    """The hex of the board's grid that holds a point. It may lie off the board."""
    above = math.floor(point.y() / ROW_HEIGHT)
    nearest = []
    for row in (above, above + 1):
        shift = board.is_short(row)
        nearest.append(Hex(row, 2 * round((point.x() / HALF_WIDTH - shift) / 2) + shift))
    return min(nearest, key=lambda place: length(point - centre(place)))


def nearest_side(point: QPointF, place: Hex) -> Direction:
    return Direction(round(bearing(point - centre(place)) / 60) % 6)


def bounds(hexes: Iterable[Hex]) -> QRectF:
    """The smallest rectangle round some hexes."""
    places = list(hexes)
    if not places:
        return QRectF()
    rows, cols = zip(*places, strict=True)
    centres = QRectF(centre(Hex(min(rows), min(cols))), centre(Hex(max(rows), max(cols))))
    return centres.adjusted(-HALF_WIDTH, -RADIUS, HALF_WIDTH, RADIUS)


def board_bounds(board: Board) -> QRectF:
    return bounds([Hex(0, 0), Hex(board.rows - 1, board.last_col)])


def hexes_in(rect: QRectF, board: Board) -> Iterator[Hex]:
    """The hexes of the board whose centres lie in a rectangle."""
    rect = rect.normalized()
    first, last = max(0, math.ceil(rect.left() / HALF_WIDTH)), math.floor(rect.right() / HALF_WIDTH)
    top, bottom = max(0, math.ceil(rect.top() / ROW_HEIGHT)), math.floor(rect.bottom() / ROW_HEIGHT)
    for row in range(top, min(bottom + 1, board.rows)):
        for col in range(first + (first + board.is_short(row)) % 2, min(last, board.last_col) + 1, 2):
            yield Hex(row, col)


def mask_of(sides: Iterable[int]) -> int:
    return sum({1 << side for side in sides})


def sides_in(mask: int) -> list[int]:
    return [side for side in range(6) if mask >> side & 1]


def sides_where(place: Hex, test: Callable[[Hex], object]) -> int:
    """The sides of a hex whose neighbours pass a test."""
    return sum(1 << side for side, beyond in enumerate(place.neighbours()) if test(beyond))


def outer_sides(group: Iterable[Hex]) -> dict[Hex, int]:
    """The sides of each hex of a group that face out of it."""
    found = dict.fromkeys(group, 0)
    for bit, rows, cols in AROUND:
        for place in [at for at in found if (at[0] + rows, at[1] + cols) not in found]:
            found[place] |= bit
    return found


def with_neighbours(group: set[Hex]) -> set[Hex]:
    """It works on each row's columns, which for a large flood is several times quicker than on hexes."""
    rows: dict[int, set[int]] = defaultdict(set)
    for row, col in group:
        rows[row].add(col)
    found = set(group)
    for row, cols in rows.items():
        diagonal = {col + step for step in (-1, 1) for col in cols}
        beside = {col + step for step in (-2, 2) for col in cols}
        for near, touched in ((row - 1, diagonal), (row, beside), (row + 1, diagonal)):
            found.update(Hex(near, col) for col in touched.difference(rows.get(near, ())))
    return found


def unbroken_parts(group: Iterable[Hex]) -> Iterator[list[Hex]]:
    """The parts of a group that do not touch each other."""
    left = set(group)
    while left:
        part = [left.pop()]
        for place in part:
            touching = left.intersection(place.neighbours())
            left -= touching
            part += touching
        yield part
