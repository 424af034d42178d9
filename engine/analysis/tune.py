"""The search for the fewest changes that bring a scenario into a band of win rates.

Plans of one change are raced first: all play a few games, and only the promising go on to more. If none will
do, the best of them each get one change more, and so on. Whatever wins a race has been lucky as well as good,
so a proposal's figure always comes from seeds that the search never saw.

The search is paced by a count of games. Unless it is given a time limit, it never looks at a clock.
"""

import math
import time
from collections.abc import Collection, Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from hexwright.engine.analysis import naming
from hexwright.engine.analysis.batches import Batch, Score
from hexwright.engine.analysis.budget import default_budget
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.levers import Lever, levers, levers_both_ways, pulled
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.stats import Estimate, mean, mean_within, percent, with_span
from hexwright.engine.analysis.study import Progress
from hexwright.engine.analysis.trials import DEFAULT_BOTS, DEFAULT_SEED, MAX_GAMES, Bots, Trial
from hexwright.engine.analysis.verdicts import FAIR, breakdowns
from hexwright.engine.base.words import does, plural
from hexwright.engine.checks import validate
from hexwright.engine.core.setup import Setup
from hexwright.schema.model.scenario import Scenario

DEFAULT_SECONDS = math.inf
CONFIRMING_GAMES = 1000
MOST_CHANGES = 8

_HEATS = ((0.06, 99), (0.12, 8), (0.24, 5), (0.48, 3))
"""For each stage of a race: its games as a share of a confirmation's, and how many plans it takes."""
_WANTED = 3
_GROWN = 8
_FEWEST_GAMES = 4
_TELLING_GAMES = 12
_FEWEST_CONFIRMING = 50
_LEAST_EFFECT = 0.25
"""What a change that surely helps is taken to do at least, in half widths of the band."""
_SEARCHING = 0.75
"""The share of the budget after which only confirming is done."""
_STEP = 0.2
"""The share of the budget that one race, or one confirmation, may take."""

Plan = tuple[Lever, ...]


class Measured(NamedTuple):
    score: Score
    rounds: Estimate

    @classmethod
    def of(cls, batch: Batch) -> "Measured":
        return cls(batch.score, mean_within(batch.spread(lambda result: result.rounds)))


class Band(NamedTuple):
    """For the scenario's first side, with a draw as half a win."""

    target: float = 0.5
    within: float = FAIR
    rounds: float | None = None
    """The mean length to aim for too."""

    @property
    def slack(self) -> float:
        """How many rounds from that length is near enough."""
        return max(0.5, (self.rounds or 0) / 10)

    def _misses(self, found: Measured) -> list[tuple[float, float]]:
        """For each aim, how far off it is and how far that may be out. 1 is the edge of the band."""
        share = found.score.share(0)
        aims = [(share, self.target, self.within or 1e-9)]
        aims += [(found.rounds, self.rounds, self.slack)] if self.rounds else []
        return [(abs(it.value - aim) / room, it.margin / room) for it, aim, room in aims]

    def miss(self, found: Measured) -> float:
        return math.fsum(miss * miss for miss, _ in self._misses(found)) if found.score.finished else math.inf

    def holds(self, found: Measured, doubt: float = 0) -> bool:
        """`doubt` is the share of each interval's half that may lie between the figure and the band."""
        is_near = all(miss <= 1 + doubt * margin + 1e-9 for miss, margin in self._misses(found))
        return bool(found.score.finished) and is_near

    def holds_firmly(self, found: Measured) -> bool:
        """So far inside that other seeds will most likely agree."""
        return all(miss <= max(0.5, 1 - margin / 2) + 1e-9 for miss, margin in self._misses(found))

    def words(self, round_name: str) -> str:
        low, high = max(0, self.target - self.within), min(1, self.target + self.within)
        rates = f"{100 * low:.3g}–{100 * high:.3g}%"
        if not self.rounds:
            return rates
        return (
            f"{rates} and {self.rounds - self.slack:.3g}–{self.rounds + self.slack:.3g} {plural(round_name)}"
        )


EVEN = Band()


@dataclass(frozen=True)
class Proposal:
    plan: Plan
    changes: list[str]
    found: Measured
    """On seeds that the search did not use."""
    in_band: bool
    firm: bool
    """Whether it is so far inside the band that other seeds will most likely agree."""
    length: str = ""
    """In words, where a length is aimed at."""

    @property
    def score(self) -> Score:
        return self.found.score

    def headline(self, side: str) -> str:
        rate = f"{with_span(self.score.win_rate(0))} of {self.score.finished:,} fresh games{self.length}"
        edge = ", near the edge of the band," * (self.in_band and not self.firm)
        return f"{does(side, 'win')} {rate}{edge} if:"

    def applied(self, scenario: Scenario) -> Scenario:
        return pulled(self.plan, scenario)


class Standing(NamedTuple):
    """The tuning's progress and its proposals so far."""

    progress: Progress
    proposals: list[Proposal]
    """The best first."""


