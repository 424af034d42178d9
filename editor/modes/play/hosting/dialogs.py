"""Correcting a score, which needs a reason."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from hexwright.editor.widgets.basic import label, ok_and_cancel, say
from hexwright.editor.widgets.layouts import column
from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import Action
from hexwright.engine.play import event_text
from hexwright.engine.rules.hosted import host
from hexwright.engine.rules.hosted.roster import Entrant


class Correction(QDialog):
    def __init__(self, parent: QWidget, player: Entrant, refusal: Callable[[Action], str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Correct a Score")
        self._player, self._refusal = player, refusal
        self.points = QSpinBox(maximum=host.MOST_POINTS, value=player.points)
        self.reason = QLineEdit(placeholderText="Such as: the church was counted twice")
        self._trouble = label(role="warning")
        self._trouble.hide()
        form = QFormLayout()
        for title, field in (("New score", self.points), ("Reason", self.reason)):
            field.setAccessibleName(title)
            form.addRow(title, field)
        about = [label(f"{player.name} has {counted(player.points, 'point')}.", "heading")]
        if sources := event_text.breakdown(player):
            about.append(label(sources, "quiet"))
        self.setLayout(
            column(*about, form, self._trouble, ok_and_cancel(self, "Correct"), margin=18, spacing=10)
        )
        self.setMinimumWidth(420)
        self.points.selectAll()

    @property
    def action(self) -> Action:
        return host.correct_score(self._player.number, self.points.value(), self.reason.text())

    def accept(self) -> None:
        self.points.interpretText()
        if why := self._refusal(self.action):
            say(self._trouble, why)
            if not self.reason.text().strip():
                self.reason.setFocus()
        else:
            super().accept()
