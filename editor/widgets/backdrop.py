"""Draws map data as a plain street map."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from hexwright.editor.art import ink
from hexwright.schema.formats.sketches import Name, Sketch, SketchLayer

PAPER, INK = "#f4f0e4", "#2c2a26"
_WATER = "#3f8fd2"
_COLOURS = {
    "forest": "#4f9448",
    "wooded-hill": "#3c7536",
    "wooded-summit": "#2d5c29",
    "town": "#c8684f",
    "hill-town": "#b05840",
    "summit-town": "#984a34",
    "church": "#9a5a9a",
    "marsh": "#5fb3a5",
    "beach": "#e6c968",
    "fields": "#d9cf7a",
    "rough": "#a59a78",
    "wadi": "#b08a5c",
    "hill": "#c09a4e",
    "summit": "#96702c",
    "hedgerow": "#6b8a2f",
    "hedge": "#6b8a2f",
    "road": "#8a5a1c",
    "railway": "#33363a",
    **dict.fromkeys(("river", "lake", "pond", "ocean", "stream"), _WATER),
}
_MOST_NAMES = 80


def colour_of(kind: str, opacity: float = 1.0) -> QColor:
    colour = QColor(_COLOURS.get(kind, "#85807a"))
    colour.setAlphaF(opacity)
    return colour


def pen(colour: QColor | str, pixels: float) -> QPen:
    made = QPen(QColor(colour), pixels, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    made.setCosmetic(True)
    return made


class Backdrop:
    def __init__(self, sketch: Sketch) -> None:
        self._names = sketch.names
        self._layers = [(layer, _path(layer)) for layer in sketch.layers]
        self._words: dict[Name, QPainterPath] = {}

    def paint(self, painter: QPainter) -> None:
        for layer, path in self._layers:
            colour = colour_of(layer.kind, layer.opacity)
            if layer.width:
                painter.strokePath(path, pen(colour, layer.width))
            else:
                painter.fillPath(path, colour)

    def paint_names(
        self, painter: QPainter, to_screen: QTransform, seen: QRectF, font: QFont, shown: Collection[str] = ()
    ) -> None:
        """Those that there is room for, but for any that are `shown` already. They keep their size at any zoom."""
        # The closer the view, the more streets and brooks are named.
        taken, minor = list[QRectF](), 25 * abs(to_screen.determinant()) ** 0.5
        for name in self._names:
            at = to_screen.map(QPointF(name.point.real, name.point.imag))
            if len(taken) < _MOST_NAMES and seen.contains(at) and (name.is_place or minor > 0):
                if name not in self._words:
                    self._words[name] = _lettering(name, font)
                words = self._words[name].translated(at)
                if not any(other.intersects(words.boundingRect()) for other in taken):
                    minor -= not name.is_place
                    margin = 6 if name.is_place else 22
                    taken.append(words.boundingRect().adjusted(-margin, -margin, margin, margin))
                    if name.text not in shown:
                        painter.strokePath(words, pen(PAPER, 3))
                        painter.fillPath(words, QColor(INK if name.is_place else "#5a554b"))


def _lettering(name: Name, usual: QFont) -> QPainterPath:
    font, words = QFont(usual), QPainterPath()
    font.setBold(name.is_place)
    font.setItalic(not name.is_place)
    words.addText(0, 0, font, ink.printable(name.text[:40]))
    return words.translated(-words.boundingRect().center())


def _path(layer: SketchLayer) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for outline in layer.outlines:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in outline.tolist()]))
    return path
