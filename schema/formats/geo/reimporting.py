"""Importing a map again. What differs from the map as it was imported is the designer's, and keeps its ground."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

import shapely

from hexwright.schema.base.data import freeze, merged, thaw
from hexwright.schema.base.hexes import NOWHERE, Direction, Hex, disc, line
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.edges import Border, borders_between, corners, draw_edges
from hexwright.schema.edits.entries import Thing, hexes_of, reworked
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.edits.losses import Edited, Losses
from hexwright.schema.edits.terrain import paint_each
from hexwright.schema.formats.geo.borrowing import FORD
from hexwright.schema.formats.geo.carrying import Carrier
from hexwright.schema.formats.geo.grid import RADIUS, hex_at
from hexwright.schema.formats.geo.regridding import Regrid
from hexwright.schema.formats.geo.request import ruleset_of, site_of
from hexwright.schema.model.paths import networks, stretches
from hexwright.schema.model.scenario import (
    Edge,
    Obstacle,
    Path,
    Scenario,
    read_scenario,
)
from hexwright.schema.model.underlays import plane_point
from hexwright.schema.storage.packed import unpacked

Links: TypeAlias = set[tuple[str, Border]]
"""Steps of paths, or lengths of edges, each with its type."""

_UNTOLD = "any changes to terrain, rivers and roads, since the file does not say what the import had made"


def reimported(scenario: Scenario, fresh: Scenario) -> Edited:
    """A scenario with a fresh import's map, and what could not be kept. Raises `HexwrightError` if it has no site."""
    site_of(scenario)
    return _Merge(scenario, fresh).result()


def _imported(scenario: Scenario) -> Scenario | None:
    data = unpacked(scenario.source.imported) if scenario.source else None
    imported = read_scenario(data) if isinstance(data, Mapping) else None
    return imported if imported and imported.site else None


def _path_links(scenario: Scenario) -> Links:
    return {
        (kind, frozenset((place, place.step(side))))
        for kind, exits in networks(scenario.paths).items()
        for place, sides in exits.items()
        for side in sides
    }


def _edge_links(scenario: Scenario) -> Links:
    return {(edge.type, frozenset(edge.between)) for edge in scenario.edges if len(set(edge.between)) == 2}


def _in_order(links: Links) -> list[tuple[str, list[Hex]]]:
    return sorted((kind, sorted(hexes)) for kind, hexes in links)


def _middle(hexes: Collection[Hex]) -> complex:
    return sum(map(plane_point, hexes)) / len(hexes)


