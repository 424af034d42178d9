"""A match that is saved, stopped and resumed by command."""

import json

from support.commands import answer, run
from support.panels import write_skirmish


def test_a_match_in_instalments_is_the_match_played_straight_through(tmp_path):
    scenario, file = write_skirmish(tmp_path), tmp_path / "match.json"
    options = ("--seed", 3, "--bots", "greedy,random")
    whole = answer("match", scenario, *options)

    begun = answer("match", scenario, *options, "--log", file, "--turns", 2)
    assert (begun["finished"], begun["winner"], begun["games"][0]["turns"]) == (False, None, 3)
    assert answer("match", file, "--games", 1)["games"] == whole["games"][:1]
    assert len(answer("match", file, "--turns", 1)["games"]) == 2
    assert answer("match", file) == whole == answer("match", file, "--turns", 0)
    assert answer("replay", file)["differs_at"] is None
    assert sorted(each.name for each in tmp_path.glob("match*")) == ["match.json"]

    log = json.loads(file.read_text(encoding="utf-8"))
    log["match"]["earlier"][0]["result"]["scores"]["axis"] = 9
    file.write_text(json.dumps(log), encoding="utf-8")
    assert "damaged" in run("match", file, status=1).stderr


def test_a_single_game_is_no_match(tmp_path):
    run("play", write_skirmish(tmp_path), "--log", tmp_path / "game.json")
    assert "a single game, and not a match" in run("match", tmp_path / "game.json", status=1).stderr
