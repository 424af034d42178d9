"""What ordering a squad is worth, for the command systems that choose among cards or groups."""

from hexwright.engine.bots.greedy.evaluator import Evaluator
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.weights import STEP
from hexwright.engine.core.pieces import Orders, Piece

_SCALE = 0.6
"""An evaluator counts in units eliminated. A commander uses a smaller unit, and this converts it."""


class SquadEvaluator(Evaluator):
    def __init__(self, commander: Commander) -> None:
        super().__init__(commander.source, commander.stream)
        self._commander = commander

    def order_values(self, pieces: list[Piece], orders: Orders) -> list[float]:
        return [self._order_value(piece, orders) for piece in pieces]

    def _order_value(self, piece: Piece, orders: Orders) -> float:
        commander = self._commander
        if piece.side != self.side or not commander.view.can_act(piece):
            return 0
        shot = _SCALE * commander.shot(piece) if orders.battles else 0
        way, moves = commander.way(piece), self.view.reach(piece, orders).hexes
        if not moves or not way.get(piece.hex):
            return shot
        # Some luck in it, so that a unit which keeps declining to move does not keep getting the order.
        return max(shot, 3 * STEP * self.stream.below(100) / 100 + STEP)
