"""Declaring the parameters of an embedded variant."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.labels import patches_for
from hexwright.editor.modes.rules.page import ItemCard
from hexwright.editor.modes.rules.rule_form import RuleForm, schema_of
from hexwright.editor.widgets.basic import discard, label, push_button
from hexwright.editor.widgets.form import Edit
from hexwright.editor.widgets.layouts import column, row
from hexwright.schema.base.data import Data, KeyPath
from hexwright.schema.base.records import write_record
from hexwright.schema.edits.keyed import set_at, unused_id
from hexwright.schema.edits.variants import without_parameter
from hexwright.schema.model.variants import Parameter, Variant

_KEYS_OF = {"number": ("min", "max"), "choice": ("choices",)}
_STARTS: dict[str, dict[str, Data]] = {
    "number": {"default": 1},
    "yes-no": {"default": True},
    "choice": {"default": "one", "choices": ["one", "other"]},
    "text": {"default": "Some words"},
    "formula": {"default": 1},
}


class _Card(ItemCard):
    def __init__(self, editor: "ParametersEditor", name: str, parameter: Parameter) -> None:
        super().__init__()
        self.built_for = (parameter.type, parameter.choices)
        own = Variant(parameters={name: parameter}).form()["properties"][name]
        # The usual value's limits are being edited beside it, so the checks judge it and not the field.
        usual = {
            key: each
            for key, each in own.items()
            if key not in ("default", "minimum", "maximum", "x-formula")
        }
        properties = schema_of(Parameter)["properties"] | {"default": usual}
        schema = {"properties": properties, "required": ["default"]}
        keys = ("name", "type", *_KEYS_OF.get(parameter.type, ()), "default", "description")
        place = partial(editor.place, name)
        self.form = RuleForm(editor.controller, place, schema, keys, patches_for(Parameter))
        self.form.setObjectName(f"declared-{name}")
        self.form.edited.connect(partial(editor.change, name))
        about = label(f"In the variant's rules it is ${name}", "quiet")
        head = self.with_buttons(about, self.form.list_tucked, partial(editor.remove, name))
        self.setLayout(column(head, self.form, margin=7, spacing=2))


class ParametersEditor(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self.controller, self._number = controller, 0
        self._cards: dict[str, _Card] = {}
        self._box = column(spacing=4)
        hint = "Something that each scenario can set, such as a number of dice."
        add = push_button("Add a parameter…", self._add, hint)
        self.setLayout(column(label("Its parameters", "heading"), self._box, row(add, None)))

    def place(self, name: str) -> KeyPath:
        return ("variants", self._number, "embedded", "parameters", name)

    def show_variant(self, number: int | None) -> None:
        self.setVisible(number is not None)
        self._number = number or 0
        declared = {} if number is None else self.controller.embedded[number].parameters
        for name in self._cards.keys() - declared.keys():
            discard(self._cards.pop(name))
        for position, (name, parameter) in enumerate(declared.items()):
            card = self._cards.get(name)
            if card is None or card.built_for != (parameter.type, parameter.choices):
                if card:
                    self._box.removeWidget(card)
                    discard(card)
                card = self._cards[name] = _Card(self, name, parameter)
                self._box.insertWidget(position, card)
            card.form.show_data(write_record(parameter), tucked=["description"])

    def _add(self) -> None:
        controller = self.controller
        if title := " ".join((controller.shell.ask("New parameter", "What does it set?") or "").split()):
            # A formula spells it in plain letters.
            stem = title.encode("ascii", "ignore").decode().lstrip("0123456789 ")
            taken = {name.replace("_", "-") for name in self._cards}
            name = unused_id(stem, taken, "parameter").replace("-", "_")
            after = set_at(controller.scenario, self.place(name), {"name": title, **_STARTS["number"]})
            controller.commit(f"Add the parameter {title}", after)

    def change(self, name: str, edit: Edit) -> None:
        """A value of one type means nothing to another."""
        after = set_at(self.controller.scenario, (*self.place(name), *edit.path), edit.value)
        if edit.path == ("type",):
            first = next((each.id for each in self.controller.choices(edit.value) or ()), edit.value)
            start = _STARTS.get(edit.value, {"default": first})
            for key, value in (("choices", None), ("default", None), *start.items()):
                after = set_at(after, (*self.place(name), key), value)
            after = set_at(after, ("variants", self._number, "with", name), None)
        self.controller.commit(f"Change a parameter's {edit.title.lower()}", after, edit.run)

    def remove(self, name: str) -> None:
        after = without_parameter(self.controller.scenario, self._number, name)
        self.controller.commit(f"Remove the parameter {name}", after)
