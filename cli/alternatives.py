"""The commands that play a scenario beside several alternatives: without each rule, or at each value of a number."""

import time
from pathlib import Path

import click

from hexwright.cli import batches
from hexwright.cli.arguments import Changes, Count, opened, together, variant_options
from hexwright.cli.balance import games_option
from hexwright.cli.display import loading_qt
from hexwright.cli.output import json_option, print_json, say, table, warn
from hexwright.cli.playing import playable
from hexwright.engine.analysis import impact as impacts
from hexwright.engine.analysis import naming, report_tables
from hexwright.engine.analysis import sweep as sweeps
from hexwright.engine.analysis.alternatives import Alternative, Alternatives, Outcomes, Tried
from hexwright.engine.analysis.figures import figures_of
from hexwright.engine.analysis.numbers import numbers
from hexwright.engine.analysis.report_tables import ReportTable
from hexwright.engine.analysis.study import Study
from hexwright.schema.base.data import Data

_options = together(games_option, batches.batch_options, batches.report_option, variant_options, json_option)


def _study(file: str, changes: Changes, bots: str, seed: int, report: Path | None) -> Study:
    draft = opened(file, changes)
    batches.check_outputs(report, None)
    return Study(playable(file, draft), batches.seats(bots, draft.scenario), seed)


def _played(
    file: str, study: Study, alternatives: list[Alternative], games: int, jobs: int | None
) -> tuple[Alternatives, dict[str, Data]]:
    """With the JSON that both commands have."""
    started = time.monotonic()
    with batches.working(jobs, games * (1 + len(alternatives))) as workers:
        played = Alternatives(study, alternatives)
        batches.show_progress(played.run(workers, games if alternatives else 0))
    if workers.stop.is_set():
        warn("Stopped early. These are the games so far.")
    batches.warn_of_trials(file, *played.batches)
    before = batches.batch_data(study.batch, time.monotonic() - started)
    return played, {"before": before, "stopped": workers.stop.is_set()}


def _data(tried: Tried, found: Outcomes) -> dict[str, Data]:
    if not (it := tried.comparison):
        return {"pairs": 0, "error": tried.trouble}
    return {
        "pairs": it.pairs,
        "win_rate": batches.rates_data(found.scenario, it.scores[1]),
        "difference": {side.id: it.difference[n]._asdict() for n, side in enumerate(found.scenario.sides)},
        "noise": it.is_noise,
        "mean_rounds": it.mean_rounds[1],
        "rounds_difference": it.longer._asdict(),
    }


def _tell(study: Study, summary: str, shown: ReportTable) -> None:
    batches.paragraph(summary)
    say(f"\n{shown.title}", bold=True)
    table([shown.headings, *([cell.text for cell in row.cells] for row in shown.rows)])
    say()
    batches.paragraph(f"{shown.note} Played with {naming.players(study.trial)}. {naming.NOT_PEOPLE}")


def _report(report: Path | None, study: Study, as_json: bool, **found: Data) -> None:
    if report:
        with loading_qt():
            from hexwright.editor.export.report.page import save_report
        save_report(report, figures_of(study), **found)
        say(f"The report is in {report}.", aside=as_json)


@click.command()
@click.argument("file")
@_options
def impact(
    file: str,
    changes: Changes,
    games: int,
    jobs: int | None,
    seed: int,
    bots: str,
    report: Path | None,
    as_json: bool,
) -> None:
    """Switch each house rule off in turn, and show what that does to the win rate and the length.

    Each variant, and each of the scenario's own rules, is played on the same seeds. Ctrl-C stops early.
    """
    study = _study(file, changes, bots, seed, report)
    played, data = _played(file, study, impacts.without_each_rule(study.setup), games, jobs)
    found = played.outcomes
    if not as_json and found.tried:
        _tell(study, impacts.summary(found), report_tables.impact(found))
    elif not as_json:
        say(impacts.NO_HOUSE_RULES)
    _report(report, study, as_json, impact=found)
    if as_json:
        rules = [{"id": it.id, "name": it.title, **_data(it, found)} for it in found.tried]
        print_json({"rules": rules, "verdict": impacts.summary(found), **data})
    batches.close_with_failures(*played.batches)


@click.command()
@click.argument("file")
@click.argument("what", required=False)
@click.option(
    "--from", "first", type=int, metavar="N", help="The first value. Left out, three steps below its own."
)
@click.option("--to", "last", type=int, metavar="N", help="The last value. Left out, three steps above.")
@click.option("--step", type=Count(1), metavar="N", help="How far apart the values are.")
@_options
def sweep(
    file: str,
    what: str | None,
    first: int | None,
    last: int | None,
    step: int | None,
    changes: Changes,
    games: int,
    jobs: int | None,
    seed: int,
    bots: str,
    report: Path | None,
    as_json: bool,
) -> None:
    """Show the win rate at each value of a parameter, a medal target or an arrival turn.

    WHAT is such as medals:allies or parameters:attrition.armor. Leave it out to list this scenario's.
    """
    study = _study(file, changes, bots, seed, report)
    offered = numbers(study.setup)
    if what is None:
        if as_json:
            print_json({"numbers": [{"id": it.id, "name": it.title, "value": it.value} for it in offered]})
        else:
            table([("WHAT", "Now", ""), *((it.id, str(it.value), it.title) for it in offered)])
        return
    number = sweeps.number_called(what, offered)
    values = sweeps.values_of(number, first, last, step)
    played, data = _played(
        file, study, sweeps.at_each_value(study.setup.scenario, number, values), games, jobs
    )
    found = played.outcomes
    if not as_json:
        _tell(study, sweeps.summary(found), report_tables.sweep(number, found))
    _report(report, study, as_json, sweep=sweeps.Swept(number, found))
    if as_json:
        points = [{"value": int(it.id), **_data(it, found)} for it in found.tried]
        about = {"id": number.id, "name": number.title, "value": number.value}
        print_json({**about, "points": points, "verdict": sweeps.summary(found), **data})
    batches.close_with_failures(*played.batches)
