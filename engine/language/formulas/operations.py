"""Sums, comparisons and logic on compiled values. No number in them grows past `LARGEST`."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from hexwright.engine.language.formulas.values import TRUTH, Scope, Value, constant

LARGEST = 10**12
ANY_SCOPE: Any = None
"""The empty scope in which constants are evaluated."""


def _power(base: float, exponent: float) -> float:
    if abs(exponent) > 40 or abs(base) > LARGEST or (base < 0 and exponent % 1):
        raise OverflowError
    result: float = base**exponent
    if abs(result) > LARGEST:
        raise OverflowError
    return result


SUMS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: lambda a, b: bounded(a * b),
    ast.Div: lambda a, b: bounded(a / b),
    ast.FloorDiv: lambda a, b: bounded(a // b),
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
TESTS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def mishap(error: ArithmeticError) -> str:
    return "divides by zero" if isinstance(error, ZeroDivisionError) else "makes a number that is too large"


def bounded(number: Any) -> Any:
    if isinstance(number, int | float) and not abs(number) <= LARGEST:
        raise OverflowError
    return number


def joined(kind: str, join: Callable[[Any, Any], Any], left: Value, right: Value) -> Value:
    one, other = left.get, right.get
    if right.fixed:
        fixed = other(ANY_SCOPE)
        if left.fixed:
            return constant(kind, bounded(join(one(ANY_SCOPE), fixed)))
        return Value(kind, lambda s: join(one(s), fixed))
    return Value(kind, lambda s: join(one(s), other(s)))


def negated(value: Value) -> Value:
    get = value.get
    return constant(TRUTH, not get(ANY_SCOPE)) if value.fixed else Value(TRUTH, lambda s: not get(s))


def chain(tests: list[Callable[[Any, Any], bool]], values: list[Value]) -> Value:
    """`2 <= roll(1) <= 4`, with each number worked out once."""

    def holds(scope: Scope) -> bool:
        numbers = [value.get(scope) for value in values]
        return all(test(a, b) for test, a, b in zip(tests, numbers, numbers[1:], strict=False))

    return Value(TRUTH, holds)


def all_of(values: list[Value]) -> Value:
    if len(values) == 1:
        return values[0]
    one, rest = values[0].get, all_of(values[1:]).get
    return Value(TRUTH, lambda s: bool(one(s) and rest(s)))


def any_of(values: list[Value]) -> Value:
    if len(values) == 1:
        return values[0]
    one, rest = values[0].get, any_of(values[1:]).get
    return Value(TRUTH, lambda s: bool(one(s) or rest(s)))
