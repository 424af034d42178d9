"""Checking a formula's names and kinds, and turning it into a function of a `Scope`."""

import ast
import contextlib
import difflib
import operator
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any, NamedTuple

from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas import dice, places, sets, vocabulary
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
    DICE,
    HEX,
    HEXES,
    NUMBER,
    SIDE,
    TEXT,
    TRUTH,
    UNIT,
    UNITS,
    FormulaError,
    Getter,
    Scope,
    Value,
    Word,
    constant,
    named,
)
from hexwright.schema.base.problems import quoted, suggestion

_DEEPEST = 2


class Clause(NamedTuple):
    """One of the parts of a condition that `and` joins."""

    test: Getter
    reads: frozenset[str]


@dataclass(frozen=True)
class Compiler:
    names: Mapping[str, Word]
    attributes: Mapping[str, Mapping[str, Word]]
    """What may follow a full stop, for a unit, a side, a hex and a card."""
    functions: Mapping[str, Word]
    known: Mapping[str, Collection[str]]
    """The names of each kind of thing. The sides are in their order."""
    open_kinds: Collection[str] = ()
    """Kinds whose names a scenario has yet to give, so that any will do."""
    hexes: Mapping[str, int] = field(default_factory=dict)
    """Each hex's number, by its label in small letters."""
    kept: Collection[str] = ()
    """The designer's own names, which keep their meaning where one of ours is the same."""
    loops: tuple[str, ...] = ()
    """`other` or `hex`, if it stands for each in turn and has no other name."""
    depth: int = 0
    """How many times over it goes through units or hexes."""
    moment: str = ""
    """When the rule is tried. Some effects go only with some moments."""
    seen: set[str] = field(default_factory=set)
    """What the formulas that it has compiled read."""

    def with_names(self, *names: str) -> "Compiler":
        added = {name: vocabulary.SOMETIMES[name] for name in names if name not in self.kept}
        return replace(self, names={**self.names, **added})

    def with_value(self, name: str, kind: str) -> "Compiler":
        return replace(self, names={**self.names, name: named(name, kind)})

    def over(self, each: str, alias: str = "") -> "Compiler":
        """For a formula that is tried for each unit, as `other`, or each `hex`. It may have a further name."""
        inner = replace(self, names={**self.names, each: vocabulary.SOMETIMES[each]}, depth=self.depth + 1)
        if alias:
            return inner.with_value(alias, UNIT if each == "other" else HEX)
        return replace(inner, loops=(*self.loops, each))

    def without(self, *functions: str) -> "Compiler":
        return replace(self, functions={n: word for n, word in self.functions.items() if n not in functions})

    def compile(self, text: str, kind: str, rule: str) -> Getter:
        """Raises `FormulaError`. In play, a sum that cannot be done raises `BrokenRule` naming the `rule`."""
        if kind == NUMBER and text.isdecimal() and len(text) < 10:
            return constant(kind, int(text)).get
        return self._getter(parse(text, self._is_name), text, kind, rule)

    def clauses(self, text: str, rule: str) -> list[Clause]:
        found = []
        for node in _conjuncts(parse(text, self._is_name)):
            watched = replace(self, seen=set())
            found.append(Clause(watched._getter(node, text, TRUTH, rule), frozenset(watched.seen)))
            self.seen.update(watched.seen)
        return found

    def _getter(self, tree: ast.expr, text: str, kind: str, rule: str) -> Getter:
        try:
            value = self.wanted(tree, kind) if kind else self._value(tree)
            if value.fixed:
                return constant(kind, bounded(value.get(ANY_SCOPE))).get
        except ArithmeticError as error:
            raise FormulaError(f"It {mishap(error)}.") from None
        except RecursionError:
            raise FormulaError("It has too many brackets or signs in a row.") from None
        get = value.get
        if not any(isinstance(node, ast.BinOp) for node in ast.walk(tree)):
            return get

        def guarded(scope: Scope) -> Any:
            try:
                return bounded(get(scope)) if kind == NUMBER else get(scope)
            except ArithmeticError as error:
                raise BrokenRule(f"The rule {quoted(rule)} {mishap(error)} in: {text}") from None

        return guarded

    def kind_of(self, text: str) -> str:
        """Nothing, if it makes no sense by itself."""
        try:
            return self._kind(parse(text, self._is_name))
        except (FormulaError, RecursionError):
            return ""

    def kind_as_value(self, text: str) -> str:
        """The same, but a face, a zone or a hex's label stands for its dice or hexes, as in `star + flag`."""
        if kind := self.kind_of(text):
            return kind
        # Where zones are yet to be named, any word would do for one.
        certain = replace(self, seen=set(), open_kinds=())
        for kind in (DICE, HEXES):
            with contextlib.suppress(FormulaError):
                certain.compile(text, kind, "")
                return kind
        return ""

    def _kind(self, node: ast.expr) -> str:
        # It is kept on the node, or each level of brackets would double the work.
        if "gives" not in vars(node):
            vars(node)["gives"] = ""
            with contextlib.suppress(FormulaError, ArithmeticError):
                vars(node)["gives"] = replace(self, seen=set())._value(node).kind
        return str(vars(node)["gives"])

    def _is_name(self, word: str) -> bool:
        words = (self.names, self.functions, *self.attributes.values(), *self.known.values())
        return any(word in each or word.replace("_", "-") in each for each in words)

    def wanted(self, node: ast.expr, kind: str) -> Value:
        """Compile syntax that must give a kind of value. A bare word may then be a name of that kind."""
        word = as_word(node)
        if kind == "face" and isinstance(node, ast.Constant):
            word = str(node.value)
        meant = self.names.get(word) if word and isinstance(node, ast.Name) else None
        if word is not None and (kind in self.known or kind == TEXT) and not (meant and meant.kind == kind):
            return self._named(word, kind)
        is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
        if kind in (HEX, *sets.SETS) and word and not meant and (value := self._literal(word, kind, is_sum)):
            return value
        if kind in sets.SETS and isinstance(node, ast.List | ast.Tuple) and node.elts:
            values = [self.wanted(item, kind) for item in node.elts]
            return reduce(partial(joined, kind, sets.JOINS[kind, True]), values)
        if kind in sets.SETS and is_sum and isinstance(node, ast.BinOp):
            return self._sum(self.wanted(node.left, kind), node)
        return self._converted(self._value(node), node, kind)

    def _converted(self, value: Value, node: ast.expr, kind: str) -> Value:
        if kind == TRUTH and value.has_any:
            return Value(kind, value.has_any)
        if convert := sets.CONVERSIONS.get((value.kind, kind)):
            get = value.get
            return Value(kind, lambda s: convert(s, get(s)))
        if value.kind != kind and {value.kind, kind} != {NUMBER, TRUTH}:
            raise FormulaError(
                f"{quoted(ast.unparse(node))} is {_a(value.kind)}, where {_a(kind)} is needed."
            )
        return value

    def _literal(self, word: str, kind: str, may_be_sum: bool) -> Value | None:
        """A hex by its label, a zone's hexes by its name, or the attack's dice that show a face."""
        self.seen.add("any")
        noun, spelling = "face" if kind == DICE else "zone", word.lower().replace("_", "-")
        is_known = spelling in (name.replace("_", "-") for name in self.known.get(noun, ()))
        if (
            kind != DICE
            and not is_known
            and (spelling in self.hexes or re.fullmatch("[a-z]{1,2}[0-9]+", spelling))
        ):
            if spelling not in self.hexes and "zone" not in self.open_kinds:
                raise FormulaError(f"There is no hex {quoted(word.upper())} on this board.")
            place = self.hexes.get(spelling, -1)
            return self._converted(Value(HEX, lambda _: place), ast.Name(word), kind)
        is_sum = (
            may_be_sum and not is_known and (noun not in self.open_kinds or word.split("-")[0] in self.names)
        )
        if kind == HEX or is_sum or noun not in self.known:
            return None
        name = self._named(word, noun).get(ANY_SCOPE)
        if kind == DICE:
            _look_up("dice", self.names)
            return Value(kind, lambda s: tuple(face for face in dice.attack_dice(s) if face == name))
        return self._converted(Value(HEXES, lambda s: places.zone(s, name)), ast.Name(word), kind)

    def _sum(self, left: Value, node: ast.BinOp) -> Value:
        if left.kind in sets.SETS and isinstance(node.op, ast.Add | ast.Sub):
            join = sets.JOINS[left.kind, isinstance(node.op, ast.Add)]
            return joined(left.kind, join, left, self.wanted(node.right, left.kind))
        right = self.wanted(node.right, NUMBER)
        if not (right.fixed or isinstance(node.op, ast.Add | ast.Sub | ast.Mult)):
            self.seen.add("any")  # It may rely on an earlier test to keep it from dividing by zero.
        return joined(NUMBER, SUMS[type(node.op)], self._converted(left, node.left, NUMBER), right)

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
                word = self._read(_look_up(name, self.names))
                return Value(word.kind, word.get)
            case ast.Attribute(owner, name):
                return self._attribute(owner, name)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
            case ast.BinOp(left, sign) if type(sign) in SUMS:
                return self._sum(self._value(left), node)
            case ast.UnaryOp() | ast.BoolOp() | ast.IfExp():
                return self._logic(node)
            case ast.Compare(left, [sign], [right]):
                return self._comparison(left, sign, right)
            case ast.Compare(left, signs, rights) if all(type(sign) in TESTS for sign in signs):
                return chain(
                    [TESTS[type(s)] for s in signs], [self.wanted(n, NUMBER) for n in (left, *rights)]
                )
        raise FormulaError(f"{quoted(ast.unparse(node))} is not something that a formula can say.")

    def _read(self, word: Word) -> Word:
        self.seen.update(word.reads.split())
        return word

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
        is_side = is_unknown and not _is_slip(
            ast.unparse(owner), [*self.names, *vocabulary.RESERVED, "here", "hex"]
        )
        is_hex = is_unknown and ast.unparse(owner) in self.hexes
        whose = (
            self.wanted(owner, HEX)
            if is_hex
            else self.wanted(owner, SIDE)
            if is_side and SIDE in self.open_kinds
            else self._value(owner)
        )
        if whose.kind not in self.attributes:
            raise FormulaError(
                f"{quoted(ast.unparse(owner))} is {_a(whose.kind)}, which has no {quoted(name)}."
            )
        words = self.attributes[whose.kind]
        if name not in words:
            raise FormulaError(f"A {whose.kind} has no {quoted(name)}. {suggestion(name, words)}")
        get, of = self._read(words[name]).get, whose.get
        if whose.kind == SIDE:
            # It may be the side of an attacker that there was not.
            return Value(words[name].kind, lambda s: get(s, side) if (side := of(s)) >= 0 else 0)
        return Value(words[name].kind, lambda s: get(s, of(s)))

    def _comparison(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Value:
        if isinstance(sign, ast.In | ast.NotIn):
            is_list = isinstance(right, ast.List | ast.Tuple | ast.Set)
            among = self._among(left, getattr(right, "elts", [])) if is_list else self._member(left, right)
            return negated(among) if isinstance(sign, ast.NotIn) else among
        test = TESTS[type(sign)]
        if not isinstance(sign, ast.Eq | ast.NotEq):
            return joined(TRUTH, test, self.wanted(left, NUMBER), self.wanted(right, NUMBER))
        if as_word(left) not in (None, *self.names) and as_word(right) in (None, *self.names):
            left, right = (right, left) if not isinstance(right, ast.Constant) else (left, right)
        one = self._value(left)
        if one.kind == UNIT and (aspect := self._aspect(right)):
            return self._comparison(ast.Attribute(left, aspect), sign, right)
        if one.kind in (UNIT, HEX) and HEX in (one.kind, self._kind(right)):
            return joined(TRUTH, test, self._converted(one, left, HEX), self.wanted(right, HEX))
        if one.kind in sets.SETS:
            one = self._converted(one, left, NUMBER)
        if one.kind == TEXT:
            return joined(TRUTH, lambda a, b: test(a.lower(), b.lower()), one, self.wanted(right, TEXT))
        return joined(TRUTH, test, one, self.wanted(right, one.kind))

    def _aspect(self, node: ast.expr) -> str:
        """What a word says of a unit, as in `unit is armor`. Nothing if it is no such word."""
        word = (as_word(node) or "").replace("_", "-")
        if word in self.names or word in vocabulary.RESERVED:
            return ""
        aspects = {"class": "class", "unit type": "type", "badge": "badge"}
        return next((aspect for kind, aspect in aspects.items() if word in self.known.get(kind, ())), "")

    def _member(self, left: ast.expr, right: ast.expr) -> Value:
        """`unit in group`, `hex in mill` or `star in dice`."""
        kind = self._kind(right)
        if kind == DICE:
            return joined(TRUTH, operator.contains, self._value(right), self.wanted(left, "face"))
        if self._kind(left) not in (UNIT, HEX, ""):
            return self._among(left, [])
        if kind == UNITS and (one := self._value(left)).kind == UNIT:
            return joined(TRUTH, lambda piece, units: piece.number in units, one, self._value(right))
        self.seen.add("place")
        return joined(TRUTH, places.inside, self.wanted(left, HEX), self.wanted(right, HEXES))

    def _among(self, left: ast.expr, items: list[ast.expr]) -> Value:
        if not items:
            raise FormulaError("After “in” comes a list, such as [forest, town].")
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
        word = self._read(_look_up(name, self.functions, "function"))
        if not 0 <= len(word.takes) - len(arguments) <= word.optional:
            raise FormulaError(f"“{name}” is written {name}({', '.join(word.takes)}).")
        if name == "showing" and len(arguments) == 1 and "dice" not in (*self.names, *self.kept):
            raise FormulaError(
                "This rule cannot use “showing” without saying which dice: showing(star, picked)."
            )
        values = [self.wanted(argument, kind) for argument, kind in zip(arguments, word.takes, strict=False)]
        function, getters = word.get, [value.get for value in values]
        fixed = name in vocabulary.ARITHMETIC and all(value.fixed for value in values)
        if len(getters) == 2:  # Such as `distance`, which is asked of every unit in turn.
            one, other = getters
            return Value(word.kind, lambda s: function(s, one(s), other(s)), fixed)
        return Value(word.kind, lambda s: function(s, *[get(s) for get in getters]), fixed)

    def _over_units(self, name: str, arguments: list[ast.expr]) -> Value:
        self.seen.add("any")
        each = "hex" if name == "hexes" else "other"
        if name == "count" and len(arguments) == 1 and self._kind(arguments[0]) in sets.SETS:
            return self.wanted(arguments[0], NUMBER)
        if name in ("friends", "enemies"):
            _look_up("side", self.names)
        if len(arguments) not in {"total": (2,), "friends": (0, 1), "enemies": (0, 1)}.get(name, (1,)):
            raise FormulaError(f"“{name}” is not written rightly. {vocabulary.OVER_UNITS[name]}")
        if arguments and each in self.loops:
            raise FormulaError(
                f"“{name}” cannot be used where “{each}” already stands for each. Try “near”, or name that with “as”."
            )
        if arguments and self.depth >= _DEEPEST:
            raise FormulaError(f"It goes through all units or hexes more than {_DEEPEST} times over.")
        inner = self.over(each).without(*vocabulary.ROLLING)
        test = inner.wanted(arguments[-1] if arguments else ast.Constant(True), TRUTH).get
        if name == "hexes":
            return Value(HEXES, lambda s: sets.hexes_where(s, test))
        whose = {"friends": 0, "enemies": 1}.get(name)

        def found(scope: Scope, most: int = 0) -> list[Piece]:
            army = scope.game.army
            pieces = army[0] + army[1] if whose is None else scope.commanded(scope.side ^ whose)
            return sets.units_where(scope, test, pieces, most)

        if name == "total":
            number = inner.wanted(arguments[0], NUMBER).get
            return Value(NUMBER, lambda s: sum(number(replace(s, other=piece)) for piece in found(s)))
        if name == "count":
            return Value(NUMBER, lambda s: len(found(s)))
        return Value(
            UNITS, lambda s: tuple([piece.number for piece in found(s)]), has_any=lambda s: bool(found(s, 1))
        )


def _conjuncts(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        return [each for part in node.values for each in _conjuncts(part)]
    return [node]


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
