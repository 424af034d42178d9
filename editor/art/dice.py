"""Dice, with each face drawn as the rules' `faces` table says."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink, symbols
from hexwright.editor.art.lookup import from_art_set
from hexwright.editor.art.palette import colour_or
from hexwright.editor.art.photos import Photo
from hexwright.schema.model.rules import Face, Rules

SIZE = 30.0
_FACE = "R-15 -15 30 29 6"
_IVORY, _BLACK = "#fbf6e6", "#24262a"

# The look and colour of the usual faces, where the rules give none.
_USUAL = {
    "infantry": ("infantry", "#25507f"),
    "armor": ("tank", "#3d6524"),
    "artillery": ("gun", "#7a2a22"),
    "cavalry": ("cavalry", "#7a5216"),
    "star": ("star", "#d1930c"),
    "flag": ("flag", "#a8307c"),
    "hit": ("burst", "#b8352b"),
}
_PIPS = {"blank": "", "1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}
"""Cells of a three-by-three grid, in reading order."""


class Picture(NamedTuple):
    look: str
    colour: str
    name: str
    """Shown where there is no art for the look."""
    photo: Photo | None = None


def picture_of(rules: Rules | None, face: str) -> Picture:
    """A face with no look of its own is drawn as the symbol of its name, if there is one."""
    given = (rules.faces.get(face) if rules else None) or Face()
    look, colour = _USUAL.get(face, (face, _BLACK))
    photo = from_art_set(rules, "faces", face, given.look or look) if rules else None
    return Picture(given.look or look, colour_or(given.colour, colour), given.name or face, photo)


def paint_die(painter: QPainter, face: Picture | str, hit: bool = False) -> None:
    look, colour, name, photo = picture_of(None, face) if isinstance(face, str) else face
    # A pale picture would be lost on ivory.
    body = "#3a3d42" if ink.brightness(colour) > 195 else _IVORY
    ink.fill(painter, "R-15 -14 30 30 6", ink.shade(body, -0.45), "#2c2a24", 1)
    ink.fill(painter, _FACE, body)
    if photo and photo.is_whole:
        photo.paint_filling(painter, ink.path(_FACE))
    ink.stroke(painter, _FACE, "#d92b1e" if hit else "#2c2a24", 3 if hit else 1)
    with ink.moved(painter, QPointF(0, -0.5)):
        if photo:
            if not photo.is_whole:
                photo.paint_within(painter, QRectF(-12, -12, 24, 24))
        elif symbols.has_picture(look):
            symbols.paint(painter, look, colour, body)
        elif look in _PIPS:
            for cell in map(int, _PIPS[look]):
                ink.fill(painter, ink.oval(QPointF(cell % 3 * 7.5 - 7.5, cell // 3 * 7.5 - 7.5), 2.7), colour)
        else:
            _paint_word(painter, name, colour)


def _paint_word(painter: QPainter, name: str, colour: str) -> None:
    """Two words take a line each. A long word is cut to its first letters."""
    words = [name] if len(name) <= 4 else name.replace("-", " ").split()[:2]
    for line, word in enumerate(words):
        short = word if len(word) <= 5 or word.isdecimal() else word[:4]
        scale = 1 if len(words) == 1 else 0.68
        with ink.moved(painter, QPointF(0, 11 * (line - (len(words) - 1) / 2)), scale=scale):
            symbols.paint_letters(painter, short[:1].upper() + short[1:], colour, 25 / scale)
