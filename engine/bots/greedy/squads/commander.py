"""One player's reading of a squad battle: where each unit should go, and what it risks on the way."""

import heapq
from functools import lru_cache

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import members
from hexwright.engine.bots.greedy.squads import event
from hexwright.engine.bots.greedy.squads.worth import attack_worth, prospects, worth
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.view import View
from hexwright.engine.rules.combat.firepower.firing import Attack
from hexwright.engine.rules.combat.firepower.passability import MoveCosts
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT
from hexwright.engine.rules.combat.firepower.view import SquadView

FAR = 200
PULL = 0.05
"""Each movement point nearer to a unit's goal."""
CAUTION = 0.07
"""The share of a unit that each threat to it puts at risk."""
HOLD = 0.25
"""Standing on a goal, for each point of its worth."""
_MORTAR = 0.1
"""A guess at a mortar's fire, where it has anything to fire at."""
PATIENCE = 30
"""Rounds after which a bot has no caution left, where a game has no last round."""
EVENT_HASTE = 0.8
"""Every turn of an event scores alike, and a lost squad is soon replaced."""


@lru_cache(maxsize=1024)
def distances(passability: MoveCosts, goal: int, around: int) -> dict[int, float]:
    """The movement points from each hex to a goal, or to the hexes `around` one that is closed to a unit."""
    found: dict[int, float] = {}
    scale, costs = passability.move_profile.ticks, passability.costs
    is_open = passability.passable >> goal & 1
    queue = [(0.0, goal)] if is_open else [(1.0, p) for p in members(around & passability.passable)]
    while queue:
        points, place = heapq.heappop(queue)
        if place not in found and points < FAR:
            found[place] = points
            points += 2 * (passability.stops >> place & 1) + 8 * (passability.mined >> place & 1)
            for before in costs[place]:
                if before not in found and place in costs[before]:
                    heapq.heappush(queue, (points + costs[before][place] / scale, before))
    return found


