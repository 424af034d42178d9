"""A condition with its values filled in, for a designer who asks why it is true or false."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.language.effects.templates import in_words
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.reading import parse
from hexwright.engine.language.formulas.values import TRUTH, FormulaError, Scope


class Part(NamedTuple):
    """One of the parts of a condition that `and` joins."""

    text: str
    holds: bool | None
    """None where it could not be told."""
    values: tuple[tuple[str, str], ...] = ()
    """Each thing that it reads, with its value in words."""
    words: str = ""
    """The text in plain English, where it is known whose rule it is."""

    @property
    def found(self) -> str:
        """`distance is 2, target.type is armor`."""
        return ", ".join(f"{name} is {value}" for name, value in self.values)


def filled(compiler: Compiler, text: str, scope: Scope) -> list[Part]:
    """Raises `FormulaError`. The game is left as it is, and a roll shows what the game itself would roll."""
    parts, scope = [], _on_a_copy(scope)
    for node in _conjuncts(parse(text, compiler._is_name)):
        values = dict(_values(compiler, node, scope))
        try:
            holds: bool | None = bool(compiler.compile(ast.unparse(node), TRUTH, scope.rule)(scope))
        except BrokenRule:
            holds = None
        parts.append(Part(_spelt(compiler, node), holds, tuple(values.items())))
    return parts


def _on_a_copy(scope: Scope) -> Scope:
    return scope.paused().resumed(scope.game.copy())


def _conjuncts(node: ast.expr) -> list[ast.expr]:
    is_and = isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)
    return [each for part in getattr(node, "values", ()) for each in _conjuncts(part)] if is_and else [node]


def _values(compiler: Compiler, node: ast.AST, scope: Scope) -> Iterator[tuple[str, str]]:
    """The outermost names, attributes and calls. A word that only names a thing has no value to show."""
    if not isinstance(node, ast.Name | ast.Attribute | ast.Call):
        for child in ast.iter_child_nodes(node):
            yield from _values(compiler, child, scope)
        return
    text, quiet = ast.unparse(node), replace(compiler, seen=set())
    if kind := quiet.kind_of(text):
        try:
            value: Any = quiet.compile(text, "", scope.rule)(own := _on_a_copy(scope))
        except (FormulaError, BrokenRule):
            return
        words = str(bool(value)).lower() if kind == TRUTH else in_words(own, kind, value)
        if words.lower() != text:
            yield _spelt(compiler, node), words or "none"


def _spelt(compiler: Compiler, node: ast.AST) -> str:
    """As the designer would type it: the parser has put everything in small letters, and `_` for a hyphen."""
    names = {name.replace("-", "_"): name for known in compiler.known.values() for name in known}

    def spelt(match: re.Match[str]) -> str:
        word = match[0]
        return word.upper() if word in compiler.hexes else names.get(word, word.lower())

    return re.sub(r"\w+", spelt, ast.unparse(node))
