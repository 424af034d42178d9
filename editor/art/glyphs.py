"""Line drawings for buttons, on a grid of 24, and the application's logo."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from hexwright.editor.art import ink, scenery
from hexwright.editor.art.geometry import hexagon

_HEX = "M12 2.5 20.2 7.2 20.2 16.8 12 21.5 3.8 16.8 3.8 7.2Z"
_EYE = "M2.5 12 Q12 0.5 21.5 12 Q12 23.5 2.5 12Z O12 12 2.8"
_LENS = "O10.5 10.5 6.5 M15.4 15.4 20.5 20.5"
_PAGE = "M6 3 14 3 19 8 19 21 6 21Z M14 3 14 8 19 8"
_CASE = "R5.5 10.5 13 10 2 M12 14.5 12 16.5"

# A glyph is stroked, and whatever follows `|` is filled.
GLYPHS = {
    "select": "M6 3.5 18.5 13 12.8 13.8 15.6 19.8 13.2 21 10.3 15 6 18.8Z",
    "rectangle": "M4 8 4 4 8 4 M11 4 13 4 M16 4 20 4 20 8 M20 11 20 13 M20 16 20 20 16 20 M13 20 11 20"
    " M8 20 4 20 4 16 M4 13 4 11",
    "lasso": "E12.5 9 8.5 5.5 O7.5 14.6 2 M7 16.6 Q9.5 19.5 6 21.5",
    "wand": "M4 20 14 10 M17 3 17 5.5 M21 7 18.8 7 M11.5 4.5 13 6 M19.5 12.5 18 11|O15.8 8.2 1.6",
    "brush": "M20.5 3.5 Q15 6 10.5 12 L12.5 14 Q18 9 20.5 3.5Z"
    "|M9.4 13.2 11.6 15.4 Q11.5 21 3 20.5 Q5.5 19 5.8 16.4 Q6.5 13.4 9.4 13.2Z",
    "eraser": "M9 20 3.5 14.5 14 4 21 11 12 20Z M8 10 15 17 M12 20 20.5 20",
    "line": "M6.5 17.5 17.5 6.5 O5 19 2 O19 5 2",
    "fill": "M10.5 4.5 18 12 10.5 19.5 3 12Z M10.5 4.5 8.5 2.5"
    "|M3 12 18 12 10.5 19.5Z M20.3 14.5 Q24.6 21 20.3 21 Q16 21 20.3 14.5Z",
    "eyedropper": "M14 7.5 5 16.5 3.8 20.2 7.5 19 16.5 10 M12 5.5 18.5 12"
    "|M14 7 17.5 3.5 Q22.4 1.6 20.5 6.5 L17 10Z",
    "scatter": "|O6 7 2.4 O14 4.8 1.6 O19 10 2.4 O11.5 12 2 O5 16.5 1.6 O11 19.4 2.2 O18 17.8 1.6",
    "ruler": "M2.5 16.5 16.5 2.5 21.5 7.5 7.5 21.5Z M6.5 12.5 8.5 14.5 M9.5 9.5 12 12 M12.5 6.5 14.5 8.5",
    "path": "M5 19 C16 19 8 5 19 5|O4.5 19 2.3 O19.5 5 2.3",
    "edge": _HEX + "|M11 2.4 12.6 0.6 22 6 22 18 18.4 18 18.4 8.2Z",
    "hex": _HEX,
    "stamp": "M5 21 19 21 M4.5 17.5 4.5 13.5 10 13.5 10.4 9.6 M13.6 9.6 14 13.5 19.5 13.5"
    " 19.5 17.5 4.5 17.5 O12 6.4 3.4",
    "label": "M5 7 5 4.5 19 4.5 19 7 M12 4.5 12 19.5 M9 19.5 15 19.5",
    "undo": "M8.5 4.5 4 9 8.5 13.5 M4 9 14 9 C22 9 22 19.5 14 19.5 L9 19.5",
    "redo": "M15.5 4.5 20 9 15.5 13.5 M20 9 10 9 C2 9 2 19.5 10 19.5 L15 19.5",
    "play": "M7 4.5 19.5 12 7 19.5Z|M7 4.5 19.5 12 7 19.5Z",
    "pause": "|R6 4.5 4.2 15 1 R13.8 4.5 4.2 15 1",
    "stop": "|R5.5 5.5 13 13 2",
    "step": "M18.5 5 18.5 19|M5 4.5 16 12 5 19.5Z",
    "back": "M5.5 5 5.5 19|M19 4.5 8 12 19 19.5Z",
    "new": _PAGE + " M12.5 11.5 12.5 17.5 M9.5 14.5 15.5 14.5",
    "open": "M3 19 3 5 9 5 11 7.5 18.5 7.5 18.5 10.5 M3 19 6.5 10.5 22 10.5 18.5 19Z",
    "save": "M4 4 17 4 20 7 20 20 4 20Z M8 4 8 9 15 9 15 4 M7.5 20 7.5 13.5 16.5 13.5 16.5 20",
    "picture": "R3 4.5 18 15 2 M3.5 17 9 11.5 13.5 16 16 13.5 20.5 17.5|O16 9 1.6",
    "cut": "O6.5 17.5 2.8 O17.5 17.5 2.8 M8.2 15.2 17.5 3.5 M15.8 15.2 6.5 3.5",
    "copy": "R8.5 8.5 12 12 2 M5.5 15.5 3.5 15.5 3.5 3.5 15.5 3.5 15.5 5.5",
    "paste": "M8.5 5 5 5 5 21 19 21 19 5 15.5 5 R8.5 3 7 4 1",
    "delete": "M4 6.5 20 6.5 M9.5 6.5 9.5 3.5 14.5 3.5 14.5 6.5 M6 6.5 7 20.5 17 20.5 18 6.5 M10 10.5 10 16.5"
    " M14 10.5 14 16.5",
    "rotate": "M19.5 13 C18.5 23 4 22.5 4 12 C4 4 14.5 1.5 19.5 8.5 M20 3.5 20 9 14.5 9",
    "mirror": "M12 3 12 21 M8.5 7 8.5 17.5 2.5 17.5Z|M15 5.5 15 18.3 22.5 18.3Z",
    "add": "M12 5 12 19 M5 12 19 12",
    "remove": "M5 12 19 12",
    "close": "M6 6 18 18 M18 6 6 18",
    "check": "M4.5 12.5 9.5 17.5 19.5 6.5",
    "search": _LENS,
    "zoom-in": _LENS + " M7.7 10.5 13.3 10.5 M10.5 7.7 10.5 13.3",
    "zoom-out": _LENS + " M7.7 10.5 13.3 10.5",
    "fit": "M4 9 4 4 9 4 M15 4 20 4 20 9 M20 15 20 20 15 20 M9 20 4 20 4 15 R9 9 6 6 1",
    "eye": _EYE,
    "eye-off": _EYE + " M4.5 20 19.5 4",
    "lock": _CASE + " M8.3 10.5 8.3 7.5 C8.3 2.3 15.7 2.3 15.7 7.5 L15.7 10.5",
    "unlock": _CASE + " M8.3 10.5 8.3 7 C8.3 2.3 14.8 2.3 15.7 6",
    "layers": "M12 3.5 21 8.5 12 13.5 3 8.5Z M3 12.5 12 17.5 21 12.5 M3 16.3 12 21.3 21 16.3",
    "settings": "M4 7 7 7 M12 7 20 7 O9.5 7 2.4 M4 17 12 17 M17 17 20 17 O14.5 17 2.4",
    "dice": "R4 4 16 16 3|O8.5 8.5 1.4 O12 12 1.4 O15.5 15.5 1.4",
    "chart": "M4 3.5 4 20 20.5 20|R7 12 3 6 0 R12 6 3 12 0 R17 9.5 3 8.5 0",
    "error": "O12 12 9 M8.8 8.8 15.2 15.2 M15.2 8.8 8.8 15.2",
    "warning": "M12 3.5 21.5 20 2.5 20Z M12 9.5 12 14|O12 17 1.1",
    "note": "O12 12 9 M12 11.2 12 16.5|O12 7.8 1.2",
}


def paint(painter: QPainter, glyph: str, colour: str) -> None:
    lines, _, solid = glyph.partition("|")
    ink.stroke(painter, lines, colour, 1.7)
    ink.fill(painter, solid, colour)


def paint_logo(painter: QPainter) -> None:
    """A hex of countryside, with a river and the pen that draws it."""
    ink.fill(painter, hexagon(47), "#b3c476")
    with ink.moved(painter, QPointF()):
        outline = QPainterPath()
        outline.addPolygon(hexagon(47))
        painter.setClipPath(outline)
        ink.stroke(painter, "M-22 36 C-8 12 10 30 46 0", "#4f9fc8", 15, flat=True)
    for index, (x, y) in enumerate(((-6, -27), (-24, -13), (-22, 7))):
        scenery.bush(painter, QPointF(x, y), 12, "#3f7a3a", index)
    ink.stroke(painter, hexagon(47), "#3d3222", 7)
    with ink.moved(painter, QPointF(1, 15), -32):
        ink.fill(painter, "M0 0 -13 -24 -7 -42 7 -42 13 -24Z", "#f2c13d", "#3d3222", 3)
        ink.fill(painter, "R-9.5 -56 19 14 2", "#b8352b", "#3d3222", 3)
        ink.draw(painter, ("2.4:M0 -2 0 -22", "O0 -24 3.4"), "#3d3222", ink.WHITE)
