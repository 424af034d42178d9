"""What rules that do not apply cost: python benchmarks/idle_rules.py [GAMES]

Sword Beach, plain and with sixty rules, greedy on both sides. Each set of rules fails for a different reason. The
sets take turns game by game, so that a busy machine slows all alike, and must play the very same games.
It uses only the public interface, so it runs on release 1.0.0 too.
"""

import gc
import sys
import time
from itertools import cycle

from hexwright import api

GOAL = 0.10
QUANTITIES = ("dice", "range", "move", "battle-move", "sight", "flags")
MOMENTS = ("unit-ordered", "unit-enters", "unit-attacks", "attack-rolled", "unit-damaged", "unit-destroyed")
REASONS = {
    "a later round": ["round > 500 + {n}"],
    "a counter": ["weather > {n}", "side.supply > {n}"],
    "units that are not there": ["unit.type == ghost", "unit.badge == resistance and round > {n} % 3"],
    "ground that is not there": ["unit.terrain == swamp", "on(unit, swamp) and unit.figures > {n} % 3"],
    "strengths that never arise": ["unit.figures > 9 + {n}"],
}
REASONS["all of those"] = [test for tests in REASONS.values() for test in tests]


def sixty(tests: list[str]) -> dict[str, object]:
    conditions = [test.format(n=n) for n, test in zip(range(60), cycle(tests), strict=False)]
    modifiers = zip(conditions[:30], cycle(QUANTITIES), strict=False)
    triggers = zip(conditions[30:], cycle(MOMENTS), strict=False)
    return {
        "units": {"ghost": {"extends": "infantry"}},
        "terrain": {"swamp": {"extends": "open"}},
        "counters": {"weather": {}, "supply": {"per": "side"}},
        "modifiers": {
            f"m{n}": {"changes": what, "if": test, "by": -1} for n, (test, what) in enumerate(modifiers)
        },
        "triggers": {
            f"t{n}": {"when": when, "if": test, "do": [{"score": 1}]}
            for n, (test, when) in enumerate(triggers)
        },
    }


def main(games: str = "150") -> None:
    gc.set_threshold(50_000)  # As the workers of a batch do.
    plain = api.to_data(api.load("sword-beach"))
    rules = {"plain": {}} | {name: sixty(tests) for name, tests in REASONS.items()}
    setups = {
        name: api.Game(api.from_data(plain | {"rules": {**plain.get("rules", {}), **more}})).setup
        for name, more in rules.items()
    }
    seconds, turns = dict.fromkeys(setups, 0.0), dict.fromkeys(setups, 0)
    for seed in range(-int(games) // 3, int(games)):
        for name, setup in setups.items():
            start = time.process_time()
            turns[name] += api.play(setup, seed).turns
            seconds[name] += (time.process_time() - start) * (seed >= 0)
    print(f"plain: {int(games) / seconds['plain']:.1f} games per CPU-second")
    for name in REASONS:
        same = "the same games" if turns[name] == turns["plain"] else "OTHER GAMES"
        print(
            f"sixty rules for {name}: {seconds[name] / seconds['plain'] - 1:+.0%}, {same}. The goal is {GOAL:.0%}."
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
