"""Minefields and thin ice: ground that rolls dice at the units that enter it."""

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.symbol_dice.knacks import confirmed
from hexwright.schema.model.specials import Hazard

_FOUND = "hazards.found"
"""The dice of each hazard that has been revealed, by its id and hex. The rest are not drawn yet."""


def suffer_hazards(game: Game, piece: Piece, place: int, how: str) -> None:
    """A unit has entered a hex, or passed through it."""
    for name, title, hazard in game.ground.tiles[place].hazards[piece.side]:
        if piece.hex == OFF or (how == "retreat" and not hazard.in_retreat):
            continue
        if name in piece.kind.clears and piece.battles and place == piece.hex:
            piece.battles = 0
            game.clear(place, name)
        elif dice := _strength(game, name, hazard, place):
            faces = game.roll(dice, game.setup.rules.die)
            reason = f"the {title.lower()} at {game.grid.label(place)}"
            game.emit(Event("rolled", piece.side, words=faces, text=reason))
            hits = sum(face in (hazard.hits or piece.kind.hit_by) for face in faces)
            if piece.kind.confirmed_by and not hazard.hits:
                hits = confirmed(game, piece, hits)
            game.combat.damage(game, piece, hits)
        else:
            game.emit(Event("note", text=f"The {title.lower()} at {game.grid.label(place)} is a decoy."))
            game.clear(place, name)
            if _drawn(game, name).count(0) == 1:
                game.award(piece.side, hazard.decoy_medals, "finding a decoy")


def _drawn(game: Game, name: str) -> list[int]:
    return [dice for (each, _), dice in game.state.get(_FOUND, {}).items() if each == name]


def _strength(game: Game, name: str, hazard: Hazard, place: int) -> int:
    found: dict[tuple[str, int], int] = game.state.get(_FOUND, {})
    if (name, place) not in found:
        pool, drawn = list(hazard.dice or (0,)), _drawn(game, name)
        # With more hexes than numbers, the numbers are dealt again.
        for dice in drawn[len(drawn) - len(drawn) % len(pool) :]:
            pool.remove(dice)
        found = {**found, (name, place): game.dice.choice(pool) if len(set(pool)) > 1 else pool[0]}
        game.state[_FOUND] = found
    return found[name, place]
