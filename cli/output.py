"""What commands print: words for people, or with --json one object for scripts."""

import codecs
import errno
import io
import json
import logging
import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from typing import TextIO

import click

from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import Problem
from hexwright.schema.storage.writing import whole_characters

_AS_JSON, _WARNINGS = "hexwright.as_json", "hexwright.warnings"
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PLAIN_SIGNS = str.maketrans("“”‘’–—−×·", "\"\"''---x-")


def _remember(ctx: click.Context, _option: click.Parameter, as_json: bool) -> bool:
    ctx.meta[_AS_JSON] = as_json
    return as_json


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_remember, help="Print one JSON object, for scripts."
)


def say(text: str = "", colour: str | None = None, *, bold: bool = False, aside: bool = False) -> None:
    """Print a line. Control characters from a file are replaced. An aside goes to standard error."""
    text = _CONTROLS.sub("?", whole_characters(text))
    write((click.style(text, fg=colour, bold=bold) if colour or bold else text) + "\n", aside=aside)


def warn(*notes: str) -> None:
    for note in filter(None, notes):
        say(note, "yellow", aside=True)


def warn_of(file: str, problems: Sequence[Problem]) -> None:
    """Tell of a scenario's warnings, each once. The command's JSON then has them too."""
    told = click.get_current_context().meta.setdefault(_WARNINGS, [])
    for problem in problems:
        if (data := {"code": problem.code, "message": problem.message}) not in told:
            told.append(data)
            line = f", line {problem.line}" if problem.line and not problem.elsewhere else ""
            warn(f"Warning ({file}{line}): {problem.message}")


def write(text: str, *, aside: bool = False) -> None:
    """If the reader has gone, as `head` does, the command still finishes and writes its files."""
    try:
        click.echo(text, nl=False, err=aside)
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if aside else sys.stdout).fileno())


class Notices(logging.Handler):
    """Shows what the lower layers have to tell, such as that they made a backup."""

    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage(), aside=True)


def table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def print_json(data: Data) -> None:
    meta = click.get_current_context().meta
    write(json.dumps({**data, "warnings": meta[_WARNINGS]} if _WARNINGS in meta else data, indent=2) + "\n")


def failure(message: str) -> None:
    """Say why a command stopped. A script that asked for JSON still gets its one object."""
    say(message, "red", aside=True)
    if click.get_current_context().meta.get(_AS_JSON):
        print_json({"error": message})


def _nearest_letters(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    plain = unicodedata.normalize("NFKD", letter.translate(_PLAIN_SIGNS)).encode("ascii", "ignore")
    return plain or letter.encode("ascii", "backslashreplace"), error.start + 1


def never_fail_on_letters(stream: TextIO) -> None:
    """Where the terminal's encoding lacks a letter, print the nearest that it has."""
    codecs.register_error("hexwright-nearest", _nearest_letters)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="hexwright-nearest")
