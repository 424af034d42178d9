"""A game's history, seats and bots, without a window."""

from dataclasses import replace

import pytest

from hexwright.engine.bots import Bot, playing
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import DONE, Action, Refused
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.logs import GameFile
from hexwright.engine.play.playthrough import PERSON, Playthrough
from hexwright.schema.model.variants import VariantUse
from hexwright.schema.opening import locate, open_scenario
from support.battle import facts

BOTS = {"allies": "greedy", "axis": "random"}


@pytest.fixture(scope="module")
def setup():
    return prepare(open_scenario(locate("sword-beach")).scenario)


def run(play, steps=100_000):
    while play.awaits_bot and (steps := steps - 1) >= 0:
        play.accept(play.thinker()())
    return play


def actions(play):
    return [moment.action for moment in play.history]


def test_a_person_has_the_side_that_moves_first_and_a_bot_the_other(setup):
    play = Playthrough(setup, 1)
    assert play.seats == {"allies": PERSON, "axis": "greedy"}
    assert play.awaits_person


def test_bots_play_the_same_game_as_on_the_command_line(setup):
    taken = []
    game = playing.play(setup, 7, BOTS, lambda game, action, events: taken.append(action))
    play = run(Playthrough(setup, 7, BOTS))
    assert actions(play) == taken
    assert play.game.outcome() == game.outcome()


def test_a_bot_whose_steps_are_taken_back_takes_them_again(setup):
    play = run(Playthrough(setup, 2, dict.fromkeys(BOTS, "random")), 40)
    before = actions(play)
    for _ in range(15):
        play.take_back()
    assert len(play.history) == 26
    assert actions(run(play, 15)) == before


def test_looking_back_shows_each_step_as_it_was(setup):
    play = Playthrough(setup, 3, BOTS)
    seen = [facts(play.game)] + [facts(run(play, 1).game) for _ in range(30)]
    for position in (0, 17, 4, 30):
        play.seek(position)
        assert facts(play.game) == seen[position]


def test_a_refused_action_changes_nothing(setup):
    play = Playthrough(setup, 1)
    with pytest.raises(Refused, match="starts with a card"):
        play.apply(Action("move", 0, 5))
    assert (len(play.history), play.failure) == (1, "")


def test_a_thought_is_dropped_once_the_game_or_the_seat_has_changed(setup):
    play = run(Playthrough(setup, 1, BOTS), 3)
    thought = play.thinker()()
    play.take_back()
    play.accept(thought)
    thought = play.thinker()()
    play.seat(play.player.id, PERSON)
    play.accept(thought)
    assert len(play.history) == 3


def test_a_bot_that_breaks_a_rule_stops_the_game_until_its_seat_is_given_away(setup, plug_in):
    class Cheat(Bot):
        def choose(self, view):
            return DONE

    plug_in("bot", "cheat", Cheat)
    play = run(Playthrough(setup, 1, {"allies": "cheat"}))
    assert play.failure == "The bot “cheat” broke a rule. A turn starts with a card. Play one first."
    play.seat("allies", PERSON)
    assert play.awaits_person


def test_a_log_holds_the_whole_game_whichever_step_is_on_show(setup, tmp_path):
    play = run(Playthrough(setup, 5, BOTS))
    play.seek(10)
    GameFile(tmp_path / "game.json").save(play.history)
    opened = Playthrough.resume(GameFile(tmp_path / "game.json").open())
    assert (actions(opened), opened.is_latest, opened.seed) == (actions(play), True, 5)


@pytest.mark.parametrize("variant", ["attrition", "command-points", "teams", "blown-bridge"])
def test_every_legal_action_is_a_card_a_button_or_a_click(variant):
    scenario = open_scenario(locate("pegasus-bridge")).scenario
    setup = prepare(replace(scenario, variants=(VariantUse(use=variant),)))
    play = Playthrough(setup, 11, dict.fromkeys(setup.players, "random"))
    while play.awaits_bot and play.position < 500:
        choices, offered = Choices(play.game, play.facts), set()
        for _ in choices.actors or [None]:
            offered |= set(choices.buttons()).union(*choices.cards.values())
            offered |= {action for each in choices.spots().values() for action in each}
            choices.select_next()
        assert offered == set(play.game.legal_actions())
        run(play, 1)
    assert not play.failure
