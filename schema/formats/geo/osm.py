"""OpenStreetMap's own files. An extract is cut from a whole, so its ways and multipolygons may lack parts."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

import osmium
import shapely
from osmium.filter import EntityFilter, KeyFilter, TagFilter
from osmium.osm import NODE, RELATION, WAY, osm_entity_bits
from shapely.geometry.base import BaseGeometry

from hexwright.schema.formats.geo.extract import (
    GAPS,
    LOST,
    OPEN_RINGS,
    OSM_CREDIT,
    UNUSABLE,
    Bounds,
    Collector,
    Extract,
    repaired,
)
from hexwright.schema.problems import FileError

Point = tuple[float, float]
_BEAT = 20_000
_BUILDING_REACH = 0.01
"""Degrees. No building is longer."""


def read_osm(content: bytes, kind: str, collector: Collector) -> Extract:
    try:
        return _Reader(content, kind, collector).read()
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = f"It is damaged or cut short ({str(error).rpartition(': ')[2][:80]}). Download it again."
        raise FileError(collector.file, cause, int(line[1]) if line else None) from None


def _tags(thing: Any) -> dict[str, str]:
    return {key.lower(): value for key, value in thing.tags}


class _Reader:
    """It reads each kind of object in a pass of its own, since Overpass lists ways before their nodes."""

    def __init__(self, content: bytes, kind: str, collector: Collector) -> None:
        self._content, self._kind, self._collector = content, kind, collector
        self._locations = osmium.index.create_map("flex_mem")
        self._locator = osmium.NodeLocationsForWays(self._locations)
        self._locator.ignore_errors()
        self._factory = osmium.geom.WKBFactory()

    def _objects(self, kinds: osm_entity_bits, *filters: Any) -> Iterator[Any]:
        processor = osmium.FileProcessor(osmium.io.FileBuffer(self._content, self._kind), kinds)
        for each in filters:
            processor.with_filter(each)
        for number, thing in enumerate(processor):
            if number % _BEAT == 0:
                self._collector.heartbeat()
            if getattr(thing, "visible", True):
                yield thing

    def read(self) -> Extract:
        collector = self._collector
        relations = [
            (
                _tags(each),
                [(member.ref, member.role == "inner") for member in each.members if member.type == "w"],
            )
            for each in self._objects(RELATION, TagFilter(("type", "multipolygon")))
        ]
        wanted = {way for _, members in relations for way, _ in members}
        for node in self._objects(NODE, self._locator, EntityFilter(NODE), KeyFilter("name", "building")):
            if node.location.valid():
                collector.add(shapely.Point(node.lon, node.lat), _tags(node))
        outlines = self._read_ways(wanted)
        for tags, members in relations:
            self._assemble(tags, members, outlines)
        return collector.extract(OSM_CREDIT, self._cut_to())

    def _cut_to(self) -> Bounds | None:
        with osmium.io.Reader(osmium.io.FileBuffer(self._content, self._kind), osmium.osm.NOTHING) as reader:
            box = reader.header().box()
        if not box.valid():
            return None
        return Bounds(box.bottom_left.lon, box.bottom_left.lat, box.top_right.lon, box.top_right.lat)

    def _read_ways(self, wanted: set[int]) -> dict[int, list[BaseGeometry]]:
        """Collect the tagged ways, and give the lines of those that multipolygons want."""
        collector, outlines = self._collector, {}
        # Where a file gives each way's points in the way itself, looking them up would wipe them.
        has_nodes = not re.search(rb"<nd [^>]*lat=", self._content) if self._kind == "osm" else True
        for way in self._objects(WAY, *[self._locator] * has_nodes):
            is_member = way.id in wanted
            if not is_member and (not len(way.tags) or self._is_far_building(way)):
                continue
            tags = _tags(way)
            lines, is_whole = self._lines(way)
            if is_member:
                outlines[way.id] = lines
            if tags and not is_whole:
                if len(way.nodes) > 3 and way.is_closed() and not tags.keys() & {"highway", "barrier"}:
                    points = [point for line in lines for point in line.coords]
                    lines = [shapely.LineString([*points, points[0]])] if len(set(points)) > 2 else []
                collector.faults[GAPS if lines else LOST] += 1
            for line in lines if tags else ():
                collector.add(line, tags)
        return outlines

    def _is_far_building(self, way: Any) -> bool:
        """Most of a big file is buildings, and one corner tells where each is."""
        near = self._collector.near
        if not near or not self._collector.has_bounds or "building" not in way.tags or not len(way.nodes):
            return False
        at, reach = way.nodes[0].location, _BUILDING_REACH
        return bool(at.valid()) and not (
            near.west - reach < at.lon < near.east + reach
            and near.south - reach < at.lat < near.north + reach
        )

    def _lines(self, way: Any) -> tuple[list[BaseGeometry], bool]:
        """The unbroken stretches of a way, and whether all of its nodes were there."""
        try:
            return [shapely.from_wkb(self._factory.create_linestring(way))], True
        except (osmium.InvalidLocationError, RuntimeError):
            points = [self._point(node) for node in way.nodes]
        runs = ([point for point in run if point] for _, run in groupby(points, bool))
        return [shapely.LineString(run) for run in runs if len(set(run)) > 1], all(points)

    def _point(self, node: Any) -> Point | None:
        if node.location.valid():
            return node.lon, node.lat
        return self._new_nodes.get(node.ref) if node.ref < 0 else None

    @cached_property
    def _new_nodes(self) -> dict[int, Point]:
        """What is drawn in an editor and never uploaded has negative ids, which osmium's index leaves out."""
        return {n.id: (n.lon, n.lat) for n in self._objects(NODE) if n.id < 0 and n.location.valid()}

    def _assemble(
        self, tags: dict[str, str], members: list[tuple[int, bool]], outlines: dict[int, list[BaseGeometry]]
    ) -> None:
        rings: list[tuple[BaseGeometry, bool]] = []
        is_whole = all(outlines.get(way) for way, _ in members)
        for role in (False, True):
            ways = dict.fromkeys(way for way, is_inner in members if is_inner == role)
            lines = [line for way in ways for line in outlines.get(way, ())]
            merged = shapely.get_parts(shapely.line_merge(shapely.GeometryCollection(lines)))
            # Rings that touch at a corner are not merged into one line each, but they do enclose their faces.
            faces, *loose = shapely.polygonize_full([line for line in merged if not line.is_closed])
            open_ends = [line for each in loose for line in each.geoms]
            is_whole &= not open_ends
            courses = [list(line.coords) for line in merged if line.is_closed] + _closed(open_ends)
            found = [repaired(shapely.Polygon(course)) for course in courses if len(course) > 2]
            rings += [(ring, role) for ring in (*found, *faces.geoms)]
        area: BaseGeometry = shapely.Polygon()
        # From the largest down, so that an island in a lake in a wood comes out right.
        for is_inner, run in groupby(sorted(rings, key=lambda ring: -ring[0].area), lambda ring: ring[1]):
            shape = shapely.union_all([ring for ring, _ in run])
            area = area.difference(shape) if is_inner else area.union(shape)
        if area.is_empty:
            self._collector.faults[UNUSABLE] += 1
        else:
            self._collector.faults[OPEN_RINGS] += not is_whole
            self._collector.add(area, tags)


def _closed(lines: list[BaseGeometry]) -> list[list[Any]]:
    """Rings from stretches with gaps between them: each end is joined to the nearest, its own start too."""
    left, rings = [list(line.coords) for line in lines], []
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
        rings.append(ring)
    return rings
