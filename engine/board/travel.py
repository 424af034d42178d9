"""How far apart places are for a class that must go round what it cannot enter. Units are ignored."""

from collections.abc import Iterator

from hexwright.engine.board.ground import Ground
from hexwright.engine.board.movement import step


def rings(ground: Ground, unit_class: str, start: int, avoiding: int = 0) -> Iterator[int]:
    """The masks of the hexes 0, 1, 2 and more steps from the `start` mask."""
    passable = ground.going[unit_class].passable & ~avoiding
    links = ground.edges.passable[unit_class] if ground.edges.between else None
    seen = ring = start
    while ring:
        yield ring
        ring = step(ground.grid, ring, links) & passable & ~seen
        seen |= ring


def connected(ground: Ground, unit_class: str, start: int) -> int:
    """Every hex that a class can get to from the `start` mask."""
    return sum(rings(ground, unit_class, start))
