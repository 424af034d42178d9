"""What the rows of an order of battle say, before any scenario is known."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.schema.base.problems import FileError, HexwrightError, quoted
from hexwright.schema.formats.forces.headings import AMOUNTS, HEADING_WITHIN, columns_of, stacked, words_of
from hexwright.schema.formats.forces.sheets import Formatted, Sheet
from hexwright.schema.formats.text import first_few
from hexwright.schema.model.scenario import Arrival

_NOTHING = {"", "-", "–", "—", "?", "n/a", "na", "none", "null", "unknown"}
_DITTO = {'"', "''", "“", "”", "„", "〃", "»", '-"-', '- " -', "-„-", "ditto", "do.", "dto.", "idem"}
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_REMARK = re.compile(rf"(?!{_SPREADSHEET_ERROR.pattern})#(?!\d)")
"""A row that starts with #, but not with a name such as `#4 Commando`."""
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""East Asian keyboards type wide letters and digits."""
_TOTALS = {"total", "totals", "subtotal", "sum", "summe", "gesamt", "grand"}
_NUMBER = r"\d+(?:[.,]\d+)?e[+-]?\d\d?|\d{1,3}(?:[ ,.'’]\d{3})+(?:[.,]\d{1,2})?(?!\d)|\d+(?:[.,]\d+)?"
_STRENGTH = re.compile(
    rf"(?:[~≈'+]|c\.?|ca\.?|about|approx\.?)? ?({_NUMBER})(?: ?(?:-|–|to) ?({_NUMBER}))?\+? ?(\D*)"
)
_MONTH = re.compile(r"[-./ ]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b")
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
_LANDING = re.compile(
    r"(?i)\b(?:(?:sea|beach|amphibious) )?land(?:ing|s)?\b|\b(?:by |from the )?(?:sea|boats?)\b"
)
_BEFORE_PLACE = re.compile(r"(?i)[,;:(]|\s(?:by|via|from|along|at|on|near|through)\s")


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

    @property
    def place(self) -> str:
        """Where it starts or comes on, in whichever column that is."""
        pair = f"{self['latitude']}; {self['longitude']}" if self["latitude"] or self["longitude"] else ""
        return self["hex"] or self["position"] or pair or self["zone"] or when_and_where(self["arrival"])[1]


@dataclass(frozen=True)
class ForcesTable:
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()


def table_of(sheets: Sequence[Sheet], only: str = "") -> ForcesTable:
    """The rows of every visible sheet that has headings, or of the sheet called `only`."""
    file = sheets[0].file if sheets else ""
    chosen = [
        sheet for sheet in sheets if (words_of(sheet.name) == words_of(only) if only else not sheet.hidden)
    ]
    if only and not chosen:
        names = ", ".join(quoted(sheet.name) for sheet in sheets if sheet.name) or "none"
        raise FileError(file, f"It has no sheet called {quoted(only)}. It has {names}.")
    headed = [(sheet, headings) for sheet in chosen if (headings := _headings(sheet))]
    notes = [note for sheet in ([sheet for sheet, _ in headed] or chosen) for note in sheet.notes]
    if not only and (hidden := [quoted(sheet.name) for sheet in sheets if sheet.hidden and _headings(sheet)]):
        notes.append(f"Left out the hidden sheet{'s' * (len(hidden) > 1)} {first_few(hidden)}.")
    if not headed:
        cause = "No row of headings was found. It needs one with “side” and “type”, and may have “formation”,"
        raise FileError(file, " ".join([cause, "“strength”, “hex”, “position” and “arrival”.", *notes]))
    rows = tuple(row for sheet, headings in headed for row in _rows(sheet, headings, len(headed) > 1, notes))
    if not rows:
        raise FileError(file, " ".join(["There are no forces under its headings.", *notes[:3]]))
    if len(headed) > 1:
        notes.append(f"Read the sheets {', '.join(quoted(sheet.name) for sheet, _ in headed)}.")
    return ForcesTable(rows, tuple(notes))


class _Headings(NamedTuple):
    cells: list[str]
    rows: range
    """Which of the sheet's rows they are in: one, or two."""


def _headings(sheet: Sheet) -> _Headings | None:
    top = [cells for _, cells in sheet.rows[:HEADING_WITHIN]]
    found = []
    for at, cells in enumerate(top):
        if at + 1 < len(top) and columns_of(cells):
            found.append(_Headings(stacked(cells, top[at + 1]), range(at, at + 2)))
        found.append(_Headings(cells, range(at, at + 1)))
    usable = (each for each in found if columns_of(each.cells).keys() & {"type", "formation"})
    best = max(usable, key=lambda each: len(columns_of(each.cells)), default=None)
    return best if best and len(columns_of(best.cells)) > 1 else None


