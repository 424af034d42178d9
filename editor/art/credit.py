"""The line under a map that says whose data and pictures it was made from. No layer hides it."""

from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.geometry import HALF_WIDTH, RADIUS
from hexwright.editor.art.sprites import Box, Depth, Sprite, Stacks
from hexwright.schema.model.scenario import Scenario


def credit_stacks(scenario: Scenario, art_credit: str) -> Stacks:
    credits = (scenario.site.credit if scenario.site else "", art_credit)
    if not (credit := " · ".join(filter(str.strip, credits))):
        return {}
    board = scenario.board
    # A big board is shown smaller, so its credit is written larger.
    style = ink.Type(min(max(14, round(0.6 * max(board.size))), 40), bold=False)
    words = ink.elided(credit, style, 70 * style.size)
    half, top = ink.text_width(words, style) / 2 + style.size / 2, RADIUS + 12
    bottom_row = board.row_hexes(board.rows - 1)
    place = bottom_row[max(0, len(bottom_row) - 1 - round(half / (2 * HALF_WIDTH)))]
    box = Box(-half - 2, top - 2, half + 2, top + 1.5 * style.size + 2)
    return {place: (Sprite(Depth.MARK, _paint, (words, style, half, top), box),)}


def _paint(painter: QPainter, words: str, style: ink.Type, half: float, top: float) -> None:
    ink.fill(painter, ink.rounded(-half, top, 2 * half, 1.5 * style.size, 4), "#f7f3e8")
    ink.text(painter, words, 0, top + 0.72 * style.size, style, "#45403a")
