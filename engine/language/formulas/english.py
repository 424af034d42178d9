"""A formula in words: `unit.figures < 2` is "the attacker has fewer than 2 figures"."""

import ast
import contextlib
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hexwright.engine.base.words import counted, listed, plural, with_article
from hexwright.engine.language.formulas import phrases, places, vocabulary
from hexwright.engine.language.formulas.nouns import PLAIN, YOU, Context, for_many, is_mass_noun
from hexwright.engine.language.formulas.reading import as_word, parse
from hexwright.engine.language.formulas.sets import SETS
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
)
from hexwright.schema.base.words import attributive

NUMBER_OF = "the number of "
IT = "it"
_DEEPEST = 5
"""Functions within functions. Words for more would be unreadable, and slow to make."""
_WITHIN = ".within"
"""The noun under which a context notes that it is inside a test of each unit, hex or die."""
_ATTRIBUTES = vocabulary.OF_A_SIDE | vocabulary.OF_A_CARD | places.OF_A_HEX | vocabulary.OF_A_UNIT
_GATHERED = {"count": NUMBER, "total": NUMBER, "hexes": HEXES}
_NAMED = (
    "unit type",
    "badge",
    "ground",
    "zone",
    "group",
    "card",
    "counter",
    "marker",
    "deck",
    "face",
    "tag",
    "figure",
)
_SIGNS: dict[type[ast.operator], tuple[str, int]] = {
    ast.Add: ("+", 1),
    ast.Sub: ("−", 1),
    ast.Mult: ("×", 2),
    ast.Div: ("÷", 2),
    ast.FloorDiv: ("÷ (rounded down)", 2),
    ast.Mod: ("modulo", 2),
    ast.Pow: ("to the power of", 3),
}
_TESTS: dict[type[ast.cmpop], tuple[str, str, str, type[ast.cmpop]]] = {
    ast.Eq: ("is {}", "exactly {}", "is round {}", ast.NotEq),
    ast.NotEq: ("is not {}", "more or fewer than {}", "is not round {}", ast.Eq),
    ast.Lt: ("is less than {}", "fewer than {}", "is before round {}", ast.GtE),
    ast.LtE: ("is at most {}", "at most {}", "is round {} or earlier", ast.Gt),
    ast.Gt: ("is more than {}", "more than {}", "is after round {}", ast.LtE),
    ast.GtE: ("is at least {}", "at least {}", "is round {} or later", ast.Lt),
}
"""How each is said of a number, of an amount and of the round, and its opposite."""
_ANY: dict[tuple[type[ast.cmpop], object], bool] = {
    (ast.Gt, 0): True,
    (ast.GtE, 1): True,
    (ast.NotEq, 0): True,
    (ast.Eq, 0): False,
    (ast.Lt, 1): False,
}


def noun_for(name: str, context: Context = PLAIN) -> str:
    """What a name stands for, such as "the attacker" for `unit`."""
    return _Speaker(context).name(name, "")


def plainly(formula: str, context: Context = PLAIN, kind: str = "") -> str:
    """`kind` is the kind of value that is wanted. What cannot be read is given back in quotation marks."""
    return _read(formula, context, lambda speaker, node: speaker.value(node, kind))


def whether(formula: str, context: Context = PLAIN, *, denied: bool = False) -> str:
    """A condition, or its opposite."""
    return _read(formula, context, lambda speaker, node: speaker.said(speaker.truth(node, denied)))


def which(formula: str, kind: str, context: Context = PLAIN, *, many: bool = False) -> str:
    """The units, hexes or dice that an `among` allows, with no article: `friendly unit that has moved`."""
    return _read(formula or "true", context, lambda speaker, node: speaker.which(node, kind, many))


def so_many(formula: str, noun: str, context: Context = PLAIN) -> str:
    """`2 more dice`, `1 card for each of the stars`, `as many cards as the round`."""
    return _read(formula, context, lambda speaker, node: speaker.so_many(node, noun))


