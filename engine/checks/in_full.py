"""Validation as a person asks for it. It also plays the examples, which is too slow to do after every edit."""

from pathlib import Path

from hexwright.engine import checks
from hexwright.engine.checks import examples, rules_files
from hexwright.schema.base.problems import Problem, errors_in
from hexwright.schema.catalog import art_sets
from hexwright.schema.model.art_sets import ART_SET
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.source import Source


def validate(scenario: Scenario, source: Source | None = None) -> list[Problem]:
    found = checks.validate(scenario, source)
    if errors_in(found):
        return found
    return checks.in_order([*found, *examples.problems_in_scenario(scenario)], source)


def validate_rules_file(path: Path, kind: str) -> list[Problem]:
    """While the rules have errors, every example would only repeat them."""
    if kind == ART_SET:
        return checks.in_order(art_sets.problems_in_file(path), None)
    found = rules_files.validate_rules_file(path, kind)
    return (
        found if errors_in(found) else checks.in_order([*found, *examples.problems_in_file(path, kind)], None)
    )
