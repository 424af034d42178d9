"""The command seam: who may act, and with what."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Action
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.players import IN_CHARGE, Player, section_team
from hexwright.engine.core.seams.part import Part

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game


class FaceUp(NamedTuple):
    """A card that both players can see."""

    id: str
    name: str
    text: str
    cost: int | None = None
    """In command points. None for a standing rule, which is never played."""
    deck: str = ""


class Handed(NamedTuple):
    """A card that a commander has handed out, or has played himself."""

    card: str
    area: int = 0
    """The mask of what it takes up. Nothing, if it is his own."""
    copying: str = ""


class TurnOrder(Part):
    """The shape of a round. By default each side has one turn in it."""

    interrupts: bool = True
    """False if only the side whose turn it is decides: the other's choices are then made by rule."""
    status_phase: bool = False
    """True if sides take many turns a round. Groups then arrive when it calls `arrivals.bring_on`."""
    regroups: bool = True
    """False if there is no pause between rounds in which a side rearranges its units."""

    def round(self, game: "Game") -> Iterable[int]:
        """The sides that take a turn in the coming round, in order."""
        return (self.setup.first, 1 - self.setup.first)

    def react(self, game: "Game", attacker: Piece, target: Piece) -> None:
        """An attack has been declared. Push any reply that comes before it."""
        return


class Commanders(Part):
    """Who plays a side, and who commands each unit. By default the rules' `players` share out its sections."""

    has_roster: ClassVar[bool] = False
    """Whether `commander_of` gives people who come and go, and are not in `team_of`."""
    has_generals: bool = False
    """Whether a side's first player hands cards out to the others. Any of them may then act for the rest."""

    def team_of(self, side: int) -> list[Player]:
        """A side's seats. The first has the side's id, and answers whatever is for the side as a whole."""
        return section_team(self.setup, side)

    def commander_of(self, game: "Game", side: int, unit: int = -1) -> Player:
        """Who chooses now for one of a side's units, or else for the side."""
        if self.has_generals and side == game.active:
            orders = game.pieces[unit].orders if unit >= 0 else None
            if seat := (orders and orders.general) or game.state.get(IN_CHARGE):
                return self.setup.players[seat]
        team = self.setup.teams[side]
        if unit < 0 or (place := game.pieces[unit].hex) == OFF:
            return team[0]
        return next((player for player in team if player.area >> place & 1), team[0])


class CardHolding(Part):
    """Cards, or whatever else a side commands with. By default it has none."""

    uses_cards: ClassVar[bool] = False
    """Whether it plays with the rules' deck of command cards."""
    extra_orders: tuple[int, ...] = (0, 0)
    """How many more units each side's cards order than they say."""

    def hand(self, game: "Game", side: int) -> tuple[str, ...]:
        """The ids of the cards that a side's first player holds."""
        return ()

    def hand_of(self, game: "Game", player: Player) -> tuple[str, ...]:
        """The ids of the cards that a player holds."""
        return self.hand(game, player.side) if player.hand == player.side else ()

    def face_up(self, game: "Game", side: int) -> list[FaceUp]:
        """A side's cards that are not in a hidden hand."""
        return []

    def opening_hand(self, player: Player) -> int:
        """How many cards a player is dealt."""
        return 0

    def handed(self, game: "Game", side: int) -> list[Handed]:
        """With generals: the cards of a side's present turn, or else of its last."""
        return []

    def set_aside(self, game: "Game", side: int) -> tuple[str, ...]:
        """The cards in a side's hand that it has picked for a later turn."""
        return ()

    def deal(self, game: "Game", side: int, count: int) -> None:
        """Give a side more of whatever it commands with, such as cards. Below 0, take some away."""
        return

    def cannot_hold(self, game: "Game", cards: tuple[str, ...]) -> str:
        """Why a referee cannot give a side these cards, or nothing if they can."""
        return f"There is no hand of cards under {self.title.lower()}."

    def set_hand(self, game: "Game", side: int, cards: tuple[str, ...]) -> None:
        return

    def forget(self, game: "Game", side: int, stream: Stream) -> None:
        """Replace whatever a side cannot know with a fair guess."""
        return


class RosterHosting(Part):
    """A roster of players, and a referee who runs it. By default there is none."""

    def recruits(self, side: int) -> bool:
        """Whether it raises a side's units itself, so that the side needs none and is never wiped out."""
        return False

    def is_hosted(self, game: "Game") -> bool:
        """Whether a referee will end the game, so that no limit on its length applies."""
        return False

    def cannot_host(self, game: "Game", action: Action) -> str:
        """Why one of `referee.HOST_VERBS` is refused, or nothing if it is not."""
        return f"There is no roster of players under {self.title.lower()}."

    def host(self, game: "Game", action: Action) -> str:
        """Carry one out. Returns a line for the log, unless its events say it all."""
        return ""


class CommandDisplay(Part):
    """What the screen shows of it."""

    round_name: str = "turn"
    """What players call a round. Where each has one go in it, they call it a turn."""

    def markers(self, game: "Game") -> list[tuple[int, int, str]]:
        """Its own pieces on the map, as side, hex and name."""
        return []


class CommandSystem(TurnOrder, Commanders, CardHolding, RosterHosting, CommandDisplay):
    """Who may act, and with what."""

    moments = frozenset({"unit-ordered"})

    @abstractmethod
    def turn(self, game: "Game", side: int) -> None:
        """Push the steps of a side's turn: give units orders, then call `combat.activate`."""
