"""What a row's place means: hexes, a position, a name on the map, a road, an edge or the sea."""

import cmath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.hexes import Hex, labels, middle_of
from hexwright.schema.base.problems import likely, quoted
from hexwright.schema.formats.coordinates import LatLon, parse_position
from hexwright.schema.formats.forces.headings import words_of
from hexwright.schema.formats.forces.rows import RowError
from hexwright.schema.model.board import BEACH, OCEAN, Board
from hexwright.schema.model.paths import networks
from hexwright.schema.model.scenario import Scenario, Side, Zone
from hexwright.schema.model.underlays import Site, plane_point

if TYPE_CHECKING:
    from hexwright.schema.formats.geo.landmarks import Landmark

Words = tuple[str, ...]

_COMPASS = {"north": -1j, "south": 1j, "east": 1, "west": -1}
_ON_BOARD = {"top": -1j, "bottom": 1j, "right": 1, "left": -1}
_DIRECTION = re.compile(r"(north|south)?(east|west)?(?:ern)?")
_FILLER = re.compile("the|at|in|on|by|near|around|of|from|to|via|along|village|town|hamlet")
_EDGE_WORDS = frozenset(("edge", "side", "flank", "corner", "map", "board"))
_SEA_WORDS = frozenset(("sea", "landing", "beach", "beaches", "shore", "coast"))
_WAYS = {"road": "road", "highway": "road", "railway": "railway", "rail": "railway"}
_BESIDE = 2
"""How many hexes from a village `north of` it is."""
_CORNER = 5
_SLIP = 0.88


class UnknownPlace(RowError):
    """It could be picked on the map."""


class Spot(NamedTuple):
    hexes: tuple[Hex, ...] = ()
    """The first is the one to gather round."""
    is_exact: bool = False
    """The row names hexes, not a place to gather round."""
    zone: Zone | None = None
    entry: tuple[Hex, ...] = ()
    """Where units come on, if that is not round the first hex."""
    note: str = ""


@dataclass(frozen=True)
class Gazetteer:
    """Names that the map data has, beyond the scenario's labels."""

    landmarks: Sequence["Landmark"] = ()
    positions: Mapping[str, LatLon] = EMPTY
    """They may lie off the board."""


def hexes_named(text: str, board: Board) -> list[Hex]:
    """The hexes of `G5`, `g-5` or `G5, H5`. There are none if the text says anything else."""
    words = re.split(r"[\s,;/+&]+", re.sub(r"\b([A-Za-z]{1,2})[ -](?=\d)", r"\1", text).strip(",; "))
    hexes = [place for word in words if (place := board.parse(word))]
    return hexes if len(hexes) == len(words) else []


def key_of(name: str) -> Words:
    """`Hölle`, `Hoelle` and `the village of Holle` are one place."""
    words = [re.sub(r"(?<=[aou])e", "", word) for word in words_of(name) if not _FILLER.fullmatch(word)]
    return tuple(words) or words_of(name)


def place_words(scenario: Scenario, place: Hex) -> str:
    """A hex that was picked, in words that stay true if the grid is moved on the ground."""
    if not scenario.site:
        return place.label
    from hexwright.schema.formats.geo.projection import Projection

    return str(Projection(scenario.site).place_of(plane_point(place)))


