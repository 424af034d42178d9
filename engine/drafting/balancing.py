"""The search for terms on which a drafted battle is even.

The terms are laid out as a series, each one step more in a side's favour than the last, and the series is
bisected. Terms that are plainly uneven are given up after a few games. If one step jumps over the even band,
the search starts again from beside it, without the term that made the jump.

It is paced by a count of games, so it gives the same result on every machine.
"""

import math
from collections.abc import Collection, Generator, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.analysis.batches import Batch, Score
from hexwright.engine.analysis.budget import game_cost
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.stats import Estimate, rate
from hexwright.engine.analysis.study import Progress
from hexwright.engine.analysis.tally import Ending
from hexwright.engine.analysis.trials import DEFAULT_SEED, MAX_GAMES, Trial
from hexwright.engine.core.setup import Setup
from hexwright.engine.drafting.terms import Term, Terms, Values
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.model.features import has_squads

EVEN = 0.1
"""How far from 50% a draft may be and still be called even."""
_AIM = 0.045
_WORK = 110_000
"""In the units of `game_cost`."""
_FEWEST_GAMES, _MOST_GAMES = 300, 3000
_FIRST_GAMES, _MOST_CONFIRMING = 16, 300
_MOST_WIPE_OUTS = 0.3
_LONG = 80
_STEP = 0.3
"""About what a step changes the log of the odds by."""


class Outcome(NamedTuple):
    values: Values
    score: Score
    """On seeds that the search did not use."""
    share: Estimate
    """The attacker's."""
    batch: Batch

    @property
    def is_even(self) -> bool:
        return bool(self.score.finished) and abs(round(100 * self.share.value) - 50) <= 100 * EVEN


def _cost(setup: Setup) -> float:
    """`game_cost` takes a battle of command points to be a long one, but a draft has a clock."""
    is_cut_short = not (setup.command.uses_cards or has_squads(setup.rules))
    return game_cost(setup) * ((setup.victory.last_round() or _LONG) / _LONG if is_cut_short else 1)


def series(start: Values, terms: Sequence[Term], way: int) -> list[Values]:
    """From some terms to those that most help the attacker (`way` 1) or the defender (-1)."""
    found = [start]
    while True:
        last = found[-1]
        steps = {term: last[term.id] + way * term.helps for term in terms}
        costs = {
            term: term.cost * ((value - term.usual) ** 2 - (last[term.id] - term.usual) ** 2 + 1) / 2
            for term, value in steps.items()
            if term.low <= value <= term.high
        }
        if not costs:
            return found
        term = min(costs, key=costs.__getitem__)
        found.append({**last, term.id: steps[term]})


