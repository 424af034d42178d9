"""A bot that takes what looks best now, with no looking ahead."""

from collections.abc import Callable
from typing import Any

from hexwright.engine.actions import Action
from hexwright.engine.bots import Bot
from hexwright.engine.bots.greedy import cards, field, points
from hexwright.engine.bots.greedy.judgement import Judge
from hexwright.engine.view import View

_TACTICS: dict[str, Callable[[Judge, Any], Action]] = {**cards.TACTICS, **field.TACTICS, **points.TACTICS}


class Greedy(Bot):
    _judge: Judge | None = None

    def choose(self, view: View) -> Action:
        decision = view.decision
        tactic = _TACTICS.get(decision.kind) if decision else None
        if decision is None or tactic is None:
            # A plug-in's own kind of decision: any legal answer keeps the game going.
            return self.stream.choice(view.legal_actions())
        if self._judge is None or not self._judge.is_current(view):
            self._judge = Judge(view, self.stream)
        return (
            tactic(self._judge, decision) if decision.side == view.side else points.pull_strings(self._judge)
        )
