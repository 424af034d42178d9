"""Laying a board on an extract, to make a scenario's first draft."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import shapely

from hexwright.schema.board import OPEN, Board
from hexwright.schema.data import EMPTY, freeze
from hexwright.schema.edits.edges import draw_edges
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.areas import hexes_taken
from hexwright.schema.formats.geo.borders import borders_along
from hexwright.schema.formats.geo.chains import Water, hexes_beyond, network_of
from hexwright.schema.formats.geo.elevation import Elevation, heights_at, levels_of
from hexwright.schema.formats.geo.extract import Extract, Shapes
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.geo.grid import Grid, hex_at
from hexwright.schema.formats.geo.projection import Projection, reach_of
from hexwright.schema.formats.mapping import ImportMapping, Rule
from hexwright.schema.hexes import Hex
from hexwright.schema.layers import ruleset_chain
from hexwright.schema.model import DEFAULT_RULESET, About, Label, Obstacle, Path, Scenario, blank_scenario
from hexwright.schema.paths import networks, stretches
from hexwright.schema.problems import FileError, HexwrightError, likely, quoted, suggestion
from hexwright.schema.records import write_record
from hexwright.schema.rulebook import rules_for
from hexwright.schema.rules import GroundType, Rules
from hexwright.schema.underlays import Site, plane_point

_WIDE_NAME = 10
"""Letters. A longer name reaches into the hexes beside it."""


@dataclass(frozen=True)
class Wishes:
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

    @property
    def keeps_modern(self) -> bool:
        return self.mapping.keep_modern if self.modern is None else self.modern

    def uses(self, rule: Rule) -> bool:
        return self.switches.get(rule.id, rule.usual_at(self.site.hex_size))


@dataclass(frozen=True)
class Draft:
    scenario: Scenario
    notes: tuple[str, ...]

    @property
    def counts(self) -> dict[str, int]:
        """The hexes of each terrain and path, and the number of each other thing."""
        scenario = self.scenario
        counts = Counter(filter(None, map(scenario.map.painted, scenario.board.hexes())))
        counts |= Counter({kind: len(exits) for kind, exits in networks(scenario.paths).items()})
        counts += Counter([thing.type for thing in scenario.obstacles] + [it.type for it in scenario.edges])
        return dict(counts.most_common())


def _check_centre(extract: Extract, centre: LatLon) -> None:
    if extract.bounds.holds(centre):
        return
    cause = f"The centre {centre} is outside the data, which covers {extract.bounds}."
    if extract.bounds.holds(swapped := LatLon(*centre[::-1])):
        raise FileError(
            extract.file, f"{cause} The two numbers look swapped: latitude comes first, as in {swapped}."
        )
    middle = LatLon(*(round(angle, 4) for angle in extract.core.centre))
    raise FileError(extract.file, f"{cause} Its middle is {middle}.")


def draft_map(extract: Extract, wishes: Wishes) -> Draft:
    """Raises `HexwrightError` if the centre is off the data, or the wishes name what there is not."""
    _check_centre(extract, LatLon(wishes.site.latitude, wishes.site.longitude))
    known = [rule.id for rule in wishes.mapping.rules]
    for name in wishes.switches:
        if name not in known:
            raise HexwrightError(f"The mapping has nothing called {quoted(name)}. {suggestion(name, known)}")
    return _Drafter(extract, wishes).draft()


def _borrowable(ruleset: str, lender: str, rules: Rules) -> dict[str, GroundType]:
    """The terrain that another ruleset of the same family has and this one lacks."""
    if ruleset_chain(lender).keys().isdisjoint(ruleset_chain(ruleset)):
        return {}
    offered = rules_for(blank_scenario(ruleset=lender)).terrain
    return {name: replace(kind, extends="") for name, kind in offered.items() if name not in rules.terrain}


class _Drafter:
    def __init__(self, extract: Extract, wishes: Wishes) -> None:
        self.extract, self.wishes, self.mapping, self.board = extract, wishes, wishes.mapping, wishes.board
        self.rules = rules_for(blank_scenario(ruleset=wishes.ruleset))
        self.borrowable = _borrowable(wishes.ruleset, self.mapping.borrows, self.rules)
        self.rules = replace(self.rules, terrain={**self.rules.terrain, **self.borrowable})
        self.grid, self.projection = Grid(self.board), Projection(wishes.site)
        reach, left_out = (
            reach_of(wishes.site, self.board),
            () if wishes.keeps_modern else self.mapping.modern,
        )
        self.features = Features(extract, wishes.site, reach, self.grid.frame, left_out)
        self.terrain: dict[Hex, str] = {}
        self.wet: set[Hex] = set()
        self.notes: list[str] = []

    def draft(self) -> Draft:
        wishes = self.wishes
        self._cover_areas()
        paths, bridges = self._lay_paths()
        if wishes.elevations:
            self._raise_hills()
        names = list(self._names())
        used = set(self.terrain.values())
        borrowed = {name: write_record(kind) for name, kind in self.borrowable.items() if name in used}
        credit = self.extract.credit if wishes.credit is None else wishes.credit
        scenario = replace(
            blank_scenario(self.board, wishes.ruleset, wishes.title or self._title(names)),
            about=About(sources=credit),
            site=replace(wishes.site, credit=credit),
            rules=freeze({"terrain": borrowed} if borrowed else {}),
            paths=tuple(paths),
            obstacles=tuple(bridges),
            labels=tuple(sorted((label for _, label in names), key=lambda label: label.at)),
        )
        scenario = self._with_edges(with_terrain(scenario, dict(sorted(self.terrain.items()))))
        return Draft(scenario, (*self._notes_on_data(scenario), *self.notes))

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

    def _cover_areas(self) -> None:
        for rule in filter(self.wishes.uses, self.mapping.areas):
            hexes = [at for at in hexes_taken(rule, self.features, self.grid) if at not in self.terrain]
            if terrain := self._type(rule, "areas", "terrain", "terrain", bool(hexes)):
                self.terrain |= dict.fromkeys(hexes, terrain)
                is_laid = any(path.lays == terrain for path in self.rules.paths.values())
                if rule.shores or is_laid or self.rules.terrain[terrain].impassable:
                    self.wet.update(hexes)

    def _lines_by_path(self) -> dict[str, Shapes]:
        """Lines that give terrain instead of a path are painted on the way."""
        found: dict[str, Shapes] = {}
        for rule in filter(self.wishes.uses, self.mapping.paths):
            lines = self.features.lines(rule.tags, rule.unless)
            if rule.terrain and not rule.path:
                if terrain := self._type(rule, "paths", "terrain", "terrain", bool(len(lines))):
                    along = network_of(lines, self.board, Water()).keys() - self.wet
                    self.terrain |= dict.fromkeys(along, terrain)
            elif kind := self._type(rule, "paths", "path", "paths", bool(len(lines))):
                found[kind] = np.concatenate([found.get(kind, lines[:0]), lines])
        return found

    def _lay_paths(self) -> tuple[list[Path], list[Obstacle]]:
        lines, types = self._lines_by_path(), self.rules.paths
        rivers = [kind for kind in lines if types[kind].lays]
        paths: list[Path] = []
        standing = set(self.wet)
        for kind in rivers:
            exits = network_of(lines[kind], self.board, Water())
            # A river is mapped on through a lake and out to sea, but it ends at the shore.
            exits = {
                place: sides
                for place, sides in exits.items()
                if place not in standing or self.terrain[place] == types[kind].lays
            }
            paths += stretches(kind, exits)
            self.terrain |= dict.fromkeys(exits, types[kind].lays)
            self.wet.update(exits)
        courses = [line for kind in rivers for line in lines[kind]]
        water = Water(self.wet | hexes_beyond(courses, self.board), shapely.MultiLineString(courses))
        bridges: dict[Hex, Obstacle] = {}
        for kind in (kind for kind in lines if kind not in rivers):
            exits = network_of(lines[kind], self.board, water)
            paths += stretches(kind, exits)
            if bridge := types[kind].bridge:
                bridges = {at: Obstacle(at=at, type=bridge) for at in self.wet.intersection(exits)} | bridges
        if not bridges and any(types[path.type].lays and len(path.route) > self.board.rows for path in paths):
            self.notes.append(
                "No road crosses the river on this board. You may want to add a bridge or a ford."
            )
        return paths, [bridges[place] for place in sorted(bridges)]

    def _with_edges(self, scenario: Scenario) -> Scenario:
        crossed = {
            frozenset((place, place.step(side)))
            for exits in networks(scenario.paths).values()
            for place, sides in exits.items()
            for side in sides
        }
        for rule in filter(self.wishes.uses, self.mapping.edges):
            borders = borders_along(self.features.lines(rule.tags, rule.unless), self.board)
            free = [border for border in borders if border not in crossed and not border <= self.wet]
            if kind := self._type(rule, "edges", "edge", "edges", bool(free)):
                scenario = draw_edges(scenario, kind, free)
        return scenario

    def _raise_hills(self) -> None:
        grids, levels = self.wishes.elevations, self.mapping.levels
        heights = self.grid.means(heights_at(grids, self.projection.to_earth(self.grid.samples)))
        unknown = int(np.isnan(heights).sum())
        if unknown == len(heights):
            raise FileError(grids[0].file, f"It has no heights for the board. It covers {grids[0].bounds}.")
        if unknown:
            self.notes.append(
                f"The elevation data has no height for {unknown} of the hexes. They are left low."
            )
        found, low, rise = levels_of(heights, len(levels), self.wishes.rise)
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
        for rank, rule in enumerate(filter(self.wishes.uses, self.mapping.labels)):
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
        centre = self.wishes.site.on_board(0)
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
        west, south, east, north = self.extract.core
        places = self.projection.to_earth(self.grid.centres)
        beyond = 1 - ((places >= (west, south)) & (places <= (east, north))).all(axis=1).mean()
        if beyond > 0.15:
            yield f"About {beyond:.0%} of the board lies beyond the data, so it may be emptier than the real ground."
