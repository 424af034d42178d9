"""The win rate against one number of a scenario: a parameter, a medal target, an arrival turn and so on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexwright.engine.analysis.alternatives import Alternative, Outcomes
from hexwright.engine.analysis.naming import the
from hexwright.engine.analysis.numbers import Number
from hexwright.engine.analysis.stats import with_span
from hexwright.engine.base.words import does
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.model.scenario import Scenario

MOST_VALUES = 25
_EACH_WAY = 3


class Swept(NamedTuple):
    number: Number
    outcomes: Outcomes


def number_called(name: str, numbers: Sequence[Number]) -> Number:
    """By its id, or by the end of it if no other ends so. Raises `HexwrightError`."""
    name, ids = name.lower().replace(" ", ""), [each.id for each in numbers]
    meant = [each for each in numbers if each.id == name] or [
        each for each in numbers if each.id.endswith((f":{name}", f".{name}"))
    ]
    if len(meant) > 1:
        raise HexwrightError(f"{quoted(name)} may be {' or '.join(each.id for each in meant)}. Say which.")
    if not meant:
        raise HexwrightError(f"There is nothing to sweep called {quoted(name)}. {suggestion(name, ids)}")
    return meant[0]


def values_of(
    number: Number, first: int | None = None, last: int | None = None, step: int | None = None
) -> range:
    """Left out, they are a few steps each way from its own value. Raises `HexwrightError`."""
    step = step or number.step
    below, above = (
        min(_EACH_WAY, room // step) for room in (number.value - number.lowest, number.highest - number.value)
    )
    start = number.value - step * max(0, below) if first is None else first
    end = number.value + step * max(0, above) if last is None else last
    if first is not None and last is None and start > end:
        end = min(number.highest, start + 2 * _EACH_WAY * step)
    start, end = sorted((start, end))
    if start < number.lowest or end > number.highest:
        raise HexwrightError(f"{number.title} can be from {number.lowest} to {number.highest}.")
    if len(values := range(start, end + 1, step)) > MOST_VALUES:
        raise HexwrightError(
            f"That is {len(values):,} values, and the most is {MOST_VALUES}. Take a larger step."
        )
    return values


def at_each_value(scenario: Scenario, number: Number, values: Iterable[int]) -> list[Alternative]:
    return [
        Alternative(
            str(value), str(value), scenario if value == number.value else number.put(scenario, value)
        )
        for value in values
    ]


def summary(outcomes: Outcomes) -> str:
    scores = [(each.title, each.comparison.scores[1]) for each in outcomes.tried if each.comparison]
    if not scores:
        return "No game has finished."
    value, score = min(scores, key=lambda each: abs(each[1].share(0).value - 0.5))
    wins = f"{does(the(outcomes.name), 'win')} {with_span(score.win_rate(0))}"
    return f"{outcomes.doubt}Nearest to even is {value}, where {wins}."
