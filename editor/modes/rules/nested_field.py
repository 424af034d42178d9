"""The base of the fields that hold forms of their own, such as a script's effects."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.widgets.fields import Field, Slot
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.records import Record

if TYPE_CHECKING:
    from hexwright.editor.modes.rules.rule_form import RuleForm


class NestedField(Field):
    wide = True

    def __init__(
        self,
        controller: RulesController,
        form: type["RuleForm"],
        place: Callable[[], KeyPath],
        kind: type[Record],
        slot: Slot,
    ) -> None:
        """`kind` is the record that each of its forms shows."""
        super().__init__(slot)
        self.controller, self.form, self.place, self.kind = controller, form, place, kind
        self.build()

    def build(self) -> None:
        """Make the widget."""
        raise NotImplementedError
