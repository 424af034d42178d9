"""How many enemies are near each hex, and the fire to expect from them.

All hexes are counted at once: each has 16 bits of one long integer, and each enemy adds its pattern to that.
"""

import sys
from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import Grid
from hexwright.engine.board.tiles import Tile

Shelters: TypeAlias = Memo[Tile, tuple[int, Memo[int, float]]]

AT_TWO, AT_THREE = 2.3, 1.5
"""The dice to expect from an enemy two and three hexes off."""
SHELTER = 1.25
"""The dice that each point of cover is as good as, since the enemy will rather attack elsewhere."""
CROWD = 0.4
"""The share of the dice beyond four that will be rolled."""
_RING = 32
"""More than the hexes of any ring, so that the counts of the three do not run into each other."""


@lru_cache(maxsize=4)
def _patterns(grid: Grid) -> Memo[int, tuple[int, int]]:
    """What a unit in each hex adds to the count, and how far up it goes."""

    def pattern(centre: int) -> tuple[int, int]:
        near, distance = grid.members(grid.within[3][centre]), grid.distance[centre]
        lanes = (_RING ** max(0, distance[place] - 1) << 16 * (place - near[0]) for place in near)
        return sum(lanes), 16 * near[0]

    return Memo(pattern)


def crowding(grid: Grid, enemy: int) -> Sequence[int]:
    """By hex number: the `enemy` hexes at one, two and three steps, as one number. 0 where there are none."""
    total, patterns = 0, _patterns(grid)
    while enemy:
        place = enemy.bit_length() - 1
        pattern, shift = patterns[place]
        total, enemy = total + (pattern << shift), enemy ^ 1 << place
    found = array("H", total.to_bytes(2 * grid.all.bit_length(), sys.byteorder))
    return found if sys.byteorder == "little" else found[::-1]


@lru_cache(maxsize=64)
def _incoming(cover: int) -> Memo[int, float]:
    def dice_from(crowd: int) -> float:
        one, two, three = crowd % _RING, crowd // _RING % _RING, crowd // _RING**2
        dice = (
            one * max(0, 3 - SHELTER * cover)
            + two * max(0, AT_TWO - SHELTER * cover)
            + three * max(0, AT_THREE - SHELTER * cover)
        )
        # Not all of them will come.
        return dice if dice < 4 else 4 + CROWD * (dice - 4)

    return Memo(dice_from)


@lru_cache(maxsize=32)
def shelters(side: int, unit_class: str) -> Shelters:
    """By tile: the flags that a side may ignore there, and the dice to expect from each crowding by a class."""
    return Memo(lambda tile: (tile.flags[side], _incoming(tile.cover[side, unit_class, 0].amount)), 500)
