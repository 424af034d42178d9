"""Which keys of an entry a form shows, in what order, and what a new entry starts with. No Qt."""

from collections.abc import Iterable, Mapping

from hexwright.engine.language.shorthand.cards import SHORTHAND
from hexwright.schema.base.data import Data
from hexwright.schema.base.records import Record, write_record
from hexwright.schema.model.effects import Die, Marker, Modifier, Trigger
from hexwright.schema.model.rules import Card, Face, Rules
from hexwright.schema.model.squads import Deck, StrategyCard

OWNED_FIRST = ("changes", "when", "role", "if", "by", "do")
"""What a rule that something owns shows before more is asked for."""
_LAST = ("do", "once", "times", "modifiers", "triggers", "until", "description", "quiet", "enabled")
"""So that a rule reads: when, if, do."""
_ALWAYS_SHOWN: dict[type[Record], tuple[str, ...]] = {
    Card: ("count", "deck", "when", "role", "if", "description", "until"),
    Marker: ("per", "until", "turns", "stacks", "seen_by", "disguise", "blocks_sight", "colour"),
    Deck: ("hand", "most", "plays", "side"),
    StrategyCard: ("cost", "phase", "if", "description"),
    Face: ("colour",),
}
_FIRST: dict[type[Record], dict[str, Data]] = {
    Modifier: {"by": 1},
    Marker: {"stacks": False},
    Die: {"faces": list("123456")},
    StrategyCard: {"do": [{"order": 1}]},
    Card: {"do": [{"order": 1}]},
}
"""A modifier that adds nothing is an error, which is no way to start."""


def in_order(keys: Iterable[str]) -> list[str]:
    keys = list(keys)
    # A marker's `until` is about the marker, and a piece's description goes with its picture.
    early = {"until" * ("per" in keys), "description" * ("extends" in keys)}
    last = [key for key in _LAST if key in keys and key not in early]
    return [key for key in keys if key not in last] + last


def first_data(kind: type[Record]) -> dict[str, Data]:
    return {**write_record(kind()), **_FIRST.get(kind, {})}


def usual_keys(kind: type[Record], entry: Record, entries: Iterable[Record]) -> set[str]:
    """Those that some entry gives a value. The others are for another kind of game, or of card."""
    like = [entry] if kind in _ALWAYS_SHOWN else entries
    given = {key for each in like if isinstance(data := write_record(each), dict) for key in data}
    if isinstance(entry, Card):
        given |= {"effect", "units"} if not entry.do and given.intersection(SHORTHAND) else {"do"}
    elif isinstance(entry, StrategyCard) and not entry.do:
        given |= {"effect", "units", "who"}
    always = _ALWAYS_SHOWN.get(kind, ("extends",))
    return given | {"name", "look", "modifiers", "triggers", *always}


def idle_keys(kind: type[Record], values: Mapping[str, Data], rules: Rules, owner: str = "") -> set[str]:
    """The keys that have no value, and would do nothing as the others stand. `owner` is a table of the rules."""
    get = values.get
    useful: dict[str, object] = {}
    if kind in (Modifier, Trigger):
        useful = {"role": owner, "sees_through": get("changes") == "sight", "times": get("once")}
    elif kind is Marker:
        useful = {
            "turns": get("until", "game-ends") != "game-ends",
            "disguise": get("seen_by", "all") != "all",
            "blocks_sight": get("per") == "hex",
        }
    elif kind is Card:
        useful = dict.fromkeys(SHORTHAND, not get("do"))
        useful |= {"role": get("when"), "deck": rules.decks, "until": get("modifiers") or get("triggers")}
    blank = write_record(kind())
    return {key for key, is_useful in useful.items() if not is_useful and get(key) in (None, blank.get(key))}
