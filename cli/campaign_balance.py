"""`campaign simulate`, and `compare` for campaigns."""

import time
from collections.abc import Sequence

import click

from hexwright.cli import batches
from hexwright.cli.arguments import Changes, Count, changed, variant_options
from hexwright.cli.output import json_option, print_json, say, table, warn, warn_of
from hexwright.engine.analysis import campaigns, naming, report_tables
from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.campaign_figures import CampaignFigures, figures_of, findings, tables
from hexwright.engine.analysis.campaigns import DEFAULT_RUNS, MAX_RUNS, Simulation
from hexwright.engine.analysis.changes import changes as changes_in_battle
from hexwright.engine.analysis.stats import percent, with_span
from hexwright.engine.analysis.study import Progress
from hexwright.engine.analysis.trials import Bots
from hexwright.engine.authoring.campaign_text import differences
from hexwright.engine.base.words import listed
from hexwright.engine.bots import DEFAULT_BOT, bot_names
from hexwright.engine.checks import Unplayable
from hexwright.engine.play.campaigns.checks import prepare, validate
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import FileError, Problem, quoted, suggestion
from hexwright.schema.campaign_files import Scenarios, open_campaign, scenarios_of
from hexwright.schema.model.campaigns import Campaign
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.source import Source

_COLOURS = {"fault": "red", "concern": "yellow", "note": None}


def _opened(file: str, changes: Changes | None) -> tuple[Campaign, Source, Scenarios]:
    """`changes` are made to every battle."""
    opened = open_campaign(file)
    scenarios = {
        name: changed(each, changes) if changes and isinstance(each, Scenario) else each
        for name, each in scenarios_of(opened.campaign).items()
    }
    return opened.campaign, opened.source, scenarios


def problems_in(file: str, changes: Changes) -> list[Problem]:
    return validate(*_opened(file, changes))


def playable(file: str, changes: Changes | None = None) -> Plan:
    """It tells of any warnings."""
    try:
        plan, warnings = prepare(*_opened(file, changes))
    except Unplayable as error:
        raise FileError(file, str(error)) from None
    warn_of(file, warnings)
    return plan


def by_side(text: str, plan: Plan, option: str, player: str | None = DEFAULT_BOT) -> list[str]:
    """What an option says: one value for both sides, one for each in order, or `side=value` pairs.

    Where there is a usual `player`, each value is that or a bot.
    """
    sides = [side.id for side in plan.campaign.sides]
    pairs = [[word.strip() for word in part.split("=")] for part in text.lower().split(",")]
    if all(len(pair) == 1 for pair in pairs) and len(pairs) <= 2:
        pairs = [[side, *pairs[number % len(pairs)]] for number, side in enumerate(sides)]
    given = {pair[0]: pair[1] for pair in pairs if len(pair) == 2}
    if len(given) < len(pairs):
        raise click.BadParameter(
            f"Give one for each side, as A,B or {sides[0]}=A,{sides[1]}=B.", param_hint=option
        )
    checked = [
        ("side", given.keys(), sides),
        ("bot", given.values() if player else (), [*bot_names(), player or ""]),
    ]
    for noun, names, known in checked:
        for name in (name for name in names if name not in known):
            message = f"There is no {noun} called {quoted(name)}. {suggestion(name, set(known))}"
            raise click.BadParameter(message, param_hint=option)
    return [given.get(side, player or "") for side in sides]


def _bots(text: str, plan: Plan) -> Bots:
    first, second = by_side(text, plan, "--bots")
    return first, second


@click.command()
@click.argument("file")
@click.option(
    "--runs",
    type=Count(1, MAX_RUNS),
    default=DEFAULT_RUNS,
    metavar="N",
    help=f"How many; {DEFAULT_RUNS} if left out.",
)
@batches.batch_options
@variant_options
@json_option
def simulate(
    file: str, changes: Changes, runs: int, jobs: int | None, seed: int, bots: str, as_json: bool
) -> None:
    """Play whole campaigns between bots, and say whether the whole is fair.

    --variant and --set apply to every battle. Ctrl-C stops early, and reports the runs so far.
    """
    started = time.monotonic()
    with batches.working(jobs, runs) as workers:
        plan = playable(file, changes)
        simulation = Simulation(plan, _bots(bots, plan), seed)
        batches.show_progress(simulation.run(workers, runs), "campaigns")
    figures, seconds = figures_of(simulation), time.monotonic() - started
    if workers.stop.is_set():
        warn(f"Stopped after {naming.games(len(simulation), 'run')}.")
    if as_json:
        print_json(
            {**_data(simulation, figures), "seconds": round(seconds, 3), "stopped": workers.stop.is_set()}
        )
    else:
        _tell(simulation, figures, seconds)
    _close(simulation)


def _close(*simulations: Simulation) -> None:
    if causes := dict.fromkeys(failure.cause for each in simulations for failure in each.failures):
        say("\n".join(f"Broke down: {cause}" for cause in causes), "red", aside=True)
        raise click.exceptions.Exit(1)


