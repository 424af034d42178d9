"""The published JSON Schemas, in which each record is defined once, under `$defs`."""

from typing import Any

from hexwright.schema.base.records import record_schema
from hexwright.schema.catalog.documents import KINDS, a_kind

_OF_THE_RECORD = ("type", "properties", "additionalProperties", "required")
"""The other keywords, such as `description`, are about the field that holds the record."""


def json_schema(kind: str) -> dict[str, Any]:
    """The JSON Schema of a kind of file. The copies in `json/` are written from this."""
    definitions: dict[str, Any] = {}
    root = _with_references(record_schema(KINDS[kind]), definitions)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Hexwright {kind}",
        "description": f"A{a_kind(kind)[1:]} file of Hexwright, in the tidy form that it saves.",
        **definitions.pop(root["$ref"].removeprefix("#/$defs/")),
        "$defs": dict(sorted(definitions.items())),
    }


def _with_references(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """The schema with a `$ref` in place of each record, which is added to `definitions`."""
    schema = schema | {
        key: _with_references(schema[key], definitions)
        for key in ("items", "additionalProperties")
        if schema.get(key)
    }
    if name := schema.pop("x-record", None):
        fields = schema["properties"].items()
        schema["properties"] = {key: _with_references(field, definitions) for key, field in fields}
        definitions[name] = {key: schema.pop(key) for key in _OF_THE_RECORD if key in schema}
        schema["$ref"] = f"#/$defs/{name}"
    return schema
