"""Where shells and parachutists really come down."""

from hexwright.engine.base.chance import D6
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.schema.base.hexes import Direction, Hex

_TRIES = 20
"""Rolls after which a parachutist who finds nowhere to land is lost."""


def drift(game: Game, side: int, place: int, *, high: bool) -> list[Hex]:
    """Roll for drift. Gives the hexes from the one aimed at to the one reached, on the map or off it."""
    faces = game.roll(3, D6)
    heading, *distances = map(int, faces)
    direction = Direction[game.combat.settings.drift_from.upper()].turned(1 - heading)
    line = [game.grid.hexes[place]]
    for _ in range((max(distances) if high else min(distances)) - 1):
        line.append(line[-1].step(direction))
    end = game.grid.number(line[-1])
    game.emit(
        Event("drifted", side, hex=place, to=end, amount=len(line) - 1, words=faces, text=direction.name)
    )
    return line


def parachute(game: Game, piece: Piece, place: int) -> None:
    """Land with high drift, stepping back from where a unit cannot be. Without an officer it is fatigued."""
    room = game.combat.room_for(game, piece)
    for _ in range(_TRIES):
        line = [game.grid.number(each) for each in drift(game, piece.side, place, high=True)]
        if legal := [number for number in line if number >= 0 and room >> number & 1]:
            piece.stance = "fresh" if piece.condition.profile.abilities.leads else "fatigued"
            game.put(piece, legal[-1], "arrive")
            return
    game.emit(Event("misdropped", piece.side, piece.number, hex=place))
    game.remove(piece, "lost")
