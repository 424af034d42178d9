"""The command that draws a scenario into a file, such as its map as a picture or its sheet."""

from pathlib import Path
from typing import Any

import click

from hexwright.cli.arguments import Changes, opened, output_option, variant_options
from hexwright.cli.converting import export
from hexwright.cli.publishing import layout_option, paper_options, reader_options
from hexwright.editor.export.formats import BY_SUFFIX
from hexwright.editor.export.formats.base import ExportOptions
from hexwright.engine.base.words import listed
from hexwright.schema.base.problems import FileError

_ENDINGS = listed(BY_SUFFIX, "or")


@click.command()
@click.argument("file")
@output_option(_ENDINGS)
@click.option("--width", type=int, metavar="PIXELS", help="How wide a picture is.")
@layout_option
@paper_options
@reader_options
@variant_options
def render(file: str, changes: Changes, out: Path, **options: Any) -> None:
    """Draw a scenario's map as a picture, or its sheet as a PDF."""
    if not (exporter := BY_SUFFIX.get(out.suffix.lower())):
        raise FileError(out, f"The name must end in {_ENDINGS}.")
    for name, value in options.items():
        if name not in exporter.takes and value != getattr(ExportOptions(), name):
            endings = listed((suffix for suffix, each in BY_SUFFIX.items() if name in each.takes), "or")
            raise click.UsageError(f"--{name.replace('_', '-')} is for a {endings} file, not {out.suffix}.")
    export(exporter(opened(file, changes).scenario, ExportOptions(**options)), out)
