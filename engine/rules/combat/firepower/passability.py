"""Where a unit can go when a move is paid for in movement points.

Costs are in *ticks*. A movement point is one tick, or several for a unit that a road speeds.
"""

from collections.abc import Mapping
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import mask_of, members
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.movement import step
from hexwright.engine.board.tiles import Tile, bars
from hexwright.schema.model.rules import GroundType

_REMEMBERED = 1_000_000
"""Floods remembered for one move profile, times hexes on the board: a few MB."""


class MoveProfile(NamedTuple):
    unit_class: str
    vehicle: bool
    heavy: bool
    by_hexes: bool
    """Every hex costs it the same."""
    ticks: int
    ignores: tuple[str, ...]

    def cost_of(self, kind: GroundType) -> int:
        return kind.stats.vehicle_cost if self.vehicle else kind.stats.squad_cost


def felt(tile: Tile, move_profile: MoveProfile) -> list[GroundType]:
    """What lies in a hex, less what a unit ignores."""
    pairs = zip(tile.layers, tile.types, strict=True)
    return [kind for layer, kind in pairs if layer.id not in move_profile.ignores]


def _cost(tile: Tile, move_profile: MoveProfile) -> int:
    """Movement points to enter across country. 0 if it cannot be done."""
    if tile.barred_by(move_profile.unit_class):
        return 0
    pairs = [(layer.table, kind) for layer, kind in zip(tile.layers, tile.types, strict=True)]
    if bars(tile.types[0], move_profile.unit_class) and any(table == "paths" for table, _ in pairs):
        return 0
    bridges = [kind for table, kind in pairs if table == "obstacles" and kind.opens]
    kinds = bridges or [kind for table, kind in pairs if table != "paths"]
    return max(map(move_profile.cost_of, kinds))


def _stops(tile: Tile, move_profile: MoveProfile) -> bool:
    return any(
        kind.stops
        or move_profile.unit_class in kind.stops_classes
        or kind.stats.mine_dice
        or (kind.stats.entangles and not move_profile.heavy)
        or (kind.stats.traps_vehicles and move_profile.vehicle)
        for kind in felt(tile, move_profile)
    )


class Flood:
    """Every move from one hex."""

    __slots__ = ("_hexes", "arrived", "going", "passing", "paths", "within")

    def __init__(self, arrived: list[int], going: list[int]) -> None:
        self.arrived = arrived
        """The hexes that cost exactly 0, 1, 2 and more ticks to reach."""
        self.going = going
        """The same, without crossing a hedge or a stream that ends the move."""
        self.within = list(accumulate(arrived[1:], or_, initial=0))
        """The other hexes that cost no more than 0, 1, 2 and more."""
        self.passing = sum(going[1:-1])
        """The only hexes where a unit could be in the way. Further on, it just takes up its own."""
        self.paths: dict[int, tuple[int, ...]] = {}
        self._hexes: tuple[int, ...] = ()

    def hexes(self) -> tuple[int, ...]:
        """All that can be reached."""
        self._hexes = self._hexes or members(self.within[-1])
        return self._hexes


