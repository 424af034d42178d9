"""Painting terrain: by brush, by flood and by scatter."""

from collections.abc import Iterable, Mapping
from random import Random

from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.edits.routes import cut_paths
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Scenario
from hexwright.schema.rules import Rules


def paint(scenario: Scenario, rules: Rules, hexes: Iterable[Hex], terrain: str | None) -> Scenario:
    """Paint one terrain, or with None bare the board's face. Void hexes are not part of the board."""
    return paint_each(scenario, rules, dict.fromkeys(hexes, terrain))


def paint_each(scenario: Scenario, rules: Rules, terrain: Mapping[Hex, str | None]) -> Scenario:
    """Paint a terrain on each hex. A path that laid the old terrain, as a river does, is cut there."""
    terrain = {place: kind for place, kind in terrain.items() if scenario.on_map(place)}
    for name, path in rules.paths.items():
        if path.lays and scenario.paths:
            covered = {place for place, kind in terrain.items() if kind != path.lays}
            scenario = cut_paths(scenario, rules, covered, name)
    return with_terrain(scenario, terrain)


def region(scenario: Scenario, start: Hex) -> set[Hex]:
    """The hexes that a flood from `start` covers: all that are joined to it by its own terrain."""
    if not scenario.on_map(start):
        return set()
    terrain = scenario.terrain_at(start)
    found, seen, pending = {start}, {start}, [start]
    while pending:
        for place in pending.pop().neighbours():
            if place not in seen:
                seen.add(place)
                if scenario.terrain_at(place) == terrain:
                    found.add(place)
                    pending.append(place)
    return found


def same_terrain(scenario: Scenario, like: Hex) -> set[Hex]:
    """Every hex of the map with the terrain of this one."""
    if not scenario.on_map(like):
        return set()
    terrain = scenario.terrain_at(like)
    return {place for place in scenario.board.hexes() if scenario.terrain_at(place) == terrain}


def scattered(hexes: Iterable[Hex], density: float, seed: int) -> list[Hex]:
    """About `density` of the hexes, in clumps. Seed and hex alone decide, so brushing twice adds nothing."""

    def chosen(place: Hex) -> bool:
        own = Random(f"{seed} {place.row} {place.col}")
        clump = Random(f"{seed} clump {place.row // 2} {(place.col + place.row) // 4}")
        return (clump if own.random() < 0.6 else own).random() < density

    return [place for place in hexes if chosen(place)]
