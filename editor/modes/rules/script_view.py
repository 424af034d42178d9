"""An entry whose keys stand for rules in the language, read as those rules."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QAbstractButton, QDialog, QWidget

from hexwright.editor.modes.rules.controller import LayeredRules, RulesController
from hexwright.editor.modes.rules.keys import in_order
from hexwright.editor.modes.rules.rule_form import RuleForm
from hexwright.editor.widgets.basic import label, ok_and_cancel
from hexwright.editor.widgets.dialogs import room_for
from hexwright.editor.widgets.layouts import column, scrolling
from hexwright.engine.language import shorthand
from hexwright.schema.base.data import Data, merged, thaw
from hexwright.schema.base.records import fields_of, write_record
from hexwright.schema.edits.keyed import set_at

_SCRIPT = ("when", "role", "if", "do", "modifiers", "triggers")


def written_out(stack: LayeredRules, table: str, key: str, new_key: str = "") -> dict[str, Data]:
    """Rules that hold the entry with no shorthand left, and whatever else it needs."""
    sides = tuple(side.id for side in stack.scenario.sides)
    data: dict[str, Data] = thaw(shorthand.as_data(stack.rules, table, key, sides, new_key))
    return data


def has_shorthand(stack: LayeredRules, table: str, key: str) -> bool:
    entry = write_record(getattr(stack.rules, table)[key])
    if not isinstance(entry, dict):
        return False
    whole = written_out(stack, table, key)[table][key]
    return any(whole.get(each) and whole[each] != entry.get(each) for each in _SCRIPT)


def with_copy(stack: LayeredRules, table: str, key: str, new_key: str, name: str) -> dict[str, Data]:
    """The layer's rules with a written-out copy. It has a new id, or the old keys would merge into it."""
    copy = written_out(stack, table, key, new_key)
    copy[table][new_key]["name"] = name
    for each, entries in copy.items():
        copy[each] = {id_: data for id_, data in entries.items() if id_ not in getattr(stack.rules, each)}
    rules: dict[str, Data] = merged(thaw(stack.own), {each: data for each, data in copy.items() if data})
    return rules


class ScriptView(QDialog):
    """Accepted, it asks for a copy."""

    def __init__(self, controller: RulesController, table: str, key: str) -> None:
        super().__init__(controller.shell.widget)
        entry = getattr(controller.stack.rules, table)[key]
        whole = written_out(controller.stack, table, key)
        data = whole[table][key]
        # The dice and counters that it brings with it are not yet among the scenario's.
        trial = RulesController(controller.shell)
        trial.setParent(self)
        trial.stack = LayeredRules(
            set_at(controller.scenario, ("rules",), merged(controller.scenario.rules, whole)), None
        )
        self.setWindowTitle(f"{entry.name}, as a script")
        keys = in_order(each for each in fields_of(type(entry)) if each in _SCRIPT and data.get(each))
        form = RuleForm(trial, lambda: ("rules", table, key), type(entry), keys)
        form.show_data(data)
        form.setEnabled(False)
        ink = self.palette().color(QPalette.ColorRole.Text).name()
        form.setStyleSheet(f"*:disabled {{ color: {ink}; }}")
        for button in form.findChildren(QAbstractButton):
            button.setVisible(button.isCheckable() or button.property("role") == "picker")
        about = label(
            "This is what is played. To change it, make a copy: the original stays as it is.", "quiet"
        )
        body: QWidget = scrolling(column(form, None, margin=(0, 0, 8, 0)))
        self.setLayout(column(about, body, ok_and_cancel(self, "Change a Copy…"), margin=14, spacing=10))
        self.resize(760, min(form.sizeHint().height() + 130, room_for(self).height()))
