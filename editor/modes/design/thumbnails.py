"""A small picture of a clip, for its swatch in the palette."""

from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon

from hexwright.editor.art import geometry, icons
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth, in_painting_order
from hexwright.editor.art.thumbnails import fitted
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import clips
from hexwright.schema.edits.clips import Clip
from hexwright.schema.model.board import Board, Size
from hexwright.schema.model.scenario import Scenario, blank_scenario

_SIDE = 104
"""Pixels: enough for a swatch at three times the usual scaling."""
_WIDEST = 24
"""Hexes. A clip wider than this would be only specks."""
_LEFT_OUT = (Depth.HEX_LABEL, Depth.SECTION_LINE, Depth.RIM, Depth.PLACE_NAME, Depth.ZONE_NAME)


def clip_icon(clip: Clip, like: Scenario) -> QIcon:
    """The clip as it would look in a scenario."""
    clip = clip.in_the_corner()
    size = Size(max(at.col for at in clip.hexes) // 2 + 2, max(at.row for at in clip.hexes) + 2)
    if max(size) > _WIDEST:
        return icons.tool_icon("stamp")
    board = Board(size=size, face="countryside" if like.board.face == "beach" else like.board.face)
    blank = replace(
        blank_scenario(board, like.ruleset), sides=like.sides, rules=like.rules, folder=like.folder
    )
    scenario = clips.paste(blank, rules_for(blank), clip).scenario
    sheet = Sheet()
    sheet.update(scenario, rules_for(scenario))
    drawing = in_painting_order(sheet.stacks(clip.hexes).items(), _LEFT_OUT)
    return QIcon(fitted(drawing, geometry.bounds(clip.hexes), QSize(_SIDE, _SIDE)))
