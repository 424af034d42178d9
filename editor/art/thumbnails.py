"""Small pictures of whole maps."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from hexwright.editor.art import geometry, ink
from hexwright.editor.art.guides import unused_guides
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth, hidden_depths
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.board import Size
from hexwright.schema.model.scenario import Scenario

_TOO_SMALL = (Depth.HEX_LABEL, Depth.PLACE_NAME, Depth.ZONE_NAME)
_MOST_HEXES = 800
"""A larger board would be slow to draw and too fine to make out, so only its corner is shown."""


def thumbnail(scenario: Scenario, size: QSize, ratio: float) -> QPixmap:
    if scenario.board.columns * scenario.board.rows > _MOST_HEXES:
        corner = Size(min(scenario.board.columns, 26), min(scenario.board.rows, 20))
        scenario = replace(scenario, board=replace(scenario.board, size=corner))
    sheet, rules = Sheet(), rules_for(scenario)
    stacks, left_out = sheet.update(scenario, rules), hidden_depths(unused_guides(rules)).union(_TOO_SMALL)
    drawing = [(place, sprite) for place, stack in sorted(stacks.items()) for sprite in stack]
    extent = sheet.extent()
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        ink.sharpen(painter)
        scale = min(size.width() / extent.width(), size.height() / extent.height())
        painter.translate(size.width() / 2, size.height() / 2)
        painter.scale(scale, scale)
        painter.translate(-extent.center())
        for place, sprite in sorted(drawing, key=lambda each: each[1].depth):
            if sprite.depth not in left_out:
                painter.save()
                painter.translate(geometry.centre(place))
                sprite.paint(painter)
                painter.restore()
    return pixmap
