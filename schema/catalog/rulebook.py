"""The rules in force for a scenario: its ruleset with every change laid over it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.data import EMPTY, Data, freeze, merged
from hexwright.schema.base.records import changed, read_record, write_record
from hexwright.schema.catalog.art_sets import with_art
from hexwright.schema.catalog.layers import NO_RULESET, layers_of, trigger_order
from hexwright.schema.catalog.sharing import as_shared
from hexwright.schema.model import time_limits
from hexwright.schema.model.rules import Rules, UnitType
from hexwright.schema.model.scenario import Scenario, Troops

SQUAD_TABLES = ("figures", "traits", "strategy", "decks", "operations")
TYPE_TABLES = (
    "units",
    "badges",
    "terrain",
    "obstacles",
    "paths",
    "edges",
    "cards",
    "markers",
    "faces",
    *SQUAD_TABLES,
)
RULE_TABLES = (
    "counters",
    "dice",
    "scripts",
    "tables",
    "modifiers",
    "triggers",
    "choices",
    "paragraphs",
    "factions",
)
SEAMS = ("command", "combat", "victory")
_NOT_INHERITED = ("name", "description", "if_bare")


def rules_for(scenario: Scenario) -> Rules:
    """The rules in force. What cannot be found is left out here, and reported by validation."""
    return with_art(_resolved(_stacked(scenario)), scenario)


class _Changes(NamedTuple):
    rules: Mapping[str, Data]
    of_variant: bool
    order: tuple[str, ...]
    """Mappings are equal in any order, but triggers fire in theirs: the cache must tell them apart."""


def _stacked(scenario: Scenario) -> tuple[_Changes, ...]:
    return tuple(
        _Changes(layer.rules, layer.variant is not None, trigger_order(layer.rules))
        for layer in layers_of(scenario)
    )


def after_layers(scenario: Scenario, count: int) -> dict[str, Data]:
    """The rules as the first so many layers leave them."""
    return _merged(_stacked(scenario)[:count])


def _merged(layers: tuple[_Changes, ...]) -> dict[str, Data]:
    data: dict[str, Data] = {}
    lasting: dict[str, Data] = {}
    for layer, of_variant, _ in layers:
        # The settings of one command system mean nothing to another, unless a variant gives them for any.
        replaced = {seam for seam in SEAMS if _chosen(layer, seam) not in (None, _chosen(data, seam))}
        kept = {seam: lasting.get(seam, {}) for seam in replaced}
        if of_variant and "victory" in replaced:
            kept["victory"] = time_limits.kept_in(
                kept["victory"], data.get("victory"), _chosen(layer, "victory")
            )
        data = merged(data | kept, _with_covers(layer, data, of_variant))
        if of_variant:
            lasting = merged(lasting, {s: layer[s] for s in SEAMS if s in layer and not _chosen(layer, s)})
    return data


def _with_covers(
    layer: Mapping[str, Data], beneath: Mapping[str, Data], of_variant: bool
) -> Mapping[str, Data]:
    """Say what each new paragraph covers, where it does not: once layers are merged, nobody could tell."""
    new = {
        name: {"covers": list(_changed_by(layer, beneath, of_variant)), **paragraph}
        for name, paragraph in _table(layer, "paragraphs").items()
        if isinstance(paragraph, Mapping) and name not in _table(beneath, "paragraphs")
    }
    return {**layer, "paragraphs": {**layer["paragraphs"], **new}} if new else layer


def _changed_by(layer: Mapping[str, Data], beneath: Mapping[str, Data], of_variant: bool) -> Iterator[str]:
    """A ruleset's or a scenario's paragraph is about its house rules. A variant's is about all that it does."""
    for table in (*RULE_TABLES, "markers", *(t for t in TYPE_TABLES if of_variant and t != "markers")):
        for name, changes in _table(layer, table).items() if table != "paragraphs" else ():
            if table in RULE_TABLES or name not in _table(beneath, table):
                yield f"{table}.{name}"
                continue
            for key in changes if isinstance(changes, Mapping) else ():
                owned = _table(changes, key) if key in ("modifiers", "triggers") else ()
                yield from [f"{table}.{name}.{key}.{rule}" for rule in owned] or [f"{table}.{name}.{key}"]
    for seam in (seam for seam in SEAMS if of_variant and not _chosen(layer, seam)):
        yield from (f"{seam}.{setting}" for setting in _table(_table(layer, seam), "with"))


def _table(data: Mapping[str, Data], key: str) -> Mapping[str, Data]:
    return found if isinstance(found := data.get(key), Mapping) else EMPTY


def laid_together(*changes: Mapping[str, Data]) -> dict[str, Data]:
    """Rulesets' or scenarios' changes as one, each over those before it."""
    return _merged(tuple(_Changes(rules, False, ()) for rules in changes))


@lru_cache(maxsize=32)
def _resolved(layers: tuple[_Changes, ...]) -> Rules:
    data = _merged(layers)
    for table in TYPE_TABLES:
        if isinstance(types := data.get(table), Mapping):
            data[table] = {name: _inherited(name, types) for name in types}
    for table in RULE_TABLES:
        if isinstance(entries := data.get(table), Mapping):
            data[table] = {name: _named(name, rule) for name, rule in entries.items()}
    return _with_replacements(read_record(Rules, data))


def _with_replacements(rules: Rules) -> Rules:
    """A card's copies go to the one that it is `replaced_by`, however many each has in this deck."""
    cards = dict(rules.cards)
    for name, card in rules.cards.items():
        if (other := card.replaced_by) in cards and other != name:
            cards[other] = changed(cards[other], count=cards[other].count + cards[name].count)
            cards[name] = changed(cards[name], count=0)
    return rules if cards == rules.cards else changed(rules, cards=freeze(cards))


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
        whole = merged({key: value for key, value in whole.items() if key not in _NOT_INHERITED}, member)
    return _named(name, whole)


def _named(name: str, data: Data) -> Data:
    title = name.replace("-", " ").replace("_", " ").capitalize()
    return {"name": title, **data} if isinstance(data, Mapping) else data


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
    """The scenario as it is shared, with all its rules written into it, so that it needs no other file."""
    rules = _merged(_stacked(scenario))
    art = "" if scenario.art.lower().endswith(YAML_SUFFIXES) else scenario.art
    sheet = changed(scenario.sheet, photo=changed(scenario.sheet.photo, picture=""), logo="")
    return as_shared(
        changed(scenario, ruleset=NO_RULESET, variants=(), rules=freeze(rules), art=art, sheet=sheet)
    )
