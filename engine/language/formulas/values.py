"""The scope that a formula is evaluated in, and the kinds of its values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.schema.model.rules import UnitType
from hexwright.schema.model.scenario import Troops

NUMBER, TRUTH, SIDE, UNIT, TEXT = "number", "true or false", "side", "unit", "text"
"""Kinds of value. A name from the rules has the kind of what it names, such as `terrain` or `zone`."""

NO_UNIT = Piece(-1, -1, Troops(), UnitType(unit_class="", figures=0, move=0, dice=()), 0, 0)
"""Stands in where a rule speaks of a unit and there is none, as the attacker after a barrage."""


class FormulaError(ValueError):
    """A formula makes no sense. The text says why."""


@dataclass(slots=True)
class Scope:
    """The values that a formula can read."""

    game: Game
    side: int = -1
    unit: Piece = NO_UNIT
    place: int = -1
    """Where the unit is, or was, or would be."""
    target: Piece = NO_UNIT
    target_place: int = -1
    amount: float = 0
    faces: tuple[str, ...] = ()
    subject: str = ""
    """The card or counter that the event is about."""
    other: Piece = NO_UNIT
    rolled: int = 0
    depth: int = 0
    """How many tables deep it is."""
    rule: str = ""
    """The rule that is at work, for the log."""

    def place_of(self, piece: Piece) -> int:
        return self.place if piece is self.unit else self.target_place if piece is self.target else piece.hex


Getter: TypeAlias = Callable[[Scope], Any]


class Value(NamedTuple):
    kind: str
    get: Getter
    fixed: bool = False
    """Whether it is the same in every scope, and so can be worked out at once."""


def constant(kind: str, value: object) -> Value:
    return Value(kind, lambda _: value, fixed=True)
