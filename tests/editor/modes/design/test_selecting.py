from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMenu

from hexwright.editor.art.marks import Ghost, Outline
from hexwright.schema.base.hexes import NOWHERE, Hex, labels
from hexwright.schema.model.scenario import Unit, blank_scenario
from support.designing import Hand, marks, selected, steps, take, typing
from support.drafts import VALLEY, units, valley, where
from support.window import CTRL, RIGHT, SHIFT, button

pytestmark = pytest.mark.inspector


@pytest.fixture
def editor(open_window):
    return open_window(valley())


def select_the_wood(editor):
    editor.keys("W")
    editor.click("C1")


def test_click_and_rectangle_with_shift_and_ctrl(editor):
    editor.click("J2")
    assert selected(editor) == "J2"
    editor.drag("E5", "G7")
    assert selected(editor) == "E5 F5 G5 E6 F6 E7 F7 G7"
    editor.drag("E5", "G5", modifiers=CTRL)
    editor.click("B1", modifiers=SHIFT)
    assert selected(editor) == "B1 E6 F6 E7 F7 G7"
    editor.keys("Esc")
    assert selected(editor) == "" and editor.scenario == valley()


def test_a_lasso_takes_what_it_goes_round_even_if_it_crosses_itself(editor):
    editor.keys("Q")
    Hand(editor, "E5").to("G5", "F7").release()
    assert selected(editor) == "E5 F5 G5 E6 F6 F7"
    Hand(editor, "A5").to("C5", "A7", "C7").release()
    assert selected(editor) == "A5 B5 C5 A7 B7 C7"


def test_selecting_by_terrain_joined_or_everywhere(editor):
    take(editor, "Forest")
    editor.click("K4")
    select_the_wood(editor)
    assert selected(editor) == "B1 C1 B2"
    editor.double_click("C1")
    assert selected(editor) == "B1 C1 B2 K4"


def test_dragging_a_selection_moves_all_on_it_in_the_same_shape(editor):
    select_the_wood(editor)
    hand = Hand(editor, "B1").to("J4")
    assert labels(sorted(marks(editor, "preview", Ghost)[0].terrain)) == "J4 K4 K5"
    hand.release()
    assert where(editor.scenario, "forest") == selected(editor) == "J4 K4 K5"
    assert units(editor.scenario)["J4"] == "axis armor"
    editor.keys("Ctrl+Z")
    assert editor.scenario == valley() and selected(editor) == "B1 C1 B2"


def test_copy_and_paste_between_windows_turned_and_mirrored(editor, open_window):
    select_the_wood(editor)
    editor.keys("Ctrl+C")
    other = open_window(blank_scenario())
    other.hover("F5")
    other.keys("Ctrl+V", "R", "M")
    (ghost,) = marks(other, "preview", Ghost)
    assert labels(sorted(ghost.terrain)) == "F5 E6 F6"
    other.click("F5")
    assert (where(other.scenario, "forest"), units(other.scenario)) == ("F5 E6 F6", {"F5": "axis armor"})
    other.click("A1")
    assert steps(other) == ["Paste"]


@pytest.mark.parametrize(("target", "loss"), [("D8", "Allied infantry at D8"), ("M9", "2 hexes of forest")])
def test_a_paste_that_would_lose_something_asks(editor, target, loss):
    select_the_wood(editor)
    editor.keys("Ctrl+D")
    with editor.answering("Cancel") as asked:
        editor.click(target)
    assert loss in asked[0] and editor.scenario == valley()
    with editor.answering("Paste"):
        editor.click(target)
    assert [unit.type for unit in editor.scenario.units if unit.at.label == target] == ["armor"]


def test_cut_then_paste_in_place_restores_the_hexes(editor):
    select_the_wood(editor)
    editor.keys("Ctrl+X")
    assert where(editor.scenario, "forest") == "" and "B1" not in units(editor.scenario)
    editor.keys("Ctrl+V")
    editor.click("B1")
    assert (where(editor.scenario, "forest"), units(editor.scenario)) == ("B1 C1 B2", units(valley()))


def test_pasting_other_text_does_nothing(editor):
    QGuiApplication.clipboard().setText("a shopping list")
    editor.keys("Ctrl+V")
    editor.click("E4")
    assert editor.scenario == valley() and selected(editor) == "E4"


def test_six_turns_of_a_selection_bring_it_back(open_window):
    editor = open_window(blank_scenario())
    take(editor, "Hill")
    editor.drag("F5", "G5")
    editor.keys("W")
    editor.click("F5")
    editor.keys("R")
    assert where(editor.scenario, "hill") == "F5 F6"
    editor.keys(*"RRRRR")
    assert where(editor.scenario, "hill") == "F5 G5"


def test_the_right_button_opens_a_menu_for_the_hex(editor):
    editor.click("B1", button=RIGHT)
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    next(action for action in menu.actions() if action.text() == "Delete").trigger()
    menu.close()
    assert where(editor.scenario, "forest") == "C1 B2" and "B1" not in units(editor.scenario)


def test_one_medal_can_be_put_on_a_whole_selection(editor):
    take(editor, "Majority medal for Allies")
    select_the_wood(editor)
    editor.keys("Shift+F")
    assert labels(editor.scenario.medals[-1].at) == "B1 C1 B2"


def test_a_stamp_is_kept_for_other_windows_whatever_its_name(editor, open_window, home):
    name = "../../Bois: <b>d'été</b>"
    select_the_wood(editor)
    with editor.answering(typing(name)):
        editor.run("design.save-stamp")
    (file,) = (home / "stamps").iterdir()
    assert "Bois" not in file.name
    (home / "stamps" / "torn.yaml").write_bytes(file.read_bytes()[:10] + b"\n[\xff")
    other = open_window(blank_scenario())
    take(other, name)
    other.click("C3")
    other.click("H3")
    assert where(other.scenario, "forest") == "C3 D3 H3 I3 C4 H4"
    with other.answering("Delete"):
        other.run("design.delete-stamp")
    assert not file.exists()
    with pytest.raises(AssertionError):
        button(other.dock("palette"), name)


def test_a_stamp_that_cannot_be_saved_says_why(editor, home):
    (home / "stamps").write_text("in the way")
    select_the_wood(editor)
    with editor.answering(typing("Wood"), "OK") as asked:
        editor.run("design.save-stamp")
    assert "cannot be made" in asked[1]


def test_dragging_a_unit_and_saving_changes_only_its_hex_in_the_file(open_window, tmp_path):
    file = tmp_path / "valley.yaml"
    file.write_text(VALLEY, encoding="utf-8")
    editor = open_window(file)
    editor.drag("J2", "K4")
    editor.keys("Ctrl+S")
    assert file.read_text(encoding="utf-8") == VALLEY.replace("{at: J2, side: axis", "{at: K4, side: axis")


def test_a_unit_far_off_the_map_can_be_picked_and_dragged_back(open_window):
    strays = tuple(Unit(at=at, side="axis", type="artillery") for at in (NOWHERE, Hex(400, 2)))
    editor = open_window(replace(valley(), units=valley().units + strays))
    first, second = editor.view.strays
    editor.click(second)
    assert editor.document.selection.entry == ("units", 4)
    assert marks(editor, "selection", Outline)[0].hexes == {second}
    editor.keys("Del")
    assert editor.scenario.units[3:] == strays[:1]
    Hand(editor, first).to("D8").release()
    assert editor.scenario.units[2:] == (valley().units[2], strays[0]), "the unit at D8 is not pushed off"
    Hand(editor, first).to("F6").release()
    assert editor.scenario.units[3].at == editor.hex("F6") and not editor.view.strays
