"""The tools that put the item in hand on the map, and the eraser and eyedropper."""

import random
from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt

from hexwright.editor.art import geometry
from hexwright.editor.canvas import Pointer
from hexwright.editor.canvas.marks import RED, WHITE, Chip, Ghost, Line, Mark, Outline
from hexwright.editor.design import aim, previews
from hexwright.editor.design.bench import Bench
from hexwright.editor.design.catalogue import item_under
from hexwright.editor.design.items import (
    BadgeItem,
    EdgeItem,
    Item,
    LabelItem,
    MedalItem,
    MoreOfMedal,
    ObstacleItem,
    Paint,
    UnitItem,
)
from hexwright.editor.design.naming import name_hex
from hexwright.editor.design.tools.base import LEFT, RIGHT, SHIFT, DesignTool, Gesture, OnRelease
from hexwright.editor.design.tools.carrying import Carry, Grip, grip_on, is_stack
from hexwright.editor.design.tools.strokes import EdgeStroke, HexStroke, PaintStroke, step_name
from hexwright.editor.document import Selection
from hexwright.schema.edits import erasing, pieces, terrain
from hexwright.schema.edits.entries import removed, replaced
from hexwright.schema.hexes import Hex, disc
from hexwright.schema.model import Edge, Scenario
from hexwright.schema.records import changed


def _erase_one(bench: Bench, pointer: Pointer) -> None:
    """Take the unit under the pointer out of its stack."""
    after = removed(bench.scenario, "units", [aim.unit_under(bench.scenario, pointer)])
    bench.edit("Erase unit", after, selection=Selection(bench.selected))


class Brush(DesignTool):
    id, title, shortcut, icon = "brush", "Brush", "B", "brush"
    hint = "Paint or place what is chosen in the palette. The right button erases."
    cursor = Qt.CursorShape.CrossCursor
    straight = False

    def takes(self, item: Item) -> bool:
        return isinstance(item, Paint | EdgeItem | LabelItem)

    def footprint(self, place: Hex) -> Iterable[Hex]:
        return disc(place, self.bench.size - 1 if self.bench.item.spreads else 0)

    def preview(self, pointer: Pointer) -> list[Mark]:
        bench, item, place = self.bench, self.bench.item, pointer.hex
        scenario = bench.scenario
        if place not in scenario.board:
            return []
        if bench.why_barred(item.layer):
            return [Outline(frozenset([place]), RED, dashed=True), Chip(place, "Locked", RED)]
        if isinstance(item, EdgeItem):
            between = tuple(sorted(aim.nearest_border(pointer)))
            fits = all(map(scenario.on_map, between))
            return [Ghost(edges=(Edge(type=item.type, between=between),))] if fits else []
        hexes = list(self.footprint(place))
        after = scenario
        if isinstance(item, Paint):
            after = item.dab(bench, place) if hexes == [place] else item.put(bench, scenario, hexes)
        return previews.additions(scenario, after, hexes)

    def begin(self, pointer: Pointer) -> Gesture | None:
        bench, item, place = self.bench, self.bench.item, pointer.hex
        if isinstance(item, EdgeItem):
            return EdgeStroke(bench, item, pointer, erasing=pointer.button == RIGHT, straight=self.straight)
        if isinstance(item, BadgeItem) and is_stack(bench, place):
            return OnRelease(partial(self._badge_one, item, pointer))
        if isinstance(item, UnitItem) and pointer.button == RIGHT and is_stack(bench, place):
            return OnRelease(lambda: _erase_one(bench, pointer))
        one_more = isinstance(item, ObstacleItem) and item.has_room_for_more(bench, place)
        if one_more and pointer.button == LEFT and bench.size == 1:
            return OnRelease(lambda: self._dab(place))
        if pointer.button == LEFT and isinstance(item, MedalItem) and pointer.modifiers & SHIFT:
            item = self._more_of_last_medal(item)
        elif pointer.button == LEFT and not self.straight and (grip := self._grip(pointer)):
            return Carry(bench, grip, place, lambda: self._dab(place))
        if isinstance(item, Paint):
            return PaintStroke(bench, item, pointer, self.footprint, straight=self.straight)
        if pointer.button == RIGHT:
            bench.edit("Erase place name", pieces.set_label(bench.scenario, place, ""))
            return None
        return OnRelease(lambda: self._dab(place))

    def _grip(self, pointer: Pointer) -> Grip | None:
        """The thing on a hex that is of the kind in hand, which a drag moves instead of adding more."""
        match self.bench.item:
            case UnitItem():
                return grip_on(self.bench, pointer, "unit")
            case BadgeItem():
                return grip_on(self.bench, pointer, "badge")
            case MedalItem():
                return grip_on(self.bench, pointer, "medal")
            case LabelItem():
                return grip_on(self.bench, pointer, "label")
            case _:
                return None

    def _badge_one(self, item: BadgeItem, pointer: Pointer) -> None:
        bench, taking = self.bench, pointer.button == RIGHT
        index = aim.unit_under(bench.scenario, pointer)
        unit = changed(bench.scenario.units[index], badge="" if taking else item.badge)
        bench.edit(step_name(bench, item, erasing=taking), replaced(bench.scenario, "units", index, unit))

    def _dab(self, place: Hex) -> None:
        bench, item = self.bench, self.bench.item
        if isinstance(item, Paint):
            bench.edit(step_name(bench, item, erasing=False), item.dab(bench, place))
        else:
            name_hex(bench, place)

    def _more_of_last_medal(self, item: MedalItem) -> Item:
        medals, entry = self.bench.scenario.medals, self.bench.document.selection.entry
        index = entry[1] if entry and entry[0] == "medals" else len(medals) - 1
        return MoreOfMedal(medals[index].kind, medals[index].side, index) if medals else item


