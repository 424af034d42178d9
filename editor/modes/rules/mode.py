"""Rules mode: the workbench takes the room of the palette and the panels, beside the map."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexwright.editor.canvas.tool import Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.dock import Dock
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.mode import Mode
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import combo_box, label, push_button
from hexwright.editor.widgets.form import finish_typing
from hexwright.editor.widgets.layouts import column, holding, row

if TYPE_CHECKING:
    from hexwright.editor.modes.rules.pages import RulesPages


class RulesMode(Mode):
    id, title, key, edits = "rules", "Rules", "F3", True
    panels = ("problems", "history")
    listed_as = ("Rules", "Rules Workbench")

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.controller = RulesController(shell)
        self.controller.changed.connect(self._show_layers)
        self._pages: RulesPages | None = None
        self._box = column()
        self._dock = holding(self._box)
        hint = "The scenario's own rules, or a variant that is embedded in it."
        self._layer = combo_box("Changes go into", self._choose_layer, hint=hint)
        self._layer.setObjectName("layer")
        self._layer.setMinimumContentsLength(26)
        hint = "Share these rules with other scenarios."
        self._save = push_button("Save as a variant…", self._save_variant, hint, focus="none")

    def docks(self) -> Iterable[Dock]:
        return [Dock("workbench", "Rules Workbench", self._dock, size=980)]

    def toolbar(self) -> Iterable[str | QWidget | None]:
        play = partial(self.shell.commands.run, "mode-play")
        try_it = push_button("Try it", play, "Play by these rules (F5)", focus="none")
        return [holding(row(label(" Changes go into", wrap=False), self._layer, self._save, try_it))]

    def commands(self) -> Iterable[Command]:
        hint = "Find a rule among those in force."
        yield Command("rules.search", "Search the Rules", self._search, "Rules", 20, "Ctrl+F", hint=hint)
        hint = "Write these rules to a file that other scenarios can use."
        save, ready = self._save_variant, self._has_rules
        yield Command("rules.save-variant", "Save as a Variant…", save, "Rules", 20, hint=hint, enabled=ready)

    def enter(self, document: Document, view: MapView) -> None:
        if self._pages is None:
            # The pages import the whole engine, and the window should be up first.
            from hexwright.editor.modes.rules.pages import RulesPages

            self._pages = RulesPages(self.controller)
            self._box.addWidget(self._pages)
        view.set_tool(Tool())
        self.shell.show_dock("workbench")
        self.controller.attach(document)

    def leave(self) -> None:
        self.controller.detach()

    def _has_rules(self) -> bool:
        return bool(self.controller.stack.own)

    def _show_layers(self) -> None:
        layers = {None: "The scenario's own rules"} | {
            n: f"The variant {v.title}" for n, v in self.controller.embedded.items()
        }
        if list(layers.values()) != [self._layer.itemText(n) for n in range(self._layer.count())]:
            self._layer.clear()
            self._layer.addItems(list(layers.values()))
        self._layer.setCurrentIndex(list(layers).index(self.controller.stack.number))
        self._save.setEnabled(self._has_rules())
        self.shell.commands.refresh()

    def _choose_layer(self, position: int) -> None:
        self.controller.work_on([None, *self.controller.embedded][position])

    def _search(self) -> None:
        if self._pages:
            self._pages.show_page("summary")
            self._pages.page.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _save_variant(self) -> None:
        from hexwright.editor.modes.rules.sharing import save_as_variant

        finish_typing()
        save_as_variant(self.controller, self.controller.stack.number)
