"""Sprites by hex, painted from cached tiles, so that a frame costs the same however many hexes show."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from time import perf_counter

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from hexwright.editor.art.sprites import HEX_BOX, Box, Depth, Stack, around
from hexwright.editor.art.stamps import Scale, StampCache, blank
from hexwright.editor.canvas.tiles import (
    TILE,
    Placed,
    areas_under,
    draw_stamps,
    gather,
    tile_rect,
    tiles_over,
)
from hexwright.schema.base.hexes import Hex

EVERYWHERE = QRectF(-1e5, -1e5, 2e5, 2e5)
_MANY_CHANGES = 400
"""Past this many hexes it is quicker to make new tiles than to repaint parts of them."""

Tile = tuple[int, int]


@dataclass
class TimeBudget:
    """How long a frame may spend making tiles. In mid-zoom or mid-pan, what is not ready is stretched."""

    limited: bool = False
    deadline: float = 0.0
    stretched: bool = False
    """Part of the view shows stretched tiles of an earlier scale."""

    def has_time(self) -> bool:
        return not self.limited or perf_counter() < self.deadline


@dataclass
class _TileSet:
    """The tiles of one scale. An empty tile is None."""

    scale: Scale
    tiles: dict[Tile, QPixmap | None] = field(default_factory=dict)
    dirty: dict[Tile, QRect] = field(default_factory=dict)
    unfinished: dict[Tile, tuple[QPixmap, list[Placed]]] = field(default_factory=dict)

    def covers(self, rect: QRectF) -> bool:
        return all(tile in self.tiles for tile in tiles_over(self.scale.pixels(rect)))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        for tile in tiles_over(self.scale.pixels(rect)):
            if pixmap := self.tiles.get(tile):
                painter.drawPixmap(self.scale.scene(tile_rect(tile)), pixmap, pixmap.rect())


class Plane(QGraphicsItem):
    def __init__(self, cache: StampCache, budget: TimeBudget) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self._cache, self._budget = cache, budget
        self._stacks: dict[Hex, Stack] = {}
        self._reach = max(HEX_BOX)
        self._hidden: frozenset[Depth] = frozenset()
        self._current = _TileSet(Scale.nearest(1))
        self._fallbacks: list[_TileSet] = []
        self._view = QRectF()

    def boundingRect(self) -> QRectF:
        return EVERYWHERE

    def put(self, stacks: Mapping[Hex, Stack]) -> None:
        """Replace what is drawn on some hexes."""
        changed = [
            (place, old, new) for place, new in stacks.items() if (old := self._stacks.get(place, ())) != new
        ]
        for place, _, new in changed:
            if new:
                self._stacks[place] = new
            else:
                del self._stacks[place]
        for box in {sprite.box for _, _, new in changed for sprite in new}:
            self._reach = max(self._reach, *map(abs, box))
        if len(changed) > _MANY_CHANGES:
            self._drop_tiles()
            return
        self._invalidate((place, _changed_box(old, new)) for place, old, new in changed)

    def clear(self) -> None:
        self._stacks = {}
        self._drop_tiles()

    def hide_depths(self, depths: frozenset[Depth]) -> None:
        if depths != self._hidden:
            self._hidden = depths
            self._drop_tiles()

    def set_scale(self, scale: Scale) -> None:
        if scale == self._current.scale:
            return
        if self._current.tiles and (not self._fallbacks or self._current.covers(self._view)):
            # Keep the latest, which is the closest match, and the widest, for what the latest lacks.
            widest = min([self._current, *self._fallbacks], key=lambda tiles: tiles.scale)
            self._fallbacks = [self._current] if widest is self._current else [self._current, widest]
        self._current = _TileSet(scale)

    def set_view(self, view: QRectF) -> None:
        """Note what is in view, and forget the tiles that are well outside it."""
        self._view = view
        current = self._current
        near = set(self._tiles_in_view(margin=2))
        for store in (current.tiles, current.dirty, current.unfinished):
            for tile in store.keys() - near:
                del store[tile]

    def prepare(self, margin: int, budget: TimeBudget) -> bool:
        """Make the tiles in view and `margin` more all round, as time allows. Whether all are ready."""
        return not self._stacks or all(self._make_tile(tile, budget) for tile in self._tiles_in_view(margin))

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, _: QWidget | None = None) -> None:
        if not self._stacks:
            return
        current = self._current
        ratio = painter.device().devicePixelRatioF()
        to_view = painter.transform()
        left, top = round(to_view.dx() * ratio), round(to_view.dy() * ratio)
        budget, missing = self._budget if self._fallbacks else TimeBudget(), QRegion()
        painter.save()
        painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        for tile in tiles_over(current.scale.pixels(option.exposedRect)):
            x, y = left + tile[0] * TILE, top + tile[1] * TILE
            if not self._make_tile(tile, budget):
                missing += QRect(x, y, TILE, TILE)
            elif pixmap := current.tiles[tile]:
                painter.drawPixmap(x, y, pixmap)
        if not missing.isEmpty():
            self._budget.stretched = True
            area = current.scale.scene(missing.boundingRect().translated(-left, -top)) & option.exposedRect
            painter.setClipRegion(missing, Qt.ClipOperation.IntersectClip)
            painter.setTransform(to_view)
            fallback = next((old for old in self._fallbacks if old.covers(area)), self._fallbacks[-1])
            fallback.paint(painter, area)
        painter.restore()

    def _tiles_in_view(self, margin: int) -> list[Tile]:
        more = margin * TILE
        return tiles_over(self._current.scale.pixels(self._view).adjusted(-more, -more, more, more))

    def _drop_tiles(self) -> None:
        self._current = _TileSet(self._current.scale)
        self._fallbacks = []
        self.update()

    def _invalidate(self, boxes: Iterable[tuple[Hex, Box]]) -> None:
        current, scale = self._current, self._current.scale
        for tile, area in areas_under(boxes, scale).items():
            current.unfinished.pop(tile, None)
            if tile in current.tiles:
                current.dirty[tile] = current.dirty.get(tile, QRect()) | area
            self.update(scale.scene(area))

    def _make_tile(self, tile: Tile, budget: TimeBudget) -> bool:
        """Bring a tile up to date, or as far as there is time for. Whether it is ready."""
        current = self._current
        if tile in current.tiles:
            if tile in current.dirty:
                self._repaint(tile, current.dirty.pop(tile))
            return True
        if not budget.has_time():
            return False
        if tile not in current.unfinished:
            placed = self._gather(tile_rect(tile))
            if not placed:
                current.tiles[tile] = None
                return True
            current.unfinished[tile] = blank(TILE, TILE), placed[::-1]
        pixmap, left = current.unfinished[tile]
        with QPainter(pixmap) as painter:
            self._draw(painter, _while_there_is_time(left, budget))
        if not left:
            current.tiles[tile] = current.unfinished.pop(tile)[0]
        return not left

    def _repaint(self, tile: Tile, area: QRect) -> None:
        pixmap = self._current.tiles[tile] = self._current.tiles[tile] or blank(TILE, TILE)
        with QPainter(pixmap) as painter:
            painter.setClipRect(area.translated(-tile_rect(tile).topLeft()))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(pixmap.rect(), Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            self._draw(painter, self._gather(area))

    def _gather(self, area: QRect) -> list[Placed]:
        return gather(self._stacks, area, self._current.scale, self._reach, self._hidden)

    def _draw(self, painter: QPainter, placed: Iterable[Placed]) -> None:
        draw_stamps(painter, placed, self._current.scale, self._cache)


def _changed_box(old: Stack, new: Stack) -> Box:
    """A box round the sprites that differ or, if only their order does, round them all."""
    gone, come = ([s.box for s in one if s not in other] for one, other in ((old, new), (new, old)))
    return around(frozenset(gone + come or [sprite.box for sprite in old + new]))


def _while_there_is_time(left: list[Placed], budget: TimeBudget) -> Iterator[Placed]:
    while left and budget.has_time():
        yield left.pop()
