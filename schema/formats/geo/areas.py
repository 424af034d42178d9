"""Woods, towns and water: what goes by the share of a hex that it covers."""

from collections import Counter

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex
from hexwright.schema.formats.geo.coasts import at_sea
from hexwright.schema.formats.geo.extract import Shapes
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.geo.grid import Grid, hexes_at
from hexwright.schema.formats.mapping import AreaRule, Buildings

_COUNTED_HEX = 250
"""In a larger hex than this many metres, it takes more buildings to make a town."""
_CLUSTER_REACH = 4
"""Buildings are close together within this many times their spread."""
_TRACE = 0.02
_ROUNDING = 1e-6


def hexes_taken(rule: AreaRule, features: Features, grid: Grid, polygons: Shapes, coast: Shapes) -> list[Hex]:
    """`polygons` and `coast` are those of the rule's areas and shores that count."""
    houses = _clustered(
        features.matching(rule.buildings.tags, rule.unless), rule.buildings, features.hex_size
    )
    plots = shapely.buffer(houses, rule.buildings.spread / features.hex_size, quad_segs=2)
    shares = grid.shares(np.concatenate([polygons, plots]))
    if len(coast):
        shares = np.maximum(shares, grid.means(at_sea(coast, grid.samples).astype(float)))
    counts = Counter(_hexes_of(houses, grid))
    enough = rule.buildings.count * max(1, features.hex_size / _COUNTED_HEX) ** 2 or np.inf
    centres = set(_hexes_of(features.matching(rule.centres, rule.unless), grid))
    return [
        place
        for place, share in zip(grid.hexes, shares.tolist(), strict=True)
        if share + _ROUNDING >= rule.share or counts[place] >= enough or (share > _TRACE and place in centres)
    ]


def _hexes_of(shapes: Shapes, grid: Grid) -> list[Hex]:
    return hexes_at(shapely.get_coordinates(shapely.centroid(shapes)), grid.board)


def _clustered(houses: Shapes, rule: Buildings, hex_size: float) -> Shapes:
    """The outlines of the buildings that do not stand alone. Some exports give each building twice."""
    outlines = shapely.convex_hull(houses)
    middles = shapely.get_coordinates(shapely.centroid(outlines))
    _, firsts = np.unique(np.round(middles * hex_size, 1), axis=0, return_index=True)
    points = np.asarray(shapely.points(middles[firsts]))
    near, _ = shapely.STRtree(points).query(points, "dwithin", _CLUSTER_REACH * rule.spread / hex_size)
    return np.asarray(outlines[firsts][np.bincount(near, minlength=len(points)) >= rule.cluster])
