"""What the kernel and the seams may ask of a scenario's rules. The rule language compiles them."""

from collections.abc import Collection, Mapping, Sized
from typing import TYPE_CHECKING, Any, Protocol

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.actions import Event
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.part import Part
from hexwright.schema.model.effects import Quantity

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

UNLIMITED = 999
"""How far a unit sees, before any modifier."""


class Changeable(Collection[str], Protocol):
    authored: frozenset[str]
    """Those that more than the keys of types, such as `bogs` and `knacks`, has a say in."""

    def at(self, game: "Game", piece: Piece, origin: int) -> Collection[str]:
        """Those that still might, for the unit as it is, if it stood on a hex."""


class Modifiers(Protocol):
    any: bool

    @property
    def of(self) -> Mapping[str, Sized]:
        """The modifiers of each quantity. Most have none, and testing for that is quicker than `apply`."""

    def on(self, game: "Game", piece: Piece) -> Changeable:
        """The quantities that might be changed for a unit now. It is empty, and false, for most."""

    def area(self, game: "Game", key: str, piece: Piece) -> int:
        """The mask of the hexes where a quantity might be changed, or an event heard, for a unit that moves there."""

    def apply(
        self,
        game: "Game",
        quantity: Quantity,
        value: int,
        piece: Piece,
        origin: int,
        place: int = -1,
        terms: list[DiceTerm] | None = None,
        target: Piece | None = None,
        *,
        orders: Orders = PLAIN_ORDERS,
        **names: Any,
    ) -> int:
        """A number for a unit at `origin`, facing the hex `place`. Each change is added to `terms`.

        `names` are the further values that the quantity's formulas know, such as `face`.
        """

    def sees_through(
        self, game: "Game", piece: Piece, origin: int, place: int, orders: Orders = PLAIN_ORDERS
    ) -> bool:
        """Whether nothing blocks a unit's sight from `origin` to `place`."""


class RulesInPlay(Part):
    """The triggers, cards and secrets."""

    def hear(self, game: "Game", event: Event) -> None:
        """Try the rules of a moment at once."""
        raise NotImplementedError

    def offers(self, game: "Game", piece: Piece, moment: str) -> dict[str, str]:
        """What a unit may do `instead-of-move` or `instead-of-battle`: each rule's name, by its id."""
        raise NotImplementedError

    def take_offer(self, game: "Game", piece: Piece, moment: str, rule: str) -> None:
        raise NotImplementedError

    def hazards(self, game: "Game", side: int) -> int:
        """The mask of the hexes where a side can see that a rule waits for its units to step."""
        raise NotImplementedError

    def hand(self, game: "Game", side: int) -> tuple[str, ...]:
        """The cards of further decks that a side holds."""
        raise NotImplementedError

    def forget(self, game: "Game", side: int, stream: Stream) -> None:
        """Replace whatever a side cannot know with a fair guess."""
        raise NotImplementedError
