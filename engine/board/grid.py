"""Hexes as numbers, and sets of hexes as the bits of one integer (a *mask*).

Hexes are numbered so that a step in a given direction always adds the same amount. Finding the neighbours
of a whole set is then a few shifts, and a unit's whole move a few of those.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from itertools import pairwise
from operator import getitem, or_
from typing import TypeAlias

from hexwright.engine.base.cache import Memo
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.board import PARTS, Board

OFF = -1
"""The number of no hex."""
ByHex: TypeAlias = list[int] | Memo[int, int]
"""A number for each hex. A list is quicker to read, but on a large board only those asked for are worked out."""


def members(mask: int) -> tuple[int, ...]:
    """The numbers in a mask, lowest first."""
    return _small_members(mask) if mask < _SMALL else _members(mask)


def _members(mask: int) -> tuple[int, ...]:
    found = []
    while mask:
        highest = mask.bit_length() - 1
        found.append(highest)
        mask ^= 1 << highest
    return tuple(reversed(found))


def _in_byte(place: int) -> Memo[int, tuple[int, ...]]:
    return Memo(lambda byte: _members(byte << 8 * place))


_BYTES = [_in_byte(place) for place in range(56)]
_SMALL = 1 << 8 * len(_BYTES)
_FEW = 8


@lru_cache(maxsize=20_000)
def _small_members(mask: int) -> tuple[int, ...]:
    if mask.bit_count() < _FEW:
        return _members(mask)
    first = (mask & -mask).bit_length() - 1 >> 3
    mask >>= 8 * first
    return sum(map(getitem, _BYTES[first:], mask.to_bytes(mask.bit_length() // 8 + 1, "little")), ())


def mask_of(numbers: Iterable[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


def _by_name(board: Board, sections: tuple[int, ...]) -> dict[str, int]:
    flank = round(len(sections) / 3)
    parts = (sections[:flank], sections[flank:-flank], sections[-flank:])
    named = {name: reduce(or_, part, 0) for name, part in zip(PARTS, parts, strict=True)}
    return named | dict(zip(board.section_names, sections, strict=True))


class Grid:
    def __init__(self, board: Board) -> None:
        # An odd width keeps the steps constant, and its two spare columns keep them from wrapping round.
        width = board.last_col + 3
        self.numbers = {place: (place.row * width + place.col) // 2 for place in board.hexes()}
        self.hexes = {number: place for place, number in self.numbers.items()}
        self.labels = {number: place.label for number, place in self.hexes.items()}
        self.all = mask_of(self.hexes)
        self.members: Callable[[int], tuple[int, ...]] = _small_members if self.all < _SMALL else _members
        """As `members`, and quicker, for a mask of this board's hexes."""
        self._down = width // 2
        self.steps = (1, -self._down, -self._down - 1, -1, self._down, self._down + 1)
        """What a step in each `Direction` adds to a hex's number."""
        self.sections = tuple(
            mask_of(number for number, place in self.hexes.items() if low <= place.col <= high)
            for low, high in pairwise((0, *board.section_lines, board.last_col))
        )
        """The sections, from the left as the board is drawn."""
        self.section_names = board.section_names
        self.areas = {
            seat: _by_name(board, self.sections[::step]) for seat, step in (("bottom", 1), ("top", -1))
        }
        """The mask of each section, and of the left, centre and right, as each seat names them."""
        self.distance: Memo[int, ByHex] = Memo(self._distances_from)
        self.within: Memo[int, ByHex] = Memo(self._discs)
        """`within[radius][hex]` is the mask of the hexes that near, the middle one too."""

    def _distances_from(self, start: int) -> ByHex:
        if self.all >= _SMALL:
            return Memo(lambda end: self.hexes[start].distance(self.hexes[end]))
        found, (row, col) = [0] * self.all.bit_length(), self.hexes[start]
        for number, (other_row, other_col) in self.hexes.items():
            rows, cols = abs(other_row - row), abs(other_col - col)
            found[number] = rows if rows > cols else (rows + cols) // 2
        return found

    def _discs(self, radius: int) -> ByHex:
        if self.all >= _SMALL:
            return Memo(lambda centre: self.widened(1 << centre, radius))
        return [self.widened(1 << centre, radius) for centre in range(self.all.bit_length())]

    def number(self, place: Hex) -> int:
        return self.numbers.get(place, OFF)

    def mask(self, places: Iterable[Hex]) -> int:
        """The mask of those of the hexes that are on the board."""
        return mask_of(self.numbers[place] for place in places if place in self.numbers)

    def places(self, mask: int) -> list[Hex]:
        return [self.hexes[number] for number in members(mask)]

    def label(self, number: int) -> str:
        return self.labels.get(number, "off the map")

    def spread(self, mask: int) -> int:
        """The hexes with their neighbours."""
        pair = mask | mask << 1
        return (pair | mask >> 1 | pair << self._down | pair >> self._down + 1) & self.all

    def nearest(self, start: int, mask: int, order: int) -> int:
        """Of some hexes, of which there must be one. A tie goes to the first, or if `order` is -1, to the last."""
        for radius in range(4):
            if near := mask & self.within[radius][start]:
                return (near & -near if order > 0 else near).bit_length() - 1
        return min(self.members(mask)[::order], key=self.distance[start].__getitem__)

    def widened(self, mask: int, steps: int) -> int:
        for _ in range(steps):
            if (mask := self.spread(mask)) == self.all:
                break
        return mask


@lru_cache(maxsize=4)
def grid_of(board: Board) -> Grid:
    """The grid of a board. Games on the same board share it, and all that it has worked out."""
    return Grid(board)
