"""The choices beside the map, for the steps after the forces."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidgetItem, QPlainTextEdit, QWidget

from hexwright.editor.dialogs.importing.battle.plan import SEATS, Attack
from hexwright.editor.widgets.basic import combo_box, label, list_box, push_button, tip
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.engine.base.words import counted
from hexwright.engine.drafting.objectives import EXIT, Objective, compass
from hexwright.schema.base.data import freeze
from hexwright.schema.base.records import changed
from hexwright.schema.model.scenario import Scenario

_MOST_LISTED = 30
_ABOUT = {"date": "Date", "author": "Author"}


class AttackPanel(QWidget):
    def __init__(self, chosen: Callable[[str, str], object]) -> None:
        """`chosen` is told the attacker and its seat. With no seat, the ground decides."""
        super().__init__()
        self.attacker = combo_box("Attacker", lambda: chosen(self.attacker.currentData(), ""))
        self.seat = combo_box("From", lambda: chosen(self.attacker.currentData(), self.seat.currentData()))
        form = QFormLayout()
        form.addRow("Attacker", self.attacker)
        form.addRow("Comes from", self.seat)
        about = (
            "The attackers start on the shaded line, and the defenders on good ground round what they must hold. "
            "Units that the table gives a place stay there.\n\n"
            "For an attack from the left or right, go back to the ground and turn the grid."
        )
        self.setLayout(
            column(label("Who attacks?", "subtitle"), form, label(about, "quiet"), None, spacing=12)
        )

    def show_attack(self, attack: Attack) -> None:
        field = attack.field
        self.attacker.clear()
        self.seat.clear()
        for side in field.scenario.sides:
            self.attacker.addItem(f"{side.title} ({counted(len(field.troops(side.id)), 'unit')})", side.id)
        for seat, way in zip(SEATS, (1j, -1j), strict=True):
            self.seat.addItem(f"The {compass(field.scenario.site, way)} ({seat} edge)", seat)
        self.attacker.setCurrentIndex(self.attacker.findData(field.attacker.id))
        self.seat.setCurrentIndex(self.seat.findData(attack.seat))


class ObjectivesPanel(QWidget):
    chosen = Signal(object)
    """The objectives, or None for those that are proposed."""
    pointed = Signal(object)
    """The hex of the row that the designer is at."""

    def __init__(self) -> None:
        super().__init__()
        self.list = list_box("Objectives")
        self.list.itemChanged.connect(self._take)
        self.list.currentRowChanged.connect(lambda index: self.pointed.emit(self._listed[index].at))
        self._listed: list[Objective] = []
        about = "Tick a place, or click any hex on the map. Double-click a name to change it."
        again = push_button("Propose Again", partial(self.chosen.emit, None))
        heading = label("What must they take?", "subtitle")
        self.setLayout(column(heading, label(about, "quiet"), Grow(self.list), row(again, None), spacing=12))

    def show_objectives(self, attack: Attack, chosen: list[Objective]) -> None:
        """A row keeps its place as it is ticked."""
        own = {(it.at, it.kind == EXIT): it for it in chosen}
        offered = (*attack.proposed, *attack.reachable[:_MOST_LISTED])
        self._listed = list(({(it.at, it.kind == EXIT): it for it in offered} | own).values())
        with QSignalBlocker(self.list):
            current = self.list.currentRow()
            self.list.clear()
            for each in self._listed:
                item = QListWidgetItem(each.name, self.list)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                item.setCheckState(Qt.CheckState.Checked if each in chosen else Qt.CheckState.Unchecked)
                steps = counted(attack.field.steps.get(each.at, 0), "hex")
                item.setToolTip(tip(f"{each.at.label}, {steps} from the start line"))
            self.list.setCurrentRow(current)

    def _take(self) -> None:
        items = ((each, self.list.item(index)) for index, each in enumerate(self._listed))
        ticked = ((each, item) for each, item in items if item.checkState() == Qt.CheckState.Checked)
        self.chosen.emit([each._replace(name=item.text().strip() or each.name) for each, item in ticked])


class BriefingPanel(QWidget):
    """What the designer types here stays, whatever changes in the earlier steps."""

    def __init__(self) -> None:
        super().__init__()
        self.lines = {key: QLineEdit() for key in ("title", *_ABOUT)}
        self.texts = {key: QPlainTextEdit(tabChangesFocus=True) for key in ("background", "victory")}
        form = QFormLayout()
        for key, line in self.lines.items():
            form.addRow(key.capitalize(), line)
        parts = list[QWidget | Grow]()
        for key, text in self.texts.items():
            text.setAccessibleName(key.capitalize())
            parts += [label(key.capitalize(), "heading"), Grow(text, 3 if key == "background" else 2)]
        self.setLayout(column(label("Tell its story", "subtitle"), 6, form, *parts))

    def _typed(self) -> Mapping[str, str]:
        lines = {key: it.text() for key, it in self.lines.items() if it.isModified()}
        return lines | {key: it.toPlainText() for key, it in self.texts.items() if it.document().isModified()}

    def show_briefing(self, scenario: Scenario) -> None:
        typed = self._typed()
        for key in self.lines.keys() - typed.keys():
            self.lines[key].setText(getattr(scenario.about if key in _ABOUT else scenario.briefing, key))
        for key in self.texts.keys() - typed.keys():
            self.texts[key].setPlainText(getattr(scenario.briefing, key))

    def applied(self, scenario: Scenario) -> Scenario:
        about, words = (
            {key: text for key, text in self._typed().items() if (key in _ABOUT) == it}
            for it in (True, False)
        )
        text = freeze({**scenario.text, scenario.language: changed(scenario.briefing, **words)})
        return changed(scenario, about=changed(scenario.about, **about), text=text)
