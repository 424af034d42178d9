"""What every later release must keep: the files in `released/`, and the promises listed there.

Never change those files to make a test pass. They stand for what users have saved and written.
"""

import gzip
import json
import runpy
import shutil
from pathlib import Path

import pytest

from hexwright import api
from hexwright.engine.play.logs import LOG_FORMAT, replay
from hexwright.schema.base.data import merged
from hexwright.schema.base.migrations import FORMAT
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.versions import scenario_of
from hexwright.schema.opening import open_scenario
from support.commands import answer

RELEASED = Path(__file__).parent / "released"
FORMATS = sorted(path.parent for path in RELEASED.glob("*/promises.txt"))
FIRST = RELEASED / "1"
GAMES = sorted(FIRST.glob("games/*.json.gz"))
"""Recorded by release 1.0.0. Beside them, `bundled.json` lists all that it had."""


def named(path):
    return path.relative_to(RELEASED).as_posix()


def test_every_format_has_its_samples():
    assert all((RELEASED / str(number) / "scenario.yaml").exists() for number in range(1, FORMAT + 1))
    assert all(any(RELEASED.glob(f"{number}/games/*.json.gz")) for number in range(1, LOG_FORMAT + 1))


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


def recorded(path):
    return json.loads(gzip.decompress(path.read_bytes()))


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/games/*.json.gz")), ids=named)
def test_a_recorded_game_replays_step_for_step_and_an_unfinished_one_plays_on(path, tmp_path):
    log = tmp_path / "game.json"
    log.write_bytes(gzip.decompress(path.read_bytes()))
    history, result = replay(log), recorded(path)["result"]
    game = history.game
    assert history.differs_at is None
    winner = game.outcome() and game.outcome().winner
    assert (winner, game.turns, game.scores) == (
        result["winner"],
        result["turns"],
        [*result["scores"].values()],
    )
    assert (game.outcome() is None) == ("unfinished" in path.name)
    if not game.outcome():
        assert game.refusal(game.legal_actions()[0]) == ""
        game.apply(game.legal_actions()[0])


def test_the_recorded_games_use_all_that_the_release_had():
    bundled = json.loads((FIRST / "games" / "bundled.json").read_text("utf-8"))
    games = [recorded(path) for path in GAMES]
    rules = [game["scenario"]["rules"] for game in games]
    steps = [step for game in games for step in game["steps"]]
    used = {
        "scenarios": {api.from_data(g["scenario"]).title for g in games if g["result"]["finished"]},
        "rulesets": {
            name
            for name, units in bundled["rulesets"].items()
            if any(each["units"].keys() >= set(units) for each in rules)
        },
        "variants": {
            name
            for name, changes in bundled["variants"].items()
            if any(merged(each, changes) == each for each in rules)
        },
        "cards": {step.get("option") for step in steps if step["do"] in ("play", "ambush")},
        "strategy-cards": {step.get("option") for step in steps if step["do"] in ("play", "buy")},
        "command-point-events": {
            words for words in bundled["command-point-events"] if any(words in step["told"] for step in steps)
        },
        "referee-steps": {step["do"] for step in steps},
    }
    assert {kind: set(names) - used[kind] for kind, names in bundled.items()} == {
        kind: set() for kind in used
    }
    assert [len(bundled[kind]) for kind in ("scenarios", "rulesets", "variants")] == [9, 4, 23]
    ways = {step["option"] for step in steps if step["do"] == "play-event"}
    assert ways == {"at-table", "real-dice", "rolled-dice"}
    assert any("after 100 turns" in game["result"]["reason"] for game in games)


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
