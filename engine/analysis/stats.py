"""Estimates with their 95% intervals."""

import math
from collections.abc import Mapping
from typing import NamedTuple

Z = 1.959964
"""Standard errors on each side of a 95% interval."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low)


def rate(successes: float, trials: int) -> Estimate:
    """A share with Wilson's interval, which stays accurate near 0% and 100% and with few trials."""
    if not trials:
        return Estimate(0, 0, 1)
    share, pull = successes / trials, Z * Z / trials
    middle = (share + pull / 2) / (1 + pull)
    half = Z * math.sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull)
    return Estimate(share, max(0, min(share, middle - half)), min(1, max(share, middle + half)))


def paired_difference(gained: int, lost: int, pairs: int) -> Estimate:
    """The change in a share, from the pairs that only the second won and those that only the first did.

    Bonett and Price's interval: one more pair of each kind keeps it from shrinking to nothing.
    """
    if not pairs:
        return Estimate(0, -1, 1)
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    half = Z * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    value = (gained - lost) / pairs
    return Estimate(value, max(-1, min(value, up - down - half)), min(1, max(value, up - down + half)))


def mean_within(counts: Mapping[int, int]) -> Estimate:
    """The mean with its interval. Of the differences between pairs of games, it is a paired interval."""
    total, middle = sum(counts.values()), mean(counts)
    squares = math.fsum(count * (value - middle) ** 2 for value, count in counts.items())
    half = Z * math.sqrt(squares / (total - 1) / total) if total > 1 else 0
    return Estimate(middle, middle - half, middle + half)


def mean(counts: Mapping[int, int]) -> float:
    """For values that are given with their frequencies."""
    total = sum(counts.values())
    return sum(value * count for value, count in counts.items()) / total if total else 0


def quantile(counts: Mapping[int, int], share: float) -> int:
    """The least value that this share of all are at or below."""
    wanted, seen = share * sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            return value
    return 0


def percent(share: float) -> str:
    """Never rounds to 0% or 100%: those mean exactly none and all."""
    whole = round(100 * share)
    if 0 < share < 1 and whole in (0, 100):
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"


def span(estimate: Estimate) -> str:
    return f"{100 * estimate.low:.0f}–{100 * estimate.high:.0f}%"


def with_span(estimate: Estimate) -> str:
    return f"{percent(estimate.value)} ({span(estimate)})"


def points(change: float) -> str:
    """A change in a share, in percentage points: `+7`, `−3`, `0`."""
    whole = round(100 * change)
    return f"{whole:+}".replace("-", "−") if whole else "0"
