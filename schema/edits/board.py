"""Changing the board itself. Everything on the map moves with it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import changed
from hexwright.schema.edits.borrowing import with_sides_renamed
from hexwright.schema.edits.kept import kept_carried
from hexwright.schema.edits.legend import Legend, symbol_at, with_terrain
from hexwright.schema.edits.losses import Edited, Losses
from hexwright.schema.edits.motion import Motion, all_carried, trimmed
from hexwright.schema.model.board import MAX_SIDE, MIN_SIDE, OPEN, UNPAINTED, VOID, Board, Face, Size
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.underlays import following


class Margins(NamedTuple):
    """Rows and columns to add at each edge. Less than none takes them away."""

    top: int = 0
    bottom: int = 0
    left: int = 0
    right: int = 0

    def size_from(self, board: Board) -> Size:
        return Size(board.columns + self.left + self.right, board.rows + self.top + self.bottom)


def resize(scenario: Scenario, margins: Margins, *, even_sections: bool = False) -> Edited:
    """Grow or shrink from any edges. Section lines stay with the terrain, unless asked to be even again."""
    old, size = scenario.board, margins.size_from(scenario.board)
    if min(size) < MIN_SIDE or max(size) > MAX_SIDE:
        raise HexwrightError(f"A board has from {MIN_SIDE} to {MAX_SIDE} columns and rows.")
    rows, cols = margins.top, 2 * margins.left
    board = _starting_as(old if size == old.size else changed(old, size=size), old.is_short(-rows))
    if even_sections or size.columns != old.columns or cols:
        even = board.even_lines(len(old.section_names))
        board = _with_lines(board, even if even_sections else [line + cols for line in old.section_lines])
    if not any(margins):
        # Rebuilding would fill out a map whose rows were left short, or left out.
        return Edited(scenario if board == old else changed(scenario, board=board))
    return _rebuilt(scenario, board, lambda at: at.shifted(rows, cols), lambda at: at.shifted(-rows, -cols))


def margins_round(board: Board, hexes: Collection[Hex]) -> Margins:
    """The margins that crop a board to the smallest one that holds some hexes."""
    rows, cols = [place.row for place in hexes], [place.col for place in hexes]
    top, left = min(*rows, board.rows - MIN_SIDE), min(min(cols) // 2, board.columns - MIN_SIDE)
    bottom, right = max(*rows, top + MIN_SIDE - 1), max((max(cols) + 1) // 2, left + MIN_SIDE - 1)
    return Margins(-top, bottom + 1 - board.rows, -left, right + 1 - board.columns)


def flip(scenario: Scenario, *, top_to_bottom: bool = False) -> Edited:
    """Mirror the map. From top to bottom, the sides change seats too, so each keeps its own edge."""
    old = scenario.board
    if not top_to_bottom:
        board = _with_lines(old, [old.last_col - line for line in old.section_lines]) if old.sections else old
        return _rebuilt(scenario, board, *[lambda at: Hex(at.row, old.last_col - at.col)] * 2)
    sides = tuple(changed(side, seat="top" if side.seat == "bottom" else "bottom") for side in scenario.sides)
    scenario = changed(scenario, sides=sides, first=_first(scenario)) if sides else scenario
    board = _starting_as(old, old.is_short(old.rows - 1))
    return _rebuilt(scenario, board, *[lambda at: Hex(old.rows - 1 - at.row, at.col)] * 2)


def swap_sides(scenario: Scenario) -> Scenario:
    """Give each side the other's part: its units, objectives, seat, hand, target and turn."""
    if len(scenario.sides) != 2:
        raise HexwrightError("Only a scenario with two sides can swap them.")
    one, other = scenario.sides
    names = {one.id: other.id, other.id: one.id}
    sides = tuple(
        changed(side, seat=part.seat, cards=part.cards, draws=part.draws, medals=part.medals)
        for side, part in ((one, other), (other, one))
    )
    scenario = changed(scenario, sides=sides, first=names.get(scenario.first, scenario.first))
    if scenario.reinforcements:
        groups = tuple(changed(it, side=names.get(it.side, it.side)) for it in scenario.reinforcements)
        scenario = changed(scenario, reinforcements=groups)
    return with_sides_renamed(scenario, names)


