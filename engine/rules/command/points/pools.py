"""Each side's pool, general and advantages, and the groups that its general can order."""

from itertools import islice
from typing import NamedTuple

from hexwright.engine.base.words import counted, does
from hexwright.engine.board.grid import mask_of, members
from hexwright.engine.board.travel import rings
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.shorthand.events import ADVANTAGES, RALLY_BONUS
from hexwright.engine.rules.command.points.settings import PointSettings

_KEYS = ("points.staff.0", "points.staff.1")
ANY_CLASS = ""
"""The class of a general, whom only impassable ground stops."""


class Pool(NamedTuple):
    points: int
    general: int


class Group(NamedTuple):
    """Touching units of one class. A part of one is never cheaper to order, so only whole ones are offered."""

    unit_class: str
    units: tuple[int, ...]
    hexes: int
    distance: int
    cost: int
    has_path: bool


def pool_of(game: Game, side: int) -> Pool:
    pool: Pool = game.state[_KEYS[side]]
    return pool


def set_pool(game: Game, side: int, pool: Pool) -> None:
    game.state[_KEYS[side]] = pool


def advantages_of(game: Game, side: int) -> int:
    return game.setup.counters.get(game, ADVANTAGES, side)


def rally_bonus_of(game: Game, side: int) -> int:
    return game.setup.counters.get(game, RALLY_BONUS, side)


def pay(game: Game, side: int, change: int, reason: str) -> None:
    """Add to a pool, or take from it as far as it goes."""
    pool = pool_of(game, side)
    change = max(change, -pool.points)
    if change:
        set_pool(game, side, pool._replace(points=pool.points + change))
        did = does(game.setup.sides[side].title, "gain" if change > 0 else "lose")
        text = f"{did} {counted(abs(change), 'command point')} ({reason}), leaving {pool.points + change}."
        game.emit(Event("note", side, amount=change, text=text))


def cost_at(settings: PointSettings, hexes: int) -> int:
    return max(1, -(-hexes * settings.hex_widths // settings.widths_per_point))


def general_reach(game: Game, side: int, steps: int) -> int:
    """The mask of where a general can get in so many steps, round enemies and impassable hexes."""
    start = 1 << pool_of(game, side).general
    return sum(islice(rings(game.ground, ANY_CLASS, start, game.occupied[1 - side]), steps + 1))


def groups_of(game: Game, side: int) -> tuple[Group, ...]:
    settings: PointSettings = game.command.settings
    grid, general = game.grid, pool_of(game, side).general
    # A unit set up on impassable ground is reached from beside it.
    reached = general_reach(game, side, len(grid.hexes)) if settings.command_path else grid.all
    reached |= grid.spread(reached) & ~game.ground.passability[ANY_CLASS].passable
    by_class: dict[str, list[Piece]] = {}
    for piece in game.army[side]:
        by_class.setdefault(piece.kind.unit_class if settings.one_class else "", []).append(piece)
    found = []
    for pieces in by_class.values():
        left = mask_of(piece.hex for piece in pieces)
        while left:
            hexes = left & -left
            while (wider := grid.spread(hexes) & left) != hexes:
                hexes = wider
            left ^= hexes
            units = [piece for piece in pieces if hexes >> piece.hex & 1]
            distance = min(grid.distance[general][place] for place in members(hexes))
            numbers, cost = tuple(piece.number for piece in units), cost_at(settings, distance)
            found.append(
                Group(units[0].kind.unit_class, numbers, hexes, distance, cost, bool(reached & hexes))
            )
    return tuple(found)
