"""Laying rivers, roads and railways, with their bridges and fords."""

from collections.abc import Collection
from functools import cache
from typing import Any

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.borrowing import FORD, WADI
from hexwright.schema.formats.geo.chains import Water, hexes_along, merged, network_of
from hexwright.schema.formats.geo.extract import Bounds, Shapes
from hexwright.schema.formats.geo.fords import forded
from hexwright.schema.formats.geo.grid import hexes_at
from hexwright.schema.formats.geo.layout import SEASONAL, Layout
from hexwright.schema.formats.geo.networks import Network, Surroundings
from hexwright.schema.formats.mapping import PathRule, TagTest, tag_tests
from hexwright.schema.model.paths import Exits
from hexwright.schema.model.underlays import plane_point

_BROOKS, _LANES = tag_tests("waterway=stream"), tag_tests("highway=unclassified|residential|road|track")
_SPRINGS = tag_tests("natural=spring|sinkhole|cave_entrance")
_MOST_ROAD = 0.22
"""Of the land."""
_DATA_EDGE = 250
"""Metres. A line that stops so near the end of the data was cut there."""


class Ways:
    def __init__(self, layout: Layout) -> None:
        self._on = layout
        self.path_rules = self._rules_by_path()

    def _rules_by_path(self) -> dict[str, list[PathRule]]:
        found: dict[str, list[PathRule]] = {}
        for rule in filter(self._on.request.uses, self._on.mapping.paths):
            if rule.path or not rule.terrain:
                is_met = bool(len(self._on.features.lines(rule.tags, rule.unless)))
                if kind := self._on.type_for(rule, "paths", "path", "paths", is_met):
                    found.setdefault(kind, []).append(rule)
        return found

    def _lines(self, rules: list[PathRule], **which: Any) -> Shapes:
        found = (self._on.features.lines(rule.tags, rule.unless, **which) for rule in rules)
        return np.concatenate([np.empty(0, object), *found])

    def _breaks(self, rules: list[PathRule]) -> list[shapely.LineString]:
        """Where lines really stop: their tunnels, and their bridges of a later date."""
        rivers, features = shapely.MultiLineString(self._on.courses), self._on.features
        later = (line for rule in rules for line in features.unbuilt(rule.tags) if line.intersects(rivers))
        return [*(line for rule in rules for line in features.tunnels(rule.tags, rule.unless)), *later]

    def _surroundings(
        self,
        rules: list[PathRule],
        ends: set[Hex],
        goals: Collection[Hex],
        barred: Collection[Hex],
        lesser: tuple[TagTest, ...],
    ) -> Surroundings:
        lines, mouths = self._lines(rules, water=shapely.MultiLineString(self._on.courses)), set[Hex]()
        if breaks := self._breaks(rules):
            stops = shapely.MultiLineString(merged(lines)).boundary
            points = shapely.get_coordinates(stops.intersection(shapely.MultiLineString(breaks).buffer(1e-3)))
            mouths = {near for place in hexes_at(points, self._on.board) for near in disc(place, 1)}
        return Surroundings(
            ends | mouths,
            goals,
            barred,
            self._is_cut,
            cache(lambda: hexes_along(self._on.features.lines(lesser, ()), self._on.board)),
        )

    def _is_cut(self, place: Hex) -> bool:
        margin = max(_DATA_EDGE, self._on.features.hex_size)
        west, south, east, north = Bounds.around(self._on.projection.place_of(plane_point(place)), margin)
        return not all(map(self._on.extract.core.holds, (LatLon(south, west), LatLon(north, east))))

    def _finish(self, network: Network, around: Surroundings, kept: Collection[Hex], scrap: int) -> Exits:
        if network.finish(around):
            self._on.notes.append("Where the data stops short, rivers and roads are carried on to the edge.")
        network.drop_scraps(kept, min(scrap, min(self._on.board.size) // 4))
        return network.exits

    def lay_rivers(self) -> dict[str, list[PathRule]]:
        """Returns the rules for the other paths."""
        by_path, types = dict(self.path_rules), self._on.rules.paths
        wadis = by_path.pop(WADI, [])
        rivers = {kind: by_path.pop(kind) for kind in list(by_path) if types[kind].lays}
        for kind, rules in rivers.items():
            lines = self._lines(rules, seasonal=False)
            dry = hexes_along(self._lines(rules, seasonal=True), self._on.board)
            self._on.wet.update(self._lay_course(kind, rules, lines, self._on.still, dry))
            self._on.courses += list(lines)
            self._on.over_rivers |= hexes_along(self._breaks(rules), self._on.board)
        all_rules = [rule for rules in rivers.values() for rule in rules]
        seasonal = self._lines(all_rules, seasonal=True)
        lines = np.concatenate([self._lines(wadis), seasonal])
        if self._lay_course(WADI, wadis + all_rules, lines, self._on.wet, set()) and len(seasonal):
            self._on.notes.append(SEASONAL)
        return by_path

    def _lay_course(
        self, kind: str, rules: list[PathRule], lines: Shapes, water: set[Hex], ends: set[Hex]
    ) -> Exits:
        """A river is mapped on through a lake and out to sea, but it ends at the shore."""
        laid = self._on.rules.paths[kind].lays
        exits = {
            place: sides
            for place, sides in network_of(lines, self._on.board, Water()).items()
            if place not in water or self._on.terrain[place] == laid
        }
        if exits:
            springs = shapely.get_coordinates(self._on.features.matching(_SPRINGS, ()))
            around = self._surroundings(
                rules, ends.union(water, hexes_at(springs, self._on.board)), water, water, _BROOKS
            )
            self._on.networks[kind] = self._finish(Network(exits, self._on.board), around, water, 1)
            self._on.terrain |= dict.fromkeys(self._on.networks[kind], laid)
        return self._on.networks.get(kind, {})

    def paint_lines(self) -> None:
        """Those that give terrain instead of a path."""
        for rule in filter(self._on.request.uses, self._on.mapping.paths):
            if rule.terrain and not rule.path:
                lines = self._on.features.lines(rule.tags, rule.unless)
                if terrain := self._on.type_for(rule, "paths", "terrain", "terrain", bool(len(lines))):
                    along = network_of(lines, self._on.board, Water()).keys() - self._on.wet
                    self._on.terrain |= dict.fromkeys(along, terrain)

    def lay_roads(self, by_path: dict[str, list[PathRule]]) -> None:
        """Roads and railways as the data has them."""
        rivers = shapely.MultiLineString(self._on.courses)
        wet = self._on.wet.union(
            at for at in hexes_along(self._on.courses, self._on.board) if at not in self._on.board
        )
        for kind, rules in by_path.items():
            under = shapely.MultiLineString([line for line in self._breaks(rules) if line.intersects(rivers)])
            self._on.networks[kind] = network_of(
                self._lines(rules, water=rivers), self._on.board, Water(wet, rivers, under)
            )

    def finish_roads(self, by_path: dict[str, list[PathRule]], towns: set[Hex], seats: set[Hex]) -> None:
        """With their bridges, and the fords. `seats` are the centres of named places."""
        shores = {near for place in self._on.still for near in disc(place, 1)}
        rivers, roads = shapely.MultiLineString(self._on.courses), list[shapely.LineString]()
        for kind, rules in by_path.items():
            if self._on.networks[kind]:
                network = Network(self._on.networks[kind], self._on.board)
                main = hexes_along(self._lines(rules[:1]), self._on.board)
                around = self._surroundings(
                    rules, shores, towns, self._on.wet, _LANES if kind == "road" else ()
                )
                self._finish(network, around, self._on.wet | seats, 2)
                network.thin(round(_MOST_ROAD * len(self._on.land)), self._on.wet | seats, main)
                self._on.networks[kind] = network.exits
                roads += list(self._lines(rules, water=rivers))
            if bridge := self._on.rules.paths[kind].bridge:
                self._on.crossings = (
                    dict.fromkeys(self._on.wet.intersection(self._on.networks[kind]), bridge)
                    | self._on.crossings
                )
        if self._on.wet and len(fords := self._on.features.fords()):
            laid = {path.lays for path in self._on.rules.paths.values()}
            flowing = [place for place in self._on.wet if self._on.terrain[place] in laid]
            water, size = [*self._on.waters, *self._on.courses], self._on.features.hex_size
            self._on.crossings |= dict.fromkeys(
                forded(fords, water, roads, self._on.crossings, flowing, size), FORD
            )
        if len(self._on.wet - self._on.still) >= self._on.board.rows and not self._on.crossings:
            self._on.notes.append(
                "No road crosses the river on this board. You may want to add a bridge or a ford."
            )
