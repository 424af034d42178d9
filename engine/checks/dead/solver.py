"""Whether any values make a condition true. Where it cannot tell, it takes the condition to be possible."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from hexwright.engine.checks.dead.terms import Term, Terms, fixed
from hexwright.engine.language.formulas.operations import TESTS
from hexwright.engine.language.formulas.values import NUMBER, TRUTH, UNIT

_MOST_STEPS = 5000
"""After so many, the search gives up."""
Known: TypeAlias = Mapping[str, Sequence[Any]]
"""The cases that are left for each unknown."""


class Solver:
    def __init__(self, terms: Terms) -> None:
        self._terms, self._steps = terms, 0
        self._limits: list[str] = []

    def is_possible(self, node: ast.expr) -> bool:
        self._steps, self._limits = 0, []
        return any(True for _ in self._ways(node, True, {}))

    def impossible_part(self, node: ast.expr) -> ast.expr | None:
        """The smallest part that is never true, of those that `and` and `or` join."""
        parts = map(self.impossible_part, node.values if isinstance(node, ast.BoolOp) else ())
        inner = next((part for part in parts if part is not None), None)
        return inner if inner is not None or self.is_possible(node) else node

    def limit_on(self, node: ast.expr) -> str:
        """Why one comparison is never true."""
        self.is_possible(node)
        return "" if isinstance(node, ast.BoolOp) else next(filter(None, self._limits), "")

    def _ways(self, node: ast.expr, wanted: bool, known: Known) -> Iterator[Known]:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            yield known
            return
        match node:
            case ast.UnaryOp(ast.Not(), inner):
                yield from self._ways(inner, not wanted, known)
            case ast.BoolOp(sign, parts) if isinstance(sign, ast.And) == wanted:
                yield from self._all(parts, wanted, known)
            case ast.BoolOp(_, parts):
                for part in parts:
                    yield from self._ways(part, wanted, known)
            case ast.Compare(left, [ast.In() | ast.NotIn() as sign], [ast.List(items) | ast.Tuple(items)]):
                options = ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()], [item]) for item in items])
                yield from self._ways(options, wanted == isinstance(sign, ast.In), known)
            case ast.Compare(left, [sign], [right]) if type(sign) in TESTS:
                yield from self._compared(left, sign, right, wanted, known)
            case ast.Compare(left, [_, _, *_] as signs, rights):
                pairs = zip(signs, pairwise([left, *rights]), strict=True)
                links = ast.BoolOp(
                    ast.And(), [ast.Compare(one, [sign], [other]) for sign, (one, other) in pairs]
                )
                yield from self._ways(links, wanted, known)
            case _:
                is_number = self._terms.kind_of(node) in (NUMBER, TRUTH) and not isinstance(node, ast.Compare)
                term = self._terms.term(node, NUMBER) if is_number else None
                yield from self._narrowed(term or self._either(node), operator.ne, fixed(0), wanted, known)

    def _all(self, parts: Sequence[ast.expr], wanted: bool, known: Known) -> Iterator[Known]:
        for way in self._ways(parts[0], wanted, known):
            yield from self._all(parts[1:], wanted, way) if parts[1:] else (way,)

    def _either(self, node: ast.expr) -> Term:
        """A test of which nothing is known, but that it is the same wherever it is written."""
        return Term(f"test {self._steps if self._terms.is_rolled(node) else ast.unparse(node)}", (0, 1))

    def _compared(
        self, left: ast.expr, sign: ast.cmpop, right: ast.expr, wanted: bool, known: Known
    ) -> Iterator[Known]:
        terms, test = self._terms, TESTS[type(sign)]
        if isinstance(sign, ast.Eq | ast.NotEq):
            if isinstance(left, ast.Constant) or not terms.kind_of(left):
                left, right = right, left
            if terms.kind_of(left) == UNIT and (aspect := terms.aspect_of(right)):
                left = ast.Attribute(left, aspect)
            kind = terms.kind_of(left)
        else:
            kind = NUMBER
        one, other = (terms.term(node, kind) if kind else None for node in (left, right))
        if one and other and kind in (NUMBER, TRUTH) and one.unknown and other.unknown:
            # Only how they stand to each other is followed.
            pair, flip = sorted((one.unknown, other.unknown)), -1 if one.unknown > other.unknown else 1
            signs = (0,) if one.unknown == other.unknown else (-1, 0, 1)
            one, other = Term(" less ".join(pair), signs, lambda difference: difference * flip), fixed(0)
        elif not (one and other) or (len(one.cases) > 3 and len(other.cases) > 3):
            is_negated = isinstance(sign, ast.NotEq)
            one = self._either(ast.Compare(left, [ast.Eq() if is_negated else sign], [right]))
            test, other = operator.eq if is_negated else operator.ne, fixed(0)
        assert one is not None and other is not None
        yield from self._narrowed(one, test, other, wanted, known)

    def _narrowed(
        self, one: Term, test: Callable[[Any, Any], Any], other: Term, wanted: bool, known: Known
    ) -> Iterator[Known]:
        self._limits += one.limit, other.limit
        for case in known.get(other.unknown, other.cases):
            settled = {**known, other.unknown: [case]}
            cases = settled.get(one.unknown, one.cases)
            if left := [each for each in cases if bool(test(one.value(each), other.value(case))) == wanted]:
                yield {**settled, one.unknown: left}
