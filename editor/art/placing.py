"""Finding room for names and tags, so that none covers a unit or another."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeAlias

from hexwright.editor.art.geometry import HALF_WIDTH, ROW_HEIGHT
from hexwright.editor.art.sprites import Box
from hexwright.schema.base.hexes import Hex

Find: TypeAlias = Callable[[float, float, float, float], tuple[float, float]]
"""Given where a caption would like its middle and half its width and height, says where it goes."""

_CELL = 128
_NEAR, _FARTHEST = 72, 450


def as_wished(x: float, y: float, across: float, down: float) -> tuple[float, float]:
    return x, y


@cache
def _moves() -> list[tuple[int, int]]:
    """The nearest first. A caption is wide, so it still reads as its hex's after a longer move sideways."""
    fine = [(x, y) for x in range(-_NEAR, _NEAR + 1, 12) for y in range(-_NEAR - 12, _NEAR + 13, 4)]
    coarse = [
        (x, y) for x in range(-_FARTHEST, _FARTHEST + 1, 30) for y in range(-_FARTHEST, _FARTHEST + 1, 15)
    ]
    return sorted({*fine, *coarse}, key=lambda move: (0.7 * move[0] ** 2 + move[1] ** 2, -move[1], -move[0]))


def _cells(left: float, top: float, right: float, bottom: float) -> Iterator[tuple[int, int]]:
    for x in range(int(left // _CELL), int(right // _CELL) + 1):
        for y in range(int(top // _CELL), int(bottom // _CELL) + 1):
            yield x, y


class Room:
    """The parts of the map that are taken, besides those that are in the room `beneath`."""

    def __init__(self, beneath: "Room | None" = None) -> None:
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)
        self._beneath = beneath

    def take(self, place: Hex, box: Box) -> None:
        x, y = place[1] * HALF_WIDTH, place[0] * ROW_HEIGHT
        taken = Box(box.left + x, box.top + y, box.right + x, box.bottom + y)
        for cell in _cells(*taken):
            self._taken[cell].append(taken)

    def _in_the_way(self, left: float, top: float, right: float, bottom: float) -> Box | None:
        for cell in _cells(left, top, right, bottom):
            for box in self._taken.get(cell, ()):
                if left < box[2] and box[0] < right and top < box[3] and box[1] < bottom:
                    return box
        return self._beneath._in_the_way(left, top, right, bottom) if self._beneath else None

    def near(self, place: Hex) -> Find:
        """Finds room for the captions of a hex, and takes it."""

        def find(x: float, y: float, across: float, down: float) -> tuple[float, float]:
            left, top = place[1] * HALF_WIDTH + x - across, place[0] * ROW_HEIGHT + y - down
            right, bottom, last = left + 2 * across, top + 2 * down, None
            for dx, dy in _moves():
                # What was in the way of the last try mostly still is.
                if (
                    last
                    and left + dx < last[2]
                    and last[0] < right + dx
                    and top + dy < last[3]
                    and last[1] < bottom + dy
                ):
                    continue
                if not (last := self._in_the_way(left + dx, top + dy, right + dx, bottom + dy)):
                    x, y = x + dx, y + dy
                    break
            self.take(place, Box(x - across, y - down, x + across, y + down))
            return x, y

        return find
