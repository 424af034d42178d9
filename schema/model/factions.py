"""What a drop-in event adds to the rules: how each side's squads are rolled, arrive and are supplied."""

from collections.abc import Mapping
from typing import Literal

from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.records import Record, entry, record


@record
class Gives(Record):
    """What a row of a table gives to the squad that it is rolled for."""

    figures: tuple[str, ...] = entry((), "Figures for the squad.", refers="figure")
    badge: str = entry("", "A badge for the squad, such as a specialization.", refers="badge")
    unit: str = entry("", "A unit, such as a vehicle, that takes the place of the squad.", refers="unit")
    table: str = entry("", "Another table, to roll on in place of this one.", refers="table")


@record
class Faction(Record):
    name: str = entry("", "What players call it.")
    side: str = entry(
        "", "The side that it is. Left out, the factions are the sides in their order.", refers="side"
    )
    table: str = entry(
        "", "The table that is rolled on until a new squad is full.", title="Squad table", refers="table"
    )
    unit: str = entry(
        "squad", "The unit type of its squads, which gives their slots.", title="Squad type", refers="unit"
    )
    limits: Mapping[str, int] = entry(
        EMPTY,
        "The most of a figure that a squad may have, by figure. A roll for more is rolled again.",
        high=9,
    )
    mixed_weapons: bool = entry(False, "A squad may have heavy weapons of two kinds.")
    arrives: Literal["entry", "drop"] = entry(
        "entry",
        "entry: on a hex of one of the side's entry zones. drop: by parachute, drifting from the middle of a "
        "board.",
        always=True,
    )
    board_die: int = entry(
        12, "For a drop: the faces of the die that picks a board's number.", low=2, high=100
    )
    supply: str = entry(
        "",
        "The table that its squads may roll on at a rally point. Left out, it has no supply.",
        title="Supply table",
        refers="table",
    )
