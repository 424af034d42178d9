"""A campaign's balance: bots play it through, and the figures come in as they do."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QProgressBar, QSplitter, QTabWidget, QWidget

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.campaigns.controller import CampaignController
from hexwright.editor.campaigns.graph import Graph, colours_of
from hexwright.editor.export.campaign_tree import Look
from hexwright.editor.modes.balance.widgets import Lines, TableView, WinBar
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import combo_box, label, menu_button, push_button, say
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.editor.widgets.runner import Runner
from hexwright.engine.analysis import naming
from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.campaign_figures import ENOUGH, CampaignFigures, figures_of, findings, tables
from hexwright.engine.analysis.campaigns import Simulation, comparison, sides_in
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.stats import percent, with_span
from hexwright.engine.authoring.campaign_text import context_of, differences
from hexwright.engine.base.words import listed
from hexwright.engine.bots import DEFAULT_BOT, bot_names
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.play.campaigns.checks import prepare
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import changed
from hexwright.schema.campaign_files import open_campaign

_RUNS, _USUAL_RUNS, _SETTING = (10, 30, 100, 300, 1000, 10_000), 300, "campaign-runs"
_ICONS = {"fault": "error", "concern": "warning", "note": "note"}
_TABS = ("Battles", "Links", "First battle")


class _Report(NamedTuple):
    done: int
    total: int
    figures: CampaignFigures
    compared: Sequence[str]


def _plays_alike(one: Plan, other: Plan) -> bool:
    first, second = (
        changed(it.campaign, battles=tuple(changed(battle, position=()) for battle in it.campaign.battles))
        for it in (one, other)
    )
    return (first, list(first.triggers), one.scenarios) == (second, list(second.triggers), other.scenarios)


def _work(
    ours: Simulation, other: tuple[str, Simulation] | None, runs: int, workers: Workers
) -> Iterator[_Report]:
    wanted = {ours: runs} | ({other[1]: runs} if other else {})
    changed_rules = (
        differences(other[1].plan, ours.plan, changes) or ["Nothing that plays differently."] if other else []
    )

    def report() -> _Report:
        compared = []
        if other and len(ours) and len(other[1]):
            result, titles = comparison(other[1], ours), (other[0], "This one")
            compared.append(result.verdict(titles, "campaign"))
            for title, score in zip(titles, result.scores, strict=True):
                rates = (f"{name} {with_span(score.win_rate(n))}" for n, name in enumerate(result.names))
                compared.append(f"{title}: {', '.join(rates)}.")
        done = sum(min(len(each), runs) for each in wanted)
        return _Report(done, runs * len(wanted), figures_of(ours), [*compared, *changed_rules])

    for _ in workers.fill(wanted):
        yield report()
    yield report()


class BalancePage(QWidget):
    def __init__(self, controller: CampaignController, playable: Callable[[str], Plan | None]) -> None:
        super().__init__()
        self._controller, self._playable = controller, playable
        self._runner = Runner(self, niceness=5)
        self._runner.changed.connect(self.refresh)
        self.simulation: Simulation | None = None
        self._other: tuple[str, Simulation] | None = None
        """What it is compared with, and the name for that."""
        self._report: _Report | None = None
        self._context: Context | None = None
        self._is_playing = False
        self._runs = combo_box("Runs", self._choose_runs, {n: naming.games(n, "run") for n in _RUNS})
        self._bots = [
            combo_box("Bot", self.run, {name: f"Bot: {name}" for name in bot_names()}) for _ in (0, 1)
        ]
        self._sides = [label(wrap=False) for _ in self._bots]
        for box in (self._runs, *self._bots):
            box.setMinimumContentsLength(10)
        for box in self._bots:
            box.setCurrentIndex(box.findData(DEFAULT_BOT))
        self._run = push_button("Run", self.run)
        self._stop = push_button("Stop", self._runner.stop, "The results so far are kept.")
        self._bar, self._doing = QProgressBar(textVisible=False), label(role="quiet", wrap=False)
        self._bar.setFixedSize(120, 8)
        self.verdict, self._rates, self._stale = label(role="subtitle"), label(), label(role="warning")
        self._wins, self.graph = WinBar(), Graph()
        self.findings, self.compared = Lines("Findings"), Lines("Comparison")
        self._tables = [TableView(fitted=2) for _ in _TABS]
        self.compared.setFrameShape(QFrame.Shape.NoFrame)
        self._tabs = QTabWidget()
        self._arrange()

    def _arrange(self) -> None:
        seats = [part for pair in zip(self._sides, self._bots, strict=True) for part in (8, *pair)]
        compare = menu_button("Compare with", self._list_others)
        tools = row(self._runs, *seats, 8, self._run, self._stop, self._bar, Grow(self._doing), compare)
        for view, title in zip((*self._tables, self.compared), (*_TABS, "Comparison"), strict=True):
            self._tabs.addTab(view, title)
        summary = column(self.verdict, self._wins, self._rates, self._stale, label("Findings", "heading"))
        side = holding(
            column(summary, Grow(self.findings), label(naming.NOT_PEOPLE, "quiet"), margin=(10, 0, 0, 0))
        )
        side.setFixedWidth(380)
        split = QSplitter(childrenCollapsible=False)
        split.setOrientation(Qt.Orientation.Vertical)
        split.addWidget(self.graph)
        split.addWidget(self._tabs)
        split.setSizes([380, 200])
        self.setLayout(column(tools, Grow(row(Grow(split), side)), margin=8, spacing=8))

    @property
    def busy(self) -> bool:
        return self._is_playing and self._runner.busy

    def enter(self) -> None:
        runs = self._controller.shell.settings.get(_SETTING, _USUAL_RUNS)
        self._runs.setCurrentIndex(max(0, self._runs.findData(runs)))
        if not self._is_current():
            self.run()

    def _is_current(self) -> bool:
        plan = self._controller.checked.plan
        return bool(self.simulation is not None and plan and _plays_alike(plan, self.simulation.plan))

    def _choose_runs(self) -> None:
        self._controller.shell.settings.set(_SETTING, self._runs.currentData())
        self.run()

    def run(self) -> None:
        """Go on with the runs so far. After an edit start afresh, and compare with those from before it."""
        if not (plan := self._playable("measured")):
            return
        before, bots = self.simulation, (self._bots[0].currentData(), self._bots[1].currentData())
        is_same = before is not None and _plays_alike(plan, before.plan)
        if before is None or not is_same or before.bots != bots:
            self.simulation, self._report = Simulation(plan, bots), None
            self._context = context_of(plan)
            keeps = before is not None and len(before) and before.bots == bots
            self._other = ("Before your changes", before) if keeps and before is not None else None
        self._start()

    def _start(self) -> None:
        assert self.simulation is not None
        self._is_playing = True
        work = partial(_work, self.simulation, self._other, self._runs.currentData())
        self._runner.start(work, partial(self._show, self.simulation), self._ended)

    def _show(self, simulation: Simulation, report: _Report) -> None:
        if simulation is self.simulation:
            self._report = report
            self.refresh()

    def _ended(self, fault: str) -> None:
        self._is_playing = False
        self.refresh()
        if fault:
            self._controller.shell.tell("The campaign could not be played.", fault)

    def _list_others(self, menu: QMenu) -> None:
        draft = self._controller.draft
        if file := draft.path or draft.origin:
            menu.addAction("The Saved File", partial(self._compare, file, "As saved"))
        menu.addAction("Another Campaign…", self._browse)

    def _browse(self) -> None:
        folder = self._controller.shell.files.folder()
        for path in dialogs.files_to_open(self, "Compare with", folder, "Campaigns (*.yaml *.yml)")[:1]:
            self._compare(path, path.name)

    def _compare(self, path: Path, title: str) -> None:
        with dialogs.reporting(self, "It cannot be compared with that.", HexwrightError):
            opened = open_campaign(path)
            plan = prepare(opened.campaign, opened.source)[0]
            self.run()
            if (ours := self.simulation) is not None:
                first, second = (ours.bots[side] for side in sides_in(ours.plan, plan))
                self._other = title, Simulation(plan, (first, second), ours.seed)
                self._start()
                self._tabs.setCurrentWidget(self.compared)

    def refresh(self) -> None:
        report, is_playing = self._report, self.busy
        for name, side in zip(self._sides, self._controller.campaign.sides, strict=False):
            name.setText(side.title[:24])
        self._run.setVisible(not is_playing)
        for widget in (self._stop, self._bar):
            widget.setVisible(is_playing)
        self._bar.setValue(100 * report.done // report.total if report else 0)
        self._doing.setText((f"{report.done:,} of {report.total:,}" if report else "Starting…") * is_playing)
        self._tabs.setTabVisible(len(_TABS), bool(self._other))
        if self.simulation is None:
            return
        plan, figures = self.simulation.plan, report.figures if report else None
        is_stale = self._controller.draft.problems_are_current and not self._is_current()
        say(self._stale, "The campaign has changed since. Run it again to see what that does." * is_stale)
        self._wins.show_score(colours_of(plan), figures.score if figures else Score())
        self.compared.show_lines(report.compared if report else ())
        has_runs = bool(figures and figures.score.games)
        looks = dict(_looks(plan, figures)) if figures and has_runs else {}
        self.graph.show_campaign(plan.campaign, plan, self._context, looks)
        self.verdict.setText(figures.verdict if figures and has_runs else "No runs yet")
        self._rates.setText(_rates(figures) if figures and has_runs else "")
        found = [(it.text, it.weight) for it in findings(figures)] if figures else []
        found += [(it.text, "note") for it in figures.caveats] if figures else []
        if figures and not found:
            enough = figures.score.finished >= ENOUGH
            found = [("Nothing stands out." if enough else f"Findings need {ENOUGH} runs or more.", "note")]
        self.findings.show_lines(
            [text for text, _ in found], [tool_icon(_ICONS[weight]) for _, weight in found]
        )
        for view in self._tables:
            view.setHeaderHidden(not figures)
        for view, table in zip(self._tables, tables(figures), strict=True) if figures else ():
            view.show_table(colours_of(plan), table)

    def dispose(self) -> None:
        self._runner.close()
        self.graph.stop()


def _rates(figures: CampaignFigures) -> str:
    score, names = figures.score, figures.names
    lines = [f"{name}: {with_span(score.win_rate(side))}" for side, name in enumerate(names)]
    points = listed(f"{mean:.1f} for {name}" for name, mean in zip(names, figures.mean_points, strict=True))
    lines += [f"Drawn: {percent(score.draws / score.games)}"] * bool(score.draws)
    lines.append(f"In {naming.games(score.games, 'run')}, of {figures.mean_battles:.1f} battles on average.")
    lines.append(f"Mean points: {points}.")
    if any(each.finished for each in figures.first.after):
        lines.append(f"The first battle's winner wins {percent(figures.first.kept.value)} of campaigns.")
    return "\n".join(lines)


def _looks(plan: Plan, figures: CampaignFigures) -> Iterator[tuple[KeyPath, Look]]:
    runs = figures.score.games
    for number, battle in enumerate(figures.battles):
        side = battle.score.wins.index(max(battle.score.wins))
        wins = f"{percent(battle.score.win_rate(side).value)} to {figures.names[side]}"
        yield ("battles", number), Look(wins if battle.score.finished else "Never reached")
    for branch in figures.branches:
        share, path = (
            branch.taken / runs,
            ("battles", plan.campaign.number_of(branch.battle), "next", branch.number),
        )
        yield path, Look(f"{percent(share)} of runs", share=share)
