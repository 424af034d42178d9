"""What the rows of an order of battle say, before any scenario is known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.schema.formats.forces.cells import Sheet
from hexwright.schema.formats.forces.headings import HEADING_WITHIN, columns_of, words_of
from hexwright.schema.model import Arrival
from hexwright.schema.problems import FileError, HexwrightError, quoted

_NOTHING = {"", "-", "–", "—", "?", "n/a", "na", "none", "null", "unknown"}
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""East Asian keyboards type wide letters and digits."""
_TOTALS = {"total", "totals", "subtotal", "sum", "summe", "gesamt", "grand"}
_NUMBER = r"\d+(?:[.,]\d+)?e[+-]?\d\d?|\d{1,3}(?:[ ,.'’]\d{3})+(?:[.,]\d{1,2})?(?!\d)|\d+(?:[.,]\d+)?"
_STRENGTH = re.compile(
    rf"(?:[~≈'+]|c\.?|ca\.?|about|approx\.?)? ?({_NUMBER})(?: ?(?:-|–|to) ?({_NUMBER}))?\+? ?(\D*)"
)
_MEASURES = {
    word: measure
    for measure, words in {
        "men": "men man soldiers troops rifles mann hommes",
        "horses": "horse horses riders sabres troopers",
        "tanks": "tank tanks vehicle vehicles afv afvs panzer chars",
        "guns": "gun guns pieces cannon tubes geschutze",
        "units": "unit units counter counters x",
    }.items()
    for word in words.split()
}
_TURN_WORDS = {"t", "turn", "round", "runde", "tour", "on", "at", "from", "st", "nd", "rd", "th", "arrives"}
_KINDS_OF_ARRIVAL: dict[str, Arrival | None] = {
    **dict.fromkeys(("start", "setup", "set", "up", "initial", "map", "board")),
    **dict.fromkeys(("deploy", "deployed", "deployment", "free"), "deploy"),
    **dict.fromkeys(("paradrop", "drop", "airdrop", "parachute"), "paradrop"),
    **dict.fromkeys(("roll", "reserve", "random"), "roll"),
    **dict.fromkeys(("reinforcement", "reinforcements"), "turn"),
}


class RowError(HexwrightError):
    """One row cannot be used."""


@dataclass(frozen=True)
class Row:
    file: str
    sheet: str
    line: int
    cells: dict[str, str]
    """By what their columns mean. Empty ones are left out."""
    fault: str = ""

    def __getitem__(self, meaning: str) -> str:
        return self.cells.get(meaning, "")

    @property
    def where(self) -> str:
        return f"sheet {quoted(self.sheet)}, row {self.line}" if self.sheet else f"line {self.line}"

    @property
    def kind(self) -> str:
        """What it is. `2nd Rifle Battalion` says so without a type."""
        return self["type"] or self["formation"]


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()


def table_of(sheets: Sequence[Sheet], only: str = "") -> Table:
    """The rows of every sheet that has headings, or of the sheet called `only`."""
    file = sheets[0].file if sheets else ""
    if only and not (named := [sheet for sheet in sheets if words_of(sheet.name) == words_of(only)]):
        names = ", ".join(quoted(sheet.name) for sheet in sheets if sheet.name) or "none"
        raise FileError(file, f"It has no sheet called {quoted(only)}. It has {names}.")
    headed = [(sheet, at) for sheet in (named if only else sheets) if (at := _heading_row(sheet)) is not None]
    if not headed:
        cause = "No row of headings was found. It needs one with “side” and “type”, and may have “formation”,"
        raise FileError(file, f"{cause} “strength”, “hex”, “position” and “arrival”.")
    notes = [sheet.note for sheet, _ in headed if sheet.note]
    rows = tuple(row for sheet, at in headed for row in _rows(sheet, at, len(headed) > 1, notes))
    if not rows:
        raise FileError(file, "There are no forces under its headings.")
    if len(headed) > 1:
        notes.append(f"Read the sheets {', '.join(quoted(sheet.name) for sheet, _ in headed)}.")
    return Table(rows, tuple(notes))


def _heading_row(sheet: Sheet) -> int | None:
    found = [columns_of(cells) for _, cells in sheet.rows[:HEADING_WITHIN]]
    usable = [
        at for at, columns in enumerate(found) if len(columns) > 1 and columns.keys() & {"type", "formation"}
    ]
    return max(usable, key=lambda at: len(found[at]), default=None)


