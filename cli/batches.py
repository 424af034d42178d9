"""What the commands that play many games share: their options, their progress line and Ctrl-C."""

import signal
import sys
import textwrap
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli.arguments import PATH, Count, together
from hexwright.cli.output import say, warn_of, write
from hexwright.engine.analysis.pool import MAX_JOBS, Workers, cores
from hexwright.engine.analysis.trials import DEFAULT_BOTS, DEFAULT_SEED, MAX_GAMES, Bots
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.outputs import Kind, check_output

if TYPE_CHECKING:
    from hexwright.engine.analysis.batches import Batch, Score
    from hexwright.engine.analysis.study import Progress
    from hexwright.schema.model.scenario import Scenario

_MOST_SEEDS = 5


GAMES = Count(1, MAX_GAMES)
_LOG_SECONDS = 10
"""Between progress lines, where they cannot overwrite each other."""

jobs_option = click.option(
    "--jobs", type=Count(1, MAX_JOBS), metavar="N", help="Processes to play with. Left out, one a core."
)
batch_options = together(
    jobs_option,
    click.option(
        "--seed",
        default=DEFAULT_SEED,
        show_default=True,
        metavar="N",
        help="The same seed gives the same games, however many processes play them.",
    ),
    click.option(
        "--bots",
        default=DEFAULT_BOTS[0],
        show_default=True,
        metavar="A,B",
        help="A bot for each side, in the order that “info” lists them, or as allies=greedy,axis=search.",
    ),
)
report_option = click.option(
    "--report", type=PATH, metavar="OUT", help="Write a web page with the plots and maps."
)
report_options = together(
    report_option,
    click.option("--csv", type=PATH, metavar="OUT", help="Write a row for each game."),
)


def paragraph(text: str, colour: str | None = None, bullet: str = "") -> None:
    say(textwrap.fill(text, 100, initial_indent=bullet, subsequent_indent=" " * len(bullet)), colour)


def warn_of_trials(file: str, *batches: "Batch") -> None:
    from hexwright.engine.analysis.faults import first_of, trial_warnings

    warn_of(file, trial_warnings(first_of(*(batch.trial_faults for batch in batches))))


def check_outputs(report: Path | None, csv: Path | None) -> None:
    """Before the games, so that a slip in a name wastes none."""
    for out, kind, ends in ((report, Kind.PAGE, (".html", ".htm")), (csv, Kind.GAMES, (".csv",))):
        if out:
            check_output(out, kind)
            if out.suffix.lower() not in ends:
                raise FileError(out, "The name for --report must end in .html, and that for --csv in .csv.")


def seats(text: str, scenario: "Scenario") -> Bots:
    from hexwright.cli.playing import bots_by_side

    first, second = bots_by_side(text, scenario).values()
    return first, second


@contextmanager
def working(jobs: int | None, games: int = MAX_GAMES) -> Iterator[Workers]:
    """Workers that start at once, so as to load while the scenario is checked. Ctrl-C stops them."""
    with Workers(min(jobs or cores(), games)) as workers:
        if threading.current_thread() is not threading.main_thread():
            yield workers
            return
        earlier = signal.signal(signal.SIGINT, lambda *_: workers.stop.set())
        try:
            workers.start()
            yield workers
        finally:
            signal.signal(signal.SIGINT, earlier)


def show_progress(steps: Iterable["Progress"], noun: str = "games") -> None:
    """Go through the steps, telling of them on standard error."""
    live, last, width = sys.stderr.isatty(), float("-inf"), 0
    try:
        for doing, done, total in steps:
            line = f"{doing}: {done:,} of {total:,} {noun}"
            if live:
                line = f"{line}  [{'#' * (20 * done // total):<20}]"
                write(f"\r{line:<{width}}", aside=True)
                width = len(line)
            elif time.monotonic() - last > _LOG_SECONDS:
                say(line, aside=True)
                last = time.monotonic()
    finally:
        if width:
            write(f"\r{'':<{width}}\r", aside=True)


def rates_data(scenario: "Scenario", score: "Score") -> Data:
    return {side: rate._asdict() for side, rate in score.win_rates(scenario).items()}


def batch_data(batch: "Batch", seconds: float) -> dict[str, Data]:
    """A game that broke down did not finish either, so wins, draws and unfinished add up to the games."""
    score, scenario = batch.score, batch.trial.scenario
    return {
        "games": score.games,
        "wins": {side.id: wins for side, wins in zip(scenario.sides, score.wins, strict=True)},
        "draws": score.draws,
        "unfinished": score.unfinished + score.failed,
        "win_rate": rates_data(scenario, score),
        "mean_turns": batch.mean_turns,
        "seconds": round(seconds, 3),
        "seed": batch.trial.seed,
        "bots": batch.trial.bots_by_side,
        "failed": score.failed,
        "failures": [{"seed": failure.seed, "error": failure.cause} for failure in batch.failures],
    }


def close_with_failures(*batches: "Batch") -> None:
    """Name the games that broke down, and make the exit status 1 if there were any."""
    failures = [failure for batch in batches for failure in batch.failures]
    for cause in dict.fromkeys(failure.cause for failure in failures):
        seeds = sorted({failure.seed for failure in failures if failure.cause == cause})
        some = ", ".join(map(str, seeds[:_MOST_SEEDS])) + " and more" * (len(seeds) > _MOST_SEEDS)
        say(f"Broke down with seed{'s' * (len(seeds) > 1)} {some}: {cause}", "red", aside=True)
    if failures:
        say(f"To see one step by step: hexwright play FILE --seed {failures[0].seed} --story", aside=True)
        raise click.exceptions.Exit(1)
