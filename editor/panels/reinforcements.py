"""The Reinforcements panel: groups of units that are not on the map at the start."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QListView, QListWidget, QMenu

from hexwright.editor.art.icons import side_colour, unit_icon
from hexwright.editor.art.marks import Mark
from hexwright.editor.art.sprites import Layer
from hexwright.editor.panels import reinforcement_art
from hexwright.editor.panels.relevance import show_in_use, troops_choices, without_idle
from hexwright.editor.panels.selection_page import TROOPS_PATCHES, edited_troops, usual_for
from hexwright.editor.panels.squad_builder import SquadBuilder
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Selection
from hexwright.editor.shell.panel import Panel, step_name
from hexwright.editor.widgets.basic import icon_button, label, literal, menu_button, push_button, tip
from hexwright.editor.widgets.choices import PickerItem, in_words
from hexwright.editor.widgets.form import Edit
from hexwright.editor.widgets.layouts import column, holding, row, scrolling
from hexwright.editor.widgets.records import RecordForm
from hexwright.editor.widgets.views import rows_of
from hexwright.engine.base.words import counted
from hexwright.engine.core.arrivals import chance_by_turn
from hexwright.engine.text.describe import describe_group
from hexwright.schema.base.records import changed
from hexwright.schema.edits.keyed import remove_at, set_at, unused_id
from hexwright.schema.edits.objectives import new_zone, paint_zone
from hexwright.schema.edits.pieces import name_on_offer, troops_on_offer
from hexwright.schema.model.features import has_headquarters
from hexwright.schema.model.scenario import Arrival, Group, Scenario, Troops, ZoneKind
from hexwright.schema.model.squads import Staging

FIELD = "reinforcements"
_KEYS = ("name", "side", "arrives", "turn", "if", "dice", "needs", "scatter", "taken", "zone")
_STAGING = ("division", "roll", "one_at_a_time", "moves_on")
_PATCHES: dict[str, dict[str, object]] = {
    "arrives": {
        "x-titles": {
            "turn": "On a turn",
            "roll": "On a roll",
            "paradrop": "By paradrop",
            "zone-taken": "When a zone is taken",
            "deploy": "Deployed freely at the start",
            "called": "When a rule calls it",
        }
    },
    "turn": {"title": "From turn"},
    "if": {"x-blank": "Nothing. For dawn: daylight()"},
    "needs": {"title": "Lowest roll"},
    "scatter": {"title": "Drift"},
    "zone": {"title": "Entry zone", "x-blank": "No zone"},
}
_ZONE_KINDS: dict[Arrival, ZoneKind] = {"paradrop": "drop", "deploy": "deployment"}
_TURNS_SHOWN = 8
_CELL = 42
_LONGEST_MENU = 24


class Reinforcements(Panel):
    id = FIELD
    title = "Reinforcements"
    _position = 0
    _listed: object = None
    _units_listed: object = None

    @property
    def position(self) -> int:
        """The group being edited. It stays so while hexes are selected for its zone."""
        return max(0, min(self._position, len(self.scenario.reinforcements) - 1))

    @property
    def group(self) -> Group:
        return self.scenario.reinforcements[self.position]

    def commands(self) -> Iterable[Command]:
        hint = "Add units that arrive later, by turn, roll or paradrop, or that are deployed freely."
        yield Command("new-group", "New Reinforcement Group", self._add_group, "Rules", 0, hint=hint)

    def follow(self) -> None:
        entry = self.document.selection.entry
        if entry and entry[0] == FIELD:
            self._position = entry[1]

    def marks(self) -> Iterable[Mark]:
        shown = self.shell.view and self.shell.view.is_layer_visible(Layer.ZONES)
        picked = self.position if self.in_view else None
        return reinforcement_art.entry_marks(self.scenario, picked) if shown else ()

    def build(self) -> QLayout:
        self._groups = QListWidget()
        self._groups.setAccessibleName("Groups")
        self._groups.setProperty("role", "tray")
        self._groups.setFrameShape(QFrame.Shape.NoFrame)
        self._groups.setItemDelegate(reinforcement_art.CardDelegate(self._groups))
        self._groups.currentRowChanged.connect(self._pick)
        self._remove = icon_button("delete", "Remove this group", self._remove_group)
        self._intro = label(
            "Units that arrive on a later turn, on a roll or by paradrop, "
            "or that a player deploys freely, wait here in groups.",
            "quiet",
        )
        self._form = RecordForm(Group, self.choices, _KEYS, _PATCHES)
        self._form.edited.connect(self._change_group)
        staging = {"one_at_a_time": {"title": "One a roll"}, "moves_on": {"title": "Arrives moving"}}
        self._staging = RecordForm(Staging, self.choices, _STAGING, staging)
        self._staging.edited.connect(
            lambda edit: self.apply((FIELD, self.position, "staging"), edit, "a group")
        )
        hint = "Groups are deployed, and arrive, in the order of this list."
        self._earlier = push_button("Earlier", partial(self._reorder, -1), hint)
        self._later = push_button("Later", partial(self._reorder, 1), hint)
        hint = "Select hexes on the map first. The group will enter there."
        self._zone = push_button("Make a zone of the selected hexes", self._make_zone, hint)
        self._rule, self._chances = label(role="quiet"), reinforcement_art.ChanceBars()
        self._odds = holding(column(label("Chance of having arrived, by turn"), self._chances, spacing=0))
        parts = (self._build_units(), self._form, self._staging, self._zone, self._rule, self._odds)
        self._details = holding(column(*parts, spacing=8))
        top = row(push_button("New group", self._add_group), None, self._earlier, self._later, self._remove)
        return column(scrolling(column(top, self._intro, self._groups, self._details, None, margin=10)))

    def _build_units(self) -> QBoxLayout:
        self._units = units = QListWidget()
        units.setAccessibleName("Units of the group")
        units.setViewMode(QListView.ViewMode.IconMode)
        units.setMovement(QListView.Movement.Static)
        units.setResizeMode(QListView.ResizeMode.Adjust)
        units.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        units.setIconSize(QSize(_CELL - 4, _CELL - 4))
        units.setGridSize(QSize(_CELL, _CELL))
        units.itemSelectionChanged.connect(self._show_troops)
        add = menu_button("Add unit", self._list_types)
        self._count = label(role="heading", wrap=False)
        self._copy = icon_button("copy", "Add more like the selected units", self._copy_units)
        self._drop = icon_button("delete", "Remove the selected units", self._remove_units)
        keys = ("type", "badge", "figures", "name", "country", "medals", "value")
        self._troops = RecordForm(Troops, self._troops_choices, keys, TROOPS_PATCHES)
        self._troops.setObjectName("troops")
        self._troops.edited.connect(self._change_units)
        self._builder = SquadBuilder(self)
        self._builder.edited.connect(self._rework_units)
        top = row(self._count, None, self._copy, self._drop, add)
        return column(top, units, self._troops, self._builder, label("The group", "heading"))

    def refresh(self) -> None:
        groups = self.scenario.reinforcements
        self._intro.setVisible(not groups)
        for widget in (self._groups, self._details, self._remove):
            widget.setVisible(bool(groups))
        for button, step in ((self._earlier, -1), (self._later, 1)):
            button.setVisible(len(groups) > 1)
            button.setEnabled(0 <= self.position + step < len(groups))
        if not groups:
            return
        self._list_groups()
        self._list_units()
        group = self.group
        show_in_use(self._form, self.document, [group])
        self._form.retitle("turn", "From round" if has_headquarters(self.document.rules) else "From turn")
        self._staging.setVisible(show_in_use(self._staging, self.document, [group.staging], parent=group))
        self._zone.setEnabled(any(map(self.scenario.on_map, self.document.selection.hexes)))
        self._rule.setText(describe_group(self.scenario, group) + ".")
        self._odds.setVisible(group.arrives == "roll")
        if group.arrives == "roll":
            chances = chance_by_turn(group, group.turn + _TURNS_SHOWN - 1)
            self._chances.show_chances(dict(list(enumerate(chances, 1))[-_TURNS_SHOWN:]))

    def _list_groups(self) -> None:
        scenario, rules = self.scenario, self.document.rules
        with QSignalBlocker(self._groups):
            if self._listed != (state := (scenario.reinforcements, scenario.sides, rules)):
                self._listed, groups = state, scenario.reinforcements
                for item, group in zip(rows_of(self._groups, len(groups)), groups, strict=True):
                    icons = [unit_icon(scenario, rules, troops, group.side) for troops in group.units[:16]]
                    when, colour = reinforcement_art.when(group, scenario), side_colour(scenario, group.side)
                    card = reinforcement_art.Card(group.title, when, colour, icons, len(group.units))
                    item.setText(group.title)
                    item.setData(Qt.ItemDataRole.UserRole, card)
                self._groups.setFixedHeight(
                    int(reinforcement_art.CARD_HEIGHT * min(self._groups.count(), 3.5)) + 2
                )
            self._groups.setCurrentRow(self.position)

    def _list_units(self) -> None:
        scenario, rules, group = self.scenario, self.document.rules, self.group
        if self._units_listed != (state := (group.id, group.side, group.units, scenario.sides, rules)):
            self._units_listed = state
            with QSignalBlocker(self._units):
                if self._units.property("group") != group.id:
                    self._units.setProperty("group", group.id)
                    self._units.clear()
                for item, troops in zip(rows_of(self._units, len(group.units)), group.units, strict=True):
                    item.setIcon(unit_icon(scenario, rules, troops, group.side))
                    item.setSizeHint(QSize(_CELL - 2, _CELL - 2))
                    item.setToolTip(tip(troops.name or name_on_offer(rules, troops)))
        self._count.setText(counted(len(group.units), "unit"))
        self._units.setVisible(bool(group.units))
        self._units.setFixedHeight(_CELL * (1 if len(group.units) <= 6 else 2) + 6)
        self._show_troops()

    def _chosen(self) -> list[int]:
        return sorted(index.row() for index in self._units.selectedIndexes())

    def _show_troops(self) -> None:
        troops = [self.group.units[position] for position in self._chosen()]
        for widget in (self._troops, self._copy, self._drop):
            widget.setVisible(bool(troops))
        self._builder.show_troops(troops)
        if troops:
            show_in_use(self._troops, self.document, troops, usual_for(self.document.rules, troops))

    def _troops_choices(self, kind: str) -> Sequence[PickerItem] | None:
        return troops_choices(self, [self.group.units[position] for position in self._chosen()], kind)

    def _pick(self, position: int) -> None:
        self.document.select(replace(self.document.selection, entry=(FIELD, position)))
        self.catch_up()

    def _with_group(self, scenario: Scenario, group: Group) -> Scenario:
        groups = scenario.reinforcements
        return changed(
            scenario, reinforcements=(*groups[: self.position], group, *groups[self.position + 1 :])
        )

    def _change_group(self, edit: Edit) -> None:
        group = without_idle(self.document, self.group, set_at(self.group, edit.path, edit.value))
        self.commit(step_name(edit, "a group"), self._with_group(self.scenario, group), edit.run)

    def _set_units(self, name: str, units: Iterable[Troops], merge: object = None) -> None:
        self.commit(name, self._with_group(self.scenario, changed(self.group, units=tuple(units))), merge)

    def _edit_and_select(self, name: str, after: Scenario, selection: Selection) -> None:
        self.document.edit(name, after, selection=selection)
        self.catch_up()

    def _add_group(self) -> None:
        scenario, groups = self.scenario, self.scenario.reinforcements
        side = self.group.side if groups else next((side.id for side in scenario.sides), "")
        name = f"Group {len(groups) + 1}"
        group = Group(id=unused_id(name, {each.id for each in groups}, "group"), name=name, side=side, turn=2)
        selection = replace(self.document.selection, entry=(FIELD, len(groups)))
        self.document.edit(
            "Add a group", changed(scenario, reinforcements=(*groups, group)), selection=selection
        )
        self.shell.show_dock(self.id)
        self.catch_up()

    def _remove_group(self) -> None:
        after = remove_at(self.scenario, (FIELD, self.position))
        self._edit_and_select(f"Remove {self.group.title}", after, Selection(self.document.selection.hexes))

    def _reorder(self, step: int) -> None:
        groups, to = list(self.scenario.reinforcements), self.position + step
        groups.insert(to, groups.pop(self.position))
        after = changed(self.scenario, reinforcements=tuple(groups))
        selection = replace(self.document.selection, entry=(FIELD, to))
        self._edit_and_select(f"Move {self.group.title}", after, selection)

    def _make_zone(self) -> None:
        scenario, group = self.scenario, self.group
        zone = new_zone(scenario, _ZONE_KINDS.get(group.arrives, "entry"), group.side)
        zoned = paint_zone(scenario, zone, sorted(self.document.selection.hexes))
        after = self._with_group(zoned, changed(group, zone=zone.id))
        selection = Selection(entry=(FIELD, self.position))
        self._edit_and_select(f"Make a zone for {group.title}", after, selection)

    def _list_types(self, menu: QMenu) -> None:
        rules = self.document.rules
        offered, classes = troops_on_offer(rules), defaultdict[str, list[Troops]](list)
        for troops in offered:
            classes[rules.units[troops.type].unit_class].append(troops)
        for name, alike in classes.items():
            is_folded = len(offered) > _LONGEST_MENU and len(alike) > 1
            within = menu.addMenu(literal(in_words(name))) if is_folded else menu
            for troops in alike:
                icon = unit_icon(self.scenario, rules, troops, self.group.side)
                within.addAction(icon, literal(name_on_offer(rules, troops)), partial(self._add_unit, troops))
            if not is_folded and len(alike) > 1:
                menu.addSeparator()

    def _add_unit(self, troops: Troops) -> None:
        self._set_units(f"Add a unit to {self.group.title}", (*self.group.units, troops))

    def _copy_units(self) -> None:
        chosen, units = self._chosen(), self.group.units
        self._set_units(f"Add to {self.group.title}", (*units, *(units[position] for position in chosen)))

    def _remove_units(self) -> None:
        chosen = set(self._chosen())
        self._units.clearSelection()
        kept = (troops for position, troops in enumerate(self.group.units) if position not in chosen)
        self._set_units(f"Remove {counted(len(chosen), 'unit')} from {self.group.title}", kept)

    def _change_units(self, edit: Edit) -> None:
        name = step_name(edit, counted(len(self._chosen()), "unit"))
        self._rework_units(name, partial(edited_troops, edit=edit), edit.run)

    def _rework_units(self, name: str, change: Callable[[Troops], Troops], run: object) -> None:
        chosen, units = set(self._chosen()), enumerate(self.group.units)
        self._set_units(
            name, (change(troops) if position in chosen else troops for position, troops in units), run
        )
