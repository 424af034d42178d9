"""Checking a ruleset or a variant by itself, by trying it on an empty scenario."""

from dataclasses import replace
from pathlib import Path

from hexwright.engine.checks import in_order, problems_of
from hexwright.engine.language.names import SCENARIO_KINDS
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import read_rules_file
from hexwright.schema.catalog.rulebook import SEAMS
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model.scenario import DEFAULT_RULESET, blank_scenario
from hexwright.schema.model.variants import Variant, VariantUse


def validate_rules_file(path: Path, kind: str) -> list[Problem]:
    """Every problem, with its line in that file. Raises `FileError` if it cannot be read at all."""
    record, source = read_rules_file(path, kind)
    name, folder = str(path.absolute()), str(path.absolute().parent)
    if isinstance(record, Variant):
        ruleset = next((r for r in record.applies_to if library.find("ruleset", r, folder)), DEFAULT_RULESET)
        trial = blank_scenario(ruleset=ruleset)
        trial = replace(trial, variants=(VariantUse(use=name),), rules=_seams(record), folder=folder)
    else:
        trial = blank_scenario(ruleset=name)
    found = in_order(record_problems(write_record(record), type(record)), source)
    for problem in problems_of(assemble(trial, open_kinds=SCENARIO_KINDS)):
        inside = problem.elsewhere
        if inside and Path(inside.file).resolve() == path.resolve():
            found.append(replace(problem, message=inside.message, line=inside.line, path=(), elsewhere=None))
        elif problem.path[:1] in (("ruleset",), ("variants",), ("rules",)):
            key = "extends" if kind == "ruleset" else "needs"
            found.append(replace(problem, line=source.line_of((key,)), path=(), fix=None))
    return in_order({(problem.line, problem.message): problem for problem in found}.values(), None)


def _seams(variant: Variant) -> Data:
    return freeze({seam: {"use": name} for seam, name in variant.needs.items() if seam in SEAMS})
