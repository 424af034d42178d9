"""Changes to a number, such as an attack's dice, that hold under a condition."""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.game import Game
from hexwright.engine.core.house_rules import UNLIMITED
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.language.effects.in_force import InForce, Rule
from hexwright.engine.language.effects.owners import CARRIED, GROUND, Holder, bind
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.values import NO_UNIT, NUMBER, Getter, Scope
from hexwright.schema.base.data import KeyPath
from hexwright.schema.model.effects import Modifier, Quantity

if TYPE_CHECKING:
    from hexwright.engine.language.effects.scripts import Scripts


class Measure(NamedTuple):
    words: str
    highest: int
    names: tuple[str, ...] = ("unit",)
    """What its formulas know, besides `side`, `enemy` and `usual`."""
    lowest: int = 0


_AIMED = ("unit", "target", "distance", "attack", "suppressive", "on_the_move", "supporting")
_FLAGGED = ("unit", "attacker", "distance")
QUANTITIES: dict[Quantity, Measure] = {
    "dice": Measure("an attack's dice", 60, _AIMED),
    "cover": Measure("the dice that the target's cover takes away, or gives it", 60, _AIMED),
    "hits": Measure("the figures that one die costs the target", 9, (*_AIMED, "face")),
    "pushes": Measure("the flags that one die counts as", 9, (*_AIMED, "face")),
    "range": Measure("a unit's range", 60),
    "sight": Measure("how far a unit sees", UNLIMITED, _AIMED),
    "move": Measure("a unit's move", 30),
    "battle-move": Measure("how far a unit moves and still battles", 30),
    "charge": Measure("how far a unit moves and still attacks at range 1", 30),
    "may-enter": Measure("whether a unit may enter a hex", 1, ("unit", "here", "start")),
    "may-pass": Measure("whether a unit may go on through a hex", 1, ("unit", "here", "start")),
    "may-battle": Measure(
        "whether a unit may battle after moving to a hex", 1, ("unit", "here", "start", "steps")
    ),
    "must-battle": Measure("whether a unit must attack if it can", 1),
    "flags": Measure("the flags that a unit may ignore", 60, _FLAGGED),
    "must-ignore": Measure("the flags that a unit must ignore", 60, _FLAGGED),
    "retreat": Measure("the most hexes that a unit retreats for a flag", 30, _FLAGGED),
    "must-retreat": Measure("the hexes that a unit must retreat for a flag", 30, _FLAGGED),
    "reply": Measure("the dice that a unit hits back with after a close assault", 60, _AIMED),
    "take-ground": Measure("whether a unit may take ground", 1, _AIMED),
    "overrun": Measure("whether a unit may battle again after taking ground", 1),
    "overrun-move": Measure("how far a unit moves between taking ground and its overrun", 30),
    "orders": Measure("how many more units a command card orders", 99, ("card",), -99),
    "may-strike": Measure("whether a card may strike, or else only orders any one unit", 1, ("card",)),
    "may-be-struck": Measure("whether a card such as Barrage may be aimed at a unit", 1),
    "may-heal": Measure("whether a unit may regain figures", 1),
    "may-be-ordered": Measure("whether a card or a rule may order a unit", 1),
    "may-exit": Measure("whether a unit may leave the board at an exit", 1),
    "weapon-range": Measure("a squad's or vehicle's range against a target", 60, _AIMED),
    "needs": Measure("what an attack die must show", 6, _AIMED, 1),
    "armor": Measure("the target's armor", 60, _AIMED),
    "saves-on": Measure("what the target's defence dice must show", 6, _AIMED, 1),
    "sure-saves": Measure("the target's failed defence dice that count as successes", 60, _AIMED),
    "toll": Measure("the extra movement points that a unit pays to enter a hex", 30, ("unit", "here")),
    "may-act": Measure("whether a unit may take a kind of action", 1, ("unit", "action")),
}
_SUMS = ("to", "by", "at_least", "at_most")


@dataclass(eq=False)
class CompiledModifier(Rule):
    source: Modifier
    to: Getter | None
    by: Getter | None
    at_least: Getter | None
    at_most: Getter | None


