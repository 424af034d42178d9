"""A ground as squads find it: its levels, cover, sight and movement costs."""

from typing import Any, NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import members
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.tiles import Tile
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import OPAQUE
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.combat.firepower.passability import MoveCosts, MoveProfile
from hexwright.engine.rules.combat.firepower.settings import Numbers
from hexwright.engine.rules.combat.firepower.sight import Rays, Sightlines
from hexwright.schema.model.squads import GroundStats

FARTHEST = 30
"""No line of sight is longer than this."""
_KEPT = 32


class Shelter(NamedTuple):
    """What a hex does for the units in it."""

    cover: int
    squad_cover: int
    """The whole cover of a squad that is in no fortification."""
    shell_loss: int
    """How much of the cover is no use against area attacks."""
    gun_cover: int
    building: bool
    fortifications: tuple[str, ...]
    """Best first."""
    name: str
    hampers: bool
    """Whether anything in it can halve a unit's firepower."""


def _shelter(tile: Tile) -> Shelter:
    stats = {layer: kind.stats for layer, kind in zip(tile.layers, tile.types, strict=True)}
    forts = sorted(
        (layer for layer in tile.layers if stats[layer].fortification), key=lambda layer: -stats[layer].cover
    )
    open_to_all = [kind for kind in tile.types if not kind.stats.fortification]
    cover = sum(kind.stats.cover for kind in open_to_all)
    return Shelter(
        cover,
        cover + sum(kind.stats.squad_cover for kind in open_to_all),
        sum(kind.stats.cover for kind in open_to_all if kind.stats.open_to_shells),
        max((stats[layer].gun_cover for layer in forts), default=0),
        any(kind.stats.building for kind in open_to_all),
        tuple(layer.id for layer in forts),
        " and ".join(kind.name.lower() for kind in open_to_all if kind.stats.cover or kind.stats.squad_cover),
        any(kind.stats.entangles or kind.stats.mine_dice for kind in tile.types),
    )


def _hinders(tile: Tile) -> tuple[str, ...]:
    """What in a hex bears on moving. Smoke and trenches do not, so they leave every `MoveCosts` as it was."""
    plain = GroundStats()
    return tuple(
        layer.id
        for layer, kind in zip(tile.layers, tile.types, strict=True)
        if layer.table != "obstacles"
        or any((kind.impassable, kind.only, kind.stops, kind.stops_classes, kind.opens, kind.first_step_only))
        or any((kind.height, kind.stats.entangles, kind.stats.traps_vehicles, kind.stats.mine_dice))
        or (kind.stats.squad_cost, kind.stats.vehicle_cost) != (plain.squad_cost, plain.vehicle_cost)
    )


class Land:
    def __init__(self, ground: Ground, lands: "Lands", screened: int = 0) -> None:
        """`screened` is the mask of the hexes where markers block sight."""
        self.tiles = ground.tiles
        self.shelter = lands.shelters
        heights = ground.masks_by(lambda tile: tile.height)
        levels = tuple(heights.get(level, 0) for level in range(max(heights) + 1))
        self.sight = lands.sights[levels, ground.opaque | screened, ground.void]
        self.seen = self.sight.seen
        self.lifting = ground.mask(lambda tile: any(kind.stats.lifts for kind in tile.types[1:]))
        self.blowable = ground.mask(lambda tile: any(kind.stats.blown_by for kind in tile.types[1:]))
        self.covers = ground.masks_by(lambda tile: lands.shelters[tile].cover)
        """The hexes with each amount of cover."""
        cover = bytearray(ground.grid.all.bit_length())
        for dice, hexes in self.covers.items():
            for place in members(hexes) if dice else ():
                cover[place] = min(dice, 255)
        self.cover = bytes(cover)
        """The same, by hex. As bytes it is a quick key, and equal for lands that differ in other ways."""
        rules = lands.setup.rules
        roads = {name: rules.paths[name] for name in ground.board_cache.networks if name in rules.paths}
        roads = {name: kind for name, kind in roads.items() if not kind.lays}
        self.passability: Memo[MoveProfile, MoveCosts] = lands.move_costs.setdefault(
            frozenset(ground.masks_by(lands.hindrances.__getitem__).items()),
            Memo(
                lambda move_profile: MoveCosts(ground, move_profile, levels, roads, lands.numbers.climb_cost)
            ),
        )


class Lands(dict[Ground | tuple[Ground, int], Land]):
    """The land of each ground. Those that differ only in, say, a trench share their sight and movement costs."""

    def __init__(self, setup: Setup, numbers: Numbers) -> None:
        super().__init__()
        self.setup, self.numbers = setup, numbers
        self.shelters, self.hindrances = Memo(_shelter), Memo(_hinders)
        rays, ground = Rays(setup.grid), setup.ground
        has_hedges = any(kind.blocks_sight for kinds in ground.edges.between.values() for kind in kinds)
        hedges = ground.board_cache.lines if has_hedges else None
        self.sights: Memo[tuple[tuple[int, ...], int, int], Sightlines] = Memo(
            lambda key: Sightlines(setup.grid, rays, hedges, *key, FARTHEST)
        )
        self.move_costs: dict[object, Memo[MoveProfile, MoveCosts]] = {}

    def __missing__(self, ground: Ground | tuple[Ground, int]) -> Land:
        # The first of each is that of the ground at set-up, which every game needs again.
        caches: tuple[dict[Any, Any], ...] = (self, self.sights, self.move_costs)
        for cache in caches:
            for key in list(cache)[1:] if len(cache) > _KEPT else ():
                cache.pop(key, None)
        land = self[ground] = (
            Land(ground[0], self, ground[1]) if isinstance(ground, tuple) else Land(ground, self)
        )
        return land


def land_of(game: Game) -> Land:
    combat: Any = game.combat
    land: Land = combat.lands[(game.ground, game.state[OPAQUE]) if OPAQUE in game.state else game.ground]
    return land
