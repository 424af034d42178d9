"""A scenario's map on paper, whole or in part."""

from collections.abc import Collection, Iterator
from functools import cache, cached_property, partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from hexwright.editor.art import geometry, ink, land, terrain
from hexwright.editor.art.guides import unused_guides
from hexwright.editor.art.palette import PALETTES
from hexwright.editor.art.sprites import Depth, Layer, PlacedSprites, Sprite
from hexwright.editor.export import pictures
from hexwright.editor.export.publish.pages import MM, outline
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

HEX_WIDTH = 2 * geometry.HALF_WIDTH
MOST_VECTOR_HEXES = 1500
"""A whole map of more hexes is too fine to gain from vectors, and would be a huge file. It is a picture."""

_PICTURE_WIDTH = 2400
_TRIM = 11
"""A picture has a border, which a page does not need."""
_SMALLEST_LABELLED, _SMALLEST_GRASSY = 6.5 * MM, 12 * MM
"""On smaller hexes, labels and tufts of grass are only specks. They would still be much of the file."""
_SMALLEST_FOR_NAMES, _MOST_GROWTH = 13.5 * MM, 1.5
"""On smaller hexes, names are drawn larger so as to stay legible."""
_WASHES = {Depth.POND: 0.55, Depth.FEATURES: 0.35}
"""To save ink, white is laid over all that lies at or under each of these depths."""
_STIPPLE = "O-22 -14 .9 O4 -24 .9 O25 -9 .9 O-6 -3 .9 O-28 11 .9 O14 10 .9 O-9 23 .9 O29 18 .9 O6 34 .9"


def _paint_stipple(painter: QPainter) -> None:
    ink.fill(painter, _STIPPLE, "#000000")


def _paint_grid(painter: QPainter) -> None:
    ink.stroke(painter, geometry.hexagon(), "#8c8c8c", 0.8)


def _ink_saving(drawing: PlacedSprites) -> Iterator[tuple[Hex, Sprite]]:
    """Bare ground is left white, and sand is only stippled."""
    for place, sprite in drawing:
        if sprite.depth == Depth.GRID:
            yield place, Sprite(Depth.EDGE, _paint_grid)
        elif sprite.depth == Depth.HEX_LABEL:
            # The sea is now too pale for white letters.
            details = tuple("plain" if part == "water" else part for part in sprite.details)
            yield place, sprite._replace(details=details)
        elif terrain.is_sand(sprite):
            yield place, Sprite(Depth.GROUND, _paint_stipple)
        elif sprite.depth > Depth.GROUND:
            yield place, sprite


class MapArt:
    def __init__(
        self, scenario: Scenario, rules: Rules, save_ink: bool = False, hidden: Collection[Layer] = ()
    ) -> None:
        self._middle = geometry.bounds(
            unit.at for unit in scenario.units if unit.at in scenario.board
        ).center()
        self._board = geometry.board_bounds(scenario.board)
        self._ground = PALETTES[scenario.board.face].ground
        self._hexes = scenario.board.columns * scenario.board.rows
        self._draw = partial(pictures.drawing_of, scenario, rules, {*hidden, *unused_guides(rules)})
        self._washes, self._has_names = _WASHES if save_ink else {}, bool(scenario.labels or scenario.zones)
        drawing, self.bordered = self._draw()
        self.extent = self.bordered.adjusted(_TRIM, _TRIM, -_TRIM, -_TRIM)
        self.drawing = self._inked(drawing)
        self._with_names = cache(lambda scale: self._inked(self._draw(name_scale=scale)[0]))

    def _inked(self, drawing: PlacedSprites) -> PlacedSprites:
        return sorted(_ink_saving(drawing), key=lambda placed: placed[1].depth) if self._washes else drawing

    @property
    def is_huge(self) -> bool:
        return self._hexes > MOST_VECTOR_HEXES

    @cached_property
    def picture(self) -> QImage:
        width = min(_PICTURE_WIDTH, pictures.widest_png(self.extent))
        return pictures.image_of(self.drawing, self.extent, width, ink.WHITE)

    @cached_property
    def _by_row(self) -> dict[int, list[int]]:
        rows: dict[int, list[int]] = {}
        for number, (place, _) in enumerate(self.drawing):
            rows.setdefault(place.row, []).append(number)
        return rows

    def within(self, window: QRectF) -> PlacedSprites:
        """What shows in a part of the map."""
        first, last = (int(y // geometry.ROW_HEIGHT) for y in (window.top(), window.bottom()))
        near = sorted(number for row in range(first - 3, last + 3) for number in self._by_row.get(row, ()))
        placed = (self.drawing[number] for number in near)
        return [
            (at, sprite) for at, sprite in placed if sprite.box.about(geometry.centre(at)).intersects(window)
        ]

    def fitted(self, room: QRectF) -> QRectF:
        """The largest place for the whole map, in the middle of the top of some room."""
        size = self.extent.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF(QPointF(room.center().x() - size.width() / 2, room.top()), size)

    def close_up(self, shape: QSizeF, hexes: float) -> QRectF:
        """A window of some shape, so many hexes wide at the most, centred where the units are densest."""
        inner = self._board.adjusted(HEX_WIDTH / 2, geometry.RADIUS / 2, -HEX_WIDTH / 2, -geometry.RADIUS / 2)
        size = shape.scaled(
            min(hexes * HEX_WIDTH, inner.width()), inner.height(), Qt.AspectRatioMode.KeepAspectRatio
        )
        left = max(inner.left(), min(self._middle.x() - size.width() / 2, inner.right() - size.width()))
        top = max(inner.top(), min(self._middle.y() - size.height() / 2, inner.bottom() - size.height()))
        return QRectF(QPointF(left, top), size)

    def hex_width(self, box: QRectF) -> float:
        return HEX_WIDTH * box.width() / self.extent.width()

    def paint(self, painter: QPainter, box: QRectF, window: QRectF | None = None) -> None:
        """Paint a window on the map, or else all of it, so that it fills a box."""
        if window is None and self.is_huge:
            painter.drawImage(box, self.picture)
            return
        drawing = self.within(window) if window else self.drawing
        growth = round(min(_MOST_GROWTH, _SMALLEST_FOR_NAMES / self.hex_width(box)), 1)
        if window is None and growth > 1 and self._has_names:
            drawing = self._with_names(growth)
        window = window or self.extent
        scale, washes = box.width() / window.width(), dict(self._washes)
        labelled, grassy = (scale * HEX_WIDTH >= least for least in (_SMALLEST_LABELLED, _SMALLEST_GRASSY))
        painter.save()
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        painter.translate(box.topLeft())
        painter.scale(scale, scale)
        painter.translate(-window.topLeft())
        origin = painter.transform()
        for place, sprite in drawing:
            for depth in [depth for depth in washes if depth < sprite.depth]:
                painter.setTransform(origin)
                ink.fill(painter, outline(window), ink.faint(ink.WHITE, washes.pop(depth)))
            painter.setTransform(origin)
            painter.translate(geometry.centre(place))
            if sprite.art is land.meadow and not grassy:
                ink.flood(painter, geometry.hexagon(), self._ground)
            elif labelled or sprite.depth != Depth.HEX_LABEL:
                sprite.paint(painter)
        painter.restore()
