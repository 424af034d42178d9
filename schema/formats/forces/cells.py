"""The cells of a table, from a text file, a workbook or the clipboard."""

import csv
import io
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hexwright.schema.base.problems import FileError
from hexwright.schema.formats.forces.headings import HEADING_WITHIN, columns_of
from hexwright.schema.formats.forces.sheets import MAX_ROWS, TOO_LONG, Sheet
from hexwright.schema.formats.text import one_line
from hexwright.schema.storage.files import detected_text, doubt_about, read_bytes

_DELIMITERS = "\t;,|"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_STRAY_QUOTE = "A quotation mark is opened here and not closed in its cell. Close it or take it out."


def read_sheets(path: Path) -> list[Sheet]:
    content = read_bytes(path)
    if content.startswith(_OLD_WORKBOOK):
        raise FileError(path, "This workbook is an old .xls, or has a password. Save it as .xlsx or CSV.")
    if content.startswith(b"PK\3\4"):
        # openpyxl is slow to import.
        from hexwright.schema.formats.forces.workbooks import read_workbook

        return read_workbook(content, path)
    return [sheet_in(content, path)]


def sheet_in(content: bytes, path: Path) -> Sheet:
    """The same as `sheet_of`, for bytes. Excel's plain CSV does not name its alphabet, so a sample is shown."""
    text = detected_text(content, path)
    sheet, doubt = sheet_of(text, str(path)), doubt_about(text, content)
    return replace(sheet, notes=(doubt,)) if doubt else sheet


def sheet_of(text: str, file: str) -> Sheet:
    """Text with its cells apart by whichever sign makes the best row of headings."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")

    def headings(delimiter: str) -> int:
        lines = islice(filter(str.strip, io.StringIO(text)), HEADING_WITHIN)
        rows = (next(csv.reader([line[:5000]], delimiter=delimiter, skipinitialspace=True)) for line in lines)
        return max((len(columns_of(cells)) for cells in rows), default=0)

    delimiter = max(_DELIMITERS, key=headings)
    # The empty line at the end is read only by a cell that is never closed.
    lines = [*io.StringIO(_with_typed_quotes(text, delimiter)), "\n"]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    line = 1
    try:
        for cells in reader:
            taken = lines[line - 1 : reader.line_num]
            if len(taken) > 1 and (reader.line_num == len(lines) or _are_rows(taken, delimiter, rows)):
                raise FileError(file, _STRAY_QUOTE, line)
            if any(tidy := [one_line(cell) for cell in cells]):
                rows.append((line, tidy))
            if len(rows) > MAX_ROWS:
                raise FileError(file, TOO_LONG)
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(file, "A cell that starts here is far too long.", line) from None
    return Sheet(file, rows)


def _with_typed_quotes(text: str, delimiter: str) -> str:
    """Escapes the quotation marks that belong to a cell's text: a ditto mark, or those of `"A" Company`."""
    if '"' not in text:
        return text
    ends = re.escape(delimiter) + r"\n"
    inside = r'(?:[^"]|"")*+'
    wrapped = rf'"{inside}(?<![{ends} ])" *(?![^{ends}])'
    typed = rf'" *(?![^{ends}])|"[^"{ends}]+" *+[^"{ends}][^{ends}]*'
    cell = re.compile(rf'(?<![^{ends}]) *+(?:{wrapped}|({typed})|"{inside}")')
    return cell.sub(
        lambda found: '"' + found[1].replace('"', '""') + '"' if found[1] else found[0].rstrip(" "), text
    )


def _are_rows(lines: list[str], delimiter: str, above: list[tuple[int, list[str]]]) -> bool:
    """Whether lines that a quotation mark has joined are rows of their own, not one row with a cell of prose."""
    try:
        list(csv.reader(map(str.rstrip, lines), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    first, *others = (line.split(delimiter) for line in lines if line.strip())
    width = max((len(cells) for _, cells in above[:HEADING_WITHIN]), default=0)
    starts = {cells[0] for _, cells in above[-HEADING_WITHIN:]} | {first[0].strip()}
    are_full = width > 1 and all(len(cells) == width for cells in (first, *others))
    return are_full or any(len(cells) > 1 and cells[0].strip() in starts - {""} for cells in others)
