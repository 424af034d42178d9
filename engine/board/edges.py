"""Walls, hedges and streams: what lies between two hexes."""

from collections.abc import Callable

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import OFF, Grid
from hexwright.engine.board.slopes import Face
from hexwright.engine.board.tiles import bars
from hexwright.schema.model.rules import Barrier, Rules
from hexwright.schema.model.scenario import Scenario


class Edges:
    def __init__(self, scenario: Scenario, rules: Rules, grid: Grid) -> None:
        self._grid = grid
        self.between: dict[tuple[int, int], list[Barrier]] = {}
        """By pair of hexes, in both orders."""
        for edge in scenario.edges:
            if edge.type in rules.edges and len(edge.between) == 2:
                one, other = map(grid.number, edge.between)
                if OFF not in (one, other) and grid.distance[one][other] == 1:
                    self.add(one, other, rules.edges[edge.type])
        self.slow: tuple[int, ...] | None = None
        """For each direction, the hexes that it takes two steps to leave that way. None if there are none."""
        self.sheer: set[tuple[int, int]] = set()
        """The steps by which no unit takes ground."""
        self.passable: Memo[str, tuple[int, ...]] = Memo(
            lambda unit_class: self._unless(lambda kind: bars(kind, unit_class))
        )
        """For a class and each direction, the hexes that it can leave that way."""
        self.free: Memo[str, tuple[int, ...]] = Memo(
            lambda unit_class: self._unless(lambda kind: kind.stops or bars(kind, unit_class))
        )
        """The same, without having to stop."""

    def add(self, one: int, other: int, barrier: Barrier) -> None:
        """Only while the ground is being set up."""
        for pair in ((one, other), (other, one)):
            self.between.setdefault(pair, []).append(barrier)

    def add_slope(self, face: Face) -> None:
        """Only while the ground is being set up."""
        up, down = (face.foot, face.top), (face.top, face.foot)
        for (one, other), is_slow in ((up, face.slope.slow_up), (down, face.slope.slow_down)):
            is_free = face.slope.one_way and (one, other) == down
            self.between.setdefault((one, other), []).append(Barrier() if is_free else face.barrier)
            if is_slow:
                masks = list(self.slow or (0,) * 6)
                masks[self._grid.steps.index(other - one)] |= 1 << one
                self.slow = tuple(masks)
        if not face.slope.take_ground:
            self.sheer.add(up)

    def _unless(self, hinders: Callable[[Barrier], bool]) -> tuple[int, ...]:
        masks = [self._grid.all] * 6
        for (one, other), kinds in self.between.items():
            if any(map(hinders, kinds)):
                masks[self._grid.steps.index(other - one)] &= ~(1 << one)
        return tuple(masks)

    def barred_by(self, one: int, other: int, unit_class: str) -> Barrier | None:
        return next((kind for kind in self.between.get((one, other), ()) if bars(kind, unit_class)), None)
