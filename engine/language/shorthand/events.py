"""The six events of command points, as scripts. Rules that give a script of the same id replace one."""

import re
from collections.abc import Mapping

from hexwright.engine.language.shorthand.writing import given
from hexwright.schema.base.data import Data

ADVANTAGES, RALLY_BONUS = "combat-advantages", "rally-bonus"
"""Counters that the command system reads."""
EVENT_ID = re.compile(r"event-([1-6])-(.+)")
"""A script with such an id is an option for that roll."""


def write(settings: Mapping[str, Data]) -> dict[str, Data]:
    def setting(key: str, usual: int) -> int:
        return value if isinstance(value := settings.get(key), int) else usual

    near = setting("event_widths", 12) // max(1, setting("hex_widths", 2))
    worn = given(
        pick="unit",
        among="other.side == side and other.lost > 0",
        text="Pick a damaged unit to restore in full.",
        appeal="other.lost / other.full",
        step="restore",
    )
    theirs = "enemy.combat_advantages > 0"
    events: dict[str, tuple[str, list[Data]]] = {
        "1-gain": ("Gain 4 points", [given(draw=4)]),
        "1-take": (
            "Take 1 point from the enemy",
            [given(stop=True, if_="enemy.points == 0"), given(draw=-1, for_="enemy"), given(draw=1)],
        ),
        "2-drain": ("The enemy loses 2 points", [given(draw=-2, for_="enemy")]),
        "3-two-groups": (
            "Two groups near the general march or rally",
            [given(order_groups=2, only=["march", "rally"], within=near)],
        ),
        "3-any-group": ("One group takes any order", [given(order_groups=1)]),
        "4-enemy-march": ("Make an enemy unit march", [given(mislead="march")]),
        "4-enemy-charge": ("Make an enemy unit charge", [given(mislead="charge")]),
        "5-restore": ("Restore a unit in full", [worn, given(heal="picked.full", on="picked")]),
        "5-rally-bonus": ("+1 on every roll of the next rally", [given(set=RALLY_BONUS, to=1)]),
        "6-advantage": (
            "Gain a Combat Advantage",
            [
                given(say="{enemy}: one Combat Advantage is lost instead.", if_=theirs),
                given(change=ADVANTAGES, by=-1, for_="enemy", if_=theirs, stop=True),
                given(change=ADVANTAGES),
            ],
        ),
    }
    # The command system shows them, once they are above 0.
    kept = {"per": "side", "seen_by": "nobody"}
    return {
        "scripts": {f"event-{key}": {"name": name, "do": script} for key, (name, script) in events.items()},
        "counters": {
            ADVANTAGES: {"name": "Combat Advantages", "max": setting("most_advantages", 3), **kept},
            RALLY_BONUS: {"name": "Rally bonus", **kept},
        },
    }
