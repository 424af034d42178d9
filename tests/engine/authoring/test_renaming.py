"""A side's or zone's new id reaches the house rules."""

from dataclasses import replace

import pytest

from hexwright.engine.authoring.renaming import rename
from hexwright.engine.checks import validate
from hexwright.schema.base.data import freeze, thaw
from hexwright.schema.base.records import write_record
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.opening import open_scenario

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