def _data(simulation: Simulation, figures: CampaignFigures) -> dict[str, Data]:
    ids, first = [side.id for side in simulation.plan.campaign.sides], figures.first

    def pair(values: Sequence[Data]) -> dict[str, Data]:
        return dict(zip(ids, values, strict=True))

    def ends(score: Score) -> dict[str, Data]:
        rates = pair([score.win_rate(side)._asdict() for side in (0, 1)])
        unfinished = score.unfinished + score.failed
        return {"wins": pair(score.wins), "draws": score.draws, "unfinished": unfinished, "win_rate": rates}

    return {
        "runs": figures.score.games,
        **ends(figures.score),
        "battles": [
            {"id": it.id, "name": it.title, "played": it.score.games, "reached": it.reached, **ends(it.score)}
            for it in figures.battles
        ],
        "branches": [
            {"from": it.battle, "link": it.number, "to": it.to, "taken": it.taken} for it in figures.branches
        ],
        "first_battle": {
            "winner_wins_campaign": first.kept._asdict(),
            "swing": first.swing,
            "won_by": pair([ends(score) for score in first.after]),
        },
        "mean_points": pair(figures.mean_points),
        "mean_battles": figures.mean_battles,
        "verdict": figures.verdict,
        "findings": [{"code": each.code, "text": each.text} for each in findings(figures)],
        "caveats": [each._asdict() for each in figures.caveats],
        "failed": figures.score.failed,
        "seed": simulation.seed,
        "bots": pair(simulation.bots),
    }


def _players(simulation: Simulation) -> str:
    if len(set(simulation.bots)) == 1:
        return f"the {simulation.bots[0]} bot on both sides"
    seats = zip(simulation.bots, simulation.plan.campaign.sides, strict=True)
    return listed(f"the {bot} bot as {side.title}" for bot, side in seats)


def _tell(simulation: Simulation, figures: CampaignFigures, seconds: float) -> None:
    say(f"{figures.title}: {figures.verdict}", bold=True)
    runs = naming.games(figures.score.games, "run")
    say(f"{runs} with {_players(simulation)}, seed {simulation.seed}, in {seconds:.1f} s")
    table([("", "Wins", "95% interval", "Runs"), *report_tables.outcomes(figures.score, figures.names)])
    points = listed(
        f"{mean:.1f} for {name}" for name, mean in zip(figures.names, figures.mean_points, strict=True)
    )
    say(f"  On average it has {figures.mean_battles:.1f} battles, and ends with points of {points}.")
    for caveat in figures.caveats:
        batches.paragraph(caveat.text, "yellow", "  ! ")
    for each in (each for each in tables(figures) if each.rows):
        say(f"\n{each.title}", bold=True)
        table([each.headings, *([cell.text for cell in row.cells] for row in each.rows)])
    if any(score.finished for score in figures.first.after):
        say(f"  Its winner wins {percent(figures.first.kept.value)} of campaigns.")
    if found := findings(figures):
        say("\nFindings", bold=True)
        for finding in found:
            batches.paragraph(finding.text, _COLOURS[finding.weight], "  - ")
    say()
    batches.paragraph(naming.NOT_PEOPLE)


def compare(
    file: str,
    other: str | None,
    changes: Changes,
    runs: int,
    jobs: int | None,
    seed: int,
    bots: str,
    as_json: bool,
) -> None:
    """Two campaigns on the same seeds, or one without some variants and with them."""
    if other is None and not any(changes):
        raise click.UsageError("Give a second campaign, or --variant or --set, to compare it with.")
    names, runs = (file, other) if other else ("Without", "With"), min(runs, MAX_RUNS)
    with batches.working(jobs, 2 * runs) as workers:
        plans = playable(file, changes if other else None), playable(other or file, changes)
        seats, there = _bots(bots, plans[0]), campaigns.sides_in(*plans)
        first, second = (
            Simulation(plans[0], seats, seed),
            Simulation(plans[1], (seats[there[0]], seats[there[1]]), seed),
        )
        filling = workers.fill({first: runs, second: runs})
        batches.show_progress(
            (Progress("Playing", len(first) + len(second), 2 * runs) for _ in filling), "campaigns"
        )
    result, lines = campaigns.comparison(first, second), differences(*plans, changes_in_battle)
    if workers.stop.is_set():
        warn(f"Stopped after {result.pairs:,} pairs of campaigns.")
    if as_json:
        sides = plans[0].campaign.sides
        print_json(
            {
                "first": _data(first, figures_of(first)),
                "second": _data(second, figures_of(second)),
                "difference": {side.id: result.difference[n]._asdict() for n, side in enumerate(sides)},
                "noise": result.is_noise,
                "verdict": result.verdict(names, "campaign"),
                "changes": lines,
                "stopped": workers.stop.is_set(),
            }
        )
    else:
        batches.paragraph(result.verdict(names, "campaign"))
        say()
        rows = [
            (name, *(with_span(score.win_rate(side)) for side in (0, 1)), f"{score.draws:,}", f"{length:.1f}")
            for name, score, length in zip(names, result.scores, result.mean_rounds, strict=True)
        ]
        table([("", *result.names, "Draws", "Mean battles"), *rows])
        say("\nWhat changed", bold=True)
        for line in lines or ["Nothing"]:
            batches.paragraph(line, bullet="  - ")
        say()
        batches.paragraph(f"Played with {_players(first)}, seed {seed}. {naming.NOT_PEOPLE}")
    _close(first, second)
