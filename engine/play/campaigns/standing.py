"""All that lasts from one battle to the next, as plain records."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from frozendict import frozendict

from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.campaigns import Campaign, NamedUnit
from hexwright.schema.model.effects import MOST

R = TypeVar("R", bound=Record)
Kind = Literal["heading", "story", "rule", "event", "result"]
_QUOTES = str.maketrans(dict.fromkeys('"“”‘’', "'"))


@record
class Fate(Record):
    """How a named unit comes out of a battle."""

    figures: int = entry(0, "The figures that it has left. With none it is eliminated.", always=True)
    badge: str = entry("", "Its badge.")
    counters: Mapping[str, int] = entry(EMPTY, "Its counters.", low=-MOST, high=MOST)


@record
class Result(Record):
    """All that a campaign knows of a battle, so that one at a table does as well as any. Pairs are by side."""

    battle: str = entry("", "The battle's id.")
    winner: int = entry(-1, "The side that won, or -1 in a draw.", low=-1, high=1)
    medals: tuple[int, ...] = entry((0, 0), "Each side's medals or points.", low=-MOST, high=MOST)
    objectives: tuple[int, ...] = entry((0, 0), "Those that were not for eliminating units.", high=MOST)
    losses: tuple[int, ...] = entry((0, 0), "The units that each side lost.", high=MOST)
    rounds: int = entry(0, "How long it lasted.", high=MOST)
    counters: Mapping[str, tuple[int, ...]] = entry(
        EMPTY, "The counters that it can change.", low=-MOST, high=MOST
    )
    units: Mapping[str, Fate] = entry(EMPTY, "The named units that were in it, by id.")
    at_table: bool = entry(False, "It was typed in.")

    @property
    def margin(self) -> int:
        return max(0, self.medals[self.winner] - self.medals[1 - self.winner]) if self.winner >= 0 else 0


@record
class Veteran(NamedUnit):
    """A named unit as it now is."""

    left: int = entry(0, "The figures that it has. With none it is gone.", always=True)
    full: int = entry(0, "Its full strength.")
    fought: bool = entry(False, "It is in the coming battle, or has come through the one that is just over.")


@record
class Line(Record):
    """A line of the story."""

    text: str = entry("", "What it says.")
    kind: Kind = entry("event", "How it is shown.")
    secret_of: int = entry(-1, "The only side that may read it, or -1.", low=-1, high=1)


@record
class Standing(Record):
    results: tuple[Result, ...] = entry((), "The battles so far.")
    counters: Mapping[str, tuple[int, ...]] = entry(
        EMPTY, "One value for a counter of the game, and two for one of each side.", low=-MOST, high=MOST
    )
    scores: tuple[int, ...] = entry((0, 0), "What rules have scored for each side.", low=-MOST, high=MOST)
    units: tuple[Veteran, ...] = entry((), "The named units.")
    tallies: Mapping[str, int] = entry(EMPTY, "How often each row of a table has come up.", high=MOST)
    bags: Mapping[str, tuple[str, ...]] = entry(EMPTY, "What is left in each bag.")

    @property
    def last(self) -> Result:
        return self.results[-1] if self.results else Result()

    def wins(self, side: int) -> int:
        return sum(result.winner == side for result in self.results)

    def total(self, what: Literal["medals", "objectives", "losses"], side: int) -> int:
        return sum(getattr(result, what)[side] for result in self.results)


def but(old: R, **values: object) -> R:
    """Like `dataclasses.replace`, which is too slow for what a simulation does to every unit after every battle."""
    return type(old)(**vars(old) | values)


def plain_name(name: str) -> str:
    """A unit's name as a formula can quote it."""
    return " ".join(name.translate(_QUOTES).split())


def starting_counters(campaign: Campaign) -> Mapping[str, tuple[int, ...]]:
    by_side = {"game": [EMPTY], "side": [side.counters for side in campaign.sides]}
    return frozendict(
        {
            name: tuple(own.get(name, counter.start) for own in by_side[counter.per])
            for name, counter in campaign.counters.items()
            if counter.per in by_side
        }
    )


def with_result(campaign: Campaign, standing: Standing, result: Result) -> Standing:
    """As a battle leaves it, before any rule has its say."""
    first = {unit.id: unit for unit in campaign.units}

    def after(unit: Veteran) -> Veteran:
        if fate := result.units.get(unit.id):
            counters = frozendict({**unit.counters, **fate.counters})
            unit = but(unit, left=fate.figures, badge=fate.badge, counters=counters)
        if not unit.left and unit.rebuilt and unit.id in first:
            began = first[unit.id]
            return but(
                unit,
                left=min(unit.rebuilt, unit.full),
                badge=began.badge,
                counters=began.counters,
                fought=False,
            )
        return but(unit, fought=bool(fate and unit.left))

    return but(
        standing,
        results=(*standing.results, result),
        counters=frozendict({**standing.counters, **result.counters}),
        units=tuple(unit for unit in map(after, standing.units) if unit.left or unit.id in first),
    )
