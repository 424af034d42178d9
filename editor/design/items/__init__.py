"""What a brush can be loaded with."""

from hexwright.editor.design.items.base import Item, Paint
from hexwright.editor.design.items.ground import (
    EdgeItem,
    LabelItem,
    ObstacleItem,
    PathItem,
    TerrainItem,
    VoidItem,
)
from hexwright.editor.design.items.objectives import MedalItem, MoreOfMedal, ZoneItem
from hexwright.editor.design.items.troops import BadgeItem, UnitItem

__all__ = [
    "BadgeItem",
    "EdgeItem",
    "Item",
    "LabelItem",
    "MedalItem",
    "MoreOfMedal",
    "ObstacleItem",
    "Paint",
    "PathItem",
    "TerrainItem",
    "UnitItem",
    "VoidItem",
    "ZoneItem",
]
