"""The inspector: what is selected or, with nothing selected, the scenario's settings."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QLayout, QStackedLayout

from hexwright.editor.panels.badges import make_badge, manage_badges
from hexwright.editor.panels.scenario_page import ScenarioPage
from hexwright.editor.panels.selection_page import SelectionPage
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Document, Selection
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.layouts import scrolling
from hexwright.schema.edits.entries import TABLES


class Inspector(Panel):
    id = "inspector"
    title = "Inspector"
    delay = 30

    def build(self) -> QLayout:
        self._stack = QStackedLayout()
        self._pages: dict[type, tuple[ScenarioPage | SelectionPage, int]] = {}
        return self._stack

    def signals(self, document: Document) -> Iterable[SignalInstance]:
        return (*super().signals(document), document.locks_changed)

    def refresh(self) -> None:
        selection = self.document.selection
        on_map = selection.hexes or (selection.entry and selection.entry[0] in TABLES)
        kind = SelectionPage if on_map else ScenarioPage
        if kind not in self._pages:
            made = kind(self)
            self._pages[kind] = (made, self._stack.addWidget(scrolling(made.layout)))
        page, position = self._pages[kind]
        page.refresh()
        self._stack.setCurrentIndex(position)

    def commands(self) -> Iterable[Command]:
        hint = "The title, the sides with their hands and medals, and who starts."
        show = self._show_settings
        yield Command("scenario-settings", "Scenario Settings", show, "Rules", 0, "Ctrl+,", hint=hint)
        badge = partial(Command, menu="Rules", section=10)
        hint = "Make an insignia, or a badge that changes a unit's rules."
        yield badge("new-badge", "New Badge…", lambda: make_badge(self.shell, self.document), hint=hint)
        hint = "Change or delete a badge that was made for this scenario."
        edit, has_own = lambda: manage_badges(self.shell, self.document), self._has_own_badges
        yield badge("edit-badge", "Edit a Badge…", edit, hint=hint, enabled=has_own)

    def _has_own_badges(self) -> bool:
        return bool(self.scenario.rules.get("badges"))

    def _show_settings(self) -> None:
        self.document.select(Selection())
        self.shell.show_dock(self.id)
