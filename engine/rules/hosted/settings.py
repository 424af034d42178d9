"""An event's numbers, and its factions and places as they are compiled."""

from functools import cached_property
from typing import Any, NamedTuple

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.hosted.squads import SquadRoller
from hexwright.schema.base.hexes import middle_of
from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.scenario import Zone


@record
class EventSettings(Record):
    seats: int = entry(8, "How many players are at the table at once.", low=1, high=40)
    bots: int = entry(12, "How many bots play a game that has no referee.", low=1, high=200)
    combined_fire: bool = entry(
        False, "Fresh friends may join in an attack, and lose their own action by it."
    )
    rally_points: int = entry(3, "How many rally points are placed at random.", high=20)
    rally_zone: str = entry("", "The zone that they are placed in. Left out, anywhere.", refers="zone")
    supply_cost: int = entry(1, "Points for a roll on the supply table.", high=99)
    replacement_cost: int = entry(15, "Points to replace all of a squad's lost figures.", high=999)


class Board(NamedTuple):
    zone: Zone
    centre: int


class EventRules:
    def __init__(self, setup: Setup, settings: EventSettings) -> None:
        self.setup, self.settings = setup, settings
        self.factions: list[str] = ["", ""]
        """The id of each side's faction, if it has one."""
        for place, (name, faction) in enumerate(setup.rules.factions.items()):
            side = setup.side_numbers.get(faction.side, -1) if faction.side else place
            if side in (0, 1) and not self.factions[side]:
                self.factions[side] = name
        rules = setup.rules
        self.rollers = [SquadRoller(rules, rules.factions[name]) if name else None for name in self.factions]

    def roller(self, side: int) -> SquadRoller:
        found = self.rollers[side]
        assert found is not None
        return found

    def zones(self, kind: str, side: int) -> list[Zone]:
        """Those of a kind that a side may use."""
        scenario, name = self.setup.scenario, self.setup.sides[side].id
        return [
            zone
            for zone in scenario.zones
            if zone.kind == kind and zone.side in ("", name) and any(map(scenario.on_map, zone.hexes))
        ]

    @cached_property
    def land(self) -> int:
        """The mask of the hexes that are on the map."""
        return self.setup.grid.all & ~self.setup.ground.void

    @cached_property
    def boards(self) -> list[list[Board]]:
        """Where each side can aim a drop. With no boards, the whole map is one."""
        grid, found = self.setup.grid, []
        for side in (0, 1):
            whole = Zone(id="map", name="The map", hexes=tuple(grid.places(self.land)))
            zones = self.zones("board", side) or [whole]
            places = ([*filter(self.setup.scenario.on_map, zone.hexes)] for zone in zones)
            centres = (grid.number(middle_of(each)) if each else OFF for each in places)
            found.append([Board(*pair) for pair in zip(zones, centres, strict=True)])
        return found

    @cached_property
    def entries(self) -> list[int]:
        """The mask of where each side can come on: its entry zones, or else its own edge."""
        setup = self.setup
        return [
            setup.grid.mask(place for zone in self.zones("entry", side) for place in zone.hexes) & self.land
            or setup.arrivals.edge(side) & self.land
            for side in (0, 1)
        ]

    @cached_property
    def rally_ground(self) -> tuple[int, int, int]:
        """The masks of where a rally point is best put, may well be put, and could be put at all."""
        setup, grid, scenario = self.setup, self.setup.grid, self.setup.scenario
        kinds = [setup.rules.units[m.faction.unit] for m in self.rollers if m and m.faction.supply]
        free = setup.zones.get(self.settings.rally_zone, self.land) & self.land if kinds else 0
        for kind in kinds:
            free &= setup.ground.passability[kind.unit_class].passable
        wet = setup.ground.mask(lambda tile: tile.types[0].no_digging and not tile.types[0].stats.building)
        objectives = grid.mask(place for medal in scenario.medals for place in medal.at)
        entries = grid.mask(place for zone in scenario.zones if zone.kind == "entry" for place in zone.hexes)
        rim = grid.mask(place for place in grid.numbers if not all(map(scenario.on_map, place.neighbours())))
        good = free & ~(wet | objectives | entries)
        return good & ~grid.spread(rim), good, free

    def place_in_words(self, place: int) -> str:
        """`M7, on board 4 west`: players at a real table find a hex by its board."""
        grid, zones = self.setup.grid, self.setup.scenario.zones
        there = (z.title for z in zones if z.kind == "board" and self.setup.zones[z.id] >> place & 1)
        board = next(there, "") if place != OFF else ""
        return grid.label(place) + f" ({board})" * bool(board)


def rules_of(game: Game) -> EventRules:
    command: Any = game.command
    found: EventRules = command.event
    return found
