"""Rules that a briefing gives in words. The briefings are our own, in the voice of the official ones."""

import json
from dataclasses import replace

import pytest

from hexwright.engine.authoring.m44 import export_m44
from hexwright.engine.checks import validate
from hexwright.schema.base.data import freeze
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import errors_in
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.board import flip
from hexwright.schema.edits.terrain import paint
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.formats.m44 import rereading
from hexwright.schema.formats.m44.amending import Amender
from hexwright.schema.formats.m44.cues import every_rule
from hexwright.schema.formats.m44.importing import import_m44, scenario_of
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.formats.m44.sentences import read
from hexwright.schema.model.scenario import Briefing
from hexwright.schema.opening import open_scenario, save_scenario
from support.battle import position
from support.m44 import briefed_m44, by_hex, write_m44

# Each line is a briefing, then the rules that it gives. A ? stands for a sentence that is not understood.
BRIEFINGS = """
Russian Command rules are in effect (Nations 2 - Red Army). > commissar
RUSSIAN COMMAND RULES ARE IN EFFECT FOR THE ALLIED PLAYER (see p. 3). > commissar
Red Army (RKKA) Command rules are in effect for the Soviet player. > commissar
<p><b>U.S. Marine Corps</b> Command rules are in&nbsp;effect (Nations 4).</p> > marines
Imperial Japanese Army rules are in effect (Nations 3).<br/>US Marines Command rule is in effect. > japanese marines
Imperial Japanese Army and US Marine Corps Command rules are in effect. > marines japanese
British Commonwealth Forces command rules are in effect (Nation 5 – BCF). > commonwealth
Italian Royal Army command rules are in effect for all Italian units (Nation 6). > italians
All Allied units are French Resistance (Nations 1). No badges are needed. > resistance
Every Allied unit is a French Resistance unit. > resistance
All Allied infantry units are Rangers (Troops 2 - Specialized Units). > special-forces:allies
All German tank units are elite (Troops 2). They have 4 figures. > elite-armor:axis
All the Axis player's infantry are Panzer Grenadiers. > special-forces:axis
All German infantry and armour units are elite units. > special-forces:axis elite-armor:axis
Blitz rules are in effect (Actions 15 - Blitz Rules). > blitz
Blitz Rules are in effect. The Axis may play Recon as Air Power. Allied tanks move only 2 hexes. > blitz
Special rule (Actions 15) applies. > blitz
The Allied player can call in Air Strikes (Actions 3 - Air Strikes and Blitz). > air-strikes:allies
The German player is capable of conducting air-strikes. > air-strikes:axis
Air Strike rules are in effect for the Russian player. > air-strikes:allies
Allied armor may only move two hexes. > slow-armor:allies
Because of the mud, all tank units move only 2 hexes. > slow-armor
British armour movement is limited to 2 hexes. > slow-armor:allies
North African Desert rules are in effect (Actions 9). > desert
North-Africa Desert Rules are in effect. > desert
Night Attack rules are in effect (Actions 19 - Night Attacks). > night
Night rules are in effect. > night
night combat rules apply > night
Night Attacks rules are in effect. (Actions 19) Use the visibility chart in reverse. > nightfall
Blitz and Night Attack rules are in effect. > blitz night
Blitz rules are in effect; Air rules are not in effect. > blitz
Blitz rules are in effect.Night Attack rules are in effect. > blitz night
The Air Power card is played as an Artillery Bombard. > air-power-as-artillery
The Soviet player must play the “Air Power” card as “Artillery Bombard”. > own-air-power-as-artillery:allies
The Axis player cannot play the Air Power card. He discards it and draws another. > air-power-barred:axis
The deck is not reshuffled, even after Their Finest Hour. > one-deck
Do not re-shuffle the Command deck. > one-deck
Paradrop rules are in effect for the Allied player (Actions 20). > paradrop:allies
The German player holds 3 infantry figures and drops them from a height of one foot. > paradrop:axis
Oasis Recovery rules are in effect (Actions 10). > oasis-recovery
Capture HQ/Supply Tent rules are in effect (Actions 17). > capture-hq
Camouflage rules are in effect (Actions 16). > camouflage
Smoke Screen rules are in effect for the German player (Actions 21). > smoke-screen:axis
Armor Breakthrough rules are in effect for both sides (Actions 22). > armor-breakthrough:allies armor-breakthrough:axis
The Axis player may attempt to blow up the bridges (Actions 2 - Blowing Up Bridges). > blown-bridges:axis
The Axis player lays out the minefields (Terrain 29 - Minefields). > mines:axis
The mines are laid by the Russians. > mines:allies
The Axis player is in control of the bunkers and may claim them as a defensive position. > bunkers:axis
The bunkers are Field Bunkers. Either side may claim them as a defensive position. > field-bunkers
The hill along the beach is a sea bluff. Moving up or down the bluff from the beach is a 2 hex move. > bluff
The hills that run along the beach are cliffs. > cliff
All hills are steep (Terrain 13). > steep-hills
It takes two moves to climb a hill. > steep-hills
Hills are impassable. > impassable-hills
The Orne River is a Fordable Stream (Terrain 61). > fordable-stream
The river is fordable (Terrain 41 - Fords & Fordable Rivers). > fordable-river
The river is frozen (Terrain 47). > frozen-river
The bridge is a Permanent Medal Objective for the Allied forces. > permanent:allies
The medal still counts even after the unit moves off. > permanent
The town is a Temporary Majority Medal Objective (Turn Start) for the Allies. > majority:allies turn-start:allies
The village is a Sole Control Medal Objective. > sole-control
The woods are a Last-to-Occupy Medal Objective for the Axis forces. > last-to-occupy:axis
If Allied units occupy 2 town hexes at the end of their turn, they win immediately. > sudden-death:allies
Each German tank unit destroyed is worth two medals. > tank-medals:axis
The Axis player gains 2 medals for each enemy tank. > tank-medals:allies
The Axis player draws 2 cards after each of his first two turns. > growing-hand:axis
Because of the fog, units that battle beyond 1 hex hit only on grenades. > fog
General Winter rules are in effect. At the start of each Axis turn, roll 2 dice. > general-winter
All open hexes are Flooded Fields (Terrain 23). > flooded-fields
Winter Weather rules are in effect (Actions 26). > winter-weather
Both players can call in Air Strikes. > air-strikes:allies air-strikes:axis
Neither side may play the Air Power card. > air-power-barred:allies air-power-barred:axis
Air Power cards are played as Artillery Bombard cards by both sides. > air-power-as-artillery
Because of the snow, Axis and Allied armor may only move 2 hexes. > slow-armor
Air Strikes and Blitz rules are in effect (Actions 15). > blitz
Blitz rules are in effect, Air rules are optional. > blitz
Blitz rules are in effect (Air rules are not in effect). > blitz
Night Attack rules are in effect (optional). >
Blitz and Night Attack rules are not in effect. >
Air rules are not in effect. The Air Sortie cards are set aside. >
The town is not a Permanent Medal Objective. > ?
Blitz rules are not in effect. >
Night Attack rules aren’t in effect. >
Air rules are optional: if used, give each player an Air Sortie card. >
If used, Night Attack rules are in effect. >
Ignore the Blitz rules. >
No special rules. >
(see the map) >
The attack began at night. > ?
The Red Army held the desert through the fog. > ?
The river is not fordable. > ?
The hills are impassable to tanks. > ?
Not all German tanks are elite. > ?
The Allied player cannot call in Air Strikes. > ?
The Allies may play Recon as a Barrage. > ?
Blitz and Heroic Leader rules are in effect. > blitz ?
Night Attack rules are in effect until turn 4. > night ?
Blitz rules are in effect, but Italian tanks move 1. > blitz ?
"""


