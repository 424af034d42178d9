"""Letters that tell a type from an earlier one with the same picture, such as a designer's own kind of wood."""

from collections.abc import Iterator, Mapping
from itertools import count

from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.lookup import photo_of
from hexwright.editor.art.sprites import Depth, Sprite
from hexwright.schema.model.features import has_squads
from hexwright.schema.model.looks import LOOKS, UNKNOWN
from hexwright.schema.model.named import Named
from hexwright.schema.model.rules import Rules

PLAINEST = {"paths": "trail", "edges": "fence"}
"""What is drawn for a look that there is no art for. Such terrain and obstacles bear their names instead."""

_STYLE = ink.Type(12)
_PLACES = {
    "terrain": (Depth.TERRAIN_MARK, -34, -1),
    "obstacles": (Depth.OBSTACLE_MARK, 35, 9),
    "paths": (Depth.PATH_MARK, 0, 0),
    "edges": (Depth.EDGE, 0, 0),
}
"""Each has its own place at the rim of the hex, where it shows beside a counter."""


def marks_in(rules: Rules, table: str) -> dict[str, str]:
    """The letters of each type that needs some, by its id."""
    types: Mapping[str, Named] = getattr(rules, table)
    seen, marks = set[object](), dict[str, str]()
    for key, kind in types.items():
        look = kind.look if kind.look in LOOKS[table] and kind.look != UNKNOWN else PLAINEST.get(table)
        picture = photo_of(rules, table, key) or look
        # Where there are levels, a hex shows its own.
        level = rules.terrain[key].height if table == "terrain" and has_squads(rules) else 0
        if picture and (picture, level) in seen:
            marks[key] = next(each for each in _abbreviations(kind.name) if each not in marks.values())
        seen.add((picture, level))
    return marks


def mark_of(rules: Rules, table: str, key: str) -> str:
    return marks_in(rules, table).get(key, "") if table in _PLACES else ""


def _abbreviations(name: str) -> Iterator[str]:
    words = "".join(letter if letter.isalnum() else " " for letter in name[:60]).split() or ["?"]
    first = words[0][0].upper()
    yield from (first + word[0].upper() for word in words[1:])
    yield from (first + letter.lower() for letter in "".join(words)[1:])
    yield from (f"{first}{number}" for number in count(1))


def mark_sprite(table: str, letters: str, x: float = 0, y: float = 0) -> Sprite:
    depth, across, down = _PLACES[table]
    return Sprite(depth, _paint, (letters, table == "terrain", x + across, y + down))


def _paint(painter: QPainter, letters: str, is_pale: bool, x: float, y: float) -> None:
    """Dark on pale for terrain, and the reverse for what lies on it."""
    paper, mark = ("#fffdf2", "#1a1c16")[:: 1 if is_pale else -1]
    painter.translate(x, y)
    ink.fill(painter, "R-8.6 -7.5 17.2 15 3", paper, mark, 1.1)
    painter.scale(min(1, 15 / max(1, ink.text_width(letters, _STYLE))), 1)
    ink.text(painter, letters, 0, 0, _STYLE, mark)
