"""Map data as a plain street map, to lay the grid on and to keep under the board."""

from collections.abc import Iterator

import numpy as np
import shapely

from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.extract import Bounds, Extract, Floats, Shapes
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.geo.projection import in_metres
from hexwright.schema.formats.mapping import ImportMapping, tag_tests
from hexwright.schema.formats.sketches import Name, Sketch, SketchLayer
from hexwright.schema.model.underlays import Site

_MOST_POINTS = 120_000
"""Of one layer. With more, the map would be slow to pan."""
_TRACKS = tag_tests("highway=track|service|living_street")


def overview_of(extract: Extract, mapping: ImportMapping, area: Bounds) -> Sketch:
    """Round the middle of an area, and well beyond it."""
    corner = in_metres(area.centre).point_of(LatLon(area.north, area.east))
    reach = max(3 * abs(corner), 10_000)
    return sketch_of(extract, mapping, area.centre, shapely.box(-reach, -reach, reach, reach), _MOST_POINTS)


def sketch_of(
    extract: Extract, mapping: ImportMapping, centre: LatLon, frame: shapely.Polygon, most_points: int
) -> Sketch:
    """`frame` is in metres east and south of the centre. A layer with more than `most_points` is thinned out."""
    site = Site(latitude=centre.latitude, longitude=centre.longitude, hex_size=1)
    features = Features(extract, site, Bounds.around(centre, np.abs(frame.bounds).max()), frame)
    layers = [
        SketchLayer(kind, _outlines(shapes, most_points), opacity, width)
        for kind, shapes, opacity, width in _layers(features, mapping)
        if len(shapes)
    ]
    names: dict[object, Name] = {}
    for rule in (*mapping.labels, *mapping.paths, *mapping.edges, *mapping.areas):
        for text, point, tags in features.places(rule.tags, rule.unless):
            is_place = rule in mapping.labels and "waterway" not in tags
            if shapely.contains_xy(frame, point.real, point.imag):
                names.setdefault((text, point) if is_place else text, Name(text, point, is_place))
    return Sketch(layers, list(names.values())[: most_points // 20])


def _layers(features: Features, mapping: ImportMapping) -> Iterator[tuple[str, Shapes, float, float]]:
    for area in reversed(mapping.areas):
        kind = "".join(area.terrain[:1])
        yield kind, features.polygons(area.tags, area.unless), 0.4, 0
        yield kind, features.polygons(area.buildings.tags, area.unless), 0.95, 0
        yield kind, features.lines(area.shores, area.unless), 1, 2
    yield "road", features.lines(_TRACKS, ()), 0.25, 1
    for edge in mapping.edges:
        yield "".join(edge.edge[:1]), features.lines(edge.tags, edge.unless), 0.7, 1
    for path in reversed(mapping.paths):
        opacity, width = (0.95, 2) if path.used else (0.45, 1)
        yield "".join((path.path or path.terrain)[:1]), features.lines(path.tags, path.unless), opacity, width


def _outlines(shapes: Shapes, most_points: int) -> list[Floats]:
    parts = shapely.get_parts(shapes)
    if (too_many := shapely.get_num_coordinates(parts).sum() / most_points) > 1:
        parts = shapely.get_parts(shapely.simplify(parts, min(2 * too_many, 10)))
        parts = parts[np.argsort(-shapely.length(parts))]
        parts = parts[shapely.get_num_coordinates(parts).cumsum() < most_points]
    # Holes wind the other way, so that they stay holes where areas overlap.
    rings = shapely.get_rings(shapely.orient_polygons(parts))
    points, owners = shapely.get_coordinates(rings if len(rings) else parts, return_index=True)
    return np.split(points, np.flatnonzero(np.diff(owners)) + 1)
