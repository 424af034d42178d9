"""An event is whole after every action, whenever its program is killed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hexwright.api import Game
from hexwright.engine.analysis import event_simulation
from hexwright.engine.bots.playing import play_on
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile
from hexwright.engine.rules.hosted import host, roster, standings
from hexwright.engine.rules.hosted.seating import BEGIN
from hexwright.schema.base.problems import FileError
from support.events import Day, bundled

HOST = """
import sys
from pathlib import Path
from hexwright.engine.analysis import event_simulation as simulation
from hexwright.engine.core.game import Game
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile
from support.events import bundled

history, file = History(Game(bundled(), 7)), GameFile(Path(sys.argv[1]))
def keep(game, action, events):
    history.follow(game, action, events)
    file.save(history)
    print(game.round, flush=True)
simulation.simulate(bundled(), 12, 1000, 7, None, keep)
"""


def state(game):
    units = [(p.status, p.hex, p.stance, game.combat.troops(p)) for p in game.pieces]
    streams = game.dice.state, game.shuffler.state
    return units, streams, game.round, game.scores, game.state, standings.as_data(game), game.legal_actions()


class _Enough(Exception):
    pass


def test_an_event_that_is_killed_resumes_with_the_same_state_and_standings(tmp_path):
    path, tests = tmp_path / "day.json", Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", HOST, path], cwd=tests, stdout=subprocess.PIPE) as process:
        saves = 1 + next(count for count, turn in enumerate(process.stdout) if int(turn) == 6)
        process.kill()
    steps, seen = len(json.loads(path.read_text("utf-8"))["steps"]), []

    def stop_there(game, _action, _events):
        seen.append(game)
        if len(seen) == steps:
            raise _Enough

    with pytest.raises(_Enough):
        event_simulation.simulate(bundled(), 12, 1000, 7, None, stop_there)
    resumed = GameFile(path).open().game
    assert steps >= saves and state(resumed) == state(seen[-1])
    assert any(player.squads > 1 or player.status == "waiting" for player in roster.entrants(resumed))
    resumed.apply(host.end_after(resumed.round + 1))
    assert play_on(resumed).outcome().finished


@pytest.fixture
def saved(tmp_path):
    file, history = GameFile(tmp_path / "day.json"), History(Game(Day().game.setup, 1))
    for action in (host.play("at-table"), host.sign_up("Прохор"), BEGIN):
        history.apply(action)
    file.save(history)
    return file, history


def names_in(file):
    return [each.name for each in roster.entrants(GameFile(file.path).open().game)]


def test_two_programs_never_write_over_each_other(saved):
    file, history = saved
    other = GameFile(file.path)
    theirs = other.open()
    theirs.apply(host.sign_up("Bob"))
    other.save(theirs)
    history.apply(host.sign_up("Cy"))
    with pytest.raises(FileError, match="Another program or window has changed it"):
        file.save(history)
    assert names_in(file) == ["Прохор", "Bob"]


def test_a_save_that_fails_half_way_leaves_the_last_one_whole(saved, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "")

    file, history = saved
    before = file.path.read_bytes()
    history.apply(host.sign_up("Bob"))
    with monkeypatch.context() as disk, pytest.raises(FileError, match="the disk is full"):
        disk.setattr("os.fsync", full)
        file.save(history)
    assert file.path.read_bytes() == before
    file.save(history)
    assert names_in(file) == ["Прохор", "Bob"]
