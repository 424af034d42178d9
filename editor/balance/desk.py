"""Balance mode at work: its panels, its marks on the map, and its exports."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication

from hexwright.editor.balance.bench import Bench
from hexwright.editor.balance.comparing import ComparePage
from hexwright.editor.balance.details import PlotsPage, TablePage
from hexwright.editor.balance.history import VersionsPage
from hexwright.editor.balance.results import Page, ResultsPage
from hexwright.editor.balance.strip import Strip
from hexwright.editor.balance.tuning import TunePage
from hexwright.editor.canvas import MapView, Pointer, Tool
from hexwright.editor.canvas.marks import BLUE, Chip, Outline
from hexwright.editor.document import Document
from hexwright.editor.modes import Shell
from hexwright.editor.report import heat, page, tables
from hexwright.editor.report.spreadsheet import save_games
from hexwright.editor.window import dialogs
from hexwright.editor.window.files import file_stem
from hexwright.engine.analysis.trials import essence
from hexwright.schema.hexes import Hex
from hexwright.schema.problems import FileError, quoted

_PAGE = {"Web page": (".html", ".htm")}


@contextmanager
def _waiting() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


class _Reader(Tool):
    """Puts the heat map's figure on the hex under the mouse."""

    def __init__(self, view: MapView, strip: Strip) -> None:
        self._view, self._strip = view, strip

    def move(self, pointer: Pointer) -> None:
        times = self._strip.chosen_heat().get(pointer.hex)
        self._view.set_marks("reading", [Chip(pointer.hex, f"{heat.amount(times)} a game")] if times else [])

    def leave(self) -> None:
        self._view.set_marks("reading", [])


class Desk(QObject):
    def __init__(self, parent: QObject, shell: Shell) -> None:
        super().__init__(parent)
        self._shell = shell
        self._view: MapView | None = None
        bench = self.bench = Bench(self, shell)
        self.strip, self.results, self.tuning = Strip(bench), ResultsPage(bench), TunePage(bench)
        self.comparing = ComparePage(bench, self._export_comparison)
        self.history = VersionsPage(bench, self.comparing.compare_with_version)
        listings = {
            "units": TablePage(bench, tables.units, "The scenario sets up no units of its own."),
            "objectives": TablePage(bench, tables.objectives, "The scenario has no medals on the map."),
            "groups": TablePage(bench, tables.groups, "The scenario has no reinforcements."),
        }
        self.widgets: dict[str, Page] = {
            "toolbar": self.strip,
            "results": self.results,
            "compare": self.comparing,
            "tune": self.tuning,
            "versions": self.history,
            "plots": PlotsPage(bench),
            **listings,
        }
        for picked in (
            self.results.picked,
            self.tuning.picked,
            *(it.view.picked for it in listings.values()),
        ):
            picked.connect(self._point_at)
        self.strip.heat_chosen.connect(self._show_heat)
        bench.changed.connect(self._refresh)

    def enter(self, document: Document, view: MapView) -> None:
        self._view, self.bench.document, self.bench.in_use = view, document, True
        view.set_tool(_Reader(view, self.strip))
        document.changed.connect(self._follow_edit)
        self._follow_edit()

    def leave(self) -> None:
        """Games go on meanwhile, so that a long search costs the designer no time."""
        self.bench.document.changed.disconnect(self._follow_edit)
        if self._view:
            self._view.set_tool(Tool())
            for name in ("heat", "reading", "pointed"):
                self._view.set_marks(name, [])
        self._view, self.bench.in_use = None, False

    def _follow_edit(self) -> None:
        bench = self.bench
        session, scenario = bench.session, bench.document.scenario
        if session.results and session.results.essence != essence(scenario):
            session.results, session.stronger, session.paused = None, 0, False
            self._point_at(())
        if session.results is None or bench.doing not in ("tune", "compare"):
            bench.catch_up()
        self._refresh()

    def _refresh(self) -> None:
        if self._view:
            for each in self.widgets.values():
                each.catch_up()
            self._show_heat()
            self._shell.commands.refresh()

    def _show_heat(self) -> None:
        if self._view:
            occupied = {unit.at for unit in self.bench.document.scenario.units}
            occupied |= {mark.at for mark in self._view.marks("reinforcements") if isinstance(mark, Chip)}
            self._view.set_marks("heat", heat.heat_marks(self.strip.chosen_heat(), occupied))

    def _point_at(self, hexes: Sequence[Hex]) -> None:
        if self._view:
            self._view.set_marks("pointed", [Outline(frozenset(hexes), BLUE)] if hexes else [])
            for place in hexes[:1]:
                self._view.reveal_hex(place)

    # Exports

    def export_report(self) -> None:
        if results := self.bench.session.results:
            self._export(
                "Export Report", "balance", _PAGE, lambda path: page.save_report(path, results.figures)
            )

    def export_games(self) -> None:
        if results := self.bench.session.results:
            self._export(
                "Export Games",
                "games",
                {"Spreadsheet": (".csv",)},
                lambda path: save_games(path, results.batch),
            )

    def _export_comparison(self) -> None:
        if compared := self.bench.session.compared:
            studies = list(zip(compared.names, compared.figures, strict=True))
            self._export(
                "Export Report",
                "comparison",
                _PAGE,
                lambda path: page.save_comparison(path, compared.comparison, studies),
            )

    def _export(
        self, title: str, word: str, kinds: Mapping[str, Sequence[str]], write: Callable[[Path], None]
    ) -> None:
        document = self.bench.document
        name = f"{file_stem(document.scenario.title)}-{word}{next(iter(kinds.values()))[0]}"
        suggested = (document.path.parent if document.path else Path.home()) / name
        if path := dialogs.file_to_write(self._shell.widget, title, suggested, dict(kinds)):
            try:
                with _waiting():
                    write(path)
            except FileError as error:
                self._shell.tell(f"{quoted(path.name)} could not be saved.", error.cause)
            else:
                self._shell.status(f"Exported {path.name}.")
