"""Each side's units and target, and whether the designer's boxes hold enough for the scenario."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt, SignalInstance
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from hexwright.editor.art.icons import unit_icon
from hexwright.editor.panels.relevance import fields_in_use
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.basic import Role, accepted, check_box, discard, label, push_button
from hexwright.editor.widgets.choices import PickerItem
from hexwright.editor.widgets.layouts import column, row, scrolling
from hexwright.editor.widgets.records import RecordDialog, RecordForm
from hexwright.engine.authoring.forces import Force, Inventory, Need, forces, needs
from hexwright.engine.base.words import counted, sentence
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.records import read_record, write_record
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

_MOST_ROWS = 40


@dataclass(frozen=True)
class _Count:
    forces: Sequence[Force] = ()
    needs: Sequence[Need] = ()
    goals: Mapping[str, str] = EMPTY
    """What each side needs to win, in words."""


def _goals(scenario: Scenario) -> dict[str, str]:
    victory, goals = assemble(scenario).victory, {}
    for number, side in enumerate(scenario.sides[:2]):
        target, reckoning = victory.shown_target(number), victory.reckoning(number)
        said = (f"needs {counted(target, victory.unit)} to win" if target else "", reckoning)
        goals[side.id] = " ".join(map(sentence, filter(None, said)))
    return goals


def _count(scenario: Scenario, rules: Rules, inventory: Inventory | None, *, with_targets: bool) -> _Count:
    return _Count(
        forces(scenario, rules),
        needs(scenario, rules, inventory) if inventory else (),
        _goals(scenario) if with_targets else EMPTY,
    )


class _Table(QWidget):
    """Rows of an icon, a name and two figures."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(1, 1)
        self._rows = 0

    def add(self, name: str, *figures: object, role: Role = "", icon: QLabel | None = None) -> None:
        if icon:
            self._grid.addWidget(icon, self._rows, 0)
        self._grid.addWidget(label(name, role), self._rows, bool(icon), 1, 1 if icon else 2 if figures else 4)
        for position, figure in enumerate(figures):
            cell = label(str(figure), "quiet" if role == "heading" else role, wrap=False)
            self._grid.addWidget(cell, self._rows, 2 + position, Qt.AlignmentFlag.AlignRight)
        self._rows += 1

    def gap(self) -> None:
        self._grid.setRowMinimumHeight(self._rows, 10)
        self._rows += 1


class Forces(Panel):
    id = "forces"
    title = "Forces"
    delay = 150
    _counted = _Count()
    _shown: object = None

    @property
    def inventory(self) -> Inventory:
        return read_record(Inventory, self.shell.settings.get("inventory", {}))

    @property
    def warns(self) -> bool:
        return self.shell.settings.get("check-inventory", False)

    def signals(self, document: Document) -> Iterable[SignalInstance]:
        return (document.changed,)

    def detach(self) -> None:
        super().detach()
        self._counted = _Count()
        self.setWindowTitle(self.title)

    def commands(self) -> Iterable[Command]:
        hint = "Say what your boxes hold, to be warned when a scenario needs more."
        yield Command("inventory", "My Boxes…", self._edit_inventory, "Rules", 10, hint=hint)

    def build(self) -> QLayout:
        self._forces, self._needs = column(), column()
        self._check = check_box("Check against my boxes", self._set_warning)
        boxes = row(self._check, None, push_button("My boxes…", self._edit_inventory))
        return column(scrolling(column(self._forces, boxes, self._needs, None, margin=10, spacing=8)))

    def follow(self) -> None:
        if self.in_view or self.warns:
            inventory = self.inventory if self.warns else None
            job = partial(_count, self.scenario, self.document.rules, inventory, with_targets=self.in_view)
            self.shell.background.submit(self.id, job, partial(self._take, self.document))

    def _take(self, document: Document, count: _Count) -> None:
        if document is self.document:
            self._counted = count
            short = sum(bool(need.short) for need in count.needs)
            self.setWindowTitle(f"{self.title} (!)" if short else self.title)
            if self.in_view:
                self.refresh()

    def refresh(self) -> None:
        self._check.setChecked(self.warns)
        if (self._counted, self.document.rules) != self._shown:
            self._shown = (self._counted, self.document.rules)
            for box, table in ((self._forces, self._forces_table()), (self._needs, self._needs_table())):
                if (old := box.takeAt(0)) and (widget := old.widget()):
                    discard(widget)
                box.addWidget(table)
                # Left to itself it would show later, and the panel would be scrolled back meanwhile.
                table.show()

    def _forces_table(self) -> _Table:
        table, in_use = _Table(), fields_in_use(self.scenario, self.document.rules)
        for force in self._counted.forces:
            side = force.side
            table.add(side.title, "Units", "Figures", role="heading")
            for part in force.totals[:_MOST_ROWS]:
                picture = QLabel()
                icon = unit_icon(self.scenario, self.document.rules, part.troops, side.id)
                picture.setPixmap(icon.pixmap(QSize(30, 30), self.devicePixelRatioF()))
                units = f"{part.set_up} + {part.to_come}" if part.to_come else part.set_up
                table.add(part.name, units, part.figures, icon=picture)
            table.add("In all", force.units, force.figures, role="total")
            notes = [f"Holds {counted(side.cards, 'card')}."] * ("cards" in in_use.of(side))
            if goal := self._counted.goals.get(side.id):
                table.add(goal)
            if any(part.to_come for part in force.totals):
                notes.append("Those after a + arrive later.")
            if notes:
                table.add(" ".join(notes), role="quiet")
            table.gap()
        return table

    def _needs_table(self) -> _Table:
        table = _Table()
        if self._counted.needs:
            table.add("Pieces", "Needed", "Owned", role="heading")
        for need in sorted(self._counted.needs, key=lambda need: not need.short):
            name = f"{need.piece} ({need.short} short)" if need.short else need.piece
            table.add(name, need.needed, need.owned, role="warning" if need.short else "")
        return table

    def _set_warning(self, on: bool) -> None:
        self.shell.settings.set("check-inventory", on)
        self.setWindowTitle(self.title)
        self.catch_up()

    def _choices(self, kind: str) -> Sequence[PickerItem] | None:
        if kind != "piece":
            return self.choices(kind)
        kinds = ("badge", "obstacle", "path", "terrain")
        pieces = {choice.id: choice for each in kinds for choice in self.choices(each) or ()}
        return sorted(pieces.values(), key=lambda choice: choice.title)

    def _edit_inventory(self) -> None:
        patches: dict[str, dict[str, object]] = {
            "figures": {"propertyNames": {"x-refers": "class"}},
            "limits": {"propertyNames": {"x-refers": "piece"}, "title": "Limits on single kinds"},
        }
        intro = "What you own, for every scenario that you design. It starts as one base box."
        form, before = RecordForm(Inventory, self._choices, patches=patches), self.inventory
        dialog = RecordDialog(self.shell.widget, "My boxes", intro, before, form)
        if accepted(dialog) and dialog.record != before:
            self.shell.settings.set("inventory", write_record(dialog.record))
            self._set_warning(True)
