"""One entry of a table of the rules: its sentence, and a form that stores only what differs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QWidget

from hexwright.editor.modes.rules.card_views import DeckCards
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.keys import idle_keys, in_order, usual_keys
from hexwright.editor.modes.rules.looks import LookField, icon_of, looks_of
from hexwright.editor.modes.rules.page import card
from hexwright.editor.modes.rules.probing import words_at
from hexwright.editor.modes.rules.rule_form import Place, RuleForm
from hexwright.editor.modes.rules.script_view import has_shorthand
from hexwright.editor.widgets.basic import check_box, discard, label, push_button, say, selectable
from hexwright.editor.widgets.choices import PickerItem
from hexwright.editor.widgets.fields import Field, Slot
from hexwright.editor.widgets.form import Edit, pass_edits
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.editor.widgets.records import values_of
from hexwright.engine.authoring.rules_text import describe_entry
from hexwright.schema.base.codecs import MapOf
from hexwright.schema.base.data import Data, KeyPath, merged, thaw, value_at
from hexwright.schema.base.records import PartOf, Record, RecordOf, fields_of, write_record
from hexwright.schema.catalog.rulebook import RULE_TABLES, rules_for
from hexwright.schema.edits.keyed import data_with, set_at
from hexwright.schema.edits.variants import embed
from hexwright.schema.model.effects import Owner
from hexwright.schema.model.rules import Rules, UnitType


def kind_of(table: str) -> type[Record] | None:
    """What a table of the rules holds. None if the key is not a table's."""
    codec = fields_of(Rules)[table].codec
    return codec.value.kind if isinstance(codec, MapOf) and isinstance(codec.value, RecordOf) else None


def differences(value: Data, inherited: Data) -> Data:
    """What must be laid over an inherited value to give this one. None if nothing."""
    if not (isinstance(value, dict) and isinstance(inherited, dict)):
        return None if value == inherited else value
    # An inherited entry in a table of numbers cannot be removed, but it can be set to zero.
    dropped = {key: 0 for key, each in inherited.items() if key not in value and type(each) is int and each}
    found = {key: differences(each, inherited.get(key)) for key, each in value.items()}
    return {key: each for key, each in {**found, **dropped}.items() if each is not None} or None


class _BadgeChangesField(Field):
    """What a badge changes, shown against a unit that could wear it."""

    wide = True
    widget: RuleForm

    def __init__(self, controller: RulesController, place: Place, slot: Slot) -> None:
        super().__init__(slot)
        self._controller, self._place = controller, place
        used = usual_keys(UnitType, UnitType(), controller.stack.rules.units.values())
        keys = [
            key
            for key, field in fields_of(UnitType).items()
            if key not in fields_of(Owner) and (key in used or not isinstance(field.codec, RecordOf))
        ]
        self.widget = RuleForm(controller, place, UnitType, keys, overrides=True)
        self.widget.setContentsMargins(12, 0, 0, 4)
        pass_edits(self.widget, slot)

    def show(self, value: Data, usual: Data = None) -> None:
        rules = self._controller.stack.rules
        classes = rules.badges[str(self._place()[-2])].classes
        wearer = next((u for u in rules.units.values() if not classes or u.unit_class in classes), UnitType())
        self.widget.show_data(value, values_of(wearer))


