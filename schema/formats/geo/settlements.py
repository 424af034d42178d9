"""Towns and villages as a few hexes each, round the places that they grew from."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.formats.geo.areas import Cover
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.geo.grid import hex_at
from hexwright.schema.formats.geo.shares import ranked
from hexwright.schema.formats.mapping import AreaRule, tag_tests
from hexwright.schema.model.board import Board
from hexwright.schema.model.underlays import plane_point


class _Class(NamedTuple):
    rank: int
    size: float
    """The most hexes that it takes, as a multiple of a village's."""
    weight: float
    """Its claim to a first hex. That to a second is half as strong, and so on."""


_VILLAGE, _HAMLET, _UNNAMED = _Class(1, 1, 5), _Class(2, 0.5, 1.6), _Class(3, 1.5, 0.8)
_CLASSES = {"city": _Class(0, 3, 14), "town": _Class(0, 1.75, 9), "village": _VILLAGE, "hamlet": _HAMLET}
_OUTSKIRT, _DISTRICT = _Class(3, 0.75, 1.3), _Class(4, 0.75, 0.8)
_DISTRICT_REACH, _VILLAGE_REACH = 3, 1500
"""In hexes, and in metres."""
_OLD_CORE = tag_tests(
    "amenity=place_of_worship|marketplace", "building=church|cathedral", "historic=castle|church|city_gate"
)
_CORE_REACH = 500
"""Metres from a place's own point within which its church or market is looked for."""
_GROWTH = {1500: 0.15, 1850: 0.22, 1945: 0.35, 1975: 0.7, 2010: 1}
"""A rule of thumb for how much of today's built-up ground a place had in a year."""
_FULL_SIZE = 200
"""Metres. With smaller hexes than this, a village has more of them."""
_SOME, _APART, _CROWDED = 0.1, 1.3, 1.35
_STREETS = (0, 0.5, 0.55, 0.35, 0.1, -0.1, -0.2)
"""Houses hold together, in rows sooner than in blocks."""


@dataclass
class Settlement:
    name: str
    kind: _Class
    core: complex
    hexes: list[Hex]
    """All that it could have, from its centre outwards."""
    size: int = 1


@dataclass(frozen=True)
class Country:
    """What settlements are laid on."""

    board: Board
    land: Collection[Hex]
    rivers: shapely.Geometry
    roads: Collection[Hex]


def settlements_of(rule: AreaRule, features: Features, cover: Cover, country: Country) -> list[Settlement]:
    """The greatest first."""
    built = {place for place, share in cover.items() if share >= rule.share}
    found = list(_seated(rule, features, cover, country))
    # A village has all its outskirts. Other built-up ground is cut into districts, so that all of it shows.
    wide = max(_DISTRICT_REACH, _VILLAGE_REACH / features.hex_size)
    reaches = [wide if each.kind in (_VILLAGE, _HAMLET) else _DISTRICT_REACH for each in found]
    owners = _spread({each.hexes[0]: index for index, each in enumerate(found)}, built, cover)
    left = built.difference(at for at, n in owners.items() if at.distance(found[n].hexes[0]) <= reaches[n])
    sprawl = set(owners)
    for place in sorted(left, key=lambda at: (-sum(cover.get(near, 0) for near in disc(at, 1)), at)):
        if place in left:
            district = _spread({place: len(found)}, left.intersection(disc(place, _DISTRICT_REACH)), cover)
            found.append(
                Settlement("", _DISTRICT if place in sprawl else _UNNAMED, plane_point(place), [place])
            )
            owners |= district
            left.difference_update(district)
    members: list[list[Hex]] = [[] for _ in found]
    for place, index in _spread(owners, cover, cover).items():
        members[index].append(place)
    scale = math.sqrt(max(1, _FULL_SIZE / features.hex_size))
    for each, hexes in zip(found, members, strict=True):
        scores = {
            place: cover.get(place, 0)
            + (place in built)
            + 0.25 * (place in country.roads)
            - 0.5 * abs(plane_point(place) - each.core) / scale**2
            for place in hexes
        }
        each.hexes = ranked(scores | {each.hexes[0]: 99}, _STREETS)
        is_spread = each.kind.rank <= _VILLAGE.rank and any(cover[at] >= _SOME for at in each.hexes[1:2])
        most = round(rule.village * each.kind.size * scale)
        each.size = max(1, min(max(len(built.intersection(hexes)), 1 + is_spread), most))
    return found


