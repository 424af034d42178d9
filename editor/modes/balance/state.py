"""What Balance mode's panels share: each scenario's results so far, and the one job that is running."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.runner import Runner
from hexwright.engine.analysis.alternatives import Outcomes
from hexwright.engine.analysis.batches import Batch, Score
from hexwright.engine.analysis.caveats import caveats
from hexwright.engine.analysis.compare import Comparison
from hexwright.engine.analysis.figures import Figures, figures_of
from hexwright.engine.analysis.findings import findings
from hexwright.engine.analysis.playtests import PeoplesHeat, peoples_heat, playtests_of
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.study import DEFAULT_GAMES, Progress, Study
from hexwright.engine.analysis.sweep import Swept
from hexwright.engine.analysis.trials import DEFAULT_BOTS, DEFAULT_SEED, Bots, gameplay_of
from hexwright.engine.analysis.tune import Proposal
from hexwright.engine.analysis.verdicts import Finding
from hexwright.engine.checks import prepare
from hexwright.schema.model.scenario import Scenario

T = TypeVar("T")

GAME_COUNTS = (100, 300, 1000, 3000, 10_000, 100_000)
_STUDIES_KEPT = 6


class Results(NamedTuple):
    figures: Figures
    findings: list[Finding]
    """The caveats come first, next to the figure that they are about."""
    batch: Batch
    gameplay: Scenario
    """Of the scenario when it was played. Its rules files may have changed since."""
    people: PeoplesHeat


class Compared(NamedTuple):
    alternative: str
    """What was chosen to compare with."""
    names: tuple[str, str]
    changes: list[str]
    comparison: Comparison
    figures: tuple[Figures, Figures]


class Tuned(NamedTuple):
    gameplay: Scenario
    """Of the scenario that was tuned."""
    verdict: str
    proposals: list[Proposal]


@dataclass
class Session:
    """What is known of one open scenario."""

    bots: Bots = DEFAULT_BOTS
    seed: int = DEFAULT_SEED
    stronger: int = 0
    """Games wanted with the stronger bot."""
    paused: bool = False
    results: Results | None = None
    trouble: str = ""
    """Why there are no results."""
    compared: Compared | None = None
    tuned: Tuned | None = None
    impact: Outcomes | None = None
    swept: Swept | None = None
    version_scores: dict[Scenario, Score | None] = field(default_factory=dict)
    _studies: dict[tuple[Scenario, Bots, int], Study] = field(default_factory=dict)

    @property
    def has_games(self) -> bool:
        return bool(self.results and self.results.figures.score.games)

    def study(self, scenario: Scenario, bots: Bots, seed: int) -> Study:
        """With any games that it had lately, so an undo costs nothing. Only jobs call this, on their thread."""
        study, key = Study(prepare(scenario), bots, seed), (gameplay_of(scenario), bots, seed)
        if earlier := self._studies.pop(key, None):
            study.take_over(earlier)
        self._studies = dict([*self._studies.items(), (key, study)][-_STUDIES_KEPT:])
        return study


class BalanceState(QObject):
    changed = Signal()
    measured = Signal(object, object)
    """A trial, and its score so far."""
    document: Document
    """The scenario in front, while the mode is in use."""

    def __init__(self, parent: QObject, shell: Shell) -> None:
        super().__init__(parent)
        self.shell = shell
        self.in_use = False
        self.runner = Runner(self)
        self.runner.changed.connect(self._runner_changed)
        self.progress: Progress | None = None
        self._job: tuple[Document, str] | None = None
        self._sessions: WeakKeyDictionary[Document, Session] = WeakKeyDictionary()

    @property
    def session(self) -> Session:
        if self.document not in self._sessions:
            self._sessions[self.document] = Session()
        return self._sessions[self.document]

    @property
    def games(self) -> int:
        count = self.shell.settings.get("balance-games", DEFAULT_GAMES)
        return count if count in GAME_COUNTS else DEFAULT_GAMES

    @property
    def doing(self) -> str:
        """The name of the job that is running for the scenario in front, if one is."""
        return self._job[1] if self._job and self._job[0] is self.document else ""

    @property
    def can_play(self) -> bool:
        results = self.session.results
        if self.doing or not results:
            return not self.doing and not self.session.trouble
        swapped = results.figures.swapped
        return not swapped or min(score.games for score in swapped.scores) < self.games

    def is_current(self, scenario: Scenario) -> bool:
        """Whether it plays as the scenario in front does."""
        return scenario is self.document.scenario or gameplay_of(scenario) == gameplay_of(
            self.document.scenario
        )

    def start(
        self,
        name: str,
        work: Callable[[Workers], Iterator[tuple[Progress, T]]],
        keep: Callable[[T], object],
        failed: Callable[[str], object],
    ) -> None:
        """Run a job for the scenario in front, in place of any other."""

        def show(news: tuple[Progress, T]) -> None:
            self.progress = news[0]
            keep(news[1])
            self.changed.emit()

        def ended(failure: str) -> None:
            if failure:
                self._job = None
                failed(failure)

        self._job, self.progress = (self.document, name), None
        self.runner.start(work, show, ended)

    def _runner_changed(self) -> None:
        if not self.runner.busy:
            self._job = self.progress = None
        self.changed.emit()
        self.shell.commands.refresh()

    def stop(self) -> None:
        self.session.paused = True
        self.runner.stop()

    def forget_closed(self, documents: Collection[Document]) -> None:
        if self._job and self._job[0] not in documents:
            self.runner.stop()

    def play(self) -> None:
        self.session.paused = False
        self.catch_up()

    def catch_up(self) -> None:
        """Bring the results into line with the scenario and the settings, playing games unless paused."""
        session, scenario = self.session, self.document.scenario
        games, stronger = (0, 0) if session.paused else (self.games, session.stronger)
        study_now = partial(session.study, scenario, session.bots, session.seed)

        def work(workers: Workers) -> Iterator[tuple[Progress, Results]]:
            if games:
                workers.start()
            played, study = gameplay_of(scenario), study_now()
            people = peoples_heat(scenario, playtests_of(scenario))

            def results() -> Results:
                figures = figures_of(study)
                doubts = [Finding(*each, "concern") for each in caveats(figures)]
                return Results(figures, doubts + findings(figures), study.batch, played, people)

            yield Progress("Playing", 0, max(1, games)), results()
            for progress in study.run(workers, games, games, stronger):
                yield progress, results()

        def keep(results: Results) -> None:
            session.results, session.trouble = results, ""
            self.measured.emit(results.figures.trial, results.figures.score)

        def failed(trouble: str) -> None:
            session.results, session.trouble = None, trouble

        self.start("study", work, keep, failed)
