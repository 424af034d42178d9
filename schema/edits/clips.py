"""Clips: a shape of hexes with all that lies on it, to copy, paste, move, turn and mirror."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from hexwright.schema.base.hexes import NOWHERE, Hex
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.borrowing import with_rules_of, with_rules_used, with_sides_of
from hexwright.schema.edits.entries import (
    LAYERS,
    TABLES,
    EntryList,
    MapPart,
    Thing,
    added,
    hexes_of,
    reworked,
    with_entries,
)
from hexwright.schema.edits.erasing import clear
from hexwright.schema.edits.keyed import unused_id
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.edits.losses import Edited, Losses
from hexwright.schema.edits.motion import Motion, all_carried, carried, part_on, shift, trimmed
from hexwright.schema.edits.objectives import paint_zone
from hexwright.schema.edits.routes import add_stretch
from hexwright.schema.edits.stacking import Stacking
from hexwright.schema.edits.terrain import paint_each
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Edge, Medal, Obstacle, Scenario

_STANDING: tuple[EntryList, ...] = ("units", "obstacles", "labels", "medals", "edges")
"""The lists whose entries can crowd one another out."""


@dataclass(frozen=True)
class Clip:
    hexes: frozenset[Hex]
    terrain: Mapping[Hex, str]
    """Painted hexes only. Pasting leaves the terrain under the others as it is."""
    things: Scenario
    """The entries on its hexes, with the sides and the rules that they need."""

    @property
    def is_bare(self) -> bool:
        return not self.terrain and not any(getattr(self.things, table) for table in TABLES)

    def after(self, motion: Motion) -> "Clip":
        terrain = {motion(place): kind for place, kind in self.terrain.items()}
        return Clip(frozenset(map(motion, self.hexes)), terrain, all_carried(self.things, motion))

    def in_the_corner(self) -> "Clip":
        """The clip at a board's top left, with a margin for the hexes beyond its edges."""
        top = min(self.hexes)
        col = top.col - min(place.col for place in self.hexes) + 2
        return self.after(shift(top, Hex(1, col + (col + 1) % 2)))


def copy(scenario: Scenario, hexes: Iterable[Hex], layers: Collection[MapPart] = LAYERS) -> Clip:
    """What these layers have on some hexes, and on their edges."""
    shape = frozenset(place for place in hexes if scenario.on_map(place))
    painted = ((place, scenario.map.painted(place)) for place in sorted(shape) if "terrain" in layers)
    terrain = {place: kind for place, kind in painted if kind}
    things = Scenario(sides=scenario.sides)
    for table in TABLES:
        touched = [
            it for it in getattr(scenario, table) if table in layers and shape.intersection(hexes_of(it))
        ]
        if table != "edges":
            touched = [part for it in touched for part in part_on(things, it, shape.__contains__)]
        things = with_entries(things, table, touched)
    return Clip(shape, terrain, with_rules_used(scenario, things, terrain.values()))


def paste(
    scenario: Scenario, rules: Rules, clip: Clip, layers: Collection[MapPart] = LAYERS, stacking: int = 1
) -> Edited:
    """Lay a clip on the map where its hexes are. What falls off the map, or is crowded out, is lost."""
    losses = Losses(scenario)
    scenario, left_behind = with_rules_of(scenario, clip.things, clip.terrain.values())
    things = with_sides_of(scenario, clip.things)
    things = trimmed(things, scenario.on_map, losses, layers, located=False)
    scenario = _lay_ground(scenario, rules, replace(clip, things=things), layers, losses)
    for table in _STANDING:
        if table in layers:
            # Copies, so that they can be told from the entries that they were taken from.
            arrivals = [replace(thing) for thing in getattr(things, table)]
            scenario = _settled(added(scenario, table, *arrivals), table, arrivals, stacking, losses)
    for zone in things.zones if "zones" in layers else ():
        if (old := scenario.zone(zone.id)) and (old.kind, old.side) != (zone.kind, zone.side):
            zone = changed(zone, id=unused_id(zone.id, {other.id for other in scenario.zones}, "zone"))
        scenario = paint_zone(scenario, zone, zone.hexes)
    return Edited(scenario, (*losses.lines(), *left_behind))


