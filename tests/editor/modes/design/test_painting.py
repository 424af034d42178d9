from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF

from hexwright.editor.art import geometry
from hexwright.editor.art.marks import Ghost
from hexwright.editor.art.sprites import Layer
from hexwright.schema.base.hexes import Direction, labels
from hexwright.schema.model.scenario import blank_scenario
from support.designing import Hand, marks, selected, steps, take
from support.drafts import exits, units, valley, where
from support.window import ALT, RIGHT, SHIFT, press, words


@pytest.fixture
def blank(open_window):
    return open_window(blank_scenario(), panels=[])


@pytest.fixture
def editor(open_window):
    return open_window(valley(), panels=[])


def test_a_fast_stroke_skips_nothing_and_is_one_step(blank):
    take(blank, "Forest")
    Hand(blank, "B3").to("G3", "H5").release()
    assert where(blank.scenario, "forest") == "B3 C3 D3 E3 F3 G3 G4 H5"
    assert steps(blank) == ["Paint forest"] and blank.document.modified
    blank.keys("Ctrl+Z")
    assert blank.scenario == blank_scenario() and not blank.document.modified


def test_the_right_button_erases_only_the_kind_in_hand(editor):
    take(editor, "Hill")
    editor.drag("B1", "C1", button=RIGHT)
    assert where(editor.scenario, "forest") == "B2" and "B1" in units(editor.scenario)


def test_escape_cancels_a_stroke(blank):
    take(blank, "Town")
    hand = Hand(blank, "B3").to("D3")
    blank.keys("Esc")
    hand.to("F3").release()
    assert blank.scenario == blank_scenario() and steps(blank) == [] and not blank.document.modified


def test_undo_in_mid_stroke_ends_the_stroke(blank):
    take(blank, "Road")
    hand = Hand(blank, "B3").to("D3")
    blank.keys("Ctrl+Z")
    hand.to("F3").release()
    assert blank.scenario == blank_scenario()


@pytest.mark.parametrize(("tool", "count"), [("B", range(19, 20)), ("S", range(19)), ("F", range(113, 114))])
def test_a_tool_shows_what_it_will_paint(blank, tool, count):
    take(blank, "Hill")
    blank.keys(tool, "]", "]")
    blank.hover("G5")
    (ghost,) = marks(blank, "preview", Ghost)
    assert blank.scenario == blank_scenario() and len(ghost.terrain) in count
    blank.click("G5")
    assert where(blank.scenario, "hill") == labels(sorted(ghost.terrain))


def test_scatter_leaves_gaps(blank):
    take(blank, "Forest")
    blank.keys("S", "]", "]", "]", "]")
    blank.drag("A5", "M5")
    assert 10 < len(where(blank.scenario, "forest").split()) < 90


def test_a_line_goes_straight_to_where_the_drag_ends(blank):
    take(blank, "Hedgerow")
    blank.keys("L")
    blank.drag("B3", "D8", "E3")
    assert where(blank.scenario, "hedgerow") == "B3 C3 D3 E3"


def test_a_flood_keeps_to_its_terrain(editor):
    take(editor, "Hill")
    editor.keys("F")
    editor.click("B2")
    assert where(editor.scenario, "hill") == "B1 C1 B2"


def test_alt_click_and_the_eyedropper_take_up_what_is_on_top(editor):
    editor.click("D8", modifiers=ALT)
    editor.click("E8")
    assert editor.scenario.units[-1] == replace(editor.scenario.units[2], at=editor.hex("E8"))
    editor.keys("I")
    editor.click("C1")
    editor.click("E4")
    assert where(editor.scenario, "forest") == "B1 C1 B2 E4"


def test_the_eraser_takes_the_top_thing_or_with_the_right_button_all(editor):
    editor.keys("E")
    editor.click("B1")
    assert "B1" not in units(editor.scenario) and "B1" in where(editor.scenario, "forest")
    editor.click("J2", button=RIGHT)
    assert (where(editor.scenario, "town"), editor.scenario.labels) == ("", ())


