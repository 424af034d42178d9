"""Checking a formula's names and kinds, and turning it into a function of a `Scope`."""

import ast
import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from hexwright.engine.actions import BrokenRule
from hexwright.engine.formulas import vocabulary
from hexwright.engine.formulas.reading import as_word, parse
from hexwright.engine.formulas.values import (
    NUMBER,
    SIDE,
    TEXT,
    TRUTH,
    FormulaError,
    Getter,
    Scope,
    Value,
    constant,
)
from hexwright.engine.formulas.vocabulary import Word
from hexwright.schema.problems import quoted, suggestion

LARGEST = 10**12
_ANY_SCOPE: Any = None
"""What a fixed value is worked out in."""


def _power(base: float, exponent: float) -> float:
    if abs(exponent) > 40 or abs(base) > LARGEST or (base < 0 and exponent % 1):
        raise OverflowError
    result: float = base**exponent
    if abs(result) > LARGEST:
        raise OverflowError
    return result


_SUMS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
_TESTS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def _mishap(error: ArithmeticError) -> str:
    return "divides by zero" if isinstance(error, ZeroDivisionError) else "makes a number that is too large"


@dataclass(frozen=True)
class Compiler:
    names: Mapping[str, Word]
    attributes: Mapping[str, Mapping[str, Word]]
    """What may follow a full stop, for a unit and for a side."""
    functions: Mapping[str, Word]
    known: Mapping[str, Collection[str]]
    """The names of each kind of thing. The sides are in their order."""
    open_kinds: Collection[str] = ()
    """Kinds whose names a scenario has yet to give, so that any will do."""

    def with_names(self, *names: str) -> "Compiler":
        return replace(self, names={**self.names, **{name: vocabulary.SOMETIMES[name] for name in names}})

    def compile(self, text: str, kind: str, rule: str) -> Getter:
        """Raises `FormulaError`. In play, a sum that cannot be done raises `BrokenRule` naming the `rule`."""
        try:
            value = self.wanted(parse(text), kind) if kind else self._value(parse(text))
            if value.fixed:
                return constant(kind, _bounded(value.get(_ANY_SCOPE))).get
        except ArithmeticError as error:
            raise FormulaError(f"It {_mishap(error)}.") from None
        except RecursionError:
            raise FormulaError("It has too many brackets or signs in a row.") from None
        get = value.get

        def guarded(scope: Scope) -> Any:
            try:
                return _bounded(get(scope)) if kind == NUMBER else get(scope)
            except ArithmeticError as error:
                raise BrokenRule(f"The rule {quoted(rule)} {_mishap(error)} in: {text}") from None

        return guarded

    def kind_of(self, text: str) -> str:
        return self._value(parse(text)).kind

    def wanted(self, node: ast.expr, kind: str) -> Value:
        """Compile syntax that must give a kind of value. A bare word may then be a name of that kind."""
        word = as_word(node)
        if word is not None and (kind in self.known or kind == TEXT):
            meant = self.names.get(word) if isinstance(node, ast.Name) else None
            if meant is None or meant.kind != kind:
                return self._named(word, kind)
        value = self._value(node)
        if value.kind != kind and {value.kind, kind} != {NUMBER, TRUTH}:
            raise FormulaError(f"{quoted(_shown(node))} is {_a(value.kind)}, where {_a(kind)} is needed.")
        return value

    def _named(self, word: str, kind: str) -> Value:
        if kind == TEXT:
            return constant(kind, word)
        known = list(self.known[kind])
        name = next(
            (n for n in known if n.replace("_", "-") == "-".join(word.lower().replace("_", " ").split())),
            None,
        )
        if name is None and word and kind not in self.open_kinds and word in vocabulary.SOMETIMES:
            raise FormulaError(f"This rule has no {quoted(word)}.")
        if name is None and (word or kind != "badge") and kind not in self.open_kinds:
            others = [n for n, meant in self.names.items() if meant.kind == kind]
            raise FormulaError(
                f"There is no {kind} called {quoted(word)}. {suggestion(word, known + others)}"
            )
        return constant(kind, (known.index(name) if name else 0) if kind == SIDE else name or word)

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(bool() as truth):
                return constant(TRUTH, truth)
            case ast.Constant(int() | float() as number):
                return constant(NUMBER, _bounded(number))
            case ast.Constant(str() as text):
                return constant(TEXT, text)
            case ast.Name(name):
                word = _look_up(name, self.names)
                return Value(word.kind, word.get)
            case ast.Attribute(owner, name):
                return self._attribute(owner, name.removesuffix("_") if name == "class_" else name)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
            case ast.BinOp(left, sign, right) if type(sign) in _SUMS:
                return _joined(
                    NUMBER, _SUMS[type(sign)], self.wanted(left, NUMBER), self.wanted(right, NUMBER)
                )
            case ast.UnaryOp() | ast.BoolOp() | ast.IfExp():
                return self._logic(node)
            case ast.Compare(left, signs, rights):
                tests = zip([left, *rights], signs, rights, strict=False)
                return _all([self._comparison(*test) for test in tests])
        raise FormulaError(f"{quoted(_shown(node))} is not something that a formula can say.")

    def _logic(self, node: ast.expr) -> Value:
        match node:
            case ast.UnaryOp(ast.Not(), inner):
                return _joined(TRUTH, lambda a, _: not a, self.wanted(inner, TRUTH), constant(NUMBER, 0))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, inner):
                factor = constant(NUMBER, -1 if isinstance(sign, ast.USub) else 1)
                return _joined(NUMBER, operator.mul, self.wanted(inner, NUMBER), factor)
            case ast.BoolOp(sign, parts):
                values = [self.wanted(part, TRUTH) for part in parts]
                return _all(values) if isinstance(sign, ast.And) else _any(values)
            case ast.IfExp(test, body, orelse):
                then = self._value(body)
                if_, yes, no = self.wanted(test, TRUTH).get, then.get, self.wanted(orelse, then.kind).get
                return Value(then.kind, lambda s: yes(s) if if_(s) else no(s))
        raise FormulaError(f"{quoted(_shown(node))} is not something that a formula can say.")

    def _attribute(self, owner: ast.expr, name: str) -> Value:
        is_side = (
            isinstance(owner, ast.Name)
            and owner.id not in self.names
            and owner.id not in vocabulary.SOMETIMES
        )
        whose = self.wanted(owner, SIDE) if is_side and SIDE in self.open_kinds else self._value(owner)
        if whose.kind not in self.attributes:
            raise FormulaError(f"{quoted(_shown(owner))} is {_a(whose.kind)}, which has no {quoted(name)}.")
        words = self.attributes[whose.kind]
        if name not in words:
            raise FormulaError(f"A {whose.kind} has no {quoted(name)}. {suggestion(name, words)}")
        get, of = words[name].get, whose.get
        return Value(words[name].kind, lambda s: get(s, of(s)))

    def _comparison(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Value:
        if isinstance(sign, ast.In | ast.NotIn):
            if not isinstance(right, ast.List | ast.Tuple | ast.Set) or not right.elts:
                raise FormulaError("After “in” comes a list, such as [forest, town].")
            if isinstance(sign, ast.NotIn):
                return _all([self._comparison(left, ast.NotEq(), item) for item in right.elts])
            return _any([self._comparison(left, ast.Eq(), item) for item in right.elts])
        test = _TESTS[type(sign)]
        if not isinstance(sign, ast.Eq | ast.NotEq):
            return _joined(TRUTH, test, self.wanted(left, NUMBER), self.wanted(right, NUMBER))
        if as_word(left) not in (None, *self.names) and as_word(right) in (None, *self.names):
            left, right = (right, left) if not isinstance(right, ast.Constant) else (left, right)
        one = self._value(left)
        if one.kind == TEXT:
            return _joined(TRUTH, lambda a, b: test(a.lower(), b.lower()), one, self.wanted(right, TEXT))
        return _joined(TRUTH, test, one, self.wanted(right, one.kind))

    def _call(self, name: str, arguments: list[ast.expr]) -> Value:
        if name in vocabulary.OVER_UNITS and self.attributes:
            return self._over_units(name, arguments)
        if name in vocabulary.FUNCTIONS and name not in self.functions:
            raise FormulaError(f"This rule cannot use “{name}”.")
        word = _look_up(name, self.functions, "function")
        if len(arguments) != len(word.takes):
            raise FormulaError(f"“{name}” is written {name}({', '.join(word.takes)}).")
        values = [self.wanted(argument, kind) for argument, kind in zip(arguments, word.takes, strict=True)]
        function, getters = word.get, [value.get for value in values]
        fixed = name in vocabulary.ARITHMETIC and all(value.fixed for value in values)
        return Value(word.kind, lambda s: function(s, *[get(s) for get in getters]), fixed)

    def _over_units(self, name: str, arguments: list[ast.expr]) -> Value:
        if "other" in self.names:
            raise FormulaError(
                f"“{name}” cannot be used where “other” already stands for each unit. Try “near”."
            )
        if len(arguments) != (1 if name == "count" else 2):
            raise FormulaError(f"“{name}” is not written rightly. {vocabulary.OVER_UNITS[name]}")
        inner = replace(self.with_names("other"), functions=without(self.functions, vocabulary.ROLLING))
        test = inner.wanted(arguments[-1], TRUTH).get
        each = inner.wanted(arguments[0], NUMBER).get if name == "total" else constant(NUMBER, 1).get

        def add_up(scope: Scope) -> float:
            outer, total = scope.other, 0
            for piece in scope.game.army[0] + scope.game.army[1]:
                scope.other = piece
                if test(scope):
                    total += each(scope)
            scope.other = outer
            return total

        return Value(NUMBER, add_up)


def without(words: Mapping[str, Word], names: Collection[str]) -> dict[str, Word]:
    return {name: word for name, word in words.items() if name not in names}


def _look_up(name: str, words: Mapping[str, Word], noun: str = "name") -> Word:
    if name in words:
        return words[name]
    if name in vocabulary.SOMETIMES and noun == "name":
        raise FormulaError(f"This rule has no {quoted(name)}. ({vocabulary.SOMETIMES[name].meaning})")
    raise FormulaError(f"Unknown {noun} {quoted(name)}. {suggestion(name, words)}")


def _bounded(number: Any) -> Any:
    if isinstance(number, int | float) and not abs(number) <= LARGEST:
        raise OverflowError
    return number


def _joined(kind: str, join: Callable[[Any, Any], Any], left: Value, right: Value) -> Value:
    one, other = left.get, right.get
    if right.fixed:
        fixed = other(_ANY_SCOPE)
        if left.fixed:
            return constant(kind, _bounded(join(one(_ANY_SCOPE), fixed)))
        return Value(kind, lambda s: join(one(s), fixed))
    return Value(kind, lambda s: join(one(s), other(s)))


def _all(values: list[Value]) -> Value:
    if len(values) == 1:
        return values[0]
    one, rest = values[0].get, _all(values[1:]).get
    return Value(TRUTH, lambda s: bool(one(s) and rest(s)))


def _any(values: list[Value]) -> Value:
    if len(values) == 1:
        return values[0]
    one, rest = values[0].get, _any(values[1:]).get
    return Value(TRUTH, lambda s: bool(one(s) or rest(s)))


def _shown(node: ast.expr) -> str:
    return ast.unparse(node).replace(".class_", ".class")


def _a(kind: str) -> str:
    return kind if kind in (TRUTH, TEXT) else f"{'an' if kind[0] in 'aeio' else 'a'} {kind}"
