"""One bot against another, seats swapped: python benchmarks/bots.py [SCENARIO] [GAMES] [BOT] [OTHER BOT]"""

import sys
import time

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.schema.opening import open_scenario


def main(name: str = "sword-beach", games: str = "200", bot: str = "search", other: str = "greedy") -> None:
    setup = prepare(open_scenario(name).scenario)
    wins, start = 0, time.process_time()
    for played in range(1, int(games) + 1):
        mine, theirs = setup.sides[played % 2].id, setup.sides[1 - played % 2].id
        outcome = play(setup, (played + 1) // 2, {mine: bot, theirs: other}).outcome()
        wins += bool(outcome and outcome.winner == mine)
        if played % 20 == 0 or played == int(games):
            seconds = (time.process_time() - start) / played
            print(
                f"{name}: {bot} won {wins} of {played} against {other}, {seconds:.2f} CPU-s a game",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
