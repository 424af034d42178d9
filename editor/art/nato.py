"""Units as NATO symbols."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.silhouettes import UNIT_LOOKS

_FRAME = "R-18 -12 36 24 0"
_FOOT, _HORSE = "1.7:M-18 -12 18 12 M18 -12 -18 12", "1.7:M18 -12 -18 12"
_TRACK, _GUN = "1.8:R-12 -6 24 12 6", "O0 0 4.4"
_ANTI_TANK = "1.7:M-18 12 0 -12 18 12"

_SYMBOLS: dict[str, ink.Drawing] = {
    "infantry": (_FOOT,),
    "musketeer": (_FOOT,),
    "machine-gun": (_FOOT, "R-18 -12 5 24 0"),
    "skier": (_FOOT, "M0 4 5.4 12 -5.4 12Z"),
    "sniper": (_FOOT, "-O0 0 7", "1.5:O0 0 6 M0 -9 0 9 M-9 0 9 0"),
    "bazooka": (_FOOT, _ANTI_TANK),
    "mortar": ("1.8:O0 6 3 M0 3 0 -9 M-4.4 -4.4 0 -9 4.4 -4.4",),
    "half-track": (_FOOT, _TRACK),
    "truck": ("1.7:M-11 -7 Q0 4 11 -7 L11 3 -11 3Z", "O-7 6.6 2.4 O7 6.6 2.4"),
    "cavalry": (_HORSE,),
    "tank": (_TRACK,),
    "heavy-tank": ("R-13 -7 26 14 7",),
    "flame-tank": (_TRACK, "1.6:M-2.6 4 -2.6 -1 C-2.6 -5 3 -5 3 -1"),
    "self-propelled-gun": (_TRACK, "O0 0 3.2"),
    "gun": (_GUN,),
    "cannon": (_GUN,),
    "big-gun": (_GUN, "1.7:O0 0 8.2"),
    "anti-tank-gun": (_ANTI_TANK, "O0 4 3.6"),
    "aircraft": ("M0 0 C-16 -12 -16 12 0 0 C16 -12 16 12 0 0Z",),
    "ship": ("1.8:M0 -5 0 9 M-5 -2.6 5 -2.6 M-9 2 Q-7 9 0 9 Q7 9 9 2", "1.4:O0 -7.4 2.2"),
}


def paint_symbol(painter: QPainter, look: str, colour: str, behind: str) -> None:
    """What NATO has no symbol for is shown by its figure, in the same frame."""
    if look in _SYMBOLS:
        ink.draw(painter, _SYMBOLS[look], colour, behind)
    else:
        with ink.moved(painter, QPointF(0, 3.2), scale=0.64):
            ink.draw(painter, UNIT_LOOKS[look], colour, behind)
    ink.stroke(painter, _FRAME, colour, 1.9)
