"""The things that a condition compares, each with all the values that it can have."""

import ast
import contextlib
import itertools
import math
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, NamedTuple

from hexwright.engine.core.setup import Setup
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.context import identifier
from hexwright.engine.language.formulas.operations import ANY_SCOPE
from hexwright.engine.language.formulas.reading import as_word
from hexwright.engine.language.formulas.values import NUMBER, SIDE, TRUTH, UNIT, FormulaError

_SORT = ("type", "badge", "class")
_COUNTS = (
    *("figures", "full", "lost", "range", "close_dice", "battles_left", "height", "rows_forward"),
    *("units", "losses", "exited", "waiting", "cards", "steps", "count", "near", "holds", "has", "holding"),
    *("showing", "distance"),
)
"""Words whose values are whole numbers from 0 up."""
_BUILT_IN = {**vocabulary.ALWAYS, **vocabulary.SOMETIMES}
_OTHER = object()
"""Stands for every name that the condition does not mention."""


class Term(NamedTuple):
    unknown: str
    """What it depends on. Terms that depend on the same thing, as `side` and `enemy` do, share this."""
    cases: Collection[Any]
    value: Callable[[Any], Any] = lambda case: case
    limit: str = ""
    """Why it has no other values, for a message."""


def fixed(value: object) -> Term:
    return Term("", (None,), lambda _: value)


class Terms:
    def __init__(self, setup: Setup, compiler: Compiler, tree: ast.expr, given: Collection[str]) -> None:
        """`given` are the names that the rule's moment gives."""
        self._setup, self._compiler, self._given, self._tree = setup, compiler, given, tree

    def kind_of(self, node: ast.expr) -> str:
        return self._compiler._kind(node)

    def aspect_of(self, node: ast.expr) -> str:
        """What a word says of a unit, as in `unit is armor`."""
        return self._compiler._aspect(node)

    def term(self, node: ast.expr, kind: str) -> Term | None:
        """None if too little is known of it."""
        text = ast.unparse(node)
        if self.is_rolled(node):
            return None
        if kind == SIDE:
            return self._side(node, text)
        if (value := self._compiler.wanted(node, kind)).fixed:
            return fixed(value.get(ANY_SCOPE))
        if kind in (NUMBER, TRUTH):
            return Term(text, (0, 1)) if self.kind_of(node) == TRUTH else self._number(node, text)
        if isinstance(node, ast.Attribute) and node.attr in _SORT and self.kind_of(node.value) == UNIT:
            index = _SORT.index(node.attr)
            return Term(f"sort of {ast.unparse(node.value)}", self._sorts, lambda sort: sort[index])
        if kind in self._compiler.known:
            return Term(text, (*self._names(kind), "", _OTHER))
        return None

    def is_rolled(self, node: ast.expr) -> bool:
        """Whether it may differ each time that it is written."""
        calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
        return any(getattr(function, "id", "") in vocabulary.ROLLING for function in calls)

    def _names(self, kind: str) -> set[Any]:
        found = set(self._compiler.known[kind])
        for node in ast.walk(self._tree) if kind in self._compiler.open_kinds else ():
            with contextlib.suppress(FormulaError):
                if (
                    isinstance(node, ast.expr)
                    and as_word(node)
                    and (each := self._compiler.wanted(node, kind)).fixed
                ):
                    found.add(each.get(ANY_SCOPE))
        return found

    @cached_property
    def _sorts(self) -> set[tuple[str, str, str]]:
        rules = self._setup.rules
        badges = {"": None} | {name: badge.changes.get("class") for name, badge in rules.badges.items()}
        return {("", "", "")} | {
            (name, badge, str(becomes or kind.unit_class))
            for name, kind in rules.units.items()
            for badge, becomes in badges.items()
        }

    def _side(self, node: ast.expr, text: str) -> Term | None:
        ids = [identifier(side.id) for side in self._setup.sides]
        own = {"side": 0, "enemy": 1}
        own |= {f"{name}.side": flip for name, flip in (("unit", 0), ("target", 1)) if name in self._given}
        if text in own:
            limit = {
                "unit.side": "The rule's “side” is always that of its unit. For the other unit, say “target”.",
                "target.side": "The target is always the enemy of the rule's “side”.",
            }
            return Term("side", (0, 1), lambda side: side ^ own[text], limit.get(text, ""))
        if text in ids:
            return fixed(ids.index(text))
        if text in ("first", "second"):
            return Term("first", (0, 1), lambda side: side ^ (text == "second"))
        return Term(text, (-1, 0, 1)) if self.kind_of(node) == SIDE else None

    def _number(self, node: ast.expr, text: str) -> Term:
        low, high, limit = self._bounds(node)
        points = {*self._points, *(end for end in (low, high) if math.isfinite(end))}
        near = {each for point in points for each in (math.ceil(point) - 1, point, math.floor(point) + 1)}
        if math.isfinite(low):
            return Term(text, [int(n) for n in near if low <= n <= high and n == int(n)], limit=limit)
        # It may be a fraction.
        return Term(text, near | {(one + other) / 2 for one, other in itertools.pairwise(sorted(near))})

    @cached_property
    def _points(self) -> set[float]:
        """The numbers that anything is compared with. Only at those can the condition change."""
        found = {0.0}
        for node in ast.walk(self._tree):
            if isinstance(node, ast.expr) and self.kind_of(node) in (NUMBER, TRUTH):
                value = self._compiler.wanted(node, NUMBER)
                found.update([value.get(ANY_SCOPE)] if value.fixed else ())
        return found

    def _bounds(self, node: ast.expr) -> tuple[float, float, str]:
        """Its lowest and highest, and why. A number that has a lowest is a whole one."""
        owner = self.kind_of(node.value) if isinstance(node, ast.Attribute) else "game"
        word = getattr(node, "attr", "") or getattr(getattr(node, "func", node), "id", "")
        is_call = isinstance(node, ast.Call)
        for name, counter in () if is_call else self._setup.rules.counters.items():
            meant = (self._compiler.names if owner == "game" else self._compiler.attributes[owner]).get(word)
            if identifier(name) == word and meant and meant.meaning == counter.name:
                top = f" or above {counter.highest}" * (counter.highest < 1_000_000)
                limit = f"{counter.name} never goes below {counter.lowest}{top}. Change the counter's “min” or “max”."
                return counter.lowest, counter.highest, limit
        if owner == "game" and not is_call and self._compiler.names.get(word) is not _BUILT_IN.get(word):
            return -math.inf, math.inf, ""
        if word == "round":
            return 1, math.inf, "The first round is 1."
        if word == "distance" and not is_call and "distance" in self._given:
            return 1, math.inf, "Units that are next to each other are at distance 1."
        if owner == UNIT and word in ("figures", "full", "lost"):
            return 0, self._most_figures, f"A unit has from 0 to {self._most_figures} figures here."
        return (0, math.inf, "It is never below 0.") if word in _COUNTS else (-math.inf, math.inf, "")

    @cached_property
    def _most_figures(self) -> int:
        rules = self._setup.rules
        changed = (badge.changes.get("figures") for badge in rules.badges.values())
        return max(
            [
                0,
                *(kind.figures for kind in rules.units.values()),
                *(piece.full for piece in self._setup.pieces),
            ]
            + [figures for figures in changed if isinstance(figures, int)]
        )
