"""Whole games by clicks alone, with no window: all that another screen would need."""

import random

import pytest

from hexwright import api
from hexwright.engine.checks import prepare
from hexwright.engine.play.cards import cards_on_show
from hexwright.engine.play.controls import Controls
from hexwright.engine.play.playthrough import PERSON, Playthrough


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("pegasus-bridge", "teams"),
        ("pegasus-bridge", "command-points"),
        ("mill-lane", ""),
        ("villers-bocage", ""),
    ],
)
def test_clicks_on_anything_play_on_or_are_refused_in_words(name, variant):
    scenario = api.load(name)
    setup, chance = prepare(api.with_variant(scenario, variant) if variant else scenario), random.Random(1)
    play = Playthrough(setup, 1, dict.fromkeys(setup.players, PERSON))
    controls = Controls(play)
    for _ in range(150):
        if play.game.outcome():
            break
        controls.refresh()
        question, choices = controls.question(), controls.choices
        answers = [answer.run for answer in question.answers]
        cards = [card.id for card in cards_on_show(controls) if card.playable]
        spots = list(choices.spots()) if choices else []
        assert question.text
        assert answers or cards or spots
        if spots and chance.random() < 0.8:
            place = chance.choice(spots if chance.random() < 0.7 else [*play.game.at, *spots[:1]])
            controls.close_look(place, None)
            reply = controls.click_hex(choices, place)
            assert not (reply.refusal and place in spots)
        elif cards:
            reply = controls.click_card(choices, chance.choice(cards))
        else:
            reply = chance.choice(answers)() if answers else None
        if reply and reply.menu:
            assert not controls.choose(chance.choice(reply.menu)[1]).refusal
        assert not play.failure
    assert play.position > 30
