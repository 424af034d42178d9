"""The step that tunes a battle's terms, and lets the designer set any of them."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QProgressBar, QWidget

from hexwright.editor.dialogs.importing.battle.plan import Battle
from hexwright.editor.widgets.basic import (
    check_box,
    combo_box,
    discard,
    label,
    push_button,
    selectable,
    set_role,
)
from hexwright.editor.widgets.layouts import Grow, column, row, scrolling
from hexwright.editor.widgets.runner import Runner
from hexwright.engine.analysis.naming import games
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.study import Progress
from hexwright.engine.drafting.balancing import Balancer, Outcome
from hexwright.engine.drafting.terms import Term

_ABOUT = "Bots play the battle to find terms that make it even. The forces stay as they are."


class BalancePanel(QWidget):
    changed = Signal()
    """The terms have changed, or tuning has begun or ended."""

    def __init__(self) -> None:
        super().__init__()
        self.runner = Runner(self)
        self.runner.changed.connect(self._show_state)
        self.values: dict[str, int] = {}
        self.boxes: dict[str, QComboBox] = {}
        self.keeps: dict[str, QCheckBox] = {}
        self.budget: int | None = None
        self._battle: Battle | None = None
        self._tuning: Battle | None = None
        """The one that games were last started for."""
        self._is_tuned = self._is_stopped = False
        self.verdict, self._progress, self._grid = (
            selectable(),
            QProgressBar(textVisible=False),
            QGridLayout(),
        )
        self.button = push_button("", self._stop_or_tune)
        self._grid.setColumnStretch(1, 1)
        body = column(
            label(_ABOUT, "quiet"),
            self._grid,
            row(Grow(self._progress), self.button),
            self.verdict,
            None,
            spacing=12,
        )
        self.setLayout(column(label("Make it even", "subtitle"), Grow(scrolling(body)), spacing=12))
        self._show_state()

    def take(self, battle: Battle | None) -> None:
        """The tuning stands if the battle plays as before. Otherwise only what the designer keeps does."""
        if not battle or (self._battle and self._battle.plays_as(battle)):
            return
        self._battle = battle
        self.runner.stop()
        kept = {id_: self.values[id_] for id_, keep in self.keeps.items() if keep.isChecked()}
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                discard(widget)
        self.values, self.boxes, self.keeps, self._is_tuned = battle.terms.usual, {}, {}, False
        for index, term in enumerate(battle.terms.all):
            self._add_row(index, term)
            if term.low <= kept.get(term.id, -1) <= term.high:
                self.values[term.id] = kept[term.id]
                self.keeps[term.id].setChecked(True)
        self._show_values()
        self.verdict.clear()

    def _add_row(self, index: int, term: Term) -> None:
        options = {value: term.shown(value) for value in range(term.low, term.high + 1)}
        self.boxes[term.id] = combo_box(term.title, partial(self._set, term.id), options)
        self.keeps[term.id] = check_box("Keep", lambda: None, "Tuning leaves this as it is.")
        self.keeps[term.id].setAccessibleName(f"Keep {term.title}")
        for place, widget in enumerate(
            (label(term.title, wrap=False), self.boxes[term.id], self.keeps[term.id])
        ):
            self._grid.addWidget(widget, index, place)

    def _set(self, id_: str, _index: int) -> None:
        self.values[id_] = self.boxes[id_].currentData()
        self.keeps[id_].setChecked(True)
        self._say("These terms have not been played. Tune again to fit the others to yours.")
        self.changed.emit()

    def _say(self, text: str, *, warns: bool = False) -> None:
        self.verdict.setText(text)
        set_role(self.verdict, "warning" if warns else "")

    def _show_values(self) -> None:
        for id_, box in self.boxes.items():
            with QSignalBlocker(box):
                box.setCurrentIndex(box.findData(self.values[id_]))

    def _show_state(self) -> None:
        busy = self.is_tuning
        self.button.setText("Stop" if busy else "Tune Again")
        self._progress.setEnabled(busy)
        for widget in (*self.boxes.values(), *self.keeps.values()):
            widget.setEnabled(not busy)
        self.changed.emit()

    @property
    def is_tuning(self) -> bool:
        return self.runner.busy and not self._is_tuned

    def tune_once(self) -> None:
        if not self._is_tuned and self._tuning is not self._battle:
            self._tune()

    def _stop_or_tune(self) -> None:
        if self.is_tuning:
            self._is_stopped = True
            self.runner.stop()
        else:
            self._tune()

    def _tune(self) -> None:
        if not (battle := self._battle):
            return
        kept = [id_ for id_, keep in self.keeps.items() if keep.isChecked()]
        start = {id_: self.values[id_] for id_ in kept}
        balancer = Balancer(battle.terms, battle.field.attacker.id, start, kept, budget=self.budget)

        def work(workers: Workers) -> Iterator[tuple[Progress, Outcome | None]]:
            return ((progress, balancer.outcome) for progress in balancer.run(workers))

        def show(standing: tuple[Progress, Outcome | None]) -> None:
            (doing, done, total), outcome = standing
            if self._battle is battle:
                self._progress.setRange(0, total)
                self._progress.setValue(done)
                self._say(f"{doing}: {games(done)} so far.")
                self.values = dict(outcome.values if outcome else self.values)
                self._show_values()
                self.changed.emit()

        def ended(fault: str) -> None:
            if self._battle is battle:
                self._is_tuned, outcome = True, balancer.outcome
                self._progress.setValue(self._progress.maximum() * (not self._is_stopped))
                if fault or self._is_stopped or not outcome:
                    self._say(fault or "Stopped. These are the best terms so far.", warns=True)
                else:
                    self._say(battle.verdict(outcome), warns=not outcome.is_even)

        self._tuning, self._is_tuned, self._is_stopped = battle, False, False
        self._say("Starting the games…")
        self.runner.start(work, show, ended)
