"""The search for the fewest changes that bring a scenario into a band of win rates.

Plans of one change are raced first: all play a few games, and only the promising go on to more. If none will
do, the best of them each get one change more, and so on. Whatever wins a race has been lucky as well as good,
so a proposal's figure always comes from seeds that the search never saw.
"""

import math
import time
from collections.abc import Collection, Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from hexwright.engine.analysis import naming
from hexwright.engine.analysis.batches import Batch, Score
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.levers import Lever, levers
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.stats import mean, percent, with_span
from hexwright.engine.analysis.study import Progress
from hexwright.engine.analysis.trials import DEFAULT_BOTS, DEFAULT_SEED, MAX_GAMES, Bots, Trial
from hexwright.engine.analysis.verdicts import FAIR
from hexwright.engine.base.words import does
from hexwright.engine.checks import validate
from hexwright.engine.core.setup import Setup
from hexwright.schema.model.scenario import Scenario

DEFAULT_SECONDS = 160
CONFIRMING_GAMES = 1000
MOST_CHANGES = 8

_HEATS = ((0.06, 99), (0.12, 8), (0.24, 5), (0.48, 3))
"""For each stage of a race: its games as a share of a confirmation's, and how many plans it takes."""
_WANTED = 3
_GROWN = 8
_FEWEST_GAMES = 4
_TELLING_GAMES = 12
_FEWEST_CONFIRMING = 50
_SEARCHING = 0.75
"""The share of the time after which only confirming is done."""
_STEP = 0.2
"""The share of the time that one race, or one confirmation, may take."""

Plan = tuple[Lever, ...]


class Band(NamedTuple):
    """For the scenario's first side, with a draw as half a win."""

    target: float = 0.5
    within: float = FAIR

    def miss(self, score: Score) -> float:
        return abs(score.share(0).value - self.target) if score.finished else 1

    def holds(self, score: Score) -> bool:
        return self.miss(score) <= self.within + 1e-9

    def holds_firmly(self, score: Score) -> bool:
        """So far inside that other seeds will most likely agree."""
        return self.miss(score) <= max(self.within / 2, self.within - score.share(0).margin / 2) + 1e-9

    def __str__(self) -> str:
        low, high = max(0, self.target - self.within), min(1, self.target + self.within)
        return f"{100 * low:.3g}–{100 * high:.3g}%"


EVEN = Band()


@dataclass(frozen=True)
class Proposal:
    plan: Plan
    changes: list[str]
    score: Score
    """The result on seeds that the search did not use."""
    in_band: bool
    firm: bool
    """Whether it is so far inside the band that other seeds will most likely agree."""

    def headline(self, side: str) -> str:
        rate = f"{with_span(self.score.win_rate(0))} of {self.score.finished:,} fresh games"
        edge = ", near the edge of the band," * (self.in_band and not self.firm)
        return f"{does(side, 'win')} {rate}{edge} if:"

    def applied(self, scenario: Scenario) -> Scenario:
        return _applied(self.plan, scenario)


class Standing(NamedTuple):
    """The tuning's progress and its proposals so far."""

    progress: Progress
    proposals: list[Proposal]
    """The best first."""
    seconds_left: float
    """At most."""


def _applied(plan: Plan, scenario: Scenario) -> Scenario:
    for lever in plan:
        scenario = lever.pull(scenario)
    return scenario


def _odds(score: Score) -> float:
    """Log odds, on which the effects of separate changes roughly add up."""
    half = score.draws / 2 + 1
    return math.log((score.wins[0] + half) / (score.wins[1] + half))


