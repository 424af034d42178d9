"""Wadis, long bridges and railway tracks: hexes that are entered and left by only some of their sides."""

from collections.abc import Iterator, Mapping

from hexwright.engine.board.grid import OFF, Grid
from hexwright.engine.board.tiles import Tile
from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.model.paths import Exits, deck_ends, open_ends
from hexwright.schema.model.rules import Barrier, Rules
from hexwright.schema.model.scenario import Scenario

Side = tuple[int, int, Barrier]
"""Two neighbouring hexes, and what lies between them."""


def _closed(grid: Grid, place: Hex, ends: frozenset[Direction], barrier: Barrier) -> Iterator[Side]:
    for side in Direction if ends else ():
        pair = grid.number(place), grid.number(place.step(side))
        if side not in ends and OFF not in pair:
            yield *pair, barrier


def closed_sides(
    scenario: Scenario, rules: Rules, grid: Grid, tiles: Mapping[int, Tile], networks: Mapping[str, Exits]
) -> Iterator[Side]:
    """Those of the ground that is `open_at_ends`."""
    for number, tile in tiles.items():
        for layer, kind in zip(tile.layers, tile.types, strict=True) if tile.open_at_ends else ():
            place = grid.hexes[number]
            if not kind.open_at_ends:
                continue
            if layer.table == "obstacles":
                obstacle = next(o for o in scenario.obstacles if (o.at, o.type) == (place, layer.id))
                ends = deck_ends(scenario, obstacle)
            elif layer.table == "paths":
                ends = open_ends(networks[layer.id][place])
            else:
                laying = (
                    exits
                    for name, exits in networks.items()
                    if name in rules.paths and rules.paths[name].lays
                )
                drawn = next((exits[place] for exits in laying if place in exits), ())
                alike = (side for side in Direction if scenario.terrain_at(place.step(side)) == layer.id)
                ends = open_ends(drawn or alike)
            yield from _closed(grid, place, ends, Barrier(name=f"{kind.name} side", impassable=True))


def off_the_track(rules: Rules, grid: Grid, name: str, track: Exits) -> Iterator[Side]:
    """The sides by which those that keep to a path cannot leave it."""
    path = rules.paths[name]
    others = tuple(sorted({kind.unit_class for kind in rules.units.values()}.difference(path.home_of)))
    barrier = Barrier(name=f"Away from the {path.name.lower()}", only=others, impassable=not others)
    for place, sides in track.items():
        yield from _closed(grid, place, sides, barrier)
