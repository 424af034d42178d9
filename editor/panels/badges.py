"""Badges of the designer's own, kept in the scenario's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QInputDialog, QLabel, QWidget

from hexwright.editor.art import icons
from hexwright.editor.panels.relevance import fields_in_use
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import accepted, label, ok_and_cancel
from hexwright.editor.widgets.choices import PickerItem, choices_in, in_words
from hexwright.editor.widgets.form import Edit, finish_typing
from hexwright.editor.widgets.layouts import Grow, column, row, scrolling
from hexwright.editor.widgets.records import RecordForm, values_of
from hexwright.engine.base.words import counted, sentence
from hexwright.engine.text.describe import describe_badge
from hexwright.schema.base.data import freeze, thaw
from hexwright.schema.base.problems import quoted
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import remove_at, retargeted, set_at, unused_id
from hexwright.schema.model.features import has_squads
from hexwright.schema.model.rules import Badge, Rules, UnitType
from hexwright.schema.model.scenario import Scenario, Troops
from hexwright.schema.model.squads import Abilities

_RULE_KEYS = (
    "figures",
    "move",
    "move_and_battle",
    "dice",
    "retreat",
    "ignore_flags",
    "battles_on_entry",
    "battles_on_any_entry",
    "needs_sight",
    "takes_ground",
    "overruns",
    "medals",
    "value",
)
_RULE_PATCHES = {
    "figures": {"title": "Strength"},
    "dice": {"title": "Dice by range"},
    "retreat": {"title": "Retreat per flag"},
    "battles_on_entry": {"title": "Battles on entering"},
    "battles_on_any_entry": {"title": "On entering any terrain"},
    "medals": {"title": "Medals if lost"},
    "value": {"title": "Points"},
}
_ABILITY_KEYS = (
    "firepower",
    "vehicle_firepower",
    "close_firepower",
    "rerolls",
    "steadiness",
    "never_routed",
    "fires_on_the_move",
    "leads",
    "conceals",
)
"""The usual ones. Rules mode has the rest."""
_ABILITY_PATCHES = {"firepower": {"title": "Extra firepower"}}
_DELETE = 2


class BadgeDialog(QDialog):
    """Edits one badge in a copy of the scenario."""

    def __init__(self, parent: QWidget, scenario: Scenario, badge_id: str, *, new: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("New badge" if new else "Edit a badge")
        self.scenario, self._id = scenario, badge_id
        self._path = ("rules", "badges", badge_id)
        patches = {"classes": {"title": "Meant for", "x-blank": "Any unit"}, "look": {"title": "Emblem"}}
        self._form = RecordForm(Badge, self._choices, ("name", "look", "colour", "classes"), patches)
        self._form.edited.connect(partial(self._take, self._path))
        self._changes = RecordForm(UnitType, self._choices, _RULE_KEYS, _RULE_PATCHES, overrides=True)
        self._changes.edited.connect(partial(self._take, (*self._path, "changes")))
        self._abilities = RecordForm(Abilities, keys=_ABILITY_KEYS, patches=_ABILITY_PATCHES)
        self._abilities.edited.connect(partial(self._take, (*self._path, "abilities")))
        self._emblem, self._wearer = QLabel(), QLabel()
        self._rule, self._intro = label(role="heading"), label(role="quiet")
        self._rule.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        buttons = ok_and_cancel(self)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        if not new:
            delete = buttons.addButton("Delete", QDialogButtonBox.ButtonRole.ResetRole)
            delete.clicked.connect(lambda: self.done(_DELETE))
        top = row(Grow(self._form), self._emblem, self._wearer, spacing=12)
        rules = scrolling(column(self._changes, self._abilities, None))
        heading = label("What it changes", "heading")
        self.setLayout(column(top, heading, self._intro, rules, self._rule, buttons, margin=14, spacing=8))
        self._refresh()
        forms = (form for form in (self._changes, self._abilities) if not form.isHidden())
        self.resize(500, min(660, sum(form.sizeHint().height() for form in forms) + 290))
        self._form.widget("name").setFocus()

    @property
    def badge(self) -> Badge:
        return rules_for(self.scenario).badges.get(self._id, Badge())

    def _choices(self, kind: str) -> Sequence[PickerItem] | None:
        if kind != "look":
            return choices_in(self.scenario, rules_for(self.scenario), kind)
        colour = self.badge.colour
        samples = Rules(
            badges=freeze({look: Badge(look=look, colour=colour) for look in icons.LOOKS["badges"]})
        )
        return [
            PickerItem(look, in_words(look), partial(icons.badge_icon, samples, look), colour)
            for look in samples.badges
        ]

    def _take(self, within: tuple[str, ...], edit: Edit) -> None:
        self.scenario = set_at(self.scenario, (*within, *edit.path), edit.value)
        if not self.badge.changes:
            self.scenario = remove_at(self.scenario, (*self._path, "changes"))
        self._refresh()

    def _refresh(self) -> None:
        rules, badge = rules_for(self.scenario), self.badge
        suited = (id_ for id_, kind in rules.units.items() if kind.unit_class in badge.classes)
        wearer = next(suited, next(iter(rules.units), ""))
        usual = rules.units.get(wearer, UnitType())
        self._form.show_records([badge])
        used = fields_in_use(self.scenario, rules).of(replace(usual, takes_ground=True))
        self._changes.show_only(used, badge.changes.keys() - used)
        self._abilities.setHidden(not has_squads(rules))
        self._abilities.show_records([badge.abilities])
        self._changes.show_values([thaw(badge.changes)], values_of(usual))
        self._intro.setText(
            f"These are the values of {usual.name.lower()}. Change none, and the badge is only an insignia."
        )
        self._rule.setText(sentence(describe_badge(rules, badge)))
        self._ok.setEnabled(bool(badge.name.strip()))
        side = self.scenario.sides[0].id if self.scenario.sides else ""
        unit = icons.unit_icon(self.scenario, rules, Troops(type=wearer, badge=self._id), side)
        self._emblem.setPixmap(
            icons.badge_icon(rules, self._id).pixmap(QSize(64, 64), self.devicePixelRatioF())
        )
        self._wearer.setPixmap(unit.pixmap(QSize(96, 96), self.devicePixelRatioF()))

    def accept(self) -> None:
        finish_typing()
        super().accept()


def make_badge(shell: Shell, document: Document, merge: object = None) -> str:
    """Ask for a new badge and add it. Gives its id, or nothing if it was cancelled."""
    taken = document.rules.badges
    draft_id = unused_id("", taken, "badge")
    start = {"name": "", "look": icons.LOOKS["badges"][0], "colour": "#7a2236"}
    dialog = BadgeDialog(
        shell.widget, set_at(document.scenario, ("rules", "badges", draft_id), start), draft_id, new=True
    )
    if not accepted(dialog):
        return ""
    badge_id = unused_id(dialog.badge.name, taken, "badge")
    made = set_at(document.scenario, ("rules", "badges", badge_id), dialog.scenario.rules["badges"][draft_id])
    document.edit("Make a badge", made, merge)
    return badge_id


def manage_badges(shell: Shell, document: Document) -> None:
    """Change or delete one of the scenario's own badges."""
    own = document.scenario.rules.get("badges")
    ids = [id_ for id_ in document.rules.badges if isinstance(own, Mapping) and id_ in own]
    if len(ids) > 1:
        by_title = {f"{document.rules.badges[id_].name} ({id_})": id_ for id_ in ids}
        title, chosen = QInputDialog.getItem(
            shell.widget, "Edit a badge", "Badge:", list(by_title), editable=False
        )
        ids = [by_title[title]] if chosen else []
    if not ids:
        return
    dialog = BadgeDialog(shell.widget, document.scenario, ids[0], new=False)
    if accepted(dialog):
        document.edit("Change a badge", dialog.scenario)
    elif dialog.result() == _DELETE:
        _delete(shell, document, ids[0])


def _delete(shell: Shell, document: Document, badge_id: str) -> None:
    before = document.scenario
    after = remove_at(before, ("rules", "badges", badge_id))
    if not after.rules["badges"]:
        after = remove_at(after, ("rules", "badges"))
    troops = (*before.units, *(unit for group in before.reinforcements for unit in group.units))
    wearers = sum(unit.badge == badge_id for unit in troops)
    if wearers and badge_id not in rules_for(after).badges:
        headline = f"Delete the badge {quoted(document.rules.badges[badge_id].name)}?"
        if not shell.confirm(headline, f"It will be taken off {counted(wearers, 'unit')}.", "Delete"):
            return
        after = retargeted(after, "badge", badge_id, "")
    document.edit("Delete a badge", after)
