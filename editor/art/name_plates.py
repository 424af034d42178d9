"""The plate under a counter that bears the unit's name. It keeps within its hex, clear of its neighbours'."""

import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink

WIDEST = 82
PAPER, INK = "#fbf5e0", "#1a1c16"
_LARGE, _SMALL = ink.Type(10), ink.Type(9)
_PADDING, _LEADING = 6, 9.5
_BOTTOM = 41.5
"""Below this, the tab of a counter in the next row may begin."""
_MOST_WORDS, _FEWEST_LETTERS = 8, 3


class Plate(NamedTuple):
    lines: tuple[str, ...]
    style: ink.Type

    @property
    def box(self) -> QRectF:
        width = max(ink.text_width(line, self.style) for line in self.lines) + _PADDING
        height = 12.5 if len(self.lines) == 1 else 2 * _LEADING + 2
        return QRectF(-width / 2, _BOTTOM - height, width, height)


@lru_cache(maxsize=4096)
def plate_for(name: str) -> Plate:
    """One line, or else two. Long words are shortened first: numbers and letters tell units apart."""
    words, room = ink.printable(name[:300]).split(), WIDEST - _PADDING
    if ink.text_width(whole := " ".join(words), _LARGE) <= room:
        return Plate((whole,), _LARGE)
    if len(words) > _MOST_WORDS:
        words[_MOST_WORDS // 2 : -_MOST_WORDS // 2] = ["…"]
    for letters in range(min(20, max(_FEWEST_LETTERS, *map(len, words))), _FEWEST_LETTERS - 1, -1):
        lines = _halved([_shortened(word, letters) for word in words])
        if _width(lines) <= room:
            break
    cut = (ink.metrics(_SMALL).elidedText(line, Qt.TextElideMode.ElideMiddle, room) for line in lines)
    return Plate(tuple(cut), _SMALL)


def _shortened(word: str, letters: int) -> str:
    """`1/Grenadiers` becomes `1/Gren.`. Capitals, such as Roman numerals, are kept."""

    def cut(run: re.Match[str]) -> str:
        stem = run[1][:_FEWEST_LETTERS] + run[1][_FEWEST_LETTERS:].rstrip("aeiou")
        return f"{stem}." if run[2].islower() else run[0]

    return re.sub(rf"([^\W\d_]{{{letters}}})([^\W\d_]{{2,}})\.?", cut, word)


def _width(lines: tuple[str, ...]) -> float:
    return max(ink.text_width(line, _SMALL) for line in lines)


def _halved(words: list[str]) -> tuple[str, ...]:
    ways = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    return min(ways, key=_width) if ways else tuple(words)


def paint(painter: QPainter, plate: Plate) -> None:
    box = plate.box
    ink.fill(painter, ink.rounded(box.x(), box.y(), box.width(), box.height(), 3), PAPER, INK, 0.9)
    painter.translate(box.center())
    paint_words(painter, plate)


def paint_words(painter: QPainter, plate: Plate) -> None:
    for index, line in enumerate(plate.lines):
        ink.text(painter, line, 0, _LEADING * (index - (len(plate.lines) - 1) / 2), plate.style, INK)
