"""Counting a scenario's forces, and the pieces that it takes from a designer's boxes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from hexwright.schema.base.data import EMPTY, freeze
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import Record, entry
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.board import VOID
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario, Side, Troops


@dataclass(frozen=True)
class TypeTotal:
    """A side's units of one type and badge."""

    troops: Troops
    name: str
    unit_class: str
    set_up: int
    to_come: int
    figures: int

    @property
    def units(self) -> int:
        return self.set_up + self.to_come


@dataclass(frozen=True)
class Force:
    side: Side
    totals: tuple[TypeTotal, ...]

    @property
    def units(self) -> int:
        return sum(part.units for part in self.totals)

    @property
    def figures(self) -> int:
        return sum(part.figures for part in self.totals)


def forces(scenario: Scenario, rules: Rules) -> list[Force]:
    """Each side's units, reinforcements included, in the order in which the rules list their types."""
    return [Force(side, tuple(_totals(scenario, rules, side.id))) for side in scenario.sides]


def _totals(scenario: Scenario, rules: Rules, side_id: str) -> Iterator[TypeTotal]:
    set_up = [unit for unit in scenario.units if unit.side == side_id]
    to_come = [troops for group in scenario.reinforcements if group.side == side_id for troops in group.units]
    placed = Counter((unit.type, unit.badge) for unit in set_up)
    members: dict[tuple[str, str], list[Troops]] = {}
    for troops in (*set_up, *to_come):
        members.setdefault((troops.type, troops.badge), []).append(troops)
    order = {name: position for position, name in enumerate(rules.units)}
    for key in sorted(members, key=lambda key: (order.get(key[0], len(order)), key)):
        sample = Troops(type=key[0], badge=key[1])
        kind, badge = unit_type_of(rules, sample), rules.badges.get(sample.badge)
        name = f"{kind.name} ({badge.name})" if badge and not badge.changes else kind.name
        figures = sum(troops.figures or kind.figures for troops in members[key])
        yield TypeTotal(sample, name, kind.unit_class, placed[key], len(members[key]) - placed[key], figures)


@dataclass(frozen=True, kw_only=True)
class Inventory(Record):
    """What a designer owns. The defaults are one base box."""

    figures: Mapping[str, int] = entry(
        freeze({"infantry": 42, "armor": 24, "artillery": 6}),
        "Figures of each class that one side has.",
        title="Figures a side",
    )
    tiles: int = entry(44, "Terrain tiles of all kinds.", title="Terrain tiles", high=99_999)
    obstacles: int = entry(36, "Wire, sandbags, hedgehogs and the like, for both sides together.")
    fixed: int = entry(4, "Tiles for the fixed obstacles.", title="Fixed obstacles")
    fixed_types: tuple[str, ...] = entry(
        ("bridge", "bunker"), "The obstacles that are tiles.", title="Which are fixed", refers="obstacle"
    )
    medals: int = entry(10, "Medals to mark objectives with.")
    badges: int = entry(14, "Badges for special units.")
    limits: Mapping[str, int] = entry(
        EMPTY, "The most that you have of any one terrain, path, obstacle or badge.", title="Of one kind"
    )


@dataclass(frozen=True)
class Need:
    """How many of some piece a scenario takes."""

    piece: str
    needed: int
    owned: int

    @property
    def short(self) -> int:
        return max(0, self.needed - self.owned)


def needs(scenario: Scenario, rules: Rules, inventory: Inventory) -> list[Need]:
    """Every kind of piece that the scenario uses, against what the inventory has."""
    found = []
    badges: Counter[str] = Counter()
    for force in forces(scenario, rules):
        figures: Counter[str] = Counter()
        for part in force.totals:
            figures[part.unit_class] += part.figures
            if part.troops.badge:
                badges[part.troops.badge] += part.units
        found += [
            Need(f"{force.side.title}: {arm} figures", count, inventory.figures.get(arm, 0))
            for arm, count in figures.items()
        ]
    tiles = Counter(_tiles(scenario).values())
    obstacles = Counter(obstacle.type for obstacle in scenario.obstacles)
    fixed = sum(obstacles[name] for name in set(inventory.fixed_types))
    # A unit that leaves by an exit is its own token.
    medals = sum(medal.worth for medal in scenario.medals if medal.kind != "exit")
    found += [
        Need("Terrain tiles", tiles.total(), inventory.tiles),
        Need("Obstacles", obstacles.total() - fixed, inventory.obstacles),
        Need("Fixed obstacles", fixed, inventory.fixed),
        Need("Medals", medals, inventory.medals),
        Need("Badges", badges.total(), inventory.badges),
    ]
    used = tiles + obstacles + badges
    types = {**rules.badges, **rules.obstacles, **rules.paths, **rules.terrain}
    found += [
        Need(types[name].name if name in types else name, used[name], owned)
        for name, owned in inventory.limits.items()
    ]
    return [need for need in found if need.needed]


def _tiles(scenario: Scenario) -> dict[Hex, str]:
    """The tile on each hex that has one: its terrain, or else the path that runs through it."""
    board, legend = scenario.board, scenario.map.legend
    tiles = {
        stop: path.type
        for path in scenario.paths
        for stop in path.route
        if isinstance(stop, Hex) and scenario.on_map(stop)
    }
    for row, symbols in enumerate(scenario.map.rows[: board.rows]):
        bare = (None, VOID, board.ground(row))
        for place, symbol in zip(board.row_hexes(row), symbols, strict=False):
            if legend.get(symbol) not in bare:
                tiles[place] = legend[symbol]
    return tiles
