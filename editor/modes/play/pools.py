"""Where there is no hand of cards: each side's points and counters, as tokens."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexwright.editor.art import ink
from hexwright.editor.art.medals import GOLD

_NAME, _HEADING, _AMOUNT = ink.Type(13), ink.Type(12, bold=False), ink.Type(17)
_LINE, _TOKEN, _MOST_TOKENS = 21, 15, 14


class Pool(NamedTuple):
    title: str
    colour: str
    amounts: Mapping[str, int]


class Pools(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pools: list[Pool] = []
        self.setFixedWidth(400)
        self.setAccessibleName("Pools")

    def show_pools(self, pools: list[Pool]) -> None:
        self.pools = pools
        self.setVisible(any(pool.amounts for pool in pools))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        height = self.height() / max(1, len(self.pools))
        with QPainter(self) as painter:
            ink.sharpen(painter)
            for index, pool in enumerate(self.pools):
                with ink.moved(painter, QPointF(0, index * height)):
                    self._paint_pool(painter, pool, height - 4)

    def _paint_pool(self, painter: QPainter, pool: Pool, height: float) -> None:
        text = ink.legible_on(pool.colour)
        ink.fill(painter, ink.rounded(1, 2, self.width() - 2, height, 7), pool.colour, "#60000000")
        _write(painter, pool.title, 2 + _LINE / 2 + 2, _NAME, text, self.width() - 20)
        # The scoreboard has any that there is no room for here.
        shown = list(pool.amounts.items())[: int(height // _LINE) - 1]
        for row, (heading, amount) in enumerate(shown, 1):
            y = 4 + _LINE * (row + 0.5)
            _write(painter, heading, y, _HEADING, text, 125)
            ink.text(painter, str(amount), 152, y, _AMOUNT, text)
            for token in range(amount if amount <= _MOST_TOKENS else 0):
                ink.fill(painter, ink.oval(QPointF(180 + token * _TOKEN, y), 6.3), GOLD, "#5e3f0c")


def _write(painter: QPainter, words: str, y: float, style: ink.Type, colour: str, room: float) -> None:
    words = ink.elided(words, style, room)
    ink.text(painter, words, 11 + ink.text_width(words, style) / 2, y, style, colour)
