"""Setting up: defenders on good ground round what they must hold, and attackers on their start line."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from hexwright.engine.base.words import listed
from hexwright.engine.drafting.field import Field, Formation
from hexwright.schema.base.filenames import unused
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import changed
from hexwright.schema.base.words import attributive
from hexwright.schema.model.rules import UnitType
from hexwright.schema.model.scenario import Group, Scenario, Unit, Zone

_FOOT, _FAST, _GUNS, _LEADER = range(4)
_NO_MANS_LAND = 3
"""The least distance between the sides, where the table does not put them closer."""
_LOOKED_AT = 150
"""How many free hexes are weighed for a unit, which bounds the work on a large board."""
_TOGETHER = 2
"""The furthest that a unit stands from the rest of its formation."""


def role_of(kind: UnitType) -> int:
    if kind.joins:
        return _LEADER
    if kind.unit_class == "artillery" or (kind.stats and "mortar" in kind.stats.figures):
        return _GUNS
    return _FAST if kind.unit_class in ("armor", "cavalry", "mounted") else _FOOT


def is_foot(kind: UnitType) -> bool:
    return role_of(kind) == _FOOT


def cover_at(field: Field, place: Hex) -> float:
    """About the dice that an attacker loses against it."""
    kinds = field.tile(place).types
    return max(max(it.cover.get("infantry", 0), it.stats.cover / 2, 0.7 * it.blocks_sight) for it in kinds)


def formations_in(group: Group) -> list[str]:
    """Their names, without the units' numbers. There are none if any unit has no name."""
    names = [it.name.split("/", 1)[-1] if group.units[1:] else it.name for it in group.units]
    return list(dict.fromkeys(names)) if all(names) else []


def deployed(field: Field, objectives: Sequence[Hex]) -> Scenario:
    """Raises `HexwrightError` if there is no room."""
    return _Deployment(field, objectives).scenario()