class Tuner:
    def __init__(
        self,
        setup: Setup,
        band: Band = EVEN,
        locks: Collection[str] = (),
        bots: Bots = DEFAULT_BOTS,
        seed: int = DEFAULT_SEED,
        seconds: float = DEFAULT_SECONDS,
        games: int = CONFIRMING_GAMES,
        before: Batch | None = None,
    ) -> None:
        """`games` confirm each proposal, and size the races. Fewer are played if `seconds` is too short.

        `before` has any games of the scenario as it is that these bots have played from this seed already.
        """
        self.setup, self.band = setup, band
        self._trial = Trial(setup.scenario, bots, seed)
        self.before = Batch(self._trial) if before is None else before
        self.stopped = False
        self.played = 0
        self.levers: list[Lever] = []
        self._locks = (*setup.scenario.locks, *locks)
        self._seconds, self._games = seconds, games
        self._tried: dict[Plan, Batch] = {}
        self._known = {setup.scenario}
        self._confirmed: dict[Plan, tuple[Batch, list[str]]] = {}
        self._measured = False
        self._started = 0.0
        self._pace = 0.0
        """Seconds for each game, with all workers running."""

    @property
    def proposals(self) -> list[Proposal]:
        """The proposals in the band, the safest and smallest first. With none, the nearest one."""
        band, enough = self.band, min(_FEWEST_CONFIRMING, self._games // 2)
        found = [
            Proposal(plan, words, batch.score, band.holds(batch.score), band.holds_firmly(batch.score))
            for plan, (batch, words) in self._confirmed.items()
            if len(batch) >= enough and self._is_sound(batch.score)
        ]
        found.sort(key=lambda p: (not p.firm, len(p.plan) * p.in_band, band.miss(p.score)))
        nearer = [each for each in found if band.miss(each.score) < band.miss(self.before.score)]
        return [each for each in found if each.in_band][:_WANTED] or nearer[:1]

    @property
    def _is_settled(self) -> bool:
        return any(proposal.firm for proposal in self.proposals)

    @property
    def verdict(self) -> str:
        score, name = self.before.score, self.setup.sides[0].title
        if self.stopped and not self._measured:
            return "Stopped before it was clear whether anything needs changing."
        if not score.finished:
            return "No game finished, so there is nothing to tune by."
        now = f"{does(name, 'win')} {percent(score.win_rate(0).value)} of {naming.games(score.finished)}"
        if score.draws:
            now += f" ({percent(score.share(0).value)} with draws as half)"
        if self.band.holds(score):
            return f"{now}, which is within {self.band} already."
        if proposals := self.proposals:
            if proposals[0].in_band:
                return f"{now}. {'Each of these' if proposals[1:] else 'This'} brings that into {self.band}."
            tried = "tried before the stop" if self.stopped else "tried"
            hint = " Unlocking more may help." * bool(self._locks and not self.stopped)
            return f"{now}. Nothing that was {tried} brings that into {self.band}; this comes nearest.{hint}"
        if self.stopped:
            return f"{now}. Stopped before any change was confirmed."
        return f"{now}. {'No change that was tried helps' if self.levers else 'Every change is locked'}."

    def run(self, workers: Workers) -> Iterator[Standing]:
        self._started = time.monotonic()
        yield from self._measure(workers)
        self._measured = not workers.stop.is_set()
        if self.before.score.finished and not self.band.holds(self.before.score):
            yield from self._search(workers)
        self.stopped = workers.stop.is_set()

    def _search(self, workers: Workers) -> Iterator[Standing]:
        plans = self._enter((lever,) for lever in self.levers)
        while plans and self._has_time(workers, _SEARCHING):
            for plan in (yield from self._race(workers, plans)):
                if self._has_time(workers, _SEARCHING):
                    yield from self._confirm(workers, plan, _STEP)
            if self._is_settled or len(plans[0]) == MOST_CHANGES:
                break
            plans = self._enter(self._grown(plans), _GROWN)
        if not self._is_settled:
            for plan in [plan for plan in self._ranked(self._tried) if plan not in self._confirmed][:1]:
                yield from self._confirm(workers, plan, _STEP)
        # Whatever time is left goes to the proposal that will be used, if it was cut short.
        for proposal in self.proposals[:1]:
            yield from self._confirm(workers, proposal.plan, 1)

    def _has_time(self, workers: Workers, share: float) -> bool:
        return not workers.stop.is_set() and time.monotonic() < self._started + share * self._seconds

    def _affordable(self, share: float, cost: float = 1) -> float:
        """The games of a confirmation, or fewer if `cost` times as many would take more than a share of the time."""
        return min(self._games, share * self._seconds / (cost * self._pace)) if self._pace else self._games

    def _play(
        self, workers: Workers, doing: str, batches: list[Batch], games: float, until: float
    ) -> Iterator[Standing]:
        count, had = max(_FEWEST_GAMES, round(games)), sum(map(len, batches))
        played, started = self.played, time.monotonic()
        for _ in workers.fill(dict.fromkeys(batches, count), self._started + until * self._seconds):
            done = sum(map(len, batches))
            self.played = played + done - had
            left = max(0, self._started + self._seconds - time.monotonic())
            yield Standing(Progress(doing, done, max(1, done, count * len(batches))), self.proposals, left)
        # The first games of all are slow, since the workers are still loading.
        if played and self.played - played >= 4 * workers.jobs:
            self._pace = (time.monotonic() - started) / (self.played - played)

    def _measure(self, workers: Workers) -> Iterator[Standing]:
        """Learn how far off the scenario is, with more games the nearer it is to the band's edge."""
        doing, before = "Playing it as it is", self.before
        yield from self._play(workers, doing, [before], self._games / 40, _SEARCHING)
        yield from self._play(workers, doing, [before], self._games / 4, _STEP / 2)
        if self.band.miss(before.score) - self.band.within < before.score.share(0).margin:
            yield from self._play(workers, doing, [before], self._games, _STEP)
        if len(before) and not self._pace:
            self._pace = before.seconds / len(before) / workers.jobs
        helping = int(before.score.share(0).value > self.band.target)
        self.levers = levers(self.setup, helping, self._locks)

    def _enter(self, plans: Iterable[Plan], most: int = 99) -> list[Plan]:
        """The first of the plans that give a scenario not yet tried."""
        entered: list[Plan] = []
        for plan in plans:
            scenario = _applied(plan, self.setup.scenario)
            if scenario not in self._known:
                self._known.add(scenario)
                self._tried[plan] = Batch(replace(self._trial, scenario=scenario))
                entered.append(plan)
            if len(entered) == most:
                break
        return entered

    def _ranked(self, plans: Iterable[Plan]) -> list[Plan]:
        """Nearest the target first. Where one side wins every game, the narrower its wins the better."""

        def distance(plan: Plan) -> tuple[float, float]:
            batch = self._tried[plan]
            return self.band.miss(batch.score), abs(mean(batch.spread(lambda result: result.margin)))

        return sorted((plan for plan in plans if self._is_sound(self._tried[plan].score)), key=distance)

    def _is_sound(self, score: Score) -> bool:
        """A change must not even things out by breaking games, or by keeping them from ending."""
        before = self.before.score
        return score.finished >= (before.finished / before.games - 0.1) * score.games > 0

    def _race(self, workers: Workers, plans: list[Plan]) -> Generator[Standing, None, list[Plan]]:
        doing = f"Trying {'single changes' if len(plans[0]) == 1 else f'{len(plans[0])} changes together'}"
        games = self._affordable(
            _STEP, math.fsum(share * min(room, len(plans)) for share, room in _HEATS) * 0.6
        )
        if games < self._games and _HEATS[0][0] * games < _TELLING_GAMES:
            # Short of time, a fair trial of the most usual changes tells more than a glance at them all.
            plans = plans[: max(_WANTED, round(len(plans) * _HEATS[0][0] * games / _TELLING_GAMES))]
            games = min(self._games, _TELLING_GAMES / _HEATS[0][0])
        for share, room in _HEATS:
            batches = [self._tried[plan] for plan in plans[:room]]
            yield from self._play(workers, doing, batches, share * games, _SEARCHING)
            plans = [
                plan for plan in self._ranked(plans[:room]) if self._may_hold(self._tried[plan].score, 0.6)
            ]
        return [plan for plan in plans if self._may_hold(self._tried[plan].score, 0.2)][:_WANTED]

    def _may_hold(self, score: Score, doubt: float) -> bool:
        return self.band.miss(score) <= self.band.within + doubt * score.share(0).margin

    def _grown(self, plans: list[Plan]) -> list[Plan]:
        """The best plans that fall short, each with one change more: first those likeliest to hit the target."""
        start = _odds(self.before.score)
        target = math.log(self.band.target / (1 - self.band.target))
        way = math.copysign(1, target - start)

        def effect(lever: Lever) -> float:
            batch = self._tried.get((lever,))
            seen = way * (_odds(batch.score) - start) if batch and self._is_sound(batch.score) else -1
            return way * (max(seen, 0.05) if lever.sure else seen)

        def miss(plan: Plan) -> float:
            return abs(_odds(self._tried[plan[:-1]].score) + effect(plan[-1]) - target)

        ranked = self._ranked(plans)
        short = [plan for plan in ranked if way * (target - _odds(self._tried[plan].score)) > 0]
        helpful = [lever for lever in self.levers if way * effect(lever) > 0]
        return sorted(((*plan, lever) for plan in short[:3] for lever in helpful), key=miss)

    def _confirm(self, workers: Workers, plan: Plan, share: float) -> Iterator[Standing]:
        """A quarter of the games are enough to give up a plan that is plainly outside the band."""
        trial = self._tried[plan].trial
        if plan not in self._confirmed:
            if self._spoils(trial.scenario):
                return
            fresh = Batch(replace(trial, offset=MAX_GAMES // 2))
            self._confirmed[plan] = fresh, changes(self.setup.scenario, trial.scenario)
        batch = self._confirmed[plan][0]
        games = max(self._affordable(share), min(self._games, _FEWEST_CONFIRMING))
        for count in (games / 4, games / 2, games):
            if share == 1 or len(batch) < _FEWEST_CONFIRMING or self._may_hold(batch.score, 0.6):
                yield from self._play(workers, "Confirming on fresh seeds", [batch], count, 1)

    def _spoils(self, scenario: Scenario) -> bool:
        """Whether it has a kind of problem that the original has not, such as a target out of reach."""
        had, has = (
            {p.code for p in validate(each) if p.severity != "note"}
            for each in (self.setup.scenario, scenario)
        )
        return bool(has - had)
