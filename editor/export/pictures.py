"""A scenario's map as a PNG or SVG file. No display is needed."""

import base64
import math
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter, QTransform
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from hexwright.editor.art import geometry, ink, overlay
from hexwright.editor.art.guides import unused_guides
from hexwright.editor.art.marks import HexMark
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth, Layer, PlacedSprites, hidden_depths, in_painting_order
from hexwright.editor.art.stamps import Scale, StampCache
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.outputs import Kind, write_output
from hexwright.schema.edits.references import references
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

SUFFIXES = (".png", ".svg")
MIN_WIDTH, MAX_SIDE, MAX_PIXELS = 100, 16_000, 36_000_000
"""The limits of a PNG. Left to itself, a big board is drawn smaller so as to stay within them."""

_USUAL_ZOOM = 1.75
_MARGIN = 12
_COMPRESSION = 31
"""Of 100. Compressing more takes several times as long, for little."""
_PAPER = "#f7f3e8"


def save_picture(
    scenario: Scenario,
    rules: Rules,
    path: str | Path,
    width: int | None = None,
    hidden: Collection[Layer] | None = None,
) -> None:
    """Write the map, `width` pixels wide, as the file's extension says. Raises `FileError` on failure.

    Unless some layers are given as `hidden`, the guides that the rules have no use for are.
    """
    path = Path(path)
    if path.suffix.lower() not in SUFFIXES:
        raise FileError(path, f"A picture's name must end in {' or '.join(SUFFIXES)}.")
    drawing, extent = drawing_of(scenario, rules, hidden)
    is_png = path.suffix.lower() == ".png"
    widest = widest_png(extent) if is_png else MAX_SIDE
    if width is None:
        width = min(round(extent.width() * (_USUAL_ZOOM if is_png else 1)), widest)
    elif not MIN_WIDTH <= width <= widest:
        raise FileError(
            path, f"A picture of this map can be from {MIN_WIDTH} to {widest} pixels wide, not {width}."
        )
    content = (
        _png(drawing, extent, width, path) if is_png else map_svg(drawing, extent, width, scenario.title)
    )
    scans = (each.find() for each in references(scenario) if each.kind == "picture")
    write_output(path, content, Kind.PNG if is_png else Kind.SVG, filter(None, scans))


def map_image(
    scenario: Scenario,
    rules: Rules,
    width: int,
    hidden: Collection[Layer] | None = None,
    marks: Iterable[HexMark] = (),
) -> QImage:
    """The map with marks laid over it, as the canvas would show them. It is null if memory has run out."""
    drawing, extent = drawing_of(scenario, rules, hidden, marks)
    return image_of(drawing, extent, min(width, widest_png(extent)))


def drawing_of(
    scenario: Scenario,
    rules: Rules,
    hidden: Collection[Layer] | None,
    marks: Iterable[HexMark] = (),
    name_scale: float = 1,
) -> tuple[PlacedSprites, QRectF]:
    start_qt()
    sheet, left_out = (
        Sheet(name_scale=name_scale),
        hidden_depths(unused_guides(rules) if hidden is None else hidden),
    )
    stacks = [*sheet.stacks(sheet.update(scenario, rules)).items(), *overlay.stacks(marks, sheet).items()]
    return in_painting_order(stacks, left_out), sheet.extent().adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)


def start_qt() -> None:
    """Fonts need an application. Windows has no fonts off screen, and needs no display anyway."""
    if QApplication.instance() is None:
        QApplication(["hexwright"] if sys.platform == "win32" else ["hexwright", "-platform", "offscreen"])


def widest_png(extent: QRectF) -> int:
    shape = extent.width() / extent.height()
    return math.floor(min(MAX_SIDE, MAX_SIDE * shape, math.sqrt(MAX_PIXELS * shape)))


