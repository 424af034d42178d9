"""House rules as data: counters, tables, modifiers, triggers and choices."""

from typing import Any, Literal

from hexwright.schema.base.codecs import Text
from hexwright.schema.base.records import Record, entry, fields_of, record
from hexwright.schema.model.factions import Gives

MOST = 1_000_000
"""No counter goes past this, either way."""


class Formula(Text):
    """A sum or a condition, such as `unit.figures < 2`. The engine compiles it."""

    def write(self, value: str) -> Any:
        return int(value) if value.removeprefix("-").isdecimal() and str(int(value[:18])) == value else value

    def schema(self) -> dict[str, Any]:
        return {"type": ["string", "number", "boolean"], "x-formula": True}


def formula(description: str, default: str = "", **spec: Any) -> str:
    return entry(default, description, codec=Formula(), **spec)


@record
class Effect(Record):
    """One thing that a rule does. It has exactly one of the keys in `VERBS`."""

    score: str = formula("Add this to a side's score. Below 0 takes away.")
    change: str = entry("", "Add `by` to this counter.", refers="counter")
    set: str = entry("", "Set this counter `to` a number.", refers="counter")
    roll_on: str = entry("", "Roll on this table, and do what its row says.", refers="table")
    draw: str = formula("A side draws this many cards, or gains command points. Below 0 it loses them.")
    damage: str = formula("A unit loses this many figures.")
    strike: str = formula("Roll this many battle dice at a unit, with no cover.")
    heal: str = formula("A unit regains up to this many figures.")
    give_badge: str = entry("", "A unit gets this badge, with its rules.", refers="badge")
    bring_on: str = entry("", "This reinforcement group arrives now.", refers="group")
    lay: str = entry("", "Put this terrain or obstacle on the hexes `at`.", refers="ground")
    remove: str = entry("", "Take this obstacle off the hexes `at`.", refers="obstacle")
    offer: str = entry("", "Put this choice to a side.", refers="choice")
    say: str = entry("", "Write this in the log. A formula in {curly brackets} is worked out.")
    end: Literal["win", "lose", "draw"] | None = entry(None, "End the game, with this result for a side.")

    by: str = formula("For `change`: how much to add. Left out, 1.")
    to: str = formula("For `set`: the new value.")
    at: str = entry("", "For `lay` and `remove`: a zone. Left out, the unit's hex.", refers="zone")
    around: int = entry(0, "For `lay` and `remove`: also the hexes this near to the unit.", high=20)
    where: str = entry("", "For `lay` and `remove`: only the hexes that have this.", refers="ground")
    empty: bool = entry(False, "For `lay` and `remove`: only the hexes with no unit in them.")
    side: str = formula("Whose it is, such as `enemy` or `allies`. Left out, the rule's own side.", key="for")
    unit: str = formula("Which unit, such as `target`. Left out, the rule's own unit.", key="on")
    each: str = formula(
        "Do it to every unit on the map, called `other`, that this is true of.", key="for_each"
    )
    condition: str = formula("Do it only if this is true.", key="if", title="If")


VERBS = {
    "score": ("for",),
    "change": ("by", "for", "on"),
    "set": ("to", "for", "on"),
    "roll_on": ("for", "on"),
    "draw": ("for",),
    "damage": ("on",),
    "strike": ("on",),
    "heal": ("on",),
    "give_badge": ("on",),
    "bring_on": (),
    "lay": ("at", "on", "around", "where", "empty"),
    "remove": ("at", "on", "around", "where", "empty"),
    "offer": ("for", "on"),
    "say": (),
    "end": ("for",),
}
"""What an effect can do, each with the keys that go with it besides `if` and `for_each`."""


def verbs_of(effect: Effect) -> list[str]:
    return [verb for verb in VERBS if getattr(effect, verb)]


def stray_keys(effect: Effect, verb: str) -> list[str]:
    """The keys that an effect gives and its verb has no use for."""
    fields = fields_of(Effect)
    given = (key for key, field in fields.items() if getattr(effect, field.name) != field.default)
    return [key for key in given if key not in (verb, *VERBS[verb], "if", "for_each")]