def test_a_dragged_river_joins_up_and_can_be_taken_back_in_mid_stroke(editor):
    take(editor, "River path")
    editor.drag("F2", "J2", "H2")
    assert exits(editor.scenario, "river") == {
        "G1": "NE SW",
        "F2": "E NE SE",
        "G3": "NW",
        "G2": "E W",
        "H2": "W",
    }
    assert where(editor.scenario, "town") == "J2"


def test_a_road_over_a_river_offers_a_bridge(editor):
    take(editor, "Road")
    editor.drag("D2", "H2")
    assert "at F2" in words(editor.view)
    press(editor.view, "Add a bridge (J)")
    assert (editor.scenario.obstacles[-1].type, editor.scenario.obstacles[-1].at.label) == ("bridge", "F2")
    assert words(editor.view) == ""
    editor.keys("Ctrl+Z", "J")
    assert editor.scenario.obstacles[-1].at.label == "F2"


def borders(editor):
    return [f"{edge.type} {labels(edge.between)}" for edge in editor.scenario.edges]


def test_a_wall_goes_on_the_side_that_is_clicked(blank):
    take(blank, "Wall")
    blank.click(("C3", Direction.E))
    assert borders(blank) == ["wall C3 D3"]
    blank.keys("E")
    blank.click(("D3", Direction.W))
    assert borders(blank) == []


def test_a_hedge_follows_a_drag_along_the_sides(blank):
    take(blank, "Hedge")
    start, end = geometry.corners(blank.hex("C3"))[3], geometry.corners(blank.hex("D3"))[5]
    Hand(blank, start).to(end).release()
    assert borders(blank) == ["hedge C3 B4", "hedge C3 C4", "hedge D3 C4", "hedge D3 D4"]
    Hand(blank, end, RIGHT).to(start).release()
    assert borders(blank) == [] and len(steps(blank)) == 2


def test_a_drag_places_a_row_of_units_and_a_drag_from_one_moves_it(blank):
    take(blank, "Axis armor")
    blank.drag("B3", "D3")
    blank.drag("C3", "C6")
    assert units(blank.scenario) == {"B3": "axis armor", "C6": "axis armor", "D3": "axis armor"}
    assert steps(blank) == ["Place Axis armor", "Move unit"]


def test_a_unit_put_on_another_leaves_none_hidden(editor):
    take(editor, "Axis artillery")
    editor.keys("X")
    editor.click("B1")
    assert [unit.type for unit in editor.scenario.units] == ["infantry", "artillery", "infantry"]
    editor.drag("B1", "J2")
    assert units(editor.scenario) == {
        "B1": "axis infantry",
        "J2": "allies artillery",
        "D8": "allies infantry",
    }


def test_a_row_of_units_passes_over_those_already_there(editor):
    take(editor, "Allied armor")
    editor.drag("C8", "E8")
    assert [units(editor.scenario)[name] for name in ("C8", "D8", "E8")] == [
        "allies armor",
        "allies infantry",
        "allies armor",
    ]


def test_badges_are_given_dragged_and_taken_off(editor):
    def badges():
        return [unit.badge for unit in editor.scenario.units]

    take(editor, "Star insignia")
    editor.click("B1")
    assert badges() == ["", "star", "special-forces"]
    editor.drag("B1", "J2")
    editor.click("D8", button=RIGHT)
    assert badges() == ["star", "", ""]


def test_select_drags_the_badge_or_medal_at_a_units_shoulder(editor):
    Hand(editor, geometry.centre(editor.hex("D8")) + QPointF(-25, -19)).to("J2").release()
    Hand(editor, geometry.centre(editor.hex("J2")) + QPointF(29, -19)).to("K4").release()
    assert (editor.scenario.units[0].badge, labels(editor.scenario.medals[0].at)) == ("special-forces", "K4")
    assert units(editor.scenario) == units(valley())


def test_medals_on_a_hex_and_on_a_group_for_each_side(blank):
    take(blank, "Temporary medal for Allies")
    blank.click("B2")
    press(blank.dock("palette"), "Both")
    take(blank, "Majority medal for both sides")
    blank.drag("E5", "F5")
    blank.click("K5", modifiers=SHIFT)
    blank.drag("E5", "D5")
    found = [(medal.kind, medal.side, labels(medal.at)) for medal in blank.scenario.medals]
    assert found == [("temporary", "allies", "B2"), ("majority", "", "D5 E5 J5")]


