"""The scope that a formula is evaluated in, and the kinds of its values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.schema.model.rules import UnitType
from hexwright.schema.model.scenario import Troops

NUMBER, TRUTH, SIDE, UNIT, TEXT = "number", "true or false", "side", "unit", "text"
"""Kinds of value. A name from the rules has the kind of what it names, such as `terrain` or `zone`."""
HEX, HEXES, UNITS, DICE = "hex", "set of hexes", "set of units", "set of dice"
"""A hex is its number, and a set of them a mask. Sets of units and dice are tuples of numbers and faces."""
NOTHING: dict[str, Any] = {UNIT: -1, HEX: -1, UNITS: (), DICE: (), NUMBER: 0, TRUTH: 0, SIDE: -1, HEXES: 0}
"""What a name stands for if the effect that gives it was skipped."""

NO_UNIT = Piece(-1, -1, Troops(), UnitType(unit_class="", figures=0, move=0, dice=()), 0, 0)
"""Stands in where a rule speaks of a unit and there is none, as the attacker after a barrage."""


class FormulaError(ValueError):
    """A formula makes no sense. The text says why."""


class Played(NamedTuple):
    """A card as it takes effect. A counter-attack takes over all of this, so it falls on the same hexes."""

    card: str
    facing: int
    """The side whose left and right the card's sections mean."""
    section: str = ""
    """The one section picked, as that side names it."""
    within: str = ""
    """The section or command that it was handed out for, by the same names."""
    origin: str = ""
    """The card that was played as this one, if another was."""

    @property
    def original(self) -> "Played":
        return self._replace(card=self.origin, origin="") if self.origin else self


@dataclass(slots=True)
class Scope:
    """The values that a formula can read."""

    game: Game
    side: int = -1
    unit: Piece = NO_UNIT
    place: int = -1
    """Where the unit was, or would be, if not where it is."""
    target: Piece = NO_UNIT
    target_place: int = -1
    values: Mapping[str, Any] = field(default_factory=dict)
    """All other names, with units as their numbers. It is replaced, never changed."""
    orders: Orders = PLAIN_ORDERS
    other: Piece = NO_UNIT
    played: Played | None = None
    """The card whose script it is."""
    rule: str = ""
    """The rule that is at work, for the log."""
    depth: int = 0
    """How many tables and scripts deep it is."""

    def place_of(self, piece: Piece) -> int:
        place = self.place if piece is self.unit else self.target_place if piece is self.target else -1
        return piece.hex if place < 0 else place

    def commanded(self, side: int) -> list[Piece]:
        """A side's units. To a card that it has handed to a general, only those where the card is played."""
        army, played = self.game.army[side], self.played
        if not (played and played.within and side == self.side):
            return army
        area = self.game.setup.section(played.facing, played.within)
        return [piece for piece in army if area >> piece.hex & 1]

    def piece(self, number: int) -> Piece:
        return self.game.pieces[number] if number >= 0 else NO_UNIT

    def name(self, name: str, value: object) -> None:
        self.values = {**self.values, name: value.number if isinstance(value, Piece) else value}

    def seeing(self, values: Mapping[str, Any], other: Piece) -> "Scope":
        """A copy with other names. It is made for every candidate, and `replace` is slow."""
        units = self.unit, self.place, self.target, self.target_place
        return Scope(
            self.game, self.side, *units, values, self.orders, other, self.played, self.rule, self.depth
        )

    def paused(self) -> "Paused":
        units = self.unit.number, self.target.number, self.other.number
        places = self.place, self.target_place
        return Paused(self.side, units, places, self.values, self.orders, self.played, self.rule)


class Paused(NamedTuple):
    """A scope that waits in a step, and so holds no game."""

    side: int
    units: tuple[int, int, int]
    places: tuple[int, int]
    values: Mapping[str, Any]
    orders: Orders
    played: Played | None
    rule: str

    def resumed(self, game: Game) -> Scope:
        unit, target, other = (game.pieces[number] if number >= 0 else NO_UNIT for number in self.units)
        here, there = self.places
        rest = self.values, self.orders, other, self.played, self.rule
        return Scope(game, self.side, unit, here, target, there, *rest)


class Word(NamedTuple):
    kind: str
    get: Callable[..., Any]
    meaning: str
    takes: tuple[str, ...] = ()
    """For a function: the kinds of its arguments."""
    reads: str = "any"
    """What its value depends on, besides its arguments. `effects/in_force.py` lists these, and caches by them."""
    optional: int = 0
    """How many of its last arguments may be left out."""


def named(name: str, kind: str, meaning: str = "", reads: str = "any") -> Word:
    """The word for a value that a scope keeps by name."""
    nothing = NOTHING.get(kind, "")
    if kind == UNIT:
        return Word(kind, lambda s: s.piece(s.values.get(name, -1)), meaning, reads=reads)
    return Word(kind, lambda s: s.values.get(name, nothing), meaning, reads=reads)


Getter: TypeAlias = Callable[[Scope], Any]


class Value(NamedTuple):
    kind: str
    get: Getter
    fixed: bool = False
    """Whether it is the same in every scope, and so can be worked out at once."""
    has_any: Getter | None = None
    """For a set: whether it has a member, where that is quicker to tell than to list them."""


def constant(kind: str, value: object) -> Value:
    return Value(kind, lambda _: value, fixed=True)
