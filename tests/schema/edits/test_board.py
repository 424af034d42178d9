from dataclasses import replace

import pytest

from hexwright.schema.base.hexes import NOWHERE, labels
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import write_record
from hexwright.schema.edits import board
from hexwright.schema.edits.board import Margins
from hexwright.schema.model.board import Size
from hexwright.schema.model.scenario import Unit, read_scenario
from support.drafts import at, exits, units, valley, where

VALLEY = valley()


@pytest.mark.parametrize("rows", [1, 2, 3])
def test_rows_added_at_the_top_leave_every_hex_its_neighbours(rows):
    edited = board.resize(VALLEY, Margins(top=rows))
    after = read_scenario(write_record(edited.scenario))
    assert edited.lost == ()
    for place in VALLEY.board.hexes():
        assert after.terrain_at(place.shifted(rows, 0)) == VALLEY.terrain_at(place)
    town, row = after.units[0].at, 2 + rows
    assert (town.label, after.terrain_at(town)) == (f"J{row}", "town")
    assert after.labels[0].at == after.medals[0].at[0] == after.edges[0].between[0] == town
    assert labels(after.zones[0].hexes) == f"A{9 + rows} B{9 + rows}"
    assert exits(after, "river")[f"F{row}"] == "NE SE"


def test_the_shore_stays_put_when_rows_are_added_below_it():
    after = board.resize(VALLEY, Margins(bottom=2)).scenario
    column = [after.terrain_at(place) for place in at(after, " ".join(f"A{row}" for row in range(4, 12)))]
    assert column == ["open", *["beach"] * 3, *["ocean"] * 4]


def test_growing_and_shrinking_back_changes_nothing():
    grown = board.resize(VALLEY, Margins(3, 1, 2, 4)).scenario
    assert board.resize(grown, Margins(-3, -1, -2, -4)).scenario == VALLEY
    assert board.resize(VALLEY, Margins()).scenario is VALLEY


def test_section_lines_move_with_the_terrain_unless_made_even():
    assert board.resize(VALLEY, Margins(left=3)).scenario.board.section_lines == (13, 23)
    assert board.resize(VALLEY, Margins(left=3), even_sections=True).scenario.board.section_lines == (9, 21)


def test_a_crop_says_what_it_loses():
    edited = board.resize(VALLEY, board.margins_round(VALLEY.board, at(VALLEY, "C2 K8")))
    assert edited.scenario.board.size == Size(10, 7)
    assert units(edited.scenario) == {"H1": "axis infantry", "B7": "allies infantry"}
    assert exits(edited.scenario, "river") == {"D1": "NE SE", "E2": "NW"}
    assert edited.lost == (
        "1 unit: Axis armor at B1",
        "1 medal: part of the permanent medal at B3",
        "1 stretch of river",
        "1 zone: “landing”",
        "3 hexes of forest: B1, C1, B2",
        "1 hex of river: G1",
    )


@pytest.mark.parametrize("corner", ["A1", "M1", "A9", "M9", "L8"])
def test_cropping_to_one_hex_gives_the_smallest_board(corner):
    assert board.margins_round(VALLEY.board, at(VALLEY, corner)).size_from(VALLEY.board) == Size(2, 2)


@pytest.mark.parametrize("margins", [Margins(top=-8), Margins(right=188)])
def test_a_size_past_the_limits_is_refused(margins):
    with pytest.raises(HexwrightError, match="from 2 to 200"):
        board.resize(VALLEY, margins)


def test_flipping_left_to_right():
    after = board.flip(board.move_sections(VALLEY, 5, 17)).scenario
    assert (where(after, "forest"), where(after, "town")) == ("K1 L1 K2", "C2")
    assert exits(after, "river") == {"G1": "NW SE", "G2": "NW SW", "G3": "NE"}
    assert after.board.section_lines == (7, 19)


def test_flipping_top_to_bottom_takes_the_sea_and_the_seats_along():
    after = board.flip(VALLEY, top_to_bottom=True).scenario
    landing = after.units[2].at
    assert (landing.label, after.terrain_at(landing), after.terrain_at(*at(after, "A9"))) == (
        "D2",
        "ocean",
        "open",
    )
    assert (after.side("allies").seat, after.first) == ("top", "allies")


@pytest.mark.parametrize("top_to_bottom", [False, True])
@pytest.mark.parametrize("rows", [0, 1])
def test_flipping_twice_changes_nothing(top_to_bottom, rows):
    before = replace(board.resize(VALLEY, Margins(top=rows)).scenario, first="allies")
    once = board.flip(before, top_to_bottom=top_to_bottom).scenario
    assert board.flip(once, top_to_bottom=top_to_bottom) == (before, ())


def test_swapping_sides_hands_over_everything():
    after = board.swap_sides(VALLEY)
    axis = after.side("axis")
    assert (axis.name, axis.seat, axis.cards, axis.medals) == ("Axis", "bottom", 6, 5)
    owners = [after.units[2], after.medals[0], after.zones[0], after.reinforcements[0]]
    assert {thing.side for thing in owners} == {"axis"} and after.medals[1].side == ""
    assert board.swap_sides(after) == VALLEY


def test_leaving_the_beach_face_loses_the_shore_unless_it_is_kept():
    assert board.change_face(VALLEY, "winter").lost == ("38 hexes of beach", "25 hexes of ocean")
    kept = board.change_face(VALLEY, "winter", keep_ground=True)
    assert (where(kept.scenario, "ocean"), kept.lost) == (where(VALLEY, "ocean"), ())


def test_void_hexes_take_what_is_on_them_and_can_be_put_back():
    hexes = at(VALLEY, "B1 F3")
    edited = board.void_hexes(VALLEY, hexes)
    assert edited.lost == ("1 unit: Axis armor at B1", "1 stretch of road", "1 hex of forest: B1")
    assert (where(edited.scenario, "void"), exits(edited.scenario, "road")["E3"]) == ("B1 F3", "E")
    assert where(board.restore_hexes(edited.scenario, hexes), "void") == ""


def test_a_drafts_misplaced_units_are_kept_for_the_designer_to_fix():
    strays = (Unit(extra={"at": "??"}), Unit(at=VALLEY.board.parse("Z3")))
    edited = board.resize(replace(VALLEY, units=strays), Margins(top=1))
    assert [unit.at for unit in edited.scenario.units] == [NOWHERE, strays[1].at.shifted(1, 0)]
    assert edited.scenario.units[0] is strays[0] and edited.lost == ()
