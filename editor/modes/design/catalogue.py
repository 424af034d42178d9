"""The items that the rules in force offer, and the item that lies on a hex."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, get_args

from hexwright.editor.canvas.tool import Pointer
from hexwright.editor.modes.design.hit_testing import border_near, unit_under
from hexwright.editor.modes.design.items.base import Item
from hexwright.editor.modes.design.items.ground import (
    EdgeItem,
    LabelItem,
    LevelItem,
    ObstacleItem,
    PathItem,
    TerrainItem,
    VoidItem,
)
from hexwright.editor.modes.design.items.objectives import MedalItem, ObjectiveItem, ZoneItem
from hexwright.editor.modes.design.items.troops import BadgeItem, UnitItem
from hexwright.editor.modes.design.state import DesignState
from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.hexes import NOWHERE
from hexwright.schema.edits.entries import indices_at
from hexwright.schema.edits.erasing import top_layer
from hexwright.schema.model.board import VOID
from hexwright.schema.model.features import has_objectives, has_squads
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import MedalKind, Unit, ZoneKind

UNIT_KEYS = 9


class Category(NamedTuple):
    title: str
    items: list[Item]
    sided: bool = False
    """Whether its items are for the side that the palette is set to."""


def categories(state: DesignState) -> list[Category]:
    rules, scenario = state.rules, state.scenario
    terrain = [TerrainItem(kind) for kind in rules.terrain if kind != VOID]
    lines = [*map(PathItem, rules.paths), *map(EdgeItem, rules.edges)]
    medals = [MedalItem(kind, state.side) for kind in get_args(MedalKind)]
    zones = [ZoneItem(kind, state.side) for kind in get_args(ZoneKind)]
    highest = max((kind.height for kind in rules.terrain.values()), default=0)
    goals = Category("Medals", list(medals), sided=True)
    if has_objectives(rules):
        goals = Category("Objectives", [ObjectiveItem.of("victory"), ObjectiveItem.of("command")])
    return [
        Category("Terrain", [*terrain, VoidItem(), LabelItem()]),
        Category("Levels", [LevelItem(level) for level in range(highest + 1) if has_squads(rules)]),
        Category("Paths and edges", list(lines)),
        Category("Obstacles", [ObstacleItem(kind) for kind in rules.obstacles]),
        *(Category(side.title, list(units_for(rules, side.id))) for side in scenario.sides),
        Category("Badges", [BadgeItem(badge) for badge in rules.badges]),
        goals,
        Category("Zones", list(zones), sided=True),
    ]


def key_for(state: DesignState, item: Item) -> str:
    """The number key that chooses a unit, if it is among the first of its side."""
    keyed = list(units_for(state.rules, item.unit.side))[:UNIT_KEYS] if isinstance(item, UnitItem) else []
    return str(keyed.index(item) + 1) if item in keyed else ""


def units_for(rules: Rules, side: str) -> Iterator[Item]:
    """Each type, and then the first type that each badge with rules is meant for, wearing it."""
    for kind in rules.units:
        yield UnitItem(Unit(side=side, type=kind))
    for name, badge in rules.badges.items():
        wearers = [kind for kind, unit in rules.units.items() if unit.unit_class in badge.classes]
        if (badge.changes or badge.abilities.specialization) and wearers:
            yield UnitItem(Unit(side=side, type=wearers[0], badge=name))


def item_under(state: DesignState, pointer: Pointer) -> Item | None:
    """The palette item for the topmost thing under the pointer."""
    scenario, place = state.scenario, pointer.hex
    if place not in scenario.board:
        return None
    border = border_near(pointer)
    if edge := next((edge for edge in scenario.edges if frozenset(edge.between) == border), None):
        return EdgeItem(edge.type)
    layer = top_layer(scenario, place, [layer for layer in state.shown_layers if layer != "edges"])
    if layer is None or layer == "terrain":
        return TerrainItem(scenario.terrain_at(place)) if scenario.on_map(place) else VoidItem()
    top = getattr(scenario, layer)[indices_at(scenario, layer, place)[-1]]
    match layer:
        case "units":
            top = scenario.units[unit_under(scenario, pointer)]
            return UnitItem(replace(top, at=NOWHERE, name="", m44=EMPTY, extra=EMPTY))
        case "medals" if has_objectives(state.rules):
            return ObjectiveItem.of(top.control.role)
        case "medals":
            return MedalItem(top.kind, top.side)
        case "zones":
            return ZoneItem(top.kind, top.side, top.id)
        case "obstacles":
            return ObstacleItem(top.type)
        case "paths":
            return PathItem(top.type)
        case _:
            return LabelItem()
