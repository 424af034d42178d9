"""The first pass of validation: does the data have the shape that the JSON Schema gives?"""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from hexwright.schema.base.data import Data, KeyPath, value_at
from hexwright.schema.base.hexes import Hex, parse_label
from hexwright.schema.base.problems import COMMA_HINT, Fix, Problem, likely, quoted, suggestion
from hexwright.schema.base.records import record_schema
from hexwright.schema.catalog.documents import KINDS

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPE_WORDS = {
    "string": "a word or a line of text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a set of “key: value” pairs",
}


@cache
def json_schema(kind: str) -> dict[str, Any]:
    """The JSON Schema of a kind of file. The copies in `json/` are written from this."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Hexwright {kind}",
        "description": f"A {kind} file of Hexwright, in the tidy form that it saves.",
        **record_schema(KINDS[kind]),
    }


def structure_problems(data: Data, schema: dict[str, Any]) -> list[Problem]:
    """Every place where the data does not fit the schema."""
    # Slow to import, and the window should be up before the first check.
    from jsonschema import Draft202012Validator

    found: dict[tuple[KeyPath, str], Problem] = {}
    for error in Draft202012Validator(schema).iter_errors(data):
        for problem in _problems(error, data):
            found.setdefault((problem.path, problem.code), problem)
    return list(found.values())


def _problems(error: "ValidationError", data: Data) -> Iterator[Problem]:
    path: KeyPath = tuple(error.absolute_path)
    schema: Any = error.schema
    value: Data = error.instance
    place = _hex_near(data, path)
    if error.validator == "additionalProperties":
        for key in (key for key in value if key not in schema["properties"]):
            guess = likely(key, schema["properties"].keys() - value.keys())
            hint = f"Did you mean “{guess}”?" if guess else "It is kept, and has no effect."
            if value[key] is None:
                guess, hint = None, f"{hint} {COMMA_HINT}"
            fix = Fix(f"Change it to “{guess}”", (*path, key), rename=guess) if guess else None
            message = f"Unknown key {quoted(key)} in {_described(path)}. {hint}"
            yield Problem("warning", "unknown-key", message, (*path, key), place, fix=fix)
    elif error.validator == "required":
        for key in (key for key in schema["required"] if key not in value):
            message = f"“{key}” is missing from {_described(path)}."
            fix = Fix("Remove the entry", path) if path else None
            yield Problem("error", "missing-key", message, (*path, key), place, fix=fix)
    else:
        message = f"{_capital(_described(path))} {_complaint(value, schema)}"
        guess = likely(str(value), map(str, schema.get("enum", ())))
        fix = Fix(f"Change it to “{guess}”", path, guess) if guess else Fix("Remove it", path)
        yield Problem("error", "bad-value", message, path, place, fix=fix)


def _complaint(value: Data, schema: dict[str, Any]) -> str:
    given = "a list" if isinstance(value, list) else "a mapping" if isinstance(value, dict) else quoted(value)
    if "enum" in schema:
        return f"cannot be {given}. {suggestion(str(value), map(str, schema['enum']))}"
    if "x-expects" in schema:
        words = value if isinstance(value, list) else re.split(r"[\s,;]+", str(value))
        wrong = [word for word in words if not re.match(schema["pattern"], str(word).upper())]
        culprit = quoted(wrong[0]) if 0 < len(wrong) < len(words) else given
        return f"must be {schema['x-expects']}, not {culprit}."
    kind = schema.get("type", "string")
    wanted = _TYPE_WORDS[kind[0] if isinstance(kind, list) else kind]
    if "minimum" in schema and "maximum" in schema:
        wanted += f" from {schema['minimum']} to {schema['maximum']}"
    if "maxItems" in schema and isinstance(value, list):
        return f"has {len(value):,} entries. The limit is {schema['maxItems']:,}."
    return f"must be {wanted}, not {'empty' if value is None else given}."


def _described(path: KeyPath) -> str:
    """A path in words: `“figures” of entry 3 of “units”`."""
    steps = [f"entry {step + 1}" if isinstance(step, int) else quoted(step) for step in path[-3:]]
    return " of ".join(reversed(steps)) or "the file"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _hex_near(data: Data, path: KeyPath) -> Hex | None:
    at = value_at(data, (*path[:2], "at"))
    short = value_at(data, ("board", "first_row")) == "short"
    return parse_label(at.partition(" ")[0], first_row_short=short) if isinstance(at, str) else None
