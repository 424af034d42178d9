"""One evaluation of a position, for every ruleset: the outcome, the score, the stakes and each side's strength.

It counts in the bots' usual measure, in which eliminating a unit that is worth a medal gains 1.3.
"""

from math import fsum
from operator import mul

from hexwright.engine.bots.judging.attack_values import attack_value_table
from hexwright.engine.bots.judging.stakes import stakes_of
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Piece
from hexwright.engine.rules.combat.firepower.profiles import Condition
from hexwright.engine.rules.command.actions.resources import resources_of
from hexwright.engine.rules.command.actions.system import ActionsPerTurn
from hexwright.engine.rules.command.points.pools import pool_of
from hexwright.engine.rules.command.points.system import CommandPoints

WIN = 6.0
MEDAL = 0.75
ALIVE = 0.2
FIGURES = 0.375
"""A unit's whole strength. As much again is part of the way to the medal for it."""
CARD = 0.1
POINT = 0.05
TOKEN = 0.06
"""One of a side's counter that starts above its lowest, and so is there to be spent."""
PROMISE = 0.5
"""The share of the best attacks on the board that will be made."""
MOBILITY = 0.001
_IN_PLAY = "cards.in-play"


class Judge:
    def __init__(self, start: Game) -> None:
        setup = start.setup
        worths = [worth for piece in start.pieces if (worth := setup.victory.worth(piece))]
        self.usual = fsum(worths) / len(worths) if worths else 1
        self.kills_score = bool(worths)
        self.medal = MEDAL / self.usual
        self.stakes = stakes_of(start)
        counters = setup.counters.all.items()
        self._tokens = [
            name for name, c in counters if c.per == "side" and c.start > c.lowest and c.reset == "never"
        ]

    def __call__(self, game: Game, side: int) -> float:
        """How much better a game stands for a side than for its enemy."""
        lead = self._lead(game)
        if (outcome := game.outcome()) and outcome.winner is not None:
            lead += WIN if outcome.winner == game.setup.sides[0].id else -WIN
        return -lead if side else lead

    def _lead(self, game: Game) -> float:
        worth, rules, counters = game.victory.worth, game.setup.house_rules, game.setup.counters
        totals = [self.medal * score for score in game.scores]
        for piece in game.pieces:
            if piece.status == "on-map" or piece.status == "exited":
                left = vigour(piece)
                totals[piece.side] += ALIVE + FIGURES * (left - (1 - left) * worth(piece) / self.usual)
        totals[game.active] += CARD * len(game.state.get(_IN_PLAY, ()))
        for side in (0, 1):
            totals[side] += CARD * (len(game.command.hand(game, side)) + len(rules.hand(game, side)))
            totals[side] += POINT * points_of(game, side)
            for name in self._tokens:
                totals[side] += TOKEN * counters.get(game, name, side)
        return totals[0] - totals[1] + (self.staked(game, 0) if self.stakes else 0)

    def staked(self, game: Game, side: int) -> float:
        """The part of the evaluation that is for being near to what wins or scores."""
        values = (stake.value(game) for stake in self.stakes)
        signs = (1 if stake.gainer == side else -1 for stake in self.stakes)
        return MEDAL * fsum(map(mul, values, signs))


def vigour(piece: Piece) -> float:
    """How much of a unit's strength is left. A squad or vehicle that is shaken has less."""
    left = piece.figures / piece.full
    return left * (1 - 0.25 * piece.condition.shaken) if isinstance(piece.condition, Condition) else left


def points_of(game: Game, side: int) -> int:
    if isinstance(game.command, CommandPoints):
        return pool_of(game, side).points
    return resources_of(game, side).points if isinstance(game.command, ActionsPerTurn) else 0


def promise(game: Game, side: int) -> float:
    """What a side's units could do from where they stand, less the enemy's. It shows what a marker is worth."""
    totals, combat = [], game.combat
    for army in game.army:
        best = []
        for piece in army:
            shots = combat.targets(game, piece, piece.hex, PLAIN_ORDERS)
            values = (
                attack_value_table(combat.hit_chance(t), t.figures, t.full, 1)[dice] for t, dice in shots
            )
            best.append(max(values, default=0) + MOBILITY * combat.reach(game, piece).hexes.bit_count())
        totals.append(fsum(value * 0.85**rank for rank, value in enumerate(sorted(best, reverse=True))))
    return PROMISE * (totals[side] - totals[1 - side])
