"""Units, badges, obstacles and labels: things that stand on one hex."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for, unit_type_of
from hexwright.schema.edits.entries import added, indices_at, removed, replaced, with_entries
from hexwright.schema.edits.stacking import Stacking
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Label, Obstacle, Scenario, Troops, Unit


def troops_on_offer(rules: Rules) -> list[Troops]:
    """Each unit type, and then each badge that makes a kind of unit, on the first type that it is meant for."""
    found = [Troops(type=name) for name in rules.units]
    for name, badge in rules.badges.items():
        wearers = (key for key, kind in rules.units.items() if kind.unit_class in badge.classes)
        if (badge.changes or badge.abilities.specialization) and (wearer := next(wearers, "")):
            found.append(Troops(type=wearer, badge=name))
    return found


def name_on_offer(rules: Rules, troops: Troops) -> str:
    """What a list calls a kind of unit."""
    badge = rules.badges.get(troops.badge)
    special = f" ({badge.name.lower()})" if badge and badge.abilities.specialization else ""
    return unit_type_of(rules, troops).name + special


def _standing(scenario: Scenario, place: Hex) -> list[int]:
    """The units that take up room in a hex. Riders take none."""
    return [index for index in indices_at(scenario, "units", place) if not scenario.units[index].squad.aboard]


def _in_the_way(scenario: Scenario, unit: Unit, rule: Stacking) -> list[int]:
    there = _standing(scenario, unit.at)
    return [there[n] for n in rule.in_the_way(unit, [scenario.units[index] for index in there])]


def has_room(scenario: Scenario, unit: Unit, stacking: int = 1) -> bool:
    """Whether a unit can be set up without taking another's place."""
    return not _in_the_way(scenario, unit, Stacking(rules_for(scenario), stacking))


def place_unit(scenario: Scenario, unit: Unit, stacking: int = 1) -> Scenario:
    """Set up a unit. It takes the place of any that it cannot share the hex with."""
    if not scenario.on_map(unit.at):
        return scenario
    if ousted := _in_the_way(scenario, unit, Stacking(rules_for(scenario), stacking)):
        return removed(replaced(scenario, "units", ousted[0], unit), "units", ousted[1:])
    return added(scenario, "units", unit)


def place_units(scenario: Scenario, units: Iterable[Unit], stacking: int = 1) -> Scenario:
    """Set up those of some units whose hexes have room."""
    rule, fitting = Stacking(rules_for(scenario), stacking), []
    stacks = defaultdict[Hex, list[Unit]](list)
    for unit in scenario.units:
        stacks[unit.at] += [] if unit.squad.aboard else [unit]
    for unit in units:
        if scenario.on_map(unit.at) and not rule.in_the_way(unit, stacks[unit.at]):
            stacks[unit.at].append(unit)
            fitting.append(unit)
    return added(scenario, "units", *fitting)


def move_unit(scenario: Scenario, index: int, to: Hex, stacking: int = 1) -> Scenario:
    """Move a unit, with its leader. Those in the way change places with them, or if they cannot, none moves."""
    rule, units = Stacking(rules_for(scenario), stacking), scenario.units
    unit = units[index]
    if unit.at == to or not scenario.on_map(to):
        return scenario
    here = _standing(scenario, unit.at) if scenario.on_map(unit.at) else []
    going = {index, *(n for n in here if rule.is_leader(units[n]) and rule.go_together(unit, units[n]))}
    ousted = {n for mover in going for n in _in_the_way(scenario, changed(units[mover], at=to), rule)}
    if ousted and not scenario.on_map(unit.at):
        return scenario
    left = [units[n] for n in (*here, *ousted) if n not in going]
    if ousted and rule.has_leaders and not rule.holds(left):
        return scenario
    places = dict.fromkeys(going, to) | dict.fromkeys(ousted, unit.at)
    moved = (changed(it, at=places[n]) if n in places else it for n, it in enumerate(units))
    return with_entries(scenario, "units", moved)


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
