"""A plane: sprites by hex, painted from cached tiles, so a frame costs the same however many hexes show."""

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
    gather,
    print_stamps,
    tile_rect,
    tiles_over,
)
from hexwright.schema.base.hexes import Hex

EVERYWHERE = QRectF(-1e5, -1e5, 2e5, 2e5)
_MANY_CHANGES = 400
"""Past this many hexes it is quicker to start afresh than to mend tiles."""

Tile = tuple[int, int]


@dataclass
class Pace:
    """How long a frame may spend making tiles. In mid-zoom or mid-pan, what is not ready is stretched."""

    hurried: bool = False
    deadline: float = 0.0
    stretched: bool = False
    """Some of what is on screen is a stand-in."""

    def has_time(self) -> bool:
        return not self.hurried or perf_counter() < self.deadline


@dataclass
class _Level:
    """The tiles of one scale. None stands for an empty one."""

    scale: Scale
    tiles: dict[Tile, QPixmap | None] = field(default_factory=dict)
    damage: dict[Tile, QRect] = field(default_factory=dict)
    unfinished: dict[Tile, tuple[QPixmap, list[Placed]]] = field(default_factory=dict)

    def covers(self, rect: QRectF) -> bool:
        return all(tile in self.tiles for tile in tiles_over(self.scale.pixels(rect)))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        for tile in tiles_over(self.scale.pixels(rect)):
            if pixmap := self.tiles.get(tile):
                painter.drawPixmap(self.scale.scene(tile_rect(tile)), pixmap, pixmap.rect())


class Plane(QGraphicsItem):
    def __init__(self, cache: StampCache, pace: Pace) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self._cache, self._pace = cache, pace
        self._stacks: dict[Hex, Stack] = {}
        self._reach = max(HEX_BOX)
        self._hidden: frozenset[Depth] = frozenset()
        self._level = _Level(Scale.nearest(1))
        self._stand_ins: list[_Level] = []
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
            self._start_afresh()
            return
        self._damage((place, _reach_of_change(old, new)) for place, old, new in changed)

    def clear(self) -> None:
        self._stacks = {}
        self._start_afresh()

    def hide_depths(self, depths: frozenset[Depth]) -> None:
        if depths != self._hidden:
            self._hidden = depths
            self._start_afresh()

    def set_scale(self, scale: Scale) -> None:
        if scale == self._level.scale:
            return
        if self._level.tiles and (not self._stand_ins or self._level.covers(self._view)):
            # Keep the latest, which is the closest match, and the widest, for what the latest lacks.
            widest = min([self._level, *self._stand_ins], key=lambda level: level.scale)
            self._stand_ins = [self._level] if widest is self._level else [self._level, widest]
        self._level = _Level(scale)

    def look_at(self, view: QRectF) -> None:
        """Note what is in view, and forget the tiles that are well outside it."""
        self._view = view
        level = self._level
        near = set(self._tiles_in_view(margin=2))
        for store in (level.tiles, level.damage, level.unfinished):
            for tile in store.keys() - near:
                del store[tile]

    def prepare(self, margin: int, pace: Pace) -> bool:
        """Make the tiles in view and `margin` more all round, as time allows. Whether all are ready."""
        return not self._stacks or all(self._make(tile, pace) for tile in self._tiles_in_view(margin))

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, _: QWidget | None = None) -> None:
        if not self._stacks:
            return
        level = self._level
        ratio = painter.device().devicePixelRatioF()
        to_view = painter.transform()
        left, top = round(to_view.dx() * ratio), round(to_view.dy() * ratio)
        pace, missing = self._pace if self._stand_ins else Pace(), QRegion()
        painter.save()
        painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        for tile in tiles_over(level.scale.pixels(option.exposedRect)):
            x, y = left + tile[0] * TILE, top + tile[1] * TILE
            if not self._make(tile, pace):
                missing += QRect(x, y, TILE, TILE)
            elif pixmap := level.tiles[tile]:
                painter.drawPixmap(x, y, pixmap)
        if not missing.isEmpty():
            self._pace.stretched = True
            area = level.scale.scene(missing.boundingRect().translated(-left, -top)) & option.exposedRect
            painter.setClipRegion(missing, Qt.ClipOperation.IntersectClip)
            painter.setTransform(to_view)
            next((old for old in self._stand_ins if old.covers(area)), self._stand_ins[-1]).paint(
                painter, area
            )
        painter.restore()

    def _tiles_in_view(self, margin: int) -> list[Tile]:
        more = margin * TILE
        return tiles_over(self._level.scale.pixels(self._view).adjusted(-more, -more, more, more))

    def _start_afresh(self) -> None:
        self._level = _Level(self._level.scale)
        self._stand_ins = []
        self.update()

    def _damage(self, boxes: Iterable[tuple[Hex, Box]]) -> None:
        level, scale = self._level, self._level.scale
        for tile, area in areas_under(boxes, scale).items():
            level.unfinished.pop(tile, None)
            if tile in level.tiles:
                level.damage[tile] = level.damage.get(tile, QRect()) | area
            self.update(scale.scene(area))

    def _make(self, tile: Tile, pace: Pace) -> bool:
        """Bring a tile up to date, or as far as there is time for. Whether it is ready."""
        level = self._level
        if tile in level.tiles:
            if tile in level.damage:
                self._mend(tile, level.damage.pop(tile))
            return True
        if not pace.has_time():
            return False
        if tile not in level.unfinished:
            placed = self._gather(tile_rect(tile))
            if not placed:
                level.tiles[tile] = None
                return True
            level.unfinished[tile] = blank(TILE, TILE), placed[::-1]
        pixmap, left = level.unfinished[tile]
        with QPainter(pixmap) as painter:
            self._print(painter, _while_there_is_time(left, pace))
        if not left:
            level.tiles[tile] = level.unfinished.pop(tile)[0]
        return not left

    def _mend(self, tile: Tile, area: QRect) -> None:
        pixmap = self._level.tiles[tile] = self._level.tiles[tile] or blank(TILE, TILE)
        with QPainter(pixmap) as painter:
            painter.setClipRect(area.translated(-tile_rect(tile).topLeft()))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(pixmap.rect(), Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            self._print(painter, self._gather(area))

    def _gather(self, area: QRect) -> list[Placed]:
        return gather(self._stacks, area, self._level.scale, self._reach, self._hidden)

    def _print(self, painter: QPainter, placed: Iterable[Placed]) -> None:
        print_stamps(painter, placed, self._level.scale, self._cache)


def _reach_of_change(old: Stack, new: Stack) -> Box:
    """A box round the sprites that differ or, if only their order does, round them all."""
    gone, come = ([s.box for s in one if s not in other] for one, other in ((old, new), (new, old)))
    return around(frozenset(gone + come or [sprite.box for sprite in old + new]))


def _while_there_is_time(left: list[Placed], pace: Pace) -> Iterator[Placed]:
    while left and pace.has_time():
        yield left.pop()
