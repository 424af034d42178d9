"""The rules that are being edited: the scenario's own, or those of a variant that is embedded in it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from PySide6.QtCore import QObject, Signal

from hexwright.editor.modes.rules import probing
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.choices import PickerItem, choices_in, in_words
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.language.formulas.values import HEXES, NUMBER, TRUTH
from hexwright.engine.language.names import known_names
from hexwright.schema.base.data import EMPTY, Data, KeyPath, value_at
from hexwright.schema.base.problems import Problem
from hexwright.schema.catalog.layers import RulesLayer, layers_of
from hexwright.schema.catalog.rulebook import RULE_TABLES, TYPE_TABLES, rules_for
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario, blank_scenario
from hexwright.schema.model.variants import Variant

_OWN_VARIANT = "house-rules"
"""What the scenario's own rules become when an example is saved."""
_TABLES_OF = {"ground": ("terrain", "obstacles", "paths"), "strategy-card": ("strategy",), "die": ("dice",)}
_PARAMETER_TYPES = {"integer": "number", "boolean": "yes-no"}


def _own_variant(scenario: Scenario) -> int | None:
    ids = [use.embedded.id if use.embedded and use.enabled else "" for use in scenario.variants]
    return ids.index(_OWN_VARIANT) if _OWN_VARIANT in ids else None


class LayeredRules:
    """One value of the scenario, seen from the layer of rules that is being edited."""

    def __init__(self, scenario: Scenario, number: int | None) -> None:
        """`number` is an embedded variant's place in the list, or None for the scenario's own rules."""
        self.number = number
        self.variant: Variant | None = None if number is None else scenario.variants[number].embedded
        self.home: KeyPath = ("rules",) if number is None else ("variants", number, "embedded", "rules")
        self.own: Mapping[str, Data] = self.variant.rules if self.variant else scenario.rules
        self.scenario = scenario if number is None else set_at(scenario, (*self.home[:2], "enabled"), True)
        """With the variant that is being edited switched on."""

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.scenario)

    @cached_property
    def beneath(self) -> Rules:
        """What the layer's changes are laid over."""
        if self.number is None:
            return rules_for(replace(self.scenario, rules=EMPTY, variants=()))
        return rules_for(replace(self.scenario, variants=self.scenario.variants[: self.number]))

    @cached_property
    def parameters(self) -> Mapping[str, Data]:
        if self.variant is None or self.number is None:
            return EMPTY
        return self.variant.values(self.scenario.variants[self.number].settings)

    def filled(self, data: Data) -> Data:
        """Part of a rule, with the variant's parameters filled in."""
        if self.variant is None:
            return data
        return replace(self.variant, rules={"": data}).changes(self.parameters)[""]

    def parameters_for(self, schema: Mapping[str, Data]) -> dict[str, str]:
        """The titles of the variant's parameters that could stand in a field, by name."""
        if kind := schema.get("x-formula"):
            types = (
                {"formula", "number", "yes-no"}
                if kind in (NUMBER, TRUTH)
                else {kind, "zone" * (kind == HEXES)}
            )
        elif "enum" in schema:
            types = {"choice"}
        else:
            types = {schema.get("x-refers") or _PARAMETER_TYPES.get(str(schema.get("type")))}
        declared = self.variant.parameters if self.variant else {}
        return {name: each.name or in_words(name) for name, each in declared.items() if each.type in types}

    @cached_property
    def _above(self) -> list[RulesLayer]:
        layers = layers_of(self.scenario)
        return layers[[layer.written_at for layer in layers].index(self.home) + 1 :]

    def overriding_variant(self, path: KeyPath) -> RulesLayer | None:
        """The last variant that overrides a place in the rules."""
        return next((each for each in reversed(self._above) if value_at(each.rules, path) is not None), None)


