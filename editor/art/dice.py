"""Battle dice."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexwright.editor.art import emblems, ink
from hexwright.editor.art.silhouettes import UNIT_LOOKS

SIZE = 30.0
_IVORY = "#fbf6e6"

_GRENADE = (
    "E-0.5 2.4 6.2 7.8",
    "R-3 -9 5 4.6 0.8",
    "1.6:M0 -8.6 4 -8 Q8 -4 8 3",
    "1:O-5.4 -7.4 2.2",
    "-0.8:M-7 0 6 0 M-7 4.6 6 4.6 M-2.6 -5 Q-4 2 -2.6 10 M1.6 -5 Q3 2 1.6 10",
)
_FLAG = (
    "1.8:M-7 -9.6 -7 10",
    "M-6 -9 Q-2 -11 1.6 -8.6 Q5 -6.6 9.4 -8.4 L9.4 1.6 Q5 3.4 1.6 1.4 Q-2 -1 -6 1Z",
)
_SABRE = (
    "M-5.4 3.2 Q4 -2.6 9.6 -11 Q8 -0.6 -3 6.2Z",
    "1.7:M-7 1.4 -1.6 8",
    "2.4:M-4.6 5 -9 8.4",
    "1.1:M-1.6 8 Q-5 12.4 -9.4 9",
)

# Each face's picture, colour, scale and drop.
_FACES: dict[str, tuple[ink.Drawing, str, float, float]] = {
    "infantry": (UNIT_LOOKS["infantry"], "#25507f", 0.72, 3),
    "armor": (UNIT_LOOKS["tank"], "#3d6524", 0.62, 1),
    "artillery": (UNIT_LOOKS["gun"], "#7a2a22", 0.62, 1),
    "cavalry": (UNIT_LOOKS["cavalry"], "#7a5216", 0.62, 3),
    "grenade": (_GRENADE, "#2e3330", 1.05, 0),
    "sabre": (_SABRE, "#2e3330", 1.05, 0.5),
    "star": ((emblems.STAR,), "#d1930c", 1.55, 0.8),
    "flag": (_FLAG, "#a8307c", 1, 0),
}
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}
"""Cells of a three-by-three grid, in reading order."""


def paint_die(painter: QPainter, face: str, hit: bool = False) -> None:
    ink.fill(painter, "R-15 -14 30 30 6", "#8f8870", "#2c2a24", 1)
    ink.fill(painter, "R-15 -15 30 29 6", _IVORY, "#d92b1e" if hit else "#2c2a24", 3 if hit else 1)
    if face in _FACES:
        drawing, colour, scale, drop = _FACES[face]
        with ink.moved(painter, QPointF(0, drop - 0.5), scale=scale):
            ink.draw(painter, drawing, colour, _IVORY)
    elif face in _PIPS:
        for cell in map(int, _PIPS[face]):
            ink.fill(painter, ink.oval(QPointF(cell % 3 * 7.5 - 7.5, cell // 3 * 7.5 - 8), 2.7), "#24262a")
    elif face != "blank":
        style = ink.Type(16 if len(face) < 3 else 11)
        ink.text(painter, ink.elided(face[:3].capitalize(), style, 27), 0, -0.5, style, "#24262a")
