"""Writes CSV files in which a spreadsheet cannot take users' text for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from hexwright.schema.catalog.outputs import Kind, write_output

Cell = str | int | bool | None
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def _safe(cell: Cell) -> Cell:
    """A spreadsheet would run a cell that starts like a formula. One set to semicolons splits at those too."""
    if not isinstance(cell, str):
        return ("yes" if cell else "no") if isinstance(cell, bool) else cell
    words = " ".join(cell.replace(";", ",").split())
    return f"'{words}" if words.startswith(_FORMULA_STARTS) else words


def save_rows(path: Path, kind: Kind, rows: Iterable[Sequence[Cell]]) -> None:
    """Raises `FileError`."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_safe, row) for row in rows)
    # The mark at the start is how Excel knows that the file is UTF-8.
    write_output(path, f"\ufeff{text.getvalue()}", kind)
