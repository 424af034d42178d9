"""The first pass of validation: does the data have the shape that the JSON Schema gives?"""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from hexwright.schema.base.codecs import Codec, Context, ListOf, MapOf, Unreadable
from hexwright.schema.base.data import Data, KeyPath, value_at
from hexwright.schema.base.hexes import Hex, parse_label
from hexwright.schema.base.problems import COMMA_HINT, Fix, Problem, likely, quoted, suggestion
from hexwright.schema.base.records import Field, PartOf, Record, RecordOf, fields_of, record_schema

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


def record_problems(data: Data, *kinds: type[Record]) -> list[Problem]:
    """Every place where the data does not fit a record's schema. It may have the keys of further `kinds` too."""
    if _has_tidy_fields(data, {key: field for kind in kinds[::-1] for key, field in fields_of(kind).items()}):
        return []
    schemas = [record_schema(kind) for kind in kinds]
    properties = {key: field for schema in schemas[::-1] for key, field in schema["properties"].items()}
    return structure_problems(data, schemas[0] | {"properties": properties})


def is_tidy(data: Data, codec: Codec) -> bool:
    """Whether the data is just as its codec would write it, and fits the codec's schema."""
    if isinstance(codec, RecordOf | PartOf):
        is_word = bool(codec.kind.shorthand) and isinstance(data, str)
        return is_word or _has_tidy_fields(data, fields_of(codec.kind))
    if isinstance(codec, ListOf):
        return isinstance(data, list) and all(is_tidy(item, codec.item) for item in data)
    if isinstance(codec, MapOf):
        return isinstance(data, dict) and all(is_tidy(item, codec.value) for item in data.values())
    try:
        tidy = codec.write(codec.read(data, Context()))
    except Unreadable:
        return False
    # Some codecs read any text, and leave its form to the schema.
    return tidy == data and bool(re.search(codec.schema().get("pattern", ""), str(data)))


def _has_tidy_fields(data: Data, fields: Mapping[str, Field]) -> bool:
    return (
        isinstance(data, dict)
        and all(key in fields and is_tidy(value, fields[key].codec) for key, value in data.items())
        and all(key in data for key, field in fields.items() if field.spec.required)
    )


def structure_problems(data: Data, schema: dict[str, Any]) -> list[Problem]:
    """Every place where the data does not fit the schema."""
    # Importing it is a quarter of a short command's time, so it waits until some data is not tidy.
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
        message = f"{_described(path)} {_what_is_wrong(value, schema)}"
        guess = likely(str(value), map(str, schema.get("enum", ())))
        fix = Fix(f"Change it to “{guess}”", path, guess) if guess else Fix("Remove it", path)
        yield Problem("error", "bad-value", message[0].upper() + message[1:], path, place, fix=fix)


def _what_is_wrong(value: Data, schema: dict[str, Any]) -> str:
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
    return f"must be {wanted}, not {'empty' if value is None else given}."


def _described(path: KeyPath) -> str:
    """A path in words: `“figures” of entry 3 of “units”`."""
    steps = [f"entry {step + 1}" if isinstance(step, int) else quoted(step) for step in path[-3:]]
    return " of ".join(reversed(steps)) or "the file"


def _hex_near(data: Data, path: KeyPath) -> Hex | None:
    at = value_at(data, (*path[:2], "at"))
    short = value_at(data, ("board", "first_row")) == "short"
    return parse_label(at.partition(" ")[0], first_row_short=short) if isinstance(at, str) else None
