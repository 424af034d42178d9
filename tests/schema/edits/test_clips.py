from dataclasses import replace

import pytest

from hexwright.schema.base.data import freeze
from hexwright.schema.base.hexes import Hex, disc, labels
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import clips, motion, terrain
from hexwright.schema.edits.clip_text import clip_from_text, clip_to_text
from hexwright.schema.model.scenario import Side, blank_scenario, read_scenario
from support.drafts import at, exits, units, valley, where

VALLEY, BLANK = valley(), blank_scenario()
RULES = rules_for(VALLEY)


def slide(start, end):
    return motion.shift(*at(VALLEY, f"{start} {end}"))


def pasted(names, start, end, onto=BLANK, source=VALLEY):
    clip = clips.copy(source, at(source, names)).after(slide(start, end))
    return clips.paste(onto, rules_for(onto), clip)


def test_a_shape_copied_from_an_even_row_to_an_odd_one_is_the_same_shape():
    # B2 lies between and below B1 and C1, as F5 does E4 and F4.
    assert where(pasted("B1 C1 B2", "B1", "E4").scenario, "forest") == "E4 F4 F5"


def test_all_that_lies_on_a_hex_is_copied():
    after = pasted("J2", "J2", "C5").scenario
    assert (where(after, "town"), units(after)) == ("C5", {"C5": "axis infantry"})
    assert [labels(after.medals[0].at), after.labels[0].at.label, labels(after.edges[0].between)] == [
        "C5",
        "C5",
        "C5 B6",
    ]


def test_unpainted_ground_does_not_travel():
    assert where(pasted("D8", "D8", "B2", onto=VALLEY).scenario, "forest") == "B1 C1 B2"


def test_a_unit_pasted_on_another_replaces_it_and_says_so():
    edited = pasted("D8", "D8", "B1", onto=VALLEY)
    assert [unit.side for unit in edited.scenario.units if unit.at.label == "B1"] == ["allies"]
    assert edited.lost == ("1 unit: Axis armor at B1",)


def test_what_falls_off_the_map_is_named():
    edited = pasted("B1 C1 B2", "B2", "E1")
    assert where(edited.scenario, "forest") == "E1"
    assert edited.lost == ("1 unit: Axis armor", "2 hexes of forest")


def test_turning_turns_paths_too():
    (centre,) = at(VALLEY, "F2")
    clip = clips.copy(VALLEY, [centre]).after(motion.turn(centre, -1))
    assert exits(clips.paste(BLANK, RULES, clip).scenario, "river") == {"F2": "E SW"}


def test_six_turns_or_two_mirrors_change_nothing():
    clip = turned = clips.copy(VALLEY, disc(Hex(2, 14), 3))
    for _ in range(6):
        turned = turned.after(motion.turn(Hex(2, 14), 1))
    mirror = motion.mirror(Hex(2, 14))
    assert turned == clip == clip.after(mirror).after(mirror) != clip.after(mirror)


def test_moving_keeps_entries_in_their_places():
    edited = clips.move(VALLEY, RULES, at(VALLEY, "J2"), slide("J2", "K3"))
    after = edited.scenario
    assert list(units(after)) == ["K3", "B1", "D8"] and after.units[1] is VALLEY.units[1]
    assert (where(after, "town"), labels(after.edges[0].between), edited.lost) == ("K3", "K3 J4", ())


def test_a_piece_of_river_moved_away_and_back_joins_up_again():
    away = clips.move(VALLEY, RULES, at(VALLEY, "G3"), slide("G3", "K4")).scenario
    assert (where(away, "river"), away.obstacles[0].at.label) == ("G1 F2 K4", "K4")
    back = clips.move(away, RULES, at(VALLEY, "K4"), slide("K4", "G3")).scenario
    assert [exits(back, kind) for kind in ("river", "road")] == [
        exits(VALLEY, kind) for kind in ("river", "road")
    ]
    assert back.obstacles == VALLEY.obstacles


def test_only_the_layers_asked_for_move():
    after = clips.move(VALLEY, RULES, at(VALLEY, "J2"), slide("J2", "K3"), ["units"]).scenario
    assert after == replace(VALLEY, units=after.units) and "K3" in units(after)


@pytest.mark.parametrize("centre", [Hex(0, 0), Hex(1, 11), Hex(2, 18), Hex(8, 2)])
def test_a_clip_survives_being_text(centre):
    clip = clips.copy(VALLEY, disc(centre, 2))
    read, name = clip_from_text(clip_to_text(clip, "no: on"))
    assert (read.after(motion.shift(min(read.hexes), min(clip.hexes))), name) == (clip, "no: on")


