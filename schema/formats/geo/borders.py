"""Lines as runs of hex sides, for streams, hedges and walls."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import shapely

from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits.edges import Border, Corner, borders_between, corners
from hexwright.schema.formats.geo.chains import merged
from hexwright.schema.formats.geo.extract import Shapes
from hexwright.schema.formats.geo.grid import hexes_at
from hexwright.schema.model.board import Board
from hexwright.schema.model.underlays import plane_point

_STEP, _SHORTEST = 0.25, 0.5


def borders_along(lines: Shapes, board: Board) -> Iterator[Border]:
    for course in merged(lines):
        points = shapely.get_coordinates(shapely.segmentize(course, _STEP))
        nearest = map(_nearest_corner, hexes_at(points, board), (complex(*point) for point in points))
        run: list[Border] = []
        for start, end in pairwise(corner for corner, _ in groupby(nearest)):
            for border in borders_between(start, end):
                if run[-1:] == [border]:
                    run.pop()
                else:
                    run.append(border)
        # A garden wall would be only a speck.
        yield from run if len(run) > 1 or course.length >= _SHORTEST else ()


def _nearest_corner(place: Hex, point: complex) -> Corner:
    return min(corners(place), key=lambda corner: abs(sum(map(plane_point, corner)) / 3 - point))
