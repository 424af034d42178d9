"""Medals and zones: things that cover a group of hexes."""

from collections.abc import Iterable
from typing import get_args

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import changed
from hexwright.schema.edits.entries import added, replaced
from hexwright.schema.edits.keyed import unused_id
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Medal, Scenario, Zone, ZoneKind


def medal_on(medal: Medal, hexes: Iterable[Hex]) -> Medal:
    """The medal on other hexes. If they are fewer, it never asks for more of them than there are."""
    at = tuple(dict.fromkeys(hexes))
    if at == medal.at:
        return medal
    if 0 < len(at) < min(medal.hold, len(medal.at)):
        medal = changed(medal, hold=len(at))
    return changed(medal, at=at)


def place_medal(scenario: Scenario, medal: Medal) -> Scenario:
    """Add a medal. It takes the place of one for the same side on the very same hexes."""
    medal = medal_on(medal, (place for place in medal.at if scenario.on_map(place)))
    if not medal.at:
        return scenario
    for index, old in enumerate(scenario.medals):
        if old.side == medal.side and set(old.at) == set(medal.at):
            alike = (old.kind, old.control.role) == (medal.kind, medal.control.role)
            return scenario if alike else replaced(scenario, "medals", index, medal)
    return added(scenario, "medals", medal)


def extend_medal(scenario: Scenario, index: int, hexes: Iterable[Hex]) -> Scenario:
    medal = scenario.medals[index]
    more = (place for place in hexes if scenario.on_map(place))
    return replaced(scenario, "medals", index, medal_on(medal, (*medal.at, *more)))


def move_medal(scenario: Scenario, index: int, rows: int, cols: int) -> Scenario:
    """Move a medal with its whole group, unless that would take any of it off the map."""
    medal = scenario.medals[index]
    at = [place.shifted(rows, cols) for place in medal.at]
    if not all(scenario.on_map(place) for place in at):
        return scenario
    return replaced(scenario, "medals", index, medal_on(medal, at))


def new_zone(scenario: Scenario, kind: ZoneKind, side: str) -> Zone:
    """An empty zone with an id that the scenario does not use yet, such as `allies-entry`."""
    if kind == "board":
        used = {zone.number for zone in scenario.zones}
        number = min(100, next(n for n in range(1, len(used) + 2) if n not in used))
        name = unused_id(f"board {number}", {zone.id for zone in scenario.zones}, kind)
        return Zone(id=name, name=f"Board {number}", kind=kind, side=side, number=number)
    name = unused_id(f"{side} {kind}", {zone.id for zone in scenario.zones}, kind)
    return Zone(id=name, name=name.replace("-", " ").capitalize(), kind=kind, side=side)


def paint_zone(scenario: Scenario, zone: Zone, hexes: Iterable[Hex]) -> Scenario:
    """Add hexes to the zone with this one's id, or add this zone with them if there is none."""
    more = tuple(dict.fromkeys(place for place in hexes if scenario.on_map(place)))
    if not more:
        return scenario
    for index, old in enumerate(scenario.zones):
        if old.id == zone.id:
            return replaced(
                scenario, "zones", index, changed(old, hexes=tuple(dict.fromkeys(old.hexes + more)))
            )
    return added(scenario, "zones", changed(zone, hexes=more))


def zone_on(scenario: Scenario, zone: Zone, hexes: Iterable[Hex]) -> tuple[Zone, ...]:
    """The zone on other hexes. Left with none it goes, unless reinforcements still refer to it."""
    left = tuple(dict.fromkeys(hexes))
    if left == zone.hexes:
        return (zone,)
    needed = any(zone.id in (group.zone, group.taken) for group in scenario.reinforcements)
    return (changed(zone, hexes=left),) if left or needed else ()


def zone_kinds(rules: Rules) -> list[ZoneKind]:
    """The kinds of zone that mean something under some rules."""
    only_under = {"general": "command-points", "board": "drawn-order"}
    return [kind for kind in get_args(ZoneKind) if only_under.get(kind) in (None, rules.command.use)]
