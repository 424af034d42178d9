"""The keys that stand for rules in the language, such as a card's `effect` or a unit's `knacks`, written out.

The engine plays the written-out rules, and a designer can start a copy from the same.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from hexwright.engine.language.shorthand import abilities, cards, events, ground, strategy, units
from hexwright.engine.language.shorthand.writing import Written, given
from hexwright.schema.base.data import Data, freeze, merged
from hexwright.schema.base.records import Record, fields_of, read_record, write_record
from hexwright.schema.model.rules import Card, GroundType, Rules, UnitType
from hexwright.schema.model.squads import StrategyCard

R = TypeVar("R", bound=Record)
_GROUND = ("terrain", "obstacles", "paths")
_ABLE = ("figures", "traits", "badges", "operations")


def _with(record: R, data: Mapping[str, Data]) -> R:
    """A record with some more keys. Entries are added to its tables, and other values replaced."""
    added, fields = read_record(type(record), data), fields_of(type(record))
    new = {fields[key].name: getattr(added, fields[key].name) for key in data}
    tables = {
        name: {**value, **getattr(record, name)} for name, value in new.items() if isinstance(value, Mapping)
    }
    return (
        replace(record, **new | {name: freeze(table) for name, table in tables.items()}) if data else record
    )


@lru_cache(maxsize=512)
def unit(kind: UnitType) -> UnitType:
    return _with(kind, units.write(kind).entry)


@lru_cache(maxsize=1024)
def _ground(table: str, name: str, kind: GroundType) -> tuple[GroundType, Written]:
    written = ground.write(table, name, kind)
    return _with(kind, written.entry), written


@lru_cache(maxsize=1024)
def _card(card: Card, symbols: tuple[str, ...], sides: tuple[str, ...]) -> Card:
    return _with(card, cards.write(card, symbols, sides).entry)


def _abilities(kind: Any) -> Written:
    return abilities.write(getattr(kind, "abilities", kind))


@lru_cache(maxsize=1024)
def _able(kind: Record) -> Record:
    return _with(kind, _abilities(kind).entry)


@lru_cache(maxsize=1024)
def _strategy(card: StrategyCard, has_squads: bool) -> tuple[StrategyCard, Written]:
    written = strategy.write(card, has_squads)
    return _with(card, written.entry), written


def _has_squads(rules: Rules) -> bool:
    return rules.combat.use == "firepower"


def implied(rules: Rules) -> dict[str, Data]:
    """The scripts and counters that the command system brings, unless the rules have their own of the same id."""
    return events.write(rules.command.settings) if rules.command.use == "command-points" else {}


def _symbols(rules: Rules) -> tuple[str, ...]:
    changed = (str(badge.changes.get("symbol", "")) for badge in rules.badges.values())
    return tuple(sorted({*(kind.symbol for kind in rules.units.values()), *changed}.intersection(rules.die)))


def written_out(rules: Rules, sides: tuple[str, ...]) -> Rules:
    """The rules with the shorthand of all but units written out. Theirs depends on the badge: see `unit`."""
    shared: dict[str, Data] = {**units.shared(rules), **implied(rules)}
    tables: dict[str, Data] = {}
    for table in _ABLE if _has_squads(rules) else ():
        tables[table] = {name: _able(kind) for name, kind in getattr(rules, table).items()}
    for table in (*_GROUND, "strategy"):
        pairs = {
            name: _ground(table, name, kind) if table in _GROUND else _strategy(kind, _has_squads(rules))
            for name, kind in getattr(rules, table).items()
        }
        tables[table] = {name: kind for name, (kind, _) in pairs.items()}
        for _, written in pairs.values():
            shared = merged(shared, written.shared) if written.shared else shared
    symbols = _symbols(rules)
    written_cards = {name: _card(card, symbols, sides) for name, card in rules.cards.items()}
    return _with(replace(rules, cards=written_cards, **tables), shared)


def as_data(
    rules: Rules, table: str, name: str, sides: tuple[str, ...], new_name: str = ""
) -> dict[str, Data]:
    """One entry with no shorthand left, as rules that a variant can hold, with whatever else it needs."""
    if name not in getattr(rules, table):
        brought = implied(rules)
        return {"counters": brought["counters"]} | {table: {new_name or name: brought[table][name]}}
    kind, key = getattr(rules, table)[name], new_name or name
    data = {key: value for key, value in write_record(kind).items() if key != "extends"}
    if table == "cards":
        written = cards.write(kind, _symbols(rules), sides)
    elif table in _GROUND:
        written = ground.write(table, key, kind)
    elif table == "units":
        written = units.write(kind)
    elif table == "badges":
        written = units.write(read_record(UnitType, {"name": kind.name, **kind.changes}))
        changes = {
            each: value for each, value in data.pop("changes", {}).items() if each not in written.replaces
        }
        data |= {"changes": changes} if changes else {}
    elif table == "strategy":
        written = strategy.write(kind, _has_squads(rules))
    else:
        written = Written({})
    own = {each: value for each, value in data.items() if each not in written.replaces}
    if table in (*_ABLE, "strategy") and _has_squads(rules):
        left = {k: value for k, value in own.pop("abilities", {}).items() if k not in abilities.KEYS}
        own = {k: value for k, value in own.items() if k not in abilities.KEYS} | given(abilities=left)
        own = merged(own, _abilities(kind).entry)
    return {table: {key: merged(own, written.entry)}, **written.shared}