def kind_of(formula: str, context: Context = PLAIN) -> str:
    kind = _read(formula, context, _Speaker.kind)
    return "" if kind.startswith("“") else kind


def without_minus(formula: str) -> str:
    """What is taken away, if a formula is one term with a minus sign. Else nothing."""
    match = re.fullmatch(r"\s*[-−–]\s*([\w.]+|\w*\([^()]*\))\s*", formula)
    return match[1] if match else ""


def _read(formula: str, context: Context, say: Callable[["_Speaker", ast.expr], str]) -> str:
    def is_name(word: str) -> bool:
        """Where no rule has the name, a hyphen is a minus sign only beside a number or a known word."""
        is_known = context.kind_of(word) or any(context.entry(kind, word) for kind in _NAMED)
        return bool(is_known) or not any(p.isdecimal() or context.kind_of(p) for p in word.split("_"))

    if not formula.strip():
        return ""
    with contextlib.suppress(FormulaError, RecursionError):
        if _depth(tree := parse(formula, is_name)) <= _DEEPEST:
            return say(_Speaker(context), tree)
    return f"“{formula}”"


def _depth(node: ast.AST) -> int:
    return isinstance(node, ast.Call) + max(map(_depth, ast.iter_child_nodes(node)), default=0)


class _Statement(NamedTuple):
    subject: str
    """Nothing, if it has several."""
    predicate: str

    def denied(self, is_denied: bool = True) -> "_Statement":
        if is_denied and self.subject == "there":
            return self._replace(predicate=re.sub("^is an? ", "is no ", self.predicate))
        for pattern, denial in (
            (r"^(has|has lost) an? ", r"\1 no "),
            (r"^has the ", "does not have the "),
            (r"^(is|has|may)\b", r"\1 not"),
            (r"^can( still)?\b", "cannot"),
            (r"^(\w+)s\b", r"does not \1"),
        ):
            if is_denied and re.match(pattern, self.predicate):
                return self._replace(predicate=re.sub(pattern, denial, self.predicate))
        return _Statement("", f"it is not so that {self.subject} {self.predicate}") if is_denied else self


def _flat(node: ast.expr, sign: type[ast.boolop]) -> Iterator[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, sign):
        for part in node.values:
            yield from _flat(part, sign)
    else:
        yield node


def _settled(node: ast.expr) -> ast.expr:
    """Without the `true` and `false` that a variant's parameters leave in a condition."""
    if not isinstance(node, ast.BoolOp):
        return node
    parts, decides = [_settled(part) for part in node.values], isinstance(node.op, ast.Or)
    if any(isinstance(part, ast.Constant) and bool(part.value) == decides for part in parts):
        return ast.Constant(decides)
    parts = [part for part in parts if not isinstance(part, ast.Constant)] or [ast.Constant(not decides)]
    return ast.BoolOp(node.op, parts) if parts[1:] else parts[0]


def _tidied(text: str) -> str:
    text = re.sub(r"one of (?=the last of|the picked unit\b|the (target|attacker)\b)", "", text)
    return re.sub(r"\ba (\w+)", lambda match: with_article(match[1]), text)


def _items(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.List | ast.Tuple | ast.Set) else [node]


