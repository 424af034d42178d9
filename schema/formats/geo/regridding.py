"""Two boards on the same ground, and where what lies on one belongs on the other."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property

import numpy as np

from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.base.records import changed
from hexwright.schema.formats.geo.grid import hex_at
from hexwright.schema.formats.geo.projection import Projection
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.underlays import WIDEST_TRACING, Tracing, half_turns, plane_point

_NUDGE = 2e-3 + 1e-3j
"""So that points on hex sides all fall the same way, and a shape keeps its shape."""


def outward(board: Board, place: Hex) -> complex:
    """The way off a board from a hex. 0 if it is not at the edge."""
    return sum(plane_point(near) - plane_point(place) for near in place.neighbours() if near not in board)


class Regrid:
    """From one scenario's board to another's. Both have a site."""

    def __init__(self, old: Scenario, new: Scenario) -> None:
        assert old.site and new.site
        self.old, self.new, self._sites = old, new, (old.site, new.site)
        # Over a battlefield the Earth is flat enough for three points to fix all the others.
        middle = old.site.on_board(0)
        points = np.array([(at.real, at.imag) for at in (middle, middle + 1, middle + 1j)])
        start, right, down = (
            Projection(new.site).to_plane(Projection(old.site).to_earth(points)) @ (1, 1j)
        ).tolist()
        self._right, self._down = complex(right - start), complex(down - start)
        self._origin = complex(start) - self._right * middle.real - self._down * middle.imag
        self.scale = abs(self._right)
        """New hexes to an old one."""

    def point(self, at: complex) -> complex:
        return self._origin + self._right * at.real + self._down * at.imag

    def hex(self, place: Hex) -> Hex:
        """It may lie off the new board."""
        return hex_at(self.point(plane_point(place)) + _NUDGE, self.new.board)

    def area(self, hexes: Collection[Hex]) -> dict[Hex, Hex]:
        """Each new hex that stands for some old ones, with the one that it stands for."""
        found = {self.hex(place): place for place in reversed(list(hexes))}
        if self.scale > 1.01:
            back, wanted = Regrid(self.new, self.old), set(hexes)
            reach = min(round(self.scale), max(self.new.board.size))
            around = {near for place in found for near in disc(place, reach) if near in self.new.board}
            found |= {place: was for place in sorted(around) if (was := back.hex(place)) in wanted}
        return found

    def nearest(
        self, place: Hex, choices: Iterable[Hex], cost: Callable[[Hex], float] = lambda _: 0
    ) -> Hex | None:
        """Of some new hexes, the nearest to an old one's ground, with a `cost` in hexes added."""
        point = self.point(plane_point(place)) + _NUDGE
        return min(choices, key=lambda near: abs(plane_point(near) - point) + cost(near), default=None)

    @cached_property
    def _rim(self) -> dict[Hex, complex]:
        return {place: way for place in self.new.board.hexes() if (way := outward(self.new.board, place))}

    def at_edge(self, place: Hex, cost: Callable[[Hex], float] = lambda _: 0) -> Hex:
        """For a hex at the old board's edge, the nearest at the new edge that faces the same way."""
        way = self.point(outward(self.old.board, place)) - self._origin
        facing = [near for near, out in self._rim.items() if (out * way.conjugate()).real > 0.1 * abs(way)]
        return self.nearest(place, facing or self._rim, cost) or place

    def tracing(self, tracing: Tracing) -> Tracing:
        old, new = self._sites
        centre, turn = self.point(tracing.on_board(0)), new.turn - old.turn
        return changed(
            tracing,
            x=round(centre.real, 4),
            y=round(centre.imag, 4),
            width=round(min(max(tracing.width * self.scale, 0.1), WIDEST_TRACING), 4),
            turn=half_turns(tracing.turn + (turn if tracing.mirrored == old.mirrored else -turn)),
            mirrored=tracing.mirrored != (old.mirrored != new.mirrored),
        )
