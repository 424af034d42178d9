"""The tools that put the chosen item on the map, and the eraser and eyedropper."""

import random
from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt

from hexwright.editor.art import geometry
from hexwright.editor.art.marks import RED, WHITE, Chip, Ghost, Line, Mark, Outline
from hexwright.editor.canvas.tool import Pointer
from hexwright.editor.modes.design import hit_testing, previews
from hexwright.editor.modes.design.catalogue import item_under
from hexwright.editor.modes.design.items.base import Item, Paint
from hexwright.editor.modes.design.items.ground import EdgeItem, LabelItem, ObstacleItem
from hexwright.editor.modes.design.items.objectives import MedalItem, MoreOfMedal
from hexwright.editor.modes.design.items.troops import BadgeItem, UnitItem
from hexwright.editor.modes.design.naming import name_hex
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.tools.base import LEFT, RIGHT, SHIFT, DesignTool, Gesture, OnRelease
from hexwright.editor.modes.design.tools.dragging import Drag, Draggable, Portable, draggable_at, is_stack
from hexwright.editor.modes.design.tools.strokes import EdgeStroke, HexStroke, PaintStroke, step_name
from hexwright.editor.shell.document import Selection
from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.base.records import changed
from hexwright.schema.edits import erasing, pieces, terrain
from hexwright.schema.edits.entries import removed, replaced
from hexwright.schema.model.scenario import Edge, Scenario

_DRAGGED: dict[type[Item], Portable] = {
    UnitItem: "unit",
    BadgeItem: "badge",
    MedalItem: "medal",
    LabelItem: "label",
}


def _erase_one(state: DesignState, pointer: Pointer) -> None:
    """Take the unit under the pointer out of its stack."""
    after = removed(state.scenario, "units", [hit_testing.unit_under(state.scenario, pointer)])
    state.edit("Erase unit", after, selection=Selection(state.selected))


class Brush(DesignTool):
    id, title, shortcut, icon = "brush", "Brush", "B", "brush"
    hint = "Paint or place what is chosen in the palette. The right button erases."
    cursor = Qt.CursorShape.CrossCursor
    straight = False

    def takes(self, item: Item) -> bool:
        return isinstance(item, Paint | EdgeItem | LabelItem)

    def footprint(self, place: Hex) -> Iterable[Hex]:
        return disc(place, self.state.size - 1 if self.state.item.spreads else 0)

    def preview(self, pointer: Pointer) -> list[Mark]:
        state, item, place = self.state, self.state.item, pointer.hex
        scenario = state.scenario
        if place not in scenario.board:
            return []
        if state.why_not_editable(item.layer):
            return [Outline(frozenset([place]), RED, dashed=True), Chip(place, "Locked", RED)]
        if isinstance(item, EdgeItem):
            between = tuple(sorted(hit_testing.nearest_border(pointer)))
            fits = all(map(scenario.on_map, between))
            return [Ghost(edges=(Edge(type=item.type, between=between),))] if fits else []
        hexes = list(self.footprint(place))
        after = scenario
        if isinstance(item, Paint):
            after = item.dab(state, place) if hexes == [place] else item.put(state, scenario, hexes)
        return previews.additions(scenario, after, hexes)

    def begin(self, pointer: Pointer) -> Gesture | None:
        state, item, place = self.state, self.state.item, pointer.hex
        if isinstance(item, EdgeItem):
            return EdgeStroke(state, item, pointer, erasing=pointer.button == RIGHT, straight=self.straight)
        if isinstance(item, BadgeItem) and is_stack(state, place):
            return OnRelease(partial(self._badge_one, item, pointer))
        if isinstance(item, UnitItem) and pointer.button == RIGHT and is_stack(state, place):
            return OnRelease(lambda: _erase_one(state, pointer))
        one_more = isinstance(item, ObstacleItem) and item.has_room_for_more(state, place)
        if one_more and pointer.button == LEFT and state.size == 1:
            return OnRelease(lambda: self._dab(place))
        if pointer.button == LEFT and isinstance(item, MedalItem) and pointer.modifiers & SHIFT:
            item = self._more_of_last_medal(item)
        elif pointer.button == LEFT and not self.straight and (draggable := self._draggable(pointer)):
            return Drag(state, draggable, place, lambda: self._dab(place))
        if isinstance(item, Paint):
            return PaintStroke(state, item, pointer, self.footprint, straight=self.straight)
        if pointer.button == RIGHT:
            state.edit("Erase place name", pieces.set_label(state.scenario, place, ""))
            return None
        return OnRelease(lambda: self._dab(place))

    def _draggable(self, pointer: Pointer) -> Draggable | None:
        """The thing on a hex that is of the chosen kind, which a drag moves instead of adding more."""
        kinds = (kind for item, kind in _DRAGGED.items() if isinstance(self.state.item, item))
        return draggable_at(self.state, pointer, *kinds)

    def _badge_one(self, item: BadgeItem, pointer: Pointer) -> None:
        state, taking = self.state, pointer.button == RIGHT
        index = hit_testing.unit_under(state.scenario, pointer)
        unit = changed(state.scenario.units[index], badge="" if taking else item.badge)
        state.edit(step_name(state, item, erasing=taking), replaced(state.scenario, "units", index, unit))

    def _dab(self, place: Hex) -> None:
        state, item = self.state, self.state.item
        if isinstance(item, Paint):
            state.edit(step_name(state, item, erasing=False), item.dab(state, place))
        else:
            name_hex(state, place)

    def _more_of_last_medal(self, item: MedalItem) -> Item:
        medals, entry = self.state.scenario.medals, self.state.document.selection.entry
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

    def __init__(self, state: DesignState) -> None:
        super().__init__(state)
        self.seed = random.getrandbits(32)

    def takes(self, item: Item) -> bool:
        return item.spreads

    def footprint(self, place: Hex) -> Iterable[Hex]:
        return terrain.scattered(self._area(place), self.state.density, self.seed)

    def _area(self, place: Hex) -> Iterable[Hex]:
        # Scattering over one hex would only be a brush that misses.
        return disc(place, max(1, self.state.size - 1))

    def preview(self, pointer: Pointer) -> list[Mark]:
        board = self.state.scenario.board
        area = frozenset(place for place in self._area(pointer.hex) if place in board)
        marks = [mark for mark in super().preview(pointer) if not isinstance(mark, Outline)]
        return [*marks, Outline(area, WHITE, dashed=True)]

    def ended(self) -> None:
        self.seed += 1


