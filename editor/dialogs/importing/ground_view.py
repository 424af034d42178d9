"""The live preview: the map data, with a grid on it that is dragged, turned and scaled."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QPolygonF,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from hexwright.editor.art import ink
from hexwright.editor.canvas.scrolling import notches_of, pan_of, pinch_of
from hexwright.editor.widgets.backdrop import PAPER, Backdrop, colour_of, pen
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.extract import Bounds
from hexwright.schema.formats.geo.grid import CORNERS, RADIUS
from hexwright.schema.formats.geo.projection import Projection, in_metres
from hexwright.schema.formats.sketches import Sketch
from hexwright.schema.model.board import Board
from hexwright.schema.model.paths import networks
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.underlays import (
    MAX_HEX_SIZE,
    MIN_HEX_SIZE,
    ROW_PITCH,
    Site,
    half_turns,
    plane_point,
)

_ACCENT = "#1f5fc8"
_HANDLE, _STALK = 7, 26
_SMALLEST_GRID = 7
"""Pixels across a hex. Below it, the lines would hide the map."""
_HEXAGON = QPolygonF([QPointF(*corner) for corner in CORNERS[[0, 1, 2, 3, 4, 5, 0]]])
_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}


def _point(number: complex) -> QPointF:
    return QPointF(number.real, number.imag)


def _number(point: QPointF) -> complex:
    return complex(point.x(), point.y())


class GroundView(QWidget):
    """The *ground* is in metres, the *plane* is the board's, and the *screen* is this widget."""

    moved = Signal(object)
    """The `Site` that the user has dragged the grid to."""

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(420, 300)
        self.setAccessibleName("The grid on the ground")
        self._backdrop: Backdrop | None = None
        self.projection, self._core = Projection(Site()), QRectF()
        self._site, self._board = Site(), Board()
        self._draft: tuple[Site, list[tuple[QPainterPath, str, bool]]] | None = None
        self._middle, self._zoom, self._fitted = 0j, 1.0, True
        self._cached: tuple[object, QPixmap] | None = None
        self._drag: Callable[[complex, bool], None] | None = None

    def show_ground(self, sketch: Sketch, area: Bounds) -> None:
        """The sketch is of the ground round the middle of the `area` that has data."""
        self._backdrop, self._draft, self.projection = Backdrop(sketch), None, in_metres(area.centre)
        corners = (LatLon(area.north, area.west), LatLon(area.south, area.east))
        self._core = QRectF(*(_point(self.projection.point_of(corner)) for corner in corners))
        self.fit()

    def show_grid(self, site: Site, board: Board) -> None:
        self._site, self._board = site, board
        is_lost = self._backdrop and not QRectF(self.rect()).contains(self.on_screen(site.on_board(0)))
        if not self._drag and (self._fitted or is_lost):
            self.fit()
        self.update()

    def show_draft(self, scenario: Scenario | None) -> None:
        self._draft = (scenario.site, _shapes_of(scenario)) if scenario and scenario.site else None
        self.update()

    def fit(self) -> None:
        """Show the whole grid, and some ground round it."""
        if self._backdrop:
            box = self._to_ground(self._site).mapRect(self._frame())
            self._middle, self._fitted = _number(box.center()), True
            self._zoom = 0.8 * min(self.width() / box.width(), (self.height() - _STALK) / box.height())
            self.update()

    # Where things are

    def _frame(self) -> QRectF:
        board = self._board
        return QRectF(-0.5, -RADIUS, board.columns, (board.rows - 1) * ROW_PITCH + 2 * RADIUS)

    def _to_ground(self, site: Site) -> QTransform:
        centre, projection, ground = site.on_board(0), Projection(site), self.projection
        origin, east, south = (ground.point_of(projection.place_of(centre + step)) for step in (0, 1, 1j))
        across, down = east - origin, south - origin
        corner = origin - across * centre.real - down * centre.imag
        return QTransform(across.real, across.imag, down.real, down.imag, corner.real, corner.imag)

    def _to_screen(self) -> QTransform:
        corner = complex(self.width(), self.height() + _STALK) / 2 - self._middle * self._zoom
        return QTransform(self._zoom, 0, 0, self._zoom, corner.real, corner.imag)

    def on_screen(self, point: complex) -> QPointF:
        """Where a point of the board's plane is shown."""
        return (self._to_ground(self._site) * self._to_screen()).map(_point(point))

    def corners(self) -> list[QPointF]:
        frame = self._frame()
        points = (frame.topLeft(), frame.topRight(), frame.bottomRight(), frame.bottomLeft())
        return [self.on_screen(_number(point)) for point in points]

    def turning_handle(self) -> QPointF:
        left, right = map(_number, self.corners()[:2])
        return _point((left + right) / 2 + cmath.rect(_STALK, cmath.phase(left - _number(self.corners()[3]))))

    # Input

    def _grip(
        self, at: QPointF, *, pans: bool = False
    ) -> tuple[Callable[[complex, bool], None], Qt.CursorShape]:
        """What dragging from a point would do."""
        site, start, middle = self._site, _number(at), self._middle
        centre = _number(self.on_screen(site.on_board(0)))

        def turn(to: complex, in_steps: bool) -> None:
            degrees = site.turn + math.degrees(cmath.phase(to - centre) - cmath.phase(start - centre))
            step = 15 if in_steps else 1
            self.moved.emit(replace(site, turn=half_turns(step * round(degrees / step))))

        def scale(to: complex, in_steps: bool) -> None:
            metres = site.hex_size * abs(to - centre) / max(abs(start - centre), 1)
            step = 25 if in_steps else 1
            self.moved.emit(
                replace(site, hex_size=min(max(step * round(metres / step), MIN_HEX_SIZE), MAX_HEX_SIZE))
            )

        def pan(to: complex, _: bool) -> None:
            self._middle = middle - (to - start) / self._zoom
            self.update()

        if pans:
            return pan, Qt.CursorShape.OpenHandCursor
        if abs(_number(self.turning_handle()) - start) <= 2 * _HANDLE:
            return turn, Qt.CursorShape.CrossCursor
        if any(abs(_number(corner) - start) <= 2 * _HANDLE for corner in self.corners()):
            return scale, Qt.CursorShape.SizeFDiagCursor
        if QPolygonF(self.corners()).containsPoint(at, Qt.FillRule.OddEvenFill):
            return lambda to, _: self._shift(site, (to - start) / self._zoom), Qt.CursorShape.SizeAllCursor
        return pan, Qt.CursorShape.OpenHandCursor

    def _shift(self, site: Site, metres: complex) -> None:
        ground = self.projection
        latitude, longitude = ground.place_of(ground.point_of(LatLon(site.latitude, site.longitude)) + metres)
        self.moved.emit(replace(site, latitude=round(latitude, 5), longitude=round(longitude, 5)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._backdrop:
            self._fitted = False
            self._drag = self._grip(event.position(), pans=event.button() != Qt.MouseButton.LeftButton)[0]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag(_number(event.position()), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif self._backdrop:
            self.setCursor(self._grip(event.position())[1])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (pixels := pan_of(event)) is None:
            self._zoom_by(1.2 ** notches_of(event), event.position())
        else:
            self._middle, self._fitted = self._middle - _number(QPointF(pixels)) / self._zoom, False
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and (factor := pinch_of(event)):
            self._zoom_by(factor, event.position())
            return True
        return super().event(event)

    def _zoom_by(self, factor: float, about: QPointF) -> None:
        held = _number(self._to_screen().inverted()[0].map(about))
        zoom = min(max(self._zoom * factor, 1e-4), 10)
        self._middle = held + (self._middle - held) * self._zoom / zoom
        self._zoom, self._fitted = zoom, False
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._backdrop and (step := _ARROWS.get(Qt.Key(event.key()))):
            self._fitted = False
            self._shift(self._site, step * self._site.hex_size / 4)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._backdrop:
            return
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._ground_picture(self._backdrop))
            ink.sharpen(painter)
            if self._draft:
                # It stays on the ground that it was made from until the next is ready.
                painter.setTransform(self._to_ground(self._draft[0]) * self._to_screen())
                _paint_draft(painter, self._draft[1])
            painter.setTransform(self._to_ground(self._site) * self._to_screen())
            if self._site.hex_size * self._zoom >= _SMALLEST_GRID:
                self._paint_grid(painter)
            painter.resetTransform()
            self._backdrop.paint_names(painter, self._to_screen(), QRectF(self.rect()), self.font())
            self._paint_handles(painter)

    def _ground_picture(self, backdrop: Backdrop) -> QPixmap:
        key, ratio = (backdrop, self._middle, self._zoom, self.size()), self.devicePixelRatioF()
        if not self._cached or self._cached[0] != key:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(PAPER).darker(110))
            with QPainter(picture) as painter:
                ink.sharpen(painter)
                painter.setTransform(self._to_screen())
                painter.fillRect(self._core, QColor(PAPER))
                backdrop.paint(painter)
            self._cached = key, picture
        return self._cached[1]

    def _paint_grid(self, painter: QPainter) -> None:
        seen = painter.transform().inverted()[0].mapRect(QRectF(self.rect())).adjusted(-1, -1, 1, 1)
        painter.setPen(pen(QColor(40, 40, 40, 120), 1))
        for place in self._board.hexes():
            if seen.contains(centre := _point(plane_point(place))):
                painter.drawPolyline(_HEXAGON.translated(centre))

    def _paint_handles(self, painter: QPainter) -> None:
        corners, knob = self.corners(), self.turning_handle()
        painter.setPen(pen(_ACCENT, 2))
        painter.drawPolygon(corners)
        painter.drawLine(QLineF((corners[0] + corners[1]) / 2, knob))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(knob, _HANDLE, _HANDLE)
        painter.drawEllipse(self.on_screen(self._site.on_board(0)), 3, 3)
        for corner in corners:
            painter.drawRect(QRectF(corner - QPointF(5, 5), corner + QPointF(5, 5)))


def _shapes_of(scenario: Scenario) -> list[tuple[QPainterPath, str, bool]]:
    """The draft in the plane: a path for each kind of thing, and whether it is an area."""
    shapes: dict[tuple[str, bool], QPainterPath] = {}
    for place in scenario.board.hexes():
        if terrain := scenario.map.painted(place):
            hexagon = _HEXAGON.translated(_point(plane_point(place)))
            shapes.setdefault((terrain, True), QPainterPath()).addPolygon(hexagon)
    lines = [
        (kind, plane_point(place), (plane_point(place) + plane_point(place.step(side))) / 2)
        for kind, exits in networks(scenario.paths).items()
        for place, sides in exits.items()
        for side in sides
    ]
    for edge in scenario.edges:
        one, other = map(plane_point, edge.between)
        half = (other - one) * 1j * RADIUS / 2
        lines.append((edge.type, (one + other) / 2 - half, (one + other) / 2 + half))
    for kind, start, end in lines:
        shapes.setdefault((kind, False), QPainterPath()).addPolygon([_point(start), _point(end)])
    for bridge in scenario.obstacles:
        shapes.setdefault(("railway", False), QPainterPath()).addEllipse(
            _point(plane_point(bridge.at)), 0.2, 0.2
        )
    return [(path, kind, is_area) for (kind, is_area), path in shapes.items()]


def _paint_draft(painter: QPainter, shapes: list[tuple[QPainterPath, str, bool]]) -> None:
    across = math.hypot(painter.transform().m11(), painter.transform().m12())
    for path, kind, is_area in shapes:
        if is_area:
            painter.fillPath(path, colour_of(kind, 0.36))
        else:
            painter.strokePath(path, pen(colour_of(kind, 0.55), min(max(across / 7, 2), 9)))
