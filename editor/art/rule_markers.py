"""Tokens for the markers that rules put down."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink, symbols
from hexwright.editor.art.lookup import photo_of
from hexwright.editor.art.palette import colour_or
from hexwright.editor.art.photos import Photo
from hexwright.schema.model.effects import Marker
from hexwright.schema.model.rules import Rules

_SPAN = 38
_PLAIN, _DARK = "#f8f1dc", "#1a1c16"


def paint_token(
    painter: QPainter, rect: QRectF, rules: Rules, marker: str, side_colour: str = "", count: int = 1
) -> None:
    """One of the rules' markers, as the art set has it."""
    paint_marker(painter, rect, rules.markers[marker], side_colour, count, photo_of(rules, "markers", marker))


def paint_marker(
    painter: QPainter,
    rect: QRectF,
    kind: Marker,
    side_colour: str = "",
    count: int = 1,
    photo: Photo | None = None,
) -> None:
    """A round token that fills `rect`, with a rim in the colour of the side that put it down, if one did."""
    colour = colour_or(kind.colour, _PLAIN)
    mark = ink.legible_on(colour)
    with ink.moved(painter, rect.center(), scale=min(rect.width(), rect.height()) / _SPAN):
        ink.fill(painter, "O0.5 1.2 17.6", "#59000000")
        ink.fill(painter, "O0 0 17", side_colour or ink.shade(colour, -0.3), _DARK, 1.1)
        ink.fill(painter, "O0 0 13.6", colour, ink.faint(_DARK, 0.6), 0.7)
        with ink.moved(painter, scale=0.92):
            if photo and photo.is_whole:
                photo.paint_filling(painter, ink.path("O0 0 15.6"))
            elif photo:
                photo.paint_within(painter, QRectF(-11, -11, 22, 22))
            elif symbols.has_picture(kind.look):
                symbols.paint(painter, kind.look, mark, colour)
            else:
                symbols.paint_letters(painter, _initials(kind.name), mark)
        if count > 1:
            with ink.moved(painter, QPointF(10.5, 10.5), scale=0.7):
                ink.fill(painter, "O0 0 11.2", _DARK, ink.WHITE, 1.4)
                symbols.paint_letters(painter, str(count), ink.WHITE, 18)


def _initials(name: str) -> str:
    words = name.split() or ["?"]
    return words[0][:2].capitalize() if len(words) == 1 else (words[0][0] + words[1][0]).upper()
