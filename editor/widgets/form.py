"""A form for any JSON Schema of an object. It holds no data: it shows values, and reports each edit.

Beyond the standard keywords it knows `x-refers` (choose from what the scenario has), `x-long` and `x-lines`
(prose), `x-id` (takes effect when finished), `x-titles` (words for an enum's values), `x-blank` (words for
no value) and `x-expects` (words for a pattern). A patch may give `x-field`, which makes a field of its own,
`x-offered`, which gives those of an enum's values that apply just now, and `x-suggested`, words to complete.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QGridLayout,
    QLabel,
    QPlainTextEdit,
    QToolButton,
    QWidget,
)

from hexwright.editor.widgets import fields, pickers, tables
from hexwright.editor.widgets.basic import (
    Role,
    emphasised,
    icon_button,
    label,
    push_button,
    say,
    set_role,
    tip,
)
from hexwright.editor.widgets.choices import Choices, in_words, no_choices
from hexwright.editor.widgets.fields import MIXED, Field, Slot
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.schema.base.data import EMPTY, Data, KeyPath

_IMPLIED: dict[str, dict[str, Any]] = {"colour": {"format": "color"}, "id": {"x-id": True}}
"""What a key says of its field, where a record's schema does not."""


@dataclass(frozen=True)
class Edit:
    path: KeyPath
    value: Data
    """As the file would have it. None takes the value away."""
    title: str
    """The field's name, for the undo history."""
    run: object = None
    """The same for all that is typed in one visit to a field, so that it can be one undo step."""


@dataclass
class _Line:
    field: Field
    title: QLabel
    holder: QWidget
    reset: QToolButton | None
    beside: QBoxLayout
    box: QBoxLayout
    note: QLabel | None = None
    unused: QWidget | None = None


def field_for(slot: Slot) -> Field:
    schema = slot.schema
    kinds = schema.get("type", ())
    kind = kinds if isinstance(kinds, str) else next((each for each in kinds if each != "null"), "")
    if "x-field" in schema:
        made: Field = schema["x-field"](slot)
        return made
    if schema.get("format") == "color":
        return pickers.ColourField(slot)
    if kind == "array":
        return _array_field(slot)
    if pickers.options_of(slot, schema) is not None:
        return pickers.ChoiceField(slot)
    if kind == "string" and schema.get("x-long"):
        return fields.LongTextField(slot)
    if kind == "string":
        shaped = schema.keys() & {"pattern", "x-id", "x-refers"}
        return fields.ParsedField(slot) if shaped else fields.TextField(slot)
    if kind in ("integer", "number"):
        return fields.NumberField(slot)
    if kind == "boolean":
        return fields.SwitchField(slot)
    if kind == "object" and "properties" in schema:
        return _InnerForm(slot)
    if kind == "object" and isinstance(item := schema.get("additionalProperties"), Mapping):
        return tables.TableField(slot, field_for, item)
    return fields.YamlField(slot)


def _array_field(slot: Slot) -> Field:
    item = slot.schema.get("items")
    if not item:
        return fields.YamlField(slot)
    if item.get("x-refers", slot.schema.get("x-refers")) == "figure":
        # A squad may have several of one figure, which ticks cannot say.
        first = next(iter(pickers.options_of(slot, item) or ()), None)
        return tables.ListField(
            slot, field_for, {**item, "x-refers": "figure", "default": first.id if first else ""}
        )
    if pickers.options_of(slot, item) is not None:
        return pickers.SeveralField(slot)
    if item.get("type") in ("integer", "number", "string"):
        return fields.SeriesField(slot)
    return tables.ListField(slot, field_for, item)


