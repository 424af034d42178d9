"""Drawing and cutting rivers, roads and railways."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import TypeAlias

from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.base.records import changed
from hexwright.schema.edits.entries import added, hexes_of, replaced, reworked
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.model.paths import Exits, exits_of
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Obstacle, Path, Scenario

Route: TypeAlias = tuple[Hex | Direction, ...]


def network(scenario: Scenario, kind: str, near: Collection[Hex]) -> Exits:
    """The network of one type of path. It is complete only for the hexes `near`."""
    near = set(near)
    return exits_of(
        Path(type=kind, route=path.route[max(0, index - 1) : index + 2])
        for path in scenario.paths
        if path.type == kind and not near.isdisjoint(path.route)
        for index, stop in enumerate(path.route)
        if stop in near
    )


def parts_within(path: Path, inside: Callable[[Hex], bool], *, run_out: bool) -> Iterator[Path]:
    """The parts of a stretch that lie inside. With `run_out`, each leaves by the side where it was cut."""
    route = path.route
    kept = [not isinstance(stop, Hex) or inside(stop) for stop in route]
    if all(kept):
        yield path
        return
    runs = groupby(range(len(route)), kept.__getitem__)
    for indices in [list(run) for is_inside, run in runs if is_inside]:
        first, last = indices[0], indices[-1]
        part = route[first : last + 1]
        if any(isinstance(stop, Hex) for stop in part):
            if run_out:
                part = (*_side(route, first, first - 1), *part, *_side(route, last, last + 1))
            yield changed(path, route=part)


def _side(route: Route, here: int, there: int) -> Route:
    one, other = route[here], route[there] if 0 <= there < len(route) else None
    side = one.direction_to(other) if isinstance(one, Hex) and isinstance(other, Hex) else None
    return () if side is None else (side,)


def cut_paths(scenario: Scenario, rules: Rules, hexes: Collection[Hex], kind: str = "") -> Scenario:
    """Take paths, or those of one kind, out of some hexes, with the water they laid and its bridges."""
    hexes = set(hexes)
    drained: set[Hex] = set()

    def cut(path: Path) -> Iterable[Path]:
        if kind not in ("", path.type) or hexes.isdisjoint(path.route):
            return (path,)
        if path.type in rules.paths and (laid := rules.paths[path.type].lays):
            drained.update(at for at in hexes_of(path) if at in hexes and scenario.terrain_at(at) == laid)
        return parts_within(path, lambda place: place not in hexes, run_out=False)

    result = reworked(scenario, "paths", cut)
    if drained:
        result = with_terrain(result, dict.fromkeys(drained))
        result = reworked(
            result, "obstacles", lambda it: () if it.at in drained and _spans(rules, it) else (it,)
        )
    return result


def _spans(rules: Rules, obstacle: Obstacle) -> bool:
    return obstacle.type in rules.obstacles and rules.obstacles[obstacle.type].opens


def draw_path(scenario: Scenario, rules: Rules, kind: str, chain: Sequence[Hex]) -> Scenario:
    """Draw a path along a chain of neighbouring hexes, joining whatever of its kind it meets.

    It runs off the map where the chain does, or where it ends heading for the border. A single hex joins the
    loose ends next to it, so that a path can be clicked out too.
    """
    if len(chain) == 1 and scenario.on_map(place := chain[0]):
        exits = network(scenario, kind, [place, *place.neighbours()])
        if place not in exits:
            loose = [near for near in place.neighbours() if near in exits and len(exits[near]) < 2]
            chain = [*loose[:1], place, *loose[1:2]]
    drawn = Path(type=kind, route=tuple(chain))
    for part in parts_within(drawn, scenario.on_map, run_out=True):
        exits = exits_of([part])
        known = network(scenario, kind, [hexes_of(part)[0], hexes_of(part)[-1]])
        route = part.route
        for _ in range(2):
            route = route[::-1]
            if len(route) > 1 and isinstance(end := route[-1], Hex):
                is_loose = len(exits[end] | known.get(end, frozenset())) == 1
                route += _way_off(scenario, end, next(iter(exits[end])).opposite) if is_loose else ()
        scenario = add_stretch(scenario, changed(part, route=route))
    if kind in rules.paths and (laid := rules.paths[kind].lays):
        scenario = with_terrain(scenario, {place: laid for place in chain if scenario.on_map(place)})
    return scenario


def _way_off(scenario: Scenario, end: Hex, heading: Direction) -> Route:
    """The side by which a path that ends here would leave the map, if it is heading that way."""
    behind = end.step(heading.opposite)
    along_border = not all(scenario.on_map(place) for place in behind.neighbours())
    sides = [heading] if along_border else [heading, heading.turned(1), heading.turned(-1)]
    return tuple(side for side in sides if not scenario.on_map(end.step(side)))[:1]


def add_stretch(scenario: Scenario, path: Path) -> Scenario:
    """Add what the map does not yet have of a stretch. One that runs out towards its own kind joins it."""
    stops = hexes_of(path)
    if not stops:
        return scenario
    near = {*stops, *stops[0].neighbours(), *stops[-1].neighbours()}
    exits = {place: set(sides) for place, sides in network(scenario, path.type, near).items()}
    route = path.route
    for _ in range(2):
        route = route[::-1]
        match route[-2:]:
            case (Hex() as end, Direction() as side) if end.step(side) in exits:
                route = (*route[:-1], end.step(side))
    if len(route) == 1:
        return scenario if route[0] in exits else added(scenario, "paths", path)
    for is_new, steps in groupby(pairwise(route), lambda step: _link(exits, *step)):
        if is_new:
            run = list(steps)
            scenario = _joined(scenario, changed(path, route=(run[0][0], *(there for _, there in run))))
    return scenario


def _link(exits: dict[Hex, set[Direction]], one: Hex | Direction, other: Hex | Direction) -> bool:
    """Add one step to a network, and say whether it was new."""
    is_new = False
    for here, there in ((one, other), (other, one)):
        if isinstance(here, Hex):
            side = here.direction_to(there) if isinstance(there, Hex) else there
            if side is None or side not in exits.setdefault(here, set()):
                is_new = True
            if side is not None:
                exits[here].add(side)
    return is_new


def _joined(scenario: Scenario, new: Path) -> Scenario:
    """Add a stretch, by lengthening one that ends where it does if there is such a one."""
    for index, old in enumerate(scenario.paths):
        if old.type != new.type or not old.route:
            continue
        for route in (new.route, new.route[::-1]):
            if isinstance(route[0], Hex) and old.route[-1] == route[0]:
                return replaced(scenario, "paths", index, changed(old, route=old.route + route[1:]))
            if isinstance(route[-1], Hex) and old.route[0] == route[-1]:
                return replaced(scenario, "paths", index, changed(old, route=route[:-1] + old.route))
    return added(scenario, "paths", new)


def missing_bridges(scenario: Scenario, rules: Rules, hexes: Collection[Hex]) -> list[Obstacle]:
    """The bridges that would carry roads and railways over the rivers in these hexes."""
    water = {path.lays for path in rules.paths.values() if path.lays}
    spanned = {obstacle.at for obstacle in scenario.obstacles if _spans(rules, obstacle)}
    wet = {place for place in hexes if scenario.terrain_at(place) in water} - spanned
    bridges = {
        place: Obstacle(at=place, type=bridge)
        for path in scenario.paths
        if path.type in rules.paths and (bridge := rules.paths[path.type].bridge)
        for place in hexes_of(path)
        if place in wet
    }
    return list(bridges.values())
