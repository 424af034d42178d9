"""Latitudes and longitudes, as people write them."""

import re
from typing import NamedTuple

_NUMBER = r"\d{1,3}(?:[.,]\d+)?"
_ANGLE = re.compile(
    rf"([NSEW]?)\s*([-+]?)({_NUMBER})\s*(?:[°º]\s*(?:({_NUMBER})\s*['\u2032’]\s*(?:({_NUMBER})\s*(?:[\"″”]|''))?)?)?\s*([NSEW]?)"
)
_EXPONENT = re.compile(r"\b\d[.,]\d+[eE][-+]\d\d\b")
_LONGEST = 80


class LatLon(NamedTuple):
    latitude: float
    longitude: float

    def __str__(self) -> str:
        return ",".join(f"{angle:.6f}".rstrip("0").rstrip(".") for angle in self)


def _angle(text: str) -> tuple[float, str] | None:
    """Degrees, and the compass letter if there is one."""
    match = _ANGLE.fullmatch(text.strip())
    if not match or (match[1] and match[6]):
        return None
    parts = (float((part or "0").replace(",", ".")) for part in match.group(3, 4, 5))
    degrees, letter = sum(part / 60**power for power, part in enumerate(parts)), match[1] or match[6]
    return (-degrees if match[2] == "-" or letter in ("S", "W") else degrees), letter


def parse_position(text: str) -> LatLon | None:
    """Reads `50.015,11.52`, `50,015; 11,52` and `50°0'54"N 11°31'12"E`. None if it could mean two places.

    The angles are not checked against their limits, so that a swapped pair can be recognised.
    """
    text = _EXPONENT.sub(lambda number: f"{float(number[0].replace(',', '.')):.7f}", text)
    text = text.upper().replace("−", "-").strip(" ()[]\t\r\n\xa0")
    if len(text) > _LONGEST:
        return None
    # The plainest kind of break is tried first: `50,5 11` is split at its space.
    for breaks in (r"[;/]|,\s", r"\s", ","):
        found = set()
        for gap in re.finditer(breaks, text):
            one, other = _angle(text[: gap.start()]), _angle(text[gap.end() :])
            if one and other:
                if one[1] in ("E", "W") or other[1] in ("N", "S"):
                    one, other = other, one
                if one[1] not in ("E", "W") and other[1] not in ("N", "S"):
                    found.add(LatLon(one[0], other[0]))
        if found:
            return found.pop() if len(found) == 1 else None
    return None
