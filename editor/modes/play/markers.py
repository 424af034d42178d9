"""Markers on the screen: on the map, and beside the scores where they are a side's or the game's."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexwright.editor.art import ink
from hexwright.editor.art import tokens as token_art
from hexwright.editor.art.palette import livery
from hexwright.editor.art.rule_markers import paint_marker
from hexwright.editor.canvas.view import MapView
from hexwright.editor.widgets.basic import discard, label, tip
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.game import Game
from hexwright.engine.play.tokens import Token, counter_chips, describe_token, tokens_of
from hexwright.schema.base.hexes import Hex

_SMALL = 20


def _art(game: Game, token: Token) -> token_art.Token:
    colour = livery(game.setup.scenario, game.setup.sides[token.side].id).colour
    return token_art.Token(token.kind, colour * (token.kind.per != "game"), token.count)


def show_on_map(view: MapView, game: Game, open_sides: Collection[int]) -> None:
    hexes = game.grid.hexes
    drawn: dict[Hex, list[token_art.Token]] = {}
    notes: dict[Hex, list[str]] = {}
    for token in tokens_of(game, open_sides):
        if token.hex != OFF:
            drawn.setdefault(hexes[token.hex], []).append(_art(game, token))
            notes.setdefault(hexes[token.hex], []).append(describe_token(game, token))
    view.set_marks("play.counters", counter_chips(game))
    view.show_tokens(drawn, {place: tip("\n\n".join(told)) for place, told in notes.items()})


class _Picture(QWidget):
    def __init__(self, token: token_art.Token) -> None:
        super().__init__()
        self._token = token
        self.setFixedSize(_SMALL, _SMALL)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink.sharpen(painter)
            paint_marker(painter, QRectF(self.rect()), *self._token)


class MarkerList(QWidget):
    """A line for each, with its rule as a tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self._tokens: Sequence[Token] = ()
        self._lines: list[QWidget] = []
        self._box = column(spacing=1)
        self.setLayout(self._box)
        self.hide()

    def show_tokens(self, game: Game, tokens: Sequence[Token]) -> None:
        if tokens == self._tokens:
            return
        for line in self._lines:
            discard(line)
        self._tokens, self._lines = tokens, []
        for token in tokens:
            name = label(token.kind.name + " (secret)" * bool(token.secrecy))
            self._lines.append(line := holding(row(_Picture(_art(game, token)), Grow(name), spacing=5)))
            line.setToolTip(tip(describe_token(game, token)))
            self._box.addWidget(line)
        self.setVisible(bool(tokens))
