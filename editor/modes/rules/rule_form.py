"""A form for a place in the rules. It knows formulas and effects, and shows each problem under its field."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from typing import Any

from PySide6.QtWidgets import QMenu, QToolButton

from hexwright.editor.modes.rules.branches import BranchesField
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.formula_field import FormulaField
from hexwright.editor.modes.rules.labels import patches_for
from hexwright.editor.modes.rules.nested_field import NestedField
from hexwright.editor.modes.rules.owned_rules import OwnedRulesField
from hexwright.editor.modes.rules.probing import idle_words
from hexwright.editor.modes.rules.script_field import ScriptField, TermsField
from hexwright.editor.widgets.basic import label, literal, say, small_menu, tip
from hexwright.editor.widgets.choices import Choices, PickerItem
from hexwright.editor.widgets.fields import Slot
from hexwright.editor.widgets.form import SchemaForm
from hexwright.editor.widgets.pickers import ChoiceField
from hexwright.schema.base.codecs import ListOf, MapOf
from hexwright.schema.base.data import EMPTY, Data, KeyPath, thaw
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import Record, RecordOf, fields_of, record_schema
from hexwright.schema.model.effects import Modifier, Trigger
from hexwright.schema.model.scripts import Effect, Terms
from hexwright.schema.model.variants import PLACEHOLDER

Place = Callable[[], KeyPath]
"""Where in the scenario a form's values are at the moment."""

schema_of: Callable[..., dict[str, Any]] = cache(record_schema)
_SORTS = {"when": "moments", "changes": "quantities"}
_NESTED: dict[type[Record], type[NestedField]] = {
    Effect: ScriptField,
    Terms: TermsField,
    Modifier: OwnedRulesField,
    Trigger: OwnedRulesField,
}


def briefly(problem: Problem) -> str:
    """Under its own field, a problem need not name the rule or repeat the formula."""
    message = problem.elsewhere.message if problem.elsewhere else problem.message
    return re.sub(r"^.*?, in “.*?”: ", "", message) if problem.code == "bad-formula" else message


class _WordField(ChoiceField):
    """A moment or a quantity, out of those that mean something in this kind of game."""

    def __init__(self, controller: RulesController, sort: str, slot: Slot) -> None:
        super().__init__(slot)
        self._controller, self._sort = controller, sort

    def options(self, value: Data, usual: Data) -> list[PickerItem]:
        idle = getattr(idle_words(self._controller.stack.rules), self._sort)
        return [each for each in super().options(value, usual) if each.id == value or each.id not in idle]


