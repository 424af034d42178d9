"""Whole games per CPU-second, greedy on both sides: python benchmarks/games.py [SCENARIO] [GAMES]"""

import gc
import sys
import time
from collections import Counter

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.schema.opening import open_scenario


def main(name: str = "sword-beach", games: str = "300") -> None:
    gc.set_threshold(50_000)  # As the workers of a batch do.
    setup = prepare(open_scenario(name).scenario)
    winners: Counter[str | None] = Counter()
    turns, start = 0, time.process_time()
    for seed in range(int(games)):
        game = play(setup, seed)
        outcome = game.outcome()
        winners[outcome.winner if outcome else None] += 1
        turns += game.turns
    seconds = time.process_time() - start
    print(f"{name}: {int(games) / seconds:.1f} games per CPU-second, {turns / int(games):.1f} turns a game")
    print(f"wins: {dict(winners)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
