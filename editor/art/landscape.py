"""The ground of each hex, which depends on its neighbours: shores, slopes, ponds and the paths across it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

from PySide6.QtCore import QPointF

from hexwright.editor.art import captions, courses, geometry, terrain
from hexwright.editor.art.courses import PATH_LOOKS, WATERCOURSES
from hexwright.editor.art.geometry import mask_of, sides_in, sides_where
from hexwright.editor.art.palette import PALETTES
from hexwright.editor.art.sprites import Depth, Sprite, Stack
from hexwright.editor.art.terrain import PONDS, TERRAIN_LOOKS
from hexwright.schema.board import OPEN, VOID
from hexwright.schema.hexes import Direction, Hex, disc
from hexwright.schema.model import Path, Scenario
from hexwright.schema.paths import networks
from hexwright.schema.rules import Rules

Courses = dict[str, int]
"""The exits of each look of path in one hex."""

_UPPER_SIDES = mask_of((Direction.NE, Direction.NW))
_AROUND = [(1 << side, *Hex(0, 0).step(side)) for side in Direction]
"""Each side's bit and step. Plain pairs find the same entries as hexes, and are much quicker to make."""
_LARGEST_POOL = 5
_PLAIN = {"hill", *(name for name, look in TERRAIN_LOOKS.items() if not look.features)}
"""Looks that a hex label can be read on."""
_SHORE = ("beach", "ocean")
_OPEN_WATER = ("ocean", "lake")


def seed_of(place: Hex) -> int:
    """Which variant a hex gets. It has no pattern that the eye can find."""
    mixed = (place.row * 73856093 ^ place.col * 19349663) * 2654435761
    return (mixed >> 20) % terrain.VARIANTS


def courses_of(paths: Iterable[Path], rules: Rules) -> dict[Hex, Courses]:
    found: dict[Hex, Courses] = {}
    for kind, network in networks(paths).items():
        look = rules.paths[kind].look if kind in rules.paths else ""
        look = look if look in PATH_LOOKS else "trail"
        for place, exits in network.items():
            here = found.setdefault(place, {})
            here[look] = here.get(look, 0) | mask_of(exits)
    return found


@lru_cache(maxsize=4096)
def course_sprite(look: str, face: str, exits: int, seed: int, depth: Depth = Depth.RIVER) -> Sprite:
    plain = Sprite(
        depth if look in WATERCOURSES else Depth.ROAD, PATH_LOOKS[look], (PALETTES[face], exits, 0)
    )
    if look not in WATERCOURSES:
        return plain
    return plain._replace(details=(PALETTES[face], exits, _meander(seed)), distant=plain)


@lru_cache(maxsize=16384)
def _land(
    look: str, title: str, face: str, seed: int, outside: int, sand: int | None, rim: int, lanes: int
) -> Stack:
    bare = look in ("open", "beach", *WATERCOURSES)
    relief = () if bare else terrain.relief(look, title, face, seed, outside, lanes)
    return terrain.ground(face, seed, sand), *terrain.frame(rim), *relief


def _pools(river: set[Hex]) -> set[Hex]:
    """The hexes of river paths that only curl up in a small clump, as river tiles laid for a pond do."""
    small = (set(part) for part in geometry.unbroken_parts(river) if len(part) <= _LARGEST_POOL)
    clumps = (part for part in small if all(len(part.intersection(p.neighbours())) > 1 for p in part))
    return set().union(*clumps)


def _meander(seed: int) -> int:
    return 1 + seed % 3


