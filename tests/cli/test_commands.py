"""Each command's flags, JSON keys and exit status."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from hexwright.schema.opening import open_scenario
from support.commands import answer, run
from support.m44 import busy_m44, write_m44

SKIRMISH = """\
kind: scenario  # typed by hand
text: {en: {title: Skirmish}}
board: {size: 5x3}
sides:
  - {id: red, seat: bottom, medals: 1}
  - {id: blue, name: The Blues, seat: top, medals: 2}
map:
  legend: {F: forest, R: river, V: void}
  rows:
    - . F . R V
    - . . . .
    - . . . . .
paths:
  - {type: river, route: NE D1 E}
  - {type: road, route: C1 D1}
obstacles: [{at: D1, type: bridge}]
units:
  - {at: A1, side: red, type: armor}
  - {at: E3, side: red, type: infantry}
  - {at: B1, side: blue, type: infantry}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("skirmish.yaml").write_text(SKIRMISH)
    Path("draft.yaml").write_text(SKIRMISH.replace("forest", "forrest").replace("E3", "J9"))
    return tmp_path


def test_new_starts_a_scenario_of_any_size():
    run("new", "omaha_west", "--board", "40x30", "--face", "Beach")
    facts = answer("info", "omaha_west.yaml")
    assert facts["name"] == "Omaha west"
    assert facts["board"] == {"columns": 40, "rows": 30, "hexes": 15 * 40 + 15 * 39, "face": "beach"}


def test_new_replaces_a_file_only_when_forced():
    assert "--force" in run("new", "skirmish.yaml", status=1).stderr
    assert Path("skirmish.yaml").read_text() == SKIRMISH
    run("new", "skirmish.yaml", "--force")
    assert open_scenario("skirmish.yaml").scenario.units == ()


def test_a_ruleset_file_is_still_found_from_another_folder():
    Path("My Rules.yaml").write_text("kind: ruleset\nid: mine\nname: Mine\nextends: card-battles\n")
    Path("maps").mkdir()
    run("new", "maps/a.yaml", "--ruleset", "My Rules.yaml")
    run("convert", "maps/a.yaml", "b.yaml")
    rulesets = [answer("info", name)["ruleset"] for name in ("maps/a.yaml", "b.yaml")]
    assert rulesets == ["../My Rules.yaml", "My Rules.yaml"]


def test_list():
    listed = answer("list")
    assert set(listed) == {"scenarios", "campaigns", "rulesets", "variants"}
    assert {"id": "sword-beach", "name": "Sword Beach"} in listed["scenarios"]
    assert "card-battles Card battles" in " ".join(run("list").stdout.split())


def test_validate_reports_every_file_and_problem():
    good, draft, missing = answer("validate", "skirmish.yaml", "draft.yaml", "gone.yaml", status=1)["files"]
    assert (good["file"], good["ok"], draft["ok"], missing["ok"]) == ("skirmish.yaml", True, False, False)
    terrain, unit = (problem for problem in draft["problems"] if problem["severity"] == "error")
    assert set(terrain) == {"severity", "code", "message", "line", "hex"}
    assert (terrain["line"], unit["line"], unit["hex"]) == (8, 19, "J9")
    assert [problem["code"] for problem in missing["problems"]] == ["unreadable"]
    told = run("validate", "draft.yaml", status=1).stdout
    assert told.startswith("draft.yaml: 2 errors")
    assert "error (line 19, J9): " in told
    assert "Did you mean “forest”?" in told


def test_warnings_alone_pass_validation(folder):
    data = busy_m44()
    data["game_info"]["options"]["sandstorm"] = True
    (report,) = answer("validate", write_m44(folder, data))["files"]
    assert report["ok"]
    assert any("sandstorm" in problem["message"] for problem in report["problems"])


def test_validate_takes_rulesets():
    assert run("validate", "card-battles").stdout == "card-battles: no problems\n"
    Path("mine.yaml").write_text(
        "kind: ruleset\nid: mine\nname: Mine\nextends: card-battles\nrules:\n  units:\n"
        "    lancers: {extends: infantri}\n    armor: {figures: 0}\n"
    )
    (report,) = answer("validate", "mine.yaml", status=1)["files"]
    assert [p["line"] for p in report["problems"] if p["severity"] == "error"] == [7, 8]
    Path("mine.yaml").write_text("kind: ruleset\nid: mine\nname: Mine\nextends: card-batles\n")
    assert "“card-battles”?" in run("validate", "mine.yaml", status=1).stdout


def test_info():
    facts = answer("info", "skirmish.yaml")
    assert (facts["name"], facts["ruleset"], facts["variants"]) == ("Skirmish", "card-battles", [])
    assert (facts["board"]["columns"], facts["board"]["rows"], facts["board"]["hexes"]) == (5, 3, 13)
    sides = [(side["id"], side["name"], side["units"], side["victory_target"]) for side in facts["sides"]]
    assert sides == [("red", "Red", 2, 1), ("blue", "The Blues", 1, 2)]
    assert facts["terrain"] == {"forest": ["B1"], "river": ["D1"], "road": ["C1", "D1"]}
    assert (
        "The Blues: at the top, 5 cards, needs 2 to win\n    1 Infantry"
        in run("info", "skirmish.yaml").stdout
    )


def test_odds():
    keys = ("distance", "in_range", "line_of_sight", "dice", "expected_hits")
    near, far = answer("odds", "skirmish.yaml", "a1", "B1"), answer("odds", "skirmish.yaml", "E3", "B1")
    assert [near[key] for key in keys] == [1, True, True, 1, 0.5]
    assert [far[key] for key in ("distance", "in_range", "dice", "expected_hits")] == [4, False, 0, 0]
    assert "3 − 2 forest = 1" in run("odds", "skirmish.yaml", "A1", "B1").stdout
    assert "too far" in run("odds", "skirmish.yaml", "E3", "B1").stdout


