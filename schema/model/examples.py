"""Examples: a staged position, some actions and what should come of them, kept beside the rules that they show."""

from collections.abc import Mapping
from typing import Literal

from hexwright.schema.base.codecs import ListOf, MapOf, Name
from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.board import Board
from hexwright.schema.model.effects import MOST
from hexwright.schema.model.scripts import Formula
from hexwright.schema.model.squads import Fielding

_OF = "The side that has it, or the hex that it or its unit is in. Left out, the game has it."


@record
class StagedUnit(Record):
    at: str = entry("", "The hex that it is on.", title="Hex", required=True)
    side: str = entry("", "`allies`, who sit at the bottom and move first, or `axis`.", required=True)
    type: str = entry("", "Its unit type.", required=True, refers="unit")
    badge: str = entry("", "Its badge.", refers="badge")
    figures: int | None = entry(None, "Its full strength, if not that of its type.", low=1, high=99)
    lost: int = entry(0, "How many of those it has lost already.", high=98)
    squad: Fielding = entry(Fielding(), "Its make-up and state in squad battles.", title="Squad battles")


@record
class StagedCounter(Record):
    counter: str = entry("", "The counter's id.", required=True, refers="counter")
    of: str = entry("", _OF)
    value: int = entry(0, "Its value.", always=True, low=-MOST, high=MOST)


@record
class StagedMarker(Record):
    marker: str = entry("", "The marker's id.", required=True, refers="marker")
    of: str = entry("", _OF)
    side: str = entry("", "The side that put it down. Left out, the side whose turn it is.")
    by: str = entry("", "The hex of the unit that put it down.")


@record
class Example(Record):
    name: str = entry("", "What it shows.", required=True)
    settings: Mapping[str, Data] = entry(EMPTY, "Values for the variant's parameters.", key="with")
    board: Board = entry(Board(), "The board, if not the standard one.")
    scenario: Mapping[str, Data] = entry(
        EMPTY,
        "Any other keys of a scenario that it needs, such as `ruleset`, `variants`, `zones` or `sides`.",
    )
    ground: Mapping[str, str] = entry(
        EMPTY, "Terrain and obstacles by hex, such as `C3: hill bunker:axis`, where `axis` is the owner."
    )
    units: tuple[StagedUnit, ...] = entry((), "The units. Each side needs one.", required=True)
    begins: Literal["turn", "round", "game"] = entry(
        "turn", "Whether play begins as a turn starts, as a round starts, or with the rules for setting up."
    )
    side: str = entry("", "The side whose turn it begins with. Left out, the one that moves first.")
    round: int = entry(1, "The round that it begins in.", low=1)
    scores: Mapping[str, int] = entry(EMPTY, "The score so far, by side.", low=-999, high=9999)
    hands: Mapping[str, tuple[str, ...]] = entry(
        EMPTY,
        "All the cards that a side holds, of every deck, by side. A side that is left out keeps what it is dealt.",
        codec=MapOf(ListOf(Name()), by_id=True),
    )
    top: tuple[str, ...] = entry((), "The cards that will be drawn next from their decks.", refers="card")
    counters: tuple[StagedCounter, ...] = entry((), "Counters that are not at their start.")
    markers: tuple[StagedMarker, ...] = entry((), "Markers that have been put down.")
    dice: tuple[str, ...] = entry(
        (), "What the dice will show, in the order in which they fall.", refers="id"
    )
    do: tuple[str, ...] = entry(
        (), "The players' actions, such as `play probe-left`, `battle C3 D3` or the words on a button."
    )
    expect: tuple[str, ...] = entry(
        (), "Formulas that must be true afterwards, such as `D3.unit.figures == 2`.", codec=ListOf(Formula())
    )
    refused: tuple[str, ...] = entry((), "Actions that the rules must not allow afterwards.")
