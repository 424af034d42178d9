"""A table's cells, wherever they came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MAX_ROWS = 5_000
TOO_LONG = f"It has more than the limit of {MAX_ROWS:,} rows."


class Formatted(str):
    """A workbook's number or date as the sheet shows it, which is what a name needs."""

    exact: str
    """Not rounded, and with no sign that could be misread, which is what a quantity needs."""
    is_date = False


@dataclass(frozen=True)
class Sheet:
    file: str
    rows: list[tuple[int, list[str]]]
    """Each row that is not empty, with its line."""
    name: str = ""
    """Only a workbook's sheets have names."""
    notes: tuple[str, ...] = ()
    """What had to be guessed or left out to read it."""
    merged: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """By line and column, the text of a merged cell that reaches down there from a row above."""
    hidden: bool = False
