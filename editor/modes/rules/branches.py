"""A table's rows or a choice's answers: all in a list, and the one that is picked in a form."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from hexwright.editor.modes.rules.nested_field import NestedField
from hexwright.editor.modes.rules.page import ERROR, ChanceBar, dot, problem_colour
from hexwright.editor.modes.rules.script_field import moved
from hexwright.editor.widgets.basic import push_button, tip
from hexwright.editor.widgets.form import pass_edits
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.editor.widgets.views import keeping_place
from hexwright.engine.authoring.rules_text import describe_row, describe_script
from hexwright.schema.base.data import Data, thaw
from hexwright.schema.base.records import fields_of, read_record
from hexwright.schema.model import tables
from hexwright.schema.model.effects import Table

_MOST_SHOWN = 9


def gaps(table: Table) -> list[tuple[str, float]]:
    """The runs of rolls that no row covers, each with its chance."""
    totals, found = tables.totals(table), []
    low, high = tables.ends(table) if table.plus and table.rows else (min(totals), max(totals))
    for covered, run in groupby(range(low, high + 1), lambda total: tables.row_for(table, total) is not None):
        if not covered:
            rolls = list(run)
            span = f"{rolls[0]}-{rolls[-1]}" if len(rolls) > 1 else str(rolls[0])
            found.append((span, float(sum(totals.get(total, 0) for total in rolls))))
    return found


class BranchesField(NestedField):
    def build(self) -> None:
        self._rolled = "roll" in fields_of(self.kind)
        self._items: list[Data] = []
        self._gaps: list[tuple[str, float]] = []
        self._current = 0
        self._list = QTreeWidget()
        self._list.setAccessibleName(self.schema["title"])
        self._list.setRootIsDecorated(False)
        self._list.setHeaderLabels(["Roll", "Chance", "Result"] if self._rolled else ["Answer", "Result"])
        self._list.header().setDefaultSectionSize(100 if self._rolled else 170)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setStyleSheet("QTreeWidget::item { height: 22px; }")
        self._list.currentItemChanged.connect(self._pick)
        self._list.itemDoubleClicked.connect(self._fill_gap)
        keys = sorted(fields_of(self.kind), key=lambda key: key != "roll")
        self._form = self.form(self.controller, lambda: (*self.place(), self._current), self.kind, keys)
        self._form.setObjectName("picked")
        pass_edits(self._form, self.slot, lambda: (self._current,))
        self._remove = push_button("Remove", lambda: self.slot.commit(None, (self._current,), False))
        self._up, self._down = (
            push_button(t, partial(self._move, by)) for t, by in (("Up", -1), ("Down", 1))
        )
        add = push_button("Add a row" if self._rolled else "Add an answer", self._add)
        buttons = row(add, None, self._up, self._down, self._remove, spacing=4)
        self.widget = holding(column(self._list, buttons, self._form, spacing=6))

    def _add(self, gap: int = 0) -> None:
        """A new row takes the rolls that have none."""
        number = self._current = len(self._items)
        roll = self._gaps[gap][0] if self._gaps else "1"
        self.commit([*self._items, {"roll": roll} if self._rolled else {"name": f"Answer {number + 1}"}])
        self._form.widget(self._form.keys[0]).setFocus(Qt.FocusReason.TabFocusReason)

    def _fill_gap(self, item: QTreeWidgetItem) -> None:
        if (gap := self._list.indexOfTopLevelItem(item) - len(self._items)) >= 0:
            self._add(gap)

    def _move(self, by: int) -> None:
        self._current += by
        self.commit(moved(self._items, self._current - by, by))

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        if item and (position := self._list.indexOfTopLevelItem(item)) < len(self._items):
            self._current = position
            self._show_picked()

    def show(self, value: Data, usual: Data = None) -> None:
        self._items = thaw(value) if isinstance(value, list | tuple) else []
        self._current = max(0, min(self._current, len(self._items) - 1))
        rules, place = self.controller.stack.rules, self.place()
        table = rules.tables.get(str(place[-2])) if self._rolled else None
        chances = [float(chance) for chance in tables.chances(table)] if table else []
        self._gaps = gaps(table) if table else []
        with QSignalBlocker(self._list), keeping_place(self._list):
            self._list.clear()
            for number, data in enumerate(self._items):
                branch: Data = read_record(self.kind, data)
                words = self.controller.words_at((*place, number))
                if self._rolled:
                    texts = [branch.roll, "", describe_row(rules, branch, ": ", words)]
                else:
                    texts = [branch.name, describe_script(rules, branch.do, words)]
                item = self._line(texts, chances[number] if number < len(chances) else None)
                item.setIcon(0, dot(problem_colour(self.controller.problems_under((*place, number)))))
            for span, chance in self._gaps:
                item = self._line([span, "", "No row covers this. Double-click to add one."], chance)
                item.setIcon(0, dot(ERROR))
                item.setForeground(2, QColor(ERROR))
            self._list.setCurrentIndex(self._list.model().index(self._current, 0))
        lines = max(1, min(_MOST_SHOWN, self._list.topLevelItemCount()))
        height = max(22, self._list.sizeHintForRow(0))
        self._list.setFixedHeight(self._list.header().sizeHint().height() + lines * height + 4)
        self._show_picked()

    def _line(self, texts: list[str], chance: float | None) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self._list, texts)
        item.setToolTip(len(texts) - 1, tip(texts[-1]))
        if chance is not None:
            bar = ChanceBar()
            bar.show_chance(chance)
            bar.setAutoFillBackground(True)
            bar.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._list.setItemWidget(item, 1, bar)
        return item

    def _show_picked(self) -> None:
        self._form.setVisible(bool(self._items))
        self._remove.setEnabled(bool(self._items))
        self._up.setEnabled(self._current > 0)
        self._down.setEnabled(self._current < len(self._items) - 1)
        if self._items:
            item = self._items[self._current]
            self._form.show_data(item, shown=self._keys_for(item))

    def _keys_for(self, item: Data) -> list[str]:
        """Only an event's rows give anything, and a row that gives does nothing else."""
        own = item.keys() if isinstance(item, dict) else set()
        idle = {"if", "limit", "reroll", "do"} if "gives" in own else set()
        idle |= set() if self.controller.stack.rules.factions else {"gives"}
        return [key for key in self._form.keys if key in own or key not in idle]
