"""Keys as people type them: `color`, `Special Rules` and `special-rules` all plainly mean one field."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from hexwright.schema.base.migrations import RENAMED_KEYS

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
_RENAMED = {old.replace("_", ""): new for old, new in RENAMED_KEYS.items()}


@lru_cache(maxsize=4096)
def plain(key: str) -> str:
    """What all spellings of a key have in common, its old name included."""
    letters = re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", key).lower())
    if letters in _RENAMED:
        return plain(_RENAMED[letters])
    return _EITHER_WAY.sub(lambda found: _ONE_WAY[found[0]], letters)


def typed_as(key: str, among: Collection[str]) -> str | None:
    """How a key is spelt among some that were typed, if it is there."""
    if key in among:
        return key
    return next((typed for typed in among if plain(typed) == plain(key)), None)
