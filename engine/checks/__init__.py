"""Validation: first the file's structure, then its meaning."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hexwright.engine.checks import dead, forces, goals, ground, paragraphs, reach, rules, variants
from hexwright.engine.core import plugins
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.limits import MAX_UNITS
from hexwright.schema.base.problems import HexwrightError, Problem, Severity, errors_in
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import art_sets
from hexwright.schema.catalog.comments import cut_texts
from hexwright.schema.catalog.rulebook import SEAMS
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model.scenario import NOTE, Scenario
from hexwright.schema.storage.source import Source

_ORDER = {"error": 0, "warning": 1, "note": 2}


class Unplayable(HexwrightError):
    """A scenario has errors."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        lines = [f"  {f'line {p.line}: ' if p.line else ''}{p.message}" for p in self.problems]
        return "\n".join(["The scenario cannot be played until these are put right:", *lines])


def validate(scenario: Scenario, source: Source | None = None) -> list[Problem]:
    """Every problem, errors first. Give the YAML that it was read from to have line numbers."""
    return _past_limits(scenario, source) or problems_of(assemble(scenario), source)


def prepare(scenario: Scenario, source: Source | None = None) -> Setup:
    """Compile a scenario for play, or raise `Unplayable` with all that stops it."""
    return _prepared(scenario, source, is_warned=False)[0]


def prepare_with_warnings(scenario: Scenario, source: Source | None = None) -> tuple[Setup, list[Problem]]:
    """The same, with what a person should be told before play."""
    return _prepared(scenario, source, is_warned=True)


def _prepared(scenario: Scenario, source: Source | None, *, is_warned: bool) -> tuple[Setup, list[Problem]]:
    if too_much := _past_limits(scenario, source):
        raise Unplayable(too_much)
    setup = assemble(scenario)
    problems = problems_of(setup, source, finds_dead=is_warned)
    if errors := errors_in(problems):
        raise Unplayable(errors)
    return setup, [problem for problem in problems if problem.severity == "warning"]


def _past_limits(scenario: Scenario, source: Source | None) -> list[Problem]:
    """What is too large to be worth checking further."""
    units = len(scenario.units) + sum(len(group.units) for group in scenario.reinforcements)
    if units <= MAX_UNITS:
        return []
    message = f"There are {units:,} units, reinforcements included. The limit is {MAX_UNITS:,}."
    return in_order([Problem("error", "too-many-units", message, ("units",))], source)


def problems_of(setup: Setup, source: Source | None = None, *, finds_dead: bool = True) -> list[Problem]:
    """Dead rules are only warned of, so the search for them can be spared where only errors matter."""
    shape = record_problems(write_record(setup.scenario), Scenario)
    # A value that could not be read has been reported once; what follows from its absence is only noise.
    misshapen = {problem.path for problem in shape}
    shape += [problem for problem in variants.problems(setup) if problem.path not in misshapen]
    faulty = (problem.path for problem in errors_in(shape))
    reported = {path for path in faulty if len(path) > 2 or path[:1] != ("variants",)}
    sense = list(_meaning_problems(setup))
    if finds_dead:
        # What has a mistake in it already may well seem dead too.
        flawed = {problem.path for problem in sense}
        sense += [problem for problem in dead.problems(setup) if problem.path not in flawed]
        sense += art_sets.problems(setup.scenario)
    sense = [variants.attributed(problem, setup.layers) for problem in sense]
    sense = [p for p in sense if not any(p.path[:n] in reported for n in range(1, len(p.path) + 1))]
    return in_order([*shape, *sense, *cut_texts(source)], source)


def in_order(problems: Iterable[Problem], source: Source | None) -> list[Problem]:
    """Problems with their lines, errors first."""
    if source:
        problems = [replace(problem, line=source.line_of(problem.path)) for problem in problems]
    return sorted(problems, key=lambda problem: (_ORDER[problem.severity], problem.line or 0))


def _meaning_problems(setup: Setup) -> Iterator[Problem]:
    yield from map(rules.advised, setup.faults)
    for checks in (rules, ground, forces, goals, reach, paragraphs):
        yield from checks.problems(setup)
    for seam in SEAMS:
        try:
            yield from getattr(setup, seam).problems()
        except Exception as error:
            message = str(plugins.broken(seam, getattr(setup.rules, seam).use, error))
            yield Problem("error", "plug-in", message, ("rules", seam))
    for number, rule in enumerate(setup.scenario.unenforced):
        severity: Severity = "note" if rule.startswith(NOTE) else "warning"
        yield Problem(severity, "not-enforced", rule.removeprefix(NOTE), ("unenforced", number))
