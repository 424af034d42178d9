"""The map data as a plain street map, to lay the grid on."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from hexwright.schema.formats.geo.extract import Bounds, Extract, Floats, Shapes
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.geo.projection import Projection
from hexwright.schema.formats.mapping import ImportMapping
from hexwright.schema.model.underlays import Site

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
_MOST_POINTS = 120_000
"""Of one layer. More are thinned out, or the map would be slow to pan."""


def colour_of(kind: str, opacity: float = 1.0) -> QColor:
    colour = QColor(_COLOURS.get(kind, "#85807a"))
    colour.setAlphaF(opacity)
    return colour


def pen(colour: QColor | str, pixels: float) -> QPen:
    made = QPen(QColor(colour), pixels, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    made.setCosmetic(True)
    return made


class SketchLayer(NamedTuple):
    kind: str
    outlines: list[Floats]
    opacity: float
    width: float = 0
    """In pixels, for lines. Areas have none."""


class Sketch(NamedTuple):
    """What is drawn, in metres east and south of the middle. It holds nothing of Qt's, so a thread can make it."""

    projection: Projection
    strata: list[SketchLayer]
    names: list[tuple[str, complex]]
    core: Floats


def sketch_of(extract: Extract, mapping: ImportMapping, area: Bounds) -> Sketch:
    site = Site(latitude=area.centre.latitude, longitude=area.centre.longitude, hex_size=1)
    projection = Projection(site)
    core = projection.to_plane(np.array([(area.west, area.north), (area.east, area.south)]))
    reach = max(3 * np.abs(core).max(), 10_000)
    features = Features(extract, site, extract.bounds, shapely.box(-reach, -reach, reach, reach))
    names = [name for rule in mapping.labels for name in features.named(rule.tags, rule.unless)]
    return Sketch(projection, list(_sketch_layers(features, mapping)), names, core)


def _sketch_layers(features: Features, mapping: ImportMapping) -> Iterator[SketchLayer]:
    for area in reversed(mapping.areas):
        kind = "".join(area.terrain[:1])
        yield SketchLayer(kind, _outlines(features.polygons(area.tags, area.unless)), 0.4)
        yield SketchLayer(kind, _outlines(features.polygons(area.buildings.tags, area.unless)), 0.95)
        yield SketchLayer(kind, _outlines(features.lines(area.shores, area.unless)), 1, 2)
    for edge in mapping.edges:
        yield SketchLayer("".join(edge.edge[:1]), _outlines(features.lines(edge.tags, edge.unless)), 0.7, 1)
    for path in reversed(mapping.paths):
        lines = _outlines(features.lines(path.tags, path.unless))
        style = (0.95, 2) if path.used else (0.45, 1)
        yield SketchLayer("".join((path.path or path.terrain)[:1]), lines, *style)


def _outlines(shapes: Shapes) -> list[Floats]:
    parts = shapely.get_parts(shapes)
    if (too_many := shapely.get_num_coordinates(parts).sum() / _MOST_POINTS) > 1:
        parts = shapely.get_parts(shapely.simplify(parts, 5 * too_many, preserve_topology=False))
        parts = parts[np.argsort(-shapely.length(parts))]
        parts = parts[shapely.get_num_coordinates(parts).cumsum() < _MOST_POINTS]
    # Holes wind the other way, so that they stay holes where areas overlap.
    lines = shapely.get_rings(shapely.orient_polygons(parts))
    return [shapely.get_coordinates(line) for line in (lines if len(lines) else parts)]


class Backdrop:
    def __init__(self, sketch: Sketch) -> None:
        self.projection, self.names = sketch.projection, sketch.names
        self.core = QRectF(QPointF(*sketch.core[0]), QPointF(*sketch.core[1]))
        self._layers = [(stratum, _path(stratum.outlines)) for stratum in sketch.strata if stratum.outlines]

    def paint(self, painter: QPainter) -> None:
        for stratum, path in self._layers:
            colour = colour_of(stratum.kind, stratum.opacity)
            if stratum.width:
                painter.strokePath(path, pen(colour, stratum.width))
            else:
                painter.fillPath(path, colour)


def _path(outlines: list[Floats]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for outline in outlines:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in outline.tolist()]))
    return path
