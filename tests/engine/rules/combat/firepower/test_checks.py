"""What validation finds in a squad battle, and how its pieces are described."""

import pytest

from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.checks import validate
from hexwright.engine.text import describe
from hexwright.engine.text.describe_squads import describe_abilities, describe_strategy
from hexwright.schema.base.records import fields_of, read_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import apply_fix
from hexwright.schema.model.squads import Abilities
from hexwright.schema.opening import open_scenario
from support.squads import position

MEDALS = [{"at": "G5"}]
ZONES = [{"id": "yard", "hexes": "A5"}]
RULES = rules_for(position())


def group(*units, name="one", **more):
    return {"id": name, "side": "allies", "arrives": "deploy", "zone": "yard", "units": list(units), **more}


def token(**more):
    return {"tokens": [{"badge": "wittmann", "side": "allies", "deck": "blitz", **more}]}


CASES = {
    "over-full": ({"allies": ["A5 squad mortar+machine-gun+regular"]}, "error", "over-full", "5 slots"),
    "over-full in a group": (
        {"reinforcements": [group({"type": "squad", "squad": {"figures": ["elite"] * 5}})]},
        "error",
        "over-full",
        "5 slots",
    ),
    "over-full on a card": (
        {"rules": {"strategy": {"gun-group": {"brings": [{"type": "squad", "figures": ["mortar"] * 3}]}}}},
        "error",
        "over-full",
        "Gun Group",
    ),
    "specialized crew": ({"allies": ["A5 mortar-squad medic"]}, "error", "specialized-heavy-weapon", "Medic"),
    "two specializations": (
        {"allies": ["A5 squad medic @engineer"]},
        "error",
        "two-specializations",
        "Engineer",
    ),
    "four units": ({"allies": ["A5 squad"] * 4}, "error", "stacked", "3 units"),
    "three vehicles": ({"allies": ["A5 truck"] * 3}, "error", "stacked", "2 vehicles"),
    "no seat": ({"allies": ["A5 half-track", *["A5 squad aboard"] * 2]}, "error", "no-transport", "room"),
    "misspelt figure": ({"allies": ["A5 squad oficer+regular"]}, "error", "unknown-name", "“officer”"),
    "small zone": ({"reinforcements": [group(*["squad"] * 4)]}, "warning", "zone-too-small", "room for 3"),
    "small zone for tanks": (
        {"reinforcements": [group(*["tiger"] * 3)]},
        "warning",
        "zone-too-small",
        "3 vehicles",
    ),
    "shared zone": (
        {"reinforcements": [group("squad", "squad"), group("squad", "squad", name="two")]},
        "warning",
        "zone-too-small",
        "4 units",
    ),
    "no entry": (
        {"reinforcements": [group("squad", zone=None, arrives="turn")]},
        "warning",
        "no-entry",
        "no entry",
    ),
    "closed entry": (
        {"reinforcements": [group("tiger")], "ground": {"A5": "town"}},
        "error",
        "no-entry",
        "Tiger",
    ),
    "hero's badge": (token(badge="witman"), "error", "unknown-name", "“wittmann”"),
    "hero's deck": (token(deck="blits"), "error", "unknown-name", "“blitz”"),
    "hero's group": (token(group="gone"), "error", "unknown-name", "“gone”"),
    "hero with no tank": (token(who=["tiger"]), "error", "no-bearer", "Wittmann"),
    "side's deck": ({"hq": ({"decks": ["artilery"]}, {})}, "error", "unknown-name", "“artillery”"),
    "deck's card": (
        {"rules": {"decks": {"blitz": {"cards": ["wingmen"]}}}},
        "error",
        "unknown-name",
        "“wingman”",
    ),
    "aid post nowhere": ({"hq": ({"operations": ["aid-post"]}, {})}, "error", "no-zone", "Aid Post"),
    "no stats": (
        {"allies": ["A5 horse"], "rules": {"units": {"horse": {"move": 5}}}},
        "error",
        "no-stats",
        "Horse",
    ),
    "no objectives": ({"medals": []}, "warning", "no-objectives", "draw"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_fault_is_found_once(name):
    draft, severity, code, words = CASES[name]
    scenario = position(**{"medals": MEDALS, "zones": ZONES, **draft})
    (problem,) = validate(scenario)
    assert (problem.severity, problem.code) == (severity, code)
    assert words in problem.message
    assert (
        not problem.fix
        or not validate(apply_fix(scenario, problem.fix))
        or code == "no-transport"
        or "hero" in name
    )


def test_full_stacks_with_riders_and_three_trenches_are_sound():
    allies = ["A5 squad aboard", "A5 truck", "A5 squad aboard", "A5 sherman", "A5 squad"]
    assert validate(position(allies, ground={"A5": "entrenchment " * 3}, medals=MEDALS)) == []


@pytest.mark.parametrize("name", ["villers-bocage", "mill-lane"])
def test_the_bundled_battles_are_sound_and_all_their_rules_have_words(name):
    scenario = open_scenario(name).scenario
    assert validate(scenario) == []
    assert all(len(line.text) > 8 and "{" not in line.text for line in rules_in_force(scenario))


def test_descriptions():
    assert describe.describe_unit(RULES.units["firefly"]) == (
        "armor 4; 6 MP; range 5, firepower 6 against squads; range 6, firepower 10 against vehicles; "
        "tank and penetration"
    )
    assert describe.describe_ground(RULES.terrain["forest"]) == (
        "blocks sight, 2 MP for squads and 3 for vehicles, cover 2"
    )
    assert describe_strategy(RULES, RULES.strategy["troop-shoot"]) == (
        "Contact on 3+, low drift: 6 dice of normal fire on one hex."
    )
    scenario = position(["A5 squad medic officer+regular+regular pinned"])
    assert "1 × officer and 2 × regular; Medic; pinned" in describe.describe_hex(
        scenario, RULES, scenario.units[0].at
    )


def test_every_ability_has_words():
    for key, field in fields_of(Abilities).items():
        value = True if field.default is False else ["wire"] if field.default == () else 1
        assert describe_abilities(read_record(Abilities, {key: value}))
