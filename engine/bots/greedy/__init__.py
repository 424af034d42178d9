"""A bot that takes what looks best now, with no looking ahead."""

from collections.abc import Callable
from typing import Any

from hexwright.engine.actions import Action
from hexwright.engine.bots import Bot
from hexwright.engine.bots.greedy import actions, cards, field, points, squads
from hexwright.engine.bots.greedy.judgement import Judge
from hexwright.engine.combat.firepower import Firepower
from hexwright.engine.view import View

_TACTICS: dict[str, Callable[[Judge, Any], Action]] = {
    **cards.TACTICS,
    **field.TACTICS,
    **points.TACTICS,
    **actions.TACTICS,
}


class Greedy(Bot):
    judge_kind: type[Judge] = Judge
    commander_kind: type[squads.Commander] = squads.Commander
    _view: View | None = None
    _judge: Judge | None = None
    _commander: squads.Commander | None = None
    """Only in squad battles."""

    def _sit_down(self, view: View) -> None:
        self._view, self._judge = view, None
        # `isinstance` is slow on a protocol.
        leads_squads = Firepower in type(view.setup.combat).__mro__
        self._commander = self.commander_kind(view, self.stream) if leads_squads else None

    def choose(self, view: View) -> Action:
        if view is not self._view:
            self._sit_down(view)
        decision, commander, judge = view.decision, self._commander, self._judge
        if commander:
            commander.look()
            if decision and decision.kind in squads.TACTICS:
                if decision.side != view.side:
                    return points.pull_strings(Judge(view, self.stream))
                return squads.TACTICS[decision.kind](commander, decision)
        tactic = _TACTICS.get(decision.kind) if decision else None
        if decision is None or tactic is None:
            # A plug-in's own kind of decision: any legal answer keeps the game going.
            return self.stream.choice(view.legal_actions())
        if judge is None or not judge.is_current():
            judge = squads.SquadJudge(commander) if commander else self.judge_kind(view, self.stream, judge)
            self._judge = judge
        return tactic(judge, decision) if decision.side == view.side else points.pull_strings(judge)
