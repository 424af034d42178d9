"""What each hex is worth for a unit to stand on, attacks aside."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Self

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import mask_of, members
from hexwright.engine.board.movement import Way
from hexwright.engine.board.travel import CUT_OFF, steps_to
from hexwright.engine.bots.greedy.crowding import crowding, shelters
from hexwright.engine.bots.greedy.reading import Reading
from hexwright.engine.bots.greedy.weights import (
    ALONE,
    CAUTION,
    DEAD_END,
    DENIAL,
    DESPERATE,
    GOAL,
    GOAL_STEP,
    GUARD,
    GUARDS_WITHIN,
    HEALING,
    HELPLESS,
    HURRY,
    LAST_FIGURE,
    PATIENCE,
    STEADY,
    STEP,
    TOLL,
    WAITING,
)
from hexwright.engine.bots.judging.survey import HexValues
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.view import View

Tolls = tuple[tuple[int, int], ...]
_TRIED = 6
"""How many of the nearest hexes are tried for the shortest way."""


@cache
def _costs(pull: float, close_enough: int) -> Memo[int, float]:
    """What being each number of steps from the enemy is worth."""
    return Memo(lambda steps: -pull * max(steps, close_enough))


class Standing(Reading):
    boldness = 1.0
    """How hard it pushes towards the enemy."""

    __slots__ = (
        "_crowding", "_dead_ends", "_goal_pull", "_guarded", "_pull", "_shelters", "_threatened", "_wanted",
        "exits", "wariness",
    )  # fmt: skip

    def __init__(self, view: View, stream: Stream, earlier: Self | None = None) -> None:
        super().__init__(view, stream, earlier)
        aims, ours = self.aims, self._occupied[self.side]
        self.exits = aims.mask & view.setup.exits[self.side]
        """Where leaving the board scores."""
        self._wanted = aims.mask & ~ours
        self._threatened = aims.their_mask and aims.their_mask & self.grid.spread(self.near[3])
        self._guarded = self._threatened & ~self.exits & ~ours
        """The enemy's goals that it holds or threatens."""
        haste = aims.lateness if aims.must_hurry else 0
        self.wariness = max(0, 1 - self._round / PATIENCE) * (1 - HURRY * haste)
        self._pull = self.boldness * STEP * (WAITING if aims.can_wait or aims.has_better_ways else 1)
        self._goal_pull = GOAL_STEP * (2 + 3 * haste if aims.must_hurry else 1)
        self._crowding: Sequence[int] = ()
        self._dead_ends = 0

    def _way_to(self, piece: Piece, sought: int, tolls: Tolls) -> tuple[Sequence[int] | None, int]:
        """The nearest of some hexes, or one of the next if the way is long, after the steps to it from each hex."""
        grid, ground, here = self.grid, self.view.ground, piece.hex
        best, goal, fewest, distance = None, -1, CUT_OFF, grid.distance[here]
        opened = ground.board_cache.has_rare_rules and self.rules.opened(piece)
        for _ in range(_TRIED):
            if not sought or distance[place := grid.nearest(here, sought, self.view.order)] >= fewest:
                break
            way = steps_to(ground, piece.kind.unit_class, place, tolls, opened)
            steps = way[here]
            if steps == CUT_OFF:
                # It may stand where it could not enter.
                steps = min(map(way.__getitem__, members(grid.within[1][here])))
            if steps < fewest:
                best, goal, fewest = way, place, steps
            sought = 0 if fewest <= distance[place] else sought ^ 1 << place
        return best, goal

    def standing(self, piece: Piece, places: int) -> dict[int, float]:
        kind, members, aims = piece.kind, self.grid.members, self.aims
        found = aims.of(piece) if aims.is_surveyed else None
        tolls = tuple((mask, min(30, round(harm / TOLL))) for mask, harm in found.harms) if found else ()
        # A gun wants only to be in range, a unit's last figure not to be sought out, and the unarmed to keep away.
        close_enough = 1 if kind.needs_sight else max(1, len(kind.dice) - 2)
        pull = self._pull if piece.figures > 1 or piece.full == 1 or not self.wariness else self._pull / 4
        costs = _costs(pull if kind.dice else 0 if kind.joins else -pull / 4, close_enough)
        hexes = members(places)[:: self.view.order]
        if to_enemy := self._way_to(piece, self.enemy, tolls)[0]:
            values = {place: costs[to_enemy[place]] for place in hexes}
        else:
            values = dict.fromkeys(hexes, 0.0)
        if disarming := places & self._disarming:
            for place in members(disarming):
                values[place] -= HELPLESS
        if found:
            self._allow_for_goals(piece, places, values, self._surveyed(piece, found, places, values), tolls)
        elif self._prized:
            self._allow_for_goals(piece, places, values, self.goals, ())
        if kind.joins:
            self._keep_company(values)
        else:
            self.allow_for_fire(piece, places, values)
        return values

    def _surveyed(
        self, piece: Piece, found: HexValues, places: int, values: dict[int, float]
    ) -> Mapping[int, float]:
        """Take the harm of each hex from its value, and give the unit's own goals."""
        for mask, cost in (*((mask & ~(1 << piece.hex), cost) for mask, cost in found.harms), *found.drains):
            for place in members(places & mask):
                values[place] -= cost
        goals, worn = self.aims.goals_of(piece), 1 - piece.figures / piece.full
        return (
            {**dict.fromkeys(members(found.heals), HEALING * worn), **goals}
            if found.heals and worn
            else goals
        )

    def _allow_for_goals(
        self, piece: Piece, places: int, values: dict[int, float], goals: Mapping[int, float], tolls: Tolls
    ) -> None:
        theirs, own = self.aims.their_goals, self.aims.mask if goals is self.goals else mask_of(goals)
        wanted, guarded = (
            own & ~self._occupied[self.side],
            self._guarded & self.grid.within[GUARDS_WITHIN][piece.hex],
        )
        way, goal = self._way_to(piece, wanted | guarded, tolls) if wanted or guarded else (None, -1)
        if way:
            step = self._goal_pull * goals[goal] if wanted >> goal & 1 else GOAL_STEP * GUARD * theirs[goal]
            for place in values:
                values[place] -= step * way[place]
        for place in members(places & (own | self._prized) & ~self.exits):
            is_contested = self._threatened >> place & 1 or self.aims.can_wait
            # A hex that would win the game for the enemy is as good as a goal.
            denial = DENIAL if theirs.get(place, 0) < 2 else GOAL / 2
            values[place] += GOAL * goals.get(place, 0) + denial * theirs.get(place, 0) * is_contested

    def _keep_company(self, values: dict[int, float]) -> None:
        """A leader belongs with a strong unit near the fight."""
        hosts = {piece.hex: piece for piece in self.view.friends if not piece.kind.joins}
        for place in values:
            if host := hosts.get(place):
                strength = 2 * host.figures / host.full + sum(host.kind.dice[:1]) / 2
                values[place] += STEP * (strength + (self.near[2] >> place & 1))
            else:
                apart = min((self.grid.distance[place][at] for at in hosts), default=0)
                values[place] -= GOAL / 2 * (self.near[3] >> place & 1) + STEP * apart

    def allow_for_crossings(self, piece: Piece, ways: list[Way], values: dict[int, float]) -> None:
        """Take the cost of a hazard from each hex that a move can reach only by way of it."""
        hazards = self.view.hazards
        for mask, cost in (harm for harm in self.aims.of(piece).harms if harm[0] & hazards):
            safe = 1 << piece.hex
            for way in ways:
                front = 1 << piece.hex
                for arrived, onward in zip(way.arrived[1:], way.onward[1:], strict=True):
                    front = self.grid.spread(front) & arrived
                    safe, front = safe | front, front & onward & ~mask
            for place in values:
                values[place] -= cost * (not safe >> place & 1)

    def allow_for_fire(self, piece: Piece, places: int, values: dict[int, float]) -> None:
        """Take from each hex's value what the enemy would do to a unit there, going by how many are near."""
        if places & self.near[3]:
            view = self.view
            if not self._crowding:
                self._crowding = crowding(self.grid, self.enemy)
                self._shelters = shelters(self.side, view.enemies[0].kind.unit_class)
                self._dead_ends = self.near[3] & ~view.setup.behind(1 - self.side, self._free)
            tiles, shelter = view.ground.tiles, self._shelters
            fear = CAUTION * self.wariness * view.setup.combat.hit_chance(piece) / piece.figures
            if piece.figures <= 2:
                fear *= (LAST_FIGURE if piece.figures == 1 else 1) + DESPERATE * self._needs_one[
                    1 - self.side
                ]
            if self.grid.within[2][piece.hex] & self._occupied[self.side] == 1 << piece.hex:
                fear *= ALONE
            if self.survey.interests.has_losses:
                fear *= self.weight(piece)
            crowds = self._crowding
            for place in values:
                if crowd := crowds[place]:
                    flags, incoming = shelter[tiles[place]]
                    values[place] += STEADY * flags - fear * incoming[crowd]
            if dead_ends := places & self._dead_ends:
                for place in members(dead_ends):
                    values[place] -= DEAD_END * fear * shelter[tiles[place]][1][crowds[place]]
