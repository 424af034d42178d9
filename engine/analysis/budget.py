"""How many games tuning plays by default. It follows from the scenario alone, and never from a clock."""

from hexwright.engine.analysis.trials import DEFAULT_BOTS, STRONGER_BOT, Bots
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of

FEWEST_GAMES, _MOST_GAMES = 40, 12_000
_WORK = 200_000
"""In the units of `game_cost`, each about a millisecond of one core. Two cores do it in well under three minutes."""
_SEARCH_COST = 2500


def default_budget(setup: Setup, bots: Bots = DEFAULT_BOTS) -> int:
    games = _WORK / (game_cost(setup) + _SEARCH_COST * bots.count(STRONGER_BOT))
    return max(FEWEST_GAMES, min(_MOST_GAMES, int(round(games, -1 if games < 1000 else -2))))


def game_cost(setup: Setup) -> float:
    """Of one game between greedy bots."""
    # An event lists no units, and a large map makes a long game.
    units = max(len(setup.pieces), len(setup.grid.hexes) / 15)
    if setup.rules.combat.use == "symbol-dice":
        longest = max(6, *(side.medals for side in setup.sides))
        each = (1 if setup.command.uses_cards else 4.5) * min(longest, 18) / 6
    else:
        each = 0.4 * (setup.victory.last_round() or 12)
    rules = sum(not source.is_shorthand for source in house_rules_of(setup).sources.live)
    return units * each * (3 + rules / 6 if rules else 1)
