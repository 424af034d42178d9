"""Badges: a small emblem on a shield."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink, photos

STAR = "M0 -7.4 1.8 -2.4 7 -2.3 2.9 1 4.4 6 0 3 -4.4 6 -2.9 1 -7 -2.3 -1.8 -2.4Z"

BADGE_LOOKS: dict[str, ink.Drawing] = {
    "dagger": ("M0 -8.4 2 -3.6 1.7 2 -1.7 2 -2 -3.6Z", "1.6:M-4 2.6 4 2.6 M0 3 0 6.4", "O0 7 1.4"),
    "cross": ("2:M0 -6.8 0 7 M-2.8 -3.8 2.8 -3.8 M-4.6 0.2 4.6 0.2",),
    "chevrons": ("1.9:M-4.6 -3.4 0 -6.4 4.6 -3.4 M-4.6 0.6 0 -2.4 4.6 0.6 M-4.6 4.6 0 1.6 4.6 4.6",),
    "star": (STAR,),
    "wings": (
        "M-1 -1.6 -8 -5 -7.2 -1.8 -5.4 -1.2 -5.8 0.6 -3.8 0.8 -3.8 2.6 -1 2.2Z",
        "M1 -1.6 8 -5 7.2 -1.8 5.4 -1.2 5.8 0.6 3.8 0.8 3.8 2.6 1 2.2Z",
        "E0 1 1.6 4",
    ),
    "shield": ("M-5 -5.6 5 -5.6 5 0 Q5 4.4 0 6.8 Q-5 4.4 -5 0Z", "-1.3:M0 -6 0 7 M-5 -1 5 -1"),
    "flame": (
        "M0.5 -8 Q1.4 -4 4 -1.4 Q7 5.6 0 6.6 Q-7 5.6 -3.8 -2.6 L-2.2 -0.6 Q-2.6 -5 0.5 -8Z",
        "-M0 0.4 Q3.6 4.8 0 5.4 Q-3.2 4.8 0 0.4Z",
    ),
    "crosshair": ("1.3:O0 0 4.6 M0 -7 0 -2.4 M0 7 0 2.4 M-7 0 -2.4 0 M7 0 2.4 0", "O0 0 0.9"),
    "castle": (
        "M-5.4 5 -5.4 -6 -3 -6 -3 -3.8 -1.2 -3.8 -1.2 -6 1.2 -6 1.2 -3.8 3 -3.8 3 -6 5.4 -6 5.4 5Z",
        "-R-1.7 0 3.4 6 1.6",
    ),
    "diamond": ("M0 -7 5.2 0 0 7 -5.2 0Z",),
    "circle": ("2.4:O0 -0.4 4.4",),
}

_SHIELD = "M-9.5 -10 Q0 -12 9.5 -10 L9.5 1 Q9.5 8 0 11.6 Q-9.5 8 -9.5 1Z"


def paint_badge(painter: QPainter, look: str, colour: str) -> None:
    ink.stroke(painter, _SHIELD, "#aa14140c", 3.2)
    ink.fill(painter, _SHIELD, colour, "#f3dc94", 1.5)
    paint_emblem(painter, look, colour)


def paint_emblem(painter: QPainter, look: str, behind: str) -> None:
    if not photos.paint_within(painter, look, QRectF(-8, -8.5, 16, 16)):
        ink.draw(painter, BADGE_LOOKS.get(look, BADGE_LOOKS["diamond"]), ink.legible_on(behind), behind)
