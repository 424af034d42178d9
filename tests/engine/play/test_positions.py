"""A game that is opened from its stored position is the game that its steps lead to."""

import dataclasses
import json

import pytest

from hexwright.engine.core.game import Game
from hexwright.engine.play import logs
from hexwright.engine.play.history import History, RoundStart
from hexwright.engine.play.positions import read_position, write_position
from support.logs import RELEASED, unpacked

SAMPLES = sorted(RELEASED.glob("2/games/*.json.gz"))


def everything(game):
    units = [
        [getattr(piece, field.name) for field in dataclasses.fields(piece) if field.name != "troops"]
        for piece in game.pieces
    ]
    names = [(piece.troops.name, piece.troops.badge, piece.troops.squad) for piece in game.pieces]
    stacks = {place: [piece.number for piece in here] for place, here in game.at.items()}
    ground = {place: tile.layers for place, tile in game.ground.tiles.items()}
    streams = game.dice.state, game.shuffler.state, game.supplied
    # The count that stops runaway rules is of one turn only, and 1.0.0 had fewer rules to count.
    # Who is done is of one decision only, and 1.0.0 left it behind.
    state = {key: it for key, it in game.state.items() if key not in ("effects.firings", "teams.finished")}
    return units, names, stacks, ground, streams, state, game.scores, game.round, game.turns, game.active


@pytest.mark.parametrize("stored", SAMPLES, ids=lambda path: path.name)
def test_each_round_start_is_read_as_it_was_written(stored, tmp_path):
    history = logs.replay(unpacked(stored, tmp_path))
    starts = {entry.round_start.game for entry in history if entry.round_start}
    for game in (*starts, history.game):
        data = json.loads(json.dumps(write_position(game)))
        assert everything(read_position(game.setup, game.seed, data)) == everything(game)


@pytest.mark.parametrize("stored", SAMPLES, ids=lambda path: path.name)
def test_a_stored_position_plays_on_to_the_stored_end(stored, tmp_path):
    path = unpacked(stored, tmp_path)
    log, whole = json.loads(path.read_bytes()), logs.replay(path)
    history, start = History(Game(whole.setup, whole.seed), whole.steps), log.get("round_start")
    assert history.reaches_end(
        start and RoundStart(start["step"], read_position(whole.setup, whole.seed, start))
    )
    assert everything(history.game) == everything(whole.game)


def test_opening_plays_only_the_last_round_and_earlier_steps_when_they_are_asked_for(tmp_path, monkeypatch):
    file = logs.GameFile(unpacked(RELEASED / "1/games/event-on-screen-unfinished-2.json.gz", tmp_path))
    whole, rounds, apply = file.open(), [], Game.apply
    file.save(whole)
    monkeypatch.setattr(Game, "apply", lambda game, action: rounds.append(game.round) or apply(game, action))
    history = file.open()
    assert set(rounds) == {13}
    assert [step.lines for step in history.steps] == [step.lines for step in whole.steps]
    assert [write_position(history[n].game) for n in (90, 3)] == [
        write_position(whole[n].game) for n in (90, 3)
    ]


def test_a_copy_keeps_the_order_in_which_units_came_to_a_hex(tmp_path):
    game = logs.replay(unpacked(RELEASED / "1/games/referee-squads-unfinished-1.json.gz", tmp_path)).game
    late, early = game.army[0][0], game.army[0][-1]
    game.put(late, early.hex, "referee")
    assert game.copy().at[early.hex][-1].number == late.number
