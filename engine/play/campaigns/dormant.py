"""Leaving out of a battle those of the campaign's triggers that cannot fire in it, as it is entered.

A rule for air tokens would otherwise be on every sheet, and slow every game, though few battles have one.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.moments import knowing
from hexwright.engine.language.formulas.compiler import Clause
from hexwright.engine.language.formulas.values import FormulaError, Scope
from hexwright.schema.base.data import EMPTY, Data, freeze

_CALLED = ("tables", "choices", "scripts")


def gates(setup: Setup, rules: Mapping[str, Data], counters: Collection[str]) -> dict[str, list[Clause]]:
    """For each trigger of some rules: the parts of its condition that go by those counters alone."""
    allowed, found = {"side", *(f"counter.{name}" for name in counters)}, dict[str, list[Clause]]()
    earlier = [layer.rules.get("triggers", EMPTY) for layer in setup.layers]
    for name in rules.get("triggers", EMPTY):
        trigger = setup.rules.triggers[name]
        compiler = knowing(house_rules_of(setup).formulas.pure, trigger.when).with_names("side", "enemy")
        if trigger.condition and sum(name in each for each in earlier) == 1:
            with suppress(FormulaError):
                found[name] = [it for it in compiler.clauses(trigger.condition, name) if it.reads <= allowed]
    return found


def closed(gates: Mapping[str, list[Clause]], staged: Game) -> frozenset[tuple[str, frozenset[str]]]:
    """The triggers that are false for both sides at the start, each with the counters that make it so."""
    found = set()
    for name, clauses in gates.items():
        with suppress(BrokenRule):
            false = (it for it in clauses if not any(it.test(Scope(staged, side)) for side in (0, 1)))
            if clause := next(false, None):
                found.add(
                    (name, frozenset(each.removeprefix("counter.") for each in clause.reads - {"side"}))
                )
    return frozenset(found)


def without(
    rules: Mapping[str, Data], closed: Collection[tuple[str, frozenset[str]]], others: str
) -> Mapping[str, Data]:
    """The rules less the triggers that stay closed, and what only those call on. `others` is the rest, as text."""
    asleep = dict(closed)
    while asleep:
        triggers = {name: each for name, each in rules["triggers"].items() if name not in asleep}
        kept = {key: value for key, value in rules.items() if key not in _CALLED} | {"triggers": triggers}
        waiting = [(key, name) for key in _CALLED for name in rules.get(key, EMPTY)]
        while called := [each for each in waiting if repr(each[1]) in f"{others}{kept}"]:
            for key, name in called:
                kept[key] = {**kept.get(key, EMPTY), name: rules[key][name]}
                waiting.remove((key, name))
        changed = set(re.findall(r"'(?:change|set)': '([^']*)'", f"{others}{kept}"))
        if not (woken := [name for name, counters in asleep.items() if counters & changed]):
            left: Mapping[str, Data] = freeze({key: value for key, value in kept.items() if value})
            return left
        asleep = {name: counters for name, counters in asleep.items() if name not in woken}
    return rules
