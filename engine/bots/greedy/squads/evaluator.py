"""What ordering a squad is worth, for the command systems that choose among cards or groups."""

from hexwright.engine.bots.greedy.evaluator import Evaluator
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.worth import SCALE
from hexwright.engine.core.pieces import Orders, Piece


class SquadEvaluator(Evaluator):
    def __init__(self, commander: Commander) -> None:
        super().__init__(commander.source, commander.stream)
        self._commander = commander

    def standing(self, piece: Piece, places: int) -> dict[int, float]:
        return {place: SCALE * value for place, value in self._commander.standing(piece, places).items()}

    def order_values(self, pieces: list[Piece], orders: Orders) -> list[float]:
        return [SCALE * self._commander.order_value(piece, orders) for piece in pieces]
