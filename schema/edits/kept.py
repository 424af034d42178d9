"""Moves the data kept from a .m44 file along with the board, so that it can still be exported."""

from collections.abc import Mapping

from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.hexes import Direction, Hex, labels
from hexwright.schema.base.records import changed
from hexwright.schema.edits.motion import Motion, turned_side
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Obstacle, Scenario


def kept_carried(scenario: Scenario, motion: Motion, board: Board) -> Scenario:
    """The scenario, still on its old board, with what it keeps moved to where a motion takes it on a new one."""
    if not scenario.m44:
        return scenario
    kept = dict(scenario.m44)
    for key in ("hexagons", "labels"):
        if isinstance(kept.get(key), tuple):
            kept[key] = [_moved(entry, motion) for entry in kept[key]]
    if isinstance(kept.get("tiles"), tuple):
        tiles = (
            _tile(tile, scenario.board, motion, board) for tile in kept["tiles"] if isinstance(tile, Mapping)
        )
        kept["tiles"] = [tile for tile in tiles if tile["hexes"]]
    obstacles = tuple(_obstacle(each, motion) for each in scenario.obstacles)
    return changed(scenario, m44=freeze(kept), obstacles=obstacles)


def _moved(entry: Data, motion: Motion) -> Data:
    if not (isinstance(entry, Mapping) and all(isinstance(entry.get(key), int) for key in ("row", "col"))):
        return entry
    return {**entry, **motion(Hex(entry["row"], entry["col"]))._asdict()}


def _tile(tile: Mapping[str, Data], old: Board, motion: Motion, board: Board) -> dict[str, Data]:
    places = (old.parse(label) for label in str(tile.get("hexes", "")).split())
    moved = {**tile, "hexes": labels(sorted(to for at in places if at and (to := motion(at)) in board))}
    name, turn = str(tile.get("name")), tile.get("orientation")
    if isinstance(turn, int) and turned_side(Direction.NE, motion) != Direction.NE:
        if name.endswith("airfieldX"):
            # Two runways are known by the axis that neither is on.
            moved["orientation"] = (turned_side(Direction.E.turned(turn + 1), motion) + 1) % 3 + 1
        elif name.endswith(("airfield", "trenches")):
            moved["orientation"] = turned_side(Direction.E.turned(turn - 1), motion) % 3 + 1
        elif name.startswith(("lake", "coast", "pmouth")):
            moved["orientation"] = turned_side(Direction.E.turned(turn - 1), motion) + 1
    return moved


def _obstacle(obstacle: Obstacle, motion: Motion) -> Obstacle:
    north_east = turned_side(Direction.NE, motion)
    turns = {key: obstacle.m44.get(key) for key in ("orientation", "instead_of")}
    if north_east == Direction.NE or not all(isinstance(turn, int) and turn for turn in turns.values()):
        return obstacle
    name = str(obstacle.m44.get("name", obstacle.type))
    mirrored: dict[Data, int] = {}
    if "railbridge" in name or name == "ford":
        mirrored = {2: 3, 3: 2}
    elif "bridge" in name or name == "pontoon":
        mirrored = {2: 6, 6: 2, 3: 5, 5: 3}
    elif name.startswith(("sand", "seawall")) and north_east == Direction.SE:
        mirrored = {1: 2, 2: 1}
    return changed(
        obstacle, m44=freeze({**obstacle.m44, **{key: mirrored.get(n, n) for key, n in turns.items()}})
    )
