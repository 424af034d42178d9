"""A table of the rules, such as the unit types or the triggers: a list, and an editor for the one picked."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QListWidgetItem

from hexwright.editor.modes.rules import rulesets
from hexwright.editor.modes.rules.card_views import CardPreview
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.entry_editor import EntryEditor
from hexwright.editor.modes.rules.keys import first_data
from hexwright.editor.modes.rules.labels import INTRODUCTIONS, noun_of
from hexwright.editor.modes.rules.looks import icon_of
from hexwright.editor.modes.rules.page import Page, problem_colour, side_list
from hexwright.editor.modes.rules.script_view import ScriptView, with_copy
from hexwright.editor.widgets.basic import accepted, emphasised, label, push_button, tip
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.engine.authoring.renaming import RENAMED_TABLES, rename_entry
from hexwright.engine.language import shorthand
from hexwright.schema.base.data import Data, KeyPath, thaw, value_at
from hexwright.schema.base.records import Record, fields_of, write_record
from hexwright.schema.edits.keyed import set_at, unused_id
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
        self._editor = EntryEditor(controller, table, kind, self._read_script)
        self._preview = CardPreview(controller, table) if table in ("cards", "strategy") else None
        new = push_button("New…", self._new, f"Make a new {self._noun}.")
        hint = "Make a new one that starts as this one, and give only what differs."
        self._copy = push_button("Derive…" if self._derives else "Copy…", self._derive, hint * self._derives)
        self._delete = push_button("Delete", self._remove)
        hint = "Give it another name, here and in every rule and formula that speaks of it."
        self._rename = push_button("Rename…", self._take_name, hint)
        first = push_button(f"New {self._noun}…", self._new, role="primary")
        about = label(INTRODUCTIONS.get(table, fields_of(Rules)[table].spec.description))
        self._empty = holding(column(about, row(first, None), None, margin=24, spacing=16))
        buttons = row(new, self._copy, spacing=4), row(self._rename, self._delete, spacing=4)
        hint = "Triggers for the same moment fire from the top down."
        self._shifts = {
            by: push_button(text, partial(self._shift, by), hint)
            for by, text in ((-1, "Up"), (1, "Down"))
            if table == "triggers"
        }
        order = [row(*self._shifts.values(), spacing=4)] * bool(self._shifts)
        left = column(*filter(None, [self._preview]), self._list, *order, *buttons, spacing=4)
        self._full = holding(row(left, Grow(self._editor), spacing=10))
        hint = (
            "The events of command points are scripts. Your copies take their place, so you can change them."
        )
        self._events = push_button("Copy In the Command-Point Events", self._copy_events, hint)
        self.setLayout(column(row(self._events, None), self._empty, self._full))

    @property
    def _entries(self) -> dict[str, Data]:
        return dict(getattr(self.controller.stack.rules, self._table))

    @property
    def _inherited(self) -> bool:
        return self._key in getattr(self.controller.stack.beneath, self._table)

    @property
    def _implied(self) -> dict[str, Data]:
        """The scripts that the command system brings, where the rules have none in their place."""
        brought = shorthand.implied(self.controller.stack.rules) if self._table == "scripts" else {}
        return {key: data for key, data in brought.get("scripts", {}).items() if key not in self._entries}

    def _copy_events(self) -> None:
        own = thaw(self.controller.stack.own.get("scripts", {}))
        self.controller.put("Copy in the command-point events", ("scripts",), own | self._implied)

    def reveal(self, path: KeyPath) -> None:
        self._key = str(path[0]) if path else self._key
        self.refresh()

    def refresh(self) -> None:
        stack, entries = self.controller.stack, self._entries
        self._events.setVisible(bool(self._implied))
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
        is_own = value_at(stack.own, (self._table, self._key)) is not None
        in_ruleset = not is_own and rulesets.can_delete(self.controller, self._table, self._key)
        self._delete.setText("Undo my changes to it" if self._inherited and not in_ruleset else "Delete")
        self._delete.setEnabled(is_own or in_ruleset)
        self._rename.setVisible(is_own and not self._inherited and self._table in RENAMED_TABLES)
        for by, button in self._shifts.items():
            button.setEnabled(bool(self._neighbour(by)))
        if self._preview:
            self._preview.show_entry(self._key)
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

    def _neighbour(self, by: int) -> str:
        """The entry that this one can change places with. Those that are inherited keep theirs."""
        stack = self.controller.stack
        own, inherited = value_at(stack.own, (self._table,)), getattr(stack.beneath, self._table)
        keys = [key for key in self._entries if value_at(own, (key,)) is not None and key not in inherited]
        position = keys.index(self._key) + by if self._key in keys else -1
        return keys[position] if 0 <= position < len(keys) else ""

    def _shift(self, by: int) -> None:
        controller, other = self.controller, self._neighbour(by)
        own, swapped = thaw(controller.stack.own[self._table]), {self._key: other, other: self._key}
        path = (*controller.stack.home, self._table)
        # Mappings that differ only in their order are equal, so the old one must go first.
        after = set_at(
            set_at(controller.scenario, path, None),
            path,
            {swapped.get(key, key): own[swapped.get(key, key)] for key in own},
        )
        controller.commit(f"Move {self._entries[self._key].name} {'up' if by < 0 else 'down'}", after)

    def _ask_name(self, title: str, prompt: str, suggested: str) -> tuple[str, str] | None:
        """A name, and a free id for it."""
        if (name := self.controller.shell.ask(title, prompt, suggested)) is None:
            return None
        name = " ".join(name.split()) or suggested
        return name, unused_id(name, self._entries, self._noun.replace(" ", "-"))

    def _add(self, prompt: str, suggested: str, data: dict[str, Data]) -> None:
        if answer := self._ask_name(f"New {self._noun}", prompt, suggested):
            name, self._key = answer
            entry = {"name": name, **{key: value for key, value in data.items() if key != "name"}}
            self.controller.put(f"Add the {self._noun} {name}", (self._table, self._key), entry)

    def _new(self) -> None:
        self._add(f"What is the {self._noun} called?", f"New {self._noun}", first_data(self._kind))

    def _read_script(self) -> None:
        controller, old = self.controller, self._key
        if accepted(ScriptView(controller, self._table, old)):
            suggested = f"{self._entries[old].name} 2"
            if answer := self._ask_name(f"New {self._noun}", "What is the copy called?", suggested):
                name, self._key = answer
                rules = with_copy(controller.stack, self._table, old, self._key, name)
                after = set_at(controller.scenario, controller.stack.home, rules)
                controller.commit(f"Add the {self._noun} {name}", after)

    def _take_name(self) -> None:
        controller, old, was = self.controller, self._key, self._entries[self._key].name
        if answer := self._ask_name(f"Rename {was}", f"What is the {self._noun} called?", was):
            name, new = answer
            self._key = old if unused_id(name, set(), "") == old else new
            after = set_at(controller.scenario, (*controller.stack.home, self._table, old, "name"), name)
            controller.commit(f"Rename {was}", rename_entry(after, self._table, old, self._key))

    def _derive(self) -> None:
        entry = self._entries[self._key]
        own = thaw(value_at(self.controller.stack.own, (self._table, self._key)))
        # A copy of one's own keeps the parameters that stand in it.
        whole = own if isinstance(own, dict) and not self._inherited else write_record(entry)
        prompt = f"It starts the same as {entry.name}. What is it called?"
        self._add(prompt, f"{entry.name} 2", {"extends": self._key} if self._derives else whole)

    def _remove(self) -> None:
        name = self._entries[self._key].name
        if value_at(self.controller.stack.own, (self._table, self._key)) is None:
            rulesets.delete(self.controller, self._table, self._key, name)
            return
        self.controller.put(
            f"{'Reset' if self._inherited else 'Delete'} {name}", (self._table, self._key), None
        )
