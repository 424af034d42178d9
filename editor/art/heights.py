"""High ground, and the clefts in it. Each kind has a rim of its own, which shows round a counter."""

import math

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter, QPainterPath

from hexwright.editor.art import ink, scenery
from hexwright.editor.art.courses import is_clear
from hexwright.editor.art.geometry import bearing
from hexwright.editor.art.outlines import region, shoreline, shores
from hexwright.editor.art.scenery import HexSetting

_DEPTHS = "#1d1712"


def _shadow_of(site: HexSetting) -> str:
    return "#3d5c8a" if site.palette.snowy else "#3d3018"


def _slope(
    painter: QPainter, site: HexSetting, foot: float, brow: float, colour: str, steepness: float
) -> None:
    """A bank between two shores, lit by the way that it faces."""
    shadow = _shadow_of(site)
    lines = zip(shores(site.outside, foot, site.seed), shores(site.outside, brow, site.seed), strict=True)
    for low, high in lines:
        for start in range(0, len(low) - 1, 2):
            below, above = low[start : start + 3], high[start : start + 3]
            sun = math.cos(math.radians(bearing(below[-1] - below[0]) - 90 - 125))
            tone = ink.mix(colour, shadow, round(steepness * (0.58 - 0.42 * sun), 2))
            ink.flood(painter, ink.loop(below + above[::-1]), tone)
        hachures = QPainterPath()
        for index, (down, up) in enumerate(zip(low[1:], high[1:], strict=True)):
            hachures.moveTo(up)
            hachures.lineTo(QLineF(up, down).pointAt(0.75 if index % 2 else 0.45))
        ink.stroke(painter, hachures, ink.faint(shadow, 0.3), 0.8, flat=True)