class Commander:
    def __init__(self, view: View, stream: Stream) -> None:
        self.source, self.view, self.stream = view, view.widened(SquadView), stream
        self.side, self.grid = view.side, view.grid
        self._round = -1
        self.wanted: dict[int, float] = {}
        """What each objective is worth to stand on in this round."""
        self._goals: dict[int, int] = {}
        self._threats: dict[tuple[bool, int], tuple[int, int, int]] = {}
        self._enemy = 0
        self._shots: dict[int, tuple[int, float]] = {}
        self.tried: set[object] = set()
        """What has been looked into in this round, and need not be again."""
        self.picked = NO_UNIT
        """The unit that the card just played is meant for."""
        self.haste = 0.0
        self._seen = self.view.land.seen
        self._in_event = view.setup.command.recruits(view.side)

    def look(self) -> None:
        """Forget whatever has gone stale."""
        view = self.view
        self._seen = view.land.seen
        if self._round != view.round:
            self._round, self._goals, self._shots, self.tried = view.round, {}, {}, set()
            self.haste = min(1, view.round / (view.setup.victory.last_round() or PATIENCE))
            if self._in_event:
                self.haste = EVENT_HASTE
            self._weigh_objectives()
        if self._enemy != view.occupied[1 - self.side]:
            self._enemy, self._threats = view.occupied[1 - self.side], {}

    def _weigh_objectives(self) -> None:
        view, enemy = self.view, self.view.occupied[1 - self.side]
        self.wanted = {place: float(value) for place, value in view.goals(self.side).items()}
        for medal in view.medals if view.setup.victory.last_round() else ():
            for place in map(self.grid.number, medal.at):
                if place in self.wanted and medal.control.owner == view.setup.sides[self.side].id:
                    self.wanted[place] *= min(1, 0.1 + 0.2 * (self.grid.within[6][place] & enemy).bit_count())
        # Where killing scores, or nothing else does, the enemy is a goal too.
        if not self.wanted or not view.setup.victory.last_round():
            self.wanted = dict.fromkeys(members(enemy), 0.5 + self.haste) | self.wanted

    def goal(self, piece: Piece) -> int:
        """The best objective for a unit that not too many others are making for."""
        if piece.number not in self._goals:
            if self._in_event:
                self.wanted = event.aims(self, piece)
            taken, passability = list(self._goals.values()), self.view.passability(piece)

            def merit(place: int) -> float:
                points = distances(passability, place, self.grid.within[1][place]).get(piece.hex, FAR)
                crowd = taken.count(place) / self.wanted[place]
                return self.wanted[place] / (points + 5) / (1 + 0.5 * crowd)

            near = sorted(self.wanted, key=self.grid.distance[piece.hex].__getitem__)[:8]
            self._goals[piece.number] = max(near, key=merit, default=piece.hex)
        return self._goals[piece.number]

    def way(self, piece: Piece) -> dict[int, float]:
        goal = self.goal(piece)
        return distances(self.view.passability(piece), goal, self.grid.within[1][goal])

    def threats(self, piece: Piece) -> tuple[int, int, int]:
        """The masks of the hexes where at least one, two and three threats bear on a unit like this."""
        profile = piece.condition.profile
        key = (profile.vehicle, profile.armor)
        if key not in self._threats:
            seen, within, one, two, three = self.view.land.seen, self.grid.within, 0, 0, 0
            for enemy in self.view.enemies:
                reach, dice = 4, 4
                if not enemy.hidden:
                    volleys = enemy.condition.profile.volleys[profile.vehicle]
                    if not volleys or enemy.condition.carrier != NO_UNIT:
                        continue
                    able = enemy.condition.profile.abilities
                    reach = max(volleys[0].range, able.vehicle_range * profile.vehicle)
                    dice = volleys[0].firepower + able.vehicle_firepower * profile.vehicle
                mask = seen[enemy.hex] & within[reach][enemy.hex]
                for _ in range(min(3, (dice - profile.armor + 1) // 4)):
                    one, two, three = one | mask, two | one & mask, three | two & mask
            self._threats[key] = one, two, three
        return self._threats[key]

    def standing(self, piece: Piece, places: int) -> dict[int, float]:
        """What each of some hexes is worth to end an action on, attacks aside."""
        view, way, profile = self.view, self.way(piece), piece.condition.profile
        land, (one, two, three) = view.land, self.threats(piece)
        pull, away = PULL * (0.7 + self.haste), self.grid.distance[self.goal(piece)]
        values = {
            place: -pull * (way[place] if place in way else FAR + away[place]) for place in members(places)
        }
        fear = CAUTION * worth(profile) * (1.2 - self.haste)
        for cover, hexes in land.covers.items():
            if hexes := hexes & places:
                risk = fear / (1 + cover * (0.25 if profile.vehicle else 0.7))
                for mask in (one & hexes, two & hexes, three & hexes):
                    for place in members(mask) if mask else ():
                        values[place] -= risk
                for place in members(hexes) if cover else ():
                    values[place] += 0.025 * cover
        friends = view.occupied[self.side]
        for place, value in self.wanted.items():
            if place in values:
                alone = not friends >> place & 1 or view.seen_at(place, self.side) == [piece]
                values[place] += HOLD * value * (1 if alone else 0.3)
        for place in members(places & view.passability(piece).mined & ~(1 << piece.hex)):
            values[place] -= worth(profile) / 2
        return values

    def best(self, attacks: list[Attack]) -> tuple[float, Attack | None]:
        top, chosen = 0.0, None
        for attack in attacks:
            value = attack_worth(self.view, attack) * (1 + 0.15 * self.wanted.get(attack.aim.hex, 0))
            if value > top:
                top, chosen = value, attack
        return top, chosen

    def prospect(self, piece: Piece, origin: int) -> tuple[float, int]:
        """About what a unit's best fire from a hex is worth, with the mask of the hexes worth a closer look."""
        wanted = self.wanted
        found = [
            (v * (1 + 0.15 * wanted[p]) if p in wanted else v, p)
            for v, p in prospects(self.view, piece, origin)
        ]
        best, place = max(found, default=(0, 0))
        marks = (best > 0) << place
        mortar = piece.condition.profile.mortar
        if mortar and origin == piece.hex:
            marks |= self._enemy & self.grid.within[mortar.range][origin] & self.view.spotted()
            best = max(best, _MORTAR * bool(marks))
        return best, marks

    def shot(self, piece: Piece) -> float:
        """The prospect from where a unit stands, as it was when it last saw something new."""
        sees = self._enemy if piece.condition.profile.mortar else self._seen[piece.hex] & self._enemy
        if not sees:
            return 0
        known = self._shots.get(piece.number)
        if known is None or known[0] != sees:
            known = self._shots[piece.number] = sees, self.prospect(piece, piece.hex)[0]
        return known[1]

    def is_enemy_near(self, piece: Piece, hexes: int) -> bool:
        return bool(self.grid.within[hexes][piece.hex] & self._enemy)
