"""Strokes: gestures that change the map as they go, and are one undo step."""

from collections.abc import Callable, Iterable, Sequence

from hexwright.editor.art.marks import RED, WHITE, Mark, Outline
from hexwright.editor.canvas.tool import Pointer
from hexwright.editor.modes.design import hit_testing
from hexwright.editor.modes.design.items.base import Item, Paint
from hexwright.editor.modes.design.items.ground import EdgeItem, PathItem
from hexwright.editor.modes.design.items.troops import UnitItem
from hexwright.editor.modes.design.previews import MOST_GHOSTS
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.tools.base import RIGHT, Gesture
from hexwright.editor.shell.document import Selection
from hexwright.schema.base.hexes import Hex, line
from hexwright.schema.edits import edges
from hexwright.schema.model.scenario import Scenario

Footprint = Callable[[Hex], Iterable[Hex]]
"""The hexes that a brush covers when it is on a hex."""


def step_name(state: DesignState, item: Item, *, erasing: bool) -> str:
    if erasing:
        return item.undoing or f"Erase {item.layer}"
    name = item.name(state)
    return f"{item.verb} {name if isinstance(item, UnitItem) else name[:1].lower() + name[1:]}"


class Stroke(Gesture):
    def __init__(self, state: DesignState, name: str) -> None:
        self.state, self.name = state, name
        self.base = self._latest = state.scenario
        self._selection = state.document.selection

    @property
    def is_live(self) -> bool:
        """False once something else, such as Undo, has changed the scenario in mid-stroke."""
        return self.state.scenario is self._latest

    def show(self, scenario: Scenario, selection: Selection | None = None) -> None:
        if self.is_live and scenario is not self._latest:
            self.state.edit(self.name, scenario, self, selection)
            self._latest = self.state.scenario

    def cancel(self) -> None:
        if self.is_live:
            self.state.document.edit(self.name, self.base, self, self._selection)


class HexStroke(Stroke):
    """Visits every hex on the pointer's way, however fast it moves, or if `straight`, on a line to it."""

    def __init__(
        self, state: DesignState, name: str, pointer: Pointer, footprint: Footprint, *, straight: bool = False
    ) -> None:
        super().__init__(state, name)
        self.erasing = pointer.button == RIGHT
        self.chain = [pointer.hex]
        self._footprint, self._straight = footprint, straight
        self._covered: dict[Hex, None] = {}
        self._started = False

    def apply(self, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        raise NotImplementedError

    @property
    def is_whole(self) -> bool:
        return False

    def extend(self, place: Hex) -> None:
        self.chain.append(place)

    def move(self, pointer: Pointer) -> list[Mark]:
        if not self._started or hit_testing.is_well_inside(pointer):
            self._reach(pointer.hex)
        board = self.base.board
        under = list(self._footprint(self.chain[-1]))
        if len(under) > MOST_GHOSTS:
            return []
        return [Outline(frozenset(at for at in under if at in board), RED if self.erasing else WHITE)]

    def finish(self, pointer: Pointer) -> None:
        self._reach(pointer.hex)

    def _reach(self, place: Hex) -> None:
        if self._started and place == self.chain[-1]:
            return
        self._started = True
        steps = line(self.chain[0 if self._straight else -1], place)
        if self._straight:
            self.chain = steps
        else:
            for step in steps[1:]:
                self.extend(step)
        if self.is_whole:
            self._covered = dict.fromkeys(self.chain)
            self.show(self.apply(self.base, self.chain))
            return
        if self._straight:
            self._covered = {}
        new = dict.fromkeys(at for step in steps for at in self._footprint(step) if at not in self._covered)
        self._covered |= new
        self.show(self.apply(self.base if self._straight else self.state.scenario, list(new)))

    @property
    def covered(self) -> list[Hex]:
        return list(self._covered)


class PaintStroke(HexStroke):
    def __init__(
        self,
        state: DesignState,
        item: Paint,
        pointer: Pointer,
        footprint: Footprint,
        *,
        straight: bool = False,
    ) -> None:
        name = step_name(state, item, erasing=pointer.button == RIGHT)
        super().__init__(state, name, pointer, footprint, straight=straight)
        self.item = item.starting_at(state.scenario, pointer.hex)

    @property
    def is_whole(self) -> bool:
        return self.item.whole and not self.erasing

    def extend(self, place: Hex) -> None:
        chain = self.chain
        if isinstance(self.item, PathItem) and not self.erasing and len(chain) > 1:
            # Going back removes the last hex, so a shaky drag leaves no sharp turn.
            if place == chain[-2]:
                chain.pop()
                return
            if place.distance(chain[-2]) == 1:
                chain.pop()
        chain.append(place)

    def apply(self, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return (self.item.take if self.erasing else self.item.put)(self.state, scenario, hexes)

    def finish(self, pointer: Pointer) -> None:
        super().finish(pointer)
        state = self.state
        if self.erasing or not self.is_live or state.scenario == self.base:
            return
        if not state.agreed(self.name, self.item.losses(self.base, self.covered)):
            self.cancel()
            return
        if entry := self.item.entry(state.scenario, self.chain[0]):
            state.document.select(Selection(entry=entry))
        if self.item.layer in ("paths", "terrain"):
            state.drawn.emit(self.covered)


class EdgeStroke(Stroke):
    """Runs from corner to corner. A press on the middle of a side, or a plain click, takes that side."""

    def __init__(
        self, state: DesignState, item: EdgeItem, pointer: Pointer, *, erasing: bool, straight: bool = False
    ) -> None:
        super().__init__(state, step_name(state, item, erasing=erasing))
        self._kind, self._erasing, self._straight = item.type, erasing, straight
        self._start, on_corner = hit_testing.nearest_corner(pointer)
        self._corner, self._clicked = self._start, hit_testing.nearest_border(pointer)
        self._first = [] if on_corner else [self._clicked]
        self._run: list[edges.Border] = []
        self._apply(self._first)

    def move(self, pointer: Pointer) -> list[Mark]:
        corner, is_on_it = hit_testing.nearest_corner(pointer)
        if corner != self._corner and (is_on_it or self._straight):
            self._reach(corner)
        return []

    def finish(self, pointer: Pointer) -> None:
        if self._corner == self._start and not self._run:
            self._apply([self._clicked])
        elif border := hit_testing.border_near(pointer):
            _, on_corner = hit_testing.nearest_corner(pointer)
            if not on_corner and border < self._corner:
                self._apply([*self._first, *self._run, border])

    def _reach(self, corner: edges.Corner) -> None:
        if self._straight:
            self._run = edges.borders_between(self._start, corner)
        else:
            for border in edges.borders_between(self._corner, corner):
                if self._run[-1:] == [border] and not self._erasing:
                    self._run.pop()
                else:
                    self._run.append(border)
        self._corner = corner
        self._apply([*self._first, *self._run])

    def _apply(self, borders: list[edges.Border]) -> None:
        base = self.base
        self.show(
            edges.erase_edges(base, borders) if self._erasing else edges.draw_edges(base, self._kind, borders)
        )
