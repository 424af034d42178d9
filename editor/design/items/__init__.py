"""What a brush can be loaded with."""

from hexwright.editor.design.items.base import Item, Paint
from hexwright.editor.design.items.ground import (
    EdgeItem,
    LabelItem,
    LevelItem,
    ObstacleItem,
    PathItem,
    TerrainItem,
    VoidItem,
)
from hexwright.editor.design.items.objectives import MedalItem, MoreOfMedal, ObjectiveItem, ZoneItem
from hexwright.editor.design.items.troops import BadgeItem, UnitItem

__all__ = [
    "BadgeItem",
    "EdgeItem",
    "Item",
    "LabelItem",
    "LevelItem",
    "MedalItem",
    "MoreOfMedal",
    "ObjectiveItem",
    "ObstacleItem",
    "Paint",
    "PathItem",
    "TerrainItem",
    "UnitItem",
    "VoidItem",
    "ZoneItem",
]
