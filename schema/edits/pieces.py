"""Units, badges, obstacles and labels: things that stand on one hex."""

from collections import Counter
from collections.abc import Collection, Iterable

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import changed
from hexwright.schema.edits.entries import added, indices_at, removed, replaced, with_entries
from hexwright.schema.model.scenario import Label, Obstacle, Scenario, Unit


def _standing(scenario: Scenario, place: Hex) -> list[int]:
    """The units that take up room in a hex. Riders take none."""
    return [index for index in indices_at(scenario, "units", place) if not scenario.units[index].squad.aboard]


def place_unit(scenario: Scenario, unit: Unit, stacking: int = 1) -> Scenario:
    """Set up a unit. On a hex that already holds `stacking` units, it takes the place of the top one."""
    if not scenario.on_map(unit.at):
        return scenario
    there = _standing(scenario, unit.at)
    if len(there) < stacking:
        return added(scenario, "units", unit)
    return removed(replaced(scenario, "units", there[stacking - 1], unit), "units", there[stacking:])


def place_units(scenario: Scenario, units: Iterable[Unit], stacking: int = 1) -> Scenario:
    """Set up those of some units whose hexes have room."""
    crowd, fitting = Counter(unit.at for unit in scenario.units if not unit.squad.aboard), []
    for unit in units:
        if scenario.on_map(unit.at) and crowd[unit.at] < stacking:
            crowd[unit.at] += 1
            fitting.append(unit)
    return added(scenario, "units", *fitting)


def move_unit(scenario: Scenario, index: int, to: Hex, stacking: int = 1) -> Scenario:
    """Move a unit. If the hex is full, the top unit there changes places with it, if it had a place."""
    unit = scenario.units[index]
    if unit.at == to or not scenario.on_map(to):
        return scenario
    there = _standing(scenario, to)
    if len(there) >= stacking:
        if not scenario.on_map(unit.at):
            return scenario
        scenario = replaced(scenario, "units", there[-1], changed(scenario.units[there[-1]], at=unit.at))
    return replaced(scenario, "units", index, changed(unit, at=to))


def give_badge(scenario: Scenario, hexes: Collection[Hex], badge: str) -> Scenario:
    """Give a badge to the units on some hexes or, with none, take theirs off."""
    units = scenario.units
    given = (changed(it, badge=badge) if it.at in hexes and it.badge != badge else it for it in units)
    return with_entries(scenario, "units", given)


def move_badge(scenario: Scenario, index: int, to: Hex) -> Scenario:
    """Pass a unit's badge to the top unit on another hex, and take that one's in return."""
    giver, there = scenario.units[index], indices_at(scenario, "units", to)
    if not there or giver.at == to:
        return scenario
    taker = scenario.units[there[-1]]
    scenario = replaced(scenario, "units", index, changed(giver, badge=taker.badge))
    return replaced(scenario, "units", there[-1], changed(taker, badge=giver.badge))


def place_obstacles(scenario: Scenario, obstacles: Iterable[Obstacle]) -> Scenario:
    """Add obstacles. A hex can hold several, but only one of each type."""
    present = {(obstacle.at, obstacle.type) for obstacle in scenario.obstacles}
    new = {(it.at, it.type): it for it in obstacles if scenario.on_map(it.at)}
    return added(scenario, "obstacles", *(obstacle for key, obstacle in new.items() if key not in present))


def move_obstacle(scenario: Scenario, index: int, to: Hex) -> Scenario:
    """Move an obstacle, unless the hex has one of its type."""
    obstacle = scenario.obstacles[index]
    there = {scenario.obstacles[other].type for other in indices_at(scenario, "obstacles", to)}
    if obstacle.type in there or not scenario.on_map(to):
        return scenario
    return replaced(scenario, "obstacles", index, changed(obstacle, at=to))


def set_label(scenario: Scenario, place: Hex, text: str) -> Scenario:
    """Name a hex or, with no text, remove its name."""
    there, text = indices_at(scenario, "labels", place), text.strip()
    if not text:
        return removed(scenario, "labels", there)
    if there:
        return replaced(scenario, "labels", there[-1], changed(scenario.labels[there[-1]], text=text))
    return added(scenario, "labels", Label(at=place, text=text)) if scenario.on_map(place) else scenario


def move_label(scenario: Scenario, index: int, to: Hex) -> Scenario:
    """Move a label, unless the hex has one."""
    if indices_at(scenario, "labels", to) or not scenario.on_map(to):
        return scenario
    return replaced(scenario, "labels", index, changed(scenario.labels[index], at=to))
