"""Words and lines on the map: place names, zone names, hex labels and section lines."""

import textwrap
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from hexwright.editor.art import ink, name_plates
from hexwright.editor.art.geometry import HALF_WIDTH, RADIUS, bearing, length, polar
from hexwright.editor.art.placing import Find, as_wished
from hexwright.editor.art.sprites import Box, Depth, Sprite
from hexwright.schema.base.hexes import Hex, label_from_bottom

PLACE_NAME = ink.Type(17, serif=True)
CHIP = ink.Type(15)
_TAG = ink.Type(12)
_HEX_LABEL = ink.Type(10, bold=False)
_LEADING, _WIDEST, _MOST_LINES, _POINTER = 18, 330, 8, 7
_INK, _PAPER = "#2a2118", "#fbf5e2"


class _Plate(NamedTuple):
    """Where a caption lies from its hex's centre, and what it points at if it is not plainly there."""

    x: float
    y: float
    across: float
    down: float
    tip: tuple[float, float] | None = None

    @property
    def box(self) -> Box:
        x, y, across, down, tip = self
        to_x, to_y = tip or (x, y)
        return Box(
            min(x - across, to_x) - 3,
            min(y - down, to_y) - 3,
            max(x + across, to_x) + 4,
            max(y + down, to_y) + 4,
        )

    def pointing(self, x: float, y: float, radius: float) -> "_Plate":
        """At the rim of a disc."""
        way = self._nearest(x, y, 0) - QPointF(x, y)
        if length(way) < radius + 2:
            return self
        tip = QPointF(x, y) + polar(bearing(way), radius)
        return self._replace(tip=(round(tip.x(), 1), round(tip.y(), 1)))

    def _nearest(self, x: float, y: float, inset: float) -> QPointF:
        across, down = max(0, self.across - inset), max(0, self.down - inset)
        return QPointF(
            max(self.x - across, min(x, self.x + across)), max(self.y - down, min(y, self.y + down))
        )

    def outline(self, radius: float) -> QPainterPath:
        shape = ink.rounded(self.x - self.across, self.y - self.down, 2 * self.across, 2 * self.down, radius)
        if not self.tip:
            return shape
        tip, root = QPointF(*self.tip), self._nearest(*self.tip, 9)
        half = polar(bearing(tip - root) + 90, min(self.down - 1, 8 if length(tip - root) < 30 else 4))
        return shape | ink.loop([root + half, tip, root - half])


@lru_cache(maxsize=4096)
def _wrapped(words: str) -> tuple[tuple[str, ...], float]:
    """A place name's lines, and half the width of the longest."""
    lines = [part for line in words[:1000].splitlines() for part in textwrap.wrap(line, 24)] or [""]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [lines[_MOST_LINES - 1] + " …"]
    lines = [ink.elided(line, PLACE_NAME, _WIDEST) for line in lines]
    return tuple(lines), max(8, *(ink.text_width(line, PLACE_NAME) / 2 for line in lines))


def place_name(words: str, foot: float | None, find: Find = as_wished, scale: float = 1) -> Sprite:
    """A name across its hex. Where pieces reach down to a `foot`, or it must move far, it is on a plate."""
    lines, half = _wrapped(words)
    across, down = (half + 5) * scale, (_LEADING * len(lines) / 2 + 1) * scale
    wished = max(8, down - 20) if foot is None else foot + _POINTER + down
    # Beside pieces it keeps room for its pointer, above or below.
    x, y = find(0, wished, across, down + (0 if foot is None else 4))
    is_bare = foot is None and abs(x) <= 24 and abs(y - wished) <= 24
    return _place_name(lines, _Plate(x, y, across, down), foot, is_bare, scale)


@lru_cache(maxsize=4096)
def _place_name(
    lines: tuple[str, ...], plate: _Plate, foot: float | None, is_bare: bool, scale: float
) -> Sprite:
    x, y, across = plate[:3]
    if not is_bare:
        plate = plate.pointing(0, 0, 6 if foot is None else foot if y > foot and abs(x) < across else 29)
    return Sprite(Depth.PLACE_NAME, _paint_place_name, (lines, plate, is_bare, scale), plate.box)


def _paint_place_name(
    painter: QPainter, lines: tuple[str, ...], plate: _Plate, is_bare: bool, scale: float
) -> None:
    if not is_bare:
        ink.cast_shadow(painter, outline := plate.outline(4), 2)
        ink.fill(painter, outline, _PAPER, _INK, 0.9)
    with ink.moved(painter, QPointF(plate.x, plate.y), scale=scale):
        for index, line in enumerate(lines):
            y = _LEADING * (index - (len(lines) - 1) / 2) - 0.5
            ink.text(painter, line, 0, y, PLACE_NAME, _INK, _PAPER if is_bare else None)


