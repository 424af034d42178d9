"""The library's thumbnails, drawn once and then kept on disk."""

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from hexwright.editor.art.thumbnails import thumbnail
from hexwright.editor.dialogs.library.catalogue import Catalogue, Item, cache_folder, keep_in_cache
from hexwright.schema.model.scenario import Scenario

PICTURE_SIZE = QSize(282, 182)


def _name(item: Item, ratio: float) -> str:
    return f"{item.summary.stamp}@{ratio:g}.png"


def kept_picture(item: Item, ratio: float) -> QPixmap | None:
    """An item's picture, if it has been drawn before."""
    picture = QPixmap()
    if not item.is_read or not picture.load(str(cache_folder() / _name(item, ratio))):
        return None
    picture.setDevicePixelRatio(ratio)
    return picture


def _tiled(battles: list[Scenario], ratio: float) -> QPixmap:
    picture, size = QPixmap(PICTURE_SIZE * ratio), PICTURE_SIZE / 2
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        for number, battle in enumerate(battles):
            row, column = divmod(number, 2)
            tile = thumbnail(battle, size - QSize(4, 4), ratio)
            painter.drawPixmap(column * size.width() + 2, row * size.height() + 2, tile)
    return picture


def draw_picture(catalogue: Catalogue, item: Item, ratio: float) -> QPixmap | None:
    """Read an item and draw it, which takes a tenth of a second. A file that cannot be read has no picture."""
    if not (scenarios := catalogue.read(item)):
        return None
    picture = _tiled(scenarios[:4], ratio) if scenarios[1:] else thumbnail(scenarios[0], PICTURE_SIZE, ratio)
    buffer = QBuffer()
    picture.save(buffer, "PNG")
    keep_in_cache(_name(item, ratio), bytes(buffer.data().data()))
    return picture
