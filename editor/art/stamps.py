"""Pixels for sprites: the scale that they are drawn at, and a bounded cache of them."""

import math
from collections import OrderedDict
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from hexwright.editor.art.geometry import HALF_WIDTH, ROW_HEIGHT
from hexwright.editor.art.ink import sharpen
from hexwright.editor.art.sprites import Depth, Sprite

CACHE_BYTES = 64 << 20

_SMALLEST_COLUMN = {Depth.HEX_LABEL: 24, Depth.COVERED_HEX_LABEL: 24, Depth.GRID: 8}
"""Below these sizes a sprite is only noise, and is left out."""
_DISTANT_COLUMN = 13


class Scale(NamedTuple):
    """Device pixels to a doubled column and to a row.

    Both are whole numbers, so every hex's centre is on a pixel: one pixmap serves all hexes, sharp and
    with no seams.
    """

    column: int
    row: int

    @classmethod
    def nearest(cls, zoom: float) -> "Scale":
        column = max(1, round(zoom * HALF_WIDTH))
        return cls(column, round(column * ROW_HEIGHT / HALF_WIDTH))

    @classmethod
    def fitting(cls, extent: QRectF, width: float, height: float, most: float) -> "Scale":
        """The largest scale, up to a zoom of `most`, at which an extent fits in so many pixels."""
        scale = cls.nearest(min(width / extent.width(), height / extent.height(), most))
        while scale.column > 1 and (extent.width() * scale.x > width or extent.height() * scale.y > height):
            scale = cls.nearest((scale.column - 1) / HALF_WIDTH)
        return scale

    @property
    def x(self) -> float:
        return self.column / HALF_WIDTH

    @property
    def y(self) -> float:
        return self.row / ROW_HEIGHT

    @property
    def too_fine(self) -> set[Depth]:
        return {depth for depth, column in _SMALLEST_COLUMN.items() if self.column < column}

    def pixels(self, rect: QRectF) -> QRect:
        x, y = self.x, self.y
        return QRectF(rect.x() * x, rect.y() * y, rect.width() * x, rect.height() * y).toAlignedRect()

    def scene(self, rect: QRect) -> QRectF:
        x, y = self.x, self.y
        return QRectF(rect.x() / x, rect.y() / y, rect.width() / x, rect.height() / y)


def blank(width: int, height: int) -> QPixmap:
    pixmap = QPixmap(width, height)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


class Stamp(NamedTuple):
    """A sprite's pixels, and where their corner lies from the hex's centre."""

    pixmap: QPixmap
    left: int
    top: int
    size: int


class StampCache:
    """The sprites most recently drawn, up to a limit of memory."""

    def __init__(self, limit: int = CACHE_BYTES) -> None:
        self._stamps: OrderedDict[tuple[Sprite, Scale], Stamp] = OrderedDict()
        self._limit = limit
        self.size = 0

    def get(self, sprite: Sprite, scale: Scale) -> Stamp:
        if sprite.distant and scale.column < _DISTANT_COLUMN:
            sprite = sprite.distant
        key = sprite, scale
        if stamp := self._stamps.get(key):
            self._stamps.move_to_end(key)
            return stamp
        stamp = self._stamps[key] = _stamp(sprite, scale)
        self.size += stamp.size
        while self.size > self._limit:
            self.size -= self._stamps.popitem(last=False)[1].size
        return stamp


def _stamp(sprite: Sprite, scale: Scale) -> Stamp:
    box = sprite.box
    left, top = math.floor(box.left * scale.x), math.floor(box.top * scale.y)
    width, height = math.ceil(box.right * scale.x) - left, math.ceil(box.bottom * scale.y) - top
    pixmap = blank(width, height)
    with QPainter(pixmap) as painter:
        sharpen(painter)
        painter.translate(-left, -top)
        painter.scale(scale.x, scale.y)
        sprite.paint(painter)
        if sprite.opacity < 1:
            # Fading the finished drawing keeps its parts from showing through each other.
            painter.resetTransform()
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            painter.setOpacity(1 - sprite.opacity)
            painter.fillRect(pixmap.rect(), Qt.GlobalColor.black)
    overhead = 1000
    return Stamp(pixmap, left, top, 4 * width * height + overhead)
