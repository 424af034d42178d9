"""Warnings of what a designer wrote that cannot change a game."""

from collections.abc import Iterator

from hexwright.engine.checks.dead import conditions, keys, looks, rules, unused
from hexwright.engine.checks.dead.entries import Reading
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.problems import Problem

CODES = ("dead-key", "not-honoured", "never-used", "never-true", "never-reached", "no-change", "unit-is-gone")


def problems(setup: Setup) -> Iterator[Problem]:
    reading = Reading(setup)
    found: dict[object, Problem] = {}
    for check in (unused, keys, rules, conditions, looks):
        for problem in check.problems(reading):
            found.setdefault(problem.path, problem)
    # Where a whole entry does nothing, that is all there is to say of it.
    for problem in found.values():
        is_within = any(problem.path[:length] in found for length in range(1, len(problem.path)))
        if not (is_within or reading.is_copied(problem.path)):
            yield problem
