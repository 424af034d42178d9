"""Where a row's units go: onto hexes, into a deployment zone, or into a reinforcement group."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from hexwright.schema.base.filenames import unused
from hexwright.schema.base.hexes import Hex, disc, labels
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.stacking import Stacking
from hexwright.schema.formats.forces.headings import words_of
from hexwright.schema.formats.forces.places import Spot
from hexwright.schema.formats.forces.rows import ArrivalCell, RowError
from hexwright.schema.model.scenario import Group, Scenario, Side, Troops, Unit, Zone, ZoneKind

_FARTHEST = 6
"""A formation spreads no more hexes than this from its position."""
_LEAST_DEPTH = 2
_SMALL_ZONE = 7
"""A zone of no more hexes than this is kept clear for the units that come into it."""


@dataclass(frozen=True)
class Room:
    """What the rules say of where units can stand."""

    stacking: int
    is_barred: Callable[[Troops, Hex], bool]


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
        self._kept_clear: set[Hex] = set()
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
        self._reserved.difference_update(hexes)

        def order(place: Hex) -> tuple[int, int, int, int]:
            nearest = min(hexes, key=place.distance)
            along = 0 if spot.is_exact else hexes.index(nearest)
            return place.distance(nearest), along, abs(place.row - nearest.row), -rear * place.row

        around = dict.fromkeys(place for centre in hexes for place in disc(centre, _FARTHEST))
        return self._among(side, troops, sorted(around, key=order), f"near {hexes[0].label}")

    def along_edge(self, side: Side, troops: Sequence[Troops]) -> str:
        if side.id not in self._lines:
            board = self._scenario.board
            rows = map(board.row_hexes, self._rows_from(side)[: max(1, board.rows // 2)])
            middle_first = (sorted(row, key=lambda at: abs(2 * at.col - board.last_col)) for row in rows)
            self._lines[side.id] = deque(
                at for row in middle_first for at in row if at not in self._kept_clear
            )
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

    def later(
        self, side: Side, troops: Sequence[Troops], coming: ArrivalCell, spot: Spot, name: str = ""
    ) -> str:
        """Into the group that comes in this way, at this spot. `name` is what the row calls it."""
        zone = spot.zone
        if spot.hexes:
            hexes = spot.hexes
            if not spot.is_exact:
                around = dict.fromkeys(at for centre in hexes for at in disc(centre, 1))
                hexes = spot.entry or tuple(filter(self._scenario.on_map, around))
                hexes = tuple(at for at in hexes if self._is_open(troops[0], at)) or hexes
            kinds: dict[str | None, ZoneKind] = {"deploy": "deployment", "paradrop": "drop"}
            kind = kinds.get(coming.how, "entry")
            same = (it for it in self._zones if (it.kind, it.side, it.hexes) == (kind, side.id, hexes))
            zone = next(same, None) or self._new_zone(side, kind, hexes, name if spot.entry else "")
        elif coming.how == "deploy" and not zone:
            zone = self._home_zone(side)
        if zone and (spot.hexes or spot.zone) and len(zone.hexes) <= _SMALL_ZONE:
            self._kept_clear.update(zone.hexes)
        self._groups.setdefault((side.id, coming, zone.id if zone else ""), []).extend(troops)
        where = f" at {spot.hexes[0].label}" if spot.hexes else f" in {spot.zone.title}" if spot.zone else ""
        return _in_words(coming) + where

    def _new_zone(self, side: Side, kind: ZoneKind, hexes: tuple[Hex, ...], title: str = "") -> Zone:
        name = unused(f"{side.id}-{kind}", {zone.id for zone in self._zones})
        title = title if title[:1].isalpha() else f"{side.title} {kind}"
        if title.lower().removeprefix("the ") in ("north", "south", "east", "west"):
            title += " edge"
        self._zones.append(Zone(id=name, name=title, kind=kind, side=side.id, hexes=hexes))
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
            more = [
                at for at in board.row_hexes(row) if self._scenario.on_map(at) and at not in self._kept_clear
            ]
            hexes += more
            free += sum(not self._crowd[at] and self._is_open(troops[0], at) for at in more)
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
