import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QListWidget, QTreeView, QUndoView

from hexwright.editor.art.marks import Arrow, Chip, Flag
from hexwright.editor.panels.problems import FIX
from hexwright.editor.panels.reinforcement_art import ChanceBars, caption
from hexwright.editor.shell.document import Selection
from hexwright.editor.window import tab
from hexwright.schema.edits.keyed import remove_at, set_at
from support.panels import click_item, field, fields, pick, pick_from_menu, skirmish, write_skirmish
from support.window import CTRL, fill, press, wait_until, words

pytestmark = pytest.mark.inspector

MISSPELT = ("D7, side: allies, type: armor", "D7, side: allies, type: armour")


@pytest.fixture
def editor(open_window):
    return open_window(skirmish())


def rows(view):
    model = view.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def test_a_problem_has_its_line_hex_mark_and_fix(open_window, tmp_path):
    editor = open_window(write_skirmish(tmp_path, MISSPELT))
    panel = editor.dock("problems")
    listing = panel.findChild(QTreeView)
    message, *rest = rows(listing)[0]
    assert "“armour”" in message
    assert rest == ["D7", "line 11", "Change it to “armor”"]
    assert editor.view.marks("problems") == (Flag(editor.hex("D7"), "error"),)
    assert panel.windowTitle() == "Problems (1)"
    click_item(listing, 0)
    assert editor.document.selection == Selection(frozenset([editor.hex("D7")]), ("units", 1))
    click_item(listing, 0, FIX)
    editor.settle()
    assert editor.scenario == skirmish()
    assert editor.view.marks("problems") == ()
    assert "No problems" in words(panel)


def test_problems_can_be_fixed_by_keys_alone(open_window):
    editor = open_window(skirmish(MISSPELT))
    editor.settle()
    editor.keys("F8", "Ctrl+.")
    assert editor.scenario == skirmish()


def test_a_stale_fix_is_not_applied_to_another_entry(open_window):
    editor = open_window(skirmish(MISSPELT))
    panel = editor.dock("problems")
    editor.document.edit("Remove", edited := remove_at(editor.scenario, ("units", 0)))
    panel.fix(editor.document.problems[0])
    assert editor.scenario == edited


def test_problems_are_the_same_after_saving_and_reopening(open_window, tmp_path):
    editor = open_window(path := write_skirmish(tmp_path, MISSPELT))
    editor.document.edit("Add", set_at(editor.scenario, ("text", "en", "notes"), "one\ntwo\nthree"))
    editor.document.edit("Stack", set_at(editor.scenario, ("units", 3, "at"), "C3"))
    editor.settle()
    before = editor.document.problems
    editor.keys("Ctrl+S", "Ctrl+W")
    editor.window.files.open(path)
    editor.settle()
    assert editor.document.problems == before
    assert len(before) == 2


def test_edits_go_on_while_a_check_runs_and_the_last_is_checked(editor, monkeypatch):
    editor.settle()
    started, proceed, checked = threading.Event(), threading.Event(), []

    def slow(scenario, source):
        started.set()
        assert proceed.wait(20)
        checked.append(scenario.sides[0].cards)
        return []

    monkeypatch.setattr(tab, "_problems", slow)
    for cards in (6, 7, 8, 9):
        editor.document.edit("Deal", set_at(editor.scenario, ("sides", 0, "cards"), cards))
        wait_until(started.is_set)
    assert not editor.document.problems_are_current
    proceed.set()
    editor.settle()
    assert (checked, editor.document.problems_are_current) == ([6, 9], True)


def test_forces_count_reinforcements_and_follow_edits(editor):
    panel = editor.dock("forces")
    assert "Armor\n0 + 2\n6\nIn all\n4\n12\nNeeds 2 " in words(panel)
    editor.document.edit("Remove", remove_at(editor.scenario, ("units", 2)))
    editor.settle()
    assert "In all\n3\n8\n" in words(panel)


def test_ones_own_boxes_warn_and_are_remembered(editor, open_window):
    def five_tanks(dialog):
        fill(field(dialog, "figures").findChildren(QDoubleSpinBox)[1], "5")
        press(dialog, "OK")

    with editor.answering(five_tanks):
        editor.run("inventory")
    assert not editor.document.modified
    later = open_window(skirmish())
    later.settle()
    assert later.window.docks.widget("forces").windowTitle() == "Forces (!)"
    assert "Axis: armor figures (1 short)\n6\n5" in words(later.dock("forces"))


