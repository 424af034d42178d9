"""Which crossings are fords."""

from collections.abc import Collection, Sequence

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex
from hexwright.schema.formats.geo.extract import Shapes
from hexwright.schema.model.underlays import plane_point

_ON = 5
"""Metres. A ford further than this from the water is on some brook that the map does not show."""
_HALF_HEX = 0.5


def forded(
    fords: Shapes,
    water: Sequence[shapely.Geometry],
    roads: Sequence[shapely.Geometry],
    crossed: Collection[Hex],
    rivers: Collection[Hex],
    hex_size: float,
) -> set[Hex]:
    """The hexes with a ford: among those where a road has `crossed` water, or else in `rivers`."""
    reach = _ON / hex_size
    wet = shapely.union_all(water)
    # The sea has no outline, but a long ford that meets no other water can only be through it.
    is_tidal = (shapely.length(fords) > _HALF_HEX) & ~shapely.intersects(fords, wet)
    wet = shapely.union_all([wet, *fords[is_tidal]])
    fords = fords[shapely.dwithin(fords, wet, reach)]
    crossings = shapely.get_parts(shapely.intersection(np.array(roads, dtype=object), wet))
    crossings = crossings[~shapely.is_empty(crossings)]
    is_ford = shapely.dwithin(crossings, shapely.GeometryCollection(list(fords)), reach)
    found = set()
    for place in crossed if is_ford.any() else ():
        distances = shapely.distance(crossings, _centre(place))
        # Where a bridge and a ford share a hex, the bridge is the better way over.
        if is_ford[distances <= max(distances.min(), _HALF_HEX)].all():
            found.add(place)
    # A ford on a track, or on no road at all, is still a way over.
    alone = fords[~shapely.dwithin(fords, shapely.GeometryCollection(list(crossings[is_ford])), reach)]
    hexes = sorted(rivers)
    tree = shapely.STRtree([_centre(place) for place in hexes])
    for ford in alone[shapely.dwithin(alone, shapely.union_all(water), reach)]:
        through = ford.intersection(wet)
        spots = shapely.points(shapely.get_coordinates(shapely.segmentize(through or ford, _HALF_HEX / 2)))
        found |= {hexes[at] for at in tree.query_nearest(spots, 1, all_matches=False)[1]} - set(crossed)
    return found


def _centre(place: Hex) -> shapely.Point:
    point = plane_point(place)
    return shapely.Point(point.real, point.imag)
