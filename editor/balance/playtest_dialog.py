"""The dialog that takes the result of a game between people."""

from datetime import date

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from hexwright.editor.forms.widgets import column, combo_box, label, ok_and_cancel
from hexwright.schema.data import freeze
from hexwright.schema.model import Scenario
from hexwright.schema.versions import Playtest


class PlaytestDialog(QDialog):
    def __init__(self, parent: QWidget, scenario: Scenario, about: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Record a Table Game")
        self.setMinimumWidth(420)
        self.winner, self.scores = combo_box(), {side.id: QSpinBox() for side in scenario.sides}
        self.date, self.players, self.notes = (
            QLineEdit(date.today().isoformat()),
            QLineEdit(),
            QPlainTextEdit(),
        )
        self.notes.setTabChangesFocus(True)
        self.notes.setFixedHeight(72)
        form = QFormLayout()
        form.addRow(label("Winner", wrap=False), self.winner)
        for side in scenario.sides:
            self.winner.addItem(side.title, side.id)
            box = self.scores[side.id]
            box.setRange(-1, 9999)
            box.setSpecialValueText("Not noted")
            box.setValue(-1)
            form.addRow(label(f"Score: {side.title[:30]}", wrap=False), box)
        self.winner.addItem("Nobody: a draw", "")
        for title, field in (("Date", self.date), ("Players", self.players), ("Notes", self.notes)):
            form.addRow(label(title, wrap=False), field)
        layout = column(label(about), margin=18, spacing=10)
        layout.addLayout(form)
        layout.addWidget(ok_and_cancel(self, "Record"))
        self.setLayout(layout)

    @property
    def playtest(self) -> Playtest:
        return Playtest(
            winner=self.winner.currentData(),
            scores=freeze({side: box.value() for side, box in self.scores.items() if box.value() >= 0}),
            date=self.date.text().strip(),
            players=self.players.text().strip(),
            notes=self.notes.toPlainText().strip(),
        )
