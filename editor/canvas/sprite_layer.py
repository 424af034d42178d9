"""The sprites of one source, on a plane under the names and units and a plane with or over them."""

from collections.abc import Callable, Collection, Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.geometry import HALF_WIDTH, ROW_HEIGHT, hexagon
from hexwright.editor.art.sprites import Depth, Sprite, Stack
from hexwright.editor.art.stamps import StampCache
from hexwright.editor.canvas.plane import Plane, TimeBudget
from hexwright.schema.base.hexes import Hex


class SpriteLayer:
    """A change to more than a `batch` of hexes is shown over several frames, beginning with those in view."""

    def __init__(
        self, source: Callable[[Hex], Stack], batch: int, cache: StampCache, budget: TimeBudget
    ) -> None:
        self.low, self.high = Plane(cache, budget), Plane(cache, budget)
        self.ground: Plane | None = None
        """While something lies between the bare ground and all else, the ground has this plane to itself."""
        self._source, self._batch = source, batch
        self._waiting: list[Hex] = []

    @property
    def is_behind(self) -> bool:
        return bool(self._waiting)

    def redraw(self, hexes: Collection[Hex], view: QRectF) -> None:
        if len(hexes) <= self._batch:
            self.redraw_at_once(hexes)
            return
        rows = range(round(view.top() / ROW_HEIGHT) - 1, round(view.bottom() / ROW_HEIGHT) + 2)
        cols = range(round(view.left() / HALF_WIDTH) - 2, round(view.right() / HALF_WIDTH) + 3)
        self._waiting = sorted({*self._waiting, *hexes})
        self._waiting.sort(key=lambda place: place[0] not in rows or place[1] not in cols)
        self.catch_up()

    def catch_up(self) -> None:
        """Redraw the next batch."""
        self.redraw_at_once(self._waiting[: self._batch])
        del self._waiting[: self._batch]

    def redraw_at_once(self, hexes: Iterable[Hex]) -> None:
        names, below, above = int(Depth.ZONE_NAME), {}, {}
        for place in hexes:
            stack = self._source(place)
            above[place] = high = tuple([sprite for sprite in stack if sprite.depth >= names])
            below[place] = tuple([sprite for sprite in stack if sprite.depth < names]) if high else stack
        if self.ground:
            self.ground.put({at: tuple(s for s in below[at] if s.depth <= Depth.GROUND) for at in below})
            below = {at: _over_a_picture(stack) for at, stack in below.items()}
        self.low.put(below)
        self.high.put(above)


def _paint_dark_grid(painter: QPainter) -> None:
    ink.stroke(painter, hexagon(), "#3a3630", 1.1)


def _over_a_picture(stack: Stack) -> Stack:
    """All but the ground. The usual grid would be lost among the picture's own lines."""
    dark = Sprite(Depth.GRID, _paint_dark_grid)
    return tuple(
        dark if sprite.depth == Depth.GRID else sprite for sprite in stack if sprite.depth > Depth.GROUND
    )
