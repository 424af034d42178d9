"""The three seams: command, combat and victory. Any of one kind works with any of the others.

A part is made once for a scenario and serves many games, so it keeps nothing of a game in itself. What
changes goes in `game.state` under a key of its own, as a value that is replaced and never changed.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, TypeAlias

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF
from hexwright.engine.board.movement import Reach
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.actions import Action, Event, Outcome
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.steps import Then
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import Record
from hexwright.schema.model.scenario import Troops
from hexwright.schema.model.squads import Barrage

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game
    from hexwright.engine.core.setup import Setup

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
    terms: tuple[DiceTerm, ...] = ()
    """What the dice are the sum of."""
    refusal: str = ""
    expected_hits: float = 0
    hit_chance: float = 0
    """The chance of at least one hit."""
    kill_chance: float = 0
    needs: int = 0
    """What a numbered die must show to succeed. 0 where dice have symbols."""
    defence: tuple[DiceTerm, ...] = ()
    """What the target's own dice are the sum of, if it rolls any."""
    outcomes: tuple[tuple[str, float], ...] = ()
    """Each result in words, with its chance."""

    @property
    def working(self) -> str:
        """The sum in a line: `3 − 1 forest = 2`."""
        if len(self.terms) < 2:
            return str(self.dice)
        (first, _), *rest = self.terms
        steps = [f"{'−' if amount < 0 else '+'} {abs(amount)} {cause}" for amount, cause in rest]
        return f"{first} {' '.join(steps)} = {max(0, sum(term.amount for term in self.terms))}"


class FaceUp(NamedTuple):
    """A card that both players can see."""

    id: str
    name: str
    text: str
    cost: int | None = None
    """In command points. None for a standing rule, which is never played."""
    deck: str = ""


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

    def wording(self, event: Event) -> str | None:
        """Its own line of the log for an event, with fields as in `narration`. None leaves the usual one."""
        return None