@pytest.mark.parametrize("line", BRIEFINGS.strip().splitlines())
def test_a_briefing_gives_the_rules_that_it_names(line):
    text, _, expected = line.rpartition(" >")
    sentences = read(Briefing(special_rules=text))
    found = [rule.key for each in sentences for rule in each.rules]
    assert found + ["?" for each in sentences if each.status == "unread"] == expected.split()


@pytest.fixture
def imported(tmp_path):
    return lambda *texts, **more: import_m44(write_m44(tmp_path, briefed_m44(*texts, **more)))


def played(scenario):
    """The pieces and the variants."""
    found = {at.label: scenario.terrain_at(at) for at in scenario.board.hexes()}
    found |= {f"on {each.at.label}": (each.type, each.side) for each in scenario.obstacles}
    found |= {f"unit {each.at.label}": (each.badge, each.medals) for each in scenario.units}
    for each in scenario.medals:
        found[f"{each.kind} {' '.join(at.label for at in each.at)}"] = (each.side, each.worth, each.hold)
    return found | {use.id: dict(use.settings) for use in scenario.variants if use.enabled}


EFFECTS = {
    "Blitz rules are in effect.": {"blitz": {"who": "axis"}},
    "Night rules are in effect, with the chart in reverse.": {"nightfall": {"roller": "allies"}},
    "The Germans may not play Air Power.": {"grounded": {"who": "axis"}},
    "All Allied units are French Resistance.": {"unit A7": ("resistance", None)},
    "All German tanks are elite.": {"unit B1": ("elite-armor", None)},
    "Killing a tank is worth two medals.": {"unit B1": ("", 2)},
    "The Axis player lays the mines.": {"on C4": ("minefield", "axis")},
    "The Germans control the bunkers.": {"on A2": ("bunker", "axis")},
    "The hill along the beach is a cliff.": {"F4": "cliff"},
    "All hills are steep.": {"G2": "steep-hill", "F4": "steep-hill"},
    "The hill at Mont Gris is steep.": {"G2": "steep-hill"},
    "The river is frozen.": {"A3": "frozen-river", "B3": "frozen-river"},
    "The bridge is a Permanent Medal Objective.": {"permanent E3": ("allies", 1, 1)},
    "St. Aubin is a Majority Medal Objective.": {"majority J2 K2": ("allies", 1, 1)},
    "The bridge is a Medal Objective worth 2 medals.": {"temporary E3": ("allies", 2, 1)},
    "The town and the bridge form a Majority Medal Objective.": {"majority J2 E3": ("allies", 1, 1)},
    "If the Allies hold 2 town hexes, they win at once.": {"sudden-death J2 K2": ("allies", 1, 2)},
}


