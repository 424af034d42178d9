"""Finding what is worth fighting for on a map, and choosing among it."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.drafting.field import Field
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.features import has_objectives, has_squads
from hexwright.schema.model.paths import networks
from hexwright.schema.model.underlays import Site, plane_point

if TYPE_CHECKING:
    from hexwright.schema.formats.geo.landmarks import Landmark

EXIT = "exit"
_WEIGHTS = {
    "bridge": 3.4,
    "village": 3.2,
    "height": 2.6,
    "ford": 2.2,
    "place": 1.8,
    "quarter": 1.8,
    "crossroads": 1.5,
    "wood": 0.7,
    EXIT: 0.4,
}
_NEAREST = 3
"""Steps from the start line. Anything nearer would fall in the first turn."""
_APART = 3
_FRONTAGE = 6
"""Objectives further apart than this split a defence."""
_LARGE_VILLAGE = 7
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Objective(NamedTuple):
    name: str
    at: Hex
    kind: str = "place"
    merit: float = 0


def compass(site: Site | None, offset: complex) -> str:
    """The real direction of an offset on the board."""
    site = site or Site()
    ways = (site.on_board(1j ** (eighth / 2)) - site.on_board(0) for eighth in range(8))
    along = [round((offset * way.conjugate()).real, 6) for way in ways]
    return _COMPASS[along.index(max(along))]


class Features:
    """Everything on a map that could be an objective, under its real name."""

    def __init__(self, field: Field, landmarks: Sequence["Landmark"]) -> None:
        self._field, self._landmarks, scenario = field, landmarks, field.scenario
        self._names = {it.at: " ".join(it.text.split()) for it in scenario.labels if scenario.on_map(it.at)}
        self._names |= {it.hexes[0]: it.name for it in landmarks if it.kind == "village"}
        self._roads = networks(scenario.paths).get("road", {})
        found: dict[Hex, Objective] = {}
        for each in self._all():
            if each.at not in found and all(each.name != other.name for other in found.values()):
                found[each.at] = each
        self.all = list(found.values())

    def at(self, place: Hex) -> Objective:
        """For a hex that the designer picks."""
        known = (each for each in self.all if each.at == place and each.kind != EXIT)
        owners = (it.name for it in self._landmarks if place in it.hexes and not it.exits)
        ground = self._field.tile(place).types[0].name.lower()
        return next(known, None) or Objective(next(owners, "") or self._beside(f"the {ground}", place), place)

    def _beside(self, what: str, place: Hex) -> str:
        """`the crossroads east of Aldermill`."""
        if not self._names:
            return f"{what} at {place.label}"
        near = min(self._names, key=place.distance)
        way = compass(self._field.scenario.site, plane_point(place) - plane_point(near))
        return f"{what} {'at' if place.distance(near) < 2 else f'{way} of'} {self._names[near]}"

    def _all(self) -> Iterator[Objective]:
        field = self._field
        for mark in sorted(self._landmarks, key=lambda it: -_WEIGHTS.get(it.kind, 0)):
            if mark.kind in _WEIGHTS:
                usable = (at for at in mark.hexes if field.steps.get(at, 0) >= _NEAREST)
                merit = _WEIGHTS[mark.kind] - 0.45 * min(mark.rank, 4)
                yield Objective(mark.name, next(usable, mark.hexes[0]), mark.kind, merit)
        taken = {it.name for it in self._landmarks}
        lesser = [(name, at, "place") for at, name in self._names.items() if name not in taken]
        for name, place, kind in (*lesser, *self._quarters(), *self._on_roads()):
            yield Objective(name, place, kind, _WEIGHTS[kind])

    def _quarters(self) -> Iterator[tuple[str, Hex, str]]:
        """At a small scale one village fills the map, and its ends are fought for one by one."""
        for mark in self._landmarks:
            if mark.kind == "village" and mark.rank < 3 and len(mark.hexes) >= _LARGE_VILLAGE:
                heart = mark.hexes[0]
                for place in sorted(mark.hexes, key=heart.distance):
                    if place.distance(heart) >= _APART:
                        way = compass(self._field.scenario.site, plane_point(place) - plane_point(heart))
                        yield f"{way} {mark.name}", place, "quarter"

    def _on_roads(self) -> Iterator[tuple[str, Hex, str]]:
        field, on_map = self._field, self._field.scenario.on_map
        for place, sides in sorted(self._roads.items()):
            if on_map(place) and len(sides) > 2:
                yield (
                    self._beside("the crossroads" if len(sides) > 3 else "the road fork", place),
                    place,
                    "crossroads",
                )
        for mark in () if has_objectives(field.setup.rules) else self._landmarks:
            for way_out in mark.exits if mark.kind == "road" else ():
                if field.depth(way_out.at) >= field.scenario.board.rows - 2:
                    yield f"the exit by {mark.name}", way_out.at, EXIT


def within_reach(field: Field, features: Sequence[Objective]) -> list[Objective]:
    """Those that the attackers can get to and do not start on, the best first."""
    defenders = field.given_places(field.defender.id)
    is_fixed = defenders and not any(it.side == field.defender.id and not it.near for it in field.formations)
    board = field.scenario.board
    ideal = min(max(field.steps.values(), default=0) - 2, 5 + board.rows // 12)

    def merit(objective: Objective) -> float:
        place, steps = objective.at, field.steps[objective.at]
        merit = objective.merit - 0.4 * abs(steps - ideal) - 2 * (steps < _NEAREST)
        merit -= 2.4 * (abs(place.col / board.last_col - 0.5) * 2) ** 3 / 2
        if defenders:
            gap = min(map(place.distance, defenders))
            merit += 2.5 * (gap < 2) - (0.8 if is_fixed else 0.1) * max(0, gap - 1)
        return round(merit, 6)

    usable = (
        it
        for it in features
        if field.steps.get(it.at, 0) >= _NEAREST - 1 and field.can_stand(it.at, field.marching)
    )
    return sorted((it._replace(merit=merit(it)) for it in usable), key=lambda it: -it.merit)


def proposed(field: Field, reachable: Sequence[Objective]) -> list[Objective]:
    """A few that make one front, and no more than the defenders can hold."""
    defenders = len(field.troops(field.defender.id))
    wanted = 2 if defenders < 6 else max(3, min(5, math.isqrt(defenders)))
    chosen: list[Objective] = []
    # Squads cross the map in a few rounds, and take two near objectives as one.
    apart = _APART + has_squads(field.setup.rules)
    # A third objective lets their battle be won without every defender having to die.
    least = -2.5 if has_squads(field.setup.rules) else 0

    def merit(objective: Objective) -> float:
        gaps = [objective.at.distance(it.at) for it in chosen] or [apart]
        alike = sum(it.kind == objective.kind for it in chosen)
        crowding = 9 if min(gaps) < 2 else max(0, apart - min(gaps))
        return objective.merit - 0.3 * alike - crowding - 0.4 * max(0, max(gaps) - _FRONTAGE)

    while len(chosen) < wanted and (left := [it for it in reachable if it not in chosen]):
        best = max(left, key=merit)
        if chosen and merit(best) < (least if chosen[1:] else -4):
            break
        chosen.append(best)
    return chosen
