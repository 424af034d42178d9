"""Checks the map and the pieces on it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from hexwright.engine.base.words import counted
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.names import known_names
from hexwright.engine.language.references import unknown
from hexwright.schema.base.hexes import Hex, labels
from hexwright.schema.base.problems import Fix, Problem, quoted
from hexwright.schema.model.board import UNPAINTED
from hexwright.schema.model.scenario import Scenario


def problems(setup: Setup) -> Iterator[Problem]:
    yield from _map(setup)
    yield from _lines(setup.scenario)
    yield from _pieces(setup)


def _map(setup: Setup) -> Iterator[Problem]:
    board, terrain = setup.scenario.board, setup.scenario.map
    first_use: dict[str, tuple[int, Hex]] = {}
    if terrain.rows and len(terrain.rows) != board.rows:
        message = f"The map has {counted(len(terrain.rows), 'row')}, and the board has {board.rows}."
        yield Problem("warning", "map-size", message, ("map", "rows"))
    for row, symbols in enumerate(terrain.rows[: board.rows]):
        hexes = board.row_hexes(row)
        for symbol, place in zip(symbols, hexes, strict=False):
            first_use.setdefault(symbol, (row, place))
        if len(symbols) != len(hexes):
            message = (
                f"Row {row + 1} of the map has {counted(len(symbols), 'symbol')} for {len(hexes)} hexes. "
                "Give one for each hex, with spaces between."
            )
            yield Problem("warning", "map-size", message, ("map", "rows", row), hexes[0])
    known = known_names(setup.scenario, setup.rules)["terrain"]
    for symbol, name in terrain.legend.items():
        if name not in known:
            used_at = first_use[symbol][1] if symbol in first_use else None
            yield unknown(name, "terrain", known, ("map", "legend", symbol), used_at)
    for symbol, (row, place) in first_use.items():
        if symbol != UNPAINTED and symbol not in terrain.legend and "legend" not in terrain.extra:
            message = f"The symbol {quoted(symbol)} at {place.label} is not in the map's legend."
            yield Problem("error", "unknown-symbol", message, ("map", "rows", row), place)
    if max(board.sections, default=0) > board.last_col:
        path = ("board", "sections")
        message = f"The section lines must be numbers from 0 to {board.last_col}."
        yield Problem("warning", "section-lines", message, path, fix=Fix("Use the usual lines", path))


def _lines(scenario: Scenario) -> Iterator[Problem]:
    for number, path in enumerate(scenario.paths):
        hexes = [stop for stop in path.route if isinstance(stop, Hex)]
        if outside := [place for place in hexes if place not in scenario.board]:
            message = f"The {path.type} runs off the map at {labels(outside[:5])}."
            yield Problem("warning", "off-map", message, ("paths", number), outside[0])
        for one, other in pairwise(hexes):
            if one.distance(other) > 1:
                message = f"The {path.type} jumps from {one.label} to {other.label}, which do not touch."
                yield Problem("warning", "broken-path", message, ("paths", number), one)
    for number, edge in enumerate(scenario.edges):
        ends, fix = edge.between, Fix("Remove it", ("edges", number))
        if len(ends) != 2 or ends[0].distance(ends[1]) != 1 or not all(end in scenario.board for end in ends):
            message = (
                f"A {edge.type} runs between two neighbouring hexes of the board, not {quoted(labels(ends))}."
            )
            key = ("edges", number, "between")
            yield Problem("warning", "broken-edge", message, key, next(iter(ends), None), fix=fix)


def _pieces(setup: Setup) -> Iterator[Problem]:
    scenario, seen = setup.scenario, Counter[tuple[str, Hex]]()
    for number, obstacle in enumerate(scenario.obstacles):
        path, fix = ("obstacles", number, "at"), Fix("Remove it", ("obstacles", number))
        most = kind.stats.most if (kind := setup.rules.obstacles.get(obstacle.type)) else 1
        if not scenario.on_map(obstacle.at):
            message = f"The {obstacle.type} at {obstacle.at.label} is off the map."
            yield Problem("warning", "off-map", message, path, obstacle.at, fix=fix)
        elif seen[obstacle.type, obstacle.at] >= most:
            often = "twice" if most == 1 else f"more than {most} times"
            message = f"{obstacle.at.label} has its {obstacle.type} {often}."
            yield Problem("warning", "repeated-obstacle", message, path, obstacle.at, fix=fix)
        seen[obstacle.type, obstacle.at] += 1
    for number, label in enumerate(scenario.labels):
        if label.at not in scenario.board:
            message = f"The label {quoted(label.text)} at {label.at.label} is off the map."
            fix = Fix("Remove it", ("labels", number))
            yield Problem("warning", "off-map", message, ("labels", number, "at"), label.at, fix=fix)
