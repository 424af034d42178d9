"""A scenario's map as a PNG or SVG file. No display is needed."""

import math
import re
import sys
from collections.abc import Collection
from pathlib import Path
from xml.sax.saxutils import escape

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from hexwright.editor.art import geometry, ink
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Layer, Sprite, hidden_depths
from hexwright.editor.art.stamps import Scale, StampCache
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Scenario
from hexwright.schema.problems import FileError
from hexwright.schema.rules import Rules
from hexwright.schema.storage import write_atomically

SUFFIXES = (".png", ".svg")
MIN_WIDTH, MAX_SIDE, MAX_PIXELS = 100, 16_000, 36_000_000
"""The limits of a PNG. Left to itself, a big board is drawn smaller so as to stay within them."""

_USUAL_ZOOM = 1.75
_MARGIN = 12
_PAPER = "#f7f3e8"

Drawing = list[tuple[Hex, Sprite]]
"""Sprites and their hexes, in the order of painting."""


def save_picture(
    scenario: Scenario,
    rules: Rules,
    path: str | Path,
    width: int | None = None,
    hidden: Collection[Layer] = (),
) -> None:
    """Write the map, `width` pixels wide, as the file's extension says. Raises `FileError` on failure."""
    path = Path(path)
    if path.suffix.lower() not in SUFFIXES:
        raise FileError(path, f"A picture's name must end in {' or '.join(SUFFIXES)}.")
    _start_qt()
    sheet, left_out = Sheet(), hidden_depths(hidden)
    stacks = sorted(sheet.update(scenario, rules).items())
    drawing = [(place, sprite) for place, stack in stacks for sprite in stack if sprite.depth not in left_out]
    drawing.sort(key=lambda entry: entry[1].depth)
    extent = sheet.extent().adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
    is_png = path.suffix.lower() == ".png"
    widest = _widest_png(extent) if is_png else MAX_SIDE
    if width is None:
        width = min(round(extent.width() * (_USUAL_ZOOM if is_png else 1)), widest)
    elif not MIN_WIDTH <= width <= widest:
        raise FileError(
            path, f"A picture of this map can be from {MIN_WIDTH} to {widest} pixels wide, not {width}."
        )
    write_atomically(
        path, _png(drawing, extent, width, path) if is_png else _svg(drawing, extent, width, scenario.title)
    )


def _start_qt() -> None:
    """Fonts need an application. Windows has no fonts off screen, and needs no display anyway."""
    if QApplication.instance() is None:
        QApplication(["hexwright"] if sys.platform == "win32" else ["hexwright", "-platform", "offscreen"])


def _widest_png(extent: QRectF) -> int:
    shape = extent.width() / extent.height()
    return math.floor(min(MAX_SIDE, MAX_SIDE * shape, math.sqrt(MAX_PIXELS * shape)))


def _png(drawing: Drawing, extent: QRectF, width: int, path: Path) -> bytes:
    # Hexes are stamped at whole pixels, a little too large, and the result is brought down to size.
    zoom = width / extent.width()
    scale, cache = Scale.nearest(zoom + 0.5 / geometry.HALF_WIDTH), StampCache()
    area = scale.pixels(extent)
    image = QImage(area.size(), QImage.Format.Format_RGB32)
    if image.isNull():
        raise FileError(path, "There is not enough memory for a picture of this size. Try a smaller width.")
    image.fill(_PAPER)
    with QPainter(image) as painter:
        for place, sprite in drawing:
            if scale.shows(sprite.depth):
                stamp = cache.get(sprite, scale)
                x, y = place.col * scale.column - area.left(), place.row * scale.row - area.top()
                painter.drawPixmap(x + stamp.left, y + stamp.top, stamp.pixmap)
    height = max(1, math.floor(extent.height() * zoom))
    image = image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(image):
        raise FileError(path, f"The picture cannot be made: {writer.errorString()}.")
    return bytes(buffer.data().data())


def _svg(drawing: Drawing, extent: QRectF, width: int, title: str) -> str:
    """Each different sprite is defined once and then used, so a big board stays a modest file."""
    ids = {sprite: index for index, sprite in enumerate(dict.fromkeys(sprite for _, sprite in drawing))}
    x, y, across, down = (
        f"{number:.1f}" for number in (extent.x(), extent.y(), extent.width(), extent.height())
    )
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{round(width * extent.height() / extent.width())}" '
        f'viewBox="{x} {y} {across} {down}">',
        f"<title>{escape(ink.printable(title))}</title>",
        "<defs>",
        *(f'<g id="s{index}">{_svg_of(sprite)}</g>' for sprite, index in ids.items()),
        "</defs>",
        f'<rect x="{x}" y="{y}" width="{across}" height="{down}" fill="{_PAPER}"/>',
    ]
    for place, sprite in drawing:
        at = geometry.centre(place)
        lines.append(f'<use xlink:href="#s{ids[sprite]}" x="{at.x():.2f}" y="{at.y():g}"/>')
    return "\n".join([*lines, "</svg>", ""])


_EMPTY_GROUP = re.compile(r"<g [^>]*>\s*</g>\s*")
_TEXT_FONT = re.compile(r'(<text [^>]*?font-family=")([^"[]*)[^"]*"([^>]*>)')
_GROUP_FONT = re.compile(r'(<g [^>]*?)\s*font-family="[^>]*>')


def _svg_of(sprite: Sprite) -> str:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    with QPainter(generator) as painter:
        sprite.paint(painter)
    document = bytes(buffer.data().data()).decode("utf-8")
    body = document[document.index("</defs>") + len("</defs>") : document.rindex("</svg>")]
    # Qt opens a group at every change of pen, and repeats in it the font that each text has anyway.
    return _TEXT_FONT.sub(_with_fallback, _GROUP_FONT.sub(r"\1>", _EMPTY_GROUP.sub("", body)))


def _with_fallback(text: re.Match[str]) -> str:
    """Name a kind of font too, for readers that lack the font. The italics here are all serif."""
    start, family, rest = text.groups()
    return f"{start}'{family.strip()}', {'serif' if 'italic' in rest else 'sans-serif'}\"{rest}"
