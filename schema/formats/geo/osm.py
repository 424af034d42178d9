"""OpenStreetMap's own files. An extract is cut from a whole, so its ways and multipolygons may lack parts."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import osmium
import shapely
from osmium.filter import EntityFilter, KeyFilter, TagFilter
from osmium.osm import NODE, RELATION, WAY, osm_entity_bits
from shapely.geometry.base import BaseGeometry

from hexwright.schema.base.problems import FileError
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.extract import (
    GAPS,
    LOST,
    OPEN_RINGS,
    OSM_CREDIT,
    UNUSABLE,
    Bounds,
    Collector,
    unwrapped,
)
from hexwright.schema.formats.geo.osm_xml import plain_xml
from hexwright.schema.formats.geo.rings import Ring, area_of, rings_from
from hexwright.schema.formats.geo.tags import FORD_KEYS, is_ford

Point = tuple[float, float]
_BEAT = 20_000
_BUILDING_REACH = 0.01
"""Degrees. No building is longer."""


def read_osm(content: bytes, kind: str, file: Path, collector: Collector) -> None:
    try:
        if kind == "osm":
            content = plain_xml(content, file, collector.heartbeat)
        _Reader(content, kind, collector).read()
    except (RuntimeError, ValueError, LookupError, SyntaxError, osmium.InvalidLocationError) as error:
        line = re.search(r"line (\d+), column \d+", str(error))
        detail = re.sub(r": line \d+, column \d+", "", str(error)).rpartition(": ")[2][:80]
        cause = f"It is damaged or cut short ({detail}). Download it again."
        raise FileError(file, cause, int(line[1]) if line else None) from None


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
        # Where a file gives each way's points in the way itself, looking them up would wipe them.
        self._has_points = kind == "osm" and bool(re.search(rb"<nd [^>]*lat=", content))
        self._members: dict[int, tuple[list[BaseGeometry], dict[str, str]]] = {}
        """The lines and tags of the ways that multipolygons are made of."""

    def _objects(self, kinds: osm_entity_bits, *filters: Any) -> Iterator[Any]:
        processor = osmium.FileProcessor(osmium.io.FileBuffer(self._content, self._kind), kinds)
        for each in filters:
            processor.with_filter(each)
        for number, thing in enumerate(processor):
            if number % _BEAT == 0:
                self._collector.heartbeat()
            if getattr(thing, "visible", True):
                yield thing

    def read(self) -> None:
        collector = self._collector
        relations = [
            (_tags(each), [(way.ref, way.role == "inner") for way in each.members if way.type == "w"])
            for each in self._objects(RELATION, TagFilter(("type", "multipolygon")))
        ]
        wanted = {way for _, members in relations for way, _ in members}
        keys = KeyFilter("name", "building", *FORD_KEYS)
        for node in self._objects(NODE, self._locator, EntityFilter(NODE), keys):
            tags = _tags(node)
            if node.location.valid() and ("name" in tags or "building" in tags or is_ford(tags)):
                collector.add(shapely.Point(node.lon, node.lat), tags)
        self._read_ways(wanted)
        for tags, members in relations:
            self._assemble(tags, members)
        for lines, tags in self._members.values():
            for line in lines if tags else ():
                collector.add(line, tags)
        collector.take_pending()
        collector.credits.append(OSM_CREDIT)
        collector.cuts += self._cut_to()

    def _cut_to(self) -> list[Bounds]:
        with osmium.io.Reader(osmium.io.FileBuffer(self._content, self._kind), osmium.osm.NOTHING) as reader:
            box = reader.header().box()
        if not box.valid():
            return []
        corners = [(corner.lon, corner.lat) for corner in (box.bottom_left, box.top_right)]
        return [Bounds(*unwrapped(shapely.MultiPoint(corners)).bounds)]

    def _read_ways(self, wanted: set[int]) -> None:
        """Collect the tagged ways, but hold back those that multipolygons want."""
        collector = self._collector
        for way in self._objects(WAY, *[self._locator] * (not self._has_points)):
            is_member = way.id in wanted
            if not is_member and (not len(way.tags) or self._is_far_building(way)):
                continue
            tags = _tags(way)
            lines, is_whole = self._lines(way)
            if is_member:
                # Overpass may give a way twice: by itself with its tags, and in a relation with its points.
                known_lines, known_tags = self._members.get(way.id, ([], {}))
                self._members[way.id] = known_lines or lines, known_tags or (tags if is_whole else {})
            if tags and not is_whole:
                if len(way.nodes) > 3 and way.is_closed() and not tags.keys() & {"highway", "barrier"}:
                    points = [point for line in lines for point in line.coords]
                    lines = [shapely.LineString([*points, points[0]])] if len(set(points)) > 2 else []
                collector.faults[GAPS if lines else LOST] += 1
            for line in lines if tags and not (is_member and is_whole) else ():
                collector.add(line, tags)

    @cached_property
    def _near_for_buildings(self) -> Bounds | None:
        near, reach = self._collector.near, _BUILDING_REACH
        return near and Bounds(near.west - reach, near.south - reach, near.east + reach, near.north + reach)

    def _is_far_building(self, way: Any) -> bool:
        """Most of a big file is buildings, and one corner tells where each is."""
        near = self._near_for_buildings
        if not near or not self._collector.usable or "building" not in way.tags or not len(way.nodes):
            return False
        at = way.nodes[0].location
        return bool(at.valid()) and not near.holds(LatLon(at.lat, at.lon))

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
        return self._other_nodes.get(node.ref) if node.ref < 0 or self._has_points else None

    @cached_property
    def _other_nodes(self) -> dict[int, Point]:
        """Those not looked up in osmium's index, which leaves out the negative ids of what was never uploaded."""
        nodes = (node for node in self._objects(NODE) if node.id < 0 or self._has_points)
        return {node.id: (node.lon, node.lat) for node in nodes if node.location.valid()}

    def _assemble(self, tags: dict[str, str], members: list[tuple[int, bool]]) -> None:
        ways = {way: self._members.get(way, ([], {})) for way, _ in members}
        is_whole = is_all_there = all(lines for lines, _ in ways.values())
        inner = {way for way, is_inner in members if is_inner}
        owners = [way for way, (lines, _) in ways.items() for _ in lines]
        outline = shapely.GeometryCollection([line for lines, _ in ways.values() for line in lines])
        parts: dict[bool, list[BaseGeometry]] = {False: [], True: []}
        for way, line in zip(owners, shapely.get_parts(unwrapped(outline)), strict=True):
            # The parts of one ring may differ in role, so roles keep them apart only where some are missing.
            parts[way in inner and (line.is_closed or not is_all_there)].append(line)
        rings = []
        for is_inner, lines in parts.items():
            shapes, is_closed = rings_from(lines)
            rings += [Ring(shape, is_inner) for shape in shapes]
            is_whole &= is_closed
        area = area_of(rings, is_whole=is_whole)
        if area.is_empty:
            self._collector.faults[UNUSABLE] += 1
            return
        # Older data tags the outer ring instead, or as well. By itself it would cover the holes.
        for way, (lines, own) in ways.items():
            is_outer_ring = way not in inner and lines and lines[0].is_closed
            if own and is_outer_ring and (len(tags) == 1 or own.items() <= tags.items()):
                tags, self._members[way] = own | tags, (lines, {})
        self._collector.faults[OPEN_RINGS] += not is_whole
        self._collector.add(area, tags)
