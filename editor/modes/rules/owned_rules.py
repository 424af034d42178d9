"""The modifiers or triggers that a unit type, badge, ground, card or marker has of its own."""

from functools import partial
from typing import get_args

from hexwright.editor.modes.rules.keys import OWNED_FIRST, first_data, idle_keys, in_order
from hexwright.editor.modes.rules.nested_field import NestedField
from hexwright.editor.modes.rules.page import ItemCard
from hexwright.editor.modes.rules.probing import within_rules, words_at
from hexwright.editor.widgets.basic import discard, push_button, selectable
from hexwright.editor.widgets.form import pass_edits
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.engine.authoring.rules_text import describe_entry
from hexwright.schema.base.data import Data, thaw
from hexwright.schema.base.records import fields_of, read_record
from hexwright.schema.edits.keyed import unused_id
from hexwright.schema.model.effects import Role


class _Card(ItemCard):
    def __init__(self, field: "OwnedRulesField", key: str) -> None:
        super().__init__()
        self._field, self._key = field, key
        keys = in_order(fields_of(field.kind))
        roles = [
            role for role in get_args(Role) if role != "placer" or within_rules(field.place())[0] == "markers"
        ]
        self._form = field.form(
            field.controller, lambda: (*field.place(), key), field.kind, keys, {"role": {"enum": roles}}
        )
        self._form.setObjectName(key)
        pass_edits(self._form, field.slot, lambda: (key,))
        self._sentence = selectable()
        head = self.with_buttons(self._sentence, self._form.list_tucked, partial(field.remove, key))
        self.setLayout(column(head, self._form, margin=7, spacing=4))

    def show_rule(self, data: dict[str, Data]) -> None:
        field, stack = self._field, self._field.controller.stack
        inner = within_rules(field.place())
        rule, words = read_record(field.kind, stack.filled(data)), words_at(stack.scenario)
        self._sentence.setText(describe_entry(stack.rules, str(inner[-1]), rule, words, (*inner, self._key)))
        keys, idle = self._form.keys, idle_keys(field.kind, data, stack.rules, owner=str(inner[0]))
        tucked = [key for key in keys if key not in OWNED_FIRST]
        self._form.show_data(data, shown=[key for key in keys if key not in idle], tucked=tucked)


class OwnedRulesField(NestedField):
    def build(self) -> None:
        self._cards: dict[str, _Card] = {}
        self._inherited: Data = None
        self._box = column(spacing=4)
        add = push_button(f"Add a {self.kind.__name__.lower()}", self._add)
        self.widget = holding(column(self._box, row(add, None), spacing=4))

    def _add(self) -> None:
        key = unused_id("", set(self._cards), self.kind.__name__.lower())
        self.slot.commit(first_data(self.kind), (key,), False)

    def remove(self, key: str) -> None:
        """One that is inherited can only be switched off."""
        if key in (self._inherited or ()):
            self.slot.commit(False, (key, "enabled"), False)
        else:
            self.slot.commit(None, (key,), False)

    def show(self, value: Data, usual: Data = None) -> None:
        rules, self._inherited = thaw(value) if isinstance(value, dict) else {}, usual
        for key in self._cards.keys() - rules.keys():
            discard(self._cards.pop(key))
        for key, data in rules.items():
            if key not in self._cards:
                self._cards[key] = _Card(self, key)
                self._box.addWidget(self._cards[key])
            self._cards[key].show_rule(data if isinstance(data, dict) else {})
