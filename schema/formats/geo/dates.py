"""When map data says that a feature was built, and when it went."""

import re

from hexwright.schema.formats.mapping import Tags

_BUILT = (
    "start_date",
    "opening_date",
    "construction_date",
    "construction_year",
    "year_of_construction",
    "year_built",
    "building:start_date",
    "building:year_built",
)
_GONE = ("end_date", "demolished:date")
DATE_KEYS = (*_BUILT, *_GONE)
_YEAR = re.compile(
    r"\bC(?P<century>\d\d?)\b|(?P<ordinal>\d\d?)(?:st|nd|rd|th)\b|(?P<year>^-\d+|\d{3,4}|\d+(?= *BC))", re.I
)


def year_in(text: str) -> int | None:
    """The earliest year that a date may mean, as in `1972-05-01`, `~1970`, `1970s`, `C19` or `450 BC`."""
    if not (match := _YEAR.search(text := text.strip()[:60])):
        return None
    # In “4th July 1972” the ordinal is a day.
    match = _YEAR.search(text, match.end()) or match if match["ordinal"] else match
    year = int(match["year"]) if match["year"] else 100 * (int(match["century"] or match["ordinal"]) - 1)
    if re.search(r"\bBCE?\b", text, re.I):
        year = -abs(year)
    return year + text.lower().startswith("after")


def stood_in(year: int, tags: Tags) -> bool | None:
    """None if the data does not say. What is dated `before 1950` may be of any age."""
    built, gone = (
        [
            found
            for key in keys
            if (found := year_in(tags.get(key, ""))) is not None and not _is_open(tags[key])
        ]
        for keys in (_BUILT, _GONE)
    )
    if gone and max(gone) < year:
        return False
    return min(built) <= year if built else None


def _is_open(date: str) -> bool:
    return date.strip().lower().startswith(("before", "..", "<"))
