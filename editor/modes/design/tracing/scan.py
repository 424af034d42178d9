"""A scanned map, as an item of the canvas."""

import math
import os
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImageReader, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from hexwright.editor.art.geometry import HALF_WIDTH
from hexwright.schema.base.problems import FileError
from hexwright.schema.model.underlays import Tracing, Underlay

PICTURES = "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.tif *.tiff *.webp)"
MAX_PIXELS = 64_000_000
_KEPT_SIDE = 5000
_HEX = 2 * HALF_WIDTH
_SMOOTH = Qt.TransformationMode.SmoothTransformation


def in_plane(point: QPointF) -> complex:
    return complex(point.x(), point.y()) / _HEX


def in_scene(point: complex) -> QPointF:
    return QPointF(point.real, point.imag) * _HEX


def placing(underlay: Underlay, unit: float) -> QTransform:
    """From an underlay's own coordinates, each `unit` hexes long, to the scene."""
    centre, right, down = (in_scene(underlay.on_board(step * unit)) for step in (0, 1, 1j))
    return QTransform(*(right - centre).toTuple(), *(down - centre).toTuple(), *centre.toTuple())


def read_scan(path: Path) -> QPixmap:
    """Raises `FileError` if there is no such picture, or it is damaged or too large."""
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path's, this never raises
        raise FileError(path, "There is no such picture. It may have been moved or renamed.")
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MAX_PIXELS:
        raise FileError(path, f"It is larger than the limit of {MAX_PIXELS // 1_000_000} million pixels.")
    if max(size.width(), size.height()) > _KEPT_SIDE:
        reader.setScaledSize(size.scaled(_KEPT_SIDE, _KEPT_SIDE, Qt.AspectRatioMode.KeepAspectRatio))
    # A drawing such as SVG could name other files to load.
    if b"svg" in bytes(reader.format().data()) or (image := reader.read()).isNull():
        raise FileError(path, "It is not a picture, or it is damaged. Save it as PNG or JPEG.")
    return QPixmap.fromImage(image)


class Scan(QGraphicsItem):
    """Its own coordinates are the picture's pixels, from the middle."""

    def __init__(self, picture: QPixmap) -> None:
        super().__init__()
        self._halvings = [picture]
        self._rect = QRectF(picture.rect()).translated(-picture.width() / 2, -picture.height() / 2)

    @property
    def shape_ratio(self) -> float:
        return self._rect.width() / self._rect.height()

    def place(self, tracing: Tracing) -> None:
        self.setTransform(placing(tracing, tracing.width / self._rect.width()))
        self.setOpacity(tracing.opacity / 100)

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, _: QWidget | None = None) -> None:
        zoom = option.levelOfDetailFromTransform(painter.transform()) * painter.device().devicePixelRatioF()
        # Shrunk by more than half in one step, a scan's fine lines would break up.
        level = min(max(0, math.floor(-math.log2(max(zoom, 1e-9)))), 8)
        while len(self._halvings) <= level:
            last = self._halvings[-1]
            self._halvings.append(
                last.scaled(max(1, last.width() // 2), max(1, last.height() // 2), mode=_SMOOTH)
            )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(self._rect, self._halvings[level], QRectF(self._halvings[level].rect()))