class _Deployment:
    def __init__(self, field: Field, objectives: Sequence[Hex]) -> None:
        self._field, self._objectives = field, objectives
        self._units = list(field.scenario.units)
        self._taken = {unit.at for unit in self._units}
        zones = (zone.hexes for zone in field.scenario.zones if len(zone.hexes) <= 7)
        self._entries = {place for hexes in zones for place in hexes}
        self._promised = {it.near[0] for it in field.formations if it.near}
        self._regions: dict[str, set[Hex]] = {}
        self._front = max(map(field.depth, field.start_line), default=0)

    def scenario(self) -> Scenario:
        field = self._field
        formations = sorted(field.formations, key=lambda it: (self._role(it), -len(it.troops)))
        for formation in formations:
            if formation.near:
                self._gather(formation)
        free = [it for it in formations if not it.near]
        self._attack([it for it in free if it.side == field.attacker.id])
        self._defend([it for it in free if it.side == field.defender.id])
        sides = [side.id for side in field.scenario.sides]
        units = tuple(sorted(self._units, key=lambda it: sides.index(it.side)))
        return self._with_entries(changed(field.scenario, units=units))

    def _with_entries(self, scenario: Scenario) -> Scenario:
        """Reinforcements come on only where they can get to the battle: by default, along their own edge."""
        field, zones, groups = self._field, {zone.id: zone for zone in scenario.zones}, []
        for group in scenario.reinforcements:
            side = field.attacker if group.side == field.attacker.id else field.defender
            rooms = [self._room_for(field.kind(each).unit_class) for each in group.units]
            room = sorted(set(field.hexes).intersection(*rooms))
            if room and group.arrives != "paradrop":
                id_ = group.zone or unused(f"{group.id}-entry", zones)
                zone = zones.get(id_) or Zone(
                    id=id_, name=f"{attributive(side.title)} entry", kind="entry", side=side.id
                )
                rearmost = room[-1 if side.seat == "bottom" else 0].row
                hexes = [at for at in room if (at in zone.hexes if zone.hexes else at.row == rearmost)]
                zone = replace(zone, hexes=tuple(hexes or sorted(room, key=zone.hexes[0].distance)[:3]))
                same = next((it for it in zones.values() if replace(it, id=id_) == zone), zone)
                zones[same.id], group = same, replace(group, zone=same.id)
            names = formations_in(group)
            groups.append(replace(group, name=listed(names)) if 0 < len(names) < 3 else group)
        used = tuple(zone for zone in zones.values() if any(group.zone == zone.id for group in groups))
        return changed(scenario, zones=used, reinforcements=tuple(groups))

    def _role(self, formation: Formation) -> int:
        return min(role_of(self._field.kind(each)) for each in formation.troops)

    def _own(self, side: str) -> list[Hex]:
        return [unit.at for unit in self._units if unit.side == side]

    # One formation

    def _room_for(self, unit_class: str) -> set[Hex]:
        """Where a class is not cut off from the battle."""
        if unit_class not in self._regions:
            field, grid = self._field, self._field.grid
            regions = list(field.regions(unit_class))
            aims = grid.spread(grid.mask(self._objectives))
            largest = max((it.bit_count() for it in regions), default=0)
            useful = [it for it in regions if 3 * it.bit_count() > largest and it & field.region]
            self._regions[unit_class] = set(grid.places(sum([it for it in useful if it & aims] or useful)))
        return self._regions[unit_class]

    def _place(
        self, formation: Formation, around: Hex, merit: Callable[[Hex, int, list[Hex]], float]
    ) -> None:
        """Each unit takes the best hex that is left, by its role and where its fellows already are."""
        field, mates = self._field, list[Hex]()
        nearest = sorted(field.hexes, key=around.distance)
        enemies = [unit.at for unit in self._units if unit.side != formation.side]
        for troops in sorted(formation.troops, key=lambda each: role_of(field.kind(each))):
            kind = field.kind(troops)
            role, room = role_of(kind), self._room_for(kind.unit_class)
            hosts = [at for at, count in Counter(self._own(formation.side)).items() if count == 1]
            free = [
                at
                for at in nearest
                if at not in self._taken and not field.tile(at).barred_by(kind.unit_class)
            ]
            scores = {}
            for place in hosts if role == _LEADER and hosts else free[:_LOOKED_AT]:
                if not field.tile(place).barred_by(kind.unit_class):
                    is_given = place in formation.near
                    score = merit(place, role, mates) - 20 * (place not in room and not is_given)
                    score -= 6 * (not is_given and not field.can_stand(place, kind.unit_class))
                    score -= 8 * (place in self._entries or (place in self._promised and not is_given))
                    score -= 2 * field.is_wet(place) + 0.4 * field.tile(place).penalty[kind.unit_class].amount
                    gap = min(map(place.distance, enemies), default=99)
                    score -= (1.5 if formation.near else 5) * max(0, _NO_MANS_LAND - gap) * (not is_given)
                    if mates and formation.name:
                        gap = min(map(place.distance, mates))
                        score -= 0.7 * (gap > 1) + 12 * max(0, gap - _TOGETHER)
                    scores[place] = round(score, 6)
            if not scores:
                name = formation.name or kind.name
                raise HexwrightError(
                    f"There is no room on the map for {name}. Make each unit stand for more."
                )
            mates.append(best := max(sorted(scores), key=scores.__getitem__))
            self._taken.add(best)
            self._units.append(Unit(at=best, side=formation.side, **vars(troops)))
        self._renumber(len(self._units) - len(mates))

    def _renumber(self, first: int) -> None:
        """So that a formation's numbered units read from left to right."""
        runs = groupby(self._units[first:], lambda unit: (unit.type, unit.badge))
        for alike in [list(units) for _, units in runs]:
            for unit, place in zip(
                alike, sorted((it.at for it in alike), key=lambda at: at[::-1]), strict=True
            ):
                self._units[first] = replace(unit, at=place)
                first += 1

    def _ground(self, place: Hex, role: int) -> float:
        """What a hex is worth to a defender."""
        field, tile = self._field, self._field.tile(place)
        cover = min(1.5, cover_at(field, place)) * (0.3 if role == _FAST else 1.2)
        is_cornered = field.depth(place) == field.scenario.board.rows - 1
        return cover + 0.5 * bool(tile.height) - 0.5 * (is_cornered and role != _GUNS)

    def _gather(self, formation: Formation) -> None:
        """Round the place that the table gives."""
        field, heart = self._field, formation.near[0]
        defends = formation.side == field.defender.id

        def merit(place: Hex, role: int, _mates: list[Hex]) -> float:
            score = (
                -2 * min(map(place.distance, formation.near))
                - 0.3 * place.distance(heart)
                + 3 * (place == heart)
            )
            if defends:
                return score + self._ground(place, role) + 3 * (place in self._objectives)
            return score - 9 * (place in self._objectives) - 0.3 * (field.depth(place) > field.depth(heart))

        self._place(formation, heart, merit)

    # The attack

    def _attack(self, formations: list[Formation]) -> None:
        """Foot in the middle, fast troops on the wings, and guns behind."""
        last = self._field.scenario.board.last_col
        formations = [part for each in formations for part in _parts(each)]
        line: list[Formation] = []
        for index, formation in enumerate(it for it in formations if self._role(it) <= _FAST):
            line.insert(0 if index % 2 else len(line), formation)
        count = sum(len(it.troops) for it in line)
        columns = [at.col for at in self._objectives] or [last // 2]
        middle = (min(columns) + max(columns) + last) / 4
        width = min(last, max(2 * count, max(columns) - min(columns) + 4))
        left, done = min(max(0, middle - width / 2), last - width), 0
        for formation in line:
            self._line_up(formation, left + width * (done + len(formation.troops) / 2) / count)
            done += len(formation.troops)
        behind = [it for it in formations if self._role(it) > _FAST]
        for index, formation in enumerate(behind):
            self._line_up(formation, left + width * (index + 1) / (len(behind) + 1))

    def _line_up(self, formation: Formation, column: float) -> None:
        field, line = self._field, set(self._field.start_line)
        given = set(field.given_places(field.attacker.id))
        front = max(map(field.depth, line - given), default=self._front)
        ways = field.steps_to(self._objectives)

        def merit(place: Hex, role: int, _mates: list[Hex]) -> float:
            forward = (0.5, 0.3, -0.1, 0.3)[role] * (field.depth(place) - front)
            off_line = 0 if place in line else 4 + 2 * min(map(place.distance, line))
            detour = ways.get(place, 20) - min(map(place.distance, self._objectives), default=20)
            slow = 0.4 * (role != _FOOT and field.tile(place).blocks_sight)
            return forward - abs(place.col - column) / 4 - off_line - 0.5 * detour - slow

        self._place(formation, min(field.start_line, key=lambda at: abs(at.col - column)), merit)

    # The defence

    def _defend(self, formations: list[Formation]) -> None:
        """Foot holds the objectives, and the rest stand behind it."""
        field = self._field
        posts = list(self._objectives) or [max(field.steps, key=field.steps.__getitem__)]
        waiting = [part for each in formations for part in _parts(each)]
        while waiting:
            formation, own = waiting.pop(0), self._own(field.defender.id)
            need = {
                post: 9 * (post in own) + sum(1 / (1 + post.distance(at)) for at in own) for post in posts
            }
            post = min(posts, key=need.__getitem__)
            # With too few formations for the objectives, one stretches to hold its neighbours too.
            spare = len(set(posts) - set(own)) - 1 - sum(self._role(it) == _FOOT for it in waiting)
            held, left = [post], len(formation.troops) - 1
            others = sorted((at for at in posts if at != post and at not in own), key=post.distance)
            for other in others[: max(0, spare)]:
                left -= math.ceil(min(map(other.distance, held)) / _TOGETHER)
                held += [other] * (left >= 0)
            self._hold(formation, held)

    def _hold(self, formation: Formation, posts: list[Hex]) -> None:
        field = self._field

        def merit(place: Hex, role: int, mates: list[Hex]) -> float:
            empty = [at for at in posts if at not in self._taken]
            post = empty[0] if empty else min(posts, key=lambda at: sum(at.distance(it) < 2 for it in mates))
            gap, behind = place.distance(post), field.depth(place) - field.depth(post)
            score = self._ground(place, role) - 5 * max(0, _NO_MANS_LAND - field.steps.get(place, 99))
            score -= 3 * (place not in field.steps)
            if role == _GUNS and not (empty and cover_at(field, post)):
                return score - 0.9 * abs(gap - 2) + 0.7 * max(-3, min(behind, 1)) - 2 * (place in posts)
            if empty:
                return score - 2 * gap + 8 * (place == post) + 3 * (place in self._objectives)
            rear = 0.4 * min(behind, 1) if role == _FAST else -0.15 * abs(behind)
            return score - 0.9 * gap + rear + 3 * (place in self._objectives)

        self._place(formation, posts[0], merit)


def _parts(formation: Formation) -> Iterator[Formation]:
    """Units with no name need not stay together."""
    size = len(formation.troops) if formation.name else 2
    for start in range(0, len(formation.troops), size):
        yield formation._replace(troops=formation.troops[start : start + size])
