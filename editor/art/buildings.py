"""Terrain that people built."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexwright.editor.art import courses, ink, land, scenery
from hexwright.editor.art.courses import is_clear
from hexwright.editor.art.geometry import hexagon, polar
from hexwright.editor.art.scenery import HexSetting, built

_DARK, _SLATE, _BRICK = "#4d443d", "#69737f", "#b0694c"


def paving(painter: QPainter, site: HexSetting) -> None:
    land.patch(painter, site, site.palette.paving)


def town(painter: QPainter, site: HexSetting) -> None:
    random = site.random()
    for spot in site.spots((12, 41), room=13)[site.seed % 2 :: 3]:
        scenery.tree(painter, spot, 5.5, site.palette, random)
    # Where a road runs through, smaller houses line it.
    spots = (
        site.spots((3, 17), (9, 36), play=1, room=17) if site.lanes else site.spots((1, 0), (6, 32), play=2)
    )
    for spot in spots:
        scenery.house(painter, spot, random.uniform(1, 1.14) - 0.2 * bool(site.lanes), site.palette, random)


def hamlet(painter: QPainter, site: HexSetting) -> None:
    random = site.random()
    for spot in site.spots((1, 0), (5, 27), play=1):
        scenery.house(painter, spot, 0.85, site.palette, random)


def church(painter: QPainter, site: HexSetting) -> None:
    palette, random = site.palette, site.random()
    for x, y in ((17, -27), (31, -12), (-33, 14)):
        scenery.tree(painter, QPointF(x, y), 8, palette, random)
    roof, wall = palette.roofs[-1], palette.wall
    built(
        painter,
        ("R-12 0 42 17 0", wall),
        ("M-12 2 -12 -13 27 -13 32 2Z", roof),
        ("R-25 -19 15 36 0", ink.shade(wall, -0.06)),
        ("M-27 -18 -17.5 -39 -17.5 -18Z", ink.shade(roof, 0.2)),
        ("M-8 -18 -17.5 -39 -17.5 -18Z", ink.shade(roof, -0.2)),
    )
    ink.fill(painter, "R-20.5 7 6 10 2.5 R-19.5 -13 4 7 2 R-3 5 4 8 2 R8 5 4 8 2 R19 5 4 8 2", _DARK)
    ink.stroke(painter, "M-17.5 -39 -17.5 -46 M-20 -43.5 -15 -43.5", _DARK, 1.2)
    scenery.house(painter, QPointF(2, 32), 0.8, palette, random)


def factory(painter: QPainter, site: HexSetting) -> None:
    ink.fill(painter, "O25 -38 4.5 O17 -41 3.6", "#aae9e6e0")
    built(painter, ("M23 -4 24.5 -33 30.5 -33 32 -4Z", ink.shade(_BRICK, -0.15)))
    built(painter, ("M-35 17 -35 -6 -18 -20 -18 -6 -1 -20 -1 -6 16 -20 16 -6 35 -6 35 17Z", _BRICK))
    for x in (-35, -18, -1):
        built(painter, (f"M{x} -6 {x + 17} -20 {x + 17} -26 {x} -12Z", _SLATE))
    ink.fill(painter, " ".join(f"R{x} -1 6.5 8 0" for x in range(-31, 14, 11)), "#cfe0e6", _DARK, 0.7)
    ink.fill(painter, "R23 4 9 13 0", _DARK)
    built(painter, ("R-15 24 13 10 0", "#b99a62"), ("O7 29 5", _SLATE), ("O17 26 4", _SLATE))


def ruins(painter: QPainter, site: HexSetting) -> None:
    random, wall = site.random(), ink.shade(site.palette.wall, -0.14)
    for spot in site.spots((4, 16), (11, 38), play=5):
        scenery.boulder(painter, spot, random.uniform(2, 4), random.choice((site.palette.rock, _BRICK)))
    for spot in site.spots((1, 0), (5, 30)):
        with ink.moved(painter, spot):
            painter.scale(random.choice((-1, 1)), 1)
            ink.fill(painter, "E1 6 13 6", "#40201810")
            built(
                painter,
                ("M-8 3 -8 -9 -3 -14 0 -8 4 -9 5 -4 10 -2 10 3Z", ink.shade(wall, -0.35)),
                ("M-11 10 -11 -5 -7 -7 -5 -1 0 0 2 5 6 3 9 6 9 10Z", wall),
            )
            ink.fill(painter, "R-8 2 3 4 0", _DARK)


def camp(painter: QPainter, site: HexSetting) -> None:
    canvas = "#cdbf8e"
    for spot in site.spots((1, 0), (6, 31), play=2):
        with ink.moved(painter, spot):
            built(
                painter,
                ("M-4 -7 7 -9 13 4 4 8Z", ink.shade(canvas, -0.25)),
                ("M-12 8 -4 -7 4 8Z", ink.shade(canvas, 0.3)),
            )
            ink.fill(painter, "M-6.5 8 -4 0 -1.5 8Z", _DARK)


def huts(painter: QPainter, site: HexSetting) -> None:
    for spot in site.spots((12, 41), room=13)[site.seed % 2 :: 4]:
        scenery.palm(painter, spot, 7, "#4b8f3f", spot.x() * 7)
    for spot in site.spots((1, 0), (6, 31), play=2):
        with ink.moved(painter, spot):
            ink.stroke(painter, "M-7 6 -7 11 M7 6 7 11", "#5c4026", 1.6)
            built(painter, ("R-8 -1 16 8 0", "#a9814e"), ("M-13 2 -5 -11 5 -11 13 2Z", "#e0c47c"))
            ink.stroke(painter, "M-3 -9 -7 1 M0 -9 0 1 M3 -9 7 1", "#80705020", 0.8)
            ink.fill(painter, "R-2 2.4 4 4.6 0", _DARK)


def _battlements(left: float, top: float, merlons: int, bottom: float) -> str:
    steps = " ".join(
        f"{x} {top} {x + 4} {top} {x + 4} {top + 4} {x + 7} {top + 4}"
        for x in (left + 7 * n for n in range(merlons - 1))
    )
    right = left + 7 * merlons - 3
    return f"M{left} {bottom} {steps} {right - 4} {top} {right} {top} {right} {bottom}Z"


def castle(painter: QPainter, site: HexSetting) -> None:
    stone, roof = ink.shade(site.palette.rock, 0.4), "#eef3f7" if site.palette.snowy else _SLATE
    ink.stroke(painter, "M0 -31 0 -46", _DARK, 1.1)
    ink.fill(painter, "M0 -46 12 -43 0 -39Z", "#c5402f")
    built(painter, (_battlements(-12.5, -32, 4, 10), ink.shade(stone, -0.14)))
    built(painter, (_battlements(-26.5, -2, 8, 27), stone))
    for x in (-31, 31):
        built(
            painter,
            (f"R{x - 8} -13 16 38 1", ink.shade(stone, 0.2)),
            (f"M{x - 10} -12 {x} -29 {x + 10} -12Z", roof),
        )
        ink.fill(painter, f"R{x - 1.3} -5 2.6 7 1 R{x - 1.3} 9 2.6 7 1", _DARK)
    ink.fill(painter, "M-7 27 -7 16 Q0 6 7 16 L7 27Z R-7 -21 3.4 8 1.7 R3.6 -21 3.4 8 1.7", _DARK)
    built(painter, ("M-7 27 7 27 9 39 -9 39Z", "#bd9a64"))


def station(painter: QPainter, site: HexSetting) -> None:
    """It stands beside the track, wherever there is most room."""
    palette = site.palette
    spots = [
        QPointF(0, -25),
        QPointF(0, 27),
        QPointF(-24, -13),
        QPointF(24, 14),
        QPointF(24, -13),
        QPointF(-24, 14),
    ]
    free = [spot for spot in spots if is_clear(spot, site.lanes or 0b001001, 22)] or spots
    if not site.lanes:
        courses.railway(painter, palette, 0b001001, 0)
    with ink.moved(painter, free[0], scale=0.95 if free[0].x() == 0 else 0.72):
        built(
            painter,
            ("R-29 8 58 6 0", ink.shade(palette.rock, 0.55)),
            ("R-24 -3 48 12 0", _BRICK),
            ("M-27 -2 -23 -10 23 -10 27 -2Z", palette.roofs[-1]),
            ("M-7 9 -7 -12 0 -19 7 -12 7 9Z", palette.wall),
            ("O0 -8 4", ink.WHITE),
        )
        ink.stroke(painter, "M0 -10.6 0 -8 2 -7", _DARK, 0.9)
        ink.fill(painter, "R-3 1 6 8 2 " + " ".join(f"R{x} 1 4 5 1" for x in (-21, -14, 10, 17)), _DARK)
    with ink.moved(painter, free[-1] if len(free) < 2 else free[1]):
        built(painter, ("R-13 -5 13 10 0", "#b99a62"), ("R2 -2 9 8 0", "#a9814e"))


def fortress(painter: QPainter, site: HexSetting) -> None:
    stone = ink.shade(site.palette.rock, 0.25)
    built(painter, ("M0 -42 36 -21 36 21 0 42 -36 21 -36 -21Z", stone))
    ink.fill(painter, hexagon(33), ink.shade(stone, -0.3))
    ink.fill(painter, hexagon(30).translated(1, 1.5), site.palette.paving)
    ink.stroke(painter, hexagon(40), ink.shade(stone, -0.35), 2.4, dash=(3, 3), flat=True)
    for angle in range(30, 360, 60):
        with ink.moved(painter, polar(angle, 38)):
            built(painter, ("O0 0 8.5", ink.shade(stone, 0.15)), ("O0 0 5", ink.shade(stone, -0.25)))
    built(painter, ("R-12 -12 24 24 1", stone), ("R-8 -8 16 16 0", ink.shade(stone, -0.2)))


def trench(painter: QPainter, site: HexSetting) -> None:
    earth = site.palette.earth
    lines = (
        "M-38 -14 -28 -14 -24 -27 -10 -27 -6 -33 8 -33 12 -26 25 -26 29 -14 38 -14"
        "M-38 15 -28 15 -24 27 -11 27 -7 33 7 33 11 26 24 26 28 15 38 15 M-10 -27 -6 -8 6 6 11 26"
    )
    for colour, width in ((ink.shade(earth, 0.3), 12), (ink.shade(earth, -0.2), 8), ("#3b2d1f", 4.5)):
        ink.stroke(painter, lines, colour, width)
    ink.stroke(painter, lines, earth, 3, dash=(0.9, 2.2), flat=True)


def cemetery(painter: QPainter, site: HexSetting) -> None:
    palette = site.palette
    ink.fill(painter, hexagon(43), ink.shade(palette.tuft, 0.1), ink.shade(palette.rock, -0.35), 4.5)
    ink.stroke(painter, hexagon(43), ink.shade(palette.rock, 0.4), 2.8)
    for y, count in ((-25, 3), (-8, 5), (9, 5), (26, 3)):
        for index in range(count):
            cross = ink.path("M0 -5.5 0 5 M-3.2 -2 3.2 -2").translated(14 * (index - (count - 1) / 2), y)
            ink.stroke(painter, cross.translated(0.9, 1), "#77202820", 2.4)
            ink.stroke(painter, cross, "#fbfaf3", 2)


def lighthouse(painter: QPainter, site: HexSetting) -> None:
    for spot in site.spots((9, 36)):
        scenery.boulder(painter, spot, 5.5, site.palette.rock)
    ink.fill(painter, "M0 -31 -30 -36 -33 -22Z M0 -31 30 -36 33 -22Z", "#99fff2a0")
    built(
        painter,
        ("M-10 28 -6 -25 6 -25 10 28 Q0 32 -10 28Z", "#fbf8ee"),
        ("M-6.8 -14 6.8 -14 7.6 -4 -7.6 -4Z M-8.4 7 8.4 7 9.2 17 -9.2 17Z", "#c5402f"),
        ("R-4.5 -35 9 9 0", "#ffe680"),
        ("R-8.5 -27 17 3 0 M-6.5 -35 0 -43 6.5 -35Z", _DARK),
    )
    scenery.house(painter, QPointF(22, 17), 0.8, site.palette, site.random())
