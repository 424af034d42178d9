"""A scenario as sprites by hex. The canvas caches their pixels; a picture file gets them as vectors."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import TypeVar

from PySide6.QtCore import QRectF

from hexwright.editor.art import captions, counters, edges, geometry, medals, obstacles, terrain
from hexwright.editor.art.geometry import sides_where
from hexwright.editor.art.landscape import Landscape
from hexwright.editor.art.palette import PALETTES, zone_colour
from hexwright.editor.art.sprites import Depth, Sprite, Stack
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Edge, Label, Medal, Obstacle, Scenario, Unit, Zone
from hexwright.schema.rules import Rules

Stacks = dict[Hex, Stack]
P = TypeVar("P", Unit, Obstacle, Label)

_NEAR = 2
"""How many hexes off the board a stray piece is still drawn where it lies."""


def _by_hex(pieces: Iterable[P]) -> dict[Hex, list[P]]:
    found: dict[Hex, list[P]] = {}
    for piece in pieces:
        found.setdefault(piece.at, []).append(piece)
    return found


def _add(stacks: Stacks, place: Hex, sprite: Sprite) -> None:
    stacks[place] = (*stacks.get(place, ()), sprite)


class Sheet:
    def __init__(self, *, outline_void: bool = False) -> None:
        self.scenario, self.rules = Scenario(), Rules()
        self.landscape = Landscape()
        self._outline_void = outline_void
        self._is_blank = True
        self._parts: dict[str, Stacks] = {}
        self._counters: dict[tuple[object, ...], counters.Counter] = {}
        self._covered: set[Hex] = set()
        self._extent = self._measure()

    def update(self, scenario: Scenario, rules: Rules) -> Stacks:
        """Take on a scenario, and give the new sprites of every hex that may have changed."""
        old = self.scenario
        afresh = self._is_blank or scenario.board != old.board or rules != self.rules
        self.scenario, self.rules, self._is_blank = scenario, rules, False
        if afresh or scenario.sides != old.sides:
            self._counters.clear()
        dirty = self.landscape.update(scenario, rules, afresh)
        if scenario.board != old.board:
            dirty.update(old.board.hexes())
        # Each part of the drawing, the fields that it is made from, and how.
        parts: tuple[tuple[str, tuple[str, ...], Callable[[], Stacks]], ...] = (
            ("edges", (), lambda: self.edges(scenario.edges)),
            ("obstacles", ("sides", "units", "map", "paths"), lambda: self.obstacles(scenario.obstacles)),
            ("zones", (), lambda: self.zones(scenario.zones)),
            ("units", ("sides",), self._placed_units),
            ("medals", ("sides",), lambda: self.medals(scenario.medals)),
            ("labels", ("units",), lambda: self.labels(scenario.labels)),
        )
        moved: set[Hex] = set()
        for name, others, make in parts:
            sources = attrgetter(name, *others)
            if afresh or sources(scenario) != sources(old):
                before, after = self._parts.get(name, {}), make()
                moved.update(p for p in before.keys() | after.keys() if before.get(p) != after.get(p))
                self._parts[name] = after
        if afresh or moved:
            covered, self._covered = self._covered, _under_names(self._parts["labels"])
            moved |= covered ^ self._covered
            self._extent = self._measure()
        return {place: self._stack(place) for place in dirty | moved}

    def extent(self) -> QRectF:
        """The rectangle that holds the board and all that hangs over its edge."""
        return self._extent

    def _measure(self) -> QRectF:
        board = self.scenario.board
        extent = geometry.board_bounds(board).adjusted(-7, -7, 7, 9)
        rows, cols = range(3, board.rows - 3), range(5, board.last_col - 4)
        for stacks in self._parts.values():
            for place, stack in stacks.items():
                if place.row in rows and place.col in cols:
                    continue
                for sprite in stack:
                    if sprite.depth >= Depth.ZONE_NAME or place not in board:
                        extent |= sprite.box.about(geometry.centre(place))
        return extent

    def _stack(self, place: Hex) -> Stack:
        if place in self.landscape:
            found = self.landscape.sprites(place)
        else:
            found = [terrain.VOID_OUTLINE] if self._outline_void and place in self.scenario.board else []
        if place in self._covered:
            found = [
                s._replace(depth=Depth.COVERED_HEX_LABEL) if s.depth == Depth.HEX_LABEL else s for s in found
            ]
        for stacks in self._parts.values():
            found += stacks.get(place, ())
        return tuple(found)

    def is_near(self, place: Hex) -> bool:
        board = self.scenario.board
        return (
            -_NEAR <= place.row < board.rows + _NEAR and -2 * _NEAR <= place.col <= board.last_col + 2 * _NEAR
        )

    def _placed_units(self) -> Stacks:
        """The units. Those that lie far off the board wait in rows below it."""
        board, units = self.scenario.board, self.scenario.units
        stacks = self.units(unit for unit in units if self.is_near(unit.at))
        strays = [unit for unit in units if not self.is_near(unit.at)]
        top = max([board.rows - 1, *(place.row for place in stacks)]) + 2 if strays else 0
        for index, unit in enumerate(strays):
            place = Hex(top + index // board.columns, 2 * (index % board.columns))
            stacks[place] = counters.stack([self._counter(unit)])
        if strays:
            _add(stacks, Hex(top, 0), captions.tag("Off the map", "#b8352b", -44))
        return stacks

    def _counter(self, unit: Unit) -> counters.Counter:
        key = unit.side, unit.type, unit.badge, unit.figures, unit.name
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
        occupants = {unit.at: unit.side for unit in self.scenario.units}
        return {
            place: tuple(self._obstacle(piece, occupants) for piece in here)
            for place, here in _by_hex(pieces).items()
            if self.is_near(place)
        }

    def _obstacle(self, piece: Obstacle, occupants: Mapping[Hex, str]) -> Sprite:
        kind, board = self.rules.obstacles.get(piece.type), self.scenario.board
        look, name = (kind.look, kind.name) if kind else ("", f"{piece.type}?")
        x = y = turn = 0.0
        if look in obstacles.CROSSINGS:
            spot, bearing = self.landscape.crossing(piece.at)
            x, y, turn = spot.x(), spot.y(), bearing - 90
        elif look in obstacles.FACING:
            owner = self.scenario.side(piece.side or occupants.get(piece.at, ""))
            # With no owner it faces the farther edge, or on a beach, the sea.
            at_top = (
                owner.seat == "top" if owner else board.face == "beach" or 2 * piece.at.row < board.rows - 1
            )
            turn = 180 * at_top
        return Sprite(Depth.OBSTACLE, obstacles.paint, (look, name, PALETTES[board.face], x, y, turn))

    def edges(self, pieces: Iterable[Edge]) -> Stacks:
        stacks: Stacks = {}
        for edge in pieces:
            if len(edge.between) == 2:
                one, other = sorted(edge.between)
                side = one.direction_to(other)
                if side is not None and self.is_near(one):
                    _add(stacks, one, self.edge_sprite(edge.type, side))
        return stacks

    def edge_sprite(self, edge_type: str, side: int) -> Sprite:
        look = self.rules.edges[edge_type].look if edge_type in self.rules.edges else ""
        depth = Depth.STREAM if look == "stream" else Depth.EDGE
        return Sprite(depth, edges.paint, (look, PALETTES[self.scenario.board.face], side))

    def medals(self, pieces: Iterable[Medal]) -> Stacks:
        stacks: Stacks = {}
        for medal in pieces:
            group = {place for place in medal.at if self.is_near(place)}
            ribbon = medals.ribbon_of(self.scenario, medal.side)
            outer = {place: geometry.ALL_SIDES ^ sides_where(place, group.__contains__) for place in group}
            for place in _landmarks(group):
                index = sum(sprite.depth == Depth.MEDAL for sprite in stacks.get(place, ()))
                details = medal.kind, ribbon, medal.worth, index
                _add(stacks, place, Sprite(Depth.MEDAL, medals.paint_placed, details))
            if len(group) > 1:
                for place, outside in outer.items():
                    _add(stacks, place, Sprite(Depth.MEDAL_GROUP, medals.paint_group, (outside,)))
        return stacks

    def zones(self, zones: Iterable[Zone]) -> Stacks:
        stacks: Stacks = {}
        for zone in zones:
            group, colour = {place for place in zone.hexes if self.is_near(place)}, zone_colour(zone.kind)
            for place in group:
                outside = geometry.ALL_SIDES ^ sides_where(place, group.__contains__)
                _add(stacks, place, Sprite(Depth.ZONE, medals.paint_zone, (colour, zone.kind, outside)))
            if group and zone.title:
                top = sorted(place for place in group if place.row == min(group).row)
                place = top[(len(top) - 1) // 2]
                earlier = sum(sprite.depth == Depth.ZONE_NAME for sprite in stacks[place])
                _add(stacks, place, captions.tag(zone.title, colour, -38 + 19 * (earlier % 5)))
        return stacks

    def labels(self, labels: Iterable[Label]) -> Stacks:
        occupied = {unit.at for unit in self.scenario.units}
        return {
            place: (captions.place_name("\n".join(label.text for label in here), place in occupied),)
            for place, here in _by_hex(labels).items()
            if self.is_near(place)
        }


def _under_names(names: Stacks) -> set[Hex]:
    """The hexes whose labels a place name runs over: those in the row below, as far as it is wide."""
    return {
        place.shifted(1, cols)
        for place, (name,) in names.items()
        for cols in (-3, -1, 1, 3)
        if abs(cols) * geometry.HALF_WIDTH < name.box.right + 4
    }


def _landmarks(group: set[Hex]) -> list[Hex]:
    """The middle hex of each unbroken part of a group."""
    found = []
    for part in geometry.unbroken_parts(group):
        row, col = (sum(values) / len(part) for values in zip(*part, strict=True))
        found.append(min(sorted(part), key=lambda place: 3 * (place.row - row) ** 2 + (place.col - col) ** 2))
    return found
