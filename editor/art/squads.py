"""What a counter shows in squad battles: a squad's figures, a vehicle's armor, and the state of either."""

import zlib
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from hexwright.editor.art import emblems, ink
from hexwright.schema.model.rules import Rules, UnitType
from hexwright.schema.model.scenario import Troops
from hexwright.schema.model.squads import CONCEALED, Figure

_DARK, _PAPER = "#1a1c16", "#fbf5e0"
_DIVISIONS = ("#f2c13d", "#3fa9f5", "#e8603c", "#b57be0", "#4cc38a", "#ffffff")
_SHAKEN = {
    False: (("PINNED", "#f5a21b"), ("DISRUPTED", "#c62f22")),
    True: (("LIGHT", "#f5a21b"), ("HEAVY", "#c62f22")),
}
_RIBBON = ink.Type(10)
_WIDEST = 38


class Slot(NamedTuple):
    """One figure, as its squad's counter shows it."""

    shape: str
    width: int


class Detail(NamedTuple):
    slots: tuple[Slot, ...] = ()
    empty: int = 0
    armor: int | None = None
    """None for a squad."""
    stance: str = "fresh"
    shaken: int = 0
    concealed: bool = False
    aboard: bool = False
    dug_in: bool = False
    division: str = ""
    """The colour of its division."""
    tokens: tuple[emblems.Emblem, ...] = ()


def shape_of(rules: Rules, figure: Figure | None) -> str:
    """A figure's shape goes by what it can do, so that a designer's own figures have one too."""
    if figure is None:
        return "plain"
    if figure.area or figure.heavy_weapon:
        return "mortar" if figure.area else "machine-gun"
    if any(rules.traits[name].leads for name in figure.traits if name in rules.traits):
        return "officer"
    return "elite" if figure.steadiness or figure.v_infantry.firepower > 1 else "plain"


def division_colour(name: str) -> str:
    """Numbered divisions take the colours in order."""
    number = name.split()[-1][:6] if name.strip() else ""
    index = int(number) - 1 if number.isdecimal() else zlib.crc32(name.encode(errors="replace"))
    return _DIVISIONS[index % len(_DIVISIONS)] if number else ""


def detail_of(
    rules: Rules, troops: Troops, kind: UnitType, tokens: tuple[emblems.Emblem, ...]
) -> Detail | None:
    """None for a unit that is not of squad battles."""
    squad, stats = troops.squad, kind.stats
    if troops.type == CONCEALED:
        return Detail(stance=squad.stance, concealed=True)
    if stats is None:
        return None
    names = () if stats.vehicle else squad.figures or stats.figures[: troops.figures]
    figures = [rules.figures.get(name) for name in names]
    slots = tuple(Slot(shape_of(rules, each), each.slots if each else 1) for each in figures)
    return Detail(
        slots,
        0 if stats.vehicle else max(0, kind.figures - sum(slot.width for slot in slots)),
        stats.armor if stats.vehicle else None,
        squad.stance,
        squad.shaken,
        squad.concealed,
        squad.aboard,
        bool(squad.fortification),
        division_colour(squad.division),
        tokens,
    )


def paint_slot(painter: QPainter, slot: Slot, colour: str) -> None:
    """About 9 wide for each slot that it fills."""
    if slot.width > 1 or slot.shape in ("mortar", "machine-gun"):
        half = 4.7 * slot.width - 1
        ink.fill(painter, ink.rounded(-half, -3.2, 2 * half, 6.4, 3.2 * (slot.shape == "mortar")), colour)
    elif slot.shape == "officer":
        ink.fill(painter, ink.star(5.6, 0.5), "#ffd84d", _DARK, 0.7)
    else:
        ink.fill(painter, "M0 -5 4.2 0 0 5 -4.2 0Z" if slot.shape == "elite" else "O0 0 3.4", colour)


def paint_strength(painter: QPainter, detail: Detail, mark: str) -> None:
    """A shape for each figure and a ring for each empty slot, or a vehicle's armor on a shield."""
    if detail.armor is not None:
        ink.fill(painter, "M-7 11 7 11 7 19 Q7 23 0 25.5 Q-7 23 -7 19Z", mark)
        ink.text(painter, str(detail.armor), 0, 17.5, ink.Type(12), ink.legible_on(mark))
        return
    total = sum(slot.width for slot in detail.slots) + detail.empty
    scale = min(1.0, _WIDEST / (9.4 * max(total, 1)))
    with ink.moved(painter, QPointF(0, 16), scale=scale):
        left = -4.7 * total
        for slot in detail.slots:
            with ink.moved(painter, QPointF(left + 4.7 * slot.width, 0)):
                paint_slot(painter, slot, mark)
            left += 9.4 * slot.width
        for index in range(detail.empty):
            ink.stroke(painter, ink.oval(QPointF(left + 4.7 + 9.4 * index, 0), 2.8), ink.faint(mark, 0.6), 1)


def paint_state(painter: QPainter, detail: Detail, plate: QPainterPath) -> None:
    """Each state has its own place and shape, so none depends on colour or hides another."""
    if detail.division:
        ink.fill(painter, "R-31 -7 7 17 2", detail.division, _DARK, 1)
    if detail.concealed:
        ink.stroke(painter, plate, _DARK, 4.4)
        ink.stroke(painter, plate, _PAPER, 2.8, dash=(6, 5), flat=True)
    if detail.stance == "fatigued":
        ink.fill(painter, plate, "#8c55585b")
        ink.fill(painter, "O23 19 9", "#33373b", ink.WHITE, 1.2)
        ink.stroke(painter, "M18.8 19.2 22 22.4 27.4 15.8", ink.WHITE, 2.1)
    elif detail.stance == "op-fire":
        with ink.moved(painter, QPointF(23, 18), scale=1.25):
            ink.fill(painter, "O0 0 9", "#d9480f", ink.WHITE, 1.2)
            ink.draw(painter, emblems.BADGE_LOOKS["crosshair"], ink.WHITE, "#d9480f")
    if detail.aboard:
        ink.fill(painter, "O-22 19 9.5", _PAPER, _DARK, 1.2)
        ink.draw(
            painter, ("R-28.5 13.5 8.5 7 1 R-19.5 16 4.5 4.5 1", "O-25.5 22.5 2 O-18 22.5 2"), _DARK, _PAPER
        )
    elif detail.dug_in:
        for x, y in ((-32, 20), (-21, 20), (-26.5, 13.5)):
            ink.fill(painter, ink.rounded(x, y, 11.5, 7, 3.2), "#dcc48c", _DARK, 1)
    if detail.shaken:
        words, colour = _SHAKEN[detail.armor is not None][min(detail.shaken, 2) - 1]
        half = ink.text_width(words, _RIBBON) / 2 + 4
        with ink.moved(painter, QPointF(0, 2), 12):
            ink.fill(painter, ink.rounded(-half, -7, 2 * half, 14, 2), colour, _DARK, 1)
            ink.text(painter, words, 0, 0, _RIBBON, ink.legible_on(colour))
