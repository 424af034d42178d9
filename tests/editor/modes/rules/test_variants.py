"""Switching, setting, embedding and sharing variants, and choosing the parts of the game."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication

from hexwright.engine.authoring import ruleset_files
from hexwright.engine.checks import validate
from hexwright.schema.base.data import freeze, thaw
from hexwright.schema.base.problems import FileError, errors_in
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario
from support.battle import Battle, position, supply_dice
from support.panels import click_item, pick, skirmish, write_skirmish
from support.variants import HERE, NEXT
from support.window import button, fill, press, words
from support.workbench import Workbench, named, through_menus, titles, typing

BIG_TANKS = "kind: variant\nid: big-tanks\nname: Big <b>tanks\nrules:\n  units: {armor: {figures: 5}}\n"


def uses(editor):
    return [(use.id, use.enabled, thaw(use.settings)) for use in editor.scenario.variants]


def test_attrition_is_switched_on_and_set_and_the_forces_panel_follows(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.tick("Attrition victory")
    assert "Units are worth points" in state.said
    fill(state.field("parameters", "armor"), "4")
    assert uses(editor) == [("attrition", True, {"armor": 4})]
    # Axis: 2 infantry, 2 armor to come and a medal: 2 + 8 + 1. Allies: 1 + 4.
    assert "Allies: a total of 5; wins at once on 7 points." in state.said
    editor.keys("F3")
    forces = editor.dock("forces")
    assert "Needs 7 points to win. Own total 5." in words(forces)
    editor.focus_map()
    editor.keys("2")
    editor.click("F7")
    editor.settle()
    assert "Needs 7 points to win. Own total 9." in words(forces)
    assert "Needs 6 points to win. Own total 11." in words(forces)

    editor.keys("Ctrl+Z", "F3")
    state.tick("Attrition victory")
    assert uses(editor) == [("attrition", False, {"armor": 4})]
    editor.keys("Ctrl+Z", "Ctrl+Z")
    assert uses(editor) == [("attrition", True, {})]
    state.tick("Attrition victory")
    assert editor.scenario == skirmish()


def test_clashes_are_told_and_the_order_decides(open_window, home):
    (home / "variants").mkdir()
    (home / "variants" / "big-tanks.yaml").write_text(BIG_TANKS)
    (home / "variants" / "broken.yaml").write_text("kind: variant\nrules: [")
    (home / "variants" / "naval.yaml").write_text(
        "kind: variant\nid: naval\nname: Naval\napplies_to: [ships]"
    )
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Variants", "Naval")
    assert "If it were switched on:\nThe variant “naval” is for ships" in state.said
    state.turn_to("Variants", "broken")
    assert "broken.yaml, line" in state.said
    assert not editor.document.modified

    state.tick("Big <b>tanks")
    QGuiApplication.clipboard().setText("no variant")
    assert "holds no variant" in state.menu("Add", "From the clipboard", answers=["OK"])[0]
    QGuiApplication.clipboard().setText(BIG_TANKS.replace("Big <b>", "Huge ").replace("5", "6"))
    state.menu("Add", "From the clipboard")
    assert "both change units / armor / figures. Huge tanks comes later, and wins." in state.said
    assert editor.document.rules.units["armor"].figures == 6
    state.press("Up")
    assert titles(state.list("variants"))[:2] == ["Huge tanks", "Big <b>tanks"]
    assert editor.document.rules.units["armor"].figures == 5


def test_an_embedded_variant_is_edited_like_the_scenarios_own_rules(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.tick("Night attack")
    state.turn_to("Counters", "Visibility")
    assert not state.field("start").isEnabled()
    state.press("Embed the variant to edit it")
    assert "The parameter $start sets this, now to 1." in state.said
    fill(state.field("max"), "5")
    counter = editor.scenario.variants[0].embedded.rules["counters"]["visibility"]
    assert (counter["max"], counter["start"], state.rules) == (5, "$start", {})
    assert editor.document.rules.counters["visibility"].highest == 5
    editor.keys("Ctrl+Z", "Ctrl+Z")
    assert uses(editor) == [("night", True, {})] and not editor.scenario.variants[0].embedded
    assert "It belongs to the variant Night attack." in state.said


def test_own_rules_become_a_file_that_other_scenarios_list(open_window, home):
    scenario = replace(skirmish(), rules=freeze({"units": {"armor": {"move": 5}}}))
    editor = open_window(scenario)
    state = Workbench(editor)
    with editor.answering(typing("Fast tanks"), home / "variants" / "fast-tanks.yaml", "Use the File"):
        editor.run("rules.save-variant")
    assert (state.rules, uses(editor)) == ({}, [("fast-tanks", True, {})])
    assert editor.document.rules == rules_for(scenario)
    assert "Fast tanks" in [each.name for each in library.listings("variant")]
    assert validate(editor.scenario) == validate(scenario)


def test_save_as_keeps_the_paths_of_rules_files_working(open_window, tmp_path):
    (tmp_path / "big.yaml").write_text(BIG_TANKS)
    (tmp_path / "mine.yaml").write_text(
        "kind: ruleset\nid: mine\nname: Mine\nextends: card-battles\nrules: {units: {armor: {move: 7}}}"
    )
    (elsewhere := tmp_path / "deep" / "er").mkdir(parents=True)
    editor = open_window(write_skirmish(tmp_path))
    state = Workbench(editor)
    asked = state.menu("Add", "From a file…", answers=[tmp_path / "mine.yaml", "OK"])
    assert "This is a ruleset, not a variant." in asked[1]
    state.menu("Add", "From a file…", answers=[tmp_path / "big.yaml"])
    state.turn_to("Ruleset and victory")
    state.press("From a file…", tmp_path / "mine.yaml")
    with editor.answering(elsewhere / "copy.yaml"):
        editor.run("save-as")
    saved = open_scenario(elsewhere / "copy.yaml").scenario
    assert (saved.ruleset, saved.variants[0].use) == ("../../mine.yaml", "../../big.yaml")
    armor = rules_for(saved).units["armor"]
    assert (armor.figures, armor.move, editor.document.modified) == (5, 7, False)
    editor.keys("Ctrl+Z")
    armor = editor.document.rules.units["armor"]
    assert (armor.figures, armor.move) == (5, 3)


def test_victory_by_formula_is_chosen_checked_and_found_from_the_problems(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Ruleset and victory")
    pick(state.field("victory", "use"), "Victory by formula")
    fill(state.line("victory", "wins"), "enemy.unitz < 2")
    editor.keys("F3")
    editor.settle()
    problems = editor.dock("problems")
    click_item(named(problems, "Problems"), 0)
    assert "A side has no “unitz”. Did you mean “units”?" in state.said
    fill(state.line("victory", "wins"), "enemy.units < 2")
    assert state.rules == {"victory": {"use": "formula", "with": {"wins": "enemy.units < 2"}}}
    assert "A side wins at once if the enemy has fewer than 2 units." in state.said
    pick(state.field("victory", "use"), "Medals")
    assert state.rules == {}


def test_the_list_opens_on_a_variant_that_applies_and_is_searched(open_window):
    editor = open_window(replace(skirmish(), ruleset="squad-battles"))
    state = Workbench(editor)
    listed = titles(state.list("variants"))
    assert state.list("variants").currentRow() == 0 and "does not apply" not in state.said
    assert listed.index("Night attack") < listed.index("Blitz")
    fill(named(state.widget, "Search the variants"), "attrition")
    assert state.list("variants").currentItem().text() == "Attrition victory"
    assert "Blitz" not in titles(state.list("variants"))


def test_a_parameter_is_declared_used_and_removed(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.menu("Add", "A new one of my own…", answers=[typing("Keen")])
    state.press("Add a parameter…", typing("Extra dice"))
    fill(state.field("declared-extra_dice", "default"), "2")
    state.turn_to("Modifiers")
    state.press("New modifier…", typing("Keen"))
    state.insert(["by"], "A parameter", "Extra dice")
    state.turn_to("Units", "Armor")
    through_menus(button(state.field("figures").parentWidget(), "$"), "Extra dice")
    state.turn_to("Variants")
    fill(state.field("parameters", "extra_dice"), "5")
    rules = editor.document.rules
    assert (rules.modifiers["keen"].by, rules.units["armor"].figures) == ("5", 5)
    press(state.field("declared-extra_dice").parentWidget(), "Remove")
    assert editor.document.rules == rules and not editor.scenario.variants[0].embedded.parameters


def test_examples_are_played_renamed_and_deleted(open_window):
    units = [{"at": "C3", "side": "allies", "type": "armor"}, {"at": "C7", "side": "axis", "type": "armor"}]
    examples = [{"name": f"Has {n}", "units": units, "expect": [f"C3.unit.figures == {n}"]} for n in (5, 3)]
    variant = {
        "id": "big",
        "name": "Big",
        "rules": {"units": {"armor": {"figures": 5}}},
        "examples": examples,
    }
    editor = open_window(set_at(skirmish(), ("variants",), [{"embedded": variant}]))
    state = Workbench(editor)
    assert "Its examples: 1 of 2 pass" in state.said
    assert titles(state.list("examples")) == ["Passes: Has 5", "Fails: Has 3"]
    state.press("Rename…", typing("Five tanks"))
    click_item(state.list("examples"), 1)
    state.press("Delete")
    editor.settle()
    assert titles(state.list("examples")) == ["Passes: Five tanks"]


def test_a_ruleset_is_made_from_a_copy_and_changed_in_its_file(open_window, tmp_path):
    scenario = replace(skirmish(), rules=freeze({"units": {"armor": {"move": 5}}}))
    editor = open_window(scenario)
    state, path = Workbench(editor), tmp_path / "mine.yaml"
    state.turn_to("Ruleset and victory")
    state.menu("New ruleset", "From a copy of these rules…", answers=[typing("Mine"), path])
    assert (state.rules, editor.document.rules) == ({}, rules_for(scenario))
    path.write_text(f"# My note.\n{path.read_text('utf-8')}", "utf-8")
    state.turn_to("Units", "Armor")
    fill(state.field("figures"), "6")
    state.turn_to("Cards", "Barrage")
    state.press("Delete", "Delete")
    state.turn_to("Ruleset and victory")
    state.press("Move my changes into the ruleset")
    other = rules_for(replace(skirmish(), ruleset=str(path)))
    assert (other.units["armor"].move, other.units["armor"].figures, "barrage" in other.cards) == (
        5,
        6,
        False,
    )
    assert state.rules == {} and path.read_text("utf-8").startswith("# My note.")


def test_a_ruleset_from_nothing_can_be_played(tmp_path):
    scenario = ruleset_files.create(
        position({HERE: "infantry"}, {NEXT: "infantry"}), "New", tmp_path / "new.yaml", "nothing"
    )
    battle = Battle(scenario=scenario).play("advance", HERE).to_battle()
    battle.do(supply_dice("hit", "blank", "hit")).choose("battle", NEXT)
    assert battle.figures(NEXT) == 2 and not errors_in(validate(scenario))


def test_a_ruleset_built_on_another_keeps_its_variants(tmp_path):
    before = switch_on(replace(skirmish(), rules=freeze({"units": {"armor": {"move": 5}}})), "combat-cards")
    after = ruleset_files.create(before, "Mine", tmp_path / "mine.yaml", "extension")
    assert (rules_for(after), validate(after), after.rules) == (rules_for(before), validate(before), {})
    with pytest.raises(FileError, match="built on this file"):
        ruleset_files.create(after, "Mine", tmp_path / "mine.yaml", "extension")
