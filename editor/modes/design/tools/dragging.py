"""Dragging one thing, or the whole selection, to another hex."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from hexwright.editor.art.marks import WHITE, Mark, Outline
from hexwright.editor.canvas.tool import Pointer
from hexwright.editor.modes.design import previews
from hexwright.editor.modes.design.hit_testing import unit_under
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.tools.base import Gesture
from hexwright.editor.modes.design.tools.strokes import Stroke
from hexwright.editor.shell.document import Selection
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits import clips, motion, objectives, pieces
from hexwright.schema.edits.entries import EntryList, indices_at
from hexwright.schema.model.scenario import Scenario

Portable = Literal["unit", "badge", "medal", "label", "obstacle"]
_TABLES: dict[Portable, EntryList] = {
    "unit": "units",
    "badge": "units",
    "medal": "medals",
    "label": "labels",
    "obstacle": "obstacles",
}


class Draggable(NamedTuple):
    """A thing that can be dragged, and its place in its list."""

    kind: Portable
    position: int


def is_stack(state: DesignState, place: Hex) -> bool:
    """Whether a hex has several units, which can be selected one by one."""
    return (
        state.stacking > 1 and "units" in state.layers and len(indices_at(state.scenario, "units", place)) > 1
    )


def draggable_at(state: DesignState, pointer: Pointer, *kinds: Portable) -> Draggable | None:
    """The thing under the pointer, of the first of these kinds that its hex has and that may be moved."""
    place = pointer.hex
    for kind in kinds:
        table = _TABLES[kind]
        is_stray = table == "units" and place in state.view.strays
        here = [state.view.strays[place]] if is_stray else indices_at(state.scenario, table, place)
        if table == "units" and is_stack(state, place):
            here = [unit_under(state.scenario, pointer)]
        if here and table in state.layers and (kind != "badge" or state.scenario.units[here[-1]].badge):
            return Draggable(kind, here[-1])
    return None


def select_draggable(state: DesignState, draggable: Draggable, place: Hex) -> None:
    """Select the hex or, since there is none off the board, the thing itself. In a stack, select both."""
    if _TABLES[draggable.kind] == "units" and is_stack(state, place):
        state.document.select(Selection(frozenset([place]), ("units", draggable.position)))
    elif place in state.scenario.board:
        state.select([place])
    else:
        state.document.select(Selection(entry=(_TABLES[draggable.kind], draggable.position)))


class Drag(Stroke):
    """Moves a thing as the pointer goes. If it never leaves its hex, that was a click."""

    def __init__(
        self, state: DesignState, draggable: Draggable, start: Hex, click: Callable[[], object]
    ) -> None:
        super().__init__(state, f"Move {draggable.kind}")
        self._draggable, self._start, self._click = draggable, start, click
        self._at, self._left = start, False

    def move(self, pointer: Pointer) -> list[Mark]:
        if pointer.hex != self._at and self.base.on_map(pointer.hex):
            self._at, self._left = pointer.hex, True
            self.show(self._moved(pointer.hex), Selection(frozenset([pointer.hex])))
        return [Outline(frozenset([self._at]), WHITE)]

    def finish(self, pointer: Pointer) -> None:
        if not self._left:
            self._click()

    def _moved(self, to: Hex) -> Scenario:
        base, (kind, index) = self.base, self._draggable
        match kind:
            case "unit":
                return pieces.move_unit(base, index, to, self.state.stacking)
            case "badge":
                return pieces.move_badge(base, index, to)
            case "medal":
                return objectives.move_medal(base, index, to.row - self._start.row, to.col - self._start.col)
            case "label":
                return pieces.move_label(base, index, to)
            case "obstacle":
                return pieces.move_obstacle(base, index, to)


def move_selection(state: DesignState, name: str, how: motion.Motion) -> None:
    hexes = state.selected
    edited = clips.move(state.scenario, state.rules, hexes, how, state.layers, state.stacking)
    landed = frozenset(map(how, hexes))
    if state.edit_asking(name, edited, Selection(landed)):
        state.drawn.emit(landed)


class DragSelection(Gesture):
    """Floats what is selected under the pointer, and drops it on release."""

    def __init__(self, state: DesignState, start: Hex, click: Callable[[], object]) -> None:
        self._state, self._start, self._click = state, start, click
        self._at, self._left = start, False
        self._clip: clips.Clip | None = None
        self._marks: list[Mark] = []

    def move(self, pointer: Pointer) -> list[Mark]:
        state = self._state
        if pointer.hex != self._at:
            self._at, self._left = pointer.hex, True
            self._clip = self._clip or clips.copy(state.scenario, state.selected, state.layers)
            self._marks = previews.floating(state.scenario, self._clip, motion.shift(self._start, self._at))
        return self._marks

    def finish(self, pointer: Pointer) -> None:
        if self._left:
            move_selection(self._state, "Move selection", motion.shift(self._start, self._at))
        else:
            self._click()
