"""Rivers, roads and railways as networks: which sides of each hex they leave by."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeAlias

from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.model.scenario import Obstacle, Path, Scenario

Exits: TypeAlias = Mapping[Hex, frozenset[Direction]]
"""The hexes of one network, each with the sides that it leaves by."""


def exits_of(paths: Iterable[Path]) -> dict[Hex, frozenset[Direction]]:
    """The network that some stretches make. A jump between hexes that do not touch joins nothing."""
    exits: dict[Hex, set[Direction]] = {}
    for path in paths:
        for stop in path.route:
            if isinstance(stop, Hex):
                exits.setdefault(stop, set())
        for one, other in pairwise(path.route):
            for here, there in ((one, other), (other, one)):
                if isinstance(here, Hex):
                    side = here.direction_to(there) if isinstance(there, Hex) else there
                    if side is not None:
                        exits[here].add(side)
    return {place: frozenset(sides) for place, sides in exits.items()}


def networks(paths: Iterable[Path]) -> dict[str, dict[Hex, frozenset[Direction]]]:
    """The network of each type of path."""
    by_type: dict[str, list[Path]] = {}
    for path in paths:
        by_type.setdefault(path.type, []).append(path)
    return {kind: exits_of(stretches) for kind, stretches in by_type.items()}


def open_ends(sides: Iterable[Direction]) -> frozenset[Direction]:
    """Some sides of a hex. What has only one runs straight on from it."""
    ends = frozenset(sides)
    return ends.union(side.opposite for side in ends) if len(ends) == 1 else ends


def deck_ends(scenario: Scenario, bridge: Obstacle) -> frozenset[Direction]:
    """The sides of its hex that a bridge's deck runs to. None if nothing on the map says."""
    place, found = bridge.at, networks(scenario.paths)
    water = found.get("river", {}).get(place, frozenset())
    sections = {each.at for each in scenario.obstacles if each.type == bridge.type}
    ways = [exits for name, exits in found.items() if name in ("road", "railway")]
    along = (
        side
        for side in Direction
        if place.step(side) in sections
        or any(side in way.get(place, ()) or side.opposite in way.get(place.step(side), ()) for way in ways)
    )
    given = (Direction[name.upper()] for name in bridge.ends)
    return open_ends(given) or open_ends(along) or (frozenset(Direction) - water if water else frozenset())


def stretches(kind: str, exits: Exits) -> list[Path]:
    """Few, long stretches that make exactly this network: the inverse of `exits_of`."""
    left = {place: set(sides) for place, sides in exits.items()}

    def follow(place: Hex) -> list[Hex | Direction]:
        route: list[Hex | Direction] = []
        while left[place]:
            side = min(left[place])
            left[place].remove(side)
            beyond = place.step(side)
            if side.opposite not in left.get(beyond, ()):
                return [*route, side]
            left[beyond].remove(side.opposite)
            route.append(beyond)
            place = beyond
        return route

    found = []
    for start in sorted(exits):
        if not exits[start]:
            found.append(Path(type=kind, route=(start,)))
        while left[start]:
            onward = follow(start)
            found.append(Path(type=kind, route=(*reversed(follow(start)), start, *onward)))
    return found