class _Merge:
    def __init__(self, own: Scenario, fresh: Scenario) -> None:
        self.own, self.fresh, self.losses = own, fresh, Losses(own)
        # With no record of the import, all that an import could have made is taken for its work.
        crossings = tuple(it for it in own.obstacles if it.type in ("bridge", FORD))
        self.base = _imported(own) or changed(own, labels=(), obstacles=crossings)
        # The designer may have resized or flipped the board since.
        self.since, self.regrid = Regrid(self.base, own), Regrid(own, fresh)
        source = fresh.source and replace(fresh.source, opacity=(own.source or fresh.source).opacity)
        self.new = changed(
            own,
            **{key: getattr(fresh, key) for key in ("board", "site", "map", "paths", "edges", "obstacles")},
            ruleset=own.ruleset if fresh.ruleset == ruleset_of(own) else fresh.ruleset,
            rules=freeze(merged(thaw(fresh.rules), thaw(own.rules))),
            tracing=own.tracing and self.regrid.tracing(own.tracing),
            source=source,
        )
        if own.site and fresh.site and own.about.sources == own.site.credit != fresh.site.credit:
            self.new = changed(self.new, about=changed(own.about, sources=fresh.site.credit))
        self.rules = rules_for(self.new)

    def result(self) -> Edited:
        self._merge_paths()
        self._merge_terrain()
        self._merge_edges()
        own_obstacles = self._merge_crossings()
        carrier = Carrier(Regrid(self.own, self.new), self.rules, self.losses, own_obstacles)
        new = reworked(self.new, "units", carrier.piece)
        obstacles = [moved for it in own_obstacles for moved in carrier.piece(it)]
        new = changed(new, obstacles=(*new.obstacles, *obstacles), labels=self._labels(carrier))
        new = reworked(reworked(new, "medals", carrier.medal), "zones", carrier.zone)
        return Edited(new, (*self.losses.lines(), *[_UNTOLD] * (not _imported(self.own))))

    def _changes(self, links_of: Callable[[Scenario], Links]) -> tuple[Links, Links]:
        """The fresh links but for those where the designer took one away, and the designer's own on the old board."""
        own, fresh = links_of(self.own), links_of(self.fresh)
        base = {(kind, frozenset(map(self.since.hex, pair))) for kind, pair in links_of(self.base)}
        gone = {link for link in base - own if any(place in self.own.board for place in link[1])}
        for kind in {kind for kind, _ in gone}:
            before = [pair for each, pair in _in_order(base) if each == kind]
            middles = (self.regrid.point(_middle(pair)) for pair in before)
            tree = shapely.STRtree([shapely.Point(at.real, at.imag) for at in middles])
            for link in [link for link in fresh if link[0] == kind]:
                at = _middle(link[1])
                nearest = tree.query_nearest(shapely.Point(at.real, at.imag), 0.8 * max(1, self.regrid.scale))
                if len(nearest) and (kind, frozenset(before[min(nearest)])) in gone:
                    fresh.remove(link)
        return fresh, own - base

    def _merge_paths(self) -> None:
        links, added = self._changes(_path_links)
        board, imported, lost = self.new.board, set(links), set[str]()
        hexes = {(kind, place) for kind, pair in links for place in pair}
        joints = Counter((kind, place) for kind, pair in _path_links(self.own) - added for place in pair)
        for kind, pair in _in_order(added):
            ends = [self.regrid.hex(place) for place in pair]
            for index, place in enumerate(pair):
                if joints[kind, place]:
                    # It joined the imported line, which may now run a hex away.
                    beside = (near for near in disc(ends[index], 1) if (kind, near) in hexes)
                    ends[index] = self.regrid.nearest(place, beside) or ends[index]
                elif place not in self.own.board and ends[index] in board:
                    ends[index] = self._way_off(pair[1 - index], place)
            if any(place in board for place in ends):
                links |= {(kind, frozenset(step)) for step in pairwise(line(*ends))}
            elif kind not in lost:
                lost.add(kind)
                self.losses.thing(Path(type=kind, route=tuple(pair)), pair)
        if links == _path_links(self.fresh):
            return
        sides: dict[str, dict[Hex, frozenset[Direction]]] = {kind: {} for kind in networks(self.fresh.paths)}
        for kind, (one, other) in _in_order(links):
            for here, there in ((one, other), (other, one)):
                if here in board and (side := here.direction_to(there)) is not None:
                    exits = sides.setdefault(kind, {})
                    exits[here] = exits.get(here, frozenset()) | {side}
        terrain: dict[Hex, str | None] = {}
        for kind, exits in sides.items():
            if kind in self.rules.paths and (laid := self.rules.paths[kind].lays):
                terrain |= dict.fromkeys(networks(self.fresh.paths).get(kind, {}).keys() - exits.keys())
                terrain |= {at: laid for each, pair in links - imported if each == kind for at in pair}
        paths = tuple(path for kind, exits in sides.items() for path in stretches(kind, exits))
        self.new = with_terrain(changed(self.new, paths=paths), dict(sorted(terrain.items())))

    def _way_off(self, last: Hex, beyond: Hex) -> Hex:
        """Where a line that left the old board leaves the new one."""
        edge = self.regrid.at_edge(last)
        return (
            self.regrid.nearest(beyond, (at for at in edge.neighbours() if at not in self.new.board)) or edge
        )

    def _merge_terrain(self) -> None:
        own, new = self.own, self.new
        before = {self.since.hex(place): self.base.map.painted(place) for place in self.base.board.hexes()}
        was_wet, is_wet = self._river_hexes(own), self._river_hexes(new)
        edits = [
            at for at in own.board.hexes() if own.map.painted(at) != before.get(at) and at not in was_wet
        ]
        area = self.regrid.area(edits)
        painting = {
            at: own.map.painted(was) for at, was in area.items() if at in new.board and at not in is_wet
        }
        for place in edits:
            terrain, to = own.map.painted(place), self.regrid.hex(place)
            if to in new.board and (to not in painting or painting[to] != terrain):
                # The river or another edit has its hex.
                free = (
                    at
                    for at in to.neighbours()
                    if at in new.board and at not in is_wet and at not in painting
                )
                to = (terrain and self.regrid.nearest(place, free)) or NOWHERE
                painting |= {to: terrain} if to != NOWHERE else {}
            if to not in painting and (terrain or self.regrid.hex(place) not in new.board):
                self.losses.terrain(own.terrain_at(place), place)
        self.new = paint_each(new, self.rules, dict(sorted(painting.items())))

    def _river_hexes(self, scenario: Scenario) -> set[Hex]:
        laid = {kind: path.lays for kind, path in self.rules.paths.items()}
        courses = networks(scenario.paths).items()
        return {at for kind, exits in courses for at in exits if scenario.terrain_at(at) == laid.get(kind)}

    def _merge_edges(self) -> None:
        links, added = self._changes(_edge_links)
        new = reworked(self.new, "edges", lambda it: (it,) * ((it.type, frozenset(it.between)) in links))
        for kind, pair in _in_order(added):
            one, other = map(plane_point, pair)
            ends = (
                self.regrid.point((one + other) / 2 + sign * (other - one) * RADIUS / 2) for sign in (1j, -1j)
            )
            start, end = (
                min(corners(hex_at(at, new.board)), key=lambda it: abs(_middle(it) - at)) for at in ends
            )
            borders = borders_between(start, end)
            if not all(map(new.on_map, start | end)) and not any(all(map(new.on_map, it)) for it in borders):
                self.losses.thing(Edge(type=kind, between=tuple(pair)), pair)
            new = draw_edges(new, kind, borders)
        self.new = new

    def _merge_crossings(self) -> list[Obstacle]:
        """Keep the import's bridges that the designer has not taken away. Returns the designer's obstacles."""
        base = [changed(it, at=self.since.hex(it.at)) for it in self.base.obstacles]
        kept = [it for it in self.new.obstacles if self.new.terrain_at(it.at) == self.fresh.terrain_at(it.at)]
        for gone in base:
            if gone not in self.own.obstacles and gone.at in self.own.board:
                reach = round(max(1, self.regrid.scale))
                near = (it.at for it in kept if it.at.distance(self.regrid.hex(gone.at)) <= reach)
                place = self.regrid.nearest(gone.at, near)
                kept = [it for it in kept if it.at != place]
        self.new = changed(self.new, obstacles=tuple(kept))
        return [it for it in self.own.obstacles if it not in base]

    def _labels(self, carrier: Carrier) -> tuple[Thing, ...]:
        """A name that the designer has changed, moved or taken away does not come back."""
        base = [changed(it, at=self.since.hex(it.at)) for it in self.base.labels]
        gone = {it.text for it in base if it not in self.own.labels and it.at in self.own.board}
        own = [label for label in self.own.labels if label not in base]
        gone.update(label.text for label in own)
        moved = [each for label in own for each in carrier.piece(label)]
        taken = {place for label in moved for place in hexes_of(label)}
        return (*(it for it in self.fresh.labels if it.text not in gone and it.at not in taken), *moved)
