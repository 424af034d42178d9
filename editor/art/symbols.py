"""Small pictures for markers, die faces and cards. Each lies within about 11 of the origin."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink, photos
from hexwright.editor.art.emblems import BADGE_LOOKS
from hexwright.editor.art.silhouettes import UNIT_LOOKS

SYMBOLS: dict[str, ink.Drawing] = {
    "circle": ("O0 0 9",),
    "triangle": ("M0 -10 10.5 8 -10.5 8Z",),
    "square": ("R-8.2 -8.2 16.4 16.4 0.8",),
    "diamond": ("M0 -10.5 9 0 0 10.5 -9 0Z",),
    "hexagon": ("M0 -10 8.7 -5 8.7 5 0 10 -8.7 5 -8.7 -5Z",),
    "star": ("M0 -10.7 2.8 -2.9 10.9 -2.8 4.5 2.4 6.8 10.1 0 5.5 -6.8 10.1 -4.5 2.4 -10.9 -2.8 -2.8 -2.9Z",),
    "flag": (
        "1.8:M-7 -9.6 -7 10",
        "M-6 -9 Q-2 -11 1.6 -8.6 Q5 -6.6 9.4 -8.4 L9.4 1.6 Q5 3.4 1.6 1.4 Q-2 -1 -6 1Z",
    ),
    "helmet": (
        "M-11 4 Q-12.5 -11.5 0 -11.5 Q5.5 -11.5 8.5 -8.6 L5.4 -5.6 Q-6.6 -11 -8 4Z",
        "M-6.6 2 Q-6.6 -6 0.6 -6 Q7 -6 7.4 1 L8.6 11 1.4 8 -0.6 5.4 -8 8.6 Q-6.4 5.4 -6.6 2Z",
        "-M1.4 0.8 Q4 -1.2 6 0.6 L6 3.4 9.4 4.6 9.4 6 4.6 5.4 4.2 2.6Z",
    ),
    "swords": (
        "M10.5 -10.5 9.4 -6.4 -3 5.4 -5.4 3 6.4 -9.4Z",
        "M-10.5 -10.5 -9.4 -6.4 3 5.4 5.4 3 -6.4 -9.4Z",
        "2:M-8 1.6 -1.6 8 M8 1.6 1.6 8 M-5 5 -8.6 8.6 M5 5 8.6 8.6",
        "O-9.2 9.2 1.6 O9.2 9.2 1.6",
    ),
    "sabre": (
        "M-5.4 3.7 Q4 -2.1 9.6 -10.5 Q8 -0.1 -3 6.7Z",
        "1.7:M-7 1.9 -1.6 8.5",
        "2.4:M-4.6 5.5 -9 8.9",
        "1.1:M-1.6 8.5 Q-5 12.9 -9.4 9.5",
    ),
    "bow": (
        "2.2:M-3 -10.5 Q10 0 -3 10.5",
        "0.9:M-3 -10.5 -8 0 -3 10.5",
        "1.5:M-10.5 0 8 0",
        "M6.4 -2.8 11.5 0 6.4 2.8Z",
    ),
    "grenade": (
        "E-0.5 2.5 6.5 8.2",
        "R-3.2 -9.4 5.3 4.8 0.8",
        "1.7:M0 -9 4.2 -8.4 Q8.4 -4.2 8.4 3.2",
        "1:O-5.7 -7.8 2.3",
        "-0.8:M-7.4 0 6.3 0 M-7.4 4.8 6.3 4.8 M-2.7 -5.2 Q-4.2 2 -2.7 10.5 M1.7 -5.2 Q3.2 2 1.7 10.5",
    ),
    "shield": ("M-8 -9 Q0 -11 8 -9 L8 0 Q8 7 0 10.6 Q-8 7 -8 0Z", "-1.7:M0 -11 0 11 M-8 -2 8 -2"),
    "crosshair": ("1.8:O0 0 7 M0 -10.4 0 -4 M0 10.4 0 4 M-10.4 0 -4 0 M10.4 0 4 0", "O0 0 1.5"),
    "burst": (
        "M0 -10.5 2.3 -4 7.8 -7.8 5.2 -2 11.5 -0.7 5.2 2.3 8.4 7.8 2.3 5.2 0 10.5 -2.3 5.2 -8.4 7.8 -5.2 2.3"
        " -11.5 -0.7 -5.2 -2 -7.8 -7.8 -2.3 -4Z",
        "-O0 0 2.3",
    ),
    "fire": (
        "M0.7 -11 Q2 -5.2 5.7 -1.6 Q10 8.6 0 10 Q-10 8.6 -5.4 -3.2 L-3.1 -0.4 Q-3.7 -6.6 0.7 -11Z",
        "-M0 1.2 Q5.1 7.4 0 8.3 Q-4.6 7.4 0 1.2Z",
    ),
    "smoke": ("O-5.4 3 5", "O5.8 3.4 4.6", "O-1.4 -3.2 5.6", "O4.6 -1.6 3.8", "R-5.4 1 11.2 7 0"),
    "minefield": (
        "M-8 4 Q-8 -3.6 0 -3.6 Q8 -3.6 8 4Z",
        "R-10.5 5 21 3 1",
        "1.8:M0 -3 0 -8.4 M-4.6 -2 -7.6 -6.6 M4.6 -2 7.6 -6.6",
    ),
    "skull": (
        "E0 -2.6 8.4 7.6",
        "R-4.8 2 9.6 8 1.6",
        "-O-3.4 -1.8 2.4 O3.4 -1.8 2.4 M0 1 1.4 3.8 -1.4 3.8Z",
        "-0.9:M-1.7 6.4 -1.7 10.4 M1.7 6.4 1.7 10.4",
    ),
    "question": ("3.2:M-5 -4.4 C-4.6 -11 6 -10.6 5.2 -4 Q4.8 -1.8 2 -0.4 Q0 0.8 0 3", "O0 8.4 2.1"),
    "exclamation": ("M-2.6 -10 2.6 -10 1.6 3.6 -1.6 3.6Z", "O0 8 2.4"),
    "arrow": ("M0 -10.5 9.4 0 3.8 0 3.8 10 -3.8 10 -3.8 0 -9.4 0Z",),
    "arrow-down": ("M0 10.5 9.4 0 3.8 0 3.8 -10 -3.8 -10 -3.8 0 -9.4 0Z",),
    "exchange": ("2.6:M-8 -3.6 4 -3.6 M8 4 -4 4", "M2.6 -8.8 10 -3.6 2.6 1.6Z", "M-2.6 -1.2 -10 4 -2.6 9.2Z"),
    "plus": ("R-3 -9.4 6 18.8 1", "R-9.4 -3 18.8 6 1"),
    "tick": ("3.6:M-8 0.6 -2.6 6.4 8 -6.4",),
    "miss": ("3.6:M-7 -7 7 7 M7 -7 -7 7",),
    "lightning": ("M3.6 -11 -7.4 2 -1 2 -3.6 11 7.4 -2.6 1 -2.6Z",),
    "hourglass": (
        "1.8:M-7 -9.4 7 -9.4 M-7 9.4 7 9.4",
        "1.4:M-5.2 -9 Q-5.2 -3 0 0 Q5.2 3 5.2 9 M5.2 -9 Q5.2 -3 0 0 Q-5.2 3 -5.2 9",
        "M-4 -4.6 4 -4.6 0 0Z M0 3.6 5 9 -5 9Z",
    ),
    "eye": ("M-11 0 Q0 -13 11 0 Q0 13 -11 0Z", "-O0 0 4.6", "O0 0 2.4"),
    "sun": (
        "O0 0 5",
        "1.7:M0 -10 0 -7.6 M0 10 0 7.6 M-10 0 -7.6 0 M10 0 7.6 0 M-7 -7 -5.4 -5.4 M7 7 5.4 5.4"
        " M7 -7 5.4 -5.4 M-7 7 -5.4 5.4",
    ),
    "moon": ("M1 -10 C-12 -8 -11 10 1.6 10 Q7.6 9.6 10 4 C0 7.6 -5 -3 1 -10Z",),
    "rain": (
        "O-5.4 -2.4 4.2",
        "O5.6 -2 3.8",
        "O0 -5 5.2",
        "R-5.4 -3 11 4.8 0",
        "1.6:M-4.6 5 -6.2 9.4 M0.8 5 -0.8 9.4 M6.2 5 4.6 9.4",
    ),
    "snow": (
        "1.7:M0 -10.4 0 10.4 M-9 -5.2 9 5.2 M9 -5.2 -9 5.2",
        "1.3:M-3 -9 0 -6 3 -9 M-3 9 0 6 3 9 M-9.3 -1.9 -5.2 -3 -6.3 -7.1 M9.3 1.9 5.2 3 6.3 7.1"
        " M9.3 -1.9 5.2 -3 6.3 -7.1 M-9.3 1.9 -5.2 3 -6.3 7.1",
    ),
    "fog": ("2.4:M-6 -7 8 -7 M-10 -2.3 4 -2.3 M8 -2.3 10 -2.3 M-4 2.4 10 2.4 M-10 2.4 -8 2.4 M-8 7 6 7",),
    "camouflage": (
        "M-9 8 C-12 -6 0 -10.6 10 -9.6 C10 2 4 11 -9 8Z",
        "-1.2:M-9 8 6 -6 M-4 3.4 -4.6 -3 M0 -0.4 6 0.4 M-4 3.4 2 5 M0 -0.4 0 -6",
    ),
    "sandbags": ("R-11.5 1.6 11 6 2.8 R0.5 1.6 11 6 2.8", "R-5.8 -5.4 11.6 6 2.8"),
    "crate": ("R-9 -8 18 16 1", "-1.3:R-6 -5 12 10 0 M-6 -5 6 5 M6 -5 -6 5"),
    "cards": (
        "R-9.4 -10 13 17 2",
        "-R-5 -7.4 15.4 19 3",
        "R-3.6 -6 13 16.6 2",
        "-M2.9 -1.6 6 2.3 2.9 6.2 -0.2 2.3Z",
    ),
    "die": ("R-9 -9 18 18 3.6", "-O-4.4 -4.4 1.8 O0 0 1.8 O4.4 4.4 1.8 O4.4 -4.4 1.8 O-4.4 4.4 1.8"),
}
LOOKS = tuple({**SYMBOLS, **BADGE_LOOKS, **UNIT_LOOKS})
"""A badge's emblem or a unit's picture will do as a symbol too."""


def has_picture(look: str) -> bool:
    return look in LOOKS or photos.from_look(look) is not None


def paint(painter: QPainter, look: str, colour: str, behind: str) -> None:
    with ink.moved(painter):
        if look in SYMBOLS:
            ink.draw(painter, SYMBOLS[look], colour, behind)
        elif look in BADGE_LOOKS:
            painter.scale(1.4, 1.4)
            ink.draw(painter, BADGE_LOOKS[look], colour, behind)
        elif look in UNIT_LOOKS:
            scale, drop = (0.53, 1.5) if look == "standard" else (0.64, 3.5)  # It alone reaches lower.
            painter.scale(scale, scale)
            painter.translate(0, drop)
            ink.draw(painter, UNIT_LOOKS[look], colour, behind)
        elif photo := photos.from_look(look):
            photo.paint_within(painter, QRectF(-11, -11, 22, 22))


def paint_letters(painter: QPainter, words: str, colour: str, width: float = 24) -> None:
    """A few letters or figures in a symbol's place, as large as will fit."""
    words = ink.printable(words)
    size = next((n for n in range(17, 7, -1) if ink.text_width(words, ink.Type(n)) <= width), 7)
    ink.text(painter, ink.elided(words, ink.Type(size), width + 2), 0, 0, ink.Type(size), colour)
