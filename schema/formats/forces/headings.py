"""What a table's columns may be called."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse, zip_longest

HEADING_WITHIN = 40
"""The headings are among this many rows from the top."""

_HEADINGS = {
    "side": "side, army, faction, force, allegiance, team, nation, nationality, country, seite, partei, camp",
    "formation": "formation, name, unit name, designation, unit, regiment, verband, einheit, unite",
    "type": "type, unit type, troop type, kind, arm, branch, class, equipment, typ, art, waffengattung, arme",
    "strength": "strength, size, starke, staerke, effectif",
    "count": "number, count, quantity, qty, anzahl, nombre",
    "men": "men, personnel, soldiers, manpower, all ranks, mann, hommes",
    "horses": "horses, sabres",
    "tanks": "tanks, vehicles, afvs",
    "guns": "guns",
    "units": "units, counters, number of units",
    "figures": "figures",
    "badge": "badge",
    "hex": "hex, hexes, hexagon, start hex, starting hex, setup hex, at, feld",
    "position": "position, location, place, coordinates, coords, lat lon, lat long, pos, where, setup, set up, ort",
    "zone": "zone, deployment zone, deployment, entry",
    "latitude": "latitude, lat, breite",
    "longitude": "longitude, lon, long, lng, lange",
    "arrival": "arrival, arrives, arrival turn, turn, entry turn, enters, reinforcement, ankunft, runde, arrivee",
}
_MEANINGS = {
    word: (rank, meaning)
    for meaning, words in _HEADINGS.items()
    for rank, word in enumerate(words.split(", "))
}
MEASURES = ("men", "horses", "tanks", "guns")
AMOUNTS = ("units", "strength", "count", *MEASURES)
"""The columns that say how large a force is."""
_NAMING = {"side", "type", "formation"}
_FILLERS = {"no", "nr", "of", "or", "and", "in", "total", "approx", "est", "estimated", "starting"}


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """Words without case, accents or signs. Letters and digits are apart: `MG42` is `mg 42`."""
    plain = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text[:200])))
    return tuple(re.findall(r"[^\W\d_]+|\d+", plain.casefold()))


def _amount(heading: str) -> str:
    """Which of `AMOUNTS` a longer heading is, as `No. of men`, `Strength (tanks)` and `Men / vehicles` are."""
    words = set(words_of(heading)) - _FILLERS
    meanings = {_MEANINGS[word][1] if word in _MEANINGS else "" for word in words}
    if not meanings or not meanings <= set(AMOUNTS):
        return ""
    measures = meanings - {"strength", "count"}
    return min(measures or meanings) if len(measures) < 2 else "strength"


@lru_cache(maxsize=4096)
def _meaning(cell: str) -> tuple[int, str] | None:
    """A heading's rank and meaning. A lower rank is a more certain match."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:80])
    words = words_of(re.sub(r"[(\[].*", "", spaced))
    rank, meaning = _MEANINGS.get(" ".join(words)) or _MEANINGS.get("".join(words)) or (len(_MEANINGS), "")
    if meaning in ("", "strength", "count"):
        meaning = _amount(spaced) or meaning
    return (rank, meaning) if meaning else None


def stacked(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """Two rows of headings as one, such as `Strength` over `men` and `tanks`. Empty if the lower is a force."""
    headings = []
    for above, below in zip_longest(upper, lower, fillvalue=""):
        both = f"{above} {below}".strip()
        heading = both if _meaning(both) or not _meaning(below) else below
        was, now = (found[1] if (found := _meaning(each)) else "" for each in (above, heading))
        if below[:1].isdecimal() or (was in _NAMING and now not in _NAMING):
            return []
        headings.append(heading)
    return headings if any(map(_meaning, (cell.strip("()[]") for cell in lower))) else []


def columns_of(cells: Sequence[str]) -> dict[str, int]:
    """Where each thing is, if these cells are headings. Of two matching headings, the more certain wins."""
    found = [(*meaning, index) for index, cell in enumerate(cells) if (meaning := _meaning(cell))]
    columns = {meaning: index for _, meaning, index in sorted(found, reverse=True)}
    # With no other column for it, `Unit` holds the type.
    units = [
        index for _, _, index in found if words_of(cells[index]) in (("unit",), ("einheit",), ("unite",))
    ]
    if "type" not in columns and units:
        columns["type"] = units[0]
        if columns["formation"] == units[0]:
            del columns["formation"]
    return columns
