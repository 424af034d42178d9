"""What a rule does: a list of effects, each with only the keys of its verb."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu

from hexwright.editor.modes.rules import verbs
from hexwright.editor.modes.rules.nested_field import NestedField
from hexwright.editor.modes.rules.page import ItemCard
from hexwright.editor.modes.rules.probing import Prospect
from hexwright.editor.widgets.basic import discard, literal, menu_button, small_menu, tip
from hexwright.editor.widgets.form import Edit
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.schema.base.data import Data, thaw
from hexwright.schema.base.records import fields_of
from hexwright.schema.edits.keyed import data_with
from hexwright.schema.model.scripts import ANY_EFFECT, VERBS, Effect, Terms

_FIELDS = fields_of(Effect)


def moved(items: list[Data], position: int, by: int) -> list[Data]:
    rest = [*items[:position], *items[position + 1 :]]
    rest.insert(max(0, position + by), items[position])
    return rest


class _Card(ItemCard):
    def __init__(self, script: "ScriptField", position: int, verb: str, keys: tuple[str, ...]) -> None:
        super().__init__()
        self.verb, self._script, self._position = verb, script, position
        self.form = script.form(
            script.controller, lambda: (*script.place(), position), Effect, keys, verbs.patches_of(verb)
        )
        self.form.setObjectName(f"effect-{position + 1}")
        self.form.edited.connect(self._take)
        remove = partial(script.slot.commit, None, (position,), False)
        self.setLayout(self.with_buttons(self.form, self._list_more, remove, margin=7))

    def _take(self, edit: Edit) -> None:
        """A key that is emptied is left out, but for the verb, which says what the effect is."""
        key = str(edit.path[0])
        is_idle = key != self.verb and (edit.value in ("", []) or edit.value is _FIELDS[key].default)
        self._script.slot.commit(
            None if is_idle else edit.value, (self._position, *edit.path), bool(edit.run)
        )

    def _list_more(self, menu: QMenu) -> None:
        script, position = self._script, self._position
        self.form.list_tucked(menu)
        menu.addSeparator()
        for title, by in (("Move up", -1), ("Move down", 1)):
            action = menu.addAction(title, partial(script.commit, moved(script.effects, position, by)))
            action.setEnabled(0 <= position + by < len(script.effects))
        twice = [*script.effects[: position + 1], *script.effects[position:]]
        menu.addAction("Duplicate", partial(script.commit, twice))

    def refresh(self) -> None:
        effect, rules = self._script.effects[self._position], self._script.controller.stack.rules
        shown = [
            key
            for key in self.form.keys
            if key != "as" or key in (*VERBS.get(self.verb, ()), *effect) or "for_each" in effect
        ]
        self.form.show_data(
            effect, shown=shown, tucked=verbs.rare_keys(rules, self.verb, effect) - {self.verb}
        )


class ScriptField(NestedField):
    def build(self) -> None:
        self.effects: list[dict[str, Data]] = []
        self._cards: list[_Card] = []
        self._box = column(spacing=4)
        add = menu_button("Add an effect", self._list_verbs)
        self.widget = holding(column(self._box, row(add, None), spacing=4))

    def _list_verbs(self, menu: QMenu) -> None:
        found = self.controller.prospects(self.place(), self.effects)
        idle = self.controller.idle_verbs(self.place())
        for title, group in verbs.groups().items():
            if not (usable := [verb for verb in group if verb not in idle]):
                continue
            submenu = menu.addMenu(title)
            submenu.setToolTipsVisible(True)
            for verb in usable:
                self._list_verb(submenu, verb, found.get(verb, Prospect(None, "")))

    def _list_verb(self, menu: QMenu, verb: str, prospect: Prospect) -> None:
        first = next((each.id for each in self.slot.choices(_FIELDS[verb].spec.refers or "unit") or ()), None)
        effect = verbs.starting_effect(verb, prospect.reading, first, verbs.picked_unit(self.effects))
        lack = " (pick one first)" if prospect.reading else " (there is none yet)"
        why = " (not at this moment)" if prospect.objection else lack * (effect is None)
        action = menu.addAction(literal(verbs.title_of(verb) + why), partial(self._add, verb, effect))
        about = _FIELDS[verb].spec.description.replace("`", "")
        action.setToolTip(tip(about + f"\nIt {prospect.objection}" * bool(prospect.objection)))
        action.setEnabled(not why)

    def _add(self, verb: str, effect: Data) -> None:
        self.commit([*self.effects, effect])
        if self._cards:
            widget = self._cards[-1].form.widget(verb)
            widget.setFocus()
            if isinstance(line := widget.focusProxy() or widget, QLineEdit):
                line.selectAll()

    def show(self, value: Data, usual: Data = None) -> None:
        listed = thaw(value) if isinstance(value, list | tuple) else []
        self.effects = [effect if isinstance(effect, dict) else {} for effect in listed]
        while len(self._cards) > len(self.effects):
            discard(self._cards.pop())
        for position, effect in enumerate(self.effects):
            card = self._cards[position] if position < len(self._cards) else None
            # A verb whose value is being retyped is missing for a moment.
            verb = next((key for key in VERBS if key in effect), "")
            verb = verb or (card.verb if card and not effect.get("stop") else "stop")
            given = (key for key in effect if key in _FIELDS)
            keys = tuple(dict.fromkeys((verb, *VERBS.get(verb, ()), *ANY_EFFECT, "as", *given)))
            if card is None or card.verb != verb or not set(keys) <= set(card.form.keys):
                if card:
                    self._box.removeWidget(card)
                    discard(card)
                card = _Card(self, position, verb, keys)
                self._cards[position : position + 1] = [card]
                self._box.insertWidget(position, card)
            card.refresh()


class TermsField(NestedField):
    """What an order allows: only the terms that it has, and a menu of the others."""

    def build(self) -> None:
        self._terms: Data = None
        self._form = self.form(self.controller, self.place, Terms)
        self._form.edited.connect(self._take)
        add = small_menu(
            "Add a term…", "Add a term", self._form.list_tucked, "How the units may move and battle."
        )
        add.setAutoRaise(False)
        self.widget = holding(column(self._form, row(add, None), margin=(12, 0, 0, 0), spacing=2))

    def _take(self, edit: Edit) -> None:
        is_idle = edit.value == "" or edit.value is fields_of(Terms)[str(edit.path[0])].default
        terms = data_with(self._terms or {}, edit.path, None if is_idle else edit.value)
        self.commit(terms or None, running=bool(edit.run))

    def show(self, value: Data, usual: Data = None) -> None:
        self._terms = value if isinstance(value, dict) else {}
        keys = (*self.schema.get("x-keys", self._form.keys), *self._terms)
        self._form.show_data(self._terms, shown=[key for key in self._form.keys if key in keys], tucked=keys)
