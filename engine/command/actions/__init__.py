"""Rounds of alternating actions, with command points, a bid for the initiative and strategy cards."""

from hexwright.engine.command.actions.system import ActionsPerTurn

__all__ = ["ActionsPerTurn"]
