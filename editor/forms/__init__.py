"""Forms made from JSON Schemas, for any record or set of parameters."""

from hexwright.editor.forms.choices import Choice, Choices, choices_in, no_choices
from hexwright.editor.forms.form import Edit, SchemaForm
from hexwright.editor.forms.records import RecordDialog, RecordForm

__all__ = [
    "Choice",
    "Choices",
    "Edit",
    "RecordDialog",
    "RecordForm",
    "SchemaForm",
    "choices_in",
    "no_choices",
]
