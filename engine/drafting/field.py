"""The map as the two sides of an attack see it: the start line, and how far everything is from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.engine.board.tiles import Tile
from hexwright.engine.board.travel import connected, rings
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.hexes import Hex, middle_of
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.rules import UnitType
from hexwright.schema.model.scenario import Obstacle, Scenario, Troops

_LINE_DEPTH = 2
_SHORTEST_LINE = 4
_DEEPEST_ADVANCE = 9
"""On a deep board the start line is no more rows than this from the middle of the defence."""


class Formation(NamedTuple):
    """Units that are still to be set up, and belong together."""

    side: str
    name: str
    troops: tuple[Troops, ...]
    near: tuple[Hex, ...] = ()
    """Where history puts it, the likeliest hex first."""


class Field:
    def __init__(self, scenario: Scenario, attacker: str, formations: Sequence[Formation]) -> None:
        self.scenario, self.formations = scenario, formations
        self.setup = setup = assemble(scenario)
        self.grid, self.ground = setup.grid, setup.ground
        self.attacker = setup.sides[setup.side_numbers[attacker]]
        self.defender = setup.sides[1 - setup.side_numbers[attacker]]
        self.hexes = list(filter(scenario.on_map, scenario.board.hexes()))
        classes = Counter(self.kind(each).unit_class for each in self.troops(attacker))
        self.marching = max(classes or ["infantry"], key=classes.__getitem__)
        """The attackers' commonest class, which must be able to reach the objectives."""
        self.region = self._region()
        self.start_line = self._start_line()
        self.steps = self.steps_to(self.start_line)
        """From the start line, for each hex that can be reached."""

    def steps_to(self, places: Sequence[Hex]) -> dict[Hex, int]:
        """For the attackers, from each hex that has a way there."""
        found = enumerate(rings(self.ground, self.marching, self.grid.mask(places)))
        return {place: steps for steps, ring in found for place in self.grid.places(ring)}

    def kind(self, troops: Troops) -> UnitType:
        return unit_type_of(self.setup.rules, troops)

    def tile(self, place: Hex) -> Tile:
        return self.ground.tiles[self.grid.number(place)]

    def troops(self, side: str) -> list[Troops]:
        """All of a side's, reinforcements included."""
        groups = (*self.formations, *((it.side, "", it.units, ()) for it in self.scenario.reinforcements))
        placed = [unit for unit in self.scenario.units if unit.side == side]
        return [*placed, *(each for owner, _, troops, _ in groups if owner == side for each in troops)]

    def given_places(self, side: str) -> list[Hex]:
        """Where the table puts a side at the start, once for each unit."""
        near = (it.near[0] for it in self.formations if it.side == side and it.near for _ in it.troops)
        return [*(unit.at for unit in self.scenario.units if unit.side == side), *near]

    def depth(self, place: Hex) -> int:
        """Rows from the attacker's edge."""
        return place.row if self.attacker.seat == "top" else self.scenario.board.rows - 1 - place.row

    def can_stand(self, place: Hex, unit_class: str) -> bool:
        """Whether a unit can be there, and fight."""
        tile = self.tile(place)
        return not (tile.barred_by(unit_class) or tile.disarms(unit_class) or any(tile.hazards))

    def is_wet(self, place: Hex) -> bool:
        return any(self.tile(place).terrain == path.lays for path in self.setup.rules.paths.values())

    def regions(self, unit_class: str) -> Iterator[int]:
        left = self.ground.passability[unit_class].passable
        while left:
            yield (region := connected(self.ground, unit_class, left & -left))
            left &= ~region

    def crossing(self) -> Obstacle | None:
        """Over a river that cuts the attackers off from much of the map, as near to the middle as can be."""
        kinds = [id_ for id_, kind in self.setup.rules.obstacles.items() if kind.opens]
        beyond = max(
            (it for it in self.regions(self.marching) if it != self.region), key=int.bit_count, default=0
        )
        between = self.grid.spread(self.region) & self.grid.spread(beyond)
        hexes = list(filter(self.is_wet, self.grid.places(between)))
        if not (kinds and hexes):
            return None
        middle = middle_of(self.hexes)
        return Obstacle(at=min(hexes, key=middle.distance), type="ford" if "ford" in kinds else kinds[0])

    def _region(self) -> int:
        """The ground that the attackers can move over, where water divides the map."""
        own, theirs = (self.grid.mask(self.given_places(it.id)) for it in (self.attacker, self.defender))
        rear = self.grid.mask(at for at in self.hexes if self.depth(at) < _LINE_DEPTH)

        def merit(region: int) -> tuple[int, ...]:
            is_roomy = 4 * region.bit_count() >= len(self.hexes)
            return *(is_roomy and bool(region & mask) for mask in (own, theirs, rear)), region.bit_count()

        return max(self.regions(self.marching), key=merit, default=0)

    def _start_line(self) -> list[Hex]:
        given = self.given_places(self.attacker.id)
        free = sum(len(it.troops) for it in self.formations if it.side == self.attacker.id and not it.near)
        if given and not free:
            return list(dict.fromkeys(given))
        dry = [at for at in self.grid.places(self.region) if self.can_stand(at, self.marching)]
        rows = self.scenario.board.rows
        first = max(0, rows * 3 // 4 - _DEEPEST_ADVANCE)
        for back in range(first, rows):
            line = [at for at in dry if first <= self.depth(at) < back + _LINE_DEPTH]
            if len(line) >= max(_SHORTEST_LINE, free):
                return [*line, *given]
        return [*dry, *given]
