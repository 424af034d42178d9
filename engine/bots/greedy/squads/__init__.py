"""The greedy bot in squad battles."""

from hexwright.engine.bots.greedy.squads import event, field, orders
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.evaluator import SquadEvaluator

TACTICS = {**field.TACTICS, **orders.TACTICS, **event.TACTICS}

__all__ = ["TACTICS", "Commander", "SquadEvaluator"]