def test_render(qapp):
    run("render", "skirmish.yaml", "-o", "map.png", "--width", 400)
    run("render", "skirmish.yaml", "-o", "map.svg")
    assert QImage("map.png").width() == 400
    assert ElementTree.parse("map.svg").find("{*}title").text == "Skirmish"


@pytest.mark.parametrize(
    "text",
    [SKIRMISH.replace("forest", "forrest").replace("E3", "J9"), "kind: scenario\nunits: [3]\nruleset: x"],
)
def test_a_draft_with_errors_can_be_looked_at_but_not_played(qapp, text):
    Path("draft.yaml").write_text(text)
    run("info", "draft.yaml")
    run("render", "draft.yaml", "-o", "map.svg")
    run("convert", "draft.yaml", "copy.yaml")
    assert Path("copy.yaml").read_text() == text
    assert "draft.yaml: The scenario cannot be played" in run("play", "draft.yaml", status=1).stderr


def test_a_game_is_repeated_by_its_seed_and_by_its_log():
    result = answer("play", "skirmish.yaml", "--log", "game.json")
    assert result["winner"] in result["scores"].keys() == {"red", "blue"}
    assert result["turns"] > 0
    assert answer("play", "skirmish.yaml", "--seed", result["seed"]) == result
    assert result.pop("warnings") == []
    assert answer("replay", "game.json", "--story") == result | {"differs_at": None}
    story = run("replay", "game.json", "--story").stdout
    assert story.count("Turn ") == result["turns"]
    log = json.loads(Path("game.json").read_text("utf-8"))
    log["steps"][2]["check"] = "0"
    Path("game.json").write_text(json.dumps(log))
    assert "Step 2" in run("replay", "game.json", status=1).stderr


@pytest.mark.parametrize(
    ("bots", "red", "blue"),
    [
        ("random", "random", "random"),
        ("random, Greedy", "random", "greedy"),
        ("blue=random,red=greedy", "greedy", "random"),
        ("blue=random", "greedy", "random"),
    ],
)
def test_bots_are_given_in_order_or_by_side(bots, red, blue):
    told = run("play", "skirmish.yaml", "--seed", 1, "--bots", bots).stdout
    assert f"Red ({red})" in told
    assert f"The Blues ({blue})" in told


def test_convert_from_m44_says_what_is_not_enforced(folder):
    data = busy_m44()
    data["game_info"]["options"]["sandstorm"] = True
    original = write_m44(folder, data)
    assert "Only kept:\n  The option “sandstorm”" in run("convert", original, "out.yaml").stderr
    assert open_scenario("out.yaml").scenario == open_scenario(original).scenario


def test_convert_keeps_what_it_replaces():
    run("convert", "skirmish.yaml", "skirmish.yaml")
    assert list(Path().glob("*.bak")) == []
    assert "skirmish.yaml.bak" in run("convert", "skirmish.yaml", "skirmish.yaml", "--tidy").stderr
    assert Path("skirmish.yaml.bak").read_text() == SKIRMISH
    assert "typed by hand" not in Path("skirmish.yaml").read_text()


def test_schema():
    assert json.loads(run("schema").stdout)["title"] == "Hexwright scenario"
    assert json.loads(run("schema", "ruleset").stdout)["title"] == "Hexwright ruleset"


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("valdate x", 2, "Did you mean “validate”?"),
        ("validate", 2, "Missing argument"),
        ("new a.yaml --board 500x2", 2, "from 2x2 to 200x200"),
        ("odds skirmish.yaml A1 1B", 2, "not a hex such as G5"),
        ("play skirmish.yaml --bots gready", 2, "Did you mean “greedy”?"),
        ("play skirmish.yaml --bots axis=random", 2, "no side called “axis”"),
        ("play skirmish.yaml --bots random,random,random", 2, "one bot for each side"),
        ("schema army", 2, "scenario"),
        ("gone.yaml", 1, "no such file"),
        ("edit gone", 1, "no such file or scenario"),
        ("new a.txt", 1, "ends in .yaml"),
        ("new nowhere/a.yaml", 1, "no such file or folder"),
        ("new a.yaml --ruleset card-batles", 1, "Did you mean “card-battles”?"),
        ("new a.yaml --ruleset skirmish.yaml", 1, "a scenario, not a ruleset"),
        ("odds skirmish.yaml A1 C2", 1, "no unit at C2"),
        ("render skirmish.yaml -o a.gif", 1, ".png"),
        ("play skirmish.yaml --log ./skirmish.yaml", 1, "That is a scenario"),
        ("replay skirmish.yaml", 1, "not a game log"),
        ("convert gone.m44 a.yaml", 1, "no such file"),
        ("convert skirmish.yaml a.json", 1, "must end in .yaml, "),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(qapp, folder, line, status, words):
    result = run(*line.split(), status=status)
    assert (words in result.stderr, result.stdout) == (True, "")
    assert sorted(path.name for path in folder.iterdir()) == ["draft.yaml", "skirmish.yaml"]


def test_a_failure_is_one_json_object_too():
    assert "no such file" in answer("info", "gone.yaml", status=1)["error"]


def test_a_files_words_cannot_steer_the_terminal():
    Path("odd.yaml").write_text(SKIRMISH.replace("Skirmish", r'"\e]0;x\aHill"'))
    assert run("info", "odd.yaml").stdout.startswith("?]0;x?Hill\n")