def covered_by(caption: Sprite) -> Box:
    """What a caption's words cover, without its pointer."""
    x, y, across, down, _ = next(each for each in caption.details if isinstance(each, _Plate))
    return Box(x - across, y - down, x + across, y + down)


def unit_name(name: str, spot: tuple[float, float, float], find: Find) -> Sprite:
    """The name of a unit in a stack, beside its own counter."""
    words, (x, y, scale) = name_plates.plate_for(name), spot
    across, down, radius = words.box.width() / 2, words.box.height() / 2, 29 * scale
    wished = y + (1 if y > 0 else -1) * (radius + down + 5)
    plate = _Plate(*find(x, wished, across, down), across, down).pointing(x, y, radius - 3)
    return Sprite(Depth.UNIT_NAME, _paint_unit_name, (words, plate), plate.box)


def _paint_unit_name(painter: QPainter, words: name_plates.Plate, plate: _Plate) -> None:
    ink.fill(painter, plate.outline(3), name_plates.PAPER, name_plates.INK, 0.9)
    painter.translate(plate.x, plate.y)
    name_plates.paint_words(painter, words)


def tag(
    words: str,
    colour: str,
    y: float,
    depth: Depth = Depth.ZONE_NAME,
    style: ink.Type = _TAG,
    find: Find = as_wished,
) -> Sprite:
    """A few words on a coloured lozenge. One that has had to move off its hex points back to it."""
    words, down = ink.elided(words, style, _WIDEST), style.size * 0.72
    across = max(ink.text_width(words, style) / 2 + 6, down)
    plate = _Plate(*find(0, y, across + 0.6, down + 0.6), across, down)
    if abs(plate.x) > 12 or abs(plate.y - y) > 12:
        plate = plate.pointing(0, 0, 29)
    return Sprite(depth, _paint_tag, (words, colour, style, plate), plate.box)


def zone_name(words: str, colour: str, find: Find, scale: float) -> Sprite:
    return tag(words, colour, -38, style=ink.Type(round(_TAG.size * scale)), find=find)


def _paint_tag(painter: QPainter, words: str, colour: str, style: ink.Type, plate: _Plate) -> None:
    lozenge = plate.outline(plate.down)
    ink.cast_shadow(painter, lozenge, 2)
    ink.fill(painter, lozenge, colour, "#f0ffffff", 1.2)
    ink.text(painter, words, plate.x, plate.y, style, ink.legible_on(colour))


HEX_LABEL_BOX = Box(-22, -45, 22, -27)


def hex_label(place: Hex, ground: Literal["plain", "water", "busy"], bottom_row: int = 0) -> Sprite:
    """With the number of the `bottom_row` given, rows are counted up from there, as in .m44 files."""
    return Sprite(Depth.HEX_LABEL, _paint_hex_label, (place, ground, bottom_row), HEX_LABEL_BOX)


def _paint_hex_label(painter: QPainter, place: Hex, ground: str, bottom_row: int) -> None:
    label = label_from_bottom(place, bottom_row) if bottom_row else place.label
    if ground == "busy":
        half = ink.text_width(label, _HEX_LABEL) / 2 + 2.5
        ink.fill(painter, ink.rounded(-half, -42, 2 * half, 11, 4), "#b8fbf7e6")
    ink.text(painter, label, 0, -36.5, _HEX_LABEL, "#e0ffffff" if ground == "water" else "#c82a3020")


def _paint_section_line(painter: QPainter, x: float, half: float, is_minor: bool) -> None:
    # Dashes 25 apart fit both the hexes that the line crosses and the sides that it runs along, and the
    # label of a hex lies in a gap.
    dashes = ((0, 3), (5.5, 8.5), (11, 14)) if is_minor else ((0, 14),)
    ends = [
        (max(at + start, -half), min(at + end, half)) for at in range(-56, 50, 25) for start, end in dashes
    ]
    line = " ".join(f"M{x} {top} {x} {bottom}" for top, bottom in ends if top < bottom)
    ink.stroke(painter, line, "#90fff6e6", 4.6, flat=True)
    ink.stroke(painter, line, "#4a2a22" if is_minor else "#c22f25", 2.6, flat=True)


def _paint_distant_line(painter: QPainter, x: float, half: float, is_minor: bool) -> None:
    ink.stroke(
        painter, f"M{x} {-half} {x} {half}", *(("#4a2a22", 4.5) if is_minor else ("#c22f25", 9)), flat=True
    )


@cache
def section_line(is_through: bool, is_minor: bool) -> Sprite:
    """Through a hex or along its east side. A minor one lies within the left, the centre or the right."""
    details = (0, RADIUS, is_minor) if is_through else (HALF_WIDTH, RADIUS / 2, is_minor)
    distant = Sprite(Depth.SECTION_LINE, _paint_distant_line, details)
    return distant._replace(art=_paint_section_line, distant=distant)
