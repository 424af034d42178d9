"""The Results panel: the verdict, the findings, and games to watch."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.modes.balance.state import BalanceState
from hexwright.editor.modes.balance.widgets import Lines, WinBar
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import combo_box, label, push_button, say, tip
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.engine.analysis import naming
from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.caveats import cross_check, headline
from hexwright.engine.analysis.report_tables import outcomes, pick_summary
from hexwright.engine.analysis.stats import percent, span
from hexwright.engine.analysis.study import STRONGER_GAMES
from hexwright.engine.analysis.trials import DEFAULT_SEED, STRONGER_BOT
from hexwright.engine.base.words import counted
from hexwright.engine.bots import bot_names
from hexwright.engine.rules.assemble import assemble

STALE = " These figures are from before your last change."
_PICKS = ("Typical", "Closest", "Most one-sided")
_ICONS = {"fault": "error", "concern": "warning", "note": "note"}
_LONGEST_SEED = 9


class BalancePage(QWidget):
    """A panel that is refreshed only while it can be seen."""

    def __init__(self, state: BalanceState) -> None:
        super().__init__()
        self.state, self.shell = state, state.shell
        self.in_view = False

    def set_in_view(self, in_view: bool) -> None:
        self.in_view = in_view
        self.catch_up()

    def catch_up(self) -> None:
        if self.in_view and self.state.in_use:
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


class ResultsPage(BalancePage):
    picked = Signal(object)
    """The hexes that the selected finding is about."""

    def __init__(self, state: BalanceState) -> None:
        super().__init__(state)
        self._verdict, self._bar, self._rest = label(role="subtitle"), WinBar(), label(role="quiet")
        self._trouble = label(role="warning")
        self._names, self._rates = [label(role="heading") for _ in "ab"], [label(wrap=False) for _ in "ab"]
        bots = {name: f"{name} bot" for name in bot_names()}
        self._bots = [combo_box(f"Bot for side {side}", self._choose_bots, bots) for side in (1, 2)]
        for box in self._bots:
            box.setFixedWidth(124)
        for each in (self._names[1], self._rates[1]):
            each.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._icons = {weight: tool_icon(name) for weight, name in _ICONS.items()}
        self.findings = Lines("Findings")
        self.findings.itemSelectionChanged.connect(self._pick)
        self.findings.itemActivated.connect(self._watch_failure)
        self._watch = [push_button(title, partial(self._watch_pick, n)) for n, title in enumerate(_PICKS)]
        hint = f"Play {STRONGER_GAMES} more games with the stronger, slower bot on both sides."
        self._stronger = push_button(f"Check with the {STRONGER_BOT} bot", self._check, hint)
        export = partial(self.shell.commands.run, "balance.report")
        self._export = push_button("Export report…", export, "One web page, with the plots and maps.")
        sides = (row(*self._names), self._bar, row(*self._rates), row(self._bots[0], None, self._bots[1]))
        buttons = (row(label("Watch", wrap=False), *self._watch), row(self._stronger, self._export))
        parts = (self._verdict, self._trouble, *sides, self._rest, Grow(self.findings), *buttons)
        self.setLayout(column(*parts, margin=10, spacing=5))

    def refresh(self) -> None:
        session, scenario = self.state.session, self.state.document.scenario
        results = session.results
        score = results.figures.score if results else Score()
        names = results.figures.names if results else (*(side.title for side in scenario.sides), "", "")[:2]
        waiting = "Playing…" if self.state.doing else "No games yet"
        verdict = headline(results.figures) if results and score.games else waiting
        self._verdict.setText("It cannot be played yet" if session.trouble else verdict)
        problems = () if session.trouble else self.state.document.problems
        told = {each.message for each in results.figures.unapplied} if results else set()
        warnings = [
            each.message for each in problems if each.severity == "warning" and each.message not in told
        ]
        caution = f"The scenario has {counted(len(warnings), 'warning')}, listed last below." * bool(warnings)
        say(self._trouble, "Put these right in Design mode." if session.trouble.count("\n") else caution)
        self._bar.show_score(scenario, score)
        for side, name in enumerate(names):
            rate = score.win_rate(side)
            self._names[side].setText(f"{name} {percent(rate.value)}" if score.finished else name)
            self._rates[side].setText(f"95% sure: {span(rate)}" if score.finished else "")
            self._bots[side].setCurrentIndex(self._bots[side].findData(session.bots[side]))
        apart = "".join(f" {name}: {count}." for name, _, _, count in outcomes(score, ("", ""))[2:])
        seed = f" from seed {session.seed}" * (session.seed != DEFAULT_SEED)
        unchecked = cross_check(results.figures) if results and score.finished else ""
        self._rest.setText(
            f"{naming.games(score.games)}{seed}.{apart} Bots are not people. {unchecked}".strip()
        )
        self._rest.setToolTip(tip(f"Seed {session.seed}. {naming.NOT_PEOPLE}"))
        found = results.findings if results else []
        troubles = [line.strip() for line in session.trouble.splitlines()]
        lines = [each.text for each in found] + (troubles[1:] or troubles) + warnings
        weights = [each.weight for each in found] + ["fault"] * len(troubles) + ["concern"] * len(warnings)
        self.findings.show_lines(lines, [self._icons[weight] for weight in weights])
        picks = [pick_summary(results.figures, pick) for pick in results.figures.picks] if results else []
        for number, button in enumerate(self._watch):
            button.setEnabled(bool(picks))
            button.setToolTip(tip(picks[number]) if picks else "")
        self._stronger.setEnabled(bool(score.finished) and STRONGER_BOT in bot_names())
        self._export.setEnabled(bool(score.games))

    def _pick(self) -> None:
        results, rows = self.state.session.results, [index.row() for index in self.findings.selectedIndexes()]
        found = results.findings if results else []
        self.picked.emit(
            tuple(place for number in rows if number < len(found) for place in found[number].hexes)
        )

    def _choose_bots(self) -> None:
        self.state.session.bots = (self._bots[0].currentData(), self._bots[1].currentData())
        self.state.play()

    def _check(self) -> None:
        results = self.state.session.results
        self.state.session.stronger = (results.figures.stronger.games if results else 0) + STRONGER_GAMES
        self.state.play()

    def ask_seed(self) -> None:
        session, prompt = self.state.session, "The same seed gives the same games. Play with this one:"
        if (seed := dialogs.ask_seed(self, "Seed", prompt, session.seed, _LONGEST_SEED)) is not None:
            session.seed = seed
            self.state.play()

    def _watch_pick(self, number: int) -> None:
        if results := self.state.session.results:
            self._watch_game(results.figures.picks[number].game)

    def _watch_failure(self) -> None:
        results, number = self.state.session.results, self.findings.currentRow()
        if results and [each.code for each in results.findings[number : number + 1]] == ["failed"]:
            self._watch_game(results.figures.failures[0].game)

    def _watch_game(self, game: int) -> None:
        """Play mode's bots make the same choices from the same seed, so the game unfolds there as it did here."""
        assert self.state.session.results is not None
        trial = self.state.session.results.figures.trial
        # The figures' own set-up may still be in use on the runner's thread.
        setup = assemble(trial.scenario_of(game))
        seats = {player.id: trial.bots[player.side] for player in setup.players.values()}
        if self.shell.switch_mode("play"):
            self.shell.commands.run("play.watch", setup, trial.seed_of(game), seats)
