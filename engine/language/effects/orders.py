"""The verb `order`: which units a side may name, on what terms, and when they act."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, cast

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF, mask_of
from hexwright.engine.core import moments
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.ordering import NameUnits, Pool
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.players import IN_CHARGE
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Then
from hexwright.engine.language.effects.running import Instruction, Rest, stop
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.formulas.cards import extra_orders, may_be_ordered
from hexwright.engine.language.formulas.sets import units_where
from hexwright.engine.language.formulas.values import NUMBER, TRUTH, UNIT, UNITS, Getter, Played, Scope
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import ALL

_PENDING = "orders.pending"
"""The side whose card is being carried out. The units that it orders meanwhile all act together."""
BROUGHT = ".brought"
"""The name under which a card's scope keeps the mask of the units that took one of its orders as they arrived."""
_MOST_LOTS = 8
_SPENT = Orders(move=0, battles=0)
_NUMBERS = {"move": 30, "move_and_battle": 30, "move_after": 30, "battles": 9, "bonus": 60}


def terms_of(site: Site) -> Callable[[Scope], Orders]:
    terms, formulas = site.effect.terms, site.scripts.formulas
    fixed = Orders(
        site.rule,
        bonus_close_only=terms.bonus_close_only,
        bonus_on_overrun=terms.bonus_on_overrun,
        ignores_terrain=terms.ignores_terrain,
    )
    getters = {
        key: formulas.compile(site.pure, text, NUMBER, site.rule, (*site.path, "with", key))
        for key in _NUMBERS
        if (text := getattr(terms, key))
    }

    def worked_out(scope: Any) -> Orders:
        numbers = {key: min(_NUMBERS[key], int(get(scope))) for key, get in getters.items()}
        changes: dict[str, Any] = {key: n if key == "bonus" else max(0, n) for key, n in numbers.items()}
        return fixed._replace(**changes)

    if all(getattr(terms, key).isdecimal() for key in getters):
        known = worked_out(None)
        return lambda _: known
    return worked_out


def areas_for(setup: Setup, played: Played, section: str) -> list[int]:
    """Where a card's orders for a section hold. A general has them in each section that the card takes up."""
    area = setup.section(played.facing, section)
    if not played.within:
        return [area]
    taken = setup.section(played.facing, played.within)
    return [each for each in setup.grid.sections if not each & ~(area & taken)]


class _Lot(NamedTuple):
    applies: Getter | None
    count: Getter
    section: Getter | None
    among: Getter | None
    given: Getter | None
    """The units, where `among` names them."""