def hill(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    ink.flood(painter, region(site.outside, 3, site.seed), palette.hill)
    _slope(painter, site, 3, 15, ink.shade(palette.hill, 0.12), 0.55)
    ink.stroke(painter, shoreline(site.outside, 15, site.seed), ink.shade(palette.hill, 0.4), 1.2, flat=True)


def knoll(painter: QPainter, site: HexSetting) -> None:
    palette, sway = site.palette, site.seed % 3 - 1
    shadow = ink.mix(palette.hill, _shadow_of(site), 0.33)
    for x, y, size in (
        (9 - 18 * (site.seed % 2), -7, 0.85),
        (-7 + 14 * (site.seed % 2), 11 + 2 * sway, 1.05),
    ):
        if is_clear(QPointF(x, y), site.lanes, 18):
            with ink.moved(painter, QPointF(x, y), scale=size):
                ink.fill(
                    painter,
                    "M-19 4 C-11 2 -9 -13 -1 -13 C8 -13 10 1 20 4 Q2 8 -19 4Z",
                    ink.shade(palette.hill, 0.35),
                )
                ink.fill(painter, "M-1 -13 C8 -13 10 1 20 4 Q10 6.4 0 6 C7 2 5 -8 -1 -13Z", shadow)
                ink.stroke(
                    painter, "M-19 4 C-11 2 -9 -13 -1 -13 C8 -13 10 1 20 4", ink.shade(shadow, -0.25), 1
                )


def cliff(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    ink.flood(painter, region(site.outside, 4, site.seed), ink.mix(palette.hill, palette.ground, 0.5))
    _slope(painter, site, 2, 14, ink.shade(palette.rock, 0.45), 0.8)
    ink.stroke(painter, shoreline(site.outside, 14, site.seed), ink.shade(palette.rock, -0.5), 1.6)
    for line in shores(site.outside, 4, site.seed):
        for spot in line[2:-1:4]:
            scenery.boulder(painter, spot, 3.6, palette.rock)


def _peak(painter: QPainter, at: QPointF, size: float, rock: str, capped: bool) -> None:
    with ink.moved(painter, at, scale=size):
        ink.fill(painter, "M-24 14 Q4 24 31 15 L12 0Z", ink.SHADOW)
        outline = "M-25 14 -15 -2 -11 -4 -1 -23 8 -10 12 -8 25 14 Q0 21 -25 14Z"
        ink.fill(painter, outline, ink.shade(rock, 0.3))
        ink.fill(painter, "M-1 -23 8 -10 12 -8 25 14 Q14 17 3 17.5 L6 7 -1 0 2 -9Z", ink.shade(rock, -0.28))
        if capped:
            ink.fill(painter, "M-1 -23 -8.4 -9 -4 -11 -1 -6.5 2 -9Z", "#fbfcfd")
            ink.fill(painter, "M-1 -23 8 -10 4.5 -11.5 2 -9Z", "#cbd6e2")
        ink.stroke(painter, "M-11 -4 -9 5 -13 12 M12 -8 12 3 16 11", ink.shade(rock, -0.42), 0.8)
        ink.stroke(painter, "M-25 14 -15 -2 -11 -4 -1 -23 8 -10 12 -8 25 14", ink.shade(rock, -0.55), 1)


def mountain(painter: QPainter, site: HexSetting) -> None:
    sway = 3 * (site.seed % 3 - 1)
    for x, y, size in ((sway, -16, 1.15), (-19, 8, 0.9), (19, 10 - sway, 0.85), (-sway, 27, 0.65)):
        if is_clear(QPointF(x, y), site.lanes, 14):
            _peak(painter, QPointF(x, y), size, site.palette.rock, size > 0.8 and not site.palette.arid)


def ridge(painter: QPainter, site: HexSetting) -> None:
    for x, y in ((-20, 0), (19, -4), (0, 4)):
        if is_clear(QPointF(x, y), site.lanes, 14):
            _peak(painter, QPointF(x, y), 0.62, ink.mix(site.palette.rock, site.palette.hill, 0.5), False)


def high_ground(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    turf = ink.shade(ink.mix(palette.ground, palette.hill, 0.4), 0.3)
    ink.flood(painter, region(site.outside, 3, site.seed), turf)
    _slope(painter, site, 3, 9, turf, 0.5)
    with ink.moved(painter, turn=50 * site.seed):
        for line in (
            "M-29 5 C-30 -24 22 -30 29 -4 C33 22 -26 32 -29 5Z",
            "M-15 2 C-14 -14 14 -15 15 0 C15 13 -15 16 -15 2Z",
        ):
            ink.stroke(painter, line, ink.faint(palette.earth, 0.75), 1.2, dash=(7, 3))


def steep_slopes(painter: QPainter, site: HexSetting) -> None:
    colour = ink.mix(site.palette.hill, _shadow_of(site), 0.16)
    ink.flood(painter, region(site.outside, 2, site.seed), colour)
    for foot, brow in ((2, 10), (12, 21)):
        _slope(painter, site, foot, brow, colour, 0.85)
        ink.stroke(painter, shoreline(site.outside, brow, site.seed), ink.shade(colour, 0.5), 1.5, flat=True)


def steep_hill(painter: QPainter, site: HexSetting) -> None:
    colour, shadow, side = site.palette.hill, _shadow_of(site), 1 - 2 * (site.seed % 2)
    for x, y, size in ((11 * side, -8, 1.0), (-9 * side, 8, 1.15)):
        if is_clear(QPointF(x, y), site.lanes, 16):
            with ink.moved(painter, QPointF(x, y), scale=size):
                outline = "M-16 9 C-9 5 -8 -21 0 -21 C8 -21 9 5 17 9"
                ink.fill(painter, f"{outline} Q0 14 -16 9Z", ink.shade(colour, 0.3))
                ink.fill(
                    painter,
                    "M0 -21 C8 -21 9 5 17 9 Q9 11.5 1 11.5 C6 3 4 -12 0 -21Z",
                    ink.mix(colour, shadow, 0.55),
                )
                ink.stroke(
                    painter, "M-4 -11 -6 -3 M-1 -8 -2 3 M-7 1 -10 7 M-4 5 -5 9", ink.faint(shadow, 0.55), 1
                )
                ink.stroke(painter, outline, ink.shade(shadow, -0.1), 1.3)


def sandy_slopes(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    ink.flood(painter, region(site.outside, 3, site.seed), ink.mix(palette.tuft, palette.ground, 0.45))
    _slope(painter, site, 2, 16, ink.shade(palette.sand, 0.5), 0.36)
    turf = ink.shade(palette.tuft, -0.3)
    ink.stroke(painter, shoreline(site.outside, 16, site.seed), turf, 3.4, dash=(2.5, 4))


def bluff(painter: QPainter, site: HexSetting) -> None:
    """Hummocks of sand, with marram grass."""
    palette = site.palette
    turf = ink.shade(palette.tuft, -0.35)
    scenery.tufts(painter, site.spots((7, 21), play=3), turf, 1.6)
    for spot in site.spots((3, 12), play=3):
        with ink.moved(painter, spot):
            ink.fill(painter, "M-12 4 Q-7 -6 -1 -6 Q5 -5 13 4 Q0 7 -12 4Z", palette.sand, palette.earth, 0.8)
            ink.fill(
                painter, "M-1 -6 Q5 -5 13 4 L3 5.4 Q3 -1 -1 -6Z", ink.mix(palette.sand, palette.earth, 0.55)
            )


def rock_face(painter: QPainter, site: HexSetting) -> None:
    """A sheer ledge, with scree at its foot."""
    rock, dark = site.palette.rock, ink.shade(site.palette.rock, -0.6)
    if not is_clear(QPointF(), site.lanes, 16):
        return
    with ink.moved(painter):
        painter.scale(1 - 2 * (site.seed % 2), 1)
        brow = "M-28 6 -21 -5 -13 -6 -8 -14 2 -12 8 -16 15 -8 22 -7 28 4"
        ink.fill(painter, f"{brow} 19 9 8 8 -3 12 -16 9Z", ink.shade(rock, 0.5))
        facets = "M-13 -6 -8 -14 -7 11 -12 10Z M2 -12 8 -16 7 8 3 10Z M15 -8 22 -7 28 4 19 9 16 8Z M-21 -5 -19 8 -22 7Z"
        ink.fill(painter, facets, ink.shade(rock, -0.3))
        ink.stroke(painter, brow, dark, 1.8)
    for x, y, size in ((-17, 12, 3), (-6, 15, 4), (6, 13, 2.6), (16, 13, 3.6)):
        scenery.boulder(painter, QPointF(x, y), size, rock)


def scarp(painter: QPainter, site: HexSetting) -> None:
    """Ringed with the teeth that a map gives to a drop."""
    rock = ink.mix(site.palette.rock, "#9a5a38", 0.5)
    ink.flood(painter, region(site.outside, 2, site.seed), ink.shade(rock, 0.4))
    ink.flood(painter, region(site.outside, 13, site.seed), ink.shade(rock, 0.1))
    dark = ink.shade(rock, -0.68)
    for low, high in zip(
        shores(site.outside, 2, site.seed), shores(site.outside, 13, site.seed), strict=True
    ):
        for at in range(0, len(low) - 2, 2):
            ink.fill(painter, ink.loop([high[at], low[at + 1], high[at + 2]]), dark)
    ink.stroke(painter, shoreline(site.outside, 13, site.seed), dark, 2, flat=True)


def mesa(painter: QPainter, site: HexSetting) -> None:
    rock = ink.mix(site.palette.rock, "#9a5a38", 0.5)
    if is_clear(QPointF(), site.lanes, 16):
        scenery.built(
            painter,
            ("M-24 12 -19 5 -17 -9 17 -9 19 4 25 12 Q0 21 -24 12Z", ink.shade(rock, -0.35)),
            ("M-17 -9 -9 -15 10 -16 17 -9 6 -4 -8 -4Z", ink.shade(rock, 0.5)),
        )
        ink.stroke(painter, "M-17 -2 Q0 5 18 -2 M-19 5 Q0 13 19 4", ink.shade(rock, 0.3), 1.6)


def crags(painter: QPainter, site: HexSetting) -> None:
    rock = ink.shade(site.palette.rock, -0.3)
    for spot in site.spots((1, 0), (7, 31), play=2):
        with ink.moved(painter, spot):
            scenery.built(
                painter,
                ("M-11 9 -8 -6 -5 -2 0 -17 4 -5 7 -9 11 9Z", rock),
                ("M-11 9 -8 -6 -5 -2 0 -17 0 -1 -3 9Z", ink.shade(rock, 0.4)),
            )


def _cave_mouth(painter: QPainter, x: float, y: float, size: float, rock: str) -> None:
    with ink.moved(painter, QPointF(x, y), scale=size):
        scenery.built(painter, ("M-17 9 -15 -4 -8 -13 3 -15 12 -9 17 9Z", ink.shade(rock, 0.2)))
        ink.fill(painter, "M-9 9 -9 -1 Q-7 -8 0 -8 Q8 -8 9 0 L10 9Z", _DEPTHS)
        ink.stroke(
            painter, "M-15 -4 -9 -1 M-8 -13 -5 -7 M3 -15 3 -8 M12 -9 8 -3", ink.shade(rock, -0.45), 0.9
        )


def cave(painter: QPainter, site: HexSetting) -> None:
    for x, y, size in ((0, -4, 1.25), (-32, 8, 0.6), (32, 6, 0.6), (2, 35, 0.6)):
        _cave_mouth(painter, x, y, size, site.palette.rock)


def mountain_cave(painter: QPainter, site: HexSetting) -> None:
    mountain(painter, site)
    for x, y, size in ((0, 6, 0.95), (-32, 16, 0.6), (32, 16, 0.6)):
        _cave_mouth(painter, x, y, size, site.palette.rock)


def ravine(painter: QPainter, site: HexSetting) -> None:
    """A rocky cleft, with its far wall in the sun and a trickle at the bottom."""
    rock = site.palette.rock
    near = "L42 2 37 13 26 12 17 20 3 15 -8 22 -22 18 -33 14 -42 9Z"
    with ink.moved(painter, turn=(-16, 12)[site.seed % 2]):
        rim = f"M-42 -2 -35 -12 -24 -11 -15 -19 -2 -16 9 -22 22 -17 34 -15 42 -7 {near}"
        ink.fill(painter, rim, ink.shade(rock, 0.3))
        strata = "M-35 -12 -32 4 M-24 -11 -23 4 M-15 -19 -13 1 M-2 -16 -1 2 M9 -22 10 -3 M22 -17 21 0 M34 -15 32 -1"
        ink.stroke(painter, strata, ink.shade(rock, -0.35), 1.3)
        ink.fill(
            painter, f"M-42 5 -32 4 -23 4 -13 1 -1 2 10 -3 21 0 32 -1 42 -2 {near}", ink.shade(rock, -0.62)
        )
        ink.stroke(painter, "M-38 8 Q-22 13 -10 9 Q4 11 12 6 Q26 8 38 3", site.palette.shallows, 1.6)
        ink.stroke(painter, rim, ink.shade(rock, -0.65), 1.5)
    for x, y in ((-14, -32), (10, -34), (-9, 34), (15, 31)):
        scenery.boulder(painter, QPointF(x, y), 4.6, rock)
