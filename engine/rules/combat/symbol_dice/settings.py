"""Settings for the rules on which players differ."""

from typing import Literal

from hexwright.schema.base.records import Record, entry, record

FLAG = "flag"
"""The die face that forces a retreat."""


@record
class SymbolDiceSettings(Record):
    hill_sight: Literal["classic", "height", "attacker"] = entry(
        "classic",
        "What blocks sight from a hill. Classic: all but the hills of the group that both units stand on. "
        "Height: between two hills, only an occupied or fortified hill. Attacker: no hill at all.",
    )
    grazing: Literal["both-sides", "either-side"] = entry(
        "both-sides",
        "Whether a line along an edge is blocked by obstructions on both its sides, or on either.",
    )
    adjacent_first: bool = entry(True, "A unit next to an enemy may attack only adjacent enemies.")
    advance_limits: bool = entry(True, "Stop terrain and hedgerows limit taking ground.")
    second_advance: bool = entry(True, "Armor may take ground again after an overrun.")