def compile_modifier(
    modifier: Modifier, holder: Holder, path: KeyPath, scripts: "Scripts", compiler: Compiler
) -> Rule:
    formulas, name = scripts.formulas, modifier.name
    compiler = compiler.without(*vocabulary.ROLLING, *vocabulary.MODIFIED)
    compiler = compiler.with_names("side", "enemy", "usual", *QUANTITIES[modifier.changes].names)
    binding = bind(holder, modifier.role, replace(compiler, moment=modifier.changes))
    if not (modifier.sees_through or any(getattr(modifier, key) for key in _SUMS)):
        formulas.fault("no-change", f"{name} changes nothing. Say how much it adds, under “by”.", path)
    if modifier.sees_through and modifier.changes != "sight":
        formulas.fault(
            "no-change", f"{name}: “sees_through” goes only with “changes: sight”.", (*path, "sees_through")
        )
    clauses = [*binding.clauses, *formulas.clauses(binding.compiler, modifier.condition, name, (*path, "if"))]
    sums = (
        formulas.optional(binding.compiler, getattr(modifier, key), NUMBER, name, (*path, key))
        for key in _SUMS
    )
    return CompiledModifier(
        path, scripts.credit(path, name), modifier.changes, holder, binding, clauses, modifier, *sums
    )


class CompiledModifiers:
    """The one place where modifiers are applied."""

    def __init__(self, in_force: InForce, of: Mapping[str, Sized]) -> None:
        self.of, self.any, self.on = of, any(of.values()), in_force.on

    def area(self, game: Game, key: str, piece: Piece) -> int:
        sieve, mask = self.on(game, piece).get(key), 0
        for rule, _ in sieve.rules if sieve else ():
            lies = game.ground.having[rule.holder.id] if rule.holder.table in GROUND else -1
            if rule.holder.table in GROUND and rule.holder.per == CARRIED:
                lies = -(piece.hex >= 0 and lies >> piece.hex & 1)
            mask |= lies if rule.source.role == "unit" or not lies >> max(0, piece.hex) & 1 else -1
        return mask

    def applying(self, quantity: Quantity, scope: Scope) -> list[tuple[CompiledModifier, Scope]]:
        """The modifiers that hold, each once for every way in which it does."""
        sieve, found = self.on(scope.game, scope.unit).get(quantity), []
        for rule, rest in sieve.passing(scope) if sieve else ():
            for case in rule.cases(scope, rest) if rest or rule.binding.cases else (scope,):
                found.append((rule, case))
        return found

    def apply(
        self,
        game: Game,
        quantity: Quantity,
        value: int,
        piece: Piece,
        origin: int,
        place: int = -1,
        terms: list[DiceTerm] | None = None,
        target: Piece | None = None,
        *,
        orders: Orders = PLAIN_ORDERS,
        among: Sequence[Any] = (),
        **names: Any,
    ) -> int:
        """Starting numbers come first, then additions and then limits, so the modifiers' order never matters.

        A caller that knows which modifiers can apply gives them as `among`.
        """
        measure = QUANTITIES[quantity]
        if among:
            scope = _scope(game, piece, origin, place, target, {**names, "usual": value}, orders)
            cases = [(rule, case) for rule in among for case in rule.cases(scope, rule.clauses)]
            value = _changed(value, cases, [] if terms is None else terms)
        elif quantity in self.on(game, piece):
            names["usual"] = value
            if held := self.applying(quantity, _scope(game, piece, origin, place, target, names, orders)):
                value = _changed(value, held, [] if terms is None else terms)
        return (
            measure.lowest
            if value < measure.lowest
            else measure.highest
            if value > measure.highest
            else value
        )

    def sees_through(
        self, game: Game, piece: Piece, origin: int, place: int, orders: Orders = PLAIN_ORDERS
    ) -> bool:
        held = self.applying("sight", _scope(game, piece, origin, place, None, {}, orders))
        return any(rule.source.sees_through for rule, _ in held)


def _changed(value: int, held: list[tuple[CompiledModifier, Scope]], terms: list[DiceTerm]) -> int:
    def becomes(number: float, title: str) -> int:
        if int(number) != value:
            terms.append(DiceTerm(int(number) - value, title))
        return int(number)

    if starts := [(rule.to(case), rule.title) for rule, case in held if rule.to]:
        value = becomes(*max(starts))
    for rule, case in held:
        if rule.by and not rule.source.after_limits:
            value = becomes(value + int(rule.by(case)), rule.title)
    for rule, case in held:
        if rule.at_least:
            value = becomes(max(value, rule.at_least(case)), rule.title)
    limits = [(rule.at_most(case), rule.title) for rule, case in held if rule.at_most]
    for limit, title in limits:
        value = becomes(min(value, limit), title)
    # A limit of nothing forbids the thing, whatever is added afterwards.
    for rule, case in held if all(limit > 0 for limit, _ in limits) else ():
        if rule.by and rule.source.after_limits:
            value = becomes(value + int(rule.by(case)), rule.title)
    return value


def _scope(
    game: Game,
    piece: Piece,
    origin: int,
    place: int,
    target: Piece | None,
    names: dict[str, Any],
    orders: Orders,
) -> Scope:
    """`target` says which unit is meant, where a hex can hold several."""
    return Scope(
        game, piece.side, piece, origin, target or game.at.get(place, (NO_UNIT,))[0], place, names, orders
    )