class Landscape:
    def __init__(self) -> None:
        self._scenario, self._rules = Scenario(), Rules()
        self._names: dict[Hex, str] = {}
        """The terrain of every hex that is not void."""
        self._looks: dict[Hex, str] = {}
        self._floors: dict[tuple[int, int], object] = {}
        """Equal for neighbours that merge."""
        self._sandy: dict[tuple[int, int], bool] = {}
        self._pools: set[Hex] = set()
        self._section_lines = (0, 0)
        self._courses: dict[Hex, Courses] = {}

    def __contains__(self, place: Hex) -> bool:
        return place in self._looks

    def update(self, scenario: Scenario, rules: Rules, afresh: bool) -> set[Hex]:
        """Take on a scenario, and give the hexes that may now look different."""
        old, self._scenario, self._rules = self._scenario, scenario, rules
        changed: set[Hex] = set()
        if afresh or scenario.paths != old.paths:
            before, self._courses = self._courses, courses_of(scenario.paths, rules)
            changed = {p for p in before.keys() | self._courses if before.get(p) != self._courses.get(p)}
            pools = _pools({p for p, here in self._courses.items() if not here.keys().isdisjoint(PONDS)})
            changed |= pools ^ self._pools
            self._pools = pools
        if afresh:
            self._section_lines = scenario.board.section_lines
            for table in (self._names, self._looks, self._floors, self._sandy):
                table.clear()
        for place in scenario.board.hexes() if afresh else self._repainted(old):
            if self._read(place):
                changed.add(place)
        if afresh or len(changed) * 19 > len(self._looks):
            return set(scenario.board.hexes())
        # A neighbour can turn into a pond, which changes the shores of its own neighbours.
        return {near for place in changed for near in disc(place, 2)}

    def _repainted(self, old: Scenario) -> Iterable[Hex]:
        before, after, board = old.map, self._scenario.map, self._scenario.board
        if before is after:
            return
        redefined = {
            s for s in {*before.legend, *after.legend} if before.legend.get(s) != after.legend.get(s)
        }
        for row, (one, other) in enumerate(zip_longest(before.rows, after.rows, fillvalue=())):
            if row < board.rows and (one != other or not redefined.isdisjoint(other)):
                yield from board.row_hexes(row)

    def _read(self, place: Hex) -> bool:
        """Note a hex's terrain. Whether it has changed."""
        ground = self._scenario.board.ground(place.row)
        name = self._scenario.map.painted(place) or ground
        if name == self._names.get(place, VOID):
            return False
        if name == VOID:
            for table in (self._names, self._looks, self._floors, self._sandy):
                del table[place]
            return True
        look = self.look_of(name)
        self._names[place], self._looks[place] = name, look
        self._floors[place] = TERRAIN_LOOKS[look].floor if look in TERRAIN_LOOKS else name
        self._sandy[place] = look in _SHORE or (look != "open" and ground != OPEN)
        return True

    def look_of(self, name: str) -> str:
        kind = self._rules.terrain.get(name)
        return kind.look if kind else ""

    def title_of(self, name: str) -> str:
        kind = self._rules.terrain.get(name)
        return kind.name if kind else f"{name}?"

    def sprites(self, place: Hex) -> list[Sprite]:
        look, face, seed = self._looks[place], self._scenario.board.face, seed_of(place)
        here, lanes = self._courses.get(place, {}), 0
        for exits in here.values():
            lanes |= exits
        outside, sand_ends, rim = self._surroundings(place)
        title = "" if look in TERRAIN_LOOKS else self.title_of(self._names[place])
        found = [*_land(look, title, face, seed, outside, sand_ends, rim, lanes)]
        for course, exits in here.items():
            if course != look and not (course == "river" and look in (*_OPEN_WATER, *WATERCOURSES)):
                found.append(course_sprite(course, face, exits, seed))
        if look in WATERCOURSES:
            found += self._water(place, look, seed)
        elif look in _OPEN_WATER and outside:
            found += self._mouths(place, "river")
        if place.col in self._section_lines:
            found += captions.SECTION_LINE_THROUGH, captions.hex_label(place, "busy")
        elif look == "ocean" and not outside & _UPPER_SIDES:
            found.append(captions.hex_label(place, "water"))
        else:
            found.append(captions.hex_label(place, "plain" if look in _PLAIN else "busy"))
        if place.col + 1 in self._section_lines:
            found.append(captions.SECTION_LINE_EAST)
        return found

    def _surroundings(self, place: Hex) -> tuple[int, int | None, int]:
        """The sides where its floor ends, where its sand does if it has any, and where the board does."""
        row, col = place
        floors, sandy = self._floors, self._sandy
        floor, outside, sand_ends, rim = floors[place], 0, 0, 0
        for bit, rows, cols in _AROUND:
            beyond = row + rows, col + cols
            if beyond not in floors:
                rim |= bit
                continue
            if floors[beyond] != floor:
                outside |= bit
            if not sandy[beyond]:
                sand_ends |= bit
        return outside if floor else 0, sand_ends if sandy[place] else None, rim

    def _water(self, place: Hex, look: str, seed: int) -> list[Sprite]:
        face = self._scenario.board.face
        if not self._is_pond(place, look):
            depth = Depth.RIVER if self._course(place, look) is not None else Depth.POND
            return [course_sprite(look, face, self._flow(place, look), seed, depth)]
        outside = sides_where(place, lambda beyond: beyond in self and not self._is_pond(beyond, look))
        return [terrain.pond(look, face, seed, outside), *self._mouths(place, look)]

    def _mouths(self, place: Hex, look: str) -> list[Sprite]:
        def flows_in(beyond: Hex) -> bool:
            there = self._looks.get(beyond)
            if there != look and (there in _OPEN_WATER or beyond not in self._courses):
                return False
            if self._is_pond(beyond, look):
                return False
            return any(beyond.step(side) == place for side in sides_in(self._flow(beyond, look)))

        sides = sides_where(place, flows_in) if look == "river" else 0
        palette = PALETTES[self._scenario.board.face]
        return [Sprite(Depth.STREAM, courses.mouths, (palette, sides))] if sides else []

    def _course(self, place: Hex, look: str) -> int | None:
        """The exits that paths give to a watercourse. A river path will do for a frozen river or a wadi."""
        here = self._courses.get(place)
        if not here or (place in self._pools and self._looks.get(place) in PONDS):
            return None
        return here.get(look, here.get("river"))

    def _is_loose(self, place: Hex, look: str) -> bool:
        return self._looks.get(place) == look and self._course(place, look) is None

    def _is_pond(self, place: Hex, look: str) -> bool:
        """Whether it is painted water that stands alone, or in a clump of three or more."""
        if look not in PONDS or not self._is_loose(place, look):
            return False
        around = place.neighbours()
        loose = [self._is_loose(beyond, look) for beyond in around]
        alone = not any(self._looks.get(beyond) in (look, *_OPEN_WATER) for beyond in around)
        return alone or any(loose[side] and loose[side - 1] for side in range(6))

    def _flow(self, place: Hex, look: str) -> int:
        """The sides by which a watercourse leaves a hex."""
        exits = self._course(place, look)
        if self._looks.get(place) != look:
            return exits or 0
        if exits is None:
            exits = sides_where(place, lambda beyond: self._looks.get(beyond) == look)
        elif exits.bit_count() < 2:
            exits |= sides_where(place, lambda beyond: self._is_loose(beyond, look))
        if exits.bit_count() > 1:
            return exits
        # A loose end runs on into open water or off the board, as straight as it can.
        came = exits.bit_length() - 1
        for side in ((came + turn) % 6 for turn in (3, 2, 4)):
            if self._looks.get(place.step(side), "ocean") in _OPEN_WATER:
                return exits | 1 << side
        return exits

    def crossing(self, place: Hex) -> tuple[QPointF, float]:
        """Where a bridge lies in a hex, and its bearing: along the road, or else across the water."""
        here = self._courses.get(place, {})
        for look, exits in here.items():
            if look not in WATERCOURSES and exits:
                spot, bearing = courses.midway(exits)
                return (spot if exits.bit_count() > 1 else QPointF()), bearing
        for look in WATERCOURSES:
            if not self._is_pond(place, look) and (exits := self._flow(place, look)):
                spot, bearing = courses.midway(exits, _meander(seed_of(place)))
                return spot, bearing + 90
        return QPointF(), 90
