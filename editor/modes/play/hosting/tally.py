"""Beside the question under the map: a line for real dice, and at a real table the tally."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from hexwright.editor.modes.play.hosting.controller import EventController
from hexwright.editor.modes.play.hosting.entry import Entry
from hexwright.editor.widgets.basic import check_box, label, push_button, say, tip
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import Action
from hexwright.engine.play import event_text
from hexwright.engine.play.event_text import wants_dice
from hexwright.engine.rules.hosted import dice, host, roster
from hexwright.engine.rules.hosted.points import Achievement, PointSettings
from hexwright.engine.rules.hosted.roster import NOBODY
from hexwright.schema.base.problems import quoted

_ACHIEVEMENTS: dict[Achievement, str] = {"objective": "Objective", "figure": "Figure", "hit": "Vehicle hit"}


class DiceLine(QWidget):
    def __init__(self, controller: EventController) -> None:
        super().__init__()
        self._controller = controller
        self._typed = Entry("The faces of the dice", "Such as 3 5 2, then Enter", self._take)
        self._trouble = label(role="warning")
        self._typed.textEdited.connect(lambda: say(self._trouble, ""))
        hint = label("Type one die, or several in the order that they were rolled.", "quiet")
        self.setLayout(
            column(label("Real dice", "heading"), self._typed, hint, self._trouble, None, spacing=4)
        )

    def _take(self) -> None:
        """All of them or none, so that a slip in the middle is put right where it was typed."""
        faces = re.findall(r"[^\s,;]+", self._typed.text())
        trial, actions = self._controller.game.copy(), list[Action]()
        for face in faces:
            is_number = face.isdecimal() and len(face) < 6
            action = dice.shows(int(face) if is_number else 0)
            if not wants_dice(trial):
                why = f"Only {counted(len(actions), 'die')} can be used now, and you have typed {len(faces)}."
            else:
                why = trial.refusal(action) if is_number else f"{quoted(face)} is not a die's face."
            if why:
                say(self._trouble, why)
                return
            trial.apply(action)
            actions.append(action)
        self._typed.clear()
        self._controller.act(*actions)

    def setVisible(self, visible: bool) -> None:
        """It has the keyboard for as long as dice are asked for."""
        appears, view = visible and self.isHidden(), self._controller.shell.view
        if view and not visible and self._typed.hasFocus():
            view.setFocus()
        super().setVisible(visible)
        if appears:
            say(self._trouble, "")
            self._typed.clear()
            self._typed.setFocus()


class Tally(QWidget):
    knocked_out = Signal()

    def __init__(self, controller: EventController, picked: Callable[[], int]) -> None:
        super().__init__()
        self._controller, self._picked = controller, picked
        self._who, self._squad, self._sources = label(role="heading"), label(), label(role="quiet")
        self._near = check_box("", self.refresh)
        self._near.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scoring = {kind: self._button(partial(self._score, kind)) for kind in _ACHIEVEMENTS}
        self._out = self._button(self._knock_out)
        self._out.installEventFilter(self)
        self._out.setText("Knocked out")
        self._out.setToolTip(tip("Their unit has been eliminated. Their seat is free from the next turn."))
        self._points = holding(row(*self._scoring.values(), None, spacing=4))
        self._for = (NOBODY, 0)
        controls = (self._points, row(self._near, None, self._out))
        self.setLayout(column(self._who, self._squad, self._sources, None, *controls, spacing=4))

    def _button(self, run: Callable[[], object]) -> QPushButton:
        button = push_button("", run, focus="tab")
        button.setStyleSheet("QPushButton { padding: 5px 8px; }")
        return button

    def _score(self, kind: Achievement) -> None:
        self._controller.act(host.tally(self._picked(), kind, near=self._near.isChecked()))

    def _knock_out(self) -> None:
        self._controller.act(host.knock_out(self._picked()))
        self.knocked_out.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The second half of a double click would knock out whoever is picked next."""
        return event.type() == QEvent.Type.MouseButtonDblClick

    def refresh(self) -> None:
        controller, game, number = self._controller, self._controller.game, self._picked()
        if self._for != (number, game.turns):
            # The bonus is for one unit where it stands now.
            self._for = number, game.turns
            self._near.setChecked(False)
        player = roster.entrants(game)[number] if number != NOBODY else None
        self._who.setText(
            f"Tally for {player.name}: {counted(player.points, 'point')}" if player else "Tally"
        )
        squad = event_text.squad(game, player) if player else ""
        say(self._squad, f"{game.setup.sides[player.side].title}: {squad}" if player and squad else "")
        sources = event_text.breakdown(player) if player else ""
        self._sources.setText(sources or "To tally for another player, pick them in the list.")
        settings = game.victory.settings
        for widget in (self._points, self._near):
            widget.setVisible(isinstance(settings, PointSettings))
        if isinstance(settings, PointSettings):
            self._near.setText(
                f"A friend within {counted(settings.support_range, 'hex')} (×{settings.support_factor})"
            )
            factor = settings.support_factor if self._near.isChecked() else 1
            for kind, button in self._scoring.items():
                button.setText(f"{_ACHIEVEMENTS[kind]} +{getattr(settings, kind) * factor}")
                button.setEnabled(not controller.refusal(host.tally(number, kind)))
        self._out.setEnabled(not controller.refusal(host.knock_out(number)))
