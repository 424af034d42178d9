"""The command that drafts a whole battle from real ground and a table of forces."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from hexwright.cli import batches, importing
from hexwright.cli.arguments import PATH, Count, output_option
from hexwright.cli.files import yaml_name
from hexwright.cli.output import json_option, print_json, say, table, warn
from hexwright.engine.analysis.trials import DEFAULT_SEED, MAX_GAMES
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.catalog.outputs import Kind, check_output
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import save_as

if TYPE_CHECKING:
    from hexwright.editor.dialogs.importing.battle.plan import Battle, Muster
    from hexwright.engine.drafting.balancing import Outcome


@click.command()
@click.argument("geo", type=PATH)
@importing.table_argument
@importing.centre_option
@importing.hex_size_option
@click.option("--attacker", default="", metavar="SIDE", help="Left out, the side with more units.")
@click.option(
    "--from", "seat", type=click.Choice(["bottom", "top"]), help="The edge that the attack comes from."
)
@click.option(
    "--objective",
    "objectives",
    multiple=True,
    metavar="[NAME=]PLACE",
    help="An objective, in place of those proposed: a name, a hex or a position. May be repeated.",
)
@output_option(".yaml")
@importing.table_options
@importing.ground_options
@click.option(
    "--budget",
    type=Count(20, MAX_GAMES // 2),
    metavar="GAMES",
    help="The most games to tune with. Left out, it follows from the battle's size and rules.",
)
@click.option(
    "--seed", default=DEFAULT_SEED, show_default=True, metavar="N", help="For the games that tune it."
)
@batches.jobs_option
@json_option
def draft(geo: Path, source: Path, out: Path, as_json: bool, **options: Any) -> None:
    """Make a set-up, tuned scenario from real ground and a table of forces.

    It fits the scale, proposes objectives, sets both sides up, tunes the medals, hands and clock with the
    forces locked, and starts a briefing. The result is the same on every machine.
    """
    from hexwright.editor.dialogs.importing.battle.plan import Battle, attack_of
    from hexwright.engine.checks import prepare
    from hexwright.engine.drafting.balancing import Balancer

    out = yaml_name(out)
    check_output(out, Kind.SCENARIO)
    muster, notes = _muster(geo, source, as_json, options)
    with _keeping(muster, out):
        if faults := importing.fault_lines(muster.forces):
            raise HexwrightError("\n".join(faults))
        attack = attack_of(muster, options["seat"] or "")
        battle = Battle(attack, [attack.objective(text) for text in options["objectives"]] or None)
        prepare(battle.scenario())
    notes += [*battle.muster.forces.notes, *attack.notes, *_lost_places(battle.muster)]
    warn(*notes)
    balancer = Balancer(battle.terms, muster.attacker, seed=options["seed"], budget=options["budget"])
    with batches.working(options["jobs"]) as workers:
        batches.show_progress(balancer.run(workers))
    outcome, stopped = balancer.outcome, workers.stop.is_set()
    scenario = battle.scenario(outcome and outcome.values)
    save_as(scenario, out)
    if stopped or not outcome:
        warn("Stopped early. It is saved with the best terms so far.")
    elif not outcome.is_even:
        warn(battle.verdict(outcome))
    if as_json:
        print_json(
            {"file": str(out), **_facts(battle, scenario, outcome), "notes": notes, "stopped": stopped}
        )
    else:
        _tell(battle, scenario, outcome)
        say(f"Saved as {out}.")


def _muster(geo: Path, source: Path, as_json: bool, options: dict[str, Any]) -> tuple["Muster", list[str]]:
    """The forces on their map, with the notes on that map."""
    from hexwright.editor.dialogs.importing.battle.grid import LARGEST, fitted_site, gazetteer_of
    from hexwright.editor.dialogs.importing.battle.plan import mustered
    from hexwright.schema.formats.geo.drafting import draft_map
    from hexwright.schema.formats.geo.projection import reach_of
    from hexwright.schema.formats.geo.reading import read_extract

    centre: LatLon | None = options["centre"]
    if not centre:
        raise click.UsageError("Missing option '--center'. Give the battle's latitude and longitude.")
    forces = importing.read_table(source, options["sheet"])
    request = importing.ground_request(centre, 1, options)
    size = options["hex_size"] or request.mapping.hex_size
    request = replace(request, site=replace(request.site, hex_size=size))
    extract = read_extract(geo, reach_of(replace(request.site, hex_size=LARGEST * size), request.board))
    choices = importing.table_choices(request.mapping, options)

    def on_the_map() -> tuple["Muster", list[str]]:
        drawn = draft_map(extract, request)
        muster = mustered(forces, drawn.scenario, gazetteer_of(extract, drawn), choices)
        return replace(muster, wanted_attacker=options["attacker"]), list(drawn.notes)

    muster, notes = on_the_map()
    if muster.forces.questions:
        choices = importing.with_answers(choices, muster.forces, as_json)
        muster, notes = on_the_map()
    is_turned = click.get_current_context().get_parameter_source("turn") is not ParameterSource.DEFAULT
    site = fitted_site(muster, extract, request, size=not options["hex_size"], turn=not is_turned)
    if site != request.site:
        request = replace(request, site=site)
        muster, notes = on_the_map()
    return muster, notes


@contextmanager
def _keeping(muster: "Muster", out: Path) -> Iterator[None]:
    """If the draft cannot be finished, its map is saved, though never in place of a whole scenario."""
    try:
        yield
    except HexwrightError as error:
        kept = out.with_stem(f"{out.stem}-unfinished") if os.path.lexists(out) else out
        save_as(muster.so_far(), kept)
        raise HexwrightError(f"{error}\nThe map and the forces so far are saved as {kept}.") from None


def _lost_places(muster: "Muster") -> Iterator[str]:
    for entry in {it.row.place: it for it in muster.forces.entries if it.lost}.values():
        cause = (
            f"{entry.lost} Its units are placed as if it gave none.{importing.place_advice(entry.row.place)}"
        )
        yield str(FileError(f"{entry.row.file}, {entry.row.where}", cause))


def _facts(battle: "Battle", scenario: Scenario, outcome: "Outcome | None") -> dict[str, Any]:
    field, site = battle.field, scenario.site
    return {
        "name": scenario.title,
        "objectives": [{"name": it.name, "hexes": [at.label for at in it.at]} for it in scenario.medals],
        "win_rate": batches.rates_data(scenario, outcome.score) if outcome else {},
        "games": outcome.score.games if outcome else 0,
        "even": bool(outcome and outcome.is_even),
        "verdict": battle.verdict(outcome) if outcome else "",
        "attacker": field.attacker.id,
        "hex_size": site and site.hex_size,
        "turn": site and site.turn,
        "units": {side.id: len(field.troops(side.id)) for side in scenario.sides},
        "terms": dict(outcome.values if outcome else battle.terms.usual),
    }


def _tell(battle: "Battle", scenario: Scenario, outcome: "Outcome | None") -> None:
    field, values = battle.field, outcome.values if outcome else battle.terms.usual
    say(scenario.title, bold=True)
    batches.paragraph(f"{scenario.briefing.background} {scenario.briefing.notes}")
    rows = [
        [f"{side.title}", f"{len(field.troops(side.id))} units"] for side in (field.attacker, field.defender)
    ]
    rows += [["Objective", f"{it.name} ({it.at.label})"] for it in battle.objectives]
    table(rows + [[term.title, term.shown(values[term.id])] for term in battle.terms.all])
    if outcome and outcome.is_even:
        say(battle.verdict(outcome), bold=True)
