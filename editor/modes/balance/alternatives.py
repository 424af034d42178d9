"""The House Rules and Sweep panels: the scenario without each rule in turn, and at each value of a number."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QSpinBox

from hexwright.editor.export.report.plots import trend
from hexwright.editor.modes.balance.results import STALE, BalancePage
from hexwright.editor.modes.balance.state import BalanceState
from hexwright.editor.modes.balance.widgets import PlotView, TableView
from hexwright.editor.widgets.basic import combo_box, ignore_wheel, label, push_button, say
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.engine.analysis import impact, report_tables, sweep
from hexwright.engine.analysis.alternatives import Alternative, Alternatives, Outcomes
from hexwright.engine.analysis.numbers import Number, numbers
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.study import Progress
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.problems import HexwrightError

_PLOT_HEIGHT = 230


class _AlternativesPage(BalancePage):
    job: str

    def __init__(self, state: BalanceState, start: str, hint: str, fitted: int) -> None:
        super().__init__(state)
        self._start_text, self._summary, self.table = start, label(), TableView(fitted)
        self._button = push_button(start, self._start_or_stop, hint)

    @property
    def setup(self) -> Setup | None:
        """Of the scenario as it is now, once that is known to be playable."""
        results = self.state.session.results
        is_current = results and results.figures.setup.scenario is self.state.document.scenario
        return results.figures.setup if results and is_current else None

    def start(self) -> None:
        raise NotImplementedError

    def _start_or_stop(self) -> None:
        if self.state.doing == self.job:
            self.state.stop()
        else:
            self.start()

    def _play(
        self, alternatives: Callable[[Setup], list[Alternative]], keep: Callable[[Outcomes], object]
    ) -> None:
        session, scenario, games = self.state.session, self.state.document.scenario, self.state.games
        bots, seed = session.bots, session.seed

        def work(workers: Workers) -> Iterator[tuple[Progress, Outcomes]]:
            workers.start()
            study = session.study(scenario, bots, seed)
            played = Alternatives(study, alternatives(study.setup))
            for progress in played.run(workers, games):
                yield progress, played.outcomes

        self.state.start(self.job, work, keep, partial(self.shell.tell, "It cannot be played"))

    def _show(
        self, found: Outcomes | None, summary: Callable[[Outcomes], str], waiting: str, can_start: bool
    ) -> None:
        is_running, progress = self.state.doing == self.job, self.state.progress
        self._button.setText("Stop" if is_running else self._start_text)
        self._button.setEnabled(is_running or can_start)
        if is_running:
            waiting = f"Playing: {progress.done:,} of {progress.total:,} games…" if progress else "Playing…"
        elif found:
            waiting = summary(found) + STALE * (not self.state.is_current(found.scenario))
        say(self._summary, waiting)
        self.table.setVisible(found is not None)


class ImpactPage(_AlternativesPage):
    job = "impact"

    def __init__(self, state: BalanceState) -> None:
        super().__init__(state, "Switch each off in turn", "Play the same seeds without each house rule.", 5)
        self._counted: tuple[Setup | None, int] = None, 0
        self.setMinimumHeight(130)
        top = row(self._button, Grow(self._summary), margin=(10, 4, 10, 0), spacing=10)
        self.setLayout(column(top, Grow(self.table, 100), None, spacing=2))

    def refresh(self) -> None:
        found, setup = self.state.session.impact, self.setup
        if setup is not self._counted[0]:
            self._counted = setup, len(impact.without_each_rule(setup)) if setup else 0
        count = self._counted[1]
        offer = "See what each variant, and each of the scenario's own rules, does to who wins and how soon."
        self._show(found, impact.summary, impact.NO_HOUSE_RULES if setup and not count else offer, count > 0)
        if found:
            self.table.show_table(found.scenario, report_tables.impact(found))

    def start(self) -> None:
        session = self.state.session
        session.impact = None
        self._play(impact.without_each_rule, partial(setattr, session, "impact"))


class SweepPage(_AlternativesPage):
    job = "sweep"

    def __init__(self, state: BalanceState) -> None:
        super().__init__(state, "Sweep", "Play the same seeds at each value.", 1)
        self._listed: Setup | None = None
        self._numbers: list[Number] = []
        self.choice, self.plot = combo_box("What to sweep", self._choose), PlotView()
        self.plot.setFixedHeight(_PLOT_HEIGHT)
        self.boxes = {name: QSpinBox(prefix=f"{name} ", minimum=1) for name in ("from", "to", "step")}
        for name, box in self.boxes.items():
            box.setAccessibleName(name.capitalize())
            ignore_wheel(box)
        asking = (label("Plot the win rate against:"), self.choice, row(*self.boxes.values(), self._button))
        self.setLayout(column(*asking, self._summary, self.plot, Grow(self.table, 100), None, margin=10))

    def _choose(self) -> None:
        if self._numbers:
            number = self._numbers[self.choice.currentIndex()]
            values = sweep.values_of(number)
            for name, value in (("from", values[0]), ("to", values[-1])):
                self.boxes[name].setRange(number.lowest, number.highest)
                self.boxes[name].setValue(value)
            self.boxes["step"].setRange(1, max(1, number.highest - number.lowest))
            self.boxes["step"].setValue(values.step)

    def refresh(self) -> None:
        swept, setup = self.state.session.swept, self.setup
        if setup and setup is not self._listed:
            self._listed, offered = setup, numbers(setup)
            is_same, self._numbers = offered == self._numbers, offered
            if not is_same:
                chosen = self.choice.currentText()
                self.choice.clear()
                self.choice.addItems([number.title for number in offered])
                self.choice.setCurrentText(chosen)
                self._choose()
        can_start = bool(setup and self._numbers)
        for widget in (self.choice, *self.boxes.values()):
            widget.setEnabled(can_start and self.state.doing != self.job)
        nothing = "The scenario has no number to sweep." * bool(setup and not self._numbers)
        self._show(swept.outcomes if swept else None, sweep.summary, nothing, can_start)
        self.plot.setVisible(swept is not None)
        if swept:
            self.plot.show_plots(swept.outcomes.scenario, [trend(swept)])
            self.table.show_table(swept.outcomes.scenario, report_tables.sweep(*swept, in_brief=True))

    def start(self) -> None:
        session, number = self.state.session, self._numbers[self.choice.currentIndex()]
        try:
            values = sweep.values_of(number, *(box.value() for box in self.boxes.values()))
        except HexwrightError as error:
            self.shell.tell("It cannot be swept", str(error))
            return
        session.swept = None
        self._play(
            lambda setup: sweep.at_each_value(setup.scenario, number, values),
            lambda found: setattr(session, "swept", sweep.Swept(number, found)),
        )
