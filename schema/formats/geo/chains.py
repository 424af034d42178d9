"""Lines as thin, unbroken chains of hexes."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from heapq import heappop, heappush
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely

from hexwright.schema.base.hexes import Direction, Hex, line
from hexwright.schema.formats.geo.extract import Shapes
from hexwright.schema.formats.geo.grid import hexes_at
from hexwright.schema.model.board import Board
from hexwright.schema.model.paths import Exits
from hexwright.schema.model.underlays import plane_point

# Lengths are in hexes.
_STEP = 0.05
_NUDGE = np.array([2e-4, 1e-4])
"""A small offset, so that a line exactly along a hex side falls into one hex."""
_GAP = 0.4
"""A loose end this near another line is joined to it."""
_GRAZE = 0.9
"""A line that runs less than this in a hex has only cut its corner, if it can do without the hex."""
_STUB = 0.45
_SHORT_LOOP = 4
_DETOUR, _WADING = 1.4, 8.0


class Water(NamedTuple):
    """What a road keeps out of, except where it really crosses."""

    hexes: Collection[Hex] = ()
    lines: shapely.Geometry = shapely.MultiLineString()
    tunnels: shapely.Geometry = shapely.MultiLineString()
    """Those that pass under it. The gap between their mouths is no fault in the data."""


def network_of(lines: Shapes, board: Board, water: Water) -> Exits:
    """The hexes that some lines run through, and the sides that they leave each by."""
    links, lengths = Counter[frozenset[Hex]](), Counter[Hex]()
    for course in _courses(lines, water.tunnels):
        points = _points_along(course)
        visited = _kept_on(hexes_at(points, board), points, board)
        inside = Counter(visited)
        chain = _thinned([place for place, _ in groupby(visited)], inside)
        if any(place in water.hexes for place in chain):
            chain = _out_of(water, chain, course, board)
        lengths.update({place: inside[place] or round(1 / _STEP) for place in chain})
        for one, other in pairwise(chain):
            links[frozenset((one, other))] += min(inside[one], inside[other]) + 1
    return _exits(links, lengths, board)


def hexes_along(lines: Iterable[shapely.LineString], board: Board) -> set[Hex]:
    """Every hex that some lines touch, on the board or off it."""
    return {place for each in lines for place in hexes_at(_points_along(each), board)}


def _points_along(course: shapely.LineString) -> Shapes:
    """Evenly spaced, so that counting those in a hex measures the line there."""
    corners = shapely.get_coordinates(course)
    run = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    marks = np.linspace(0, run[-1], math.ceil(run[-1] / _STEP) + 1)
    return np.column_stack([np.interp(marks, run, axis) for axis in (corners + _NUDGE).T])


def merged(lines: Iterable[shapely.Geometry]) -> list[shapely.LineString]:
    """Lines that run from one junction or end to the next."""
    parts = shapely.get_parts(shapely.union_all(list(lines)))
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(list(parts)))))


def _courses(lines: Shapes, tunnels: shapely.Geometry) -> list[shapely.LineString]:
    """The merged lines, with small gaps in the data closed."""
    courses = merged(lines)
    ends = Counter(course.coords[at] for course in courses for at in (0, -1))
    tree, joins = shapely.STRtree(courses), []
    for index, course in enumerate(courses):
        for end in (shapely.Point(course.coords[at]) for at in (0, -1) if ends[course.coords[at]] == 1):
            near = (courses[other] for other in tree.query(end, "dwithin", _GAP) if other != index)
            apart = [other for other in near if not other.intersects(course)]
            if apart and not end.intersects(tunnels):
                start, stop = shapely.get_coordinates(
                    shapely.shortest_line(end, min(apart, key=end.distance))
                )
                # A little too long, so that it surely meets the middle of a line.
                onward = [] if tuple(stop) in ends else [stop + (stop - start) * 1e-3]
                joins.append(shapely.LineString([start, *(onward or [stop])]))
    return merged([*courses, *joins]) if joins else courses


def _kept_on(visited: list[Hex], points: Shapes, board: Board) -> list[Hex]:
    """A bend that strays just off the board and comes back is held to the border, so as not to break."""
    result, first = list(visited), 0
    for is_on, run in groupby(visited, board.__contains__):
        stray = list(run)
        if not is_on and first > 0 and first + len(stray) < len(visited):
            beside = {place: [near for near in place.neighbours() if near in board] for place in set(stray)}
            if all(beside.values()):
                for at, place in enumerate(stray, first):
                    point = complex(*points[at])
                    result[at] = min(beside[place], key=lambda near: abs(plane_point(near) - point))
        first += len(stray)
    # The border has a notch at each short row, which a held bend must go round on the inside.
    for at, (one, other) in enumerate(pairwise(list(result)), 1):
        if one.distance(other) > 1:
            between = (near for near in one.neighbours() if near in board and near.distance(other) == 1)
            result[at] = next(between, other)
    return result


def _without_loops(chain: list[Hex]) -> list[Hex]:
    kept: list[Hex] = []
    for place in chain:
        for step in line(kept[-1], place)[1:] if kept else [place]:
            if step in kept[-_SHORT_LOOP:]:
                while kept.pop() != step:
                    pass
            kept.append(step)
    return kept


def _thinned(chain: list[Hex], inside: Counter[Hex]) -> list[Hex]:
    """Without the hexes that a line only grazes, the slightest first. Its ends stay, for others meet there."""
    chain = _without_loops(chain)
    before, after = list(range(-1, len(chain) - 1)), list(range(1, len(chain) + 1))
    gone: set[int] = set()
    for at in sorted(range(1, len(chain) - 1), key=lambda at: inside[chain[at]]) * 2:
        grazes = at not in gone and inside[chain[at]] * _STEP < _GRAZE
        if grazes and chain[before[at]].distance(chain[after[at]]) == 1:
            gone.add(at)
            after[before[at]], before[after[at]] = after[at], before[at]
    return [place for at, place in enumerate(chain) if at not in gone]


def _out_of(water: Water, chain: list[Hex], course: shapely.LineString, board: Board) -> list[Hex]:
    """A road that shares hexes with a river is moved to its bank, and crosses in as few hexes as it can."""
    crossings = set(hexes_at(shapely.get_coordinates(shapely.intersection(course, water.lines)), board))
    start, end = (_ashore(chain[at], course.coords[at], water, board) for at in (0, -1))
    chain = [start] * (start != chain[0]) + chain + [end] * (end != chain[-1])
    result, first = [], 0
    for is_wet, group in groupby(chain, water.hexes.__contains__):
        run = list(group)
        if is_wet:
            stretch = chain[max(first - 1, 0) : first + len(run) + 1]
            # Left to itself, a road would go round the end of a short river rather than over it.
            stops = [stretch[0], *[place for place in run if place in crossings][:1], stretch[-1]]
            for leg in pairwise(stops):
                result += _driest_way(*leg, set(stretch), water, board)
        else:
            result += run
        first += len(run)
    return _without_loops(result)


def _ashore(place: Hex, point: tuple[float, ...], water: Water, board: Board) -> Hex:
    """Where a junction in a river's hex goes: the nearest dry hex on its own bank."""

    def cost(near: Hex) -> tuple[int, bool, float]:
        there = plane_point(near)
        way = shapely.LineString([point, (there.real, there.imag)])
        crossings = len(shapely.get_coordinates(shapely.intersection(way, water.lines)))
        return crossings % 2, (near in board) != (place in board), way.length

    if place not in water.hexes:
        return place
    dry = [near for near in place.neighbours() if near not in water.hexes]
    return min(dry, key=cost, default=place)


