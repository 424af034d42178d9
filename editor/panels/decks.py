"""What the scenario's settings need for decks, operations cards, heroes and tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QListWidget

from hexwright.editor.art.icons import badge_icon
from hexwright.editor.panels.relevance import show_in_use
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.basic import icon_button, label, push_button
from hexwright.editor.widgets.choices import PickerItem, in_words
from hexwright.editor.widgets.form import Edit
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.editor.widgets.records import RecordForm
from hexwright.editor.widgets.views import rows_of
from hexwright.schema.base.data import Data
from hexwright.schema.base.records import changed, record_schema
from hexwright.schema.edits.keyed import remove_at
from hexwright.schema.model.features import has_squads
from hexwright.schema.model.squads import Headquarters, OperationUse, Token

_Patches = Mapping[str, Mapping[str, object]]
_TOKEN_KEYS = ("badge", "side", "count", "who", "group", "deck", "cards", "free_plays")
_TOKEN_PATCHES: _Patches = {
    "count": {"title": "How many"},
    "who": {"title": "Only for", "x-blank": "Any unit"},
    "group": {"title": "From group", "x-blank": "Any"},
    "deck": {"title": "Hero's deck", "x-blank": "None: not a hero"},
    "cards": {"title": "Starting cards"},
}
_MOST_ROWS = 6


def headquarters_choices(panel: Panel, kind: str) -> Sequence[PickerItem] | None:
    rules = panel.document.rules
    if kind in ("deck", "operation"):
        strategy = {name: deck for name, deck in rules.decks.items() if deck.cards}
        entries = strategy if kind == "deck" else rules.operations
        return [PickerItem(name, each.name) for name, each in entries.items()]
    if kind == "tag":
        classes = {each.unit_class: in_words(each.unit_class) for each in rules.units.values()}
        tables = (rules.traits, rules.units, rules.badges)
        named = {name: each.name for table in tables for name, each in table.items()}
        return [PickerItem(name, title) for name, title in (classes | named).items()]
    return panel.choices(kind)


def _entries(schema: Mapping[str, Data], patches: _Patches) -> dict[str, Data]:
    """A list's patch, which gives each of its entries these patches."""
    properties = {key: {**each, **patches.get(key, {})} for key, each in schema["properties"].items()}
    return {"items": {**schema, "type": "object", "properties": properties}}


class HeadquartersForm(RecordForm):
    """A side's headquarters."""

    def __init__(self, panel: Panel, position: int) -> None:
        uses = {"bearer": {"title": "Only for", "x-blank": "The whole side"}, "zone": {"x-blank": "No zone"}}
        patches: _Patches = {
            "actions": {"title": "Actions a turn"},
            "decks": {"title": "Strategy decks"},
            "operations": {"title": "Operations cards", **_entries(record_schema(OperationUse), uses)},
        }
        keys = ("actions", "points", "decks", "operations")
        super().__init__(Headquarters, lambda kind: headquarters_choices(panel, kind), keys, patches)
        self._panel, self._position = panel, position
        self.setObjectName(f"staff-{position}")
        self.edited.connect(self._take)

    def _take(self, edit: Edit) -> None:
        panel = self._panel
        if edit.path == ("operations",):
            # A new entry starts with a card, so that adding one makes no problem.
            first = next(iter(panel.document.rules.operations), "")
            edit = replace(edit, value=[each or {"card": first} for each in edit.value])
        panel.apply(
            ("sides", self._position, "headquarters"), edit, panel.scenario.sides[self._position].title
        )


class TokensSection:
    """A list of the heroes and tokens, and a form for the one that is picked."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._list = QListWidget()
        self._list.setAccessibleName("Heroes and tokens")
        self._list.currentRowChanged.connect(self._show_token)
        self._form = RecordForm(Token, self._choices, _TOKEN_KEYS, _TOKEN_PATCHES)
        self._form.edited.connect(
            lambda edit: panel.apply(("tokens", self._list.currentRow()), edit, "a token")
        )
        self._remove = icon_button("delete", "Remove this token", self._remove_token)
        title = label("Heroes and tokens", "heading", wrap=False)
        heading = row(title, None, self._remove, push_button("Add", self._add))
        intro = label("Players give these to units of their choice, once all are deployed.", "quiet")
        self.widget = holding(column(heading, intro, self._list, self._form, spacing=5))
        self.widget.setObjectName("heroes")
        self.widget.setContentsMargins(0, 10, 0, 0)

    def refresh(self) -> None:
        scenario, rules = self._panel.scenario, self._panel.document.rules
        tokens, picked = scenario.tokens, max(0, self._list.currentRow())
        self.widget.setVisible(has_squads(rules) or bool(tokens))
        with QSignalBlocker(self._list):
            for item, token in zip(rows_of(self._list, len(tokens)), tokens, strict=True):
                badge, side = rules.badges.get(token.badge), scenario.side(token.side)
                name = (badge.name if badge else token.badge) + f" × {token.count}" * (token.count > 1)
                item.setText(f"{name} · {side.title if side else token.side}")
                item.setIcon(badge_icon(rules, token.badge))
            self._list.setCurrentRow(min(picked, len(tokens) - 1))
        self._list.setFixedHeight(max(0, self._list.sizeHintForRow(0)) * min(len(tokens), _MOST_ROWS) + 6)
        for widget in (self._list, self._form, self._remove):
            widget.setVisible(bool(tokens))
        self._show_token()

    def _show_token(self) -> None:
        tokens = self._panel.scenario.tokens
        if 0 <= self._list.currentRow() < len(tokens):
            show_in_use(self._form, self._panel.document, [tokens[self._list.currentRow()]])

    def _choices(self, kind: str) -> Sequence[PickerItem] | None:
        scenario, found = self._panel.scenario, headquarters_choices(self._panel, kind)
        if kind != "group" or not 0 <= self._list.currentRow() < len(scenario.tokens):
            return found
        token = scenario.tokens[self._list.currentRow()]
        own = {group.id for group in scenario.reinforcements if group.side == token.side} | {token.group}
        return [each for each in found or () if each.id in own]

    def _add(self) -> None:
        scenario, badges = self._panel.scenario, self._panel.document.rules.badges
        badge = next((name for name, each in badges.items() if not each.abilities.specialization), "")
        token = Token(badge=badge, side=next((side.id for side in scenario.sides), ""))
        self._panel.commit("Add a token", changed(scenario, tokens=(*scenario.tokens, token)))
        self._list.setCurrentRow(len(scenario.tokens))

    def _remove_token(self) -> None:
        self._panel.commit(
            "Remove a token", remove_at(self._panel.scenario, ("tokens", self._list.currentRow()))
        )
