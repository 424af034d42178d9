"""A variant's examples, each played to see whether it comes out as it says."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QListWidgetItem, QWidget

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.page import ERROR, GOOD, dot
from hexwright.editor.widgets.basic import label, list_box, push_button, say, tip
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.engine.authoring.variant_list import Offer
from hexwright.engine.checks.examples import problems_in_scenario
from hexwright.schema.base.data import Data, KeyPath
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.edits.variants import embed
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import Variant, VariantUse

_MOST_SHOWN = 6


def _played(scenario: Scenario, variant: Variant) -> tuple[Variant, list[str]]:
    """What is wrong with each example, or nothing."""
    found = list(problems_in_scenario(replace(scenario, variants=(VariantUse(embedded=variant),))))
    numbers = range(len(variant.examples))
    return variant, ["\n".join(each.message for each in found if each.path[4] == n) for n in numbers]


class ExamplesList(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._offer: Offer | None = None
        self._asked: Variant | None = None
        self._result: tuple[Variant | None, list[str]] = (None, [])
        self._heading, self._fault = label(role="heading"), label(role="warning")
        self._hint = label("In Play, stage a position, play it, and save it here as an example.", "quiet")
        self._list = list_box("Examples")
        self._list.setObjectName("examples")
        self._list.setIconSize(QSize(12, 12))
        self._list.currentRowChanged.connect(self._show_fault)
        hint = "A variant in a file is first embedded in the scenario."
        rename, delete = push_button("Rename…", self._rename, hint), push_button("Delete", self._delete, hint)
        self._buttons = holding(row(rename, delete, None, spacing=4))
        self.setLayout(column(self._heading, self._hint, self._list, self._fault, self._buttons))

    def show_offer(self, offer: Offer) -> None:
        self._offer, variant = offer, offer.variant
        examples = variant.examples if variant else ()
        self.setVisible(bool(examples or offer.use.embedded))
        self._hint.setVisible(not examples)
        self._list.setVisible(bool(examples))
        self._buttons.setVisible(bool(examples) and offer.number is not None)
        if variant and examples and variant != self._asked:
            self._asked = variant
            job = partial(_played, self._controller.scenario, variant)
            self._controller.shell.background.submit(self, job, self._take)
        faults, picked = self._faults, self._list.currentRow()
        self._list.clear()
        for number, example in enumerate(examples):
            colour, verdict = (
                ("", "") if not faults else (ERROR, "Fails: ") if faults[number] else (GOOD, "Passes: ")
            )
            QListWidgetItem(dot(colour), verdict + example.name, self._list).setToolTip(tip(example.name))
        self._list.setCurrentRow(max(0, min(picked, len(examples) - 1)))
        self._list.setFixedHeight(min(_MOST_SHOWN, len(examples)) * max(0, self._list.sizeHintForRow(0)) + 6)
        self._heading.setText("Its examples" + f": {faults.count('')} of {len(faults)} pass" * bool(faults))
        self._show_fault()

    @property
    def _faults(self) -> list[str]:
        variant, faults = self._result
        return faults if self._offer and variant == self._offer.variant else []

    def _take(self, played: tuple[Variant, list[str]]) -> None:
        self._result = played
        if self._offer:
            self.show_offer(self._offer)

    def _show_fault(self) -> None:
        say(self._fault, "".join(self._faults[self._list.currentRow() :][:1]))

    def _put(self, step: str, within: KeyPath, value: Data) -> None:
        if self._offer and (number := self._offer.number) is not None:
            path = ("variants", number, "embedded", "examples", self._list.currentRow(), *within)
            self._controller.commit(step, set_at(embed(self._controller.scenario, number), path, value))

    def _rename(self) -> None:
        if self._offer and self._offer.variant:
            was = self._offer.variant.examples[self._list.currentRow()].name
            if name := (
                self._controller.shell.ask("Rename the example", "What does it show?", was) or ""
            ).strip():
                self._put("Rename an example", ("name",), name)

    def _delete(self) -> None:
        self._put("Delete an example", (), None)
