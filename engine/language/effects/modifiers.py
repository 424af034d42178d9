"""Changes to dice, range, movement, sight and flags that hold under a condition."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas.context import FormulaContext
from hexwright.engine.language.formulas.values import NO_UNIT, NUMBER, TRUTH, Getter, Scope
from hexwright.schema.base.data import KeyPath
from hexwright.schema.model.effects import Quantity
from hexwright.schema.model.rules import Rules

UNLIMITED = 999
"""How far a unit sees, before any modifier."""
_HIGHEST = {"dice": 60, "range": 60, "move": 30, "battle-move": 30, "sight": UNLIMITED, "flags": 60}
_HIGHEST |= {"reply": 60, "overrun-move": 30}
_WITH_TARGET = ("dice", "sight", "reply")


class _Compiled(NamedTuple):
    title: str
    applies: Getter | None
    by: Getter | None
    at_most: Getter | None
    sees_through: bool


class CompiledModifiers:
    def __init__(self, rules: Rules, formulas: FormulaContext, credit: Callable[[KeyPath, str], str]) -> None:
        self.of: dict[str, list[_Compiled]] = {quantity: [] for quantity in get_args(Quantity)}
        for name, modifier in rules.modifiers.items():
            path = ("rules", "modifiers", name)
            extra = ("target", "distance") if modifier.changes in _WITH_TARGET else ()
            compiler = formulas.pure.with_names("side", "enemy", "unit", *extra)
            title = credit(path, modifier.name)
            if not (modifier.by or modifier.at_most or modifier.sees_through):
                formulas.fault(
                    "no-change", f"{modifier.name} changes nothing. Say how much it adds, under “by”.", path
                )
            if modifier.sees_through and modifier.changes != "sight":
                message = f"{modifier.name}: “sees_through” goes only with “changes: sight”."
                formulas.fault("no-change", message, (*path, "sees_through"))
            if modifier.enabled:
                compiled = _Compiled(
                    title,
                    formulas.optional(compiler, modifier.condition, TRUTH, modifier.name, (*path, "if")),
                    formulas.optional(compiler, modifier.by, NUMBER, modifier.name, (*path, "by")),
                    formulas.optional(compiler, modifier.at_most, NUMBER, modifier.name, (*path, "at_most")),
                    modifier.sees_through,
                )
                self.of[modifier.changes].append(compiled)
        self.any = any(self.of.values())
        self.aiming = any(self.of[quantity] for quantity in ("dice", "range", "sight"))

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
    ) -> int:
        """All additions come before any limit, so the order of the modifiers never matters."""
        scope = _scope(game, piece, origin, place, target)
        in_force = [each for each in self.of[quantity] if each.applies is None or each.applies(scope)]
        for each in in_force:
            if each.by and (change := int(each.by(scope))):
                value += change
                if terms is not None:
                    terms.append(DiceTerm(change, each.title))
        for each in in_force:
            if each.at_most and (limit := int(each.at_most(scope))) < value:
                if terms is not None:
                    terms.append(DiceTerm(limit - value, each.title))
                value = limit
        return max(0, min(_HIGHEST[quantity], value))

    def sees_through(self, game: Game, piece: Piece, origin: int, place: int) -> bool:
        scope = _scope(game, piece, origin, place)
        return any(
            each.sees_through and (not each.applies or each.applies(scope)) for each in self.of["sight"]
        )


def _scope(game: Game, piece: Piece, origin: int, place: int, target: Piece | None = None) -> Scope:
    """`target` says which unit is meant, where a hex can hold several."""
    there = (target,) if target else game.at.get(place)
    return Scope(game, piece.side, piece, origin, there[0] if there else NO_UNIT, place)