def change_face(scenario: Scenario, face: Face, *, keep_ground: bool = False) -> Edited:
    """Change the ground under the terrain. With `keep_ground`, every hex keeps the terrain it has."""
    old = scenario.board
    if face == old.face:
        return Edited(scenario)
    board = changed(old, face=face)
    if keep_ground:
        return _rebuilt(scenario, board, lambda at: at, lambda at: at)
    losses = Losses(scenario)
    for place in old.hexes():
        ground = old.ground(place.row)
        if ground not in (OPEN, board.ground(place.row)) and not scenario.map.painted(place):
            losses.terrain(ground)
    return Edited(changed(scenario, board=board), losses.lines())


def move_sections(scenario: Scenario, *lines: int) -> Scenario:
    """Put the section lines on these doubled columns."""
    if lines == scenario.board.section_lines:
        return scenario
    if not all(left < right for left, right in pairwise((-1, *lines, scenario.board.last_col + 1))):
        raise HexwrightError("The section lines must be on the board, each one left of the next.")
    return changed(scenario, board=_with_lines(scenario.board, lines))


def void_hexes(scenario: Scenario, hexes: Iterable[Hex]) -> Edited:
    """Take hexes off the board, with all that lies on them."""
    gone, losses = {place for place in hexes if scenario.on_map(place)}, Losses(scenario)
    scenario = trimmed(scenario, lambda place: place not in gone, losses)
    for place in sorted(gone):
        if painted := scenario.map.painted(place):
            losses.terrain(painted, place)
    return Edited(with_terrain(scenario, dict.fromkeys(gone, VOID)), losses.lines())


def restore_hexes(scenario: Scenario, hexes: Iterable[Hex]) -> Scenario:
    """Put void hexes back on the board."""
    return with_terrain(scenario, {place: None for place in hexes if not scenario.on_map(place)})


def _first(scenario: Scenario) -> str:
    return scenario.first or next((side.id for side in scenario.sides if side.seat == "bottom"), "")


def _starting_as(board: Board, short: bool) -> Board:
    return board if board.is_short(0) == short else changed(board, first_row="short" if short else "long")


def _with_lines(board: Board, lines: Sequence[int]) -> Board:
    """The board with these section lines, or with as many even ones if these are not all on it."""
    fit = all(0 <= line <= board.last_col for line in lines)
    wanted = tuple(sorted(lines)) if fit else board.even_lines(len(lines) + 1)
    usual = changed(board, sections=()) if board.sections else board
    return usual if wanted == usual.section_lines else changed(board, sections=wanted)


def _rebuilt(scenario: Scenario, board: Board, forward: Motion, back: Motion) -> Edited:
    """The scenario on another board. Every hex keeps its terrain, even what the old face only implied."""
    old, losses = scenario.board, Losses(scenario)

    def stays(place: Hex) -> bool:
        # What was off the board already is for the designer to fix, as long as it has a label.
        to = forward(place)
        return to in board or (place not in old and min(to) >= 0)

    result = kept_carried(all_carried(trimmed(scenario, stays, losses), forward), forward, board)
    for name in ("site", "tracing"):
        if (underlay := following(getattr(scenario, name), forward)) is not getattr(scenario, name):
            result = changed(result, **{name: underlay})
    for place in old.hexes():
        if forward(place) not in board and (painted := scenario.map.painted(place)) and painted != VOID:
            losses.terrain(painted, place)

    legend = Legend(scenario.map)

    def symbol(place: Hex) -> str:
        source = back(place)
        was = symbol_at(scenario.map, source)
        old_ground, ground = old.ground(source.row), board.ground(place.row)
        if old_ground == ground:
            return was
        if was == UNPAINTED:
            return legend.symbol(old_ground)
        return UNPAINTED if scenario.map.legend.get(was) == ground else was

    same = {row: row for row in scenario.map.rows}
    rows = (tuple(map(symbol, board.row_hexes(row))) for row in range(board.rows))
    terrain_map = legend.map_with((same.get(row, row) for row in rows), set().union(*scenario.map.rows))
    if terrain_map is not scenario.map:
        result = changed(result, map=terrain_map)
    return Edited(result if board is old else changed(result, board=board), losses.lines())
