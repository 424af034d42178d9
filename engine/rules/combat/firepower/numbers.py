"""Asking the modifiers for a squad's numbers.

Abilities are modifiers too, and bots ask thousands of times. Their conditions read only a few facts, so where
no other modifier changes a quantity, each answer is kept by those facts.
"""

from typing import Any, TypeAlias

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.schema.model.effects import Quantity

Answer: TypeAlias = tuple[int, list[DiceTerm]]


class Answers(dict[str, dict[object, Answer] | None]):
    """For each quantity that has modifiers: its answers so far, or None if they cannot be kept."""

    def __init__(self, setup: Setup) -> None:
        designed = house_rules_of(setup).sources.beyond_abilities
        super().__init__(
            {q: None if q in designed else {} for q, rules in setup.modifiers.of.items() if rules}
        )
        self.are_all_kept = not designed


def in_building(game: Game, piece: Piece) -> bool:
    land, fort = land_of(game), piece.condition.fortification
    return land.shelter[land.tiles[piece.hex]].building or bool(
        fort and game.setup.rules.obstacles[fort].stats.building
    )


def _worked_out(game: Game, quantity: Quantity, usual: int, *where: Any, **names: Any) -> Answer:
    terms: list[DiceTerm] = []
    piece, origin, place, target = where
    value = game.setup.modifiers.apply(game, quantity, usual, piece, origin, place, terms, target, **names)
    amounts: dict[str, int] = {}
    for amount, cause in terms:
        amounts[cause] = amounts.get(cause, 0) + amount
    if terms:  # The working adds up even where a number has stopped at 0.
        amounts[terms[-1].cause] += value - usual - sum(amounts.values())
    return value, [DiceTerm(amount, cause) for cause, amount in amounts.items() if amount]


def of_unit(game: Game, quantity: Quantity, usual: int, piece: Piece, orders: Orders, **names: Any) -> int:
    """A number of a unit by itself, where it stands."""
    combat: Any = game.combat
    if quantity not in combat.answers:
        return usual
    known = combat.answers[quantity]
    key = (usual, piece.condition.profile, orders.card, *names.values())
    if known is None or (answer := known.get(key)) is None:
        answer = _worked_out(game, quantity, usual, piece, piece.hex, OFF, None, orders=orders, **names)
        if known is not None:
            known[key] = answer
    return int(answer[0])


def may_act(game: Game, piece: Piece, action: str) -> bool:
    combat: Any = game.combat
    orders = piece.orders or PLAIN_ORDERS
    is_free = not orders.card and combat.answers.get("may-act", True) is not None
    return is_free or bool(of_unit(game, "may-act", 1, piece, orders, action=action))


def in_hexes(game: Game, quantity: Quantity, usual: int, piece: Piece, among: int) -> dict[int, int]:
    """The hexes, `among` some, where a number is not as usual for a unit that enters."""
    modifiers, orders = game.setup.modifiers, piece.orders or PLAIN_ORDERS
    if not modifiers.of[quantity]:
        return {}
    places = members(among & modifiers.area(game, quantity, piece) & game.grid.all & ~game.ground.void)
    found = {at: modifiers.apply(game, quantity, usual, piece, at, orders=orders, here=at) for at in places}
    return {place: value for place, value in found.items() if value != usual}


class Encounter:
    """One unit firing from a hex at another. There is no `target` in the attack roll of an area attack."""

    __slots__ = ("_answers", "_facts", "_game", "_where", "manner", "orders")

    def __init__(
        self,
        game: Game,
        piece: Piece,
        origin: int,
        place: int,
        target: Piece | None,
        orders: Orders,
        manner: str,
    ) -> None:
        combat: Any = game.combat
        self._game, self._answers, self._where = game, combat.answers, (piece, origin, place, target)
        self.orders, self.manner = orders, manner
        self._facts = (
            piece.condition and piece.condition.profile,
            orders.card,
            manner,
            origin != OFF and game.grid.distance[origin][place] <= 1,
            target
            and (target.condition.profile, target.orders and target.orders.card, in_building(game, target)),
        )

    def number(
        self, quantity: Quantity, usual: int, terms: list[DiceTerm] | None = None, **names: Any
    ) -> int:
        if quantity not in self._answers:
            return usual
        known, key = self._answers[quantity], (usual, self._facts)
        if known is None or (answer := known.get(key)) is None:
            orders = self.orders._replace(attack=self.manner)
            answer = _worked_out(self._game, quantity, usual, *self._where, orders=orders, **names)
            if known is not None:
                known[key] = answer
        if terms is not None:
            terms += answer[1]
        return int(answer[0])
