"""What ordering a squad is worth, for the command systems that choose among cards or groups."""

from hexwright.engine.bots.greedy.evaluator import STEP, Evaluator
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.core.pieces import Orders, Piece

_SCALE = 0.6
"""A judge counts in units eliminated, and a commander in smaller change."""


class SquadJudge(Evaluator):
    def __init__(self, commander: Commander) -> None:
        super().__init__(commander.source, commander.stream)
        self._commander = commander

    def promises(self, pieces: list[Piece], orders: Orders) -> list[float]:
        return [self._promise(piece, orders) for piece in pieces]

    def _promise(self, piece: Piece, orders: Orders) -> float:
        commander = self._commander
        if piece.side != self.side or not commander.view.can_act(piece):
            return 0
        shot = _SCALE * commander.shot(piece) if orders.battles else 0
        way, moves = commander.way(piece), self.view.reach(piece, orders).hexes
        if not moves or not way.get(piece.hex):
            return shot
        # Some luck in it, so that a unit which keeps declining to move does not keep getting the order.
        return max(shot, 3 * STEP * self.stream.below(100) / 100 + STEP)