@pytest.mark.parametrize("sentence", EFFECTS)
def test_a_rule_is_applied_switched_and_left_out_of_the_export(imported, sentence):
    scenario, plain = imported(sentence), played(imported())
    assert {k: v for k, v in played(scenario).items() if plain.get(k) != v} == EFFECTS[sentence]
    content, lost = export_m44(scenario)
    data, original = json.loads(content), briefed_m44(sentence)
    assert (by_hex(data), data["text"], lost) == (by_hex(original), original["text"], ())
    assert data["game_info"] == original["game_info"] | {"type": "HISTORICAL"}
    ((switch,),) = (each.switches for each in rereading.readings(scenario))
    off = rereading.switch(scenario, sentence, switch.rule, False)
    assert (switch.is_on, played(off), off.rules) == (True, plain, imported().rules)
    assert played(rereading.switch(off, sentence, switch.rule, True)) == played(scenario)


def test_all_the_rules_together_give_a_valid_scenario():
    root = Part.of(briefed_m44())
    amender, rules = Amender(root), {rule.id: rule for rule in every_rule().values()}
    idle = [key for key, rule in rules.items() if not amender.apply(rule, "The two town hexes are special.")]
    assert idle == ["japanese"]
    assert errors_in(validate(scenario_of(root))) == []


def caveats(scenario):
    return [p.message for p in validate(scenario) if (p.code, p.severity) == ("not-enforced", "warning")]


def test_the_usual_set_up_and_victory_texts_give_no_caveat(imported):
    scenario = imported(
        "Place a badge in the same hex as the Ranger units. These units may move 2 hexes and still battle.",
        "6 Medals.\nAn Allied unit that captures a town or a bridge counts as one Victory Medal. Place an Objective "
        "Medal on each. As long as the Allied unit remains on the hex, it continues to count toward victory. "
        "If it moves off or is eliminated, it no longer counts.",
        "Axis Player\nTake 4 Command cards.\n\nAllied Player [United States]: Take 5 Command cards.\nYou move first.",
    )
    assert caveats(scenario) == caveats(imported())


def test_a_sentence_not_understood_is_a_caveat_until_it_is_settled(imported, tmp_path):
    sentence = "The bells of the church ring all night."
    save_scenario(imported(f"Blitz rules are in effect. {sentence}"), tmp_path / "saved.yaml")
    scenario, usual = open_scenario(tmp_path / "saved.yaml").scenario, caveats(imported())
    assert caveats(scenario) == [*usual, f"In words only: “{sentence}”"]
    assert caveats(rereading.mark_as_flavour(scenario, sentence)) == usual
    attached = rereading.switch(scenario, sentence, every_rule()["night"], True)
    assert caveats(attached) == usual
    assert json.loads(export_m44(attached).content)["game_info"]["options"] == {
        "night_visibility_rules": True
    }
    assert (
        rereading.switch(attached, sentence, every_rule()["night"], False).unenforced == scenario.unenforced
    )


