"""The ground of a whole board. It never changes: blowing a bridge makes a new one."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from hexwright.engine.base.cache import K, Memo
from hexwright.engine.board.edges import Edges
from hexwright.engine.board.grid import Grid, mask_of
from hexwright.engine.board.lines import Lines
from hexwright.engine.board.passages import closed_sides, off_the_track
from hexwright.engine.board.slopes import faces
from hexwright.engine.board.tiles import NOBODY, Tile, TileLayer
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.board import VOID
from hexwright.schema.model.paths import networks
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

T = TypeVar("T")
_REMEMBERED = 2_000_000
"""Answers remembered, times hexes on the board: some 20 MB."""
_GROUNDS = 40
_SMALLEST = 113
"""On a smaller board than the standard one, an answer takes no less room."""


class Road(NamedTuple):
    """A path that speeds a move."""

    bonus: int
    hexes: int
    links: tuple[int, ...]
    """For each direction, the hexes that it leaves that way for another of its hexes."""


class Passability(NamedTuple):
    """The ground as one class finds it."""

    passable: int
    stops: int
    retreats: int
    home: int
    crossings: int
    """Where it is stopped only if it is not on a road."""


class BoardCache:
    """What every ground of one scenario has in common."""

    def __init__(self, scenario: Scenario, rules: Rules, grid: Grid) -> None:
        self.grid = grid
        self.edges = Edges(scenario, rules, grid)
        self.lines = Lines(grid, self.edges)
        self._rules = rules
        self.side_ids = [side.id for side in scenario.sides[:2]]
        self.tile: Memo[tuple[TileLayer, ...], Tile] = Memo(self._tile)
        self.has_rare_rules = False
        """Whether any tile has one of the rarer rules."""
        self.shunned: dict[str, int] = {}
        """For a class, the hexes that are next to ground that keeps it away."""
        self.networks = networks(scenario.paths)
        self.on_tracks: set[str] = set()
        """The classes in the scenario that keep to a path."""
        self.entries: dict[object, Any] = {}
        """Moves and shots already worked out, by all that they depend on. The same few arise again and again."""
        self.grounds: dict[object, Ground] = {}
        """Those that games have led to, by what hinders moves differently in each."""
        self.room = _REMEMBERED // max(_SMALLEST, len(grid.hexes))
        """How many entries are kept."""
        self.roads = [
            self.road(name, kind.move_bonus)
            for name, kind in rules.paths.items()
            if kind.move_bonus and name in self.networks
        ]
        self.road_bonus = max((road.bonus for road in self.roads), default=0)

    def _tile(self, layers: tuple[TileLayer, ...]) -> Tile:
        tile = Tile(layers, self._rules)
        self.has_rare_rules |= tile.has_rare_rules
        return tile

    def remember(self, key: object, answer: T) -> T:
        if len(self.entries) > self.room:
            self.entries.clear()
        self.entries[key] = answer
        return answer

    def road(self, name: str, bonus: int) -> Road:
        exits = self.networks[name]
        links = tuple(
            self.grid.mask(
                place
                for place, sides in exits.items()
                if side in sides and (side + 3) % 6 in exits.get(place.step(side), ())
            )
            for side in range(6)
        )
        return Road(bonus, self.grid.mask(exits), links)


class Ground:
    # A cached property makes every other attribute slow to read, unless that is a slot.
    __slots__ = (
        "__dict__",
        "above",
        "altered",
        "board_cache",
        "edges",
        "grid",
        "having",
        "hill_group",
        "passability",
        "reshaped",
        "silenced",
        "tiles",
        "where",
    )

    def __init__(
        self, board_cache: BoardCache, tiles: dict[int, Tile], where: dict[Tile, int], altered: int = 0
    ) -> None:
        self.board_cache = board_cache
        self.altered = altered
        """The mask of the hexes where moving is not as it was at set-up."""
        self.reshaped: tuple[object, ...] = ()
        """Every change since set-up that could affect sight."""
        self.grid = board_cache.grid
        self.edges = board_cache.edges
        self.tiles = tiles
        self.where = where
        """The hexes of each tile."""
        self.passability: Memo[str, Passability] = Memo(self._passability)
        self.silenced: Memo[tuple[str, ...], int] = Memo(
            lambda exempt: self.mask(lambda tile: tile.silenced_by(exempt))
        )
        """Where a unit cannot battle on the turn it enters, by the terrain that it is exempt from."""
        self.above: Memo[int, int] = Memo(lambda height: self.mask(lambda tile: tile.height > height))
        self.having: Memo[str, int] = Memo(lambda name: self.mask(lambda tile: tile.has(name)))
        """Where a terrain, obstacle or path is."""
        self.hill_group: Memo[int, int] = Memo(self._hill_group)

    def mask(self, test: Callable[[Tile], object]) -> int:
        """The hexes whose tile passes a test."""
        mask = 0
        for tile, hexes in self.where.items():
            if test(tile):
                mask |= hexes
        return mask

    def masks_by(self, key: Callable[[Tile], K]) -> dict[K, int]:
        """The hexes, sorted by something about their tiles."""
        masks: dict[K, int] = {}
        for tile, hexes in self.where.items():
            if hexes:
                masks[key(tile)] = masks.get(key(tile), 0) | hexes
        return masks

    @cached_property
    def opaque(self) -> int:
        return self.mask(lambda tile: tile.blocks_sight)

    @cached_property
    def void(self) -> int:
        return self.mask(lambda tile: tile.terrain == VOID)

    @cached_property
    def disarming(self) -> int:
        """Where no unit can battle."""
        return self.mask(lambda tile: tile.no_battle)

    @cached_property
    def towed(self) -> int:
        return self.mask(lambda tile: tile.towed)

    @cached_property
    def first_step_only(self) -> int:
        return self.mask(lambda tile: tile.first_step_only)

    @cached_property
    def move_limits(self) -> list[tuple[int, int]]:
        """Each limit on the length of a move, shortest first, with the hexes that set it."""
        masks = self.masks_by(lambda tile: tile.move_limit)
        return sorted((limit, hexes) for limit, hexes in masks.items() if limit is not None)

    @cached_property
    def hazards(self) -> tuple[int, int]:
        """Where a rule waits for a unit of each side to step."""
        return self.mask(lambda tile: tile.hazards[0]), self.mask(lambda tile: tile.hazards[1])

    @cached_property
    def closed(self) -> Memo[int, int]:
        """Where each side may not go."""
        sides = dict(enumerate(self.board_cache.side_ids))
        return Memo(
            lambda side: self.mask(lambda tile: any(k.closed_to == sides.get(side) for k in tile.types))
        )

    @cached_property
    def screens(self) -> Memo[str, int]:
        """What each class cannot fire across."""
        return Memo(lambda name: self.mask(lambda tile: any(name in kind.screens for kind in tile.types)))

    @cached_property
    def hazes(self) -> list[tuple[int, int]]:
        """Hexes that block sight only together, each mask with how many it takes."""
        masks = self.masks_by(lambda tile: max(kind.blocks_sight_from for kind in tile.types))
        return [(count, hexes) for count, hexes in masks.items() if count]

    def _passability(self, unit_class: str) -> Passability:
        passable = self.mask(lambda tile: not tile.barred_by(unit_class))
        passable &= ~self.board_cache.shunned.get(unit_class, 0)
        stops = self.mask(lambda tile: tile.stops(unit_class))
        retreats = self.mask(lambda tile: not tile.no_retreat or unit_class in tile.at_home)
        home = self.mask(lambda tile: unit_class in tile.at_home)
        crossings = stops & ~self.mask(lambda tile: tile.stops(unit_class, by_road=True))
        return Passability(passable, stops, passable & retreats, home, crossings)

    def _hill_group(self, start: int) -> int:
        group = 1 << start
        while (wider := self.grid.spread(group) & self.above[0]) != group:
            group = wider
        return group

    def tiles_in(self, mask: int) -> tuple[Tile, ...]:
        return tuple(map(self.tiles.__getitem__, self.grid.members(mask)))

    def with_layers(self, number: int, layers: tuple[TileLayer, ...]) -> "Ground":
        """The ground with one hex changed."""
        old, new = self.tiles[number], self.board_cache.tile[layers]
        where = self.where.copy()
        where[old] &= ~(1 << number)
        where[new] = where.get(new, 0) | 1 << number
        altered = self.altered | (old.hindrances != new.hindrances) << number
        ground = Ground(self.board_cache, {**self.tiles, number: new}, where, altered)
        ground.reshaped = self.reshaped + (number, new.outline) * (old.outline != new.outline)
        if old.height == new.height:
            ground.above, ground.hill_group = self.above, self.hill_group
        # No mask holds cover, so grounds that differ only in that share them all.
        twin, met = self, self.board_cache.grounds
        if old.hindrances != new.hindrances:
            if len(met) > _GROUNDS:
                met.clear()
            twin = met.setdefault((altered, ground.tiles_in(altered)), ground)
        ground.passability, ground.silenced, ground.__dict__ = twin.passability, twin.silenced, twin.__dict__
        return ground


def ground_of(scenario: Scenario, rules: Rules, grid: Grid, sides: Mapping[str, int]) -> Ground:
    """The ground as a scenario sets it up."""
    board_cache = BoardCache(scenario, rules, grid)
    occupant = {unit.at: unit.side for unit in scenario.units}
    on_top: dict[Hex, list[TileLayer]] = {}
    for name, exits in board_cache.networks.items():
        # A path that lays terrain, as a river does, only says how that terrain is drawn.
        if name in rules.paths and not rules.paths[name].lays:
            for place in exits:
                on_top.setdefault(place, []).append(TileLayer("paths", name))
    for obstacle in scenario.obstacles:
        owner = sides.get(obstacle.side or occupant.get(obstacle.at, ""), NOBODY)
        on_top.setdefault(obstacle.at, []).append(TileLayer("obstacles", obstacle.type, owner))
    tiles, numbers = {}, dict[Tile, list[int]]()
    for number, place in grid.hexes.items():
        tile = board_cache.tile[TileLayer("terrain", scenario.terrain_at(place)), *on_top.get(place, ())]
        if (bare := tile.types[0].if_bare) in rules.terrain and not any(
            layer.table == "paths" or kind.opens for layer, kind in zip(tile.layers, tile.types, strict=True)
        ):
            tile = board_cache.tile[TileLayer("terrain", bare), *tile.layers[1:]]
        tiles[number] = tile
        numbers.setdefault(tile, []).append(number)
    where = {tile: mask_of(found) for tile, found in numbers.items()}
    for tile, hexes in where.items():
        for name in (name for kind in tile.types for name in kind.keeps_away):
            board_cache.shunned[name] = board_cache.shunned.get(name, 0) | grid.spread(hexes)
    if any(kind.slope for tile in where for kind in tile.types):
        for face in faces(grid, tiles):
            board_cache.edges.add_slope(face)
    closed = list(closed_sides(scenario, rules, grid, tiles, board_cache.networks))
    troops = (*scenario.units, *(each for group in scenario.reinforcements for each in group.units))
    classes = {rules.units[each.type].unit_class for each in troops if each.type in rules.units}
    for name, track in board_cache.networks.items():
        if name in rules.paths and (bound := classes.intersection(rules.paths[name].home_of)):
            board_cache.on_tracks |= bound
            closed += off_the_track(rules, grid, name, track)
    for side in closed:
        board_cache.edges.add(*side)
    return Ground(board_cache, tiles, where)
