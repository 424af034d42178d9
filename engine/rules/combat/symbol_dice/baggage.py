"""Obstacles that go where a unit goes: a boat under it, or a wagon behind it."""

from hexwright.engine.board import movement, travel
from hexwright.engine.board.grid import members
from hexwright.engine.board.tiles import TileLayer
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece


def _next_along(game: Game, piece: Piece, place: int) -> int:
    """The mask of the hexes one step from a hex, on ground that a unit keeps to."""
    ground, unit_class = game.ground, piece.kind.unit_class
    onward = movement.step(game.grid, 1 << place, ground.edges.passable[unit_class])
    return onward & ground.passability[unit_class].home


def behind(game: Game, piece: Piece, place: int) -> int:
    """The mask of the hex of what a unit tows, if it stands on a hex."""
    towed = game.ground.towed and game.ground.towed & _next_along(game, piece, place)
    return towed & -towed


def _shift(game: Game, layers: tuple[TileLayer, ...], start: int, end: int) -> None:
    """No event tells of it: the unit's own move does."""
    tiles = game.ground.tiles
    if start != end:
        left = tuple(layer for layer in tiles[start].layers if layer not in layers)
        come = tuple(layer for layer in layers if not tiles[end].has(layer.id))
        game.ground = game.ground.with_layers(start, left).with_layers(end, (*tiles[end].layers, *come))


def bring_along(game: Game, piece: Piece, start: int, end: int) -> None:
    ground, unit_class = game.ground, piece.kind.unit_class
    if carried := ground.tiles[start].carried:
        _shift(game, carried, start, end)
    for tail in members(behind(game, piece, start)) if start != end else ():
        from_start, from_tail = (travel.steps_to(ground, unit_class, each) for each in (start, tail))
        free = members(_next_along(game, piece, end) & ~(game.occupied[0] | game.occupied[1]))
        # A unit that backs up pushes it ahead.
        pick = max if from_tail[end] < from_start[end] else min
        if free:
            _shift(game, ground.tiles[tail].towed, tail, pick(free, key=from_start.__getitem__))
