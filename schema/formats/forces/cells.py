"""The cells of a table, from a text file, a workbook or the clipboard."""

import csv
import io
import warnings
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from hexwright.schema.formats.forces.code_pages import NAMES, WESTERN, code_page_of
from hexwright.schema.formats.forces.headings import HEADING_WITHIN, columns_of
from hexwright.schema.formats.text import one_line
from hexwright.schema.problems import FileError
from hexwright.schema.storage.files import read_bytes, text_of

MAX_ROWS, MAX_COLUMNS = 5_000, 100
MAX_UNPACKED = 60_000_000
_DELIMITERS = "\t;,|"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_TOO_LONG = f"It has more than the limit of {MAX_ROWS:,} rows."

Cells = Sequence[object]


@dataclass(frozen=True)
class Sheet:
    file: str
    rows: list[tuple[int, list[str]]]
    """Each row that is not empty, with its line."""
    name: str = ""
    """Only a workbook's sheets have names."""
    note: str = ""
    """What had to be guessed to read it."""


def read_sheets(path: Path) -> list[Sheet]:
    content = read_bytes(path)
    if content.startswith(_OLD_WORKBOOK):
        raise FileError(path, "This workbook is an old .xls, or has a password. Save it as .xlsx or CSV.")
    if content.startswith(b"PK\3\4"):
        return _workbook(content, path)
    return [sheet_in(content, path)]


def sheet_in(content: bytes, path: Path) -> Sheet:
    """The same as `sheet_of`, for bytes in any alphabet."""
    page = code_page_of(content)
    if page and page != WESTERN:
        content = content.decode(page, "replace").encode()
    sheet = sheet_of(text_of(content, path), str(path))
    if not page:
        return sheet
    advice = "If names look wrong, save the table as “CSV UTF-8” or .xlsx."
    return replace(sheet, note=f"Its letters were read as {NAMES[page]}. {advice}")


def sheet_of(text: str, file: str) -> Sheet:
    """Text with its cells apart by whichever sign makes the best row of headings."""

    def headings(delimiter: str) -> int:
        lines = islice(filter(str.strip, io.StringIO(text, None)), HEADING_WITHIN)
        rows = (next(csv.reader([line[:5000]], delimiter=delimiter, skipinitialspace=True)) for line in lines)
        return max((len(columns_of(cells)) for cells in rows), default=0)

    delimiter = max(_DELIMITERS, key=headings)
    reader = csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    line = 1
    try:
        for cells in reader:
            # A quotation mark that is never closed takes the rest of the table into its cell.
            if cells and "\n" in cells[-1] and text.count('"') % 2:
                raise FileError(file, "A quotation mark is opened here and never closed.", line)
            if any(tidy := [one_line(cell) for cell in cells]):
                rows.append((line, tidy))
            if len(rows) > MAX_ROWS:
                raise FileError(file, _TOO_LONG)
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(file, "A cell that starts here is far too long.", line) from None
    return Sheet(file, rows)


def _workbook(content: bytes, path: Path) -> list[Sheet]:
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_UNPACKED:
            raise FileError(path, f"Unpacked, it is larger than the limit of {MAX_UNPACKED // 1_000_000} MB.")
        with warnings.catch_warnings(action="ignore"):
            values = _filled_rows(content, path, values=True)
            formulas = _filled_rows(content, path, values=False)
        return [Sheet(str(path), _merged(values[name], rows), name) for name, rows in formulas.items()]
    except FileError:
        raise
    # What a damaged workbook raises depends on which of its many parsers meets the damage.
    except Exception:
        raise FileError(
            path, "This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV."
        ) from None


def _filled_rows(content: bytes, path: Path, *, values: bool) -> dict[str, dict[int, Cells]]:
    """Each visible sheet's rows by their lines, with either the values of formulas or their text."""
    import openpyxl

    book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values)
    sheets = {}
    for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
        # Some programs write a wrong size, which would cut the table short.
        sheet.reset_dimensions()
        rows = enumerate(sheet.iter_rows(values_only=True), 1)
        filled = ((line, row[:MAX_COLUMNS]) for line, row in rows if any(_says(each, values) for each in row))
        sheets[sheet.title] = dict(islice(filled, MAX_ROWS + 1))
        if len(sheets[sheet.title]) > MAX_ROWS:
            raise FileError(path, _TOO_LONG)
    return sheets


def _says(cell: object, is_value: bool) -> bool:
    return bool(_text(cell)) and (is_value or not isinstance(cell, str) or _is_sum(cell))


def _merged(values: dict[int, Cells], formulas: dict[int, Cells]) -> list[tuple[int, list[str]]]:
    rows = []
    for line in sorted(values.keys() | formulas.keys()):
        pairs = zip_longest(values.get(line, ()), formulas.get(line, ()))
        # A formula that was never worked out has no value. As text it is refused, where empty it would pass.
        texts = [_text(source if cell is None and _is_sum(source) else cell) for cell, source in pairs]
        rows.append((line, texts))
    return rows


def _is_sum(source: object) -> bool:
    """A formula that may give an empty text is rightly empty."""
    return isinstance(source, str) and '""' not in source


def _text(value: object) -> str:
    if isinstance(value, float):
        # Not three places, which would read as thousands.
        return str(int(value)) if value.is_integer() else f"{value:.7f}"
    return "" if value is None else one_line(str(value))
