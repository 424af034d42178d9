"""The greedy bot in squad battles."""

from hexwright.engine.bots.greedy.squads import field, orders
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.judge import SquadJudge

TACTICS = {**field.TACTICS, **orders.TACTICS}

__all__ = ["TACTICS", "Commander", "SquadJudge"]
