"""Marks that play lays over the map, in the window and in the page. Colours are `#rrggbb`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeAlias

from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.scenario import Edge, Label, Medal, Obstacle, Path, Unit

# Colours that stand out on every face of the board.
BLUE, GREEN, AMBER, RED, GOLD, WHITE = "#1f7fe8", "#27c46a", "#f5a21b", "#dc3528", "#ffe14d", "#ffffff"


class Point(Protocol):
    def x(self) -> float: ...
    def y(self) -> float: ...


Spot: TypeAlias = Hex | Point
"""A hex's centre, or a point in scene units."""


@dataclass(frozen=True)
class Tint:
    """Hexes washed with a colour, under the units. There may be thousands."""

    hexes: Collection[Hex]
    colour: str = BLUE
    opacity: float = 0.4


@dataclass(frozen=True)
class Outline:
    """One line round a group of hexes."""

    hexes: Collection[Hex]
    colour: str = BLUE
    dashed: bool = False


@dataclass(frozen=True)
class Glow:
    """A light behind the unit on a hex."""

    at: Hex
    colour: str = GOLD
    unit: int | None = None
    """Which of a stack, in the order in which the scenario lists them. Left out, all."""


@dataclass(frozen=True)
class Spent:
    """The unit on a hex is dimmed and ticked off."""

    at: Hex


@dataclass(frozen=True)
class Chip:
    """A few words on a hex, such as `2 dice · 58%`."""

    at: Hex
    text: str
    colour: str = "#23272b"
    position: Literal["top", "centre", "bottom"] = "top"


@dataclass(frozen=True)
class Cursor:
    """The hex that the keyboard is on."""

    at: Hex


@dataclass(frozen=True)
class Figure:
    """A side's marker that is not a unit, such as a general. `look` is a badge's."""

    at: Hex
    side: str
    look: str = "star"


@dataclass(frozen=True)
class Dice:
    """Rolled faces beside a hex. Those among `hits` are picked out."""

    at: Hex
    faces: tuple[str, ...]
    hits: Collection[str] = ()


@dataclass(frozen=True)
class Ghost:
    """A see-through preview of what a brush or a paste will put down."""

    terrain: Mapping[Hex, str] = field(default_factory=dict)
    units: tuple[Unit, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    medals: tuple[Medal, ...] = ()
    edges: tuple[Edge, ...] = ()
    paths: tuple[Path, ...] = ()
    labels: tuple[Label, ...] = ()


@dataclass(frozen=True)
class Arrow:
    start: Spot
    end: Spot
    colour: str = WHITE
    dashed: bool = False
    via: tuple[Spot, ...] = ()


Mark: TypeAlias = Tint | Outline | Glow | Spent | Chip | Cursor | Figure | Dice | Ghost | Arrow
