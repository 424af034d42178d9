"""A ruleset of the designer's own: making its file, and moving a scenario's changes into it. No Qt."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal

from hexwright.engine.authoring.variant_list import reference_to, write_rules_file
from hexwright.schema.base.data import EMPTY, Data, freeze, value_at
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import changed
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import layers_of, read_rules_file, readable_chain
from hexwright.schema.catalog.outputs import Kind, write_output
from hexwright.schema.catalog.rulebook import laid_together
from hexwright.schema.edits.keyed import data_with, unused_id
from hexwright.schema.edits.rules_files import rewritten
from hexwright.schema.model.rules import Ruleset
from hexwright.schema.model.scenario import Scenario

Start = Literal["nothing", "copy", "extension"]
_LEAST: dict[str, Data] = {
    "command": "cards",
    "combat": "symbol-dice",
    "victory": "medals",
    "die": ["hit", "hit", "flag", "blank", "blank", "blank"],
    "units": {"infantry": {"name": "Infantry", "look": "infantry", "hit_by": ["hit"]}},
    "terrain": {"open": {"name": "Open ground", "look": "open"}},
    "cards": {"advance": {"name": "Advance", "count": 30, "do": [{"order": 2}]}},
}
"""The least that can be played."""


def create(scenario: Scenario, name: str, path: Path, start: Start) -> Scenario:
    """Write a new ruleset, and give the scenario that uses it. Raises `FileError`.

    Unless it starts from nothing, it takes in the scenario's own changes.
    """
    chain = readable_chain(scenario.ruleset, scenario.folder)
    rules, base = _LEAST, ""
    if start == "copy":
        rules = laid_together(*(layer.rules for layer in layers_of(scenario) if layer.variant is None))
    elif start == "extension":
        if path.resolve() in chain:
            raise FileError(path, "The new ruleset is built on this file. Choose another name.")
        beside = replace(scenario, folder=str(path.parent))
        rules, base = dict(scenario.rules), reference_to(beside, "ruleset", [*chain][-1]) if chain else ""
    id_ = unused_id(name, set(library.bundled_files("ruleset")), "ruleset")
    write_rules_file(Ruleset(id=id_, name=name, extends=base, rules=freeze(rules)), path, Kind.RULESET)
    own = scenario.rules if start == "nothing" else EMPTY
    return changed(scenario, ruleset=reference_to(scenario, "ruleset", path), rules=own)


def own_file(scenario: Scenario) -> Path | None:
    """The file of the scenario's ruleset, unless it comes with Hexwright or a pack."""
    path = next(reversed(readable_chain(scenario.ruleset, scenario.folder)), None)
    return None if path is None or library.is_bundled(path) or library.pack_around(path.parent) else path


def defines(scenario: Scenario, table: str, key: str) -> bool:
    """Whether an entry is the scenario's own ruleset's, and not one that the ruleset inherits."""
    chain = readable_chain(scenario.ruleset, scenario.folder).values()
    has = [value_at(ruleset.rules, (table, key)) is not None for ruleset in chain]
    return own_file(scenario) is not None and has[-1] and not any(has[:-1])


def _read(scenario: Scenario) -> tuple[Path, Mapping[str, Data]]:
    if (path := own_file(scenario)) is None:
        raise FileError(scenario.ruleset, "It is not a ruleset of your own.")
    return path, readable_chain(scenario.ruleset, scenario.folder)[path].rules


def _write(path: Path, rules: Mapping[str, Data]) -> None:
    ruleset, source = read_rules_file(path, "ruleset")
    write_output(path, rewritten(source, ruleset, changed(ruleset, rules=freeze(rules))).text, Kind.RULESET)


def keep_changes(scenario: Scenario) -> Scenario:
    """Write the scenario's own rules into its ruleset, and give it without them. Raises `FileError`."""
    path, rules = _read(scenario)
    _write(path, laid_together(rules, scenario.rules))
    return changed(scenario, rules=EMPTY)


def delete(scenario: Scenario, table: str, key: str) -> None:
    """Raises `FileError`."""
    path, rules = _read(scenario)
    _write(path, data_with(rules, (table, key), None))
