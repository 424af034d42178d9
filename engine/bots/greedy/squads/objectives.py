"""What a side must take and hold in one round of a squad battle, and which unit goes where."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import Grid, mask_of, members
from hexwright.engine.bots.greedy.squads.ways import Way, way_to
from hexwright.engine.bots.greedy.squads.weights import Weights
from hexwright.engine.bots.greedy.squads.worth import worth
from hexwright.engine.bots.judging.aims import Aims
from hexwright.engine.bots.judging.view import SurveyView
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.view import SquadView

PATIENCE = 30
"""Rounds after which a bot is at its least cautious, where a game has no last round."""
GUARD = 0.6
"""Keeping the enemy from a goal that scores only for them, as a share of its worth."""
HEALING = 2.0
"""What a place that heals is worth to a unit with next to nothing left."""
REACH = 4
"""The hexes from which an enemy is expected to reach a goal in one action."""
TIE_BREAK = 2.0
"""The least that an objective is worth while the score is level."""
LATE = 0.15
"""What a goal is worth to a unit that cannot get there in time."""
_NO_WAY = Way([])
_NEAREST = 8
"""How many goals are looked at for one unit."""


@dataclass(slots=True)
class Task:
    """Where one unit is going."""

    goal: int
    way: Way
    pull: float
    wanted: dict[int, float]
    """What each goal is worth to this unit."""
    goals: int
    """Their mask."""


def _nearest(grid: Grid, goals: Iterable[int], here: int) -> list[int]:
    return sorted(goals, key=grid.distance[here].__getitem__)[:_NEAREST] or [here]


class Objectives:
    def __init__(self, view: SquadView, rules: SurveyView, weights: Weights) -> None:
        self._weights = weights
        self._view, self._costs, side = view, view.land.passability, view.side
        self.aims = aims = Aims(rules)
        self.has_clock = bool(last := view.setup.victory.last_round())
        self.left = max(1, last - view.round + 1) if last else PATIENCE
        """Rounds, this one among them."""
        self.haste = min(1, view.round / (last or PATIENCE))
        self._overdue = 0 if last else max(0, view.round / PATIENCE - 1)
        """It grows without end, so that two bots never wait each other out."""
        controlled = rules.controlled() if last else [0, 0]
        self.held, self.lost = controlled[side], controlled[1 - side]
        """The goals that are safe for as long as no enemy gets there, and those that are as safe for the enemy."""
        self.held |= aims.their_mask & ~aims.mask
        self.wanted = {place: GUARD * value for place, value in aims.their_goals.items()} | dict(aims.goals)
        if last and view.scores[0] == view.scores[1] and self.wanted:
            least = min(TIE_BREAK, max(self.wanted.values()))
            self.wanted |= {place: least for place, value in aims.declared.items() if value < least}
        self._enemies = [
            (unit.hex, 1.4 if unit.hidden else worth(unit.condition.profile)) for unit in view.enemies
        ]
        self._threats: dict[int, float] = {}
        self.quiet = 0
        """The goals that it has, and that no enemy is near enough to take in this round."""
        for place in members(self.held & mask_of(self.wanted)):
            if self.left > 1 and not view.grid.within[REACH][place] & view.occupied[1 - side]:
                self.quiet |= 1 << place
            self.wanted[place] *= min(1, 0.05 + self._threat(place) / 2)
        self.prizes = dict(self.wanted)
        """The same, less the enemy's hexes."""
        # Where killing scores, or nothing else does, the enemy is a goal too.
        if not aims.goals or not (last or aims.has_better_ways):
            self.wanted = (
                dict.fromkeys(members(view.occupied[1 - side]), 0.5 + self.haste + self._overdue)
                | self.wanted
            )
        self._mask = mask_of(self.wanted)
        self._nearest: Memo[int, list[int]] = Memo(partial(_nearest, view.grid, self.wanted))
        self._sent: dict[int, float] = {}
        self._crowding: dict[int, float] = {}
        """By goal: how many times less it is worth, for the units that have been sent there."""
        self.tasks: dict[int, Task] = {}
        """By unit."""

    def _threat(self, place: int) -> float:
        """The enemy's strength that can reach a hex in time, the nearer the more."""
        if place not in self._threats:
            distance, most, total = self._view.grid.distance[place], 7 * self.left, 0.0
            for where, strength in self._enemies:
                if (hexes := distance[where]) <= most:
                    total += strength / (1 + hexes * hexes / 36)
            self._threats[place] = total
        return self._threats[place]

    def share_out(self) -> None:
        """Those nearest to a goal have first pick."""
        distance, nearest = self._view.grid.distance, self._nearest
        for piece in sorted(self._view.friends, key=lambda p: distance[p.hex][nearest[p.hex][0]]):
            self.assign(piece, self.wanted_by(piece))

    def wanted_by(self, piece: Piece) -> dict[int, float]:
        if not self.aims.is_surveyed:
            return self.wanted
        others = self.aims.goals.keys() - self.aims.goals_of(piece).keys()
        wanted = {place: value for place, value in self.wanted.items() if place not in others}
        if (
            hurt := 1
            - piece.figures / piece.full
            + piece.condition.profile.vehicle * piece.condition.shaken / 3
        ):
            for place in members(self.aims.of(piece).heals):
                wanted[place] = wanted.get(place, 0) + HEALING * hurt
        return wanted

    def assign(self, piece: Piece, wanted: dict[int, float]) -> Task:
        """Give a unit the best goal that it can reach in time and that has not got enough already."""
        grid, weights, profile = self._view.grid, self._weights, piece.condition.profile
        passability, harms = self._costs[profile.move_profile], self.aims.of(piece).harms
        pace, here, crowding, is_usual = (
            piece.kind.move or 1,
            piece.hex,
            self._crowding,
            wanted is self.wanted,
        )
        away, toll = grid.distance[here], weights.travel / pace / profile.move_profile.ticks
        best, goal, way, spare = -1.0, here, _NO_WAY, 0.0
        for place in self._nearest[here] if is_usual else _nearest(grid, wanted, here):
            value = wanted.get(place, 0.0)
            if place in crowding:
                value /= crowding[place]
            if value <= best * (1.0 + toll * away[place]):
                continue
            found = way_to(passability, grid, place, harms)
            rounds = found.points[here] / pace
            merit = value * (1 if rounds <= self.left else LATE) / (1 + weights.travel * rounds)
            if merit > best:
                best, goal, way, spare = merit, place, found, self.left - rounds
        sent = self._sent[goal] = self._sent.get(goal, 0) + worth(profile)
        crowding[goal] = 1 + (sent / (0.5 + weights.odds * self._threat(goal))) ** 2
        if self.has_clock and spare >= 0 and goal in self.prizes:
            hurry = weights.hurry * min(1, wanted[goal] / 3)
            pull = weights.pull * (1 + hurry / (spare if spare > 0.5 else 0.5))
        else:
            pull = weights.pull * (1 + 1.2 * self.haste + self._overdue)
        task = self.tasks[piece.number] = Task(
            goal, way, pull, wanted, self._mask if is_usual else mask_of(wanted)
        )
        return task
