"""Square tiles of the screen, and the sprites that fall on each."""

import math
from collections.abc import Iterable, Mapping
from itertools import product
from operator import itemgetter

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter

from hexwright.editor.art.geometry import HALF_WIDTH, ROW_HEIGHT
from hexwright.editor.art.sprites import Box, Depth, Sprite, Stack
from hexwright.editor.art.stamps import Scale, Stamp, StampCache
from hexwright.schema.base.hexes import Hex

TILE = 256
"""A tile's side, in device pixels."""


def tiles_over(rect: QRect) -> list[tuple[int, int]]:
    across = range(rect.left() // TILE, rect.right() // TILE + 1)
    return [(x, y) for y in range(rect.top() // TILE, rect.bottom() // TILE + 1) for x in across]


def tile_rect(tile: tuple[int, int]) -> QRect:
    return QRect(tile[0] * TILE, tile[1] * TILE, TILE, TILE)


def areas_under(boxes: Iterable[tuple[Hex, Box]], scale: Scale) -> dict[tuple[int, int], QRect]:
    """The part of each tile that some boxes about hexes reach. Plain numbers are much quicker than Qt's."""
    found: dict[tuple[int, int], list[tuple[int, int, int, int]]] = {}
    across, down = scale.x, scale.y
    for (row, col), box in boxes:
        x, y = col * scale.column, row * scale.row
        left, right = x + math.floor(box.left * across) - 1, x + math.ceil(box.right * across)
        top, bottom = y + math.floor(box.top * down) - 1, y + math.ceil(box.bottom * down)
        for tile in product(range(left // TILE, right // TILE + 1), range(top // TILE, bottom // TILE + 1)):
            found.setdefault(tile, []).append((left, top, right, bottom))
    areas = {}
    for tile, sides in found.items():
        lefts, tops, rights, bottoms = zip(*sides, strict=True)
        around = QRect(QPoint(min(lefts), min(tops)), QPoint(max(rights), max(bottoms)))
        areas[tile] = around & tile_rect(tile)
    return areas


Placed = tuple[Depth, Sprite, int, int]
"""A sprite and its hex's centre, in pixels from the corner of a tile."""


def gather(
    stacks: Mapping[Hex, Stack], area: QRect, scale: Scale, reach: float, hidden: frozenset[Depth]
) -> list[Placed]:
    """The sprites that may touch an area, in the order of painting, placed from the corner of its tile."""
    hidden |= scale.too_fine
    column, pitch = scale
    across, down = reach / HALF_WIDTH, reach / ROW_HEIGHT
    rows = range(math.ceil(area.top() / pitch - down), math.floor((area.bottom() + 1) / pitch + down) + 1)
    cols = range(
        math.ceil(area.left() / column - across), math.floor((area.right() + 1) / column + across) + 1
    )
    left, top = area.left() // TILE * TILE, area.top() // TILE * TILE
    # A plain pair finds the same entry as a Hex, and is much quicker to make.
    by_pair: Mapping[tuple[int, int], Stack] = stacks  # type: ignore[assignment]
    if len(stacks) < len(rows) * len(cols):
        near = sorted(place for place in by_pair if place[0] in rows and place[1] in cols)
    else:
        near = [(row, col) for row in rows for col in cols if (row, col) in by_pair]
    placed = [
        (sprite.depth, sprite, place[1] * column - left, place[0] * pitch - top)
        for place in near
        for sprite in by_pair[place]
        if sprite.depth not in hidden
    ]
    placed.sort(key=itemgetter(0))
    return placed


def draw_stamps(painter: QPainter, placed: Iterable[Placed], scale: Scale, cache: StampCache) -> None:
    stamps: dict[Sprite, Stamp] = {}
    for _, sprite, x, y in placed:
        stamp = stamps.get(sprite) or stamps.setdefault(sprite, cache.get(sprite, scale))
        painter.drawPixmap(x + stamp.left, y + stamp.top, stamp.pixmap)
