"""One open scenario in the window: its view, its live checks, its autosave and its file watcher."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.autosave import Autosave, Slot
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.mode import Mode
from hexwright.editor.widgets.background import Background
from hexwright.editor.widgets.layouts import column
from hexwright.editor.window.watching import FileWatch
from hexwright.schema.base.problems import Problem
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import source_of
from hexwright.schema.storage.source import Source

CHECK_DELAY = 200
"""Milliseconds of quiet after an edit before the scenario is checked."""


def _problems(scenario: Scenario, saved: Source | None) -> list[Problem]:
    """Lines are those that the file would have if it were saved now."""
    # The engine is slow to import, and the window should be up first.
    from hexwright.engine.checks import validate

    return validate(scenario, source_of(scenario, saved) if saved else None)


class Tab(QWidget):
    def __init__(self, document: Document, mode: Mode, background: Background, slot: Slot | None) -> None:
        super().__init__()
        self.document, self.mode, self._background = document, mode, background
        self.view = MapView()
        self.watch = FileWatch(document)
        self.autosave = Autosave(self, document, background, slot)
        self.setLayout(column(self.watch, self.view, spacing=0))
        self._closed = False
        self._source = document.source
        self._timer = QTimer(self, singleShot=True, interval=CHECK_DELAY)
        self._timer.timeout.connect(self._check)
        document.changed.connect(self._changed)
        document.status_changed.connect(self._note_source)
        self.show_scenario()
        self._timer.start()

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def show_scenario(self) -> None:
        self.view.show_scenario(self.document.scenario, self.document.rules)

    def _changed(self) -> None:
        if self.mode.edits:
            self.show_scenario()
        self._timer.start()

    def _note_source(self) -> None:
        if self.document.source is not self._source:
            self._source = self.document.source
            self._timer.start()

    def _check(self) -> None:
        document = self.document
        job = partial(_problems, document.scenario, document.source if document.path else None)
        self._background.submit(document, job, partial(self._checked, document.scenario))

    def _checked(self, scenario: Scenario, problems: list[Problem]) -> None:
        if not self._closed:
            self.document.report(scenario, problems)

    def dispose(self) -> None:
        """The work has been saved or given up."""
        self._closed = True
        self.document.history.clear()
        self._timer.stop()
        self.watch.stop()
        self.autosave.discard()
