"""From a formula as a person types it to a syntax tree."""

import ast
import keyword
import re
import warnings
from collections.abc import Callable

from hexwright.engine.language.formulas.values import FormulaError
from hexwright.schema.base.problems import COMMA_HINT

LONGEST = 600
"""Characters in one formula."""

_SIGNS = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\n": " ", "\xa0": " "})
_OPERATORS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")
_HYPHENATED = re.compile(r"(?<!\w)[^\W\d]\w*(?:-\w+)+")
_SPECIAL = {*keyword.kwlist, "true", "false", "yes", "no"}
_PYTHONS = sorted(set(keyword.kwlist) - {"and", "or", "not", "in", "is", "if", "else"})
"""Words that Python's parser keeps for itself, and a designer may use as names: `class`, `pass`."""
_REWRITES = (
    (rf"\b({'|'.join(_PYTHONS)})\b", r"\1_"),
    (r"&&?", " and "),
    (r"\|\|?", " or "),
    (r"!(?!=)", " not "),
    (r"=>", ">="),
    (r"=<", "<="),
    (r"\bis\s+not\b|<>", "!="),
    (r"\bis\b|(?<![=!<>])=(?!=)", "=="),
    (r"\^", "**"),
    (r"(?<![\w.])0+(?=[0-9])", ""),
    (r"\b(true|yes)\b", "True"),
    (r"\b(false|no)\b", "False"),
)


def _joined(token: str, is_name: Callable[[str], bool]) -> str:
    """A hyphen is part of a name, where there is such a name. Elsewhere it is a minus sign."""
    parts = token.split("-")
    for count in range(len(parts), 1, -1):
        # Such as a zone of some scenario, `no-mans-land`, in a variant that is checked by itself.
        no_sum = _SPECIAL.intersection(parts[:count]) and not is_name(parts[0])
        if is_name(name := "_".join(parts[:count])) or no_sum:
            return name + "".join(["-", _joined("-".join(parts[count:]), is_name)] * (count < len(parts)))
    return f"{parts[0]}-{_joined('-'.join(parts[1:]), is_name)}" if len(parts) > 1 else token


def _as_python(code: str, is_name: Callable[[str], bool]) -> str:
    code = _HYPHENATED.sub(lambda match: _joined(match[0], is_name), code.translate(_OPERATORS).lower())
    if "#" in code:
        raise FormulaError("A formula cannot hold a # sign.")
    if placeholder := re.search(r"\$\w*", code):
        raise FormulaError(f"There is no parameter called “{placeholder[0]}”.")
    for pattern, replacement in _REWRITES:
        code = re.sub(pattern, replacement, code)
    return code


def parse(text: str, is_name: Callable[[str], bool]) -> ast.expr:
    """`is_name` says whether a word, spelt with underscores for its hyphens, names anything."""
    if len(text) > LONGEST:
        raise FormulaError(f"It is longer than the limit of {LONGEST} characters.")
    parts = _QUOTED.split(text.translate(_SIGNS).strip())
    code = "".join(part if index % 2 else _as_python(part, is_name) for index, part in enumerate(parts))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError(_why_unreadable(code)) from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id.removesuffix("_") in _PYTHONS:
            node.id = node.id[:-1]
        elif isinstance(node, ast.Attribute) and node.attr.removesuffix("_") in _PYTHONS:
            node.attr = node.attr[:-1]
    return tree


def _why_unreadable(code: str) -> str:
    if code.count("(") > code.count(")"):
        return f"Its brackets do not pair up. {COMMA_HINT}"
    if code.count("(") < code.count(")"):
        return "Its brackets do not pair up."
    if dice := re.search(r"\b([0-9]+)d6\b", code):
        return f"Dice are written roll({dice[1]})."
    if re.search(r"\b[0-9]+[a-z]", code):
        return "It cannot be read. A name that starts with a digit goes in quotation marks."
    return "It cannot be read. Is a sign, a comma or a quotation mark missing?"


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
