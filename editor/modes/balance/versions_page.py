"""The Versions panel: what was kept, what has changed since, and how people's games went."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTabWidget, QTreeWidget, QTreeWidgetItem

from hexwright.editor.modes.balance.playtest_dialog import PlaytestDialog
from hexwright.editor.modes.balance.results import BalancePage
from hexwright.editor.modes.balance.state import BalanceState
from hexwright.editor.modes.balance.widgets import Lines
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted, combo_box, icon_button, label, push_button, say, tip
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.editor.widgets.views import keeping_place
from hexwright.editor.widgets.waiting import busy
from hexwright.engine.analysis import naming
from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.playtests import (
    VERSION_GAMES,
    game_in_words,
    showings,
    table_score,
    version_scores,
)
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.returns import replayed
from hexwright.engine.analysis.stats import percent
from hexwright.engine.analysis.study import Progress
from hexwright.engine.analysis.trials import Trial
from hexwright.engine.base.words import counted
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.base.words import attributive
from hexwright.schema.edits import versions
from hexwright.schema.edits.embedding import with_rules_embedded
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.versions import Playtest

Scores = dict[Scenario, Score | None]


def _in_words(scenario: Scenario, games: Sequence[Playtest]) -> str:
    return "\n".join(each.in_words(scenario) for each in showings(scenario, games))


class VersionsPage(BalancePage):
    def __init__(self, state: BalanceState, compare: Callable[[int], object]) -> None:
        super().__init__(state)
        self._shown: Scenario | None = None
        self._whole: dict[int, Scenario] = {}
        self._now: Scenario | None = None
        self.list = QTreeWidget(columnCount=4)
        self.list.setAccessibleName("Versions")
        self.list.setRootIsDecorated(False)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setMinimumHeight(70)
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.itemSelectionChanged.connect(self._show_version)
        self.list.itemActivated.connect(self._rename)
        self._note, self.later = label(role="quiet"), combo_box("Changes up to", self._show_version)
        self.changes, self.games = Lines("Changes"), Lines("Games")
        self._strike = icon_button("delete", "Remove the selected game", self._remove_playtest)
        self._watch = push_button(
            "Watch", self._watch_playtest, "Watch the selected game, if it came as a file."
        )
        self._people = label()
        self._people.setToolTip(tip("In brackets is the 95% interval. It narrows as more games come in."))
        self.games.itemSelectionChanged.connect(self._follow_game)
        self.games.itemActivated.connect(self._watch.click)
        self._on_version = [
            push_button("Go back to it", self._go_back, "Work that is in no version is kept as one first."),
            push_button(
                "Compare", lambda: compare(self._number), "Play it against the scenario as it is now."
            ),
            icon_button("label", "Rename the version", self._rename),
            icon_button("delete", "Remove the version", self._forget),
        ]
        keep = push_button("Keep this version…", partial(self.shell.commands.run, "balance.keep"))
        hint = "The files that playtesters sent back. They can be dropped on the window too."
        add = push_button(
            "Add results from files…", partial(self.shell.commands.run, "balance.results"), hint
        )
        self.pages = QTabWidget(documentMode=True)
        self.pages.tabBar().setDrawBase(False)
        edge = (0, 5, 0, 0)
        heading = row(label("From it to", wrap=False), Grow(self.later))
        self.pages.addTab(holding(column(heading, Grow(self.changes), margin=edge, spacing=5)), "Changes")
        on_game = row(self._watch, None, self._strike)
        self.pages.addTab(
            holding(column(self._people, Grow(self.games), on_game, margin=edge, spacing=5)), "Games"
        )
        parts = (
            row(keep, push_button("Record a table game…", self.record)),
            add,
            Grow(self.list, 2),
            self._note,
            row(*self._on_version[:2], None, *self._on_version[2:]),
            Grow(self.pages, 5),
        )
        self.setLayout(column(*parts, margin=10, spacing=5))

    @property
    def _scenario(self) -> Scenario:
        return self.state.document.scenario

    @property
    def _number(self) -> int:
        """The selected version, or -1."""
        return next((index.row() for index in self.list.selectedIndexes()), -1)

    def refresh(self) -> None:
        scenario, scores = self._scenario, self.state.session.version_scores
        if scenario is not self._shown:
            with keeping_place(self.list):
                self._list_versions(scenario)
        self._borrow_results(scores)
        for number in range(len(scenario.versions)):
            its, item = self._whole.get(number), self.list.topLevelItem(number)
            score = scores.get(its) if its else None
            if score and score.finished:
                figure = f"{percent(score.win_rate(0).value)} ± {100 * score.win_rate(0).margin:.0f}"
            elif its is None:
                figure = "damaged"
            else:
                waiting = its not in scores or (score is not None and not score.games)
                figure = "…" if waiting else "cannot play"
            if item:
                item.setText(1, figure)
                item.setToolTip(1, tip(f"From {naming.games(score.finished)}.") if score else "")
        if not (self.state.runner.busy or self.state.session.paused):
            self._play_versions(scores)

    def _borrow_results(self, scores: Scores) -> None:
        """Give the version that matches the scenario the Results panel's figure, once that rests on more games."""
        results = self.state.session.results
        if self._now and results and results.figures.trial == Trial(self._scenario):
            had, score = scores.get(self._now), results.figures.score
            if score.games >= max(VERSION_GAMES, had.games if had else 0):
                scores[self._now] = score

    def _list_versions(self, scenario: Scenario) -> None:
        count, had, chosen = len(scenario.versions), self.list.topLevelItemCount(), self._number
        self._shown, now = scenario, versions.current(scenario)
        # With their rules inside, so that no figure is kept for a rules file that has since changed.
        self._whole = {n: with_rules_embedded(each) for n, each in versions.readable(scenario).items()}
        self._now = None if now is None else self._whole[now]
        self.list.blockSignals(True)
        self.list.clear()
        self.list.setHeaderLabels(["Version", "Bots", "People", "Solo"])
        compared = self.later.currentData()
        self.later.clear()
        self.later.addItem("the scenario now", -1)
        for number, version in enumerate(scenario.versions):
            its, title = self._whole.get(number, scenario), versions.title_of(scenario, number)
            people = table_score(its, version.playtests)
            solo = [each for each in showings(its, version.playtests) if each.against_bot]
            records = (
                (people.wins[0], people.finished),
                (sum(each.score.wins[each.side] for each in solo), sum(each.score.finished for each in solo)),
            )
            item = QTreeWidgetItem(self.list, [title + " (now)" * (number == now)])
            for place, (won, played) in enumerate(records, 2):
                item.setText(place, f"{won} of {played}" if played else "–")
                item.setToolTip(place, tip(_in_words(its, version.playtests)))
                item.setTextAlignment(place, Qt.AlignmentFlag.AlignCenter)
            item.setToolTip(0, tip("\n".join(filter(None, (title, version.date, version.notes)))))
            item.setSelected(number == (chosen if count == had and chosen >= 0 else count - 1))
            if number in self._whole:
                self.later.addItem(title, number)
        self.later.setCurrentIndex(max(0, self.later.findData(compared)) if count == had else 0)
        self.list.blockSignals(False)
        side = attributive(scenario.sides[0].title) if scenario.sides else ""
        hint = "Keep a version before each experiment. They are saved in the scenario's file."
        key = f"{side} wins between greedy bots, and between people. Solo is people's wins against a bot."
        self._note.setText(key if count else hint)
        self._show_version()

    def _show_version(self) -> None:
        scenario, number = self._scenario, self._number
        before = self._whole.get(number)
        for position, button in enumerate(self._on_version):
            button.setEnabled(before is not None if position < 2 else number >= 0)
        after = self._whole.get(self.later.currentData(), scenario)
        damaged = ["Its “snapshot” or “rules” line in the file has been changed, and cannot be read."] * (
            number >= 0
        )
        self.changes.show_lines(changes(before, after) or ["Nothing has changed."] if before else damaged)
        games = scenario.versions[number].playtests if number >= 0 else ()
        self.games.show_lines([game_in_words(before or scenario, game) for game in games])
        say(self._people, _in_words(before or scenario, games))
        self.pages.setTabText(1, f"Games ({len(games)})" if games else "Games")
        self._follow_game()

    @property
    def _playtest(self) -> Playtest | None:
        rows = (index.row() for index in self.games.selectedIndexes() if self._number >= 0)
        games = self._scenario.versions[self._number].playtests if self._number >= 0 else ()
        return next((games[number] for number in rows if number < len(games)), None)

    def _follow_game(self) -> None:
        game = self._playtest
        self._strike.setEnabled(game is not None)
        self._watch.setEnabled(bool(game and game.game and self._number in self._whole))

    def show_latest_of(self, title: str) -> None:
        """Select a version, and its last game."""
        self.refresh()
        if item := self.list.topLevelItem(versions.number_of(self._scenario, title)):
            self.list.setCurrentItem(item)
        self.pages.setCurrentIndex(1)
        self.games.setCurrentRow(self.games.count() - 1)

    def _watch_playtest(self) -> None:
        game, played = self._playtest, self._whole[self._number]
        assert game is not None
        with dialogs.reporting(self.shell.widget, "The game cannot be watched", HexwrightError):
            with busy():
                history = replayed(played, game)
            self.shell.commands.run("play.playtest", history, game_in_words(played, game).partition("\n")[0])

    def _play_versions(self, scores: Scores) -> None:
        def is_due(scenario: Scenario) -> bool:
            return scenario not in scores or (
                (score := scores[scenario]) is not None and score.games < VERSION_GAMES
            )

        due = list(filter(is_due, dict.fromkeys(reversed(self._whole.values()))))

        def work(workers: Workers) -> Iterator[tuple[Progress, Scores]]:
            for found in version_scores(workers, due, VERSION_GAMES):
                done = sum(score.games for score in found.values() if score)
                yield Progress("Playing the versions", done, VERSION_GAMES * len(due)), found

        if due:
            self.state.start("versions", work, scores.update, lambda _: scores.update(dict.fromkeys(due)))

    def _edit(self, name: str, edit: Callable[[Scenario], Scenario]) -> None:
        with dialogs.reporting(self.shell.widget, "That cannot be done", HexwrightError):
            self.state.document.edit(name, edit(self._scenario))

    def record(self) -> None:
        """A game may be of the selected version or of the scenario as it is, so it asks if they differ."""
        self.shell.show_dock("balance-versions")
        self.refresh()
        scenario, number = versions.as_version(self._scenario)
        if self._number >= 0 and self._whole.get(self._number) != with_rules_embedded(
            versions.bare(scenario)
        ):
            selected = versions.title_of(scenario, self._number)
            choices = ["The scenario as it is now", quoted(selected)]
            if (choice := self.shell.choose("Which was played?", "", choices)) is None:
                return
            if choice == choices[1]:
                scenario, number = self._scenario, self._number
        elif self._number >= 0:
            number = self._number
        title = quoted(versions.title_of(scenario, number))
        about = (
            f"A game of {title}." if scenario is self._scenario else f"The scenario will be kept as {title}."
        )
        dialog = PlaytestDialog(self, versions.readable(scenario).get(number, scenario), about)
        if accepted(dialog):
            self._edit("Record a table game", lambda _: versions.record(scenario, number, dialog.playtest))
            self.show_latest_of(versions.title_of(scenario, number))

    def _rename(self) -> None:
        number = self._number
        name = self.shell.ask("Rename the Version", "Its name:", versions.title_of(self._scenario, number))
        if name is not None:
            self._edit("Rename a version", partial(versions.rename, number=number, name=name))

    def _go_back(self) -> None:
        number, before = self._number, self._scenario
        title = versions.title_of(self._scenario, number)
        self._edit(f"Go back to {title}", partial(versions.go_back, number=number))
        self.refresh()
        if item := self.list.topLevelItem(number):
            self.list.setCurrentItem(item)
        self.shell.status(versions.gone_back(before, self._scenario, number))

    def _forget(self) -> None:
        games = len(self._scenario.versions[self._number].playtests)
        text = f"Its {counted(games, 'recorded game')} will go with it."
        if not games or self.shell.confirm("Remove the version?", text, "Remove"):
            self._edit("Remove a version", partial(versions.forget, number=self._number))

    def _remove_playtest(self) -> None:
        strike_out = partial(versions.strike_out, number=self._number, game=self.games.currentRow())
        self._edit("Remove a game", strike_out)
