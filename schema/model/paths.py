"""Rivers, roads and railways as networks: which sides of each hex they leave by."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeAlias

from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.model.scenario import Path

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
