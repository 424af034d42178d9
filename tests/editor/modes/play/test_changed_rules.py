"""A game that was saved under other rules opens whole in the window, and says where it would now differ."""

import json

import pytest

from hexwright.engine.play.logs import replay
from hexwright.engine.rules.hosted import standings
from support.battle import position
from support.logs import RELEASED, after_each_turn, free_point, unpacked
from support.window import wait_until, words


@pytest.mark.parametrize("version", ["1", "2"])
@pytest.mark.parametrize("name", ["event-at-table-3", "sword-beach+teams-1"])
def test_it_shows_its_story_its_result_and_every_step(version, name, sit_down, tmp_path, monkeypatch):
    path = unpacked(RELEASED / version / "games" / f"{name}.json.gz", tmp_path)
    before, stored = path.read_bytes(), standings.as_data(replay(path).game)
    table = sit_down(position({(4, 12): "armor"}, {(2, 12): "infantry"}))
    first, result = table.play, json.loads(before)["result"]
    after_each_turn(monkeypatch, free_point)
    with table.editor.answering(path):
        table.editor.run("play.resume")
    wait_until(lambda: table.play is not first)
    play = table.play
    assert f"from step {play.history.differs_at} it would now go differently" in words(table.mode.record)
    assert result["reason"] in table.said and result["reason"] in table.mode.record.log.toPlainText()
    assert (play.game.scores, standings.as_data(play.game)) == ([*result["scores"].values()], stored)
    for step in range(len(play.history) - 2, 0, -20):
        table.mode.record.timeline.setValue(step)
        assert (play.position, play.failure) == (step, "")
    assert path.read_bytes() == before
