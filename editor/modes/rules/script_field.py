"""What a rule does: a list of effects, each with only the keys of its verb."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QToolButton

from hexwright.editor.modes.rules.labels import patches_for
from hexwright.editor.widgets.basic import discard, icon_button, literal, menu_button, tip
from hexwright.editor.widgets.fields import Field, Slot
from hexwright.editor.widgets.form import pass_edits
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.schema.base.data import Data, KeyPath, thaw
from hexwright.schema.base.records import fields_of
from hexwright.schema.model.scripts import VERBS, Effect

if TYPE_CHECKING:
    from hexwright.editor.modes.rules.rule_form import RuleForm

_FIELDS = fields_of(Effect)
_FOR_ANY = [key for key in _FIELDS if key not in VERBS and not any(key in keys for keys in VERBS.values())]
"""Keys that go with every verb. They stay out of the way until they are asked for."""


def _title(key: str) -> str:
    return str(patches_for(Effect).get(key, {}).get("title") or _FIELDS[key].schema()["title"])


def moved(items: list[Data], position: int, by: int) -> list[Data]:
    rest = [*items[:position], *items[position + 1 :]]
    rest.insert(max(0, position + by), items[position])
    return rest


class _Card(QFrame):
    def __init__(self, script: "ScriptField", position: int, verb: str, keys: tuple[str, ...]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.verb, self._script, self._position = verb, script, position
        self._opened: set[str] = set()
        patches = {verb: {"x-blank": "Choose…"}} if "x-refers" in _FIELDS[verb].schema() else {}
        self.form = script.make_form(lambda: (*script.place(), position), Effect, keys, patches)
        self.form.setObjectName(f"effect-{position + 1}")
        pass_edits(self.form, script.slot, lambda: (position,))
        more = QToolButton(autoRaise=True)
        more.setText("⋯")
        more.setAccessibleName("More")
        more.setToolTip(tip("Add a condition, or change the order."))
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setStyleSheet("QToolButton::menu-indicator { image: none; }")
        menu = QMenu(more)
        for key in _FOR_ANY:
            menu.addAction(literal(f"{_title(key)}…"), partial(self._open, key))
        menu.addSeparator()
        self._up = menu.addAction("Move up", partial(script.move, position, -1))
        self._down = menu.addAction("Move down", partial(script.move, position, 1))
        more.setMenu(menu)
        remove = icon_button("close", "Remove", partial(script.slot.commit, None, (position,), False))
        line = row(Grow(self.form), margin=7, spacing=0)
        for button in (more, remove):
            line.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)

    def _open(self, key: str) -> None:
        self._opened.add(key)
        self.refresh()
        self.form.widget(key).setFocus()

    def refresh(self) -> None:
        effects = self._script.effects
        self._opened |= effects[self._position].keys()
        shown = [key for key in self.form.keys if key not in _FOR_ANY or key in self._opened]
        self.form.show_data(effects[self._position], shown=shown)
        self._up.setEnabled(self._position > 0)
        self._down.setEnabled(self._position < len(effects) - 1)


class ScriptField(Field):
    wide = True

    def __init__(
        self, make_form: Callable[..., "RuleForm"], place: Callable[[], KeyPath], slot: Slot
    ) -> None:
        super().__init__(slot)
        self.make_form, self.place = make_form, place
        self.effects: list[dict[str, Data]] = []
        self._cards: list[_Card] = []
        self._box = column(spacing=4)
        add = menu_button("Add an effect", self._list_verbs)
        self.widget = holding(column(self._box, row(add, None), spacing=4))

    def _first_value(self, verb: str) -> Data:
        """What a new effect starts with, or None if the scenario has nothing that it could name."""
        schema = _FIELDS[verb].schema()
        if (options := self.slot.choices(schema.get("x-refers", ""))) is not None:
            return options[0].id if options else None
        return schema["enum"][0] if "enum" in schema else 1 if "x-formula" in schema else "Something happens."

    def _list_verbs(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        for verb in VERBS:
            value = self._first_value(verb)
            title = _title(verb) + " (there is none yet)" * (value is None)
            action = menu.addAction(literal(title), partial(self._add, verb, value))
            action.setToolTip(tip(_FIELDS[verb].spec.description.replace("`", "")))
            action.setEnabled(value is not None)

    def _add(self, verb: str, value: Data) -> None:
        self.commit([*self.effects, {verb: value}])
        if self._cards:
            self._cards[-1].form.widget(verb).setFocus(Qt.FocusReason.TabFocusReason)

    def move(self, position: int, by: int) -> None:
        self.commit(moved(self.effects, position, by))

    def show(self, value: Data, usual: Data = None) -> None:
        listed = thaw(value) if isinstance(value, list | tuple) else []
        self.effects = [effect if isinstance(effect, dict) else {} for effect in listed]
        while len(self._cards) > len(self.effects):
            discard(self._cards.pop())
        for position, effect in enumerate(self.effects):
            card = self._cards[position] if position < len(self._cards) else None
            # A verb whose value is being retyped is missing for a moment.
            verb = next((key for key in VERBS if key in effect), card.verb if card else next(iter(VERBS)))
            usual_keys = (verb, *VERBS[verb], *_FOR_ANY)
            keys = (*usual_keys, *(key for key in effect if key in _FIELDS and key not in usual_keys))
            if card is None or card.verb != verb or not set(keys) <= set(card.form.keys):
                if card:
                    self._box.removeWidget(card)
                    discard(card)
                card = _Card(self, position, verb, keys)
                self._cards[position : position + 1] = [card]
                self._box.insertWidget(position, card)
            card.refresh()
