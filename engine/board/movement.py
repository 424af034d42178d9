"""Where a unit can go when a move is counted in hexes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from hexwright.engine.board.grid import Grid, mask_of, members
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.tiles import Tile
from hexwright.schema.model.rules import GroundType


class Way(NamedTuple):
    """One manner of moving, such as across country or by road, a step at a time."""

    arrived: list[int]
    """The hexes where a unit can be after each number of steps, from none."""
    onward: list[int]
    """Those of them from which it can go on."""
    battle_steps: int
    links: tuple[int, ...] | None = None
    """For each direction, the hexes that can be left that way. None if all can."""


class Reach(NamedTuple):
    hexes: int
    """Where the unit can end a move, other than where it is."""
    battle: int
    """Those of them from which it may then battle."""
    ways: list[Way]

    @property
    def with_a_step_left(self) -> int:
        """Where it can be with a step still in hand, as leaving the board needs."""
        mask = 0
        for way in self.ways:
            for hexes in way.onward[:-1]:
                mask |= hexes
        return mask


NO_REACH = Reach(0, 0, [])


def step(grid: Grid, mask: int, links: tuple[int, ...] | None) -> int:
    """The hexes one step from these."""
    if links is None:
        return grid.spread(mask)
    east, north_east, north_west, west, south_west, south_east = links
    down = grid.steps[-2]
    return grid.all & (
        (mask & east) << 1
        | (mask & west) >> 1
        | (mask & north_east) >> down
        | (mask & north_west) >> down + 1
        | (mask & south_west) << down
        | (mask & south_east) << down + 1
    )


def _both(one: tuple[int, ...] | None, other: tuple[int, ...] | None) -> tuple[int, ...] | None:
    return tuple(a & b for a, b in zip(one, other, strict=True)) if one and other else one or other


MoveProfile: TypeAlias = tuple[str, int, int, bool, tuple[str, ...], int, int]
"""How a unit moves: its class, its longest move, its longest with a battle after (-1 if it may not battle),
whether it ignores terrain, the terrain that it may battle from on entering, and two masks of where a rule
reverses the ground: for entering, and for stopping. A plain tuple, for speed."""


class FreeReach:
    """A move from one hex with nobody in the way."""

    __slots__ = ("passing",)

    def __init__(self, free: Reach) -> None:
        self.passing = free.with_a_step_left
        """The only hexes where a unit could be in the way. Further on, it just takes up its own."""


def reach(ground: Ground, occupied: int, start: int, move_profile: MoveProfile) -> Reach:
    """Every move from a hex. The last step of its `ways` may be to a hex that is occupied."""
    board_cache = ground.board_cache
    if altered := ground.altered:
        altered &= ground.grid.within[move_profile[1] + board_cache.road_bonus][start]
    key: object = (start, move_profile, altered, altered and ground.tiles_in(altered))
    free_reach = board_cache.entries.get(key) or board_cache.remember(
        key, FreeReach(_reach(ground, 0, start, move_profile))
    )
    in_the_way = occupied & free_reach.passing
    key = (free_reach, in_the_way)
    hexes, battle, ways = board_cache.entries.get(key) or board_cache.remember(
        key, _reach(ground, in_the_way, start, move_profile)
    )
    free = ~occupied
    return tuple.__new__(Reach, (hexes & free, battle & free, ways))  # In half the time of `Reach(...)`.


def _reach(ground: Ground, occupied: int, start: int, move_profile: MoveProfile) -> Reach:
    unit_class, steps, battle_steps, ignores_terrain, exempt, entry_reversed, stop_reversed = move_profile
    tile = ground.tiles[start]
    if steps <= 0 or unit_class in tile.fixes:
        return NO_REACH
    free = (ground.passability[unit_class].passable ^ entry_reversed) & ~occupied
    longest = steps + 99 if ignores_terrain or tile.leave_limit is None else tile.leave_limit
    manners: list[tuple[int, int, tuple[int, ...] | None]] = [(steps, battle_steps, None)]
    for road in ground.board_cache.roads:
        if road.hexes >> start & 1:
            manners.append((steps + road.bonus, battle_steps + road.bonus * (battle_steps > 0), road.links))
    stops = (0 if ignores_terrain else ground.passability[unit_class].stops) ^ stop_reversed
    hexes = battle = 0
    ways = []
    for most, fighting, links in manners:
        halts = stops & ~ground.passability[unit_class].crossings if links else stops
        for length, allowed in _lengths(ground, min(most, longest), free, ignores_terrain):
            way = _flood(ground, start, unit_class, length, allowed, fighting, links, ignores_terrain, halts)
            ways.append(way)
            for count, arrived in enumerate(way.arrived):
                hexes |= arrived
                if count <= fighting:
                    battle |= arrived
    silenced = ground.silenced[exempt] & ~ground.passability[unit_class].home
    return Reach(hexes & free, battle & free & ~silenced, ways)


def silencer(tile: Tile, unit_class: str, exempt: tuple[str, ...]) -> GroundType | None:
    """What keeps a unit that has just entered a hex from battling, if anything does."""
    if unit_class in tile.at_home:
        return None
    return tile.silenced_by(exempt)


def _lengths(ground: Ground, steps: int, free: int, ignores_terrain: bool) -> Iterator[tuple[int, int]]:
    """A short move may go anywhere; a longer one must keep off ground such as a beach."""
    if not ignores_terrain:
        for limit, hexes in ground.move_limits:
            if limit < steps:
                yield limit, free
                free &= ~hexes
    yield steps, free


def _flood(
    ground: Ground,
    start: int,
    unit_class: str,
    steps: int,
    free: int,
    battle_steps: int,
    links: tuple[int, ...] | None,
    ignores_terrain: bool,
    stops: int,
) -> Way:
    grid, edges = ground.grid, ground.edges
    unhindered = links
    if edges.between:
        links, unhindered = _both(links, edges.passable[unit_class]), _both(links, edges.free[unit_class])
    front = 1 << start
    arrived, onward = [front], [front]
    climbs = None
    if edges.slow and not ignores_terrain:
        level = tuple(~hexes for hexes in edges.slow)
        climbs, links, unhindered = _both(links, edges.slow), _both(links, level), _both(unhindered, level)
    for count in range(steps):
        if count == 1 and not ignores_terrain:
            free &= ~ground.first_step_only
        reached = (grid.spread(front) if links is None else step(grid, front, links)) & free
        if unhindered is links or ignores_terrain:
            front = reached & ~stops
        else:
            front = step(grid, front, unhindered) & reached & ~stops
        if climbs and count:
            climbed = step(grid, onward[-2], climbs) & free
            reached, front = reached | climbed, front | climbed & ~stops
        arrived.append(reached)
        onward.append(front)
    return Way(arrived, onward, battle_steps, links)


def was_stopped(ways: list[Way], end: int) -> bool:
    """Whether the ground ended the move to a hex, however the unit came."""
    for way in ways:
        for hexes in way.onward[1 : way.battle_steps + 1]:
            if hexes >> end & 1:
                return False
    return True


def steps_to(ways: Sequence[Way], end: int) -> int:
    """The length of the shortest move to a hex."""
    return min((n for way in ways for n, hexes in enumerate(way.arrived) if hexes >> end & 1), default=1)


def best_route(
    grid: Grid, ways: Sequence[Way], end: int, marked: int, *, seeking: bool = False, spare_steps: int = 0
) -> tuple[int, ...]:
    """The hexes of a move to `end` that meets the fewest `marked` ones, or the most if it is `seeking` them.

    It never gives up a battle for that. Of routes that are as good, it is the shortest.
    """

    def cost(route: tuple[int, ...]) -> int:
        return (mask_of(route) & marked).bit_count() * (-1 if seeking else 1)

    found = []
    for way in ways:
        routes: dict[int, tuple[int, ...]] = {members(way.arrived[0])[0]: ()}
        for count in range(1, len(way.arrived) - spare_steps):
            before = {
                number: route for number, route in routes.items() if way.onward[count - 1] >> number & 1
            }
            routes, in_time = {}, grid.within[len(way.arrived) - 1 - spare_steps - count][end]
            for number, route in before.items():
                for after in members(step(grid, 1 << number, way.links) & way.arrived[count] & in_time):
                    routes[after] = min(routes.get(after, (*route, after)), (*route, after), key=cost)
            if end in routes:
                gives_up = count > way.battle_steps and (seeking or not spare_steps)
                found.append((gives_up, cost(routes[end]), count, routes[end]))
    return min(found)[3] if found else (end,)
