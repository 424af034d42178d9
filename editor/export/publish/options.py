"""What can be chosen about a printout. Commands read this before they load Qt."""

import re
from dataclasses import dataclass
from pathlib import Path

from hexwright.schema.base.problems import FileError, HexwrightError, quoted

PAPERS = {"a4": "A4", "letter": "Letter"}
LAYOUTS = {"one-page": "One page", "full": "Full, with every rule"}

PARTS = {
    "map": "Map at true size",
    "counters": "Counters",
    "reference": "Reference cards",
    "cards": "Cards to play",
    "tables": "Dice tables",
    "tally": "Tally sheet",
}
"""What a table kit can hold, in its order."""

MIN_HEX, USUAL_HEX, MAX_HEX = 15, 50, 150
"""Millimetres across a hex, from side to side."""
MAX_PLAYERS = 60

_UNITS = {"": 1, "mm": 1, "cm": 10, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4, "”": 25.4}


@dataclass(frozen=True)
class Options:
    paper: str = ""
    """One of `PAPERS`. Left out, what is usual in the user's country."""
    language: str = ""
    """A scenario that lacks it is given in its own."""
    save_ink: bool = False
    side: str = ""
    """Show only what this side knows."""
    generated: bool = False
    """Give generated sentences in place of an author's own words for the rules."""
    layout: str = ""
    """One of `LAYOUTS`. Left out, the scenario's own choice."""


@dataclass(frozen=True)
class Kit:
    parts: tuple[str, ...] = tuple(PARTS)
    hex_size: float = USUAL_HEX
    with_units: bool = False
    """Whether the map shows the set-up, or is left bare for counters."""
    only_new: bool = False
    """Whether cards are only for what differs from the ruleset."""
    players: int = 0
    """Blank lines for an event's players on the tally sheet. With none, it has the scenario's own."""


def require_suffix(path: Path, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise FileError(path, f"The name must end in {' or '.join(suffixes)}.")


def hex_size(text: str) -> float:
    """The millimetres that `50`, `4,5 cm` or `2in` stands for."""
    match = re.fullmatch(r"([0-9]{1,6}(?:[.,][0-9]{1,6})?)\s*(\D*)", text.strip().lower())
    if not match or match[2] not in _UNITS:
        raise HexwrightError(f"{quoted(text)} is not a size. Write it as 50mm, 5cm or 2in.")
    size = float(match[1].replace(",", ".")) * _UNITS[match[2]]
    if not MIN_HEX <= size <= MAX_HEX:
        raise HexwrightError(f"A hex can be from {MIN_HEX} to {MAX_HEX} mm across, not {size:g} mm.")
    return size