def _seated(rule: AreaRule, features: Features, cover: Cover, country: Country) -> Iterator[Settlement]:
    """Each named place on a dry hex of its own, and on its own bank."""
    old = shapely.get_coordinates(shapely.centroid(features.matching(_OLD_CORE, ()))) @ (1, 1j)
    places = [
        (_CLASSES.get(tags.get("place", "").lower(), _OUTSKIRT), name, point)
        for name, point, tags in features.places(rule.centres, rule.unless)
    ]
    seats: dict[Hex, Settlement] = {}
    for kind, name, point in sorted(places, key=lambda place: -place[0].weight):
        reach = _CORE_REACH / features.hex_size
        if any(it.name == name and abs(it.core - point) < 2 * reach for it in seats.values()):
            continue
        if features.year is not None and len(old) and kind.rank <= _VILLAGE.rank:
            church = complex(old[np.abs(old - point).argmin()])
            is_own = min(places, key=lambda place: abs(place[2] - church))[1] == name
            point = church if is_own and abs(church - point) <= reach else point
        own = hex_at(point, country.board)
        if own in seats and kind.rank > _VILLAGE.rank:
            continue
        around = [at for at in (own, *own.neighbours()) if at in country.land and at not in seats]
        if own not in country.board:
            # Its point is off the board, and some of its houses may be on it.
            within = (at for at in cover if abs(plane_point(at) - point) <= max(1.2, reach / 2))
            around = [at for at in within if cover[at] >= rule.share and at not in seats]
        if around:
            costs = {at: _seat_cost(point, at, cover, rule.share, country) for at in around}
            seat = min(costs, key=costs.__getitem__)
            seats[seat] = Settlement(name, kind, point, [seat])
            yield seats[seat]


def _seat_cost(point: complex, place: Hex, cover: Cover, enough: float, country: Country) -> float:
    there = plane_point(place)
    way = shapely.LineString([(point.real, point.imag), (there.real, there.imag)])
    crossings = len(shapely.get_coordinates(shapely.intersection(way, country.rivers)))
    return 2 * (crossings % 2) + way.length - min(cover.get(place, 0), enough)


def _spread(owners: dict[Hex, int], over: Collection[Hex], cover: Cover) -> dict[Hex, int]:
    """Each hex that can be reached goes to the nearest owner, by the most built-up way."""
    queue, found = [(0.0, owner, place) for place, owner in owners.items()], {}
    heapify(queue)
    while queue:
        cost, owner, place = heappop(queue)
        if place not in found:
            found[place] = owner
            for near in place.neighbours():
                if near in over and near not in found:
                    heappush(queue, (cost + 1.5 - cover[near], owner, near))
    return found


class _Claim(NamedTuple):
    is_extra: bool
    priority: float
    settlement: int
    nth: int
    at: Hex


def in_order(
    settlements: Sequence[Settlement], fixed: Sequence[Hex], most: int, year: int | None
) -> tuple[list[Hex], int, int]:
    """All their hexes by merit, how many of them are usually town, and how many always are."""
    always = [each.hexes[0] for each in settlements if each.kind.rank <= _VILLAGE.rank]
    always, claims = list(dict.fromkeys([*always, *fixed])), []
    cores = np.array([each.core for each in settlements])
    for index, each in enumerate(settlements):
        weight = each.kind.weight
        if each.kind.rank > _VILLAGE.rank:
            # Hard by a greater place, it would only look like a part of that.
            weight = (
                weight / (1 + (np.abs(cores[:index] - each.core) < _APART).any()) + min(each.size, 4) / 10
            )
        claims += [
            _Claim(nth >= each.size, -weight / (nth + 1), index, nth, at) for nth, at in enumerate(each.hexes)
        ]
    is_fixed = set(always)
    claims.sort(key=lambda claim: (claim.at not in is_fixed, claim))
    due = [claim for claim in claims if not claim.is_extra or claim.at in is_fixed]
    # Where named places stand thick, each still gets its hex, up to the most that published maps have.
    named = sum(-claim.priority > _VILLAGE.weight / 3 for claim in due)
    usual = due[: max(most, len(always), min(named, round(_CROWDED * most)))]
    if year is not None:
        # By the square root, because the sizes are already those of a drawn map.
        part = math.sqrt(np.interp(year, list(_GROWTH), list(_GROWTH.values())))
        sizes = Counter(claim.settlement for claim in usual)
        for index, size in sizes.items():
            kind = settlements[index].kind
            least = 0 if kind == _DISTRICT else 1 + (kind.rank <= _VILLAGE.rank and size > 2)
            sizes[index] = max(least, round(size * part ** (1 + (kind == _DISTRICT))))
        usual = [claim for claim in usual if claim.nth < sizes[claim.settlement]]
    first = list(dict.fromkeys([*always, *(claim.at for claim in usual)]))
    return list(dict.fromkeys([*first, *(claim.at for claim in claims)])), len(first), len(always)
