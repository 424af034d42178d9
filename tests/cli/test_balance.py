import csv
import json
import os
import signal
import subprocess
from collections import Counter
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from hexwright.cli import balance, batches
from hexwright.editor.art.marks import Tint
from hexwright.editor.export.report import heat
from hexwright.engine.analysis import findings, study
from hexwright.engine.bots import RandomBot
from hexwright.schema.base.hexes import Hex
from hexwright.schema.opening import open_scenario
from support.analysis import BROKEN, GIFT, in_this_process, infantry, saved, skirmish
from support.commands import COMMAND, answer, run

HOSTILE = '<script>alert("x")</script> & <img src=x>'


@pytest.fixture(autouse=True)
def no_processes(monkeypatch):
    in_this_process(monkeypatch)


@pytest.fixture
def file(tmp_path):
    return saved(tmp_path, skirmish())


def test_balance_keeps_the_contract(file):
    result = run(
        "balance", file, "--games", 20, "--jobs", 2, "--seed", 5, "--bots", "greedy,random", "--json"
    )
    data = json.loads(result.stdout)
    assert data.keys() >= {"games", "wins", "draws", "unfinished", "win_rate", "mean_turns", "seconds"}
    assert sum(data["wins"].values()) + data["draws"] + data["unfinished"] == data["games"] == 20
    rate = data["win_rate"]["allies"]
    assert rate["low"] < rate["value"] == data["wins"]["allies"] / 20 <= rate["high"]
    assert "of 20 games" in result.stderr
    typical = answer("play", file, "--seed", data["examples"]["typical"], "--bots", "greedy,random")
    assert typical["winner"] == "allies"


def test_balance_in_words_names_the_bots_and_checks_with_a_stronger_one(file, monkeypatch):
    for module in (study, findings, balance):
        monkeypatch.setattr(module, "STRONGER_BOT", "greedy")
    words = run(
        "balance", file, "--games", 30, "--bots", "random,greedy", "--stronger", 40, "--tables"
    ).stdout
    words = " ".join(words.split())
    assert "the random bot as Allies and the greedy bot as Axis" in words
    assert "The verdict does not hold with the greedy bot" in words
    assert "Never ordered" in words and "Bots are not people" in words


@pytest.mark.parametrize("command", ["balance", "tune"])
def test_a_scenario_with_errors_is_refused_with_its_problems(tmp_path, command):
    assert "Axis: no units yet" in answer(command, saved(tmp_path, skirmish(axis="")), status=1)["error"]


def test_slips_are_refused_before_any_game(file, tmp_path):
    assert (
        "no such file or folder"
        in run("balance", file, "--report", tmp_path / "no" / "r.html", status=1).stderr
    )
    assert "That is a scenario" in run("balance", file, "--csv", file, status=1).stderr
    for wrong in (["--games", 0], ["--jobs", 0], ["--bots", "clever"]):
        run("balance", file, *wrong, status=2)
    for wrong in (["--target", "nan"], ["--target", "100"], ["--lock", "medls"]):
        run("tune", file, *wrong, status=2)
    run("compare", file, status=2)


