"""Medals and zones."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexwright.editor.art import emblems, ink
from hexwright.editor.art.geometry import ALL_SIDES, hexagon
from hexwright.editor.art.outlines import border
from hexwright.editor.art.palette import Livery, livery
from hexwright.schema.model.scenario import Medal, Scenario

GOLD, _BRONZE = "#f2c13d", "#5e3f0c"
SPOTS = ((29, -19), (30, 18), (-30, 18), (8, -30), (-12, -30))
FLAG_SPOTS = ((40, -28), (-30, -28), (40, 22))

_BOARD_NUMBER = ink.Type(27)
_DEVICES: dict[str, ink.Drawing] = {
    "temporary": (emblems.STAR,),
    "permanent": ("R-5 -1.6 10 7.6 1.2", "1.7:M-3 -1 -3 -3.4 Q0 -8.4 3 -3.4 L3 -1", "-O0 2 1.3"),
    "majority": ("R-6 1 3.2 4.4 0.5 R-1.6 -2.4 3.2 7.8 0.5 R2.8 -5.6 3.2 11 0.5",),
    "exit": ("M0 -7.2 6.2 0 2.3 0 2.3 6.2 -2.3 6.2 -2.3 0 -6.2 0Z",),
    "sudden-death": ("M-5.4 4.8 -6.8 -4 -2.8 -0.8 0 -6.4 2.8 -0.8 6.8 -4 5.4 4.8Z",),
}
_PATTERNS = {
    "deployment": "O0 0 1.5",
    "entry": "M-3 -1.5 0 1.5 3 -1.5",
    "exit": "M-2.4 -2.4 2.4 2.4 M2.4 -2.4 -2.4 2.4",
    "drop": "M-3.6 0 Q0 -6 3.6 0 L0 4.4Z",
}

Ribbon = tuple[Livery, ...]
"""The sides that can win a medal."""


def ribbon_of(scenario: Scenario, side: str) -> Ribbon:
    if side:
        return (livery(scenario, side),)
    both = tuple(livery(scenario, each.id) for each in scenario.sides[:2])
    return both or (Livery("#b8352b", ""),)


def paint_medal(painter: QPainter, kind: str, ribbon: Ribbon, worth: int) -> None:
    """About 24 by 40. The ribbon has the colour of each side that can win it, and points to its edge."""
    cloth = "M-8.5 -20 8.5 -20 8.5 -8 3 -2 -3 -2 -8.5 -8Z"
    ink.cast_shadow(painter, cloth, 2)
    ink.cast_shadow(painter, "O0 7 12.4", 2)
    ink.fill(painter, cloth, ribbon[0].colour)
    ink.fill(painter, "M0 -20 8.5 -20 8.5 -8 3 -2 0 -2Z", ribbon[-1].colour)
    if len(ribbon) == 1:
        pointer = {"top": "M-4.4 -10 0 -16.4 4.4 -10Z", "bottom": "M-4.4 -16 0 -9.6 4.4 -16Z"}
        ink.fill(painter, pointer.get(ribbon[0].seat, "O0 -13 3"), ink.legible_on(ribbon[0].colour))
    ink.stroke(painter, cloth, "#2a2418", 1)
    ink.fill(painter, "R-9.6 -21.4 19.2 3 1", GOLD, _BRONZE, 0.8)
    with ink.moved(painter, QPointF(0, 7)):
        face = "#b8352b" if kind == "sudden-death" else GOLD
        ink.fill(painter, ink.star(12.6, 0.9, 14), ink.shade(GOLD, -0.1), _BRONZE, 0.9)
        ink.fill(painter, "O0 0 9.4", face, "#fff0b0", 0.9)
        ink.draw(painter, _DEVICES[kind], _BRONZE if face == GOLD else "#ffe9a0", face)
    if worth > 1:
        ink.fill(painter, "O10 15 7", "#2a2418", GOLD, 1)
        ink.text(painter, str(worth), 10, 15, ink.Type(10), ink.WHITE)


def paint_placed(painter: QPainter, kind: str, ribbon: Ribbon, worth: int, index: int) -> None:
    """At an upper corner of the hex, clear of a unit. Further medals on the hex go on round it."""
    with ink.moved(painter, QPointF(*SPOTS[index % len(SPOTS)]), scale=0.88):
        paint_medal(painter, kind, ribbon, worth)


def flag_of(scenario: Scenario, medal: Medal) -> tuple[Livery | None, bool, int]:
    """Who controls an objective, whether it counts for victory, and the command points that it gives."""
    control = medal.control
    return (
        livery(scenario, control.owner) if control.owner else None,
        control.role == "victory",
        control.points,
    )


def paint_flag(painter: QPainter, owner: Livery | None, victory: bool, points: int) -> None:
    """About 40 by 50. The cloth has its owner's colour, and is rounded or square as that side's counters are."""
    colour = owner.colour if owner else "#fbf5e0"
    cloths = {"bottom": "M-15 -23 6 -23 C23 -23 23 3 6 3 L-15 3Z", "top": "M-15 -23 18 -23 18 3 -15 3Z"}
    cloth = cloths.get(owner.seat if owner else "", "M-15 -23 19 -23 12 -10 19 3 -15 3Z")
    ink.cast_shadow(painter, cloth, 2)
    ink.stroke(painter, "M-15 -24 -15 23", "#2a2418", 2.8)
    ink.stroke(painter, cloth, "#2a2418", 4)
    ink.fill(painter, cloth, colour, GOLD if victory else ink.WHITE, 2)
    with ink.moved(painter, QPointF(0, -9.5)):
        if victory:
            ink.fill(painter, ink.star(11), GOLD, _BRONZE, 1)
        else:
            ink.stroke(painter, "O0 -0.5 6", ink.legible_on(colour), 3)
    if points:
        ink.fill(painter, "O-2 12 9.5", "#2a2418", GOLD, 1.2)
        ink.text(painter, str(points), -2, 12, ink.Type(14), ink.WHITE)


def paint_objective_flag(
    painter: QPainter, owner: Livery | None, victory: bool, points: int, index: int
) -> None:
    with ink.moved(painter, QPointF(*FLAG_SPOTS[index % len(FLAG_SPOTS)])):
        paint_flag(painter, owner, victory, points)


def paint_objective_rim(painter: QPainter, outside: int, owner: Livery | None) -> None:
    """The rim of an objective, in its owner's colour."""
    ink.stroke(painter, border(outside, 3), ink.WHITE if owner else _BRONZE, 6, flat=True)
    ink.stroke(painter, border(outside, 3), owner.colour if owner else ink.WHITE, 3.6, dash=(9, 5), flat=True)


