"""Guards for whoever adds a rule. Each bundled scenario and variant joins in by being there."""

import contextlib
import json

import pytest

from hexwright.engine.board.ground import BoardCache
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import Unplayable, prepare
from hexwright.engine.play.positions import write_position
from hexwright.schema.catalog import library
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario


def playable():
    battles = {name: open_scenario(name).scenario for name in library.bundled_files("scenario")}
    beach = battles["sword-beach"]
    return battles | {f"+{name}": switch_on(beach, name) for name in library.bundled_files("variant")}


class Enough(Exception):
    pass


def opening(setup, seed, look=lambda game: None):
    """The first steps of a game between bots."""
    steps = []

    def note(game, action, events):
        steps.append((action, list(events)))
        look(game)
        if len(steps) == 50:
            raise Enough

    with contextlib.suppress(Enough):
        play(setup, seed, observer=note)
    return steps


def each_setup():
    for name, scenario in playable().items():
        with contextlib.suppress(Unplayable):
            yield name, prepare(scenario)


@pytest.mark.thorough
def test_a_game_file_holds_all_that_the_rules_keep_and_the_boards_cache_changes_no_game(monkeypatch):
    """One test, since setting all these up is most of its time."""
    warm, unnamed = {}, set()
    for name, setup in each_setup():
        positions = []
        opening(setup, 2, lambda game, kept=positions: kept.append(json.dumps(write_position(game))))
        unnamed |= {name for position in positions if '"is": "unknown"' in position}
        warm[name] = opening(setup, 1)
    assert unnamed == set(), "A class in `game.state` has no name in `positions`."

    monkeypatch.setattr(BoardCache, "remember", lambda _cache, _key, answer: answer)
    changed = [name for name, setup in each_setup() if opening(setup, 1) != warm[name]]
    assert len(warm) > 25
    assert changed == [], "A move or a shot depends on something that is not in its cache key."
