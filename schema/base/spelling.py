"""Keys as people type them: `color`, `Special Rules` and `special-rules` all plainly mean one field."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

_ONE_WAY = {
    "armour": "armor",
    "center": "centre",
    "color": "colour",
    "defense": "defence",
    "isation": "ization",
    "license": "licence",
    "neighbor": "neighbour",
}
_EITHER_WAY = re.compile("|".join(_ONE_WAY))

_former: dict[str, set[str]] = {}


@lru_cache(maxsize=4096)
def plain(key: str) -> str:
    """What all spellings of a key have in common."""
    letters = re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", key).lower())
    return _EITHER_WAY.sub(lambda found: _ONE_WAY[found[0]], letters)


def note_former(key: str, earlier: Iterable[str]) -> None:
    """For `typed_as`, which is asked about a file's text where the kind of record is not known."""
    for each in earlier:
        _former.setdefault(key, set()).add(plain(each))


def typed_as(key: str, among: Collection[str]) -> str | None:
    """How a key is spelt among some that were typed, if it is there."""
    if key in among:
        return key
    spellings = {plain(key), *_former.get(key, ())}
    return next((typed for typed in among if plain(typed) in spellings), None)
