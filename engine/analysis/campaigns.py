"""Whole campaigns between bots, played by the workers."""

import pickle
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from statistics import fmean
from typing import NamedTuple

from hexwright.engine.analysis.batches import MOST_FAILURES, Failure, Score
from hexwright.engine.analysis.compare import Comparison
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.study import Progress
from hexwright.engine.analysis.tally import FAILED, UNFINISHED
from hexwright.engine.analysis.trials import DEFAULT_BOTS, DEFAULT_SEED, MAX_GAMES, Bots
from hexwright.engine.bots.playing import play_on
from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.play.campaigns.choosing import bots_answer
from hexwright.engine.play.campaigns.forces import result_of
from hexwright.engine.play.campaigns.interludes import UNCOVERED, Interlude, seed_for
from hexwright.engine.play.campaigns.openings import game_of
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.engine.play.campaigns.standing import with_result
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.edits.embedding import with_rules_embedded

DEFAULT_RUNS = 1000
MAX_RUNS = 100_000


class Fought(NamedTuple):
    battle: str
    winner: int
    link: int = UNCOVERED
    """The number of the link that was then taken. Where the campaign ended with none, it is one past the last."""
    wipe_out: bool = False


class Run(NamedTuple):
    """One campaign."""

    winner: int
    """A side, or `DRAW`, `UNFINISHED` or `FAILED`."""
    battles: tuple[Fought, ...] = ()
    points: tuple[int, int] = (0, 0)
    failure: str = ""


def play_run(plan: Plan, seed: int, bots: Bots = DEFAULT_BOTS) -> Run:
    standing, links, wipe_outs = plan.start, list[int](), set[int]()
    while True:
        interlude = Interlude(plan, standing, seed, telling=False)
        bots_answer(interlude, bots, seed)
        if interlude.faults:
            raise BrokenRule(interlude.faults[0])
        standing, links = interlude.standing, links + interlude.links
        outcome, ending = None, interlude.ending
        if not ending:
            game = game_of(
                plan.fixtures[interlude.battle],
                interlude.game,
                seed_for(seed, "battle", len(standing.results)),
            )
            outcome = play_on(
                game, {side.id: bot for side, bot in zip(game.setup.sides, bots, strict=True)}
            ).outcome()
        if not (outcome and outcome.finished):
            steps = enumerate(zip(standing.results, links, strict=True))
            battles = tuple(Fought(it.battle, it.winner, link, n in wipe_outs) for n, (it, link) in steps)
            if ending and ending.finished:
                return Run(ending.winner, battles, ending.points)
            return Run(UNFINISHED, (*battles, *[Fought(interlude.battle, UNFINISHED)] * (not ending)))
        wipe_outs |= {len(standing.results)} if outcome == game.wiped_out() else set()
        standing = with_result(plan.campaign, standing, result_of(plan, standing, interlude.battle, game))


@lru_cache(maxsize=2)
def _unpacked(parcel: bytes) -> tuple[Plan, Bots]:
    campaign, scenarios, bots = pickle.loads(parcel)
    return Plan(campaign, scenarios), bots


def play_runs(parcel: bytes, seeds: range) -> tuple[list[Run], float]:
    """A worker's job, with the seconds that it took. A campaign that raises is noted, and the rest are played."""
    (plan, bots), started, runs = _unpacked(parcel), time.perf_counter(), []
    for seed in seeds:
        try:
            runs.append(play_run(plan, seed, bots))
        except Exception as error:
            cause = str(error) if isinstance(error, HexwrightError) else f"{type(error).__name__}: {error}"
            runs.append(Run(FAILED, failure=cause))
    return runs, time.perf_counter() - started


class Simulation:
    """The runs of one campaign so far, always the first ones and in order. It can be run again for more."""

    def __init__(self, plan: Plan, bots: Bots = DEFAULT_BOTS, seed: int = DEFAULT_SEED) -> None:
        """Get the `plan` from `campaigns.checks.prepare`, which refuses a campaign with errors."""
        self.plan, self.bots, self.seed = plan, bots, seed
        self.runs: list[Run] = []
        self.seconds = 0.0

    def __len__(self) -> int:
        return len(self.runs)

    def run(self, workers: Workers, runs: int) -> Iterator[Progress]:
        """It yields a few times a second, until it is done or `workers.stop` is set."""
        return (Progress("Playing", len(self), runs) for _ in workers.fill({self: runs}))

    @cached_property
    def _parcel(self) -> bytes:
        scenarios = {id_: with_rules_embedded(each) for id_, each in self.plan.scenarios.items()}
        return pickle.dumps((self.plan.campaign, scenarios, self.bots))

    def job(self, first: int, count: int) -> Callable[[], tuple[list[Run], float]]:
        start = self.seed * MAX_GAMES + first
        return partial(play_runs, self._parcel, range(start, start + count))

    def add(self, chunk: tuple[list[Run], float]) -> None:
        self.runs += chunk[0]
        self.seconds += chunk[1]

    def winners(self) -> list[int]:
        return [run.winner for run in self.runs]

    def lengths(self) -> list[int]:
        """In battles."""
        return [len(run.battles) for run in self.runs]

    @property
    def mean_rounds(self) -> float:
        """A campaign's rounds are its battles."""
        return fmean([len(run.battles) for run in self.runs if run.winner > UNFINISHED] or [0])

    @property
    def score(self) -> Score:
        return Score.of(Counter(self.winners()))

    @property
    def failures(self) -> list[Failure]:
        runs = enumerate(self.runs)
        return [Failure(n, self.seed * MAX_GAMES + n, run.failure) for n, run in runs if run.failure][
            :MOST_FAILURES
        ]


def sides_in(first: Plan, second: Plan) -> tuple[int, int]:
    """Where each side of the first campaign is in the second: by its id, or else by its order."""
    ours, theirs = first.campaign.sides, second.campaign.sides
    return (1, 0) if any(ours[n].id == theirs[1 - n].id for n in (0, 1)) else (0, 1)


def comparison(first: Simulation, second: Simulation) -> Comparison:
    """Give them the same seed. For its words, call `verdict(titles, "campaign")`."""
    one, other = first.plan.campaign.sides
    return Comparison.between(first, second, (one.title, other.title), sides_in(first.plan, second.plan))
