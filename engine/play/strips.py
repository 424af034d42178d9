"""What lies along a side's edge of the map: its generals, their sections, and the card that each has."""

from typing import NamedTuple

from hexwright.engine.core.actions import Action
from hexwright.engine.core.seams.command import Handed
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.playthrough import OPPONENT, PERSON, Playthrough
from hexwright.engine.rules.command.cards.generals import section_title
from hexwright.engine.text.describe import card_text

CARDS, GENERALS, COMMANDER = range(3)
"""The rows, from the board outwards."""


class Cell(NamedTuple):
    row: int
    area: int
    """The mask of the hexes that it lies across."""
    text: str
    card: str = ""
    """The one whose effect it has."""
    is_lit: bool = False
    hint: str = ""
    action: Action | None = None


def cells_of(play: Playthrough, side: int, choices: Choices | None) -> list[Cell]:
    """The last turn's cards stay, for a Counter-Attack to copy."""
    ways = choices.cards.get(choices.held, []) if choices and choices.decision.side == side else []
    offers = {choices.area(way): way for way in ways if choices and choices.area(way)}
    cells = [_card(play, side, each) for each in play.game.command.handed(play.game, side)]
    cells += [Cell(CARDS, area, "Play it here", action=way) for area, way in offers.items()]
    used = [cell.area for cell in cells if cell.row == CARDS]
    for name in play.game.grid.section_names:
        if all((area := play.setup.section(side, name)) & ~each for each in [*used, 0]):
            title = section_title(play.setup, name).removesuffix(" section").capitalize()
            cells.append(Cell(CARDS, area, title))
    for player in play.setup.teams[side][1:]:
        who = "" if play.playing[player.id] in (PERSON, OPPONENT) else " (bot)"
        is_asked = play.player is not None and play.player.id == player.id and play.player.area != 0
        title = player.title.rpartition(", ")[2].capitalize()
        cells.append(Cell(GENERALS, player.area, title + who, is_lit=is_asked))
    return cells


def _card(play: Playthrough, side: int, handed: Handed) -> Cell:
    rules, name = play.setup.rules, handed.copying or handed.card
    card, effect = rules.cards[handed.card], rules.cards[name]
    text = card.name + f": {effect.name}" * (effect is not card)
    hint = f"{text}\n{card_text(effect, Context(rules))}"
    if handed.area:
        return Cell(CARDS, handed.area, text, name, hint=hint)
    return Cell(COMMANDER, play.setup.section(side, "centre"), f"Commander: {text}", name, hint=hint)


def columns_of(play: Playthrough, cell: Cell) -> tuple[int, int]:
    """Where a cell starts and ends. Sections meet in the middle of a hex, and the board ends at the side of one."""
    cols = [place.col for place in play.setup.grid.places(cell.area)]
    low, high = min(cols, default=0), max(cols, default=0)
    return low - (low == 0), high + (high == play.setup.scenario.board.last_col)
