"""What all panels share: they follow the scenario in front, and do no work while they are hidden."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from PySide6.QtCore import QTimer, SignalInstance
from PySide6.QtWidgets import QLayout, QWidget

from hexwright.editor.art.marks import Mark
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.dock import Area
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.choices import PickerItem, choices_in
from hexwright.editor.widgets.form import Edit
from hexwright.schema.base.data import KeyPath
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.scenario import Scenario, blank_scenario


class Panel(QWidget):
    """Its window title is the text of its tab."""

    id: ClassVar[str]
    title: ClassVar[str]
    area: ClassVar[Area] = "right"
    delay: ClassVar[int] = 0
    """Milliseconds of quiet after a change before it catches up."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell
        self.setWindowTitle(self.title)
        self._absent = self.document = Document(blank_scenario())
        """The scenario that it follows: a blank one while there is none."""
        self.in_view = False
        self._timer = QTimer(self, singleShot=True, interval=self.delay)
        self._timer.timeout.connect(self.catch_up)

    def build(self) -> QLayout:
        """Make the widgets. This waits until the panel is first seen."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the widgets up to date."""

    def follow(self) -> None:
        """Bring up to date whatever shows while the panel is hidden, such as its title."""

    def marks(self) -> Iterable[Mark]:
        """What it lays over the map, hidden or not."""
        return ()

    def commands(self) -> Iterable[Command]:
        return ()

    def signals(self, document: Document) -> Iterable[SignalInstance]:
        """What makes it catch up."""
        return (document.changed, document.selection_changed)

    @property
    def scenario(self) -> Scenario:
        return self.document.scenario

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def attach(self, document: Document) -> None:
        self.document = document
        for signal in self.signals(document):
            signal.connect(self.schedule)
        self.catch_up()

    def detach(self) -> None:
        for signal in self.signals(self.document):
            signal.disconnect(self.schedule)
        self._timer.stop()
        self.document = self._absent
        if view := self.shell.view:
            view.set_marks(self.id, ())

    def schedule(self) -> None:
        self._timer.start()

    def catch_up(self) -> None:
        self._timer.stop()
        if self.document is not self._absent:
            self.follow()
            self._mark()
            if self.in_view:
                if not self.layout():
                    self.setLayout(self.build())
                self.refresh()

    def _mark(self) -> None:
        if self.document is not self._absent and (view := self.shell.view):
            view.set_marks(self.id, self.marks())

    def set_in_view(self, in_view: bool) -> None:
        """Qt counts a panel behind another's tab as visible, so its dock says when it really is."""
        self.in_view = in_view
        (self.catch_up if in_view else self._mark)()

    def choices(self, kind: str) -> Sequence[PickerItem] | None:
        return choices_in(self.scenario, self.document.rules, kind)

    def commit(self, name: str, scenario: Scenario, merge: object = None) -> None:
        """Make an edit, and show its result at once, even if that is no change."""
        self.document.edit(name, scenario, merge)
        self.catch_up()

    def apply(self, within: KeyPath, edit: Edit, owner: str = "") -> None:
        """Make a form's edit to the record at a path. `owner` names that record in the undo history."""
        self.commit(
            step_name(edit, owner), set_at(self.scenario, (*within, *edit.path), edit.value), edit.run
        )


def step_name(edit: Edit, owner: str = "") -> str:
    return f"Change {edit.title.lower()}" + (f" of {owner}" if owner else "")
