"""How far each hex is from a goal for a squad or a vehicle, and which hexes are the best to make for."""

import heapq
from functools import lru_cache

from hexwright.engine.board.grid import Grid, members
from hexwright.engine.rules.combat.firepower.passability import MoveCosts

FAR = 200
DETOUR = 16
"""The movement points that a unit would go round, for each 1 that a hex would cost it."""
EASE = 0.4
"""The share of the pull that is left within a move of a goal which others are standing on."""
_FINE = 3
"""Grades to a movement point."""


class Way:
    __slots__ = ("points",)

    def __init__(self, points: list[float]) -> None:
        self.points = points
        """The movement points from each hex."""


@lru_cache(maxsize=1024)
def way_to(passability: MoveCosts, grid: Grid, goal: int, harms: tuple[tuple[int, float], ...]) -> Way:
    """To a goal, or to the hexes around one that is closed to a unit."""
    found: dict[int, float] = {}
    around = grid.within[1][goal]
    scale, entering = passability.move_profile.ticks, passability.entering
    delays = dict.fromkeys(members(passability.stops), 2.0)
    for mask, harm in ((passability.mined, 0.5), *harms):
        delays |= {place: delays.get(place, 0) + DETOUR * harm for place in members(mask)}
    is_open = passability.passable >> goal & 1
    queue = [(0.0, goal)] if is_open else [(1.0, p) for p in members(around & passability.passable)]
    while queue:
        points, place = heapq.heappop(queue)
        if place not in found and points < FAR:
            found[place] = points
            points += delays.get(place, 0)
            for before, ticks in entering[place]:
                if before not in found:
                    heapq.heappush(queue, (points + ticks / scale, before))
    ways, away = [0.0] * grid.all.bit_length(), grid.distance[goal]
    for place in grid.hexes:
        ways[place] = found.get(place, FAR + away[place])
    return Way(ways)


@lru_cache(maxsize=1024)
def grades(way: Way, cover: bytes, shelter: int, near: int) -> list[int]:
    """By hex: about how good it is to stand on, the lower the better. Ranking by it is quicker than valuing each.

    A die of cover counts as `shelter` movement points, and those within `near` of the goal count for less.
    """
    eased = [near - EASE * (near - points) if points < near else points for points in way.points]
    return [round(_FINE * (points - shelter * dice)) for points, dice in zip(eased, cover, strict=True)]
