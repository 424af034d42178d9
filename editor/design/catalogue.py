"""The items that the rules in force offer, and the item that lies on a hex."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, get_args

from hexwright.editor.canvas import Pointer
from hexwright.editor.design import items
from hexwright.editor.design.aim import border_near, unit_under
from hexwright.editor.design.bench import Bench
from hexwright.editor.design.items import Item
from hexwright.schema.board import VOID
from hexwright.schema.data import EMPTY
from hexwright.schema.edits.entries import indices_at
from hexwright.schema.edits.erasing import top_layer
from hexwright.schema.features import has_objectives, has_squads
from hexwright.schema.hexes import NOWHERE
from hexwright.schema.model import MedalKind, Unit, ZoneKind
from hexwright.schema.rules import Rules

UNIT_KEYS = 9


class Shelf(NamedTuple):
    title: str
    items: list[Item]
    sided: bool = False
    """Whether its items are for the side that the palette is set to."""


def shelves(bench: Bench) -> list[Shelf]:
    rules, scenario = bench.rules, bench.scenario
    terrain = [items.TerrainItem(kind) for kind in rules.terrain if kind != VOID]
    lines = [*map(items.PathItem, rules.paths), *map(items.EdgeItem, rules.edges)]
    medals = [items.MedalItem(kind, bench.side) for kind in get_args(MedalKind)]
    zones = [items.ZoneItem(kind, bench.side) for kind in get_args(ZoneKind)]
    highest = max((kind.height for kind in rules.terrain.values()), default=0)
    goals = Shelf("Medals", list(medals), sided=True)
    if has_objectives(rules):
        goals = Shelf("Objectives", [items.ObjectiveItem.of("victory"), items.ObjectiveItem.of("command")])
    return [
        Shelf("Terrain", [*terrain, items.VoidItem(), items.LabelItem()]),
        Shelf("Levels", [items.LevelItem(level) for level in range(highest + 1) if has_squads(rules)]),
        Shelf("Paths and edges", list(lines)),
        Shelf("Obstacles", [items.ObstacleItem(kind) for kind in rules.obstacles]),
        *(Shelf(side.title, list(units_for(rules, side.id))) for side in scenario.sides),
        Shelf("Badges", [items.BadgeItem(badge) for badge in rules.badges]),
        goals,
        Shelf("Zones", list(zones), sided=True),
    ]


def key_for(bench: Bench, item: Item) -> str:
    """The number key that takes up a unit, if it is among the first on its shelf."""
    keyed = (
        list(units_for(bench.rules, item.unit.side))[:UNIT_KEYS] if isinstance(item, items.UnitItem) else []
    )
    return str(keyed.index(item) + 1) if item in keyed else ""


def units_for(rules: Rules, side: str) -> Iterator[Item]:
    """Each type, and then the first type that each badge with rules is meant for, wearing it."""
    for kind in rules.units:
        yield items.UnitItem(Unit(side=side, type=kind))
    for name, badge in rules.badges.items():
        wearers = [kind for kind, unit in rules.units.items() if unit.unit_class in badge.classes]
        if (badge.changes or badge.abilities.specialization) and wearers:
            yield items.UnitItem(Unit(side=side, type=wearers[0], badge=name))


def item_under(bench: Bench, pointer: Pointer) -> Item | None:
    """The item that would make what lies on top under the pointer."""
    scenario, place = bench.scenario, pointer.hex
    if place not in scenario.board:
        return None
    border = border_near(pointer)
    if edge := next((edge for edge in scenario.edges if frozenset(edge.between) == border), None):
        return items.EdgeItem(edge.type)
    layer = top_layer(scenario, place, [layer for layer in bench.shown_layers if layer != "edges"])
    if layer is None or layer == "terrain":
        return items.TerrainItem(scenario.terrain_at(place)) if scenario.on_map(place) else items.VoidItem()
    top = getattr(scenario, layer)[indices_at(scenario, layer, place)[-1]]
    match layer:
        case "units":
            top = scenario.units[unit_under(scenario, pointer)]
            return items.UnitItem(replace(top, at=NOWHERE, name="", m44=EMPTY, extra=EMPTY))
        case "medals" if has_objectives(bench.rules):
            return items.ObjectiveItem.of(top.control.role)
        case "medals":
            return items.MedalItem(top.kind, top.side)
        case "zones":
            return items.ZoneItem(top.kind, top.side, top.id)
        case "obstacles":
            return items.ObstacleItem(top.type)
        case "paths":
            return items.PathItem(top.type)
        case _:
            return items.LabelItem()