class Places:
    def __init__(self, scenario: Scenario, gazetteer: Gazetteer | None = None) -> None:
        """With a gazetteer, a slip in a name is forgiven, and a place off the map is brought to its edge."""
        self._scenario, self._is_lenient = scenario, gazetteer is not None
        gazetteer = gazetteer or Gazetteer()
        self._landmarks = gazetteer.landmarks
        marks = [(name, it) for it in self._landmarks[::-1] for name in (*it.aliases, it.name)]
        self._marks = {key_of(name): it for name, it in marks}
        self._positions = {key_of(name): at for name, at in gazetteer.positions.items()}
        self._labels = {key_of(it.text): it.at for it in scenario.labels if scenario.on_map(it.at)}
        self._zones = {words_of(name): it for it in scenario.zones for name in (it.name, it.id) if name}
        self._names = [it.text for it in scenario.labels] + [it.title for it in scenario.zones]
        self._names += [*(name for name, _ in marks), *gazetteer.positions]

    def spot(self, text: str, side: Side | None) -> Spot:
        if not text:
            return Spot()
        if zone := self._zones.get(words_of(text)):
            return Spot(zone=zone)
        board, hexes = self._scenario.board, hexes_named(text, self._scenario.board)
        outside = [place for place in hexes if not self._scenario.on_map(place)]
        # A3 is a hex, but B 85 is a road.
        if hexes and not outside and key_of(text) not in self._labels:
            return Spot(tuple(hexes), is_exact=True)
        if spot := self._named(text, key_of(text), side):
            return spot
        if outside:
            last = board.row_hexes(board.rows - 1)[-1]
            raise UnknownPlace(
                f"{labels(outside[:3])} is not on the map, which runs from A1 to {last.label}."
            )
        if position := parse_position(text):
            return self._at(position, f"The position {position}")
        if spot := self._described(text, side):
            return spot
        guess = likely(text, self._names)
        if guess and self._is_lenient and SequenceMatcher(None, guess.lower(), text.lower()).ratio() > _SLIP:
            return self.spot(guess, side)._replace(note=f"{quoted(text)} is taken to be {quoted(guess)}.")
        hint = f"Did you mean {quoted(guess)}?" if guess else "Write it as G5, or as 50.015 11.52."
        raise UnknownPlace(f"{quoted(text)} is not a hex, a position, or a place or zone on the map. {hint}")

    def _named(self, text: str, key: Words, side: Side | None, way: complex = 0) -> Spot | None:
        mark = self._marks.get(key)
        if mark and mark.exits and mark.kind != "river":
            return self._by_road([it.at for it in mark.exits], side, way)
        if mark or key in self._labels:
            place = mark.hexes[0] if mark else self._labels[key]
            return Spot((self._nearest(plane_point(place) + _BESIDE * way) if way else place,))
        if key in self._positions:
            return self._at(self._positions[key], quoted(text))
        return None

    def _described(self, text: str, side: Side | None) -> Spot | None:
        """`east edge`, `the north road`, `the road from Aldermill`, `south of Aldermill`, `the beach`."""
        words = [word for word in words_of(text) if not _FILLER.fullmatch(word)]
        ways = {word: way for word in words if (way := self._direction(word))}
        way = cmath.rect(1, cmath.phase(sum(ways.values()))) if ways else 0
        kind = next((_WAYS[word] for word in words if word in _WAYS), "")
        rest = [word for word in words if word not in ways and word not in _EDGE_WORDS]
        if rest and _SEA_WORDS.issuperset(rest):
            return self._shore(rest[0].startswith("beach"), way)
        if rest and (spot := self._named(text, key_of(" ".join(rest)), side, way)):
            return spot
        name = key_of(" ".join(word for word in rest if word not in _WAYS))
        if kind and (exits := self._exits(kind)):
            if not name:
                return self._by_road(exits, side, way)
            if spot := self._named(text, name, side):
                return self._by_road([min(exits, key=spot.hexes[0].distance)], side, 0)
        if ways and not rest:
            return self._edge(way, is_corner=len(ways) > 1 or any(len(word) > 8 for word in ways))
        alike = (it for it in self._landmarks if it.kind in rest)
        if (marks := list(alike)) and len(rest) == 1:
            return Spot((max((it.hexes[0] for it in marks), key=lambda at: _along(at, way)),))
        # `the bridge at Aldermill`, `Aldermill church`
        for kept in (rest[1:], rest[:-1]):
            if kept and (spot := self._named(text, key_of(" ".join(kept)), side, way)):
                return (
                    Spot((min((it.hexes[0] for it in marks), key=spot.hexes[0].distance),)) if marks else spot
                )
        return None

    def _direction(self, word: str) -> complex:
        """On the board, which may be turned on the ground."""
        if match := _DIRECTION.fullmatch(word):
            site = self._scenario.site or Site()
            return site.on_board(sum(_COMPASS[part] for part in match.groups() if part)) - site.on_board(0)
        return _ON_BOARD.get(word, 0)

    # The edges

    @cached_property
    def _border(self) -> list[Hex]:
        on_map = self._scenario.on_map
        hexes = filter(on_map, self._scenario.board.hexes())
        return [at for at in hexes if not all(map(on_map, at.neighbours()))]

    def _edge(self, way: complex, is_corner: bool) -> Spot:
        if is_corner:
            hexes = sorted(self._border, key=lambda at: -_along(at, way))[:_CORNER]
        else:
            way = max(_ON_BOARD.values(), key=lambda each: round((each * way.conjugate()).real, 6))
            furthest = max(_along(at, way) for at in self._border)
            hexes = [at for at in self._border if furthest - _along(at, way) < 0.6]
        return Spot((middle_of(hexes),), entry=tuple(sorted(hexes)))

    def _exits(self, kind: str) -> list[Hex]:
        on_map, exits = self._scenario.on_map, networks(self._scenario.paths).get(kind, {})
        return [at for at in sorted(exits) if on_map(at) and not all(on_map(at.step(to)) for to in exits[at])]

    def _by_road(self, exits: Iterable[Hex], side: Side | None, way: complex) -> Spot:
        """A road has two ends. Unless the row says which, a side comes by the one nearer its own edge."""
        way = way or _ON_BOARD[side.seat if side else "bottom"]
        return self._entering(max(exits, key=lambda at: _along(at, way)))

    def _entering(self, place: Hex, note: str = "") -> Spot:
        return Spot((place,), entry=tuple(at for at in self._border if at.distance(place) < 2), note=note)

    def _shore(self, is_beach: bool, way: complex) -> Spot:
        terrain = self._scenario.terrain_at
        hexes = list(filter(self._scenario.on_map, self._scenario.board.hexes()))
        water = {at for at in hexes if terrain(at) in (OCEAN, "lake")}
        land = set(hexes) - water
        shore = [at for at in hexes if at in water and not land.isdisjoint(at.neighbours())]
        if is_beach and (sand := [at for at in hexes if terrain(at) == BEACH]):
            shore = sand
        elif not shore or water.isdisjoint(self._border):
            raise RowError(
                "A landing needs a sea or lake at the edge of the map, and there is none. "
                "Move the map to the coast, or give these troops another way in."
            )
        middle = max(shore, key=lambda at: _along(at, way)) if way else middle_of(shore)
        return Spot(tuple(sorted(shore, key=middle.distance)))

    # Positions

    def _nearest(self, point: complex) -> Hex:
        hexes = filter(self._scenario.on_map, self._scenario.board.hexes())
        return min(hexes, key=lambda at: round(abs(plane_point(at) - point), 6))

    def _at(self, position: LatLon, what: str) -> Spot:
        if not (site := self._scenario.site):
            raise UnknownPlace(
                "It gives a latitude and longitude, but the map was not made from real ground. Give a hex."
            )
        from hexwright.schema.formats.geo.grid import hex_at
        from hexwright.schema.formats.geo.projection import Projection

        def points() -> Iterator[complex | None]:
            for each in (position, LatLon(*position[::-1])):
                is_valid = abs(each.latitude) <= 90 and abs(each.longitude) <= 180
                yield Projection(site).point_of(each) if is_valid else None

        board, (point, swapped) = self._scenario.board, points()
        if point is not None:
            if self._scenario.on_map(place := hex_at(point, board)):
                return Spot((place,))
            place = self._nearest(point)
            beyond = abs(point - plane_point(place))
            if self._is_lenient and (beyond < board.columns or position in self._positions.values()):
                metres = max(10, round(beyond * site.hex_size, -1))
                return self._entering(
                    place, f"{what} is {metres:,.0f} m off the map, so it is taken as {place.label}."
                )
        hint = f"The map lies round {LatLon(site.latitude, site.longitude)}."
        if swapped is not None and self._scenario.on_map(hex_at(swapped, board)):
            hint = "The two numbers look swapped: latitude comes first."
        raise UnknownPlace(f"{what} is off the map. {hint}")


def _along(place: Hex, way: complex) -> float:
    """It is rounded, so that ties fall the same way on every machine."""
    return round((plane_point(place) * way.conjugate()).real, 6)