def test_games_that_break_are_listed_by_seed(tmp_path):
    result = run("balance", saved(tmp_path, skirmish(rules=BROKEN)), "--games", 12, "--json", status=1)
    data = json.loads(result.stdout)
    assert data["failed"] == data["unfinished"] == len(data["failures"]) > 0
    assert str(data["failures"][0]["seed"]) in result.stderr


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = Counter(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_is_one_page_in_which_a_designers_words_stay_words(qapp, tmp_path):
    units = infantry("allies", "C4 D4", name=HOSTILE) + infantry("=axis", "C2 D2")
    scenario = skirmish(text={"en": {"title": HOSTILE}}, units=units, medals=[{"at": "D3", "name": HOSTILE}])
    sides = (replace(scenario.sides[0], name=HOSTILE), replace(scenario.sides[1], id="=axis"))
    report, games = tmp_path / "Église.html", tmp_path / "games.csv"
    file = saved(tmp_path, replace(scenario, sides=sides))
    data = answer("balance", file, "--games", 30, "--report", report, "--csv", games)
    page = Page(report)
    assert (page.tags["script"], page.tags["img"], page.tags["svg"]) == (0, 7, 6)
    assert all(link.startswith("data:image/") for link in page.links)
    for words in (
        HOSTILE,
        "the greedy bot on both sides",
        "Bots are not people",
        "Moving first",
        "Lead changes",
    ):
        assert words in page.text
    rows = list(csv.DictReader(games.read_text("utf-8-sig").splitlines()))
    assert Counter(row["winner"] for row in rows) == {
        "allies": data["wins"]["allies"],
        "'=axis": data["wins"]["=axis"],
    }
    assert "'=axis_score" in rows[0]
    assert {(row["winner_name"], row["ended_by"]) for row in rows} == {
        (HOSTILE, "target"),
        ("Axis", "target"),
    }
    assert all(int(row["rounds"]) == (int(row["turns"]) + 1) // 2 for row in rows)
    again = answer("play", file, "--seed", rows[7]["seed"])
    assert (str(again["turns"]), str(again["scores"]["allies"])) == (
        rows[7]["turns"],
        rows[7]["allies_score"],
    )


def test_compare_keeps_the_contract(qapp, file, tmp_path):
    other, report = saved(tmp_path, skirmish(needs=(4, 2)), "other.yaml"), tmp_path / "both.html"
    data = answer("compare", file, other, "--games", 40, "--report", report)
    assert data["first"]["wins"] == answer("balance", file, "--games", 40)["wins"]
    change = data["second"]["win_rate"]["allies"]["value"] - data["first"]["win_rate"]["allies"]["value"]
    assert data["difference"]["allies"]["value"] == pytest.approx(change)
    assert data["difference"]["allies"]["high"] < 0 and not data["noise"]
    assert "Allies need 4 medals to win instead of 2" in Page(report).text


@pytest.mark.parametrize("variants", [[], ["attrition"]])
def test_compare_tries_one_file_without_and_with_a_variant(tmp_path, variants):
    data = answer(
        "compare", saved(tmp_path, skirmish(variants=variants)), "--variant", "attrition", "--games", 4
    )
    assert data["changes"] == ["The variant “Attrition victory” is switched on"]


def test_tune_writes_the_best_proposal_and_keeps_the_comments(tmp_path):
    file, out = saved(tmp_path, skirmish(needs=(2, 4))), tmp_path / "tuned.yaml"
    file.write_text("# Mine\n" + file.read_text("utf-8"), "utf-8")
    locks = ["--lock", "units,sandbags,cards,first", "--lock", "medals:allies"]
    data = answer("tune", file, "--games", 60, "--target", "55%", "--within", 0.15, *locks, "--apply", out)
    assert data["before"]["win_rate"]["allies"]["value"] > 0.8
    best, target = data["proposals"][0], open_scenario(out).scenario.sides[1].medals
    assert best["changes"] == [f"Axis needs {target} medals to win instead of 4"]
    assert best["win_rate"]["allies"]["value"] < data["before"]["win_rate"]["allies"]["value"]
    assert open_scenario(out).scenario == skirmish(needs=(2, target))
    assert out.read_text("utf-8").startswith("# Mine\n")


def test_versions_and_playtests_from_start_to_finish(file):
    run("versions", "keep", file, "First")
    run("playtest", file, "--winner", "Axis", "--score", "1-2", "--players", "Ann and Bo")
    assert "At the table, " in run("balance", file, "--games", 5).stdout
    file.write_text(file.read_text("utf-8").replace("first: allies", "first: axis"), "utf-8")
    assert "At the table, " not in run("balance", file, "--games", 5).stdout
    assert answer("versions", "changes", file)["changes"] == ["Axis moves first instead of Allies"]
    assert answer("compare", file, "--version", "first", "--games", 2)["changes"] == [
        "Axis moves first instead of Allies"
    ]
    assert "kept as “Version 2”" in run("versions", "restore", file, "First").stdout
    first, second = answer("versions", "list", file, "--games", 10)["versions"]
    assert (first["current"], second["current"]) == (True, False)
    assert first["playtests"][0]["scores"] == {"allies": 1, "axis": 2}
    assert first["win_rate"] == answer("balance", file, "--games", 10)["win_rate"]
    assert "Allies 0, Axis 1" in run("versions", "list", file, "--games", 0).stdout
    assert "has playtests" in run("versions", "forget", file, "First", status=1).stderr
    run("versions", "forget", file, "Version 2")
    assert len(open_scenario(file).scenario.versions) == 1
    assert "of your own" in run("versions", "keep", "sword-beach", status=1).stderr


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group")
def test_ctrl_c_keeps_the_results_so_far(file):
    command = [*COMMAND, "balance", str(file), "--games", "1000000", "--jobs", "1", "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True) as process:
        process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    data = json.loads(out)
    assert (process.returncode, data["stopped"]) == (0, True)
    assert f"Stopped after {data['games']} game" in err and "Traceback" not in err


@pytest.mark.parametrize("typed", ["1,000", "1.000", "1 000", "1000"])
def test_a_count_may_have_its_thousands_marked(typed):
    assert batches.GAMES.convert(typed, None, None) == 1000


def test_a_count_with_a_stray_mark_is_refused(file):
    assert "is not a valid whole number" in run("balance", file, "--games", "10,00", status=2).stderr


def test_a_variant_may_be_given_by_its_name(file):
    assert answer("info", file, "--variant", "Night Attack") == answer("info", file, "--variant", "night")
    named = answer("info", file, "--variant", "attrition victory", "--set", "Attrition victory.infantry=3")
    assert named == answer("info", file, "--variant", "attrition", "--set", "attrition.infantry=3")


def test_a_table_game_is_read_back_and_a_winner_with_the_lower_score_is_queried(file):
    result = run("playtest", file, "--winner", "Axis", "--score", "4-2")
    assert result.stdout.startswith("Axis won 2–4")
    assert "Axis wins with the lower score, 2 against 4" in result.stderr
    assert not run("playtest", file, "--winner", "Axis", "--score", "2-4").stderr


def test_a_pair_of_heat_maps_has_one_scale():
    here, there = Hex(0, 0), Hex(0, 2)
    tints = [mark for mark in heat.heat_marks({here: 0.5, there: 0.1}, most=1) if isinstance(mark, Tint)]
    assert [tint.hexes for tint in tints] == [{there}, set(), set(), {here}, set(), set()]


def test_a_variants_id_comes_before_another_variants_name(file, tmp_path):
    own = tmp_path / "own.yaml"
    own.write_text(
        "kind: variant\nformat: 1\nid: night-attack\nname: Mine\nparameters: {dark: {default: 1}}\n"
    )
    data = answer("info", file, "--variant", own, "--variant", "night-attack", "--set", "night-attack.dark=2")
    assert data["variants"] == ["night-attack"]


def test_the_json_and_the_report_say_what_the_verdict_rests_on(tmp_path, file):
    plain = answer("balance", file, "--games", 4)
    assert (plain["caveats"], plain["never_fired"], plain["cross_checked"]) == ([], [], False)
    late = {"triggers": {"late": {"when": "turn-starts", "if": "round == 90", "do": [{"score": 1}]}}}
    path = saved(tmp_path, skirmish(unenforced=["It rains.", "Note: it was cold."], rules=late), "rain.yaml")
    facts = answer("info", path)
    assert (facts["unenforced"], facts["notes"]) == (["It rains."], ["it was cold."])
    data = answer("balance", path, "--games", 4, "--report", tmp_path / "r.html")
    assert data["caveats"] == [{"code": "not-enforced", "text": "Not applied in these games: It rains."}]
    assert data["never_fired"] == ["late"] and data["verdict"].endswith("with 1 rule not applied")
    assert data["caveats"][0]["text"] in (tmp_path / "r.html").read_text("utf-8")
    assert run("web", path, "--balance", 4, "-o", tmp_path / "w.html").exit_code == 0
    assert data["caveats"][0]["text"] in (tmp_path / "w.html").read_text("utf-8")


@pytest.mark.parametrize("command", [("play", "--seed", 1_000_000), ("balance", "--games", 6)])
def test_a_fault_in_a_bots_trial_is_told_once_with_a_seed(file, plug_in, command):
    class Trying(RandomBot):
        def choose(self, view):
            view.setup.trial_faults.setdefault("“Slip” divides by zero.", view._game.seed)
            return super().choose(view)

    plug_in("bot", "trying", Trying)
    (warning,) = answer(command[0], file, *command[1:], "--bots", "trying")["warnings"]
    assert warning["code"] == "trial-fault"
    assert warning["message"].endswith("with seed 1000000: “Slip” divides by zero.")


def test_impact_and_sweep(tmp_path, file):
    gift = saved(tmp_path, skirmish(rules=GIFT), "gift.yaml")
    (rule,) = answer("impact", gift, "--games", 10)["rules"]
    plain = answer("balance", file, "--games", 10)["win_rate"]["allies"]["value"]
    assert rule["id"] == "gift" and rule["difference"]["allies"]["value"] == plain
    assert "no rules of its own" in run("impact", file).output
    assert "medals:axis" in run("sweep", file).output
    swept = answer("sweep", file, "medals:axis", "--from", 2, "--to", 3, "--games", 10)
    assert [point["value"] for point in swept["points"]] == [2, 3]
    assert swept["points"][0]["win_rate"]["allies"]["value"] == plain
    assert "Did you mean “medals:axis”" in run("sweep", file, "medals:axsi", status=1).output
    assert "can be from 1 to 99" in run("sweep", file, "medals:axis", "--from", 0, status=1).output
    assert "the most is 25" in run("sweep", file, "medals:axis", "--to", 90, status=1).output
