"""Laying a board on an extract, to make a scenario's first draft."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

import numpy as np
import shapely

from hexwright.schema.base.data import EMPTY, freeze
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import FileError, HexwrightError, likely, quoted, suggestion
from hexwright.schema.edits.edges import draw_edges
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.areas import hexes_taken
from hexwright.schema.formats.geo.borders import borders_along
from hexwright.schema.formats.geo.borrowing import FORD, WADI, Borrowing
from hexwright.schema.formats.geo.chains import Water, hexes_beyond, network_of
from hexwright.schema.formats.geo.coasts import believable
from hexwright.schema.formats.geo.elevation import Elevation, heights_at, levels_of
from hexwright.schema.formats.geo.extract import Bounds, Extract, Shapes
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.geo.fords import forded
from hexwright.schema.formats.geo.grid import Grid, hex_at
from hexwright.schema.formats.geo.landmarks import Landmark
from hexwright.schema.formats.geo.projection import Projection, reach_of
from hexwright.schema.formats.mapping import AreaRule, ImportMapping, PathRule, Rule
from hexwright.schema.model.board import OPEN, Board
from hexwright.schema.model.paths import Exits, networks, stretches
from hexwright.schema.model.scenario import (
    DEFAULT_RULESET,
    About,
    Label,
    Obstacle,
    Path,
    Scenario,
    blank_scenario,
)
from hexwright.schema.model.underlays import Site, plane_point

_WIDE_NAME = 10
"""Letters. A longer name reaches into the hexes beside it."""
_SEASONAL = "Seasonal water is shown dry, so it can be crossed: a river as a wadi, and a lake as open ground."


@dataclass(frozen=True)
class MapRequest:
    """What the designer asks for. None leaves a choice to the mapping or the data."""

    site: Site
    mapping: ImportMapping
    board: Board = field(default_factory=Board)
    ruleset: str = DEFAULT_RULESET
    title: str = ""
    switches: Mapping[str, bool] = EMPTY
    """The mapping's rules that are switched on or off, by id."""
    modern: bool | None = None
    elevations: Sequence[Elevation] = ()
    rise: float | None = None
    credit: str | None = None
    year: int | None = None
    shares: Mapping[str, float] = EMPTY
    """How much of the land is to be `wood`, `town`, `hill` or `open`, from 0 to 1."""

    @property
    def keeps_modern(self) -> bool:
        return self.mapping.keep_modern if self.modern is None else self.modern

    def uses(self, rule: Rule) -> bool:
        return self.switches.get(rule.id, rule.usual_at(self.site.hex_size))


