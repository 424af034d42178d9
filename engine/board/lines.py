"""What the line between two hex centres crosses and grazes.

The geometry is in whole numbers: a centre is at (col, 3 × row), with corners at (0, ±2) and (±1, ±1).
"""

from functools import lru_cache
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.edges import Edges
from hexwright.engine.board.grid import OFF, Grid
from hexwright.engine.board.tiles import NO_EFFECT, DiceTerm
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.rules import Barrier

# The side in direction d runs from corner d to corner d + 1.
_CORNERS = ((1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1), (0, 2))
CROSSED, LEFT, RIGHT = 0, 1, 2


class Line(NamedTuple):
    crossed: int
    left: int
    """The hexes that it grazes on its left."""
    right: int
    always: tuple[str, str, str]
    """What is in the way whoever stands where, crossed, left and right: the board's edge, or a hedge."""
    entered_by: tuple[list[Barrier], ...]
    """What lies on the side of the far hex that it comes in by: two sides, if through a corner."""

    def cover(self, unit_class: str) -> DiceTerm:
        """Fire that comes in by a corner is covered only if both sides there give cover."""
        return min(
            max((DiceTerm(kind.cover.get(unit_class, 0), kind.name) for kind in side), default=NO_EFFECT)
            for side in self.entered_by
        )


class Lines(Memo[tuple[int, int], Line]):
    """The line from one hex to another."""

    def __init__(self, grid: Grid, edges: Edges) -> None:
        super().__init__(self._line)
        self._grid, self._edges = grid, edges

    def _line(self, ends: tuple[int, int]) -> Line:
        start, end = (self._grid.hexes[number] for number in ends)
        masks, always = [0, 0, 0], ["", "", ""]
        for place, leanings in _touched(start, end):
            number, how = self._grid.number(place), _how(leanings)
            if number == OFF:
                always[how] = "the edge of the board"
                continue
            masks[how] |= 1 << number
            for side, step in enumerate(self._grid.steps if self._edges.between else ()):
                pair = leanings[side], leanings[(side + 1) % 6]
                # A unit sees over a hedge that it stands behind, and is seen over it.
                if min(pair) <= 0 <= max(pair) and any(pair) and number + step not in ends:
                    for kind in self._edges.between.get((number, number + step), ()):
                        if kind.blocks_sight:
                            always[_how(pair)] = f"the {kind.name.lower()} at {place.label}"
        entered_by = tuple(
            self._edges.between.get((ends[1], ends[1] + self._grid.steps[side]), [])
            for side in (_facing(start, end) if self._edges.between else ())
        )
        return Line(masks[CROSSED], masks[LEFT], masks[RIGHT], (always[0], always[1], always[2]), entered_by)


def _leanings(start: Hex, end: Hex, place: Hex) -> list[int]:
    """For each corner of a hex, which side of the line it is on."""
    run, rise = end.col - start.col, 3 * (end.row - start.row)
    x, y = place.col - start.col, 3 * (place.row - start.row)
    return [run * (y + dy) - rise * (x + dx) for dx, dy in _CORNERS]


def _how(leanings: list[int] | tuple[int, int]) -> int:
    return CROSSED if min(leanings) < 0 < max(leanings) else LEFT if min(leanings) < 0 else RIGHT


def touched(start: Hex, end: Hex) -> list[tuple[Hex, int]]:
    """The hexes between two others, each with whether the line has `CROSSED` it or has it `LEFT` or `RIGHT`."""
    return [(place, _how(leanings)) for place, leanings in _touched(start, end)]


def _touched(start: Hex, end: Hex) -> list[tuple[Hex, list[int]]]:
    shape = _shape(Hex(end.row - start.row, end.col - start.col))
    return [(Hex(start.row + row, start.col + col), leanings) for (row, col), leanings in shape]


@lru_cache(maxsize=4096)
def _shape(end: Hex) -> list[tuple[Hex, list[int]]]:
    """All lines of one length and direction are alike, so each is traced once, from the corner."""
    start, found = Hex(0, 0), []
    margin = start.col == end.col
    low, high = min(start.col, end.col) - margin, max(start.col, end.col) + margin
    run, rise = end.col - start.col, 3 * (end.row - start.row)
    # A hex whose centre leans further than any corner does from it is clear of the line.
    furthest = max(2 * abs(run), abs(run) + abs(rise))
    for row in range(min(start.row, end.row), max(start.row, end.row) + 1):
        first = low + (low + row + start.row + start.col) % 2
        lean = run * 3 * (row - start.row) + rise * start.col
        for place in [Hex(row, c) for c in range(first, high + 1, 2) if abs(lean - rise * c) <= furthest]:
            leanings = _leanings(start, end, place)
            if place not in (start, end) and min(leanings) <= 0 <= max(leanings):
                found.append((place, leanings))
    return found


def _facing(start: Hex, end: Hex) -> list[int]:
    """The sides of the end hex that the line comes in by."""
    leanings = _leanings(start, end, end)
    return [
        side
        for side in range(6)
        if leanings[side] * leanings[(side + 1) % 6] <= 0
        and end.step(side).distance(start) < end.distance(start)
    ]
