"""The panels under the map: the plots, and the tables by unit, objective and group."""

from collections.abc import Callable

from hexwright.editor.export.report.plots import plots
from hexwright.editor.modes.balance.results import BalancePage
from hexwright.editor.modes.balance.state import BalanceState
from hexwright.editor.modes.balance.widgets import Key, PlotView, TableView
from hexwright.editor.widgets.basic import label, say
from hexwright.editor.widgets.layouts import column
from hexwright.engine.analysis.figures import Figures
from hexwright.engine.analysis.report_tables import ReportTable

_WAITING = "This fills in as games are played."


class _Details(BalancePage):
    def __init__(self, state: BalanceState) -> None:
        super().__init__(state)
        self.note = label(role="quiet", align="centre")
        self.setMinimumHeight(130)

    @property
    def figures(self) -> Figures | None:
        results = self.state.session.results
        return results.figures if results and results.figures.score.finished else None


class PlotsPage(_Details):
    def __init__(self, state: BalanceState) -> None:
        super().__init__(state)
        self.view, self._key = PlotView(margin=10), Key()
        self.setLayout(column(self.view, self._key, self.note, spacing=0))

    def refresh(self) -> None:
        figures = self.figures
        say(self.note, "" if figures else _WAITING)
        for widget in (self.view, self._key):
            widget.setVisible(figures is not None)
        if figures:
            self._key.show_sides(figures.trial.scenario)
            self.view.show_plots(figures.trial.scenario, plots(figures))


class TablePage(_Details):
    def __init__(self, state: BalanceState, table_of: Callable[[Figures], ReportTable], nothing: str) -> None:
        super().__init__(state)
        self._table_of, self._nothing = table_of, nothing
        self.view = TableView()
        self.setLayout(column(self.view, self.note))

    def refresh(self) -> None:
        figures = self.figures
        table = self._table_of(figures) if figures else None
        say(self.note, _WAITING if not table else "" if table.rows else self._nothing)
        self.view.setVisible(bool(table and table.rows))
        if figures and table:
            self.view.show_table(figures.trial.scenario, table)
