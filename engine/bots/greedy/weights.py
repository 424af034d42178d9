"""What the greedy bot thinks things are worth, where eliminating a unit that is worth a medal gains about 1.5.

The numbers come from play on many imported maps. `CAUTION`, `MARCH`, `GOAL_STEP` and `EXPOSURE` made little
difference to strength there, and have values that shorten the bundled Sword Beach.
"""

FINISH = 0.25
"""Eliminating a unit, beyond the reckoning of `attack_values`."""
LAST_MEDAL = 0.7
"""The same again, when that would win the game."""
CORNERED = 0.16
"""What a die's chance grows by against a unit that has no way back."""
REPLY = 0.8
"""The share of what else comes of an attack, such as a battle back, that is reckoned with."""

GOAL = 0.55
"""Standing on a goal, for each medal that it is worth."""
GOAL_STEP = 0.032
"""Each hex nearer to it."""
DENIAL = 0.08
"""Standing on a hex that the enemy wants."""
GUARD = 0.4
"""Making for such a hex, as a share of making for a goal."""
GUARDS_WITHIN = 4
HEALING = 1.0
"""A hex that heals, in medals, to a unit that has lost all that it can."""
STEP = 0.048
"""Each hex nearer to the enemy."""
WAITING = 0.3
"""The share of that which is left for a side that has no need to fight."""
TOLL = 0.08
"""The harm that is worth one step of going round."""
HELPLESS = 0.13
"""Standing where no unit can battle."""
STEADY = 0.022
"""Being able to ignore a flag."""

CAUTION = 0.15
LAST_FIGURE = 0.75
"""The share of the usual caution for a unit's last figure. That is already the greatest."""
DESPERATE = 0.55
"""What is added for a weak unit whose loss would lose the game."""
ALONE = 1.7
"""What it is multiplied by for a unit with no friend near, to share the enemy's fire."""
DEAD_END = 0.45
"""What is added where there is no way back."""
HURRY = 0.7
"""The share of its caution that a side has lost when time is about to run out on it."""
PATIENCE = 50
"""Rounds after which a bot has no caution left, so that two of them never wait each other out."""

MARCH = 0.065
"""Ordering a unit that can only come nearer."""
BACKING = 0.15
"""What that grows by, as a share, for each further card in hand for its section."""
CLOSING = 0.035
"""Being free to move as well as to attack."""
EXPOSURE = 0.04
"""Going in to attack, for a unit of one figure."""
ESCAPE = 0.37
"""The share of the danger to a worn unit that an order takes away."""
RESCUE = 0.14
"""Pulling back a last figure."""
BOLDNESS = 0.65
"""The share of its attack that a last figure is expected to make."""

THRIFT = 0.01
"""Each order that a card would waste."""
KEEPING = 0.055
"""Playing a card that names no section, and so would serve in any turn."""
BREADTH = 0.05
"""The same for one that names several."""
STRIKING = 0.13
"""Using up a strike, which is best kept for a weak target."""
SHORT_HAND = 1.1
"""Being a card short in the next turn, times the cards that a commander holds."""
HOLDING_BACK = 0.03
"""What taking ground must gain."""
