"""Stored games of every format open whole, whatever the rules have since become."""

import json

import pytest

from hexwright.engine.bots.playing import summary
from hexwright.engine.core.actions import Event, Refused
from hexwright.engine.play import logs
from hexwright.engine.play.logs import GameFile
from hexwright.engine.text import narration
from hexwright.schema.base.problems import Problem
from support.commands import answer, run
from support.fuzzing import EFFORT
from support.logs import RELEASED, after_each_turn, free_point, unpacked

STORED = sorted([*RELEASED.glob("*/games/*.json.gz"), *RELEASED.glob("*/*.json")])
EVENTS = [path for path in STORED if path.name.startswith("event")]
SOME = [
    path for path in STORED if path.match("*[01].json.gz") and path.name.startswith(("refe", "sword-beach-"))
]


def named(path):
    return path.relative_to(RELEASED).as_posix()


def first_turn_end(path):
    steps = logs.replay(path).steps
    return next(n for n, step in enumerate(steps) if any(event.kind == "turn-ended" for event in step.events))


@pytest.mark.parametrize("stored", STORED[:: 3 if EFFORT == 1 else 1], ids=named)
def test_new_events_in_every_turn_change_nothing(stored, tmp_path, monkeypatch):
    def announce(game):
        game.emit(Event("weather", amount=game.turns))
        game.emit(Event("note", text="The wind drops."))

    monkeypatch.setitem(narration._LINES, "weather", "It rains.")
    after_each_turn(monkeypatch, announce)
    file = GameFile(unpacked(stored, tmp_path))
    result, history = json.loads(file.path.read_bytes())["result"], file.open()
    assert (summary(history.game), history.differs_at) == (result, None)
    if not history.game.outcome():
        history.apply(history.game.legal_actions()[0])
        file.save(history)
        assert len(file.open()) == len(history)


@pytest.mark.parametrize("stored", SOME, ids=named)
def test_reworded_lines_change_nothing(stored, tmp_path, monkeypatch):
    monkeypatch.setitem(narration._LINES, "turn-started", "{side} to play")
    after_each_turn(monkeypatch, lambda game: game.emit(Event("weather")))
    assert logs.replay(unpacked(stored, tmp_path)).differs_at is None


@pytest.mark.parametrize("stored", SOME + [path for path in EVENTS if "table" in path.name], ids=named)
def test_a_changed_rule_leaves_the_story_and_the_result(stored, tmp_path, monkeypatch):
    path = unpacked(stored, tmp_path)
    log, step = json.loads(path.read_bytes()), first_turn_end(path)
    after_each_turn(monkeypatch, free_point)
    assert answer("replay", path) == log["result"] | {"differs_at": step}
    told = " ".join(run("replay", path, "--story").stdout.split())
    assert f"from step {step} it would now go differently" in told
    assert all(each["told"] in told for each in log["steps"][step:] if " draw" not in each["told"])
    GameFile(tmp_path / "copy.json").save(logs.replay(path))
    assert answer("replay", tmp_path / "copy.json") == log["result"] | {"differs_at": step}


@pytest.mark.parametrize("stored", EVENTS, ids=named)
@pytest.mark.thorough
def test_a_changed_rule_leaves_an_event_its_standings_and_report(stored, tmp_path, monkeypatch):
    path = unpacked(stored, tmp_path)
    before = answer("event", "report", path)
    after_each_turn(monkeypatch, free_point)
    shown = run("event", "standings", path, "--json")
    assert json.loads(shown.stdout)["standings"] == before["standings"]
    assert "it would now go differently" in shown.stderr
    assert answer("event", "report", path) == before


def test_a_game_that_differs_only_before_its_last_round_plays_on(tmp_path, monkeypatch):
    path = unpacked(RELEASED / "2/games/event-on-screen-unfinished-2.json.gz", tmp_path)
    step, points = first_turn_end(path), answer("event", "standings", path)["standings"]
    after_each_turn(monkeypatch, lambda game: game.round == 1 and free_point(game))
    assert answer("event", "join", path, "Newcomer")["standings"][: len(points)] == points
    history = GameFile(path).open()
    assert history.differs_at == step
    assert [history[n].is_playable for n in (step - 1, step, -1)] == [True, False, True]
    while history.undo():
        pass
    assert (history.game.round, history[-1].is_playable) == (13, True)


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_game_that_cannot_be_reached_plays_on_once_taken_back_and_keeps_a_backup(
    version, tmp_path, monkeypatch
):
    file = GameFile(unpacked(RELEASED / version / "games/event-at-table-unfinished-4.json.gz", tmp_path))
    before = file.path.read_bytes()
    step = first_turn_end(file.path)
    after_each_turn(monkeypatch, free_point)
    monkeypatch.setattr(logs, "_resumes", lambda history, log: False)
    history = file.open()
    with pytest.raises(Refused, match="take back the steps that differ"):
        history.apply(history.steps[-1].action)
    history.undo()
    assert (len(history), history.differs_at) == (step, None)
    history.apply(history.game.legal_actions()[0])
    file.save(history)
    assert file.path.with_suffix(".json.bak").read_bytes() == before


@pytest.mark.parametrize("stored", [SOME[0], SOME[-1]], ids=named)
def test_stricter_validation_does_not_lock_a_game_away(stored, tmp_path, monkeypatch):
    def prepare(scenario):
        raise logs.Unplayable([Problem("error", "new", "This is no longer allowed.", ())])

    monkeypatch.setattr(logs, "prepare", prepare)
    assert logs.replay(unpacked(stored, tmp_path)).differs_at is None


def test_a_game_of_format_1_whose_actions_still_lead_to_its_result_plays_on(tmp_path, monkeypatch):
    file = GameFile(unpacked(RELEASED / "1/games/event-on-screen-unfinished-2.json.gz", tmp_path))
    step = first_turn_end(file.path)
    after_each_turn(monkeypatch, lambda game: game.emit(Event("reshuffled")))
    history = file.open()
    history.apply(history.game.legal_actions()[0])
    file.save(history)
    assert "reshuffled" not in history.steps[step].told
    assert (logs.replay(file.path).differs_at, file.open().why_unplayable) == (step, "")


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_game_whose_set_up_differs_opens_too(version, tmp_path, monkeypatch):
    path = unpacked(RELEASED / version / "games/event-at-table-3.json.gz", tmp_path)
    before = answer("event", "report", path)
    after_each_turn(monkeypatch, free_point)
    monkeypatch.setattr("hexwright.engine.core.game._begin_play", free_point)
    assert (answer("replay", path)["differs_at"], answer("event", "report", path)) == (0, before)
