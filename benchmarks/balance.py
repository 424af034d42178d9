"""How fast balance is, and whether it is right: python benchmarks/balance.py [PART...] [--files FOLDER]

Commands are timed whole, start-up included, in a process of their own. CPU time, which counts the workers
too, is given beside the clock's, since that is the figure to trust on a busy machine.

  speed      1,000 games of Sword Beach on two cores
  estimate   from opening Sword Beach in the window to its first live estimate, and from an edit to the next
  scaling    games a second with one worker and with two, once they have started
  stop       from a stop to the workers' end, with the search bot playing
  memory     the peak of any one process at 1,000 games and at 10,000
  search     a game with the search bot on one side
  tune       tune on sword-beach.m44, and its result played again on other seeds
  people     our figures for the official battles whose results among people are known

The last two need --files: a folder with the official editor's .m44 files. With no PART, the first four run.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path

from hexwright.engine.analysis.batches import Batch
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.stats import rate, with_span
from hexwright.engine.analysis.trials import Trial
from hexwright.schema.opening import open_scenario

BATTLE = "sword-beach"


def command(*words: object) -> tuple[dict, str]:
    """What a command answers, and how long it took."""
    before, started = os.times(), time.perf_counter()
    line = [sys.executable, "-m", "hexwright.cli", *map(str, words), "--json"]
    answer = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return answer, f"{time.perf_counter() - started:.1f} s ({cpu:.1f} CPU-s)"


def filled(workers: Workers, trial: Trial, games: int) -> Batch:
    batch = Batch(trial)
    list(workers.fill({batch: games}))
    return batch


def speed(_: argparse.Namespace) -> None:
    print("1,000 games, two workers:", command("balance", BATTLE, "--games", 1000, "--jobs", 2)[1])


def estimate(_: argparse.Namespace) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtWidgets import QApplication

    from hexwright.editor.app import launch

    def until_fresh() -> float:
        started = time.perf_counter()
        while not button.text()[-1:].isdigit():
            QApplication.processEvents()
            time.sleep(0.005)
        return time.perf_counter() - started

    window = launch([BATTLE])
    button = window.modes["balance"].estimate.button
    first = until_fresh()
    window.document.edit(
        "Remove a unit", replace(window.document.scenario, units=window.document.scenario.units[1:])
    )
    print(f"First estimate: {first:.1f} s. After an edit: {until_fresh():.1f} s")
    window.document.history.setClean()
    window.close()


def scaling(_: argparse.Namespace) -> None:
    trial, paces = Trial(open_scenario(BATTLE).scenario), []
    for jobs in (1, 2):
        with Workers(jobs) as workers:
            filled(workers, replace(trial, seed=2), 20 * jobs)
            started, own = time.perf_counter(), time.process_time()
            filled(workers, replace(trial, seed=2), 200 * jobs)
            paces.append(200 * jobs / (time.perf_counter() - started))
            own = (time.process_time() - own) / (200 * jobs)
    print(
        f"Games a second: {paces[0]:.0f} with one worker, {paces[1]:.0f} with two ({paces[1] / paces[0]:.2f}×)."
    )
    print(f"The parent's own share: {1000 * own:.2f} CPU-ms a game")


def stop(_: argparse.Namespace) -> None:
    with Workers(2) as workers:
        scenario = open_scenario(BATTLE).scenario
        filled(workers, Trial(scenario), 4)
        due = time.perf_counter() + 1
        threading.Timer(1, workers.stop.set).start()
        filled(workers, Trial(scenario, ("search", "search")), 1000)
    print(f"Stopping: {time.perf_counter() - due:.2f} s")


def memory(_: argparse.Namespace) -> None:
    for games in (1000, 10_000):
        command("balance", BATTLE, "--games", games, "--jobs", 2)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        print(f"{games:,} games: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


def search(_: argparse.Namespace) -> None:
    print(
        "5 games with search on one side:",
        command("balance", BATTLE, "--games", 5, "--jobs", 1, "--bots", "search,greedy")[1],
    )


def tune(options: argparse.Namespace) -> None:
    out = Path(os.environ["HEXWRIGHT_HOME"], "tuned.yaml")
    limit = ["--seconds", options.seconds] if options.seconds else []
    answer, took = command("tune", options.files / "sword-beach.m44", "--apply", out, *limit)
    print(f"Tune: {answer['games']:,} games in {took}. {answer['verdict']}")
    for proposal in answer["proposals"]:
        print(
            f"  {proposal['win_rate']['allies']['value']:.1%} of {proposal['games']}:",
            "; ".join(proposal["changes"]),
        )
    again = command("balance", out, "--seed", 5, "--games", 6000)[0]
    print("  The first, on 6,000 other seeds:", with_span(rate(again["wins"]["allies"], again["games"])))


def people(options: argparse.Namespace) -> None:
    with Workers() as workers:
        for name in ("pegasus-bridge", "sword-beach", "omaha-beach"):
            scenario = open_scenario(options.files / f"{name}.m44").scenario
            score = filled(workers, Trial(scenario), 1000).score
            allies = [side.id for side in scenario.sides].index("allies")
            print(
                f"{name}: the Allies win {with_span(score.win_rate(allies))} of {score.finished}", flush=True
            )


PARTS = {part.__name__: part for part in (speed, estimate, scaling, stop, memory, search, tune, people)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--files", type=Path, metavar="FOLDER")
    parser.add_argument("--seconds", type=int, help="A longer limit for tune, on a busy machine.")
    options = parser.parse_args()
    if set(options.parts) - PARTS.keys() or (not options.files and {"tune", "people"} & set(options.parts)):
        parser.error(f"Choose from {', '.join(PARTS)}. The last two need --files.")
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        for name in options.parts or list(PARTS)[:4]:
            PARTS[name](options)


if __name__ == "__main__":
    main()