class EntryEditor(QWidget):
    def __init__(
        self, controller: RulesController, table: str, kind: type[Record], read_script: Callable[[], None]
    ) -> None:
        super().__init__()
        self._controller, self._table, self._kind = controller, table, kind
        self.key = ""
        self._form: RuleForm | None = None
        self._built: object = None
        self._wanted: set[str] = set()
        self._inherited: dict[str, Data] = {}
        self._icon, self._name = QLabel(), label(role="subtitle")
        self._sentence, self._origin = selectable(), label(role="quiet")
        self._sentence.setObjectName("sentence")
        if table in ("triggers", "modifiers", "cards"):
            # Room to grow, or the form would move under the pointer as the rule is built.
            self._sentence.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
            self._sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._take_over = push_button("", self._edit_variant)
        hint = "See the rules that its settings stand for, and change a copy of them."
        self._script = push_button("Read it as a script…", read_script, hint)
        self._cards = DeckCards(controller) if table == "decks" else None
        self._everything = check_box("Show every setting", lambda: self.show_entry(self.key))
        words = column(
            self._name, self._sentence, self._origin, row(self._take_over, self._script, None), spacing=3
        )
        self._box = column()
        body = scrolling(
            column(self._box, self._everything, *filter(None, [self._cards]), None, margin=(2, 4, 8, 8))
        )
        self.setLayout(column(card(holding(row(self._icon, Grow(words), spacing=10))), Grow(body)))

    @property
    def _path(self) -> KeyPath:
        return (self._table, self.key)

    def _place(self, *within: str) -> KeyPath:
        return (*self._controller.stack.home, *self._path, *within)

    @property
    def _own(self) -> dict[str, Data]:
        own = thaw(value_at(self._controller.stack.own, self._path))
        return own if isinstance(own, dict) else {}

    @property
    def _changes_another(self) -> bool:
        return self.key in getattr(self._controller.stack.beneath, self._table)

    def show_entry(self, key: str) -> None:
        if key != self.key:
            self.key, self._wanted = key, set()
        controller, stack, table = self._controller, self._controller.stack, self._table
        entries = getattr(stack.rules, table)
        entry, own = entries[key], self._own
        foreign = not self._changes_another and value_at(stack.own, self._path) is None
        self._inherited = self._inheritance(own)
        self._wanted |= usual_keys(self._kind, entry, entries.values()) | own.keys()
        inherits = not foreign and (self._changes_another or bool(own.get("extends")))
        form = self._form_for(inherits)
        form.setEnabled(not foreign)
        values = {name: merged(self._inherited.get(name), value) for name, value in own.items()}
        notes = {
            name: f"{layer.title} comes later, and has the last word on this."
            for name in form.keys
            if not foreign and (layer := stack.overriding_variant((*self._path, name)))
        }
        idle = (
            idle_keys(self._kind, write_record(entry), stack.rules) - own.keys() if not entry.extra else set()
        )
        form.show_data(
            values if inherits else {**self._inherited, **values},
            self._inherited if inherits else {},
            notes,
            [name for name in form.keys if name not in idle],
        )
        self._script.setVisible(has_shorthand(stack, table, key))
        if self._cards:
            self._cards.show_entry(key)
        icon = icon_of(controller.scenario, stack.rules, table, key)
        self._icon.setVisible(not icon.isNull())
        self._icon.setPixmap(icon.pixmap(QSize(56, 56), self.devicePixelRatioF()))
        self._name.setText(entry.name or key)
        sentence = describe_entry(stack.rules, table, entry, words_at(stack.scenario), self._path)
        say(self._sentence, sentence[:1].upper() + sentence[1:])
        author = stack.overriding_variant(self._path) if foreign else None
        self._take_over.setVisible(author is not None)
        if author:
            self._take_over.setText(
                "Edit the variant" if author.written_at else "Embed the variant to edit it"
            )
        origin = f"It belongs to the variant {author.title}." if author else self._aside(entry, inherits)
        say(self._origin, origin)

    def _aside(self, entry: Data, inherits: bool) -> str:
        if self._table in ("counters", "markers"):
            owner = "" if entry.per == "game" else f"{entry.per}."
            return f"In formulas it is {owner}{self.key.replace('-', '_')}"
        return "What is changed here is in bold. The rest is inherited." * inherits

    def _inheritance(self, own: dict[str, Data]) -> dict[str, Data]:
        """The entry as it would be if this layer gave only what it is derived from."""
        stack = self._controller.stack
        bare = {"extends": own["extends"]} if "extends" in own else {}
        rules = rules_for(set_at(stack.scenario, self._place(), bare)) if own else stack.rules
        values = values_of(getattr(rules, self._table)[self.key])
        if bare:
            values["extends"] = getattr(getattr(stack.beneath, self._table).get(self.key), "extends", "")
        return values

    def _form_for(self, overrides: bool) -> RuleForm:
        drawn, is_rule = bool(looks_of(self._table)), self._table in RULE_TABLES
        every = in_order(key for key in fields_of(self._kind) if drawn or key != "look")
        usual = [key for key in every if is_rule or key in self._wanted]
        keys = every if self._everything.isChecked() else usual
        self._everything.setVisible(usual != every)
        if self._form is None or self._built != (keys, overrides):
            self._built = (keys, overrides)
            if self._form:
                discard(self._form)
            patches: dict[str, dict[str, Any]] = {"extends": {"x-refers": "sibling"}}
            patches["look"] = {"x-field": partial(LookField, self._controller, self._table, lambda: self.key)}
            for key, field in fields_of(self._kind).items():
                if field.codec == PartOf(UnitType):
                    wearer = partial(_BadgeChangesField, self._controller, partial(self._place, key))
                    patches[key] = {
                        "x-field": wearer,
                        "title": "What it changes in its unit",
                        "x-holds-forms": True,
                    }
            self._form = RuleForm(
                self._controller,
                self._place,
                self._kind,
                keys,
                patches,
                choices=self._choices,
                overrides=overrides,
            )
            self._form.edited.connect(self._take)
            self._box.addWidget(self._form)
        return self._form

    def _choices(self, kind: str) -> Sequence[PickerItem] | None:
        if kind != "sibling":
            return self._controller.choices(kind)
        siblings = getattr(self._controller.stack.rules, self._table)
        return [PickerItem(key, entry.name) for key, entry in siblings.items() if key != self.key]

    def _take(self, edit: Edit) -> None:
        own, key = self._own, str(edit.path[0])
        inherited, field = self._inherited.get(key), fields_of(self._kind)[key]
        if isinstance(field.codec, RecordOf | PartOf) and len(edit.path) > 1:
            # Within a record of its own, a field is set by itself.
            same = edit.value == value_at(inherited, edit.path[1:])
            value = data_with(own.get(key, {}), edit.path[1:], None if same else edit.value) or None
        else:
            shown = {key: merged(inherited, own[key]) if key in own else inherited}
            value = data_with(shown, edit.path, edit.value).get(key)
            if value is not None and not (field.spec.always and not self._changes_another):
                value = differences(value, inherited)
        entry = data_with(own, (key,), value)
        name = getattr(self._controller.stack.rules, self._table)[self.key].name
        step = f"Rename {self.key}" if key == "name" else f"Change {name}: {edit.title.lower()}"
        self._controller.put(step, self._path, entry or (None if self._changes_another else {}), edit.run)

    def _edit_variant(self) -> None:
        controller = self._controller
        if author := controller.stack.overriding_variant(self._path):
            number = int(author.named_at[1])
            controller.commit(f"Embed {author.title}", embed(controller.scenario, number))
            controller.work_on(number)
