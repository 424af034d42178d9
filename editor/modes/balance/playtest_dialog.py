"""The dialog that takes the result of a game between people."""

from datetime import date

from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from hexwright.editor.widgets.basic import combo_box, label, ok_and_cancel, say
from hexwright.editor.widgets.layouts import column
from hexwright.engine.analysis.playtests import doubt_about, leader_of
from hexwright.schema.base.data import freeze
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.versions import Playtest


class PlaytestDialog(QDialog):
    def __init__(self, parent: QWidget, scenario: Scenario, about: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Record a Table Game")
        self.setMinimumWidth(420)
        self.winner = combo_box(chosen=self._choose_winner)
        self.scores = {side.id: QLineEdit(placeholderText="Not noted") for side in scenario.sides}
        self._scenario, self._winner_chosen, self._doubt = scenario, False, label(role="heading")
        self.date, self.players = QLineEdit(date.today().isoformat()), QLineEdit()
        self.notes = QPlainTextEdit(tabChangesFocus=True)
        self.notes.setFixedHeight(72)
        form = QFormLayout()
        form.addRow(label("Winner", wrap=False), self.winner)
        for side in scenario.sides:
            self.winner.addItem(side.title, side.id)
            box = self.scores[side.id]
            box.setValidator(QRegularExpressionValidator("[0-9]{0,4}", box))
            box.textEdited.connect(self._follow_scores)
            form.addRow(label(f"Score: {side.title[:30]}", wrap=False), box)
        self.winner.addItem("Nobody: a draw", "")
        for title, field in (("Date", self.date), ("Players", self.players), ("Notes", self.notes)):
            form.addRow(label(title, wrap=False), field)
        buttons = ok_and_cancel(self, "Record")
        self.setLayout(column(label(about), form, self._doubt, buttons, margin=18, spacing=10))
        self._follow_scores()

    def _choose_winner(self) -> None:
        self._winner_chosen = True
        self._follow_scores()

    def _follow_scores(self) -> None:
        """The higher score wins, unless the designer has said who did."""
        if not self._winner_chosen and (leader := leader_of(self.playtest.scores)):
            self.winner.setCurrentIndex(self.winner.findData(leader))
        say(self._doubt, doubt_about(self._scenario, self.playtest))
        # A dialog does not grow by itself for a line that wraps.
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    @property
    def playtest(self) -> Playtest:
        return Playtest(
            winner=self.winner.currentData(),
            scores=freeze({side: int(box.text()) for side, box in self.scores.items() if box.text()}),
            date=self.date.text().strip(),
            players=self.players.text().strip(),
            notes=self.notes.toPlainText().strip(),
        )
