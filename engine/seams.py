"""The three seams: command, combat and victory. Any of one kind works with any of the others.

A part is made once for a scenario and serves many games, so it keeps nothing of a game in itself. What
changes goes in `game.state` under a key of its own, as a value that is replaced and never changed.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, TypeAlias

from hexwright.engine.actions import Event, Outcome
from hexwright.engine.board.movement import Reach
from hexwright.engine.board.tiles import Effect
from hexwright.engine.chance import Stream
from hexwright.engine.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.schema.problems import Problem
from hexwright.schema.records import Record

if TYPE_CHECKING:
    from hexwright.engine.game import Game
    from hexwright.engine.setup import Setup

Listener: TypeAlias = Callable[["Game", Event], None]


class Sight(NamedTuple):
    clear: bool
    blockers: int = 0
    """The mask of the hexes that are in the way."""
    reason: str = ""


class Odds(NamedTuple):
    """One attack, before the dice are rolled. Retreats are left out."""

    distance: int
    in_range: bool
    line_of_sight: bool
    dice: int
    """0 where no attack is allowed."""
    terms: tuple[Effect, ...] = ()
    """What the dice are the sum of."""
    refusal: str = ""
    expected_hits: float = 0
    hit_chance: float = 0
    """The chance of at least one hit."""
    kill_chance: float = 0

    @property
    def working(self) -> str:
        """The sum in a line: `3 − 1 forest = 2`."""
        if len(self.terms) < 2:
            return str(self.dice)
        (first, _), *rest = self.terms
        steps = [f"{'−' if amount < 0 else '+'} {abs(amount)} {cause}" for amount, cause in rest]
        return f"{first} {' '.join(steps)} = {max(0, sum(term.amount for term in self.terms))}"


class Part(Protocol):
    """What a command system, a combat model and a victory rule have in common."""

    title: ClassVar[str]
    Settings: ClassVar[type[Record]] = Record
    """Its parameters, which a file gives under `with`."""
    setup: "Setup"
    settings: Any

    def __init__(self, setup: "Setup", settings: Any) -> None:
        self.setup, self.settings = setup, settings

    def start(self, game: "Game") -> None:
        """Set up a new game, after the units are placed."""
        return

    def listeners(self) -> Mapping[str, Listener]:
        """What to call after each kind of event."""
        return {}

    def problems(self) -> Iterable[Problem]:
        """What is wrong with the scenario under this part."""
        return ()

    def sentences(self) -> list[str]:
        """Its rules in force, in plain words."""
        return []

    def status(self, game: "Game", side: int) -> dict[str, str]:
        """What both players may know of a side, by heading."""
        return {}


class CommandSystem(Part, Protocol):
    """Who may act, and with what."""

    interrupts: bool = True
    """False if only the side whose turn it is decides: the other's choices are then made by rule."""

    def round(self, game: "Game") -> Iterable[int]:
        """The sides that take a turn in the coming round, in order."""
        return (self.setup.first, 1 - self.setup.first)

    def turn(self, game: "Game", side: int) -> None:
        """Push the steps of a side's turn: give units orders, then call `combat.activate`."""

    def react(self, game: "Game", attacker: Piece, target: Piece) -> None:
        """An attack has been declared. Push any reply that comes before it."""
        return

    def hand(self, game: "Game", side: int) -> tuple[str, ...]:
        """The ids of the cards that a side holds."""
        return ()

    def markers(self, game: "Game") -> list[tuple[int, int, str]]:
        """Its own pieces on the map, as side, hex and name."""
        return []

    def forget(self, game: "Game", side: int, stream: Stream) -> None:
        """Replace whatever a side cannot know with a fair guess."""
        return


class CombatModel(Part, Protocol):
    """How a unit moves, fights and suffers."""

    stacking: int = 1
    """How many units a hex holds."""

    def activate(self, game: "Game", side: int) -> None:
        """Push the steps in which the units that have orders move and fight, and then stand down."""

    def room_for(self, game: "Game", piece: Piece) -> int:
        """The mask of the hexes where a unit could be put."""

    def reach(self, game: "Game", piece: Piece, orders: Orders = PLAIN_ORDERS) -> Reach:
        """Where a unit could move under these orders."""

    def sight(self, game: "Game", start: int, end: int) -> Sight: ...

    def range(self, game: "Game", piece: Piece) -> int:
        """The farthest that a unit could ever fire."""

    def hit_chance(self, target: Piece) -> float:
        """The chance that one die costs a unit a figure."""

    def targets(self, game: "Game", piece: Piece, origin: int, orders: Orders) -> list[tuple[Piece, int]]:
        """Whom a unit could attack from a hex, each with the number of dice."""

    def dice_against(self, game: "Game", piece: Piece, number: int) -> int:
        """The dice that a unit could bring, from where it stands, on an enemy in a hex."""

    def odds(self, game: "Game", piece: Piece, target: Piece, orders: Orders, origin: int = -1) -> Odds:
        """One attack, from `origin` or else from where the unit stands."""

    def fire(self, game: "Game", piece: Piece, target: Piece, orders: Orders) -> None:
        """One attack out of the usual order, such as an ambush. No reply is made and no ground is taken."""

    def strike(self, game: "Game", side: int, target: Piece, dice: int, wild: tuple[str, ...]) -> None:
        """An attack from off the map, which no cover lessens. The `wild` faces hit too."""

    def damage(self, game: "Game", piece: Piece, figures: int, by: int = -1) -> None:
        """Take figures from a unit. `by` is the number of the unit that did it, if one did."""

    def restore(self, game: "Game", piece: Piece, figures: int) -> int:
        """Give back figures, up to its starting strength. Returns how many."""

    def fortify(self, game: "Game", piece: Piece, obstacle: str) -> None:
        """Dig a unit in."""


class VictoryRule(Part, Protocol):
    """How the game is scored, and when it ends."""

    unit: ClassVar[str] = "medal"
    """What one of the score is called."""

    def target(self, side: int) -> int | None:
        """The score that wins the game for a side, if a score does."""

    def worth(self, piece: Piece) -> int:
        """What eliminating a unit scores."""

    def goals(self, game: "Game", side: int) -> Mapping[int, int]:
        """Hexes that a side would gain by holding or keeping, with what each is worth. Bots head for them."""
        return {}

    def prizes(self, game: "Game", side: int) -> int:
        """The mask of the hexes that a side gains by only passing through."""
        return 0

    def outcome(self, game: "Game") -> Outcome | None:
        """Asked after every event that anything listens to."""
