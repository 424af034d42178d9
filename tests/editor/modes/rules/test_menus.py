"""What the menus offer and write, and the order of triggers."""

from dataclasses import replace

import pytest

from hexwright.editor.modes.rules.completions import Completions
from hexwright.editor.modes.rules.controller import LayeredRules
from hexwright.editor.modes.rules.probing import reading_at
from hexwright.editor.modes.rules.script_view import with_copy
from hexwright.engine.checks import validate
from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import errors_in
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import blank_scenario
from hexwright.schema.model.variants import Variant, VariantUse
from support.panels import pick, skirmish
from support.variants import HERE, NEXT, Trial
from support.window import button, fill, wait_until
from support.workbench import Workbench, named, titles, typing

ON_A_LAPTOP = 30
"""The lines of a menu that fit in 768 pixels, with some to spare."""


def menus(phrases):
    yield phrases
    for phrase in phrases:
        if phrase.more:
            yield from menus(phrase.more)


def menus_at(ruleset, *path):
    triggers = {"t": {"when": "dice-rolled", "do": [{"reroll": "dice"}, {"pick": "unit"}]}}
    scenario = replace(blank_scenario(ruleset=ruleset), rules=freeze({"triggers": triggers}))
    return list(menus(Completions(reading_at(scenario, ("rules", "triggers", "t", *path))).phrases()))


@pytest.mark.parametrize("ruleset", ["card-battles", "ancients", "squad-battles"])
def test_no_menu_says_a_thing_twice_and_that_of_a_unit_fits_on_the_screen(ruleset):
    found = menus_at(ruleset, "do", 1, "among")
    said = [[phrase.title for phrase in menu] for menu in found]
    assert [menu for menu in said if len(set(menu)) < len(menu)] == []
    assert "Picked" not in said[0] and "Class" in said[1] and len(said[1]) <= ON_A_LAPTOP


@pytest.mark.parametrize(("ruleset", "has_squads"), [("card-battles", False), ("squad-battles", True)])
def test_the_words_of_squad_battles_are_offered_only_there(ruleset, has_squads):
    found = menus_at(ruleset, "if") + menus_at(ruleset, "do", 0, "reroll")
    texts = {phrase.text for menu in found for phrase in menu}
    assert [text in texts for text in ("suppressive", "attack == op-fire", '"6"')] == [has_squads] * 3


