"""A bot that takes what looks best now, with no looking ahead."""

from collections.abc import Callable
from typing import Any

from hexwright.engine.bots import Bot
from hexwright.engine.bots.greedy import actions, cards, field, points, squads
from hexwright.engine.bots.greedy.evaluator import Evaluator
from hexwright.engine.core.actions import Action
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.picks import Pick
from hexwright.engine.rules.combat.firepower.model import Firepower

_TACTICS: dict[str, Callable[[Evaluator, Any], Action]] = {
    **cards.TACTICS,
    **field.TACTICS,
    **points.TACTICS,
    **actions.TACTICS,
}


class Greedy(Bot):
    evaluator_kind: type[Evaluator] = Evaluator
    commander_kind: type[squads.Commander] = squads.Commander
    _view: View | None = None
    _evaluator: Evaluator | None = None
    _commander: squads.Commander | None = None
    """Only in squad battles."""

    def _start(self, view: View) -> None:
        self._view, self._evaluator = view, None
        # `isinstance` is slow on a protocol.
        leads_squads = Firepower in type(view.setup.combat).__mro__
        self._commander = self.commander_kind(view, self.stream) if leads_squads else None

    def choose(self, view: View) -> Action:
        if view is not self._view:
            self._start(view)
        decision, commander, evaluator = view.decision, self._commander, self._evaluator
        if commander:
            commander.look()
            if decision and decision.kind in squads.TACTICS:
                if decision.side != view.side:
                    return points.choose_for_enemy(Evaluator(view, self.stream))
                return squads.TACTICS[decision.kind](commander, decision)
        tactic: Callable[[Evaluator, Any], Action] | None = (
            cards.pick if type(decision) is Pick else _TACTICS.get(decision.kind) if decision else None
        )
        if decision is None or tactic is None:
            # A plug-in's own kind of decision: any legal answer keeps the game going.
            return self.stream.choice(view.legal_actions())
        if evaluator is None or not evaluator.is_current():
            if commander:
                evaluator = self._evaluator = squads.SquadEvaluator(commander)
            else:
                evaluator = self._evaluator = self.evaluator_kind(view, self.stream, evaluator)
        return (
            tactic(evaluator, decision) if decision.side == view.side else points.choose_for_enemy(evaluator)
        )
