"""Variants: named changes to the rules, with parameters."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from hexwright.schema.base import codecs
from hexwright.schema.base.data import EMPTY, Data, KeyPath, freeze
from hexwright.schema.base.records import PartOf, Record, entry, record
from hexwright.schema.model.effects import MOST
from hexwright.schema.model.rules import Rules, RulesFile
from hexwright.schema.model.scripts import Formula

PLACEHOLDER = re.compile(r"\$([A-Za-z_][A-Za-z0-9_]*)")
_IN_PROSE = re.compile(r"\{\s*\$?([A-Za-z_][\w-]*)\s*\}|" + PLACEHOLDER.pattern)
_SOMETIMES = re.compile(r"\[(if|unless) (\w+): ([^\[\]]*)\]")
_REFERRING = ("side", "zone", "group", "unit", "badge")
_PARAGRAPH = (("paragraphs", "name"), ("paragraphs", "text"))


@record
class Parameter(Record):
    name: str = entry("", "Its name in the form.")
    description: str = entry("", "What it decides.")
    type: Literal[
        "number", "yes-no", "choice", "text", "formula", "side", "zone", "group", "unit", "badge"
    ] = entry("number", "The kind of value that it takes.")
    default: Data = entry(None, "Its value where a scenario gives none.", required=True)
    lowest: int = entry(0, "For a number: the least.", key="min", title="Lowest", low=-MOST, high=MOST)
    highest: int = entry(99, "For a number: the most.", key="max", title="Highest", low=-MOST, high=MOST)
    choices: tuple[str, ...] = entry((), "For a choice: the words that it can be.", refers="id")

    @property
    def codec(self) -> codecs.Codec:
        kinds: dict[str, codecs.Codec] = {
            "number": codecs.Number(self.lowest, self.highest),
            "yes-no": codecs.YesNo(),
            "choice": codecs.OneOf(self.choices),
            "text": codecs.Text(),
            "formula": Formula(),
        }
        return kinds.get(self.type, codecs.Name())

    def tidy(self, value: Data) -> Data:
        """A value in its tidy form. Raises `Unreadable` if it is not one that this parameter takes."""
        return self.codec.write(self.codec.read(value, codecs.Context()))


@dataclass(frozen=True)
class _Changes(PartOf):
    """Part of the rules, in which `$name` may stand for any single value."""

    def schema(self) -> dict[str, Any]:
        return _or_placeholder(super().schema())


def _or_placeholder(schema: dict[str, Any]) -> dict[str, Any]:
    inner: dict[str, Any] = {
        key: _or_placeholder(schema[key]) for key in ("items", "additionalProperties") if schema.get(key)
    }
    if "properties" in schema:
        inner["properties"] = {key: _or_placeholder(value) for key, value in schema["properties"].items()}
        inner["x-record"] = f"{schema['x-record']}InVariant"
    if inner or not schema:
        return {**schema, **inner}
    about: dict[str, Any] = {key: schema[key] for key in ("title", "description") if key in schema}
    limits = {key: value for key, value in schema.items() if key not in about}
    return {**about, "if": {"type": "string", "pattern": r"^\$"}, "else": limits}


@record
class Variant(RulesFile):
    kind: Literal["variant"] = entry("variant", "What the file holds.", always=True)
    applies_to: tuple[str, ...] = entry(
        (), "The rulesets that it is for, with those that extend them. Left out, any.", refers="ruleset"
    )
    needs: Mapping[str, str] = entry(
        EMPTY, "The `command`, `combat` or `victory` that it works only with, such as `command: cards`."
    )
    parameters: Mapping[str, Parameter] = entry(
        EMPTY, "What a scenario can set, by name. In the rules, `$name` stands for the value."
    )
    rules: Mapping[str, Data] = entry(EMPTY, "What it changes.", codec=_Changes(Rules))

    @property
    def title(self) -> str:
        return self.name or self.id

    def values(self, given: Mapping[str, Data]) -> dict[str, Data]:
        """Every parameter's value: the one given if it is allowed, or else the default."""
        found = {}
        for name, parameter in self.parameters.items():
            for value in (given.get(name), parameter.default):
                try:
                    found[name] = parameter.tidy(value)
                    break
                except codecs.Unreadable:
                    continue
        return found

    def tidy(self, given: Mapping[str, Data]) -> dict[str, Data]:
        """Values in their tidy form, such as 5 for "5". Those that are not allowed stay as they are."""
        found = dict(given)
        for name in given.keys() & self.parameters.keys():
            with contextlib.suppress(codecs.Unreadable):
                found[name] = self.parameters[name].tidy(given[name])
        return found

    def changes(self, given: Mapping[str, Data]) -> Mapping[str, Data]:
        """Its rules with the parameters filled in."""
        values = self.values(given)

        def in_text(match: re.Match[str]) -> str:
            if match[1] not in values:
                return match[0]
            text = codecs.as_text(values[match[1]])
            return f"({text})" if self.parameters[match[1]].type == "formula" else text

        def in_prose(match: re.Match[str]) -> str:
            """A name or a formula stays in brackets, to be put into words once the scenario is known."""
            if (name := match[1] or match[2]) not in values:
                return match[0]
            kind, text = self.parameters[name].type, codecs.as_text(values[name])
            text = ("no", "yes")[bool(values[name])] if kind == "yes-no" else text
            return (
                f"{{({text})}}"
                if kind == "formula"
                else f"{{{kind}: {text}}}"
                if kind in _REFERRING
                else text
            )

        def if_due(match: re.Match[str]) -> str:
            return (
                match[3] * (bool(values[match[2]]) == (match[1] == "if")) if match[2] in values else match[0]
            )

        def filled(data: Data, path: KeyPath = ()) -> Data:
            if isinstance(data, Mapping):
                return {key: filled(value, (*path, key)) for key, value in data.items()}
            if isinstance(data, tuple | list):
                return [filled(item, (*path, number)) for number, item in enumerate(data)]
            if isinstance(data, str) and (path[-1:] == ("description",) or path[::2] in _PARAGRAPH):
                return _IN_PROSE.sub(in_prose, _SOMETIMES.sub(if_due, data))
            if isinstance(data, str) and (whole := PLACEHOLDER.fullmatch(data.strip())):
                return values.get(whole[1], data)
            return PLACEHOLDER.sub(in_text, data) if isinstance(data, str) else data

        changes: Mapping[str, Data] = freeze(PartOf(Rules).read(filled(self.rules), codecs.Context()))
        return changes

    def form(self) -> dict[str, Any]:
        """The JSON Schema of its parameters' values."""
        properties = {
            name: {
                "title": parameter.name or name.replace("_", " ").capitalize(),
                "description": parameter.description,
                "default": self.values({}).get(name),
                **parameter.codec.schema(),
                **({"x-refers": parameter.type} if parameter.type in _REFERRING else {}),
            }
            for name, parameter in self.parameters.items()
        }
        return {"type": "object", "properties": properties, "additionalProperties": False}


@record
class VariantUse(Record):
    shorthand = "use"

    use: str = entry("", "A bundled or installed variant's id, or the path of its file.", refers="variant")
    settings: Mapping[str, Data] = entry(EMPTY, "Values for its parameters, by name.", key="with")
    enabled: bool = entry(True, "False switches it off and keeps its settings.")
    embedded: Variant | None = entry(None, "The variant itself, where it lives in this file.")

    @property
    def id(self) -> str:
        return self.embedded.id if self.embedded else self.use
