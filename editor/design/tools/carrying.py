"""Dragging one thing, or the whole selection, to another hex."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from hexwright.editor.canvas import Pointer
from hexwright.editor.canvas.marks import WHITE, Mark, Outline
from hexwright.editor.design import previews
from hexwright.editor.design.aim import unit_under
from hexwright.editor.design.bench import Bench
from hexwright.editor.design.tools.base import Gesture
from hexwright.editor.design.tools.strokes import Stroke
from hexwright.editor.document import Selection
from hexwright.schema.edits import clips, motion, objectives, pieces
from hexwright.schema.edits.entries import Table, indices_at
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Scenario

Portable = Literal["unit", "badge", "medal", "label", "obstacle"]
_TABLES: dict[Portable, Table] = {
    "unit": "units",
    "badge": "units",
    "medal": "medals",
    "label": "labels",
    "obstacle": "obstacles",
}


class Grip(NamedTuple):
    """A thing that can be dragged, and its place in its list."""

    kind: Portable
    position: int


def is_stack(bench: Bench, place: Hex) -> bool:
    """Whether a hex has several units, which can be picked apart."""
    return (
        bench.stacking > 1 and "units" in bench.layers and len(indices_at(bench.scenario, "units", place)) > 1
    )


def grip_on(bench: Bench, pointer: Pointer, *kinds: Portable) -> Grip | None:
    """The thing under the pointer, of the first of these kinds that its hex has and that may be moved."""
    place = pointer.hex
    for kind in kinds:
        table = _TABLES[kind]
        is_stray = table == "units" and place in bench.view.strays
        here = [bench.view.strays[place]] if is_stray else indices_at(bench.scenario, table, place)
        if table == "units" and is_stack(bench, place):
            here = [unit_under(bench.scenario, pointer)]
        if here and table in bench.layers and (kind != "badge" or bench.scenario.units[here[-1]].badge):
            return Grip(kind, here[-1])
    return None


def select_gripped(bench: Bench, grip: Grip, place: Hex) -> None:
    """Select the hex or, since there is none off the board, the thing itself. In a stack, select both."""
    if _TABLES[grip.kind] == "units" and is_stack(bench, place):
        bench.document.select(Selection(frozenset([place]), ("units", grip.position)))
    elif place in bench.scenario.board:
        bench.select([place])
    else:
        bench.document.select(Selection(entry=(_TABLES[grip.kind], grip.position)))


class Carry(Stroke):
    """Moves a thing as the pointer goes. If it never leaves its hex, that was a click."""

    def __init__(self, bench: Bench, grip: Grip, start: Hex, click: Callable[[], object]) -> None:
        super().__init__(bench, f"Move {grip.kind}")
        self._grip, self._start, self._click = grip, start, click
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
        base, (kind, index) = self.base, self._grip
        match kind:
            case "unit":
                return pieces.move_unit(base, index, to, self.bench.stacking)
            case "badge":
                return pieces.move_badge(base, index, to)
            case "medal":
                return objectives.move_medal(base, index, to.row - self._start.row, to.col - self._start.col)
            case "label":
                return pieces.move_label(base, index, to)
            case "obstacle":
                return pieces.move_obstacle(base, index, to)


def move_selection(bench: Bench, name: str, how: motion.Motion) -> None:
    hexes = bench.selected
    edited = clips.move(bench.scenario, bench.rules, hexes, how, bench.layers, bench.stacking)
    landed = frozenset(map(how, hexes))
    if bench.edit_asking(name, edited, Selection(landed)):
        bench.drawn.emit(landed)


class CarrySelection(Gesture):
    """Floats what is selected under the pointer, and sets it down on release."""

    def __init__(self, bench: Bench, start: Hex, click: Callable[[], object]) -> None:
        self._bench, self._start, self._click = bench, start, click
        self._at, self._left = start, False
        self._clip: clips.Clip | None = None
        self._marks: list[Mark] = []

    def move(self, pointer: Pointer) -> list[Mark]:
        bench = self._bench
        if pointer.hex != self._at:
            self._at, self._left = pointer.hex, True
            self._clip = self._clip or clips.copy(bench.scenario, bench.selected, bench.layers)
            self._marks = previews.floating(bench.scenario, self._clip, motion.shift(self._start, self._at))
        return self._marks

    def finish(self, pointer: Pointer) -> None:
        if self._left:
            move_selection(self._bench, "Move selection", motion.shift(self._start, self._at))
        else:
            self._click()
