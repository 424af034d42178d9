"""An open scenario: its present value, its undo history, what is selected, and its file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import Signal

from hexwright.editor.art.sprites import Layer
from hexwright.editor.shell.draft import Draft, same_file
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import trigger_order
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.embedding import rules_files
from hexwright.schema.edits.moving import moved_to, reaches_into_pack
from hexwright.schema.edits.variants import rehomed
from hexwright.schema.edits.versions import RULE_FIELDS
from hexwright.schema.model.art_sets import ART_SET
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import Opened, open_scenario, save_as, save_scenario
from hexwright.schema.storage.source import Source


@dataclass(frozen=True)
class Selection:
    hexes: frozenset[Hex] = frozenset()
    entry: tuple[str, int] | None = None
    """A picked medal, zone, group or the like: the scenario's field, and the position in it."""

    def __bool__(self) -> bool:
        return bool(self.hexes or self.entry)

    def within(self, scenario: Scenario) -> "Selection":
        """The part of the selection that a scenario has."""
        hexes = frozenset(place for place in self.hexes if place in scenario.board)
        kept = self.entry and self.entry[1] < len(getattr(scenario, self.entry[0]))
        return Selection(hexes, self.entry if kept else None)


def _orders(scenario: Scenario) -> list[tuple[str, ...]]:
    """Scenarios are equal whatever the order of their triggers, but do not play alike."""
    embedded = (use.embedded.rules for use in scenario.variants if use.embedded)
    return [trigger_order(rules) for rules in (scenario.rules, *embedded)]


class Document(Draft[Scenario, Selection]):
    """The canvas and the panels listen to it."""

    kind = "scenario"
    locks_changed = Signal()
    sought = Signal(object)
    """The key path of a rule that the user wants to see."""

    def __init__(
        self,
        scenario: Scenario,
        path: Path | None = None,
        source: Source | None = None,
        origin: Path | None = None,
    ) -> None:
        super().__init__(scenario, Selection(), path, source, origin)
        self._rules: Rules | None = None
        self._locked: frozenset[Layer] = frozenset()

    @classmethod
    def of(cls, opened: Opened) -> "Document":
        path = opened.path.absolute()
        if opened.saves_in_place:
            return cls(opened.scenario, path, opened.source)
        return cls(opened.scenario, None, opened.source, origin=path)

    @property
    def scenario(self) -> Scenario:
        return self._value

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        if self._rules is None:
            self._rules = rules_for(self._value)
        return self._rules

    def _is_still(self, value: Scenario) -> bool:
        return value == self._value and _orders(value) == _orders(self._value)

    def _become(self, scenario: Scenario, selection: Selection) -> None:
        before = self._value
        # A step made before Save As still names the old folder.
        if before.folder and scenario.folder != before.folder:
            scenario = rehomed(scenario, Path(before.folder))
        if _orders(scenario) != _orders(before) or any(
            getattr(scenario, name) != getattr(before, name) for name in (*RULE_FIELDS, "art")
        ):
            self._rules = None
        super()._become(scenario, selection)

    def _existing(self, selection: Selection) -> Selection:
        return selection.within(self._value)

    @property
    def locked(self) -> frozenset[Layer]:
        """The layers that tools must leave alone."""
        return self._locked

    def lock(self, layer: Layer, locked: bool = True) -> None:
        self._locked = self._locked | {layer} if locked else self._locked - {layer}
        self.locks_changed.emit()

    def save(self, path: Path) -> Path | None:
        path, scenario = path.absolute(), self._value
        is_own = same_file(path, self.path)
        if is_own and (scenario.folder != str(path.parent) or reaches_into_pack(scenario)):
            scenario = moved_to(scenario, path)
        saved = (save_scenario if is_own else save_as)(scenario, path, self.source)
        if saved.scenario is not self._value:
            self._rules = None
        self._saved(saved.scenario, path, saved.source)
        return saved.backup

    def read(self, path: Path) -> tuple[Scenario, Source | None]:
        opened = open_scenario(path)
        return opened.scenario, opened.source

    @property
    def references(self) -> object:
        return self.rules

    def files_used(self) -> Iterable[Path | None]:
        scenario = self._value
        art = library.find(ART_SET, scenario.art, scenario.folder) if scenario.art else None
        return (*rules_files(scenario), art)

    def follow_files(self, *, rewritten: bool) -> None:
        if rewritten or self.rules != rules_for(self._value):
            self.reread_rules()

    def reread_rules(self) -> None:
        """A rules file that the scenario names has changed. That is no edit, but all must be worked out again."""
        self._value, self._rules = replace(self._value), None
        self.changed.emit()
