"""Badges: a small emblem on a shield."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.photos import Photo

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
    "horseshoe": (
        "2.5:M-3.4 -5.4 C-8 2 -3.4 5.6 0 5.6 C3.4 5.6 8 2 3.4 -5.4",
        "1.4:M-5.4 -6 -2 -6 M5.4 -6 2 -6",
    ),
    "skis": ("1.7:M-4.4 6.4 3.4 -5 Q4.4 -6.8 6 -6 M4.4 6.4 -3.4 -5 Q-4.4 -6.8 -6 -6",),
    "bullets": tuple(
        f"M{x - 1.5} 5.4 {x - 1.5} -3 {x} -7 {x + 1.5} -3 {x + 1.5} 5.4Z" for x in (-4.2, 0, 4.2)
    ),
    "bomb": ("M0 -8 C5.4 -5 4 0 1 2.6 L3.6 5 3.6 7.4 0 6 -3.6 7.4 -3.6 5 -1 2.6 C-4 0 -5.4 -5 0 -8Z",),
    "rocket": ("1.8:M-5 5.4 2 -2", "M0 -1 0.6 -5 6.4 -6.6 5 -0.6 1 0Z", "1.2:M-6.4 2.6 -2.4 6.6"),
    "shell": ("M-3.4 6.6 -3.4 -2 Q-3 -6 0 -8 Q3 -6 3.4 -2 L3.4 6.6Z", "-1:M-4 -1 4 -1 M-4 4 4 4"),
    "track": ("1.5:R-7 -3.6 14 7 3.5", "O-3.6 -0.1 1.3 O0 -0.1 1.3 O3.6 -0.1 1.3"),
    "wheel": ("2:O0 -0.4 5.2", "1:M-5 -0.4 5 -0.4 M-2.5 -4.7 2.5 3.9 M2.5 -4.7 -2.5 3.9"),
    "claws": tuple(f"M{x + 2} -7 Q{x + 3} 1 {x - 2} 6.4 Q{x - 1.4} 0 {x + 2} -7Z" for x in (-4, 0, 4)),
    "crown": ("M-5.4 4.4 -6.8 -4.4 -2.8 -1.2 0 -6.8 2.8 -1.2 6.8 -4.4 5.4 4.4Z",),
    "anchor": ("1.5:M0 -4 0 6.4 M-3 -2 3 -2 M-5.6 1.6 Q-4 6.4 0 6.4 Q4 6.4 5.6 1.6", "1.1:O0 -5.8 1.6"),
    "parachute": (
        "M-6.8 -1.4 C-6 -9.4 6 -9.4 6.8 -1.4Z",
        "0.9:M-6.2 -1.4 0 6.6 6.2 -1.4 M-2 -1.4 0 6.6 2 -1.4",
    ),
    "unknown": ("2.1:M-3.4 -3.2 C-3 -7.6 4 -7.4 3.4 -3 Q3.2 -1.4 1.4 -0.5 Q0 0.3 0 1.8", "O0 5.6 1.4"),
}

_OUTLINES = (
    "M-9.5 -10 Q0 -12 9.5 -10 L9.5 1 Q9.5 8 0 11.6 Q-9.5 8 -9.5 1Z",
    "O0 0 10.6",
    "R-9.5 -10 19 20 1",
    "M0 -12.6 12 0 0 12.6 -12 0Z",
    "M-9.5 -10.6 9.5 -10.6 9.5 11.6 0 7.6 -9.5 11.6Z",
    "M0 -11.6 10.4 -5.8 10.4 5.8 0 11.6 -10.4 5.8 -10.4 -5.8Z",
)


class Emblem(NamedTuple):
    """A badge as it is drawn."""

    look: str
    colour: str
    earlier: int = 0
    """How many badges before it have the same picture. Each has an outline of its own."""
    photo: Photo | None = None


def paint_badge(painter: QPainter, badge: Emblem) -> None:
    rim, shape = divmod(badge.earlier, len(_OUTLINES))
    outline, photo = _OUTLINES[shape], badge.photo
    if photo and photo.is_whole and not badge.earlier:
        photo.paint_within(painter, QRectF(-11.5, -11.5, 23, 23))
        return
    ink.stroke(painter, outline, "#aa14140c", 3.2)
    ink.fill(painter, outline, badge.colour)
    ink.stroke(painter, outline, "#f3dc94", 1.5, dash=(1.5 * rim, 2) if rim else (), flat=True)
    if photo:
        photo.paint_within(painter, QRectF(-8, -8.5, 16, 16))
    else:
        paint_emblem(painter, badge.look, badge.colour)


def paint_emblem(painter: QPainter, look: str, behind: str) -> None:
    ink.draw(painter, BADGE_LOOKS.get(look, BADGE_LOOKS["diamond"]), ink.legible_on(behind), behind)
