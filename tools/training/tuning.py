"""Tune the weights of `greedy` in squad battles: python tools/training/tuning.py FOLDER PAIRS [SCENARIO...]

FOLDER holds what `battles.py` made. Name a long battle too, since short ones favour haste.
The method is simultaneous perturbation: every weight is raised or lowered at random, that bot meets its
opposite with seats swapped, and all move a little towards the winner. It prints the weights that it ends on.
"""

import gc
import sys
from dataclasses import asdict, replace
from math import exp
from pathlib import Path
from random import Random

from hexwright.engine.base.chance import Stream
from hexwright.engine.bots.greedy import Greedy
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.weights import Weights
from hexwright.engine.bots.greedy.squads.worth import strength
from hexwright.engine.checks import prepare
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.schema.opening import open_scenario

SPREAD, RATE = 0.3, 0.0035
"""How far a weight is tried from where it is, and how far a result moves it, as logarithms."""
MARGIN = 0.3
"""What a lead in strength counts for, beside a win."""
NAMED = 0.2
"""The share of the games that is played on the named scenarios."""
_USUAL = {name: value for name, value in asdict(Weights()).items() if isinstance(value, float)}
_SHARES = ("daring", "early")


def _weights(logs: dict[str, float]) -> Weights:
    values = {name: usual * exp(logs[name]) for name, usual in _USUAL.items()}
    return replace(Weights(), **values | {name: min(0.95, values[name]) for name in _SHARES})


def _bot(weights: Weights, stream: Stream) -> Greedy:
    class Tried(Commander):
        usual_weights = weights

    bot = Greedy(stream)
    bot.commander_kind = Tried
    return bot


def _lead(setup: Setup, seed: int, first: Weights, second: Weights) -> float:
    """For the first side, in one game."""
    game = Game(setup, seed)
    views = [game.view(side.id) for side in setup.sides]
    bots = [_bot(weights, Stream.named(seed, f"bot/{n}")) for n, weights in enumerate((first, second))]
    while decision := game.decision:
        game.apply(bots[decision.side].choose(views[decision.side]))
    outcome, (ours, theirs) = game.outcome(), (sum(map(strength, army)) for army in game.army)
    won = (outcome.winner == setup.sides[0].id) - 0.5 if outcome and outcome.winner else 0
    return won + MARGIN * (ours - theirs) / (ours + theirs + 1)


def main(folder: str, pairs: str, *names: str) -> None:
    gc.set_threshold(50_000)
    made, named = (
        [prepare(open_scenario(each).scenario) for each in group]
        for group in (sorted(Path(folder).glob("*.yaml")), names)
    )
    random, logs = Random(0), dict.fromkeys(_USUAL, 0.0)
    for seed in range(int(pairs)):
        setup = random.choice(named if named and random.random() < NAMED else made)
        signs = {name: random.choice((-1, 1)) for name in logs}
        up, down = (_weights({n: logs[n] + way * SPREAD * signs[n] for n in logs}) for way in (1, -1))
        gain = _lead(setup, seed, up, down) - _lead(setup, seed, down, up)
        logs = {name: logs[name] + RATE * gain * signs[name] for name in logs}
    for name, value in asdict(_weights(logs)).items():
        print(f"{name} = {value:.2g}")


if __name__ == "__main__":
    main(*sys.argv[1:])
