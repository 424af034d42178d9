"""A scenario as sprites by hex. The canvas caches their pixels; a picture file gets them as vectors."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from PySide6.QtCore import QPointF, QRectF

from hexwright.editor.art import (
    captions,
    counters,
    edges,
    geometry,
    markers,
    name_plates,
    obstacles,
    terrain,
    type_marks,
)
from hexwright.editor.art.credit import credit_stacks
from hexwright.editor.art.landscape import Landscape
from hexwright.editor.art.lookup import photo_of
from hexwright.editor.art.palette import zone_colour
from hexwright.editor.art.placing import Room
from hexwright.editor.art.sprites import Box, Depth, Sprite, Stack, Stacks, add_sprite, differing
from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.model.features import has_objectives
from hexwright.schema.model.paths import deck_ends, exits_of
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Edge, Label, Medal, Obstacle, Scenario, Unit

P = TypeVar("P", Unit, Obstacle, Label, Edge)

_NEAR = 2
"""How many hexes off the board a stray piece is still drawn where it lies."""
_PARTS = ("paths", "edges", "obstacles", "zones", "units", "strays", "medals", "names", "credit")
_MAY_OVERHANG = (Depth.ZONE_NAME, Depth.PLACE_NAME, Depth.UNIT_NAME, Depth.MARK)


def _by_hex(pieces: Iterable[P]) -> dict[Hex, list[P]]:
    """An edge belongs to the first of its two hexes."""
    found: dict[Hex, list[P]] = {}
    for piece in pieces:
        if not isinstance(piece, Edge):
            found.setdefault(piece.at, []).append(piece)
        elif len(piece.between) == 2:
            found.setdefault(min(piece.between), []).append(piece)
    return found


class Sheet:
    def __init__(self, *, outline_void: bool = False, name_scale: float = 1) -> None:
        """`name_scale` enlarges the names of places and zones, for a map that is printed small."""
        self.scenario, self.rules = Scenario(), Rules()
        self.landscape = Landscape()
        self.strays: dict[Hex, int] = {}
        """Units far off the board are shown in rows below it: each one's hex there, and its index."""
        self._outline_void, self._name_scale = outline_void, name_scale
        self._is_blank = True
        self._reset()
        self._extent = self._measure()

    def _reset(self) -> None:
        board = self.scenario.board
        self._near = range(-_NEAR, board.rows + _NEAR), range(-2 * _NEAR, board.last_col + 2 * _NEAR + 1)
        self._parts: dict[str, Stacks] = {name: {} for name in _PARTS}
        self._pieces: dict[str, dict[Hex, list[Any]]] = {name: {} for name in _PARTS}
        self._counters: dict[tuple[object, ...], counters.Counter] = {}
        self._covered: set[Hex] = set()
        self.room = Room()
        """What units, medals and names have taken."""
        self._marks = {
            table: type_marks.marks_in(self.rules, table) for table in ("obstacles", "paths", "edges")
        }
        self.strays = {}

    def update(self, scenario: Scenario, rules: Rules) -> set[Hex]:
        """Switch to a scenario, and give the hexes that may look different."""
        old = self.scenario
        afresh = self._is_blank or scenario.board != old.board or rules != self.rules
        self.scenario, self.rules, self._is_blank = scenario, rules, False
        dirty = self.landscape.update(scenario, rules, afresh)
        if scenario.board != old.board:
            dirty.update(old.board.hexes())
        if afresh := afresh or scenario.sides != old.sides:
            dirty.update(self._covered, *self._parts.values())
            self._reset()
            old = Scenario()
        moved = self._update_parts(old, dirty)
        if afresh or moved or (scenario.labels, scenario.zones) != (old.labels, old.zones):
            for place in moved:
                self.room.put(place, self._footprint(place))
            self.room.clear_captions()
            moved |= self._replace("names", self._names())
            covered, self._covered = self._covered, _under_names(self._parts["names"])
            moved |= covered ^ self._covered
        if afresh or self._near_edge(moved) or not moved.isdisjoint(self._parts["names"]):
            self._extent = self._measure()
        return dirty | moved

    def _update_parts(self, old: Scenario, ground: set[Hex]) -> set[Hex]:
        """Update the pieces, given the hexes whose ground has changed. Returns the hexes that differ."""
        new = self.scenario
        # An obstacle turns to suit the ground and the unit in it.
        units = self._update_part("units", old, set(), self._near_units)
        moved = units | self._update_part("obstacles", old, ground | units, self.obstacles)
        moved |= self._update_part("edges", old, set(), self.edges)
        if new.units != old.units:
            moved |= self._replace("strays", self._line_up_strays())
        if new.medals != old.medals:
            moved |= self._replace("medals", self.medals(new.medals))
        if self._marks["paths"] and new.paths != old.paths:
            moved |= self._replace("paths", self._path_marks())
        if new.site != old.site or self.rules.art.credit:
            moved |= self._replace("credit", credit_stacks(new, self.rules.art.credit))
        if new.zones != old.zones:
            zones = ((zone, set(filter(self.is_near, zone.hexes))) for zone in new.zones)
            moved |= self._replace("zones", markers.zone_stacks(zones))
        return moved

    def _update_part(
        self, name: str, old: Scenario, others: set[Hex], make: Callable[[Any], Stacks]
    ) -> set[Hex]:
        """Redo a part on the hexes where its pieces have changed, and on some others."""
        before = after = self._pieces[name]
        changed: set[Hex] = set()
        if getattr(self.scenario, name) != getattr(old, name):
            after = self._pieces[name] = _by_hex(getattr(self.scenario, name))
            changed = differing(before, after)
        part, stale = self._parts[name], changed | (others & after.keys())
        drawn = {place: part.pop(place) for place in stale if place in part}
        fresh = make(piece for place in stale for piece in after.get(place, ()))
        part |= fresh
        return changed | differing(drawn, fresh)

    def _replace(self, name: str, stacks: Stacks) -> set[Hex]:
        before, self._parts[name] = self._parts[name], stacks
        return differing(before, stacks)

    def extent(self) -> QRectF:
        """The rectangle that holds the board and all that hangs over its edge."""
        return self._extent

    def _measure(self) -> QRectF:
        board = self.scenario.board
        extent = geometry.board_bounds(board).adjusted(-7, -7, 7, 9)
        for name, stacks in self._parts.items():
            for place in stacks if name == "names" else self._near_edge(stacks):
                for sprite in stacks[place]:
                    if sprite.depth in _MAY_OVERHANG or place not in board:
                        extent |= sprite.box.about(geometry.centre(place))
        return extent

    def _near_edge(self, hexes: Iterable[Hex]) -> list[Hex]:
        """The hexes from which something could hang over the board's edge."""
        board = self.scenario.board
        rows, cols = range(3, board.rows - 3), range(5, board.last_col - 4)
        return [place for place in hexes if place[0] not in rows or place[1] not in cols]

    def stack(self, place: Hex) -> Stack:
        """All that is drawn for a hex."""
        if place in self.landscape:
            found = self.landscape.sprites(place)
        else:
            found = [terrain.VOID_OUTLINE] if self._outline_void and place in self.scenario.board else []
        if place in self._covered:
            found = [
                s._replace(depth=Depth.COVERED_HEX_LABEL) if s.depth == Depth.HEX_LABEL else s for s in found
            ]
        for stacks in self._parts.values():
            if place in stacks:
                found += stacks[place]
        return tuple(found)

    def stacks(self, hexes: Iterable[Hex]) -> Stacks:
        return {place: self.stack(place) for place in sorted(hexes)}

    def is_near(self, place: Hex) -> bool:
        return place[0] in self._near[0] and place[1] in self._near[1]

    def units_at(self, place: Hex) -> list[Unit]:
        return self._pieces["units"].get(place, [])

    def counters_at(self, place: Hex) -> list[counters.Counter]:
        return [self._counter(unit) for unit in self.units_at(place)]

    def _footprint(self, place: Hex) -> Iterator[Box]:
        if place in self._parts["units"]:
            yield from counters.footprint(self.counters_at(place))
        yield from (
            markers.medal_box(each)
            for each in self._parts["medals"].get(place, ())
            if each.depth == Depth.MEDAL
        )

    def _names(self) -> Stacks:
        """Those of stacked units, of places and of zones, each where the earlier ones have left room."""
        found: Stacks = {}
        for place in sorted(
            at for at, here in self._pieces["units"].items() if len(here) > 1 and self.is_near(at)
        ):
            here = self.counters_at(place)
            for counter, spot in zip(here, counters.spots_of(here), strict=True):
                if counter.name:
                    add_sprite(found, place, captions.unit_name(counter.name, spot, self.room.near(place)))
        for place, words in sorted(self._texts(self.scenario.labels).items()):
            name = captions.place_name(words, self._foot(place), self.room.near(place), self._name_scale)
            add_sprite(found, place, name)
        for zone in self.scenario.zones:
            if zone.title and zone.kind != "board" and (group := set(filter(self.is_near, zone.hexes))):
                place, colour = markers.name_hex(group), zone_colour(zone.kind)
                add_sprite(
                    found,
                    place,
                    captions.zone_name(zone.title, colour, self.room.near(place), self._name_scale),
                )
        return found

    def _path_marks(self) -> Stacks:
        """Where a stretch crosses every other side."""
        found: Stacks = {}
        for path in (path for path in self.scenario.paths if path.type in self._marks["paths"]):
            for place, sides in list(exits_of([path]).items())[::2]:
                if self.is_near(place):
                    at = geometry.polar(60 * min(sides), 35) if sides else QPointF()
                    add_sprite(
                        found,
                        place,
                        type_marks.mark_sprite("paths", self._marks["paths"][path.type], at.x(), at.y()),
                    )
        return found

    def _near_units(self, units: Iterable[Unit]) -> Stacks:
        return self.units(unit for unit in units if self.is_near(unit.at))

    def _line_up_strays(self) -> Stacks:
        board, units, drawn = self.scenario.board, self.scenario.units, self._parts["units"]
        strays = [index for index, unit in enumerate(units) if unit.at not in drawn]
        self.strays = {}
        if not strays:
            return {}
        top = max([board.rows - 1, *(place.row for place in drawn)]) + 2
        for turn, index in enumerate(strays):
            down, across = divmod(turn, board.columns - 1)
            self.strays[Hex(top + down, 2 * across + board.is_short(top + down))] = index
        stacks = {at: counters.stack([self._counter(units[index])]) for at, index in self.strays.items()}
        add_sprite(stacks, min(stacks), captions.tag("Off the map", "#b8352b", -62))
        return stacks

    def _counter(self, unit: Unit) -> counters.Counter:
        key = unit.side, unit.type, unit.badge, unit.figures, unit.name, unit.country, unit.squad
        if key not in self._counters:
            self._counters[key] = counters.counter_of(self.scenario, self.rules, unit, unit.side)
        return self._counters[key]

    # Sprites for any pieces, whether they are the scenario's or a preview's

    def units(self, units: Iterable[Unit]) -> Stacks:
        return {
            place: counters.stack([self._counter(unit) for unit in here])
            for place, here in _by_hex(units).items()
        }

    def obstacles(self, pieces: Iterable[Obstacle]) -> Stacks:
        stacks: Stacks = {}
        for place, here in _by_hex(piece for piece in pieces if self.is_near(piece.at)).items():
            marks = dict.fromkeys(filter(None, (self._marks["obstacles"].get(piece.type) for piece in here)))
            stacks[place] = (
                *(self._obstacle(piece, here[:index].count(piece)) for index, piece in enumerate(here)),
                *(
                    type_marks.mark_sprite("obstacles", mark, -9 * (n % 3), 16 * (n % 3))
                    for n, mark in enumerate(marks)
                ),
            )
        return stacks

    def _obstacle(self, piece: Obstacle, earlier: int) -> Sprite:
        """It is set off from the `earlier` ones like it in its hex, so that they can be counted."""
        kind, board = self.rules.obstacles.get(piece.type), self.scenario.board
        look, name = (kind.look, kind.name) if kind else ("", piece.type)
        x, y, turn = 0.0, (0.0, 9.0, -9.0)[earlier % 3], 0.0
        if look in obstacles.CROSSINGS:
            spot, bearing = self.landscape.crossing(piece.at)
            x, y, turn = spot.x(), spot.y(), bearing - 90
            has_ends = piece.ends or (kind and kind.open_at_ends)
            if has_ends and (ends := deck_ends(self.scenario, piece)):
                # A deck from corner to corner lies across the two sides that it does not reach.
                across = min(set(Direction) - ends, default=0)
                x, y, turn = 0.0, 0.0, 60.0 * min(ends) - 90 if len(ends) < 4 else 60.0 * across
        elif look in obstacles.FACING:
            occupants = self.units_at(piece.at)
            owner = self.scenario.side(piece.side or (occupants[-1].side if occupants else ""))
            # With no owner it faces the farther edge, or on a beach, the sea.
            at_top = (
                owner.seat == "top" if owner else board.face == "beach" or 2 * piece.at.row < board.rows - 1
            )
            turn = 180 * at_top
        photo = photo_of(self.rules, "obstacles", piece.type, board.face)
        return Sprite(
            Depth.OBSTACLE, obstacles.paint, (look, name, photo, self.landscape.palette, x, y, turn)
        )

    def edges(self, pieces: Iterable[Edge]) -> Stacks:
        stacks: Stacks = {}
        for edge in pieces:
            if len(edge.between) == 2:
                one, other = sorted(edge.between)
                side = one.direction_to(other)
                if side is not None and self.is_near(one):
                    stacks[one] = stacks.get(one, ()) + self.edge_sprites(edge.type, side)
        return stacks

    def edge_sprites(self, edge_type: str, side: int) -> Stack:
        look = self.rules.edges[edge_type].look if edge_type in self.rules.edges else ""
        depth = Depth.STREAM if look == "stream" else Depth.EDGE
        sprite = Sprite(depth, edges.paint, (look, self.landscape.palette, side))
        mark, at = self._marks["edges"].get(edge_type), geometry.polar(60 * side, geometry.HALF_WIDTH)
        return (sprite, type_marks.mark_sprite("edges", mark, at.x(), at.y())) if mark else (sprite,)

    def medals(self, pieces: Iterable[Medal]) -> Stacks:
        placed = ((medal, set(filter(self.is_near, medal.at))) for medal in pieces)
        return markers.medal_stacks(self.scenario, placed, has_objectives(self.rules))

    def labels(self, labels: Iterable[Label]) -> Stacks:
        return {
            at: (captions.place_name(words, self._foot(at)),) for at, words in self._texts(labels).items()
        }

    def _texts(self, labels: Iterable[Label]) -> dict[Hex, str]:
        placed = _by_hex(label for label in labels if self.is_near(label.at))
        return {place: "\n".join(label.text for label in here) for place, here in placed.items()}

    def _foot(self, place: Hex) -> float | None:
        """How far down a hex the pieces in it reach, if it has any."""
        units = self.units_at(place)
        if len(units) == 1 and units[0].name:
            return name_plates.plate_for(units[0].name).box.bottom() + 0.5
        return counters.FOOT if units or place in self._pieces["obstacles"] else None


def _under_names(names: Stacks) -> set[Hex]:
    """The hexes whose labels a place name runs over."""
    return {
        place.shifted(rows, cols)
        for place, stack in names.items()
        for sprite in stack
        if sprite.depth == Depth.PLACE_NAME
        for rows, cols in _labels_under(sprite)
    }


@lru_cache(maxsize=4096)
def _labels_under(name: Sprite) -> list[tuple[int, int]]:
    """The steps to the hexes whose labels it runs over."""
    box = captions.covered_by(name)
    rows = range(
        math.ceil((box.top + 33) / geometry.ROW_HEIGHT),
        math.floor((box.bottom + 40) / geometry.ROW_HEIGHT) + 1,
    )
    cols = range(
        math.ceil((box.left - 8) / geometry.HALF_WIDTH), math.floor((box.right + 8) / geometry.HALF_WIDTH) + 1
    )
    return [(row, col) for row in rows for col in cols if (row + col) % 2 == 0]
