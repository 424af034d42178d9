"""Picking the tile for a hex, and its orientation.

An import keeps only the tiles that differ from what would be picked here. A kept tile is written back for as
long as it still gives the hex's terrain and paths.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.hexes import Direction, Hex, labels
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.editions import is_outdated, readings
from hexwright.schema.formats.m44.ground import Hexagon, terrain_of, tiles_of
from hexwright.schema.formats.m44.pieces import (
    EXPANDED,
    behaviors_on,
    courses,
    is_bridge,
    is_turnable,
    suits,
    table,
    tile_names,
)
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.board import OPEN, Board
from hexwright.schema.model.named import lineage
from hexwright.schema.model.paths import networks
from hexwright.schema.model.rules import GroundType, Rules
from hexwright.schema.model.scenario import Scenario

Tile = dict[str, Data]
Courses = Mapping[str, frozenset[Direction]]
_MEANINGFUL = ("name", "orientation", "behavior", "behavior2", "properties", "original_owner")
_NO_RULE = {"name", "description", "extends", "look", "colour"}
_DRY_LAND = "highground"
"""The tile that puts open ground on a beach."""


def _meaning(tile: Tile, *, bridged: bool = False) -> str:
    return terrain_of(Part.of(tile), Draft(Board()), bridged=bridged)


def _by_meaning(tiles: Iterable[Tile]) -> dict[str, list[Tile]]:
    found = defaultdict(list)
    for tile in tiles:
        found[_meaning(tile)].append(tile)
    return dict(found)


@cache
def _catalogue(*, behaving: bool) -> dict[str, list[Tile]]:
    """Every tile, or every tile under each behavior, by the terrain that it gives."""
    plain = [{"name": name} for name in tile_names()]
    behaviors = behaviors_on("terrain")
    return _by_meaning(
        [tile | {"behavior": each} for tile in plain for each in behaviors] if behaving else plain
    )


def _likest(terrain: str, types: Mapping[str, GroundType]) -> list[Tile]:
    """For a scenario's own type: the tiles that it extends or looks like, with the behavior that plays most like it."""
    if terrain not in types:
        return []
    own, plain, draft = types[terrain], _catalogue(behaving=False), Draft(Board())
    known = plain | _catalogue(behaving=True)
    family = [kind for kind in (*lineage(terrain, types), own.look) if kind in known and kind != OPEN]
    tiles = [known[kind] for kind in family]
    tiles += [
        [tile | {"behavior": name} for tile in plain[kind]]
        for kind in family
        for name in behaviors_on("terrain")
        if kind in plain
    ]
    kinds = [terrain_of(Part.of(each[0]), draft) for each in tiles]
    theirs = rules_for(Scenario(ruleset=EXPANDED, rules=freeze(draft.rules))).terrain

    def unlikeness(number: int) -> tuple[bool, bool, int]:
        other = theirs[kinds[number]]
        differs = {key for key, value in vars(own).items() if value != getattr(other, key)} - _NO_RULE
        return "impassable" in differs, other.look != own.look and own.look in known, len(differs)

    return tiles[min(range(len(tiles)), key=unlikeness)] if tiles else []


def _misfit(name: str, orientation: int, wanted: Courses) -> tuple[int, int]:
    """How many sides of the paths a tile leaves out, and how many it adds."""
    given, none = courses(name, orientation), frozenset[Direction]()
    return (
        sum(len(sides - given.get(path, none)) + (path not in given) for path, sides in wanted.items()),
        sum(len(sides - wanted.get(path, none)) for path, sides in given.items()),
    )


def _orientation(tile: Tile) -> int:
    return Part.of(tile)["orientation"].number(0, 12, 1) or 1


def _best(tiles: list[Tile], wanted: Courses, face: str, kept: Tile | None) -> Tile:
    if kept and _misfit(kept["name"], _orientation(kept), wanted) == (0, 0):
        return kept
    first = _orientation(kept) if kept else 1

    def rank(option: tuple[Tile, int]) -> tuple[int, ...]:
        tile, turn = option
        return *_misfit(tile["name"], turn, wanted), -1 if tile is kept else suits(tile["name"], face)

    options = [(kept, turn) for turn in (first, *range(1, 7))] if kept else []
    options += [(tile, turn) for tile in tiles for turn in range(1, 7 if wanted else 2)]
    tile, orientation = min(options, key=rank)
    unknown = {key: value for key, value in (kept or {}).items() if key not in _MEANINGFUL}
    return tile | ({"orientation": orientation} if is_turnable(tile["name"]) else {}) | unknown


