"""How much of each hex an area covers, and which hexes a wood deserves."""

import math
from collections import Counter
from collections.abc import Collection
from typing import TypeAlias

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.formats.geo.coasts import at_sea
from hexwright.schema.formats.geo.extract import Floats, Shapes
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.geo.grid import Grid, hexes_at
from hexwright.schema.formats.geo.shares import ranked
from hexwright.schema.formats.mapping import AreaRule, Buildings
from hexwright.schema.model.underlays import ROW_PITCH

Cover: TypeAlias = dict[Hex, float]
"""For each hex that has some of an area, how much."""

_COUNTED_HEX = 250
"""In a larger hex than this many metres, it takes more buildings to make a town."""
_CLUSTER_REACH = 4
"""Buildings are close together within this many times their spread."""
_TRACE = 0.02
# Lengths are in hexes.
_SPLIT = 0.08
"""Pieces of wood within twice this of each other are one wood."""
_THINNEST, _BELT, _LONG = 0.07, 0.62, 2.2
"""A belt of trees that is at least so thin and so long is drawn so wide."""
_MATTERS = 0.45
"""A wood with this much of a hex's area is shown, however the grid cuts it."""
_CLUMP, _TURN = 3, 0.1
"""How far a clump of forest reaches, and the merit that each of its hexes costs the next."""
_ROWS = (0, 0.3, 0.3, 0.2, 0.1, 0.1, 0.1)
_SOLID = (0, 0.1, 0.2, 0.3, 0.3, 0.3, 0.3)
_UNEVEN = 0.04
"""Without it, the clumps of an unbroken forest would all have one shape."""
_HEART, _ON_ROAD = 0.9, -0.3


def cover_of(rule: AreaRule, features: Features, grid: Grid, polygons: Shapes, coast: Shapes) -> Cover:
    """`polygons` and `coast` are those of the rule's areas and shores that count."""
    houses = _clustered(
        features.matching(rule.buildings.tags, rule.unless), rule.buildings, features.hex_size
    )
    houses = houses[shapely.intersects(houses, grid.frame)]
    counts = Counter(_hexes_of(houses, grid))
    # Most houses stand well inside land that is mapped as built on, and add nothing to it.
    houses = np.delete(houses, shapely.STRtree(houses).query(polygons, "contains")[1])
    plots = shapely.buffer(houses, rule.buildings.spread / features.hex_size, quad_segs=2)
    shares = grid.shares(np.concatenate([polygons, plots]))
    if len(coast):
        shares = np.maximum(shares, grid.means(at_sea(coast, grid.samples).astype(float)))
    cover = _by_hex(shares, grid)
    enough = rule.buildings.count * max(1, features.hex_size / _COUNTED_HEX) ** 2 or np.inf
    dense = (place for place, count in counts.items() if count >= enough and place in grid.board)
    return cover | {place: max(cover.get(place, 0), rule.share) for place in dense}


def _by_hex(shares: Floats, grid: Grid) -> Cover:
    rounded = zip(grid.hexes, shares.round(5).tolist(), strict=True)
    return {place: share for place, share in rounded if share >= _TRACE}


def wood_cover(polygons: Shapes, grid: Grid, enough: float) -> tuple[Cover, list[Hex]]:
    """With belts widened and split woods gathered, as on a drawn map. Also each wood's best hex, by size."""
    pieces = shapely.simplify(polygons, 0.01)
    joined = shapely.union_all(shapely.buffer(pieces, _SPLIT, quad_segs=1, join_style="mitre", mitre_limit=2))
    woods = shapely.buffer(shapely.get_parts(joined), -_SPLIT, join_style="mitre", mitre_limit=2)
    woods = woods[shapely.area(woods) > 0]
    areas = shapely.area(woods)
    widths, lengths = 2 * areas / shapely.length(woods), 2 * shapely.minimum_bounding_radius(woods)
    is_belt = (widths >= _THINNEST) & (widths < _BELT) & (lengths >= _LONG) & (areas < _BELT * lengths)
    belts = shapely.buffer(woods[is_belt], (_BELT - widths[is_belt]) / 2, quad_segs=2)
    cover, hearts = _by_hex(grid.shares(np.concatenate([polygons, belts])), grid), []
    for wood in woods[np.argsort(-areas)[: (areas >= _MATTERS * ROW_PITCH).sum()]]:
        points = shapely.get_coordinates([wood.point_on_surface(), shapely.segmentize(wood, 0.3)])
        if hexes := sorted(cover.keys() & hexes_at(points, grid.board)):
            heart = max(hexes, key=cover.__getitem__)
            if sum(cover[place] for place in hexes) >= enough:
                cover[heart] = max(cover[heart], enough)
                hearts.append(heart)
    return cover, hearts


def by_merit(
    cover: Cover, enough: float, hearts: Collection[Hex], roads: Collection[Hex], *, clumps: bool
) -> list[Hex]:
    """First those with `enough`, so that any number of them from the start looks like the whole."""
    scores = {
        place: share
        + sum(cover.get(near, 0) for near in place.neighbours()) / 60
        + _UNEVEN * math.sin(place.row * 12.9898 + place.col * 78.233 + place.row * place.col)
        + _HEART * (place in hearts)
        + _ON_ROAD * (place in roads)
        for place, share in cover.items()
        if share >= enough
    }
    best = _in_clumps(scores, hearts) if clumps else ranked(scores, _SOLID)
    return best + sorted(cover.keys() - scores.keys(), key=lambda at: (-cover[at], at))


def _in_clumps(scores: Cover, hearts: Collection[Hex]) -> list[Hex]:
    """Clumps all over a forest grow in turn, so one that has to shrink keeps its extent and gets clearings."""
    nearest: dict[Hex, tuple[int, Hex]] = {}
    for seed in sorted(scores, key=lambda place: (-round(scores[place], 3), place)):
        if seed not in nearest or seed in hearts:
            for place in filter(scores.__contains__, disc(seed, _CLUMP)):
                nearest[place] = min(nearest.get(place, (_CLUMP + 1, seed)), (place.distance(seed), seed))
    clumps: dict[Hex, Cover] = {}
    for place, (steps, seed) in nearest.items():
        clumps.setdefault(seed, {})[place] = scores[place] - steps / 20
    turns = (enumerate(ranked(clump, _ROWS)) for clump in clumps.values())
    merit = {place: round(scores[place] - nth * _TURN, 4) for turn in turns for nth, place in turn}
    return sorted(merit, key=lambda place: (-merit[place], place))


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
