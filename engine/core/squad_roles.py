"""What the rule language asks of parts that have squads or command points.

A part that has them inherits one of these roles. Under any other part the defaults answer.
"""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.core.pieces import Piece
from hexwright.schema.model.scenario import Troops

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

SQUAD_MOMENTS = frozenset(
    {"defence-rolled", "unit-would-be-suppressed", "unit-suppressed", "unit-recovers", "action-ends"}
)
SQUAD_VERBS = frozenset({"advance", "shoot", "suppress", "rally", "prepare"})
ACTION_MOMENTS = frozenset({"phase-starts"})
ACTION_VERBS = frozenset({"reinforce", "keep_card"})
POINT_VERBS = frozenset({"order_groups", "mislead"})
SQUAD_STATES = ("steady", "pinned", "disrupted", "routed")


class State(NamedTuple):
    shaken: int = 0
    """1: pinned, or light damage. 2: disrupted, or heavy damage."""
    riding: bool = False
    fortified: bool = False
    figures: tuple[str, ...] = ()


@cache
def manner(kind: str, suppressive: bool = False, moving: bool = False, supporting: bool = False) -> str:
    """An attack as `Orders.attack` has it: its kind, and then a word for each thing that is true of it."""
    return kind + " suppressive" * suppressive + " moving" * moving + " supporting" * supporting


class Squads:
    """A combat model whose units are made of figures, roll for defence and can be suppressed."""

    def state(self, piece: Piece) -> State:
        return State()

    def traits(self, piece: Piece, card: str) -> Sequence[str]:
        """Those that a unit has while it acts on a strategy card, or on none."""
        return ()

    def in_building(self, game: "Game", piece: Piece) -> bool:
        return False

    def range_to(self, game: "Game", piece: Piece, place: int) -> int:
        """A unit's longest normal range against a squad in a hex."""
        return game.combat.range(game, piece)

    def next_steps(self, game: "Game", piece: Piece) -> int:
        """The mask of the hexes beside a unit that it could enter, whatever that costs."""
        return game.combat.room_for(game, piece) & game.grid.within[1][piece.hex] & ~(1 << piece.hex)

    def result(self, piece: Piece, hits: int) -> str:
        """What some suppressive hits would make a squad. `steady` if they would change nothing."""
        return SQUAD_STATES[0]

    def advance(self, game: "Game", piece: Piece, place: int) -> None:
        """A unit takes an action that is only a move, to a hex that it can reach."""

    def shoot(self, game: "Game", target: Piece, dice: int, needs: int, by: int, suppressive: bool) -> None:
        """Dice that a unit defends against as usual. With `needs` 0, they need what they do within range."""

    def suppress(self, game: "Game", piece: Piece, hits: int) -> None:
        """A squad takes suppressive hits."""

    def rally(self, game: "Game", piece: Piece, steps: int) -> None:
        """A squad becomes less suppressed."""


class Points:
    """A command system in which a side spends points."""

    def points(self, game: "Game", side: int) -> int:
        return 0

    def reinforce(self, game: "Game", side: int, units: Sequence[Troops]) -> None:
        """Have new units arrive in the next status phase."""

    def keep_card(self, game: "Game", side: int, card: str, deck: str) -> None:
        """Give back a card that is being played, paid for, to be tried again in a later round."""

    def order_groups(self, game: "Game", side: int, count: int, orders: Sequence[str], within: int) -> None:
        """Some groups that are near enough to the general each take an order for nothing."""

    def mislead(self, game: "Game", side: int, order: str) -> None:
        """A side gives an enemy unit an order, and makes its choices."""


_NO_SQUADS, _NO_POINTS = Squads(), Points()


def squads(game: "Game") -> Squads:
    return game.combat if isinstance(game.combat, Squads) else _NO_SQUADS


def points(game: "Game") -> Points:
    return game.command if isinstance(game.command, Points) else _NO_POINTS
