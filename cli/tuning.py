"""The command that looks for the smallest changes that even a scenario out."""

import contextlib
import time
from pathlib import Path

import click

from hexwright.cli import batches
from hexwright.cli.arguments import PATH, Changes, Count, hold, opened, variant_options
from hexwright.cli.files import yaml_name
from hexwright.cli.output import json_option, print_json, say, warn
from hexwright.cli.playing import playable
from hexwright.engine.analysis import naming
from hexwright.engine.analysis.budget import FEWEST_GAMES
from hexwright.engine.analysis.levers import KINDS, check_lock
from hexwright.engine.analysis.trials import MAX_GAMES, gameplay_of
from hexwright.engine.analysis.tune import CONFIRMING_GAMES, DEFAULT_SECONDS, EVEN, Band, Proposal, Tuner
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.catalog.outputs import Kind, check_output
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import Opened, save_as


def _share(_ctx: click.Context, _option: click.Parameter, text: str) -> float:
    """`0.55`, `55` and `55%` are the same."""
    try:
        number = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        number = 0
    share = number / 100 if number > 1 or "%" in text else number
    if not 0 < share < 1:
        raise click.BadParameter(
            f"{quoted(text)} is not a share. Give one between 0 and 1, such as 0.5, or 50%."
        )
    return share


def _check_locks(setup: Setup, locks: list[str]) -> None:
    for lock in (*locks, *setup.scenario.locks):
        try:
            check_lock(setup, lock)
        except HexwrightError as error:
            if lock in locks:
                raise click.BadParameter(str(error), param_hint="--lock") from None
            warn(f"In the file's “locks”: {error}")


@click.command()
@click.argument("file")
@click.option(
    "--target",
    default=str(EVEN.target),
    callback=_share,
    metavar="SHARE",
    show_default=True,
    help="The win rate to aim for, of the side that “info” lists first.",
)
@click.option(
    "--within",
    default=str(EVEN.within),
    callback=_share,
    metavar="SHARE",
    show_default=True,
    help="How near is near enough.",
)
@click.option(
    "--length",
    type=Count(1, 500),
    metavar="TURNS",
    help="Also aim for games that take so many turns or rounds on average, give or take a tenth.",
)
@click.option(
    "--lock",
    multiple=True,
    metavar="WHAT",
    help=f"Leave this alone: {', '.join(KINDS)}, or units for both forces and positions. "
    "For one side, write units:axis. May be repeated.",
)
@click.option("--apply", "out", type=PATH, metavar="OUT", help="Save the scenario with the best proposal.")
@click.option(
    "--games",
    type=Count(20, 100_000),
    default=CONFIRMING_GAMES,
    metavar="N",
    help=f"Games that confirm a proposal; {CONFIRMING_GAMES} if left out.",
)
@click.option(
    "--budget",
    type=Count(FEWEST_GAMES, MAX_GAMES),
    metavar="GAMES",
    help="The most games to play in all. Left out, it follows from the scenario's size and rules.",
)
@click.option(
    "--seconds",
    type=Count(1),
    metavar="N",
    help="A time limit. The result then depends on the machine.",
)
@batches.batch_options
@variant_options
@json_option
def tune(
    file: str,
    changes: Changes,
    target: float,
    within: float,
    length: int | None,
    lock: tuple[str, ...],
    out: Path | None,
    games: int,
    budget: int | None,
    seconds: int | None,
    jobs: int | None,
    seed: int,
    bots: str,
    as_json: bool,
) -> None:
    """Find the smallest changes that make a scenario even.

    It tries medal targets, time limits, hand sizes, who moves first, a unit more or less, sandbags, arrival
    turns, variants' parameters, and moving a unit or an objective. Each proposal is confirmed on seeds that the
    search did not use. The answer is the same on every machine, unless --seconds is given.
    """
    started, draft = time.monotonic(), opened(file, changes)
    tuned = gameplay_of(draft.scenario)
    locks = [each for text in lock for each in text.split(",")]
    if out:
        out = yaml_name(out)
        check_output(out, Kind.SCENARIO)
    with batches.working(jobs) as workers:
        setup = playable(file, draft)
        _check_locks(setup, locks)
        band, seats = Band(target, within, length), batches.seats(bots, draft.scenario)
        tuner = Tuner(setup, band, locks, seats, seed, seconds or DEFAULT_SECONDS, games, budget)
        batches.show_progress(standing.progress for standing in tuner.run(workers))
    proposals, taken, stopped = tuner.proposals, time.monotonic() - started, workers.stop.is_set()
    batches.warn_of_trials(file, *tuner.batches)
    if stopped:
        warn("Stopped early." + " These are the proposals so far." * bool(proposals))
    if not as_json:
        _tell(tuner, taken)
    if out and (proposals or (tuner.is_needless and not stopped)):
        hold(out)
        _save(_as_it_now_is(draft, tuned, file, changes), proposals[0] if proposals else None, out, as_json)
    elif out:
        warn(f"There is nothing to apply, so {out} was not written.")
    if as_json:
        listed = [
            {
                "changes": each.changes,
                "win_rate": batches.rates_data(draft.scenario, each.score),
                "games": each.score.games,
                "mean_rounds": each.found.rounds.value,
                "in_band": each.in_band,
            }
            for each in proposals
        ]
        before = batches.batch_data(tuner.before, tuner.before.seconds / workers.jobs)
        rest = {
            "verdict": tuner.verdict,
            "games": tuner.played,
            "budget": tuner.budget,
            "seconds": round(taken, 3),
        }
        print_json({"before": before, "proposals": listed, **rest, "stopped": stopped})
    batches.close_with_failures(tuner.before)


def _tell(tuner: Tuner, seconds: float) -> None:
    say(tuner.verdict, bold=True)
    for number, proposal in enumerate(tuner.proposals, 1):
        say(f"\n{number}. {proposal.headline(tuner.setup.sides[0].title)}")
        for line in proposal.changes:
            say(f"     {line}")
    budget = f", of a budget of {tuner.budget:,}," if tuner.budget else ""
    say(
        f"\n{naming.games(tuner.played)}{budget} with {naming.players(tuner.before.trial)}, in {seconds:.0f} s."
    )
    say(naming.NOT_PEOPLE)


def _as_it_now_is(draft: Opened, tuned: Scenario, file: str, changes: Changes) -> Opened:
    """Tuning takes minutes. A playtest or a briefing that was saved meanwhile is kept."""
    with contextlib.suppress(HexwrightError):
        if gameplay_of((fresh := opened(file, changes)).scenario) == tuned:
            return fresh
    warn(f"{file} was changed during tuning. The proposal is for it as it was.")
    return draft


def _save(draft: Opened, proposal: Proposal | None, out: Path, aside: bool) -> None:
    save_as(proposal.applied(draft.scenario) if proposal else draft.scenario, out, draft.source)
    if proposal:
        say(f"Saved the first proposal as {out}. Its briefing is unchanged.", aside=aside)
    else:
        say(f"Saved it unchanged as {out}.", aside=aside)