def test_a_group_is_built_in_the_tray(editor):
    tray = editor.dock("reinforcements")
    press(tray, "New group")
    pick(field(tray, "side"), "Allies")
    pick_from_menu(tray, "Infantry", "Add unit")
    pick_from_menu(tray, "Elite armor", "Add unit")
    units = tray.findChildren(QListWidget)[1]
    click_item(units, 0)
    press(tray, "Add more like the selected units")
    click_item(units, 2, modifiers=CTRL)
    fill(field(tray, "troops", "figures"), "3")
    editor.drag("A8", "B9")
    editor.settle()
    chosen = editor.document.selection.hexes
    press(tray, "Make a zone of the selected hexes")
    first, group = editor.scenario.reinforcements
    assert first == skirmish().reinforcements[0]
    assert [(each.type, each.badge, each.figures) for each in group.units] == [
        ("infantry", "", 3),
        ("armor", "elite-armor", None),
        ("infantry", "", 3),
    ]
    zone = editor.scenario.zone(group.zone)
    assert (set(zone.hexes), zone.kind, zone.side) == (chosen, "entry", "allies")
    click_item(units, 1)
    press(tray, "Remove the selected units")
    assert [each.type for each in editor.scenario.reinforcements[1].units] == ["infantry", "infantry"]
    press(tray, "Remove this group")
    assert editor.scenario.reinforcements == (first,)


def test_each_kind_of_arrival_shows_only_its_own_fields(editor):
    tray = editor.dock("reinforcements")
    for title, expected in {
        "On a roll": {"turn", "dice", "needs"},
        "By paradrop": {"turn", "scatter"},
        "When a zone is taken": {"turn", "taken"},
        "Deployed freely at the start": set(),
        "When a rule calls it": set(),
        "On a turn": {"turn"},
    }.items():
        pick(field(tray, "arrives"), title)
        assert {key for key in ("turn", "dice", "needs", "scatter", "taken") if fields(tray, key)} == expected
        assert tray.findChild(ChanceBars).isVisible() == (title == "On a roll")


def test_the_chance_of_a_roll_by_turn(editor):
    tray = editor.dock("reinforcements")
    pick(field(tray, "arrives"), "On a roll")
    fill(field(tray, "needs"), "4")
    assert tray.findChild(ChanceBars).accessibleName().startswith("turn 3: 50%, turn 4: 75%, turn 5: 88%")


def test_arrows_link_a_group_to_its_entry_hexes(editor):
    editor.dock("reinforcements")
    marks = editor.view.marks("reinforcements")
    assert [mark.text for mark in marks if isinstance(mark, Chip)] == ["Tanks · turn 3"]
    named_for_its_turn = replace(editor.scenario.reinforcements[0], name="Axis: turn 3")
    assert caption(named_for_its_turn, editor.scenario) == "Axis: turn 3"
    tails = [
        editor.view.hex_at(editor.view.mapFromScene(mark.start)) for mark in marks if isinstance(mark, Arrow)
    ]
    assert sorted(place.label for place in tails) == ["G1", "H1"]
    editor.run("show-zones")
    assert editor.view.marks("reinforcements") == ()


def test_the_briefing_in_two_languages(editor):
    panel = editor.dock("briefing")
    fill(field(panel, "background"), "At dawn.\nIn rain.")
    pick_from_menu(panel, "Russian (ru)", "Add language")
    assert field(panel, "background").placeholderText() == "At dawn.\nIn rain."
    fill(field(panel, "title"), "Прохоровка")
    fill(field(panel, "licence"), "CC BY 4.0")
    pick(panel.findChild(QComboBox), "English (en)")
    assert field(panel, "title").text() == "Skirmish"
    texts = {code: (text.title, text.background) for code, text in editor.scenario.text.items()}
    assert texts == {"en": ("Skirmish", "At dawn.\nIn rain."), "ru": ("Прохоровка", "")}
    assert editor.scenario.about.licence == "CC BY 4.0"
    with editor.answering("Remove"):
        press(panel, "Remove this language")
    assert list(editor.scenario.text) == ["ru"]


def test_history_names_each_step_and_goes_back_to_one(editor):
    inspector = editor.dock("inspector")
    fill(field(inspector, "side-0", "cards"), "6")
    fill(field(inspector, "title"), "Other")
    history = editor.dock("history").findChild(QUndoView)
    names = [history.model().index(row, 0).data() for row in range(3)]
    assert names == ["As it was opened", "Change cards in hand of Allies", "Change title"]
    click_item(history, 1)
    assert (editor.scenario.title, editor.scenario.sides[0].cards) == ("Skirmish", 6)


@pytest.mark.parametrize(
    "damage",
    [
        {"sides": None, "text": None},
        {
            "sides": [7, {"id": "a", "colour": "??", "cards": -1}, {}],
            "rules": {"badges": 3, "units": {"x": 1}},
        },
        {
            "units": ["x", {"at": "ZZ99", "type": [1]}],
            "medals": [{}],
            "zones": [{}],
            "edges": [{}],
            "labels": [3],
        },
        {
            "reinforcements": [5, {"arrives": "roll", "zone": "gone", "units": [{}, "ogre"]}],
            "ruleset": "gone",
        },
    ],
)
def test_every_panel_shows_a_broken_draft_without_changing_it(open_window, damage):
    scenario = skirmish()
    for key, value in damage.items():
        scenario = set_at(scenario, (key,), value)
    editor = open_window(scenario)
    for panel in editor.window.panels:
        editor.dock(panel.id)
    assert editor.document.problems
    for _ in editor.document.problems:
        editor.run("next-problem")
    editor.settle()
    assert not editor.document.modified
