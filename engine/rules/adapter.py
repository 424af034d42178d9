"""House rules for a plug-in's combat model, applied around its methods so that it need not know of them."""

from functools import cache

from hexwright.engine.board.grid import members
from hexwright.engine.board.movement import NO_REACH, Reach
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core import attacks, moments
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.house_rules import UNLIMITED
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.combat import CombatModel, Odds

_AIMING = ("dice", "range", "sight")


class _Settled(Orders):
    """Orders that hold what the modifiers add, so that a model which calls its own methods gets it only once."""


class _Declared(Orders):
    """Orders for an attack that the rules have been told of."""


# mypy takes `super()` for the abstract seam, where it is the plug-in.
# mypy: disable-error-code="safe-super"
class _Adapter(CombatModel):
    """A move and an attack's dice are changed through the unit's orders, which every model reads."""

    def reach(self, game: Game, piece: Piece, orders: Orders = PLAIN_ORDERS) -> Reach:
        if orders is piece.orders and not piece.may_move:
            return NO_REACH
        if isinstance(orders, _Settled) or orders.move == 0 or not game.setup.modifiers.of["move"]:
            return super().reach(game, piece, orders)
        usual = piece.kind.move if orders.move is None else orders.move
        steps = game.setup.modifiers.apply(game, "move", usual, piece, piece.hex, orders=orders)
        if steps == usual:
            return super().reach(game, piece, orders)
        reach = super().reach(game, piece, _Settled(*orders._replace(move=steps)))
        near = game.grid.within[steps][piece.hex] if steps < usual else -1
        return reach._replace(hexes=reach.hexes & near, battle=reach.battle & near)

    def _is_modified(self, game: Game, orders: Orders) -> bool:
        return not isinstance(orders, _Settled) and any(game.setup.modifiers.of[name] for name in _AIMING)

    def _aim(self, game: Game, piece: Piece, target: Piece, orders: Orders, origin: int) -> tuple[Odds, int]:
        """An attack's odds, and the dice that modifiers add. Past its own range, a unit has the dice of its longest."""
        apply, plain = game.setup.modifiers.apply, _Settled(*orders)
        distance, usual = game.grid.distance[origin][target.hex], super().range(game, piece)
        if distance > apply(game, "range", usual, piece, origin, orders=orders):
            return Odds(distance, False, True, 0, refusal="That is out of range."), 0
        if distance > apply(
            game, "sight", UNLIMITED, piece, origin, target.hex, target=target, orders=orders
        ):
            return Odds(distance, True, False, 0, refusal="It cannot see so far."), 0
        stand = origin
        if distance > usual:
            if not (sight := self.sight(game, origin, target.hex)).clear:
                return Odds(distance, True, False, 0, refusal=sight.reason or "It has no line of sight."), 0
            on_the_way = game.grid.within[usual][target.hex] & game.grid.within[distance - usual][origin]
            stand = next(iter(members(on_the_way)), origin)
        odds = super().odds(game, piece, target, plain, stand)
        terms = list(odds.terms or [DiceTerm(odds.dice, piece.name)])
        dice = odds.dice and apply(
            game, "dice", odds.dice, piece, origin, target.hex, terms, target, orders=orders
        )
        if dice == odds.dice:
            return odds._replace(distance=distance), 0
        if not dice:
            return Odds(distance, True, True, 0, tuple(terms), "It has no dice against that unit."), 0
        changed = super().odds(
            game, piece, target, plain._replace(bonus=orders.bonus + dice - odds.dice), stand
        )
        return changed._replace(distance=distance, dice=dice, terms=tuple(terms)), dice - odds.dice

    def odds(self, game: Game, piece: Piece, target: Piece, orders: Orders, origin: int = -1) -> Odds:
        if self._is_modified(game, orders):
            return self._aim(game, piece, target, orders, piece.hex if origin < 0 else origin)[0]
        return super().odds(game, piece, target, orders, origin)

    def targets(self, game: Game, piece: Piece, origin: int, orders: Orders) -> list[tuple[Piece, int]]:
        if orders is piece.orders and not piece.battles:
            return []
        if not self._is_modified(game, orders):
            return super().targets(game, piece, origin, orders)
        found = [target for target, _ in super().targets(game, piece, origin, _Settled(*orders))]
        if orders.battles and game.setup.modifiers.of["range"]:
            near = game.grid.within[super().range(game, piece)][origin]
            found += [
                enemy for enemy in game.army[1 - piece.side] if not (near >> enemy.hex & 1 or enemy in found)
            ]
        return [
            (unit, dice) for unit in found if (dice := self._aim(game, piece, unit, orders, origin)[0].dice)
        ]

    def fire(self, game: Game, piece: Piece, target: Piece, orders: Orders) -> None:
        setup = game.setup
        is_heard = setup.follows_attacks or "declared" in setup.moments
        if is_heard and type(orders) is Orders and orders.attack == "ordered":
            told = ("declared", piece.number, target.number) in (
                (e.kind, e.unit, e.target) for e in game.events
            )
            attacks.make(game, piece, target, _Declared(*orders), declared=not told)
            return
        if self._is_modified(game, orders):
            odds, added = self._aim(game, piece, target, orders, piece.hex)
            if not odds.dice:
                return
            orders = _Settled(*orders._replace(bonus=orders.bonus + added))
        mark = len(game.events)
        super().fire(game, piece, target, orders)
        rolls = (event.words for event in game.events[mark:] if event.kind in ("rolled", "attacked"))
        attacks.update(game, faces=next(rolls, ()))

    def damage(self, game: Game, piece: Piece, figures: int, by: int = -1) -> None:
        if figures > 0 and "losing" in game.setup.moments:
            cause = "dice" if by >= 0 else "rule"
            loss = Event("losing", piece.side, piece.number, by, piece.hex, -1, figures, (), cause)
            moments.propose(game, loss, self._lose)
        else:
            super().damage(game, piece, figures, by)

    def _lose(self, game: Game, loss: Event) -> None:
        if loss.amount and (piece := game.pieces[loss.unit]).status == "on-map":
            super().damage(game, piece, loss.amount, loss.target)


@cache
def adapted(model: type[CombatModel]) -> type[CombatModel]:
    """A built-in model applies the rules itself."""
    if any(base.__module__.startswith(__package__ or "") for base in model.__mro__):
        return model
    return type(model.__name__, (_Adapter, model), {"__module__": model.__module__, "__doc__": model.__doc__})
