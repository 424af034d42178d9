"""The units of one hex as a row of counters. A click selects or deselects one."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from hexwright.editor.art.icons import unit_icon
from hexwright.editor.shell.document import Selection
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.basic import icon_button, tip
from hexwright.editor.widgets.layouts import row
from hexwright.schema.catalog.rulebook import unit_type_of

_MOST = 6


class StackStrip(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel = panel
        self._positions: Sequence[int] = ()
        self._buttons = [icon_button(QIcon(), "", partial(self._pick, number), 40) for number in range(_MOST)]
        for button in self._buttons:
            button.setCheckable(True)
        self.setLayout(row(*self._buttons, None, spacing=2))

    def show_stack(self, positions: Sequence[int]) -> None:
        """`positions` are in the scenario's list of units."""
        document = self._panel.document
        scenario, rules = document.scenario, document.rules
        self._positions = positions[:_MOST] if len(positions) > 1 else ()
        self.setVisible(bool(self._positions))
        for button in self._buttons[len(self._positions) :]:
            button.hide()
        for button, position in zip(self._buttons, self._positions, strict=False):
            unit = scenario.units[position]
            name = unit.name or unit_type_of(rules, unit).name
            button.setIcon(unit_icon(scenario, rules, unit, unit.side))
            button.setAccessibleName(name)
            button.setToolTip(tip(name))
            button.setChecked(document.selection.entry == ("units", position))
            button.show()

    def _pick(self, number: int) -> None:
        document, entry = self._panel.document, ("units", self._positions[number])
        document.select(
            Selection(document.selection.hexes, None if document.selection.entry == entry else entry)
        )
