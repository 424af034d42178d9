"""The command that says why each rule did or did not fire in a saved game."""

from pathlib import Path

import click

from hexwright.cli.arguments import PATH
from hexwright.cli.output import json_option, print_json, say
from hexwright.engine.play import logs
from hexwright.engine.play.why import HEADINGS, Verdict, Why


@click.command()
@click.argument("log", type=PATH)
@click.argument("rule", default="")
@click.option(
    "--step",
    type=click.IntRange(0),
    help="Only this step. Left out: the last, or with a RULE, each where it was tried.",
)
@json_option
def why(log: Path, rule: str, step: int | None, as_json: bool) -> None:
    """Say why rules did or did not fire in a game's log. RULE is some of a rule's name."""
    history = logs.replay(log)
    if step is not None and step >= len(history):
        raise click.BadParameter(f"The game's last step is {len(history) - 1}.", param_hint="--step")
    asker, is_search = Why(history), bool(rule) and step is None
    found: dict[int, list[Verdict]] = {}
    for number in range(len(history)) if is_search else [len(history) - 1 if step is None else step]:
        named = [each for each in asker.job(number)() if (each.matches(rule) if rule else each.is_telling)]
        if rule and not named:
            raise click.BadParameter("No rule of this game has that name.", param_hint="RULE")
        if told := [each for each in named if not is_search or each.state != "not-now"]:
            found[number] = told
    if as_json:
        print_json(
            {"steps": [{"step": n, "rules": [_data(v) for v in verdicts]} for n, verdicts in found.items()]}
        )
        return
    for number, verdicts in found.items():
        say(f"Step {number}: {history.steps[number].told}", bold=True)
        for verdict in verdicts:
            say(f"  {HEADINGS[verdict.state]}: {verdict.title}. {verdict.moment}.")
            for case in verdict.cases:
                say(f"    {case.subject}: {case.reason}" if case.subject else f"    {case.reason}")
                for part in case.parts:
                    say(
                        f"      {'true ' if part.holds else 'FALSE'}  {part.text}"
                        + f"  ({part.found})" * bool(part.values)
                    )
    if not found:
        say(
            "Its moment never came."
            if rule
            else "No house rule is in force, and none of the ruleset's was tried."
        )


def _data(verdict: Verdict) -> dict[str, object]:
    cases = [
        case._asdict() | {"parts": [part._asdict() | {"values": dict(part.values)} for part in case.parts]}
        for case in verdict.cases
    ]
    return {"id": verdict.id, "title": verdict.title, "state": verdict.state, "cases": cases}