class StraightLine(Brush):
    id, title, shortcut, icon = "line", "Line", "L", "line"
    hint = "Drag a straight line of what is chosen in the palette."
    straight = True

    def takes(self, item: Item) -> bool:
        return isinstance(item, Paint | EdgeItem)


class Scatter(Brush):
    id, title, shortcut, icon = "scatter", "Scatter", "S", "scatter"
    hint = "Paint only some of the hexes under the brush, in clumps, as woods grow."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.seed = random.getrandbits(32)

    def takes(self, item: Item) -> bool:
        return item.spreads

    def footprint(self, place: Hex) -> Iterable[Hex]:
        return terrain.scattered(self._area(place), self.bench.density, self.seed)

    def _area(self, place: Hex) -> Iterable[Hex]:
        # Scattering over one hex would only be a brush that misses.
        return disc(place, max(1, self.bench.size - 1))

    def preview(self, pointer: Pointer) -> list[Mark]:
        board = self.bench.scenario.board
        area = frozenset(place for place in self._area(pointer.hex) if place in board)
        marks = [mark for mark in super().preview(pointer) if not isinstance(mark, Outline)]
        return [*marks, Outline(area, WHITE, dashed=True)]

    def ended(self) -> None:
        self.seed += 1


class Fill(DesignTool):
    id, title, shortcut, icon = "fill", "Flood Fill", "F", "fill"
    hint = "Fill all the joined hexes of one terrain, or the selection if you click in it."
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._ground: object = None
        self._floods: dict[Hex, frozenset[Hex]] = {}
        self._shown: tuple[object, list[Mark]] = (None, [])

    def takes(self, item: Item) -> bool:
        return item.spreads

    def _region(self, place: Hex) -> frozenset[Hex]:
        scenario = self.bench.scenario
        if place in self.bench.selected and len(self.bench.selected) > 1:
            return self.bench.selected
        if (ground := (scenario.map, scenario.board)) != self._ground:
            self._ground, self._floods = ground, {}
        if place not in self._floods:
            flood = frozenset(terrain.region(scenario, place))
            self._floods |= dict.fromkeys(flood, flood)
        return self._floods.get(place, frozenset())

    def preview(self, pointer: Pointer) -> list[Mark]:
        bench, item, region = self.bench, self.bench.item, self._region(pointer.hex)
        if (key := (bench.scenario, item, region)) != self._shown[0]:
            if len(region) > previews.MOST_GHOSTS or not isinstance(item, Paint):
                self._shown = (key, [])
            else:
                after = item.put(bench, bench.scenario, sorted(region))
                self._shown = (key, previews.additions(bench.scenario, after, region))
        if self._shown[1] or not region:
            return self._shown[1]
        return [Outline(frozenset([pointer.hex]), WHITE), Chip(pointer.hex, f"{len(region):,} hexes")]

    def begin(self, pointer: Pointer) -> Gesture | None:
        item, region = self.bench.item, sorted(self._region(pointer.hex))
        return PaintStroke(self.bench, item, pointer, lambda _: region) if isinstance(item, Paint) else None


