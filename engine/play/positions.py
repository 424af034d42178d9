"""A game's position as plain data. Waiting steps are left out, so play goes on only from between rounds."""

import contextlib
import dataclasses
from functools import lru_cache
from operator import attrgetter
from typing import Any

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF
from hexwright.engine.board.tiles import TileLayer
from hexwright.engine.core.actions import Event
from hexwright.engine.core.attacks import Attack
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import Placed
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.formulas.values import Played
from hexwright.engine.language.shorthand.events import ADVANTAGES, RALLY_BONUS
from hexwright.engine.play.step_records import changed_ground, given_fields, number_of
from hexwright.engine.rules.combat.firepower.moving import Progress
from hexwright.engine.rules.combat.firepower.profiles import Condition, Profile
from hexwright.engine.rules.command.actions.resources import Held, Resources
from hexwright.engine.rules.command.points.pools import Pool
from hexwright.engine.rules.hosted.roster import Entrant, Go, Hosting
from hexwright.engine.rules.hosted.squads import Squad
from hexwright.schema.base.data import Data
from hexwright.schema.base.records import read_record, write_record
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.rules import UnitType
from hexwright.schema.model.scenario import Troops

_TUPLES: dict[str, Any] = {
    "orders": Orders,
    "condition": Condition,
    "progress": Progress,
    "played-card": Played,
    "command-pool": Pool,
    "strategy-card": Held,
    "resources": Resources,
    "entrant": Entrant,
    "go": Go,
    "hosting": Hosting,
    "squad": Squad,
    "marker": Placed,
    "attack": Attack,
    "proposal": Event,
}
"""The only classes that a file can ask for, by their names in files. These outlast the names in Python."""
_COLLECTIONS: dict[str, Any] = {"list": list, "set": frozenset, "map": dict}
_NAMES = {kind: name for name, kind in (_TUPLES | _COLLECTIONS).items()}
_POOL_COUNTERS = {"advantages": ADVANTAGES, "rally_bonus": RALLY_BONUS}
_COUNTS = ("round", "turns", "active")
_UNIT_DEFAULTS = {
    field.name: field.default
    for field in dataclasses.fields(Piece)
    if field.name not in ("number", "troops", "kind", "hex")
}
_unit_values = attrgetter(*_UNIT_DEFAULTS)
_PLAIN = {str, int, bool, float, type(None)}
_UNREADABLE = (LookupError, TypeError, AttributeError)


def write_position(game: Game) -> dict[str, Data]:
    return {
        **{name: getattr(game, name) for name in _COUNTS},
        "scores": game.scores,
        "dice": f"{game.dice.state:x}",
        "shuffler": f"{game.shuffler.state:x}",
        "supplied": game.supplied,
        "ground": changed_ground(game),
        "units": [_write_unit(game.setup, piece) for piece in game.pieces],
        "stacked": game.stacked(),
        "state": [[_write(key), _write(value)] for key, value in game.state.items()],
    }


def read_position(setup: Setup, seed: int, data: dict[str, Data], *, to_show: bool = False) -> Game:
    """Raises if a value cannot be read. In a position that is only `to_show`, it is as at set-up instead."""
    game, lenient = Game(setup, seed, started=to_show), contextlib.suppress(*_UNREADABLE * to_show)
    for name in _COUNTS:
        setattr(game, name, int(data[name]))
    game.scores, game.supplied = [int(score) for score in data["scores"]], tuple(data["supplied"])
    game.dice, game.shuffler = Stream(int(data["dice"], 16)), Stream(int(data["shuffler"], 16))
    game.ground = setup.ground
    for label, layers in data["ground"].items():
        known = (TileLayer(*layer) for layer in layers if layer[0] in ("terrain", "paths", "obstacles"))
        game.ground = game.ground.with_layers(number_of(game.grid, label), tuple(known))
    game.pieces = [_new_piece(setup, number, unit) for number, unit in enumerate(data["units"])]
    for piece, unit in zip(game.pieces, data["units"], strict=True):
        for name, default in _UNIT_DEFAULTS.items():
            with lenient:
                setattr(piece, name, _read(unit[name], game, piece) if name in unit else default)
    game.take_places(data["stacked"])
    for key, value in data["state"]:
        with lenient:
            game.state[_read(key, game)] = _read(_less_counters(key, value, game), game)
    game.in_force = None
    return game


def _less_counters(key: Data, value: Data, game: Game) -> Data:
    """A pool as 1.0.0 stored it has two numbers that are now counters."""
    if not isinstance(value, dict) or _TUPLES.get(value["is"]) is not Pool:
        return value
    for field, name in _POOL_COUNTERS.items():
        if field in value:
            game.state.setdefault(f"counter.{name}", {})[int(key[-1])] = int(value[field])
    return {field: each for field, each in value.items() if field not in _POOL_COUNTERS}


def _write_unit(setup: Setup, piece: Piece) -> dict[str, Data]:
    values = zip(_UNIT_DEFAULTS.items(), _unit_values(piece), strict=True)
    unit = {name: v if type(v) in _PLAIN else _write(v) for (name, default), v in values if v != default}
    if piece.hex != OFF:
        unit["hex"] = setup.grid.label(piece.hex)
    if piece.number >= len(setup.pieces) or piece.troops is not setup.pieces[piece.number].troops:
        unit["troops"] = _write_troops(piece.troops)
    if piece.kind is not (usual := unit_type_of(setup.rules, piece.troops)) and piece.kind != usual:
        unit["kind"] = write_record(piece.kind)
    return unit


@lru_cache(maxsize=4096)
def _write_troops(troops: Troops) -> Data:
    return {key: value for key, value in write_record(troops).items() if key not in ("at", "side")}


def _new_piece(setup: Setup, number: int, unit: dict[str, Data]) -> Piece:
    troops = read_record(Troops, unit["troops"]) if "troops" in unit else setup.pieces[number].troops
    piece = setup.piece_of(number, troops, unit["side"])
    if "kind" in unit:
        piece.kind = read_record(UnitType, unit["kind"])
    setup.combat.muster([piece])
    piece.hex = number_of(setup.grid, unit.get("hex", OFF))
    return piece


def _write(value: Any) -> Data:
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is tuple:
        return [_write(each) for each in value]
    if kind is Profile:
        return {"is": "figures", "of": value.figures}
    name = _NAMES.get(kind, "unknown")
    if name in _TUPLES:
        return {"is": name, **{field: _write(each) for field, each in given_fields(value).items()}}
    if name in _COLLECTIONS:
        items = [_write(each) for each in (value.items() if kind is dict else value)]
        return {"is": name, "of": sorted(items, key=repr) if kind is frozenset else items}
    return {"is": name}


def _read(data: Data, game: Game, piece: Piece | None = None) -> Any:
    if isinstance(data, list):
        return tuple(_read(each, game, piece) for each in data)
    if not isinstance(data, dict):
        return data
    values = {key: _read(each, game, piece) for key, each in data.items()}
    name = values.pop("is")
    if name == "figures":
        combat: Any = game.combat
        return combat.profiles.of(piece, values["of"])
    return _COLLECTIONS[name](values["of"]) if name in _COLLECTIONS else _TUPLES[name](**values)