def image_of(drawing: PlacedSprites, extent: QRectF, width: int, paper: str = _PAPER) -> QImage:
    # Hexes are stamped at whole pixels, a little too large, and the result is brought down to size.
    zoom = width / extent.width()
    scale, cache = Scale.nearest(zoom + 0.5 / geometry.HALF_WIDTH), StampCache()
    area = scale.pixels(extent)
    image = QImage(area.size(), QImage.Format.Format_RGB32)
    if image.isNull():
        return image
    image.fill(paper)
    with QPainter(image) as painter:
        ink.sharpen(painter)
        too_fine, left, top = scale.too_fine, area.left(), area.top()
        for place, sprite in (entry for entry in drawing if entry[1].depth not in too_fine):
            x, y = place.col * scale.column - left, place.row * scale.row - top
            if sprite.depth == Depth.HEX_LABEL:
                # No two are alike, so a stamp would be wasted.
                painter.setTransform(QTransform(scale.x, 0, 0, scale.y, x, y))
                sprite.paint(painter)
                painter.resetTransform()
            else:
                stamp = cache.get(sprite, scale)
                painter.drawPixmap(x + stamp.left, y + stamp.top, stamp.pixmap)
    height = max(1, math.floor(extent.height() * zoom))
    return image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)


def encoded(image: QImage, kind: str, quality: int = -1) -> bytes:
    """The content of a `png` or `jpeg` file."""
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind.encode())
    writer.setQuality(quality)
    writer.write(image)
    return bytes(buffer.data().data())


def data_address(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _png(drawing: PlacedSprites, extent: QRectF, width: int, path: Path) -> bytes:
    image = image_of(drawing, extent, width)
    if image.isNull():
        raise FileError(path, "There is not enough memory for a picture of this size. Try a smaller width.")
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(_COMPRESSION)
    if not writer.write(image):
        raise FileError(path, f"The picture cannot be made: {writer.errorString()}.")
    return bytes(buffer.data().data())


def map_svg(drawing: PlacedSprites, extent: QRectF, width: int, title: str) -> str:
    """Each different sprite is defined once and then used, so a big board stays a modest file."""
    ids = {sprite: index for index, sprite in enumerate(dict.fromkeys(sprite for _, sprite in drawing))}
    groups = "\n".join(f'<g id="s{index}">{svg_of(sprite.paint)}</g>' for sprite, index in ids.items())
    x, y, across, down = (
        f"{number:.1f}" for number in (extent.x(), extent.y(), extent.width(), extent.height())
    )
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{round(width * extent.height() / extent.width())}" '
        f'viewBox="{x} {y} {across} {down}">',
        f"<title>{escape(ink.printable(title), quote=False)}</title>",
        "<defs>",
        *_with_shapes_shared(groups),
        "</defs>",
        f'<rect x="{x}" y="{y}" width="{across}" height="{down}" fill="{_PAPER}"/>',
    ]
    for place, sprite in drawing:
        at = geometry.centre(place)
        lines.append(f'<use xlink:href="#s{ids[sprite]}" x="{at.x():.2f}" y="{at.y():g}"/>')
    return "\n".join([*lines, "</svg>", ""])


_SHAPE = re.compile(r'<path (?=[^>]*? d="[^"]{100})[^>]*/>')


def _with_shapes_shared(elements: str) -> list[str]:
    """A wood is one crown, drawn hundreds of times. Each long shape that recurs is defined once, and used."""
    counts = Counter(_SHAPE.findall(elements))
    ids = {shape: f"p{number}" for number, shape in enumerate(s for s in counts if counts[s] > 1)}
    used = _SHAPE.sub(lambda m: f'<use xlink:href="#{ids[m[0]]}"/>' if m[0] in ids else m[0], elements)
    return [*(shape.replace("<path", f'<path id="{name}"', 1) for shape, name in ids.items()), used]


_EMPTY_GROUP = re.compile(r"<g [^>]*>\s*</g>\s*")
_TEXT_FONT = re.compile(r'(<text [^>]*?font-family=")([^"[]*)[^"]*"([^>]*>)')
_GROUP_FONT = re.compile(r'(<g [^>]*?)\s*font-family="[^>]*>')


def svg_of(paint: Callable[[QPainter], None]) -> str:
    """What a function paints, as SVG elements."""
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    with QPainter(generator) as painter:
        paint(painter)
    document = bytes(buffer.data().data()).decode("utf-8")
    body = document[document.index("</defs>") + len("</defs>") : document.rindex("</svg>")]
    # Qt opens a group at every change of pen, and repeats in it the font that each text has anyway.
    return _TEXT_FONT.sub(_with_fallback, _GROUP_FONT.sub(r"\1>", _EMPTY_GROUP.sub("", body)))


def _with_fallback(text: re.Match[str]) -> str:
    """Name a kind of font too, for readers that lack the font. The italics here are all serif."""
    start, family, rest = text.groups()
    return f"{start}'{family.strip()}', {'serif' if 'italic' in rest else 'sans-serif'}\"{rest}"
