"""The numbers of squad combat that belong to no one unit or terrain."""

from typing import Literal

from hexwright.schema.base.records import Record, entry, record


def _roll(default: int, description: str) -> int:
    return entry(default, description, low=1, high=6)


@record
class Numbers(Record):
    close_roll: int = _roll(4, "What an attack die needs against an adjacent target.")
    normal_roll: int = _roll(5, "What an attack die needs within range.")
    long_roll: int = _roll(6, "What an attack die needs within twice the range.")
    defence_roll: int = _roll(5, "What a defence die needs to cancel a success.")
    assault_roll: int = _roll(4, "What a die needs in an assault.")
    shell_roll: int = _roll(4, "What a die of artillery or a minefield needs.")
    hit_steps: tuple[int, ...] = entry(
        (1, 3, 4),
        "The hits in one attack that pin, disrupt and rout a squad, or lightly damage, heavily damage and "
        "destroy a vehicle.",
        low=1,
        high=30,
    )
    high_ground_range: int = entry(1, "Extra range against a lower target.", high=9)
    climb_cost: int = entry(1, "Extra movement points for going up a level, off the road.", high=9)
    squad_fire_cost: int = entry(1, "Movement points that a squad gives up for fire and movement.", high=9)
    vehicle_fire_cost: int = entry(2, "Movement points that a vehicle gives up for it.", high=9)
    assault_cost: int = entry(1, "Movement points that a squad gives up to assault.", high=9)
    overrun_cost: int = entry(1, "Extra movement points for each enemy unit that a tank drives past.", high=9)
    fortification_cost: int = entry(1, "Movement points to get into or out of a fortification.", high=9)
    transport_cost: int = entry(2, "Movement points to board or leave a transport.", high=9)
    clearing_cost: int = entry(2, "Movement points to remove wire.", high=9)
    stacking: int = entry(3, "The most units in a hex, riders aside.", low=1, high=9)
    vehicle_stacking: int = entry(2, "The most vehicles in a hex.", low=1, high=9)
    assault_support: int = entry(2, "The most squads that can support an assault.", high=9)
    replacement: str = entry(
        "regular", "The figure that a hit crew becomes, and that a medic adds.", refers="figure"
    )
    vehicles_hide_in_open: bool = entry(False, "Whether a vehicle can start concealed with no cover.")
    drift_from: Literal["e", "ne", "nw", "w", "sw", "se"] = entry(
        "ne", "The direction of a drift roll of 1. The others follow clockwise."
    )
