"""What things need when they go from one scenario to another: their rules and their sides."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from hexwright.schema.base.data import Data, freeze, merged
from hexwright.schema.base.problems import quoted
from hexwright.schema.base.records import changed
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import NO_RULESET, layers_of
from hexwright.schema.catalog.rulebook import RULE_TABLES, TYPE_TABLES, laid_together, self_contained
from hexwright.schema.edits.entries import EntryList, reworked
from hexwright.schema.edits.keyed import unused_id
from hexwright.schema.model.scenario import Scenario

Entries = dict[tuple[str, str], Mapping[str, Data]]
"""Types and house rules, by table and id."""

_SIDED: tuple[EntryList, ...] = ("units", "obstacles", "medals", "zones")
_TYPED = ("units", "obstacles", "paths", "edges")
_SELF_STARTING = ("modifiers", "triggers")
"""Rules that name a type, where the others are named by one."""
_PROSE = ("name", "description", "look", "labels")


def with_rules_used(scenario: Scenario, things: Scenario, terrain: Iterable[str]) -> Scenario:
    """Some things of a scenario, with the bundled ruleset under its rules and what they use of the rest."""
    layers = layers_of(scenario)
    base = layers[0].file if layers[0].file and library.is_bundled(layers[0].file) else None
    own = _entries(laid_together(*(layer.rules for layer in layers[bool(base) :])))
    rules = freeze(_tables(_needed(own, _names_in(things, terrain))))
    return replace(things, ruleset=base.stem if base else NO_RULESET, rules=rules)


def with_rules_of(
    scenario: Scenario, things: Scenario, terrain: Iterable[str]
) -> tuple[Scenario, tuple[str, ...]]:
    """The scenario with the rules that some things bring, and a line for each that must stay behind.

    What the scenario has already is left as it is, so that the things on its map play as before.
    """
    brought, here = _entries(things.rules), _entries(self_contained(scenario).rules)
    if things.ruleset in library.bundled_files("ruleset"):
        for key, usual_there in _entries(self_contained(Scenario(ruleset=things.ruleset)).rules).items():
            if key not in here and key[0] in TYPE_TABLES:
                brought[key] = merged(usual_there, brought.get(key, {}))
    brought = {key: it for key, it in brought.items() if freeze(merged(here.get(key), it)) != here.get(key)}
    new = {key: each for key, each in brought.items() if key not in here or key[0] in _SELF_STARTING}
    usual = {name for table, name in here if table in TYPE_TABLES}
    usual |= {str(each.get("class")) for (table, _), each in here.items() if table == "units"}
    coming = _needed(new, _names_in(things, terrain) - usual, usual)
    added = {}
    for (table, name), each in coming.items():
        taken = {id_: rule for (kind, id_), rule in here.items() if kind == table}
        if each not in taken.values() or table not in _SELF_STARTING:
            added[table, unused_id(name, taken, name) if name in taken else name] = each
    left = tuple(
        f"The house rule {quoted(each.get('name') or name)}, which would change what is here already"
        if table in _SELF_STARTING
        else f"The rules that {quoted(each.get('name') or name)} had: this scenario has its own"
        for (table, name), each in brought.items()
        if (table, name) not in coming and ((table, name) in here or table in _SELF_STARTING)
    )
    if added:
        scenario = changed(scenario, rules=freeze(merged(scenario.rules, _tables(added))))
    return scenario, left


def _names_in(things: Scenario, terrain: Iterable[str]) -> set[str]:
    names = {thing.type for table in _TYPED for thing in getattr(things, table)} | set(terrain)
    for unit in things.units:
        names |= {unit.badge, "-".join(unit.name.lower().split()), *unit.squad.figures}
    return names - {""}


def _needed(entries: Entries, names: set[str], usual: Iterable[object] = ()) -> Entries:
    """The entries with these names, the rules that name those, and all that either refer to."""
    words = {key: set(_words(each)) for key, each in entries.items()}
    ids = {name for table, name in entries if table not in _SELF_STARTING}
    names, found = set(names), set[tuple[str, str]]()
    while more := {
        key
        for key in entries.keys() - found
        if (words[key] & names if key[0] in _SELF_STARTING else key[1] in names)
    }:
        found |= more
        for key in more:
            names |= words[key] & ids
            names |= {str(entries[key].get("class"))} - {"None", *usual}
    return {key: each for key, each in entries.items() if key in found}


def _words(data: Data) -> Iterator[str]:
    """All that could be an id. In a formula, a hyphen may join a name or be a minus sign."""
    if isinstance(data, Mapping):
        yield from _words([value for key, value in data.items() if key not in _PROSE])
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _words(item)
    elif isinstance(data, str):
        for token in re.findall(r"""(?<=["'])[\w ]+(?=["'])|[\w-]+""", data.lower()):
            parts = re.split("[-_ ]", token)[:8]
            yield from ("-".join(parts[start:end]) for start, end in combinations(range(len(parts) + 1), 2))


def _entries(rules: Mapping[str, Data]) -> Entries:
    tables = ((table, rules.get(table)) for table in (*TYPE_TABLES, *RULE_TABLES) if table != "cards")
    return {
        (table, name): freeze(each)
        for table, entries in tables
        if isinstance(entries, Mapping)
        for name, each in entries.items()
        if isinstance(each, Mapping)
    }


def _tables(entries: Entries) -> dict[str, dict[str, Data]]:
    tables: dict[str, dict[str, Data]] = {}
    for (table, name), each in entries.items():
        tables.setdefault(table, {})[name] = each
    return tables


def with_sides_renamed(scenario: Scenario, names: Mapping[str, str]) -> Scenario:
    """Hand the things on the map from one side to another."""
    for table in _SIDED:
        scenario = reworked(
            scenario, table, lambda it: (changed(it, side=names[it.side]) if it.side in names else it,)
        )
    return reworked(
        scenario, "medals", lambda it: (changed(it, shared=names[it.shared]) if it.shared in names else it,)
    )


def with_sides_of(scenario: Scenario, things: Scenario) -> Scenario:
    """Some things, handed to a scenario's sides. A side that it lacks becomes the one in the same seat."""
    spare = [side for side in scenario.sides if not things.side(side.id)]
    names = {}
    for side in things.sides:
        if spare and not scenario.side(side.id):
            heir = next((other for other in spare if other.seat == side.seat), spare[0])
            spare.remove(heir)
            names[side.id] = heir.id
    return with_sides_renamed(things, names)