def move(
    scenario: Scenario,
    rules: Rules,
    hexes: Iterable[Hex],
    motion: Motion,
    layers: Collection[MapPart] = LAYERS,
    stacking: int = 1,
) -> Edited:
    """Slide, turn or mirror what lies on some hexes. Entries keep their places in their lists."""
    losses = Losses(scenario)
    ground = copy(scenario, hexes, [layer for layer in layers if layer in ("terrain", "paths")])
    shape = ground.hexes
    if all(motion(place) == place for place in shape):
        return Edited(scenario)
    before = scenario
    arrivals: list[Thing] = []

    def carry(thing: Thing) -> Iterable[Thing]:
        if shape.isdisjoint(hexes_of(thing)):
            return (thing,)
        whole = isinstance(thing, Edge)
        landed = carried(thing, lambda place: motion(place) if whole or place in shape else place)
        if gone := [at for at in hexes_of(thing) if (whole or at in shape) and not before.on_map(motion(at))]:
            losses.thing(thing, gone)
        parts = list(part_on(before, landed, before.on_map))
        arrivals.extend(parts)
        return parts

    for table in (*_STANDING, "zones"):
        if table in layers:
            scenario = reworked(scenario, table, carry)
    # Bridges have moved already, and must not go with the river that is lifted from under their new hexes.
    lifted = clear(
        with_entries(scenario, "obstacles", ()), rules, shape, ["paths"] if "paths" in layers else []
    )
    lifted = with_terrain(lifted, dict.fromkeys(ground.terrain))
    ground = ground.after(motion)
    ground = replace(ground, things=trimmed(ground.things, before.on_map, losses))
    laid = _lay_ground(lifted, rules, ground, layers, losses)
    scenario = with_entries(laid, "obstacles", scenario.obstacles)
    for table in _STANDING:
        scenario = _settled(scenario, table, arrivals, stacking, losses)
    return Edited(scenario, losses.lines())


def _lay_ground(
    scenario: Scenario, rules: Rules, clip: Clip, layers: Collection[MapPart], losses: Losses
) -> Scenario:
    if "terrain" in layers:
        for place, kind in clip.terrain.items():
            if not scenario.on_map(place):
                losses.terrain(kind)
        scenario = paint_each(scenario, rules, clip.terrain)
    for path in clip.things.paths if "paths" in layers else ():
        scenario = add_stretch(scenario, path)
        if path.type in rules.paths and (laid := rules.paths[path.type].lays) and "terrain" not in layers:
            scenario = with_terrain(scenario, dict.fromkeys(hexes_of(path), laid))
    return scenario


def _slot(thing: Thing) -> Hashable:
    """Things with the same slot compete for it."""
    rival = thing.type if isinstance(thing, Obstacle) else thing.side if isinstance(thing, Medal) else ""
    return frozenset(hexes_of(thing)), rival


def _settled(
    scenario: Scenario, table: EntryList, arrivals: Iterable[Thing], stacking: int, losses: Losses
) -> Scenario:
    """Make room for things that have just arrived, by removing those that were in their slots."""
    new = {id(thing) for thing in arrivals}
    rule = Stacking(rules_for(scenario), stacking) if table == "units" else None
    slots: dict[Hashable, list[Any]] = {}
    for thing in getattr(scenario, table):
        if NOWHERE not in hexes_of(thing):
            slots.setdefault(_slot(thing), []).append(thing)
    dropped = set()
    for rivals in slots.values():
        if len(rivals) > 1 and any(id(thing) in new for thing in rivals):
            first, *others = sorted(rivals, key=lambda thing: id(thing) not in new)
            for thing in [others[n] for n in rule.in_the_way(first, others)] if rule else others:
                dropped.add(id(thing))
                if rule or thing != first:
                    losses.thing(thing, list(hexes_of(thing)))
    return reworked(scenario, table, lambda thing: () if id(thing) in dropped else (thing,))
