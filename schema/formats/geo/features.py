"""The features near a board, in its plane, to be picked out by their tags."""

import numpy as np
import shapely
from shapely import GeometryType

from hexwright.schema.formats.geo.extract import Bounds, Extract, Shapes, repaired
from hexwright.schema.formats.geo.projection import Projection
from hexwright.schema.formats.mapping import TagTest, any_passes
from hexwright.schema.formats.text import one_line
from hexwright.schema.underlays import Site

Tests = tuple[TagTest, ...]


class Features:
    def __init__(
        self, extract: Extract, site: Site, reach: Bounds, frame: shapely.Polygon, left_out: Tests = ()
    ) -> None:
        self.hex_size, self._frame = site.hex_size, frame
        near = extract.within(reach)
        self._tags = [extract.tags[index] for index in near]
        self._shapes = shapely.transform(extract.shapes[near], Projection(site).to_plane)
        self._by_key: dict[str, list[int]] = {}
        for index, tags in enumerate(self._tags):
            for key in tags:
                self._by_key.setdefault(key, []).append(index)
        self._left_out = left_out
        self.mended: set[int] = set()
        """The closed ways that crossed themselves."""

    def _indices(self, tests: Tests, unless: Tests) -> list[int]:
        """In the order of the tests that they pass."""
        found = (
            index
            for test in tests
            for index in self._by_key.get(test.wanted[0][0], ())
            if test.passes(self._tags[index])
        )
        unless += self._left_out
        return [
            index for index in dict.fromkeys(found) if not (unless and any_passes(unless, self._tags[index]))
        ]

    def matching(self, tests: Tests, unless: Tests) -> Shapes:
        return np.asarray(self._shapes[self._indices(tests, unless)])

    def named(self, tests: Tests, unless: Tests) -> list[tuple[str, complex]]:
        found = []
        for index in self._indices(tests, unless):
            if name := one_line(self._tags[index].get("name", "")):
                point = self._shapes[index].representative_point()
                found.append((name, complex(point.x, point.y)))
        return found

    def polygons(self, tests: Tests, unless: Tests) -> Shapes:
        """A line that ends where it starts is taken as the area inside it."""
        found = []
        for index in self._indices(tests, unless):
            shape = self._shapes[index]
            is_ring = isinstance(shape, shapely.LineString) and shape.is_closed and len(shape.coords) > 3
            if is_ring:
                shape = shapely.Polygon(shape.coords)
            if not shape.is_valid:
                shape = repaired(shape)
                self.mended.update([index] * is_ring)
            if shape.area:
                found.append(shape)
        return np.asarray(shapely.intersection(np.array(found, dtype=object), self._frame))

    def lines(self, tests: Tests, unless: Tests, *, clipped: bool = True) -> Shapes:
        """An area, such as a roundabout, is taken as its outline."""
        parts = shapely.get_parts(self.matching(tests, unless))
        kinds = shapely.get_type_id(parts)
        outlines = shapely.get_parts(shapely.boundary(parts[kinds == GeometryType.POLYGON]))
        lines = np.concatenate([parts[kinds == GeometryType.LINESTRING], outlines])
        if clipped:
            lines = shapely.get_parts(shapely.intersection(lines, self._frame))
        return np.asarray(lines[shapely.length(lines) > 0])
