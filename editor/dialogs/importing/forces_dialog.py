"""The dialog that adds an order of battle to the scenario."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QFormLayout, QLabel, QPushButton, QSplitter

from hexwright.editor.canvas.tool import Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.dialogs.importing.dialog import ImportDialog, number_box
from hexwright.editor.dialogs.importing.forces_table import ForcesView
from hexwright.editor.dialogs.importing.picking import Picker
from hexwright.editor.dialogs.importing.reports import forces_in_words, room_in
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import check_box, combo_box, discard, label, push_button, set_role
from hexwright.editor.widgets.layouts import Grow, column, row, scrolling
from hexwright.engine.base.words import counted
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.forces.cells import read_sheets, sheet_of
from hexwright.schema.formats.forces.headings import MEASURES
from hexwright.schema.formats.forces.importing import SKIP, Choices, ForcesImport, Name, Topic, add_forces
from hexwright.schema.formats.forces.matching import Kind, kinds_in
from hexwright.schema.formats.forces.places import place_words
from hexwright.schema.formats.forces.rows import ForcesTable, table_of
from hexwright.schema.formats.forces.sheets import Sheet
from hexwright.schema.formats.mapping import ImportMapping
from hexwright.schema.model.scenario import Scenario

_TABLES = "Tables (*.csv *.tsv *.txt *.xlsx *.xlsm)"
_WELCOME = """\
Choose a spreadsheet or CSV file, or copy its cells and paste them here.
It needs a row of headings:

Side:  Allies, German, US…
Formation:  2nd Rangers
Type:  infantry, Shermans, 105 mm howitzers…
Strength:  how many men, tanks or guns

