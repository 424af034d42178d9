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


def steps_to(
    ground: Ground, unit_class: str, place: int, tolls: tuple[tuple[int, int], ...] = (), opened: int = 0
) -> Sequence[int]:
    """How many steps each hex is from one, by hex number. `CUT_OFF` where there is no way.

    `tolls` are masks of hexes, each with the extra steps that going through one counts as. A rule lets
    the unit into the `opened` hexes.
    """
    passable = ground.passability[unit_class].passable | opened
    key = (place, unit_class, passable, tolls)
    steps: array[int] | None = ground.board_cache.entries.get(key)
    if steps is None:
        steps = array("H", [CUT_OFF]) * ground.grid.all.bit_length()
        links = ground.edges.passable[unit_class] if ground.edges.between else None
        seen, due = 0, {0: 1 << place}
        while due:
            ring = due.pop(distance := min(due)) & ~seen
            seen |= ring
            for number in members(ring):
                steps[number] = min(distance, CUT_OFF)
            for mask, extra in (*(tolls if distance else ()), (ring, 0)):
                if onward := step(ground.grid, ring & mask, links) & passable & ~seen:
                    due[distance + 1 + extra] = due.get(distance + 1 + extra, 0) | onward
                ring &= ~mask
        ground.board_cache.remember(key, steps)
    return steps
