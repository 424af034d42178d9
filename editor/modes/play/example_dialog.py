"""Saving what has just happened as an example inside a variant."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QListWidgetItem, QWidget

from hexwright.editor.shell.document import Document
from hexwright.editor.widgets.basic import combo_box, label, list_box, ok_and_cancel, selectable, tip
from hexwright.editor.widgets.dialogs import reporting
from hexwright.editor.widgets.layouts import Grow, column, scrolling
from hexwright.engine.authoring.variant_list import own_rules_as_variant, with_embedded
from hexwright.engine.play.new_examples import Happening
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.story import Story
from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import variant_of
from hexwright.schema.catalog.outputs import Kind, write_output
from hexwright.schema.edits.examples import file_with_example, with_example
from hexwright.schema.edits.variants import embed
from hexwright.schema.model.scenario import Scenario


class Home(NamedTuple):
    """A variant that can take an example, in a scenario that has the game's rules."""

    title: str
    scenario: Scenario
    number: int
    file: Path | None = None


def homes_in(scenario: Scenario) -> list[Home]:
    """The designer's own come first."""
    own, copies = [], []
    for number, use in enumerate(scenario.variants):
        if use.enabled:
            variant, file = variant_of(use, scenario.folder)
            if file and library.is_bundled(file):
                copies.append(
                    Home(f"{variant.title}, as a copy in this scenario", embed(scenario, number), number)
                )
            else:
                own.append(
                    Home(
                        f"{variant.title}, in {file.name if file else 'this scenario'}",
                        scenario,
                        number,
                        file,
                    )
                )
    variant = own_rules_as_variant(scenario, "House rules")
    *uses, new = with_embedded(replace(scenario, rules=EMPTY), variant).variants
    title = (
        "This scenario's own rules, which become a variant"
        if scenario.rules
        else "A new variant in this scenario"
    )
    fresh = [Home(title, replace(scenario, rules=EMPTY, variants=(new, *uses)), 0)]
    return [*own, *fresh, *copies] if scenario.rules else [*own, *copies, *fresh]


class ExampleDialog(QDialog):
    """It saves the example as it closes. Raises `HexwrightError` if there is nothing to make one of."""

    def __init__(
        self, parent: QWidget, document: Document, play: Playthrough, open_sides: frozenset[int]
    ) -> None:
        self._happening = happening = Happening(play.history, play.position)
        self._expected, self._homes = happening.expectations(open_sides), homes_in(document.scenario)
        if not self._expected:
            raise HexwrightError("Nothing has changed in this turn that an example could check.")
        super().__init__(parent)
        self._document, self.saved_in = document, ""
        self.setWindowTitle("Save as an Example")
        self._name = QLineEdit(placeholderText="What it shows")
        self._name.setAccessibleName("Name")
        self._home = combo_box("Keep it in", items=dict(enumerate(home.title for home in self._homes)))
        self._ticks = list_box("What must come of it")
        for each in self._expected:
            item = QListWidgetItem(each.words, self._ticks)
            item.setCheckState(Qt.CheckState.Checked)
            item.setToolTip(tip(each.formula))
        told = (
            line for line in Story().lines(play, open_sides) if happening.first <= line.step <= happening.end
        )
        story = "\n".join(
            " ".join([line.text, ", ".join(face for face, _ in line.dice)]).strip() for line in told
        )
        form = QFormLayout()
        form.addRow("Name", self._name)
        form.addRow("Keep it in", self._home)
        self._buttons = ok_and_cancel(self, "Save Example")
        what = (label("What happened", "heading"), Grow(scrolling(column(selectable(story), None))))
        result = (label("What must always come of it", "heading"), Grow(self._ticks))
        note = label(
            "Only the units and ground that matter are kept. The example is played whenever the variant is checked.",
            "quiet",
        )
        self.setLayout(column(form, *what, *result, note, self._buttons, margin=16, spacing=8))
        self.resize(540, 520)
        self._name.textChanged.connect(self._enable)
        self._ticks.itemChanged.connect(self._enable)
        self._enable()

    def _ticked(self) -> list[str]:
        rows = enumerate(self._expected)
        return [e.formula for n, e in rows if self._ticks.item(n).checkState() == Qt.CheckState.Checked]

    def _enable(self) -> None:
        is_ready = bool(self._name.text().strip() and self._ticked())
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(is_ready)

    def accept(self) -> None:
        home = self._homes[self._home.currentIndex()]
        with reporting(self, "The example cannot be saved", HexwrightError):
            example = self._happening.example(home.number, home.scenario, self._expected)
            expect = (
                tuple(formula for formula in example.expect if formula in self._ticked()) or example.expect
            )
            example = replace(example, name=self._name.text().strip(), expect=expect)
            if home.file:
                write_output(home.file, file_with_example(home.file, example), Kind.VARIANT)
            else:
                self._document.edit("Add an example", with_example(home.scenario, home.number, example))
            self.saved_in = home.file.name if home.file else "this scenario"
            super().accept()
