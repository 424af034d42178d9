"""What the greedy bot makes of a squad's assaults."""

from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.worth import assault_worth
from hexwright.engine.core.pieces import Piece


def _is_hopeless(commander: Commander, piece: Piece, place: int) -> bool:
    """Whether the defenders are so plainly stronger that the odds need not be worked out."""
    view, odds = commander.view, piece.condition.profile.assault
    for unit in view.units_in(commander.grid.within[1][place] | 1 << piece.hex, piece.side):
        odds += unit.condition.profile.assault
    for unit in view.seen_at(place, 1 - piece.side):
        odds -= 0 if unit.condition.shaken else unit.condition.profile.assault
    return bool(odds < 2 * view.cover_at(piece, place))


def assault_merit(commander: Commander, piece: Piece, origin: int, place: int) -> float | None:
    """For an assault from one hex on another. None if it is not worth thinking of."""
    prize = commander.prize(place)
    if not (prize or commander.is_exact or commander.candidates > 1) and _is_hopeless(
        commander, piece, place
    ):
        return None
    return commander.weights.close * assault_worth(
        commander.view, commander.view.supported(piece, place), origin, commander.weights.storming * prize
    )
