import pytest
from PySide6.QtWidgets import QDialogButtonBox

from hexwright.editor.shell.document import Selection
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.scenario import Troops
from hexwright.schema.opening import open_scenario
from support.panels import field, fields, pick, skirmish, write_skirmish
from support.window import fill, press, type_text, wait_until, words

pytestmark = pytest.mark.inspector


@pytest.fixture
def editor(open_window):
    return open_window(skirmish())


def inspect(editor, *labels, entry=None):
    editor.document.select(Selection(frozenset(map(editor.hex, labels)), entry))
    return editor.dock("inspector")


def test_a_typed_title_is_one_undo_step_and_names_the_tab(editor):
    fill(field(inspect(editor), "title"), "Sainte-Mère-Église")
    assert editor.scenario.title == "Sainte-Mère-Église"
    wait_until(lambda: editor.window.windowTitle() == "Sainte-Mère-Église • — Hexwright")
    field(inspect(editor), "title").setFocus()
    editor.keys("Ctrl+Z")
    assert (editor.scenario, editor.document.modified) == (skirmish(), False)
    assert field(inspect(editor), "title").text() == "Skirmish"


def test_letters_typed_in_a_field_do_not_choose_tools(editor):
    tool, title = editor.view.tool, field(inspect(editor), "title")
    title.setFocus()
    title.selectAll()
    editor.keys("B", "E", "Home", "Del")
    assert (editor.scenario.title, editor.view.tool) == ("e", tool)


def test_a_sides_settings(editor):
    panel = inspect(editor)
    fill(field(panel, "side-1", "medals"), "6")
    fill(field(panel, "side-1", "draws"), "2, 2")
    pick(field(panel, "side-1", "colour"), "Red")
    pick(field(panel, "side-1", "seat"), "Bottom")
    pick(field(panel, "first"), "Axis")
    allies, axis = editor.scenario.sides
    assert (axis.medals, axis.draws, axis.colour, axis.cards) == (6, (2, 2), "#a8322a", 4)
    assert (allies.seat, axis.seat, editor.scenario.first) == ("top", "bottom", "axis")


def test_renaming_a_side_takes_its_units_along_but_not_onto_the_other_side(editor):
    panel = inspect(editor)
    fill(field(panel, "side-1", "id"), "Allies")
    assert not editor.document.modified
    assert "must differ" in words(panel)
    fill(field(panel, "side-1", "id"), "Germans")
    assert [unit.side for unit in editor.scenario.units] == ["allies", "allies", "germans", "germans"]
    editor.settle()
    assert editor.document.problems == ()


def test_saving_takes_in_a_field_that_is_still_being_typed(open_window, tmp_path):
    editor = open_window(path := write_skirmish(tmp_path))
    draws = field(inspect(editor), "side-0", "draws")
    draws.setFocus()
    type_text(draws, "2 2")
    editor.keys("Ctrl+S")
    assert open_scenario(path).scenario.sides[0].draws == (2, 2)


def test_a_half_typed_field_never_lands_in_another_tab(open_window):
    editor = open_window(skirmish(), skirmish())
    first, second = editor.window.documents
    draws = field(inspect(editor), "side-0", "draws")
    draws.setFocus()
    type_text(draws, "3")
    editor.keys("Ctrl+PgDown")
    assert editor.document is first
    assert (first.scenario.sides[0].draws, second.scenario.sides[0].draws) == ((), (3,))


def test_a_missing_side_can_be_added(open_window):
    editor = open_window(skirmish(("  - {id: axis, name: Axis, seat: top, cards: 4, medals: 2}\n", "")))
    press(inspect(editor), "Add a side")
    assert [(side.id, side.seat) for side in editor.scenario.sides] == [("allies", "bottom"), ("axis", "top")]


