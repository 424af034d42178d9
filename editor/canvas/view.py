"""The view: zoom, pan and input. What it shows is in `scene`."""

import math
from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsView, QToolTip, QWidget

from hexwright.editor.art import geometry
from hexwright.editor.art.geometry import HALF_WIDTH
from hexwright.editor.art.marks import Mark
from hexwright.editor.art.sprites import Layer
from hexwright.editor.art.stamps import Scale
from hexwright.editor.art.tokens import Token
from hexwright.editor.canvas.scene import MapScene
from hexwright.editor.canvas.scrolling import notches_of, pan_of, pinch_of
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.schema.base.hexes import NOWHERE, Direction, Hex
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

MAX_ZOOM = 4.0
ZOOM_STEP = 1.2
_FIT_MARGIN = 6
_KEPT_IN_VIEW = 80
"""However far the board is panned, this many pixels of it stay in the window."""


class MapView(QGraphicsView):
    """Shows a scenario. It keeps the whole board in view until the user zooms or pans."""

    zoom_changed = Signal(float)
    rules_changed = Signal()
    hovered = Signal(object)
    """The `Hex` of the board under the mouse, or None."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._map = MapScene(self)
        self._tool = Tool()
        self._zoom = 1.0
        self._fitted = True
        self._hovered: Hex | None = None
        self.tokens: Mapping[Hex, Sequence[Token]] = {}
        self._tooltips: Mapping[Hex, str] = {}
        self._space_held = False
        self._panning_from: QPoint | None = None
        self.setScene(self._map)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setMouseTracking(True)
        self.setAcceptDrops(False)
        self.setAccessibleName("Map")
        self._set_background()
        self.fit()

    # What is shown

    @property
    def scenario(self) -> Scenario:
        return self._map.sheet.scenario

    @property
    def rules(self) -> Rules:
        return self._map.sheet.rules

    def show_scenario(self, scenario: Scenario, rules: Rules) -> None:
        """Show a scenario, repainting only what differs from the last."""
        before, old_rules = self._map.extent, self.rules
        self._map.show_scenario(scenario, rules)
        if self._map.extent != before:
            self._update_framing()
        if rules is not old_rules:
            self.rules_changed.emit()

    def set_marks(self, name: str, marks: Iterable[Mark]) -> None:
        """Replace the overlay of this name. With no marks, it is gone."""
        self._map.set_marks(name, tuple(marks))

    def show_tokens(self, tokens: Mapping[Hex, Sequence[Token]], tooltips: Mapping[Hex, str]) -> None:
        """The markers that rules have put down."""
        self.tokens, self._tooltips = tokens, tooltips
        self._map.show_tokens(tokens)

    def lay_under(self, item: QGraphicsItem | None) -> None:
        """Show something over the bare ground, and under the grid and all that is painted."""
        self._map.lay_under(item)

    def lay_over_terrain(self, item: QGraphicsItem | None) -> None:
        """Show something over the terrain, and under the units, names and marks."""
        self._map.lay_over_terrain(item)

    def marks(self, name: str) -> tuple[Mark, ...]:
        return self._map.marks.get(name, ())

    def set_layer_visible(self, layer: Layer, visible: bool) -> None:
        self._map.hide_layers(self._map.hidden - {layer} if visible else self._map.hidden | {layer})

    def number_from_bottom(self, wanted: bool) -> None:
        """Label the hexes as .m44 files do, or in the usual way."""
        self._map.number_from_bottom(wanted)

    def is_layer_visible(self, layer: Layer) -> bool:
        return layer not in self._map.hidden

    @property
    def is_sharp(self) -> bool:
        """False for the moment after a zoom, a pan or a large change in which parts are still catching up."""
        return not self._map.budget.limited and not self._map.is_behind

    # Where things are

    def point_of(self, place: Hex, side: Direction | None = None) -> QPoint:
        """A hex's centre in the viewport, or a point just inside one of its sides."""
        offset = QPointF() if side is None else geometry.polar(60 * side, HALF_WIDTH * 0.75)
        return self.mapFromScene(geometry.centre(place) + offset)

    def hex_at(self, point: QPoint) -> Hex:
        """The hex at a point of the viewport. It may lie off the board."""
        return geometry.hex_at(self.mapToScene(point), self.scenario.board)

    @property
    def strays(self) -> Mapping[Hex, int]:
        """Where the units that lie far off the map are shown, and the place of each in the scenario's list."""
        return self._map.sheet.strays

    def centre_on_hex(self, place: Hex) -> None:
        """Bring a hex to the middle, unless the whole board is in view."""
        if not self._fitted:
            self.centerOn(geometry.centre(place))

    def reveal_hex(self, place: Hex) -> None:
        """Scroll no further than it takes to show a hex."""
        if not self._fitted:
            self.ensureVisible(geometry.bounds([place]), 20, 20)

    # Zoom and pan

    @property
    def zoom(self) -> float:
        return self._zoom

    def set_zoom(self, zoom: float, anchor: QPoint | None = None) -> None:
        """Zoom about a point of the viewport, by default its middle."""
        anchor = self.viewport().rect().center() if anchor is None else anchor
        held = self.mapToScene(anchor)
        self._set_fitted(False)
        self._apply_zoom(max(min(self._fitting_zoom() / 2, 1.0), min(zoom, MAX_ZOOM)))
        self.pan_by(anchor - self.mapFromScene(held))

    def zoom_in(self) -> None:
        self.set_zoom(self._stepped(1))

    def zoom_out(self) -> None:
        self.set_zoom(self._stepped(-1))

    def actual_size(self) -> None:
        self.set_zoom(1.0)

    def fit(self) -> None:
        """Show the whole board, and keep doing so as the window or the board changes size."""
        self._set_fitted(True)
        self._apply_zoom(self._fitting_zoom())
        self.centerOn(self._map.extent.center())

    def pan_by(self, pixels: QPoint) -> None:
        self._set_fitted(False)
        self._map.budget.limited = self.isVisible()
        self._map.work_ahead_soon()
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - pixels.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - pixels.y())

    def _stepped(self, steps: float) -> float:
        # Far out, a step must still be big enough to change a hex by a pixel.
        least = 1 / (HALF_WIDTH * self.devicePixelRatioF())
        return self._zoom + math.copysign(
            max(abs(self._zoom * (ZOOM_STEP**steps - 1)), least * abs(steps)), steps
        )

    def _fitting_zoom(self) -> float:
        ratio, extent, room = self.devicePixelRatioF(), self._map.extent, self.contentsRect()
        width, height = (ratio * (side - 2 * _FIT_MARGIN) for side in (room.width(), room.height()))
        return Scale.fitting(extent, width, height, 2 * ratio).x / ratio

    def _apply_zoom(self, zoom: float) -> None:
        ratio = self.devicePixelRatioF()
        scale = Scale.nearest(zoom * ratio)
        self._map.set_scale(scale)
        self.setTransform(QTransform.fromScale(scale.x / ratio, scale.y / ratio))
        self._allow_panning()
        if zoom != self._zoom:
            self._zoom = zoom
            self.zoom_changed.emit(zoom)

    def _allow_panning(self) -> None:
        room, transform = self.contentsRect(), self.transform()
        across = max(room.width() - _KEPT_IN_VIEW, room.width() / 2) / transform.m11()
        down = max(room.height() - _KEPT_IN_VIEW, room.height() / 2) / transform.m22()
        self.setSceneRect(self._map.extent.adjusted(-across, -down, across, down))

    def _set_fitted(self, fitted: bool) -> None:
        self._fitted = fitted
        policy = Qt.ScrollBarPolicy.ScrollBarAlwaysOff if fitted else Qt.ScrollBarPolicy.ScrollBarAlwaysOn
        if policy != self.verticalScrollBarPolicy():
            self.setHorizontalScrollBarPolicy(policy)
            self.setVerticalScrollBarPolicy(policy)

    def _update_framing(self) -> None:
        if self._fitted:
            self.fit()
        else:
            self._apply_zoom(self._zoom)

    def _set_background(self) -> None:
        dark = self.palette().window().color().lightness() < 128
        self.setBackgroundBrush(QColor("#23262a" if dark else "#d9d5cb"))

    # Input

    @property
    def tool(self) -> Tool:
        return self._tool

    def set_tool(self, tool: Tool) -> None:
        if tool is not self._tool:
            self._tool.deactivate()
            self._tool = tool
            tool.activate()
        self._show_cursor()

    def _show_cursor(self) -> None:
        if self._panning_from is not None:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        else:
            self.viewport().setCursor(
                Qt.CursorShape.OpenHandCursor if self._space_held else self._tool.cursor
            )

    def _pointer(self, event: QMouseEvent) -> Pointer:
        point = self.viewportTransform().inverted()[0].map(event.position())
        place = geometry.hex_at(point, self.scenario.board)
        self._hover(place if place in self.scenario.board else None)
        return Pointer(
            place,
            geometry.nearest_side(point, place),
            point,
            event.globalPosition().toPoint(),
            event.button(),
            event.buttons(),
            event.modifiers(),
        )

    def _hover(self, place: Hex | None) -> None:
        if place != self._hovered:
            self._hovered = place
            self.hovered.emit(place)

    def _starts_panning(self, event: QMouseEvent) -> bool:
        # A pan never starts in mid-stroke, or the tool would miss its release.
        if event.buttons() == event.button() and (
            self._space_held or event.button() == Qt.MouseButton.MiddleButton
        ):
            self._panning_from = event.position().toPoint()
            self._show_cursor()
        return self._panning_from is not None or event.button() == Qt.MouseButton.MiddleButton

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._starts_panning(event):
            self._tool.press(self._pointer(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._starts_panning(event):
            self._tool.double_click(self._pointer(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning_from is None:
            self._tool.move(self._pointer(event))
        else:
            before, self._panning_from = self._panning_from, event.position().toPoint()
            self.pan_by(self._panning_from - before)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._panning_from is not None:
            if not event.buttons():
                self._panning_from = None
                self._show_cursor()
        elif event.button() != Qt.MouseButton.MiddleButton:
            self._tool.release(self._pointer(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (pixels := pan_of(event)) is None:
            if notches := notches_of(event):
                self.set_zoom(self._stepped(notches), event.position().toPoint())
        elif not pixels.isNull():
            self.pan_by(pixels)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._hold_space(True)
        elif not self._tool.key(event):
            if self._fitted:
                event.ignore()
            else:
                super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)
        super().keyReleaseEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold_space(False)
        super().focusOutEvent(event)

    def _hold_space(self, held: bool) -> None:
        self._space_held = held
        self._show_cursor()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
            self._tool.leave()
        elif isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self._tooltips.get(self._hovered or NOWHERE, ""), self)
            return True
        elif isinstance(event, QNativeGestureEvent) and (factor := pinch_of(event)):
            self.set_zoom(self._zoom * factor, event.position().toPoint())
            return True
        return super().viewportEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.PaletteChange:
            self._set_background()
        elif event.type() == QEvent.Type.DevicePixelRatioChange:
            self._update_framing()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit()
        else:
            self._allow_panning()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._map.begin_frame(self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect())))
        super().paintEvent(event)