class _EraseStroke(HexStroke):
    def apply(self, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        bench = self.bench
        if self.erasing:
            return erasing.clear(scenario, bench.rules, hexes, bench.layers)
        layers = bench.layers
        for place in hexes:
            scenario = erasing.erase_top(scenario, bench.rules, place, layers)
        return scenario


class Eraser(DesignTool):
    id, title, shortcut, icon = "eraser", "Eraser", "E", "eraser"
    hint = "Erase the top thing in each hex. The right button erases everything in it."
    cursor = Qt.CursorShape.CrossCursor

    def footprint(self, place: Hex) -> Iterable[Hex]:
        return disc(place, self.bench.size - 1)

    def _edge_under(self, pointer: Pointer) -> Edge | None:
        border = aim.border_near(pointer) if "edges" in self.bench.layers else None
        return next((edge for edge in self.bench.scenario.edges if frozenset(edge.between) == border), None)

    def preview(self, pointer: Pointer) -> list[Mark]:
        bench, place = self.bench, pointer.hex
        if self._edge_under(pointer):
            ends = geometry.corners(place)
            return [Line(ends[pointer.side], ends[pointer.side - 1], RED)]
        marks = previews.removal(bench.scenario, list(self.footprint(place)))
        if bench.size == 1 and (layer := erasing.top_layer(bench.scenario, place, bench.layers)):
            marks.append(Chip(place, f"Erase {layer.removesuffix('s')}", RED))
        if bench.size == 1 and is_stack(bench, place):
            marks.append(previews.one_of_stack(bench.scenario, aim.unit_under(bench.scenario, pointer), RED))
        return marks

    def begin(self, pointer: Pointer) -> Gesture | None:
        if edge := self._edge_under(pointer):
            return EdgeStroke(self.bench, EdgeItem(edge.type), pointer, erasing=True)
        if pointer.button == LEFT and self.bench.size == 1 and is_stack(self.bench, pointer.hex):
            return OnRelease(lambda: _erase_one(self.bench, pointer))
        return _EraseStroke(self.bench, "Erase", pointer, self.footprint)


class Eyedropper(DesignTool):
    id, title, shortcut, icon = "eyedropper", "Eyedropper", "I", "eyedropper"
    hint = "Take up what is on a hex, to paint more of it. Alt-click does this with any tool."
    cursor = Qt.CursorShape.PointingHandCursor

    def preview(self, pointer: Pointer) -> list[Mark]:
        item = item_under(self.bench, pointer)
        if item is None or not item.exists(self.bench):
            return []
        return [Outline(frozenset([pointer.hex]), WHITE), Chip(pointer.hex, item.name(self.bench))]

    def begin(self, pointer: Pointer) -> Gesture | None:
        return OnRelease(lambda: self.pick(pointer))
