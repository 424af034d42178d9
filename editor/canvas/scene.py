"""The scene: the map and the marks over it, as a few planes."""

from collections.abc import Collection, Mapping, Sequence
from time import perf_counter

from PySide6.QtCore import QObject, QRect, QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from hexwright.editor.art import overlay, tokens
from hexwright.editor.art.ink import sharpen
from hexwright.editor.art.marks import Chip, FreeMark, Mark
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Layer, Stack, Stacks, differing, hidden_depths
from hexwright.editor.art.stamps import Scale, StampCache
from hexwright.editor.canvas.plane import EVERYWHERE, Plane, TimeBudget
from hexwright.editor.canvas.sprite_layer import SpriteLayer
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

_IN_A_FRAME, _BETWEEN_FRAMES = 0.002, 0.003
"""Seconds that may go on new tiles at a time, during a zoom or a pan."""
_MAP_BATCH, _MARKS_BATCH = 120, 380
"""Hexes that are redrawn in one frame: enough for a whole standard board."""
_STAMPS = StampCache()
"""Shared by all open maps."""


class MapScene(QGraphicsScene):
    def __init__(self, parent: QObject) -> None:
        super().__init__(EVERYWHERE, parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.sheet = Sheet(outline_void=True)
        self.extent = self.sheet.extent()
        self.marks: dict[str, tuple[Mark, ...]] = {}
        self.hidden: frozenset[Layer] = frozenset()
        self.budget = TimeBudget()
        self._overlays: dict[str, Stacks] = {}
        self._chips: dict[str, list[Chip]] = {}
        """Those of all sets of marks are placed together, so that none covers another."""
        self._free: dict[str, list[FreeMark]] = {}
        self._view = QRectF()
        self._map = SpriteLayer(self.sheet.stack, _MAP_BATCH, _STAMPS, self.budget)
        self._marks = SpriteLayer(self._marks_on, _MARKS_BATCH, _STAMPS, self.budget)
        self._ground = Plane(_STAMPS, self.budget)
        self._ground.setZValue(-2)
        self._underlay: QGraphicsItem | None = None
        self._over_terrain: QGraphicsItem | None = None
        self._planes = [self._ground, self._map.low, self._marks.low, self._map.high, self._marks.high]
        for plane in self._planes:
            self.addItem(plane)
        self.hide_layers(self.hidden)
        self._idle = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(self._work_ahead)

    def show_scenario(self, scenario: Scenario, rules: Rules) -> None:
        old = self.sheet.scenario
        restyled = (scenario.sides, scenario.board) != (old.sides, old.board) or rules is not self.sheet.rules
        changed = self.sheet.update(scenario, rules)
        self.extent = self.sheet.extent()
        if restyled:
            self._map.redraw_at_once(changed)
            for name, marks in list(self.marks.items()):
                self._replace_marks(name, marks)
        else:
            self._redraw(self._map, changed)
        if changed and any(self._chips.values()):
            self._place_chips()

    @property
    def is_behind(self) -> bool:
        """Whether some of a large change has yet to be shown."""
        return self._map.is_behind or self._marks.is_behind

    def _redraw(self, layer: SpriteLayer, hexes: Collection[Hex]) -> None:
        layer.redraw(hexes, self._view)
        if layer.is_behind:
            self.work_ahead_soon()

    def number_from_bottom(self, wanted: bool) -> None:
        if wanted != self.sheet.landscape.numbered_from_bottom:
            self.sheet.landscape.numbered_from_bottom = wanted
            self._map.redraw_at_once(set(self.sheet.scenario.board.hexes()))

    def hide_layers(self, layers: frozenset[Layer]) -> None:
        self.hidden = layers
        for plane in (self._map.low, self._map.high):
            plane.hide_depths(hidden_depths(layers))

    def lay_under(self, item: QGraphicsItem | None) -> None:
        before, self._underlay = self._underlay, item
        if item is before:
            return
        if before:
            self.removeItem(before)
        if item:
            item.setZValue(-1)
            self.addItem(item)
        if not (before and item):
            self._map.ground = self._ground if item else None
            self._ground.clear()
            self._map.redraw_at_once(set(self.sheet.scenario.board.hexes()))

    def lay_over_terrain(self, item: QGraphicsItem | None) -> None:
        before, self._over_terrain = self._over_terrain, item
        if before and before is not item:
            self.removeItem(before)
        if item and before is not item:
            self.addItem(item)
            item.stackBefore(self._marks.low)

    def set_marks(self, name: str, marks: tuple[Mark, ...]) -> None:
        if marks != self.marks.get(name, ()):
            self._replace_marks(name, marks)

    def _replace_marks(self, name: str, marks: tuple[Mark, ...]) -> None:
        self.marks[name] = marks
        old, old_free = self._overlays.get(name, {}), self._free.get(name, [])
        chips = [mark for mark in marks if isinstance(mark, Chip)]
        are_few = len(chips) <= overlay.MOST_CHIPS
        rest = [
            mark
            for mark in marks
            if not isinstance(mark, FreeMark) and not (are_few and isinstance(mark, Chip))
        ]
        new = self._overlays[name] = overlay.stacks(rest, self.sheet)
        if (placed := chips if are_few else []) != self._chips.get(name, []):
            self._chips[name] = placed
            self._place_chips()
        self._free[name] = [mark for mark in marks if isinstance(mark, FreeMark)]
        for mark in (*old_free, *self._free[name]):
            self.update(overlay.bounds(mark, self.views()[0].transform().m11()))
        self._redraw(self._marks, differing(old, new))
        if not marks:
            del self.marks[name], self._overlays[name], self._free[name]

    def _place_chips(self) -> None:
        old, chips = self._overlays.get("chips", {}), [chip for each in self._chips.values() for chip in each]
        self._overlays["chips"] = new = overlay.chip_stacks(chips, self.sheet)
        self._redraw(self._marks, differing(old, new))

    def show_tokens(self, on_hexes: Mapping[Hex, Sequence[tokens.Token]]) -> None:
        old = self._overlays.get("tokens", {})
        self._overlays["tokens"] = new = tokens.stacks(on_hexes, self.sheet)
        self._redraw(self._marks, differing(old, new))

    def _marks_on(self, place: Hex) -> Stack:
        return sum((stacks.get(place, ()) for stacks in self._overlays.values()), ())

    def set_scale(self, scale: Scale) -> None:
        for plane in self._planes:
            plane.set_scale(scale)

    def begin_frame(self, view: QRectF) -> None:
        # The next step of a zoom would discard new tiles, so its frame only stretches the old ones.
        is_zooming = view.size() != self._view.size()
        if view != self._view:
            self._view = view
            for plane in self._planes:
                plane.set_view(view)
        self.budget.deadline = 0 if is_zooming else perf_counter() + _IN_A_FRAME
        self.work_ahead_soon()

    def work_ahead_soon(self) -> None:
        self._idle.start()

    def _work_ahead(self) -> None:
        """Between frames, finish any large change, the tiles in view, and those that a pan would bring in."""
        if self.is_behind:
            (self._map if self._map.is_behind else self._marks).catch_up()
            self._idle.start()
            return
        budget = TimeBudget(limited=True, deadline=perf_counter() + _BETWEEN_FRAMES)
        margin = 0 if self.budget.limited else 1
        if not all(plane.prepare(margin, budget) for plane in self._planes):
            self._idle.start()
        elif self.budget.limited:
            if self.budget.stretched:
                self.update()
            self.budget.limited = self.budget.stretched = False
            self._idle.start()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        sharpen(painter)
        zoom = painter.transform().m11()
        for marks in self._free.values():
            for mark in marks:
                if overlay.bounds(mark, zoom).intersects(rect):
                    overlay.paint(painter, mark, zoom)
