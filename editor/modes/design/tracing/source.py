"""The data that a map was imported from, as an item of the canvas."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform
from PySide6.QtWidgets import QApplication, QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from hexwright.editor.art import ink
from hexwright.editor.art.geometry import centre, hexagon
from hexwright.editor.modes.design.tracing.scan import in_scene, placing
from hexwright.editor.widgets.backdrop import PAPER, Backdrop, pen
from hexwright.schema.formats.sketches import unpacked_sketch
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.underlays import ROW_PITCH

_SMALLEST_GRID = 12
"""Pixels across a hex."""


@lru_cache(maxsize=4)
def _backdrop(sketch: str) -> Backdrop | None:
    found = unpacked_sketch(sketch)
    return Backdrop(found) if found else None


def source_backdrop(scenario: Scenario) -> Backdrop | None:
    """None if the scenario has no source that can be drawn."""
    return _backdrop(scenario.source.sketch) if scenario.source and scenario.site else None


class SourceLayer(QGraphicsItem):
    """The terrain fades as it grows stronger, so that the data shows through."""

    def __init__(self, margin: float = 1) -> None:
        """It is shown for `margin` hexes beyond the outer centres."""
        super().__init__()
        self._margin = margin * (1 + 1j)
        self._shown: tuple[Backdrop, QTransform, Board, frozenset[str]] | None = None
        self._rect = QRectF()
        # An edit repaints the map round it, and must not wait for thousands of outlines.
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def show_source(self, scenario: Scenario, opacity: float, *, is_labelled: bool) -> None:
        """If the map `is_labelled`, the names that it has are not given twice."""
        backdrop, site, board = source_backdrop(scenario), scenario.site, scenario.board
        assert backdrop and site
        named = frozenset(label.text for label in scenario.labels if is_labelled)
        shown = backdrop, placing(site, 1 / site.hex_size), board, named
        self.setOpacity(opacity)
        if shown != self._shown:
            self.prepareGeometryChange()
            far = complex(board.columns - 1, (board.rows - 1) * ROW_PITCH)
            self._shown = shown
            self._rect = QRectF(in_scene(-self._margin), in_scene(far + self._margin))
            self.update()

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, _: QWidget | None = None) -> None:
        if not self._shown:
            return
        backdrop, to_scene, board, named = self._shown
        to_screen = painter.transform()
        ink.sharpen(painter)
        painter.setClipRect(self._rect, Qt.ClipOperation.IntersectClip)
        painter.fillRect(self._rect, QColor(PAPER))
        painter.setTransform(to_scene * to_screen)
        backdrop.paint(painter)
        painter.setTransform(to_screen)
        if to_screen.m11() * in_scene(1).x() >= _SMALLEST_GRID:
            painter.setPen(pen(QColor(40, 40, 40, 70), 1))
            for point in map(centre, board.hexes()):
                painter.drawPolygon(hexagon().translated(point))
        painter.resetTransform()
        backdrop.paint_names(
            painter, to_scene * to_screen, to_screen.mapRect(self._rect), QApplication.font(), named
        )
