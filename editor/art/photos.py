"""Pictures that a designer chose as a look, carried in the rules as `data:image/png;base64,…`."""

import re
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QImageReader, QPainter, QPainterPath

from hexwright.editor.art import ink
from hexwright.editor.art.geometry import hexagon
from hexwright.schema.storage.pictures import text_without_metadata

MAX_BYTES = 4 << 20
MAX_PIXELS = 2048 * 2048
_KEPT_SIDE = 512

_HEAD = re.compile(r"data:image/(png|jpe?g);base64,")


@lru_cache(maxsize=64)
def decoded(look: str) -> QImage | None:
    """The picture in a look. None if it has none, or one that is damaged or past the limits."""
    head = _HEAD.match(look)
    if not head or len(look) > MAX_BYTES * 4 / 3:
        return None
    buffer = QBuffer()
    # Qt would carry a picture's comments into every SVG, page and PDF that shows it.
    encoded = text_without_metadata(look)[head.end() :]
    buffer.setData(QByteArray.fromBase64(encoded.encode(errors="replace")))
    reader = QImageReader(buffer, b"png" if head[1] == "png" else b"jpeg")
    reader.setAutoTransform(True)
    size = reader.size()
    if not size.isValid() or size.width() * size.height() > MAX_PIXELS:
        return None
    image = reader.read()
    if image.isNull():
        return None
    if max(image.width(), image.height()) > _KEPT_SIDE:
        keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(_KEPT_SIDE, _KEPT_SIDE, keep, smooth)
    return image


def paint_within(painter: QPainter, look: str, box: QRectF) -> bool:
    """Fit a look's picture into a box. Whether it has one."""
    image = decoded(look)
    if image:
        target = QRectF()
        target.setSize(image.size().toSizeF().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
        target.moveCenter(box.center())
        painter.drawImage(target, image)
    return image is not None


def paint_in_hex(painter: QPainter, look: str) -> None:
    """Fill the hex with a look's picture."""
    if image := decoded(look):
        _paint_cut(painter, image, ink.loop(hexagon()))


def _paint_cut(painter: QPainter, image: QImage, shape: QPainterPath) -> None:
    # Cut out beforehand: a clip would have jagged edges on screen and none at all in an SVG.
    box = shape.boundingRect()
    size = (box.size() * 4).toSize()
    cover = image.scaled(
        size, Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
    )
    window = cover.rect()
    window.setSize(size)
    window.moveCenter(cover.rect().center())
    cut = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    cut.fill(Qt.GlobalColor.transparent)
    with QPainter(cut) as cutter:
        ink.sharpen(cutter)
        outline = cutter.transform().scale(4, 4).map(shape.translated(-box.topLeft()))
        cutter.fillPath(outline, QBrush(cover.copy(window)))
    painter.drawImage(box, cut)
