"""The choices beside the preview."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from hexwright.editor.art import ink
from hexwright.editor.export.publish.collection import Collection, Contents, Entry
from hexwright.editor.export.publish.knowledge import has_secrets
from hexwright.editor.export.publish.languages import languages_of
from hexwright.editor.export.publish.options import (
    LAYOUTS,
    MAX_HEX,
    MAX_PLAYERS,
    MIN_HEX,
    PAPERS,
    PARTS,
    USUAL_HEX,
    Kit,
    Options,
)
from hexwright.editor.export.publish.pages import Paper
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import combo_box, ignore_wheel, push_button, tip
from hexwright.editor.widgets.layouts import row
from hexwright.editor.widgets.settings import Settings
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import open_scenario

_USUAL_GAMES = 200


class Pane(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, name: str, field: QWidget, hint: str = "") -> None:
        field.setAccessibleName(name)
        field.setToolTip(tip(hint))
        self.form.addRow(name, field)
        if isinstance(field, QSpinBox | QDoubleSpinBox):
            field.setKeyboardTracking(False)
            field.valueChanged.connect(self.changed)
            ignore_wheel(field)

    def switch(self, name: str, on: bool = False, hint: str = "") -> QCheckBox:
        box = QCheckBox(name)
        box.setChecked(on)
        box.setToolTip(tip(hint))
        box.toggled.connect(self.changed)
        self.form.addRow(box)
        return box

    def chooser(self, name: str, hint: str = "") -> QComboBox:
        box = combo_box(chosen=self.changed)
        self.add(name, box, hint)
        return box


class TickList(QListWidget):
    """Things to tick, and to put in order."""

    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip("Tick what is wanted, and drag to change the order.")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(self.DragDropMode.InternalMove)
        self.itemChanged.connect(self.changed)
        self.model().rowsMoved.connect(self.changed)

    def add(self, title: str, value: object, is_ticked: bool) -> None:
        item = QListWidgetItem(title)
        item.setData(Qt.ItemDataRole.UserRole, value)
        item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.addItem(item)

    def ticked(self) -> tuple[Any, ...]:
        items = (
            item for item in map(self.item, range(self.count())) if item.checkState() == Qt.CheckState.Checked
        )
        return tuple(item.data(Qt.ItemDataRole.UserRole) for item in items)

    def buttons(self) -> list[QPushButton]:
        return [push_button(name, partial(self._move, by)) for name, by in (("Up", -1), ("Down", 1))]

    def _move(self, by: int) -> None:
        now = self.currentRow()
        if now >= 0 and 0 <= now + by < self.count():
            self.insertItem(now + by, self.takeItem(now))
            self.setCurrentRow(now + by)
            self.changed.emit()


def _offer(box: QComboBox, choices: Iterable[tuple[str, str]], wanted: str = "") -> None:
    """Keep what was chosen, if it is still on offer."""
    wanted = box.currentData() or wanted
    box.clear()
    for value, name in choices:
        box.addItem(ink.printable(name), value)
    box.setCurrentIndex(max(0, box.findData(wanted)))


def _language_name(code: str) -> str:
    locale = QLocale(code)
    known = locale.language() != QLocale.Language.C
    return f"{QLocale.languageToString(locale.language())} ({code})" if known else code


class OptionsPane(Pane):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._paper = self.chooser("Paper")
        _offer(self._paper, PAPERS.items(), Paper.called(settings.get("paper", "")).name)
        self._language = self.chooser(
            "Language", "Of the briefing and the headings. Generated rules are in English."
        )
        self._side = self.chooser(
            "For", "A side's own copy shows the enemy's concealed units only as markers."
        )
        self._save_ink = self.switch(
            "Save ink", settings.get("save-ink", False), "White ground and pale terrain."
        )
        self._generated = self.switch(
            "Generated rules only",
            False,
            "Spell out each rule from its data, in place of its author's own words.",
        )
        self._paper.activated.connect(lambda: settings.set("paper", self._paper.currentData()))
        self._save_ink.toggled.connect(lambda on: settings.set("save-ink", on))

    def suit(self, scenarios: Sequence[Scenario]) -> None:
        """Offer the languages that some scenario has, and the sides that all have."""
        _offer(self._language, ((code, _language_name(code)) for code in languages_of(scenarios)))
        sides = [
            side
            for first in scenarios[:1]
            for side in first.sides[:2]
            if all(s.side(side.id) for s in scenarios)
        ]
        _offer(self._side, [("", "Everyone"), *((side.id, f"{side.title} only") for side in sides)])
        if any(has_secrets(assemble(scenario)) for scenario in scenarios):
            self._side.setItemText(0, "A referee (sees all)")
        self.form.setRowVisible(self._language, self._language.count() > 1)

    @property
    def options(self) -> Options:
        language, side = self._language.currentData() or "", self._side.currentData() or ""
        return Options(
            self._paper.currentData(), language, self._save_ink.isChecked(), side, self._generated.isChecked()
        )


class KitPane(Pane):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._parts = {part: self.switch(name, True) for part, name in PARTS.items()}
        self._hex = QDoubleSpinBox(minimum=MIN_HEX, maximum=MAX_HEX, decimals=1, suffix=" mm")
        self._hex.setValue(settings.get("hex-size", float(USUAL_HEX)))
        self._hex.valueChanged.connect(lambda size: settings.set("hex-size", size))
        self.add("Hex size", self._hex, "From side to side. An inch is 25.4 mm. Counters are made to fit.")
        self._players = QSpinBox(maximum=MAX_PLAYERS, suffix=" players")
        self._players.setSpecialValueText("The usual players")
        self.add("Tally for", self._players, "A blank line for each of so many players.")
        self._with_units = self.switch(
            "Print the set-up on the map", hint="Otherwise it is left bare for counters."
        )
        self._only_new = self.switch(
            "Only new and changed cards", hint="Those that differ from the ruleset's own."
        )

    @property
    def kit(self) -> Kit:
        return Kit(
            tuple(part for part, box in self._parts.items() if box.isChecked()),
            self._hex.value(),
            self._with_units.isChecked(),
            self._only_new.isChecked(),
            self._players.value(),
        )


class CollectionPane(Pane):
    def __init__(self, scenarios: Sequence[Scenario], folder: Path, pack: Contents | None = None) -> None:
        super().__init__()
        self._folder, self._known = folder, list[Scenario]()
        self._list = TickList("Scenarios")
        self._list.setFixedHeight(112)
        for scenario in scenarios:
            self._include(scenario)
        self._list.setCurrentRow(0)
        self._list.changed.connect(self.changed)
        self.form.addRow(self._list)
        self.form.addRow(row(push_button("Add Files…", self._browse), None, *self._list.buttons()))
        self._layout = self.chooser("Layout")
        _offer(self._layout, {"": "As each scenario has it", **LAYOUTS}.items())
        self._texts = {name: QLineEdit() for name in ("Title", "Authors", "Licence")}
        for name, field in self._texts.items():
            field.textChanged.connect(self.changed)
            self.add(name, field)
        self._description = QPlainTextEdit(tabChangesFocus=True)
        self._description.setFixedHeight(58)
        self._description.textChanged.connect(self.changed)
        self.add("Introduction", self._description)
        self.with_balance = self.switch(
            "Give balance figures", hint="Bots play each scenario. The method is printed too."
        )
        self._games = QSpinBox(minimum=10, maximum=100_000, value=_USUAL_GAMES, singleStep=100)
        self.add("Games of each", self._games)
        self._version, self._campaigns = "", pack.campaigns if pack else ()
        if pack:
            self._take_words(pack)

    @property
    def sheet_layout(self) -> str:
        return str(self._layout.currentData())

    def exchange(self, old: Scenario, new: Scenario) -> None:
        self._known = [new if each is old else each for each in self._known]

    def _take_words(self, pack: Contents) -> None:
        said = pack.words
        given = said["title"], ", ".join(said["authors"]), said["licence"]
        for field, words in zip(self._texts.values(), given, strict=True):
            field.setText(words)
            field.setCursorPosition(0)
        self._description.setPlainText(said["description"])
        self._version = said["version"]

    def _add(self, path: Path) -> None:
        if not (pack := Contents.of_file(path)):
            self._include(open_scenario(path).scenario)
            return
        if not self.scenarios:
            self._take_words(pack)
        self._campaigns += pack.campaigns
        for scenario in pack.scenarios:
            self._include(scenario)

    def _include(self, scenario: Scenario) -> None:
        self._list.add(ink.printable(scenario.title), len(self._known), True)
        self._known.append(scenario)

    def _browse(self) -> None:
        for path in dialogs.files_to_open(self, "Add scenarios", self._folder, dialogs.SCENARIOS_AND_PACKS):
            with dialogs.reporting(self, f"{quoted(path.name)} could not be opened.", HexwrightError):
                self._add(path)
        self.changed.emit()

    @property
    def scenarios(self) -> list[Scenario]:
        return [self._known[number] for number in self._list.ticked()]

    @property
    def games(self) -> int:
        return self._games.value() * self.with_balance.isChecked()

    def collection(self, entries: Iterable[Entry]) -> Collection:
        title, authors, licence = (field.text().strip() for field in self._texts.values())
        words = licence, self._description.toPlainText(), self._version
        return Collection(tuple(entries), title, (authors,) * bool(authors), *words, self._campaigns)