@record
class _Rule(Record):
    name: str = entry("", "What players call it. The log uses this.")


@record
class Counter(_Rule):
    per: Literal["game", "side", "unit"] = entry("game", "Whether there is one in all, or one for each.")
    start: int = entry(0, "Its value at the start.", low=-MOST, high=MOST)
    lowest: int = entry(0, "It never goes below this.", key="min", title="Lowest", low=-MOST, high=MOST)
    highest: int = entry(MOST, "It never goes above this.", key="max", title="Highest", low=-MOST, high=MOST)
    reset: Literal["never", "turn", "round"] = entry("never", "When it goes back to its start.")
    labels: tuple[str, ...] = entry((), "Words to show for its values, from the lowest up.")


@record
class Row(_Rule):
    roll: str = entry("", "The rolls that give this row: `4`, `1-3`, `5+` or `2, 12`.", required=True)
    condition: str = formula("Roll again unless this is true.", key="if", title="If")
    limit: int | None = entry(None, "Roll again once this row has come up so many times in the game.")
    reroll: bool = entry(False, "After doing what it says, roll again.")
    gives: Gives = entry(Gives(), "In an event: what it gives to the squad that it is rolled for.")
    do: tuple[Effect, ...] = entry((), "What happens.")


@record
class Table(_Rule):
    dice: int = entry(1, "How many dice are rolled and added up.", low=1, high=10)
    die: int = entry(6, "How many faces each die has.", title="Faces", low=2, high=100)
    plus: str = formula("Added to the roll. A total past either end of the table counts as that end.")
    rows: tuple[Row, ...] = entry((), "What each roll gives.")


Quantity = Literal["dice", "range", "move", "battle-move", "sight", "flags", "reply", "overrun-move"]


@record
class Modifier(_Rule):
    changes: Quantity = entry(
        "dice",
        "dice: of `unit` attacking `target`. range: how far it fires. move: how far it moves. battle-move: how "
        "far it moves and still battles. sight: how far off it sees `target`. flags: how many it may ignore. "
        "reply: dice that it hits back with at `target`, after a close assault that leaves it in place. "
        "overrun-move: how far it moves between taking ground and its overrun.",
        always=True,
    )
    condition: str = formula("It applies only if this is true.", key="if", title="If")
    by: str = formula("How much to add. Below 0 takes away.")
    at_most: str = formula("The most that the number can then be.")
    sees_through: bool = entry(False, "For sight: nothing blocks the line.")
    enabled: bool = entry(True, "False switches it off.")


Moment = Literal[
    "game-starts",
    "round-starts",
    "round-ends",
    "turn-starts",
    "turn-ends",
    "card-played",
    "unit-ordered",
    "unit-enters",
    "unit-retreats",
    "unit-arrives",
    "unit-attacks",
    "attack-rolled",
    "unit-damaged",
    "unit-destroyed",
    "unit-exits",
    "medal-taken",
    "medal-lost",
    "side-scores",
    "counter-changes",
]


@record
class Trigger(_Rule):
    when: Moment = entry("turn-starts", "The moment at which it is tried.", always=True)
    side: str = formula("Only for this side, such as `allies` or `first`.")
    zone: str = entry("", "Only if the unit is in this zone.", refers="zone")
    condition: str = formula("It fires only if this is true.", key="if", title="If")
    once: Literal["per-game", "per-side", "per-unit", "per-turn"] | None = entry(
        None, "Fire no more than once. Left out, it fires every time."
    )
    do: tuple[Effect, ...] = entry((), "What happens, in order.")
    enabled: bool = entry(True, "False switches it off.")


@record
class Option(_Rule):
    each: str = formula(
        "Offer it once for each unit on the map, called `other`, that this is true of.", key="for_each"
    )
    condition: str = formula("It is offered only if this is true.", key="if", title="If")
    appeal: str = formula("How good it is. The greedy bot takes the highest, and draws lots in a tie.")
    do: tuple[Effect, ...] = entry((), "What happens if it is picked.")


@record
class Choice(_Rule):
    ask: str = entry("", "The question. A formula in {curly brackets} is worked out.")
    options: tuple[Option, ...] = entry((), "The answers. With only one on offer, nobody is asked.")
