"""The ground of each hex, which depends on its neighbours: shores, slopes, ponds and the paths across it."""

from collections.abc import Iterable
from itertools import zip_longest

from PySide6.QtCore import QPointF

from hexwright.editor.art import captions, courses, terrain
from hexwright.editor.art.courses import PATH_LOOKS, WATERCOURSES
from hexwright.editor.art.geometry import mask_of, sides_in, sides_where
from hexwright.editor.art.palette import PALETTES
from hexwright.editor.art.scenery import Site
from hexwright.editor.art.sprites import Depth, Sprite
from hexwright.editor.art.terrain import PONDS, TERRAIN_LOOKS
from hexwright.schema.board import OPEN, VOID
from hexwright.schema.hexes import Direction, Hex, disc
from hexwright.schema.model import Path, Scenario
from hexwright.schema.paths import networks
from hexwright.schema.rules import Rules

Courses = dict[str, int]
"""The exits of each look of path in one hex."""

_UPPER_SIDES = mask_of((Direction.NE, Direction.NW))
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


def course_sprite(look: str, face: str, exits: int, seed: int, depth: Depth | None = None) -> Sprite:
    if look in WATERCOURSES:
        return Sprite(depth or Depth.RIVER, PATH_LOOKS[look], (PALETTES[face], exits, _meander(seed)))
    return Sprite(Depth.ROAD, PATH_LOOKS[look], (PALETTES[face], exits, 0))


def _meander(seed: int) -> int:
    return 1 + seed % 3


class Landscape:
    def __init__(self) -> None:
        self._scenario, self._rules = Scenario(), Rules()
        self._names: dict[Hex, str] = {}
        """The terrain of every hex that is not void."""
        self._looks: dict[Hex, str] = {}
        self._floors: dict[Hex, object] = {}
        """Equal for neighbours that merge."""
        self._sandy: dict[Hex, bool] = {}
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
        if afresh:
            for table in (self._names, self._looks, self._floors, self._sandy):
                table.clear()
        for place in scenario.board.hexes() if afresh else self._repainted(old):
            if self._read(place):
                changed.add(place)
        if len(changed) * 19 > len(self._looks):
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
        floor, floors, sandy = self._floors[place], self._floors, self._sandy
        # Terrain runs on past the edge of the board.
        rim = outside = sand_ends = 0
        for side, beyond in enumerate(place.neighbours()):
            if beyond not in floors:
                rim |= 1 << side
                continue
            outside |= (floors[beyond] != floor) << side
            sand_ends |= (not sandy[beyond]) << side
        found = [terrain.ground(face, seed, sand_ends if sandy[place] else None), *terrain.frame(rim)]
        lanes = 0
        for course, exits in self._courses.get(place, {}).items():
            lanes |= exits
            if course != look and not (course == "river" and look in (*_OPEN_WATER, *WATERCOURSES)):
                found.append(course_sprite(course, face, exits, seed))
        if look in WATERCOURSES:
            found += self._water(place, look, seed)
        elif look not in ("open", "beach"):
            title = "" if look in TERRAIN_LOOKS else self.title_of(self._names[place])
            found += terrain.relief(look, title, face, seed, outside, lanes)
            if look in _OPEN_WATER and outside:
                found += self._mouths(place, "river")
        if look == "ocean" and not outside & _UPPER_SIDES:
            found.append(captions.hex_label(place.label, "water"))
        else:
            busy = any(sprite.depth == Depth.FEATURES for sprite in found) or look not in TERRAIN_LOOKS
            found.append(captions.hex_label(place.label, "busy" if busy and look != "hill" else "plain"))
        for line in self._scenario.board.section_lines:
            if line == place.col:
                found.append(captions.SECTION_LINE_THROUGH)
            elif line == place.col + 1:
                found.append(captions.SECTION_LINE_EAST)
        return found

    def _water(self, place: Hex, look: str, seed: int) -> list[Sprite]:
        face = self._scenario.board.face
        if not self._is_pond(place, look):
            depth = Depth.RIVER if self._course(place, look) is not None else Depth.POND
            return [course_sprite(look, face, self._flow(place, look), seed, depth)]
        outside = sides_where(place, lambda beyond: beyond in self and not self._is_pond(beyond, look))
        pond = Sprite(Depth.RELIEF, PONDS[look], (Site(PALETTES[face], seed % 3, outside),))
        return [pond, *self._mouths(place, look)]

    def _mouths(self, place: Hex, look: str) -> list[Sprite]:
        def flows_in(beyond: Hex) -> bool:
            if self._looks.get(beyond) in _OPEN_WATER or self._is_pond(beyond, look):
                return False
            return any(beyond.step(side) == place for side in sides_in(self._flow(beyond, look)))

        sides = sides_where(place, flows_in) if look == "river" else 0
        palette = PALETTES[self._scenario.board.face]
        return [Sprite(Depth.STREAM, courses.mouths, (palette, sides))] if sides else []

    def _course(self, place: Hex, look: str) -> int | None:
        """The exits that paths give to a watercourse. A river path will do for a frozen river or a wadi."""
        here = self._courses.get(place, {})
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
