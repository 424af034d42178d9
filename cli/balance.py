"""The commands that say whether a scenario is fair, and whether a change matters."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from hexwright.cli import batches
from hexwright.cli.arguments import Changes, opened, variant_options
from hexwright.cli.display import loading_qt
from hexwright.cli.output import json_option, print_json, say, table, warn
from hexwright.cli.playing import playable
from hexwright.engine.analysis import changes as differences
from hexwright.engine.analysis import compare as comparing
from hexwright.engine.analysis import naming, report_tables
from hexwright.engine.analysis.caveats import caveats, cross_check, headline
from hexwright.engine.analysis.figures import Figures, figures_of
from hexwright.engine.analysis.findings import findings
from hexwright.engine.analysis.games_csv import save_games
from hexwright.engine.analysis.stats import with_span
from hexwright.engine.analysis.study import DEFAULT_GAMES, STRONGER_GAMES, Progress, Study
from hexwright.engine.analysis.trials import STRONGER_BOT, Trial
from hexwright.engine.analysis.written import of_kinds
from hexwright.schema.base.data import Data
from hexwright.schema.campaign_files import is_campaign
from hexwright.schema.edits import versions
from hexwright.schema.edits.variants import meant_by
from hexwright.schema.opening import Opened

_COLOURS = {"fault": "red", "concern": "yellow", "note": None}
games_option = click.option(
    "--games",
    type=batches.GAMES,
    default=DEFAULT_GAMES,
    metavar="N",
    help=f"How many to play; {DEFAULT_GAMES} if left out.",
)


@click.command()
@click.argument("file")
@games_option
@batches.batch_options
@batches.report_options
@click.option(
    "--first-move", is_flag=True, help="Play the games again with the other side first. --report does too."
)
@click.option("--alternate", is_flag=True, help="Let the sides take it in turns to move first.")
@click.option(
    "--stronger",
    type=batches.GAMES,
    metavar="N",
    help=f"Play N more games with the {STRONGER_BOT} bot on both sides, to see whether the verdict holds.",
)
@click.option("--tables", "in_full", is_flag=True, help="Print the figures by unit, objective and group.")
@variant_options
@json_option
def balance(
    file: str,
    changes: Changes,
    games: int,
    jobs: int | None,
    seed: int,
    bots: str,
    report: Path | None,
    csv: Path | None,
    first_move: bool,
    alternate: bool,
    stronger: int | None,
    in_full: bool,
    as_json: bool,
) -> None:
    """Play many games between bots, and say whether the scenario is fair and why.

    Ctrl-C stops early, and reports the games so far.
    """
    started = time.monotonic()
    draft = opened(file, changes)
    batches.check_outputs(report, csv)
    with batches.working(jobs, games) as workers:
        study = Study(playable(file, draft), batches.seats(bots, draft.scenario), seed, alternate=alternate)
        if stronger:
            batches.seats(STRONGER_BOT, draft.scenario)
        batches.show_progress(study.run(workers, games, games * bool(first_move or report), stronger or 0))
    figures, seconds, stopped = figures_of(study), time.monotonic() - started, workers.stop.is_set()
    batches.warn_of_trials(file, *study.batches)
    if stopped:
        warn(f"Stopped after {naming.games(len(study.batch))}.")
    if not as_json:
        _tell(figures, seconds, in_full)
    if csv:
        save_games(csv, study.batch)
        say(f"The games are in {csv}.", aside=as_json)
    if report:
        with loading_qt():
            from hexwright.editor.export.report.page import save_report
        save_report(report, figures)
        say(f"The report is in {report}.", aside=as_json)
    if as_json:
        print_json(
            {**batches.batch_data(study.batch, seconds), "stopped": stopped, **_further_data(study, figures)}
        )
    batches.close_with_failures(study.batch)


def _further_data(study: Study, figures: Figures) -> dict[str, Data]:
    sides = study.setup.sides
    data: dict[str, Data] = {
        "verdict": headline(figures),
        "caveats": [each._asdict() for each in caveats(figures)],
        "cross_checked": not cross_check(figures),
        "never_fired": [each.id for each in of_kinds(figures.unused, "trigger", "modifier", "row")],
        "never_played": [each.id for each in of_kinds(figures.unused, "card")],
        "never_taken": [each.id for each in of_kinds(figures.unused, "option")],
        "findings": [{"code": each.code, "text": each.text} for each in findings(figures)],
        "examples": {pick.title.lower(): study.trial.seed_of(pick.game) for pick in figures.picks},
    }
    if figures.swapped:
        first = study.setup.first
        data["first_move"] = {"side": sides[first].id, **(-figures.swapped.difference[first])._asdict()}
    if len(study.stronger):
        data["stronger"] = batches.batch_data(study.stronger, study.stronger.seconds)
    return data


def _tell(figures: Figures, seconds: float, in_full: bool) -> None:
    trial = figures.trial
    say(f"{trial.scenario.title}: {headline(figures)}", bold=True)
    say(
        f"{naming.games(figures.score.games)} with {naming.players(trial)}, seed {trial.seed}, in {seconds:.1f} s"
    )
    table([("", "Wins", "95% interval", "Games"), *report_tables.outcomes(figures.score, figures.names)])
    for caveat in caveats(figures):
        batches.paragraph(caveat.text, "yellow", "  ! ")
    if unchecked := cross_check(figures):
        say(f"  {unchecked} To check, add: --stronger {STRONGER_GAMES}")
    if found := findings(figures):
        say("\nFindings", bold=True)
        for finding in found:
            batches.paragraph(finding.text, _COLOURS[finding.weight], "  - ")
    for each in report_tables.tables(figures) if in_full else ():
        if each.rows:
            say(f"\n{each.title}", bold=True)
            table([each.headings, *([cell.text for cell in row.cells] for row in each.rows)])
    if figures.picks and not trial.alternate:
        say("\nGames to watch, with: hexwright play FILE --story", bold=True)
        summary = partial(report_tables.pick_summary, figures)
        table([(pick.title, summary(pick), f"--seed {trial.seed_of(pick.game)}") for pick in figures.picks])
    say()
    batches.paragraph(naming.NOT_PEOPLE)


def _pair(file: str, other: str | None, changes: Changes, version: str | None) -> list[tuple[str, Opened]]:
    """The two scenarios to compare, each with a name to tell it by."""
    if other is not None and version is not None:
        raise click.UsageError("Give a second FILE or --version, not both.")
    now = opened(file, changes)
    if other is not None:
        return [(file, now), (other, opened(other, changes))]
    if version is not None:
        number = versions.number_of(now.scenario, version)
        earlier = replace(now, scenario=versions.scenario_of(now.scenario, number), source=None)
        return [(versions.title_of(now.scenario, number), earlier), ("Now", now)]
    if not any(changes):
        raise click.UsageError("Give a second FILE, or --version, --variant or --set, to compare it with.")
    plain = opened(file)
    if plain.scenario == now.scenario:
        # The file has the variant already, so it is the first that must change.
        ids = {meant_by(plain.scenario, name) for name in changes.variants}
        uses = (
            replace(use, enabled=False) if use.id.lower() in ids else use for use in now.scenario.variants
        )
        plain = replace(plain, scenario=replace(plain.scenario, variants=tuple(uses)))
    return (
        [("Without", plain), ("With", now)] if changes.variants else [("As it is", plain), ("Changed", now)]
    )


@click.command()
@click.argument("file")
@click.argument("other", required=False, metavar="[FILE]")
@click.option("--version", metavar="NAME", help="Compare one of the file's own versions with how it now is.")
@games_option
@click.option("--runs", type=batches.GAMES, metavar="N", help="For campaigns: the same as --games.")
@batches.batch_options
@batches.report_options
@variant_options
@json_option
def compare(
    file: str,
    other: str | None,
    changes: Changes,
    version: str | None,
    games: int,
    runs: int | None,
    jobs: int | None,
    seed: int,
    bots: str,
    report: Path | None,
    csv: Path | None,
    as_json: bool,
) -> None:
    """Play two scenarios on the same seeds, and say whether they really differ.

    With two files, --variant and --set apply to both. With one, it is played without them and with them.
    Two campaigns are compared in the same way, and --games is then the number of runs.
    """
    games = runs or games
    if is_campaign(file):
        from hexwright.cli import campaign_balance

        if version or report or csv:
            raise click.UsageError("--version, --report and --csv are for scenarios, and not for campaigns.")
        campaign_balance.compare(file, other, changes, games, jobs, seed, bots, as_json)
        return
    started = time.monotonic()
    names, drafts = zip(*_pair(file, other, changes, version), strict=True)
    batches.check_outputs(report, csv)
    with batches.working(jobs, 2 * games) as workers:
        setups = [
            playable(name if other else f"{file} ({name})", each)
            for name, each in zip(names, drafts, strict=True)
        ]
        seats = batches.seats(bots, setups[0].scenario)
        there = comparing.side_numbers(*(Trial(setup.scenario) for setup in setups))
        first = Study(setups[0], seats, seed)
        second = Study(setups[1], (seats[there[0]], seats[there[1]]), seed)
        filling = workers.fill({first.batch: games, second.batch: games})
        batches.show_progress(
            Progress("Playing", len(first.batch) + len(second.batch), 2 * games) for _ in filling
        )
    result, seconds = comparing.Comparison.of(first.batch, second.batch), time.monotonic() - started
    lines = differences.changes(*(setup.scenario for setup in setups))
    batches.warn_of_trials(file, first.batch, second.batch)
    if workers.stop.is_set():
        warn(f"Stopped after {result.pairs:,} pairs of games.")
    if not as_json:
        _tell_difference(result, names, lines, first)
    if csv:
        save_games(csv, first.batch, second.batch)
        say(f"The games are in {csv}.", aside=as_json)
    if report:
        with loading_qt():
            from hexwright.editor.export.report.page import save_comparison
        save_comparison(report, result, list(zip(names, map(figures_of, (first, second)), strict=True)))
        say(f"The report is in {report}.", aside=as_json)
    if as_json:
        print_json(
            {
                "first": batches.batch_data(first.batch, seconds),
                "second": batches.batch_data(second.batch, seconds),
                "difference": {
                    side.id: result.difference[n]._asdict() for n, side in enumerate(setups[0].sides)
                },
                "noise": result.is_noise,
                "verdict": result.verdict(names),
                "changes": lines,
                "stopped": workers.stop.is_set(),
            }
        )
    batches.close_with_failures(first.batch, second.batch)


def _tell_difference(
    result: comparing.Comparison, names: tuple[str, ...], lines: list[str], study: Study
) -> None:
    trial = study.trial
    batches.paragraph(result.verdict(names))
    say()
    rows = [
        (
            name,
            *(with_span(score.win_rate(side)) for side in (0, 1)),
            f"{score.draws:,}",
            f"{score.games - score.finished:,}",
            f"{turns:.1f}",
        )
        for name, score, turns in zip(names, result.scores, result.mean_rounds, strict=True)
    ]
    table([("", *result.names, "Draws", "Unfinished", f"Mean {study.setup.command.round_name}s"), *rows])
    say("\nWhat changed", bold=True)
    for line in lines or ["Nothing"]:
        batches.paragraph(line, bullet="  - ")
    say()
    batches.paragraph(
        f"{result.pairs:,} pairs of games with {naming.players(trial)}, seed {trial.seed}. {naming.NOT_PEOPLE}"
    )
