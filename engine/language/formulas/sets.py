"""Sets of hexes, units and dice, and how one kind of value stands for another."""

from collections.abc import Callable
from typing import Any

from hexwright.engine.base.chance import without
from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas import places
from hexwright.engine.language.formulas.values import (
    DICE,
    HEX,
    HEXES,
    NO_UNIT,
    NUMBER,
    TRUTH,
    UNIT,
    UNITS,
    Getter,
    Scope,
)

SETS = (HEXES, UNITS, DICE)

CONVERSIONS: dict[tuple[str, str], Callable[[Scope, Any], Any]] = {
    (UNIT, HEX): Scope.place_of,
    (UNIT, HEXES): lambda s, piece: places.hexes_of(s, (piece.number,)),
    (UNIT, UNITS): lambda s, piece: () if piece is NO_UNIT else (piece.number,),
    (HEX, HEXES): lambda s, place: 0 if place == OFF else 1 << place,
    (HEX, UNITS): lambda s, place: tuple(piece.number for piece in s.game.at.get(place, ())),
    (UNITS, HEXES): places.hexes_of,
    (HEXES, UNITS): places.units_in,
    ("zone", HEXES): places.zone,
    **{(kind, TRUTH): lambda s, items: bool(items) for kind in SETS},
    **{(kind, NUMBER): lambda s, items: len(items) for kind in (UNITS, DICE)},
    (HEXES, NUMBER): lambda s, mask: mask.bit_count(),
}
"""By the kind that is given and the kind that is needed."""


def less(dice: tuple[Any, ...], some: tuple[Any, ...]) -> tuple[Any, ...]:
    for face in some:
        dice = without(dice, face) if face in dice else dice
    return dice


JOINS: dict[tuple[str, bool], Callable[[Any, Any], Any]] = {
    (HEXES, True): lambda one, other: one | other,
    (HEXES, False): lambda one, other: one & ~other,
    (UNITS, True): lambda one, other: tuple(dict.fromkeys(one + other)),
    (UNITS, False): lambda one, other: tuple(unit for unit in one if unit not in other),
    (DICE, True): lambda one, other: (one + other)[:1000],
    (DICE, False): less,
}
"""`+` and `-`, by the kind of set and whether it is `+`."""


def units_where(scope: Scope, test: Getter, pieces: list[Piece], most: int = 0) -> list[Piece]:
    """All of them, or the first few."""
    outer, found = scope.other, []
    for piece in pieces:
        scope.other = piece
        if test(scope):
            found.append(piece)
            if len(found) == most:
                break
    scope.other = outer
    return found


def hexes_where(scope: Scope, test: Getter) -> int:
    outer, found = scope.values, []
    values = scope.values = dict(outer)
    for place in members(scope.game.grid.all & ~scope.game.ground.void):
        values["hex"] = place
        if test(scope):
            found.append(place)
    scope.values = outer
    return mask_of(found)
