"""Checking a ruleset or a variant by itself, by trying it on an empty scenario."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hexwright.engine.checks import dead, in_order, problems_of
from hexwright.engine.checks.examples import trial_of
from hexwright.engine.language.names import SCENARIO_KINDS
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import read_rules_file
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model.scenario import Scenario, blank_scenario
from hexwright.schema.model.variants import Variant, VariantUse


def validate_rules_file(path: Path, kind: str) -> list[Problem]:
    """Every problem, with its line in that file. Raises `FileError` if it cannot be read at all."""
    record, source = read_rules_file(path, kind)
    name, folder = str(path.absolute()), str(path.absolute().parent)
    if isinstance(record, Variant):
        trial = replace(trial_of(record, folder), variants=(VariantUse(use=name),))
        others = [r for r in record.applies_to if r != trial.ruleset and library.find("ruleset", r, folder)]
    else:
        trial, others = blank_scenario(ruleset=name), []
    line = source.line_of(("extends" if kind == "ruleset" else "needs",))
    found = list(_problems(trial, path, line))
    # A variant for several games may have keys for each.
    for ruleset in others:
        if any(problem.code in dead.CODES for problem in found):
            there = {
                (each.line, each.code) for each in _problems(replace(trial, ruleset=ruleset), path, line)
            }
            found = [each for each in found if each.code not in dead.CODES or (each.line, each.code) in there]
    found = [*in_order(record_problems(write_record(record), type(record)), source), *found]
    return in_order({(problem.line, problem.message): problem for problem in found}.values(), None)


def _problems(trial: Scenario, path: Path, line: int | None) -> Iterator[Problem]:
    """Those that are in a file, or else in what it brings in at a line."""
    for problem in problems_of(assemble(trial, open_kinds=SCENARIO_KINDS)):
        inside = problem.elsewhere
        if inside and Path(inside.file).resolve() == path.resolve():
            yield replace(problem, message=inside.message, line=inside.line, path=(), elsewhere=None)
        elif problem.path[:1] in (("ruleset",), ("variants",), ("rules",)):
            yield replace(problem, line=line, path=(), fix=None)
