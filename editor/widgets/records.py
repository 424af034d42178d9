"""Forms and dialogs for records."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from hexwright.editor.widgets.basic import label, ok_and_cancel
from hexwright.editor.widgets.choices import Choices, no_choices
from hexwright.editor.widgets.form import Edit, SchemaForm, finish_typing
from hexwright.editor.widgets.layouts import column, scrolling
from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.base.records import Record, fields_of, record_schema
from hexwright.schema.edits.keyed import set_at

R = TypeVar("R", bound=Record)
_schema: Callable[..., dict[str, Any]] = cache(record_schema)


def values_of(record: Record, keys: Iterable[str] | None = None) -> dict[str, Data]:
    """A record's fields as plain data, defaults too."""
    fields = fields_of(type(record))
    values = {key: getattr(record, fields[key].name) for key in (fields if keys is None else keys)}
    return {key: fields[key].codec.write(value) for key, value in values.items() if value is not None}


class RecordForm(SchemaForm):
    """Apply each of its edits to a record with `keyed.set_at`, which touches no other field."""

    def __init__(
        self,
        kind: type[Record],
        choices: Choices = no_choices,
        keys: Sequence[str] | None = None,
        patches: Mapping[str, Mapping[str, Any]] = EMPTY,
        *,
        overrides: bool = False,
    ) -> None:
        super().__init__(_schema(kind), choices, keys, patches, overrides=overrides)

    def show_records(self, records: Iterable[Record], usual: Mapping[str, Data] = EMPTY) -> None:
        self.show_values([values_of(record, self.keys) for record in records], usual)


class RecordDialog(QDialog, Generic[R]):
    """Edits a copy of a record. Left untouched, `record` is the very one that it was given."""

    def __init__(self, parent: QWidget, title: str, intro: str, record: R, form: RecordForm) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.record, self.form = record, form
        form.edited.connect(self._take)
        form.show_records([record])
        body = scrolling(column(label(intro, "quiet"), form, None, spacing=10))
        self.setLayout(column(body, ok_and_cancel(self), margin=14, spacing=12))
        self.resize(440, min(form.sizeHint().height() + 150, 640))

    def _take(self, edit: Edit) -> None:
        self.record = set_at(self.record, edit.path, edit.value)
        self.form.show_records([self.record])

    def accept(self) -> None:
        finish_typing()
        super().accept()
