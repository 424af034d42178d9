"""Moving, turning and mirroring things, whatever their kind."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeAlias

from hexwright.schema.base.hexes import NOWHERE, Direction, Hex
from hexwright.schema.base.records import changed
from hexwright.schema.edits.entries import TABLES, MapPart, Thing, hexes_of, reworked
from hexwright.schema.edits.losses import Losses
from hexwright.schema.edits.objectives import medal_on, zone_on
from hexwright.schema.edits.routes import parts_within
from hexwright.schema.model.scenario import Edge, Medal, Obstacle, Path, Scenario, Zone

Motion: TypeAlias = Callable[[Hex], Hex]
"""Where each hex goes. Neighbours must stay neighbours."""


def shift(start: Hex, end: Hex) -> Motion:
    """The slide that takes one hex to another."""
    return lambda place: place.shifted(end.row - start.row, end.col - start.col)


def turn(centre: Hex, steps: int) -> Motion:
    """Sixths of a turn anticlockwise."""
    return lambda place: place.rotated(centre, steps)


def mirror(centre: Hex, *, top_to_bottom: bool = False) -> Motion:
    if top_to_bottom:
        return lambda place: Hex(2 * centre.row - place.row, place.col)
    return lambda place: Hex(place.row, 2 * centre.col - place.col)


def carried(thing: Thing, motion: Motion) -> Thing:
    """A thing after a motion. One that stays where it is, or whose hex is unreadable, is the same object."""
    hexes = hexes_of(thing)
    to = tuple(motion(place) for place in hexes)
    if isinstance(thing, Path):
        route = tuple(motion(at) if isinstance(at, Hex) else turned_side(at, motion) for at in thing.route)
        return thing if route == thing.route else changed(thing, route=route)
    if isinstance(thing, Obstacle) and thing.ends:
        ends = tuple(turned_side(Direction[name.upper()], motion).name.lower() for name in thing.ends)
        thing = thing if ends == thing.ends else changed(thing, ends=ends)
    if to == hexes or hexes == (NOWHERE,):
        return thing
    if isinstance(thing, Medal):
        return medal_on(thing, to)
    if isinstance(thing, Zone):
        return changed(thing, hexes=tuple(dict.fromkeys(to)))
    return changed(thing, between=to) if isinstance(thing, Edge) else changed(thing, at=to[0])


def turned_side(side: Direction, motion: Motion) -> Direction:
    origin = Hex(0, 0)
    return Direction(motion(origin).neighbours().index(motion(origin.step(side))))


def all_carried(scenario: Scenario, motion: Motion) -> Scenario:
    """Every thing in a scenario after a motion. The terrain is left to the caller."""
    for table in TABLES:
        scenario = reworked(scenario, table, lambda thing: (carried(thing, motion),))
    return scenario


def part_on(scenario: Scenario, thing: Thing, inside: Callable[[Hex], bool]) -> Iterable[Thing]:
    """What is left of a thing if only some hexes are kept."""
    hexes = hexes_of(thing)
    left = [place for place in hexes if place == NOWHERE or inside(place)]
    if len(left) == len(hexes):
        return (thing,)
    if isinstance(thing, Path):
        return parts_within(thing, inside, run_out=True)
    if isinstance(thing, Zone):
        return zone_on(scenario, thing, left)
    return (medal_on(thing, left),) if isinstance(thing, Medal) and left else ()


def trimmed(
    scenario: Scenario,
    inside: Callable[[Hex], bool],
    losses: Losses,
    layers: Collection[MapPart] = TABLES,
    *,
    located: bool = True,
) -> Scenario:
    """Keep only what lies on some hexes, and note the rest as lost."""

    def trim(thing: Thing) -> Iterable[Thing]:
        if gone := [place for place in hexes_of(thing) if place != NOWHERE and not inside(place)]:
            losses.thing(thing, gone, located=located)
        return part_on(scenario, thing, inside)

    result = scenario
    for table in TABLES:
        if table in layers:
            result = reworked(result, table, trim)
    return result
