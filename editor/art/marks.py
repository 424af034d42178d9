"""Marks: what tools and play lay over the map with `MapView.set_marks`. Colours are names or `#rrggbb`."""

from dataclasses import dataclass
from typing import TypeAlias

from PySide6.QtCore import QPointF

from hexwright.engine.play.marks import (
    AMBER,
    BLUE,
    GOLD,
    GREEN,
    RED,
    WHITE,
    Arrow,
    Chip,
    Cursor,
    Dice,
    Figure,
    Ghost,
    Glow,
    Outline,
    Spent,
    Spot,
    Tint,
)
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import Severity

__all__ = [
    "AMBER", "BLUE", "GOLD", "GREEN", "RED", "WHITE", "Arrow", "Chip", "Cursor", "Dice", "Figure", "Flag", "FreeMark",
    "Ghost", "Glow", "HexMark", "Line", "Mark", "Outline", "Polygon", "Spent", "Spot", "Tint",
]  # fmt: skip


@dataclass(frozen=True)
class Flag:
    """A problem on a hex."""

    at: Hex
    severity: Severity = "error"


@dataclass(frozen=True)
class Line:
    """A line of sight or a ruler."""

    start: Spot
    end: Spot
    colour: str = WHITE
    dashed: bool = False


@dataclass(frozen=True)
class Polygon:
    """A lasso or a selection rectangle."""

    points: tuple[QPointF, ...]
    colour: str = BLUE


HexMark: TypeAlias = Tint | Outline | Glow | Spent | Chip | Flag | Cursor | Figure | Dice | Ghost
FreeMark: TypeAlias = Arrow | Line | Polygon
Mark: TypeAlias = HexMark | FreeMark
