"""Looking ahead in a squad battle."""

from hexwright.engine.bots.greedy.squads.commander import Commander


class Scout(Commander):
    looks_at = 8
