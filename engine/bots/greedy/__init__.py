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
    _judge: Judge | None = None
    _commander: squads.Commander | None = None

    def _command(self, view: View) -> squads.Commander:
        if self._commander is None or self._commander.source is not view:
            self._commander = self.commander_kind(view, self.stream)
        self._commander.look()
        return self._commander

    def choose(self, view: View) -> Action:
        decision = view.decision
        # `isinstance` is slow on a protocol.
        commander = self._command(view) if Firepower in type(view.setup.combat).__mro__ else None
        if commander and decision and decision.kind in squads.TACTICS:
            if decision.side != view.side:
                return points.pull_strings(Judge(view, self.stream))
            return squads.TACTICS[decision.kind](commander, decision)
        tactic = _TACTICS.get(decision.kind) if decision else None
        if decision is None or tactic is None:
            # A plug-in's own kind of decision: any legal answer keeps the game going.
            return self.stream.choice(view.legal_actions())
        if self._judge is None or not self._judge.is_current(view):
            self._judge = (
                squads.SquadJudge(commander) if commander else self.judge_kind(view, self.stream, self._judge)
            )
        return (
            tactic(self._judge, decision) if decision.side == view.side else points.pull_strings(self._judge)
        )
