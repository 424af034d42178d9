"""Placing a traced picture under the board. Points are in the board's plane."""

import cmath
import math

from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import changed
from hexwright.schema.model.board import Board
from hexwright.schema.model.underlays import ROW_PITCH, WIDEST_TRACING, Tracing, half_turns

_NEAREST = 0.25
"""Two landmarks that are nearer than this many hexes cannot fix a scale."""


def fitted(tracing: Tracing, board: Board, shape: float) -> Tracing:
    """Upright, and just inside the board. `shape` is the picture's width over its height."""
    width = max(0.1, min(board.columns, board.rows * ROW_PITCH * shape))
    x, y = (board.columns - 1) / 2, (board.rows - 1) * ROW_PITCH / 2
    return changed(tracing, x=x, y=round(y, 4), width=round(width, 4), turn=0.0, mirrored=False)


def shifted(tracing: Tracing, by: complex) -> Tracing:
    return changed(tracing, x=round(tracing.x + by.real, 4), y=round(tracing.y + by.imag, 4))


def swung(tracing: Tracing, pin: complex, landmark: complex, goal: complex) -> Tracing:
    """Turned and scaled about a pin, so that what now shows at `landmark` comes to `goal`."""
    if min(abs(landmark - pin), abs(goal - pin)) < _NEAREST:
        raise HexwrightError("That is too near the first landmark. Choose one further from it.")
    change = (goal - pin) / (landmark - pin)
    if not 0.1 <= tracing.width * abs(change) <= WIDEST_TRACING:
        raise HexwrightError("That would make the picture far too large or too small.")
    centre, degrees = pin + (tracing.on_board(0) - pin) * change, math.degrees(cmath.phase(change))
    return changed(
        tracing,
        x=round(centre.real, 4),
        y=round(centre.imag, 4),
        width=round(tracing.width * abs(change), 4),
        turn=half_turns(tracing.turn + (degrees if tracing.mirrored else -degrees)),
    )
