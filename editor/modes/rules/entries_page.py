"""A table of the rules, such as the unit types or the triggers: a list, and an editor for the one picked."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QListWidgetItem

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.entry_editor import EntryEditor
from hexwright.editor.modes.rules.labels import INTRODUCTIONS, noun_of
from hexwright.editor.modes.rules.looks import icon_of
from hexwright.editor.modes.rules.page import Page, problem_colour, side_list
from hexwright.editor.widgets.basic import emphasised, label, push_button, tip
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.schema.base.data import Data, KeyPath, thaw, value_at
from hexwright.schema.base.records import Record, fields_of, write_record
from hexwright.schema.edits.keyed import unused_id
from hexwright.schema.model.effects import Modifier
from hexwright.schema.model.rules import Rules

_KEY, _LOOK = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


class EntriesPage(Page):
    def __init__(self, controller: RulesController, table: str, kind: type[Record]) -> None:
        super().__init__(controller)
        self._table, self._kind, self._noun = table, kind, noun_of(table)
        self._derives = "extends" in fields_of(kind)
        self._key = ""
        self._list = side_list("Entries", 190, 28)
        self._list.currentItemChanged.connect(lambda item: self.reveal((item.data(_KEY),) if item else ()))
        self._editor = EntryEditor(controller, table, kind)
        new = push_button("New…", self._new, f"Make a new {self._noun}.")
        hint = "Make a new one that starts as this one, and give only what differs."
        self._copy = push_button("Derive…" if self._derives else "Copy…", self._derive, hint * self._derives)
        self._delete = push_button("Delete", self._remove)
        first = push_button(f"New {self._noun}…", self._new, role="primary")
        about = label(INTRODUCTIONS.get(table, fields_of(Rules)[table].spec.description))
        self._empty = holding(column(about, row(first, None), None, margin=24, spacing=16))
        left = column(self._list, row(new, self._copy, spacing=4), self._delete, spacing=4)
        self._full = holding(row(left, Grow(self._editor), spacing=10))
        self.setLayout(column(self._empty, self._full))

    @property
    def _entries(self) -> dict[str, Data]:
        return dict(getattr(self.controller.stack.rules, self._table))

    @property
    def _inherited(self) -> bool:
        return self._key in getattr(self.controller.stack.beneath, self._table)

    def reveal(self, path: KeyPath) -> None:
        self._key = str(path[0]) if path else self._key
        self.refresh()

    def refresh(self) -> None:
        stack, entries = self.controller.stack, self._entries
        self._empty.setVisible(not entries)
        self._full.setVisible(bool(entries))
        if not entries:
            return
        if self._key not in entries:
            self._key = list(entries)[max(0, min(self._list.currentRow(), len(entries) - 1))]
        with QSignalBlocker(self._list):
            while self._list.count() > len(entries):
                self._list.takeItem(len(entries))
            for position, (key, entry) in enumerate(entries.items()):
                self._show_item(self._list.item(position) or QListWidgetItem(self._list), key, entry)
            self._list.setCurrentRow(list(entries).index(self._key))
        self._delete.setText("Undo my changes to it" if self._inherited else "Delete")
        self._delete.setEnabled(value_at(stack.own, (self._table, self._key)) is not None)
        self._editor.show_entry(self._key)

    def _show_item(self, item: QListWidgetItem, key: str, entry: Data) -> None:
        controller, stack, path = self.controller, self.controller.stack, (self._table, key)
        own, later = value_at(stack.own, path) is not None, stack.overriding_variant(path)
        item.setText(entry.name or key)
        item.setData(_KEY, key)
        font = emphasised(item.font(), own)
        font.setItalic(later is not None)
        font.setStrikeOut(not getattr(entry, "enabled", True))
        item.setFont(font)
        problems = controller.problems_under((*stack.home, *path))
        item.setForeground(
            QColor(problem_colour(problems)) if problems else self.palette().color(QPalette.ColorRole.Text)
        )
        said = [entry.name, "Made or changed here." * own, f"From {later.title}." if later else ""]
        item.setToolTip(tip("\n".join([*filter(None, said), *(problem.message for problem in problems)])))
        if item.data(_LOOK) != (
            look := str(hash((key, entry, controller.scenario.board.face, controller.scenario.sides)))
        ):
            item.setData(_LOOK, look)
            item.setIcon(icon_of(controller.scenario, stack.rules, self._table, key))

    def _add(self, prompt: str, suggested: str, data: dict[str, Data]) -> None:
        name = self.controller.shell.ask(f"New {self._noun}", prompt, suggested)
        if name is not None:
            name = " ".join(name.split()) or suggested
            self._key = unused_id(name, self._entries, self._noun.replace(" ", "-"))
            entry = {"name": name, **{key: value for key, value in data.items() if key != "name"}}
            self.controller.put(f"Add the {self._noun} {name}", (self._table, self._key), entry)

    def _new(self) -> None:
        # A modifier that adds nothing is an error, which is no way to start.
        fresh = Modifier(by="1") if self._kind is Modifier else self._kind()
        self._add(f"What is the {self._noun} called?", f"New {self._noun}", write_record(fresh))

    def _derive(self) -> None:
        entry = self._entries[self._key]
        own = thaw(value_at(self.controller.stack.own, (self._table, self._key)))
        # A copy of one's own keeps the parameters that stand in it.
        whole = own if isinstance(own, dict) and not self._inherited else write_record(entry)
        prompt = f"It starts the same as {entry.name}. What is it called?"
        self._add(prompt, f"{entry.name} 2", {"extends": self._key} if self._derives else whole)

    def _remove(self) -> None:
        name = self._entries[self._key].name
        self.controller.put(
            f"{'Reset' if self._inherited else 'Delete'} {name}", (self._table, self._key), None
        )
