"""Fields that hold other fields: a list of entries, and values by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexwright.editor.widgets.basic import discard, icon_button, label, push_button
from hexwright.editor.widgets.fields import MIXED, MIXED_TEXT, Field, Slot
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.editor.widgets.pickers import options_of
from hexwright.schema.base.data import Data, KeyPath, thaw
from hexwright.schema.base.problems import quoted
from hexwright.schema.edits.keyed import data_with, unused_id


def whole(schema: Data, value: Data) -> Data:
    """An entry that may be one bare word, as the mapping that it stands for."""
    if isinstance(value, str) and schema.get("properties"):
        return {next(iter(schema["properties"])): value}
    return value


def _starting_value(schema: Data) -> Data:
    if "default" in schema or "enum" in schema:
        return schema["default"] if "default" in schema else schema["enum"][0]
    kind = schema.get("type", "string")
    number = min(max(schema.get("minimum", 1), 1), schema.get("maximum", 1))
    blanks: dict[str, Data] = {"integer": number, "number": number, "boolean": False, "array": []}
    return "" if kind == "string" else blanks.get(kind, {}) if isinstance(kind, str) else {}


@dataclass
class _Row:
    widget: QWidget
    value: Field
    name: Field | None


class _Rows(Field):
    """It commits its whole value, whichever row changed."""

    wide = True

    def __init__(self, slot: Slot, make: Callable[[Slot], Field], item: Data) -> None:
        super().__init__(slot)
        self.make, self.item = make, item
        self.entries: list[tuple[str, Data]] = []
        self.rows: list[_Row] = []
        self._box = column(spacing=4)
        self._mixed = label(MIXED_TEXT, "quiet")
        self._add = push_button("Add", self._append)
        self.widget = holding(column(self._box, row(self._mixed, self._add, None), spacing=4))

    def value_of(self, entries: list[tuple[str, Data]]) -> Data:
        raise NotImplementedError

    def name_field(self, position: int) -> Field | None:
        return None

    def new_name(self) -> str:
        return ""

    def put(self, position: int, *entries: tuple[str, Data], running: bool = False) -> None:
        value = self.value_of([*self.entries[:position], *entries, *self.entries[position + 1 :]])
        self.commit(value, running=running)

    def _append(self) -> None:
        self.put(len(self.entries), (self.new_name(), _starting_value(self.item)))

    def _change(self, position: int, value: Data, path: KeyPath, running: bool) -> None:
        name, old = self.entries[position]
        new = data_with(whole(self.item, old), path, value) if path else value
        self.put(position, (name, new), running=running)

    def _row(self, position: int) -> _Row:
        field = self.make(
            replace(self.slot, schema=self.item, required=True, commit=partial(self._change, position))
        )
        name = self.name_field(position)
        remove = icon_button("close", "Remove", partial(self.put, position))
        if name and field.wide:
            line = row(Grow(column(name.widget, field.widget)), spacing=4)
        else:
            line = row(*([Grow(name.widget, 3)] if name else []), Grow(field.widget, 2), spacing=4)
        line.addWidget(remove, 0, Qt.AlignmentFlag.AlignTop)
        made = _Row(holding(line), field, name)
        self._box.addWidget(made.widget)
        return made

    def show(self, value: Data, usual: Data = None) -> None:
        value = thaw(value)
        listed = [("", item) for item in value] if isinstance(value, list) else []
        self.entries = list(value.items()) if isinstance(value, dict) else listed
        self._mixed.setVisible(value is MIXED)
        self._add.setVisible(value is not MIXED)
        while len(self.rows) > len(self.entries):
            discard(self.rows.pop().widget)
        while len(self.rows) < len(self.entries):
            self.rows.append(self._row(len(self.rows)))
        for each, (name, item) in zip(self.rows, self.entries, strict=True):
            each.value.show(item)
            if each.name:
                each.name.show(name)


class ListField(_Rows):
    def value_of(self, entries: list[tuple[str, Data]]) -> Data:
        return [item for _, item in entries]


class TableField(_Rows):
    """The schema's `propertyNames` may say what the names refer to."""

    def value_of(self, entries: list[tuple[str, Data]]) -> Data:
        return dict(entries)

    def _names(self) -> Data:
        return {"type": "string", "x-id": True, **self.schema.get("propertyNames", {})}

    def name_field(self, position: int) -> Field:
        return self.make(
            replace(self.slot, schema=self._names(), required=True, commit=partial(self._rename, position))
        )

    def new_name(self) -> str:
        taken = {name for name, _ in self.entries}
        free = (str(option.id) for option in options_of(self.slot, self._names()) or ())
        return next((name for name in free if name not in taken), unused_id("", taken, "new"))

    def _rename(self, position: int, name: Data, path: KeyPath, running: bool) -> None:
        old, item = self.entries[position]
        if name != old and name in dict(self.entries):
            self.show(dict(self.entries))
            self.slot.show_error(f"already has {quoted(name)}.")
        else:
            self.put(position, (name, item))