@dataclass(frozen=True)
class Draft:
    scenario: Scenario
    notes: tuple[str, ...]
    landmarks: tuple[Landmark, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """The hexes of each terrain and path, and the number of each other thing."""
        scenario = self.scenario
        counts = Counter(filter(None, map(scenario.map.painted, scenario.board.hexes())))
        counts |= Counter({kind: len(exits) for kind, exits in networks(scenario.paths).items()})
        counts += Counter([thing.type for thing in scenario.obstacles] + [it.type for it in scenario.edges])
        return dict(counts.most_common())

    @property
    def summary(self) -> str:
        counts = (f"{kind.replace('-', ' ')} {number}" for kind, number in self.counts.items())
        return ", ".join(counts) or "open ground only"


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


def draft_map(extract: Extract, request: MapRequest) -> Draft:
    """Raises `HexwrightError` if the centre is off the data, or the request names what there is not."""
    _check_centre(extract, LatLon(request.site.latitude, request.site.longitude))
    known = [rule.id for rule in request.mapping.rules]
    for name in request.switches:
        if name not in known:
            raise HexwrightError(f"The mapping has nothing called {quoted(name)}. {suggestion(name, known)}")
    return _Drafter(extract, request).draft()


class _Drafter:
    def __init__(self, extract: Extract, request: MapRequest) -> None:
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
        self.features = Features(extract, request.site, reach, self.grid.frame, left_out)
        self.terrain: dict[Hex, str] = {}
        self.wet: set[Hex] = set()
        self.still: set[Hex] = set()
        """The wet hexes that are sea, lake or wide river."""
        self.has_sea = False
        self.waters: list[shapely.Geometry] = []
        self.notes: list[str] = []

    def draft(self) -> Draft:
        request = self.request
        self._cover_areas()
        paths, crossings = self._lay_paths()
        if request.elevations:
            self._raise_hills()
        names = list(self._names())
        used = {
            "terrain": set(self.terrain.values()),
            "paths": {path.type for path in paths},
            "obstacles": {it.type for it in crossings},
        }
        credit = self.extract.credit if request.credit is None else request.credit
        scenario = replace(
            blank_scenario(self.board, request.ruleset, request.title or self._title(names)),
            about=About(sources=credit),
            site=replace(request.site, credit=credit),
            rules=freeze(self.borrowing.borrowed(used)),
            paths=tuple(paths),
            obstacles=tuple(crossings),
            labels=tuple(sorted((label for _, label in names), key=lambda label: label.at)),
        )
        scenario = self._with_edges(with_terrain(scenario, dict(sorted(self.terrain.items()))))
        return Draft(scenario, (*self._notes_on_data(scenario), *dict.fromkeys(self.notes)))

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
        coast, strays = believable(lines, self.features)
        if len(strays):
            where = self.projection.place_of(complex(*strays[0].coords[0]))
            more = f", and {len(strays) - 1} more" * (len(strays) > 1)
            self.notes.append(
                f"A stray coastline at {where} is ignored{more}, since it would flood dry land."
            )
        return coast

    def _cover_areas(self) -> None:
        for rule in filter(self.request.uses, self.mapping.areas):
            is_water = self._is_water(rule)
            polygons = self.features.polygons(rule.tags, rule.unless, seasonal=False if is_water else None)
            taken = hexes_taken(rule, self.features, self.grid, polygons, self._coast(rule))
            hexes = [at for at in taken if at not in self.terrain]
            if terrain := self._type(rule, "areas", "terrain", "terrain", bool(hexes)):
                self.terrain |= dict.fromkeys(hexes, terrain)
            if is_water:
                self.still.update(hexes)
                self.has_sea |= bool(rule.shores and hexes)
                self.waters += list(polygons)
                dry = self.features.polygons(rule.tags, rule.unless, seasonal=True)
                if len(dry) and self.grid.shares(dry).max() >= rule.share:
                    self.notes.append(_SEASONAL)
        self.wet |= self.still

    def _rules_by_path(self) -> dict[str, list[PathRule]]:
        """Lines that give terrain instead of a path are painted on the way."""
        found: dict[str, list[PathRule]] = {}
        for rule in filter(self.request.uses, self.mapping.paths):
            lines = self.features.lines(rule.tags, rule.unless)
            if rule.terrain and not rule.path:
                if terrain := self._type(rule, "paths", "terrain", "terrain", bool(len(lines))):
                    along = network_of(lines, self.board, Water()).keys() - self.wet
                    self.terrain |= dict.fromkeys(along, terrain)
            elif kind := self._type(rule, "paths", "path", "paths", bool(len(lines))):
                found.setdefault(kind, []).append(rule)
        return found

    def _lines(self, rules: list[PathRule], **which: Any) -> Shapes:
        found = (self.features.lines(rule.tags, rule.unless, **which) for rule in rules)
        return np.concatenate([np.empty(0, object), *found])

    def _lay_paths(self) -> tuple[list[Path], list[Obstacle]]:
        by_path, types = self._rules_by_path(), self.rules.paths
        wadis = by_path.pop(WADI, [])
        rivers = {kind: by_path.pop(kind) for kind in list(by_path) if types[kind].lays}
        paths, courses = [], list[shapely.LineString]()
        for kind, rules in rivers.items():
            lines = self._lines(rules, seasonal=False)
            exits = self._lay_course(kind, lines, self.still)
            paths += stretches(kind, exits)
            self.wet.update(exits)
            courses += list(lines)
        is_divided = any(len(path.route) > self.board.rows for path in paths)
        seasonal = self._lines([rule for rules in rivers.values() for rule in rules], seasonal=True)
        if beds := self._lay_course(WADI, np.concatenate([self._lines(wadis), seasonal]), self.wet):
            paths += stretches(WADI, beds)
            self.notes += [_SEASONAL] * bool(len(seasonal))
        roads, crossings = self._lay_roads(by_path, courses)
        if is_divided and not crossings:
            self.notes.append(
                "No road crosses the river on this board. You may want to add a bridge or a ford."
            )
        return paths + roads, crossings

    def _lay_course(self, kind: str, lines: Shapes, water: set[Hex]) -> Exits:
        """A river is mapped on through a lake and out to sea, but it ends at the shore."""
        laid = self.rules.paths[kind].lays
        exits = {
            place: sides
            for place, sides in network_of(lines, self.board, Water()).items()
            if place not in water or self.terrain[place] == laid
        }
        self.terrain |= dict.fromkeys(exits, laid)
        return exits

    def _lay_roads(
        self, by_path: dict[str, list[PathRule]], courses: list[shapely.LineString]
    ) -> tuple[list[Path], list[Obstacle]]:
        """Roads and railways, with their bridges and the fords."""
        rivers, wet = shapely.MultiLineString(courses), self.wet | hexes_beyond(courses, self.board)
        paths, roads, crossings = [], list[shapely.LineString](), dict[Hex, str]()
        for kind, rules in by_path.items():
            lines = self._lines(rules, water=rivers)
            tunnels = (line for rule in rules for line in self.features.tunnels(rule.tags, rule.unless))
            under = shapely.MultiLineString([line for line in tunnels if line.intersects(rivers)])
            exits = network_of(lines, self.board, Water(wet, rivers, under))
            paths += stretches(kind, exits)
            roads += list(lines)
            if bridge := self.rules.paths[kind].bridge:
                crossings = dict.fromkeys(self.wet.intersection(exits), bridge) | crossings
        if self.wet and len(fords := self.features.fords()):
            laid = {path.lays for path in self.rules.paths.values()}
            flowing = [place for place in self.wet if self.terrain[place] in laid]
            water = [*self.waters, *courses]
            crossings |= dict.fromkeys(
                forded(fords, water, roads, crossings, flowing, self.features.hex_size), FORD
            )
        return paths, [Obstacle(at=place, type=kind) for place, kind in sorted(crossings.items())]

    def _with_edges(self, scenario: Scenario) -> Scenario:
        crossed = {
            frozenset((place, place.step(side)))
            for exits in networks(scenario.paths).values()
            for place, sides in exits.items()
            for side in sides
        }
        for rule in filter(self.request.uses, self.mapping.edges):
            borders = borders_along(self.features.lines(rule.tags, rule.unless), self.board)
            free = [border for border in borders if border not in crossed and not border <= self.wet]
            if kind := self._type(rule, "edges", "edge", "edges", bool(free)):
                scenario = draw_edges(scenario, kind, free)
        return scenario

    def _raise_hills(self) -> None:
        files, levels = self.request.elevations, self.mapping.levels
        grids = [grid for file in files for grid in file.grids]
        is_land = np.array([place not in self.still for place in self.grid.hexes])
        if not is_land.any():
            return
        samples = heights_at(grids, self.projection.to_earth(self.grid.samples))
        heights = np.where(is_land, self.grid.means(samples), np.nan)
        if np.isnan(heights).all():
            covered = reduce(Bounds.joined, (grid.bounds for grid in grids))
            names = ", ".join(str(each.file) for each in files)
            raise FileError(names, f"There are no heights for the board. The data covers {covered}.")
        if self.has_sea:
            # A hex on the shore takes in some of the sea bed. Land that is itself below sea level stays so.
            level = min(0, np.nanmedian(heights))
            heights = np.where(is_land, self.grid.means(np.maximum(samples, level)), np.nan)
        unknown = int(np.isnan(heights[is_land]).sum())
        if unknown:
            self.notes.append(
                f"The elevation data has no height for {unknown} of the hexes. They are left low."
            )
        found, low, rise = levels_of(heights, len(levels), self.request.rise)
        for place, level in zip(self.grid.hexes, found, strict=True):
            raised = levels[level - 1].get(self.terrain.get(place, OPEN), "") if level else ""
            if raised in self.rules.terrain:
                self.terrain[place] = raised
        starts = " and ".join(f"{low + rise * level:.0f} m" for level in range(1, len(levels) + 1))
        span = f"The ground runs from {np.nanmin(heights):.0f} to {np.nanmax(heights):.0f} m."
        self.notes.append(f"{span} High ground starts at {starts}." if levels else span)

    def _names(self) -> Iterator[tuple[int, Label]]:
        """Labels that do not collide, each with the rank of its rule."""
        taken: dict[Hex, str] = {}
        for rank, rule in enumerate(filter(self.request.uses, self.mapping.labels)):
            for name, point in self.features.named(rule.tags, rule.unless):
                place = hex_at(point, self.board)
                beside = [
                    taken[near] for near in (place.shifted(0, -2), place.shifted(0, 2)) if near in taken
                ]
                collides = place in taken or any(len(name + other) > 2 * _WIDE_NAME for other in beside)
                repeats = any(taken.get(near) == name for near in place.neighbours())
                if place in self.board and not collides and not repeats:
                    taken[place] = name
                    yield rank, Label(at=place, text=name)

    def _title(self, names: list[tuple[int, Label]]) -> str:
        centre = self.request.site.on_board(0)
        best = min(names, key=lambda name: (name[0], abs(plane_point(name[1].at) - centre)), default=None)
        return best[1].text if best else ""

    def _notes_on_data(self, scenario: Scenario) -> Iterator[str]:
        mended = list(self.extract.mended)
        if count := len(self.features.mended):
            mended.append(f"{count:,} invalid outline{'s' * (count > 1)} repaired")
        if mended:
            yield f"Faults in the data: {'; '.join(mended)}."
        if not (self.terrain or scenario.paths or scenario.edges):
            yield "The data has no terrain here that the mapping knows. It looks for tags such as landuse=forest."
        places = self.projection.to_earth(self.grid.centres).tolist()
        beyond = 1 - np.mean([self.extract.core.holds(LatLon(north, east)) for east, north in places])
        if beyond > 0.15:
            yield f"About {beyond:.0%} of the board lies beyond the data, so it may be emptier than the real ground."
