"""The command that draws a map into a file."""

from pathlib import Path

import click

from hexwright.editor.cli.arguments import PATH, Changes, opened, variant_options
from hexwright.editor.cli.display import loading_qt
from hexwright.editor.cli.output import say
from hexwright.schema.rulebook import rules_for


@click.command()
@click.argument("file")
@click.option("-o", "--output", "out", type=PATH, required=True, metavar="OUT", help="A .png or .svg file.")
@click.option("--width", type=int, metavar="PIXELS", help="How wide the picture is.")
@variant_options
def render(file: str, changes: Changes, out: Path, width: int | None) -> None:
    """Draw a scenario's map as a picture."""
    scenario = opened(file, changes).scenario
    with loading_qt():
        from hexwright.editor.pictures import save_picture
    save_picture(scenario, rules_for(scenario), out, width)
    say(f"Drew {scenario.title} in {out}.")
