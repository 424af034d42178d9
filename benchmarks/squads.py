"""A squad battle between bots: python benchmarks/squads.py [SCENARIO] [GAMES] [BOT,BOT]

Gives whole games per CPU-second, the slowest single choice, who won, and how much of the rules the bots used.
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

_ACTIONS = {
    "barrage": "artillery",
    "played": "cards",
    "released": "reinforcements",
    "took-over": "change of tank",
}


class Watcher:
    def __init__(self) -> None:
        self.actions: set[str] = set()
        self.slowest = 0.0
        self._last = 0.0

    def __call__(self, game: Game, action: Action | None, events: list[Event]) -> None:
        now = time.process_time()
        self.slowest, self._last = max(self.slowest, now - self._last) if action else self.slowest, now
        for event in events:
            if event.kind == "attacked" and event.text.endswith(("op fire", "assault")):
                self.actions.add(event.text.removeprefix("suppressive "))
            elif event.kind in _ACTIONS and game.round:
                self.actions.add(_ACTIONS[event.kind])


def main(name: str = "villers-bocage", games: str = "200", bots: str = "greedy,greedy") -> None:
    gc.set_threshold(50_000)  # As the commands and the workers of a batch do.
    setup, count, watcher = prepare(open_scenario(name).scenario), int(games), Watcher()
    seats = {side.id: bot for side, bot in zip(setup.sides, bots.split(","), strict=True)}
    winners: Counter[str] = Counter()
    actions: Counter[str] = Counter()
    start = time.process_time()
    for seed in range(count):
        watcher.actions.clear()
        outcome = play(setup, seed, seats, watcher).outcome()
        winners[(outcome and outcome.winner) or "draw"] += 1
        actions.update(watcher.actions)
    seconds = time.process_time() - start
    print(
        f"{name}: {count / seconds:.2f} games per CPU-second; slowest action {watcher.slowest * 1000:.0f} ms"
    )
    print(f"wins in {count}: {dict(winners)}")
    print(f"games with: {dict(sorted(actions.items()))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
