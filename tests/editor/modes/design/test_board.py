from dataclasses import replace

import pytest
from PySide6.QtWidgets import QComboBox, QSlider, QSpinBox

from hexwright.editor.art.sprites import Layer
from hexwright.schema.base.data import freeze
from hexwright.schema.model.board import Size
from hexwright.schema.model.scenario import blank_scenario
from support.designing import steps
from support.drafts import units, valley, where
from support.window import button, fill, press, wait_until, words


@pytest.fixture
def editor(open_window):
    return open_window(valley(), panels=[])


def resizing(top):
    def answer(dialog):
        fill(dialog.findChildren(QSpinBox)[0], str(top))
        wait_until(lambda: dialog.preview.scenario.board.rows == 9 + top)
        press(dialog, "OK")

    return answer


@pytest.mark.parametrize("command", ["resize", "face", "sections"])
def test_ok_on_an_untouched_dialog_changes_nothing(editor, command):
    with editor.answering("OK"):
        editor.run(f"design.{command}")
    assert editor.scenario == valley() and not editor.document.modified


def test_a_row_added_at_the_top_moves_everything_down(editor):
    with editor.answering(resizing(1)):
        editor.run("design.resize")
    assert (where(editor.scenario, "town"), list(units(editor.scenario))) == ("J3", ["J3", "B2", "D9"])
    editor.click("J3")
    assert editor.document.selection.hexes == {editor.scenario.units[0].at}


def test_shrinking_asks_and_a_no_goes_back_to_the_dialog(editor):
    with editor.answering(resizing(-1), "Cancel", "Cancel") as asked:
        editor.run("design.resize")
    assert "Axis armor at B1" in asked[1] and "Axis armor at B1" in asked[2]
    assert editor.scenario == valley()


def test_a_size_past_the_limit_cannot_be_accepted(editor):
    def answer(dialog):
        fill(dialog.findChildren(QSpinBox)[0], "-8")
        wait_until(lambda: "from 2 to 200" in words(dialog))
        assert not button(dialog, "OK").isEnabled()
        dialog.reject()

    with editor.answering(answer):
        editor.run("design.resize")


def test_cropping_asks_before_units_are_dropped(editor):
    editor.drag("A3", "M9")
    with editor.answering("Crop") as asked:
        editor.run("design.crop")
    assert "2 units" in asked[0] and editor.scenario.board.size == Size(13, 7)


def test_changing_the_face_and_moving_the_lines(editor):
    def winter(dialog):
        dialog.findChild(QComboBox).setCurrentText("Winter")
        press(dialog, "Keep the shore as it is")
        press(dialog, "OK")

    def lines(dialog):
        dialog.findChildren(QSlider)[0].setValue(4)
        press(dialog, "OK")

    with editor.answering(winter, lines):
        editor.run("design.face")
        editor.run("design.sections")
    board = editor.scenario.board
    assert (board.face, board.section_lines) == ("winter", (4, 17))
    assert where(editor.scenario, "ocean") == where(valley(), "ocean")


def test_flips_swaps_and_void_hexes_are_steps_that_undo(editor):
    for command in ("flip", "flip-down", "swap-sides"):
        editor.run(f"design.{command}")
    assert units(editor.scenario)["C8"] == "allies infantry"
    editor.click("A5")
    editor.run("design.void")
    assert where(editor.scenario, "void") == "A5"
    editor.run("design.restore")
    assert len(steps(editor)) == 5
    editor.keys(*["Ctrl+Z"] * 5)
    assert editor.scenario == valley() and not editor.document.modified


def test_section_lines_show_where_the_rules_use_them(open_window):
    def shown():
        return editor.view.is_layer_visible(Layer.SECTION_LINES)

    muskets = blank_scenario(ruleset="horse-and-musket")
    editor = open_window(muskets)
    assert not shown()
    editor.run("show-section-lines")
    editor.document.edit("Rename", replace(muskets, rules=freeze({"units": {"guns": {"name": "Cannon"}}})))
    assert shown(), "the designer's choice stands"
    editor.run("show-section-lines")
    editor.document.edit("Teams", replace(muskets, rules=freeze({"players": {"top": 2}})))
    assert shown()
    editor.document.edit("No teams", muskets)
    assert not shown()
    editor.document.edit("Cards", blank_scenario())
    assert shown()
