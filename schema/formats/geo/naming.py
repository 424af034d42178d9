"""Finding a name for each feature of a map."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex, middle_of
from hexwright.schema.formats.geo.extract import Shapes
from hexwright.schema.formats.geo.features import Place
from hexwright.schema.formats.geo.grid import hex_at
from hexwright.schema.formats.geo.landmarks import Exit, Kind, Landmark
from hexwright.schema.formats.mapping import Tags
from hexwright.schema.formats.text import one_line
from hexwright.schema.model.board import Board
from hexwright.schema.model.paths import Exits
from hexwright.schema.model.underlays import plane_point

_ON_LINE = 1.2
"""Hexes. A road that was moved to its bank is still this near its own line."""


def clumps(hexes: Iterable[Hex], links: Exits | None = None) -> list[list[Hex]]:
    """Groups of hexes that touch, or that a network joins. The largest is first."""
    order = list(hexes)
    left, found = set(order), []
    for start in order:
        if start in left:
            left.remove(start)
            found.append(clump := [start])
            for place in clump:
                beside = map(place.step, sorted(links[place])) if links else place.neighbours()
                clump += (near := [each for each in beside if each in left])
                left.difference_update(near)
    return sorted(found, key=lambda clump: -len(clump))


class Namer:
    """Gives each feature its own name, or else one after the nearest place."""

    def __init__(self, board: Board, places: Sequence[Place]) -> None:
        self._board, self._places = board, places
        self._points = np.array([place.point for place in places])
        self._used = Counter[str]()
        self.found: list[Landmark] = []

    def add(self, landmark: Landmark, word: str = "") -> None:
        """`word` is what it is, if not its kind: a `hill` or `houses`."""
        name, heart, word = landmark.name, landmark.hexes[0], word or landmark.kind
        if not name and self._places:
            away = np.abs(self._points - plane_point(heart))
            names = [f"{self._places[index].name} {word}" for index in away.argsort(kind="stable")[:2]]
            is_as_near = np.sort(away)[:2][-1] <= min(1.4 * away.min(), away.min() + 1)
            name = names[-1] if self._used[names[0]] and is_as_near else names[0]
        elif name and self._used[name] and landmark.kind != "village":
            name = f"{name} {word}"
        self._used[name] += 1
        if not name or self._used[name] > 1:
            name = f"{name or word.capitalize()} at {heart.label}"
        self.found.append(landmark._replace(name=name))

    def add_areas(
        self, kind: Kind, hexes: Iterable[Hex], named: Sequence[Place], heights: Mapping[Hex, float]
    ) -> None:
        """Woods or heights. A height with no name is called by its metres, as soldiers do."""
        names = {hex_at(place.point, self._board): place.name for place in reversed(named)}
        for rank, clump in enumerate(clumps(hexes)):
            heart = max(clump, key=heights.__getitem__) if heights else middle_of(clump)
            near = (at for ring in (clump, *(place.neighbours() for place in clump)) for at in ring)
            name = next((names.pop(at) for at in near if at in names), "")
            name = name or (f"Hill {heights[heart]:.0f}" if heights else "")
            self.add(Landmark(kind, name, _from(heart, clump), rank), "hill" * (kind == "height"))

    def add_lines(self, kind: Kind, exits: Exits, lines: Shapes, tags: Sequence[Tags]) -> None:
        """One for each number or name in the data, and one for each way off the board that has neither."""
        hexes = sorted(exits)
        if not hexes or not len(lines):
            return
        centres = shapely.points([(point.real, point.imag) for point in map(plane_point, hexes)])
        groups: dict[str, list[Hex]] = {}
        aliases: dict[str, dict[str, None]] = {}
        for at, index in shapely.STRtree(lines).query_nearest(centres, _ON_LINE, all_matches=False).T:
            keys = ("name", "ref") if kind == "river" else ("ref", "name")
            if names := [text for key in keys if (text := one_line(tags[index].get(key, "")))]:
                groups.setdefault(names[0], []).append(hexes[at])
                aliases.setdefault(names[0], {}).update(dict.fromkeys(names[1:]))
        found = list(groups.items())
        for clump in clumps(sorted(set(hexes).difference(*groups.values())), exits):
            # What lies between two parts of a named line, or carries one on, is part of it.
            beside = {place.step(side) for place in clump for side in exits[place]}
            own = next((group for _, group in found if not beside.isdisjoint(group)), None)
            if own and (kind == "river" or len(clump) <= 3):
                own += clump
            else:
                found.append(("", clump))
        all_ways = list(self._exits(hexes, exits))
        for rank, (name, group) in enumerate(sorted(found, key=lambda pair: -len(pair[1]))):
            # A street that stops short of the edge leads on to the nearest way off.
            away = {min(map(way.at.distance, group)): way for way in all_ways}
            ways_off = tuple(self._exits(group, exits)) or tuple(away[least] for least in sorted(away)[:1])
            whole = Landmark(
                kind, name, _from(middle_of(group), group), rank, ways_off, (*aliases.get(name, ()),)
            )
            if name or kind == "river" or len(ways_off) < 3:
                self.add(whole)
            else:
                for way_off in ways_off:
                    self.add(whole._replace(hexes=_from(way_off.at, group), exits=(way_off,)))

    def _exits(self, hexes: Collection[Hex], exits: Exits) -> Iterator[Exit]:
        board = self._board
        for place in hexes:
            for beyond in [near for near in map(place.step, sorted(exits[place])) if near not in board][:1]:
                if 0 <= beyond.row < board.rows:
                    yield Exit(place, "left" if beyond.col < 0 else "right")
                else:
                    yield Exit(place, "top" if beyond.row < 0 else "bottom")


def _from(heart: Hex, hexes: Iterable[Hex]) -> tuple[Hex, ...]:
    return tuple(sorted(hexes, key=lambda place: (place.distance(heart), place)))
