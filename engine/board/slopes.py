"""Cliffs and steep hills: the hex sides where high ground meets low."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexwright.engine.board.grid import Grid, members
from hexwright.engine.board.tiles import Tile
from hexwright.schema.model.rules import Barrier
from hexwright.schema.model.specials import Slope


class Face(NamedTuple):
    foot: int
    top: int
    slope: Slope
    barrier: Barrier


def faces(grid: Grid, tiles: Mapping[int, Tile]) -> Iterator[Face]:
    for top, tile in tiles.items():
        for kind in tile.types:
            if slope := kind.slope:
                barrier = Barrier(name=f"{kind.name} side", impassable=slope.impassable, only=slope.only)
                for foot in members(grid.within[1][top] & ~(1 << top)):
                    if tiles[foot].terrain in slope.foot if slope.foot else not tiles[foot].height:
                        yield Face(foot, top, slope, barrier)
