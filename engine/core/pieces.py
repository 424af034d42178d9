"""Units in play, and the orders that they act under."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from hexwright.schema.model.rules import UnitType
from hexwright.schema.model.scenario import Troops
from hexwright.schema.model.squads import Stance


class Orders(NamedTuple):
    """What a command system lets a unit do, and with what extra."""

    source: str = ""
    """What gave them, for the log and the odds."""
    move: int | None = None
    """How far it may move, if not its own limit."""
    move_and_battle: int | None = None
    battles: int = 1
    bonus: int = 0
    bonus_close_only: bool = False
    bonus_on_overrun: bool = True
    ignores_terrain: bool = False
    move_after: int = 0
    supported: bool = False
    """Whether fresh units that have no orders may join in its attack."""
    card: str = ""
    """The strategy card whose abilities it has."""
    charging: bool = False
    """Whether it has moved so far that it may attack only at range 1."""
    played: str = ""
    """The command card whose modifiers it has."""
    attack: str = "ordered"
    """What kind of attack it makes: `ordered`, `overrun`, `reply` or `extra`."""
    general: str = ""
    """The player who gave them, and who keeps the unit wherever it then goes."""


PLAIN_ORDERS = Orders()

Status = Literal["waiting", "on-map", "eliminated", "exited", "lost"]


@dataclass(slots=True, eq=False)
class Piece:
    number: int
    side: int
    troops: Troops
    kind: UnitType
    full: int
    """Its starting strength."""
    figures: int
    status: Status = "waiting"
    hex: int = -1
    orders: Orders | None = None
    may_move: bool = False
    battles: int = 0
    """Battles left to it this turn."""
    moved: bool = False
    stopped: bool = False
    """Whether it has moved into ground that stops a move, this turn."""
    stance: Stance = "fresh"
    hidden: bool = False
    """Whether the enemy sees only a marker."""
    condition: Any = None
    """Whatever else the combat model keeps of it. It is replaced, and never changed."""

    @property
    def name(self) -> str:
        return self.troops.name or self.kind.name

    def copy(self) -> "Piece":
        return Piece(
            self.number,
            self.side,
            self.troops,
            self.kind,
            self.full,
            self.figures,
            self.status,
            self.hex,
            self.orders,
            self.may_move,
            self.battles,
            self.moved,
            self.stopped,
            self.stance,
            self.hidden,
            self.condition,
        )

    def give(self, orders: Orders | None) -> None:
        """Start it afresh under these orders, or with None, stand it down."""
        self.orders = orders
        self.may_move = orders is not None and orders.move != 0
        self.battles = orders.battles if orders else 0
        self.moved = self.stopped = False
