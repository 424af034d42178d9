"""Checking a formula's names and kinds, and turning it into a function of a `Scope`."""

import ast
import difflib
import operator
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.operations import (
    ANY_SCOPE,
    SUMS,
    TESTS,
    all_of,
    any_of,
    bounded,
    chain,
    joined,
    mishap,
    negated,
)
from hexwright.engine.language.formulas.reading import as_word, parse
from hexwright.engine.language.formulas.values import (
    NUMBER,
    SIDE,
    TEXT,
    TRUTH,
    UNIT,
    FormulaError,
    Getter,
    Scope,
    Value,
    constant,
)
from hexwright.engine.language.formulas.vocabulary import Word
from hexwright.schema.base.problems import quoted, suggestion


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
            tree = parse(text, self._is_name)
            value = self.wanted(tree, kind) if kind else self._value(tree)
            if value.fixed:
                return constant(kind, bounded(value.get(ANY_SCOPE))).get
        except ArithmeticError as error:
            raise FormulaError(f"It {mishap(error)}.") from None
        except RecursionError:
            raise FormulaError("It has too many brackets or signs in a row.") from None
        get = value.get

        def guarded(scope: Scope) -> Any:
            try:
                return bounded(get(scope)) if kind == NUMBER else get(scope)
            except ArithmeticError as error:
                raise BrokenRule(f"The rule {quoted(rule)} {mishap(error)} in: {text}") from None

        return guarded

    def kind_of(self, text: str) -> str:
        return self._value(parse(text, self._is_name)).kind

    def _is_name(self, word: str) -> bool:
        words = (self.names, self.functions, *self.attributes.values(), *self.known.values())
        return any(word in each or word.replace("_", "-") in each for each in words)

    def wanted(self, node: ast.expr, kind: str) -> Value:
        """Compile syntax that must give a kind of value. A bare word may then be a name of that kind."""
        word = as_word(node)
        if word is not None and (kind in self.known or kind == TEXT):
            meant = self.names.get(word) if isinstance(node, ast.Name) else None
            if meant is None or meant.kind != kind:
                return self._named(word, kind)
        value = self._value(node)
        if value.kind != kind and {value.kind, kind} != {NUMBER, TRUTH}:
            raise FormulaError(
                f"{quoted(ast.unparse(node))} is {_a(value.kind)}, where {_a(kind)} is needed."
            )
        return value

    def _named(self, word: str, kind: str) -> Value:
        if kind == TEXT:
            return constant(kind, word)
        known = list(self.known[kind])
        if kind == "badge" and word == "none" and word not in known:
            word = ""
        spelling = "-".join(word.lower().replace("_", " ").split())
        name = next((each for each in known if each.replace("_", "-") == spelling), None)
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
                return constant(NUMBER, bounded(number))
            case ast.Constant(str() as text):
                return constant(TEXT, text)
            case ast.Name(name):
                word = _look_up(name, self.names)
                return Value(word.kind, word.get)
            case ast.Attribute(owner, name):
                return self._attribute(owner, name)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
            case ast.BinOp(left, sign, right) if type(sign) in SUMS:
                return joined(NUMBER, SUMS[type(sign)], self.wanted(left, NUMBER), self.wanted(right, NUMBER))
            case ast.UnaryOp() | ast.BoolOp() | ast.IfExp():
                return self._logic(node)
            case ast.Compare(left, [sign], [right]):
                return self._comparison(left, sign, right)
            case ast.Compare(left, signs, rights) if all(type(sign) in TESTS for sign in signs):
                return chain(
                    [TESTS[type(s)] for s in signs], [self.wanted(n, NUMBER) for n in (left, *rights)]
                )
        raise FormulaError(f"{quoted(ast.unparse(node))} is not something that a formula can say.")

    def _logic(self, node: ast.expr) -> Value:
        match node:
            case ast.UnaryOp(ast.Not(), inner):
                return negated(self.wanted(inner, TRUTH))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, inner):
                factor = constant(NUMBER, -1 if isinstance(sign, ast.USub) else 1)
                return joined(NUMBER, operator.mul, self.wanted(inner, NUMBER), factor)
            case ast.BoolOp(sign, parts):
                values = [self.wanted(part, TRUTH) for part in parts]
                return all_of(values) if isinstance(sign, ast.And) else any_of(values)
            case ast.IfExp(test, body, orelse):
                then = self._value(body)
                if_, yes, no = self.wanted(test, TRUTH).get, then.get, self.wanted(orelse, then.kind).get
                return Value(then.kind, lambda s: yes(s) if if_(s) else no(s))
        raise FormulaError(f"{quoted(ast.unparse(node))} is not something that a formula can say.")

    def _attribute(self, owner: ast.expr, name: str) -> Value:
        is_unknown = isinstance(owner, ast.Name) and owner.id not in self.names
        is_side = is_unknown and not _is_slip(ast.unparse(owner), [*self.names, *vocabulary.SOMETIMES])
        whose = self.wanted(owner, SIDE) if is_side and SIDE in self.open_kinds else self._value(owner)
        if whose.kind not in self.attributes:
            raise FormulaError(
                f"{quoted(ast.unparse(owner))} is {_a(whose.kind)}, which has no {quoted(name)}."
            )
        words = self.attributes[whose.kind]
        if name not in words:
            raise FormulaError(f"A {whose.kind} has no {quoted(name)}. {suggestion(name, words)}")
        get, of = words[name].get, whose.get
        if whose.kind == SIDE and not isinstance(owner, ast.Name):
            # The side of an attacker that there was not.
            return Value(words[name].kind, lambda s: get(s, side) if (side := of(s)) >= 0 else 0)
        return Value(words[name].kind, lambda s: get(s, of(s)))

    def _comparison(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Value:
        if isinstance(sign, ast.In | ast.NotIn):
            if not isinstance(right, ast.List | ast.Tuple | ast.Set) or not right.elts:
                raise FormulaError("After “in” comes a list, such as [forest, town].")
            among = self._among(left, right.elts)
            return negated(among) if isinstance(sign, ast.NotIn) else among
        test = TESTS[type(sign)]
        if not isinstance(sign, ast.Eq | ast.NotEq):
            return joined(TRUTH, test, self.wanted(left, NUMBER), self.wanted(right, NUMBER))
        if as_word(left) not in (None, *self.names) and as_word(right) in (None, *self.names):
            left, right = (right, left) if not isinstance(right, ast.Constant) else (left, right)
        one = self._value(left)
        if one.kind == UNIT and (aspect := self._aspect(right)):
            return self._comparison(ast.Attribute(left, aspect), sign, right)
        if one.kind == TEXT:
            return joined(TRUTH, lambda a, b: test(a.lower(), b.lower()), one, self.wanted(right, TEXT))
        return joined(TRUTH, test, one, self.wanted(right, one.kind))

    def _aspect(self, node: ast.expr) -> str:
        """What a word says of a unit, as in `unit is armor`. Nothing if it is no such word."""
        word = (as_word(node) or "").replace("_", "-")
        if word in self.names or word in vocabulary.SOMETIMES:
            return ""
        aspects = {"class": "class", "unit type": "type", "badge": "badge"}
        return next((aspect for kind, aspect in aspects.items() if word in self.known.get(kind, ())), "")

    def _among(self, left: ast.expr, items: list[ast.expr]) -> Value:
        if as_word(left) is not None or (one := self._value(left)).kind != NUMBER:
            return any_of([self._comparison(left, ast.Eq(), item) for item in items])
        # A number may be rolled for, and must be rolled only once.
        number, getters = one.get, [self.wanted(item, NUMBER).get for item in items]
        return Value(TRUTH, lambda s: number(s) in [get(s) for get in getters])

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


def _is_slip(word: str, names: list[str]) -> bool:
    """Whether a word is one of the names, or so like one that it is surely not meant for a side."""
    return bool(difflib.get_close_matches(word, [n for n in names if abs(len(n) - len(word)) < 2], 1, 0.75))


def _a(kind: str) -> str:
    return kind if kind in (TRUTH, TEXT) else f"{'an' if kind[0] in 'aeio' else 'a'} {kind}"
