"""Measuring the ground under a board: all of an import that does not depend on the shares of terrain."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.base.problems import FileError, HexwrightError, likely, quoted, suggestion
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.areas import Cover, by_merit, cover_of, wood_cover
from hexwright.schema.formats.geo.borders import borders_along
from hexwright.schema.formats.geo.borrowing import FORD, WADI, Borrowing
from hexwright.schema.formats.geo.chains import Water, hexes_along, merged, network_of
from hexwright.schema.formats.geo.coasts import believable
from hexwright.schema.formats.geo.extract import Bounds, Extract, Shapes
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.geo.fords import forded
from hexwright.schema.formats.geo.grid import Grid, hexes_at
from hexwright.schema.formats.geo.hills import Relief, mapped_relief, relief_of
from hexwright.schema.formats.geo.networks import Network, Surroundings
from hexwright.schema.formats.geo.projection import Projection, reach_of
from hexwright.schema.formats.geo.request import MapRequest
from hexwright.schema.formats.geo.settlements import Country, Settlement, in_order, settlements_of
from hexwright.schema.formats.geo.shares import HILL, TOWN, WOOD, Claim
from hexwright.schema.formats.mapping import AreaRule, PathRule, Rule, TagTest, tag_tests
from hexwright.schema.model.board import BEACH
from hexwright.schema.model.paths import Exits
from hexwright.schema.model.underlays import plane_point

_SEASONAL = "Seasonal water is shown dry, so it can be crossed: a river as a wadi, and a lake as open ground."
_KINDS = {"forest": WOOD, "jungle": WOOD, "town": TOWN}
_BROOKS, _LANES = tag_tests("waterway=stream"), tag_tests("highway=unclassified|residential|road|track")
_SPRINGS = tag_tests("natural=spring|sinkhole|cave_entrance")
_MOST_OTHER, _MOST_ROAD, _MOST_COVERING = 0.12, 0.22, 0.15
"""Shares of the land: for each other terrain such as marsh, for roads, and for a town over a river."""
_URBAN = 1.4
"""How much more town a board may have if over a third of it is built on."""
_DATA_EDGE = 250
"""Metres. A line that stops so near the end of the data was cut there."""


def _check_centre(extract: Extract, centre: LatLon) -> None:
    if abs(centre.longitude) <= 180 and extract.bounds.holds(centre):
        return
    cause = f"The centre {centre} is outside the data, which covers {extract.bounds}."
    if extract.bounds.holds(swapped := LatLon(*centre[::-1])):
        raise FileError(
            extract.file, f"{cause} The two numbers look swapped: latitude comes first, as in {swapped}."
        )
    middle = LatLon(*(round(angle, 4) for angle in extract.core.centre))
    raise FileError(extract.file, f"{cause} Its middle is {middle}.")


class Ground:
    """Raises `HexwrightError` if the centre is off the data, or the request names what there is not."""

    def __init__(self, extract: Extract, request: MapRequest) -> None:
        _check_centre(extract, LatLon(request.site.latitude, request.site.longitude))
        known = [rule.id for rule in request.mapping.rules]
        for name in request.switches:
            if name not in known:
                raise HexwrightError(
                    f"The mapping has nothing called {quoted(name)}. {suggestion(name, known)}"
                )
        self.extract, self.request, self.mapping, self.board = (
            extract,
            request,
            request.mapping,
            request.board,
        )
        self.borrowing = Borrowing(request.ruleset, self.mapping.borrows)
        self.rules = self.borrowing.rules
        self.grid, self.projection = Grid(self.board), Projection(request.site)
        reach = reach_of(request.site, self.board)
        left_out = () if request.keeps_modern else self.mapping.modern
        self.features = Features(extract, request.site, reach, self.grid.frame, left_out, request.year)
        self.terrain: dict[Hex, str] = {}
        """What is there whatever the shares: water, beaches, and lines such as hedgerows."""
        self.wet: set[Hex] = set()
        self.still: set[Hex] = set()
        """The wet hexes that are sea, lake or wide river."""
        self.networks: dict[str, Exits] = {}
        self.crossings: dict[Hex, str] = {}
        self.settlements: list[Settlement] = []
        self.notes: list[str] = []
        self._has_sea = False
        self._waters: list[shapely.Geometry] = []
        self._courses: list[shapely.LineString] = []
        self._over_rivers: set[Hex] = set()

        dry = list(self._flood())
        self.path_rules = self._rules_by_path()
        roads = self._lay_rivers()
        self.land = {at for at in self.grid.hexes if at not in self.wet and self.terrain.get(at) != BEACH}
        """What the shares are of."""
        self._paint_lines()
        self._lay_roads(roads)
        self.claims = [claim for rule in dry if (claim := self._claim(rule, roads))]
        self._finish_roads(roads)
        self.relief = self._relief()
        most = self.relief.natural if request.rise else self._most(HILL)
        self.claims.append(Claim(HILL, "", self.relief.hexes, min(self.relief.natural, most)))
        self.edges = list(self._edges())
        self.notes[:0] = self._notes_on_data()

    def _type(self, rule: Rule, section: str, key: str, table: str, is_met: bool) -> str:
        """The first of a rule's names that the ruleset has. A user's misspelling of one is refused."""
        names, types = getattr(rule, key), getattr(self.rules, table)
        if found := next((name for name in names if name in types), ""):
            return str(found)
        mapping = self.mapping
        cause = f"The rules have no {key} called {quoted(names[0] if names else '')}."
        guess = likely("".join(names[:1]), types)
        if guess and mapping.source and not mapping.is_bundled and section in mapping.source.data:
            line = mapping.source.line_of((section, getattr(mapping, section).index(rule), key))
            raise FileError(mapping.file, f"{cause} Did you mean {quoted(guess)}?", line)
        if is_met:
            self.notes.append(f"{rule.title} are left out. {cause}")
        return ""

    def _is_water(self, rule: AreaRule) -> bool:
        terrain = next((name for name in rule.terrain if name in self.rules.terrain), None)
        is_laid = terrain != WADI and any(path.lays == terrain for path in self.rules.paths.values())
        return bool(terrain and (rule.shores or is_laid or self.rules.terrain[terrain].impassable))

    def _coast(self, rule: AreaRule) -> Shapes:
        if not len(lines := self.features.lines(rule.shores, rule.unless, clipped=False)):
            return lines
        coast, strays = believable(
            shapely.reverse(lines) if self.request.site.mirrored else lines, self.features
        )
        if len(strays):
            where = self.projection.place_of(complex(*strays[0].coords[0]))
            more = f", and {len(strays) - 1} more" * (len(strays) > 1)
            self.notes.append(
                f"A stray coastline at {where} is ignored{more}, since it would flood dry land."
            )
        return coast

    def _flood(self) -> Iterator[AreaRule]:
        """Lay the areas that are as they are, whatever their share. Yields the rules for the others."""
        for rule in filter(self.request.uses, self.mapping.areas):
            is_water = self._is_water(rule)
            if not is_water and BEACH not in rule.terrain:
                yield rule
                continue
            polygons = self.features.polygons(rule.tags, rule.unless, seasonal=False if is_water else None)
            cover = cover_of(rule, self.features, self.grid, polygons, self._coast(rule))
            hexes = [at for at, share in cover.items() if share >= rule.share and at not in self.terrain]
            if terrain := self._type(rule, "areas", "terrain", "terrain", bool(hexes)):
                self.terrain |= dict.fromkeys(hexes, terrain)
            if is_water:
                self.still.update(hexes)
                self._has_sea |= bool(rule.shores and hexes)
                self._waters += list(polygons)
                dry = self.features.polygons(rule.tags, rule.unless, seasonal=True)
                if len(dry) and self.grid.shares(dry).max() >= rule.share:
                    self.notes.append(_SEASONAL)
        self.wet |= self.still

    def _most(self, kind: str) -> int:
        percent = getattr(self.mapping.shares, kind) if kind else 100 * _MOST_OTHER
        return (
            len(self.land)
            if percent is None
            else max(int(percent > 0), round(percent * len(self.land) / 100))
        )

    def _claim(self, rule: AreaRule, roads: Collection[str]) -> Claim | None:
        kind = _KINDS.get(next((name for name in rule.terrain if name in self.rules.terrain), ""), "")
        kind = TOWN if rule.centres else kind
        polygons, hearts = self.features.polygons(rule.tags, rule.unless), list[Hex]()
        if kind == WOOD:
            cover, hearts = wood_cover(polygons, self.grid, rule.share)
        else:
            cover = cover_of(rule, self.features, self.grid, polygons, np.empty(0, object))
        cover = {at: share for at, share in cover.items() if at in self.land and at not in self.terrain}
        natural = sum(share >= rule.share for share in cover.values())
        if not (terrain := self._type(rule, "areas", "terrain", "terrain", bool(natural))):
            return None
        on_roads = {place for kind in roads for place in self.networks[kind]}
        if kind == TOWN:
            return Claim(kind, terrain, *self._towns(rule, cover, on_roads))
        # Each wood keeps a hex, unless that would leave too few for the great ones.
        most = self._most(kind)
        hexes = by_merit(cover, rule.share, set(hearts[: most * 2 // 5]), on_roads, clumps=kind == WOOD)
        return Claim(kind, terrain, hexes, min(natural, most))

    def _towns(self, rule: AreaRule, cover: Cover, roads: set[Hex]) -> tuple[list[Hex], int, int]:
        dry = {place for place in self.grid.hexes if place not in self.wet}
        country = Country(self.board, dry, shapely.MultiLineString(self._courses), roads)
        found = settlements_of(rule, self.features, cover, country)
        self.settlements += found
        # Shrunk, a town that a river runs under would leave a dry gap in the river.
        built = {place for place, share in cover.items() if share >= rule.share}
        over = built & self._over_rivers
        whole = built.intersection(near for place in over for near in disc(place, 1))
        fixed = whole if len(whole) <= _MOST_COVERING * len(self.land) else over
        most = round(self._most(TOWN) * (_URBAN if len(built) > len(self.land) / 3 else 1))
        return in_order(found, sorted(fixed), most, self.request.year)

    # Lines

    def _rules_by_path(self) -> dict[str, list[PathRule]]:
        found: dict[str, list[PathRule]] = {}
        for rule in filter(self.request.uses, self.mapping.paths):
            if rule.path or not rule.terrain:
                is_met = bool(len(self.features.lines(rule.tags, rule.unless)))
                if kind := self._type(rule, "paths", "path", "paths", is_met):
                    found.setdefault(kind, []).append(rule)
        return found

    def _lines(self, rules: list[PathRule], **which: Any) -> Shapes:
        found = (self.features.lines(rule.tags, rule.unless, **which) for rule in rules)
        return np.concatenate([np.empty(0, object), *found])

    def _breaks(self, rules: list[PathRule]) -> list[shapely.LineString]:
        """Where lines really stop: their tunnels, and their bridges of a later date."""
        rivers, features = shapely.MultiLineString(self._courses), self.features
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
        lines, mouths = self._lines(rules, water=shapely.MultiLineString(self._courses)), set[Hex]()
        if breaks := self._breaks(rules):
            stops = shapely.MultiLineString(merged(lines)).boundary
            points = shapely.get_coordinates(stops.intersection(shapely.MultiLineString(breaks).buffer(1e-3)))
            mouths = {near for place in hexes_at(points, self.board) for near in disc(place, 1)}
        return Surroundings(
            ends | mouths,
            goals,
            barred,
            self._is_cut,
            cache(lambda: hexes_along(self.features.lines(lesser, ()), self.board)),
        )

    def _is_cut(self, place: Hex) -> bool:
        margin = max(_DATA_EDGE, self.features.hex_size)
        west, south, east, north = Bounds.around(self.projection.place_of(plane_point(place)), margin)
        return not all(map(self.extract.core.holds, (LatLon(south, west), LatLon(north, east))))

    def _finish(self, network: Network, around: Surroundings, kept: Collection[Hex], scrap: int) -> Exits:
        if network.finish(around):
            self.notes.append("Where the data stops short, rivers and roads are carried on to the edge.")
        network.drop_scraps(kept, min(scrap, min(self.board.size) // 4))
        return network.exits

    def _lay_rivers(self) -> dict[str, list[PathRule]]:
        """Returns the rules for the other paths."""
        by_path, types = dict(self.path_rules), self.rules.paths
        wadis = by_path.pop(WADI, [])
        rivers = {kind: by_path.pop(kind) for kind in list(by_path) if types[kind].lays}
        for kind, rules in rivers.items():
            lines = self._lines(rules, seasonal=False)
            dry = hexes_along(self._lines(rules, seasonal=True), self.board)
            self.wet.update(self._lay_course(kind, rules, lines, self.still, dry))
            self._courses += list(lines)
            self._over_rivers |= hexes_along(self._breaks(rules), self.board)
        all_rules = [rule for rules in rivers.values() for rule in rules]
        seasonal = self._lines(all_rules, seasonal=True)
        lines = np.concatenate([self._lines(wadis), seasonal])
        if self._lay_course(WADI, wadis + all_rules, lines, self.wet, set()) and len(seasonal):
            self.notes.append(_SEASONAL)
        return by_path

    def _lay_course(
        self, kind: str, rules: list[PathRule], lines: Shapes, water: set[Hex], ends: set[Hex]
    ) -> Exits:
        """A river is mapped on through a lake and out to sea, but it ends at the shore."""
        laid = self.rules.paths[kind].lays
        exits = {
            place: sides
            for place, sides in network_of(lines, self.board, Water()).items()
            if place not in water or self.terrain[place] == laid
        }
        if exits:
            springs = shapely.get_coordinates(self.features.matching(_SPRINGS, ()))
            around = self._surroundings(
                rules, ends.union(water, hexes_at(springs, self.board)), water, water, _BROOKS
            )
            self.networks[kind] = self._finish(Network(exits, self.board), around, water, 1)
            self.terrain |= dict.fromkeys(self.networks[kind], laid)
        return self.networks.get(kind, {})

    def _paint_lines(self) -> None:
        """Those that give terrain instead of a path."""
        for rule in filter(self.request.uses, self.mapping.paths):
            if rule.terrain and not rule.path:
                lines = self.features.lines(rule.tags, rule.unless)
                if terrain := self._type(rule, "paths", "terrain", "terrain", bool(len(lines))):
                    along = network_of(lines, self.board, Water()).keys() - self.wet
                    self.terrain |= dict.fromkeys(along, terrain)

    def _lay_roads(self, by_path: dict[str, list[PathRule]]) -> None:
        """Roads and railways as the data has them."""
        rivers = shapely.MultiLineString(self._courses)
        wet = self.wet.union(at for at in hexes_along(self._courses, self.board) if at not in self.board)
        for kind, rules in by_path.items():
            under = shapely.MultiLineString([line for line in self._breaks(rules) if line.intersects(rivers)])
            self.networks[kind] = network_of(
                self._lines(rules, water=rivers), self.board, Water(wet, rivers, under)
            )

    def _finish_roads(self, by_path: dict[str, list[PathRule]]) -> None:
        """With their bridges, and the fords."""
        towns = {at for claim in self.claims if claim.kind == TOWN for at in claim.hexes[: claim.usual]}
        seats = {each.hexes[0] for each in self.settlements if each.name} & towns
        shores = {near for place in self.still for near in disc(place, 1)}
        rivers, roads = shapely.MultiLineString(self._courses), list[shapely.LineString]()
        for kind, rules in by_path.items():
            if self.networks[kind]:
                network = Network(self.networks[kind], self.board)
                main = hexes_along(self._lines(rules[:1]), self.board)
                around = self._surroundings(rules, shores, towns, self.wet, _LANES if kind == "road" else ())
                self._finish(network, around, self.wet | seats, 2)
                network.thin(round(_MOST_ROAD * len(self.land)), self.wet | seats, main)
                self.networks[kind] = network.exits
                roads += list(self._lines(rules, water=rivers))
            if bridge := self.rules.paths[kind].bridge:
                self.crossings = (
                    dict.fromkeys(self.wet.intersection(self.networks[kind]), bridge) | self.crossings
                )
        if self.wet and len(fords := self.features.fords()):
            laid = {path.lays for path in self.rules.paths.values()}
            flowing = [place for place in self.wet if self.terrain[place] in laid]
            water, size = [*self._waters, *self._courses], self.features.hex_size
            self.crossings |= dict.fromkeys(forded(fords, water, roads, self.crossings, flowing, size), FORD)
        if len(self.wet - self.still) >= self.board.rows and not self.crossings:
            self.notes.append(
                "No road crosses the river on this board. You may want to add a bridge or a ford."
            )

    def _edges(self) -> Iterator[tuple[str, list[frozenset[Hex]]]]:
        crossed = {
            frozenset((place, place.step(side)))
            for exits in self.networks.values()
            for place, sides in exits.items()
            for side in sides
        }
        for rule in filter(self.request.uses, self.mapping.edges):
            borders = borders_along(self.features.lines(rule.tags, rule.unless), self.board)
            free = [border for border in borders if border not in crossed and not border <= self.wet]
            if kind := self._type(rule, "edges", "edge", "edges", bool(free)):
                yield kind, free

    def _relief(self) -> Relief:
        request, levels = self.request, len(self.mapping.levels)
        if not self.land or not levels:
            return Relief([], 0, {})
        if not request.elevations:
            shapes = self.features.matching(self.mapping.heights, ())
            points = shapely.get_coordinates(shapes[shapely.get_dimensions(shapes) == 0])
            ridges = self.features.lines(self.mapping.heights, ())
            return mapped_relief(
                (points @ (1, 1j)).tolist(), ridges, self.grid, self.land, request.site.hex_size
            )
        relief = relief_of(
            request.elevations,
            self.grid,
            self.projection,
            self.land,
            levels=levels,
            rise=request.rise,
            has_sea=self._has_sea,
        )
        heights = relief.heights.values()
        if unknown := len(self.land) - len(heights):
            self.notes.append(
                f"The elevation data has no height for {unknown} of the hexes. They are left low."
            )
        starts = " and ".join(f"{relief.low + relief.rise * level:.0f} m" for level in range(1, levels + 1))
        span = f"The ground runs from {min(heights):.0f} to {max(heights):.0f} m."
        self.notes.append(f"{span} High ground starts at {starts}." if request.rise else span)
        return relief

    def _notes_on_data(self) -> Iterator[str]:
        mended = list(self.extract.mended)
        if count := len(self.features.mended):
            mended.append(f"{count:,} invalid outline{'s' * (count > 1)} repaired")
        if mended:
            yield f"Faults in the data: {'; '.join(mended)}."
        if not (
            self.terrain or self.edges or any(self.networks.values()) or any(it.usual for it in self.claims)
        ):
            yield "The data has no terrain here that the mapping knows. It looks for tags such as landuse=forest."
        if count := len(self.features.later):
            yield f"Left out by the data's own dates: {count:,} feature{'s' * (count > 1)}."
        places = self.projection.to_earth(self.grid.centres).tolist()
        beyond = 1 - np.mean([self.extract.core.holds(LatLon(north, east)) for east, north in places])
        if beyond > 0.15:
            yield f"About {beyond:.0%} of the board lies beyond the data, so it may be emptier than the real ground."
