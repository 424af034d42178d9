"""Forms and lists that offer only what the rules in force can use."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from hexwright.editor.shell.document import Document
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.choices import PickerItem
from hexwright.editor.widgets.form import SchemaForm
from hexwright.editor.widgets.records import values_of
from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.base.records import Record, changed, fields_of
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Group, Scenario, Troops

if TYPE_CHECKING:
    from hexwright.engine.authoring.fields import FieldsInUse

R = TypeVar("R", bound=Record)


def fields_in_use(scenario: Scenario, rules: Rules) -> "FieldsInUse":
    # The checks are slow to import, and the window should be up first.
    from hexwright.engine.authoring.fields import FieldsInUse

    return FieldsInUse(scenario, rules)


def show_in_use(
    form: SchemaForm,
    document: Document,
    records: Sequence[Record],
    usual: Mapping[str, Data] = EMPTY,
    *,
    hidden: Collection[str] = (),
    parent: Group | None = None,
) -> bool:
    """Show the fields that count for some of the records, and any other that has a value to be cleared.

    Gives whether there is any to show.
    """
    in_use, fields = fields_in_use(document.scenario, document.rules), fields_of(type(records[0]))
    keys = [key for key in form.keys if key not in hidden]
    used: set[str] = set()
    for record in records:
        if not used.issuperset(keys):
            used |= in_use.of(record, parent)
    # A key that the file always has cannot be cleared.
    idle = [
        key
        for key in keys
        if key not in used
        and not fields[key].spec.always
        and any(getattr(record, fields[key].name) != fields[key].default for record in records)
    ]
    shown = [key for key in keys if key in used]
    form.show_only(shown, idle)
    form.show_values([values_of(record, form.keys) for record in records], usual)
    return bool(shown or idle)


def without_idle(document: Document, before: R, after: R) -> R:
    """A record of another kind, less the values that only its old kind had a use for."""
    in_use = fields_in_use(document.scenario, document.rules)
    fields = [fields_of(type(after))[key] for key in in_use.of(before) - in_use.of(after)]
    return changed(after, **{field.name: field.default for field in fields})


def troops_choices(panel: Panel, troops: Sequence[Troops], kind: str) -> Sequence[PickerItem] | None:
    """The panel's choices, less the badges that are meant for other units than these."""
    rules, found = panel.document.rules, panel.choices(kind)
    if kind != "badge" or found is None:
        return found
    classes = {rules.units[each.type].unit_class for each in troops if each.type in rules.units}
    suited = {name for name, badge in rules.badges.items() if classes.issubset(badge.classes or classes)}
    worn = {name for each in troops for name in (each.badge, *each.squad.tokens)}
    return [each for each in found if each.id in suited | worn]
