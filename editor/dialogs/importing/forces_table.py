"""The rows of an order of battle, each with what becomes of it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QStyle, QTreeWidget, QTreeWidgetItem

from hexwright.editor.widgets.basic import tip
from hexwright.schema.formats.forces.headings import AMOUNTS
from hexwright.schema.formats.forces.importing import Entry
from hexwright.schema.model.rules import Rules

_HEADINGS = ("Row", "Side", "Formation", "Type", "Strength", "Becomes", "Goes to")
_WIDEST = 190


class ForcesView(QTreeWidget):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self.setHeaderLabels(_HEADINGS)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAlternatingRowColors(True)
        self.setAccessibleName("The order of battle")
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.addTopLevelItems([self._item(entry) for entry in entries])
        for index in range(len(_HEADINGS) - 1):
            self.resizeColumnToContents(index)
            self.setColumnWidth(index, min(self.columnWidth(index) + 10, _WIDEST))
        self.verticalScrollBar().setValue(scrolled)

    def _item(self, entry: Entry) -> QTreeWidgetItem:
        row = entry.row
        strength = row[entry.column] or next(filter(None, (row[each] for each in AMOUNTS)), "")
        if entry.column and strength[-1].isdecimal():
            strength += f" {entry.measure or 'units'}".removesuffix("s" * (strength == "1"))
        becomes = f"{entry.units} × {entry.kind.title(self.rules)}" if entry.kind and entry.units else ""
        fate = entry.fault or entry.lost or entry.went or f"Which {'type' if entry.side else 'side'} is this?"
        side = entry.side.title if entry.side else row["side"]
        given = (str(row.line), side, row["formation"], row["type"], strength)
        cells = [*given, becomes, fate[:1].upper() + fate[1:]]
        item = QTreeWidgetItem([cell[:300] for cell in cells])
        for index in range(1, len(cells)):
            item.setToolTip(index, tip(item.text(index)))
        if entry.lost or not entry.went:
            icons = QStyle.StandardPixmap
            sign = icons.SP_MessageBoxWarning if entry.fault or entry.lost else icons.SP_MessageBoxQuestion
            item.setIcon(len(cells) - 1, self.style().standardIcon(sign))
        return item
