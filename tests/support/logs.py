"""Games between bots, with their histories."""

from hexwright.api import Game
from hexwright.engine.bots.playing import play_on
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile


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
