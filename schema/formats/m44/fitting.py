"""Bringing a scenario onto one of the three boards of .m44 files, and under their two sides."""

import re
from collections.abc import Mapping
from dataclasses import replace

from hexwright.schema.base.data import Data, freeze, merged
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.board import Margins, resize
from hexwright.schema.edits.borrowing import with_sides_renamed
from hexwright.schema.edits.entries import reworked
from hexwright.schema.edits.losses import Losses
from hexwright.schema.edits.motion import trimmed
from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.options import DEMOLITION
from hexwright.schema.formats.m44.switches import meaning_of
from hexwright.schema.model.board import NAMED_SIZES, OVERLORD_LINES, Board, Size
from hexwright.schema.model.named import lineage
from hexwright.schema.model.nations import nation_code
from hexwright.schema.model.scenario import Medal, Obstacle, Scenario

_AXIS = ("DE", "JP", "IT", "FI", "RO", "HU")
_WORDS = ("name", "description", "text", "ask", "say")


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
    return _with_mined_bridges(scenario), lost


def _with_mined_bridges(scenario: Scenario) -> Scenario:
    """A file says of each bridge what the variant's settings can say of all."""
    use = next((use for use in scenario.variants if use.enabled and use.use == DEMOLITION), None)
    values = meaning_of(use, scenario)[1] if use else {}
    if not (use and (values.get("any_bridge") or values.get("medals"))):
        return scenario
    types, draft = rules_for(scenario).obstacles, Draft(scenario.board)

    def mined(obstacle: Obstacle) -> Obstacle:
        kind = obstacle.type
        if "bridge" not in lineage(kind, types) or not (values["any_bridge"] or "mined" in types[kind].tags):
            return obstacle
        tags = types[kind].tags
        if "mined" not in tags:
            kind = draft.behaving("obstacles", kind, "CAN_BE_BLOWN")
        if values["medals"] and "key" not in tags:
            kind = draft.behaving("obstacles", kind, "ONE_MEDAL_IF_BLOWN")
        return changed(obstacle, type=kind)

    obstacles = tuple(map(mined, scenario.obstacles))
    each_its_own = replace(use, settings=freeze({**use.settings, "any_bridge": False, "medals": False}))
    return changed(
        scenario,
        obstacles=obstacles,
        variants=tuple(each_its_own if each is use else each for each in scenario.variants),
        rules=freeze(merged(draft.rules, scenario.rules)),
    )


def _margins(board: Board, size: Size, top: int) -> Margins:
    return Margins(top, size.rows - board.rows - top, 0, size.columns - board.columns)


def _hexes_lost(board: Board, margins: Margins) -> int:
    rows = board.rows + min(0, margins.top) + min(0, margins.bottom)
    return board.rows * board.columns - rows * (board.columns + min(0, margins.right))


def usual_ids(scenario: Scenario) -> dict[str, str]:
    """Which side is `allies` and which `axis`."""
    top, bottom = sorted(scenario.sides, key=lambda side: side.seat != "top")
    upside_down = top.id == "allies" or bottom.id == "axis"
    if {top.id, bottom.id}.isdisjoint(("allies", "axis")):
        upside_down = nation_code(bottom.country) in _AXIS and nation_code(top.country) not in _AXIS
    return dict(
        zip((top.id, bottom.id), ("allies", "axis") if upside_down else ("axis", "allies"), strict=True)
    )


def _with_usual_sides(scenario: Scenario, lost: list[str]) -> Scenario:
    names = usual_ids(scenario)
    for side in scenario.sides:
        if side.id != names[side.id]:
            lost.append(f"The side {side.title}, which becomes the {names[side.id].capitalize()}.")
    return with_side_ids(scenario, names)


def _renamed(rules: Data, names: dict[str, str]) -> Data:
    """Rules in which values and formulas have other ids for the sides. Words for people stay."""
    if isinstance(rules, Mapping):
        return {key: each if key in _WORDS else _renamed(each, names) for key, each in rules.items()}
    if isinstance(rules, tuple):
        return [_renamed(each, names) for each in rules]
    return (
        re.sub(r"[\w-]+", lambda word: names.get(word[0], word[0]), rules)
        if isinstance(rules, str)
        else rules
    )


def with_side_ids(scenario: Scenario, names: dict[str, str]) -> Scenario:
    """The scenario with other ids for its two sides, and saying which is first."""
    bottom = max(scenario.sides, key=lambda side: side.seat != "top")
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
        rules=freeze(_renamed(scenario.rules, names)),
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
