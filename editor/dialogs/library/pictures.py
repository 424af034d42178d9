"""The library's thumbnails, drawn once and then kept on disk."""

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QPixmap

from hexwright.editor.art.thumbnails import thumbnail
from hexwright.editor.dialogs.library.catalogue import Catalogue, Item, cache_folder, keep_in_cache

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


def draw_picture(catalogue: Catalogue, item: Item, ratio: float) -> QPixmap | None:
    """Read an item and draw it, which takes a tenth of a second. A file that cannot be read has no picture."""
    if (scenario := catalogue.read(item)) is None:
        return None
    picture, buffer = thumbnail(scenario, PICTURE_SIZE, ratio), QBuffer()
    picture.save(buffer, "PNG")
    keep_in_cache(_name(item, ratio), bytes(buffer.data().data()))
    return picture
