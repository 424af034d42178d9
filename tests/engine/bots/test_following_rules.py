"""The default bot follows a designer's rules with no hints, however they are spelt."""

from pathlib import Path

import pytest

from hexwright import api
from hexwright.engine.bots import make_bot
from hexwright.engine.bots.judging.staging import SAMPLES, EvenDice
from hexwright.engine.bots.judging.survey import survey_of
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import DONE, Action
from support.battle import ALLIES, AXIS, Battle, facts, labels

BLIND = sorted((Path(__file__).parents[2] / "fixtures" / "blind").glob("*.yaml"))
"""Pairs of scenarios that have one rule in two spellings. The first line of each says what the Allies must do."""
ME, NEXT, FAR = (6, 12), (6, 14), (0, 24)


def choice(battle, side="allies"):
    return make_bot("greedy", 1, side).choose(battle.game.view(side))


def turn(battle):
    game, bots, start = battle.game, {}, battle.game.turns
    while game.turns == start and (player := game.to_act):
        bot, view = bots.setdefault(player, (make_bot("greedy", 1, player), game.view(player)))
        battle.do(bot.choose(view))
    return battle


def asking(*effects, when="unit-ordered"):
    return {"triggers": {"question": {"when": when, "once": "per-game", "do": list(effects)}}}


@pytest.mark.parametrize("path", BLIND, ids=lambda path: path.stem)
def test_it_does_what_wins(path):
    setup = prepare(api.load(path))
    assert [play(setup, seed).outcome().winner for seed in range(6)].count("allies") >= 5


def test_even_dice_show_each_face_once_in_six_samples():
    rolls = [EvenDice(sample).choices("abcdef", 9) for sample in range(SAMPLES)]
    assert all(sorted(die) == list("abcdef") for die in zip(*rolls, strict=True))


def test_it_picks_the_enemy_that_a_strike_would_finish():
    rules = asking({"pick": "unit"}, {"damage": 1, "on": "picked"})
    battle = Battle({ME: "infantry 1/4"}, {(0, 2): "infantry", FAR: "infantry 1/4"}, rules=rules).play()
    assert choice(battle) == Action("pick", target=battle.unit(FAR).number)


@pytest.mark.parametrize(("effect", "answer"), [({"score": 1}, "yes"), ({"damage": 1}, "")])
def test_it_says_yes_only_to_what_gains(effect, answer):
    battle = Battle({ME: "infantry"}, {FAR: "infantry"}, rules=asking({"ask": "Well?"}, effect)).play()
    assert choice(battle).option == answer


def test_appeal_overrides_its_own_judgement():
    rules = asking({"ask": "Well?", "appeal": 1}, {"damage": 1})
    assert choice(Battle({ME: "infantry"}, {FAR: "infantry"}, rules=rules).play()) != DONE


def test_it_picks_the_best_number():
    rules = asking({"pick": "number", "most": 9}, {"score": "5 - abs(picked - 7)"})
    assert choice(Battle({ME: "infantry"}, {FAR: "infantry"}, rules=rules).play()).amount == 7


def test_it_rolls_again_the_misses_and_keeps_the_hits():
    rules = asking({"pick": "dice", "optional": True}, {"reroll": "picked"}, when="dice-rolled")
    battle = Battle({ME: "infantry"}, {NEXT: "infantry"}, rules=rules).play()
    battle.attack(ME, NEXT, "grenade armor star")
    picked = []
    while (action := choice(battle)) != DONE:
        picked.append(action.option)
        battle.do(action)
    assert sorted(picked) == ["armor", "star"]


def test_it_plots_a_later_strike_on_an_enemy():
    shoot = {"when": "turn-starts", "do": [{"strike": 4}]}
    rules = asking({"pick": "hex"}, {"mark": "plot", "at": "picked"})
    rules["markers"] = {"plot": {"per": "hex", "until": "next-turn-starts", "triggers": {"shoot": shoot}}}
    battle = Battle({ME: "infantry"}, {(2, 12): "infantry"}, rules=rules).play()
    assert choice(battle).hex == battle.hex((2, 12))


def test_a_worn_unit_goes_where_it_heals():
    rules = {
        "triggers": {"aid": {"when": "turn-ends", "do": [{"heal": 1, "for_each": "in_zone(other, post)"}]}}
    }
    zones = [{"id": "post", "hexes": labels((8, 10))}]
    battle = Battle({ME: "infantry 1/4"}, {FAR: "infantry"}, rules=rules, zones=zones)
    assert turn(battle).figures((8, 10)) == 2


