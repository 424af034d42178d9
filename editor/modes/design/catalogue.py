"""The items that the rules in force offer, and the item that lies on a hex."""

from collections.abc import Iterable, Iterator, Mapping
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
from hexwright.schema.edits.objectives import zone_kinds
from hexwright.schema.edits.pieces import troops_on_offer
from hexwright.schema.model.board import VOID
from hexwright.schema.model.features import has_objectives, has_squads
from hexwright.schema.model.rules import GroundType, Rules
from hexwright.schema.model.scenario import MedalKind, Unit

UNIT_KEYS = 9
_MANY = 24
_GROUND_GROUPS = ("Terrain", "Woods, buildings and cover", "High ground", "Water and hard going")


class Category(NamedTuple):
    id: str
    title: str
    items: list[Item]
    sided: bool = False
    """Whether its items are for the side that the palette is set to."""


def categories(state: DesignState) -> list[Category]:
    rules, scenario = state.rules, state.scenario
    lines = [*map(PathItem, rules.paths), *map(EdgeItem, rules.edges)]
    kinds = get_args(MedalKind) if rules.victory.use != "points" else ("temporary",)
    medals = [MedalItem(kind, state.side) for kind in kinds]
    zones = [ZoneItem(kind, state.side) for kind in zone_kinds(rules)]
    highest = max((kind.height for kind in rules.terrain.values()), default=0)
    goals = Category("medals", "Medals", list(medals), sided=True)
    if has_objectives(rules):
        goals = Category("medals", "Objectives", [ObjectiveItem.of("victory"), ObjectiveItem.of("command")])
    return [
        *_terrain(rules),
        Category("levels", "Levels", [LevelItem(level) for level in range(highest + 1) if has_squads(rules)]),
        Category("lines", "Paths and edges", list(lines)),
        Category("obstacles", "Obstacles", list(map(ObstacleItem, _by_family(rules.obstacles)))),
        *(
            Category(f"side-{number}", side.title, _by_class(rules, units_for(rules, side.id)))
            for number, side in enumerate(scenario.sides)
        ),
        Category("badges", "Badges", [BadgeItem(badge) for badge in rules.badges]),
        goals,
        Category("zones", "Zones", list(zones), sided=True),
    ]


def _terrain(rules: Rules) -> list[Category]:
    """One category, or where there are many kinds, one for each thing that terrain does."""
    every = {name: kind for name, kind in rules.terrain.items() if name != VOID}
    groups: dict[str, list[Item]] = {"Terrain": list(map(TerrainItem, every))}
    for title in _GROUND_GROUPS if len(every) > _MANY else ():
        kinds = {name: kind for name, kind in every.items() if _group_of(kind) == title}
        groups[title] = list(map(TerrainItem, _by_family(kinds)))
    groups["Terrain"] += [VoidItem(), LabelItem()]
    return [Category(title.lower(), title, items) for title, items in groups.items()]


def _group_of(kind: GroundType) -> str:
    plain, cover, high, hard = _GROUND_GROUPS
    if kind.height:
        return high
    if any(kind.cover.values()) or kind.stats.cover or kind.blocks_sight:
        return cover
    hinders = (
        kind.impassable,
        kind.only,
        kind.stops,
        kind.stops_classes,
        kind.hazard,
        kind.stats.squad_cost > 1,
    )
    return hard if any(hinders) else plain


def _by_family(types: Mapping[str, GroundType]) -> list[str]:
    """In their own order, but each beside the one that it extends."""
    order = {name: number for number, name in enumerate(types)}

    def lineage(name: str) -> list[int]:
        found: list[int] = []
        while name in types and order[name] not in found:
            found.insert(0, order[name])
            name = types[name].extends
        return found

    return sorted(types, key=lineage)


def _by_class(rules: Rules, units: Iterable[UnitItem]) -> list[Item]:
    """Where there are many, those of a class go together."""
    listed, classes = list(units), [kind.unit_class for kind in rules.units.values()]
    if len(listed) > _MANY:
        listed.sort(key=lambda item: classes.index(rules.units[item.unit.type].unit_class))
    return list(listed)


def key_for(state: DesignState, item: Item) -> str:
    """The number key that chooses a unit, if it is among the first of its side."""
    keyed = list(units_for(state.rules, item.unit.side))[:UNIT_KEYS] if isinstance(item, UnitItem) else []
    return str(keyed.index(item) + 1) if item in keyed else ""


def units_for(rules: Rules, side: str) -> Iterator[UnitItem]:
    return (UnitItem(Unit(side=side, type=each.type, badge=each.badge)) for each in troops_on_offer(rules))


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
