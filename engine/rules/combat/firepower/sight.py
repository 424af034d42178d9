"""Lines of sight over ground of several levels. Units never block, so a hex's view is worked out once."""

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import Grid, members
from hexwright.engine.board.lines import CROSSED, LEFT, RIGHT, Lines, touched
from hexwright.schema.base.hexes import Hex


class Rays(Memo[tuple[int, int], tuple[int, int]]):
    """By the rows (0 or more) and columns that a line spans: the hexes that it meets, nudged either way.

    The masks are for a line from hex number `margin`, and are shifted to wherever one is wanted.
    """

    def __init__(self, grid: Grid) -> None:
        super().__init__(self._ray)
        self.margin = self._width = 2 * grid.steps[4] + 1

    def _ray(self, span: tuple[int, int]) -> tuple[int, int]:
        left = right = 0
        for (row, col), how in touched(Hex(0, 0), Hex(*span)):
            bit = 1 << (row * self._width + col) // 2 + self.margin
            left |= bit * (how != RIGHT)
            right |= bit * (how != LEFT)
        return left, right


class Sightlines:
    def __init__(
        self,
        grid: Grid,
        rays: Rays,
        hedges: Lines | None,
        levels: tuple[int, ...],
        opaque: int,
        void: int,
        far: int,
    ) -> None:
        """`levels` has the mask of each level from 0 up. Nothing is looked for beyond `far` hexes."""
        self._grid, self._rays, self._hedges, self._far = grid, rays, hedges, far
        self._on_map = grid.all & ~void
        self._off_map = ~(self._on_map << rays.margin)
        self._level = {place: level for level, mask in enumerate(levels) for place in members(mask)}
        self._at_least = [sum(levels[level:]) for level in range(len(levels) + 1)]
        self._tops_over = [self._at_least[level + 1] | mask & opaque for level, mask in enumerate(levels)]
        self.seen: Memo[int, int] = Memo(self._seen)
        """The mask of the hexes that each hex sees, itself among them."""

    def _solid(self, one: int, other: int) -> int:
        here, there = self._level[one], self._level[other]
        if here == there:
            return self._tops_over[here]
        lower = one if here < there else other
        return (
            self._at_least[max(here, there)] | self._tops_over[min(here, there)] & self._grid.within[1][lower]
        )

    def blockers(self, start: int, end: int) -> int | None:
        """The mask of the hexes in the way, or None if the line is clear."""
        if start > end:
            start, end = end, start
        (top, left), (bottom, right) = self._grid.hexes[start], self._grid.hexes[end]
        one, other = self._rays[bottom - top, right - left]
        solid = (self._solid(start, end) << self._rays.margin | self._off_map) >> start
        on_left, on_right = bool(one & solid), bool(other & solid)
        if self._hedges is not None and not (on_left and on_right) and self._level[start] == self._level[end]:
            hedged = self._hedges[start, end].always
            on_left |= bool(hedged[CROSSED] or hedged[LEFT])
            on_right |= bool(hedged[CROSSED] or hedged[RIGHT])
        if on_left and on_right:
            return ((one | other) & solid) << start >> self._rays.margin & self._grid.all
        return None

    def _seen(self, start: int) -> int:
        mask, known = 0, self.seen
        for end in members(self._grid.within[self._far][start] & self._on_map):
            if known[end] >> start & 1 if end in known else self.blockers(start, end) is None:
                mask |= 1 << end
        return mask