class RuleForm(SchemaForm):
    title_width = 16

    def __init__(
        self,
        controller: RulesController,
        place: Place,
        kind: type[Record] | Mapping[str, Any],
        keys: Sequence[str] | None = None,
        patches: Mapping[str, Mapping[str, Any]] = EMPTY,
        *,
        choices: Choices | None = None,
        overrides: bool = False,
        explained: bool = False,
    ) -> None:
        """`kind` is a record or a schema. An `explained` form has each field's description under it."""
        schema = schema_of(kind) if isinstance(kind, type) else kind
        properties = self._properties = schema["properties"]
        self.keys = tuple(properties if keys is None else keys)
        words = patches_for(kind) if isinstance(kind, type) else {}
        own = {key: _own_field(controller, place, kind, key, properties[key]) for key in self.keys}
        dressed = {key: {**words.get(key, {}), **own[key], **patches.get(key, {})} for key in self.keys}
        super().__init__(schema, choices or controller.choices, self.keys, dressed, overrides=overrides)
        self._controller, self._place, self._explained = controller, place, explained
        self._holders = {key for key in self.keys if dressed[key].get("x-holds-forms")}
        self._tucked: Collection[str] = ()
        self._opened: tuple[KeyPath, set[str]] = ((), set())
        """The tucked keys that have been asked for or have had a value, since the form came to this place."""
        self._parameter_buttons: dict[str, QToolButton] = {}
        self._rest = label(role="warning")
        self._rest.hide()
        if layout := self.layout():
            layout.addWidget(self._rest)

    def show_data(
        self,
        values: Data,
        usual: Mapping[str, Data] = EMPTY,
        notes: Mapping[str, str] = EMPTY,
        shown: Collection[str] | None = None,
        tucked: Collection[str] = (),
    ) -> None:
        """Show an entry as the file has it, with `notes` under some fields.

        Only the `shown` keys appear, and of the `tucked` ones only those with a value or asked for.
        """
        values, notes = thaw(values) if isinstance(values, Mapping) else {}, dict(notes)
        place = self._place()
        self._opened = place, {*values, *(self._opened[1] if self._opened[0] == place else ())}
        shown = self.keys if shown is None else shown
        self._tucked = [key for key in shown if key in tucked and key not in self._opened[1]]
        shown = [key for key in shown if key not in self._tucked]
        for key in self.keys:
            self._offer_parameters(key)
            standing_in = PLACEHOLDER.fullmatch(values[key]) if isinstance(values.get(key), str) else None
            if standing_in and standing_in[1] in self._controller.stack.parameters:
                value = self._controller.stack.parameters[standing_in[1]]
                notes[key] = f"The parameter {standing_in[0]} sets this, now to {value}."
                if not self._properties[key].get("x-formula"):
                    values[key] = value
        self.show_values([values], usual)
        self.show_only(shown)
        faults: dict[object, list[str]] = {}
        for problem in self._controller.problems_under(place):
            key, *deeper = problem.path[len(place) :] or (None,)
            if not (deeper and key in self._holders):
                faults.setdefault(key if key in shown else None, []).append(briefly(problem))
        for key in self.keys:
            if key in faults:
                self.annotate(key, "\n".join(faults[key]))
            else:
                about = self.schema(key)
                # A check box has room beside it, and a title alone says little.
                explained = self._explained or (about.get("type") == "boolean" and key != "enabled")
                description = about.get("description", "") * explained
                self.annotate(key, notes.get(key, description.replace("`", "")), "quiet")
        say(self._rest, "\n".join(faults.get(None, ())))

    def list_tucked(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        for key in self._tucked:
            schema = self.schema(key)
            is_switch = schema.get("type") == "boolean" and not schema.get("default")
            run = partial(self.put, key, True) if is_switch else partial(self._open, key)
            action = menu.addAction(literal(schema["title"] + "…" * (not is_switch)), run)
            action.setToolTip(tip(schema.get("description", "").replace("`", "")))

    def _open(self, key: str) -> None:
        self._opened[1].add(key)
        self._controller.changed.emit()
        self.widget(key).setFocus()

    def _offer_parameters(self, key: str) -> None:
        """A formula has them in its own menu."""
        schema, stack = self.schema(key), self._controller.stack
        is_inside = stack.variant and self._place()[: len(stack.home)] == stack.home
        fitting = bool(is_inside and "x-field" not in schema and stack.parameters_for(schema))
        if fitting and key not in self._parameter_buttons:
            hint = "Let one of the variant's parameters set this."
            self._parameter_buttons[key] = small_menu("$", hint, partial(self._list_parameters, key))
            self.add_beside(key, self._parameter_buttons[key])
        if key in self._parameter_buttons:
            self._parameter_buttons[key].setVisible(fitting)

    def _list_parameters(self, key: str, menu: QMenu) -> None:
        for name, title in self._controller.stack.parameters_for(self.schema(key)).items():
            menu.addAction(literal(title), partial(self.put, key, f"${name}"))


def _own_field(
    controller: RulesController, place: Place, kind: object, key: str, schema: Data
) -> dict[str, Any]:
    def here() -> KeyPath:
        return (*place(), key)

    if schema.get("x-formula"):
        return {"x-field": partial(FormulaField, controller, here)}
    if "enum" in schema and key in _SORTS:
        return {"x-field": partial(_WordField, controller, _SORTS[key])}
    codec = fields_of(kind)[key].codec if isinstance(kind, type) else None
    held = codec.item if isinstance(codec, ListOf) else codec.value if isinstance(codec, MapOf) else codec
    item = held.kind if isinstance(held, RecordOf) else Record
    field = _NESTED.get(item) or (
        BranchesField if isinstance(codec, ListOf) and "do" in fields_of(item) else None
    )
    return (
        {"x-field": partial(field, controller, RuleForm, here, item), "x-holds-forms": True} if field else {}
    )