def test_a_clip_carries_the_scenarios_own_types_and_no_others():
    own = {"bog": {"extends": "marsh"}, "marsh": {"stops": True}, "lava": {"impassable": True}}
    source = replace(BLANK, rules=freeze({"terrain": own}))
    source = terrain.paint(source, rules_for(source), [Hex(0, 0)], "bog")
    clip, _ = clip_from_text(clip_to_text(clips.copy(source, [Hex(0, 0)])))
    after = clips.paste(BLANK, RULES, clip).scenario
    assert set(after.rules["terrain"]) == {"bog", "marsh"} and rules_for(after).terrain["bog"].stops


def test_units_go_to_the_side_in_the_same_seat():
    other = replace(BLANK, sides=(Side(id="red", seat="top"), Side(id="blue", seat="bottom")))
    assert units(pasted("J2", "J2", "J2", onto=other).scenario) == {"J2": "red infantry"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a paper clip",
        "kind: clip",
        "kind: clip\nhexes: [",
        "kind: clip\nformat: 99\nhexes: A1",
        "kind: clip\nhexes: A1\nterrain: 5",
        "kind: clip\nhexes: A1\nunits: [{at: nowhere}]",
    ],
)
def test_other_text_is_refused(text):
    with pytest.raises(FileError, match="The clipboard"):
        clip_from_text(text)


BOG = {
    "terrain": {"deep-bog": {"stops": True}},
    "units": {"lancers": {"extends": "armor", "class": "horse"}},
    "counters": {"mud": {"per": "unit"}, "supply": {}},
    "tables": {"sink": {"rows": [{"roll": "1-6", "do": [{"change": "mud"}]}]}},
    "modifiers": {
        "mired": {"if": "unit.mud > 0", "by": -1},
        "charge": {"if": "unit.class == horse", "by": 1},
        "veterans": {"if": 'unit.name == "Old Guard"', "by": 1},
        "ambush": {"name": "Ambush", "if": "unit.terrain == forest", "by": 1},
        "starving": {"if": "supply < 1", "by": -1},
    },
    "triggers": {
        "sink": {"when": "unit-enters", "if": "unit.terrain == deep_bog", "do": [{"roll_on": "sink"}]}
    },
}


def bog_clip(painted, *placed, in_variant=False):
    variant = {"embedded": {"id": "bog", "name": "Bog", "rules": BOG}}
    own = {"variants": [variant]} if in_variant else {"rules": BOG}
    source = read_scenario(write_record(BLANK) | own | {"units": list(placed)})
    source = terrain.paint(source, rules_for(source), [Hex(0, 0)], painted)
    return clip_from_text(clip_to_text(clips.copy(source, [Hex(0, 0)])))[0]


@pytest.mark.parametrize("in_variant", [False, True])
def test_terrain_brings_the_rules_that_name_it_and_all_that_they_use(in_variant):
    clip = bog_clip("deep-bog", in_variant=in_variant)
    after, lost = clips.paste(BLANK, RULES, clip)
    assert {table: set(entries) for table, entries in after.rules.items()} == {
        "terrain": {"deep-bog"},
        "counters": {"mud"},
        "tables": {"sink"},
        "modifiers": {"mired"},
        "triggers": {"sink"},
    }
    assert lost == () and clips.paste(after, rules_for(after), clip) == (after, ())


def test_a_unit_brings_the_rules_of_its_class_and_name_beside_others_of_the_same_id():
    clip = bog_clip("hill", {"at": "A1", "side": "axis", "type": "lancers", "name": "Old Guard"})
    target = read_scenario(write_record(BLANK) | {"rules": {"modifiers": {"charge": {"by": 5}}}})
    modifiers = rules_for(clips.paste(target, rules_for(target), clip).scenario).modifiers
    assert {name: rule.by for name, rule in modifiers.items()} == {
        "charge": "5",
        "charge-2": "1",
        "veterans": "1",
    }


def test_a_rule_that_would_change_what_is_there_stays_behind_and_is_named():
    after, lost = clips.paste(BLANK, RULES, bog_clip("forest"))
    assert (after.rules, lost) == ({}, ("The house rule “Ambush”, which would change what is here already",))
    target = read_scenario(write_record(BLANK) | {"rules": {"terrain": {"deep-bog": {"impassable": True}}}})
    after, lost = clips.paste(target, rules_for(target), bog_clip("deep-bog"))
    assert after.rules == target.rules and "“deep-bog” had: this scenario has its own" in lost[0]


def test_a_paste_from_another_ruleset_brings_the_types_that_this_one_lacks():
    source = replace(BLANK, ruleset="squad-battles")
    source = terrain.paint(source, rules_for(source), [Hex(0, 0)], "pond")
    clip, _ = clip_from_text(clip_to_text(clips.copy(source, [Hex(0, 0)])))
    after, lost = clips.paste(BLANK, RULES, clip)
    assert (lost, list(after.rules["terrain"])) == ((), ["pond"])
    assert rules_for(after).terrain["pond"] == rules_for(source).terrain["pond"]
