from dataclasses import replace

import pytest

from hexwright.editor.art.marks import AMBER, GREEN, Chip, Outline, Tint
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.terrain import paint
from hexwright.schema.model.scenario import Medal, Unit, blank_scenario
from support.designing import marks, take
from support.window import wait_until

E5, F5, G5, K5 = Hex(4, 8), Hex(4, 10), Hex(4, 12), Hex(4, 20)


@pytest.fixture
def editor(open_window):
    """Infantry at E5, a wood at F5, and a medal six hexes east of the infantry."""
    blank = blank_scenario()
    pieces = {"units": (Unit(at=E5, side="allies", type="infantry"),), "medals": (Medal(at=(K5,)),)}
    return open_window(replace(paint(blank, rules_for(blank), [F5], "forest"), **pieces), panels=[])


def chips(editor, name):
    return {(chip.at.label, chip.text) for chip in marks(editor, name, Chip)}


def test_sight_darkens_what_is_hidden_and_marks_the_blocker(editor):
    editor.keys("O")
    editor.click("E5")
    editor.hover("G5")
    editor.settle()
    (dark,) = marks(editor, "field", Tint)
    assert G5 in dark.hexes and F5 not in dark.hexes
    assert marks(editor, "line", Outline)[0].hexes == {F5}
    editor.keys("V")
    editor.settle()
    assert editor.view.marks("design.field") == editor.view.marks("design.line") == ()


def test_reach_tells_moving_and_battling_from_only_moving(editor):
    editor.keys("G")
    editor.hover("E5")
    editor.settle()
    tints = {tint.colour: tint.hexes for tint in marks(editor, "field", Tint)}
    assert tints[GREEN] == set(E5.neighbours()) - {F5}
    assert len(tints[AMBER]) == 12 and F5 in tints[AMBER] and G5 not in tints[AMBER]


def test_the_ruler_counts_hexes(editor):
    editor.keys("U")
    editor.drag("A1", "C5")
    assert chips(editor, "preview") == {("C5", "4 hexes")} and not editor.document.modified


def test_dice_on_every_hex_follow_the_edits(editor):
    editor.keys("D")
    editor.settle()
    assert {("D5", "3"), ("C5", "2"), ("B5", "1"), ("F5", "2")} <= chips(editor, "overlay")
    take(editor, "Town")
    editor.click("D5")
    wait_until(lambda: ("D5", "2") in chips(editor, "overlay"))
    editor.keys("D")
    assert chips(editor, "overlay") == set()


def test_turns_to_each_medal_for_each_side(editor):
    editor.keys("T")
    editor.settle()
    # Round the wood is seven hexes, at two a turn.
    assert chips(editor, "overlay") == {("K5", "4 turns"), ("K5", "Out of reach")}
