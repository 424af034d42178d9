"""The numbers of a scenario that tuning nudges and a sweep runs through."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from hexwright.engine.analysis.naming import TIME_LIMITS
from hexwright.engine.base.words import plural
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import Data, freeze, merged
from hexwright.schema.base.records import changed
from hexwright.schema.base.words import attributive
from hexwright.schema.catalog.layers import variant_of
from hexwright.schema.model.scenario import Scenario

_MOST, _LONGEST, _LARGEST_HAND = 99, 999, 12


@dataclass(frozen=True)
class Number:
    kind: str
    subject: str
    subject_title: str
    title: str
    value: int
    lowest: int
    highest: int
    put: Callable[[Scenario, int], Scenario] = field(compare=False, repr=False)
    get: Callable[[Scenario], int] = field(compare=False, repr=False)
    side: int = -1
    step: int = 1

    @property
    def id(self) -> str:
        """The same as its lock's."""
        return f"{self.kind}:{self.subject}".lower() if self.subject else self.kind


def numbers(setup: Setup) -> list[Number]:
    return [each for make in (_medals, _time, _cards, _arrivals, _parameters) for each in make(setup)]


def _with_side(side: int, key: str, scenario: Scenario, value: int) -> Scenario:
    sides = list(scenario.sides)
    sides[side] = changed(sides[side], **{key: value})
    return changed(scenario, sides=tuple(sides))


def _of_side(setup: Setup, side: int, key: str, title: str, highest: int) -> Number:
    def get(scenario: Scenario) -> int:
        return int(getattr(scenario.sides[side], key))

    own, value = setup.sides[side], get(setup.scenario)
    title, put = f"{attributive(own.title)} {title}", partial(_with_side, side, key)
    return Number(key, own.id, own.title, title, value, 1, max(value, highest), put, get, side)


def _medals(setup: Setup) -> Iterator[Number]:
    for side in (0, 1):
        number = _of_side(setup, side, "medals", f"{plural(setup.victory.unit)} to win", _MOST)
        # Some victory rules work their targets out from other things.
        other = assemble(number.put(setup.scenario, number.value + 1))
        if other.victory.shown_target(side) != setup.victory.shown_target(side):
            yield number


def _time(setup: Setup) -> Iterator[Number]:
    def put(key: str, scenario: Scenario, value: int) -> Scenario:
        return changed(scenario, rules=freeze(merged(scenario.rules, {"victory": {"with": {key: value}}})))

    def get(scenario: Scenario) -> int:
        return assemble(scenario).victory.last_round() or 0

    last = setup.victory.last_round()
    for key in TIME_LIMITS:
        # A variant may have the last word on it.
        if (
            last
            and getattr(setup.victory.settings, key, None) == last
            and get(put(key, setup.scenario, last + 1)) != last
        ):
            title = f"Last {setup.command.round_name}"
            yield Number("time", "", "Time limit", title, last, 1, _LONGEST, partial(put, key), get)


def _cards(setup: Setup) -> Iterator[Number]:
    for side in (0, 1) if setup.command.uses_cards else ():
        yield _of_side(setup, side, "cards", "hand size", _LARGEST_HAND)


def with_group(scenario: Scenario, number: int, **values: Data) -> Scenario:
    groups = list(scenario.reinforcements)
    groups[number] = changed(groups[number], **values)
    return changed(scenario, reinforcements=tuple(groups))


def _arrivals(setup: Setup) -> Iterator[Number]:
    def put(number: int, scenario: Scenario, value: int) -> Scenario:
        return with_group(scenario, number, turn=value)

    def get(number: int, scenario: Scenario) -> int:
        return scenario.reinforcements[number].turn

    for n, group in enumerate(setup.scenario.reinforcements):
        if group.arrives in ("turn", "roll", "paradrop"):
            names, side = (
                (group.id, group.title, f"Arrival turn of {group.title}"),
                setup.side_numbers[group.side],
            )
            yield Number("arrivals", *names, group.turn, 1, _LONGEST, partial(put, n), partial(get, n), side)


def _parameters(setup: Setup) -> Iterator[Number]:
    def put(number: int, name: str, scenario: Scenario, value: int) -> Scenario:
        uses = list(scenario.variants)
        uses[number] = changed(uses[number], settings=freeze({**uses[number].settings, name: value}))
        return changed(scenario, variants=tuple(uses))

    def get(number: int, name: str, default: int, scenario: Scenario) -> int:
        return int(scenario.variants[number].settings.get(name, default))

    for n, use in enumerate(setup.scenario.variants):
        if not use.enabled:
            continue
        variant = variant_of(use, setup.scenario.folder)[0]
        for name, value in variant.values(use.settings).items():
            if (it := variant.parameters[name]).type == "number":
                title = f"{variant.title}: {(it.name or name.replace('_', ' ')).lower()}"
                names, access = (
                    (f"{variant.id}.{name}".lower(), title, title),
                    (partial(put, n, name), partial(get, n, name, value)),
                )
                yield Number(
                    "parameters", *names, value, it.lowest, it.highest, *access, step=max(1, abs(value) // 4)
                )
