"""What a combat model may ask of a scenario's modifiers. The rule language compiles them."""

from collections.abc import Mapping, Sized
from typing import TYPE_CHECKING, Protocol

from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.pieces import Piece
from hexwright.schema.model.effects import Quantity

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game


class Modifiers(Protocol):
    any: bool
    aiming: bool
    """Whether any has a say in who can be attacked, and with how many dice."""

    @property
    def of(self) -> Mapping[str, Sized]:
        """The modifiers of each quantity. Most have none, and testing for that is quicker than `apply`."""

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
    ) -> int:
        """A number for a unit at `origin`, facing the hex `place`. Each change is added to `terms`."""

    def sees_through(self, game: "Game", piece: Piece, origin: int, place: int) -> bool:
        """Whether nothing blocks a unit's sight from `origin` to `place`."""
