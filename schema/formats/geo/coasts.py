"""The sea, which is known only by its coastline. One faulty line would flood the board, so each is checked."""

import numpy as np
import shapely
from numpy.typing import NDArray

from hexwright.schema.formats.geo.extract import Floats, Shapes
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.mapping import tag_tests

_LAND = tag_tests(
    "highway=*",
    "railway=rail",
    "landuse=forest|residential|commercial|retail|farmland|farmyard|meadow|orchard|vineyard",
    "natural=wood|scrub|heath",
    "place=city|town|village|hamlet",
)
_BUILDINGS = tag_tests("building=*")
_OVER_WATER = tag_tests("bridge=yes|viaduct|t", "man_made=*", "ford=*", "tidal=*", "floating=*")
_BUILDING_WEIGHT = 0.25
"""A lighthouse or a hut on stilts may well stand in the sea."""
_MOST_ASKED = 2_000
_SHORT = 1_000
"""Metres. It takes more to doubt a longer coastline."""
_SCRAP = 200
"""Metres."""


def at_sea(coast: Shapes, points: Floats) -> NDArray[np.bool_]:
    return _sides(coast, points)[0]


def believable(lines: Shapes, features: Features) -> tuple[Shapes, Shapes]:
    """The coastlines that agree with the roads, woods and houses, and those that would put them in the sea.

    One that was only drawn the wrong way round is turned.
    """
    coast = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(list(lines)), directed=True))
    points, weights = _signs_of_land(features, coast)
    is_scrap = _scraps(coast, features)
    coast, strays = coast[~is_scrap], coast[is_scrap]
    while len(coast) and len(points):
        is_wet, nearest = _sides(coast, points)
        drowned, dry = (np.bincount(nearest, weights * side, len(coast)) for side in (is_wet, ~is_wet))
        is_long = shapely.length(coast) * features.hex_size > _SHORT
        is_wrong = drowned >= 2 * dry + np.where(is_long, 3, 1)
        if not is_wrong.any():
            break
        # The plane's y runs south, so a ring that has the sea inside it is anticlockwise.
        is_backwards = np.where(shapely.is_closed(coast), shapely.is_ccw(coast), is_long)
        is_turned = is_wrong & (dry == 0) & is_backwards
        if is_turned.any():
            coast = np.where(is_turned, shapely.reverse(coast), coast)
            # Each point is used once, so that the loop ends.
            is_unused = ~is_turned[nearest]
            points, weights = points[is_unused], weights[is_unused]
        else:
            coast, strays = coast[~is_wrong], np.concatenate([strays, coast[is_wrong]])
    return coast, strays


def _scraps(coast: Shapes, features: Features) -> NDArray[np.bool_]:
    """Which lines are short, and have a loose end on the board. They cannot bound a sea."""
    near = shapely.STRtree(coast).query(coast, "dwithin", _SCRAP / features.hex_size)[0]
    is_alone = np.bincount(near, minlength=len(coast)) == 1
    is_short = shapely.length(coast) * features.hex_size < _SCRAP
    return np.asarray(is_alone & is_short & ~shapely.is_closed(coast) & shapely.within(coast, features.frame))


def _signs_of_land(features: Features, coast: Shapes) -> tuple[Floats, Floats]:
    """Points with their weights. What meets the coast, as a causeway does, says nothing."""
    points, weights = [], []
    for tests, weight in ((_LAND, 1), (_BUILDINGS, _BUILDING_WEIGHT)):
        shapes = features.matching(tests, _OVER_WATER)
        shapes = shapes[:: len(shapes) // _MOST_ASKED + 1]
        shapes = np.delete(shapes, shapely.STRtree(shapes).query(coast, "intersects")[1])
        spots = shapely.point_on_surface(shapes)
        points.append(shapely.get_coordinates(spots[shapely.intersects(spots, features.frame)]))
        weights.append(np.full(len(points[-1]), weight, float))
    return np.concatenate(points), np.concatenate(weights)


def _sides(lines: Shapes, points: Floats) -> tuple[NDArray[np.bool_], NDArray[np.intp]]:
    """Whether each point is to the right of the nearest line, and which that is. They need not enclose anything."""
    corners, owners = shapely.get_coordinates(lines, return_index=True)
    joined = (owners[:-1] == owners[1:]) & (corners[:-1] != corners[1:]).any(axis=1)
    starts, ends = corners[:-1][joined], corners[1:][joined]
    tree = shapely.STRtree(np.asarray(shapely.linestrings(np.stack([starts, ends], axis=1))))
    asked, nearest = tree.query_nearest(shapely.points(points))
    along, out = (ends - starts)[nearest], points[asked] - starts[nearest]
    # Off a headland two segments are equally near, and only the sum of their answers is right.
    sides = (along[:, 0] * out[:, 1] - along[:, 1] * out[:, 0]) / np.hypot(*along.T)
    which = np.zeros(len(points), np.intp)
    which[asked] = owners[1:][joined][nearest]
    return np.bincount(asked, sides, len(points)) > 0, which
