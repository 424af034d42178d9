import json
from dataclasses import replace

import pytest

from hexwright.engine.analysis.playtests import peoples_heat, showings, table_score
from hexwright.engine.analysis.returns import replayed
from hexwright.engine.play import logs, sent
from hexwright.engine.play.history import History
from hexwright.schema.catalog.sharing import as_shared
from hexwright.schema.edits import versions
from hexwright.schema.opening import open_scenario
from support.analysis import saved, skirmish
from support.commands import answer, run
from support.results import finished_page, result_of

EDITED = {"needs": (3, 2)}


@pytest.fixture(scope="module")
def page(qapp):
    return finished_page(skirmish())


@pytest.fixture
def result(page, tmp_path):
    return result_of(page, tmp_path / "ann.json")


def kept(file):
    return open_scenario(file).scenario


def counts(file, *games):
    told = answer("playtest", file, "--from", *games)
    return told["recorded"], told["skipped"]


def test_a_result_from_the_page_replays_and_is_filed_under_the_version_that_was_played(
    page, result, tmp_path
):
    first = versions.keep(skirmish(), "First")
    file = saved(tmp_path, versions.keep(replace(skirmish(**EDITED), versions=first.versions), "Second"))
    told = answer("replay", result)
    assert told["differs_at"] is None
    assert counts(file, result) == (1, 0)
    scenario, end = kept(file), page.play.game
    [game], later = (version.playtests for version in scenario.versions)
    assert (game.winner, game.scores["axis"], later) == (end.outcome().winner, end.scores[1], ())
    assert (game.players, game.notes, dict(game.bots)) == ("Ann", "Ann: Fun", {"axis": "greedy"})
    assert replayed(versions.scenario_of(scenario, 0), game).game.scores == end.scores
    assert not as_shared(scenario).versions

    assert table_score(scenario, [game]).games == 0
    [showing] = showings(scenario, [game])
    assert (showing.against_bot, showing.side, showing.score.finished) == (True, 0, 1)
    moves = sum(e.kind == "moved" and e.side == 0 for step in page.play.history.steps for e in step.events)
    people = peoples_heat(scenario, [game, game])
    assert (people.games, sum(people.heat["go", 0].values()), people.heat["go", 1]) == ((2, 0), moves, {})


def test_a_game_that_comes_twice_counts_once_and_keeps_both_comments(page, result, tmp_path):
    file = saved(tmp_path, skirmish())
    other = result_of(page, tmp_path / "bo.json", "Bo", "<b>Hard</b>\r\n# no: {a}\0")
    assert counts(file, result, other, result) == (1, 2)
    before = file.read_bytes()
    assert counts(file, tmp_path) == (0, 2) and file.read_bytes() == before
    [game] = kept(file).versions[0].playtests
    assert (game.players, game.notes) == ("Ann and Bo", "Ann: Fun\nBo: <b>Hard</b>\n# no: {a}")


def test_the_version_that_was_sent_is_found_after_edits_and_a_new_title(result, tmp_path):
    sent.remember(kept(saved(tmp_path, skirmish())))
    file = saved(tmp_path, skirmish(**EDITED, text={"en": {"title": "Ambush"}}))
    assert counts(file, result) == (1, 0)
    scenario = kept(file)
    earlier = versions.scenario_of(scenario, 0)
    assert scenario.versions[0].name.startswith("Sent ") and earlier.ruleset == skirmish().ruleset
    assert (earlier.sides[0].medals, scenario.sides[0].medals) == (2, 3)


def test_each_file_that_is_skipped_says_why(page, result, tmp_path):
    file = saved(tmp_path, skirmish(**EDITED, text={"en": {"title": "Ambush"}}))
    text, before = result.read_text("utf-8"), file.read_bytes()
    altered = json.loads(text)
    altered["result"]["winner"] = "nobody"
    run(
        "play", saved(tmp_path, replace(kept(file), first="axis"), "b.yaml"), "--log", tmp_path / "other.json"
    )
    reasons = {
        "cut short": text[: len(text) // 2],
        "has been changed": json.dumps(altered),
        "not a game log": "[]",
        "not played to its end": logs.log_of(History(page.play.history[0].game)).decode(),
        "another scenario, “Skirmish”": text,
        "another version": (tmp_path / "other.json").read_text("utf-8"),
    }
    paths = [tmp_path / f"{number}.json" for number in range(len(reasons))]
    for path, content in zip(paths, reasons.values(), strict=True):
        path.write_text(content, "utf-8")
    lines = run("playtest", file, "--from", *paths, tmp_path / "none.json").stdout.splitlines()
    for reason, line in zip(
        [*reasons, "no such file", "Recorded 0 games, and skipped 7"], lines, strict=True
    ):
        assert reason in line
    assert file.read_bytes() == before


def test_a_game_between_bots_is_listed_and_is_in_no_figure_for_people(tmp_path):
    file = saved(tmp_path, skirmish())
    run("play", file, "--log", tmp_path / "log.json")
    assert "between bots" in run("playtest", file, "--from", tmp_path / "log.json").stdout
    assert showings(kept(file), kept(file).versions[0].playtests) == []
    assert "--winner" in run("playtest", file, "--from", "log.json", "--winner", "axis", status=2).stderr
