"""Words and lines on the map: place names, zone names, hex labels and section lines."""

import textwrap
from functools import lru_cache
from typing import Literal

from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.geometry import HALF_WIDTH, RADIUS
from hexwright.editor.art.sprites import Box, Depth, Sprite
from hexwright.schema.base.hexes import Hex, label_from_bottom

PLACE_NAME = ink.Type(17, serif=True)
CHIP = ink.Type(15)
_TAG = ink.Type(12)
_HEX_LABEL = ink.Type(10, bold=False)
_LEADING, _WIDEST, _MOST_LINES, _POINTER = 18, 330, 8, 7
_INK, _PAPER = "#2a2118", "#fbf5e2"


@lru_cache(maxsize=4096)
def place_name(words: str, foot: float | None) -> Sprite:
    """A name across its hex. Where pieces reach down to a `foot`, it hangs there on a plate that points up."""
    lines = [part for line in words[:1000].splitlines() for part in textwrap.wrap(line, 24)] or [""]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [lines[_MOST_LINES - 1] + " …"]
    lines = [ink.elided(line, PLACE_NAME, _WIDEST) for line in lines]
    top = 8 - _LEADING * min(len(lines) - 1, 2) / 2 if foot is None else foot + _POINTER + 7
    half = max(8, *(ink.text_width(line, PLACE_NAME) / 2 for line in lines)) + 6
    box = Box(-half - 3, top - 13 - _POINTER, half + 4, top + _LEADING * len(lines) - 3)
    if foot is None:
        return Sprite(Depth.PLACE_NAME, _paint_place_name, (tuple(lines), top, _PAPER), box)
    return Sprite(Depth.PLACE_NAME, _paint_name_plate, (tuple(lines), top, half), box)


def _paint_place_name(painter: QPainter, lines: tuple[str, ...], top: float, halo: str | None) -> None:
    for index, line in enumerate(lines):
        ink.text(painter, line, 0, top + _LEADING * index, PLACE_NAME, _INK, halo)


def _paint_name_plate(painter: QPainter, lines: tuple[str, ...], top: float, half: float) -> None:
    edge = top - 9.5
    plate = ink.rounded(-half, edge, 2 * half, _LEADING * len(lines) + 2, 4)
    plate |= ink.path(f"M-8 {edge + 1} 0 {edge - _POINTER} 8 {edge + 1}Z")
    ink.cast_shadow(painter, plate, 2)
    ink.fill(painter, plate, _PAPER, _INK, 0.9)
    _paint_place_name(painter, lines, top, None)


def tag(words: str, colour: str, y: float, depth: Depth = Depth.ZONE_NAME, style: ink.Type = _TAG) -> Sprite:
    """A few words on a coloured lozenge."""
    words = ink.elided(words, style, _WIDEST)
    half, high = max(ink.text_width(words, style) / 2 + 6, style.size * 0.72), style.size * 0.72
    box = Box(-half - 3, y - high - 3, half + 3, y + high + 4)
    return Sprite(depth, _paint_tag, (words, colour, style, half, y, high), box)


def _paint_tag(
    painter: QPainter, words: str, colour: str, style: ink.Type, half: float, y: float, high: float
) -> None:
    lozenge = ink.rounded(-half, y - high, 2 * half, 2 * high, high)
    ink.cast_shadow(painter, lozenge, 2)
    ink.fill(painter, lozenge, colour, "#f0ffffff", 1.2)
    ink.text(painter, words, 0, y, style, ink.legible_on(colour))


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


def _paint_section_line(painter: QPainter, x: float, half: float) -> None:
    # Dashes 25 apart fit both the hexes that the line crosses and the sides that it runs along, and the
    # label of a hex lies in a gap.
    ends = [(max(top, -half), min(top + 14, half)) for top in range(-56, 50, 25)]
    line = " ".join(f"M{x} {top} {x} {bottom}" for top, bottom in ends if top < bottom)
    ink.stroke(painter, line, "#90fff6e6", 4.6, flat=True)
    ink.stroke(painter, line, "#c22f25", 2.6, flat=True)


def _paint_distant_line(painter: QPainter, x: float, half: float) -> None:
    ink.stroke(painter, f"M{x} {-half} {x} {half}", "#c22f25", 9, flat=True)


def _section_line(x: float, half: float) -> Sprite:
    distant = Sprite(Depth.SECTION_LINE, _paint_distant_line, (x, half))
    return distant._replace(art=_paint_section_line, distant=distant)


SECTION_LINE_THROUGH = _section_line(0, RADIUS)
SECTION_LINE_EAST = _section_line(HALF_WIDTH, RADIUS / 2)
