"""The ground of each hex, which depends on its neighbours: shores, slopes, ponds and the paths across it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QPointF

from hexwright.editor.art import captions, courses, terrain, type_marks
from hexwright.editor.art.courses import PATH_LOOKS, RIVERS, WATERCOURSES
from hexwright.editor.art.geometry import ALL_SIDES, AROUND, mask_of, sides_in, sides_where, with_neighbours
from hexwright.editor.art.levels import level_sprite
from hexwright.editor.art.lookup import photo_of
from hexwright.editor.art.networks import Networks
from hexwright.editor.art.palette import Palette, palette_of
from hexwright.editor.art.photos import Photo
from hexwright.editor.art.sprites import Depth, Sprite, Stack
from hexwright.editor.art.terrain import LINKED, PONDS, TERRAIN_LOOKS
from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.model.board import BEACH, OPEN, PARTS, UNPAINTED, VOID, TerrainMap
from hexwright.schema.model.features import has_sections, has_squads
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

T = TypeVar("T")

_UPPER_SIDES = mask_of((Direction.NE, Direction.NW))
_PLAIN = {"hill", *(name for name, look in TERRAIN_LOOKS.items() if not look.features)}
"""Looks that a hex label can be read on."""
_SHORE = ("beach", "ocean", "pier")
_OPEN_WATER = ("ocean", "lake", "pier")
_WATER = {*_OPEN_WATER, *WATERCOURSES}


def seed_of(place: Hex) -> int:
    """Which variant a hex gets. It has no pattern that the eye can find."""
    mixed = (place.row * 73856093 ^ place.col * 19349663) * 2654435761
    return (mixed >> 20) % terrain.VARIANTS


class _Kind(NamedTuple):
    """How a terrain is drawn."""

    look: str
    title: str
    """Shown where there is no art for the look."""
    photo: Photo | None
    mark: str


@lru_cache(maxsize=4096)
def course_sprite(look: str, palette: Palette, exits: int, seed: int, depth: Depth = Depth.RIVER) -> Sprite:
    plain = Sprite(depth if look in WATERCOURSES else Depth.ROAD, PATH_LOOKS[look], (palette, exits, 0))
    if look not in WATERCOURSES:
        return plain
    return plain._replace(details=(palette, exits, _meander(seed)), distant=plain)


@lru_cache(maxsize=16384)
def _land(
    kind: _Kind, palette: Palette, bare: Photo | None, seed: int, outside: int, sand: int | None, lanes: int
) -> Stack:
    """`bare` is the picture of the ground that the terrain lies on."""
    photo = None if kind.photo is bare else kind.photo
    relief = terrain.relief(kind.look, kind.title, palette, seed, outside, lanes, photo)
    mark = (type_marks.mark_sprite("terrain", kind.mark),) if kind.mark else ()
    return terrain.ground(palette, seed, sand, bare), *relief, *mark


def _joins(look: str, other: str | None) -> bool:
    """Whether one watercourse runs on into another."""
    return other == look or (look in RIVERS and other in RIVERS)


def _padded(written: Iterable[T], missing: T) -> Iterator[T]:
    return chain(written, repeat(missing))


def _meander(seed: int) -> int:
    return 1 + seed % 3


class Landscape:
    def __init__(self) -> None:
        self._scenario, self._rules = Scenario(), Rules()
        self._names: dict[Hex, str] = {}
        """The terrain of every hex that is not void."""
        self._looks: dict[Hex, str] = {}
        self._floors: dict[tuple[int, int], tuple[object, bool]] = {}
        """Each hex's floor, which is equal for neighbours that merge, and whether it lies on sand."""
        self._section_lines: dict[int, bool] = {}
        """Whether each is a minor one, by its column."""
        self._levels: dict[str, int] = {}
        """The level of each terrain, where the rules go by levels."""
        self._kinds: dict[tuple[str, int], _Kind] = {}
        self._marks: dict[str, str] = {}
        self.palette = palette_of(self._rules, self._scenario.board.face)
        self.numbered_from_bottom = False
        self._networks = Networks(self._rules)

    def __contains__(self, place: Hex) -> bool:
        return place in self._looks

    def update(self, scenario: Scenario, rules: Rules, afresh: bool) -> set[Hex]:
        """Switch to a scenario, and give the hexes that may now look different."""
        old, self._scenario, self._rules = self._scenario, scenario, rules
        if afresh:
            self._networks = Networks(rules)
            self.palette = palette_of(rules, scenario.board.face)
            self._kinds, self._marks = {}, type_marks.marks_in(rules, "terrain")
            lines = scenario.board.section_lines if has_sections(rules) else ()
            flank = round((len(lines) + 1) / len(PARTS))
            self._section_lines = {
                col: n not in (flank - 1, len(lines) - flank) for n, col in enumerate(lines)
            }
            self._levels = {name: kind.height for name, kind in rules.terrain.items() if has_squads(rules)}
            for table in (self._names, self._looks, self._floors):
                table.clear()
        changed = self._networks.update(scenario.paths)
        for row, cells in self._rows_since(None if afresh else old):
            changed.update(self._read(row, cells))
        if afresh:
            return set(scenario.board.hexes())
        near = with_neighbours(changed)
        # A neighbour can turn into a pond, which changes the shores of the water beyond it.
        wet = {p for p in near - changed if self._looks.get(p) in _WATER or p in self._networks.courses}
        return near.union(p for p in with_neighbours(wet) if self._looks.get(p) in _WATER)

    def _rows_since(self, old: Scenario | None) -> Iterator[tuple[int, list[tuple[int, str]]]]:
        """Each row with the column and symbol of the hexes that may have been repainted, or of them all."""
        before, after, board = old.map if old else TerrainMap(), self._scenario.map, self._scenario.board
        if old and before is after:
            return
        redefined = {
            s for s in {*before.legend, *after.legend} if before.legend.get(s) != after.legend.get(s)
        }
        written = _padded(before.rows, ()), _padded(after.rows, ())
        for row, one, other in zip(range(board.rows), *written, strict=False):
            if not old or one != other or not redefined.isdisjoint(other):
                cols = range(board.is_short(row), board.last_col + 1, 2)
                cells = zip(cols, _padded(one, UNPAINTED), _padded(other, UNPAINTED), strict=False)
                yield (
                    row,
                    [(col, now) for col, was, now in cells if not old or was != now or now in redefined],
                )

    def _read(self, row: int, cells: list[tuple[int, str]]) -> Iterator[Hex]:
        """Note the terrain of some hexes of a row, and give those where it has changed."""
        ground, legend = self._scenario.board.ground(row), self._scenario.map.legend
        kinds = {
            symbol: self._floor(legend.get(symbol) or ground, ground) for symbol in {s for _, s in cells}
        }
        for col, symbol in cells:
            place, (name, look, floor) = Hex(row, col), kinds[symbol]
            if name == self._names.get(place, VOID):
                continue
            if name == VOID:
                for table in (self._names, self._looks, self._floors):
                    del table[place]
            else:
                self._names[place], self._looks[place], self._floors[place] = name, look, floor
            yield place

    def _floor(self, name: str, ground: str) -> tuple[str, str, tuple[object, bool]]:
        """A terrain's name, look and floor, and whether it lies on sand."""
        look = self._kind(name).look
        floor = TERRAIN_LOOKS[look].floor if look in TERRAIN_LOOKS else name
        return name, look, (floor, look in _SHORE or (look != "open" and ground != OPEN))

    def _kind(self, name: str, seed: int = 0) -> _Kind:
        if (name, seed) not in self._kinds:
            kind = self._rules.terrain.get(name)
            look, title = (kind.look, kind.name) if kind else ("", name)
            photo = photo_of(self._rules, "terrain", name, self._scenario.board.face, seed)
            title = "" if look in TERRAIN_LOOKS else title
            self._kinds[name, seed] = _Kind(look, title, photo, self._marks.get(name, ""))
        return self._kinds[name, seed]

    def _bare(self, is_sandy: bool, seed: int = 0) -> Photo | None:
        photo = self._kind(BEACH if is_sandy else OPEN, seed).photo
        return photo if photo and photo.is_whole else None

    def sample(self, name: str) -> Stack:
        """A hex of a terrain by itself, as a brush shows it."""
        kind, outside = self._kind(name), 0 if self._kind(name).look == "ocean" else ALL_SIDES
        is_sandy = kind.look == "beach"
        found = _land(kind, self.palette, self._bare(is_sandy), 0, outside, 0 if is_sandy else None, 0)
        return (
            (*found, course_sprite(kind.look, self.palette, 0b001001, 0))
            if kind.look in WATERCOURSES
            else found
        )

    def sprites(self, place: Hex) -> list[Sprite]:
        palette, seed = self.palette, seed_of(place)
        kind = self._kind(self._names[place], seed)
        look, here, lanes = kind.look, self._networks.courses.get(place, {}), 0
        for exits in here.values():
            lanes |= exits
        if look in LINKED:
            lanes = sides_where(place, lambda beyond: self._looks.get(beyond) == look)
        elif look == "dam" and not lanes:
            lanes = sides_where(place, lambda beyond: self._looks.get(beyond) in RIVERS)
        outside, sand_ends, rim = self._surroundings(place)
        bare = self._bare(sand_ends is not None, seed)
        found = [
            *_land(kind, palette, bare, seed, outside, sand_ends, lanes),
            *terrain.frame(rim, bool(kind.photo or bare)),
        ]
        for course, exits in here.items():
            if course != look and not (course in RIVERS and look in _WATER):
                found.append(course_sprite(course, palette, exits, seed))
        if look in WATERCOURSES:
            found += self._water(place, look, seed)
        elif look in _OPEN_WATER and outside and not kind.photo:
            found += self._mouths(place, "river")
        if level := self._levels.get(self._names[place]):
            falls = sides_where(
                place, lambda beyond: self._levels.get(self._names.get(beyond, ""), level) < level
            )
            found.append(level_sprite(level, falls))
        bottom_row = self._scenario.board.rows * self.numbered_from_bottom
        if place.col in self._section_lines:
            found.append(captions.section_line(True, self._section_lines[place.col]))
        if kind.photo or bare:
            found.append(captions.hex_label(place, "busy", bottom_row))
        elif look == "ocean" and not outside & _UPPER_SIDES and not palette.is_map:
            found.append(captions.hex_label(place, "water", bottom_row))
        else:
            found.append(captions.hex_label(place, "plain" if look in _PLAIN else "busy", bottom_row))
        if place.col + 1 in self._section_lines:
            found.append(captions.section_line(False, self._section_lines[place.col + 1]))
        return found

    def _surroundings(self, place: Hex) -> tuple[int, int | None, int]:
        """The sides where its floor ends, where its sand does if it has any, and where the board does."""
        row, col = place
        (floor, is_sandy), outside, sand_ends, rim = self._floors[place], 0, 0, 0
        for bit, rows, cols in AROUND:
            if beyond := self._floors.get((row + rows, col + cols)):
                outside |= bit * (beyond[0] != floor)
                sand_ends |= bit * (not beyond[1])
            else:
                rim |= bit
        return outside if floor else 0, sand_ends if is_sandy else None, rim

    def _water(self, place: Hex, look: str, seed: int) -> list[Sprite]:
        if not self._is_pond(place, look):
            depth = Depth.RIVER if self._course(place, look) is not None else Depth.POND
            return [course_sprite(look, self.palette, self._flow(place, look), seed, depth)]
        outside = sides_where(place, lambda beyond: beyond in self and not self._is_pond(beyond, look))
        return [terrain.pond(look, self.palette, seed, outside), *self._mouths(place, look)]

    def _mouths(self, place: Hex, look: str) -> list[Sprite]:
        def flows_in(beyond: Hex) -> bool:
            there = self._looks.get(beyond)
            if not _joins(look, there) and (there in _OPEN_WATER or beyond not in self._networks.courses):
                return False
            if self._is_pond(beyond, there or look):
                return False
            course = there if there and there in RIVERS else look
            return any(beyond.step(side) == place for side in sides_in(self._flow(beyond, course)))

        sides = sides_where(place, flows_in) if look != "frozen-river" else 0
        return [Sprite(Depth.STREAM, courses.mouths, (self.palette, sides))] if sides else []

    def _course(self, place: Hex, look: str) -> int | None:
        """The exits that paths give to a watercourse. A river path will do for a frozen river or a wadi."""
        here = self._networks.courses.get(place)
        if not here or (place in self._networks.pools and self._looks.get(place) in PONDS):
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
        alone = not any(self._looks.get(beyond) in (*RIVERS, *_OPEN_WATER, "dam") for beyond in around)
        return alone or any(loose[side] and loose[side - 1] for side in range(6))

    def _flow(self, place: Hex, look: str) -> int:
        """The sides by which a watercourse leaves a hex."""
        exits = self._course(place, look)
        if self._looks.get(place) != look:
            return exits or 0
        if exits is None:
            exits = sides_where(place, lambda beyond: _joins(look, self._looks.get(beyond)))
        elif exits.bit_count() < 2:
            exits |= sides_where(place, lambda beyond: self._is_loose(beyond, look))
        if exits.bit_count() > 1:
            return exits
        # A loose end runs on into open water or off the board, as straight as it can.
        came = exits.bit_length() - 1
        for side in ((came + turn) % 6 for turn in (3, 2, 4)):
            if self._looks.get(place.step(side), "ocean") in (*_OPEN_WATER, "dam"):
                return exits | 1 << side
        return exits

    def has_pond(self, place: Hex) -> bool:
        return self._is_pond(place, self._looks.get(place, ""))

    def channel(self, place: Hex) -> int:
        """The sides by which the hex's own watercourse leaves it. None for a pond, or for dry terrain."""
        look = self._looks.get(place, "")
        return self._flow(place, look) if look in WATERCOURSES and not self._is_pond(place, look) else 0

    def crossing(self, place: Hex) -> tuple[QPointF, float]:
        """Where a bridge lies in a hex, and its bearing: along the road, or else across the water."""
        here = self._networks.courses.get(place, {})
        for look, exits in here.items():
            if look not in WATERCOURSES and exits:
                spot, bearing = courses.midway(exits)
                return (spot if exits.bit_count() > 1 else QPointF()), bearing
        own = self._looks.get(place, "")
        for look in (own,) if own in WATERCOURSES else WATERCOURSES:
            if not self._is_pond(place, look) and (exits := self._flow(place, look)):
                spot, bearing = courses.midway(exits, _meander(seed_of(place)))
                return spot, bearing + 90
        return QPointF(), 90
