"""Positions under the expanded ruleset."""

from support.battle import Battle

HOME, EAST, FAR = (6, 12), (6, 14), (6, 16)
RESERVE = {(0, 0): "infantry"}
"""An Axis unit out of the way, so that a loss does not end the game."""


def expanded(allies, axis=None, ground=None, **more):
    """A battle with a spare unit in a corner for each side."""
    return Battle(
        {(8, 24): "infantry", **allies},
        RESERVE | (axis or {}),
        ground,
        ruleset="card-battles-expanded",
        **more,
    )


def dice(attacker, target, ground=None, at=EAST, **more):
    """The dice of an attack from HOME."""
    return expanded({HOME: attacker}, {at: target}, ground, **more).odds(HOME, at).dice


def row_of(name, row=5):
    """A terrain right across the board."""
    return {(row, col): name for col in range(row % 2, 25, 2)}
