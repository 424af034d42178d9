"""Headquarters on the map, whose capture costs their owner cards."""

from typing import NamedTuple

from hexwright.engine.board.grid import members
from hexwright.engine.board.tiles import NOBODY
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup

_LOST = "cards.post.{}"
"""The cards that the capture of the post on a hex has cost, while it is in enemy hands."""


class Post(NamedTuple):
    name: str
    owner: int
    cards: int


def posts_of(setup: Setup) -> dict[int, Post]:
    """By hex. One that names no owner is that of the unit set up in it, or else of the nearer side."""
    found = {}
    for place in members(setup.ground.mask(lambda tile: any(kind.holds_cards for kind in tile.types))):
        tile = setup.ground.tiles[place]
        kind, layer = max(zip(tile.types, tile.layers, strict=True), key=lambda pair: pair[0].holds_cards)
        seat = "top" if 2 * setup.grid.hexes[place].row < setup.scenario.board.rows else "bottom"
        owners = (
            setup.side_numbers.get(kind.belongs_to, layer.owner),
            *(piece.side for piece in setup.pieces if piece.hex == place),
            int(setup.sides[1].seat == seat),
        )
        found[place] = Post(kind.name, next(side for side in owners if side != NOBODY), kind.holds_cards)
    return found


def enter(game: Game, post: Post, event: Event) -> None:
    """A unit has come to a post."""
    key, where = _LOST.format(event.to), f"the {post.name} at {game.grid.label(event.to)}"
    if event.side != post.owner and key not in game.state:
        game.emit(Event("captured", event.side, text=where))
        # A side with no card at all would never draw again.
        game.state[key] = max(0, min(post.cards, len(game.command.hand(game, post.owner)) - 1))
        game.command.deal(game, post.owner, -game.state[key])
    elif event.side == post.owner and key in game.state:
        game.emit(Event("captured", event.side, text=where))
        game.command.deal(game, post.owner, game.state.pop(key))
