"""Painting terrain: by brush, by flood and by scatter."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import chain, repeat
from random import Random

from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.edits.routes import cut_paths
from hexwright.schema.model.board import UNPAINTED, VOID
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario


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
    terrain, board, legend = scenario.terrain_at(start), scenario.board, scenario.map.legend

    @cache
    def unreached(row: int) -> set[int]:
        """The columns of a row that have the terrain. The flood takes them out as it goes."""
        if not 0 <= row < board.rows:
            return set()
        ground, written = board.ground(row), scenario.map.rows[row] if row < len(scenario.map.rows) else ()
        cells = zip(
            range(board.is_short(row), board.last_col + 1, 2), chain(written, repeat(UNPAINTED)), strict=False
        )
        return {col for col, symbol in cells if (legend.get(symbol) or ground) == terrain}

    # A whole run along a row at a time, since a preview floods again after every edit.
    found: set[Hex] = set()
    pending: list[tuple[int, int]] = [start]
    while pending:
        row, left = pending.pop()
        free, right = unreached(row), left
        if left in free:
            while left - 2 in free:
                left -= 2
            while right + 2 in free:
                right += 2
            free.difference_update(run := range(left, right + 1, 2))
            found.update(Hex(row, col) for col in run)
            for beside in (row - 1, row + 1):
                touching = unreached(beside).intersection(range(left - 1, right + 2, 2))
                pending += [(beside, col) for col in touching if col - 2 not in touching]
    return found


def same_terrain(scenario: Scenario, like: Hex) -> set[Hex]:
    """Every hex of the map with the terrain of this one."""
    if not scenario.on_map(like):
        return set()
    terrain = scenario.terrain_at(like)
    return {place for place in scenario.board.hexes() if scenario.terrain_at(place) == terrain}


def voids(scenario: Scenario) -> set[Hex]:
    """The hexes that have been taken off the board. Rows that have none cost next to nothing."""
    symbols = {symbol for symbol, terrain in scenario.map.legend.items() if terrain == VOID}
    return {
        place
        for row, written in enumerate(scenario.map.rows[: scenario.board.rows])
        if not symbols.isdisjoint(written)
        for place, symbol in zip(scenario.board.row_hexes(row), written, strict=False)
        if symbol in symbols
    }


def scattered(hexes: Iterable[Hex], density: float, seed: int) -> list[Hex]:
    """About `density` of the hexes, in clumps. Seed and hex alone decide, so brushing twice adds nothing."""
    return [place for place in hexes if _luck(place, seed) < density]


@lru_cache(maxsize=1024)
def _luck(place: Hex, seed: int) -> float:
    """Seeding is slow, and a brush asks again for most of its hexes at every move."""
    own = Random(f"{seed} {place.row} {place.col}")
    if own.random() < 0.6:
        return Random(f"{seed} clump {place.row // 2} {(place.col + place.row) // 4}").random()
    return own.random()
