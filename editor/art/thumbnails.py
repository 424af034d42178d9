"""Small pictures of whole maps."""

from dataclasses import replace

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap

from hexwright.editor.art import geometry, ink
from hexwright.editor.art.guides import unused_guides
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth, PlacedSprites, hidden_depths, in_painting_order
from hexwright.editor.art.stamps import blank
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.board import Size
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

_TOO_SMALL = (Depth.HEX_LABEL, Depth.PLACE_NAME, Depth.ZONE_NAME, Depth.UNIT_NAME)
_MOST_HEXES = 800
"""A larger board would be slow to draw and too fine to make out, so only its corner is shown."""


def thumbnail(scenario: Scenario, size: QSize, ratio: float, rules: Rules | None = None) -> QPixmap:
    if scenario.board.columns * scenario.board.rows > _MOST_HEXES:
        corner = Size(min(scenario.board.columns, 26), min(scenario.board.rows, 20))
        scenario = replace(scenario, board=replace(scenario.board, size=corner))
    sheet, rules = Sheet(), rules or rules_for(scenario)
    stacks = sheet.stacks(sheet.update(scenario, rules))
    drawing = in_painting_order(stacks.items(), hidden_depths(unused_guides(rules)).union(_TOO_SMALL))
    return fitted(drawing, sheet.extent(), size, ratio)


def fitted(drawing: PlacedSprites, extent: QRectF, size: QSize, ratio: float = 1) -> QPixmap:
    pixmap = blank((size * ratio).width(), (size * ratio).height())
    pixmap.setDevicePixelRatio(ratio)
    with QPainter(pixmap) as painter:
        ink.sharpen(painter)
        painter.translate(size.width() / 2, size.height() / 2)
        painter.scale(*[min(size.width() / extent.width(), size.height() / extent.height())] * 2)
        for place, sprite in drawing:
            with ink.moved(painter, geometry.centre(place) - extent.center()):
                sprite.paint(painter)
    return pixmap