class Ordering:
    """Orders that follow one another on the same terms are named together."""

    def __init__(self, site: Site) -> None:
        effect = self.effect = site.effect
        self.rule, self.side_of, self._terms = site.rule, site.side(), terms_of(site)
        self._question = site.words("text")
        self.obstacle, self.stops = effect.terms.digs, effect.stop
        is_given = site.compiler.kind_of(effect.among) in (UNIT, UNITS)
        inner = replace(site.pure, loops=()).over("other")
        self._lots = [
            _Lot(
                site.optional("if", TRUTH),
                site.value("order", NUMBER),
                site.optional("section", "section"),
                None if is_given else site.optional("among", TRUTH, inner),
                site.optional("among", UNITS) if is_given else None,
            )
        ]

    def orders(self, scope: Scope) -> Orders:
        orders, played = self._terms(scope), scope.played
        rules: Any = scope.game.setup.house_rules
        if played and not self.effect.terms.plain and rules.cards.all[played.card].modifiers:
            return orders._replace(played=played.card)
        return orders

    def shares(self, scope: Scope, side: int) -> list[tuple[int, list[Piece]]]:
        """Each lot of orders that applies, with the units that can take them. Extra orders come last."""
        game, found = scope.game, []
        for applies, count, section, among, given in self._lots:
            if applies is None or applies(scope):
                army = scope.commanded(side)
                areas = [-1]
                if section and (name := section(scope)):
                    areas = areas_for(game.setup, scope.played or Played("", side), name)
                    if len(areas) < 2:
                        there = sum(areas)
                        army = [piece for piece in army if there >> piece.hex & 1]
                if among:
                    army = units_where(scope, among, army)
                elif given:
                    named = given(scope)
                    army = [piece for piece in army if piece.number in named]
                if game.setup.modifiers.of["may-be-ordered"]:
                    army = [piece for piece in army if may_be_ordered(scope, piece)]
                if self.obstacle:
                    tiles = game.ground.tiles
                    army = [
                        p for p in army if not (tiles[p.hex].no_digging or tiles[p.hex].has(self.obstacle))
                    ]
                orders = max(0, int(count(scope)))
                for area in areas:
                    found.append((orders, [p for p in army if area >> p.hex & 1] if areas[1:] else army))
        if found and (extra := self.extra(scope, side)) > 0:
            found.append((extra, [p for p in game.army[side] if any(p in units for _, units in found)]))
        return found

    def extra(self, scope: Scope, side: int) -> int:
        """How many more units a command card orders than it says."""
        return (
            extra_orders(scope, side, scope.played.card)
            if scope.played and not self.effect.terms.exact
            else 0
        )

    def naming(self, scope: Scope) -> NameUnits | None:
        """The choice of units, if any of its lots applies."""
        game, side = scope.game, self.side_of(scope)
        if side not in (0, 1) or not (shares := self.shares(scope, side)):
            return None
        brought = scope.values.get(BROUGHT, 0)
        free, named, total, pools = _idle(game, side) | brought, 0, 0, []
        for count, units in shares:
            if count:
                mask = mask_of([piece.number for piece in units])
                pools.append(Pool(count, mask & free))
                named, total = named | mask & brought, total + count
        extra = self.extra(scope, side)
        most = max(0, total + extra) if extra < 0 else -1
        rule = self._question(scope) or self._wording(scope, side, total - abs(extra))
        if extra < 0 or (extra and total < ALL):
            rule += f" Your side may order {abs(extra)} {'more' if extra > 0 else 'fewer'}."
        orders = self.orders(scope)
        if side == game.active and (general := game.state.get(IN_CHARGE)):
            orders = orders._replace(general=general)
        return NameUnits(side, tuple(pools), orders, rule, self.obstacle, most, named)

    def __call__(self, scope: Scope) -> Rest | None:
        if not (naming := self.naming(scope)):
            return None
        game, side = scope.game, naming.side
        if naming.named:
            scope.name(BROUGHT, scope.values[BROUGHT] & ~naming.named)
        if game.state.get(_PENDING) != side:
            game.push(Then(_act_at_once, side, _idle(game, side)))
        game.push(naming)
        return stop if self.stops else None

    def _wording(self, scope: Scope, side: int, total: int) -> str:
        setup, played = scope.game.setup, scope.played
        card, rules = setup.rules.cards[played.card] if played else None, cast(Any, setup.house_rules)
        if played and card and not (card.do or played.within):
            return str(rules.cards.wording[played.card, played.facing != side])
        units = "any of the glowing units" if total >= ALL else f"up to {counted(total, 'unit')}"
        is_split = played and card and len(card.sections) > 1 and played.within in PARTS and total < ALL
        return f"Order {units}{', as many in each section' * bool(is_split)} ({self.rule})."


def _idle(game: Game, side: int) -> int:
    idle = 0
    for piece in game.army[side]:
        if piece.orders is None:
            idle |= 1 << piece.number
    return idle


def joined(earlier: Instruction, later: Instruction) -> bool:
    """Make one naming of two effects, if both are orders on the same terms."""
    if not (isinstance(earlier, Ordering) and isinstance(later, Ordering)) or earlier.stops or later.stops:
        return False
    one, other = earlier.effect, later.effect
    if (one.terms, one.side) != (other.terms, other.side) or len(earlier._lots) >= _MOST_LOTS:
        return False
    earlier._lots += later._lots
    return True


def gather(game: Game, side: int) -> None:
    """Call it before pushing a card's steps. Whatever they order acts once they are done."""
    game.state[_PENDING] = side
    game.push(Then(_orders_given, side))


def _orders_given(game: Game, side: int) -> None:
    height = len(game.stack)
    moments.announce(game, Event("orders-given", side))
    game.after(height, _act, side)


def _act(game: Game, side: int) -> None:
    del game.state[_PENDING]
    for piece in game.army[side]:
        if piece.orders is not None:
            game.combat.activate(game, side)
            return


def _act_at_once(game: Game, side: int, idle: int) -> None:
    """The units that were `idle` and now have orders act, while any others that have orders wait."""
    ordered = [piece for piece in game.army[side] if piece.orders is not None]
    if acting := tuple(piece.number for piece in ordered if idle >> piece.number & 1):
        waiting = tuple(piece.copy() for piece in ordered if not idle >> piece.number & 1)
        for piece in (game.pieces[each.number] for each in waiting):
            piece.orders, piece.may_move, piece.battles = _SPENT, False, 0
        kept = tuple((p.number, p.orders, p.may_move, p.battles, p.moved, p.stopped) for p in waiting)
        # They stay under orders for as long as the others do, so that none is ordered twice.
        spent = tuple((unit, _SPENT, False, 0, True, False) for unit in acting)
        game.push(Then(_resume, kept + spent * bool(kept)))
        game.combat.activate(game, side)


def _resume(game: Game, units: tuple[tuple[int, Orders | None, bool, int, bool, bool], ...]) -> None:
    for number, *state in units:
        piece: Any = game.pieces[number]
        if piece.hex != OFF:
            piece.orders, piece.may_move, piece.battles, piece.moved, piece.stopped = state
