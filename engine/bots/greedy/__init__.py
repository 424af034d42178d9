"""A bot that takes what looks best now, with no looking ahead."""

from collections.abc import Callable
from typing import Any

from hexwright.engine.bots import Bot
from hexwright.engine.bots.greedy import actions, cards, field, points, squads
from hexwright.engine.bots.greedy.evaluator import Evaluator
from hexwright.engine.bots.judging.survey import survey_of
from hexwright.engine.core.actions import DONE, Action, BrokenRule
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.picks import Pick
from hexwright.engine.rules.combat.firepower.model import Firepower
from hexwright.engine.rules.combat.symbol_dice.battle_phase import Battle
from hexwright.engine.rules.combat.symbol_dice.damage import Retreat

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

    tries = True

    def _start(self, view: View) -> None:
        self._view, self._evaluator = view, None
        # `isinstance` is slow on a protocol.
        leads_squads = Firepower in type(view.setup.combat).__mro__
        self._commander = self.commander_kind(view, self.stream) if leads_squads else None
        if self._commander:
            self._commander.tries = self.tries

    def evaluator_for(self, view: View) -> Evaluator:
        if view is not self._view:
            self._start(view)
        evaluator = self._evaluator
        if evaluator is None or not evaluator.is_current():
            if self._commander:
                self._commander.look()
                evaluator = squads.SquadEvaluator(self._commander)
            else:
                evaluator = self.evaluator_kind(view, self.stream, evaluator)
            self._evaluator, evaluator.tries = evaluator, self.tries
        return evaluator

    def choose(self, view: View) -> Action:
        try:
            return self._choose(view)
        except BrokenRule as error:
            # It was only weighing something up, which real play may never come to.
            view.setup.troubles.add(str(error))
            return view.legal_actions()[-1]

    def _choose(self, view: View) -> Action:
        if view is not self._view:
            self._start(view)
        decision, commander = view.decision, self._commander
        if decision is None:
            return DONE
        if decision.side != view.side:
            return points.choose_for_enemy(Evaluator(view, self.stream))
        if commander:
            commander.look()
            if tactic := squads.TACTICS.get(decision.kind):
                return tactic(commander, decision)
        if type(decision) is Retreat and not survey_of(view.setup).interests.has_places:
            return decision.safest(view, view.order)
        if type(decision) is Battle and (only := field.only_attack(self._evaluator, decision)):
            return only
        if type(decision) is Pick:
            return cards.pick(self.evaluator_for(view), decision)
        if usual := _TACTICS.get(decision.kind):
            return usual(self.evaluator_for(view), decision)
        if simple := actions.WITHOUT_THE_MAP.get(decision.kind):
            return simple(view, decision, self.stream)
        # A rule's own question, or a plug-in's.
        return self.evaluator_for(view).trials().best(view.legal_actions())
