"""Renaming a side, a zone, a counter, a marker or the like, in the house rules and their formulas too."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from hexwright.engine.core import plugins
from hexwright.engine.language.formulas import places, vocabulary
from hexwright.engine.language.formulas.values import DICE, HEXES, SIDE
from hexwright.engine.language.names import known_names
from hexwright.schema.base.codecs import Codec, ListOf, MapOf
from hexwright.schema.base.data import Data, freeze, thaw, value_at
from hexwright.schema.base.records import PartOf, RecordOf, changed, fields_of, read_record, write_record
from hexwright.schema.catalog.layers import readable_variant
from hexwright.schema.catalog.rulebook import SEAMS, rules_for
from hexwright.schema.edits.keyed import rename_id, retargeted
from hexwright.schema.model.examples import Example
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.scripts import Formula
from hexwright.schema.model.variants import Parameter, VariantUse

_TOKEN = re.compile(r"""["“][^"”]*["”]|['‘][^'’]*['’]|[.$]\w+|\w+(?:-\w+)*|[(),\[\]]|[=!]=""")
_QUOTES = "\"“”'‘’"
_WITH_BLANKS = ("say", "ask", "text")
"""Texts in which a formula may stand in {curly brackets}."""
_WANTED = {"at": HEXES, "move_to": HEXES, "for_each": HEXES, "among": HEXES, "for": SIDE, "side": SIDE}
"""What a bare name is, as the whole formula of a key."""
_ATTRIBUTES = {**vocabulary.OF_A_CARD, **places.OF_A_HEX, **vocabulary.OF_A_SIDE, **vocabulary.OF_A_UNIT}
RENAMED_TABLES = {
    "dice": "die",
    "paragraphs": "paragraph",
    **{
        f"{kind}s": kind
        for kind in ("counter", "marker", "script", "table", "choice", "deck", "card", "trigger", "modifier")
    },
}
"""The tables whose entries can be given another id, and what refers to each by."""


def rename(scenario: Scenario, kind: Literal["side", "zone"], position: int, new: str) -> Scenario:
    """Give a side or zone another id. Rules in a file of their own are reached only by their parameters."""
    result = rename_id(scenario, kind, position, new)
    old, things = getattr(scenario, f"{kind}s")[position].id, getattr(result, f"{kind}s")
    if not old or any(thing.id == old for thing in things):
        return result
    return _Renamer(kind, old, things[position].id, scenario).everywhere(result)


def rename_entry(scenario: Scenario, table: str, old: str, new: str) -> Scenario:
    """Give an entry of one of the `RENAMED_TABLES` another id, in the scenario and its embedded variants."""
    kind = RENAMED_TABLES[table]
    renamer = _Renamer(kind, old, new, scenario, table)
    return scenario if old == new else renamer.everywhere(retargeted(scenario, kind, old, new))


def _spelling(word: str) -> str:
    return "-".join(word.strip(_QUOTES).lower().replace("_", " ").split())


