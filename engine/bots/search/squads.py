"""Looking ahead in a squad battle, by playing it out in games made up to fit what is known.

As each round starts it tries a few styles of play, and keeps the one that does best. Near the end, where a battle
is quick to play out, it tries single actions too. Its budget is a count of the actions in those games.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from hexwright.engine.base.chance import Stream
from hexwright.engine.bots.greedy import Greedy
from hexwright.engine.bots.greedy.squads.commander import Commander, Style
from hexwright.engine.bots.greedy.squads.worth import DAMAGED, worth
from hexwright.engine.bots.judging.survey import survey_of
from hexwright.engine.core.actions import Action, BrokenRule
from hexwright.engine.core.game import Game
from hexwright.engine.core.view import View
from hexwright.engine.rules.command.actions.system import ActionsPerTurn

T = TypeVar("T")

BUDGET = 18_000
"""Actions tried in a whole battle."""
ENDGAME = 0.35
"""The share of them that is kept for single actions."""
LAST_ROUNDS = 1
"""The rounds in which single actions are tried."""
HORIZON = 8
"""Rounds after which a battle is judged as it stands."""
STYLES = (
    Style(),
    Style(fear=0.3, pull=2.5, focus=1.5),
    Style(fear=2, pull=0.5, hold=0.3),
    Style(fear=0.5, pull=0.3, focus=0.3),
    Style(fear=1.5, pull=2, hold=2.5, focus=2),
)
HABIT = 0.03
"""What another style must gain over the present one."""
TRUST = 0.1
"""The weight of first impressions beside the games tried."""
STRENGTH = 0.6
"""What it counts for to have the only army left, beside 1 for a win."""
_ACTIONS_A_UNIT = 3
"""About how many choices a round has for each unit."""
_FEWEST = 3
"""With fewer games than this for each option, luck would decide, and none are played."""
_MOST = 40


class _FairDice(Stream):
    """Dice that are drawn from a bag, so that a few games give about the average."""

    __slots__ = ("_bag",)

    def __init__(self, state: int) -> None:
        self.state, self._bag = state, list[int]()

    def choices(self, options: Sequence[T], count: int) -> tuple[T, ...]:
        while len(self._bag) < count:
            self._bag += self.shuffled([*range(6)] * 2)
        drawn, self._bag = self._bag[:count], self._bag[count:]
        return (
            tuple([options[face] for face in drawn]) if len(options) == 6 else super().choices(options, count)
        )


class _Quick(Greedy):
    tries = False

    def __init__(self, view: View, stream: Stream, style: Style) -> None:
        super().__init__(stream)
        self._start(view)
        if self._commander:
            self._commander.style = style


class Scout(Commander):
    looks_at = 5
    candidates = 4

    def __init__(self, view: View, stream: Stream) -> None:
        super().__init__(view, stream)
        self._left, self._styled = BUDGET, -1

    def settle(self, merits: dict[Action, float]) -> Action:
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)[: self.candidates]
        # Where cards or points give the orders, those are what is searched.
        if not (self.round and isinstance(self.view.setup.command, ActionsPerTurn)):
            return ranked[0]
        objectives, view = self.objectives, self.view
        is_endgame = objectives.has_clock and objectives.left <= LAST_ROUNDS
        if self._styled != self.round and not is_endgame:
            self._styled = self.round
            rounds = objectives.left - LAST_ROUNDS if objectives.has_clock else HORIZON
            habits = {style: HABIT * (style == self.style) for style in STYLES}
            allowance = (self._left - ENDGAME * BUDGET) * 2 / (rounds + 1)
            self.restyle(self._best(habits, allowance, lambda style: (style, None)))
        if not is_endgame or len(ranked) == 1:
            return ranked[0]
        to_act = sum(piece.stance == "fresh" for piece in view.friends) + len(view.friends) * (
            objectives.left - 1
        )
        priors = {action: TRUST * merits[action] / self.stake for action in ranked}
        return self._best(priors, self._left / (1 + 1.5 * to_act), lambda action: (self.style, action))

    def _best(
        self, priors: dict[T, float], allowance: float, plan: Callable[[T], tuple[Style, Action | None]]
    ) -> T:
        """Play each option out against the same luck, and drop the worse half, until one is left."""
        view, rounds = self.view, min(HORIZON, self.objectives.left)
        units = view.friends + view.enemies
        length = _ACTIONS_A_UNIT * (len(units) * (rounds - 1) * 0.7 + sum(u.stance == "fresh" for u in units))
        if allowance < _FEWEST * len(priors) * length:
            return max(priors, key=priors.__getitem__)
        totals, made, stages = dict.fromkeys(priors, 0.0), 0, (len(priors) - 1).bit_length()
        for _ in range(stages):
            until, most = self._left - allowance / stages, made + _MOST
            while self._left > until and made < most:
                guess, luck, made = self.source.guess(self.stream), self.stream.below(2**32), made + 1
                for option in totals:
                    totals[option] += self._play_out(guess.copy(), luck, *plan(option))
            means = {option: priors[option] + total / max(1, made) for option, total in totals.items()}
            kept = sorted(means, key=means.__getitem__, reverse=True)
            totals = {option: totals[option] for option in kept[: (len(kept) + 1) // 2]}
        return next(iter(totals))

    def _play_out(self, game: Game, luck: int, style: Style, first: Action | None) -> float:
        game.dice, game.watched, ends = _FairDice(luck), frozenset(), game.round + HORIZON
        seats: dict[str, tuple[Greedy, View]] = {}
        try:
            if first and not game.refusal(first):
                game.apply(first)
            self._left -= 1
            while (player := game.to_act) is not None and game.round < ends:
                if player not in seats:
                    view = game.view(player)
                    own = style if view.side == self.side else Style()
                    seats[player] = _Quick(view, Stream(luck), own), view
                bot, view = seats[player]
                game.apply(bot.choose(view))
                self._left -= 1
        except BrokenRule as error:
            game.setup.troubles.add(str(error))
        return self._judged(game)

    def _judged(self, game: Game) -> float:
        """From 0 for a loss to 1 for a win, and more or less by what is left of the armies."""
        strengths = [0.0, 0.0]
        for piece in game.army[0] + game.army[1]:
            profile, shaken, _, _ = piece.condition
            strengths[piece.side] += worth(profile) * (1 - DAMAGED[shaken] * profile.vehicle)
        lead = (strengths[self.side] - strengths[1 - self.side]) / (strengths[0] + strengths[1] + 3)
        if outcome := game.outcome():
            result = 0.5 if outcome.winner is None else outcome.winner == game.setup.sides[self.side].id
        else:
            judged = survey_of(game.setup).judge(game, self.side)
            result = 0.5 + judged / (4 + 2 * abs(judged))
        return result + STRENGTH * lead * (1 if self.stake == 1 else 0.2)
