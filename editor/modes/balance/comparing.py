"""The Compare panel: the scenario against a version, another file, or itself with or without a variant."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hexwright.editor.export.report.plots import win_rates
from hexwright.editor.modes.balance.results import STALE, BalancePage
from hexwright.editor.modes.balance.state import BalanceState, Compared
from hexwright.editor.modes.balance.widgets import Lines, PlotView
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import combo_box, label, push_button, say
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.compare import compare, side_numbers
from hexwright.engine.analysis.figures import figures_of
from hexwright.engine.analysis.impact import without_each_rule
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.study import Progress
from hexwright.engine.analysis.trials import Trial
from hexwright.engine.authoring import variant_list
from hexwright.engine.checks.variants import applies
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.edits import versions
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import open_scenario

_NOW = "As it is now"


class _Alternative(NamedTuple):
    title: str
    make: Callable[[], tuple[str, Scenario] | None]
    earlier: bool = False
    """Whether it is what the scenario has come from, and so comes first."""


class ComparePage(BalancePage):
    def __init__(self, state: BalanceState, export: Callable[[], object]) -> None:
        super().__init__(state)
        self._listed: Scenario | None = None
        self._alternatives: list[_Alternative] = []
        self.choice = combo_box("Compare with", self.refresh)
        self._start = push_button("Compare", self._compare, "Play both on the same seeds.")
        self._verdict, self._plot = label(), PlotView()
        self._heading, self._changes = label("What changed", "heading"), Lines("What changed")
        self._export = push_button("Export report…", export, "One web page, with both sets of results.")
        intro = label("Play the scenario as it is now, and on the same seeds:")
        choosing = row(Grow(self.choice), self._start)
        results = (self._verdict, self._plot, self._heading, Grow(self._changes, 100))
        self.setLayout(column(intro, choosing, *results, None, row(self._export, None), margin=10, spacing=8))

    def _list_alternatives(self, scenario: Scenario) -> Iterator[_Alternative]:
        def alternative(title: str, make: Callable[[], Scenario], earlier: bool = False) -> _Alternative:
            return _Alternative(title, lambda: (title, make()), earlier)

        for number in reversed(range(len(scenario.versions))):
            title = versions.title_of(scenario, number)
            yield alternative(title, partial(versions.scenario_of, scenario, number), earlier=True)
        setup = assemble(scenario)
        for each in without_each_rule(setup):
            yield alternative(f"Without {each.title}", partial(replace, each.scenario), earlier=True)
        for offer in sorted(variant_list.offers(scenario), key=lambda each: each.title.casefold()):
            if not offer.is_on and offer.variant and applies(setup, offer.variant):
                yield alternative(
                    f"With “{offer.title}”", partial(variant_list.switched, scenario, offer, True)
                )
        yield _Alternative("Another file…", self._browse)

    def _browse(self) -> tuple[str, Scenario] | None:
        chosen = dialogs.files_to_open(self, "Compare with", self.shell.files.folder(), dialogs.SCENARIOS)
        return (chosen[0].name, open_scenario(chosen[0]).scenario) if chosen else None

    def refresh(self) -> None:
        scenario, compared = self.state.document.scenario, self.state.session.compared
        if scenario is not self._listed:
            # A version that has just been kept is the likeliest choice, and is listed first.
            kept = self._listed is not None and len(scenario.versions) > len(self._listed.versions)
            chosen = "" if kept else compared.alternative if compared else self.choice.currentText()
            self._listed, self._alternatives = scenario, list(self._list_alternatives(scenario))
            self.choice.clear()
            self.choice.addItems([alternative.title for alternative in self._alternatives])
            self.choice.setCurrentText(chosen)
        running = self.state.doing == "compare"
        self.choice.setEnabled(not running)
        if compared and compared.alternative != self.choice.currentText():
            compared = None
        self._start.setEnabled(not running)
        for widget in (self._heading, self._changes, self._export):
            widget.setVisible(compared is not None)
        if compared is None:
            say(self._verdict, "Playing…" if running else "")
            self._plot.show_ranges(scenario, None)
            return
        result, now = compared.comparison, compared.figures[compared.names.index(_NOW)].setup.scenario
        stale = STALE * (versions.bare(now) != versions.bare(scenario))
        say(self._verdict, result.verdict(compared.names) + stale)
        rates = win_rates(
            result.names[result.side], list(zip(compared.names, result.scores, strict=True)), result.side
        )
        self._plot.show_ranges(compared.figures[0].setup.scenario, rates)
        self._heading.setText(f"What changed: {' → '.join(compared.names)}")
        self._changes.show_lines(compared.changes or ["Nothing"])

    def compare_with_version(self, number: int) -> None:
        self.shell.show_dock("balance-compare")
        self.refresh()
        self.choice.setCurrentIndex(len(self.state.document.scenario.versions) - 1 - number)
        self._compare()

    def _compare(self) -> None:
        session, now, games = self.state.session, self.state.document.scenario, self.state.games
        bots, seed, alternative = session.bots, session.seed, self._alternatives[self.choice.currentIndex()]
        refuse = partial(self.shell.tell, "They cannot be compared")
        try:
            made = alternative.make()
        except HexwrightError as error:
            refuse(str(error))
            return
        if made is None:
            return
        name, other = made

        def work(workers: Workers) -> Iterator[tuple[Progress, Compared]]:
            workers.start()
            ours, theirs = session.study(now, bots, seed), session.study(other, bots, seed)
            if side_numbers(Trial(now), Trial(other))[0]:
                theirs = session.study(other, (bots[1], bots[0]), seed)
            names, pair = (
                ((name, _NOW), (theirs, ours)) if alternative.earlier else ((_NOW, name), (ours, theirs))
            )
            lines = changes(pair[0].setup.scenario, pair[1].setup.scenario)
            for comparison in compare(workers, pair[0].batch, pair[1].batch, games):
                done = sum(min(games, len(study.batch)) for study in pair)
                figures = figures_of(pair[0]), figures_of(pair[1])
                compared = Compared(alternative.title, names, lines, comparison, figures)
                yield Progress("Comparing", done, 2 * games), compared

        session.compared = None
        self.state.start("compare", work, partial(setattr, session, "compared"), refuse)
