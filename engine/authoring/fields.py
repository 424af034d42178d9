"""Which keys of a scenario's records the rules in force read, so that a form can offer only those."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from hexwright.engine.checks.dead.entries import Entry, Reading
from hexwright.engine.checks.dead.keys import needs_of
from hexwright.engine.checks.dead.needs import read_by
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.records import Record, fields_of
from hexwright.schema.model.board import Board, Size
from hexwright.schema.model.features import has_objectives, has_squads
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import (
    Group,
    Medal,
    Obstacle,
    Scenario,
    Side,
    Troops,
    Zone,
    blank_scenario,
)
from hexwright.schema.model.squads import Fielding, Headquarters, Staging


def _under(entry: Entry, seam: str, uses: str) -> bool:
    return not read_by(seam, uses, "")(entry)


def _holds_cards(entry: Entry) -> bool:
    draws_strategy = entry.record.hq.decks and _under(entry, "command", "actions")
    return bool(
        entry.reading.setup.command.uses_cards or draws_strategy or entry.reading.is_plug_in("command")
    )


@lru_cache(maxsize=2)
def _has_target(reading: Reading) -> bool:
    """Whether a side's own number of medals is read, by the victory rule or by a formula."""
    victory = reading.setup.victory
    if reading.rules.victory.use in ("medals", "formula") and victory.shown_target(0):
        return True
    is_free = reading.rules.victory.use != "attrition"
    return reading.is_plug_in("victory") or (is_free and ".needs" in repr(reading.rules))


def _has_owner(entry: Entry) -> bool:
    kind = entry.reading.rules.obstacles.get(entry.record.type)
    return not kind or any((kind.owned, kind.hazard, kind.holds_cards, kind.modifiers, kind.triggers))


def _has_ends(entry: Entry) -> bool:
    kind = entry.reading.rules.obstacles.get(entry.record.type)
    return bool(entry.record.ends or (kind and kind.open_at_ends))


def _has_worth(entry: Entry) -> bool:
    if has_objectives(entry.reading.rules):
        return bool(entry.record.kind != "exit" and entry.record.control.role == "victory")
    return entry.record.kind != "sudden-death" or not _under(entry, "victory", "medals formula attrition")


def _arrival(entry: Entry) -> str:
    return entry.parent.record.arrives if entry.parent else ""


def _in_squads(entry: Entry) -> bool:
    return has_squads(entry.reading.rules)


_ALSO_NEEDED: Mapping[type, Mapping[str, Callable[[Entry], Any]]] = {
    Side: {"cards": _holds_cards, "medals": lambda entry: _has_target(entry.reading)},
    Headquarters: {
        "decks": lambda entry: any(deck.cards for deck in entry.reading.rules.decks.values()),
        "operations": lambda entry: entry.reading.rules.operations,
    },
    Troops: {"figures": lambda entry: not _in_squads(entry), "badge": lambda e: e.reading.rules.badges},
    Fielding: {"division": _in_squads, "tokens": _in_squads},
    Obstacle: {"side": _has_owner, "ends": _has_ends},
    Medal: {
        "worth": _has_worth,
        "hold": lambda entry: len(entry.record.at) > 1,
        "shared": lambda entry: len(entry.record.at) >= 2 * entry.record.hold and not entry.record.side,
    },
    Zone: {"number": lambda entry: _under(entry, "command", "drawn-order")},
    Staging: {
        "division": _in_squads,
        "roll": lambda entry: _arrival(entry) == "roll",
        "moves_on": lambda entry: _arrival(entry) not in ("deploy", "paradrop"),
    },
}
"""Besides `checks.dead.keys.NEEDS`: keys that are harmless where they are not read, and so get no warning."""


@lru_cache(maxsize=4)
def _reading(bare: Scenario, _rules: Rules) -> Reading:
    reading = Reading(assemble(bare))
    reading.replaced = set()
    return reading


class FieldsInUse:
    def __init__(self, scenario: Scenario, rules: Rules) -> None:
        # Only the rules matter, so one reading serves while the map is edited.
        bare = blank_scenario(Board(size=Size(2, 2)), scenario.ruleset)
        bare = replace(bare, variants=scenario.variants, rules=scenario.rules, folder=scenario.folder)
        self._reading = _reading(bare, rules)

    def _entry(self, record: Record, parent: Group | None = None) -> Entry:
        return Entry(self._reading, record, ("",), None, self._entry(parent) if parent else None)

    def of(self, record: Record, parent: Group | None = None) -> set[str]:
        """The keys that can change a game, given the record's other keys."""
        entry, kind = self._entry(record, parent), type(record)
        idle = {key for keys, need in needs_of(kind) if need(entry) for key in keys.split()}
        for base in kind.__mro__:
            idle |= {key for key, is_read in _ALSO_NEEDED.get(base, {}).items() if not is_read(entry)}
        return set(fields_of(kind)) - idle