def paint_group(painter: QPainter, outside: int) -> None:
    ink.stroke(painter, border(outside, 3), ink.faint(_BRONZE, 0.8), 4.6, flat=True)
    ink.stroke(painter, border(outside, 3), GOLD, 2.8)


def paint_board_number(painter: QPainter, colour: str, number: int | None) -> None:
    """On the middle hex, where a drop is aimed."""
    ink.fill(painter, "O0 0 25", ink.faint("#fbf5e2", 0.78), ink.faint(colour, 0.85), 2)
    if number:
        ink.text(painter, str(number), 0, 0, _BOARD_NUMBER, colour)
    else:
        ink.stroke(painter, "M-12 0 12 0 M0 -12 0 12", colour, 2.6)


def paint_zone(painter: QPainter, colour: str, kind: str, outside: int) -> None:
    if kind == "board":
        # Boards cover the whole map, so they get only a seam.
        ink.stroke(painter, border(outside, 0.9), ink.faint(colour, 0.62), 3.2, flat=True)
        if outside == ALL_SIDES:
            paint_board_number(painter, colour, None)
        return
    ink.fill(painter, hexagon(), ink.faint(colour, 0.13))
    if kind == "general":
        # Nearly always a single hex, so it has one standard and no pattern.
        ink.fill(painter, "E-11 24 8 3", ink.faint(colour, 0.5))
        ink.stroke(painter, "M-11 24 -11 -21", colour, 2.6)
        ink.fill(painter, "M-10 -20 22 -20 16 -9.5 22 1 -10 1Z", GOLD, colour, 1.6)
        with ink.moved(painter, QPointF(3, -9)):
            ink.fill(painter, ink.star(7.5), _BRONZE)
    elif kind in _PATTERNS:
        for x, y in ((0, -22), (-20, -11), (20, -11), (0, 0), (-20, 11), (20, 11), (0, 22)):
            ink.stroke(
                painter, ink.path(_PATTERNS[kind]).translated(x * 1.5, y * 1.5), ink.faint(colour, 0.5), 1.2
            )
    ink.stroke(painter, border(outside, 6.5), "#b0ffffff", 5, flat=True)
    ink.stroke(painter, border(outside, 6.5), colour, 2.8)