class Fill(DesignTool):
    id, title, shortcut, icon = "fill", "Flood Fill", "F", "fill"
    hint = "Fill all the joined hexes of one terrain, or the selection if you click in it."
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, state: DesignState) -> None:
        super().__init__(state)
        self._ground: object = None
        self._floods: dict[Hex, frozenset[Hex]] = {}
        self._shown: tuple[object, list[Mark]] = (None, [])

    def takes(self, item: Item) -> bool:
        return item.spreads

    def _region(self, place: Hex) -> frozenset[Hex]:
        scenario = self.state.scenario
        if place in self.state.selected and len(self.state.selected) > 1:
            return self.state.selected
        if (ground := (scenario.map, scenario.board)) != self._ground:
            self._ground, self._floods = ground, {}
        if place not in self._floods:
            flood = frozenset(terrain.region(scenario, place))
            self._floods |= dict.fromkeys(flood, flood)
        return self._floods.get(place, frozenset())

    def preview(self, pointer: Pointer) -> list[Mark]:
        state, item, region = self.state, self.state.item, self._region(pointer.hex)
        if (key := (state.scenario, item, region)) != self._shown[0]:
            if len(region) > previews.MOST_GHOSTS or not isinstance(item, Paint):
                self._shown = (key, [])
            else:
                after = item.put(state, state.scenario, sorted(region))
                self._shown = (key, previews.additions(state.scenario, after, region))
        if self._shown[1] or not region:
            return self._shown[1]
        return [Outline(frozenset([pointer.hex]), WHITE), Chip(pointer.hex, f"{len(region):,} hexes")]

    def begin(self, pointer: Pointer) -> Gesture | None:
        item, region = self.state.item, sorted(self._region(pointer.hex))
        return PaintStroke(self.state, item, pointer, lambda _: region) if isinstance(item, Paint) else None


class _EraseStroke(HexStroke):
    def apply(self, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        state = self.state
        if self.erasing:
            return erasing.clear(scenario, state.rules, hexes, state.layers)
        layers = state.layers
        for place in hexes:
            scenario = erasing.erase_top(scenario, state.rules, place, layers)
        return scenario


class Eraser(DesignTool):
    id, title, shortcut, icon = "eraser", "Eraser", "E", "eraser"
    hint = "Erase the top thing in each hex. The right button erases everything in it."
    cursor = Qt.CursorShape.CrossCursor

    def footprint(self, place: Hex) -> Iterable[Hex]:
        return disc(place, self.state.size - 1)

    def _edge_under(self, pointer: Pointer) -> Edge | None:
        border = hit_testing.border_near(pointer) if "edges" in self.state.layers else None
        return next((edge for edge in self.state.scenario.edges if frozenset(edge.between) == border), None)

    def preview(self, pointer: Pointer) -> list[Mark]:
        state, place = self.state, pointer.hex
        if self._edge_under(pointer):
            ends = geometry.corners(place)
            return [Line(ends[pointer.side], ends[pointer.side - 1], RED)]
        marks = previews.removal(state.scenario, list(self.footprint(place)))
        if state.size == 1 and (layer := erasing.top_layer(state.scenario, place, state.layers)):
            marks.append(Chip(place, f"Erase {layer.removesuffix('s')}", RED))
        if state.size == 1 and is_stack(state, place):
            marks.append(
                previews.one_of_stack(state.scenario, hit_testing.unit_under(state.scenario, pointer), RED)
            )
        return marks

    def begin(self, pointer: Pointer) -> Gesture | None:
        if edge := self._edge_under(pointer):
            return EdgeStroke(self.state, EdgeItem(edge.type), pointer, erasing=True)
        if pointer.button == LEFT and self.state.size == 1 and is_stack(self.state, pointer.hex):
            return OnRelease(lambda: _erase_one(self.state, pointer))
        return _EraseStroke(self.state, "Erase", pointer, self.footprint)


class Eyedropper(DesignTool):
    id, title, shortcut, icon = "eyedropper", "Eyedropper", "I", "eyedropper"
    hint = "Take up what is on a hex, to paint more of it. Alt-click does this with any tool."
    cursor = Qt.CursorShape.PointingHandCursor

    def preview(self, pointer: Pointer) -> list[Mark]:
        item = item_under(self.state, pointer)
        if item is None or not item.exists(self.state):
            return []
        return [Outline(frozenset([pointer.hex]), WHITE), Chip(pointer.hex, item.name(self.state))]

    def begin(self, pointer: Pointer) -> Gesture | None:
        return OnRelease(lambda: self.pick(pointer))
