"""Switching, setting, embedding and sharing variants, and choosing the parts of the game."""

from dataclasses import replace

from PySide6.QtGui import QGuiApplication

from hexwright.engine.checks import validate
from hexwright.schema import library
from hexwright.schema.data import freeze, thaw
from hexwright.schema.opening import open_scenario
from hexwright.schema.rulebook import rules_for
from support.panels import click_item, pick, skirmish, write_skirmish
from support.window import fill, words
from support.workbench import Workbench, named, titles, typing

BIG_TANKS = "kind: variant\nid: big-tanks\nname: Big <b>tanks\nrules:\n  units: {armor: {figures: 5}}\n"


def uses(editor):
    return [(use.id, use.enabled, thaw(use.settings)) for use in editor.scenario.variants]


def test_attrition_is_switched_on_and_set_and_the_forces_panel_follows(open_window):
    editor = open_window(skirmish())
    bench = Workbench(editor)
    bench.tick("Attrition victory")
    assert "Units are worth points" in bench.said
    fill(bench.field("parameters", "armor"), "4")
    assert uses(editor) == [("attrition", True, {"armor": 4})]
    # Axis: 2 infantry, 2 armor to come and a medal: 2 + 8 + 1. Allies: 1 + 4.
    assert "Allies: a total of 5; wins at once on 7 points." in bench.said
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
    bench.tick("Attrition victory")
    assert uses(editor) == [("attrition", False, {"armor": 4})]
    editor.keys("Ctrl+Z", "Ctrl+Z")
    assert uses(editor) == [("attrition", True, {})]
    bench.tick("Attrition victory")
    assert editor.scenario == skirmish()


def test_clashes_are_told_and_the_order_decides(open_window, home):
    (home / "variants").mkdir()
    (home / "variants" / "big-tanks.yaml").write_text(BIG_TANKS)
    (home / "variants" / "broken.yaml").write_text("kind: variant\nrules: [")
    (home / "variants" / "naval.yaml").write_text(
        "kind: variant\nid: naval\nname: Naval\napplies_to: [ships]"
    )
    editor = open_window(skirmish())
    bench = Workbench(editor)
    bench.turn_to("Variants", "Naval")
    assert "If it were switched on:\nThe variant “naval” is for ships" in bench.said
    bench.turn_to("Variants", "broken")
    assert "broken.yaml, line" in bench.said
    assert not editor.document.modified

    bench.tick("Big <b>tanks")
    QGuiApplication.clipboard().setText("no variant")
    assert "holds no variant" in bench.menu("Add", "From the clipboard", answers=["OK"])[0]
    QGuiApplication.clipboard().setText(BIG_TANKS.replace("Big <b>", "Huge ").replace("5", "6"))
    bench.menu("Add", "From the clipboard")
    assert "both change units / armor / figures. Huge tanks comes later, and wins." in bench.said
    assert editor.document.rules.units["armor"].figures == 6
    bench.press("Up")
    assert titles(bench.list("variants"))[:2] == ["Huge tanks", "Big <b>tanks"]
    assert editor.document.rules.units["armor"].figures == 5


def test_an_embedded_variant_is_edited_like_the_scenarios_own_rules(open_window):
    editor = open_window(skirmish())
    bench = Workbench(editor)
    bench.tick("Night attack")
    bench.turn_to("Counters", "Visibility")
    assert not bench.field("start").isEnabled()
    bench.press("Embed the variant to edit it")
    assert "The parameter $start sets this, now to 1." in bench.said
    fill(bench.field("max"), "5")
    counter = editor.scenario.variants[0].embedded.rules["counters"]["visibility"]
    assert (counter["max"], counter["start"], bench.rules) == (5, "$start", {})
    assert editor.document.rules.counters["visibility"].highest == 5
    editor.keys("Ctrl+Z", "Ctrl+Z")
    assert uses(editor) == [("night", True, {})] and not editor.scenario.variants[0].embedded
    assert "It belongs to the variant Night attack." in bench.said


def test_own_rules_become_a_file_that_other_scenarios_list(open_window, home):
    scenario = replace(skirmish(), rules=freeze({"units": {"armor": {"move": 5}}}))
    editor = open_window(scenario)
    bench = Workbench(editor)
    with editor.answering(typing("Fast tanks"), home / "variants" / "fast-tanks.yaml", "Use the File"):
        editor.run("rules.save-variant")
    assert (bench.rules, uses(editor)) == ({}, [("fast-tanks", True, {})])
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
    bench = Workbench(editor)
    asked = bench.menu("Add", "From a file…", answers=[tmp_path / "mine.yaml", "OK"])
    assert "This is a ruleset, not a variant." in asked[1]
    bench.menu("Add", "From a file…", answers=[tmp_path / "big.yaml"])
    bench.turn_to("Ruleset and victory")
    bench.press("From a file…", tmp_path / "mine.yaml")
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
    bench = Workbench(editor)
    bench.turn_to("Ruleset and victory")
    pick(bench.field("victory", "use"), "Victory by formula")
    fill(bench.line("victory", "wins"), "enemy.unitz < 2")
    editor.keys("F3")
    editor.settle()
    problems = editor.dock("problems")
    click_item(named(problems, "Problems"), 0)
    assert "A side has no “unitz”. Did you mean “units”?" in bench.said
    fill(bench.line("victory", "wins"), "enemy.units < 2")
    assert bench.rules == {"victory": {"use": "formula", "with": {"wins": "enemy.units < 2"}}}
    assert "A side wins at once if the enemy has fewer than 2 units." in bench.said
    pick(bench.field("victory", "use"), "Medals")
    assert bench.rules == {}
