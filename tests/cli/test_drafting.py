"""Drafting a battle by command."""

import json
from collections import Counter, defaultdict

import pytest

from hexwright.engine.checks import validate
from hexwright.engine.drafting.balancing import Balancer
from support.analysis import in_this_process
from support.battles import FORCES, crossing, draft
from support.ground import area, degrees, place, ring, way


@pytest.fixture
def untuned(monkeypatch):
    in_this_process(monkeypatch)
    monkeypatch.setattr(Balancer, "run", lambda *_: iter(()))


def hexes_of(scenario, words):
    return [unit.at for unit in scenario.units if words in unit.name]


def faults(scenario):
    return [problem.message for problem in validate(scenario)]


def test_a_battle_is_set_up_round_named_objectives_and_tuned(tmp_path, monkeypatch):
    in_this_process(monkeypatch)
    battle, result = draft(tmp_path, "--json", "--year", 1944)
    said = json.loads(result.stdout)
    named = {each["name"]: each["hexes"] for each in said["objectives"]}
    assert named == {"Bréville": ["E3"], "Amfray": ["I3"], "Bréville bridge": ["E5"]}
    assert sum(rate["value"] for rate in said["win_rate"].values()) == pytest.approx(1)
    assert (said["attacker"], said["units"]) == ("allies", {"allies": 9, "axis": 6})
    assert not faults(battle)
    assert all(unit.at.row >= 7 for unit in battle.units if unit.side == "allies")
    prizes = [medal.at[0] for medal in battle.medals]
    assert all(min(map(unit.at.distance, prizes)) <= 2 for unit in battle.units if unit.side == "axis")
    formations = defaultdict(list)
    for unit in battle.units:
        formations[unit.name.split("/")[-1]].append(unit.at)
    for hexes in formations.values():
        assert all(sorted(map(at.distance, hexes))[:2][-1] <= 2 for at in hexes)
    assert "The British attack from the south, with 1st Suffolks (600 men)" in battle.briefing.background
    assert "OpenStreetMap" in battle.briefing.notes
    assert [side.country for side in battle.sides] == ["GB", "DE"]
    assert (battle.about.date, battle.locks) == ("1944", ("units", "arrivals"))


@pytest.mark.parametrize(
    ("ruleset", "rows", "sides"),
    [
        ("squad-battles", "US,,infantry,600,,\nUS,,tanks,20,,\nGerman,,infantry,400,,\n", ["allies", "axis"]),
        ("horse-and-musket", "French,,foot,30000,,\nBritish,,foot,20000,,\n", ["french", "british"]),
        (
            "ancients",
            "Romans,,legion,8000,,\nRomans,,consul,1,,\nGauls,,warriors,6000,,\n",
            ["romans", "gauls"],
        ),
        ("card-battles", "Red,,infantry,140,,\n" * 40 + "Finns,,infantry,110,,\n" * 30, ["allies", "axis"]),
    ],
)
def test_any_ruleset_and_size_of_force_makes_a_playable_battle(tmp_path, untuned, ruleset, rows, sides):
    battle, _ = draft(tmp_path, "--ruleset", ruleset, "--hex-size", 200, rows=rows)
    counts = Counter(unit.side for unit in battle.units)
    assert list(counts) == sides
    assert all(5 <= count <= 16 for count in counts.values())
    assert battle.medals
    assert not faults(battle)


def test_the_grid_is_turned_and_sized_to_hold_an_attack_from_the_east(tmp_path, untuned):
    east, north = degrees((1500, 300))
    rows = f"British,Rifles,infantry,1200,{north} {east},\nGerman,Garrison,infantry,900,Breville,\n"
    battle, _ = draft(tmp_path, rows=rows)
    assert battle.site.turn == -90
    # The board reaches four rows, or 3.46 hexes, from its middle.
    assert 3.46 * battle.site.hex_size > 1300
    assert min(at.row for at in hexes_of(battle, "Rifles")) > 5
    assert next(label.at for label in battle.labels if label.text == "Bréville") in hexes_of(
        battle, "Garrison"
    )
    assert "from the east" in battle.briefing.background


