"""A game as one player may know it: all that is on the table, and only their own cards."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, cast

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.movement import Reach
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.objectives import medals_now
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.players import Player, own_actions
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.core.steps import Decision
from hexwright.schema.model.rules import UnitType
from hexwright.schema.model.scenario import Medal, Troops
from hexwright.schema.model.squads import CONCEALED, Fielding

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

V = TypeVar("V", bound="View")

_MARKER = Troops(type=CONCEALED, name="Concealed unit", squad=Fielding(concealed=True))
_UNKNOWN = UnitType(name="Concealed unit", look="camouflage", figures=1)


def marker_of(piece: Piece) -> Piece:
    """All that the enemy knows of a concealed unit: where it is and whether it has acted. It has no number."""
    return Piece(
        -1, piece.side, _MARKER, _UNKNOWN, 1, 1, piece.status, piece.hex, stance=piece.stance, hidden=True
    )


def _stand_in(piece: Piece) -> Piece:
    return Piece(piece.number, piece.side, _MARKER, _UNKNOWN, 1, 1, hidden=True)


def _of_the_game(name: str) -> Any:
    """A property that is no secret. Bots read these so often that a getter in Python would slow them."""
    return property(attrgetter(f"_game.{name}"))


class View:
    """Bots get this and never the game. Look at the units that it gives; do not change them."""

    occupied: list[int] = _of_the_game("occupied")
    ground: Ground = _of_the_game("ground")
    scores: list[int] = _of_the_game("scores")
    round: int = _of_the_game("round")

    def __init__(self, game: "Game", player: Player) -> None:
        self._game = game
        self.player = player
        self.side = player.side
        self._alone = len(game.setup.teams[player.side]) == 1
        self.setup = game.setup
        self.grid = game.grid
        self.order = -1 if game.setup.sides[player.side].seat == "top" else 1
        """The step that lists hexes from the far edge to the player's own. Ties that go by it favour neither seat."""

    def widened(self, kind: type[V]) -> V:
        """The same view, with the further questions that some part of the rules answers."""
        return kind(self._game, self.player)

    @property
    def decision(self) -> Decision | None:
        """The choice that this player has to make, if it is theirs."""
        game = self._game
        decision = game.decision
        return decision if decision and decision.answerers(game)[0].id == self.player.id else None

    def allows(self, action: Action) -> bool:
        """Whether an action is legal. That is quicker to tell than to list them all."""
        return self.decision is not None and not self._game.refusal(action)

    def legal_actions(self) -> list[Action]:
        if (decision := self.decision) is None:
            return []
        actions = self._game.legal_actions()
        return own_actions(self._game, decision, actions) if self.setup.command.has_generals else actions

    @property
    def hand(self) -> tuple[str, ...]:
        return self._game.command.hand_of(self._game, self.player)

    @property
    def further_hand(self) -> tuple[str, ...]:
        """The side's cards of further decks."""
        return self.setup.house_rules.hand(self._game, self.side)

    @property
    def pieces(self) -> list[Piece]:
        """Every unit, by number. A concealed enemy seems not to have arrived: `enemies` has its marker."""
        pieces = self._game.pieces
        if not self.setup.combat.conceals:
            return pieces
        side = self.side
        return [_stand_in(piece) if piece.hidden and piece.side != side else piece for piece in pieces]

    def unit(self, number: int) -> Piece:
        """One of `pieces`."""
        piece = self._game.pieces[number]
        return _stand_in(piece) if piece.hidden and piece.side != self.side else piece

    @property
    def friends(self) -> list[Piece]:
        return self._game.army[self.side]

    @property
    def commanded(self) -> list[Piece]:
        """The friends that this player gives orders to: all of them, unless the side has a team."""
        friends = self._game.army[self.side]
        return friends if self._alone else [piece for piece in friends if self.commands(piece)]

    def commands(self, piece: Piece) -> bool:
        game = self._game
        return self._alone or game.command.commander_of(game, self.side, piece.number).id == self.player.id

    @property
    def enemies(self) -> list[Piece]:
        army = self._game.army[1 - self.side]
        if not self.setup.combat.conceals:
            return army
        markers = sorted(
            (marker_of(p) for p in army if p.hidden), key=lambda marker: (marker.hex, marker.stance)
        )
        return [piece for piece in army if not piece.hidden] + markers

    @property
    def medals(self) -> tuple[Medal, ...]:
        """The objectives, each with the side that now controls it."""
        return medals_now(self._game)

    @property
    def hazards(self) -> int:
        """The mask of the hexes where something is seen to lie in wait for this side's units."""
        return self.setup.house_rules.hazards(self._game, self.side)

    def goals(self, side: int) -> Mapping[int, int]:
        return self._game.victory.goals(self._game, side)

    def exits_for(self, piece: Piece) -> int:
        return self._game.exits_for(piece)

    def reach(self, piece: Piece, orders: Orders = PLAIN_ORDERS) -> Reach:
        return self._game.combat.reach(self._game, piece, orders)

    def targets(self, piece: Piece, origin: int, orders: Orders = PLAIN_ORDERS) -> list[tuple[Piece, int]]:
        return self._game.combat.targets(self._game, piece, origin, orders)

    def odds(self, piece: Piece, target: Piece, orders: Orders = PLAIN_ORDERS, origin: int = -1) -> Odds:
        return self._game.combat.odds(self._game, piece, target, orders, origin)

    def seen(self, events: Iterable[Event]) -> list[Event]:
        """Events with the other side's secrets taken out."""
        return [
            event._replace(unit=-1, words=()) if event.secret and event.side != self.side else event
            for event in events
            if event.kind != "told" or event.side == self.side
        ]

    def guess(self, stream: Stream) -> "Game":
        """A game that fits all that this player knows, with the rest made up. A bot can play ahead in it."""
        game = self._game.copy()
        game.seed, game.supplied, game.events = 0, (), []
        game.dice, game.shuffler = (Stream.named(stream.below(2**32), name) for name in ("dice", "deck"))
        game.command.forget(game, self.side, stream)
        game.combat.forget(game, self.side, stream)
        game.setup.house_rules.forget(game, self.side, stream)
        game.decision = game.decision and cast(Decision, game.stack[-1])
        return game
