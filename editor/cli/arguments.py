"""Arguments that several commands take."""

import os
from pathlib import Path

import click

from hexwright.schema.opening import Opened, open_scenario
from hexwright.schema.problems import FileError

# Whether a file can be read or written is for the code that does so to say, with exit status 1.
PATH = click.Path(path_type=Path, readable=False)


def opened(file: str) -> Opened:
    """The scenario that a command's FILE stands for. Every command opens scenarios through here."""
    return open_scenario(file)


def spare_input(source: Path, out: Path) -> None:
    """Refuse to write something else over the file that a command reads."""
    if os.path.exists(out) and source.samefile(out):  # noqa: PTH110 - unlike Path's, this never raises
        raise FileError(out, "That is the scenario itself. Choose another name to write to.")
