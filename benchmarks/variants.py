"""What house rules cost: python benchmarks/variants.py [GAMES]

Sword Beach, plain and with attrition and five triggers, greedy on both sides. The two take turns game by
game, so that a busy machine slows both alike. Attrition games are longer, so turns are counted too.
"""

import sys
import time
from dataclasses import dataclass, replace

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.data import freeze
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario
from hexwright.schema.storage.source import parse_yaml

GOAL = 0.7
WARM_UP = 30
FIVE_TRIGGERS = """
counters:
  morale: {per: side, start: 5, max: 10}
  shots: {per: unit}
triggers:
  second-wind:
    when: turn-starts
    if: round % 4 == 0 and side.score < enemy.score
    do: [{change: morale}]
  wading:
    when: unit-enters
    if: unit.terrain == ocean and unit.class == armor and roll(1) == 1
    do: [{damage: 1}]
  ammunition:
    when: attack-rolled
    if: unit.class == artillery
    do: [{change: shots}]
  shaken:
    when: unit-destroyed
    do: [{change: morale, by: -1}]
  stragglers:
    when: turn-ends
    if: side.morale > 5
    do:
      - {change: morale, by: -1}
      - heal: 1
        for_each: other.side == side and other.figures == 1 and near(other, enemy, 2) == 0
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
    varied = Run(
        "attrition and five triggers", prepare(switch_on(replace(scenario, rules=rules), "attrition"))
    )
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
