"""The numbers of the command-point system."""

from collections.abc import Mapping
from typing import Literal

from frozendict import frozendict

from hexwright.schema.base.records import Record, entry, record


@record
class PointSettings(Record):
    attacker: Literal["first", "second"] = entry(
        "first", "Whether the side that moves first or second attacks."
    )
    attacker_points: int = entry(8, "The attacker's pool at the start.", high=99)
    defender_points: int = entry(5, "The defender's pool at the start.", high=99)
    great_captain: Literal["none", "attacker", "defender", "both"] = entry("none", "Who has a Great Captain.")
    captain_bonus: int = entry(2, "What a Great Captain adds to the pool at the start.", high=99)
    cap: int = entry(10, "Points above this are lost at the end of a side's own turn.", low=1, high=99)
    gains: Mapping[str, int] = entry(
        frozendict(event=0, charge=0, march=1, rally=2, bombard=2, **{"pass": 3}),
        "Points gained by each action.",
    )
    hex_widths: int = entry(2, "Base widths to a hex.", low=1, high=20)
    widths_per_point: int = entry(
        4, "Base widths from the general that each point of cost covers.", low=1, high=99
    )
    event_widths: int = entry(12, "How near the general two groups must be, in base widths, for event 3.")
    general_move: int = entry(4, "Hexes that the general may move for one point.", high=20)
    one_class: bool = entry(True, "A group is of one class. If not, any touching units make a group.")
    command_path: bool = entry(
        True, "The general needs a way to a group, clear of enemies and impassable hexes."
    )
    volleys: bool = entry(True, "A turn may start with a volley.")
    return_volley: bool = entry(True, "The enemy's infantry fires back in a volley.")
    rally_needs: int = entry(4, "The roll of a d6 that restores a figure.", low=1, high=6)
    advantage_dice: int = entry(
        1, "Dice that a Combat Advantage gives. Cavalry and armor get twice as many.", high=9
    )
    most_advantages: int = entry(3, "Combat Advantages that a side can hold.", high=9)
    reactions: bool = entry(
        False, "The other side makes its own choices, such as retreats, in place of a fixed rule."
    )

    def gain(self, action: str) -> int:
        """An action that the file's `gains` leaves out keeps its usual gain."""
        return self.gains.get(action, PointSettings.gains[action])
