"""Warns of units and entries that are walled in, and of objectives and exits that a side can never reach."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from hexwright.engine.base.words import in_a_sentence, listed
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.movement import step
from hexwright.engine.checks.openings import Openings, openings_of
from hexwright.engine.core import plugins
from hexwright.engine.core.arrivals import Column
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.hexes import labels
from hexwright.schema.base.problems import Problem, quoted
from hexwright.schema.model.features import has_objectives

_POCKET = 7
"""So few hexes are a trap even if the enemy may come within range of them."""
_IN_THE_WAY = "impassable ground is in the way."


def problems(setup: Setup) -> list[Problem]:
    # A plug-in's units may move in any way.
    if plugins.package_of("combat", setup.rules.combat.use) != "hexwright":
        return []
    # Reading all the rules for what they can open is slow, and few maps need it.
    suspected = any(_Regions(setup, Openings()).problems())
    return list(_Regions(setup, openings_of(setup)).problems()) if suspected else []


class _Regions:
    """Where units could ever get to, with no other unit in their way."""

    def __init__(self, setup: Setup, openings: Openings) -> None:
        self.setup, self.grid, self._openings = setup, setup.grid, openings
        self._known: dict[tuple[int, str, int], tuple[int, list[int]]] = {}
        self._columns = {number: column for column in setup.arrivals.columns for number in column.pieces}
        self._levels = [(self.grid.all, self.grid.all)]
        """Each height, with the heights that are one step from it."""
        self._in_squads = setup.rules.combat.use == "firepower"
        if self._in_squads:
            at = setup.ground.masks_by(lambda tile: tile.height)
            self._levels = [(at[n], at[n] | at.get(n - 1, 0) | at.get(n + 1, 0)) for n in at]
        self._carried = [0, 0]
        for piece in setup.pieces:
            if piece.kind.stats and piece.kind.stats.carries:
                self._carried[piece.side] |= self._of_piece(piece)
        self._territory = [self._of_side(side) for side in (0, 1)]
        medals = self.grid.mask(place for medal in setup.scenario.medals for place in medal.at)
        self._aims = [medals | setup.exits[side] | self._territory[1 - side] for side in (0, 1)]

    def _ground_for(self, piece: Piece) -> tuple[int, list[int]]:
        """The hexes that a unit can enter, and the separate parts of them that are known so far."""
        ground, unit_class = self.setup.ground, piece.kind.unit_class
        key = (piece.side, unit_class, self._openings.for_troops(piece.troops))
        if key not in self._known:
            usual = ground.passability[unit_class].passable & ~ground.closed[piece.side]
            opened = key[2] | self._openings.cleared(ground, unit_class)
            self._known[key] = (usual | opened & ~ground.void, [])
        return self._known[key]

    def _from(self, piece: Piece, start: int) -> int:
        passable, parts = self._ground_for(piece)
        region = 0
        start |= self._openings.landings & passable
        while rest := start & ~region:
            first = rest & -rest
            if not (part := next((each for each in parts if each & first), 0)):
                part = self._flood(piece, first, passable)
                parts += [part] * bool(first & passable)
            region |= part
        is_squad = piece.kind.stats and not piece.kind.stats.vehicle
        return region | self._carried[piece.side] * bool(is_squad and region & self._carried[piece.side])

    def _flood(self, piece: Piece, start: int, passable: int) -> int:
        edges = self.setup.ground.edges
        links = edges.passable[piece.kind.unit_class] if edges.between else None
        if links and self._in_squads:
            # There, a road goes through a wall.
            cache, paths = self.setup.ground.board_cache, self.setup.rules.paths
            for name in (name for name in cache.networks if name in paths and not paths[name].lays):
                links = tuple(map(or_, links, cache.road(name, 0).links))
        seen = ring = start
        while ring:
            onward = (step(self.grid, ring & level, links) & near for level, near in self._levels)
            ring = reduce(or_, onward) & passable & ~seen
            seen |= ring
        return seen

    def _stays(self, piece: Piece) -> bool:
        """Whether it is meant not to move, as a gun in a bunker is."""
        is_fixed = piece.hex != OFF and piece.kind.unit_class in self.setup.ground.tiles[piece.hex].fixes
        return is_fixed or not piece.kind.move

    def _entry(self, piece: Piece, column: Column) -> int:
        drift = column.group.scatter if column.group.arrives == "paradrop" else 0
        return self.grid.widened(column.entry, drift) & self._ground_for(piece)[0]

    def _of_piece(self, piece: Piece) -> int:
        column = self._columns.get(piece.number)
        start = self._entry(piece, column) if column else 1 << piece.hex
        return start if self._stays(piece) else self._from(piece, start)

    def _of_side(self, side: int) -> int:
        setup = self.setup
        if setup.command.recruits(side):
            return self.grid.all
        pieces = [piece for piece in setup.pieces if piece.side == side]
        regions = list(map(self._of_piece, pieces))
        if setup.sides[side].hq.decks:
            # Strategy cards may bring more.
            entry = self._zones("entry", side) or setup.own_edges[side]
            regions += [self._from(piece, entry & self._ground_for(piece)[0]) for piece in pieces]
        return reduce(or_, regions, 0)

    def _zones(self, kind: str, side: int) -> int:
        zones, own = self.setup.scenario.zones, ("", self.setup.sides[side].id)
        return self.grid.mask(at for z in zones if z.kind == kind and z.side in own for at in z.hexes)

    def _is_emplaced(self, piece: Piece) -> bool:
        """Whether it is a gun that has been set up in cover, which needs no way out."""
        types = self.setup.ground.tiles[piece.hex].types if piece.hex != OFF else ()
        return not piece.kind.move_and_battle and any(kind.cover for kind in types)

    def _is_trap(self, piece: Piece, region: int) -> bool:
        """Whether a unit that cannot leave some hexes is out of the battle, or as good as."""
        size, aims = region.bit_count(), self._aims[piece.side]
        if self._is_emplaced(piece) and self.grid.widened(region, len(piece.kind.dice)) & aims:
            return False
        if size == 1 or region & aims or not self._territory[1 - piece.side]:
            return size == 1
        # Ships and trains keep to their own ground, however little of it there is.
        if self.setup.ground.passability[piece.kind.unit_class].home:
            return False
        if size <= _POCKET or piece.kind.stats:
            return size <= _POCKET
        return not self.grid.widened(region, len(piece.kind.dice)) & aims

    def problems(self) -> Iterator[Problem]:
        yield from self._units()
        numbers = {id(group): number for number, group in enumerate(self.setup.scenario.reinforcements)}
        for column in self.setup.arrivals.columns:
            yield from self._group(column, ("reinforcements", numbers[id(column.group)]))
        yield from self._entries()
        yield from self._medals()
        yield from self._exits()

    def _units(self) -> Iterator[Problem]:
        numbers = {id(unit): number for number, unit in enumerate(self.setup.scenario.units)}
        for piece in self.setup.pieces:
            if piece.hex == OFF or self._stays(piece) or piece.troops.squad.aboard:
                continue
            # One that stands where it may not is told of already.
            stands = self._ground_for(piece)[0] >> piece.hex & 1
            if stands and self._is_trap(piece, region := self._of_piece(piece)):
                place, size = self.grid.hexes[piece.hex], region.bit_count()
                fate = "move" if size == 1 else f"leave the {size} hexes that it starts among"
                message = (
                    f"{piece.troops.name or piece.kind.name} at {place.label} is walled in, and can never "
                    f"{fate}. Move it, or open a way out."
                )
                path = ("units", numbers[id(piece.troops)], "at")
                yield Problem("warning", "walled-in", message, path, place)

    def _traps(self, piece: Piece, entry: int) -> int:
        """Those of some hexes from which a unit would never get into the battle."""
        found = 0
        while entry:
            region = self._from(piece, entry & -entry)
            found |= entry & region * self._is_trap(piece, region)
            entry &= ~region
        return found

    def _group(self, column: Column, path: KeyPath) -> Iterator[Problem]:
        setup, group = self.setup, column.group
        name, zone = f"The group {quoted(group.title)}", setup.scenario.zone(group.zone)
        pieces = (setup.pieces[number] for number in column.pieces)
        kinds = {p.kind: p for p in pieces if not (self._stays(p) or p.troops.squad.aboard)}
        entries = {kind: self._entry(piece, column) for kind, piece in kinds.items()}
        traps = {kind: found for kind in kinds if (found := self._traps(kinds[kind], entries[kind]))}
        # Elsewhere a player has a wide choice of hexes, and will not pick a trap.
        caught = [kind for kind in traps if traps[kind] == entries[kind] or (zone and zone.kind == "entry")]
        if caught:
            places = self.grid.places(reduce(or_, map(traps.__getitem__, caught)))
            who = listed(dict.fromkeys(map(in_a_sentence, caught)))
            message = (
                f"{name} is walled in: its {who} can never leave its entry at {labels(places[:5])}. "
                "Move the entry, or open a way out."
            )
            yield Problem("warning", "walled-in-entry", message, (*path, "zone"), places[0])
        taken, reach = setup.zones.get(group.taken, 0), self._territory[column.side]
        if group.arrives == "zone-taken" and taken and not taken & reach:
            message = f"{name} waits for a zone that its side can never reach: {_IN_THE_WAY}"
            place = self.grid.hexes[members(taken)[0]]
            yield Problem("warning", "zone-out-of-reach", message, (*path, "taken"), place)

    def _entries(self) -> Iterator[Problem]:
        """Entry zones with no group of their own, where cards or an event may bring on any unit."""
        setup = self.setup
        used = {group.zone for group in setup.scenario.reinforcements}
        for number, zone in enumerate(setup.scenario.zones):
            if zone.kind != "entry" or zone.id in used:
                continue
            own = (p for p in setup.pieces if zone.side in ("", setup.sides[p.side].id))
            traps = ways = 0
            for piece in {(p.side, p.kind.unit_class): p for p in own}.values():
                entry = setup.zones[zone.id] & self._ground_for(piece)[0]
                found = self._traps(piece, entry)
                traps, ways = traps | found, ways | entry & ~found
            if places := self.grid.places(traps & ~ways):
                message = (
                    f"The entry zone {quoted(zone.title)} is walled in at {labels(places[:5])}: "
                    "a unit that comes on there can never leave. Move the entry, or open a way out."
                )
                yield Problem("warning", "walled-in-entry", message, ("zones", number, "hexes"), places[0])

    def _medals(self) -> Iterator[Problem]:
        scenario, is_kept = self.setup.scenario, has_objectives(self.setup.rules)
        for number, medal in enumerate(scenario.medals):
            needed = 1 if is_kept or medal.kind in ("majority", "exit") else medal.hold
            if needed > len(medal.at) or not all(map(scenario.on_map, medal.at)):
                continue
            for side, reach in zip(self.setup.sides, self._territory, strict=True):
                wants = medal.side in ("", side.id) and not (is_kept and medal.control.owner == side.id)
                if wants and reach and (self.grid.mask(medal.at) & reach).bit_count() < needed:
                    message = (
                        f"The {'objective' if is_kept else 'medal'} at {labels(medal.at[:3])} "
                        f"cannot be reached by any {side.title} unit: {_IN_THE_WAY}"
                    )
                    path = ("medals", number, "at")
                    yield Problem("warning", "medal-out-of-reach", message, path, medal.at[0])

    def _exits(self) -> Iterator[Problem]:
        setup = self.setup
        for number, zone in enumerate(setup.scenario.zones):
            sides = [n for n, side in enumerate(setup.sides) if zone.side in ("", side.id)]
            reach = reduce(or_, (self._territory[side] for side in sides), 0)
            hexes = setup.zones[zone.id] & ~setup.ground.void
            if zone.kind == "exit" and hexes and reach and not hexes & reach:
                whose = f"{setup.scenario.side_title(zone.side)} unit".strip()
                message = f"The exit {quoted(zone.title)} cannot be reached by any {whose}: {_IN_THE_WAY}"
                place = self.grid.places(hexes)[0]
                yield Problem("warning", "zone-out-of-reach", message, ("zones", number, "hexes"), place)
