"""What every later release must keep: the files in `released/`, and the promises listed there.

Never change those files to make a test pass. They stand for what users have saved and written.
"""

import json
import runpy
import shutil
from pathlib import Path

import pytest

from hexwright import api
from hexwright.schema.edits.versions import scenario_of
from hexwright.schema.migrations import FORMAT
from hexwright.schema.opening import open_scenario
from hexwright.schema.rulebook import rules_for
from support.commands import answer

RELEASED = Path(__file__).parent / "released"
FORMATS = sorted(RELEASED.iterdir())
FIRST = RELEASED / "1"


def named(path):
    return path.relative_to(RELEASED).as_posix()


def test_every_format_has_its_samples():
    assert sorted(int(folder.name) for folder in FORMATS) == list(range(1, FORMAT + 1))


@pytest.mark.parametrize("folder", FORMATS, ids=named)
def test_every_promise_is_kept(folder):
    kept = set(runpy.run_path(str(RELEASED.parents[1] / "tools" / "promises.py"))["promises"]())
    made = (folder / "promises.txt").read_text("utf-8").splitlines()
    assert len(made) > 2000
    assert [line for line in made if line not in kept] == []


@pytest.mark.parametrize("path", [*RELEASED.glob("*/*.yaml"), *RELEASED.glob("*/*.hexpack")], ids=named)
def test_a_file_opens_with_nothing_unknown_or_wrong(path):
    assert answer("validate", path)["files"][0]["problems"] == []


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*.json")), ids=named)
def test_a_game_replays_to_the_same_end(path):
    result, replayed = json.loads(path.read_text("utf-8"))["result"], answer("replay", path)
    assert all(replayed[key] == result[key] for key in ("winner", "turns", "scores", "seed"))


def is_the_fort(scenario):
    rules, hexes = rules_for(scenario), scenario.board.parse
    assert (scenario.title, scenario.text["ru"].title) == ("Fort Sélune", "Форт Селюн")
    assert (scenario.sides[0].country, scenario.sides[1].draws, scenario.about.date) == (
        "NO",
        (2, 2),
        "1871-05-02",
    )
    assert [scenario.terrain_at(hexes(at)) for at in ("A1", "D1", "D3")] == ["void", "stockade", "river"]
    assert [(unit.at.label, unit.type) for unit in scenario.units[:2]] == [
        ("C5", "infantry"),
        ("E5", "rider"),
    ]
    assert (scenario.reinforcements[0].needs, scenario.medals[0].kind) == (4, "permanent")
    # From the ruleset, the variant and its parameter, the embedded variant, and the scenario's own rules.
    assert (rules.units["rider"].dice, rules.cards["ride-out"].count) == ((2, 1), 2)
    assert (rules.modifiers["blinded"].at_most, rules.victory.use) == ("1", "medals")
    assert (rules.units["infantry"].ignore_flags, sorted(rules.triggers)) == (1, ["bounty", "weather"])
    return True


def test_the_scenario_means_what_it_did_and_so_does_its_kept_version():
    scenario = api.load(FIRST / "scenario.yaml")
    assert is_the_fort(scenario) and is_the_fort(scenario_of(scenario, 0))
    assert (scenario.versions[0].playtests[0].winner, scenario.locks) == ("axis", ("first",))


def test_the_scenario_can_be_edited_and_keeps_its_comment(tmp_path):
    path = Path(shutil.copytree(FIRST, tmp_path / "copy"), "scenario.yaml")
    api.save(api.move_unit(api.load(path), "G1", "F1"), path)
    assert is_the_fort(api.load(path)) and "# The column" in path.read_text("utf-8")


def test_the_pack_installs_whole():
    installed = answer("pack", "install", FIRST / "pack.hexpack")
    assert (installed["id"], installed["version"]) == ("frontier", "1.2")
    assert is_the_fort(open_scenario("frontier/scenario").scenario)


def test_a_saved_event_goes_on(tmp_path):
    path = shutil.copy(FIRST / "table-event.json", tmp_path)
    standings = answer("event", "join", path, "Åke")["standings"]
    assert {each["name"]: each["points"] for each in standings} == {"Zoë": 7, "Иван": 0, "=1+1": 0, "Åke": 0}


def test_former_keys_are_read():
    weapons = {"v_infantry": {"range": 3}, "v_vehicles": {"range": 2}}
    scenario = api.from_data(
        {
            "ruleset": "squad-battles",
            "sides": [{"id": "allies", "hq": {"points": 4}}],
            "rules": {"figures": {"regular": weapons}},
        }
    )
    regular = rules_for(scenario).figures["regular"]
    assert (scenario.sides[0].hq.points, regular.v_infantry.range, regular.v_vehicles.range) == (4, 3, 2)
