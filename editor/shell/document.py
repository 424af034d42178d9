"""An open scenario: its present value, its undo history, what is selected, and its file."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from hexwright.editor.art.sprites import Layer
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import Problem
from hexwright.schema.catalog.layers import trigger_order
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.moving import moved_to, reaches_into_pack
from hexwright.schema.edits.variants import rehomed
from hexwright.schema.edits.versions import RULE_FIELDS
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import Opened, Saved, save_as, save_scenario
from hexwright.schema.storage.source import Source


def same_file(path: Path, other: Path | None) -> bool:
    return other is not None and os.path.normcase(os.path.realpath(path)) == os.path.normcase(
        os.path.realpath(other)
    )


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


class _Step(QUndoCommand):
    """Undo keeps whole scenarios, which share all that an edit left alone."""

    def __init__(
        self, document: "Document", name: str, after: Scenario, selection: Selection, merge: object
    ) -> None:
        super().__init__(name)
        self.document, self.merge = document, merge
        self.before, self.after = (document.scenario, document.selection), (after, selection)

    def id(self) -> int:
        return -1 if self.merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other.merge != self.merge:
            return False
        self.after = other.after
        self.setText(other.text())
        self.setObsolete(self.after[0] == self.before[0])
        return True

    def redo(self) -> None:
        self._go_to(*self.after)

    def undo(self) -> None:
        self._go_to(*self.before)

    def _go_to(self, scenario: Scenario, selection: Selection) -> None:
        try:
            self.document._become(scenario, selection)
        except Exception:
            # PySide can crash if an exception leaves here through the undo stack.
            sys.excepthook(*sys.exc_info())


class Document(QObject):
    """Only `edit` changes the scenario. The canvas and the panels listen."""

    changed = Signal()
    selection_changed = Signal()
    problems_changed = Signal()
    locks_changed = Signal()
    status_changed = Signal()
    """Its file, or whether it is modified, may have changed."""
    sought = Signal(object)
    """The key path of a rule that the user wants to see."""

    def __init__(
        self,
        scenario: Scenario,
        path: Path | None = None,
        source: Source | None = None,
        origin: Path | None = None,
    ) -> None:
        super().__init__()
        self.path = path
        """The file that Save writes. A new scenario, an example and an import have none yet."""
        self.origin = origin
        """The example or imported file that it was opened from."""
        self.source = source
        """The text that it was opened or last saved as, whose comments and layout are kept."""
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.status_changed)
        self._scenario = scenario
        self._rules: Rules | None = None
        self._selection = Selection()
        self._problems: tuple[Problem, ...] = ()
        self._checked: Scenario | None = None
        self._locked: frozenset[Layer] = frozenset()

    @classmethod
    def of(cls, opened: Opened) -> "Document":
        path = opened.path.absolute()
        if opened.saves_in_place:
            return cls(opened.scenario, path, opened.source)
        return cls(opened.scenario, None, opened.source, origin=path)

    @property
    def scenario(self) -> Scenario:
        return self._scenario

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        if self._rules is None:
            self._rules = rules_for(self._scenario)
        return self._rules

    @property
    def name(self) -> str:
        """What tabs and questions call it."""
        return self.path.name if self.path else " ".join(self._scenario.title.split())

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    def edit(
        self, name: str, scenario: Scenario, merge: object = None, selection: Selection | None = None
    ) -> bool:
        """Make a named undo step, and say whether anything changed.

        Edits in a row with equal `merge` tokens are one step: give each stroke a new `object()`.
        A `selection` is made with the edit, and undone with it.
        """
        selection = self._selection if selection is None else selection
        if scenario == self._scenario and _orders(scenario) == _orders(self._scenario):
            self.select(selection)
            return False
        self.history.push(_Step(self, name, scenario, selection, merge))
        return True

    def _become(self, scenario: Scenario, selection: Selection) -> None:
        before, selected = self._scenario, self._selection
        # A step made before Save As still names the old folder.
        if before.folder and scenario.folder != before.folder:
            scenario = rehomed(scenario, Path(before.folder))
        if _orders(scenario) != _orders(before) or any(
            getattr(scenario, name) != getattr(before, name) for name in (*RULE_FIELDS, "art")
        ):
            self._rules = None
        self._scenario, self._selection = scenario, selection.within(scenario)
        reselected = self._selection != selected
        self.changed.emit()
        if reselected:
            self.selection_changed.emit()

    @property
    def selection(self) -> Selection:
        return self._selection

    def select(self, selection: Selection) -> None:
        selection = selection.within(self._scenario)
        if selection != self._selection:
            self._selection = selection
            self.selection_changed.emit()

    @property
    def problems(self) -> tuple[Problem, ...]:
        """What the last check found. Checks run in the background, so see `problems_are_current`."""
        return self._problems

    @property
    def problems_are_current(self) -> bool:
        return self._checked is self._scenario

    def report(self, checked: Scenario, problems: Iterable[Problem]) -> None:
        """Take the result of checking a value of the scenario."""
        self._checked, self._problems = checked, tuple(problems)
        self.problems_changed.emit()

    @property
    def locked(self) -> frozenset[Layer]:
        """The layers that tools must leave alone."""
        return self._locked

    def lock(self, layer: Layer, locked: bool = True) -> None:
        self._locked = self._locked | {layer} if locked else self._locked - {layer}
        self.locks_changed.emit()

    def save(self, path: Path) -> Saved:
        """Write the scenario, to its own file or another. After a `FileError`, all is as it was."""
        path, scenario = path.absolute(), self._scenario
        is_own = same_file(path, self.path)
        if is_own and (scenario.folder != str(path.parent) or reaches_into_pack(scenario)):
            scenario = moved_to(scenario, path)
        saved = (save_scenario if is_own else save_as)(scenario, path, self.source)
        self.path, self.source = path, saved.source
        if saved.scenario is not self._scenario:
            self._scenario, self._rules = saved.scenario, None
            self.changed.emit()
        self.history.setClean()
        self.status_changed.emit()
        return saved

    def reread_rules(self) -> None:
        """A rules file that the scenario names has changed. That is no edit, but all must be worked out again."""
        self._scenario, self._rules = replace(self._scenario), None
        self.changed.emit()

    def reload(self, opened: Opened) -> None:
        """Take what the file now holds, as a step that can be undone."""
        self.source = opened.source
        self.edit("Reload from disk", opened.scenario)
        self.history.setClean()
        self.status_changed.emit()
