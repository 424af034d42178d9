"""Sprites: small drawings about a hex's centre. Equal sprites look the same, so each is cached once."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from enum import Enum, IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexwright.schema.base.hexes import Hex


class Layer(Enum):
    """What can be hidden. Each value is the layer's name for people."""

    TERRAIN = "Terrain"
    PATHS = "Rivers, roads and railways"
    EDGES = "Walls, hedges and streams"
    OBSTACLES = "Obstacles"
    UNITS = "Units"
    MEDALS = "Medals"
    ZONES = "Zones"
    PLACE_NAMES = "Place names"
    HEX_LABELS = "Hex labels"
    SECTION_LINES = "Section lines"


class Depth(IntEnum):
    """The order of painting, from the bottom up."""

    RIM = auto()
    GROUND = auto()
    RELIEF = auto()
    POND = auto()
    RIVER = auto()
    GRID = auto()
    STREAM = auto()
    ROAD = auto()
    FEATURES = auto()
    EDGE = auto()
    SECTION_LINE = auto()
    OBSTACLE = auto()
    TERRAIN_MARK = auto()
    PATH_MARK = auto()
    OBSTACLE_MARK = auto()
    ZONE = auto()
    MEDAL_GROUP = auto()
    HEX_LABEL = auto()
    COVERED_HEX_LABEL = auto()
    """A place name runs over it, so it shows only while place names are hidden."""
    TINT = auto()
    GLOW = auto()
    ZONE_NAME = auto()
    """Names keep clear of units, but the pointer of one that has had to move may pass under them."""
    PLACE_NAME = auto()
    UNIT_NAME = auto()
    UNIT = auto()
    MEDAL = auto()
    MARK = auto()
    CHIP = auto()


_DEPTHS = {
    Layer.TERRAIN: (Depth.RELIEF, Depth.POND, Depth.FEATURES, Depth.TERRAIN_MARK),
    Layer.PATHS: (Depth.RIVER, Depth.ROAD, Depth.PATH_MARK),
    Layer.EDGES: (Depth.STREAM, Depth.EDGE),
    Layer.OBSTACLES: (Depth.OBSTACLE, Depth.OBSTACLE_MARK),
    Layer.UNITS: (Depth.UNIT, Depth.UNIT_NAME),
    Layer.MEDALS: (Depth.MEDAL_GROUP, Depth.MEDAL),
    Layer.ZONES: (Depth.ZONE, Depth.ZONE_NAME),
    Layer.PLACE_NAMES: (Depth.PLACE_NAME,),
    Layer.HEX_LABELS: (Depth.HEX_LABEL, Depth.COVERED_HEX_LABEL),
    Layer.SECTION_LINES: (Depth.SECTION_LINE,),
}


def hidden_depths(hidden: Collection[Layer]) -> frozenset[Depth]:
    depths = frozenset(depth for layer in hidden for depth in _DEPTHS[layer])
    return depths if Layer.PLACE_NAMES in hidden else depths | {Depth.COVERED_HEX_LABEL}


class Box(NamedTuple):
    """How far a drawing reaches from its hex's centre."""

    left: float
    top: float
    right: float
    bottom: float

    def about(self, point: QPointF) -> QRectF:
        return QRectF(QPointF(self.left, self.top), QPointF(self.right, self.bottom)).translated(point)


@lru_cache(maxsize=1024)
def around(boxes: frozenset[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


HEX_BOX = Box(-54, -60, 54, 60)


class Sprite(NamedTuple):
    depth: Depth
    art: Callable[..., None]
    """Called with a painter and then `details`."""
    details: tuple[Hashable, ...] = ()
    box: Box = HEX_BOX
    opacity: float = 1.0
    distant: "Sprite | None" = None
    """The simpler sprite that replaces it on a tiny hex. Many sprites share one, so a whole big board needs few."""

    def paint(self, painter: QPainter) -> None:
        painter.save()
        self.art(painter, *self.details)
        painter.restore()


Stack = tuple[Sprite, ...]
"""All that is drawn for one hex."""
Stacks = dict[Hex, Stack]
PlacedSprites = list[tuple[Hex, Sprite]]
"""Sprites and their hexes, in the order of painting."""


def differing(before: Mapping[Hex, object], after: Mapping[Hex, object]) -> set[Hex]:
    return (before.keys() - after.keys()).union(p for p, now in after.items() if before.get(p) != now)


def in_painting_order(stacks: Iterable[tuple[Hex, Stack]], hidden: Collection[Depth]) -> PlacedSprites:
    drawing = ((place, sprite) for place, stack in stacks for sprite in stack if sprite.depth not in hidden)
    return sorted(drawing, key=lambda entry: entry[1].depth)


def paint_all(painter: QPainter, sprites: Iterable[Sprite]) -> None:
    for sprite in sprites:
        sprite.paint(painter)


def add_sprite(stacks: Stacks, place: Hex, sprite: Sprite) -> None:
    stacks[place] = (*stacks.get(place, ()), sprite)
