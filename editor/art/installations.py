"""Camps, airfields and works."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.geometry import hexagon, polar, sides_in
from hexwright.editor.art.scenery import HexSetting, built

_DARK, _STEEL, _CONCRETE, _TIMBER, _OLIVE, _RED = (
    "#4d443d",
    "#69737f",
    "#cfcabd",
    "#bd9a64",
    "#66734f",
    "#c5402f",
)


def _axis(lanes: int) -> float:
    """The bearing of the way through a hex: straight across if there is one, or else towards a side."""
    through = lanes & lanes >> 3 or (lanes | lanes >> 3) & 0b111
    return 60 * next(iter(sides_in(through)), 0)


def _roof(site: HexSetting, colour: str) -> str:
    return site.palette.roofs[0] if site.palette.snowy else colour


def _runway(painter: QPainter, turn: float) -> None:
    with ink.moved(painter, turn=turn):
        ink.fill(painter, "R-43.6 -13 87.2 26 0", "#8b8d8a")
        ink.stroke(painter, "M-43.3 -11 43.3 -11 M-43.3 11 43.3 11", "#e9e6da", 0.9, flat=True)
        ink.stroke(painter, "M-38 0 43 0", "#f6f3e7", 2, dash=(11, 10.6), flat=True)


def airfield(painter: QPainter, site: HexSetting) -> None:
    """Its runway runs on into the next hex of airfield."""
    turn = _axis(site.lanes)
    _runway(painter, turn)
    with ink.moved(painter, polar(turn + 90, 29), turn, 0.85):
        plane = ("E0 0 2.4 13", "E0 -3.5 16 3", "E0 10 6 1.8")
        for part in plane:
            ink.cast_shadow(painter, part)
        ink.draw(painter, plane, "#59654a", _DARK)
    with ink.moved(painter, polar(turn - 90, 28)):
        built(painter, ("M-13 8 Q-13 -9 0 -9 Q13 -9 13 8Z", "#aeb4b6"), ("R-6 -1 12 9 0", _DARK))


def _hut(painter: QPainter, x: float, y: float, half: float, wall: str, roof: str) -> None:
    with ink.moved(painter, QPointF(x, y)):
        built(
            painter,
            (f"R{-half} -1 {2 * half} 8 0", wall),
            (f"M{-half - 2} 0 {1 - half} -8 {half - 1} -8 {half + 2} 0Z", roof),
        )
        ink.stroke(painter, f"M{3 - half} 3.2 {half - 2} 3.2", _DARK, 3, dash=(3, 3.4), flat=True)


def barracks(painter: QPainter, site: HexSetting) -> None:
    wall, roof = site.palette.wall, _roof(site, _OLIVE)
    for x, y, half in ((0, -29, 20), (-24, -9, 15), (24, -9, 15), (-24, 11, 15), (24, 11, 15), (0, 31, 20)):
        _hut(painter, x, y, half, wall, roof)
    ink.stroke(painter, "M-3 16 -3 -16", _DARK, 1.3)
    ink.fill(painter, "M-3 -16 7 -16 7 -9 -3 -9Z", _RED, _DARK, 0.6)


def prison_camp(painter: QPainter, site: HexSetting) -> None:
    ink.stroke(painter, hexagon(43), "#33383d", 1)
    ink.stroke(painter, hexagon(43), "#33383d", 6, dash=(1, 4.4), flat=True)
    for y in (-15, 2, 19):
        _hut(painter, 0, y, 17, "#8d7350", _roof(site, "#55504a"))
    for x, y in ((-33, -15), (33, -15), (-33, 20), (33, 20)):
        with ink.moved(painter, QPointF(x, y)):
            ink.stroke(painter, "M-5 9 -3 -4 M5 9 3 -4 M-5 8 3 -2 M5 8 -3 -2", "#4f3720", 1.3)
            built(painter, ("R-5.5 -10 11 7 0", _TIMBER), ("M-8 -10 0 -16 8 -10Z", _roof(site, _DARK)))
            ink.fill(painter, "R-3.5 -9 7 2.6 0", _DARK)


def power_plant(painter: QPainter, site: HexSetting) -> None:
    ink.fill(painter, "O-19 -31 6.5 O-11 -35 6 O-3 -38 4.5", "#d9f4f2ec")
    for x, y in ((-22, -2), (3, -6)):
        with ink.moved(painter, QPointF(x, y)):
            built(
                painter,
                ("M-15 16 Q-6 -6 -9 -22 L9 -22 Q6 -6 15 16 Q0 21 -15 16Z", _CONCRETE),
                ("E0 -22 9 2.6", _DARK),
            )
            ink.fill(painter, "M4 -19.6 9 -22 Q6 -6 15 16 L7 18 Q2 -4 4 -19.6Z", "#30202830")
    pylon = "M25 17 31 -24 37 17 M24 -15 38 -15 M22 -7 40 -7 M28 -5 35 6 26 10 M34 -5 27 6 36 10"
    ink.stroke(painter, pylon, "#33383d", 1.3)
    built(painter, ("R-17 16 36 19 0", "#b0694c"), ("R-19 12 40 6 0", _roof(site, _STEEL)))
    ink.fill(painter, "M3 18.5 -5 28 0 28 -2 35 7 25 2 25Z", "#ffe14d", _DARK, 0.7)


def radar(painter: QPainter, site: HexSetting) -> None:
    for x in (-34, 34):
        ink.stroke(
            painter,
            f"M{x - 5} 18 {x} -18 {x + 5} 18 M{x - 4} 10 {x + 3} 2 {x - 2} -6 M{x - 5} -14 {x + 5} -14",
            "#33383d",
            1.3,
        )
    built(painter, ("M-17 33 -12 20 12 20 17 33Z", _CONCRETE), ("M-7 20 -3 0 5 0 9 20Z", _STEEL))
    ink.fill(painter, "R-3 25 6 8 0", _DARK)
    with ink.moved(painter, QPointF(0, -9), 28):
        built(painter, ("M-25 -4 Q0 27 25 -4Z", "#9aa4ad"), ("E0 -4 25 9", "#eef1f2"))
        ink.stroke(
            painter,
            "E0 -4 16 5.6 E0 -4 7 2.4 M-25 -4 25 -4 M-13 -11.6 13 3.6 M13 -11.6 -13 3.6",
            "#7e868d",
            0.7,
        )
        ink.draw(painter, ("1.6:M0 -4 0 -21", "O0 -22 2.4"), "#33383d", ink.WHITE)
        ink.stroke(painter, "M-7 -26 Q0 -32 7 -26", _RED, 1.4)


def depot(painter: QPainter, site: HexSetting) -> None:
    built(
        painter,
        ("M-20 9 -20 -8 0 -19 20 -8 20 9Z", "#a9814e"),
        ("M-23 -6 0 -19 23 -6 23 -11 0 -24 -23 -11Z", _roof(site, _OLIVE)),
    )
    ink.fill(painter, "R-8 -5 16 14 0", _DARK)
    for x, y in ((-33, -12), (-33, 12), (-31, 1), (-14, 27), (-2, 34), (-7, 19), (-14, -31)):
        with ink.moved(painter, QPointF(x, y)):
            built(painter, ("R-6 -5.5 12 11 0", "#d8b878"))
            ink.stroke(painter, "M-6 -5.5 6 5.5 M6 -5.5 -6 5.5", "#6b4f30", 0.9)
    for x, y in ((31, -15), (36, -4), (28, 3), (35, 13), (22, 20), (13, 27), (16, -29)):
        with ink.moved(painter, QPointF(x, y)):
            built(painter, ("R-4.4 -5 8.8 12 2", _RED if y % 2 else _OLIVE), ("E0 -4.4 4.4 2", "#c9c9b8"))


def hospital(painter: QPainter, site: HexSetting) -> None:
    for x, y, size in (
        (0, -32, 0.5),
        (-31, -10, 0.5),
        (31, -10, 0.5),
        (0, 2, 1.15),
        (-28, 19, 0.5),
        (28, 19, 0.5),
        (0, 35, 0.5),
    ):
        with ink.moved(painter, QPointF(x, y), scale=size):
            built(painter, ("R-19 3 38 10 0", "#d9d5c6"), ("M-21 5 -15 -15 15 -15 21 5Z", "#fffdf5"))
            ink.stroke(painter, "M0 -13 0 3 M-8 -5 8 -5", _RED, 5.5, flat=True)
            ink.fill(painter, "M-4 13 0 5.5 4 13Z", _DARK)


def dam(painter: QPainter, site: HexSetting) -> None:
    """Its river leaves by one side, and the water is held back on the other."""
    palette = site.palette
    with ink.moved(painter, turn=60 * next(iter(sides_in(site.lanes)), 3)):
        ink.fill(painter, "M0 -39 -21 -34 -43.5 -22 -43.5 22 -21 34 0 39Z", palette.shallows)
        ink.fill(
            painter,
            "M0 -35 -20 -30 -43.6 -18 -43.6 18 -20 30 0 35Z",
            ink.mix(palette.water, palette.deep, 0.6),
        )
        ink.fill(painter, "R4 -11 39.4 22 0", palette.water)
        built(painter, ("M2 -42 Q-14 0 2 42 L10 38 Q20 0 10 -38Z", ink.shade(_CONCRETE, -0.25)))
        ink.stroke(painter, "M-2 -27 12 -24 M-4 -17 14 -16 M-4 17 14 16 M-2 27 12 24", _DARK, 1)
        ink.stroke(painter, "M0 -7 22 -7 M0 0 25 0 M0 7 22 7", "#e9f8fb", 4)
        ink.fill(painter, "O25 -7 4 O29 0 4.6 O25 7 4", "#d9ffffff")
        for colour, width in ((_DARK, 9), (ink.shade(_CONCRETE, 0.5), 7)):
            ink.stroke(painter, "M2 -42 Q-14 0 2 42", colour, width, flat=True)
        built(painter, ("R-11 -21 11 9 1", _STEEL), ("R-11 12 11 9 1", _STEEL))


def pier(painter: QPainter, site: HexSetting) -> None:
    """It runs to the next hex of pier, and on from a loose end."""
    sides = sides_in(site.lanes) or [2]
    if len(sides) == 1 and sides[0] > 3:
        sides.append(sides[0] - 3)
    for step in range(2):
        for side in sides:
            with ink.moved(painter, turn=60 * side):
                if step:
                    ink.fill(painter, "R0 -11 43.6 22 0", _TIMBER)
                    ink.stroke(painter, "M0 0 43 0", "#77503818", 22, dash=(0.8, 3.5), flat=True)
                else:
                    ink.fill(painter, "R0 -12.4 43.6 24.8 0 O30 -13 3 O30 13 3 O40 -13 3 O40 13 3", "#4f3720")
    ink.fill(painter, "R-19 -16 40 38 2", ink.SHADOW)
    ink.fill(painter, "R-20 -19 40 38 2", _TIMBER, "#4f3720", 1.4)
    ink.stroke(painter, "M0 -18 0 19", "#77503818", 39, dash=(0.8, 3.5), flat=True)
    ink.fill(painter, "O-19 -18 3 O19 -18 3 O-19 18 3 O19 18 3", "#4f3720")
    built(painter, ("R3 -11 10 9 0", "#d8b878"))
    ink.stroke(painter, "O-8 7 4.4", "#fbf8ee", 3)
    ink.stroke(painter, "O-8 7 4.4", _RED, 3, dash=(3.4, 3.5), flat=True)
