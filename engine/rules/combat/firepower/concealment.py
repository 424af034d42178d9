"""When a concealed unit is seen."""

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower import defending
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT


def reveal(game: Game, piece: Piece) -> None:
    if piece.hidden:
        piece.hidden = False
        if piece.hex != OFF:
            game.emit(Event("revealed", piece.side, piece.number, hex=piece.hex))


def look_round(game: Game, side: int, among: int = -1) -> None:
    """Reveal a side's units, `among` some hexes, that are next to an enemy or are seen with no cover."""
    for piece in game.army[side]:
        if piece.hidden and among >> piece.hex & 1:
            watched = land_of(game).seen[piece.hex] & game.occupied[1 - side]
            if watched & game.grid.within[1][piece.hex] or (watched and not defending.cover(game, piece)):
                reveal(game, piece)


def notice(game: Game, piece: Piece) -> None:
    """A unit has come to a hex: it may see, or be seen."""
    if piece.hex != OFF:
        if piece.hidden:
            look_round(game, piece.side, 1 << piece.hex)
        for enemy in game.army[1 - piece.side]:
            if enemy.hidden:
                look_round(game, enemy.side, land_of(game).seen[piece.hex])
                break


def shuffle(game: Game, side: int, stream: Stream) -> None:
    """Deal a side's concealed units out again among its markers, wherever they could stand."""
    busy = {piece.condition.carrier for piece in game.army[side]}
    idle = (piece for piece in game.army[side] if piece.hidden and not piece.orders)
    hidden = [piece for piece in idle if piece.condition.carrier == NO_UNIT and piece.number not in busy]
    markers = sorted((piece.hex, piece.stance, piece.condition.fortification) for piece in hidden)
    dealt = []
    # Vehicles can stand in fewer places, so they pick first.
    for piece in sorted(hidden, key=lambda piece: not piece.condition.profile.vehicle):
        passable = game.ground.passability[piece.kind.unit_class].passable
        fitting = [
            m for m in markers if passable >> m[0] & 1 and not (m[2] and piece.condition.profile.vehicle)
        ]
        dealt.append((piece, marker := stream.choice(fitting or markers)))
        markers.remove(marker)
    for piece, (piece.hex, piece.stance, fortification) in dealt:
        piece.condition = piece.condition._replace(fortification=fortification)
    game.take_places()