def _driest_way(start: Hex, end: Hex, own: set[Hex], water: Water, board: Board) -> list[Hex]:
    """Within a hex of a road's `own` hexes."""
    corridor = own.union(*(place.neighbours() for place in own))
    queue: list[tuple[float, list[Hex]]] = [(0, [start])]
    while queue[0][1][-1] != end:
        cost, way = heappop(queue)
        if way[-1] in corridor:
            corridor.remove(way[-1])
            for near in corridor.intersection(way[-1].neighbours()):
                wading = (near in water.hexes) * _WADING
                step = 1 if near in own else _DETOUR if near in board else 2 * _DETOUR
                heappush(queue, (cost + step + wading, [*way, near]))
    return queue[0][1]


def _exits(links: Counter[frozenset[Hex]], lengths: Counter[Hex], board: Board) -> Exits:
    """Where lines meet or run side by side, they leave triangles and stubs. These are taken out."""
    joined: dict[Hex, set[Hex]] = {}
    for one, other in links:
        joined.setdefault(one, set()).add(other)
        joined.setdefault(other, set()).add(one)
    for one, other in sorted(map(sorted, links), key=lambda pair: (links[frozenset(pair)], pair)):
        # A link on the board is not given up for a way round by the outside.
        if any(
            third in board or one not in board or other not in board for third in joined[one] & joined[other]
        ):
            joined[one].remove(other)
            joined[other].remove(one)
    ends = (place for place, others in joined.items() if len(others) == 1 and place in board)
    stubs = {place for place in ends if lengths[place] * _STEP < _STUB}
    kept = {
        place: others - stubs for place, others in joined.items() if place in board and place not in stubs
    }
    return {
        place: frozenset(side for side in Direction if place.step(side) in others)
        for place, others in kept.items()
        if any(other in board for other in others) or (others and lengths[place] * _STEP >= _GRAZE)
    }