def test_thick_armor_by_clicks(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Triggers")
    state.press("New trigger…", typing("Thick"))
    pick(state.field("when"), "A unit's dice are seen, before they count")
    state.menu("Add an effect", "Change what is happening", "Roll dice again")
    state.insert(["effect-1", "reroll"], "Those that show armor")
    state.insert(["effect-1", "reroll"], "Together with", "Those that show grenade")
    fill(state.field("effect-1", "as"), "again")
    state.menu("Add an effect", "Change what is happening", "Discard dice")
    state.insert(["effect-2", "drop_dice"], "The rerolled dice")
    state.insert(["effect-2", "drop_dice"], "Other than", "Those that show grenade")
    assert "then cancel the rerolled dice other than the grenades." in state.said

    battle = Trial({HERE: "infantry"}, {NEXT: "armor"}, rules=state.rules).play()
    battle.attack(HERE, NEXT, "armor grenade grenade grenade flag armor")
    # Of three hits, one is confirmed. The flag of the second roll drives nobody back.
    assert battle.figures(NEXT) == 2 and battle.asking != "retreat"


def test_a_card_picks_a_unit_and_what_follows_falls_on_it(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Cards")
    state.press("New…", typing("Crossfire"))
    state.insert(["effect-1", "order"], "All of them")
    state.menu("Add an effect", "Ask a player", "Have a player pick")
    assert state.field("effect-2", "pick").findText("Choose…") < 0
    state.insert(["effect-2", "among"], "Each unit in turn", "Units near it, of", "You", "is at least…")
    editor.type("2")
    state.menu("Add an effect", "Harm, heal and reinforce", "Take figures")
    assert state.rules["cards"]["crossfire"]["do"] == [
        {"order": 99},
        {"pick": "unit", "among": "near(other, side, 1) >= 2"},
        {"damage": 1, "on": "picked"},
    ]
    assert "pick a unit next to at least 2 friendly units" in state.said


@pytest.mark.parametrize("is_embedded", [False, True])
def test_triggers_are_reordered_and_then_fire_in_that_order(open_window, is_embedded):
    triggers = {name: {"when": "game-starts", "do": [{"say": name}]} for name in ("one", "two", "three")}
    rules = freeze({"triggers": triggers})
    variants = (VariantUse(embedded=Variant(id="mine", name="Mine", rules=rules)),)
    editor = open_window(replace(skirmish(), **{"variants": variants} if is_embedded else {"rules": rules}))
    state = Workbench(editor)
    state.turn_to("Triggers", "Three")
    if is_embedded:
        state.press("Edit the variant")
    assert not button(state.widget, "Down").isEnabled()
    state.press("Up")
    assert titles(state.list("entries")) == ["One", "Three", "Two"]
    assert list(editor.document.rules.triggers) == ["one", "three", "two"]
    assert Trial(scenario=editor.scenario).notes == ["one", "three", "two"]
    editor.keys("Ctrl+Z")
    assert titles(state.list("entries")) == ["One", "Two", "Three"]


def test_the_summary_can_pass_over_an_authors_words(open_window):
    rules = {"modifiers": {"keen": {"by": 1, "description": "Everybody tries harder."}}}
    state = Workbench(open_window(replace(skirmish(), rules=freeze(rules))))
    state.turn_to("Rules in force")
    text = named(state.widget, "The rules in force").toPlainText
    wait_until(lambda: "Everybody tries harder." in text())
    state.press("Generated sentences, in place of authors' own words")
    wait_until(lambda: "Keen: The attacker rolls 1 more die." in text())
    assert "tries harder" not in text()


def test_a_rulesets_examples_are_listed_and_played(open_window, tmp_path):
    units = "[{at: C5, side: allies, type: infantry}, {at: D5, side: axis, type: infantry}]"
    examples = "".join(
        f"  - {{name: {name}, units: {units}, expect: [C5.unit.figures == {figures}]}}\n"
        for name, figures in (("Four", 4), ("Five", 5))
    )
    path = tmp_path / "club.yaml"
    path.write_text(f"kind: ruleset\nid: club\nname: Club\nextends: card-battles\nexamples:\n{examples}")
    state = Workbench(open_window(replace(skirmish(), ruleset=str(path))))
    state.turn_to("Ruleset and victory")
    wait_until(lambda: "1 of 2 pass" in state.said)
    assert titles(state.list("examples")) == ["Passes: Four", "Fails: Five"]


def test_all_ground_with_a_hazard_can_be_copied():
    scenario = replace(skirmish(), ruleset="card-battles-expanded")
    rules, copied = rules_for(scenario), []
    for table in ("terrain", "obstacles", "paths"):
        for name in (name for name, kind in getattr(rules, table).items() if kind.hazard):
            copy = with_copy(LayeredRules(scenario, None), table, name, "copy", "Copy")
            assert not errors_in(validate(replace(scenario, rules=freeze(copy))))
            copied.append(name)
    assert "frozen-river" in copied


def test_rules_that_became_a_variant_for_an_example_can_still_be_changed(open_window):
    mine = Variant(id="house-rules", name="House rules", rules=freeze({"modifiers": {"keen": {"by": 1}}}))
    editor = open_window(replace(skirmish(), variants=(VariantUse(embedded=mine),)))
    state = Workbench(editor)
    state.turn_to("Modifiers")
    fill(state.line("by"), "2")
    assert editor.scenario.variants[0].embedded.rules["modifiers"]["keen"]["by"] == 2


def test_the_events_of_command_points_can_be_copied_in_and_changed(open_window):
    editor = open_window(replace(skirmish(), variants=(VariantUse(use="command-points"),)))
    state = Workbench(editor)
    state.turn_to("Scripts")
    state.press("Copy In the Command-Point Events")
    assert "Gain 4 points" in titles(state.list("entries"))
    assert state.rules["scripts"]["event-1-gain"]["do"] == [{"draw": 4}]
    assert errors_in(validate(editor.scenario)) == []