def test_clicking_a_hex_shows_all_that_is_on_it(editor):
    editor.click("C3")
    panel = editor.dock("inspector")
    assert field(panel, "units", "figures").text() == "Usual (4)"
    assert field(panel, "obstacles", "type").currentText() == "Sandbags"
    assert field(panel, "medals", "side").currentText() == "Allies"
    assert field(panel, "labels", "text").toPlainText() == "The mill"
    assert not fields(panel, "zones")
    assert not editor.document.modified


def test_many_units_at_once(editor):
    before = editor.scenario
    panel = inspect(editor, "C7", "D7", "D3")
    assert "3 units" in words(panel)
    assert field(panel, "units", "figures").text() == "Mixed"
    pick(field(panel, "units", "badge"), "Star insignia")
    expected = before
    for position in (0, 1, 3):
        expected = set_at(expected, ("units", position, "badge"), "star")
    assert editor.scenario == expected
    assert editor.document.history.undoText() == "Change badge of 3 units"


def test_terrain_of_the_selection(editor):
    pick(field(inspect(editor, "A1", "B1"), "terrain"), "Forest")
    assert [editor.scenario.terrain_at(editor.hex(at)) for at in ("A1", "B1", "C1")] == [
        "forest",
        "forest",
        "open",
    ]


def test_a_picked_medal_can_become_a_group(editor):
    panel = inspect(editor, entry=("medals", 0))
    assert not fields(panel, "hold")
    fill(field(panel, "medals", "at"), "e5, f5 g5")
    fill(field(panel, "medals", "hold"), "2")
    medal = editor.scenario.medals[0]
    assert ([place.label for place in medal.at], medal.hold, medal.side) == (["E5", "F5", "G5"], 2, "allies")


def test_renaming_a_zone_keeps_its_groups(editor):
    fill(field(inspect(editor, "G1"), "zones", "id"), "lane")
    assert editor.scenario.reinforcements[0].zone == "lane"


def test_removing_one_kind_leaves_the_rest(editor):
    press(inspect(editor, "C3"), "Remove the selected obstacles")
    assert editor.scenario == set_at(skirmish(), ("obstacles",), [])


def test_a_locked_layer_cannot_be_edited(editor):
    editor.run("lock-units")
    panel = inspect(editor, "C3")
    assert not field(panel, "units", "type").isEnabled()
    assert field(panel, "obstacles", "type").isEnabled()


def make_scouts(dialog):
    assert not dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok).isEnabled()
    fill(field(dialog, "name"), "Night Scouts")
    pick(field(dialog, "look"), "Wings")
    pick(field(dialog, "colour"), "Black")
    fill(field(dialog, "move"), "3")
    press(dialog, "OK")


def test_a_badge_of_ones_own_is_made_and_worn_in_one_step(editor):
    panel = inspect(editor, "C7")
    with editor.answering(make_scouts):
        press(panel, "New badge…")
    made = {"name": "Night Scouts", "look": "wings", "colour": "#2b2b2b", "changes": {"move": 3}}
    assert editor.scenario.rules == {"badges": {"night-scouts": made}}
    assert unit_type_of(editor.document.rules, editor.scenario.units[0]).move == 3
    assert field(panel, "units", "badge").currentText() == "Night Scouts"
    editor.run("undo")
    assert editor.scenario == skirmish()


def test_a_badge_can_be_changed_and_deleted(open_window):
    own = "rules: {badges: {mine: {name: Mine, changes: {move: 3}}}}\nunits:\n"
    editor = open_window(skirmish(("units:\n", own), ("name: Rangers", "badge: mine")))
    with editor.answering("OK"):
        editor.run("edit-badge")
    assert not editor.document.modified
    with editor.answering(lambda dialog: (press(dialog, "Reset Move"), press(dialog, "OK"))):
        editor.run("edit-badge")
    assert unit_type_of(editor.document.rules, Troops(type="infantry", badge="mine")).move == 2
    with editor.answering("Delete", "Delete") as asked:
        editor.run("edit-badge")
    assert "taken off 1 unit" in asked[1]
    assert (editor.scenario.units[0].badge, dict(editor.scenario.rules)) == ("", {})
