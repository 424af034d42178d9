"""Dice tables: which rolls each row takes, and how likely it is."""

import re
from collections import Counter
from fractions import Fraction

from hexwright.schema.model.effects import Table

_SPAN = re.compile(r"(-?[0-9]{1,4})\s*(?:(\+)|(?:-|–|—|to|\.\.)\s*(-?[0-9]{1,4}))?")
_NO_END = 100_000


def spans(roll: str) -> list[range] | None:
    """The rolls that `1-3`, `5+` or `2, 12` stands for. None if it cannot be read."""
    found = []
    for part in roll.split(","):
        match = _SPAN.fullmatch(part.strip())
        if not match:
            return None
        low = int(match[1])
        found.append(range(low, _NO_END if match[2] else int(match[3] or low) + 1))
    return found if all(found) else None


def row_for(table: Table, total: int) -> int | None:
    """The number of the first row that takes a roll."""
    rows = enumerate(table.rows)
    return next(
        (number for number, row in rows if any(total in span for span in spans(row.roll) or ())), None
    )


def ends(table: Table) -> tuple[int, int]:
    """The lowest and highest roll that any row names."""
    named = [span for row in table.rows for span in spans(row.roll) or ()] or [range(1)]
    return min(span[0] for span in named), max(
        span[0] if span.stop == _NO_END else span[-1] for span in named
    )


def totals(table: Table) -> dict[int, Fraction]:
    """The chance of each total of the table's dice."""
    ways = Counter({0: 1})
    for _ in range(table.dice):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, table.die + 1):
                ways[total + face] += count
    return {total: Fraction(count, table.die**table.dice) for total, count in sorted(ways.items())}


def chances(table: Table) -> list[Fraction]:
    """The chance of each row on one plain roll, before any `plus`, condition or limit."""
    found = [Fraction(0)] * len(table.rows)
    for total, chance in totals(table).items():
        if (number := row_for(table, total)) is not None:
            found[number] += chance
    return found
