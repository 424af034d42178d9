"""A side's or zone's new id reaches the house rules."""

from dataclasses import replace

import pytest

from hexwright.engine.authoring.renaming import rename, rename_entry
from hexwright.engine.checks import validate
from hexwright.schema.base.data import freeze, thaw
from hexwright.schema.base.records import write_record
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.opening import open_scenario
from support.maps import SIDES

OWN = {
    "id": "own",
    "name": "Own",
    "parameters": {"where": {"type": "zone", "default": "town"}},
    "rules": {"triggers": {"v": {"when": "unit-enters", "zone": "$where", "side": "axis"}}},
}
DATA = {
    "sides": [{"id": "allies"}, {"id": "axis", "seat": "top"}],
    "units": [{"at": "A1", "side": "axis", "type": "armor"}, {"at": "A9", "side": "allies", "type": "armor"}],
    "zones": [{"id": "town", "at": "C3"}],
    "variants": [
        {"use": "air-observers", "with": {"who": "axis", "posted": "holds(axis, town) > 0"}},
        {"embedded": OWN},
    ],
    "rules": {
        "command": {"with": {"hand": "cards + axis"}},
        "triggers": {
            "t": {
                "when": "unit-enters",
                "zone": "town",
                "do": [{"score": 1, "for": "axis"}, {"say": "The axis has {axis.score}."}],
            }
        },
    },
}


def errors(scenario):
    return [problem.message for problem in validate(scenario) if problem.severity == "error"]


def test_a_side():
    after = rename(read_scenario(DATA), "side", 1, "Red Army")
    assert errors(after) == []
    assert after.variants[0].settings == freeze({"who": "red-army", "posted": "holds(red-army, town) > 0"})
    assert after.rules["triggers"]["t"]["do"][1]["say"] == "The axis has {red-army.score}."
    assert str(write_record(after)).count("axis") == 1


def test_a_zone():
    after = rename(read_scenario(DATA), "zone", 0, "2nd line")
    assert errors(after) == []
    assert "town" not in str(write_record(after))


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("zone", "on(unit, town) and In_Zone(unit, Town)", "on(unit, town) and In_Zone(unit, new)"),
        ("zone", "has('town', town) > 1 or unit.terrain = town", "has(new, town) > 1 or unit.terrain = town"),
        ("zone", "holds((side), town) + holds(side, town-2)", "holds((side), new) + holds(side, town-2)"),
        ("side", "axis.score-axis.losses > allies.axis", "new.score-new.losses > allies.axis"),
        ("side", "holds(axis, axis) > $axis", "holds(new, axis) > $axis"),
    ],
)
def test_only_the_name_changes_in_a_formula(kind, before, after):
    scenario = replace(read_scenario(DATA), rules=freeze({"modifiers": {"m": {"if": before}}}))
    assert thaw(rename(scenario, kind, int(kind == "side"), "new").rules)["modifiers"] == {"m": {"if": after}}


@pytest.mark.parametrize("name", ["aldermill-ridge", "mill-lane", "villers-bocage"])
def test_a_bundled_battle_survives_new_names(name):
    scenario = open_scenario(name).scenario
    for kind, things in (("side", scenario.sides), ("zone", scenario.zones)):
        for position in range(len(things)):
            scenario = rename(scenario, kind, position, f"{kind}{position}")
    assert errors(scenario) == []


def _with_effects(*effects, **rules):
    zones = [{"id": "town", "hexes": "A1"}, {"id": "old-mill", "hexes": "B1"}]
    return read_scenario(
        {"sides": SIDES, "zones": zones, "rules": {"scripts": {"s": {"do": list(effects)}}, **rules}}
    )


def _effects(scenario):
    return thaw(scenario.rules)["scripts"]["s"]["do"]


def test_a_zone_is_followed_wherever_it_stands_for_its_hexes():
    before = _with_effects(
        {"lay": "town", "at": "town", "if": "unit.terrain in [forest, town] and unit in town"},
        {"damage": 1, "for_each": "within(town, 1) - old-mill", "if": "on(unit, town)"},
        {"pick": "hex", "among": "town", "text": "{count(units_in(town))} are in town"},
    )
    assert _effects(rename(rename(before, "zone", 0, "caen"), "zone", 1, "farm")) == [
        {"lay": "town", "at": "caen", "if": "unit.terrain in [forest, town] and unit in caen"},
        {"damage": 1, "for_each": "within(caen, 1) - farm", "if": "on(unit, town)"},
        {"pick": "hex", "among": "caen", "text": "{count(units_in(caen))} are in town"},
    ]


def test_a_counter_and_a_marker_are_followed_into_formulas_and_paragraphs():
    before = _with_effects(
        {"change": "fuel", "if": "fuel > 0 and counter == fuel"},
        {"mark": "hill", "at": "marked(hill)", "if": "here.hill and on(here, hill)"},
        counters={"fuel": {}},
        markers={"hill": {"per": "hex"}},
        paragraphs={"p": {"covers": ["counters.fuel", "hill"]}},
    )
    after = rename_entry(rename_entry(before, "counters", "fuel", "oil"), "markers", "hill", "high-spot")
    assert _effects(after) == [
        {"change": "oil", "if": "oil > 0 and counter == oil"},
        {"mark": "high-spot", "at": "marked(high-spot)", "if": "here.high_spot and on(here, hill)"},
    ]
    assert [*after.rules["counters"], *after.rules["markers"]] == ["oil", "high-spot"]
    assert after.rules["paragraphs"]["p"]["covers"] == ("counters.oil", "high-spot")


def test_an_embedded_variants_examples_follow_its_cards_and_counters():
    def scenario(card, counter):
        example = {"hands": {"allies": [card]}, "do": [f"play {card}"], "expect": [f"{counter} == 1"]}
        variant = {"rules": {"cards": {card: {}}, "counters": {counter: {}}}, "examples": [example]}
        return read_scenario({"sides": SIDES, "variants": [{"embedded": variant}]})

    after = rename_entry(
        rename_entry(scenario("rush", "fuel"), "cards", "rush", "dash"), "counters", "fuel", "oil"
    )
    assert after == scenario("dash", "oil")
