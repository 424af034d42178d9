"""A variant's or a ruleset's examples, each played to see whether it comes out as it says."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.page import ERROR, GOOD, dot
from hexwright.editor.widgets.basic import label, list_box, push_button, say, tip
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.editor.widgets.views import rows_of
from hexwright.engine.authoring.variant_list import Offer
from hexwright.engine.checks.examples import problems_in_file, problems_in_scenario
from hexwright.schema.base.data import Data, KeyPath
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.edits.variants import embed
from hexwright.schema.model.rules import RulesFile
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import Variant, VariantUse

_MOST_SHOWN = 6


def _played(scenario: Scenario, owner: RulesFile, file: Path | None) -> tuple[RulesFile, list[str]]:
    """What is wrong with each example, or nothing. A ruleset's are played from its `file`."""
    if isinstance(owner, Variant):
        trial = replace(scenario, variants=(VariantUse(embedded=owner),))
        found = [(each.path[4], each.message) for each in problems_in_scenario(trial)]
    else:
        found = [(each.path[1], each.message) for each in (problems_in_file(file, "ruleset") if file else ())]
    return owner, ["\n".join(text for at, text in found if at == n) for n in range(len(owner.examples))]


class ExamplesList(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._offer: Offer | None = None
        self._owner: RulesFile | None = None
        self._asked: RulesFile | None = None
        self._result: tuple[RulesFile | None, list[str]] = (None, [])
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
        self._offer = offer
        self.show_examples(offer.variant)

    def show_examples(self, owner: RulesFile | None, file: Path | None = None) -> None:
        self._owner, offer = owner, self._offer
        examples = owner.examples if owner else ()
        self.setVisible(bool(examples or (offer and offer.use.embedded)))
        self._hint.setVisible(not examples)
        self._list.setVisible(bool(examples))
        self._buttons.setVisible(bool(examples and offer and offer.number is not None))
        if owner and examples and owner != self._asked:
            self._asked = owner
            job = partial(_played, self._controller.scenario, owner, file)
            self._controller.shell.background.submit(self, job, self._take)
        faults, picked = self._faults, self._list.currentRow()
        for number, item in enumerate(rows_of(self._list, len(examples))):
            colour, verdict = (
                ("", "") if not faults else (ERROR, "Fails: ") if faults[number] else (GOOD, "Passes: ")
            )
            item.setIcon(dot(colour))
            item.setText(verdict + examples[number].name)
            item.setToolTip(tip(examples[number].name))
        self._list.setCurrentRow(max(0, min(picked, len(examples) - 1)))
        self._list.setFixedHeight(min(_MOST_SHOWN, len(examples)) * max(0, self._list.sizeHintForRow(0)) + 6)
        self._heading.setText("Its examples" + f": {faults.count('')} of {len(faults)} pass" * bool(faults))
        self._show_fault()

    @property
    def _faults(self) -> list[str]:
        owner, faults = self._result
        return faults if owner == self._owner else []

    def _take(self, played: tuple[RulesFile, list[str]]) -> None:
        self._result = played
        if played[0] == self._owner:
            self.show_examples(self._owner)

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
