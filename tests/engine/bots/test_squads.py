"""The bots in squad battles: the scenario's objectives, its clock, and a designer's own rules."""

import pytest

from hexwright import api
from hexwright.engine.base.chance import Stream
from hexwright.engine.bots import make_bot
from hexwright.engine.bots.greedy.squads import Commander, field
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import Action
from hexwright.engine.rules.command.actions.resources import RESOURCES, Held
from support.battle import facts
from support.squads import Fight


def for_rounds(rounds, **rules):
    return {"victory": {"use": "objectives", "with": {"rounds": rounds}}, **rules}


def objective(at, owner):
    return [{"at": at, "control": {"owner": owner}}]


def choice(fight, bot="greedy"):
    return make_bot(bot, 1, "allies").choose(fight.game.view("allies"))


def turn(fight):
    """The Allies' actions, until the enemy's turn."""
    game, bot, taken = fight.game, make_bot("greedy", 1, "allies"), []
    view, start = game.view("allies"), game.turns
    while game.turns == start and game.to_act:
        ours = game.to_act == "allies"
        taken.append(bot.choose(view) if ours else game.legal_actions()[-1])
        game.apply(taken[-1])
    return taken


def test_in_the_last_round_it_passes_up_a_good_shot_to_take_the_objective():
    fight = Fight(["F5 sherman"], ["G5 squad"], medals=objective("A5", "axis"), rules=for_rounds(1))
    turn(fight)
    assert fight.label(fight.game.pieces[0]) == "A5"


def test_with_time_to_spare_it_takes_the_shot():
    fight = Fight(["F5 sherman"], ["G5 squad"], medals=objective("A5", "axis"), rules=for_rounds(8))
    assert turn(fight)[1].verb.startswith("fire")


def test_it_goes_back_to_an_objective_that_the_enemy_could_reach():
    fight = Fight(["F7 squad"], ["C3 squad"], medals=objective("D6", "allies"), rules=for_rounds(1))
    turn(fight)
    assert fight.label(fight.game.pieces[0]) == "D6"


def test_a_squad_with_a_good_shot_still_leaves_ground_that_hurts_it():
    burn = {"when": "turn-ends", "do": [{"damage": 2, "for_each": "in_zone(other, fire)"}]}
    rules, zones = for_rounds(8, triggers={"burn": burn}), [{"id": "fire", "hexes": "D5"}]
    fight = Fight(["D5 squad"], ["E5 squad"], rules=rules, zones=zones)
    turn(fight)
    assert fight.label(fight.game.pieces[0]) != "D5"


def test_a_squad_that_has_found_nowhere_better_keeps_watch_while_there_is_time():
    def stance(rounds):
        fight = Fight(["D5 squad"], ["T1 squad"], {"D5": "town"}, rules=for_rounds(rounds))
        commander = Commander(fight.game.view("allies"), Stream(0))
        commander.look()
        commander.stayed[0] = commander.round
        return field._lies_in_wait(commander, fight.game.pieces[0])

    assert (stance(10), stance(2)) == (True, False)


def test_it_assaults_a_pinned_squad_on_the_objective():
    ours, theirs = ["D8 squad", "E7 squad"], ["D6 squad pinned"]
    fight = Fight(ours, theirs, {"D6": "town"}, medals=objective("D6", "axis"), rules=for_rounds(1))
    verbs = [action.verb for action in turn(fight)]
    assert "assault" in verbs


def test_a_machine_gun_pins_the_objective_for_the_squads_that_will_assault():
    ours = ["D9 machine-gun-squad", "E8 squad", "C8 squad"]
    fight = Fight(ours, ["D6 squad"], {"D6": "town"}, medals=objective("D6", "axis"), rules=for_rounds(1))
    assert choice(fight.activate("D9")).option == "suppressive"


@pytest.mark.parametrize(("effect", "is_taken"), [({"score": 1}, True), ({"damage": 1}, False)])
def test_it_takes_a_designers_action_only_if_it_gains(effect, is_taken):
    rules = {"triggers": {"own": {"when": "instead-of-battle", "do": [effect]}}}
    fight = Fight(["D5 squad"], ["L5 squad"], rules=rules).activate("D5")
    assert (choice(fight).verb == "use") == is_taken


def holding(*script, cost=0):
    rules = {"strategy": {"own": {"cost": cost, "do": list(script)}}, "decks": {"own": {"cards": ["own"]}}}
    fight = Fight(["D5 squad"], ["N5 squad", "P5 squad regular"], rules=rules)
    fight.game.state[RESOURCES[0]] = fight.resources()._replace(hand=(Held("own", "own"),))
    return fight


def test_it_plays_a_scripted_card_on_the_enemy_that_it_would_finish():
    fight = holding({"pick": "unit"}, {"damage": 1, "on": "picked"})
    assert turn(fight)[:2] == [Action("play", option="own"), Action("pick", target=3)]


def test_it_plays_a_card_as_soon_as_it_can_pay_for_it():
    fight = holding({"pick": "unit"}, {"damage": 1, "on": "picked"}, cost=1)
    game, bot = fight.game, make_bot("greedy", 1, "allies")
    view, chosen = game.view("allies"), []
    for points in (0, 1):
        game.state[RESOURCES[0]] = fight.resources()._replace(points=points)
        chosen.append(bot.choose(view).verb)
    assert chosen == ["activate", "play"]


def test_it_keeps_a_scripted_card_that_would_only_hurt_it():
    fight = holding({"pick": "unit", "among": "friends()"}, {"damage": 1, "on": "picked"})
    assert choice(fight).verb == "activate"


def test_the_mill_changes_hands_in_most_games_that_the_attackers_win():
    setup = prepare(api.load("mill-lane"))
    games = [play(setup, seed) for seed in range(20)]
    taken = [
        game.view("allies").medals[0].control.owner == "allies"
        for game in games
        if game.outcome().winner == "allies"
    ]
    assert 2 * sum(taken) > len(taken) > 5


def test_search_leaves_the_real_game_as_it_was():
    fight = Fight(["D8 squad"], ["D6 squad"], medals=objective("D6", "axis"), rules=for_rounds(1))
    before = facts(fight.activate("D8").game)
    assert choice(fight, "search").verb in ("move", "fire", "fire-and-move")
    assert facts(fight.game) == before
