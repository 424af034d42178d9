"""What every open file has: its present value, its undo history, its problems and its place on disk."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from hexwright.schema.base.problems import Problem
from hexwright.schema.model.campaigns import Campaign
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.source import Source

T = TypeVar("T", Scenario, Campaign)
S = TypeVar("S")


def same_file(path: Path, other: Path | None) -> bool:
    return other is not None and os.path.normcase(os.path.realpath(path)) == os.path.normcase(
        os.path.realpath(other)
    )


class _Step(QUndoCommand):
    """Undo keeps whole values, which share all that an edit left alone."""

    def __init__(self, draft: "AnyDraft", name: str, after: object, selection: object, merge: object) -> None:
        super().__init__(name)
        self.draft, self.merge = draft, merge
        self.before, self.after = (draft.value, draft.selection), (after, selection)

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

    def _go_to(self, value: object, selection: object) -> None:
        try:
            self.draft._become(value, selection)
        except Exception:
            # PySide can crash if an exception leaves here through the undo stack.
            sys.excepthook(*sys.exc_info())


class Draft(QObject, Generic[T, S]):
    """Only `edit` changes the value. Whatever shows it listens."""

    kind: ClassVar[str]
    changed = Signal()
    selection_changed = Signal()
    problems_changed = Signal()
    status_changed = Signal()
    """Its file, or whether it is modified, may have changed."""

    def __init__(
        self, value: T, selection: S, path: Path | None, source: Source | None, origin: Path | None
    ) -> None:
        super().__init__()
        self.path = path
        """The file that Save writes. A new one, an example and an import have none yet."""
        self.origin = origin
        """The example or imported file that it was opened from."""
        self.source = source
        """The text that it was opened or last saved as, whose comments and layout are kept."""
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.status_changed)
        self._value: T = value
        self._selection = selection
        self._problems: tuple[Problem, ...] = ()
        self._checked: T | None = None

    @property
    def value(self) -> T:
        return self._value

    @property
    def name(self) -> str:
        """What tabs and questions call it."""
        return self.path.name if self.path else " ".join(self._value.title.split())

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    def edit(self, name: str, value: T, merge: object = None, selection: S | None = None) -> bool:
        """Make a named undo step, and say whether anything changed.

        Edits in a row with equal `merge` tokens are one step: give each stroke a new `object()`.
        A `selection` is made with the edit, and undone with it.
        """
        selection = self._selection if selection is None else selection
        if self._is_still(value):
            self.select(selection)
            return False
        self.history.push(_Step(self, name, value, selection, merge))
        return True

    def _is_still(self, value: T) -> bool:
        raise NotImplementedError

    def _become(self, value: T, selection: S) -> None:
        selected, self._value = self._selection, value
        self._selection = self._existing(selection)
        reselected = self._selection != selected
        self.changed.emit()
        if reselected:
            self.selection_changed.emit()

    @property
    def selection(self) -> S:
        return self._selection

    def _existing(self, selection: S) -> S:
        """The part of a selection that the value has."""
        raise NotImplementedError

    def select(self, selection: S) -> None:
        selection = self._existing(selection)
        if selection != self._selection:
            self._selection = selection
            self.selection_changed.emit()

    @property
    def problems(self) -> tuple[Problem, ...]:
        """What the last check found. Checks run in the background, so see `problems_are_current`."""
        return self._problems

    @property
    def problems_are_current(self) -> bool:
        return self._checked is self._value

    def report(self, checked: T, problems: Iterable[Problem]) -> None:
        """Take the result of checking a value."""
        self._checked, self._problems = checked, tuple(problems)
        self.problems_changed.emit()

    # Files

    def save(self, path: Path) -> Path | None:
        """Write it, to its own file or another, and give any backup. After a `FileError`, all is as it was."""
        raise NotImplementedError

    def _saved(self, value: T, path: Path, source: Source | None) -> None:
        self.path, self.source = path, source
        if value is not self._value:
            self._value = value
            self.changed.emit()
        self.history.setClean()
        self.status_changed.emit()

    def read(self, path: Path) -> tuple[T, Source | None]:
        """What a file of its kind holds. Raises `FileError`."""
        raise NotImplementedError

    def reload(self, value: T, source: Source | None) -> None:
        """Take what the file now holds, as a step that can be undone."""
        self.source = source
        self.edit("Reload from disk", value)
        self.history.setClean()
        self.status_changed.emit()

    @property
    def references(self) -> object:
        """It is another object after any edit that may have changed `files_used`."""
        raise NotImplementedError

    def files_used(self) -> Iterable[Path | None]:
        """The other files that it names."""
        raise NotImplementedError

    def follow_files(self, *, rewritten: bool) -> None:
        """Work all out again if one of those has changed, which is no edit."""
        raise NotImplementedError


AnyDraft = Draft[Any, Any]
