"""Writing terrain into the map's rows, under symbols that a person can read."""

import itertools
import string
from collections.abc import Collection, Iterable, Mapping

from frozendict import frozendict

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import changed
from hexwright.schema.model.board import UNPAINTED, TerrainMap
from hexwright.schema.model.scenario import Scenario

# Where the initial would clash with a commoner terrain's, or a sign says it better.
_USUAL = {"void": "x", "open": "o", "ocean": "~", "hedgerow": "h"}


def symbol_at(terrain_map: TerrainMap, place: Hex) -> str:
    rows, index = terrain_map.rows, place.col // 2
    inside = 0 <= place.row < len(rows) and 0 <= index < len(rows[place.row])
    return rows[place.row][index] if inside else UNPAINTED


def _new_symbol(terrain: str, taken: Collection[str]) -> str:
    letters = [letter for letter in terrain if letter in string.ascii_letters]
    candidates = itertools.chain(
        _USUAL.get(terrain, ""),
        (case for letter in letters for case in (letter.upper(), letter.lower())),
        string.ascii_letters,
        (f"T{number}" for number in itertools.count(1)),
    )
    return next(symbol for symbol in candidates if symbol not in taken)


class Legend:
    """A map's legend while an edit is adding to it."""

    def __init__(self, terrain_map: TerrainMap) -> None:
        self._map = terrain_map
        self._terrain = dict(terrain_map.legend)
        self._symbols = {terrain: symbol for symbol, terrain in reversed(self._terrain.items())}

    def symbol(self, terrain: str) -> str:
        if terrain not in self._symbols:
            # A symbol that is in the rows but not in the legend must not come to mean something.
            symbol = _new_symbol(terrain, set(self._terrain).union(*self._map.rows))
            self._terrain[symbol], self._symbols[terrain] = terrain, symbol
        return self._symbols[terrain]

    def map_with(self, rows: Iterable[tuple[str, ...]], overwritten: Iterable[str]) -> TerrainMap:
        """The map with new rows. An overwritten symbol leaves the legend if that was the last of it."""
        terrain_map, new_rows = self._map, tuple(rows)
        unused = {symbol for symbol in overwritten if not any(symbol in row for row in new_rows)}
        legend = {symbol: terrain for symbol, terrain in self._terrain.items() if symbol not in unused}
        if legend != terrain_map.legend:
            terrain_map = changed(terrain_map, legend=frozendict(legend))
        return terrain_map if new_rows == terrain_map.rows else changed(terrain_map, rows=new_rows)


def with_terrain(scenario: Scenario, terrain: Mapping[Hex, str | None]) -> Scenario:
    """Set the terrain of hexes and touch nothing else. None leaves a hex as the board's face has it."""
    board, legend = scenario.board, Legend(scenario.map)
    rows = list(scenario.map.rows)
    touched: dict[int, list[str]] = {}
    overwritten = set()
    for place, wanted in terrain.items():
        if place not in board or wanted == scenario.terrain_at(place):
            continue
        symbol = UNPAINTED if wanted in (None, board.ground(place.row)) else legend.symbol(wanted or "")
        before = symbol_at(scenario.map, place)
        if symbol == before:
            continue
        if place.row not in touched:
            rows += [(UNPAINTED,) * len(board.row_hexes(row)) for row in range(len(rows), board.rows)]
            missing = board.columns - board.is_short(place.row) - len(rows[place.row])
            touched[place.row] = [*rows[place.row], *[UNPAINTED] * missing]
        touched[place.row][place.col // 2] = symbol
        overwritten.add(before)
    if not touched:
        return scenario
    for row, symbols in touched.items():
        rows[row] = tuple(symbols)
    return changed(scenario, map=legend.map_with(rows, overwritten))
