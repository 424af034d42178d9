"""Hex coordinates, labels and shapes.

Hexes are pointy-top. Columns are doubled: east is two columns on, south-east one row and one column.
So moving a shape is plain addition, whichever row it starts on.
"""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple


class Direction(IntEnum):
    """The six sides of a hex, anticlockwise from east."""

    E = 0
    NE = 1
    NW = 2
    W = 3
    SW = 4
    SE = 5

    def turned(self, steps: int) -> "Direction":
        """The direction `steps` sixths of a turn anticlockwise from this one."""
        return Direction((self + steps) % 6)

    @property
    def opposite(self) -> "Direction":
        return self.turned(3)


_STEPS = ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1))
_DIRECTIONS = dict(zip(_STEPS, Direction, strict=True))
_LABEL = re.compile(r"([A-Za-z]{1,3})([1-9][0-9]{0,3})")
LABEL_PATTERN = _LABEL.pattern


class Hex(NamedTuple):
    """A hex: its row from the top, and its doubled column from the left."""

    row: int
    col: int

    @property
    def label(self) -> str:
        """The name that designers use, such as `G5`."""
        if self.row < 0 or self.col < 0:
            return "off the map"
        return f"{column_letters(self.col // 2)}{self.row + 1}"

    def step(self, direction: int) -> "Hex":
        rows, cols = _STEPS[direction]
        return Hex(self.row + rows, self.col + cols)

    def neighbours(self) -> list["Hex"]:
        """The six hexes around, in the order of `Direction`."""
        return [Hex(self.row + rows, self.col + cols) for rows, cols in _STEPS]

    def direction_to(self, other: "Hex") -> Direction | None:
        """The side that the two hexes share, or None if they do not touch."""
        return _DIRECTIONS.get((other.row - self.row, other.col - self.col))

    def distance(self, other: "Hex") -> int:
        rows, cols = abs(self.row - other.row), abs(self.col - other.col)
        return rows + max(0, (cols - rows) // 2)

    def shifted(self, rows: int, cols: int) -> "Hex":
        return Hex(self.row + rows, self.col + cols)

    def rotated(self, centre: "Hex", steps: int) -> "Hex":
        """This hex after `steps` sixths of a turn anticlockwise about `centre`."""
        rows, cols = self.row - centre.row, self.col - centre.col
        for _ in range(steps % 6):
            rows, cols = (rows - cols) // 2, (cols + 3 * rows) // 2
        return centre.shifted(rows, cols)


NOWHERE = Hex(-99, -99)
"""Where a piece lies when its file gives no hex that can be read."""


def column_letters(index: int) -> str:
    """A for 0, Z for 25, then AA, AB and so on."""
    letters = ""
    while index >= 0:
        letters = chr(ord("A") + index % 26) + letters
        index = index // 26 - 1
    return letters


def parse_label(label: str, *, first_row_short: bool = False) -> Hex | None:
    """The hex that a label in any letter case names, or None if it is no label."""
    match = _LABEL.fullmatch(label.strip())
    if not match:
        return None
    index = 0
    for letter in match[1].upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    row = int(match[2]) - 1
    return Hex(row, 2 * (index - 1) + (row + first_row_short) % 2)


def label_from_bottom(place: Hex, rows: int) -> str:
    """A hex as .m44 files name it: rows count from the bottom, and short rows have small letters."""
    letters = column_letters(place.col // 2)
    return f"{letters.lower() if place.col % 2 else letters}{rows - place.row}"


def labels(hexes: Iterable[Hex]) -> str:
    return " ".join(place.label for place in hexes)


def disc(centre: Hex, radius: int) -> Iterator[Hex]:
    """Every hex within `radius` of the centre, in reading order."""
    for rows in range(-radius, radius + 1):
        span = 2 * radius - abs(rows)
        for cols in range(-span, span + 1, 2):
            yield centre.shifted(rows, cols)


def line(start: Hex, end: Hex) -> list[Hex]:
    """The straightest unbroken chain of hexes from one to the other, both included."""
    rows, cols = end.row - start.row, end.col - start.col

    def drift(place: Hex) -> int:
        return abs(cols * (place.row - start.row) - rows * (place.col - start.col))

    chain = [start]
    for left in reversed(range(start.distance(end))):
        chain.append(min((n for n in chain[-1].neighbours() if n.distance(end) == left), key=drift))
    return chain


def middle_of(hexes: Iterable[Hex]) -> Hex:
    """The one of some hexes that is nearest to their centre."""
    places = sorted(hexes)
    row, col = (sum(values) / len(places) for values in zip(*places, strict=True))
    return min(places, key=lambda place: 3 * (place.row - row) ** 2 + (place.col - col) ** 2)
