"""A designer's text, with the formulas in its {curly brackets} worked out."""

import re
from collections.abc import Callable

from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.context import FormulaContext
from hexwright.engine.language.formulas.values import NO_UNIT, NUMBER, SIDE, TRUTH, FormulaError, Scope
from hexwright.schema.base.data import KeyPath


def wording(
    formulas: FormulaContext, compiler: Compiler, text: str, rule: str, path: KeyPath
) -> Callable[[Scope], str]:
    parts = re.split(r"\{([^{}]*)\}", text)
    blanks = [
        (formulas.compile(compiler, part, "", rule, path), _kind(compiler, part)) for part in parts[1::2]
    ]

    def say(scope: Scope) -> str:
        words = parts.copy()
        words[1::2] = [_in_words(scope, kind, get(scope)) for get, kind in blanks]
        return "".join(words)

    return say


def _kind(compiler: Compiler, text: str) -> str:
    try:
        return compiler.kind_of(text)
    except (FormulaError, ArithmeticError, RecursionError):
        return NUMBER


def _in_words(scope: Scope, kind: str, value: object) -> str:
    if value is NO_UNIT or (kind == SIDE and value not in (0, 1)):
        return "nobody"
    if kind == SIDE and isinstance(value, int):
        return scope.game.setup.sides[value].title
    if isinstance(value, Piece):
        return f"{value.name} at {scope.game.grid.label(scope.place_of(value))}"
    if kind == TRUTH:
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)
