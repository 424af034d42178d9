"""The rules in force for a scenario: its ruleset with every change laid over it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from hexwright.schema import library
from hexwright.schema.data import Data, freeze, merged
from hexwright.schema.documents import read_source
from hexwright.schema.model import DEFAULT_RULESET, Scenario, Troops
from hexwright.schema.problems import FileError
from hexwright.schema.records import changed, read_record, write_record
from hexwright.schema.rules import Rules, Ruleset, UnitType

TYPE_TABLES = ("units", "badges", "terrain", "obstacles", "paths", "edges", "cards")
NO_RULESET = "none"
"""As a scenario's ruleset: it gives every rule itself."""
_SEAMS = ("command", "combat", "victory")


def rules_for(scenario: Scenario) -> Rules:
    """The rules in force. What cannot be found is left out here, and reported by validation."""
    chain = ruleset_chain(scenario.ruleset, scenario.folder) or ruleset_chain(DEFAULT_RULESET, "")
    return _resolved((*(ruleset.rules for ruleset in chain), scenario.rules))


def ruleset_chain(name: str, folder: str) -> list[Ruleset]:
    """A ruleset and those that it extends, eldest first. Empty if it cannot be found."""
    if name == NO_RULESET:
        return [Ruleset(id=NO_RULESET, name="The scenario's own rules")]
    chain: dict[Path, Ruleset] = {}
    while name and (path := library.find("ruleset", name, folder)) and path.resolve() not in chain:
        try:
            ruleset = _ruleset(path, path.stat().st_mtime_ns)
        except FileError:
            break
        chain[path.resolve()] = ruleset
        name, folder = ruleset.extends, str(path.parent)
    return list(chain.values())[::-1]


@lru_cache(maxsize=32)
def _ruleset(path: Path, _changed_at: int) -> Ruleset:
    return read_record(Ruleset, read_source(path, "ruleset").data)


@lru_cache(maxsize=32)
def _resolved(layers: tuple[Mapping[str, Data], ...]) -> Rules:
    data: dict[str, Data] = {}
    for layer in layers:
        # The settings of one command system mean nothing to another.
        replaced = {seam for seam in _SEAMS if _chosen(layer, seam) not in (None, _chosen(data, seam))}
        data = merged({key: value for key, value in data.items() if key not in replaced}, layer)
    for table in TYPE_TABLES:
        if isinstance(types := data.get(table), Mapping):
            data[table] = {name: _inherited(name, types) for name in types}
    return read_record(Rules, data)


def _chosen(rules: Mapping[str, Data], seam: str) -> Data:
    choice = rules.get(seam)
    return choice.get("use") if isinstance(choice, Mapping) else None


def _inherited(name: str, types: Mapping[str, Data]) -> Data:
    """A type with all that it takes from those it extends, but under its own name."""
    family: dict[str, Data] = {}
    parent = name
    while isinstance(parent, str) and isinstance(types.get(parent), Mapping) and parent not in family:
        family[parent] = types[parent]
        parent = types[parent].get("extends")
    whole: Data = {}
    for member in reversed(family.values()):
        whole = merged(
            {key: value for key, value in whole.items() if key not in ("name", "description")}, member
        )
    return {"name": name.replace("-", " ").capitalize(), **whole}


def unit_type_of(rules: Rules, troops: Troops) -> UnitType:
    """What a unit is at full strength: its type, as its badge changes it."""
    kind = rules.units.get(troops.type) or UnitType(name=troops.type)
    badge = rules.badges.get(troops.badge)
    return _with_changes(kind, freeze(badge.changes), badge.name) if badge and badge.changes else kind


@lru_cache(maxsize=256)
def _with_changes(kind: UnitType, changes: Mapping[str, Data], name: str) -> UnitType:
    whole = read_record(UnitType, merged(write_record(kind), changes))
    return whole if "name" in changes else changed(whole, name=name)


def self_contained(scenario: Scenario) -> Scenario:
    """The scenario with all its rules written into it, so that it needs no other file."""
    return changed(scenario, ruleset=NO_RULESET, rules=freeze(write_record(rules_for(scenario))))
