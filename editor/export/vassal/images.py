"""The module's pictures. Each is named by its content, since VASSAL would show an old one of the same name."""

import hashlib
import re
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QBitmap, QIcon, QImage, QPainter, QRegion

from hexwright.editor.art import ink
from hexwright.editor.art.sprites import Stack, paint_all
from hexwright.editor.export.pictures import encoded

_QUALITY = 60
"""For a PNG this is how little it is compressed. More takes several times as long, for little."""
_REACH = 70
"""How far from its hex's centre a piece can be drawn."""

Shift = tuple[int, int]


class Image(NamedTuple):
    name: str
    width: int
    height: int


def _canvas(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def square(half: float) -> QRectF:
    return QRectF(-half, -half, 2 * half, 2 * half)


def _painted(box: QRectF, zoom: float, art: Callable[..., None], *details: Hashable) -> QImage:
    # An even size has its middle on a whole pixel.
    image = _canvas(*(2 * max(1, round(side * zoom / 2)) for side in (box.width(), box.height())))
    with QPainter(image) as painter:
        ink.sharpen(painter)
        painter.translate(image.width() / 2, image.height() / 2)
        painter.scale(zoom, zoom)
        painter.translate(-box.center())
        art(painter, *details)
    return image


class Images:
    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._drawn: dict[Hashable, Image] = {}
        self._trimmed: dict[Hashable, tuple[list[Image], Shift]] = {}
        self.blank = self.add("blank", _canvas(2, 2))

    def add(self, kind: str, image: QImage) -> Image:
        content = encoded(image, "png", _QUALITY)
        name = f"{kind}-{hashlib.sha256(content).hexdigest()[:12]}.png"
        self._files[name] = content
        return Image(name, image.width(), image.height())

    def drawn(
        self, kind: str, box: QRectF, zoom: float, art: Callable[..., None], *details: Hashable
    ) -> Image:
        """What `art` paints within a box, when it is called with a painter and `details`."""
        key = box.getRect(), zoom, art, details
        if key not in self._drawn:
            self._drawn[key] = self.add(kind, _painted(box, zoom, art, *details))
        return self._drawn[key]

    def trimmed(
        self, kind: str, zoom: float, drawings: tuple[Stack, ...], *, centred: bool = False
    ) -> tuple[list[Image], Shift]:
        """Pictures of one size that just hold some drawings of a hex, and where their middle lies from its centre.

        VASSAL takes a click anywhere in a picture's rectangle, so a clear margin would cover other pieces.
        """
        key = zoom, drawings, centred
        if key not in self._trimmed:
            whole = [_painted(square(_REACH), zoom, paint_all, stack) for stack in drawings]
            middle, used = QPoint(whole[0].width() // 2, whole[0].height() // 2), QRect()
            for image in whole:
                used |= QRegion(QBitmap.fromImage(image.createAlphaMask())).boundingRect()
            # The mask leaves out faint shadows.
            used = (used if used.isValid() else QRect(middle, middle)).adjusted(-1, -1, 3, 4)
            at = middle if centred else used.center()
            across = max(at.x() - used.left(), used.right() + 1 - at.x())
            down = max(at.y() - used.top(), used.bottom() + 1 - at.y())
            box = QRect(at.x() - across, at.y() - down, 2 * across, 2 * down)
            shift = at.x() - middle.x(), at.y() - middle.y()
            self._trimmed[key] = [self.add(kind, image.copy(box)) for image in whole], shift
        return self._trimmed[key]

    def named_in(self, texts: Iterable[bytes]) -> dict[str, bytes]:
        """The files of those that are used, by their places in the module."""
        names = {name.decode() for text in texts for name in re.findall(rb"[a-z]+-[0-9a-f]{12}\.png", text)}
        return {f"images/{name}": self._files[name] for name in sorted(names & self._files.keys())}

    def icon(self, icon: QIcon, side: int) -> Image:
        image = _canvas(side, side)
        with QPainter(image) as painter:
            icon.paint(painter, QRect(0, 0, side, side))
        return self.add("icon", image)
