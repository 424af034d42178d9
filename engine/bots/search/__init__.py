"""A bot that looks ahead.

It plans a turn's moves and attacks together, against what the enemy could do in reply. As its turn starts it draws
up several plans: its best few cards, each played boldly, evenly and warily. It plays each on to its next turn in
games made up to fit what it knows, and drops the worse half until one is left. Its budget is a count of those
rollouts, never a time, so it plays the same on every machine. Squad battles are left to `squads`.
"""

import contextlib
from typing import Any

from hexwright.engine.base.chance import Stream
from hexwright.engine.base.quick import highest
from hexwright.engine.bots.greedy import Greedy
from hexwright.engine.bots.greedy.cards import card_merits
from hexwright.engine.bots.greedy.points import declare_merits
from hexwright.engine.bots.judging.survey import survey_of
from hexwright.engine.bots.search.planning import Bold, Planner, Wary
from hexwright.engine.bots.search.rollouts import rollout
from hexwright.engine.bots.search.squads import Scout
from hexwright.engine.core.actions import Action, BrokenRule
from hexwright.engine.core.game import Game
from hexwright.engine.core.view import View
from hexwright.engine.rules.command.cards.system import PlayCard
from hexwright.engine.rules.command.points.system import Declare

CANDIDATES = 3
MARGIN = 0.45
"""A card that looks this much worse than the best is not tried."""
TRUST = 0.3
"""The weight of first impressions beside the rollouts, which are few and so noisy."""
KEEPING = 0.025
"""Using up a card, for each unit that it could order in a later turn."""
THRIFT = 0.07
ROLLOUTS = 120
"""For one turn. A third as many are made under command points, and none where rules change how attacks go."""
_LONGEST_PLAN = 60
Plan = tuple[Action, ...]


class _Farsighted(Greedy):
    evaluator_kind = Planner
    commander_kind = Scout


class Search(_Farsighted):
    _plan: list[Action] | None = None
    """The rest of what it means to do in this turn, last first."""

    def _choose(self, view: View) -> Action:
        decision = view.decision
        starts_turn = isinstance(decision, PlayCard | Declare) and decision.side == view.side
        if starts_turn and isinstance(planner := self.evaluator_for(view), Planner):
            self._plan = list(reversed(self._best_plan(view, planner)))
        if self._plan and self._plan[-1] in view.legal_actions():
            return self._plan.pop()
        self._plan = None
        return super()._choose(view)

    def _best_plan(self, view: View, planner: Planner) -> Plan:
        decision: Any = view.decision
        is_card = isinstance(decision, PlayCard)
        merits = card_merits(planner, decision) if is_card else declare_merits(planner, decision)
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)[:CANDIDATES]
        start, luck = view.guess(self.stream), self.stream.below(2**32)
        plans: dict[Plan, float] = {}
        budget = 0 if survey_of(view.setup).has_exchanges else ROLLOUTS // (1 if is_card else 3)
        styles = (Planner, Wary, Bold) if budget else (Planner,)
        for action in (action for action in ranked if merits[action] > merits[ranked[0]] - MARGIN):
            drawn_up = [_planned(start.copy(), action, style, luck, planner) for style in styles]
            # A card that orders nobody is best kept for a good target.
            merit = merits[action] - THRIFT if (gain := drawn_up[0][1]) is None else gain
            if is_card and (card := view.setup.rules.cards.get(action.option)):
                merit -= KEEPING * (min(4, sum(card.sections.values())) or 6)
            plans |= dict.fromkeys((plan for plan, _ in drawn_up), TRUST * merit)
        if not budget:
            return highest(plans)
        totals, made, stages = dict.fromkeys(plans, 0.0), 0, (len(plans) - 1).bit_length()
        for _ in range(stages):
            for _ in range(max(1, budget // stages // len(totals))):
                # Every plan meets the same guessed hand and the same dice.
                guess, luck, made = view.guess(self.stream), self.stream.below(2**32), made + 1
                for plan in totals:
                    totals[plan] += rollout(guess, view.side, plan, luck)
            means = {plan: plans[plan] + total / made for plan, total in totals.items()}
            kept = sorted(means, key=means.__getitem__, reverse=True)
            totals = {plan: totals[plan] for plan in kept[: (len(kept) + 1) // 2]}
        return next(iter(totals))


def _planned(
    game: Game, first: Action, style: type[Planner], luck: int, known: Planner
) -> tuple[Plan, float | None]:
    """What a bot of some style would do after a first action, until dice fall or another player has a say.

    With it comes what the bot expects to gain by its orders, if it gives any.
    """
    player, turn, dice, plan = game.to_act or "", game.turns, game.dice.state, [first]
    bot, view = _Farsighted(Stream.named(luck, player)), game.view(player)
    bot.evaluator_kind, expected = style, None
    if isinstance(own := bot.evaluator_for(view), Planner):
        own.share(known)
    with contextlib.suppress(BrokenRule):
        for _ in range(_LONGEST_PLAN):
            hand = view.hand
            game.apply(plan[-1])
            is_known = game.dice.state == dice and len(view.hand) <= len(hand)
            if not (is_known and game.to_act == player and game.turns == turn):
                break
            plan.append(bot.choose(view))
            if expected is None and isinstance(evaluator := bot.evaluator_for(view), Planner):
                expected = evaluator.expected
    return tuple(plan), expected
