"""What special troops bring to an attack, and what hits a unit."""

from typing import NamedTuple

from hexwright.engine.board.grid import OFF
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.schema.model.specials import Knack

RANGED_IN = "knacks.ranged-in"
"""Pairs of a unit and a target that it has hit, oldest first."""


class Edge(NamedTuple):
    """All of a unit's knacks that bear on one attack."""

    dice: tuple[DiceTerm, ...] = ()
    cover: int = 99
    wild: tuple[str, ...] = ()
    indirect: bool = False
    forbidden: bool = False


NO_EDGE = Edge()


def _is_ready(knack: Knack, piece: Piece, origin: int) -> bool:
    moved = piece.moved or origin != piece.hex
    return not (knack.unmoved and moved) and not (knack.full_strength and piece.figures < piece.full)


def _bears(game: Game, knack: Knack, piece: Piece, origin: int, place: int) -> bool:
    if not _is_ready(knack, piece, origin) or (knack.close and game.grid.distance[origin][place] > 1):
        return False
    there = game.at.get(place)
    if knack.against and not (there and there[0].kind.unit_class in knack.against):
        return False
    return not knack.ranged_in or bool(
        there and origin == piece.hex and (piece.number, there[0].number) in game.state.get(RANGED_IN, ())
    )


def edge(game: Game, piece: Piece, origin: int, place: int) -> Edge:
    found = NO_EDGE
    for name, knack in piece.kind.knacks.items():
        if _bears(game, knack, piece, origin, place):
            found = Edge(
                (*found.dice, DiceTerm(knack.dice, name.replace("-", " "))) if knack.dice else found.dice,
                found.cover if knack.cover is None else min(found.cover, knack.cover),
                found.wild + knack.wild,
                found.indirect or knack.indirect,
                found.forbidden or knack.forbidden,
            )
    return found


def longest_range(piece: Piece, origin: int) -> int:
    return max(
        (each.range for each in piece.kind.knacks.values() if _is_ready(each, piece, origin)), default=0
    )


def range_in(game: Game, piece: Piece, target: Piece) -> None:
    """A unit has hit a target."""
    most = max(knack.ranged_in for knack in piece.kind.knacks.values())
    marks: tuple[tuple[int, int], ...] = game.state.get(RANGED_IN, ())
    if most and (piece.number, target.number) not in marks:
        live = [mark for mark in (*marks, (piece.number, target.number)) if game.pieces[mark[1]].hex != OFF]
        spare = [mark for mark in live if mark[0] == piece.number][:-most]
        game.state[RANGED_IN] = tuple(mark for mark in live if mark not in spare)


def lose_range(game: Game, piece: Piece) -> None:
    """A unit has moved."""
    game.state[RANGED_IN] = tuple(mark for mark in game.state[RANGED_IN] if piece.number not in mark)


def confirmed(game: Game, target: Piece, hits: int) -> int:
    """The hits that get through to a unit against which each must be rolled again."""
    faces = game.roll(hits, game.setup.rules.die)
    if faces:
        reason = f"the hits on the {target.kind.name.lower()}"
        game.emit(Event("rolled", 1 - target.side, words=faces, text=reason))
    return sum(face in target.kind.confirmed_by for face in faces)
