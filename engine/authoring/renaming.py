"""Renaming a side or zone, in the house rules and their formulas too."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from hexwright.engine.core import plugins
from hexwright.engine.language.formulas import vocabulary
from hexwright.schema.base.codecs import Codec, ListOf, MapOf
from hexwright.schema.base.data import Data, freeze, thaw
from hexwright.schema.base.records import PartOf, RecordOf, changed, fields_of
from hexwright.schema.catalog.layers import readable_variant
from hexwright.schema.catalog.rulebook import SEAMS, rules_for
from hexwright.schema.edits.keyed import rename_id
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.scripts import Formula
from hexwright.schema.model.variants import Parameter, VariantUse

_TOKEN = re.compile(r"""["“][^"”]*["”]|['‘][^'’]*['’]|[.$]\w+|\w+(?:-\w+)*|[(),]""")
_QUOTES = "\"“”'‘’"
_WITH_BLANKS = ("say", "ask")
"""Texts in which a formula may stand in {curly brackets}."""


def rename(scenario: Scenario, kind: Literal["side", "zone"], position: int, new: str) -> Scenario:
    """Give a side or zone another id. Rules in a file of their own are reached only by their parameters."""
    result = rename_id(scenario, kind, position, new)
    old, things = getattr(scenario, f"{kind}s")[position].id, getattr(result, f"{kind}s")
    if not old or any(thing.id == old for thing in things):
        return result
    renamer = _Renamer(kind, old, things[position].id, rules_for(scenario))
    variants = tuple(renamer.variant(use, scenario.folder) for use in result.variants)
    edits = {"rules": renamer.rules(result.rules), "variants": variants}
    return changed(result, **{key: value for key, value in edits.items() if value != getattr(result, key)})


def _spelling(word: str) -> str:
    return "-".join(word.strip(_QUOTES).lower().replace("_", " ").split())


@dataclass(frozen=True)
class _Renamer:
    kind: str
    old: str
    new: str
    in_force: Rules

    def variant(self, use: VariantUse, folder: str) -> VariantUse:
        if (variant := readable_variant(use, folder)) is None:
            return use
        if use.embedded:
            parameters = {
                name: changed(each, default=self._setting(each, each.default))
                for name, each in variant.parameters.items()
            }
            variant = changed(variant, rules=self.rules(variant.rules), parameters=freeze(parameters))
            use = use if variant == use.embedded else changed(use, embedded=variant)
        settings = dict(use.settings)
        for name, value in variant.values(use.settings).items():
            if (after := self._setting(variant.parameters[name], value)) != value:
                settings[name] = after
        return use if settings == dict(use.settings) else changed(use, settings=freeze(settings))

    def _setting(self, parameter: Parameter, value: Data) -> Data:
        return self._within(value, parameter.codec, parameter.type)

    def rules(self, rules: Mapping[str, Data]) -> Data:
        data = self._within(thaw(rules), RecordOf(Rules))
        for seam in SEAMS:
            if isinstance(choice := data.get(seam), dict) and "with" in choice:
                try:
                    part = plugins.load(seam, choice.get("use") or getattr(self.in_force, seam).use)
                except plugins.PluginError:
                    continue
                choice["with"] = self._within(choice["with"], RecordOf(part.Settings))
        return freeze(data)

    def _within(self, data: Data, codec: Codec, refers: str = "", key: str = "") -> Data:
        if isinstance(codec, RecordOf | PartOf) and isinstance(data, dict):
            fields = fields_of(codec.kind)
            return data | {
                name: self._within(value, field.codec, field.spec.refers, name)
                for name, value in data.items()
                if (field := fields.get(name))
            }
        if isinstance(codec, MapOf) and isinstance(data, dict):
            return {name: self._within(value, codec.value) for name, value in data.items()}
        if isinstance(codec, ListOf) and isinstance(data, list):
            return [self._within(item, codec.item, refers) for item in data]
        if not isinstance(data, str):
            return data
        if isinstance(codec, Formula):
            return self._formula(data)
        if key in _WITH_BLANKS:
            return re.sub(r"\{[^{}]*\}", lambda blank: self._formula(blank[0]), data)
        return self.new if refers == self.kind and data == self.old else data

    def _formula(self, text: str) -> str:
        """The same text, but for the name. A side and a zone may share one, so its place must suit its kind."""
        brackets: list[list[str]] = []
        """For each open bracket, the kinds of the arguments still to come."""
        previous = ""

        def renamed(match: re.Match[str]) -> str:
            nonlocal previous
            token, before, previous = match[0], previous, match[0]
            if token == "(":
                function = vocabulary.FUNCTIONS.get(_spelling(before).replace("-", "_"))
                brackets.append(list(function.takes) if function else [])
            elif token == ")":
                del brackets[-1:]
            elif token == "," and brackets:
                del brackets[-1][:1]
            elif _spelling(token) == _spelling(self.old):
                wanted = brackets[-1][0] if brackets and brackets[-1] else ""
                if self._suits(wanted):
                    return f"'{self.new}'" if self.new[:1].isdigit() else self.new
            return token

        return _TOKEN.sub(renamed, text)

    def _suits(self, wanted: str) -> bool:
        if self.kind == "zone":
            return wanted == "zone"
        # In a formula `first` is whoever moves first, even if a side is called that.
        reserved = self.old in vocabulary.ALWAYS or self.old in vocabulary.SOMETIMES
        return not reserved and wanted not in ("zone", "ground", "section")
