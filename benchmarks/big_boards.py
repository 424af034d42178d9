"""CPU time for each unit ordered, beside Sword Beach's: python benchmarks/big_boards.py [GAMES] [SCENARIO...]

A Breakthrough or Overlord game may cost twice as much. The scenarios take turns, so a busy machine slows all alike.
"""

import gc
import sys
import time
from collections import Counter

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.schema.opening import open_scenario

YARDSTICK = "sword-beach"
MOST = 2


def main(games: str = "100", *names: str) -> None:
    gc.set_threshold(50_000)  # As the workers of a batch do.
    setups = {
        name: prepare(open_scenario(name).scenario)
        for name in (YARDSTICK, *(names or ("tebaga-gap", "gela")))
    }
    seconds, orders = dict.fromkeys(setups, 0.0), Counter[object]()

    def count(game: Game, _action: Action | None, events: list[Event]) -> None:
        orders[game.setup] += sum(event.kind == "ordered" for event in events)

    for seed in range(int(games)):
        for name, setup in setups.items():
            start = time.process_time()
            play(setup, seed, observer=count)
            seconds[name] += time.process_time() - start
    costs = {name: seconds[name] / orders[setup] for name, setup in setups.items()}
    for name, cost in costs.items():
        each, ratio = seconds[name] / int(games), cost / costs[YARDSTICK]
        print(
            f"{name}: {each * 1e3:.0f} ms a game, {cost * 1e6:.0f} µs a unit ordered, {ratio:.2f} times {YARDSTICK}"
        )
    sys.exit(max(costs.values()) > MOST * costs[YARDSTICK])


if __name__ == "__main__":
    main(*sys.argv[1:])
