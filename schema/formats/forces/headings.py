"""What a table's columns may be called."""

import re
import unicodedata
from collections.abc import Sequence

HEADING_WITHIN = 40
"""The headings are among this many rows from the top."""

_HEADINGS = {
    "side": "side, army, faction, force, allegiance, team, nation, nationality, country, seite, partei, camp",
    "formation": "formation, name, unit name, designation, unit, regiment, verband, einheit, unite",
    "type": "type, unit type, troop type, kind, arm, branch, class, equipment, typ, art, waffengattung, arme",
    "strength": "strength, men, size, number, count, quantity, qty, personnel, starke, staerke, anzahl, effectif",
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
_FILLERS = {"no", "nr", "of", "or", "and", "in", "total", "approx", "est", "estimated", "starting"}


def words_of(text: str) -> tuple[str, ...]:
    """Words without case, accents or signs. Letters and digits are apart: `MG42` is `mg 42`."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text[:200]) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W\d_]+|\d+", plain.casefold()))


def _counts(heading: str) -> bool:
    """Whether a heading is a longer way to say `strength`, as `Men / vehicles` and `No. of men` are."""
    words = set(words_of(heading)) - _FILLERS
    meanings = {_MEANINGS[word][1] if word in _MEANINGS else "" for word in words}
    return meanings <= {"strength", "tanks", "guns"} and ("strength" in meanings or len(meanings) > 1)


def columns_of(cells: Sequence[str]) -> dict[str, int]:
    """Where each thing is, if these cells are headings. Of two that could mean it, the plainer does."""
    found = []
    for index, cell in enumerate(cells):
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"[(\[].*", "", cell[:80]))
        for heading in (" ".join(words_of(spaced)), "".join(words_of(spaced))):
            if heading in _MEANINGS:
                found.append((*_MEANINGS[heading], index))
    columns = {meaning: index for _, meaning, index in sorted(found, reverse=True)}
    if found and "strength" not in columns:
        spare = (index for index, cell in enumerate(cells) if index not in columns.values() and _counts(cell))
        if (first := next(spare, None)) is not None:
            columns["strength"] = first
    # With no other column for it, `Unit` holds the type.
    units = [
        index for _, _, index in found if words_of(cells[index]) in (("unit",), ("einheit",), ("unite",))
    ]
    if "type" not in columns and units:
        columns["type"] = units[0]
        if columns["formation"] == units[0]:
            del columns["formation"]
    return columns
