"""Games with their histories and files, and rules that have changed since."""

import gzip
from pathlib import Path

from hexwright.api import Game
from hexwright.engine.bots.playing import play_on
from hexwright.engine.core import game as kernel
from hexwright.engine.play import logs
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile

RELEASED = Path(__file__).parents[1] / "released"


def played(scenario, seed, path=None):
    """The game as bots played it and its history, which is saved if there is a `path`."""
    game = Game(scenario, seed)
    history = History(game.copy())
    play_on(game, None, history.follow)
    if path:
        GameFile(path).save(history)
    return game, history


def written(history):
    return [step.written for step in history.steps if step.check]


def unpacked(path, folder):
    """A stored game, as a file that can be opened."""
    copy = folder / path.name.removesuffix(".gz")
    copy.write_bytes(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())
    return copy


def after_each_turn(monkeypatch, rule):
    """Stand for a later release, in which `rule(game)` is applied as each turn ends."""
    usual = kernel._end_turn
    monkeypatch.setattr(kernel, "_end_turn", lambda game, side: (usual(game, side), rule(game)))
    monkeypatch.setattr(logs, "engine_checksum", lambda: "later")


def free_point(game):
    game.award(0, 1, "nothing")
