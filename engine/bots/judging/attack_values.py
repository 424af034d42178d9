"""What rolling dice at a unit is worth to the bots, in units eliminated."""

from functools import lru_cache
from math import fsum

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.chance import chance_of_at_least

DAMAGE = 0.75
"""Taking every figure of a unit, over and above the kill itself."""
KILL = 0.55


class AttackValues(Memo[int, float]):
    """The worth of each number of dice against a unit. A table can be part of a key: it is compared by identity."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


def weight_of(worth: float, contested: int = 0) -> float:
    """How much it matters to hurt a unit that scores so much, and that may stand on an objective."""
    return 0.5 + 0.5 * worth + 0.3 * contested


@lru_cache(maxsize=4096)
def attack_value_table(
    chance: float, figures: int, full: int, weight: float, kill: float = KILL
) -> AttackValues:
    def worth(dice: int) -> float:
        if dice <= 0:
            return 0
        hits = fsum(chance_of_at_least(count, dice, chance) for count in range(1, figures + 1))
        deadly = chance_of_at_least(figures, dice, chance)
        return weight * (DAMAGE * hits / max(full, 2) + kill * deadly + 0.01 * dice)

    return AttackValues(worth)
