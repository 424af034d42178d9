"""Scenarios saved by the Memoir '44 editor validate and play."""

import pytest

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import validate
from hexwright.schema.base.problems import errors_in
from hexwright.schema.opening import open_scenario


@pytest.mark.parametrize("name", ["pegasus-bridge", "sainte-mere-eglise", "sword-beach", "omaha-beach"])
def test_it_has_no_errors_and_plays_to_a_winner(shared_data, name):
    scenario = open_scenario(shared_data / "m44-editor-saved" / f"{name}.m44").scenario
    assert errors_in(validate(scenario)) == []
    for seed in range(3):
        game = play(scenario, seed)
        winner = [side.id for side in scenario.sides].index(game.outcome().winner)
        assert game.scores[winner] >= scenario.sides[winner].medals or not game.army[1 - winner]