class RulesController(QObject):
    """What every page works on. Whatever they change is an undo step of the document."""

    changed = Signal()
    """The rules, their problems or the layer being edited."""
    sought = Signal(object)
    """A key path in the scenario that the workbench should show."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.widget)
        self.shell = shell
        self._absent = self.document = Document(blank_scenario())
        self.stack = LayeredRules(self.document.scenario, None)

    def attach(self, document: Document) -> None:
        self.document = document
        document.changed.connect(self._follow)
        document.problems_changed.connect(self.changed)
        document.sought.connect(self.sought)
        self._follow()

    def detach(self) -> None:
        self.document.changed.disconnect(self._follow)
        self.document.problems_changed.disconnect(self.changed)
        self.document.sought.disconnect(self.sought)
        self.document = self._absent

    @property
    def scenario(self) -> Scenario:
        return self.document.scenario

    @property
    def embedded(self) -> dict[int, Variant]:
        return {n: use.embedded for n, use in enumerate(self.scenario.variants) if use.embedded}

    def _follow(self) -> None:
        """Keep to the same variant wherever it has moved in the list, or else to the same place."""
        was, embedded = self.stack, self.embedded
        same = [n for n, variant in embedded.items() if was.variant and variant.id == was.variant.id]
        number = same[0] if same and was.number not in same else was.number
        if number is None and not self.scenario.rules and _own_variant(was.scenario) is None:
            number = _own_variant(self.scenario)
        self.work_on(number)

    def work_on(self, number: int | None) -> None:
        self.stack = LayeredRules(self.scenario, number if number in self.embedded else None)
        self.changed.emit()

    def commit(self, name: str, scenario: Scenario, merge: object = None) -> None:
        """Make an edit, and show its result even if that is no change."""
        if not self.document.edit(name, scenario, merge):
            self.changed.emit()

    def put(self, name: str, path: KeyPath, value: Data, merge: object = None) -> None:
        """Set a place in the layer's rules. None takes it away, with whatever that leaves empty."""
        while value is None and len(path) > 1:
            holder = value_at(self.stack.own, path[:-1])
            if not (isinstance(holder, Mapping) and list(holder) == [path[-1]]):
                break
            path = path[:-1]
        self.commit(name, set_at(self.scenario, (*self.stack.home, *path), value), merge)

    def go_to(self, path: KeyPath) -> None:
        """Show a place in the layer's rules."""
        self.sought.emit((*self.stack.home, *path))

    def problems_under(self, path: KeyPath) -> list[Problem]:
        return [problem for problem in self.document.problems if problem.path[: len(path)] == path]

    def reading_at(self, path: KeyPath) -> probing.Reading:
        return probing.reading_at(self.stack.scenario, path)

    def words_at(self, path: KeyPath) -> Context:
        return probing.words_at(self.stack.scenario, path)

    def prospects(self, path: KeyPath, script: Sequence[Data]) -> dict[str, probing.Prospect]:
        return probing.prospects(self.stack.scenario, path, script)

    def idle_verbs(self, path: KeyPath) -> frozenset[str]:
        """Those that would do nothing in the script at a place."""
        return frozenset(probing.idle_words(self.stack.rules).verbs)

    def choices(self, kind: str) -> Sequence[PickerItem] | None:
        rules = self.stack.rules
        if kind == "rule":
            return self._coverable()
        if kind != "face" and (found := choices_in(self.stack.scenario, rules, kind)) is not None:
            return found
        if (names := known_names(self.stack.scenario, rules).get(kind)) is None:
            return None
        names = sorted(names) if isinstance(names, set) else names
        tables = [getattr(rules, table, EMPTY) for table in _TABLES_OF.get(kind, (f"{kind}s",))]
        titles = {key: entry.name for table in reversed(tables) for key, entry in table.items()}
        return [PickerItem(name, titles.get(name) or in_words(name)) for name in dict.fromkeys(names)]

    def _coverable(self) -> list[PickerItem]:
        """What a paragraph can speak for: the house rules, and the pieces that this layer changes."""
        stack = self.stack
        return [
            PickerItem(f"{table}.{key}", f"{in_words(table)}: {entry.name}")
            for table in (*RULE_TABLES, *TYPE_TABLES)
            for key, entry in getattr(stack.rules, table).items()
            if table != "paragraphs"
            and (table in RULE_TABLES or value_at(stack.own, (table, key)) is not None)
        ]
