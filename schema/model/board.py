"""The board: its size and face, and the terrain painted on it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from hexwright.schema.base.codecs import Context, MapOf, Name, Unreadable, as_text
from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.base.hexes import Hex, parse_label
from hexwright.schema.base.records import Record, entry, record

MIN_SIDE, MAX_SIDE = 2, 200
"""The fewest and the most columns or rows that a board can have."""

OPEN, BEACH, OCEAN = "open", "beach", "ocean"
VOID = "void"
"""The terrain of a hex that is not part of the board."""
PARTS = ("left", "centre", "right")
"""The parts of the board that cards name. Each is a third of its sections."""
UNPAINTED = "."
"""The map symbol of a hex that shows the board's face."""

Face = Literal["countryside", "beach", "winter", "desert"]


class Size(NamedTuple):
    columns: int
    """Hexes in a long row; a short row has one fewer."""
    rows: int

    def __str__(self) -> str:
        named = (name for name, size in NAMED_SIZES.items() if size == self)
        return next(named, f"{self.columns}x{self.rows}")


NAMED_SIZES = {"standard": Size(13, 9), "breakthrough": Size(13, 17), "overlord": Size(26, 9)}
OVERLORD_LINES = (7, 17, 25, 33, 43)
"""The lines between the six sections of that board."""
SIZES_IN_WORDS = f"standard, breakthrough, overlord, or columns by rows from 2x2 to {MAX_SIDE}x{MAX_SIDE}"


def parse_size(text: str) -> Size | None:
    """The size that a name or `40x30` stands for, or None if it is neither or is past the limits."""
    text = text.strip().lower()
    if match := re.fullmatch(r"([0-9]{1,4})\s*[x×]\s*([0-9]{1,4})", text):
        size = Size(int(match[1]), int(match[2]))
        return size if min(size) >= MIN_SIDE and max(size) <= MAX_SIDE else None
    return NAMED_SIZES.get(text)


class _SizeCodec:
    def read(self, data: Data, context: Context) -> Size:
        if size := parse_size(as_text(data)):
            return size
        raise Unreadable

    def write(self, value: Size) -> Data:
        return str(value)

    def schema(self) -> dict[str, Any]:
        side = "([2-9]|[1-9][0-9]|1[0-9][0-9]|200)"
        pattern = f"^({'|'.join(NAMED_SIZES)}|{side}x{side})$"
        return {"type": "string", "pattern": pattern, "x-expects": SIZES_IN_WORDS}


@record
class Board(Record):
    size: Size = entry(
        NAMED_SIZES["standard"], f"How big the board is: {SIZES_IN_WORDS}.", codec=_SizeCodec(), always=True
    )
    face: Face = entry(
        "countryside",
        "The ground under the terrain. A beach has ocean along the bottom and three rows of sand above it.",
        always=True,
    )
    first_row: Literal["long", "short"] = entry(
        "long", "Whether the top row is a long one, or is set in by half a hex."
    )
    sections: tuple[int, ...] = entry(
        (),
        "Where the section lines run, in half hexes from the middle of a long row's first hex. "
        "There can be any number. Left out, two split the board in three: 7 and 17 on a standard board.",
        high=2 * MAX_SIDE,
    )

    @property
    def columns(self) -> int:
        return self.size.columns

    @property
    def rows(self) -> int:
        return self.size.rows

    @property
    def last_col(self) -> int:
        return 2 * (self.columns - 1)

    @property
    def section_lines(self) -> tuple[int, ...]:
        """The doubled columns of the lines, from the left. A hex on a line is in both sections."""
        return tuple(sorted(self.sections)) or self.even_lines(len(PARTS))

    def even_lines(self, sections: int) -> tuple[int, ...]:
        """The lines that split the board into this many sections of about the same width."""
        left = [2 * -(-self.last_col * n // (2 * sections)) - 1 for n in range(1, (sections + 1) // 2)]
        middle = [self.last_col // 2] * (sections % 2 == 0)
        return (*left, *middle, *(self.last_col - line for line in reversed(left)))

    @property
    def section_names(self) -> tuple[str, ...]:
        """One for each section, from the left of whoever looks at the board."""
        count = len(self.section_lines) + 1
        return PARTS if count == len(PARTS) else tuple(f"section-{n + 1}" for n in range(count))

    def is_short(self, row: int) -> bool:
        return (row + (self.first_row == "short")) % 2 == 1

    def row_hexes(self, row: int) -> list[Hex]:
        return [Hex(row, col) for col in range(self.is_short(row), self.last_col + 1, 2)]

    def hexes(self) -> Iterator[Hex]:
        """Every hex in reading order, void ones too."""
        for row in range(self.rows):
            yield from self.row_hexes(row)

    def __contains__(self, place: Hex) -> bool:
        row, col = place
        columns, rows = self.size
        return 0 <= row < rows and 0 <= col < 2 * columns - 1 and col % 2 == self.is_short(row)

    def parse(self, label: str) -> Hex | None:
        """The hex that a label names on this board's grid. It may lie off the board."""
        return parse_label(label, first_row_short=self.first_row == "short")

    def ground(self, row: int) -> str:
        """The terrain that the face gives to a row's unpainted hexes."""
        if self.face != "beach":
            return OPEN
        shore = self.rows - (3 if self.rows >= NAMED_SIZES["breakthrough"].rows else 2)
        return OCEAN if row >= shore else BEACH if row >= shore - 3 else OPEN


class _RowsCodec:
    def read(self, data: Data, context: Context) -> tuple[tuple[str, ...], ...]:
        if isinstance(data, Mapping):
            raise Unreadable
        lines = data if isinstance(data, list | tuple) else as_text(data).strip().splitlines()
        return tuple(tuple(as_text(line).split()) for line in lines)

    def write(self, value: tuple[tuple[str, ...], ...]) -> Data:
        # Short rows are set in, so that the text looks like the map.
        longest = max(map(len, value), default=0)
        return [" " * (len(row) < longest) + " ".join(row) for row in value]

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": {"type": "string"}}


@record
class TerrainMap(Record):
    legend: Mapping[str, str] = entry(
        EMPTY,
        "The terrain that each symbol stands for, such as `F: forest`. `void` takes a hex off the board.",
        codec=MapOf(Name()),
    )
    rows: tuple[tuple[str, ...], ...] = entry(
        (),
        "One line for each row of the board, from the top: a symbol for each hex, with spaces between. "
        "A full stop leaves the hex as the board's face has it.",
        codec=_RowsCodec(),
    )

    def painted(self, place: Hex) -> str | None:
        """The terrain painted on a hex, if any."""
        row, index = place.row, place.col // 2
        if 0 <= row < len(self.rows) and 0 <= index < len(self.rows[row]):
            return self.legend.get(self.rows[row][index])
        return None
