"""Looking ahead in a squad battle: a unit's best few actions are each played on to the end of the next round.

The games are made up to fit what is known, and few. So their dice fall evenly, and each shot counts as what it was
worth on average. The budget is a count of the actions in those games.
"""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import TypeVar

from hexwright.engine.base.chance import Stream
from hexwright.engine.bots.greedy import Greedy
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.estimates import estimates_of
from hexwright.engine.bots.greedy.squads.worth import DAMAGED, SCALE, worth
from hexwright.engine.bots.judging.survey import survey_of
from hexwright.engine.core.actions import Action, BrokenRule, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.view import View
from hexwright.engine.rules.combat.firepower.profiles import Condition
from hexwright.engine.rules.command.actions.system import ActionsPerTurn

T = TypeVar("T")

BUDGET = 21_000
"""Actions tried in a whole battle. Where house rules change fire an action costs more, and half as many are."""
TRUST = 6.0
"""First impressions count for as much as so many games."""
MARGIN = 0.6
"""An action that looks this much worse than the best is not tried."""
VICTORY = 2.0
"""What a win counts for, in the measure of units."""
_ALIKE = 2
"""How many actions with one verb are tried."""
_ACTIONS_A_UNIT = 3
"""About how many choices a round has for each unit."""
_FEWEST, _MOST = 2, 24
"""Games for each action. With fewer, luck would decide, and none are played."""
_EVEN = (5, 2, 1, 4, 0, 3)
"""The faces of a die, in an order in which any few in a row have about their share of high ones."""


class _EvenRolls(Stream):
    __slots__ = ()

    def choices(self, options: Sequence[T], count: int) -> tuple[T, ...]:
        if len(options) != len(_EVEN):
            return super().choices(options, count)
        start = self.below(6)
        return tuple([options[_EVEN[n % 6]] for n in range(start, start + count)])


class _Quick(Greedy):
    tries = False


class Scout(Commander):
    candidates = 4

    def __init__(self, view: View, stream: Stream) -> None:
        super().__init__(view, stream)
        self._left = BUDGET // 2 if self.is_exact else BUDGET
        self._judge, self._estimates = survey_of(view.setup).judge, estimates_of(view.setup)

    def settle(self, merits: dict[Action, float]) -> Action:
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        verbs, met, priors = Counter[str](), set(), {}
        for action in ranked:
            # Actions that look exactly as good are most often alike, such as shots at two squads in one hex.
            if (verb := action.verb, merits[action]) in met:
                continue
            met.add((verb, merits[action]))
            verbs[verb] += 1
            if verbs[verb] <= _ALIKE and merits[action] > merits[ranked[0]] - MARGIN * self.stake:
                priors[action] = TRUST * merits[action] / self.stake
        priors = dict(list(priors.items())[: self.candidates])
        return self._best(priors) if len(priors) > 1 and self._matters(priors) else ranked[0]

    def _matters(self, actions: dict[Action, float]) -> bool:
        # Where cards or points give the orders, those are what is searched.
        if not isinstance(self.view.setup.command, ActionsPerTurn):
            return False
        return self.stake > 1 or any(action.verb in ("move", "assault") for action in actions)

    def _best(self, priors: dict[Action, float]) -> Action:
        """Play each on against the same luck, and drop the worse half, until one is left."""
        friends, units = self.view.friends, self.view.friends + self.view.enemies
        left = self.objectives.left
        fresh = sum(piece.stance == "fresh" for piece in friends)
        length = _ACTIONS_A_UNIT * (2 * fresh + len(units) * (left > 1))
        least = _FEWEST * len(priors) * length
        allowance = self._left / max(1, fresh + 0.7 * len(friends) * (left - 1))
        # A long battle has too many choices for them all, so the budget is kept for its last rounds.
        if allowance < least:
            if self._left < least * (1 + 0.5 * len(friends) * (left - 1)):
                return next(iter(priors))
            allowance = least
        totals, made, stages = dict.fromkeys(priors, 0.0), 0, (len(priors) - 1).bit_length()
        for _ in range(stages):
            until, most = self._left - allowance / stages, made + _MOST
            while self._left > until and made < most:
                guess, luck, made = self.source.guess(self.stream), self.stream.below(2**32), made + 1
                for action in totals:
                    totals[action] += self._play_on(guess.copy(), action, luck)
            sums = {action: priors[action] + total for action, total in totals.items()}
            kept = sorted(sums, key=sums.__getitem__, reverse=True)
            totals = {action: totals[action] for action in kept[: (len(kept) + 1) // 2]}
        return next(iter(totals))

    def _play_on(self, game: Game, action: Action, luck: int) -> float:
        # In the last round a long chance may be the only one, so the dice are left to fall as they will.
        game.dice = (Stream if self.stake > 1 else _EvenRolls)(luck)
        game.watched, ends, fortune = frozenset(), game.round + 2, 0.0
        seats: dict[str, tuple[Greedy, View]] = {}
        self._left -= 1
        if game.refusal(action):
            return self._judged(game)
        try:
            while True:
                before = [piece.condition for piece in game.pieces]
                fortune += self._luck(game, game.apply(action), before)
                if (player := game.to_act) is None or game.round >= ends:
                    return self._judged(game) - fortune * (0.3 if game.outcome() else 1)
                if player not in seats:
                    seats[player] = _Quick(Stream(luck)), game.view(player)
                bot, view = seats[player]
                action = bot.choose(view)
                self._left -= 1
        except BrokenRule as error:
            game.setup.troubles.add(str(error))
            return -99

    def _luck(self, game: Game, events: list[Event], before: list[Condition]) -> float:
        """By how much normal fire has gone better for this side than it does on average."""
        total = 0.0
        for event in events:
            if event.kind == "attacked" and event.text in ("fire", "op fire") and event.target < len(before):
                target, was = game.pieces[event.target], before[event.target]
                lost = _strength(was) - _strength(target.condition) * (target.status == "on-map")
                usual = self._estimates.loss(was, game.ground.tiles[event.to], len(event.words), event.amount)
                total += lost - usual if event.side == self.side else usual - lost
        return total

    def _judged(self, game: Game) -> float:
        side, judge, tasks = self.side, self._judge, self.objectives.tasks
        ours, theirs = (fsum([_strength(p.condition) for p in game.army[n]]) for n in (side, 1 - side))
        if outcome := game.outcome():
            result = 0 if outcome.winner is None else 1 if outcome.winner == game.setup.sides[side].id else -1
            return VICTORY * result + 0.3 * (ours - theirs)
        value = judge.medal * (game.scores[side] - game.scores[1 - side]) + judge.staked(game, side)
        if self.objectives.has_clock and not judge.kills_score:
            # What is taken early can be taken back.
            value *= self.objectives.haste
        for piece in self.view.friends:
            if (task := tasks.get(piece.number)) and (moved := game.pieces[piece.number]).status == "on-map":
                value += SCALE * task.pull * (task.way[piece.hex] - task.way[moved.hex])
        return ours - theirs + value / SCALE


def _strength(condition: Condition) -> float:
    profile, shaken, _, _ = condition
    return worth(profile) * (1 - DAMAGED[shaken] * profile.vehicle)