class _Tried:
    def __init__(self, values: Values, trial: Trial, attacker: int) -> None:
        self.values, self._attacker = values, attacker
        self.searched, self.fresh = Batch(trial), Batch(replace(trial, offset=MAX_GAMES // 2))

    @property
    def games(self) -> int:
        return len(self.searched) + len(self.fresh)

    @property
    def share(self) -> Estimate:
        scores = (self.searched.score, self.fresh.score)
        return rate(
            sum(it.wins[self._attacker] + it.draws / 2 for it in scores), sum(it.finished for it in scores)
        )

    @property
    def lead(self) -> float:
        return self.share.value - 0.5

    @property
    def wipe_outs(self) -> float:
        endings = (batch.spread(lambda result: result.ending) for batch in (self.searched, self.fresh))
        return sum(each[Ending.WIPE_OUT] for each in endings) / (self.games or 1)

    @property
    def log_odds(self) -> float:
        """It is rounded, since machines differ in the last digit."""
        wins = self.share.value * self.games
        return round(math.log((wins + 0.5) / (self.games - wins + 0.5)), 6)


class Balancer:
    def __init__(
        self,
        terms: Terms,
        attacker: str,
        start: Values | None = None,
        kept: Collection[str] = (),
        seed: int = DEFAULT_SEED,
        budget: int | None = None,
    ) -> None:
        """`kept` are the ids of terms that stay as they are in `start`."""
        self._terms, self._start, self._seed = terms, {**terms.usual, **(start or {})}, seed
        self._free = [term for term in terms.all if term.id not in kept]
        setup = assemble(terms.applied(self._start))
        self._attacker = setup.side_numbers[attacker]
        self.budget = budget or max(_FEWEST_GAMES, min(_MOST_GAMES, round(_WORK / _cost(setup))))
        self._confirming = max(1, min(_MOST_CONFIRMING, self.budget // 4))
        self._tried: dict[tuple[int, ...], _Tried] = {}
        self._even: _Tried | None = None

    @property
    def played(self) -> int:
        return sum(it.games for it in self._tried.values())

    @property
    def _best(self) -> _Tried | None:
        tried = (it for it in reversed(self._tried.values()) if it.games)
        return self._even or min(tried, key=lambda it: abs(it.lead) + it.share.margin / 2, default=None)

    @property
    def outcome(self) -> Outcome | None:
        """The best so far."""
        if not (best := self._best):
            return None
        batch = best.fresh if len(best.fresh) >= min(len(best.searched), self._confirming) else best.searched
        return Outcome(best.values, batch.score, batch.score.share(self._attacker), batch)

    def run(self, workers: Workers) -> Iterator[Progress]:
        first = yield from self._measure(workers, self._start)
        yield from self._search(workers, first, self._free)
        if all(it.lead < 0 for it in self._tried.values()) and (best := self._best):
            # Time can be against a weak attacker, who takes an objective and then cannot keep it.
            clock = [term._replace(helps=-1) for term in self._free if term.id == "rounds"]
            yield from self._search(workers, best, clock)
        left = self._tried.copy()
        # While even terms lie somewhere between those tried, look again from the nearest.
        while left and len({it.lead > 0 for it in self._tried.values()}) > 1 and not self._is_over(workers):
            yield from self._search(
                workers, left.pop(min(left, key=lambda key: abs(left[key].lead))), self._free
            )
        yield from self._shorten(workers)
        if best := self._best:
            games = self._confirming if abs(best.lead) < 3 * EVEN else self._confirming // 4 + 1
            yield from self._play(workers, "Confirming on fresh seeds", best.fresh, games)

    def _shorten(self, workers: Workers) -> Iterator[Progress]:
        """Where the clock leaves time to wipe the enemy out, a shorter one may let the objectives decide."""
        clock = next((term for term in self._free if term.id == "rounds"), None)
        while (
            (even := self._even)
            and clock
            and even.wipe_outs > _MOST_WIPE_OUTS
            and even.values[clock.id] > clock.low
        ):
            self._even = None
            shorter = max(clock.low, even.values[clock.id] - max(1, even.values[clock.id] // 5))
            start = yield from self._measure(workers, {**even.values, clock.id: shorter})
            yield from self._search(workers, start, [term for term in self._free if term is not clock])
            if not self._even or self._even.wipe_outs >= even.wipe_outs:
                self._even = even
                break

    def _is_over(self, workers: Workers) -> bool:
        return bool(self._even) or workers.stop.is_set() or self.played + self._confirming >= self.budget

    def _play(self, workers: Workers, doing: str, batch: Batch, games: int) -> Iterator[Progress]:
        for _ in workers.fill({batch: min(games, len(batch) + self.budget - self.played)}):
            yield Progress(doing, self.played, self.budget)

    def _measure(self, workers: Workers, values: Values) -> Generator[Progress, None, _Tried]:
        """Play on for as long as the terms may be even."""
        trial = Trial(self._terms.applied(values), seed=self._seed)
        tried = self._tried.setdefault(tuple(values.values()), _Tried(values, trial, self._attacker))
        enough = self._confirming // 2 + 1
        games = min(_FIRST_GAMES, enough)
        while not self._is_over(workers) and len(tried.searched) < enough:
            yield from self._play(workers, "Trying terms", tried.searched, games)
            if abs(tried.lead) > max(_AIM + 0.01, 0.02 + 0.75 * tried.share.margin):
                return tried
            games = min(2 * games, enough)
        if len(tried.searched) >= enough and not (self._even or len(tried.fresh)):
            for games in (self._confirming // 2 + 1, self._confirming):
                yield from self._play(workers, "Confirming on fresh seeds", tried.fresh, games)
                if len(tried.fresh) < games or abs(tried.lead) > _AIM + 0.02 * (games < self._confirming):
                    return tried
            self._even = tried
        return tried

    def _search(self, workers: Workers, start: _Tried, terms: Sequence[Term]) -> Iterator[Progress]:
        line = series(start.values, terms, -1 if start.lead > 0 else 1)
        near, far, ends = 0, len(line), {0: start}
        while far - near > 1 and not self._is_over(workers):
            odds = abs(ends[near].log_odds)
            if far in ends:
                stride = (far - near) * odds / (odds + abs(ends[far].log_odds) + 1e-6)
            else:
                stride = max(odds / _STEP, near / 2)
            index = min(far - 1, near + max(1, round(stride)))
            ends[index] = yield from self._measure(workers, line[index])
            near, far = (index, far) if (ends[index].lead > 0) == (start.lead > 0) else (near, index)
        if far in ends:
            finer = [term for term in terms if line[near][term.id] == line[far][term.id]]
            for end in sorted((ends[near], ends[far]), key=lambda it: abs(it.lead)):
                if not self._is_over(workers):
                    yield from self._search(workers, end, finer)
