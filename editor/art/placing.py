"""Finding room for names and tags, so that none covers a unit or another."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice, product
from typing import TypeAlias

from hexwright.editor.art.geometry import HALF_WIDTH, ROW_HEIGHT
from hexwright.editor.art.sprites import Box
from hexwright.schema.base.hexes import Hex

Find: TypeAlias = Callable[[float, float, float, float], tuple[float, float]]
"""Given where a caption would like its middle and half its width and height, says where it goes."""
_Boxes: TypeAlias = dict[tuple[int, int], list[Box]]
"""By the cells of a coarse grid that they reach into."""

_CELL, _RIM = 128, 34
_NUDGE, _NEAR, _FARTHEST = 24, 84, 450
_PATIENCE = 60
"""How many free places are passed over because a pointer from there would strike another caption through."""


def as_wished(x: float, y: float, across: float, down: float) -> tuple[float, float]:
    return x, y


@cache
def _steps(reach: int) -> list[tuple[int, int]]:
    """The shortest first. A caption is wide, so it still reads as its hex's after a longer step sideways."""
    near = min(reach, _NEAR)
    fine = [(x, y) for x in range(-near, near + 1, 12) for y in range(-near, near + 1, 4)]
    coarse = [(x, y) for x in range(-reach, reach + 1, 30) for y in range(-reach, reach + 1, 15)]
    steps = {*fine, *coarse} if reach > near else fine
    return sorted(steps, key=lambda step: (0.7 * step[0] ** 2 + step[1] ** 2, -step[1], -step[0]))


def _pointer(box: Box) -> Iterator[Box]:
    """Spots along the way from a caption to the rim of a counter."""
    x, y = max(box.left + 9, min(0, box.right - 9)), max(box.top, min(0, box.bottom))
    far = math.hypot(x, y)
    for along in range(_RIM, int(far) - 4, 10):
        yield Box(x * along / far - 2, y * along / far - 2, x * along / far + 2, y * along / far + 2)


def _about(place: Hex, box: Box) -> Box:
    x, y = place[1] * HALF_WIDTH, place[0] * ROW_HEIGHT
    return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)


def _cells(left: float, top: float, right: float, bottom: float) -> Iterator[tuple[int, int]]:
    return product(
        range(int(left // _CELL), int(right // _CELL) + 1), range(int(top // _CELL), int(bottom // _CELL) + 1)
    )


class Room:
    """The parts of the map that are taken, besides those that are in the room `beneath`."""

    def __init__(self, beneath: "Room | None" = None) -> None:
        self._pieces: _Boxes = defaultdict(list)
        self._by_hex: dict[Hex, list[Box]] = {}
        self._captions: _Boxes = defaultdict(list)
        self._all_captions: list[_Boxes] = [self._captions, *(beneath._all_captions if beneath else ())]
        self._all: list[_Boxes] = [self._pieces, self._captions, *(beneath._all if beneath else ())]

    def put(self, place: Hex, boxes: Iterable[Box]) -> None:
        """Note what the pieces of a hex now cover."""
        for box in self._by_hex.pop(place, ()):
            for cell in _cells(*box):
                self._pieces[cell].remove(box)
        self._by_hex[place] = [_about(place, box) for box in boxes]
        for box in self._by_hex[place]:
            _add(self._pieces, box)

    def clear_captions(self) -> None:
        self._captions.clear()

    def near(self, place: Hex) -> Find:
        """Finds room for the captions of a hex, and takes it."""

        def is_in_sight(box: Box) -> bool:
            return not any(_in_the_way(self._all_captions, _about(place, spot)) for spot in _pointer(box))

        def find(x: float, y: float, across: float, down: float) -> tuple[float, float]:
            wished = _about(place, Box(x - across, y - down, x + across, y + down))
            # Most are just where they wish to be, and a stroke of the brush places them all again.
            if abs(y) - down < _RIM and not _in_the_way(self._all, wished):
                _add(self._captions, wished)
                return x, y
            first = None
            for box in islice(self._free(place, x, y, across, down), _PATIENCE):
                first = first or box
                if is_in_sight(box):
                    break
            else:
                box = first or Box(x - across, y - down, x + across, y + down)
            for each in (box, *_pointer(box)):
                _add(self._captions, _about(place, each))
            return round(box.left + across, 3), round(box.top + down, 3)

        return find

    def _free(self, place: Hex, x: float, y: float, across: float, down: float) -> Iterator[Box]:
        """Free places about a hex: those close to the one that is wished for, and then the nearest to the hex."""
        nudged = ((x + dx, y + dy) for dx, dy in _steps(_NUDGE))
        middle_x, middle_y, last = place[1] * HALF_WIDTH, place[0] * ROW_HEIGHT, None
        for at_x, at_y in chain(nudged, _steps(_FARTHEST)):
            left, top = middle_x + at_x - across, middle_y + at_y - down
            right, bottom = left + 2 * across, top + 2 * down
            # What was in the way of the last try mostly still is.
            if last and left < last[2] and last[0] < right and top < last[3] and last[1] < bottom:
                continue
            if not (last := _in_the_way(self._all, Box(left, top, right, bottom))):
                yield Box(at_x - across, at_y - down, at_x + across, at_y + down)


def _add(boxes: _Boxes, box: Box) -> None:
    for cell in _cells(*box):
        boxes[cell].append(box)


def _in_the_way(taken: list[_Boxes], wanted: Box) -> Box | None:
    left, top, right, bottom = wanted
    for cell in _cells(*wanted):
        for boxes in taken:
            for box in boxes.get(cell, ()):
                if left < box[2] and box[0] < right and top < box[3] and box[1] < bottom:
                    return box
    return None