class MoveCosts:
    """One ground as one move profile finds it."""

    def __init__(
        self,
        ground: Ground,
        move_profile: MoveProfile,
        levels: tuple[int, ...],
        roads: Mapping[str, GroundType],
        climb: int,
    ) -> None:
        self.move_profile, self._grid = move_profile, ground.grid
        self.passable = ground.passability[move_profile.unit_class].passable
        self.stops = ground.mask(lambda tile: _stops(tile, move_profile))
        self.mined = ground.mask(lambda tile: any(kind.stats.mine_dice for kind in felt(tile, move_profile)))
        traps = ground.mask(lambda tile: any(kind.stats.traps_vehicles for kind in felt(tile, move_profile)))
        self.first_only = ground.first_step_only | (traps if move_profile.vehicle else 0)
        by_cost = ground.masks_by(lambda tile: _cost(tile, move_profile))
        by_cost.pop(0, None)
        self._levels: list[tuple[int, int, list[tuple[int, int]]]] = []
        for level, here in enumerate(levels):
            higher = sum(levels[level + 1 : level + 2])
            easy = sum(levels[max(0, level - 1) : level + 1])
            entering: dict[int, int] = {}
            for cost, mask in by_cost.items():
                for points, hexes in ((cost, mask & easy), (cost + climb, mask & higher)):
                    ticks = move_profile.ticks * (1 if move_profile.by_hexes else points)
                    if hexes:
                        entering[ticks] = entering.get(ticks, 0) | hexes
            if here:
                self._levels.append((here, (easy | higher) & self.passable, list(entering.items())))
        self._roads = [
            (move_profile.cost_of(kind), ground.board_cache.road(name, 0)) for name, kind in roads.items()
        ]
        edges, unit_class = ground.edges, move_profile.unit_class
        self._crossable = edges.passable[unit_class] if edges.between else None
        self._free = edges.free[unit_class] if edges.between else None
        self.halts = bool(self.stops or self._free)
        """Whether anything can end a move."""
        self._floods: dict[object, Flood] = {}
        self.unhindered: Memo[tuple[int, int], Flood] = Memo(
            lambda key: self._flood(*key, 0, {}, self.stops), _REMEMBERED // len(self._grid.hexes)
        )
        """By a hex and some ticks: the moves with nobody in the way."""
        self.costs: Memo[int, dict[int, int]] = Memo(self._costs)
        """The ticks from a hex to each neighbour that can be entered."""
        self.entering: Memo[int, list[tuple[int, int]]] = Memo(self._entering)
        """The neighbours from which a hex can be entered, each with the ticks, dearest first."""

    def onward(self, front: int, links: tuple[int, ...] | None) -> list[tuple[int, int]]:
        """Each cost of a step from some hexes, with the mask of where it leads."""
        found, grid = [], self._grid
        for level, allowed, entering in self._levels:
            if part := front & level:
                around = grid.spread(part) if links is None else step(grid, part, links)
                for ticks, mask in entering:
                    if mask := mask & around:
                        found.append((ticks, mask))
                for ticks, road in self._roads:
                    if part & road.hexes:
                        found.append((ticks, step(grid, part, road.links) & allowed))
        return found

    def _costs(self, start: int) -> dict[int, int]:
        steps = sorted(self.onward(1 << start, self._crossable), reverse=True)
        return {place: ticks for ticks, mask in steps for place in members(mask) if place != start}

    def ends_move(self, start: int, end: int) -> bool:
        """Whether what lies between two hexes stops a unit that crosses. A road goes through it."""
        return bool(self._free) and not any(
            hexes >> end & 1 for _, hexes in self.onward(1 << start, self._free)
        )

    def _entering(self, place: int) -> list[tuple[int, int]]:
        costs = self.costs
        around = members(self._grid.within[1][place])
        found = [(before, costs[before][place]) for before in around if place in costs[before]]
        return sorted(found, key=lambda each: -each[1])

    def flood(self, start: int, ticks: int, closed: int, tolls: Mapping[int, int], stops: int) -> Flood:
        """`tolls` are extra ticks for some hexes.

        The same few arise in many games, so they are remembered.
        """
        key = (start, ticks, closed, stops & ~self.stops, *tolls.items())
        if (found := self._floods.get(key)) is None:
            if len(self._floods) * len(self._grid.hexes) > _REMEMBERED:
                self._floods.clear()
            found = self._floods[key] = self._flood(start, ticks, closed, tolls, stops)
        return found

    def _flood(self, start: int, ticks: int, closed: int, tolls: Mapping[int, int], stops: int) -> Flood:
        going_on = 0 if self.mined >> start & 1 else ~stops
        going = [1 << start] + [0] * ticks
        arrived = going if self._free == self._crossable else going.copy()
        ways = [(going, self._free)] + [(arrived, self._crossable)] * (arrived is not going)
        tolled, passed, reached = mask_of(tolls), 0, 0
        for spent in range(ticks + 1):
            front = going[spent] = going[spent] & ~passed
            arrived[spent] &= ~reached
            passed, reached = passed | front, reached | arrived[spent]
            if spent:
                front &= going_on
                closed |= self.first_only
            untolled = ~(closed | tolled)
            for found, links in ways if front and spent < ticks else ():
                for cost, mask in self.onward(front, links):
                    if (total := spent + cost) <= ticks:
                        found[total] |= mask & untolled
                        for place in members(mask & tolled & ~closed) if tolled else ():
                            if total + tolls[place] <= ticks:
                                found[total + tolls[place]] |= 1 << place
        return Flood(arrived, going)

    def path(self, flood: Flood, end: int, tolls: Mapping[int, int], stops: int) -> tuple[int, ...]:
        """A cheapest way to a hex that a flood has reached, without the hex where it starts."""
        if end not in flood.paths:
            flood.paths[end] = self._path(flood, end, tolls, stops)
        return flood.paths[end]

    def _path(self, flood: Flood, end: int, tolls: Mapping[int, int], stops: int) -> tuple[int, ...]:
        way: list[int] = []
        spent = 0
        while not flood.arrived[spent] >> end & 1:
            spent += 1
        while spent:
            way.append(end)
            spent -= tolls.get(end, 0)
            for place, ticks in self.entering[end]:
                is_on_the_way = ticks <= spent and flood.going[spent - ticks] >> place & 1
                goes_on = ticks == spent or not stops >> place & 1
                if is_on_the_way and goes_on and (len(way) == 1 or not self.ends_move(place, end)):
                    break
            end, spent = place, spent - ticks
        return tuple(reversed(way))
