"""Where a row's units go: onto hexes, into a deployment zone, or into a reinforcement group."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hexwright.schema.base.filenames import unused
from hexwright.schema.base.hexes import Hex, disc, labels
from hexwright.schema.base.problems import likely, quoted
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.stacking import Stacking
from hexwright.schema.formats.coordinates import LatLon, parse_position
from hexwright.schema.formats.forces.headings import words_of
from hexwright.schema.formats.forces.rows import ArrivalCell, Row, RowError
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Group, Scenario, Side, Troops, Unit, Zone, ZoneKind

_FARTHEST = 6
"""A formation spreads no more hexes than this from its position."""
_LEAST_DEPTH = 2


@dataclass(frozen=True)
class Room:
    """What the rules say of where units can stand."""

    stacking: int
    is_barred: Callable[[Troops, Hex], bool]


class Spot(NamedTuple):
    hexes: tuple[Hex, ...] = ()
    is_exact: bool = False
    """The row names hexes, not a place to gather round."""
    zone: Zone | None = None


def hexes_named(text: str, board: Board) -> list[Hex]:
    """The hexes of `G5`, `g-5` or `G5, H5`. There are none if the text says anything else."""
    words = re.split(r"[\s,;/+&]+", re.sub(r"\b([A-Za-z]{1,2})[ -](?=\d)", r"\1", text).strip(",; "))
    hexes = [place for word in words if (place := board.parse(word))]
    return hexes if len(hexes) == len(words) else []


def spot_of(row: Row, scenario: Scenario) -> Spot:
    pair = f"{row['latitude']}; {row['longitude']}" if row["latitude"] or row["longitude"] else ""
    text = row["hex"] or row["position"] or pair or row["zone"]
    if not text:
        return Spot()
    zones = {words_of(name): zone for zone in scenario.zones for name in (zone.name, zone.id) if name}
    if words_of(text) in zones:
        return Spot(zone=zones[words_of(text)])
    names = {words_of(label.text): label.at for label in scenario.labels if scenario.on_map(label.at)}
    if words_of(text) in names:
        return Spot((names[words_of(text)],))
    if hexes := hexes_named(text, scenario.board):
        if outside := [place for place in hexes if not scenario.on_map(place)]:
            last = scenario.board.row_hexes(scenario.board.rows - 1)[-1]
            raise RowError(f"{labels(outside[:3])} is not on the map, which runs from A1 to {last.label}.")
        return Spot(tuple(hexes), is_exact=True)
    if position := parse_position(text):
        return Spot((_hex_of(position, scenario),))
    if text == pair:
        raise RowError(
            f"The latitude {quoted(row['latitude'])} and longitude {quoted(row['longitude'])} are not both numbers."
        )
    guess = likely(text, [label.text for label in scenario.labels] + [zone.title for zone in scenario.zones])
    hint = f"Did you mean {quoted(guess)}?" if guess else "Write it as G5, or as 50.015 11.52."
    raise RowError(f"{quoted(text)} is not a hex, a position, or a place or zone on the map. {hint}")


def _hex_of(position: LatLon, scenario: Scenario) -> Hex:
    if not (site := scenario.site):
        raise RowError(
            "It gives a latitude and longitude, but the map was not made from real ground. Give a hex."
        )
    from hexwright.schema.formats.geo.grid import hex_at
    from hexwright.schema.formats.geo.projection import Projection

    def on_map(place: LatLon) -> Hex | None:
        if abs(place.latitude) > 90 or abs(place.longitude) > 180:
            return None
        found = hex_at(Projection(site).point_of(place), scenario.board)
        return found if scenario.on_map(found) else None

    if found := on_map(position):
        return found
    swapped = on_map(LatLon(*position[::-1]))
    hint = "The two numbers look swapped: latitude comes first."
    middle = f"The map lies round {LatLon(site.latitude, site.longitude)}."
    raise RowError(f"The position {position} is off the map. {hint if swapped else middle}")


class Placer:
    """Each method adds a row's units and says where they went, or raises `RowError` and adds nothing."""

    def __init__(self, scenario: Scenario, room: Room, reserved: Iterable[Hex]) -> None:
        """`reserved` are the hexes that rows name, which no other row may spread into."""
        self._scenario, self._room, self._reserved = scenario, room, set(reserved)
        self._stacking = Stacking(rules_for(scenario), room.stacking)
        self._units = list(scenario.units)
        self._crowd = Counter(unit.at for unit in scenario.units if not unit.squad.aboard)
        self._holder = {unit.at: unit.side for unit in scenario.units}
        self._zones = list(scenario.zones)
        self._groups: dict[tuple[str, ArrivalCell, str], list[Troops]] = {}
        self._home_zones: dict[str, int] = {}
        self._lines: dict[str, deque[Hex]] = {}
        """Each side's half of the map from its edge forwards, less the hexes at the start that are full."""

    def _put(self, side: Side, troops: Sequence[Troops], hexes: Sequence[Hex]) -> str:
        for each, place in zip(troops, hexes, strict=True):
            self._units.append(Unit(at=place, side=side.id, **vars(each)))
            self._crowd[place] += 1
            self._holder[place] = side.id
        return labels(dict.fromkeys(hexes))

    def on(self, side: Side, troops: Sequence[Troops], hexes: Sequence[Hex]) -> str:
        """One on each of these very hexes."""
        new = [Unit(at=place, side=side.id, **vars(each)) for each, place in zip(troops, hexes, strict=True)]
        for place in dict.fromkeys(hexes):
            stack = [unit for unit in (*self._units, *new) if unit.at == place and not unit.squad.aboard]
            if self._holder.get(place, side.id) != side.id or not self._stacking.holds(stack):
                raise RowError(f"{place.label} has no room for another unit.")
        return self._put(side, troops, hexes)

    def near(self, side: Side, troops: Sequence[Troops], spot: Spot) -> str:
        """On the nearest free hexes, abreast first, and then to the rear."""
        hexes, rear = spot.hexes, 1 if side.seat == "bottom" else -1
        if spot.is_exact:
            self._reserved.difference_update(hexes)

        def order(place: Hex) -> tuple[int, int, int]:
            nearest = min(hexes, key=place.distance)
            return place.distance(nearest), abs(place.row - nearest.row), -rear * place.row

        around = dict.fromkeys(place for centre in hexes for place in disc(centre, _FARTHEST))
        return self._among(side, troops, sorted(around, key=order), f"near {hexes[0].label}")

    def along_edge(self, side: Side, troops: Sequence[Troops]) -> str:
        if side.id not in self._lines:
            board = self._scenario.board
            rows = map(board.row_hexes, self._rows_from(side)[: max(1, board.rows // 2)])
            middle_first = (sorted(row, key=lambda at: abs(2 * at.col - board.last_col)) for row in rows)
            self._lines[side.id] = deque(place for row in middle_first for place in row)
        line = self._lines[side.id]
        while line and self._crowd[line[0]]:
            line.popleft()
        return self._among(side, troops, line, "in its half of the map")

    def _among(self, side: Side, troops: Sequence[Troops], hexes: Iterable[Hex], where: str) -> str:
        empty = (at for at in hexes if not (self._crowd[at] or at in self._reserved))
        free = (at for at in empty if self._is_open(troops[0], at))
        chosen = [place for _, place in zip(troops, free, strict=False)]
        if len(chosen) < len(troops):
            raise RowError(f"There is no room for {len(troops)} more {where}. Make each unit stand for more.")
        # Numbered units then read from left to right.
        return self._put(side, troops, sorted(chosen, key=lambda at: (at.col, at.row)))

    def _is_open(self, troops: Troops, place: Hex) -> bool:
        return self._scenario.on_map(place) and not self._room.is_barred(troops, place)

    def _rows_from(self, side: Side) -> range:
        return range(self._scenario.board.rows)[:: -1 if side.seat == "bottom" else 1]

    def later(self, side: Side, troops: Sequence[Troops], coming: ArrivalCell, spot: Spot) -> str:
        """Into the group that comes in this way, at this spot."""
        zone = spot.zone
        if spot.hexes:
            hexes = spot.hexes
            if not spot.is_exact:
                hexes = tuple(filter(self._scenario.on_map, disc(hexes[0], 1)))
            kinds: dict[str | None, ZoneKind] = {"deploy": "deployment", "paradrop": "drop"}
            kind = kinds.get(coming.how, "entry")
            same = (it for it in self._zones if (it.kind, it.side, it.hexes) == (kind, side.id, hexes))
            zone = next(same, None) or self._new_zone(side, kind, hexes)
        elif coming.how == "deploy" and not zone:
            zone = self._home_zone(side)
        self._groups.setdefault((side.id, coming, zone.id if zone else ""), []).extend(troops)
        where = f" at {spot.hexes[0].label}" if spot.hexes else f" in {spot.zone.title}" if spot.zone else ""
        return _in_words(coming) + where

    def _new_zone(self, side: Side, kind: ZoneKind, hexes: tuple[Hex, ...]) -> Zone:
        name = unused(f"{side.id}-{kind}", {zone.id for zone in self._zones})
        self._zones.append(Zone(id=name, name=f"{side.title} {kind}", kind=kind, side=side.id, hexes=hexes))
        return self._zones[-1]

    def _home_zone(self, side: Side) -> Zone:
        if side.id in self._home_zones:
            return self._zones[self._home_zones[side.id]]
        own = (zone for zone in self._scenario.zones if (zone.kind, zone.side) == ("deployment", side.id))
        if zone := next(own, None):
            return zone
        self._home_zones[side.id] = len(self._zones)
        return self._new_zone(side, "deployment", ())

    def _rows_for(self, side: Side, troops: list[Troops]) -> tuple[Hex, ...]:
        """Enough rows from a side's edge to leave its player a choice."""
        hexes: list[Hex] = []
        board, free = self._scenario.board, 0
        for depth, row in enumerate(self._rows_from(side)[: max(1, board.rows // 2)]):
            if depth >= _LEAST_DEPTH and free >= 1.5 * len(troops):
                break
            hexes += filter(self._scenario.on_map, board.row_hexes(row))
            free += sum(not self._crowd[at] and self._is_open(troops[0], at) for at in board.row_hexes(row))
        return tuple(sorted(hexes))

    def scenario(self) -> Scenario:
        scenario, zones = self._scenario, list(self._zones)
        sides, groups = {side.id: side for side in scenario.sides}, list(scenario.reinforcements)
        for (side_id, coming, zone_id), troops in self._groups.items():
            if (index := self._home_zones.get(side_id)) is not None and zones[index].id == zone_id:
                zones[index] = replace(zones[index], hexes=self._rows_for(sides[side_id], troops))
            words = _in_words(coming)
            groups.append(
                Group(
                    id=unused("-".join((side_id, *words_of(words))), {group.id for group in groups}),
                    name=f"{sides[side_id].title}: {words}",
                    side=side_id,
                    arrives=coming.how or "turn",
                    turn=coming.turn,
                    needs=coming.needs,
                    zone=zone_id,
                    units=tuple(troops),
                )
            )
        return changed(scenario, units=tuple(self._units), zones=tuple(zones), reinforcements=tuple(groups))


def _in_words(coming: ArrivalCell) -> str:
    turn = f"turn {coming.turn}"
    words = {
        "deploy": "deployment",
        "paradrop": f"paradrop on {turn}",
        "roll": f"roll {coming.needs}+ from {turn}",
    }
    return words.get(coming.how or "", turn)
