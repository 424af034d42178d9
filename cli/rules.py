"""Commands about the rules in force."""

import textwrap
from itertools import groupby

import click

from hexwright.cli.arguments import Changes, opened, variant_options
from hexwright.cli.output import json_option, print_json, say
from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.authoring.written_out import written_out
from hexwright.schema.storage.writing import to_yaml

generated_option = click.option(
    "--generated",
    is_flag=True,
    help="Give generated sentences in place of an author's own words for the rules.",
)


@click.command()
@click.argument("file")
@variant_options
@click.option("--changes", "only_changes", is_flag=True, help="Show only what differs from the ruleset.")
@generated_option
@click.option(
    "--written-out",
    "entry",
    metavar="ID",
    help="Print one card, terrain or other entry as YAML in the rule language, to paste into a variant.",
)
@json_option
def rules(
    file: str, changes: Changes, only_changes: bool, generated: bool, entry: str | None, as_json: bool
) -> None:
    """Print the rules that a scenario is played under, in plain sentences."""
    scenario = opened(file, changes).scenario
    if entry is not None:
        data = {"rules": written_out(scenario, entry)}
        print_json(data) if as_json else click.echo(to_yaml(data), nl=False)
        return
    lines = [
        line for line in rules_in_force(scenario, generated=generated) if line.changed_by or not only_changes
    ]
    if as_json:
        keys = ("heading", "text", "changed_by", "before")
        print_json({"rules": [{key: getattr(line, key) for key in keys} for line in lines]})
        return
    for heading, under in groupby(lines, key=lambda line: line.heading):
        say(heading, bold=True)
        for line in under:
            text = f"{line.text} [{line.changed_by}]" if line.changed_by else line.text
            wrapped = textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="    ")
            say(wrapped, "cyan" if line.changed_by else None)
    if not lines:
        say("Nothing differs from the ruleset.")
