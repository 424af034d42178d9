"""How far apart places are for a class that must go round what it cannot enter. Units are ignored."""

from array import array
from collections.abc import Iterator, Sequence

from hexwright.engine.board.grid import members
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.movement import step


def rings(ground: Ground, unit_class: str, start: int, avoiding: int = 0) -> Iterator[int]:
    """The masks of the hexes 0, 1, 2 and more steps from the `start` mask."""
    passable = ground.passability[unit_class].passable & ~avoiding
    links = ground.edges.passable[unit_class] if ground.edges.between else None
    seen = ring = start
    while ring:
        yield ring
        ring = step(ground.grid, ring, links) & passable & ~seen
        seen |= ring


def connected(ground: Ground, unit_class: str, start: int) -> int:
    """Every hex that a class can get to from the `start` mask."""
    return sum(rings(ground, unit_class, start))


CUT_OFF = 9999


def steps_to(ground: Ground, unit_class: str, place: int) -> Sequence[int]:
    """How many steps each hex is from one, by hex number. `CUT_OFF` where there is no way."""
    key = (place, unit_class, ground.passability[unit_class].passable)
    steps: array[int] | None = ground.board_cache.entries.get(key)
    if steps is None:
        steps = array("H", [CUT_OFF]) * ground.grid.all.bit_length()
        for distance, ring in enumerate(rings(ground, unit_class, 1 << place)):
            for number in members(ring):
                steps[number] = min(distance, CUT_OFF)
        ground.board_cache.remember(key, steps)
    return steps