It may also have Position (G5, a place on the map, or a latitude and
longitude) and Arrival (turn 3, turn 4 by the north road, paradrop)."""
_MOST_NAMES = 60


def _clear(form: QFormLayout) -> None:
    while form.rowCount():
        taken = form.takeRow(0)
        for item in (taken.labelItem, taken.fieldItem):
            if widget := item.widget():
                discard(widget)


class ForcesDialog(ImportDialog):
    switches: ClassVar[Mapping[str, str]] = {
        "spread": "Scale rows that give a hex, too",
        "deploy": "Let players deploy units with no place",
        "replace": "Replace the scenario's own units",
    }

    def __init__(self, shell: Shell, scenario: Scenario) -> None:
        super().__init__(shell, "Import an order of battle", scenario.folder)
        self._scenario, self._rules, self._room = scenario, rules_for(scenario), room_in(scenario)
        self._choices = Choices(ImportMapping())
        self._table: ForcesTable | None = None
        self._imported: ForcesImport | None = None
        self.rows, self.map = ForcesView(self._rules), MapView()
        self.meanings: dict[tuple[Topic, str], QComboBox] = {}
        self.picks: dict[str, QPushButton] = {}
        """By the table's words for a place that was not found."""
        self._names, self._places = QFormLayout(), QFormLayout()
        self._places_heading = label("Places that were not found", "heading")
        self._picker = Picker(self.map, self._take_pick)
        self._picking = ""
        self._options = QFormLayout()
        self.ratios = {each: number_box(f"{each.capitalize()} to a unit", 1, 100_000) for each in MEASURES}
        for measure, box in self.ratios.items():
            box.valueChanged.connect(partial(self._set_ratio, measure))
            self._options.addRow(box.accessibleName(), box)
        self._lay_out()
        self.load_mapping()

    def _lay_out(self) -> None:
        ways = {"Choose a Table…": self._browse, "Paste Cells": self.paste}
        start = self.welcome("Start from a list of forces", _WELCOME, ways)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self.rows)
        halves.addWidget(self.map)
        halves.setSizes([190, 420])
        switches = []
        for field, text in self.switches.items():
            switches.append(check_box(text, lambda on, field=field: self._choose(**{field: on})))
            switches[-1].setChecked(getattr(self._choices, field))
        scale, words = label("Scale", "heading"), label("What the table's words mean", "heading")
        places = (self._places_heading, self._places)
        side = scrolling(
            column(scale, self._options, *switches, 6, *places, words, self._names, None, margin=2)
        )
        side.setFixedWidth(360)
        other, paste = push_button("Other Table…", self._browse), push_button("Paste", self.paste)
        files = row(other, paste, self.mapping_button())
        self.lay_out(start, row(Grow(halves), column(side, files), spacing=14), "Add Units")

    @property
    def scenario(self) -> Scenario:
        assert self._imported
        return self._imported.scenario

    @property
    def summary(self) -> str:
        return forces_in_words(self._imported) if self._imported else ""

    @property
    def ruleset(self) -> str:
        return self._scenario.ruleset

    # The table

    def _browse(self) -> None:
        for path in self.choose_files("Choose an order of battle", _TABLES)[:1]:
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        self._read(partial(read_sheets, path))

    def paste(self) -> None:
        if (text := QGuiApplication.clipboard().text()).strip():
            self._read(lambda: [sheet_of(text, "The pasted cells")])
        else:
            self.show_error("There is nothing to paste. Copy the table's cells first, with their headings.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        else:
            super().keyPressEvent(event)

    def _read(self, sheets: Callable[[], list[Sheet]]) -> None:
        self.work("read", lambda: table_of(sheets()), self._take_table, doing="Reading…")

    def _take_table(self, table: ForcesTable) -> None:
        self._table = table
        self.begin()
        self._choose()

    # The choices

    def use_mapping(self, mapping: ImportMapping) -> None:
        self._choose(mapping=mapping)

    def _set_ratio(self, measure: str, number: float) -> None:
        self._choose(ratios={**self._choices.ratios, measure: number})

    def _answer(self, key: tuple[Topic, str]) -> None:
        self._choose(answers={**self._choices.answers, key: self.meanings[key].currentData()})

    def _choose(self, **changes: Any) -> None:
        self._choices = replace(self._choices, **changes)
        if self._table:
            self._add(self._table)

    def _add(self, table: ForcesTable) -> None:
        job = partial(add_forces, table, self._scenario, self._room, self._choices)
        self.work("forces", job, partial(self._show, choices=self._choices))

    def _pick(self, place: str) -> None:
        self._picking = place if self.picks[place].isChecked() else ""
        for text, button in self.picks.items():
            button.setChecked(text == self._picking)
        self.map.set_tool(self._picker if self._picking else Tool())

    def _take_pick(self, place: Hex) -> None:
        text = self._picking
        self.picks[text].setChecked(False)
        self._pick(text)
        self._choose(places={**self._choices.places, text: place_words(self._scenario, place)})

    def _show(self, result: ForcesImport, choices: Choices) -> None:
        self._imported = result
        self.rows.show_entries(result.entries)
        self.map.show_scenario(result.scenario, self._rules)
        for measure, box in self.ratios.items():
            self._options.setRowVisible(box, any(entry.measure == measure for entry in result.entries))
            with QSignalBlocker(box):
                box.setValue(choices.ratio(measure))
        self._show_names(result)
        self._show_places(result)
        if result.questions:
            asked = counted(len(result.questions), "question")
            self.report(f"{asked} to answer, on the right.", result.notes, sound=False)
        elif result.faults:
            first = result.faults[0]
            lost = f"Leaves out {counted(len(result.faults), 'row')} with a fault, the first on {first.row.where}."
            self.report(
                f"Adds {self.summary}. {lost}", [first.fault, *result.notes], sound=bool(result.units)
            )
        else:
            self.report(f"Adds {self.summary}.", result.notes, sound=bool(result.units))

    def _show_names(self, result: ForcesImport) -> None:
        """The questions come first. A box keeps its place once it is answered."""
        names = {
            (name.topic, name.text): name for name in sorted(result.names, key=lambda it: bool(it.meaning))
        }
        shown = list(names)[:_MOST_NAMES]
        if set(shown) != set(self.meanings):
            _clear(self._names)
            self.meanings = {key: self._box_for(names[key]) for key in shown}
        for key, box in self.meanings.items():
            box.setCurrentIndex(box.findData(names[key].meaning))
            set_role(self._names.labelForField(box), "" if names[key].meaning else "warning")

    def _show_places(self, result: ForcesImport) -> None:
        """A place stays in the list once it is picked, so that it can be picked again."""
        entries = (it for it in result.entries if it.lost or it.row.place in self._choices.places)
        spots = dict(islice({it.row.place: it.spot.hexes for it in entries}.items(), _MOST_NAMES))
        if list(spots) != list(self.picks):
            _clear(self._places)
            self.map.set_tool(Tool())
            hint = "Press this, and then click the hex."
            self.picks = {text: push_button("", partial(self._pick, text), hint) for text in spots}
            for text, button in self.picks.items():
                button.setCheckable(True)
                self._places.addRow(self._words(text), button)
        for text, button in self.picks.items():
            button.setText(f"At {spots[text][0].label}. Pick Again" if spots[text] else "Pick on the Map")
            set_role(self._places.labelForField(button), "" if spots[text] else "warning")
        self._places_heading.setVisible(bool(spots))

    def _words(self, text: str) -> QLabel:
        return label(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 140), wrap=False)

    def _box_for(self, name: Name) -> QComboBox:
        options = self._options_for(name)
        box = combo_box(name.text, lambda: self._answer((name.topic, name.text)), options)
        box.setPlaceholderText(f"{options[name.guess]}?" if name.guess in options else f"Which {name.topic}?")
        self._names.addRow(self._words(name.text or "No side given"), box)
        return box

    def _options_for(self, name: Name) -> dict[str, str]:
        if name.topic == "side":
            options = {side.id: side.title for side in self.scenario.sides}
        else:
            own = Kind.of(name.meaning)
            kinds = [*kinds_in(self._rules), *[own] * own.is_in(self._rules)]
            options = {str(kind): kind.title(self._rules) for kind in kinds}
        return options | {SKIP: "Leave these out"}
