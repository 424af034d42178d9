"""The units of one hex as a row of counters. A click selects or deselects one."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from hexwright.editor.art.icons import unit_icon
from hexwright.editor.shell.document import Selection
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.basic import discard, icon_button
from hexwright.editor.widgets.layouts import row
from hexwright.schema.catalog.rulebook import unit_type_of

_MOST = 6


class StackStrip(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel = panel
        self._buttons: list[QWidget] = []
        self._row = row(spacing=2)
        self.setLayout(row(self._row, None))

    def show_stack(self, positions: Sequence[int]) -> None:
        """`positions` are in the scenario's list of units."""
        document = self._panel.document
        scenario, rules = document.scenario, document.rules
        for old in self._buttons:
            discard(old)
        self._buttons = []
        self.setVisible(len(positions) > 1)
        for position in positions[:_MOST] if len(positions) > 1 else ():
            unit = scenario.units[position]
            name = unit.name or unit_type_of(rules, unit).name
            icon = unit_icon(scenario, rules, unit, unit.side)
            button = icon_button(icon, name, partial(self._pick, position), 40)
            button.setCheckable(True)
            button.setChecked(document.selection.entry == ("units", position))
            self._row.addWidget(button)
            self._buttons.append(button)
            button.show()

    def _pick(self, position: int) -> None:
        document, entry = self._panel.document, ("units", position)
        document.select(
            Selection(document.selection.hexes, None if document.selection.entry == entry else entry)
        )