def _rows(sheet: Sheet, headings: _Headings, is_one_of_many: bool, notes: list[str]) -> Iterator[Row]:
    columns, side = columns_of(headings.cells), sheet.name * is_one_of_many
    if unused := [
        quoted(cell) for at, cell in enumerate(headings.cells) if cell and at not in columns.values()
    ]:
        notes.append(f"Columns that are not used: {', '.join(unused[:12])}.")
    again = [sheet.rows[at][1] for at in headings.rows]
    above: dict[str, str] = {}
    for line, cells in sheet.rows[headings.rows.stop :]:
        own = {meaning: cells[at] for meaning, at in columns.items() if at < len(cells) and cells[at]}
        merged = {meaning: text for meaning, at in columns.items() if (text := sheet.merged.get((line, at)))}
        filled = [cell for cell in cells if cell.strip("-:= ")]
        # A row with nothing of its own but a remark is the rest of the row above.
        if not filled or (merged and not own) or cells in again or columns_of(cells) == columns:
            continue
        texts = {
            meaning: above.get(meaning, "") if text.lower() in _DITTO else text
            for meaning, text in (own | merged).items()
        }
        given = {
            meaning: _value(meaning, text) for meaning, text in texts.items() if text.lower() not in _NOTHING
        }
        row = Row(sheet.file, sheet.name, line, given)
        is_total = not ("type" in own and row["type"]) and bool(
            _TOTALS.intersection(words_of(" ".join(filled)))
        )
        is_alone = (
            len(filled) == 1 and merged.keys() <= {"side"} and not ("type" in given and columns["type"])
        )
        if is_total or is_alone or _REMARK.match(filled[0]):
            side = row["side"] if len(filled) == 1 and 0 < len(words_of(row["side"])) < 3 else side
            notes.append(f"Passed over {row.where}, which lists no force: {quoted(' '.join(filled))}.")
            continue
        side, above = row["side"] or side, texts | {"side": row["side"] or side}
        notes += _doubts(row, texts.get("formation", ""), merged)
        fault = _fault(row, has_too_many=any(cells[len(headings.cells) :]))
        yield Row(sheet.file, sheet.name, line, {**given, "side": side}, fault)


def _value(meaning: str, text: str) -> str:
    if meaning == "formation":
        return str(text)
    if isinstance(text, Formatted) and meaning not in ("side", "type", "badge", "zone"):
        text = text.exact
    return text.translate(_NARROW).removeprefix("'")


def _doubts(row: Row, name: str, merged: Collection[str]) -> Iterator[str]:
    if isinstance(name, Formatted) and name.is_date:
        yield f"The name {quoted(name)} in {row.where} is a date to the spreadsheet. It is taken as it is shown."
    if any(meaning in AMOUNTS for meaning in merged):
        yield f"The strength in {row.where} is merged with the row above. Each row is given all of it."


def _fault(row: Row, *, has_too_many: bool) -> str:
    if has_too_many:
        return "It has more cells than there are headings. " + (
            "Give each column a heading." if row.sheet else "Put a value with a comma in quotation marks."
        )
    for text in row.cells.values():
        if _SPREADSHEET_ERROR.fullmatch(text):
            return f"The spreadsheet shows {quoted(text)} here instead of a value."
        if row.sheet and text.startswith("="):
            return f"{quoted(text)} has not been worked out. Open the workbook and save it again."
    return "" if row.kind else "It gives no type."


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
        raise RowError(f"{quoted(text)} is not a number. Write it as 600, or 14 tanks.")
    if _MONTH.match(match[3]):
        raise RowError(
            f"{quoted(text)} is a date: a spreadsheet makes one of a range such as 5-6. Give one number."
        )
    measure = next((_MEASURES[word] for word in words_of(match[3]) if word in _MEASURES), "")
    if not measure and re.search(r"%|\b(k|compan\w+|battalions?|platoons?|squadrons?|batter\w+)\b", match[3]):
        raise RowError(f"{quoted(text)} does not say how many. Give men, tanks, guns or units.")
    return Strength((_number(match[1]) + _number(match[2] or match[1])) / 2, measure)


def whole_number(text: str, what: str, most: int) -> int:
    number = strength_of(text).number
    if not number.is_integer() or not 0 < number <= most:
        raise RowError(f"The {what} must be a whole number from 1 to {most}, not {quoted(text)}.")
    return int(number)


class ArrivalCell(NamedTuple):
    how: Arrival | None = None
    """None for a force that is there from the start."""
    turn: int = 1
    needs: int = 5


def when_and_where(text: str) -> tuple[str, str]:
    """The two parts of `turn 3 by the north road`, `3, east edge` or `landing`."""
    if not text or _is_arrival(text):
        return text, ""
    if _is_arrival(dry := _LANDING.sub(" ", text[:200]).strip(" ,;:")):
        return dry, "landing"
    for gap in reversed(list(_BEFORE_PLACE.finditer(text[:200]))):
        when, where = text[: gap.start()].strip(), text[gap.end() :].strip(" )")
        if when and words_of(where) and _is_arrival(when):
            return when, where
    return text, ""


def _is_arrival(text: str) -> bool:
    try:
        coming_of(text)
    except RowError:
        return False
    return True


def coming_of(text: str) -> ArrivalCell:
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
            f"{quoted(text)} is not an arrival. Write a turn, or start, deploy, paradrop, landing or roll 5+."
        )
    how = kinds.pop() if kinds else "roll" if needs else "turn" if any(turns) else None
    return ArrivalCell(how, max([1, *turns]), int(needs[1]) if needs else 5)
