"""From a formula as a person types it to a syntax tree."""

import ast
import re
import warnings

from hexwright.engine.formulas.values import FormulaError

LONGEST = 600
"""Characters in one formula."""

_SIGNS = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\n": " ", "\xa0": " "})
_OPERATORS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")
_REWRITES = (
    (r"\.class\b", ".class_"),
    (r"\bis\s+not\b|<>", "!="),
    (r"\bis\b|(?<![=!<>])=(?!=)", "=="),
    (r"\^", "**"),
    (r"(?<![\w.])0+(?=[0-9])", ""),
    (r"\b(true|yes)\b", "True"),
    (r"\b(false|no)\b", "False"),
)


def _as_python(code: str) -> str:
    code = code.translate(_OPERATORS).lower()
    if "#" in code:
        raise FormulaError("A formula cannot hold a # sign.")
    if placeholder := re.search(r"\$\w*", code):
        raise FormulaError(f"There is no parameter called “{placeholder[0]}”.")
    for pattern, replacement in _REWRITES:
        code = re.sub(pattern, replacement, code)
    return code


def parse(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise FormulaError(f"It is longer than the limit of {LONGEST} characters.")
    parts = _QUOTED.split(text.translate(_SIGNS).strip())
    code = "".join(part if index % 2 else _as_python(part) for index, part in enumerate(parts))
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if code.count("(") != code.count(")"):
            raise FormulaError("Its brackets do not pair up.") from None
        raise FormulaError("It cannot be read. Is a sign, a comma or a quotation mark missing?") from None


def as_word(node: ast.expr) -> str | None:
    """The name that some syntax spells, with or without quotation marks: `special-forces`."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        text = ast.unparse(node).replace(" - ", "-")
        return text if re.fullmatch(r"[^\W\d][\w-]*", text) else None
    return None
