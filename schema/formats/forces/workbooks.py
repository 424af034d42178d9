"""The sheets of an .xlsx workbook, as the designer sees them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse

import openpyxl
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.formats.forces.number_formats import formatted
from hexwright.schema.formats.forces.sheets import MAX_ROWS, TOO_LONG, Sheet
from hexwright.schema.formats.text import first_few, one_line

MAX_COLUMNS = 100
MAX_UNPACKED = 60_000_000
_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def read_workbook(content: bytes, path: Path) -> list[Sheet]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise FileError(path, f"Unpacked, it is larger than the limit of {MAX_UNPACKED // 1_000_000} MB.")
        is_strict = _STRICT.search(archive.read("_rels/.rels"))
        with warnings.catch_warnings(action="ignore"):
            file = _transitional(archive) if is_strict else io.BytesIO(content)
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            return [_sheet(each, path) for each in book.worksheets]
    except FileError:
        raise
    # What a damaged workbook raises depends on which of its many parsers meets the damage.
    except Exception:
        raise FileError(
            path, "This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV."
        ) from None


def _transitional(strict: zipfile.ZipFile) -> io.BytesIO:
    """openpyxl finds nothing in Strict Open XML, whose cells differ only in their namespaces."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in strict.namelist():
            copy.writestr(
                name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", strict.read(name))
            )
    return file


@dataclass
class _Layout:
    """What openpyxl tells only if it loads a whole workbook, of whatever size. Columns count from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[tuple[int, range]] = field(default_factory=list)
    """The first column and the rows of each merged cell."""
    formulas: dict[tuple[int, int], str] = field(default_factory=dict)
    """Those that were never worked out. As text they are refused, where empty they would pass."""

    def read(self, xml: IO[bytes]) -> None:
        line = 0
        for _, element in iterparse(xml):
            if element.tag == _MAIN + "row":
                line = int(float(element.get("r", line + 1)))
                self._read_row(line, element)
                element.clear()
            elif element.tag == _MAIN + "col" and _is_hidden(element, "width"):
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                self.hidden_columns.update(range(first - 1, min(last, MAX_COLUMNS)))
            elif element.tag == _MAIN + "mergeCell":
                left, top, _right, bottom = range_boundaries(element.attrib["ref"])
                if left and top and bottom:
                    self.merged.append((left - 1, range(top, bottom + 1)))

    def _read_row(self, line: int, row: Element) -> None:
        if _is_hidden(row, "ht"):
            self.hidden_rows.add(line)
        for at, cell in enumerate(row):
            formula = cell.findtext(_MAIN + "f")
            if formula is not None and not cell.findtext(_MAIN + "v") and cell.get("t") != "str":
                column = coordinate_to_tuple(cell.attrib["r"])[1] - 1 if "r" in cell.attrib else at
                self.formulas[line, column] = f"={formula}"


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or not float(element.get(size, 1))


def _sheet(source: Any, path: Path) -> Sheet:
    is_hidden = source.sheet_state != "visible"
    # Some programs write a wrong size, which would cut the table short.
    source.reset_dimensions()
    rows: dict[int, list[str]] = {}
    for line, cells in _filled(source.iter_rows()):
        rows[line] = cells
        if len(rows) > MAX_ROWS:
            if is_hidden:
                return Sheet(str(path), [], source.title, hidden=True)
            raise FileError(path, TOO_LONG)
    layout = _Layout()
    with source._get_source() as xml:
        layout.read(xml)
    for (line, column), formula in layout.formulas.items():
        if column < MAX_COLUMNS and (line in rows or len(rows) < MAX_ROWS):
            cells = rows.setdefault(line, [])
            cells += [""] * (column + 1 - len(cells))
            cells[column] = formula
    merged = _merged(rows, layout)
    notes = tuple(_hidden_notes(source.title, rows, layout))
    shown = (
        (line, ["" if at in layout.hidden_columns else cell for at, cell in enumerate(rows[line])])
        for line in sorted(rows.keys() - layout.hidden_rows)
    )
    return Sheet(str(path), [row for row in shown if any(row[1])], source.title, notes, merged, is_hidden)


def _filled(rows: Iterable[Any]) -> Iterator[tuple[int, list[str]]]:
    for line, row in enumerate(rows, 1):
        if any(cells := [_text(cell) for cell in row[:MAX_COLUMNS]]):
            yield line, cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str | bool):
        return "" if value is None else one_line(str(value))
    return formatted(value, cell.number_format or "General")


def _merged(rows: dict[int, list[str]], layout: _Layout) -> dict[tuple[int, int], str]:
    """What `Sheet.merged` holds. Some programs keep values under a merged cell: those are taken out of `rows`."""
    merged: dict[tuple[int, int], str] = {}
    for column, lines in layout.merged:
        if column < len(top := rows.get(lines[0], [])) and column not in layout.hidden_columns:
            for line in lines[1 : MAX_ROWS + 1]:
                if (line, column) in merged:
                    break
                merged[line, column] = top[column]
                if column < len(rows.get(line, ())):
                    rows[line][column] = ""
    return merged


def _hidden_notes(title: str, rows: dict[int, list[str]], layout: _Layout) -> Iterator[str]:
    used = {at for cells in rows.values() for at in layout.hidden_columns if at < len(cells) and cells[at]}
    for what, names in (
        ("row", [str(line) for line in sorted(layout.hidden_rows & rows.keys())]),
        ("column", [get_column_letter(at + 1) for at in sorted(used)]),
    ):
        if names:
            yield f"Left out the hidden {what}{'s' * (len(names) > 1)} {first_few(names)} of sheet {quoted(title)}."
