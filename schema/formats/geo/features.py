"""The features near a board, in its plane, to be picked out by their tags."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import shapely
from shapely import GeometryType

from hexwright.schema.formats.geo.dates import DATE_KEYS, stood_in
from hexwright.schema.formats.geo.extract import Bounds, Extract, Shapes, repaired
from hexwright.schema.formats.geo.projection import Projection
from hexwright.schema.formats.geo.tags import FORD_KEYS, as_it_stands, is_ford, is_seasonal, is_underground
from hexwright.schema.formats.mapping import Tags, TagTest, any_passes
from hexwright.schema.formats.text import one_line
from hexwright.schema.model.underlays import Site

Tests = tuple[TagTest, ...]
_SHORT_METRES, _SHORT_HEXES = 30, 0.5
"""A culvert or an underpass within either length does not break its line."""


class Place(NamedTuple):
    name: str
    point: complex
    tags: Tags


class Features:
    def __init__(
        self,
        extract: Extract,
        site: Site,
        reach: Bounds,
        frame: shapely.Polygon,
        left_out: Tests = (),
        year: int | None = None,
    ) -> None:
        """What is `left_out` as modern is still kept if the data says that it stood in the `year`."""
        self.hex_size, self.frame, self.year = site.hex_size, frame, year
        shapely.prepare(frame)
        near = extract.within(reach)
        self._tags = [as_it_stands(extract.tags[index]) for index in near]
        self._shapes = shapely.transform(extract.shapes[near], Projection(site).to_plane)
        self._by_key: dict[str, list[int]] = {}
        for index, tags in enumerate(self._tags):
            for key in tags:
                self._by_key.setdefault(key, []).append(index)
        dated = () if year is None else self._where(bool, *DATE_KEYS)
        stood = {index: stood_in(year or 0, self._tags[index]) for index in dated}
        self.later = {index for index in stood if stood[index] is False}
        """The features that the data dates to another time."""
        modern = {index for test in left_out for index in self._where(test.passes, test.wanted[0][0])}
        self._absent = self.later | {index for index in modern if not stood.get(index)}
        self._underground = self._where(is_underground, "tunnel", "covered", "culvert", "location")
        self._seasonal = self._where(is_seasonal, "intermittent", "seasonal")
        self.mended: set[int] = set()
        """The closed ways that crossed themselves."""

    def _where(self, holds: Callable[[Tags], bool], *keys: str) -> set[int]:
        return {index for key in keys for index in self._by_key.get(key, ()) if holds(self._tags[index])}

    def _indices(
        self, tests: Tests, unless: Tests, *, seasonal: bool | None = None, underground: bool = False
    ) -> list[int]:
        """In the order of the tests that they pass. A test that names `tunnel` is given what it asks for."""
        found = (
            index
            for test in tests
            for index in self._by_key.get(test.wanted[0][0], ())
            if index not in self._absent
            and test.passes(self._tags[index])
            and (index in self._underground and "tunnel" not in dict(test.wanted)) == underground
            and seasonal in (None, index in self._seasonal)
        )
        return [
            index for index in dict.fromkeys(found) if not (unless and any_passes(unless, self._tags[index]))
        ]

    def matching(self, tests: Tests, unless: Tests) -> Shapes:
        return np.asarray(self._shapes[self._indices(tests, unless)])

    def tagged(self, tests: Tests, unless: Tests) -> tuple[Shapes, list[Tags]]:
        indices = self._indices(tests, unless)
        return self._shapes[indices], [self._tags[index] for index in indices]

    def places(self, tests: Tests, unless: Tests, *, nameless: bool = False) -> list[Place]:
        """A line or an area is placed by its part within the frame, if it has one."""
        found = []
        for shape, tags in zip(*self.tagged(tests, unless), strict=True):
            if (name := one_line(tags.get("name", ""))) or nameless:
                part = shape.intersection(self.frame) if shape.is_valid else shape
                point = (part or shape).representative_point()
                found.append(Place(name, complex(point.x, point.y), tags))
        return found

    def unbuilt(self, tests: Tests) -> Shapes:
        """The lines that the data dates to another time."""
        indices = [index for index in sorted(self.later) if any_passes(tests, self._tags[index])]
        return _lines_of(self._shapes[indices])

    def polygons(self, tests: Tests, unless: Tests, *, seasonal: bool | None = None) -> Shapes:
        """A line that ends where it starts is taken as the area inside it."""
        found = []
        for index in self._indices(tests, unless, seasonal=seasonal):
            shape = self._shapes[index]
            is_ring = isinstance(shape, shapely.LineString) and shape.is_closed and len(shape.coords) > 3
            if is_ring:
                shape = shapely.Polygon(shape.coords)
            if not shape.is_valid:
                shape = repaired(shape)
                self.mended.update([index] * is_ring)
            if shape.area:
                found.append(shape)
        shapes = np.array(found, dtype=object)
        is_cut = ~shapely.contains_properly(self.frame, shapes)
        shapes[is_cut] = shapely.intersection(shapes[is_cut], self.frame)
        return np.asarray(shapes[shapely.area(shapes) > 0])

    def fords(self) -> Shapes:
        return np.asarray(self._shapes[sorted(self._where(is_ford, *FORD_KEYS) - self._absent)])

    def tunnels(self, tests: Tests, unless: Tests, *, seasonal: bool | None = None) -> Shapes:
        """Each from mouth to mouth, however many ways it is mapped as."""
        lines = _lines_of(self._shapes[self._indices(tests, unless, seasonal=seasonal, underground=True)])
        return np.asarray(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(list(lines)))))

    def lines(
        self,
        tests: Tests,
        unless: Tests,
        *,
        seasonal: bool | None = None,
        clipped: bool = True,
        water: shapely.Geometry | None = None,
    ) -> Shapes:
        """What runs above ground, with its short tunnels, unless they pass under `water`."""
        lines = _lines_of(self._shapes[self._indices(tests, unless, seasonal=seasonal)])
        if len(tunnels := self.tunnels(tests, unless, seasonal=seasonal)):
            is_short = shapely.length(tunnels) <= max(_SHORT_HEXES, _SHORT_METRES / self.hex_size)
            tunnels = tunnels[is_short & ~shapely.intersects(tunnels, water)]
            joining = np.unique(shapely.STRtree(lines).query(tunnels, "intersects")[0])
            lines = np.concatenate([lines, tunnels[joining]])
        if clipped:
            lines = shapely.get_parts(shapely.intersection(lines, self.frame))
        return np.asarray(lines[shapely.length(lines) > 0])


def _lines_of(shapes: Shapes) -> Shapes:
    """An area, such as a roundabout, is taken as its outline."""
    parts = shapely.get_parts(shapes)
    kinds = shapely.get_type_id(parts)
    outlines = shapely.get_parts(shapely.boundary(parts[kinds == GeometryType.POLYGON]))
    return np.concatenate([parts[kinds == GeometryType.LINESTRING], outlines])
