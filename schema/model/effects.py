"""House rules as data: counters, dice, tables, modifiers, triggers, choices and markers."""

from collections.abc import Mapping
from typing import Literal

from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.factions import Gives
from hexwright.schema.model.named import Named
from hexwright.schema.model.scripts import Effect, formula

MOST = 1_000_000
"""No counter goes past this, either way."""
SeenBy = Literal["all", "owner", "nobody"]
Per = Literal["game", "side", "unit", "hex"]


@record
class _Rule(Record):
    name: str = entry("", "What players call it. The log uses this.")
    description: str = entry("", "The rule in your own words, for the sheet.", long=True)


@record
class Counter(_Rule):
    per: Per = entry("game", "Whether there is one in all, or one for each.")
    start: int = entry(0, "Its value at the start.", low=-MOST, high=MOST)
    lowest: int = entry(0, "It never goes below this.", key="min", title="Lowest", low=-MOST, high=MOST)
    highest: int = entry(MOST, "It never goes above this.", key="max", title="Highest", low=-MOST, high=MOST)
    reset: Literal["never", "turn", "round"] = entry("never", "When it goes back to its start.")
    labels: tuple[str, ...] = entry((), "Words to show for its values, from the lowest up.")
    seen_by: SeenBy = entry("all", "Who sees it: both sides, only the side whose it is, or neither.")


@record
class Die(_Rule):
    faces: tuple[str, ...] = entry((), "Its faces: words or numbers.", refers="id")
    bag: bool = entry(False, "Faces are drawn from a bag, so each comes up once before any does again.")


@record
class Script(_Rule):
    do: tuple[Effect, ...] = entry((), "What happens. It knows all that the rule which runs it knows.")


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


Quantity = Literal[
    "dice",
    "cover",
    "hits",
    "pushes",
    "range",
    "sight",
    "move",
    "battle-move",
    "charge",
    "may-enter",
    "may-pass",
    "may-battle",
    "must-battle",
    "flags",
    "must-ignore",
    "retreat",
    "must-retreat",
    "reply",
    "take-ground",
    "overrun",
    "overrun-move",
    "orders",
    "may-strike",
    "may-be-struck",
    "may-heal",
    "may-be-ordered",
    "may-exit",
    "weapon-range",
    "needs",
    "armor",
    "saves-on",
    "sure-saves",
    "toll",
    "may-act",
]
Role = Literal["unit", "target", "either", "placer"]
_ROLE = (
    "For a rule that a type, card or marker owns: whether its owner is the `unit` that acts, the `target` "
    "or attacker that it faces, either of them, or the unit that put the marker down."
)


@record
class Modifier(_Rule):
    changes: Quantity = entry("dice", "The number that it changes.", always=True)
    role: Role = entry("unit", _ROLE)
    condition: str = formula("It applies only if this is true.", key="if", title="If")
    to: str = formula("The number to start from, in place of the `usual` one.")
    by: str = formula("How much to add. Below 0 takes away.")
    at_least: str = formula("The least that the number can then be.")
    at_most: str = formula("The most that the number can then be.")
    after_limits: bool = entry(False, "What it adds comes after every limit.")
    sees_through: bool = entry(False, "For sight: nothing blocks the line.")
    enabled: bool = entry(True, "False switches it off.")


Moment = Literal[
    "before-deal",
    "game-starts",
    "round-starts",
    "round-ends",
    "turn-starts",
    "turn-ends",
    "card-played",
    "before-orders",
    "unit-ordered",
    "orders-given",
    "instead-of-move",
    "instead-of-battle",
    "unit-steps",
    "unit-enters",
    "unit-retreats",
    "unit-arrives",
    "unit-attacks",
    "dice-rolled",
    "attack-rolled",
    "unit-would-lose",
    "unit-damaged",
    "flags-rolled",
    "flags-ignored",
    "attack-resolved",
    "attack-ends",
    "unit-destroyed",
    "unit-exits",
    "medal-taken",
    "medal-lost",
    "side-scores",
    "counter-changes",
    "defence-rolled",
    "unit-would-be-suppressed",
    "unit-suppressed",
    "unit-recovers",
    "action-ends",
    "phase-starts",
]


Once = Literal[
    "per-game",
    "per-side",
    "per-unit",
    "per-turn",
    "per-round",
    "per-unit-turn",
    "per-unit-round",
    "per-target",
    "per-target-turn",
    "per-target-round",
]


@record
class Trigger(_Rule):
    when: Moment = entry("turn-starts", "The moment at which it is tried.", always=True)
    role: Role = entry("unit", _ROLE)
    side: str = formula("Only for this side, such as `allies` or `first`.")
    zone: str = entry("", "Only if the unit is in this zone.", refers="zone")
    condition: str = formula("It fires only if this is true.", key="if", title="If")
    once: Once | None = entry(None, "Fire no more than once. Left out, it fires every time.")
    times: int = entry(1, "With `once`: so many times instead.", low=1, high=99)
    do: tuple[Effect, ...] = entry((), "What happens, in order.")
    quiet: bool = entry(False, "The log does not name it when it fires.")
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


@record
class Owner(Named):
    """A type that has rules of its own. They hold only where it is involved."""

    modifiers: Mapping[str, Modifier] = entry(EMPTY, "Its own changes to numbers, by id.", by_id=True)
    triggers: Mapping[str, Trigger] = entry(EMPTY, "Its own rules of the form: when, if, do.", by_id=True)


Until = Literal["attack-ends", "turn-ends", "next-turn-starts", "next-turn-ends", "round-ends", "game-ends"]


@record
class Marker(Owner):
    per: Per = entry("unit", "What it is put on: a unit, a hex, a side, or the game as a whole.", always=True)
    until: Until = entry("game-ends", "When it goes. The next turn is that of its own side.")
    turns: int = entry(1, "It goes only when that has happened so many times.", low=1, high=99)
    stacks: bool = entry(
        True, "Several in one place add up. If not, a side's new one replaces its old one there."
    )
    most: int = entry(0, "How many one unit can have put down. The oldest then goes.", high=99)
    seen_by: SeenBy = entry("all", "Who sees it: both sides, only the side that put it down, or neither.")
    disguise: str = entry("", "The marker that the other side sees in its place.", refers="marker")
    blocks_sight: bool = entry(False, "Units cannot see through its hex.")
    colour: str = entry("", "Its colour, such as `maroon` or `#803040`.")