class SchemaForm(QWidget):
    edited = Signal(Edit)
    title_width = 13
    """The least room for a title, in digits."""

    def __init__(
        self,
        schema: Mapping[str, Any],
        choices: Choices = no_choices,
        keys: Iterable[str] | None = None,
        patches: Mapping[str, Mapping[str, Any]] = EMPTY,
        *,
        overrides: bool = False,
    ) -> None:
        """Show the `keys` of the schema, or all. `patches` are laid over their schemas.

        With `overrides`, the values are changes to usual ones: each that is set stands out, and can be reset.
        """
        super().__init__()
        self._overrides = overrides
        self._lines: dict[str, _Line] = {}
        self._run: tuple[KeyPath, object] = ((), None)
        self._shown: object = None
        self._complaint = label(role="warning")
        self._complaint.hide()
        # A QFormLayout shares out its height wrongly among rows whose text wraps, and so clips some.
        self._layout = QGridLayout()
        self._layout.setColumnStretch(1, 1)
        self._layout.setHorizontalSpacing(6)
        self._layout.setVerticalSpacing(5)
        self.setLayout(column(self._layout, self._complaint, spacing=4))
        properties = schema.get("properties", {})
        self.keys = tuple(properties if keys is None else keys)
        for key in self.keys:
            patched = {"title": in_words(key), **_IMPLIED.get(key, {}), **properties[key]}
            patched |= patches.get(key, {})
            commit, show_error = partial(self._commit, key), partial(self.show_error, key)
            required = key in schema.get("required", ()) or bool(patched.get("x-required"))
            self._add(key, Slot(patched, required, choices, commit, show_error))
        self._layout.setRowStretch(len(self._lines), 1)

    def _add(self, key: str, slot: Slot) -> None:
        field = field_for(slot)
        title = label(slot.schema["title"], wrap=False)
        hint = tip(slot.schema.get("description", "").replace("`", ""))
        title.setToolTip(hint)
        field.widget.setToolTip(hint)
        field.widget.setObjectName(key)
        field.widget.setAccessibleName(slot.schema["title"])
        (field.widget.focusProxy() or field.widget).installEventFilter(self)
        reset, beside = None, row(Grow(title if field.wide else field.widget), spacing=2)
        if self._overrides:
            reset = icon_button("undo", f"Reset {slot.schema['title']}", partial(field.commit, None))
            beside.addWidget(reset)
        box = column(beside, spacing=3 if field.wide else 1)
        holder = holding(box)
        if field.wide:
            box.addWidget(field.widget)
            self._layout.addWidget(holder, len(self._lines), 0, 1, 2)
        else:
            # The same least width in every form lines up those that stand one above another.
            title.setMinimumWidth(
                max(self.fontMetrics().horizontalAdvance("0") * self.title_width, title.sizeHint().width())
            )
            title.setMinimumHeight(field.widget.sizeHint().height())
            level = (
                Qt.AlignmentFlag.AlignVCenter
                if isinstance(field, fields.SwitchField)
                else Qt.AlignmentFlag.AlignTop
            )
            self._layout.addWidget(title, len(self._lines), 0, level)
            self._layout.addWidget(holder, len(self._lines), 1)
        self._lines[key] = _Line(field, title, holder, reset, beside, box)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._run = ((), None)
        elif event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # What is typed is in the scenario's history, so Undo is the window's. Only prose keeps its own.
            prose = watched.document() if isinstance(watched, QPlainTextEdit) else None
            if event.matches(QKeySequence.StandardKey.Undo):
                return not (prose and prose.isUndoAvailable())
            if event.matches(QKeySequence.StandardKey.Redo):
                return not (prose and prose.isRedoAvailable())
        return False

    def widget(self, key: str) -> QWidget:
        return self._lines[key].field.widget

    def schema(self, key: str) -> Mapping[str, Any]:
        """A field's schema, with its patches."""
        return self._lines[key].field.schema

    def put(self, key: str, value: Data) -> None:
        """Report an edit as if it were made in the field."""
        self._lines[key].field.commit(value)

    def add_beside(self, key: str, widget: QWidget) -> None:
        self._lines[key].beside.addWidget(widget)

    def show_only(self, keys: Collection[str], idle: Collection[str] = ()) -> None:
        """The `idle` keys have a value that does nothing. Each says so, and has a button to clear it."""
        for key, line in self._lines.items():
            line.holder.setVisible(key in keys or key in idle)
            line.title.setVisible(key in keys or key in idle)
            if key in idle and line.unused is None:
                clear = push_button("Clear", partial(line.field.commit, None), role="link")
                line.unused = holding(row(Grow(label("Has no effect here.", "quiet")), clear))
                line.box.addWidget(line.unused)
            if line.unused:
                line.unused.setVisible(key in idle)

    def retitle(self, key: str, title: str) -> None:
        self._lines[key].title.setText(title)

    def annotate(self, key: str, text: str, role: Role = "warning") -> None:
        """Write a line under a field, or beside a check box. With no text, take it away."""
        line = self._lines[key]
        if text and line.note is None:
            line.note = label()
            if isinstance(line.field, fields.SwitchField):
                line.beside.setStretch(0, 0)
                line.beside.insertWidget(1, line.note, 1)
            else:
                line.box.addWidget(line.note)
        if line.note:
            say(line.note, text)
            set_role(line.note, role)

    def show_values(self, values: Sequence[Mapping[str, Data]], usual: Mapping[str, Data] = EMPTY) -> None:
        """Show one or many objects. `usual` gives what applies to a key that is left out."""
        if values != self._shown:
            self._shown = values
            say(self._complaint, "")
        for key, line in self._lines.items():
            default = line.field.schema.get("default")
            if self._overrides:
                default = usual.get(key, default)
            first, *others = [value.get(key, default) for value in values or [EMPTY]]
            line.field.show(MIXED if any(other != first for other in others) else first, usual.get(key))
            if line.reset:
                own = any(key in value for value in values)
                line.reset.setEnabled(own)
                line.title.setFont(emphasised(line.title.font(), own))

    def show_error(self, key: str, fault: str) -> None:
        """Say why a field's value was not taken. The `fault` follows the field's name."""
        say(self._complaint, f"“{self._lines[key].field.schema['title']}” {fault}")

    def _commit(self, key: str, value: Data, within: KeyPath, running: bool) -> None:
        path = (key, *within)
        if not running or self._run[0] != path:
            self._run = (path, object()) if running else ((), None)
        say(self._complaint, "")
        self.edited.emit(Edit(path, value, self._lines[key].field.schema["title"], self._run[1]))


def pass_edits(form: SchemaForm, slot: Slot, within: Callable[[], KeyPath] = tuple) -> None:
    """Make the edits of a form inside a field the field's own, at some path within its value."""
    form.edited.connect(lambda edit: slot.commit(edit.value, (*within(), *edit.path), edit.run is not None))


def finish_typing() -> None:
    """Let a field that waits until it is left take effect now, before a save or the like."""
    if focused := QApplication.focusWidget():
        focused.clearFocus()
        focused.setFocus()


class _InnerForm(Field):
    widget: SchemaForm
    wide = True

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.widget = SchemaForm(self.schema, slot.choices)
        self.widget.setContentsMargins(12, 0, 0, 4)
        pass_edits(self.widget, slot)

    def show(self, value: Data, usual: Data = None) -> None:
        value = tables.whole(self.schema, value)
        if value is MIXED:
            value = dict.fromkeys(self.schema["properties"], MIXED)
        self.widget.show_values([value if isinstance(value, Mapping) else {}])
