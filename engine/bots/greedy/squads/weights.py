"""What a commander of squads thinks things are worth, where a rifle squad is worth about 1.4."""

from dataclasses import dataclass, replace
from math import inf


@dataclass(frozen=True, slots=True)
class Weights:
    """The defaults are `greedy`'s. `tools/training/tuning.py` tunes them, by play on many battles."""

    hold: float = 0.16
    """Standing on a goal, for each point of its worth."""
    second: float = 0.28
    """The share of that for a unit that is not the first there."""
    lull: float = 0.26
    """The share of it for a goal that no enemy can reach in this round."""
    final: float = 7.0
    """How much more a goal counts in the last round."""
    focus: float = 0.13
    """How much more it is worth to hit a unit on a goal, for each point of the goal's worth."""
    early: float = 0.28
    """The share of that as the game starts."""
    cover: float = 0.042
    """Each die of cover with an enemy near enough to move and fire, whether or not it is in sight."""
    reply: float = 0.64
    """The share of the enemy's possible fire that is feared at the start."""
    daring: float = 0.53
    """How much of that fear is gone by the last round."""
    later: float = 0.21
    """The share of the fear that is left for an enemy that has acted in this round."""
    ambush: float = 1.2
    """The share of an enemy's op fire that is feared by a unit that moves in its sight."""
    decoys: float = 0.65
    """How much each friend in an enemy's range draws its fire away."""
    next_round: float = 0.55
    """What a shot in the next round is worth, beside one now."""

    pull: float = 0.022
    """Each movement point nearer to a unit's goal, with all the time in the world."""
    hurry: float = 3.5
    """How much more that is with one round to spare."""
    odds: float = 0.25
    """The strength that is sent to a goal, for each of the enemy's near it."""
    travel: float = 0.26
    """How much less a goal is worth for each round that it takes to get there."""

    watch: float = 0.1
    """Being in op-fire mode where the enemy is expected."""
    sitter: float = 0.19
    """A shot so good that no move is looked at, unless the unit is needed elsewhere or rules favour some hexes."""
    last_rounds: int = 3
    """In so many, every unit looks for a better hex, whatever its shot, and none is settled."""

    inertia: float = 0.011
    """What any move must gain."""

    storming: float = 1.6
    """What winning an assault on a goal is worth, beside standing on it."""
    close: float = 1.1
    """How much more an assault is worth than its losses show, since it also takes the hex."""

    action: float = 0.11
    """What a unit gives up, at the least, by spending its round on another's attack."""
    patient: float = 0.1
    """The least that a unit in op-fire mode spends its one shot on."""
    settled: int = 2
    """The rounds for which a unit that has found nowhere better to be keeps watch, and does not look again."""
    vigil: float = 0.22
    """A unit with a better shot than this does not wait in op-fire mode."""

    point: float = 0.16
    """The worth of a command point."""
    good_shot: float = 0.23
    """A unit with a better shot than this acts among the first."""
    vehicles: float = 0.18
    """How much sooner a vehicle takes its shot, before another can knock it out."""


CAREFUL = Weights(
    hold=0.24,
    second=0.55,
    lull=0.5,
    final=3.5,
    focus=0.22,
    early=0.4,
    cover=0.09,
    daring=0.55,
    later=0.5,
    ambush=0.7,
    decoys=0.75,
    next_round=0.6,
    pull=0.026,
    hurry=2.2,
    watch=0.12,
    sitter=inf,
    inertia=0.02,
    storming=1.2,
    close=1.35,
    patient=0.12,
    settled=0,
    vigil=0.24,
    point=0.06,
    good_shot=0.31,
    vehicles=0.5,
)
"""For `search`, whose network has learnt with them. They make more of cover, of goals and of a better hex."""
EVENT = replace(CAREFUL, reply=0.275, pull=0.075, hold=0.48, odds=0.8, travel=0.4, sitter=0.55)
"""In an event an objective scores in every turn, so no time is spent in cover on the way."""