def _rows(sheet: Sheet, heading: int, is_one_of_many: bool, notes: list[str]) -> Iterator[Row]:
    headings = sheet.rows[heading][1]
    columns, side = columns_of(headings), sheet.name * is_one_of_many
    if unused := [quoted(cell) for at, cell in enumerate(headings) if cell and at not in columns.values()]:
        notes.append(f"Columns that are not used: {', '.join(unused[:12])}.")
    for line, cells in sheet.rows[heading + 1 :]:
        given = {
            meaning: cells[at] if meaning == "formation" else cells[at].translate(_NARROW).removeprefix("'")
            for meaning, at in columns.items()
            if at < len(cells) and cells[at].lower() not in _NOTHING
        }
        row = Row(sheet.file, sheet.name, line, given)
        filled = [cell for cell in cells if cell.strip("-:= ")]
        if not filled or columns_of(cells) == columns:
            continue
        is_total = not row["type"] and bool(_TOTALS.intersection(words_of(" ".join(filled))))
        is_aside = filled[0].startswith("#") or (
            len(filled) == 1 and not ("type" in given and columns["type"])
        )
        if is_total or is_aside:
            side = row["side"] if len(filled) == 1 and 0 < len(words_of(row["side"])) < 3 else side
            notes.append(f"Passed over {row.where}, which lists no force: {quoted(' '.join(filled))}.")
            continue
        # Merged cells give a side only once.
        side = row["side"] or side
        fault = "" if row.kind else "It gives no type."
        if any(cells[len(headings) :]):
            fault = "It has more cells than there are headings. Put a value with a comma in quotation marks."
        yield Row(sheet.file, sheet.name, line, {**given, "side": side}, fault)


class Strength(NamedTuple):
    number: float
    measure: str = ""
    """One of the ratios or `units`, if the cell says."""


def _number(text: str) -> float:
    """Men are counted whole, so three digits after a comma or a point are thousands, except in `1.200e+03`."""
    return float(re.sub(r"[ ,.'’](?=\d{3}(?![\de]))", "", text).replace(",", "."))


def strength_of(text: str) -> Strength:
    """Reads `1,200`, `1.200`, `c. 600 men`, `500-600` and `14 tanks`."""
    match = _STRENGTH.fullmatch(text.lower()) if len(text) < 60 else None
    if not match:
        hint = "Open the workbook and save it again." if text[0] == "=" else "Write it as 600, or 14 tanks."
        raise RowError(f"{quoted(text)} is not a number. {hint}")
    measure = next((_MEASURES[word] for word in words_of(match[3]) if word in _MEASURES), "")
    if not measure and re.search(r"%|\b(k|compan\w+|battalions?|platoons?|squadrons?|batter\w+)\b", match[3]):
        raise RowError(f"{quoted(text)} does not say how many. Give men, tanks, guns or units.")
    return Strength((_number(match[1]) + _number(match[2] or match[1])) / 2, measure)


def whole_number(text: str, what: str, most: int) -> int:
    number = strength_of(text).number
    if not number.is_integer() or not 0 < number <= most:
        raise RowError(f"The {what} must be a whole number from 1 to {most}, not {quoted(text)}.")
    return int(number)


class Coming(NamedTuple):
    how: Arrival | None = None
    """None for a force that is there from the start."""
    turn: int = 1
    needs: int = 5


def coming_of(text: str) -> Coming:
    """Reads `3`, `turn 3`, `start`, `deploy`, `paradrop 2` and `roll 5+ from turn 3`."""
    needs = re.search(r"([1-6]) ?\+", text)
    words = words_of(re.sub(r"(?<=\d)[.,]0+\b", "", text.replace(needs[0], "") if needs else text))
    turns = [int(word) for word in words if word.isdecimal()]
    kinds = {_KINDS_OF_ARRIVAL[word] for word in words if word in _KINDS_OF_ARRIVAL}
    unknown = [
        word for word in words if not (word.isdecimal() or word in _TURN_WORDS or word in _KINDS_OF_ARRIVAL)
    ]
    if unknown or len(turns) > 1 or len(kinds) > 1 or max(turns, default=0) > 99 or text.startswith("-"):
        raise RowError(
            f"{quoted(text)} is not an arrival. Write a turn, or start, deploy, paradrop or roll 5+."
        )
    how = kinds.pop() if kinds else "roll" if needs else "turn" if any(turns) else None
    return Coming(how, max([1, *turns]), int(needs[1]) if needs else 5)
