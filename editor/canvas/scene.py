"""The scene: the map and the marks over it, as a few planes."""

from collections.abc import Mapping
from time import perf_counter

from PySide6.QtCore import QObject, QRect, QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsScene

from hexwright.editor.art.ink import sharpen
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth, Layer, Stack, hidden_depths
from hexwright.editor.art.stamps import Scale, StampCache
from hexwright.editor.canvas import overlay
from hexwright.editor.canvas.marks import FreeMark, Mark
from hexwright.editor.canvas.plane import EVERYWHERE, Pace, Plane
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Scenario
from hexwright.schema.rules import Rules

_IN_A_FRAME, _BETWEEN_FRAMES = 0.002, 0.006
"""Seconds that may go on new tiles at a time, during a zoom or a pan."""


class MapScene(QGraphicsScene):
    def __init__(self, parent: QObject) -> None:
        super().__init__(EVERYWHERE, parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.sheet = Sheet(outline_void=True)
        self.extent = self.sheet.extent()
        self.marks: dict[str, tuple[Mark, ...]] = {}
        self.hidden: frozenset[Layer] = frozenset()
        self.pace = Pace()
        self._overlays: dict[str, dict[Hex, Stack]] = {}
        self._free: dict[str, list[FreeMark]] = {}
        cache = StampCache()
        self._planes = [Plane(cache, self.pace) for _ in range(4)]
        self._ground, self._under, self._pieces, self._over = self._planes
        for plane in self._planes:
            self.addItem(plane)
        self.hide_layers(self.hidden)
        self._idle = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(self._work_ahead)

    def show_scenario(self, scenario: Scenario, rules: Rules) -> None:
        old = self.sheet.scenario
        restyled = (scenario.sides, scenario.board) != (old.sides, old.board) or rules is not self.sheet.rules
        _deal(self.sheet.update(scenario, rules), self._ground, self._pieces)
        self.extent = self.sheet.extent()
        if restyled:
            for name, marks in list(self.marks.items()):
                self._lay(name, marks)

    def hide_layers(self, layers: frozenset[Layer]) -> None:
        self.hidden = layers
        for plane in (self._ground, self._pieces):
            plane.hide_depths(hidden_depths(layers))

    def set_marks(self, name: str, marks: tuple[Mark, ...]) -> None:
        if marks != self.marks.get(name, ()):
            self._lay(name, marks)

    def _lay(self, name: str, marks: tuple[Mark, ...]) -> None:
        self.marks[name] = marks
        old, old_free = self._overlays.get(name, {}), self._free.get(name, [])
        new = self._overlays[name] = overlay.stacks(
            [mark for mark in marks if not isinstance(mark, FreeMark)], self.sheet
        )
        self._free[name] = [mark for mark in marks if isinstance(mark, FreeMark)]
        for mark in (*old_free, *self._free[name]):
            self.update(overlay.bounds(mark, self.views()[0].transform().m11()))
        changed = {
            place: tuple(sprite for stacks in self._overlays.values() for sprite in stacks.get(place, ()))
            for place in old.keys() | new.keys()
            if old.get(place) != new.get(place)
        }
        _deal(changed, self._under, self._over)
        if not marks:
            del self.marks[name], self._overlays[name], self._free[name]

    def set_scale(self, scale: Scale) -> None:
        for plane in self._planes:
            plane.set_scale(scale)

    def begin_frame(self, view: QRectF) -> None:
        for plane in self._planes:
            plane.look_at(view)
        self.pace.deadline = perf_counter() + _IN_A_FRAME
        self.work_ahead_soon()

    def work_ahead_soon(self) -> None:
        self._idle.start()

    def _work_ahead(self) -> None:
        """Between frames, finish the tiles in view and then those that a pan would bring in."""
        pace = Pace(hurried=True, deadline=perf_counter() + _BETWEEN_FRAMES)
        margin = 0 if self.pace.hurried else 1
        if not all(plane.prepare(margin, pace) for plane in self._planes):
            self._idle.start()
        elif self.pace.hurried:
            if self.pace.stretched:
                self.update()
            self.pace.hurried = self.pace.stretched = False
            self._idle.start()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        sharpen(painter)
        zoom = painter.transform().m11()
        for marks in self._free.values():
            for mark in marks:
                if overlay.bounds(mark, zoom).intersects(rect):
                    overlay.paint(painter, mark, zoom)


def _deal(stacks: Mapping[Hex, Stack], low: Plane, high: Plane) -> None:
    """Share sprites between the plane that lies under the units and the one that lies with or over them."""
    unit = int(Depth.UNIT)
    above = {place: tuple([s for s in stack if s.depth >= unit]) for place, stack in stacks.items()}
    high.put(above)
    low.put(
        {p: tuple([s for s in stack if s.depth < unit]) if above[p] else stack for p, stack in stacks.items()}
    )
