"""The running totals of a match."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from hexwright.editor.widgets.basic import label
from hexwright.engine.core.game import Game
from hexwright.engine.play.match import Match

_HEADINGS = ("Match", "Game 1", "Game 2", "Total")


class MatchBoard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 5, 8, 5)
        grid.setVerticalSpacing(1)
        headings = [label(text, "quiet", wrap=False) for text in _HEADINGS]
        self._cells = [
            [label(role="heading"), label(), label(), label(role="total", wrap=False)] for _ in (0, 1)
        ]
        for line, cells in enumerate([headings, *self._cells]):
            cells[-1].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for place, cell in enumerate(cells):
                grid.addWidget(cell, line, place)
                grid.setColumnStretch(place, (6, 5, 5, 0)[place])
        self.hide()

    def show_match(self, match: Match | None, game: Game, seats: Mapping[str, str]) -> None:
        self.setVisible(match is not None)
        for cells, texts in zip(self._cells, match.table(game, seats) if match else (), strict=False):
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
