"""A scenario as sprites by hex. The canvas caches their pixels; a picture file gets them as vectors."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6.QtCore import QRectF

from hexwright.editor.art import captions, counters, edges, geometry, markers, name_plates, obstacles, terrain
from hexwright.editor.art.credit import credit_stacks
from hexwright.editor.art.landscape import Landscape
from hexwright.editor.art.palette import PALETTES
from hexwright.editor.art.sprites import Depth, Sprite, Stack, Stacks, add_sprite, differing
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.features import has_objectives
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Edge, Label, Medal, Obstacle, Scenario, Unit

P = TypeVar("P", Unit, Obstacle, Label, Edge)

_NEAR = 2
"""How many hexes off the board a stray piece is still drawn where it lies."""
_PARTS = ("edges", "obstacles", "zones", "units", "strays", "medals", "labels", "credit")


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
    def __init__(self, *, outline_void: bool = False) -> None:
        self.scenario, self.rules = Scenario(), Rules()
        self.landscape = Landscape()
        self.strays: dict[Hex, int] = {}
        """Units far off the board are shown in rows below it: each one's hex there, and its index."""
        self._outline_void = outline_void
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
        if afresh or moved:
            covered, self._covered = self._covered, _under_names(self._parts["labels"])
            moved |= covered ^ self._covered
        if afresh or self._near_edge(moved):
            self._extent = self._measure()
        return dirty | moved

    def _update_parts(self, old: Scenario, ground: set[Hex]) -> set[Hex]:
        """Update the pieces, given the hexes whose ground has changed. Returns the hexes that differ."""
        new = self.scenario
        # An obstacle turns to suit the ground and the unit in it, and a name makes room for both.
        units = self._update_part("units", old, set(), self._near_units)
        standing = units | self._update_part("obstacles", old, ground | units, self.obstacles)
        moved = standing | self._update_part("labels", old, standing, self.labels)
        moved |= self._update_part("edges", old, set(), self.edges)
        if new.units != old.units:
            moved |= self._replace("strays", self._line_up_strays())
        if new.medals != old.medals:
            moved |= self._replace("medals", self.medals(new.medals))
        if new.site != old.site:
            moved |= self._replace("credit", credit_stacks(new))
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
        for stacks in self._parts.values():
            for place in self._near_edge(stacks):
                for sprite in stacks[place]:
                    if sprite.depth >= Depth.ZONE_NAME or place not in board:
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

    def leader_at(self, place: Hex) -> int | None:
        """Which of a hex's two units is the other's leader, if one is."""
        return counters.leader_among([self._counter(unit).is_leader for unit in self.units_at(place)])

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
        key = unit.side, unit.type, unit.badge, unit.figures, unit.name, unit.squad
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
        return {
            place: tuple(self._obstacle(piece, here[:index].count(piece)) for index, piece in enumerate(here))
            for place, here in _by_hex(pieces).items()
            if self.is_near(place)
        }

    def _obstacle(self, piece: Obstacle, earlier: int) -> Sprite:
        """It is set off from the `earlier` ones like it in its hex, so that they can be counted."""
        kind, board = self.rules.obstacles.get(piece.type), self.scenario.board
        look, name = (kind.look, kind.name) if kind else ("", f"{piece.type}?")
        x, y, turn = 0.0, (0.0, 9.0, -9.0)[earlier % 3], 0.0
        if look in obstacles.CROSSINGS:
            spot, bearing = self.landscape.crossing(piece.at)
            x, y, turn = spot.x(), spot.y(), bearing - 90
        elif look in obstacles.FACING:
            occupants = self.units_at(piece.at)
            owner = self.scenario.side(piece.side or (occupants[-1].side if occupants else ""))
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
                    add_sprite(stacks, one, self.edge_sprite(edge.type, side))
        return stacks

    def edge_sprite(self, edge_type: str, side: int) -> Sprite:
        look = self.rules.edges[edge_type].look if edge_type in self.rules.edges else ""
        depth = Depth.STREAM if look == "stream" else Depth.EDGE
        return Sprite(depth, edges.paint, (look, PALETTES[self.scenario.board.face], side))

    def medals(self, pieces: Iterable[Medal]) -> Stacks:
        placed = ((medal, set(filter(self.is_near, medal.at))) for medal in pieces)
        return markers.medal_stacks(self.scenario, placed, has_objectives(self.rules))

    def labels(self, labels: Iterable[Label]) -> Stacks:
        return {
            place: (captions.place_name("\n".join(label.text for label in here), self._foot(place)),)
            for place, here in _by_hex(labels).items()
            if self.is_near(place)
        }

    def _foot(self, place: Hex) -> float | None:
        """How far down a hex the pieces in it reach, if it has any."""
        units = self.units_at(place)
        if names := [unit.name for unit in units if unit.name]:
            return max(name_plates.plate_for(name).box.bottom() for name in names) + 0.5
        return counters.FOOT if units or place in self._pieces["obstacles"] else None


def _under_names(names: Stacks) -> set[Hex]:
    """The hexes whose labels a place name runs over: those in the row below, as far as it is wide."""
    return {
        place.shifted(1, cols)
        for place, (name,) in names.items()
        if name.box.bottom > geometry.ROW_HEIGHT + captions.HEX_LABEL_BOX.top + 8
        for cols in (-3, -1, 1, 3)
        if abs(cols) * geometry.HALF_WIDTH < name.box.right + 4
    }
