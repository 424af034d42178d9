"""A long event: python benchmarks/event.py [PLAYERS] [TURNS] [SEED]

Times `hexwright event simulate` as a whole command. Then plays the same event again, saving after every
action as the window does, and times the saves and the opening of the finished file.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from hexwright.engine.analysis.event_simulation import simulate
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile, replay
from hexwright.engine.play.playthrough import Playthrough
from hexwright.schema.opening import open_scenario

EVENT = "sainte-mere-eglise-event"


def main(players: int = 30, turns: int = 100, seed: int = 1) -> None:
    line = ["event", "simulate", EVENT, "--players", players, "--turns", turns, "--seed", seed, "--json"]
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "hexwright.cli", *map(str, line)], check=True, capture_output=True)
    spent = os.times()
    print(
        f"{players} players for {turns} turns: {time.perf_counter() - start:.1f} s, "
        f"{spent.children_user + spent.children_system:.1f} s of CPU (goal: 10 s)"
    )

    # In the home folder, since a temporary one may be in memory and so never wait for a disk.
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:
        setup = prepare(open_scenario(EVENT).scenario)
        file, history, saves, work = GameFile(Path(folder) / "event.json"), History(Game(setup, seed)), [], []

        def save(game: Game, action: Action | None, events: list[Event]) -> None:
            history.follow(game, action, events)
            start, cpu = time.perf_counter(), time.process_time()
            file.save(history)
            saves.append(1000 * (time.perf_counter() - start))
            work.append(1000 * (time.process_time() - cpu))

        simulate(setup, players, turns, seed, None, save)
        last = saves[-100:]
        print(
            f"Saving after each of {len(saves)} actions: median {median(saves):.1f} ms, longest {max(saves):.1f} ms"
        )
        print(f"The last 100 saves: median {median(last):.1f} ms, longest {max(last):.1f} ms (goal: 50 ms)")
        print(f"Of that, CPU: median {median(work[-100:]):.1f} ms, longest {max(work[-100:]):.1f} ms")
        print(f"The file has {file.path.stat().st_size / 1000:.0f} kB")
        jobs = {
            "Opening it (goal: 0.5 s)": lambda: Playthrough.resume(file.open()),
            "Checking every step, as the first opening after an update does": lambda: replay(file.path),
        }
        for name, job in jobs.items():
            start, cpu = time.perf_counter(), time.process_time()
            job()
            print(f"{name}: {time.perf_counter() - start:.2f} s, {time.process_time() - cpu:.2f} s of CPU")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
