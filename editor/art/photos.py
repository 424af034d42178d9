"""A designer's own pictures: those of an art set, and those carried in a look as `data:image/png;base64,…`."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath

from hexwright.editor.art import ink
from hexwright.schema.base.problems import FileError
from hexwright.schema.model.looks import OWN_PICTURE
from hexwright.schema.storage.pictures import ART_SIDE, is_cut_out, read_look, read_picture
from hexwright.schema.storage.saving import Stamp, stamp_of

if TYPE_CHECKING:
    from PIL.Image import Image

PIECE_SIDE = 480
"""The pixels that are kept along the longer side of a picture that is no larger than a hex."""
_SHARPNESS = 4
"""Pixels to a scene unit, in a picture that is cut to a shape."""
_DOTS_IN_A_MM = 12
_SMOOTH = Qt.TransformationMode.SmoothTransformation


@dataclass(frozen=True, eq=False)
class Photo:
    """Each is made once, so it is compared by identity, which keeps sprites quick to look up."""

    image: QImage
    is_whole: bool = False
    """It is the whole tile, counter, badge, card or face, and not a figure on ours."""

    def paint_within(self, painter: QPainter, box: QRectF) -> None:
        target = QRectF()
        target.setSize(self.image.size().toSizeF().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
        target.moveCenter(box.center())
        longer = max(target.width(), target.height())
        side = (
            _DOTS_IN_A_MM * ink.printed(painter, longer) if ink.is_on_paper(painter) else _SHARPNESS * longer
        )
        painter.drawImage(target, _reduced(self, max(16, round(side))))

    def paint_filling(self, painter: QPainter, shape: QPainterPath) -> None:
        # Cut out beforehand: a clip would have jagged edges on screen and none at all in an SVG.
        key = self, shape.elementCount(), shape.boundingRect().getRect()
        if key not in _CUTS:
            if len(_CUTS) > _MOST_CUTS:
                _CUTS.clear()
            _CUTS[key] = _cut(self.image, shape)
        painter.drawImage(shape.boundingRect(), _CUTS[key])


_CUTS: dict[object, QImage] = {}
"""A PDF holds an image once only if it is given the very same one each time."""
_MOST_CUTS = 150


@lru_cache(maxsize=256)
def _reduced(photo: Photo, side: int) -> QImage:
    """Drawing skips pixels, so a large picture drawn small would be grainy."""
    if max(photo.image.width(), photo.image.height()) <= side:
        return photo.image
    return photo.image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, _SMOOTH)


def _cut(image: QImage, shape: QPainterPath) -> QImage:
    box = shape.boundingRect()
    size = (box.size() * _SHARPNESS).toSize()
    cover = image.scaled(size, Qt.AspectRatioMode.KeepAspectRatioByExpanding, _SMOOTH)
    window = cover.rect()
    window.setSize(size)
    window.moveCenter(cover.rect().center())
    cut = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    cut.fill(Qt.GlobalColor.transparent)
    with QPainter(cut) as cutter:
        ink.sharpen(cutter)
        outline = cutter.transform().scale(_SHARPNESS, _SHARPNESS).map(shape.translated(-box.topLeft()))
        cutter.fillPath(outline, QBrush(cover.copy(window)))
    return cut


def read_image(path: Path, longest_side: int) -> QImage:
    """A picture file, upright and with no camera data. Raises `FileError`, which says what is wrong with it."""
    return _as_qt(read_picture(path, longest_side))


def _as_qt(picture: "Image") -> QImage:
    pixels, kind = picture.convert("RGBA").tobytes(), QImage.Format
    image = QImage(pixels, picture.width, picture.height, kind.Format_RGBA8888)
    return image.convertToFormat(
        kind.Format_ARGB32_Premultiplied if picture.mode == "RGBA" else kind.Format_RGB32
    )


def from_file(path: Path, shown_as: str | None, is_card: bool) -> Photo | None:
    """None if it cannot be read, which validation reports."""
    return _from_file(path, shown_as, is_card, stamp_of(path))


@lru_cache(maxsize=256)
def _from_file(path: Path, shown_as: str | None, is_card: bool, _stamp: Stamp | None) -> Photo | None:
    try:
        picture = read_picture(path, ART_SIDE if is_card else PIECE_SIDE)
    except FileError:
        return None
    # A photograph that is not the shape of a card would only hide the card's rule.
    seems_whole = not is_cut_out(picture) and (not is_card or 1.25 < picture.height / picture.width < 1.8)
    is_whole = shown_as == "whole" if shown_as else seems_whole
    # A clear margin would make it smaller than its place.
    return Photo(_as_qt(picture.crop(picture.getbbox()) if picture.mode == "RGBA" else picture), is_whole)


@lru_cache(maxsize=512)
def from_look(look: str, is_whole: bool = False) -> Photo | None:
    """The picture in a look. None if it has none, or one that is damaged or past the limits."""
    try:
        return Photo(_as_qt(read_look(look, PIECE_SIDE)), is_whole) if OWN_PICTURE.match(look) else None
    except FileError:
        return None
