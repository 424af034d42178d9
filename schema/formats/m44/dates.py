"""The days of a battle, from a date as people write it."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMERIC = re.compile(r"\b([0-9]{1,4})([-./])([0-9]{1,2})\2([0-9]{1,4})\b")
_WORD = re.compile(rf"(?<![0-9])[0-9]{{1,4}}(?![0-9])|\b(?:{'|'.join(_MONTHS)})")


def days_of(text: str) -> tuple[list[str], bool]:
    """The first and any last day as 1944-06-06, and whether the text gave them in full.

    A day or month that is missing, or could be either, is the first.
    """
    days, is_exact = list[tuple[int, int, int]](), True
    for first, mark, middle, last in _NUMERIC.findall(text):
        a, b, c = int(first), int(middle), int(last)
        if len(first) == 4:
            days.append((a, b, c))
        elif len(last) == 4 and (mark == "." or a > 12 or b > 12 or a == b):
            days.append((c, a, b) if b > 12 else (c, b, a))
    if not days:
        words = _WORD.findall(_NUMERIC.sub(r"\4", text.lower()))
        years = [int(word) for word in words if word.isdigit() and len(word) > 2]
        months = [_MONTHS.index(word) + 1 for word in words if word in _MONTHS]
        numbers = [int(word) for word in words if word.isdigit() and len(word) < 3] if months else []
        is_exact = bool(numbers)
        if years and not re.search(r"\bB\.?C", text):
            days = [(years[end], (months or [1])[end], (numbers or [1])[end]) for end in (0, -1)]
            if days[0] > days[1] and len(years) == 1:
                days[0] = (years[0] - 1, *days[0][1:])
    found = []
    for day in days:
        with suppress(ValueError):
            found.append(date(*day).isoformat())
    return list(dict.fromkeys(found[:1] + found[-1:])), is_exact and bool(found)