class CommandSystem(Part, Protocol):
    """Who may act, and with what."""

    uses_cards: ClassVar[bool] = False
    """Whether it plays with the rules' deck of command cards."""
    interrupts: bool = True
    """False if only the side whose turn it is decides: the other's choices are then made by rule."""
    extra_orders: tuple[int, ...] = (0, 0)
    """How many more units each side's cards order than they say."""
    status_phase: bool = False
    """True if sides take many turns a round. Groups then arrive when it calls `arrivals.bring_on`."""
    regroups: bool = True
    """False if there is no pause between rounds in which a side rearranges its units."""
    round_name: str = "turn"
    """What players call a round. Where each has one go in it, they call it a turn."""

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

    def round(self, game: "Game") -> Iterable[int]:
        """The sides that take a turn in the coming round, in order."""
        return (self.setup.first, 1 - self.setup.first)

    def turn(self, game: "Game", side: int) -> None:
        """Push the steps of a side's turn: give units orders, then call `combat.activate`."""

    def face_up(self, game: "Game", side: int) -> list[FaceUp]:
        """A side's cards that are not in a hidden hand."""
        return []

    def react(self, game: "Game", attacker: Piece, target: Piece) -> None:
        """An attack has been declared. Push any reply that comes before it."""
        return

    def hand(self, game: "Game", side: int) -> tuple[str, ...]:
        """The ids of the cards that a side holds."""
        return ()

    def deal(self, game: "Game", side: int, count: int) -> None:
        """Give a side more of whatever it commands with, such as cards. Below 0, take some away."""
        return

    def cannot_hold(self, game: "Game", cards: tuple[str, ...]) -> str:
        """Why a referee cannot give a side these cards, or nothing if they can."""
        return f"There is no hand of cards under {self.title.lower()}."

    def set_hand(self, game: "Game", side: int, cards: tuple[str, ...]) -> None:
        return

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
    conceals: bool = False
    """Whether a unit can be `hidden`."""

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

    def cornered(self, game: "Game", piece: Piece, place: int) -> float:
        """What `hit_chance` would grow by if a unit stood on a hex, for want of a way to retreat from it."""
        return 0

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

    def lost_with(self, piece: Piece) -> int:
        """The figures that went with an eliminated unit and were never told as damage, as in a rout."""
        return 0

    def restore(self, game: "Game", piece: Piece, figures: int) -> int:
        """Give back figures, up to its starting strength. Returns how many."""

    def fortify(self, game: "Game", piece: Piece, obstacle: str) -> None:
        """Dig a unit in."""

    def muster(self, pieces: list[Piece]) -> None:
        """Fit out some new units, at set-up or in mid-game."""
        return

    def troops(self, piece: Piece) -> Troops:
        """A unit as it now is, in the form that a scenario has."""
        troops = piece.troops
        squad = troops.squad if piece.stance == "fresh" else replace(troops.squad, stance=piece.stance)
        return replace(troops, figures=piece.figures, squad=squad)

    def tags(self, piece: Piece) -> frozenset[str]:
        """The names that a card or a token can ask for a unit by."""
        troops = piece.troops
        return frozenset((troops.type, piece.kind.unit_class, troops.badge, *troops.squad.tokens))

    def can_act(self, game: "Game", piece: Piece) -> bool:
        """Whether orders could be of any use to a unit."""
        return True

    def can_watch(self, game: "Game", piece: Piece) -> bool:
        """Whether a unit could enter op-fire mode."""
        return False

    def refresh(self, game: "Game", piece: Piece) -> None:
        """Make a unit fresh again."""
        piece.stance = "fresh"
        game.emit(Event("refreshed", piece.side, piece.number, hex=piece.hex))

    def spotting(self, piece: Piece) -> int:
        """What a unit is worth as a spotter for artillery."""
        return 0

    def visible(self, game: "Game", piece: Piece) -> int:
        """The mask of the hexes on which a unit could direct fire."""
        near = game.grid.within[2 * self.range(game, piece)][piece.hex] & ~game.ground.void
        return sum(1 << n for n in game.grid.hexes if near >> n & 1 and self.sight(game, piece.hex, n).clear)

    def shell(self, game: "Game", side: int, place: int, barrage: Barrage) -> None:
        """Bring artillery down on a hex."""

        def fall_on(game: "Game", unit: int) -> None:
            if game.pieces[unit].hex != OFF:
                self.strike(game, side, game.pieces[unit], barrage.dice, ())

        area = game.grid.within[barrage.radius][place] if barrage.dice else 0
        game.push(*(Then(fall_on, p.number) for army in game.army for p in army if area >> p.hex & 1))

    def drop(self, game: "Game", piece: Piece, place: int) -> bool:
        """Land a parachutist who aims at a hex. False leaves that to the usual scatter."""
        return False

    def forget(self, game: "Game", side: int, stream: Stream) -> None:
        """Replace whatever a side cannot know of the enemy's units with a fair guess."""
        return


class VictoryRule(Part, Protocol):
    """How the game is scored, and when it ends."""

    unit: ClassVar[str] = "medal"
    """What one of the score is called."""

    def target(self, side: int) -> int | None:
        """The score that wins the game for a side, if a score does."""

    def last_round(self) -> int | None:
        """The round after which the game ends, if it has one. A rule that overrides this ends the game itself."""
        last: int | None = self.setup.time_limit.settings.last_round
        return last

    def shown_target(self, side: int) -> int | None:
        """The target to show beside the score. None where reaching one is not what wins."""
        return self.target(side)

    def reckoning(self, side: int) -> str:
        """A few words on what the targets come from, such as a side's total."""
        return ""

    def worth(self, piece: Piece) -> int:
        """What eliminating a unit scores."""

    def goals(self, game: "Game", side: int) -> Mapping[int, int]:
        """Hexes that a side would gain by holding or keeping, with what each is worth. Bots head for them."""
        return {}

    def starts_with(self, side: int) -> Iterable[int]:
        """The objectives that are a side's before play begins, by their places among the scenario's medals."""
        return ()

    def prizes(self, game: "Game", side: int) -> int:
        """The mask of the hexes that a side gains by only passing through."""
        return 0

    def outcome(self, game: "Game") -> Outcome | None:
        """Asked after every event that anything listens to."""
