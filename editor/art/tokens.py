"""Markers on the map, in a row along the side of their hex."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art.lookup import key_of, photo_of
from hexwright.editor.art.photos import Photo
from hexwright.editor.art.rule_markers import paint_marker
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth, Sprite, Stacks
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.effects import Marker

_ALONE, _BESIDE_A_UNIT = 40, 30


class Token(NamedTuple):
    kind: Marker
    colour: str
    """That of the side that put it down."""
    number: int = 1
    photo: Photo | None = None


def stacks(tokens: Mapping[Hex, Sequence[Token]], sheet: Sheet) -> Stacks:
    def dressed(token: Token) -> Token:
        return token._replace(photo=photo_of(sheet.rules, "markers", key_of(sheet.rules.markers, token.kind)))

    return {
        place: (Sprite(Depth.MARK, _paint, (tuple(map(dressed, here)), bool(sheet.units_at(place)))),)
        for place, here in tokens.items()
    }


def _paint(painter: QPainter, tokens: tuple[Token, ...], is_occupied: bool) -> None:
    """Beside a unit they go down its left edge, which has nothing to read."""
    size = _BESIDE_A_UNIT if is_occupied or len(tokens) > 1 else _ALONE
    step = min(size - 3, 54 / max(1, len(tokens) - 1))
    for number, token in enumerate(tokens):
        along = step * (number - (len(tokens) - 1) / 2)
        x, y = (-35, along + 6 * (len(tokens) == 1)) if is_occupied else (along, 0)
        paint_marker(painter, QRectF(x - size / 2, y - size / 2, size, size), *token)
