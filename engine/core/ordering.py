"""Naming the units that get orders, within what a card or a roll allows."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core.actions import DONE, Action, new_event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders
from hexwright.engine.core.steps import Decision


class Pool(NamedTuple):
    """Some orders, and the units that can take them."""

    orders: int
    units: int
    """A mask of unit numbers."""


@lru_cache(maxsize=4096)
def _limits(pools: tuple[Pool, ...], most: int) -> tuple[int, list[Pool]]:
    """The units that can take an order, and each set of them that has fewer orders than members.

    A unit on a section line can use either section's order. By Hall's theorem, some units can each have an
    order unless a set of pools has fewer orders than there are units that depend on those pools alone.
    """
    eligible, found = 0, []
    for pool in pools:
        if pool.orders:
            eligible |= pool.units
    for chosen in range(1, 1 << len(pools)):
        dependent, orders = eligible, 0
        for index, pool in enumerate(pools):
            if chosen >> index & 1:
                orders += pool.orders
            else:
                dependent &= ~pool.units
        if dependent.bit_count() > orders:
            found.append(Pool(orders, dependent))
    return eligible, found + [Pool(most, eligible)] * (0 <= most < eligible.bit_count())


@dataclass(slots=True)
class NameUnits(Decision):
    """Nobody is asked when there are orders enough for all, since an ordered unit need do nothing."""

    kind = "order"
    display = Display(By.UNIT, "Click the glowing units. Click one again to change your mind.", toggles=True)
    by_unit = True
    side: int
    pools: tuple[Pool, ...]
    orders: Orders
    rule: str
    """What may be ordered, in words."""
    obstacle: str = ""
    """What the named units dig, if that is their order."""
    most: int = -1
    """A limit on all the pools together, if there is one."""
    named: int = 0
    _open: int = field(init=False)
    """The mask of the units that there is still an order for."""
    _is_short: bool = field(init=False)

    def __post_init__(self) -> None:
        eligible, limits = _limits(self.pools, self.most)
        self._open, self._is_short = eligible & ~self.named, bool(limits)
        for orders, sharing in limits:
            if (self.named & sharing).bit_count() >= orders:
                self._open &= ~sharing

    def candidates(self) -> tuple[int, ...]:
        return members(self._open)

    def can_name(self, units: int) -> bool:
        """Whether there are orders for all of a mask of units, beside those named already."""
        eligible, limits = _limits(self.pools, self.most)
        units |= self.named
        return not units & ~eligible and all((units & some).bit_count() <= orders for orders, some in limits)

    def waits(self, game: Game) -> bool:
        return self._is_short and self._open > 0

    def run(self, game: Game) -> None:
        for unit in self.candidates():
            self._order(game, unit)

    def actions(self, game: Game) -> list[Action]:
        return [*(Action("order", unit) for unit in self.candidates()), DONE]

    def units_concerned(self, game: Game) -> list[int]:
        return list(self.candidates())

    def allows(self, game: Game, action: Action) -> bool:
        if action.unit < 0 or action != ("order", action.unit, -1, -1, "", 0):
            return action == DONE
        return bool(self._open >> action.unit & 1)

    def prompt(self, game: Game) -> str:
        return self.rule if self.rule.startswith("Order ") else f"Pick the units to order. {self.rule}"

    def label(self, game: Game, action: Action) -> str:
        return "Done ordering" if action == DONE else f"Order {game.pieces[action.unit].name}"

    def why_not(self, game: Game, action: Action) -> str:
        if action.verb != "order" or action.unit < 0:
            return f"Name all the units to order first. {self.rule}"
        if game.pieces[action.unit].side != self.side:
            return "You can order only your own units."
        if self.named >> action.unit & 1:
            return "It has its orders already."
        spent = _limits(self.pools, self.most)[0] >> action.unit & 1
        return f"{'No order is left for that unit' if spent else 'That unit cannot be ordered'}. {self.rule}"

    def carry_out(self, game: Game, action: Action) -> None:
        if action != DONE:
            self._order(game, action.unit)
            named = self.named | 1 << action.unit
            game.push(
                NameUnits(self.side, self.pools, self.orders, self.rule, self.obstacle, self.most, named)
            )

    def _order(self, game: Game, unit: int) -> None:
        piece = game.pieces[unit]
        if piece.hex != OFF:
            piece.give(self.orders)
            game.emit(new_event("ordered", self.side, unit, -1, piece.hex))
            if self.obstacle:
                game.combat.fortify(game, piece, self.obstacle)
