"""Stopping rules that set each other off without end."""

from hexwright.engine.base.words import listed
from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.core.game import Game
from hexwright.schema.base.problems import quoted

FIRINGS_A_TURN = 2000
"""How often triggers, tables and choices may fire in one turn, and ten more for each unit."""
_WATCHED = 60
FIRINGS = "effects.firings"


def runaway(names: tuple[str, ...]) -> BrokenRule:
    culprits = [quoted(name) for name in dict.fromkeys(names)]
    what = "rule {} sets itself off" if len(culprits) == 1 else "rules {} set each other off"
    return BrokenRule(f"The {what.format(listed(culprits))} without end. Add an “if” or a “once” to stop it.")


def count_firing(game: Game, rule: str) -> None:
    turn, count, last = game.state.get(FIRINGS, (0, 0, ()))
    if turn != game.turns:
        count, last = 0, ()
    limit = FIRINGS_A_TURN + 10 * len(game.pieces)
    if count > limit - _WATCHED:
        last += (rule,)
        if count > limit:
            raise runaway(last)
    game.state[FIRINGS] = (game.turns, count + 1, last)