def _log_odds(wins: float, losses: float) -> float:
    """On this scale separate changes roughly add up. It is rounded, since machines differ in the last digit."""
    return round(math.log(wins / losses), 9)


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
        budget: int | None = None,
    ) -> None:
        """`games` confirm each proposal, and size the races. Fewer are played where all would pass the `budget`.

        With `seconds` and no budget, time alone limits the search.
        """
        self.setup, self.band = setup, band
        self._trial = Trial(setup.scenario, bots, seed)
        self.before = Batch(self._trial)
        self.stopped = False
        self.played = 0
        self.budget = budget or (default_budget(setup, bots) if seconds == math.inf else None)
        self.levers: list[Lever] = []
        self._locks = (*setup.scenario.locks, *locks)
        self._seconds, self._games = seconds, games
        self._allowed: float = self.budget or math.inf
        """The budget, or as many games as the time limit is expected to allow."""
        self._tried: dict[Plan, Batch] = {}
        self._known = {setup.scenario}
        self._confirmed: dict[Plan, tuple[Batch, list[str]]] = {}
        self._measured = False
        self._started = 0.0

    def _length(self, found: Measured) -> str:
        rounds = f"{found.rounds.value:.1f} {plural(self.setup.command.round_name)}"
        return f", which take {rounds} on average" if self.band.rounds else ""

    @property
    def proposals(self) -> list[Proposal]:
        """The proposals in the band, the safest and smallest first. With none, the nearest one."""
        band, enough = self.band, min(_FEWEST_CONFIRMING, self._games // 2, self._allowed / 8)
        found = [
            Proposal(plan, words, it, band.holds(it), band.holds_firmly(it), self._length(it))
            for plan, (batch, words) in self._confirmed.items()
            if len(batch) >= enough and self._is_sound((it := Measured.of(batch)).score)
        ]
        found.sort(key=lambda p: (not p.firm, len(p.plan) * p.in_band, band.miss(p.found)))
        nearer = [each for each in found if band.miss(each.found) < band.miss(Measured.of(self.before))]
        return [each for each in found if each.in_band][:_WANTED] or nearer[:1]

    @property
    def batches(self) -> list[Batch]:
        return [self.before, *self._tried.values(), *(batch for batch, _ in self._confirmed.values())]

    @property
    def is_needless(self) -> bool:
        return self.band.holds(Measured.of(self.before))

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
        now, band = (
            now + self._length(Measured.of(self.before)),
            self.band.words(self.setup.command.round_name),
        )
        if broken := breakdowns(score):
            now = f"Unsure: {broken} {now}"
        if self.is_needless:
            return f"{now}. That is within {band} already."
        if proposals := self.proposals:
            if proposals[0].in_band:
                return f"{now}. {'Each of these' if proposals[1:] else 'This'} brings that into {band}."
            tried = "tried before the stop" if self.stopped else "tried"
            hint = " Unlocking more may help." * bool(self._locks and not self.stopped)
            return f"{now}. Nothing that was {tried} brings that into {band}; this comes nearest.{hint}"
        if self.stopped:
            return f"{now}. Stopped before any change was confirmed."
        return f"{now}. {'No change that was tried helps' if self.levers else 'Every change is locked'}."

    def run(self, workers: Workers) -> Iterator[Standing]:
        self._started = time.monotonic()
        yield from self._measure(workers)
        self._measured = not workers.stop.is_set()
        if self.before.score.finished and not self.is_needless:
            yield from self._search(workers)
        self.stopped = workers.stop.is_set()

    def _search(self, workers: Workers) -> Iterator[Standing]:
        plans = self._enter((lever,) for lever in self.levers)
        while plans and self._may_search(workers):
            for plan in (yield from self._race(workers, plans)):
                if self._may_search(workers):
                    yield from self._confirm(workers, plan, _STEP)
            if self._is_settled or len(plans[0]) == MOST_CHANGES:
                break
            plans = self._enter(self._grown(plans), _GROWN)
        if not self._is_settled:
            for plan in [plan for plan in self._ranked(self._tried) if plan not in self._confirmed][:1]:
                yield from self._confirm(workers, plan, _STEP)
        # Whatever is left goes to the proposal that will be used, if it was cut short.
        for proposal in self.proposals[:1]:
            yield from self._confirm(workers, proposal.plan, 1)

    def _may_search(self, workers: Workers) -> bool:
        is_late = time.monotonic() > self._started + _SEARCHING * self._seconds
        return (
            not (workers.stop.is_set() or is_late)
            and self.played + _GROWN * _FEWEST_GAMES / 2 < _SEARCHING * self._allowed
        )

    def _affordable(self, share: float, cost: float = 1) -> float:
        """The games of a confirmation, or fewer if `cost` times as many would pass a share of the budget."""
        return min(self._games, share * self._allowed / cost)

    def _play(
        self, workers: Workers, doing: str, batches: list[Batch], games: float, until: float
    ) -> Iterator[Standing]:
        """Bring each batch up to so many games, or as near as can be within a share of the budget."""
        count, had, played = max(_FEWEST_GAMES, round(games)), sum(map(len, batches)), self.played
        while count and played + sum(max(0, count - len(batch)) for batch in batches) > until * self._allowed:
            count -= 1
        started = time.monotonic()
        for _ in workers.fill(dict.fromkeys(batches, count), self._started + until * self._seconds):
            done = sum(map(len, batches))
            self.played = played + done - had
            yield Standing(Progress(doing, done, max(1, done, count * len(batches))), self.proposals)
        # The first games of all are slow, since the workers are still loading.
        if self._seconds < math.inf and played and self.played - played >= 4 * workers.jobs:
            now = time.monotonic()
            to_come = (
                (self._started + self._seconds - now) * (self.played - played) / max(1e-3, now - started)
            )
            self._allowed = min(self.budget or math.inf, self.played + max(0, to_come))

    def _measure(self, workers: Workers) -> Iterator[Standing]:
        """Learn how far off the scenario is, with more games the nearer it is to the band's edge."""
        doing, before = "Playing it as it is", self.before
        yield from self._play(workers, doing, [before], self._games / 40, _STEP)
        yield from self._play(workers, doing, [before], self._games / 4, _STEP / 2)
        if self.band.holds(Measured.of(before), doubt=1):
            yield from self._play(workers, doing, [before], self._games, _STEP)
        if self.is_needless:
            yield from self._play(workers, doing, [before], self._games, _SEARCHING / 2)
        helping = int(before.score.share(0).value > self.band.target)
        self.levers = (levers_both_ways if self.band.rounds else levers)(self.setup, helping, self._locks)

    def _enter(self, plans: Iterable[Plan], most: int = 99) -> list[Plan]:
        """The first of the plans that give a scenario not yet tried."""
        entered: list[Plan] = []
        for plan in plans:
            scenario = pulled(plan, self.setup.scenario)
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
            return self.band.miss(Measured.of(batch)), abs(mean(batch.spread(lambda result: result.margin)))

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
            # On a small budget, a fair trial of the most usual changes tells more than a glance at them all.
            plans = plans[: max(_WANTED, round(len(plans) * _HEATS[0][0] * games / _TELLING_GAMES))]
            games = min(self._games, _TELLING_GAMES / _HEATS[0][0])
        for share, room in _HEATS:
            batches = [self._tried[plan] for plan in plans[:room]]
            yield from self._play(workers, doing, batches, share * games, _SEARCHING)
            plans = [plan for plan in self._ranked(plans[:room]) if self._may_hold(self._tried[plan], 0.6)]
        return [plan for plan in plans if self._may_hold(self._tried[plan], 0.2)][:_WANTED]

    def _may_hold(self, batch: Batch, doubt: float) -> bool:
        return self.band.holds(Measured.of(batch), doubt)

    def _offset(self, batch: Batch) -> complex:
        """From the aim, in half widths of the band. The win rate is the real part, and the length the other."""
        (score, rounds), band = Measured.of(batch), self.band
        half, width = score.draws / 2 + 1, max(0.01, band.within) / (band.target * (1 - band.target))
        odds = _log_odds(score.wins[0] + half, score.wins[1] + half) - _log_odds(band.target, 1 - band.target)
        return complex(odds / width, (rounds.value - band.rounds) / band.slack if band.rounds else 0)

    def _grown(self, plans: list[Plan]) -> list[Plan]:
        """The best plans that fall short, each with one change more: first those likeliest to hit the target."""
        start = self._offset(self.before)
        way = -math.copysign(1, start.real)

        def effect(lever: Lever) -> complex:
            batch = self._tried.get((lever,))
            seen = self._offset(batch) - start if batch and self._is_sound(batch.score) else 0j
            return complex(way * max(way * seen.real, _LEAST_EFFECT), seen.imag) if lever.sure else seen

        effects, grown = {lever: effect(lever) for lever in self.levers}, list[dict[Plan, float]]()
        for plan in self._ranked(plans):
            off = self._offset(self._tried[plan])
            helpful = [lever for lever, by in effects.items() if (by * off.conjugate()).real < 0]
            if helpful and len(grown) < _WANTED:
                grown.append({(*plan, lever): round(abs(off + effects[lever]), 6) for lever in helpful})
        misses = {plan: miss for each in grown for plan, miss in each.items()}
        return sorted(misses, key=misses.__getitem__)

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
            if share == 1 or len(batch) < _FEWEST_CONFIRMING or self._may_hold(batch, 0.6):
                yield from self._play(workers, "Confirming on fresh seeds", [batch], count, 1)

    def _spoils(self, scenario: Scenario) -> bool:
        """Whether it has a kind of problem that the original has not, such as a target out of reach."""
        had, has = (
            {p.code for p in validate(each) if p.severity != "note"}
            for each in (self.setup.scenario, scenario)
        )
        return bool(has - had)
