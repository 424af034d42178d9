"""An area from its rings. Which are holes is told from how they lie, since roles are often missing or wrong."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexwright.schema.formats.geo.extract import repaired


class Ring(NamedTuple):
    shape: BaseGeometry
    is_inner: bool
    """What the file says. It decides only where no other ring lies round this one."""


def area_of(rings: Sequence[Ring], *, is_whole: bool = True) -> BaseGeometry:
    """A ring inside a ring is a hole, and one inside that is an island in the hole."""
    rings = sorted(rings, key=lambda ring: -ring.shape.area)
    shapes = np.array([ring.shape for ring in rings], dtype=object)
    around, inside = shapely.STRtree(shapes).query(shapes, "contains")
    is_smaller = shapely.area(shapes[inside]) < shapely.area(shapes[around])
    depths = np.bincount(inside[is_smaller], minlength=len(rings)).tolist()
    holes = [depth % 2 == 1 if depth else ring.is_inner for ring, depth in zip(rings, depths, strict=True)]
    if is_whole and holes:
        holes[0] = False
    area: BaseGeometry = shapely.Polygon()
    for is_hole, run in groupby(zip(holes, shapes, strict=True), lambda pair: pair[0]):
        shape = shapely.union_all([shape for _, shape in run])
        area = area.difference(shape) if is_hole else area.union(shape)
    return area


def rings_from(lines: Sequence[BaseGeometry]) -> tuple[list[BaseGeometry], bool]:
    """What some lines enclose, and whether they did so without gaps."""
    merged = shapely.get_parts(shapely.line_merge(shapely.GeometryCollection(lines)))
    # Rings that touch at a corner are not merged into one line each, but they do enclose their faces.
    faces, *loose = shapely.polygonize_full([line for line in merged if not line.is_closed])
    open_ends = [line for each in loose for line in each.geoms]
    closed = [*(line for line in merged if line.is_closed), *(face.exterior for face in faces.geoms)]
    courses = [*(list(line.coords) for line in closed), *_closed(open_ends)]
    return [repaired(shapely.Polygon(course)) for course in courses if len(course) > 2], not open_ends


def _closed(lines: list[BaseGeometry]) -> Iterator[list[Any]]:
    """Rings from stretches with gaps between them: each end is joined to the nearest, its own start too."""
    left = [list(line.coords) for line in lines]
    while left:
        ring = left.pop()
        while left:
            end = complex(*ring[-1])
            gap, index, step = min(
                (abs(complex(*line[at]) - end), index, step)
                for index, line in enumerate(left)
                for at, step in ((0, 1), (-1, -1))
            )
            if gap >= abs(complex(*ring[0]) - end):
                break
            ring += left.pop(index)[::step]
        yield ring
