"""Bringing a scenario onto one of the three boards of .m44 files, and under their two sides."""

from dataclasses import replace

from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import changed
from hexwright.schema.edits.board import Margins, resize
from hexwright.schema.edits.borrowing import with_sides_renamed
from hexwright.schema.edits.entries import reworked
from hexwright.schema.edits.losses import Losses
from hexwright.schema.edits.motion import trimmed
from hexwright.schema.model.board import NAMED_SIZES, OVERLORD_LINES, Board, Size
from hexwright.schema.model.scenario import Medal, Scenario


def fitted(scenario: Scenario) -> tuple[Scenario, list[str]]:
    """The scenario as a file can have it, and a line for each thing that this has changed."""
    sides = scenario.sides
    if len(sides) != 2 or sides[0].seat == sides[1].seat or sides[0].id == sides[1].id:
        raise HexwrightError(
            "A .m44 file needs two sides, one at the top of the board and one at the bottom."
        )
    lost: list[str] = []
    scenario, old, astray = _with_usual_sides(scenario, lost), scenario.board, Losses(scenario)
    scenario = trimmed(scenario, scenario.on_map, astray)
    for table in ("units", "obstacles", "labels"):
        scenario = reworked(scenario, table, lambda each: (each,) if each.at in old else ())
    scenario = reworked(scenario, "medals", lambda each: (each,) if each.at else ())
    lost += [f"Off the map: {line}." for line in astray.lines()]
    tops = (1, -1) if old.is_short(0) else (0,)
    options = (_margins(old, size, top) for size in NAMED_SIZES.values() for top in tops)
    margins = min(options, key=lambda margins: _hexes_lost(old, margins))
    if any(margins):
        scenario, cropped = resize(scenario, margins, even_sections=True)
        lost.append(f"The {old.size} board: the map is put at the top left of a {scenario.board.size} one.")
        lost += [f"Beyond that board: {line}." for line in cropped]
    usual = replace(scenario.board, sections=()).section_lines
    if scenario.board.section_lines != usual and scenario.board.sections != OVERLORD_LINES:
        lost.append("The section lines, which go back to their usual places.")
    return scenario, lost


def _margins(board: Board, size: Size, top: int) -> Margins:
    return Margins(top, size.rows - board.rows - top, 0, size.columns - board.columns)


def _hexes_lost(board: Board, margins: Margins) -> int:
    rows = board.rows + min(0, margins.top) + min(0, margins.bottom)
    return board.rows * board.columns - rows * (board.columns + min(0, margins.right))


def _with_usual_sides(scenario: Scenario, lost: list[str]) -> Scenario:
    """The scenario with the sides `allies` and `axis`, and saying which is first."""
    top, bottom = sorted(scenario.sides, key=lambda side: side.seat != "top")
    upside_down = top.id == "allies" or bottom.id == "axis"
    names = dict(
        zip((top.id, bottom.id), ("allies", "axis") if upside_down else ("axis", "allies"), strict=True)
    )
    for side in scenario.sides:
        if side.id != names[side.id]:
            lost.append(f"The side {side.title}, which becomes the {names[side.id].capitalize()}.")
    uses = (
        replace(use, settings=freeze({key: names.get(value, value) for key, value in use.settings.items()}))
        for use in scenario.variants
    )
    scenario = with_sides_renamed(scenario, names)
    return changed(
        scenario,
        sides=tuple(changed(side, id=names[side.id]) for side in scenario.sides),
        first=names.get(scenario.first, names[bottom.id]),
        variants=tuple(uses),
        medals=tuple(_known(medal, names) for medal in scenario.medals),
        obstacles=tuple(
            each if each.side in ("", *names.values()) else changed(each, side="")
            for each in scenario.obstacles
        ),
        reinforcements=tuple(
            changed(group, side=names.get(group.side, "")) for group in scenario.reinforcements
        ),
    )


def _known(medal: Medal, names: dict[str, str]) -> Medal:
    side, shared = (each if each in names.values() else "" for each in (medal.side, medal.shared))
    return changed(medal, side=side, shared=shared)
