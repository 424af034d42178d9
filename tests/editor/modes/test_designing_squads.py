"""Designing squad battles, by mouse and keys."""

import pytest
from PySide6.QtCore import QPointF

from hexwright.editor.art import counters, geometry
from hexwright.editor.shell.document import Document
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import squads
from hexwright.schema.model.scenario import Troops, blank_scenario
from support.designing import Hand, take
from support.maps import stacks_of
from support.panels import click_item, field, fields, pick, pick_from_menu, skirmish
from support.window import RIGHT, button, fill, press, words

pytestmark = pytest.mark.inspector


def on(editor, label):
    return [each.type for each in editor.scenario.units if each.at.label == label]


def counter(editor, label, index):
    """The point of one counter in a stack."""
    x, y, _ = counters.spots(len(on(editor, label)))[index]
    return geometry.centre(editor.hex(label)) + QPointF(x, y)


def test_a_squad_is_built_slot_by_slot(open_window, lane):
    editor = open_window(lane(["D9 squad"], ["J1 squad"]))
    editor.keys("V")
    editor.click("D9")
    inspector = editor.dock("inspector")
    pick_from_menu(button(inspector, "Regular"), "Mortar crew")
    assert editor.scenario.units[0].squad.figures == ("mortar", "regular", "regular")
    assert not field(inspector, "specialization").isEnabled()
    pick_from_menu(button(inspector, "Mortar crew"), "Officer")
    pick_from_menu(button(inspector, "Empty"), "Elite")
    pick(field(inspector, "specialization"), "Medic")
    pick(field(inspector, "stance"), "In op-fire mode")
    pick(field(inspector, "shaken"), "Pinned, or light damage")
    fill(field(inspector, "division"), "Division 2")
    built = editor.scenario.units[0]
    assert (built.squad.figures, built.badge) == (("officer", "regular", "regular", "elite"), "medic")
    assert (built.squad.stance, built.squad.shaken, built.squad.division) == ("op-fire", 1, "Division 2")
    barred = [each.text() for each in button(inspector, "Elite").menu().actions() if not each.isEnabled()]
    assert barred == ["Machine-gun crew", "German machine-gun crew", "Mortar crew"]
    pick(field(inspector, "units", "type"), "Elite squad")
    assert editor.scenario.units[0].squad.figures == ()


def test_a_stack_is_picked_apart(open_window, lane):
    editor = open_window(lane(["D8 squad", "D8 sherman", "D8 truck"], ["J1 squad"]))
    editor.keys("V")
    Hand(editor, counter(editor, "D8", 1)).to("F9").release()
    assert (on(editor, "D8"), on(editor, "F9")) == (["squad", "truck"], ["sherman"])
    editor.keys("Ctrl+Z")
    Hand(editor, counter(editor, "D8", 0)).release()
    editor.keys("Del")
    assert on(editor, "D8") == ["sherman", "truck"]
    editor.keys("Ctrl+Z", "E")
    Hand(editor, counter(editor, "D8", 1)).release()
    assert on(editor, "D8") == ["squad", "truck"]
    editor.keys("V")
    editor.click("D8")
    inspector = editor.dock("inspector")
    press(inspector, "Rifle squad")
    editor.settle()
    field(inspector, "aboard").click()
    assert [each.squad.aboard for each in editor.scenario.units[:2]] == [True, False]


def test_the_palette_has_levels_objectives_and_several_entrenchments(open_window, lane):
    editor = open_window(blank_scenario())
    take(editor, "Temporary medal for Allies")
    editor.window.add(Document(lane()))
    editor.click("A9")
    assert editor.scenario.medals == lane().medals
    take(editor, "Level 1")
    editor.drag("A1", "C1")
    editor.click("B4")
    terrain = [editor.scenario.terrain_at(editor.hex(at)) for at in ("A1", "C1", "B4")]
    assert terrain == ["wooded-hill", "hill", "hedgerow-level-1"]
    hedge = editor.document.rules.terrain["hedgerow-level-1"]
    assert (hedge.height, hedge.stats.cover) == (1, 3)
    editor.click("B4", RIGHT)
    assert editor.scenario.terrain_at(editor.hex("B4")) == "hedgerow"
    take(editor, "Entrenchment")
    for _ in range(3):
        editor.click("F4")
    assert len(editor.scenario.obstacles) == 3
    take(editor, "Command objective")
    editor.click("H6")
    pick(field(editor.dock("inspector"), "control", "owner"), "Germans")
    control = editor.scenario.medals[-1].control
    assert (control.role, control.points, control.owner) == ("command", 1, "axis")
    editor.settle()
    assert not [problem for problem in editor.document.problems if problem.severity == "error"]


def test_decks_heroes_divisions_and_the_order_of_set_up(open_window, lane):
    groups = [{"id": name, "side": "allies", "units": ["squad"]} for name in ("one", "two")]
    editor = open_window(lane(reinforcements=groups))
    inspector = editor.dock("inspector")
    assert "Medals to win" not in words(inspector)
    pick_from_menu(field(inspector, "staff-0", "decks"), "Artillery")
    field(inspector, "staff-0", "operations").findChild(type(button(inspector, "Add"))).click()
    press(field(inspector, "heroes"), "Add")
    pick(field(inspector, "heroes", "deck"), "Blitz")
    hq, (hero,) = editor.scenario.sides[0].hq, editor.scenario.tokens
    assert (hq.decks, len(hq.operations), hero.side, hero.deck) == (("artillery",), 1, "allies", "blitz")
    tray = editor.dock("reinforcements")
    press(tray, "Later")
    fill(field(tray, "division"), "Division 1")
    click_item(tray._units, 0)
    pick_from_menu(button(tray, "Regular"), "Elite")
    two, one = editor.scenario.reinforcements
    assert (two.id, one.staging.division, one.units[0].squad.figures[0]) == ("two", "Division 1", "elite")


def test_a_card_battle_shows_none_of_it(open_window):
    editor = open_window(skirmish())
    inspector = editor.dock("inspector")
    assert not fields(inspector, "staff-0") + fields(inspector, "heroes")
    editor.keys("V")
    editor.click("C3")
    editor.settle()
    assert fields(inspector, "units")
    assert not fields(inspector, "concealed") + fields(inspector, "control")
    assert not fields(editor.dock("reinforcements"), "division")
    assert "Levels" not in words(editor.dock("palette"))


def test_a_specialization_leaves_another_badge_alone(lane):
    rules = rules_for(lane())
    medic = squads.with_specialization(rules, Troops(type="squad", badge="silver-star"), "medic")
    engineer = squads.with_specialization(rules, medic, "engineer")
    assert (engineer.badge, engineer.squad.tokens) == ("silver-star", ("engineer",))


@pytest.mark.parametrize(
    "state", ["fatigued", "op-fire", "pinned", "concealed", "aboard", "officer+regular", "@recon"]
)
def test_each_state_changes_the_counter(qapp, lane, state):
    def drawn(words):
        scenario = lane([words], ["J1 squad"])
        return stacks_of(scenario)[scenario.units[0].at]

    assert drawn("D9 squad") != drawn(f"D9 squad {state}")
