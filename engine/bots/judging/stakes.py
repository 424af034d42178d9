"""How near a side is to each condition that wins, loses or scores, read from the rules' own formulas."""

import ast
import contextlib
from collections.abc import Callable, Iterator
from math import fsum, prod
from typing import NamedTuple

from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.core.game import Game
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.reading import parse
from hexwright.engine.language.formulas.values import NUMBER, SIDE, TRUTH, FormulaError, Getter, Scope
from hexwright.schema.model.effects import Trigger
from hexwright.schema.model.scripts import Effect

ENDING = 4.0
"""Going all the way from the start to a condition that ends the game, in medals."""
REPEATS = 2.0
"""How many times a rule that scores again and again is counted."""
_TIME = frozenset({"round", "active"})
_GAPS: dict[type[ast.cmpop], Callable[[float, float], float]] = {
    ast.GtE: lambda a, b: b - a,
    ast.Gt: lambda a, b: b - a + 1,
    ast.LtE: lambda a, b: a - b,
    ast.Lt: lambda a, b: a - b + 1,
    ast.Eq: lambda a, b: abs(a - b),
}


class Stake(NamedTuple):
    side: int
    """The `side` of its formulas."""
    gainer: int
    worth: float
    """In medals, for each 1 that `measure` gives."""
    measure: Getter

    def value(self, game: Game) -> float:
        """Nothing where its formula breaks down, which the rule itself may never come to."""
        try:
            return float(self.worth * self.measure(Scope(game, self.side)))
        except BrokenRule as error:
            game.setup.troubles.add(str(error))
            return 0


class _Reader:
    """Turns a condition into its nearness for one side: 1 when it is true, and about 0 as the game starts."""

    def __init__(self, compiler: Compiler, start: Scope, rule: str) -> None:
        self._compiler, self.start, self._rule = compiler, start, rule

    def value(self, text: str, kind: str) -> Getter | None:
        """Nothing if it speaks of something that only its moment knows."""
        with contextlib.suppress(FormulaError):
            return self._compiler.compile(text, kind, self._rule)
        return None

    def nearness(self, text: str) -> Getter | None:
        with contextlib.suppress(FormulaError):
            return self._near(parse(text, self._compiler._is_name))
        return None

    def _reads(self, node: ast.expr) -> set[str]:
        with contextlib.suppress(FormulaError):
            return {tag for clause in self._compiler.clauses(ast.unparse(node), "") for tag in clause.reads}
        return {"round"}

    def _near(self, node: ast.expr) -> Getter | None:
        """Nothing for a condition that a side can do nothing about."""
        if isinstance(node, ast.BoolOp):
            fixed = [part for part in node.values if self._reads(part) <= {"side"}]
            parts = [near for part in node.values if part not in fixed and (near := self._near(part))]
            holds = [
                bool(test and test(self.start)) for test in (self.value(ast.unparse(p), TRUTH) for p in fixed)
            ]
            if isinstance(node.op, ast.Or):
                return None if any(holds) or not parts else lambda s: max(near(s) for near in parts)
            return _together(parts) if parts and all(holds) else None
        if self._reads(node) <= {"side", *_TIME} or not (test := self.value(ast.unparse(node), TRUTH)):
            return None
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and (gap := _GAPS.get(type(node.ops[0]))):
            left, right = (self.value(ast.unparse(each), NUMBER) for each in (node.left, *node.comparators))
            if left and right:
                first = max(1, gap(left(self.start), right(self.start)))
                return lambda s: 1 if test(s) else max(-0.5, 1 - max(0.1, gap(left(s), right(s))) / first)
        return lambda s: float(bool(test(s)))


def _together(parts: list[Getter]) -> Getter:
    """Each part counts for something by itself, and all of them for more."""

    def near(scope: Scope) -> float:
        each = [part(scope) for part in parts]
        return (fsum(each) / len(each) + prod(max(0, one) for one in each)) / 2

    return near


def _of_effect(reader: _Reader, trigger: Trigger, effect: Effect, side: int) -> Iterator[Stake]:
    whose, amount = reader.value(effect.side or "side", SIDE), reader.value(effect.score or "0", NUMBER)
    test = " and ".join(f"({text})" for text in (trigger.condition, effect.condition) if text)
    if whose is None or amount is None or effect.each or (gainer := whose(reader.start)) not in (0, 1):
        return
    near = reader.nearness(test) if test else None
    if effect.end in ("win", "lose") and near:
        yield Stake(side, gainer, ENDING if effect.end == "win" else -ENDING, near)
    elif effect.score and trigger.when.startswith(("turn-", "round-")) and (near or not test):
        yield Stake(
            side, gainer, 1 if trigger.once else REPEATS, lambda s: amount(s) * (near(s) if near else 1)
        )


def _of_trigger(reader: _Reader, trigger: Trigger, side: int) -> Iterator[Stake]:
    whose = reader.value(trigger.side or "side", SIDE)
    is_sided = trigger.side or not trigger.when.startswith(("round-", "game-")) or side == 0
    if trigger.enabled and is_sided and whose and whose(reader.start) == side:
        for effect in trigger.do:
            if effect.end or effect.score:
                yield from _of_effect(reader, trigger, effect, side)


def stakes_of(start: Game) -> list[Stake]:
    setup, found = start.setup, list[Stake]()
    compiler = house_rules_of(setup).formulas.pure.with_names("side", "enemy")
    wins, limit = getattr(setup.victory.settings, "wins", ""), setup.time_limit.settings
    for side in (0, 1):
        reader = _Reader(compiler, Scope(start, side), "Victory")
        with contextlib.suppress(BrokenRule):
            if wins and wins != "side.score >= side.needs" and (near := reader.nearness(wins)):
                found.append(Stake(side, side, ENDING, near))
            is_own = limit.last_round and limit.final != "side.score" and not limit.final.isdecimal()
            if is_own and (final := reader.value(limit.final, NUMBER)):
                found.append(Stake(side, side, REPEATS / max(1, abs(final(reader.start)) / 4), final))
        for trigger in setup.rules.triggers.values():
            with contextlib.suppress(BrokenRule):
                found += list(_of_trigger(_Reader(compiler, reader.start, trigger.name), trigger, side))
    return found
