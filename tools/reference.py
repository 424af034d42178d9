"""Writes the manual's file reference from what the JSON Schemas are made of: `python tools/reference.py`."""

import re
from collections.abc import Iterator
from pathlib import Path

from hexwright.editor.dialogs.manual.pages import anchor_of
from hexwright.engine.core import plugins
from hexwright.schema.base.codecs import Codec, ListOf, MapOf
from hexwright.schema.base.records import Field, PartOf, Record, RecordOf, fields_of
from hexwright.schema.catalog.documents import KINDS
from hexwright.schema.catalog.rulebook import SEAMS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"

_INTRODUCTION = """# File reference

Every key of a [scenario](#scenario), a [variant](#variant), a [ruleset](#ruleset), a [campaign](#campaign) and a pack's
[manifest](#manifest). A key in bold must be given. For how the files are laid out, see
[the scenario file](scenario-file.md) and [variants](rule-language.md). What each command system, combat model and
victory rule takes under `with` is at the end.

`hexwright schema KIND` prints the same as a JSON Schema. `tools/reference.py` writes this page."""
_WORDS = {"string": "text", "boolean": "true or false", "array": "a list"}


def _title(kind: type[Record]) -> str:
    return re.sub(r"(?<=.)([A-Z])", r" \1", kind.__name__).capitalize()


def _takes(codec: Codec, found: list[type[Record]]) -> str:
    """What a value is, in words. The records that it holds are added to `found`."""
    if isinstance(codec, RecordOf | PartOf):
        found += [codec.kind] * (codec.kind not in found)
        return f"[{_title(codec.kind)}](#{anchor_of(_title(codec.kind))})"
    if isinstance(codec, ListOf):
        return f"list: {_takes(codec.item, found)}"
    if isinstance(codec, MapOf):
        return f"by name: {_takes(codec.value, found)}"
    schema = codec.schema()
    if "enum" in schema:
        return ", ".join(f"`{word}`" for word in schema["enum"])
    if schema.get("minimum", 0) == schema.get("maximum"):
        return str(schema["minimum"])
    if "minimum" in schema:
        return f"{schema['minimum']:,} to {schema['maximum']:,}".replace("-", "−")
    if "x-formula" in schema:
        return "[formula](rule-language.md#formulas)"
    return str(schema.get("x-expects") or _WORDS.get(str(schema.get("type")), "any"))


def _row(field: Field, found: list[type[Record]]) -> str:
    schema = field.schema()
    key = f"**`{field.key}`**" if field.spec.required else f"`{field.key}`"
    usual = f"`{str(schema['default']).lower()}`" if schema.get("default", "") != "" else ""
    takes = _takes(field.codec, found)
    if "x-refers" in schema:
        takes = takes.replace("text", f"{schema['x-refers']} id")
    return f"| {key} | {takes} | {usual} | {field.spec.description} |"


def _section(title: str, kind: type[Record], found: list[type[Record]]) -> Iterator[str]:
    yield f"\n## {title}\n"
    if kind.shorthand:
        yield f"A bare word stands for `{kind.shorthand}`.\n"
    yield "| Key | Takes | Left out | Meaning |\n|---|---|---|---|"
    yield from (_row(field, found) for field in fields_of(kind).values())


def built_in_settings() -> dict[str, type[Record]]:
    """What each built-in command system, combat model and victory rule takes under `with`."""
    parts = {f"{seam}: {name}": plugins.load(seam, name) for seam in SEAMS for name in plugins.names(seam)}
    return {name: part.Settings for name, part in parts.items() if part.__module__.startswith("hexwright.")}


def _lines() -> Iterator[str]:
    yield _INTRODUCTION
    found = list(KINDS.values())
    settings = [
        line
        for name, kind in built_in_settings().items()
        if fields_of(kind)
        for line in _section(f"Settings of {name}", kind, found)
    ]
    for kind in found:
        yield from _section(_title(kind), kind, found)
    yield from settings


def reference() -> str:
    return "\n".join(_lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
