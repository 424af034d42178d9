"""The import report, with switches for the rules that files give only in words."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFrame, QGridLayout, QWidget

from hexwright.editor.dialogs.importing.m44.report import report_of
from hexwright.editor.shell.document import Document
from hexwright.editor.widgets.basic import check_box, combo_box, label
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.schema.base.problems import quoted
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.layers import variant_of
from hexwright.schema.edits.variants import set_parameter, switch_on
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import VariantUse

_SWITCHES = {"cliffs": "", "resistance-fighters": "allies", "permanent-medals": "", "growing-hand": "axis"}
"""Each variant, with the side that it is usually for if it is for one."""
_WHO = "who"


class ReportDialog(QDialog):
    """It stays open beside the map, and each switch is a step that can be undone."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document = document
        self._boxes: dict[str, QCheckBox] = {}
        self._sides: dict[str, QComboBox] = {}
        self._lines = scrolling(column())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        title = label(f"How {quoted(document.name)} plays in Hexwright", "subtitle")
        rule = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        heading = label("Rules that files give only in words", "heading")
        advice = label("If the briefing has any of these, switch it on.", "quiet")
        switches = (heading, advice, self._switches())
        self.setLayout(column(title, self._lines, rule, *switches, buttons, margin=18, spacing=8))
        self.resize(640, min(680, int(self.screen().availableSize().height() * 0.85)))
        document.changed.connect(self._show)
        self._show()

    def _switches(self) -> QWidget:
        holder = QWidget()
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setColumnStretch(2, 1)
        for line, (name, usual_side) in enumerate(_SWITCHES.items()):
            variant, _ = variant_of(VariantUse(use=name))
            about = " ".join(variant.description.split())
            self._boxes[name] = check_box(variant.title, partial(self._switch, name), about)
            grid.addWidget(self._boxes[name], line, 0)
            grid.addWidget(
                label(about.partition(". ")[0].partition(":")[0].rstrip(".") + ".", "quiet"), line, 2
            )
            if usual_side:
                titles = {side.id: side.title for side in self._document.scenario.sides}
                sides = self._sides[name] = combo_box(
                    f"{variant.title}: side", partial(self._switch, name), titles
                )
                sides.setCurrentIndex(max(0, sides.findData(usual_side)))
                grid.addWidget(sides, line, 1)
        return holder

    def _switch(self, name: str, _value: object = None) -> None:
        scenario, box = self._document.scenario, self._boxes[name]
        if box.isChecked():
            scenario = switch_on(scenario, name)
            if name in self._sides:
                scenario = set_parameter(scenario, name, _WHO, self._sides[name].currentData())
        else:
            scenario = _switched_off(scenario, name)
        self._document.edit(f"Switch {'on' if box.isChecked() else 'off'} {box.text()}", scenario)

    def _show(self) -> None:
        scenario = self._document.scenario
        uses = {use.id: use for use in scenario.variants if use.enabled}
        for name, box in self._boxes.items():
            box.setChecked(name in uses)
            if name in uses and name in self._sides:
                sides = self._sides[name]
                sides.setCurrentIndex(max(0, sides.findData(uses[name].settings.get(_WHO))))
        lines = column(spacing=4)
        for heading, entries in report_of(scenario).sections():
            lines.addWidget(label(heading, "heading"))
            for entry in entries:
                lines.addLayout(row(label("•", wrap=False, align="top"), Grow(label(entry))))
            if not entries:
                lines.addWidget(label("Nothing.", "quiet"))
            lines.addSpacing(8)
        if special := scenario.briefing.special_rules.strip():
            lines.addWidget(label("The briefing's special rules", "heading"))
            lines.addWidget(label(special))
        lines.addStretch(1)
        self._lines.setWidget(holding(lines))


def _switched_off(scenario: Scenario, name: str) -> Scenario:
    """One whose other settings have been changed keeps them."""
    uses = (use for use in scenario.variants if use.id != name or use.settings.keys() - {_WHO})
    return changed(
        scenario, variants=tuple(replace(use, enabled=False) if use.id == name else use for use in uses)
    )
