"""The command that draws a scenario into a file: its map as a picture, or its sheet."""

from pathlib import Path

import click

from hexwright.cli.arguments import PATH, Changes, opened, variant_options
from hexwright.cli.display import loading_qt
from hexwright.cli.output import say
from hexwright.cli.publishing import paper_options, reader_options, write_pdf
from hexwright.editor.export.publish.languages import insist_on_language
from hexwright.editor.export.publish.options import Options
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import Scenario


@click.command()
@click.argument("file")
@click.option(
    "-o", "--output", "out", type=PATH, required=True, metavar="OUT", help="A .png, .svg or .pdf file."
)
@click.option("--width", type=int, metavar="PIXELS", help="How wide a picture is.")
@paper_options
@reader_options
@variant_options
def render(
    file: str,
    changes: Changes,
    out: Path,
    width: int | None,
    paper: str,
    save_ink: bool,
    language: str,
    side: str,
) -> None:
    """Draw a scenario's map as a picture, or its sheet as a PDF."""
    if out.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise FileError(out, "The name must end in .png or .svg for a picture, or in .pdf for a sheet.")
    is_sheet = out.suffix.lower() == ".pdf"
    if is_sheet and width is not None:
        raise click.UsageError("--width is for pictures. A sheet's size goes by --paper.")
    if not is_sheet and (paper or save_ink or language):
        raise click.UsageError("--paper, --save-ink and --language are for a .pdf sheet.")
    scenario = opened(file, changes).scenario
    if is_sheet:
        insist_on_language([scenario], language)
        with loading_qt():
            from hexwright.editor.export.publish.sheet import sheet
        write_pdf(sheet(scenario, Options(paper, language, save_ink, side)), out)
    else:
        _draw(scenario, side, out, width)


def _draw(scenario: Scenario, side: str, out: Path, width: int | None) -> None:
    with loading_qt():
        from hexwright.editor.export.pictures import save_picture
    if side:
        from hexwright.editor.export.publish.knowledge import known_to, side_called

        scenario = known_to(scenario, side_called(scenario, side))
    save_picture(scenario, rules_for(scenario), out, width)
    say(f"Drew {scenario.title} in {out}.")