def test_a_rule_follows_edits_and_is_written_out_once_its_sentence_is_gone(imported):
    scenario = flip(imported("All hills are steep. Blitz rules are in effect.")).scenario
    scenario = paint(scenario, rules_for(scenario), [Hex(3, 13)], "cliff")
    data = json.loads(export_m44(scenario).content)
    assert by_hex(data)[1, 11]["terrain"] == {"name": "hills"}
    assert by_hex(data)[3, 13]["terrain"] == {"name": "hills", "behavior": "CLIFF"}
    data = json.loads(export_m44(replace(scenario, text=freeze({"en": Briefing(title="Bare")}))).content)
    assert by_hex(data)[1, 11]["terrain"] == {"name": "hills", "behavior": "STEEP_HILL"}
    assert data["game_info"]["options"] == {"blitz_rules": True}


def test_rules_that_build_on_one_another_are_all_left_out_of_the_export(imported):
    victory = (
        "The town and the bridge are Permanent Medal Objectives for the Allies. "
        "The town and the bridge form a Majority Medal Objective (Turn Start) worth 2 medals."
    )
    scenario = imported("", victory)
    assert (played(scenario)["permanent J2 E3"], scenario.medals[0].enemy) == (("allies", 2, 1), "fewer")
    assert by_hex(json.loads(export_m44(scenario).content)) == by_hex(briefed_m44())


def test_a_rule_for_both_sides_is_one_variant(imported):
    assert played(imported("Both players can call in Air Strikes."))["air-strikes"]["both"] is True
    both = played(imported("Blitz rules are in effect. The Allies may call in Air Strikes."))
    assert (both["slow-armor"], both["air-strikes"], "blitz" in both) == (
        {"who": "allies"},
        {"both": True},
        False,
    )


def test_what_the_file_itself_says_comes_first(imported):
    scenario = imported("Russian Command rules are in effect.", options={"russian_commissar_rule": "AXIS"})
    assert played(scenario)["commissar"] == {"who": "axis"}
    assert json.loads(export_m44(scenario).content)["game_info"]["options"] == {
        "russian_commissar_rule": "AXIS"
    }


def test_pegasus_bridge_is_known_by_its_number(tmp_path):
    data = briefed_m44() | {"meta_data": {"scenario_id": "2"}}
    scenario = import_m44(write_m44(tmp_path, data))
    assert played(scenario)["growing-hand"] == {"who": "axis"}
    assert json.loads(export_m44(scenario).content)["text"] == data["text"]


def test_typed_prose_is_a_caveat_only_if_it_names_a_rule_that_is_off():
    scenario = position({(8, 0): "infantry"}, {(0, 0): "infantry"})
    text = Briefing(special_rules="Snipers may hide in the mill. Night Attack rules are in effect.")
    scenario = replace(scenario, text=freeze({"en": text}))
    (said,) = caveats(scenario)
    assert "“Night Attack”, but that rule is off" in said
    assert caveats(switch_on(scenario, "night")) == []
    on = rereading.switch(scenario, "Night Attack rules are in effect.", every_rule()["night"], True)
    assert (on.variants[0].id, on.m44, on.units) == ("night", {}, scenario.units)


def test_a_scenario_with_sides_of_its_own_takes_a_rule_and_gives_its_options():
    scenario, sentence = open_scenario("raate-road").scenario, "The Finns can call in Air Strikes."
    scenario = replace(scenario, text=freeze({"en": Briefing(special_rules=sentence)}))
    ((rule, _),) = rereading.named_but_off(scenario)
    on = rereading.switch(scenario, sentence, rule, True)
    assert on.variants[-1].settings["who"] == "finns"
    assert replace(on, variants=scenario.variants) == scenario
    options = json.loads(export_m44(scenario).content)["game_info"]["options"]
    assert (options["night_visibility_rules"], options["russian_commissar_rule"]) == (True, "ALLIES")


def test_no_bundled_briefing_names_a_rule_that_is_off():
    names = library.bundled_files("scenario")
    off = {name: list(rereading.named_but_off(open_scenario(name).scenario)) for name in names}
    assert {name: rules for name, rules in off.items() if rules} == {}