def test_an_attacker_that_the_table_puts_in_the_north_sits_at_the_top(tmp_path, untuned):
    rows = FORCES.replace("450,,\nGerman,Outposts", "450,Amfray,\nGerman,Outposts")
    battle, _ = draft(tmp_path, "--attacker", "German", "--objective", "The farm=H8", rows=rows)
    assert (battle.side("axis").seat, battle.first) == ("top", "axis")
    assert [(medal.name, medal.at[0].label) for medal in battle.medals] == [("The farm", "H8")]
    assert battle.medals[0].at[0] in [unit.at for unit in battle.units if unit.side == "allies"]


def test_nothing_beyond_a_river_with_no_bridge_is_proposed(tmp_path, untuned):
    ground = [way((-1600, 520), (1600, 520), waterway="river")]
    for at, name in (("G1", "Beyond"), ("G4", "Before")):
        ground += [area(ring(at, 90, 80), landuse="residential"), place(at, name)]
    battle, _ = draft(tmp_path, "--from", "bottom", features=ground)
    assert [medal.name for medal in battle.medals] == ["Before"]
    assert all(unit.at.row > 1 for unit in battle.units)


def test_a_river_between_the_sides_gets_a_crossing(tmp_path, untuned):
    ground = [each for each in crossing() if "highway" not in each["properties"]]
    rows = "British,,infantry,1200,south edge,\nGerman,,infantry,900,Bréville,\n"
    battle, result = draft(tmp_path, rows=rows, features=ground)
    assert "there is now a bridge at G5" in result.stderr
    assert not faults(battle)


def test_reinforcements_come_by_a_named_road_and_a_lost_place_is_reported(tmp_path, untuned):
    rows = FORCES + "German,Relief,tanks,15,,turn 3 via D 37\nGerman,Guard,infantry,150,Le Moulin,\n"
    battle, result = draft(tmp_path, rows=rows)
    (group,) = battle.reinforcements
    assert (group.turn, [at.label for at in battle.zone(group.zone).hexes]) == (3, ["D1", "E1", "F1"])
    assert '--place "Le Moulin=G5"' in result.stderr
    assert len(hexes_of(battle, "Guard")) == 1


def test_a_landing_starts_on_the_shore(tmp_path, untuned):
    ground = [*crossing()[2:], way((2500, -430), (-2500, -430), natural="coastline")]
    ground[-1]["geometry"]["coordinates"].reverse()
    battle, _ = draft(tmp_path, rows=FORCES.replace("600,,", "600,,landing"), features=ground)
    assert {battle.terrain_at(at) for at in hexes_of(battle, "Suffolks")} == {"ocean"}
    assert not faults(battle)


@pytest.mark.parametrize(
    ("rows", "features", "words"),
    [
        ("US,,infantry,600,,\nBritish,,infantry,500,,\n", None, "one side only"),
        ("US,,infantry,900,,\nGerman,,infantry,10,,\n", None, "too few forces"),
        (FORCES + "British,,infantry,300,,landing\n", None, "line 8: A landing needs a sea or lake"),
        (FORCES, [], "nothing on this ground to fight for"),
    ],
)
def test_what_is_missing_is_said_and_the_work_so_far_is_kept(tmp_path, rows, features, words):
    kept, result = draft(tmp_path, rows=rows, features=features, status=1)
    assert words in result.stderr
    assert kept.site
    assert kept.units


def test_an_unfinished_draft_never_replaces_a_whole_one(tmp_path, untuned):
    whole, _ = draft(tmp_path)
    assert draft(tmp_path, rows="US,,infantry,600,,\n", status=1)[0] == whole
    assert (tmp_path / "battle-unfinished.yaml").exists()
