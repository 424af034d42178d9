"""A game as one player may know it: all that is on the table, and only their own cards."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from hexwright.engine.actions import Action, Event
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.movement import Reach
from hexwright.engine.chance import Stream
from hexwright.engine.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.seams import Odds
from hexwright.engine.steps import Decision

if TYPE_CHECKING:
    from hexwright.engine.game import Game


class View:
    """Bots get this and never the game. Look at the units that it gives; do not change them."""

    def __init__(self, game: "Game", side: int) -> None:
        self._game = game
        self.side = side
        self.setup = game.setup
        self.grid = game.grid

    @property
    def decision(self) -> Decision | None:
        """The choice that this player has to make, if it is theirs."""
        decision = self._game.decision
        return decision if decision and decision.side == self.side else None

    def legal_actions(self) -> list[Action]:
        return self._game.legal_actions() if self.decision else []

    @property
    def hand(self) -> tuple[str, ...]:
        return self._game.command.hand(self._game, self.side)

    @property
    def pieces(self) -> list[Piece]:
        return self._game.pieces

    @property
    def friends(self) -> list[Piece]:
        return self._game.army[self.side]

    @property
    def enemies(self) -> list[Piece]:
        return self._game.army[1 - self.side]

    @property
    def occupied(self) -> list[int]:
        return self._game.occupied

    @property
    def ground(self) -> Ground:
        return self._game.ground

    @property
    def scores(self) -> list[int]:
        return self._game.scores

    @property
    def round(self) -> int:
        return self._game.round

    def goals(self, side: int) -> Mapping[int, int]:
        return self._game.victory.goals(self._game, side)

    def reach(self, piece: Piece, orders: Orders = PLAIN_ORDERS) -> Reach:
        return self._game.combat.reach(self._game, piece, orders)

    def targets(self, piece: Piece, origin: int, orders: Orders = PLAIN_ORDERS) -> list[tuple[Piece, int]]:
        return self._game.combat.targets(self._game, piece, origin, orders)

    def odds(self, piece: Piece, target: Piece, orders: Orders = PLAIN_ORDERS, origin: int = -1) -> Odds:
        return self._game.combat.odds(self._game, piece, target, orders, origin)

    def seen(self, events: Iterable[Event]) -> list[Event]:
        """Events with the other side's secrets taken out."""
        return [e._replace(words=()) if e.secret and e.side != self.side else e for e in events]

    def guess(self, stream: Stream) -> "Game":
        """A game that fits all that this player knows, with the rest made up. A bot can play ahead in it."""
        game = self._game.copy()
        game.seed, game.supplied, game.events = 0, (), []
        game.dice, game.shuffler = (Stream.named(stream.below(2**32), name) for name in ("dice", "deck"))
        game.command.forget(game, self.side, stream)
        return game