def test_it_keeps_out_of_a_danger_that_depends_on_other_units():
    shot = {"when": "unit-enters", "if": "near(unit, enemy, 1) > 0", "do": [{"damage": 3}]}
    plain, guarded = (
        turn(Battle({ME: "armor", (6, 10): "armor"}, {(3, 13): "artillery"}, {(3, 13): "town"}, rules=rules))
        for rules in ({}, {"triggers": {"shot": shot}})
    )
    assert sum(guarded.figures(place) for place in guarded.army(ALLIES)) == 6
    assert plain.army(ALLIES) != {ME, (6, 10)}


def test_it_pulls_back_a_last_figure():
    battle = turn(Battle({ME: "infantry 1/4"}, {(4, 12): "infantry", (4, 14): "armor"}))
    assert all(row > ME[0] for row, _ in battle.army(ALLIES))


def test_it_does_not_attack_into_a_reply_that_would_finish_it():
    reply = {"when": "attack-resolved", "if": "distance == 1 and held", "do": [{"damage": 3}]}
    battle = Battle(
        {ME: "infantry 1/4"}, {NEXT: "infantry"}, {ME: "bunker"}, rules={"triggers": {"reply": reply}}
    )
    assert turn(battle).army(ALLIES)


def test_trials_leave_the_real_game_as_it_was():
    rules = asking({"pick": "unit"}, {"strike": 3, "on": "picked"}, {"draw": 1})
    battle = Battle({ME: "infantry"}, {NEXT: "infantry", FAR: "armor"}, rules=rules).play()
    before = facts(battle.game)
    choice(battle)
    assert facts(battle.game) == before


def test_its_choice_does_not_depend_on_a_secret_marker():
    rules = asking({"pick": "hex", "among": "hex.empty"}, {"score": 1, "if": "picked.gold"})
    rules["markers"] = {"gold": {"per": "hex", "seen_by": "owner"}}

    def picked(place):
        hiding = {"when": "game-starts", "do": [{"mark": "gold", "at": labels(place), "for": "axis"}]}
        hidden = rules | {"triggers": rules["triggers"] | {"hiding": hiding}}
        return choice(Battle({ME: "infantry"}, {(2, 12): "infantry"}, rules=hidden).play())

    assert picked((3, 11)) == picked((3, 13))


def test_a_rule_that_breaks_in_a_trial_is_reported_once_and_avoided():
    rules = asking({"pick": "number", "most": 1}, {"score": "1 / picked"})
    setup = Battle({ME: "infantry"}, {NEXT: "infantry"}, rules=rules, targets=(2, 2)).game.setup
    assert all(play(setup, seed).outcome().finished for seed in (4, 5))
    ((message, seed),) = setup.trial_faults.items()
    assert ("“Question” divides by zero" in message, seed) == (True, 4)


def test_a_game_goes_the_same_whatever_was_played_before_it():
    scenario = api.load("lindenfurt")
    used = prepare(scenario)
    for seed in (1, 2):
        play(used, seed)
    assert facts(play(used, 3))[:4:3] == facts(play(prepare(scenario), 3))[:4:3]
    assert survey_of(used).interests.has_places


def test_a_defender_goes_back_to_a_goal_that_is_threatened():
    medals = [{"at": labels((8, 8)), "side": "axis", "kind": "sudden-death"}]
    battle = Battle({(7, 11): "infantry"}, {(4, 6): "armor"}, medals=medals)
    assert (turn(battle).army(ALLIES), len(battle.army(AXIS))) == ({(8, 8)}, 1)


def test_a_score_that_would_break_if_its_rule_fired_does_not_stop_the_game():
    rules = asking({"pick": "number", "most": 1}, {"score": "picked"})
    prize = {"when": "turn-starts", "if": "side.score > 50", "do": [{"score": "1 / (1 - round)"}]}
    rules["triggers"] |= {"prize": prize}
    setup = Battle({ME: "infantry"}, {NEXT: "infantry"}, rules=rules, targets=(2, 2)).game.setup
    assert play(setup, 4).outcome().finished
    assert setup.trial_faults == {"The rule “Prize” divides by zero in: 1 / (1 - round)": 4}


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_a_modifier_that_breaks_for_an_attack_that_is_only_thought_of_does_not_stop_the_game(bot):
    rules = {"modifiers": {"lunge": {"changes": "dice", "by": "1 / (distance - 1)"}}}
    game = Battle({ME: "infantry"}, {(6, 16): "infantry"}, rules=rules).play().game
    assert make_bot(bot, 1, "allies").choose(game.view("allies")) in game.legal_actions()
    assert game.setup.troubles == {"The rule “Lunge” divides by zero in: 1 / (distance - 1)"}
