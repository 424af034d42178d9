"""Laying a board on an extract, to make a scenario's first draft."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import shapely

from hexwright.schema.base.data import EMPTY, freeze
from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.base.records import write_record
from hexwright.schema.edits.edges import draw_edges
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.borrowing import FORD
from hexwright.schema.formats.geo.extract import Extract
from hexwright.schema.formats.geo.grid import hex_at
from hexwright.schema.formats.geo.ground import Ground
from hexwright.schema.formats.geo.landmarks import Kind, Landmark
from hexwright.schema.formats.geo.naming import Namer, clumps
from hexwright.schema.formats.geo.projection import in_metres
from hexwright.schema.formats.geo.request import MapRequest
from hexwright.schema.formats.geo.shares import HILL, KINDS, TOWN, WOOD, allotted
from hexwright.schema.formats.geo.sketching import sketch_of
from hexwright.schema.formats.mapping import tag_tests
from hexwright.schema.formats.text import one_line
from hexwright.schema.model.board import OPEN
from hexwright.schema.model.paths import networks, stretches
from hexwright.schema.model.scenario import About, Label, Obstacle, Scenario, blank_scenario
from hexwright.schema.model.underlays import plane_point
from hexwright.schema.storage.packed import packed

__all__ = ["Draft", "Drafter", "MapRequest", "draft_map"]

_WIDE_NAME = 10
"""Letters. A longer name reaches into the hexes beside it."""
_KEPT_POINTS = 20_000
"""Of each layer of the data that the scenario keeps."""
_NEAR_ENOUGH = 0.03
_BRIDGES = tag_tests("bridge:name=*", "man_made=bridge & name=*")
_PLACES = tag_tests("place=city|town|village|hamlet|suburb|isolated_dwelling|farm")


@dataclass(frozen=True)
class Draft:
    scenario: Scenario
    notes: tuple[str, ...]
    landmarks: tuple[Landmark, ...] = ()
    shares: Mapping[str, float] = EMPTY
    """How much of the land is open, wood, town and hill."""
    most: Mapping[str, float] = EMPTY
    """How much could be, for all that the data has."""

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


def draft_map(extract: Extract, request: MapRequest) -> Draft:
    """Raises `HexwrightError` if the centre is off the data, or the request names what there is not."""
    return Drafter().draft(extract, request)


class Drafter:
    """It measures the ground again only if more than the shares has changed, so a slider is followed at once."""

    def __init__(self) -> None:
        self._last: tuple[tuple[Extract, MapRequest], Ground, str] | None = None

    def draft(self, extract: Extract, request: MapRequest) -> Draft:
        key = extract, replace(request, shares=EMPTY)
        if not self._last or self._last[0] != key:
            ground = Ground(*key)
            self._last = key, ground, _sketch(ground)
        _, ground, sketch = self._last
        return _Drawing(ground, request).draft(sketch)


def _sketch(ground: Ground) -> str:
    centre = LatLon(ground.request.site.latitude, ground.request.site.longitude)
    metres = in_metres(centre)
    frame = shapely.transform(ground.grid.frame, lambda at: metres.to_plane(ground.projection.to_earth(at)))
    return sketch_of(ground.extract, ground.mapping, centre, frame, _KEPT_POINTS).packed()


class _Drawing:
    """The ground, with so much of each terrain."""

    def __init__(self, ground: Ground, request: MapRequest) -> None:
        self.ground, self.request, self.board = ground, request, request.board
        mapping, claims, bare = request.mapping, ground.claims, ground.land.difference(ground.terrain)
        least_open = 0 if request.rise else (mapping.shares.open or 0) / 100
        taken = allotted(claims, len(ground.land), bare, request.shares, least_open)
        self.terrain = dict(ground.terrain)
        self.hexes: dict[str, list[Hex]] = {kind: [] for kind in (*KINDS, "")}
        for claim, hexes in zip(claims, taken, strict=True):
            if claim.kind == HILL:
                levels = ground.relief.levels(hexes, len(mapping.levels), exact=bool(request.rise))
                raised = {
                    at: mapping.levels[levels[at] - 1].get(self.terrain.get(at, OPEN), "") for at in hexes
                }
                hexes = [at for at in hexes if raised[at] in ground.rules.terrain]
                self.terrain |= {at: raised[at] for at in hexes}
            else:
                self.terrain |= dict.fromkeys(hexes, claim.terrain)
            self.hexes[claim.kind] += hexes
        self.hexes[OPEN] = [place for place in bare if place not in self.terrain]

    def draft(self, sketch: str) -> Draft:
        ground, request, landmarks = self.ground, self.request, self._landmarks()
        names = list(self._names(landmarks))
        paths = tuple(path for kind, exits in ground.networks.items() for path in stretches(kind, exits))
        used = {
            "terrain": set(self.terrain.values()),
            "paths": {path.type for path in paths},
            "obstacles": set(ground.crossings.values()),
        }
        credit = ground.extract.credit if request.credit is None else request.credit
        scenario = replace(
            blank_scenario(self.board, request.ruleset, request.title or self._title(names)),
            about=About(sources=credit),
            site=replace(request.site, credit=credit),
            rules=freeze(ground.borrowing.borrowed(used)),
            paths=paths,
            obstacles=tuple(
                Obstacle(at=place, type=kind) for place, kind in sorted(ground.crossings.items())
            ),
            labels=tuple(sorted((label for _, label in names), key=lambda label: label.at)),
        )
        scenario = with_terrain(scenario, dict(sorted(self.terrain.items())))
        for kind, borders in ground.edges:
            scenario = draw_edges(scenario, kind, borders)
        # A ruleset's path is no part of the map, and would name a folder of this computer.
        imported = packed(write_record(replace(scenario, ruleset="")))
        source = replace(request.as_source(ground.extract.file), sketch=sketch, imported=imported)
        land = len(ground.land) or 1
        shares = {kind: len(self.hexes[kind]) / land for kind in KINDS}
        most = {kind: sum(len(it.hexes) for it in ground.claims if it.kind == kind) / land for kind in KINDS}
        notes = (*dict.fromkeys(ground.notes), *self._shortfalls(shares, most))
        return Draft(replace(scenario, source=source), notes, landmarks, shares, most | {OPEN: 1})

    def _shortfalls(self, shares: Mapping[str, float], most: Mapping[str, float]) -> Iterator[str]:
        for kind, wanted in self.request.shares.items():
            if kind != OPEN and wanted and not most[kind]:
                heights = " An elevation grid would give hills." * (
                    kind == HILL and not self.request.elevations
                )
                yield f"The data has no {kind} here, and none is made up.{heights}"
            elif abs(wanted - shares[kind]) > max(_NEAR_ENOUGH, 1 / (len(self.ground.land) or 1)):
                why = "the data has no more" if wanted > shares[kind] else "each village keeps a hex"
                why = "that is the nearest that this ground allows" if kind == OPEN else why
                yield f"{shares[kind]:.0%} of the land is {kind}, not {wanted:.0%}: {why}."

    def _landmarks(self) -> tuple[Landmark, ...]:
        ground, features, mapping = self.ground, self.ground.features, self.request.mapping
        namer, towns = Namer(self.board, features.places(_PLACES, ())), set(self.hexes[TOWN])
        for each in ground.settlements:
            if each.hexes[0] in towns:
                hexes = tuple(place for place in each.hexes if place in towns)
                namer.add(Landmark("village", each.name, hexes, each.kind.rank), "houses")
        for clump in clumps(sorted(at for at in self.hexes[""] if self.terrain[at] == "church")):
            namer.add(Landmark("village", "", tuple(clump), 2), "church")
        bridges = features.places(_BRIDGES, (), nameless=True)
        for clump in clumps(sorted(ground.crossings), {at: self._ways(at) for at in ground.crossings}):
            near = (it for it in bridges if abs(it.point - plane_point(clump[0])) < 1)
            own = next((one_line(it.tags.get("bridge:name", "")) or it.name for it in near), "")
            namer.add(Landmark("ford" if ground.crossings[clump[0]] == FORD else "bridge", own, tuple(clump)))
        namer.add_areas(
            "height", self.hexes[HILL], features.places(mapping.heights, ()), ground.relief.heights
        )
        woods = [
            it for rule in mapping.areas if "forest" in rule.terrain for it in features.places(rule.tags, ())
        ]
        namer.add_areas("wood", self.hexes[WOOD], woods, {})
        for name, rules in ground.path_rules.items():
            kind: Kind = (
                "river" if ground.rules.paths[name].lays else "railway" if name == "railway" else "road"
            )
            tests = tuple(test for rule in rules for test in rule.tags)
            namer.add_lines(kind, ground.networks.get(name, {}), *features.tagged(tests, ()))
        return tuple(namer.found)

    def _ways(self, place: Hex) -> frozenset[Direction]:
        """The sides by which roads and railways leave a hex."""
        dry = (
            exits for name, exits in self.ground.networks.items() if not self.ground.rules.paths[name].lays
        )
        return frozenset(side for exits in dry for side in exits.get(place, ()))

    def _names(self, landmarks: tuple[Landmark, ...]) -> Iterator[tuple[int, Label]]:
        """Labels that do not collide, each with the rank of its rule. A place that has no town has none."""
        ground, taken = self.ground, dict[Hex, str]()
        rules = filter(self.request.uses, self.request.mapping.areas)
        centres = {it.name for rule in rules for it in ground.features.places(rule.centres, rule.unless)}
        left = {it.name: it for it in landmarks if it.kind == "river"}
        towns = set(self.hexes[TOWN])
        seats = [each for each in ground.settlements if each.hexes[0] in towns]
        for rank, rule in enumerate(filter(self.request.uses, self.request.mapping.labels)):
            for name, point, tags in ground.features.places(rule.tags, rule.unless):
                if name in centres and "place" in tags:
                    own = (each.hexes[0] for each in seats if each.name == name)
                    spots = sorted(own, key=lambda place: abs(plane_point(place) - point))[:1]
                elif "waterway" in tags:
                    spots = (
                        [at for at in left.pop(name).hexes if at not in ground.crossings]
                        if name in left
                        else []
                    )
                else:
                    spots = [hex_at(point, self.board)]
                for place in spots:
                    beside = (taken.get(place.shifted(0, cols)) for cols in (-2, 2))
                    collides = any(len(name + other) > 2 * _WIDE_NAME for other in beside if other)
                    repeats = any(taken.get(near) == name for near in place.neighbours())
                    if (
                        place in self.board
                        and place not in taken
                        and not repeats
                        and (place in towns or not collides)
                    ):
                        taken[place] = name
                        yield rank, Label(at=place, text=name)
                        break

    def _title(self, names: list[tuple[int, Label]]) -> str:
        centre = self.request.site.on_board(0)
        best = min(names, key=lambda name: (name[0], abs(plane_point(name[1].at) - centre)), default=None)
        return best[1].text if best else ""
