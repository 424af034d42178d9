"""A batch: the games of one trial that have been played so far, always the first ones and in order."""

import pickle
import time
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from hexwright.engine.analysis.faults import first_of
from hexwright.engine.analysis.stats import Estimate, mean, rate
from hexwright.engine.analysis.tally import DRAW, FAILED, UNFINISHED, Result, Tally
from hexwright.engine.analysis.trials import Trial, gameplay_of
from hexwright.engine.analysis.usage import Usage
from hexwright.engine.bots.playing import play_on
from hexwright.engine.core.actions import Event
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.model.scenario import Scenario

MOST_FAILURES = 20
"""Failed games whose seed and cause are kept. All are counted."""

_WIDTH = len(Result._fields)
_LARGEST = 2**31 - 1


class Failure(NamedTuple):
    game: int
    seed: int
    cause: str


class Chunk(NamedTuple):
    """A run of consecutive games, as a worker returns it."""

    results: list[Result]
    tally: Tally
    failures: list[Failure]
    seconds: float
    used: frozenset[KeyPath]
    trial_faults: dict[str, int]


class Score(NamedTuple):
    """Who won how often. Games that did not finish are in no rate."""

    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    unfinished: int = 0
    failed: int = 0

    @classmethod
    def of(cls, ends: Counter[int]) -> "Score":
        """From the number of games with each winner."""
        return cls((ends[0], ends[1]), ends[DRAW], ends[UNFINISHED], ends[FAILED])

    @property
    def finished(self) -> int:
        return sum(self.wins) + self.draws

    @property
    def games(self) -> int:
        return self.finished + self.unfinished + self.failed

    def win_rate(self, side: int) -> Estimate:
        return rate(self.wins[side], self.finished)

    def win_rates(self, scenario: Scenario) -> dict[str, Estimate]:
        """By each side's id."""
        return {side.id: self.win_rate(number) for number, side in enumerate(scenario.sides)}

    def share(self, side: int) -> Estimate:
        """The win rate with a draw as half a win, so that 50% is even however many draws there are."""
        return rate(self.wins[side] + self.draws / 2, self.finished)


class Batch:
    def __init__(self, trial: Trial, watched: Iterable[KeyPath] = ()) -> None:
        self.trial = trial
        self.unused = frozenset(watched)
        """Those of the watched rules, cards, options and rows that no game has used."""
        self.trial_faults: dict[str, int] = {}
        self.tally = Tally()
        self.counts: Counter[Result] = Counter()
        self.examples: dict[Result, int] = {}
        """The first game that had each result."""
        self.failures: list[Failure] = []
        self.seconds = 0.0
        """The time spent by all workers together."""
        self._rows = array("i")

    def __len__(self) -> int:
        return len(self._rows) // _WIDTH

    def __iter__(self) -> Iterator[Result]:
        return (Result(*self._rows[at : at + _WIDTH]) for at in range(0, len(self._rows), _WIDTH))

    def winners(self) -> "array[int]":
        return self._rows[::_WIDTH]

    def lengths(self) -> "array[int]":
        """In rounds."""
        return self._rows[Result._fields.index("rounds") :: _WIDTH]

    @cached_property
    def parcel(self) -> bytes:
        """The trial as workers get it. It holds its rules, so they read no file and never see a stale one."""
        return pickle.dumps(replace(self.trial, scenario=gameplay_of(self.trial.scenario)))

    def job(self, first: int, count: int) -> Callable[[], Chunk]:
        return partial(play_chunk, self.parcel, first, count, self.unused)

    def add(self, chunk: Chunk) -> None:
        for index, result in enumerate(chunk.results, len(self)):
            self.examples.setdefault(result, index)
            self._rows.extend([max(-_LARGEST, min(number, _LARGEST)) for number in result])
        self.counts.update(chunk.results)
        self.tally.add(chunk.tally)
        self.failures = [*self.failures, *chunk.failures][:MOST_FAILURES]
        self.seconds += chunk.seconds
        self.unused -= chunk.used
        self.trial_faults = first_of(self.trial_faults, chunk.trial_faults)

    @property
    def score(self) -> Score:
        ends: Counter[int] = Counter()
        for result, count in self.counts.items():
            ends[result.winner] += count
        return Score.of(ends)

    def spread(self, measure: Callable[[Result], int]) -> Counter[int]:
        """How many finished games had each value."""
        found: Counter[int] = Counter()
        for result, count in self.counts.items():
            if result.finished:
                found[measure(result)] += count
        return found

    @property
    def mean_turns(self) -> float:
        """Both sides' turns together, for JSON. Text for people counts rounds, as Play does."""
        return mean(self.spread(lambda result: result.turns))

    @property
    def mean_rounds(self) -> float:
        return mean(self.spread(lambda result: result.rounds))


@lru_cache(maxsize=4)
def _unpacked(parcel: bytes) -> tuple[Trial, list[Usage]]:
    trial: Trial = pickle.loads(parcel)
    return trial, [Usage(assemble(trial.scenario_of(index))) for index in range(1 + trial.alternate)]


def play_chunk(parcel: bytes, first: int, count: int, watched: frozenset[KeyPath] = frozenset()) -> Chunk:
    """A worker's job. A game that raises is noted, and the rest are played."""
    trial, usages = _unpacked(parcel)
    started, bots, unused = time.perf_counter(), trial.bots_by_side, watched
    results, tally, failures, faults = [], Tally(), [], dict[str, int]()
    events: list[Event] = []
    for index in range(first, first + count):
        seed, usage = trial.seed_of(index), usages[trial.is_swapped(index)]
        usage.look_for(unused)
        usage.setup.trial_faults.clear()
        try:
            game = usage.game(seed)
            events[:] = game.events
            play_on(game, bots, lambda _game, _action, new: events.extend(new))
        except Exception as error:
            cause = str(error) if isinstance(error, HexwrightError) else f"{type(error).__name__}: {error}"
            failures.append(Failure(index, seed, cause))
            results.append(Result(FAILED))
        else:
            results.append(tally.count(game, events))
        usage.note_cards(events)
        unused, faults = frozenset(usage.unused), first_of(faults, usage.setup.trial_faults)
    seconds = time.perf_counter() - started
    return Chunk(results, tally, failures[:MOST_FAILURES], seconds, watched - unused, faults)