def test_a_stroke_beside_a_zone_enlarges_it_and_one_apart_starts_another(blank):
    take(blank, "Entry zone for Allies")
    blank.drag("A9", "B9")
    blank.click("C9")
    blank.click("K9")
    assert [labels(zone.hexes) for zone in blank.scenario.zones] == ["A9 B9 C9", "K9"]
    assert blank.document.selection.entry == ("zones", 1)


def test_a_hex_is_named_and_its_name_dragged(blank):
    take(blank, "Place name")
    blank.click("C3")
    blank.type("Прохоровка | <b>station</b>\n")
    blank.drag("C3", "D5")
    assert [(label.at.label, label.text) for label in blank.scenario.labels] == [
        ("D5", "Прохоровка\n<b>station</b>")
    ]
    blank.click("D5")
    blank.keys("Return")
    blank.click("D5")
    blank.type("Kursk")
    blank.keys("Esc")
    assert len(steps(blank)) == 2


def test_a_name_is_kept_on_going_to_the_next_and_its_letters_choose_no_tools(blank):
    blank.hover("C3")
    blank.keys("N", "B", "E", "1")
    blank.click("F5")
    assert blank.scenario.labels[0].text.lower() == "be1" and selected(blank) == "F5"


def test_number_keys_take_up_units_of_the_side_last_used(blank):
    blank.focus_map()
    blank.keys("2")
    blank.click("C3")
    blank.keys("X", "3")
    blank.click("D3")
    assert units(blank.scenario) == {"C3": "allies armor", "D3": "axis artillery"}


def test_voiding_a_unit_asks_first(editor):
    take(editor, "Void")
    with editor.answering("Cancel") as asked:
        editor.drag("C8", "E8")
    assert "Allied infantry at D8" in asked[0] and editor.scenario == valley()
    editor.click("M9")
    assert where(editor.scenario, "void") == "M9"
    editor.click("M9", button=RIGHT)
    assert editor.scenario == valley()


def test_locked_and_hidden_layers_are_left_alone(editor):
    editor.document.lock(Layer.UNITS)
    editor.view.set_layer_visible(Layer.MEDALS, False)
    take(editor, "Axis armor")
    editor.click("E4")
    editor.keys("V")
    editor.drag("B1", "D1")
    assert editor.scenario == valley() and selected(editor) == "B1 C1 D1"
    editor.keys("E")
    editor.click("J2", button=RIGHT)
    after = editor.scenario
    assert (after.units, after.medals, where(after, "town")) == (valley().units, valley().medals, "")


def test_a_map_can_be_drawn_by_keyboard_alone(blank):
    def find(text):
        blank.keys("/")
        blank.type(text + "\n")

    blank.focus_map()
    find("fore")
    blank.keys("Return", "Right", "Shift+Right", "Shift+Right", "Down", "Up", "Backspace")
    assert where(blank.scenario, "forest") == "G5 H5 I5"
    find("axis arm")
    blank.keys("PgUp", "Return", "Shift+Left", "Return")
    assert units(blank.scenario) == {"I4": "axis armor"}
    find("wall")
    blank.keys("Left", "Return")
    assert borders(blank) == ["wall H4 I4"]
    blank.keys("V", "Down", "Shift+Left", "Return", "Del")
    assert where(blank.scenario, "forest") == "I5"


def test_saving_keeps_a_name_that_is_still_being_typed(blank, tmp_path):
    blank.hover("C3")
    blank.keys("N")
    blank.type("Bénouville")
    with blank.answering(tmp_path / "bridge.yaml"):
        blank.keys("Ctrl+S")
    assert "Bénouville" in (tmp_path / "bridge.yaml").read_text(encoding="utf-8")


def test_the_brush_previews_no_path_that_it_only_cuts(editor):
    take(editor, "Forest")
    editor.hover("F2")
    (ghost,) = marks(editor, "preview", Ghost)
    assert (ghost.terrain, ghost.paths) == ({editor.hex("F2"): "forest"}, ())
