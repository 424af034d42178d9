"""A form for a place in the rules. It knows formulas and effects, and shows each problem under its field."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from typing import Any

from hexwright.editor.modes.rules.branches import BranchesField
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.formula_field import FormulaField
from hexwright.editor.modes.rules.labels import patches_for
from hexwright.editor.modes.rules.script_field import ScriptField
from hexwright.editor.widgets.basic import label, say
from hexwright.editor.widgets.choices import Choices
from hexwright.editor.widgets.form import SchemaForm
from hexwright.schema.base.codecs import ListOf
from hexwright.schema.base.data import EMPTY, Data, KeyPath, thaw
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import Record, RecordOf, fields_of, record_schema
from hexwright.schema.model.scripts import Effect
from hexwright.schema.model.variants import PLACEHOLDER

Place = Callable[[], KeyPath]
"""Where in the scenario a form's values are at the moment."""

schema_of: Callable[..., dict[str, Any]] = cache(record_schema)


def briefly(problem: Problem) -> str:
    """Under its own field, a problem need not name the rule or repeat the formula."""
    message = problem.elsewhere.message if problem.elsewhere else problem.message
    return re.sub(r"^.*?, in “.*?”: ", "", message) if problem.code == "bad-formula" else message


class RuleForm(SchemaForm):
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
        self._holders = {key for key in self.keys if own[key].get("x-holds-forms")}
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
    ) -> None:
        """Show an entry as the file has it, with `notes` under some fields. Only the `shown` keys appear."""
        values, notes = thaw(values) if isinstance(values, Mapping) else {}, dict(notes)
        for key in self.keys:
            standing_in = PLACEHOLDER.fullmatch(values[key]) if isinstance(values.get(key), str) else None
            if standing_in and standing_in[1] in self._controller.stack.parameters:
                value = self._controller.stack.parameters[standing_in[1]]
                notes[key] = f"The parameter {standing_in[0]} sets this, now to {value}."
                if not self._properties[key].get("x-formula"):
                    values[key] = value
        self.show_values([values], usual)
        shown = self.keys if shown is None else shown
        self.show_only(shown)
        place = self._place()
        faults: dict[object, list[str]] = {}
        for problem in self._controller.problems_under(place):
            key, *deeper = problem.path[len(place) :] or (None,)
            if not (deeper and key in self._holders):
                faults.setdefault(key if key in shown else None, []).append(briefly(problem))
        for key in self.keys:
            if key in faults:
                self.annotate(key, "\n".join(faults[key]))
            else:
                about = self._properties[key]
                # A check box has room beside it, and a title alone says little.
                explained = self._explained or (about.get("type") == "boolean" and key != "enabled")
                description = about.get("description", "") * explained
                self.annotate(key, notes.get(key, description.replace("`", "")), "quiet")
        say(self._rest, "\n".join(faults.get(None, ())))


def _own_field(
    controller: RulesController, place: Place, kind: object, key: str, schema: Data
) -> dict[str, Any]:
    def here() -> KeyPath:
        return (*place(), key)

    if schema.get("x-formula"):
        return {"x-field": partial(FormulaField, controller, here)}
    codec = fields_of(kind)[key].codec if isinstance(kind, type) else None
    if isinstance(codec, ListOf) and isinstance(codec.item, RecordOf):
        item = codec.item.kind
        if item is Effect:
            script = partial(ScriptField, partial(RuleForm, controller), here)
            return {"x-field": script, "x-holds-forms": True}
        if "do" in fields_of(item):
            branches = partial(BranchesField, controller, RuleForm, here, item)
            return {"x-field": branches, "x-holds-forms": True}
    return {}
