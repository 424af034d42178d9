"""Many games between bots."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from hexwright.engine.analysis import findings
from hexwright.engine.analysis.batches import Batch
from hexwright.engine.analysis.caveats import caveats, headline
from hexwright.engine.analysis.compare import Comparison
from hexwright.engine.analysis.figures import figures_of
from hexwright.engine.analysis.levers import check_lock
from hexwright.engine.analysis.pool import MAX_JOBS, InThisThread, Workers
from hexwright.engine.analysis.stats import Estimate
from hexwright.engine.analysis.study import DEFAULT_GAMES, Study
from hexwright.engine.analysis.trials import DEFAULT_SEED, MAX_GAMES, Bots, Trial
from hexwright.engine.analysis.tune import DEFAULT_SECONDS, Band, Tuner
from hexwright.engine.analysis.written import of_kinds
from hexwright.engine.bots import DEFAULT_BOT, seated
from hexwright.engine.checks import prepare
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.model.scenario import Scenario


@dataclass(frozen=True)
class Balance:
    """Sides are their ids. Rates are among the games that finished."""

    games: int
    wins: dict[str, int]
    draws: int
    unfinished: int
    win_rate: dict[str, Estimate]
    mean_turns: float
    verdict: str
    findings: list[str]
    failures: dict[int, str]
    """Why a game broke down, by its seed. Such games count as unfinished."""
    caveats: list[str]
    """What the verdict rests on, or why it is unsure."""
    never_fired: list[str]


@dataclass(frozen=True)
class Difference:
    first: dict[str, Estimate]
    second: dict[str, Estimate]
    difference: dict[str, Estimate]
    """Each side's win rate in the second scenario, less that in the first."""
    is_noise: bool
    verdict: str


@dataclass(frozen=True)
class Proposal:
    changes: list[str]
    win_rate: dict[str, Estimate]
    """On seeds that the search never used."""
    in_band: bool
    scenario: Scenario


@contextmanager
def _workers(games: int, jobs: int) -> Iterator[Workers]:
    if not (1 <= games <= MAX_GAMES and 1 <= jobs <= MAX_JOBS):
        raise HexwrightError(f"Give from 1 to {MAX_GAMES:,} games, and from 1 to {MAX_JOBS} jobs.")
    # One job starts no process, so a script needs no `__main__` guard, and no thread, which Pyodide lacks.
    with Workers(jobs, InThisThread() if jobs == 1 else None) as workers:
        yield workers


def _bots(scenario: Scenario, bots: str | Mapping[str, str]) -> Bots:
    first, second = seated(scenario, bots).values()
    return first, second


def balance(
    scenario: Scenario,
    games: int = DEFAULT_GAMES,
    *,
    seed: int = DEFAULT_SEED,
    bots: str | Mapping[str, str] = DEFAULT_BOT,
    jobs: int = 1,
) -> Balance:
    """Play many games, as `hexwright balance` does."""
    study = Study(prepare(scenario), _bots(scenario, bots), seed)
    with _workers(games, jobs) as workers:
        deque(study.run(workers, games), 0)
    figures, score = figures_of(study), study.batch.score
    return Balance(
        score.games,
        {side.id: wins for side, wins in zip(scenario.sides, score.wins, strict=True)},
        score.draws,
        score.unfinished + score.failed,
        score.win_rates(scenario),
        study.batch.mean_turns,
        headline(figures),
        [finding.text for finding in findings.findings(figures)],
        {failure.seed: failure.cause for failure in study.batch.failures},
        [caveat.text for caveat in caveats(figures)],
        [rule.id for rule in of_kinds(figures.unused, "trigger", "modifier", "row")],
    )


def compare(
    first: Scenario,
    second: Scenario,
    games: int = DEFAULT_GAMES,
    *,
    seed: int = DEFAULT_SEED,
    bots: str | Mapping[str, str] = DEFAULT_BOT,
    jobs: int = 1,
) -> Difference:
    """Play two scenarios on the same seeds, as `hexwright compare` does. Sides have the first one's ids."""
    one, other = (Batch(Trial(prepare(each).scenario, _bots(each, bots), seed)) for each in (first, second))
    with _workers(games, jobs) as workers:
        deque(workers.fill({one: games, other: games}), 0)
    found = Comparison.of(one, other)
    return Difference(
        found.scores[0].win_rates(first),
        found.scores[1].win_rates(first),
        {side.id: change for side, change in zip(first.sides, found.difference, strict=True)},
        found.is_noise,
        found.verdict(),
    )


def tune(
    scenario: Scenario,
    target: float = 0.5,
    within: float = 0.05,
    *,
    locks: Collection[str] = (),
    games: int = DEFAULT_GAMES,
    seconds: float = DEFAULT_SECONDS,
    seed: int = DEFAULT_SEED,
    bots: str | Mapping[str, str] = DEFAULT_BOT,
    jobs: int = 1,
    budget: int | None = None,
    length: float | None = None,
) -> list[Proposal]:
    """The smallest changes that bring the first side's win rate near the target, the best first.

    There are none if it is near enough already, or if nothing helps.
    """
    if not 0 < target < 1:
        raise HexwrightError("The target is a share of the games, between 0 and 1.")
    setup = prepare(scenario)
    for lock in locks:
        check_lock(setup, lock)
    tuner = Tuner(
        setup, Band(target, within, length), locks, _bots(scenario, bots), seed, seconds, games, budget
    )
    with _workers(games, jobs) as workers:
        deque(tuner.run(workers), 0)
    return [
        Proposal(each.changes, each.score.win_rates(scenario), each.in_band, each.applied(scenario))
        for each in tuner.proposals
    ]
