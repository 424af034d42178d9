"""Triggers, modifiers, counters, tables and choices, from menus and as YAML."""

import json
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QTreeWidget

from hexwright.editor.modes.rules.completions import Completions
from hexwright.editor.modes.rules.probing import reading_at
from hexwright.engine.language.formulas.english import plainly
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import freeze, thaw
from hexwright.schema.opening import open_scenario
from support.panels import fields, pick, skirmish, write_skirmish
from support.variants import HERE, NEXT, TWO_OFF, Trial
from support.window import button, fill, press, type_text
from support.workbench import Referee, Workbench, named, offered, through_menus, titles, typing


def with_rules(**rules):
    return replace(skirmish(), rules=freeze(rules))


def test_a_trigger_built_from_menus_fires_in_a_staged_game(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Triggers")
    state.press("New trigger…", typing("Mines"))
    pick(state.field("when"), "A unit ends a move, advance or retreat, or arrives")
    pick(state.field("zone"), "The road")
    state.insert(["if"], "The moving unit", "Class", "Armor")
    state.insert(["if"], "The round", "is at least…")
    editor.type("8")
    state.menu("Add an effect", "Harm, heal and reinforce", "Roll battle dice")
    editor.type("2")
    state.menu("Add an effect", "Score and turns", "Add to the score")
    state.insert(["effect-2", "for"], "The moving unit's opponent")
    assert state.rules["triggers"]["mines"] == {
        "name": "Mines",
        "when": "unit-enters",
        "zone": "road",
        "if": "unit.class == armor and round >= 8",
        "do": [{"strike": 2}, {"score": 1, "for": "enemy"}],
    }
    assert "is armor and it is round 8 or later" in state.field("sentence").text()

    referee = Referee(editor)
    referee.move("D7", "G2")
    referee.set("Round", 8)
    referee.press("grenade", "star")
    referee.hand("Allies", "Hold only", "Armor Assault")
    editor.focus_map()
    editor.keys("1")
    editor.click("G1")
    assert (referee.units["G1"], referee.game.scores) == (2, [0, 1])
    assert "Mines:" in referee.log and "Referee: it is now round 8" in referee.log


def test_a_new_modifier_works_at_once_and_an_empty_trigger_says_what_it_lacks(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Modifiers")
    state.press("New modifier…", typing("Keen"))
    assert "The attacker rolls 1 more die." in state.said
    assert not fields(state.widget, "sees_through")
    fill(state.line("by"), "+2")
    assert "The attacker rolls 2 more dice." in state.said
    pick(state.field("changes"), "How far a unit sees")
    assert fields(state.widget, "sees_through")
    state.turn_to("Triggers")
    state.press("New trigger…", typing("Mines"))
    assert "Mines does nothing yet. Add an effect." in state.said


def test_the_first_house_rule_by_the_manuals_clicks(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Modifiers")
    state.press("New modifier…", typing("Desperate"))
    state.insert(["if"], "The attacker", "Figures", "is exactly…")
    assert "If the attacker has exactly 1 figure, it rolls 1 more die." in state.said
    state.turn_to("Triggers")
    state.press("New trigger…", typing("Heroes"))
    pick(state.field("when"), "A unit is eliminated")
    state.insert(["if"], "The attacker", "Figures", "is exactly…")
    state.menu("Add an effect", "Score and turns", "Add to the score")
    state.insert(["effect-1", "for"], "The attacker: its side")
    battle = Trial(
        {HERE: "infantry 1/4"}, {NEXT: "infantry 1", TWO_OFF: "armor"}, rules=json.dumps(thaw(state.rules))
    )
    battle.play().attack(HERE, NEXT, "grenade")
    assert (battle.rolled, battle.scores) == ([4], (2, 0))


def test_an_effect_shows_only_its_verbs_keys_and_each_fault_under_its_field(open_window):
    editor = open_window(
        with_rules(triggers={"t": {"when": "turn-ends", "do": [{"score": 1}, {"say": "Hi"}]}})
    )
    state = Workbench(editor)
    state.turn_to("Triggers")
    first = state.field("effect-1")
    assert [key for key in ("score", "for", "on", "by", "if", "say") if fields(first, key)] == [
        "score",
        "for",
    ]
    assert offered(button(state.widget, "Add an effect"), "Markers and counters") == []

    through_menus(button(first.parentWidget(), "⋯"), "Only if…")
    editor.type("ene")
    popup = QApplication.activePopupWidget()
    type_text(popup, "\n")
    editor.type(".sco")
    type_text(popup, "\n")
    editor.type(" > rond")
    popup.hide()
    assert "Unknown name “rond”. Did you mean “round”?" in state.said
    fill(state.line("effect-1", "score"), "")
    fill(state.line("effect-1", "score"), "-2")
    through_menus(button(first.parentWidget(), "⋯"), "Move down")
    assert state.rules["triggers"]["t"]["do"] == [{"say": "Hi"}, {"score": -2, "if": "enemy.score > rond"}]
    press(state.field("effect-2").parentWidget(), "Remove")
    assert "rond" not in state.said


def test_a_table_shows_its_chances_and_its_gaps(open_window):
    editor = open_window(skirmish())
    state = Workbench(editor)
    state.turn_to("Counters")
    state.press("New counter…", typing("Fuel left"))
    pick(state.field("per"), "For each side")
    assert "In formulas it is side.fuel_left" in state.said
    state.turn_to("Tables")
    state.press("New table…", typing("Supply"))
    fill(state.field("dice"), "2")
    state.press("Add a row")
    editor.type("2-7")
    state.menu("Add an effect", "Markers and counters", "Add to a counter")

    def rows():
        tree = state.field("rows").findChild(QTreeWidget)
        items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
        return [(item.text(0), tree.itemWidget(item, 1).text(), item.text(2)) for item in items]

    # 21 of the 36 throws of two dice are 7 or less.
    assert rows()[0] == ("2-7", "58.3%", "add 1 to the side's Fuel left")
    assert rows()[1] == ("8-12", "41.7%", "No row covers this. Double-click to add one.")
    assert "no row covers a roll of 8, 9, 10, 11, 12" in state.said
    state.press("Add a row")
    assert rows()[1:] == [("8-12", "41.7%", "nothing happens")]
    assert "no row covers" not in state.said

    state.turn_to("Choices")
    state.press("New choice…", typing("Forage"))
    state.press("Add an answer")
    editor.type("Go")
    state.menu("Add an effect", "Dice and cards", "Roll on a table")
    assert state.rules["choices"]["forage"]["options"] == [{"name": "Go", "do": [{"roll_on": "supply"}]}]


def test_yaml_takes_effect_as_typed_and_broken_text_survives_a_save(open_window, tmp_path):
    path = write_skirmish(tmp_path)
    editor = open_window(path)
    state = Workbench(editor)
    state.turn_to("As YAML")
    box = state.field("yaml")
    fill(box, "modifiers:\nhill:\nif: unit.hight > 0\nby: 1")
    good = {"modifiers": {"hill": {"if": "unit.hight > 0", "by": 1}}}
    assert (state.rules, editor.document.history.count()) == (good, 1)
    editor.settle()
    assert list(box.marked) == [3] and "Did you mean “height”?" in titles(state.list("faults"))[0]

    box.insertPlainText("\nunits: {a: [")
    broken = box.toPlainText()
    assert state.rules == good and "cannot be read yet" in state.said
    editor.keys("Ctrl+S", "Ctrl+W")
    assert open_scenario(path).scenario.rules == freeze(good)
    editor.window.files.open(path)
    Workbench(editor)
    assert box.toPlainText() == broken
    state.press("Discard this text")
    assert (editor.scenario.unenforced, state.rules) == ((), good)
    assert "units" not in box.toPlainText()


def test_the_rules_in_force_are_searched_and_mark_what_differs(open_window):
    editor = open_window(with_rules(units={"armor": {"figures": 5, "name": "<i>Panzer"}}))
    state = Workbench(editor)
    editor.keys("Ctrl+F")
    editor.settle()
    text = named(state.widget, "The rules in force").toPlainText
    editor.type("sandbags")
    assert "Sandbags:" in text() and "Panzer" not in text()
    fill(named(state.widget, "Search the rules"), "")
    state.press("Only what differs from the ruleset")
    assert "<i>Panzer: 5 figures" in text() and "From Scenario rules. Before: 3 figures" in text()
    assert "Sandbags" not in text()


def leaves(phrases):
    for phrase in phrases:
        yield from leaves(phrase.more) if phrase.more else [phrase.text]


@pytest.mark.parametrize(
    ("path", "offered", "withheld"),
    [
        (("triggers", "a", "if"), "showing(flag) >= 1", "rolled >= 1"),
        (("triggers", "b", "if"), 'card == "dig-in"', "unit.moved"),
        (("triggers", "a", "do", 0, "on"), "target", "enemy"),
        (("modifiers", "m", "by"), "unit.ammo", "roll(1)"),
    ],
)
def test_the_menus_offer_only_what_the_rule_can_say(path, offered, withheld):
    scenario = with_rules(
        counters={"ammo": {"per": "unit"}},
        triggers={"a": {"when": "attack-rolled", "do": [{"damage": 1}]}, "b": {"when": "card-played"}},
        modifiers={"m": {"by": 1}},
    )
    texts = list(leaves(Completions(reading_at(scenario, ("rules", *path))).phrases()))
    assert offered in texts and withheld not in texts
    rule = scenario.rules[path[0]][path[1]]
    tries = {
        f"r{n}": {**rule, **({"do": [{"damage": 1, "on": text}]} if "do" in path else {path[2]: text})}
        for n, text in enumerate(texts)
    }
    assert assemble(with_rules(counters=scenario.rules["counters"], **{path[0]: tries})).faults == []


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("unit.figures < 2", "the unit has fewer than 2 figures"),
        ("side.cards == 1", "the side has exactly 1 card in hand"),
        ("unit.class == armor and not unit.moved", "the unit is armor and has not moved"),
        ("target.terrain in [forest, town]", "the target is in a forest or town hex"),
        ("unit.badge != special-forces", "the unit does not have the Special forces badge"),
        ("(round-1) % 2 == 0", "it is round 1, 3, 5 and so on"),
        (
            "not (on(unit, hill) or distance > 1)",
            "the unit is not in a hill hex and the range is at most 1",
        ),
        ("2 * (enemy.score - 1)", "2 × (the enemy's score − 1)"),
        ("count(other.side == enemy)", "the number of enemy units"),
        ("round >", "“round >”"),
    ],
)
def test_formulas_in_words(formula, words):
    assert plainly(formula) == words
