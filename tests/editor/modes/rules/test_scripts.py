"""Scripts, markers, cards and decks, written by clicks alone and then played."""

from dataclasses import replace

import pytest

from hexwright.editor.modes.rules import verbs
from hexwright.editor.modes.rules.completions import insertion_point
from hexwright.editor.modes.rules.controller import LayeredRules
from hexwright.editor.modes.rules.script_view import with_copy
from hexwright.engine.checks import validate
from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import errors_in
from hexwright.schema.base.records import read_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scripts import VERBS, Effect, stray_keys, verbs_of
from support.panels import fields, pick, skirmish
from support.variants import FAR, HERE, NEXT, THREE_OFF, TWO_OFF, Trial
from support.window import button, fill, press, wait_until, words
from support.workbench import Workbench, offered, through_menus, typing


def test_smoke_by_clicks_alone(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Markers")
    state.press("New marker…", typing("Smoke"))
    pick(state.field("per"), "A hex")
    pick(state.field("until"), "Its side's next turn starts")
    state.press("Blocks sight")
    state.press("Add a modifier")
    pick(state.field("modifier", "role"), "Either of the two")
    fill(state.line("modifier", "by"), "-1")
    state.turn_to("Triggers")
    state.press("New trigger…", typing("Lay smoke"))
    pick(state.field("when"), "A side has given its card's orders")
    pick(state.field("once"), "Per side")
    fill(state.field("times"), "2")
    state.menu("Add an effect", "Ask a player", "Have a player pick")
    pick(state.field("effect-1", "pick"), "A hex")
    among = ["effect-1", "among"]
    state.insert(among, "Anywhere on the map", "Some friendly unit…")
    state.insert(among, "Each unit in turn", "Is under orders", "yes")
    state.insert(among, "Each unit in turn", "Distance to", "Each hex in turn", "is at most…")
    editor.type("3")
    state.insert(among, "Each unit in turn", "Is in sight of", "Each hex in turn", "yes")
    press(state.field("effect-1"), "May decline")
    state.menu("Add an effect", "Markers and counters", "Put down a marker")
    state.insert(["effect-2", "at"], "The picked hex")
    near = "friends(other.ordered and distance(other, hex) <= 3 and sees(other, hex))"
    assert state.rules["triggers"]["lay-smoke"]["do"] == [
        {"pick": "hex", "among": near, "optional": True},
        {"mark": "smoke", "at": "picked"},
    ]
    editor.settle()
    assert not editor.document.problems

    battle = Trial({HERE: "infantry"}, {TWO_OFF: "infantry", THREE_OFF: "infantry"}, rules=state.rules)
    battle.play().finish("order").choose("pick", TWO_OFF)
    # Infantry has 2 dice at 2 hexes, and the smoke takes one.
    assert battle.attack(HERE, TWO_OFF).rolled == [1]

    state.turn_to("Markers")
    state.press("Rename…", typing("Thick fog"))
    assert state.rules["triggers"]["lay-smoke"]["do"][1] == {"mark": "thick-fog", "at": "picked"}


def test_a_new_card_by_clicks_alone(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Cards")
    before = state.field("preview").grab().toImage()
    state.press("New…", typing("Spearhead"))
    fill(state.line("effect-1", "order"), "2")
    state.insert(["effect-1", "among"], "Each unit in turn", "Class", "Armor")
    through_menus(button(state.field("effect-1"), "Add a term…"), "Extra dice…")
    editor.type("1")
    state.menu("Add an effect", "Score and turns", "Add to the score")
    through_menus(button(state.field("effect-2").parentWidget(), "⋯"), "Move up")
    order = {"order": 2, "among": "other.class == armor", "with": {"bonus": 1}}
    assert state.rules == {"cards": {"spearhead": {"name": "Spearhead", "do": [{"score": 1}, order]}}}
    assert state.field("preview").grab().toImage() != before
    assert not fields(state.widget, "sections")

    battle = Trial({HERE: "armor", FAR: "infantry"}, {NEXT: "infantry"}, rules=state.rules, hand="spearhead")
    battle.play("spearhead", HERE)
    assert battle.ordered == {HERE}
    assert (battle.attack(HERE, NEXT).rolled, battle.scores) == ([4], (1, 0))


def test_barrage_is_read_as_a_script_and_a_copy_is_changed(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Cards", "Barrage")
    asked = state.press("Read it as a script…", "Change a Copy…", typing("Big guns"))
    assert "Have a player pick" in asked[0] and "Roll battle dice" in asked[0]
    fill(state.line("effect-3", "strike"), "6")
    assert list(state.rules["cards"]) == ["big-guns"] and "effect" not in state.rules["cards"]["big-guns"]
    battle = Trial({HERE: "infantry"}, {FAR: "infantry"}, rules=state.rules, hand="big-guns")
    battle.dice("star star star star infantry infantry").play("big-guns").choose("target", FAR)
    assert battle.figures(FAR) == 2


def test_a_copy_of_the_minefield_brings_what_its_rules_need():
    scenario = replace(skirmish(), ruleset="card-battles-expanded")
    rules = with_copy(LayeredRules(scenario, None), "obstacles", "minefield", "trap", "Trap")
    after = replace(scenario, rules=freeze(rules))
    copy = rules_for(after).obstacles["trap"]
    assert copy.triggers and copy.hazard is None and not errors_in(validate(after))


def test_an_inherited_rule_of_a_unit_is_changed_or_switched_off(open_window):
    rule = {"when": "unit-attacks", "do": [{"say": "Fire!"}, {"damage": 1, "on": "target"}]}
    units = {"armor": {"triggers": {"shell": rule}}, "tiger": {"extends": "armor"}}
    editor = open_window(replace(skirmish(), rules=freeze({"units": units})))
    state = Workbench(editor)
    state.turn_to("Units", "Tiger")
    state.insert(["shell", "effect-2", "on"], "This unit")
    assert state.rules["units"]["tiger"]["triggers"] == {
        "shell": {"do": [{"say": "Fire!"}, {"damage": 1, "on": "unit"}]}
    }
    press(state.field("shell").parentWidget(), "Remove")
    rules = editor.document.rules
    assert [rules.units[each].triggers["shell"].enabled for each in ("armor", "tiger")] == [True, False]


def test_a_deck_its_cards_and_a_die_face(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Other decks")
    state.press("New deck…", typing("Favours"))
    fill(state.field("hand"), "1")
    state.press("New card in this deck…", typing("Grit"))
    pick(state.field("when"), "A unit is about to meet flags")
    change = offered(button(state.widget, "Add an effect"), "Change what is happening")
    assert "Add losses or flags" in change and "Roll dice again" not in change
    state.menu("Add an effect", "Change what is happening", "Add losses or flags")
    editor.type("-1")
    grit = {"name": "Grit", "deck": "favours", "when": "flags-rolled", "do": [{"adjust": -1}]}
    assert state.rules["cards"] == {"grit": grit}
    state.turn_to("Dice and deck")
    assert "Grit" not in words(state.widget)
    state.press("Edit Star")
    pick(state.field("look"), "Skull")
    pick(state.field("colour"), "Red")
    assert state.rules["faces"] == {"star": {"name": "Star", "look": "skull", "colour": "#a8322a"}}


def test_every_verb_is_in_the_menu_once_and_starts_as_an_effect_of_that_verb():
    assert sorted(verb for group in verbs.groups().values() for verb in group) == sorted(VERBS)
    for verb in VERBS:
        effect = read_record(Effect, verbs.starting_effect(verb, None, "something"))
        assert (verbs_of(effect), stray_keys(effect, verb), effect.extra) == ([verb], [], {})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("near(unit, enemy, 2|) >= 1", "near(unit, enemy, 2) >= 1|"),
        ("friends(|)", "friends(|)"),
        (
            "friends(near(other, enemy, 2|) > 0) and round > 1",
            "friends(near(other, enemy, 2) > 0|) and round > 1",
        ),
        ("round > 1 or | and held", "round > 1 or | and held"),
    ],
)
def test_a_phrase_never_lands_inside_another(typed, meant):
    assert insertion_point(typed.replace("|", ""), typed.index("|")) == meant.index("|")


def test_a_condition_that_can_never_be_true_is_flagged_under_its_field_and_nothing_is_clipped(open_window):
    armor = {"modifiers": {"keen": {"by": 1}}, "triggers": {"t": {"do": [{"pick": "unit"}]}}}
    state = Workbench(open_window(replace(skirmish(), rules=freeze({"units": {"armor": armor}}))))
    state.turn_to("Units", "Armor")
    for kind in ("Armor", "Infantry"):
        state.insert(["keen", "if"], "This unit", "Class", kind)
    state.editor.settle()
    assert "can never be true" in words(state.field("keen", "if").parentWidget())
    form = state.field("effect-1")
    wait_until(lambda: form.height() >= form.heightForWidth(form.width()))