class _Speaker(NamedTuple):
    context: Context

    def said(self, statement: _Statement) -> str:
        return self.context.says(*statement)

    def kind(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value):
                return TRUTH if isinstance(value, bool) else TEXT if isinstance(value, str) else NUMBER
            case ast.Name(name):
                return self.context.kind_of(name) or "zone" * bool(self.context.entry("zone", name))
            case ast.Attribute(_, key):
                return _ATTRIBUTES[key].kind if key in _ATTRIBUTES and not self._kept(key) else NUMBER
            case ast.Call(ast.Name(name)) if name in vocabulary.FUNCTIONS:
                return vocabulary.FUNCTIONS[name].kind
            case ast.Call(ast.Name(name)):
                return _GATHERED.get(name, UNITS)
            case ast.BinOp(inner) | ast.IfExp(_, inner):
                return self.kind(inner)
            case ast.UnaryOp(ast.Not()) | ast.BoolOp() | ast.Compare():
                return TRUTH
        return NUMBER * isinstance(node, ast.UnaryOp)

    def _kept(self, key: str) -> bool:
        """Whether it is a designer's counter."""
        counter = self.context.entry("counter", key)
        return bool(counter) and counter.per != "game"

    def name(self, word: str, kind: str) -> str:
        context = self.context
        own = context.kind_of(word)
        if kind in vocabulary.TERMS and own != kind:
            return phrases.TERMS.get(kind, {}).get(word.replace("_", "-"), word)
        is_literal = own != kind and (kind in (*_NAMED, "terrain", "class", TEXT) or not own)
        if not is_literal and (noun := context.noun(word)):
            return noun
        if kind in ("", NUMBER, TRUTH) and context.entry("marker", word):
            return f"{NUMBER_OF}{context.title('marker', word)} markers in play"
        if kind == DICE:
            return f"the {context.face(word, many=True)}"
        if kind in (HEX, HEXES, UNITS, "zone") or (not kind and context.entry("zone", word)):
            if not context.entry("zone", word) and re.fullmatch("[a-z]{1,2}[0-9]+", word):
                return word.upper()
            return f"the zone {context.title('zone', word)}"
        if kind == "section":
            return f"the {word} section"
        return word if kind == TEXT else context.title(kind, word)

    def value(self, node: ast.expr, kind: str = "") -> str:
        own = self.kind(node)
        if kind == NUMBER and own in (*SETS, TRUTH):
            text = self.value(node)
            return f"1 if {text}, or else 0" if own == TRUTH else NUMBER_OF + text.removeprefix("the ")
        match node:
            case ast.Constant(value):
                text = ("no", "yes")[bool(value)] if own == TRUTH else str(value)
                return self.name(text, kind or TEXT) if own == TEXT else text
            case ast.Name(word):
                return self.name(word, kind)
            case _ if own == TRUTH and not isinstance(node, ast.IfExp):
                return self.said(self.truth(node))
            case ast.UnaryOp(sign, inner):
                return "−" * isinstance(sign, ast.USub) + self._operand(inner, 3)
            case ast.IfExp(test, body, orelse):
                condition = self.said(self.truth(test))
                return f"{self.value(body, kind)} if {condition}, or else {self.value(orelse, kind)}"
            case ast.BinOp(left, sign, right) if (wanted := own if own in SETS else kind) in SETS:
                return self._set(left, sign, right, wanted)
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                symbol, rank = _SIGNS[type(sign)]
                return f"{self._operand(left, rank)} {symbol} {self._operand(right, rank + 1)}"
            case ast.Attribute(ast.Name("card"), "zone") if "card.zone" in self.context.nouns:
                return self.context.nouns["card.zone"]
            case ast.Attribute(owner, key):
                return self._attribute(self._owner(owner), key)
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return listed((self.value(item, kind) for item in items), "and" if kind in SETS else "or")
            case ast.Call(ast.Name(name), arguments):
                return self._call(name, arguments)
        return ast.unparse(node)

    def _set(self, left: ast.expr, sign: ast.operator, right: ast.expr, kind: str) -> str:
        joint = "and" if isinstance(sign, ast.Add) else "other than"
        match sign, right:
            # `a - (a - b)` is how a formula says what two sets share.
            case ast.Sub(), ast.BinOp(same, ast.Sub(), shared) if ast.dump(same) == ast.dump(left):
                joint, right = "that are also among", shared
        return f"{self.value(left, kind)} {joint} {self.value(right, kind)}"

    def _owner(self, node: ast.expr) -> str:
        is_label = re.fullmatch("[a-z]{1,2}[0-9]+", as_word(node) or "")
        return self.value(node, self.kind(node) or (HEX if is_label else SIDE))

    def _operand(self, node: ast.expr, rank: int) -> str:
        looser = isinstance(node, ast.BinOp) and _SIGNS.get(type(node.op), ("", 0))[1] < rank
        text = self.value(node, NUMBER)
        return f"({text})" if looser or isinstance(node, ast.IfExp) or self.kind(node) == TRUTH else text

    def _attribute(self, owner: str, key: str) -> str:
        if key in phrases.ATTRIBUTES and not self._kept(key):
            words = re.sub(
                r"\{whose\} (.*)", lambda match: self.context.owned(owner, match[1]), phrases.ATTRIBUTES[key]
            )
            return words.replace("{it}", owner)
        if self.context.entry("marker", key):
            return f"{NUMBER_OF}{self.context.title('marker', key)} markers on {owner}"
        return self.context.owned(owner, self.context.title("counter", key))

    def _call(self, name: str, arguments: list[ast.expr]) -> str:
        if name not in vocabulary.OVER_UNITS:
            return self._filled(phrases.FUNCTIONS.get(name, ""), name, arguments)
        test = arguments[-1] if arguments else ast.Constant(True)
        if name == "count" and self.kind(test) in SETS:
            return self.value(test, NUMBER)
        if name == "total" and arguments:
            number = _Speaker(self.context.naming(other="they")).value(arguments[0], NUMBER)
            return f"{number.replace(' they', ' them')}, added up for all {self.which(test, UNIT, True)}"
        return (NUMBER_OF if name == "count" else "the ") + self._gathered(name, test, True)

    def _gathered(self, name: str, test: ast.expr, many: bool) -> str:
        side = {"friends": "side", "enemies": "enemy"}.get(name, "")
        return self.which(
            test, HEX if name == "hexes" else UNIT, many, self._of_side(ast.Name(side)) * bool(side)
        )

    def _filled(self, template: str, name: str, arguments: list[ast.expr]) -> str:
        takes = vocabulary.FUNCTIONS[name].takes if name in vocabulary.FUNCTIONS else ()
        given = dict(zip(takes, arguments, strict=False))
        said = [
            self._operand(a, 9) if k == NUMBER else self.value(a, k)
            for a, k in zip(arguments, takes, strict=False)
        ]
        extras = {"among": f" among {self.value(given[DICE], DICE)}" if DICE in given else " rolled"}
        if "face" in given:
            extras["faces"] = self._face(given["face"], many=True)
        if NUMBER in given:
            far = self._operand(given[NUMBER], 9)
            extras["near"] = "next to" if far == "1" else f"within {self.so_many(given[NUMBER], 'hex')} of"
            extras["hexes"] = self.so_many(given[NUMBER], "hex")
            extras["dice"] = self.so_many(given[NUMBER], "battle die")
        if SIDE in given:
            unit = self._of_side(given[SIDE]).format("unit")
            extras |= {
                "units": self._of_side(given[SIDE]).format("units"),
                "unit": unit,
                "a_unit": with_article(unit),
            }
        try:
            return (
                _tidied(template.format(*said, **extras)) or f"{name.replace('_', ' ')} ({', '.join(said)})"
            )
        except (KeyError, IndexError):
            return f"“{name}({', '.join(map(ast.unparse, arguments))})”"

    def _face(self, node: ast.expr, many: bool = False) -> str:
        if self.kind(node) == "face":
            return f"{'dice' if many else 'a die'} with {self.value(node)}"
        return self.context.face(as_word(node) or ast.unparse(node), many=many)

    def _of_side(self, side: ast.expr, is_theirs: bool = True) -> str:
        """A pattern for a side's units: `friendly {}`, `Allied {}`."""
        title = self.value(side, SIDE).replace("{", "(").replace("}", ")")
        if title in self.context.sides.values():
            other = next((each for each in self.context.sides.values() if each != title), title)
            return f"{attributive(title if is_theirs else other)} {{}}"
        if as_word(side) in ("side", "enemy"):
            return "friendly {}" if (as_word(side) == self.context.friend) == is_theirs else "enemy {}"
        return f"{{}} {'not ' * (not is_theirs)}of {title}"

    def so_many(self, node: ast.expr, noun: str) -> str:
        match node:
            case ast.Constant(int() as count) | ast.UnaryOp(ast.UAdd(), ast.Constant(int() as count)):
                return counted(int(count), noun)
            case ast.IfExp(test, body, orelse):
                otherwise = f", or else {self.so_many(orelse, noun)}" * (ast.unparse(orelse) != "0")
                return f"{self.so_many(body, noun)} (if {self.said(self.truth(test))}{otherwise})"
            case ast.BinOp(left, ast.Add(), right) if self.value(left, NUMBER).startswith(NUMBER_OF):
                return f"{self.so_many(left, noun)}, plus {self.so_many(right, noun)}"
        if self.kind(node) == TRUTH:
            return f"1 {noun} if {self.value(node)}"
        text = self.value(node, NUMBER)
        if text.startswith(NUMBER_OF) and not isinstance(node, ast.BinOp):
            things = text.removeprefix(NUMBER_OF)
            is_owned = re.match(r"(the|this|that|your|its|\w+'s?) ", things)
            return f"1 {noun} for each of {'the ' * (not is_owned)}{things}"
        return counted(int(text), noun) if text.isdecimal() else f"as many {plural(noun)} as {text}"

    def which(self, node: ast.expr, kind: str, many: bool, pattern: str = "") -> str:
        each, noun = {UNIT: ("other", "unit"), HEX: ("hex", "hex")}.get(kind, ("face", "die"))
        context, node, head = self.context, _settled(node), plural(noun) if many else noun
        # A name that a pick gives to its candidate is "it" too, but not within a further `friends()`.
        its = {name for name, word in context.nouns.items() if word == IT} | {each}
        is_test = any(isinstance(part, ast.Name) and part.id in its - {"other"} for part in ast.walk(node))
        if not is_test and (
            self.kind(node) in (*SETS, UNIT, HEX, "zone") or (not self.kind(node) and as_word(node))
        ):
            match node:
                case ast.Call(ast.Name("friends" | "enemies" | "units" | "hexes" as name), [test]) if (
                    name == "hexes"
                ) == (kind == HEX):
                    return self._gathered(name, test, many)
            source = self.value(node, {UNIT: UNITS, HEX: HEXES}.get(kind, DICE))
            return f"{head} {'in' if source.startswith('the zone') else 'among'} {source}"
        if context.nouns.get(_WITHIN):
            context = context.naming(**dict.fromkeys(its, f"that {context.nouns[_WITHIN]}"))
        inner, sort, clauses = (
            _Speaker(context.naming(**{each: IT, _WITHIN: noun})),
            "",
            list[tuple[str, str]](),
        )
        for part in _flat(node, ast.And):
            subject, predicate = inner.truth(part)
            sorted_by = inner._sorts_by(part) if isinstance(part, ast.Compare) else ""
            if sorted_by == "side" and not pattern and isinstance(part, ast.Compare):
                pattern = self._of_side(part.comparators[0], isinstance(part.ops[0], ast.Eq))
            elif sorted_by == "type" and not sort and predicate.startswith("is "):
                sort = re.sub("^is (an? )?", "", predicate) + " "
            elif subject == IT:
                plain = re.sub(
                    r"(^| and | or )(is|has|does|counts|belongs|shows)\b",
                    lambda m: m[1] + for_many(m[2]),
                    predicate,
                )
                clauses.append(("that ", (for_many(plain) if many else predicate)))
            elif subject.startswith("its "):
                clauses.append(("whose ", f"{subject[4:]} {predicate}"))
            elif predicate != "always":
                clauses.append(("where ", self.said(_Statement(subject, predicate))))
        texts = [
            lead * (not number or lead != clauses[number - 1][0])
            + (f"({text})" if clauses[1:] and " or " in text else text)
            for number, (lead, text) in enumerate(clauses)
        ]
        rest = re.sub(r"^that (is|are) (?=(next to|within|in|on) (?!.* and ))", "", " and ".join(texts))
        return f"{(pattern or '{}').format(sort + head)} {rest}".strip()

    def _sorts_by(self, test: ast.Compare) -> str:
        """`side` or `type`, if a test of the unit in question can become an adjective."""
        left, sign = test.left, type(test.ops[0])
        owner, key = (left.value, left.attr) if isinstance(left, ast.Attribute) else (left, "type")
        if self.kind(owner) != UNIT or self.value(owner) != IT:
            return ""
        if key == "side" and sign in (ast.Eq, ast.NotEq):
            return key
        is_named = not any(self.kind(item) for item in _items(test.comparators[0]))
        return "type" * (key in ("type", "class") and sign in (ast.Eq, ast.In) and is_named)

    def truth(self, node: ast.expr, no: bool = False) -> _Statement:
        match node := _settled(node):
            case ast.Constant(value):
                return _Statement("", "always" if bool(value) != no else "never")
            case ast.UnaryOp(ast.Not(), inner):
                return self.truth(inner, not no)
            case ast.BoolOp(sign):
                parts = list(_flat(node, type(sign)))
                return self._joined(parts, "and" if isinstance(sign, ast.And) != no else "or", no)
            case ast.Compare(left, [sign], [right]):
                return self._comparison(left, type(sign), right, no)
            case ast.Compare(left, signs, rights):
                triples = zip([left, *rights], signs, rights, strict=False)
                return self.truth(
                    ast.BoolOp(ast.And(), [ast.Compare(a, [s], [b]) for a, s, b in triples]), no
                )
            case ast.IfExp(test, body, orelse):
                one, other, condition = (
                    self.said(self.truth(*each)) for each in ((body, no), (orelse, no), (test,))
                )
                return _Statement("", f"({one}, where {condition}; or else {other})")
        if statement := self._any(node):
            return statement.denied(no)
        if self.kind(node) == TRUTH:
            return _Statement(f"“{ast.unparse(node)}”", "is so").denied(no)
        return _Statement(self.value(node, NUMBER), "is 0" if no else "is not 0")

    def _joined(self, parts: list[ast.expr], joint: str, no: bool) -> _Statement:
        """`the unit is armor and has moved`: a subject is not repeated."""
        groups: list[_Statement] = []
        for part in parts:
            subject, predicate = statement = self.truth(part, no)
            if isinstance(part, ast.BoolOp):
                groups.append(_Statement("", f"({self.said(statement)})"))
            elif (
                groups
                and groups[-1].subject == subject not in ("", "there")
                and not self.context.is_many(subject)
            ):
                groups[-1] = _Statement(subject, f"{groups[-1].predicate} {joint} {predicate}")
            else:
                groups.append(statement)
        *texts, last = map(self.said, groups)
        return (
            _Statement("", f"{', '.join(texts)}{',' * (len(texts) > 1)} {joint} {last}")
            if texts
            else groups[0]
        )

    def _any(self, node: ast.expr) -> _Statement | None:
        """That something is true, above 0 or not empty."""
        match node:
            case ast.Attribute(owner, key) if key in phrases.STATES and not self._kept(key):
                return _Statement(self._owner(owner), phrases.STATES[key])
            case ast.Attribute(owner, key) if self.context.entry("marker", key):
                marker = with_article(self.context.title("marker", key))
                return _Statement(self._owner(owner), f"has {marker} marker")
            case ast.Call(ast.Name("joins"), [one, other]) if self.kind(other) in (UNIT, HEX):
                return _Statement(self.value(one, HEX), f"is next to {self.value(other, HEX)}")
            case ast.Call(ast.Name(name), []) if name in phrases.STATEMENTS:
                return _Statement("it ", phrases.STATEMENTS[name][4:])
            case ast.Call(ast.Name(name), arguments) if name in phrases.STATEMENTS:
                subject = self._filled("{0}", name, arguments)
                return _Statement(subject, self._filled(phrases.STATEMENTS[name][4:], name, arguments))
            case ast.Call(ast.Name("showing"), [face, *dice]):
                among = f"among {self.value(dice[0], DICE)}" if dice else "in the roll"
                return _Statement("there", f"is {self._face(face)} {among}")
            case ast.Call(ast.Name(name), arguments) if name in vocabulary.OVER_UNITS and name != "total":
                test = arguments[-1] if arguments else ast.Constant(True)
                if self.kind(test) in SETS:
                    return self._any(test)
                return _Statement("there", f"is {with_article(self._gathered(name, test, False))}")
            case ast.Name(name) if self.kind(node) == TRUTH:
                subject, verb, rest = self.context.noun(name).partition(" is ")
                return _Statement(subject, f"is {rest}" if verb else "is so")
            case ast.Name(name) if self.context.entry("marker", name):
                return _Statement(
                    "there", f"is {with_article(self.context.title('marker', name))} marker in play"
                )
        if (kind := self.kind(node)) in SETS:
            noun = {UNITS: "unit", HEXES: "hex", DICE: "die"}[kind]
            things = f"a {noun} among {self.value(node)}"
            return _Statement("there", "is " + re.sub(r" among the (hexes|units) (?=with|in) ?", " ", things))
        return None

    def _comparison(self, left: ast.expr, sign: type[ast.cmpop], right: ast.expr, no: bool) -> _Statement:
        if sign in (ast.In, ast.NotIn):
            no ^= sign is ast.NotIn
            if _items(right) == [right]:
                return self._member(left, right).denied(no)
            sign = ast.Eq
        sign = sign if sign in _TESTS else ast.Eq
        is_some = (
            _ANY.get((sign, right.value))
            if isinstance(right, ast.Constant) and self.kind(right) == NUMBER
            else None
        )
        if is_some is not None and (statement := self._any(left)):
            return statement.denied(is_some == no)
        sign = _TESTS[sign][3] if no else sign
        if sign in (ast.Eq, ast.NotEq) and not self.kind(left) and self.kind(right) not in ("", TEXT, NUMBER):
            left, right = right, left
        if self.kind(left) in (NUMBER, "", *SETS) or sign not in (ast.Eq, ast.NotEq):
            return self._measure(left, sign, right)
        return self._sameness(left, right, sign is ast.NotEq)

    def _member(self, left: ast.expr, right: ast.expr) -> _Statement:
        if (kind := self.kind(right)) == DICE:
            return _Statement("there", f"is {self._face(left)} among {self.value(right)}")
        where = f"{'among' if kind == UNITS else 'in'} {self.value(right, HEXES)}"
        where = re.sub(
            "^in the hexes with ", "in a hex with ", where.replace("in the hexes within", "within", 1)
        )
        return _Statement(self.value(left, HEX), f"is {where}")

    def _measure(self, left: ast.expr, sign: type[ast.cmpop], right: ast.expr) -> _Statement:
        being, amount, round_, _ = _TESTS[sign]
        number = self.value(right, NUMBER)
        match left, right:
            case ast.Name("round"), _:
                return _Statement("it ", round_.format(number))
            case ast.BinOp(
                ast.BinOp(ast.Name("round"), ast.Sub(), ast.Constant(int() as start)),
                ast.Mod(),
                ast.Constant(int() as step),
            ), ast.Constant(0) if sign is ast.Eq and 0 < start <= step:
                return _Statement("it ", f"is round {start}, {start + step}, {start + 2 * step} and so on")
            case ast.BinOp(inner, ast.Mod(), every), ast.Constant(0) if sign in (ast.Eq, ast.NotEq):
                return _Statement(self._operand(inner, 2), being.format(f"a multiple of {self.value(every)}"))
            case ast.Attribute(owner, key), ast.Constant() if key in phrases.AMOUNTS and not self._kept(key):
                pattern, noun = phrases.AMOUNTS[key]
                return _Statement(
                    self._owner(owner), pattern.format(amount.format(self.so_many(right, noun)))
                )
            case ast.Name("hits"), ast.Constant() if (
                "hits" not in self.context.kinds and not self.context.entry("counter", "hits")
            ):
                lost = amount.format(self.so_many(right, "figure"))
                return _Statement(self.context.noun("target"), f"has lost {lost} in the attack")
            case ast.Call(ast.Name("near"), [_, _, _] as arguments), ast.Constant(int() as value):
                units = "{units}" if value != 1 else "{unit}"
                near = self._filled(f"is {{near}} {amount.format(value)} {units}", "near", arguments)
                return _Statement(self._filled("{0}", "near", arguments), near)
            case ast.Call(ast.Name("distance"), [one, other]), ast.Constant():
                far = f"is {amount.format(self.so_many(right, 'hex'))} from".replace("at most", "within")
                far = (
                    "is next to"
                    if (sign, number) == (ast.Eq, "1")
                    else far.replace("from", "of")
                    if sign is ast.LtE
                    else far
                )
                return _Statement(self.value(one, HEX), f"{far} {self.value(other, HEX)}")
            case ast.Name(key) | ast.Attribute(_, key), ast.Constant(int() as value) if (
                counter := self.context.entry("counter", key)
            ):
                number = dict(enumerate(counter.labels, counter.lowest)).get(value, number)
        return _Statement(self._operand(left, 0), being.format(number))

    def _sameness(self, left: ast.expr, right: ast.expr, no: bool) -> _Statement:
        kind = self.kind(left)
        if kind == UNIT and not any(self.kind(item) for item in _items(right)):
            is_badge = self.context.entry("badge", as_word(right) or "") and not self.context.entry(
                "unit type", as_word(right) or ""
            )
            return self._sameness(ast.Attribute(left, "badge" if is_badge else "type"), right, no)
        value = self.value(right, HEX if kind == UNIT else kind)
        match left:
            case ast.Name("active"):
                found = _Statement("it ", f"is {self.context.owned(value, 'turn')}")
            case ast.Name("side" | "enemy") if as_word(right) == "active":
                return self._sameness(right, left, no)
            case ast.Name("side") if self.context.noun("side") == self.context.owned(
                self.context.noun("unit"), "side"
            ):
                return self._sameness(ast.Attribute(ast.Name("unit"), "side"), right, no)
            case ast.Attribute(owner, "side"):
                sort = self._of_side(right, not no)
                if sort.endswith(" {}"):
                    return _Statement(self.value(owner), f"is {sort[:-3].replace('enemy', 'an enemy')}")
                found = _Statement(self.value(owner), f"belongs to {value}")
            case ast.Name("side") if self.context.noun("side") == YOU:
                found = _Statement("your side", f"is {value}")
            case ast.Attribute(owner, "badge") if value in ("", "None"):
                found, no = _Statement(self.value(owner), "has a badge"), not no
            case ast.Attribute(owner, "terrain") if self.kind(owner) == HEX:
                found = _Statement(self.value(owner), f"is {value}")
            case ast.Attribute(owner, "class" | "type") if not self.kind(right):
                is_mass = is_mass_noun(self.value(next(iter(_items(right)), right), kind))
                found = _Statement(self.value(owner), f"is {value if is_mass else with_article(value)}")
            case ast.Attribute(owner, key) if key in phrases.BEING and not isinstance(right, ast.Attribute):
                found = _Statement(self.value(owner), _tidied(phrases.BEING[key].format(value)))
            case ast.Name("face"):
                die = self.context.noun("face").removesuffix("'s face")
                shown = value if self.kind(right) == "face" else listed(map(self._face, _items(right)), "or")
                found = _Statement(die, f"shows {shown}")
            case _:
                found = _Statement(self.value(left), f"is {value}")
        return found.denied(no)
