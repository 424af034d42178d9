"""Two scenarios on the same seeds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from hexwright.engine.analysis import naming
from hexwright.engine.analysis.batches import Batch, Score
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.stats import Estimate, mean_within, paired_difference, percent, points
from hexwright.engine.analysis.tally import DRAW
from hexwright.engine.analysis.trials import Trial
from hexwright.engine.base.words import does, listed
from hexwright.schema.base.problems import HexwrightError


def side_numbers(first: Trial, second: Trial) -> tuple[int, int]:
    """Where each side of the first scenario is in the second: by its id, or else by its seat."""
    ours, theirs = first.scenario.sides, second.scenario.sides
    for key in ("id", "seat"):
        if any(getattr(ours[n], key) == getattr(theirs[n], key) for n in (0, 1)):
            return 0, 1
        if any(getattr(ours[n], key) == getattr(theirs[1 - n], key) for n in (0, 1)):
            return 1, 0
    raise HexwrightError("The two scenarios have no side in common.")


class Played(Protocol):
    """Games or campaigns, in the order of their seeds."""

    @property
    def mean_rounds(self) -> float: ...

    def __len__(self) -> int: ...

    def winners(self) -> Sequence[int]: ...

    def lengths(self) -> Sequence[int]: ...


@dataclass(frozen=True)
class Comparison:
    """Sides are numbered as in the first scenario."""

    names: tuple[str, str]
    scores: tuple[Score, Score]
    mean_rounds: tuple[float, float]
    pairs: int
    """Seeds on which both games finished."""
    alike: bool
    """Whether every seed had the same winner in both."""
    difference: tuple[Estimate, Estimate]
    """For each side: its win rate in the second, less that in the first."""
    longer: Estimate
    """The rounds that a game of the second takes, less those of the first."""

    @classmethod
    def of(cls, first: Batch, second: Batch) -> "Comparison":
        sides = first.trial.scenario.sides
        return cls.between(
            first, second, (sides[0].title, sides[1].title), side_numbers(first.trial, second.trial)
        )

    @classmethod
    def between(
        cls, first: Played, second: Played, names: tuple[str, str], there: tuple[int, int]
    ) -> "Comparison":
        """`there` is where each side of the first is in the second."""
        ends = Counter(zip(first.winners(), second.winners(), strict=False))
        ends = Counter({pair: count for pair, count in ends.items() if min(pair) >= DRAW})

        def difference(side: int) -> Estimate:
            gained = sum(count for (a, b), count in ends.items() if a != side and b == there[side])
            lost = sum(count for (a, b), count in ends.items() if a == side and b != there[side])
            return paired_difference(gained, lost, ends.total())

        # One batch may have more games. Rates from those would not add up to the difference.
        shared = min(len(first), len(second))
        earlier, later = (Score.of(Counter(batch.winners()[:shared])) for batch in (first, second))
        games = zip(first.winners(), second.winners(), first.lengths(), second.lengths(), strict=False)
        return cls(
            names,
            (earlier, later._replace(wins=(later.wins[there[0]], later.wins[there[1]]))),
            (first.mean_rounds, second.mean_rounds),
            ends.total(),
            all(b == (there[a] if a >= 0 else a) for a, b in ends),
            (difference(0), difference(1)),
            mean_within(Counter(now - was for a, b, was, now in games if min(a, b) >= DRAW)),
        )

    @property
    def side(self) -> int:
        """The side to speak of: the first, unless draws have moved only the other's rate."""
        return int(self.difference[0].holds(0) and not self.difference[1].holds(0))

    @property
    def is_noise(self) -> bool:
        return self.difference[self.side].holds(0)

    def verdict(self, titles: Sequence[str] = ("the first", "the second"), noun: str = "game") -> str:
        """In words, with the two scenarios going by these titles."""
        if not self.pairs:
            return f"No pair of {noun}s has finished."
        if self.alike:
            return f"No difference was found: each of the {naming.games(self.pairs, noun)} had the same winner in both."
        side, change = self.side, self.difference[self.side]
        was, now = (
            f"{percent(score.win_rate(side).value)} ({title})"
            for score, title in zip(self.scores, titles, strict=True)
        )
        wins = does(self.names[side], "win")
        interval = (
            f"From {self.pairs:,} pairs of {noun}s, it is 95% sure that the change is from {points(change.low)} to "
            f"{points(change.high)} points."
        )
        if left_out := [
            f"{score.games - score.finished:,} ({title})"
            for score, title in zip(self.scores, titles, strict=True)
            if score.games > score.finished
        ]:
            interval += f" {noun.capitalize()}s that did not finish are left out: {listed(left_out)}."
        if self.is_noise:
            return (
                f"The difference may be only noise. {wins} {now} instead of {was}. {interval} "
                f"To find a smaller difference than that, play more {noun}s."
            )
        how = "more" if change.value > 0 else "less"
        return f"The difference is real. {wins} {how} often: {now} instead of {was}. {interval}"


def compare(workers: Workers, first: Batch, second: Batch, games: int) -> Iterator[Comparison]:
    """How the comparison stands, a few times a second until it is done or stopped."""
    for _ in workers.fill({first: games, second: games}):
        yield Comparison.of(first, second)
