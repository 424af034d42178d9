"""Checks the sides, their units and their reinforcements."""

from collections import defaultdict
from collections.abc import Iterator

from hexwright.engine.base.words import counted, listed
from hexwright.engine.core.arrivals import Column
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.references import repeated
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import Fix, Problem, quoted
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.edits.stacking import Stacking
from hexwright.schema.model.scenario import Troops, Unit


def problems(setup: Setup) -> Iterator[Problem]:
    yield from _sides(setup)
    yield from _units(setup)
    groups = setup.scenario.reinforcements
    yield from repeated([group.id for group in groups], "reinforcement group", "reinforcements")
    numbers = {id(group): number for number, group in enumerate(groups)}
    for column in setup.arrivals.columns:
        yield from _group(setup, column, ("reinforcements", numbers[id(column.group)]))


def _sides(setup: Setup) -> Iterator[Problem]:
    scenario = setup.scenario
    yield from repeated([side.id for side in scenario.sides], "side", "sides")
    if len(scenario.sides) != 2:
        message = f"A scenario has two sides, and this one has {len(scenario.sides)}."
        yield Problem("error", "two-sides", message, ("sides",))
    elif scenario.sides[0].seat == scenario.sides[1].seat:
        other, path = "top" if scenario.sides[0].seat == "bottom" else "bottom", ("sides", 1, "seat")
        message = f"Both sides sit at the {scenario.sides[0].seat} of the board. One must sit at the {other}."
        yield Problem(
            "error", "same-seat", message, path, fix=Fix(f"Seat {scenario.sides[1].title} there", path, other)
        )
    with_units = {unit.side for unit in scenario.units}
    due = (group for group in scenario.reinforcements if group.arrives not in ("called", "zone-taken"))
    with_units |= {group.side for group in due if group.units}
    for number, side in enumerate(scenario.sides):
        if side.id and side.id not in with_units and not (number < 2 and setup.command.recruits(number)):
            message = f"{side.title}: no units yet. Place at least one, or give the side reinforcements."
            yield Problem("error", "no-units", message, ("sides", number))


def _units(setup: Setup) -> Iterator[Problem]:
    scenario = setup.scenario
    rule, stacks = Stacking(setup.rules, setup.combat.stacking), defaultdict[Hex, list[Unit]](list)
    holder: dict[Hex, str] = {}
    shares = rule.has_leaders and rule.most > 1
    room = "one unit, and one leader of the same side" if shares else counted(rule.most, "unit")
    taken = {unit.at for unit in scenario.units}
    for number, unit in enumerate(scenario.units):
        kind, place = unit_type_of(setup.rules, unit), unit.at
        path, remove = ("units", number, "at"), Fix("Remove the unit", ("units", number))
        name = f"{unit.name or kind.name or 'The unit'} at {place.label}"
        yield from _badge(setup, unit, ("units", number), place)
        if not scenario.on_map(place):
            yield Problem("error", "off-map", f"{name} is off the map.", path, place, fix=remove)
            continue
        stacks[place] += [] if unit.squad.aboard else [unit]
        crowded = len(stacks[place]) > rule.most or not rule.holds(stacks[place])
        if holder.setdefault(place, unit.side) != unit.side or crowded:
            message = f"{name} is on top of another unit. A hex holds {room}."
            yield Problem("error", "stacked", message, path, place, fix=remove)
        tile = setup.ground.tiles[setup.grid.number(place)]
        barrier = None if tile.carried else tile.barred_by(kind.unit_class)
        if barrier and kind.unit_class not in barrier.fixes:
            message = f"{name} starts on {barrier.name.lower()}, which it could not enter."
            if barrier not in tile.types:
                message = f"{name} starts {barrier.name.lower()}, which it keeps to."
            refuge = _free_neighbour(setup, unit, kind.unit_class, taken)
            fix = Fix(f"Move it to {refuge.label}", path, refuge.label) if refuge else None
            yield Problem("warning", "barred-terrain", message, path, place, fix=fix)


def _free_neighbour(setup: Setup, unit: Unit, unit_class: str, taken: set[Hex]) -> Hex | None:
    """A free hex next to a unit that it could enter, towards its own edge if there is one."""
    side = setup.scenario.side(unit.side)
    around = sorted(unit.at.neighbours(), reverse=bool(side and side.seat == "bottom"))
    free = (each for each in around if each not in taken and setup.scenario.on_map(each))
    return next((h for h in free if not setup.ground.tiles[setup.grid.number(h)].barred_by(unit_class)), None)


def _badge(setup: Setup, troops: Troops, path: KeyPath, place: Hex | None) -> Iterator[Problem]:
    badge, kind = setup.rules.badges.get(troops.badge), setup.rules.units.get(troops.type)
    if badge and kind and badge.classes and kind.unit_class not in badge.classes:
        where = f" at {place.label}" if place else ""
        message = (
            f"The {badge.name} badge is meant for {listed(badge.classes, 'or')}, not the {kind.name}{where}."
        )
        yield Problem(
            "warning", "odd-badge", message, (*path, "badge"), place, fix=Fix("Take it off", (*path, "badge"))
        )


def _group(setup: Setup, column: Column, path: KeyPath) -> Iterator[Problem]:
    group = column.group
    name = f"The group {quoted(group.title)}"
    place = next(iter(setup.grid.places(column.entry & -column.entry)), None) if group.zone else None
    for number, troops in enumerate(group.units):
        yield from _badge(setup, troops, (*path, "units", number), None)
    if not group.units:
        yield Problem("warning", "empty-group", f"{name} has no units.", path)
    if group.arrives == "zone-taken" and not group.taken:
        yield Problem("error", "no-zone-to-take", f"{name} waits for a zone to be taken. Say which.", path)
    if group.zone and group.zone not in setup.zones:
        return
    kinds = [setup.pieces[n].kind for n in column.pieces if not setup.pieces[n].troops.squad.aboard]
    shut_out = [k for k in kinds if not column.entry & setup.ground.passability[k.unit_class].passable]
    room = column.entry.bit_count() * setup.combat.stacking
    if Stacking(setup.rules, setup.combat.stacking).has_leaders:
        hexes, leaders = column.entry.bit_count(), sum(kind.joins for kind in kinds)
        room = min(hexes, leaders) + min(hexes, len(kinds) - leaders)
    if shut_out:
        message = f"{name} has nowhere to arrive: no hex of its entry is open to {shut_out[0].name}."
        yield Problem("error", "no-entry", message, (*path, "zone"), place)
    elif group.arrives == "deploy" and len(kinds) > room:
        message = f"{name} has {len(kinds)} units and its zone has room for {room}. The rest will wait."
        yield Problem("warning", "zone-too-small", message, (*path, "zone"), place)
