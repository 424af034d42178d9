"""Writing a designer's own rules files into a scenario, so that later changes to them cannot reach it."""

import os
from dataclasses import replace
from pathlib import Path

from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import (
    NO_RULESET,
    read_rules_file,
    readable_chain,
    variant_of,
)
from hexwright.schema.catalog.rulebook import laid_together
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import VariantUse


def with_rules_embedded(scenario: Scenario) -> Scenario:
    """The same game, naming only bundled rules and files that cannot be found."""
    chain = readable_chain(scenario.ruleset, scenario.folder)
    own = [each.rules for path, each in chain.items() if not library.is_bundled(path)]
    uses = tuple(_embedded(use, scenario.folder, for_any_ruleset=bool(own)) for use in scenario.variants)
    if not own:
        return replace(scenario, variants=uses)
    base = [NO_RULESET, *(each.id for path, each in chain.items() if library.is_bundled(path))][-1]
    rules = laid_together(*own, scenario.rules)
    return replace(scenario, ruleset=base, rules=freeze(rules), variants=uses)


def _embedded(use: VariantUse, folder: str, *, for_any_ruleset: bool) -> VariantUse:
    try:
        variant, path = variant_of(use, folder)
    except FileError:
        return use
    if path and library.is_bundled(path):
        return use
    # The ruleset that it was written for may be one of those that now have no name.
    return replace(use, use="", embedded=replace(variant, applies_to=()) if for_any_ruleset else variant)


def rules_files(scenario: Scenario) -> set[Path]:
    """The files of the designer's own that its rules are read from, or would be if they could be read."""
    found = [_place_of("variant", use.use, scenario.folder) for use in scenario.variants if not use.embedded]
    name, folder = scenario.ruleset, scenario.folder
    while (path := _place_of("ruleset", name, folder)) and path not in found:
        found.append(path)
        try:
            name, folder = getattr(read_rules_file(path, "ruleset")[0], "extends", ""), str(path.parent)
        except FileError:
            break
    return {path for path in found if path and not library.is_bundled(path)}


def _place_of(kind: str, name: str, folder: str) -> Path | None:
    is_path = name.lower().endswith(YAML_SUFFIXES)
    path = library.find(kind, name, folder) or (Path(folder, name) if is_path else None)
    return path and Path(os.path.normpath(path.absolute()))
