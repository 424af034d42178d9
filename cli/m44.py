"""The commands for a scenario that came from a .m44 file: its report, and the fuller rules."""

from collections.abc import Iterator
from pathlib import Path

import click

from hexwright.cli.arguments import PATH, hold, opened
from hexwright.cli.output import json_option, print_json, say, table, warn
from hexwright.editor.dialogs.importing.m44.report import report_of, verdict_on, what_changes
from hexwright.schema.base.problems import FileError, HexwrightError, quoted, suggestion
from hexwright.schema.formats.m44 import rereading
from hexwright.schema.formats.m44.cues import every_rule
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import Opened, save_as, save_scenario

_OUT = click.option(
    "-o", "--output", "out", type=PATH, metavar="OUT", help="Save as this .yaml file, not in place."
)


def report_lines(scenario: Scenario) -> Iterator[tuple[str, list[str]]]:
    report, lines = report_of(scenario), []
    for number, each in enumerate(report.briefing, 1):
        lines.append(f"{number}. {each.text}")
        lines += [f"    [{'on' if s.is_on else 'off'}] {s.rule.key}: {s.rule.title}" for s in each.switches]
        lines += [f"    {verdict}" for verdict in [verdict_on(each)] if verdict]
    yield "The briefing", lines
    yield from report.sections()


def _to_change(file: str, out: Path | None) -> Opened:
    source = opened(file)
    if not (out or source.saves_in_place):
        raise FileError(file, "This cannot be changed in place. Name a .yaml file for the result with -o.")
    if out and out.suffix.lower() not in (".yaml", ".yml"):
        raise FileError(out, "The name must end in .yaml.")
    hold(out or source.path)
    return opened(file)


def _save(source: Opened, scenario: Scenario, out: Path | None) -> None:
    if out:
        save_as(scenario, out, source.source)
    elif backup := save_scenario(scenario, source.path, source.source).backup:
        warn(f"Some comments could not be kept. The file as it was is now {backup}.")
    say(f"Saved {scenario.title} as {out or source.path}.", aside=True)


def _list_rules(ctx: click.Context, _option: click.Parameter, is_given: bool) -> None:
    if is_given:
        table([(key, rule.title) for key, rule in every_rule().items()])
        ctx.exit()


@click.command("import-report")
@click.argument("file")
@click.option("--on", multiple=True, metavar="RULE", help="Switch on a rule that the briefing names.")
@click.option("--off", multiple=True, metavar="RULE", help="Switch one off.")
@click.option("--attach", type=(int, str), multiple=True, metavar="N RULE", help="Give sentence N a rule.")
@click.option("--flavour", type=int, multiple=True, metavar="N", help="Mark sentence N as no rule.")
@click.option(
    "--rules", is_flag=True, is_eager=True, expose_value=False, callback=_list_rules, help="List the rules."
)
@_OUT
@json_option
def import_report(
    file: str,
    on: tuple[str, ...],
    off: tuple[str, ...],
    attach: tuple[tuple[int, str], ...],
    flavour: tuple[int, ...],
    out: Path | None,
    as_json: bool,
) -> None:
    """Show what became of a .m44 file's rules, and settle those that its briefing gives.

    Each option that changes something may be repeated.
    """
    is_edit = bool(on or off or attach or flavour or out)
    source = _to_change(file, out) if is_edit else opened(file)
    scenario, found = source.scenario, rereading.readings(source.scenario)

    def sentence(number: int) -> str:
        if not 1 <= number <= len(found):
            raise HexwrightError(f"There is no sentence {number}: the report lists {len(found)}.")
        return found[number - 1].text

    for key, is_on in (*((key, True) for key in on), *((key, False) for key in off)):
        named = [(each.text, s.rule) for each in found for s in each.switches]
        if not (meant := [(text, rule) for text, rule in named if key.lower() in (rule.key, rule.id)]):
            hint = suggestion(key, {rule.key for _, rule in named})
            raise HexwrightError(f"The briefing names no rule called {quoted(key)}. {hint}")
        for text, rule in meant:
            scenario = rereading.switch(scenario, text, rule, is_on)
    for number, key in attach:
        if key.lower() not in every_rule():
            raise HexwrightError(f"There is no rule called {quoted(key)}. {suggestion(key, every_rule())}")
        scenario = rereading.switch(scenario, sentence(number), every_rule()[key.lower()], True)
    for number in flavour:
        scenario = rereading.mark_as_flavour(scenario, sentence(number))
    if is_edit:
        _save(source, scenario, out)
    _show(scenario, as_json)


def _show(scenario: Scenario, as_json: bool) -> None:
    if as_json:
        report = report_of(scenario)
        briefing = [
            {
                "sentence": each.text,
                "state": each.state,
                "rules": [{"id": s.rule.key, "on": s.is_on} for s in each.switches],
            }
            for each in report.briefing
        ]
        print_json(report._asdict() | {"briefing": briefing})
        return
    for heading, lines in (each for each in report_lines(scenario) if each[1]):
        say(heading, bold=True)
        for line in lines:
            say(f"  {line}")


@click.command("update-import")
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Only say what would change.")
@_OUT
def update_import(file: str, dry_run: bool, out: Path | None) -> None:
    """Give the fuller rules to a scenario that an earlier Hexwright imported. Your own edits stay."""
    source = opened(file)
    if not dry_run and rereading.with_fuller_rules(source.scenario) != source.scenario:
        source = _to_change(file, out)
    fuller = rereading.with_fuller_rules(source.scenario)
    if fuller == source.scenario:
        warn(f"{fuller.title} is not an earlier import, so there is nothing to change.")
        return
    for line in what_changes(source.scenario, fuller) or ["It plays just as before."]:
        say(line)
    if not dry_run:
        _save(source, fuller, out)
