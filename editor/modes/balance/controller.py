"""Coordinates Balance mode's panels, its marks on the map, and its exports."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from hexwright.editor.art.marks import BLUE, Chip, Outline
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.export.report import heat, page
from hexwright.editor.modes.balance.alternatives import ImpactPage, SweepPage
from hexwright.editor.modes.balance.comparing import ComparePage
from hexwright.editor.modes.balance.details import PlotsPage, TablePage
from hexwright.editor.modes.balance.results import BalancePage, ResultsPage
from hexwright.editor.modes.balance.state import BalanceState
from hexwright.editor.modes.balance.toolbar import BalanceToolbar
from hexwright.editor.modes.balance.tuning import TunePage
from hexwright.editor.modes.balance.versions_page import VersionsPage
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.waiting import busy
from hexwright.engine.analysis import report_tables
from hexwright.engine.analysis.games_csv import save_games
from hexwright.engine.analysis.trials import gameplay_of
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import FileError, quoted

_PAGE = {"Web page": (".html", ".htm")}
_TABLE = {"Spreadsheet": (".csv",)}


class _HeatTool(Tool):
    """Puts the heat map's figure on the hex under the mouse."""

    def __init__(self, view: MapView, toolbar: BalanceToolbar) -> None:
        self._view, self._toolbar = view, toolbar

    def move(self, pointer: Pointer) -> None:
        times = self._toolbar.chosen_heat().get(pointer.hex)
        self._view.set_marks("reading", [Chip(pointer.hex, f"{heat.amount(times)} a game")] if times else [])

    def leave(self) -> None:
        self._view.set_marks("reading", [])


class BalanceController(QObject):
    def __init__(self, parent: QObject, shell: Shell) -> None:
        super().__init__(parent)
        self._shell = shell
        self._view: MapView | None = None
        state = self.state = BalanceState(self, shell)
        self.toolbar, self.results, self.tuning = BalanceToolbar(state), ResultsPage(state), TunePage(state)
        self.comparing = ComparePage(state, self._export_comparison)
        self.history = VersionsPage(state, self.comparing.compare_with_version)
        self.impact, self.sweep = ImpactPage(state), SweepPage(state)
        listings = {
            "units": TablePage(state, report_tables.units, "The scenario sets up no units of its own."),
            "objectives": TablePage(
                state, report_tables.objectives, "The scenario has no medals on the map."
            ),
            "groups": TablePage(state, report_tables.groups, "The scenario has no reinforcements."),
        }
        self.widgets: dict[str, BalancePage] = {
            "toolbar": self.toolbar,
            "results": self.results,
            "compare": self.comparing,
            "tune": self.tuning,
            "sweep": self.sweep,
            "impact": self.impact,
            "versions": self.history,
            "plots": PlotsPage(state),
            **listings,
        }
        tables = (listing.view.picked for listing in listings.values())
        for picked in (self.results.picked, self.tuning.picked, *tables):
            picked.connect(self._point_at)
        self.toolbar.heat_chosen.connect(self._show_heat)
        state.changed.connect(self._refresh)

    def enter(self, document: Document, view: MapView) -> None:
        self._view, self.state.document, self.state.in_use = view, document, True
        view.set_tool(_HeatTool(view, self.toolbar))
        document.changed.connect(self._follow_edit)
        document.problems_changed.connect(self.results.catch_up)
        self._follow_edit()

    def leave(self) -> None:
        """Games go on meanwhile, so that a long search costs the designer no time."""
        self.state.document.changed.disconnect(self._follow_edit)
        self.state.document.problems_changed.disconnect(self.results.catch_up)
        if self._view:
            self._view.set_tool(Tool())
            for name in ("heat", "reading", "pointed"):
                self._view.set_marks(name, [])
        self._view, self.state.in_use = None, False

    def _follow_edit(self) -> None:
        state = self.state
        session, scenario = state.session, state.document.scenario
        if session.results and session.results.gameplay != gameplay_of(scenario):
            session.results, session.stronger, session.paused = None, 0, False
            self._point_at(())
        if session.results is None or state.doing not in ("tune", "compare", "impact", "sweep"):
            state.catch_up()
        self._refresh()

    def _refresh(self) -> None:
        if self._view:
            for each in self.widgets.values():
                each.catch_up()
            self._show_heat()
            self._shell.commands.refresh()

    def _show_heat(self) -> None:
        if self._view:
            occupied = {unit.at for unit in self.state.document.scenario.units}
            occupied |= {mark.at for mark in self._view.marks("reinforcements") if isinstance(mark, Chip)}
            self._view.set_marks("heat", heat.heat_marks(self.toolbar.chosen_heat(), occupied))

    def _point_at(self, hexes: Sequence[Hex]) -> None:
        if self._view:
            self._view.set_marks("pointed", [Outline(frozenset(hexes), BLUE)] if hexes else [])
            for place in hexes[:1]:
                self._view.reveal_hex(place)

    # Exports

    def export_report(self) -> None:
        """With what each rule does and the last sweep, if they are of the scenario as it is."""
        session, is_current = self.state.session, self.state.is_current
        impact = session.impact if session.impact and is_current(session.impact.scenario) else None
        swept = session.swept if session.swept and is_current(session.swept.outcomes.scenario) else None
        if results := session.results:
            write = partial(page.save_report, figures=results.figures, impact=impact, sweep=swept)
            self._export("Export Report", "balance", _PAGE, write)

    def export_games(self) -> None:
        if results := self.state.session.results:
            self._export("Export Games", "games", _TABLE, lambda path: save_games(path, results.batch))

    def _export_comparison(self) -> None:
        if compared := self.state.session.compared:
            studies = list(zip(compared.names, compared.figures, strict=True))
            write = partial(page.save_comparison, comparison=compared.comparison, studies=studies)
            self._export("Export Report", "comparison", _PAGE, write)

    def _export(
        self, title: str, word: str, kinds: Mapping[str, Sequence[str]], write: Callable[[Path], None]
    ) -> None:
        document = self.state.document
        name = f"{file_stem(document.scenario.title)}-{word}{next(iter(kinds.values()))[0]}"
        suggested = self._shell.files.folder() / name
        if path := dialogs.file_to_write(self._shell.widget, title, suggested, kinds):
            try:
                with busy():
                    write(path)
            except FileError as error:
                self._shell.tell(f"{quoted(path.name)} could not be saved.", error.cause)
            else:
                self._shell.status(f"Exported {path.name}.")
