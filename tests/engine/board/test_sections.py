"""A board has any number of sections. The figures are those of the Overlord rules."""

import pytest

from hexwright import api
from hexwright.engine.board.grid import Grid
from hexwright.engine.core import referee
from hexwright.engine.core.actions import Action
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits import board as edits
from hexwright.schema.model.board import NAMED_SIZES, Board

LINES = (7, 17, 25, 33, 43)


@pytest.mark.parametrize(
    ("seat", "col", "names"),
    [
        ("bottom", 25, {"centre", "section-3", "section-4"}),
        ("bottom", 41, {"right", "section-5"}),
        ("bottom", 43, {"right", "section-5", "section-6"}),
        ("bottom", 17, {"left", "centre", "section-2", "section-3"}),
        ("top", 41, {"left", "section-2"}),
    ],
)
def test_six_sections_make_up_the_left_centre_and_right_in_pairs(seat, col, names):
    grid = Grid(Board(size=NAMED_SIZES["overlord"], sections=LINES))
    place = grid.number(Hex(3, col))
    assert {name for name, mask in grid.areas[seat].items() if mask >> place & 1} == names


def test_a_card_for_one_section_offers_all_six_and_bots_play_on():
    scenario = edits.move_sections(api.load("sword-beach"), 3, 7, 11, 15, 19)
    assert not [problem for problem in api.validate(scenario) if problem.code == "section-lines"]
    game = api.Game(scenario)
    game.apply(referee.set_hand(game.active, "infantry-assault"))
    game.apply(Action("play", option="infantry-assault"))
    assert [action.option for action in game.legal_actions()] == [f"section-{n}" for n in range(1, 7)]
    assert api.play(scenario, 1).outcome().finished


def test_resizing_and_flipping_keep_the_number_of_sections():
    scenario = edits.move_sections(api.new(board="overlord"), *LINES)
    assert edits.flip(scenario).scenario.board.section_lines == LINES
    assert edits.resize(scenario, edits.Margins(right=-13)).scenario.board.section_lines == (3, 7, 12, 17, 21)
