"""Asking the modifiers for a squad's numbers.

Abilities are modifiers too, and bots ask thousands of times. So each make of unit has a table of the abilities
that it owns. Their conditions read only a few facts, and where no other modifier changes a quantity, each
answer is kept by those facts.
"""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias, TypeVar

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.profiles import Profile
from hexwright.schema.model.effects import Modifier, Quantity

V = TypeVar("V")
Answer: TypeAlias = tuple[int, list[DiceTerm]]
_Pace: TypeAlias = Callable[[Game, Piece, Orders], int]
DEFENCE = ("cover", "armor", "saves-on", "sure-saves")


class Owned(NamedTuple):
    """By quantity: the numbers of the abilities that a unit has when it acts, and when it is the target."""

    acting: dict[str, tuple[int, ...]]
    struck: dict[str, tuple[int, ...]]
    against_defence: tuple[int, ...] = ()
    """Those of the first that bear on its target's defence."""


_NOTHING = Owned({}, {})
_MOST_KEPT = 50_000


class _Kept(dict[object, Any]):
    def keep(self, key: object, value: V) -> V:
        if len(self) > _MOST_KEPT:
            self.clear()
        self[key] = value
        return value


class Tables:
    def __init__(self, setup: Setup) -> None:
        self._rules = rules = house_rules_of(setup)
        self.designed = rules.sources.beyond_abilities
        self._abilities = [source for source in rules.sources.all if source.is_ability]
        self.owned: Memo[tuple[Profile, str], Owned] = Memo(lambda key: self._owned(*key))
        """By a unit's profile, and the strategy card that it acts on."""
        self.answers: dict[object, Answer] = {}
        self.shots, self.defences, self.paces = _Kept(), _Kept(), _Kept()

    def _owned(self, profile: Profile, card: str) -> Owned:
        owners, found = profile.owners(card), Owned({}, {})
        for number, (holder, _, rule, _) in enumerate(self._abilities):
            if isinstance(rule, Modifier) and (times := owners.count(holder[:2])):
                table = found.struck if rule.role == "target" else found.acting
                table[rule.changes] = table.get(rule.changes, ()) + (number,) * times
        return found._replace(against_defence=sum((found.acting.get(each, ()) for each in DEFENCE), ()))

    def work_out(
        self, game: Game, quantity: Quantity, usual: int, only: tuple[int, ...], where: Any, **names: Any
    ) -> Answer:
        """By all the modifiers, or else by `only` some abilities."""
        terms: list[DiceTerm] = []
        piece, origin, place, target = where
        among = [self._rules.sources.compiled(self._abilities[number]) for number in dict.fromkeys(only)]
        value = self._rules.modifiers.apply(
            game, quantity, usual, piece, origin, place, terms, target, among=among, **names
        )
        amounts: dict[str, int] = {}
        for amount, cause in terms:
            amounts[cause] = amounts.get(cause, 0) + amount
        if terms:  # The working adds up even where a number has stopped at 0.
            amounts[terms[-1].cause] += value - usual - sum(amounts.values())
        return value, [DiceTerm(amount, cause) for cause, amount in amounts.items() if amount]


tables_of: Callable[[Game], Tables] = attrgetter("combat.tables")


def in_building(game: Game, piece: Piece) -> bool:
    land, fort = land_of(game), piece.condition.fortification
    return land.shelter[land.tiles[piece.hex]].building or bool(
        fort and game.setup.rules.obstacles[fort].stats.building
    )


def of_unit(game: Game, quantity: Quantity, usual: int, piece: Piece, orders: Orders, **names: Any) -> int:
    """A number of a unit by itself, where it stands."""
    tables, profile = tables_of(game), piece.condition.profile
    if quantity in tables.designed:
        return game.setup.modifiers.apply(game, quantity, usual, piece, piece.hex, orders=orders, **names)
    if not (own := tables.owned[profile, orders.card].acting.get(quantity)):
        return usual
    key = (own, usual, profile.vehicle, *names.values())
    if key not in tables.answers:
        where = (piece, piece.hex, OFF, None)
        tables.answers[key] = tables.work_out(game, quantity, usual, own, where, orders=orders, **names)
    return tables.answers[key][0]


def kept_by_make(function: _Pace) -> _Pace:
    """For how far a unit can move. With no house rules, its condition and its orders decide that."""

    @wraps(function)
    def ask(game: Game, piece: Piece, orders: Orders) -> int:
        tables = tables_of(game)
        if tables.designed:
            return function(game, piece, orders)
        key = (function, piece.condition, piece.kind.move, orders)
        found: int | None = tables.paces.get(key)
        return tables.paces.keep(key, function(game, piece, orders)) if found is None else found

    return ask


def may_act(game: Game, piece: Piece, action: str) -> bool:
    orders = piece.orders or PLAIN_ORDERS
    is_free = not orders.card and "may-act" not in tables_of(game).designed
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

    __slots__ = ("_acting", "_game", "_struck", "_tables", "_where", "manner", "orders")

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
        self._tables = tables = tables_of(game)
        self._game, self._where, self.orders, self.manner = (
            game,
            (piece, origin, place, target),
            orders,
            manner,
        )
        self._acting = (tables.owned[piece.condition.profile, orders.card] if piece.condition else _NOTHING)[
            0
        ]
        self._struck = (
            tables.owned[target.condition.profile, target.orders.card if target.orders else ""]
            if target
            else _NOTHING
        )[1]

    def number(
        self, quantity: Quantity, usual: int, terms: list[DiceTerm] | None = None, **names: Any
    ) -> int:
        tables, game = self._tables, self._game
        if quantity in tables.designed:
            answer = self._work_out(quantity, usual, (), **names)
        elif quantity in self._acting or quantity in self._struck:
            own = self._acting.get(quantity, ()) + self._struck.get(quantity, ())
            _, origin, place, target = self._where
            is_close = origin != OFF and game.grid.distance[origin][place] <= 1
            sort = target and ("vehicle" if target.condition.profile.vehicle else in_building(game, target))
            key = (own, usual, self.manner, is_close, sort)
            if (answer := tables.answers.get(key)) is None:  # type: ignore[assignment]
                answer = tables.answers[key] = self._work_out(quantity, usual, own)
        else:
            return usual
        if terms is not None:
            terms += answer[1]
        return answer[0]

    def _work_out(self, quantity: Quantity, usual: int, only: tuple[int, ...], **names: Any) -> Answer:
        orders = self.orders._replace(attack=self.manner)
        return self._tables.work_out(self._game, quantity, usual, only, self._where, orders=orders, **names)
