"""Placing a traced picture under the board. Points are in the board's plane."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import changed
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Scenario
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


def source_faded(scenario: Scenario, opacity: int) -> Scenario:
    source = scenario.source and changed(scenario.source, opacity=min(max(opacity, 0), 100))
    return scenario if source == scenario.source else changed(scenario, source=source)


class Pin(NamedTuple):
    landmark: complex
    """On the picture: from its middle, in its own widths."""
    goal: complex


def pin_at(tracing: Tracing, landmark: complex, goal: complex) -> Pin:
    """For what now shows at `landmark`."""
    return Pin(tracing.offset_of(landmark) / tracing.width, goal)


def miss_of(tracing: Tracing, pin: Pin) -> float:
    return abs(tracing.on_board(pin.landmark * tracing.width) - pin.goal)


def pinned(tracing: Tracing, pins: Sequence[Pin]) -> Tracing:
    """Moved, turned and scaled so that each landmark is as near its goal as can be, by least squares."""
    *others, last = pins
    if not others:
        return shifted(tracing, last.goal - tracing.on_board(last.landmark * tracing.width))
    gaps = (min(abs(last.goal - it.goal), abs(last.landmark - it.landmark) * tracing.width) for it in others)
    if min(gaps) < _NEAREST:
        raise HexwrightError("That is too near another landmark. Choose one further from it.")
    # A mirror is its own inverse, so the fit is made as if there were none.
    flat = Tracing(mirrored=tracing.mirrored)
    landmarks, goals = [pin.landmark for pin in pins], [flat.on_board(pin.goal) for pin in pins]
    start, end = sum(landmarks) / len(pins), sum(goals) / len(pins)
    pairs = [(landmark - start, goal - end) for landmark, goal in zip(landmarks, goals, strict=True)]
    change = sum(one.conjugate() * other for one, other in pairs) / sum(abs(one) ** 2 for one, _ in pairs)
    if not 0.1 <= abs(change) <= WIDEST_TRACING:
        raise HexwrightError("That would make the picture far too large or too small.")
    centre = flat.on_board(end - start * change)
    return changed(
        tracing,
        x=round(centre.real, 4),
        y=round(centre.imag, 4),
        width=round(abs(change), 4),
        turn=half_turns(-math.degrees(cmath.phase(change))),
    )
