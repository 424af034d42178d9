"""A formula in words: `unit.figures < 2` is "the unit has fewer than 2 figures"."""

import ast
import re
from collections.abc import Iterable, Iterator

from hexwright.engine.base.words import listed
from hexwright.engine.language.formulas.reading import parse
from hexwright.engine.language.formulas.values import FormulaError

_NOUNS = {
    "unit": "the unit",
    "target": "the target",
    "attacker": "the attacker",
    "other": "that unit",
    "side": "the side",
    "enemy": "the enemy",
    "active": "the side whose turn it is",
    "first": "the side that moves first",
    "second": "the side that moves second",
    "top": "the side at the top",
    "bottom": "the side at the bottom",
    "round": "the round",
    "distance": "the distance",
    "amount": "the amount",
    "card": "the card",
    "counter": "the counter",
    "rolled": "the roll",
}
_ATTRIBUTES = {
    "full": "full strength",
    "lost": "lost figures",
    "needs": "target",
    "exited": "units off the board",
    "waiting": "units to come",
}
_COUNTED = {
    "figures": "figure",
    "lost": "lost figure",
    "units": "unit",
    "cards": "card",
    "losses": "loss",
    "exited": "unit off the board",
    "waiting": "unit to come",
}
"""What a unit or a side has so many of, with the words for one."""
_STATES = {
    "moved": "{} has{no} moved",
    "ordered": "{} is{no} under orders",
    "on_map": "{} is{no} on the map",
    "supplied": "{} is{no} in supply",
}
_BEING = {
    "class": "{}",
    "type": "{}",
    "terrain": "on {}",
    "badge": "wearing the badge {}",
    "name": "called {}",
}
_CALLS = {
    "min": "the smaller of {} and {}",
    "max": "the larger of {} and {}",
    "abs": "{} without its sign",
    "ceil": "{} rounded up",
    "floor": "{} rounded down",
    "distance": "the distance from {} to {}",
    "sees": "{} is{no} in sight of {}",
    "on": "{} is{no} on {}",
    "next_to": "{} is{no} next to {}",
    "empty_next_to": "{} is{no} next to an empty {}",
    "near": "the number of {1}'s units within {2} of {0}",
    "in_zone": "{} is{no} in the zone {}",
    "in_section": "{} is{no} in its {} section",
    "supplied_from": "{} is{no} in supply from the zone {}",
    "holds": "the number of hexes that {} holds in {}",
    "has": "the number of {1} hexes in {0}",
    "showing": "the number of dice showing {}",
    "roll": "a roll of {}d6",
    "sixes": "the number of sixes on {} dice",
    "roll_for": "the number of {1} faces on {0} battle dice",
    "count": "the number of units where {}",
    "total": "{} added up over the units where {}",
}
_SIGNS: dict[type[ast.operator], tuple[str, int]] = {
    ast.Add: ("+", 1),
    ast.Sub: ("−", 1),
    ast.Mult: ("×", 2),
    ast.Div: ("÷", 2),
    ast.FloorDiv: ("÷ (rounded down)", 2),
    ast.Mod: ("modulo", 2),
    ast.Pow: ("to the power of", 3),
}
_TESTS: dict[type[ast.cmpop], tuple[str, str]] = {
    ast.Eq: ("is {}", "has exactly {}"),
    ast.NotEq: ("is not {}", "does not have {}"),
    ast.Lt: ("is under {}", "has fewer than {}"),
    ast.LtE: ("is at most {}", "has at most {}"),
    ast.Gt: ("is over {}", "has more than {}"),
    ast.GtE: ("is at least {}", "has at least {}"),
    ast.In: ("is {}", "has {}"),
    ast.NotIn: ("is not {}", "does not have {}"),
}
_ROUNDS: dict[type[ast.cmpop], str] = {
    ast.Eq: "it is round {}",
    ast.Lt: "it is before round {}",
    ast.LtE: "it is round {} or earlier",
    ast.Gt: "it is after round {}",
    ast.GtE: "it is round {} or later",
}


def noun_for(name: str) -> str:
    return _NOUNS.get(name, name.replace("_", " "))


def plainly(formula: str) -> str:
    """What cannot be read is given back in quotation marks."""
    try:
        return _words(parse(formula, _is_name)) if formula.strip() else ""
    except (FormulaError, RecursionError):
        return f"“{formula}”"


def _is_name(word: str) -> bool:
    """With no rules at hand, take a hyphen for a minus sign only beside a number or one of our own words."""
    return not any(part.isdecimal() or part in _NOUNS for part in word.split("_"))


