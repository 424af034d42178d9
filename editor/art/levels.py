"""Ground levels: a contour where the ground falls away, and a peak for each level."""

from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.geometry import hexagon
from hexwright.editor.art.outlines import border
from hexwright.editor.art.sprites import Depth, Sprite

_EARTH = "#6b4420"


@lru_cache(maxsize=512)
def level_sprite(level: int, falls: int) -> Sprite:
    """`falls` has the sides beyond which the ground is lower."""
    return Sprite(Depth.FEATURES, paint_level, (level, falls))


def paint_level(painter: QPainter, level: int, falls: int) -> None:
    ink.fill(painter, hexagon(), ink.faint("#b5651d", min(0.4, 0.2 * level - 0.12)))
    if falls:
        ink.stroke(painter, border(falls, 2), ink.faint(_EARTH, 0.85), 1.5 + 1.3 * min(level, 3), flat=True)
    with ink.moved(painter, QPointF(0, 37)):
        ink.fill(painter, "M0 -15 13 6 -13 6Z", "#fbf5e0", _EARTH, 1.3)
        ink.text(painter, str(level), 0, -1, ink.Type(13), "#3d2610")
