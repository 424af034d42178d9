"""A designer's text, with the formulas in its {curly brackets} worked out."""

import re
from collections.abc import Callable
from typing import Any

from hexwright.engine.base.words import listed
from hexwright.engine.board.grid import members
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.view import marker_of
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.context import FormulaContext
from hexwright.engine.language.formulas.values import DICE, HEX, HEXES, NO_UNIT, SIDE, TRUTH, UNITS, Scope
from hexwright.schema.base.data import KeyPath


def wording(
    formulas: FormulaContext, compiler: Compiler, text: str, rule: str, path: KeyPath
) -> Callable[[Scope], str]:
    parts = re.split(r"\{([^{}]*)\}", text)
    blanks = [
        (formulas.compile(compiler, part, "", rule, path), compiler.kind_of(part)) for part in parts[1::2]
    ]

    def say(scope: Scope) -> str:
        words = parts.copy()
        words[1::2] = [in_words(scope, kind, get(scope)) for get, kind in blanks]
        return "".join(words)

    return say


def in_words(scope: Scope, kind: str, value: Any) -> str:
    if value is NO_UNIT or (kind == SIDE and value not in (0, 1)):
        return "nobody"
    if kind == SIDE and isinstance(value, int):
        return scope.game.setup.sides[value].title
    if isinstance(value, Piece):
        return f"{(marker_of(value) if value.hidden else value).name} at {scope.game.grid.label(scope.place_of(value))}"
    if kind in (HEX, HEXES):
        return listed(map(scope.game.grid.label, members(value) if kind == HEXES else (value,))) or "no hex"
    if kind == UNITS:
        return listed(in_words(scope, "", scope.piece(unit)) for unit in value) or "nobody"
    if kind == DICE:
        return ", ".join(value) or "nothing"
    if kind == "card":
        return scope.game.setup.rules.name_of("cards", value)
    if kind == TRUTH:
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)
