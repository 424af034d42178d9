"""Carrying units, obstacles, labels, medals and zones to a new board on the same ground."""

from collections.abc import Collection, Iterable

from hexwright.schema.base.hexes import NOWHERE, Hex, disc
from hexwright.schema.base.records import changed
from hexwright.schema.edits.entries import Thing, hexes_of
from hexwright.schema.edits.losses import Losses
from hexwright.schema.edits.objectives import medal_on, zone_on
from hexwright.schema.formats.geo.regridding import Regrid, outward
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Label, Medal, Obstacle, Scenario, Unit, Zone
from hexwright.schema.model.underlays import plane_point

_OTHER_GROUND, _OFF_ITS_BRIDGE = 0.45, 1.2
"""How much further, in hexes, a piece goes to stay on its kind of ground."""
_AT_RIM = 0.9
"""Ground that is so near to a hex's centre is not yet off the board."""


class Carrier:
    def __init__(
        self, regrid: Regrid, rules: Rules, losses: Losses, own_obstacles: Collection[Obstacle]
    ) -> None:
        """The new board has its terrain and the import's bridges, but not yet the designer's `own_obstacles`."""
        self._regrid, self._rules, self._losses = regrid, rules, losses
        self._old, self._new = regrid.old, regrid.new
        self._own_bridges = self._bridges(own_obstacles)
        self._old_bridges, self._new_bridges = (self._bridges(it.obstacles) for it in (self._old, self._new))
        # All that stood on a hex stays together, and no unit lands on another.
        self._places: dict[Hex, Hex | None] = {}
        self._taken: set[Hex | None] = set()
        pieces = dict.fromkeys(thing.at for thing in (*self._old.units, *own_obstacles))
        for place in sorted(pieces, key=lambda place: (place not in self._old_bridges, self._offset(place))):
            self._places[place] = self._best(place, self._taken)
            self._taken.add(self._places[place])

    def _bridges(self, obstacles: Iterable[Obstacle]) -> set[Hex]:
        types = self._rules.obstacles
        return {it.at for it in obstacles if it.type in types and types[it.type].opens}

    def _is_barred(self, scenario: Scenario, place: Hex) -> bool:
        kind = self._rules.terrain.get(scenario.terrain_at(place))
        return bool(kind and kind.impassable)

    def _offset(self, place: Hex, to: Hex | None = None) -> float:
        """How far an old hex's ground is from the centre of a new one: by default, the one that it is in."""
        regrid = self._regrid
        return round(abs(plane_point(to or regrid.hex(place)) - regrid.point(plane_point(place))), 2)

    def _best(self, place: Hex, taken: Collection[Hex | None] = ()) -> Hex | None:
        old, new, middle = self._old, self._new, self._regrid.hex(place)
        if not any(near in new.board and self._offset(place, near) < _AT_RIM for near in disc(middle, 1)):
            return None
        was_barred, is_own_bridge = self._is_barred(old, place), place in self._own_bridges

        def suits(near: Hex) -> bool:
            if is_own_bridge and was_barred:
                return self._is_barred(new, near) and near not in self._new_bridges
            is_open = not self._is_barred(new, near) or near in self._new_bridges
            return is_open or (was_barred and place not in self._old_bridges)

        def cost(near: Hex) -> float:
            is_off_bridge = place in self._old_bridges and near not in self._new_bridges
            return (
                _OTHER_GROUND * (new.terrain_at(near) != old.terrain_at(place))
                + _OFF_ITS_BRIDGE * is_off_bridge
            )

        free = (near for near in disc(middle, 2) if new.on_map(near) and near not in taken and suits(near))
        return self._regrid.nearest(place, free, cost)

    def _place(self, place: Hex, taken: Collection[Hex | None] = ()) -> Hex | None:
        return place if place == NOWHERE else self._places.get(place) or self._best(place, taken)

    def piece(self, thing: Unit | Obstacle | Label) -> Iterable[Thing]:
        if to := self._place(thing.at, () if isinstance(thing, Label) else self._taken):
            return (changed(thing, at=to) if to != thing.at else thing,)
        self._losses.thing(thing, [thing.at])
        return ()

    def medal(self, medal: Medal) -> Iterable[Thing]:
        hexes = self._at_edge(medal.at) if medal.kind == "exit" else []
        if not hexes:
            found: dict[Hex, Hex | None] = {}
            for place in medal.at:
                found[place] = self._place(place, found.values())
            hexes = self._kept(medal, found)
        return (medal_on(medal, hexes),) if hexes or not medal.at else ()

    def zone(self, zone: Zone) -> Iterable[Thing]:
        hexes = self._at_edge(zone.hexes) if zone.kind in ("entry", "exit") else []
        if not hexes:
            hexes = self._kept(zone, {place: self._regrid.hex(place) for place in zone.hexes})
            hexes += filter(self._new.on_map, self._regrid.area(hexes_of(zone)))
        return zone_on(self._old, zone, hexes)

    def _kept(self, thing: Thing, found: dict[Hex, Hex | None]) -> list[Hex]:
        if gone := [place for place, to in found.items() if not (to and self._new.on_map(to))]:
            self._losses.thing(thing, gone)
        return [to for to in found.values() if to and self._new.on_map(to)]

    def _at_edge(self, hexes: Collection[Hex]) -> list[Hex]:
        """A way on or off the board stays at its edge. Nothing if these hexes were not all at one."""
        if not all(outward(self._old.board, place) for place in hexes):
            return []
        is_dry = not any(self._is_barred(self._old, place) for place in hexes)

        def cost(near: Hex) -> float:
            return 2 * (is_dry and self._is_barred(self._new, near))

        return [self._regrid.at_edge(place, cost) for place in hexes]