@dataclass(frozen=True)
class _Renamer:
    kind: str
    old: str
    new: str
    before: Scenario
    table: str = ""

    @cached_property
    def in_force(self) -> Rules:
        return rules_for(self.before)

    def everywhere(self, scenario: Scenario) -> Scenario:
        variants = tuple(self.variant(use, scenario.folder) for use in scenario.variants)
        edits = {"rules": self.rules(scenario.rules), "variants": variants}
        return changed(
            scenario, **{key: each for key, each in edits.items() if each != getattr(scenario, key)}
        )

    def variant(self, use: VariantUse, folder: str) -> VariantUse:
        if (variant := readable_variant(use, folder)) is None:
            return use
        if use.embedded:
            parameters = {
                name: changed(each, default=self._setting(each, each.default))
                for name, each in variant.parameters.items()
            }
            variant = changed(variant, rules=self.rules(variant.rules), parameters=freeze(parameters))
            if self.table and variant.examples:
                variant = changed(variant, examples=tuple(map(self._example, variant.examples)))
            use = use if variant == use.embedded else changed(use, embedded=variant)
        settings = dict(use.settings)
        for name, value in variant.values(use.settings).items():
            if (after := self._setting(variant.parameters[name], value)) != value:
                settings[name] = after
        return use if settings == dict(use.settings) else changed(use, settings=freeze(settings))

    def _example(self, example: Example) -> Example:
        """It has sides and zones of its own, but the variant's counters, markers and cards."""
        data = self._within(write_record(example), RecordOf(Example))
        card = re.compile(rf"(?<![\w-]){re.escape(self.old)}(?![\w-])")
        for key in {"do", "refused"} & data.keys() if self.kind == "card" else ():
            data[key] = [card.sub(self.new, action) for action in data[key]]
        return read_record(Example, data)

    def _setting(self, parameter: Parameter, value: Data) -> Data:
        return self._within(value, parameter.codec, "" if self.table else parameter.type)

    def rules(self, rules: Mapping[str, Data]) -> Data:
        data = self._within(thaw(rules), RecordOf(Rules))
        if isinstance(entries := data.get(self.table), dict):
            data[self.table] = {
                self.new if key == self.old else key: (
                    entry | {"extends": self.new} if value_at(entry, ("extends",)) == self.old else entry
                )
                for key, entry in entries.items()
            }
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
            return {
                name: self._within(value, codec.value, "card" * (key == "hands"))
                for name, value in data.items()
            }
        if isinstance(codec, ListOf) and isinstance(data, list):
            return [self._within(item, codec.item, refers, key) for item in data]
        if not isinstance(data, str):
            return data
        if isinstance(codec, Formula):
            return self._formula(data, key)
        if key == "covers" and self.table and data in (self.old, f"{self.table}.{self.old}"):
            return data.removesuffix(self.old) + self.new
        if key in _WITH_BLANKS:
            return re.sub(r"\{[^{}]*\}", lambda blank: self._formula(blank[0]), data)
        return self.new if refers == self.kind and data == self.old else data

    def _formula(self, text: str, key: str = "") -> str:
        """The same text, but for the name. Things of two kinds may share one, so its place must suit its kind."""
        if key == "at" and self.kind == "zone" and _spelling(text) == _spelling(self.old):
            return self.new
        brackets: list[list[str]] = [[_WANTED.get(key, "") if _TOKEN.fullmatch(text.strip()) else ""]]
        """For the whole and each open bracket, the kinds of the arguments still to come."""
        previous = compared = ""

        def renamed(match: re.Match[str]) -> str:
            nonlocal previous, compared
            token, before, previous = match[0], previous, match[0]
            wanted = compared or next(iter(brackets[-1]), "")
            compared = ""
            if token == "(":
                function = vocabulary.FUNCTIONS.get(_spelling(before).replace("-", "_"))
                brackets.append(list(function.takes) if function else [])
            elif token == "[":
                brackets.append([wanted] * text.count(",") + [wanted])
            elif token in (")", "]"):
                del brackets[max(1, len(brackets) - 1) :]
            elif token == ",":
                del brackets[-1][:1]
            elif token in ("==", "!=", "in", "is"):
                word = _ATTRIBUTES.get(before[1:]) if before[:1] == "." else vocabulary.SOMETIMES.get(before)
                compared = word.kind if word and word.kind not in ("unit", "hex") else HEXES * (token == "in")
            elif token[0] == "." and self._is_counted(True) and _spelling(token[1:]) == _spelling(self.old):
                return f".{self.new.replace('-', '_')}"
            elif _spelling(token) == _spelling(self.old) and self._suits(wanted):
                return f"'{self.new}'" if self.new[:1].isdigit() else self.new
            return token

        return _TOKEN.sub(renamed, text)

    def _is_counted(self, after_a_dot: bool) -> bool:
        """Whether formulas know it as a number: by itself for the game's, or else as `unit.name` or the like."""
        entry = (
            getattr(self.in_force, self.table).get(self.old)
            if self.table in ("counters", "markers")
            else None
        )
        return entry is not None and (entry.per != "game") == after_a_dot

    def _suits(self, wanted: str) -> bool:
        known = known_names(self.before, self.in_force)
        # In a formula `first` is whoever moves first, even if a side is called that.
        reserved = self.old in vocabulary.ALWAYS or self.old in vocabulary.SOMETIMES
        if wanted in (*known, "section", "unit type", HEXES, DICE) and wanted != "unit":
            return self.kind == {HEXES: "zone"}.get(wanted, wanted) and not (reserved and self.kind == "side")
        if self.kind == "zone":
            is_shared = any(self.old in names for kind, names in known.items() if kind != "zone")
            return not (reserved or is_shared)
        return not reserved and (self.kind == "side" or self._is_counted(False))
