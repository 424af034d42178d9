"""One open scenario in the window: its view, and its mode."""

from functools import partial

from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.autosave import Slot
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.mode import Mode
from hexwright.editor.shell.page import DraftPage
from hexwright.editor.widgets.background import Background
from hexwright.editor.widgets.layouts import column
from hexwright.schema.base.problems import Problem
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import source_of
from hexwright.schema.storage.source import Source


def _problems(scenario: Scenario, saved: Source | None) -> list[Problem]:
    """Lines are those that the file would have if it were saved now."""
    # The engine is slow to import, and the window should be up first.
    from hexwright.engine.checks import validate

    return validate(scenario, source_of(scenario, saved) if saved else None)


class Tab(DraftPage):
    def __init__(self, document: Document, mode: Mode, background: Background, slot: Slot | None) -> None:
        super().__init__(document, background, slot)
        self.document, self.mode = document, mode
        self.view = MapView()
        self.setLayout(column(self.watch, self.view, spacing=0))
        document.changed.connect(self._changed)
        self.show_scenario()

    def show_scenario(self) -> None:
        self.view.show_scenario(self.document.scenario, self.document.rules)

    def _changed(self) -> None:
        if self.mode.edits:
            self.show_scenario()

    def _check(self) -> None:
        document = self.document
        job = partial(_problems, document.scenario, document.source if document.path else None)
        self._background.submit(document, job, partial(self._checked, document.scenario))

    def _checked(self, scenario: Scenario, problems: list[Problem]) -> None:
        if not self._closed:
            self.document.report(scenario, problems)