class Tiler:
    def __init__(self, scenario: Scenario, rules: Rules | None = None) -> None:
        self._scenario, self._types = scenario, rules.terrain if rules else {}
        self._networks = networks(scenario.paths)
        self._bridged = {obstacle.at for obstacle in scenario.obstacles if is_bridge(obstacle.type)}
        entries = Part.of(scenario.m44.get("tiles")).items()
        self._kept = {
            scenario.board.parse(label): entry.without("hexes")
            for entry in entries
            for label in entry["hexes"].text().split()
        }
        self._own = _by_meaning(entry.without("hexes", "orientation") for entry in entries)
        self._likest: dict[str, list[Tile]] = {}
        self._picked: dict[tuple[object, ...], Tile] = {}

    def paths_at(self, place: Hex) -> dict[str, frozenset[Direction]]:
        return {path: network[place] for path, network in self._networks.items() if place in network}

    def gives(self, tile: Tile | None, place: Hex) -> bool:
        """Whether a hex's terrain is just what a tile, or the lack of one, stands for."""
        terrain = self._scenario.terrain_at(place)
        if tile is None:
            return terrain == self._scenario.board.ground(place.row)
        forms = readings(tile, outdated=is_outdated(self._scenario))
        return any(_meaning(each, bridged=place in self._bridged) == terrain for each in forms)

    def _tiles_for(self, terrain: str) -> list[Tile]:
        """The tiles that give a terrain or, failing that, the one that it is most like."""
        former = ({"name": name} for name in table("formerly") if name in tile_names())
        if is_outdated(self._scenario) and (
            tiles := [tile for tile in former if terrain in map(_meaning, readings(tile, outdated=True))]
        ):
            return tiles
        found = _catalogue(behaving=False).get(terrain) or _catalogue(behaving=True).get(terrain)
        if found := found or self._own.get(terrain):
            return found
        if terrain not in self._likest:
            self._likest[terrain] = _likest(terrain, self._types)
        return self._likest[terrain] or _catalogue(behaving=False)[OPEN]

    def tile_at(self, place: Hex) -> Tile | None:
        scenario, wanted = self._scenario, self.paths_at(place)
        terrain, ground = scenario.terrain_at(place), scenario.board.ground(place.row)
        kept = self._kept.get(place)
        if kept and not self.gives(kept, place):
            kept = None
        if terrain == ground and (ground != OPEN or not wanted):
            return kept if kept and not courses(kept["name"], 1) else None
        tiles = self._tiles_for(terrain)
        if tiles is _catalogue(behaving=False)[OPEN] and not wanted.keys() & table("courses").keys():
            return kept or (None if ground == OPEN else {"name": _DRY_LAND})
        if len(laid := set.intersection(*(set(courses(tile["name"], 1)) for tile in tiles))) == 1:
            # Every tile of water has a course, so a painted pond is joined up as well as may be.
            alike = (side for side in Direction if self._is_pond(place.step(side), terrain))
            wanted = {laid.pop(): frozenset(alike)} | wanted
        if kept:
            return _best(tiles, wanted, scenario.board.face, kept)
        key = (terrain, *wanted.items())
        if key not in self._picked:
            self._picked[key] = _best(tiles, wanted, scenario.board.face, None)
        return dict(self._picked[key])

    def _is_pond(self, place: Hex, terrain: str) -> bool:
        return self._scenario.terrain_at(place) == terrain and not self.paths_at(place)


def kept_tiles(hexagons: list[Hexagon], scenario: Scenario) -> list[Data]:
    """The terrain tiles that the map alone would not give back, with the hexes of each."""
    tiler, alike = Tiler(scenario), defaultdict[str, list[Hex]](list)
    for hexagon, tile in tiles_of(hexagons):
        is_plain = not tile.without("name", "orientation") and scenario.terrain_at(hexagon.at) in _catalogue(
            behaving=False
        )
        if not is_plain or tile.data != tiler.tile_at(hexagon.at):
            alike[json.dumps({"name": tile.name(), **tile.without("name")})].append(hexagon.at)
    return [{**json.loads(tile), "hexes": labels(alike[tile])} for tile in sorted(alike)]
