"""Commands that answer questions about a scenario as it is set up."""

import contextlib
import textwrap
from collections import defaultdict

import click

from hexwright.cli.arguments import Changes, opened, variant_options
from hexwright.cli.output import json_option, print_json, say, table
from hexwright.engine.authoring.forces import forces
from hexwright.engine.authoring.survey import Survey
from hexwright.engine.base.words import counted, in_a_sentence
from hexwright.engine.core import plugins
from hexwright.engine.core.seams.command import CommandSystem
from hexwright.schema.base.data import Data
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import quoted
from hexwright.schema.catalog.rulebook import rules_for, unit_type_of
from hexwright.schema.edits.variants import variants_in_force
from hexwright.schema.model.board import OPEN, VOID
from hexwright.schema.model.paths import networks
from hexwright.schema.model.scenario import NOTE, Scenario


@click.command()
@click.argument("file")
@json_option
@variant_options
def info(file: str, changes: Changes, as_json: bool) -> None:
    """Sum up a scenario: its board, sides, forces and terrain."""
    scenario = opened(file, changes).scenario
    facts = _facts(scenario)
    if as_json:
        print_json(facts)
    else:
        _tell(scenario, facts)


def _facts(scenario: Scenario) -> Data:
    board, targets = scenario.board, Survey(scenario).targets()
    obstacles = defaultdict(list)
    for obstacle in scenario.obstacles:
        if scenario.on_map(obstacle.at):
            obstacles[obstacle.type].append(obstacle.at.label)
    return {
        "name": scenario.title,
        "ruleset": scenario.ruleset,
        "variants": variants_in_force(scenario),
        "board": {
            "columns": board.columns,
            "rows": board.rows,
            "hexes": sum(map(scenario.on_map, board.hexes())),
            "face": board.face,
        },
        "sides": [
            {
                "id": side.id,
                "name": side.title,
                "units": sum(unit.side == side.id and scenario.on_map(unit.at) for unit in scenario.units),
                "victory_target": targets.get(side.id),
                "seat": side.seat,
                "cards": side.cards,
            }
            for side in scenario.sides
        ],
        "terrain": _terrain(scenario),
        "obstacles": obstacles,
        "deck": _deck(scenario),
        "unenforced": [line for line in scenario.unenforced if not line.startswith(NOTE)],
        "notes": [line.removeprefix(NOTE) for line in scenario.unenforced if line.startswith(NOTE)],
    }


def _deck(scenario: Scenario) -> Data:
    rules = rules_for(scenario)
    counts = {name: card.count for name, card in rules.command_cards.items() if card.count}
    with contextlib.suppress(plugins.PluginError):
        if counts and plugins.load("command", rules.command.use, CommandSystem).uses_cards:
            return {"cards": sum(counts.values()), "counts": counts}
    return None


def _terrain(scenario: Scenario) -> dict[str, list[str]]:
    """The hexes of each terrain but open ground, and of each road or railway."""
    found: dict[str, set[Hex]] = defaultdict(set)
    for place in scenario.board.hexes():
        found[scenario.terrain_at(place)].add(place)
    kinds = rules_for(scenario).paths
    for kind, network in networks(scenario.paths).items():
        # A river's path only draws its course: the terrain under it is the river.
        if kind not in kinds or not kinds[kind].lays:
            found[kind].update(filter(scenario.on_map, network))
    return {kind: [at.label for at in sorted(found[kind])] for kind in sorted(found.keys() - {OPEN, VOID})}


def _tell(scenario: Scenario, facts: Data) -> None:
    board = facts["board"]
    say(" – ".join(filter(None, [scenario.title, scenario.briefing.subtitle])), bold=True)
    size = f"{board['columns']} columns by {board['rows']} rows, {board['hexes']} hexes"
    rules = ", ".join([scenario.ruleset, *facts["variants"]])
    rows = [("Date", scenario.about.date), ("Author", scenario.about.author), ("Rules", rules)]
    rows += [("Deck", counted(facts["deck"]["cards"], "command card") if facts["deck"] else "")]
    table([row for row in (*rows, ("Board", f"{board['face']}, {size}")) if row[1]])
    for force, side in zip(forces(scenario, rules_for(scenario)), facts["sides"], strict=True):
        terms = [f"at the {side['seat']}", counted(side["cards"], "card")]
        terms += [f"needs {side['victory_target']} to win"] * (side["victory_target"] is not None)
        terms += ["moves first"] * (side["id"] == scenario.first)
        say()
        say(f"{side['name']}: {', '.join(terms)}", bold=True)
        for part in force.totals:
            say(f"  {part.units:3} {part.name}" + (f" ({part.to_come} to come)" if part.to_come else ""))
        if not force.totals:
            say("  no units")
    for heading in ("terrain", "obstacles"):
        if counts := [f"{len(places)}\xa0{kind}" for kind, places in facts[heading].items()]:
            say()
            say(heading.capitalize(), bold=True)
            say(textwrap.indent(textwrap.fill(", ".join(counts), 76), "  ").replace("\xa0", " "))
    for heading, key in (("Not enforced", "unenforced"), ("Notes", "notes")):
        if facts[key]:
            say()
            say(heading, bold=True)
            table([(sentence,) for sentence in facts[key]])


@click.command()
@click.argument("file")
@click.argument("start", metavar="FROM")
@click.argument("end", metavar="TO")
@json_option
@variant_options
def odds(file: str, changes: Changes, start: str, end: str, as_json: bool) -> None:
    """Show the odds of one attack, with no card bonus.

    FROM and TO are the hexes of two units, such as G5 and H4.
    """
    scenario = opened(file, changes).scenario
    attacker, target = _hex(scenario, start, "FROM"), _hex(scenario, end, "TO")
    attack = Survey(scenario).odds(attacker, target)
    if as_json:
        facts = {key: value for key, value in attack._asdict().items() if key != "terms"}
        print_json({**facts, "working": attack.working})
        return
    say(f"{_unit_at(scenario, attacker)} attacks {_unit_at(scenario, target)}", bold=True)
    rows = [
        ("Range", counted(attack.distance, "hex") + ("" if attack.in_range else ", too far")),
        ("Sight", "clear" if attack.line_of_sight else "blocked"),
    ]
    if attack.dice:
        rows += [
            ("Dice", attack.working),
            ("Hits", f"{attack.expected_hits:.2f} on average"),
            ("Chance", f"{attack.chance} to hit at all, {attack.kill_chance:.0%} to eliminate it"),
        ]
    else:
        rows.append(("No attack", attack.refusal))
    table(rows)


def _hex(scenario: Scenario, label: str, argument: str) -> Hex:
    if place := scenario.board.parse(label):
        return place
    raise click.BadParameter(f"{quoted(label)} is not a hex such as G5.", param_hint=argument)


def _unit_at(scenario: Scenario, place: Hex) -> str:
    unit = next(unit for unit in scenario.units if unit.at == place)
    kind = in_a_sentence(unit_type_of(rules_for(scenario), unit))
    return f"{unit.name or f'{scenario.side_title(unit.side)} {kind}'} at {place.label}"