def _words(node: ast.expr) -> str:
    match node:
        case ast.Constant(bool() as truth):
            return "yes" if truth else "no"
        case ast.Constant(value):
            return str(value)
        case ast.Name(name):
            return noun_for(name)
        case ast.UnaryOp(ast.Not(), inner):
            return _statement(inner, " not") or f"it is not so that {_part(inner)}"
        case ast.UnaryOp(ast.UAdd(), inner):
            return _operand(inner, 3)
        case ast.UnaryOp(ast.USub(), inner):
            return f"−{_operand(inner, 3)}"
        case ast.BoolOp(sign, parts):
            return f" {'and' if isinstance(sign, ast.And) else 'or'} ".join(_one_subject(_flat(sign, parts)))
        case ast.IfExp(test, body, orelse):
            return f"({_words(body)} if {_words(test)}, or else {_words(orelse)})"
        case ast.Compare(left, signs, rights):
            return " and ".join(_test(*each) for each in zip([left, *rights], signs, rights, strict=False))
        case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
            symbol, rank = _SIGNS[type(sign)]
            return f"{_operand(left, rank)} {symbol} {_operand(right, rank + 1)}"
        case ast.Attribute(owner, key) if key not in _STATES:
            return f"{_words(owner)}'s {_ATTRIBUTES.get(key, key.replace('_', ' '))}"
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return listed(map(_words, items), "or")
    return _statement(node, "") or ast.unparse(node)


def _statement(node: ast.expr, no: str) -> str:
    """A function or a state of a unit, denied if `no` is given. Nothing if it cannot be put so."""
    match node:
        case ast.Attribute(owner, key) if key in _STATES:
            return _STATES[key].format(_words(owner), no=no)
        case ast.Call(ast.Name(name), arguments) if not no or "{no}" in _CALLS.get(name, ""):
            said = [_operand(each, 9) if isinstance(each, ast.BinOp) else _part(each) for each in arguments]
            try:
                return _CALLS[name].format(*said, no=no)
            except (KeyError, IndexError):
                return f"{name.replace('_', ' ')} ({', '.join(said)})"
    return ""


def _flat(sign: ast.boolop, parts: list[ast.expr]) -> Iterator[ast.expr]:
    for part in parts:
        if isinstance(part, ast.BoolOp) and type(part.op) is type(sign):
            yield from _flat(sign, part.values)
        else:
            yield part


def _one_subject(parts: Iterable[ast.expr]) -> Iterator[str]:
    """`the unit is armor`, `has moved`: a subject is not repeated."""
    subject = ""
    for text in map(_part, parts):
        match = re.match(r"(the \w+ |that unit )(is|has) ", text)
        yield text.removeprefix(subject) if match and match[1] == subject else text
        subject = match[1] if match else ""


def _part(node: ast.expr) -> str:
    return f"({_words(node)})" if isinstance(node, ast.BoolOp) else _words(node)


def _operand(node: ast.expr, rank: int) -> str:
    looser = isinstance(node, ast.BinOp) and _SIGNS.get(type(node.op), ("", 0))[1] < rank
    return f"({_words(node)})" if looser or isinstance(node, ast.BoolOp | ast.Compare) else _words(node)


def _test(left: ast.expr, sign: ast.cmpop, right: ast.expr) -> str:
    same = isinstance(sign, ast.Eq | ast.NotEq | ast.In | ast.NotIn)
    being, having = _TESTS.get(type(sign), _TESTS[ast.Eq])
    value = _words(right)
    match left, right:
        case ast.Name("round"), _ if type(sign) in _ROUNDS:
            return _ROUNDS[type(sign)].format(value)
        case ast.Name("active"), _ if same:
            return f"it {being.format('the turn of ' + value)}"
        case ast.BinOp(number, ast.Mod(), every), ast.Constant(0) if same:
            return f"{_operand(number, 2)} {being.format('a multiple of ' + _words(every))}"
        case ast.Attribute(owner, "side"), _ if same:
            whose = {"the side": "a friend", "the enemy": "an enemy"}.get(value, f"one of {value}")
            return f"{_words(owner)} {being.format(whose)}"
        case ast.Attribute(owner, key), _ if same and key in _BEING:
            return f"{_words(owner)} {being.format(_BEING[key].format(value))}"
        case ast.Attribute(owner, key), ast.Constant() if key in _COUNTED:
            things = _COUNTED[key] if value == "1" else _ATTRIBUTES.get(key, key)
            return f"{_words(owner)} {having.format(value)} {things}"
    return f"{_words(left)} {being.format(value)}"
