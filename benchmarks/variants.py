"""What house rules cost: python benchmarks/variants.py [GAMES]

Sword Beach, plain and with five scoring triggers and a choice, greedy on both sides. The two take turns game by
game, so that a busy machine slows both alike. The rules change a game's length, so turns are counted too.
"""

import sys
import time
from dataclasses import dataclass, replace

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.data import freeze
from hexwright.schema.opening import open_scenario
from hexwright.schema.storage.source import parse_yaml

GOAL = 0.7
WARM_UP = 30
FIVE_TRIGGERS = """
triggers:
  gun-silenced:
    when: unit-destroyed
    if: unit.class == artillery
    do: [{score: 1, for: enemy}]
  into-town:
    when: unit-enters
    if: unit.side == allies and unit.terrain == town
    once: per-game
    do: [{score: 1}]
  holding-on:
    when: turn-starts
    if: side == axis and round % 6 == 0
    do: [{score: 1}]
  off-the-beach:
    when: turn-ends
    if: side == allies and count(other.side == side and other.terrain == forest) >= 2
    once: per-game
    do: [{score: 1}]
  tanks-lost:
    when: unit-destroyed
    if: unit.class == armor and round <= 3
    do: [{score: 1, for: enemy}]
  relief:
    when: turn-starts
    if: round % 3 == 0
    do:
      - offer: relief
choices:
  relief:
    ask: Which relief?
    options:
      - {name: Draw a card, do: [{draw: 1}]}
      - name: Rest the worn
        do: [{heal: 1, for_each: other.side == side and other.figures == 1}]
"""


@dataclass
class Run:
    name: str
    setup: Setup
    seconds: float = 0
    turns: int = 0

    def time(self, seed: int) -> None:
        start = time.process_time()
        self.turns += play(self.setup, seed).turns
        self.seconds += time.process_time() - start


def main(games: str = "300") -> None:
    scenario, count = open_scenario("sword-beach").scenario, int(games)
    rules = freeze({**scenario.rules, **parse_yaml(FIVE_TRIGGERS).data})
    plain = Run("plain", prepare(scenario))
    varied = Run("five scoring triggers and a choice", prepare(replace(scenario, rules=rules)))
    for seed in range(-WARM_UP, count):
        for run in (plain, varied):
            run.time(seed) if seed >= 0 else play(run.setup, seed)
    for run in (plain, varied):
        print(
            f"{run.name}: {count / run.seconds:.1f} games and {run.turns / run.seconds:.0f} turns per "
            f"CPU-second, {run.turns / count:.1f} turns a game"
        )
    by_games = plain.seconds / varied.seconds
    by_turns = by_games * varied.turns / plain.turns
    print(f"Of the plain speed: {by_games:.0%} in games and {by_turns:.0%} in turns. The goal is {GOAL:.0%}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
