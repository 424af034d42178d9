"""Sight, attacks, op fire and assault."""

import math
import random

import pytest

from hexwright.engine.authoring.survey import Survey
from hexwright.engine.core.actions import DONE, Action
from support.squads import Fight, figures, position


def attack(firer, target, ground=None, manner="normal", friends=(), **more):
    fight = Fight([firer], [target, *friends], ground, **more).activate(firer.split()[0])
    return fight.odds(fight.shot(target.split()[0], manner))


def defence(*arguments, **more):
    return sum(term.amount for term in attack(*arguments, **more).defence)


def sees(start, end, ground):
    scenario = position(ground=ground)
    return Survey(scenario).sight(scenario.board.parse(start), scenario.board.parse(end)).clear


@pytest.mark.parametrize(
    ("start", "end", "ground", "clear"),
    [
        ("A5", "E5", {"A5": "forest", "E5": "town"}, True),
        ("A5", "E5", {"C5": "smoke"}, False),
        ("A5", "E5", {"C5": "hill"}, False),
        ("A5", "E5", {"C5": "void"}, False),
        ("A5", "E5", {"A5": "hill", "E5": "hill", "C5": "forest", "D5": "hill"}, True),
        ("A5", "E5", {"A5": "hill", "E5": "hill", "C5": "wooded-hill"}, False),
        ("A5", "E5", {"A5": "hill", "B5": "hill"}, False),
        ("A5", "E5", {"A5": "summit", "B5": "wooded-hill"}, True),
        ("A5", "E5", {"A5": "summit", "D5": "hill"}, False),
        ("C5", "C7", {"B6": "forest"}, True),
        ("C5", "C7", {"B6": "forest", "C6": "forest"}, False),
        ("A5", "A7", {}, True),
        ("A5", "A7", {"A6": "forest"}, False),
    ],
)
def test_sight(start, end, ground, clear):
    assert (sees(start, end, ground), sees(end, start, ground)) == (clear, clear)


def test_sight_agrees_with_walking_along_the_line():
    pick = random.Random(3)
    scenario = position(
        ground={
            f"{c}{r}": "forest" for c in "ABCDEFGHIJKLMNOPQRS" for r in range(1, 12) if pick.random() < 0.1
        }
    )
    survey, hexes = Survey(scenario), list(scenario.board.hexes())

    def centre(place):
        return complex(place.col * math.sqrt(3) / 2, 1.5 * place.row)

    def is_clear(start, end, nudge):
        span, here = centre(end) - centre(start), start
        for step in range(1500):
            point = centre(start) + span * step / 1500 + nudge * 1j * span / abs(span)
            here = min([here, *here.neighbours()], key=lambda place, point=point: abs(centre(place) - point))
            if here not in (start, end) and scenario.terrain_at(here) != "open":
                return False
        return True

    for start, end in (pick.sample(hexes, 2) for _ in range(25)):
        expected = is_clear(start, end, 0.01) or is_clear(start, end, -0.01)
        assert (end in survey.visible_from(start)) == expected, (start.label, end.label)


@pytest.mark.parametrize(
    ("firer", "target", "ground", "dice", "cover"),
    [
        ("A5 squad", "C5 squad", {"C5": "forest entrenchment smoke"}, 4, 6),
        ("A5 squad", "C5 squad", {"C5": "tank-trap"}, 4, 1),
        ("A5 sherman", "C5 sherman", {"C5": "tank-trap entrenchment"}, 8, 4),
        ("A5 sherman", "C5 six-pounder", {"C5": "entrenchment"}, 8, 3),
        ("A5 sherman", "C5 squad", {"C5": "pillbox"}, 9, 6),
        ("A5 sherman", "C5 squad", {"C5": "hedgerow"}, 6, 3),
        ("A5 sherman heavy", "C5 panzer-iv heavy", {"C5": "forest"}, 4, 5),
        ("A5 m10", "C5 panther", {}, 10, 4),
        ("A5 squad flamethrower", "B5 squad", {"B5": "pillbox"}, 6, 1),
        ("A5 squad flamethrower", "B5 sherman", {"B5": "forest"}, 6, 4),
        ("A5 squad flamethrower", "C5 squad", {"C5": "forest"}, 4, 2),
        ("A5 squad", "C5 squad medic", {}, 4, 1),
        ("A5 elite-squad", "C5 squad", {"A5": "wire"}, 4, 0),
        ("A5 command-squad pinned", "C5 squad", {"A5": "wire"}, 2, 0),
        ("A5 squad @silver-star", "C5 squad", {}, 5, 0),
    ],
)
def test_dice_and_cover(firer, target, ground, dice, cover):
    assert (attack(firer, target, ground).dice, defence(firer, target, ground)) == (dice, cover)


def test_cover_against_suppression():
    def steadiness(target, *friends, **more):
        return defence("A5 squad", target, manner="suppressive", friends=friends, **more)

    assert steadiness("C5 elite-squad") == 4
    assert steadiness("C5 squad medic @bronze-star") == 1
    assert steadiness("C5 squad officer+officer", "C5 command-squad") == 1
    assert steadiness("C5 squad", "D5 command-squad") == 0
    assert steadiness("C5 squad", "D5 command-squad", hq=({}, {"operations": ["carrying-voice"]})) == 1


@pytest.mark.parametrize(
    ("firer", "target", "words"),
    [
        ("A5 squad pinned", "C5 squad", "no officer"),
        ("A5 command-squad disrupted", "C5 squad", "disrupted"),
        ("A5 truck", "C5 squad", "no weapon"),
        ("A5 sherman", "H5 honey", "recon"),
        ("A5 squad", "D5 sherman", "even long range is only 2"),
    ],
)
def test_a_refused_attack_names_its_rule(firer, target, words):
    fight = Fight([firer], [target]).activate("A5")
    assert words in fight.game.refusal(fight.shot(target.split()[0]))


def test_fire_and_movement():
    fight = Fight(["A5 machine-gun-squad", "A5 squad"], ["D5 squad", "G5 squad"]).activate("A5")
    offers = [(a.target, fight.odds(a).dice) for a in fight.options("fire-and-move") if a.option == "normal"]
    assert offers == [(fight.unit("D5").number, 1)]
    fight.take("fire-and-move", "1", option="normal")
    assert {action.verb for action in fight.game.legal_actions()} == {"move", "done"}
    assert {"A2", "C1"} & fight.moves() == {"A2"}
    fight.done().activate("A5 squad").move("C1")
    assert (fight.asked, fight.unit("C1").stance) == ("action", "fatigued")


def test_the_owner_picks_casualties_and_a_crew_becomes_a_regular():
    fight = Fight(["A5 squad"], ["C5 squad machine-gun+officer+elite"]).activate("A5").fire("C5", "5 5 1 1")
    assert (fight.game.to_act, fight.asked) == ("axis", "casualties")
    fight.take("lose", option="machine-gun").take("lose", option="officer")
    assert (figures(fight.unit("C5")), fight.asked) == (["elite", "regular"], "action")


def test_a_heros_losses_may_fall_on_another_squad():
    fight = Fight(["A5 squad"], ["C5 squad @stanley", "C5 squad"]).activate("A5").fire("C5", "5 5 1 1").done()
    assert [fight.unit(f"C5 {n}").figures for n in (0, 1)] == [4, 2]


def test_a_hero_serves_a_gun():
    fight = Fight(["A5 six-pounder", "A5 squad", "A5 squad @stanley"], ["F5 tiger"]).activate("A5")
    assert fight.odds(fight.shot("F5")).working == "9 + 3 crew = 12"
    fight.fire("F5", "1 " * 12)
    assert [fight.unit(f"A5 {n}").stance for n in range(3)] == ["fatigued", "fresh", "fatigued"]


def test_a_master_gunner_rerolls_two_failures():
    cards = ({"operations": [{"card": "master-gunner", "bearer": "wittmann"}]}, {})
    fight = Fight(["A5 half-track @wittmann"], ["C5 squad"], hq=cards).activate("A5")
    # None of four dice succeeds, and nor does either reroll.
    assert fight.odds(fight.shot("C5")).hit_chance == pytest.approx(1 - (2 / 3) ** 6)
    assert fight.fire("C5", "1 5 2 3 6 6").unit("C5").figures == 1


def test_the_highest_award_is_never_routed():
    fight = (
        Fight(["A5 squad"], ["C5 squad @medal-of-honor"])
        .activate("A5")
        .fire("C5", "6 6 6 6 1", "suppressive")
    )
    assert fight.unit("C5").condition.shaken == 2
    assert fight.finish_round().unit("C5").condition.shaken == 1


def test_a_mortar_uses_a_friends_eyes_and_strikes_the_whole_hex():
    ground = {"B5": "forest", "F5": "hedgerow wire"}
    blind = Fight(["A5 mortar-squad", "F2 squad fatigued"], ["F5 squad"], ground).activate("A5")
    assert not blind.options("fire")
    fight = Fight(["A5 mortar-squad", "F2 squad"], ["F5 squad concealed", "F5 squad", "F5 truck"], ground)
    fight.activate("A5").take("fire", "5 5 6 1", option="suppressive")
    assert [fight.unit(f"F5 {n}").condition.shaken for n in range(3)] == [2, 2, 0]
    assert not fight.unit("F5").hidden
    assert not fight.game.ground.tiles[fight.hex("F5")].has("wire")
    near = Fight(["A5 squad mortar+mortar"], ["B5 squad"]).activate("A5")
    assert not near.options("fire")


def test_a_medic_fills_a_slot_on_four():
    fight = Fight(["A5 squad medic", "A5 squad medic", "A5 squad elite"])
    assert fight.activate("A5 0").take("heal", "3").unit("A5 2").figures == 1
    assert figures(fight.activate("A5 1").take("heal", "4").unit("A5 2")) == ["elite", "regular"]


def test_op_fire_fatigues_and_lost_figures_do_not_stop_the_mover():
    fight = Fight(["A5 squad"], ["F5 squad op-fire"]).activate("A5").move("D5")
    fight.take("fire", "6 6 1 1", option="normal")
    assert (fight.unit("D5").figures, fight.unit("F5").stance) == (2, "fatigued")


def test_a_machine_gun_fires_once_at_each_mover():
    fight = Fight(["A5 squad", "A7 squad"], ["F5 squad machine-gun op-fire"])
    fight.activate("A5").move("E5").take("fire", "1 1 1", option="normal")
    assert (fight.asked, fight.activate("A7").move("C7").asked) == ("action", "op-fire")


@pytest.mark.parametrize(("mover", "dice", "end"), [("sherman", 12, "F5"), ("half-track", 9, "B5")])
def test_light_damage_stops_all_but_a_tank(mover, dice, end):
    fight = Fight([f"A5 {mover}"], ["H5 sherman op-fire"]).activate("A5").move("G5")
    assert fight.take("fire", "5" + " 1" * (dice - 1)).unit(end).condition.shaken == 1


def test_op_fire_can_be_combined_and_comes_on_leaving_a_trench():
    fight = Fight(["A5 squad"], ["D5 squad op-fire", "E5 squad op-fire", "D4 squad"], {"A5": "entrenchment"})
    fight.activate("A5").move("A4").take("fire", option="normal", unit=fight.unit("D5").number).take(
        "support", "1 " * 6
    )
    (shot,) = fight.happened("attacked")
    assert (shot.to, len(shot.words), fight.happened("defended")) == (fight.hex("A5"), 6, [])


@pytest.mark.parametrize(("answer", "asked_at"), [("done", "BCDE"), ("wait", "BE"), ("ignore", "B")])
def test_op_fire_does_not_nag(answer, asked_at):
    fight = Fight(["A5 squad"], ["F5 squad op-fire"])
    mover, asked = fight.unit("A5"), ""
    fight.activate("A5").move("E5")
    while fight.asked == "op-fire":
        asked += fight.label(mover)[0]
        fight.do(Action(answer))
    assert asked == asked_at


def test_nobody_is_asked_about_op_fire_without_a_shot():
    fight = Fight(
        ["A5 sherman"], ["K5 squad op-fire", "D2 mortar-squad op-fire"], {"D3": "forest", "C3": "forest"}
    )
    assert fight.activate("A5").move("B5").asked == "act"


def test_suppression_ends_op_fire_mode():
    fight = Fight(["A5 squad"], ["C5 squad op-fire"]).activate("A5").fire("C5", "5 1 1 1", "suppressive")
    assert fight.unit("C5").stance == "fatigued"


@pytest.mark.parametrize(
    ("squad", "enemy", "ground", "start"),
    [
        ("machine-gun-squad", "squad", {}, "C5"),
        ("squad", "sherman", {}, "C5"),
        ("squad", "squad", {"D5": "wire"}, "C5"),
        ("squad", "squad", {"D5": "forest"}, "A5"),
    ],
)
def test_no_assault(squad, enemy, ground, start):
    fight = Fight([f"{start} {squad}"], [f"E5 {enemy}"], ground).activate(start).move("D5")
    assert not fight.options("assault")


def test_the_dice_of_an_assault():
    allies = ["D5 squad flamethrower", "D4 squad fatigued", "D6 elite-squad", "E4 squad", "E6 squad pinned"]
    axis = ["E5 command-squad pinned", "E5 squad disrupted", "E5 half-track"]
    fight = Fight(allies, axis, {"E5": "rough pillbox entrenchment"}).activate("D5").take("assault")
    assert len(fight.options("support")) == 3
    fight.take("support", unit=1).take("support", "1 " * 28, unit=2)
    rolls = [len(fight.happened(kind)[0].words) for kind in ("attacked", "defended", "fought-back")]
    assert rolls == [4 + 2 + 2 + 4, 1 + 6, 5 + 4]
    assert (fight.unit("E5").figures, fight.log[-1]) == (4, "The assault on E5 is thrown back.")


def test_the_disrupted_and_the_cornered_die_and_the_winner_moves_in():
    ponds = dict.fromkeys(("D4", "E4", "F5", "D6", "E6"), "pond")
    for state, ground in (("disrupted", {}), ("fatigued", ponds)):
        fight = Fight(["D5 squad"], [f"E5 squad {state}"], ground)
        defender = fight.unit("E5")
        fight.activate("D5").take("assault", "6 1 1 1 1 1 1 1").take("take-ground")
        assert (defender.status, fight.unit("E5").side, fight.unit("E5").stance) == (
            "eliminated",
            0,
            "fatigued",
        )


def test_the_active_squad_takes_an_assaults_losses_first():
    fight = Fight(["D5 squad regular", "D4 squad"], ["E5 squad"])
    leader = fight.unit("D5")
    fight.activate("D5").take("assault").take("support", "1 1 1 6 6 1 1")
    assert (leader.status, fight.unit("D4").figures) == ("eliminated", 3)


def test_house_rules_change_dice_range_sight_and_movement():
    def under(**modifier):
        return Fight(["A5 squad"], ["D5 squad", "D5 truck"], rules={"modifiers": {"fog": modifier}}).activate(
            "A5"
        )

    fight = under(changes="dice", by=2, **{"if": "target.figures == 4"})
    assert fight.odds(fight.shot("D5")).working == "4 + 2 Fog = 6"
    fight = under(changes="range", by=-2)
    assert fight.odds(fight.shot("D5")).needs == 6
    fight = under(changes="sight", at_most=2)
    assert fight.game.refusal(fight.shot("D5")) == "Fog: it sees no further than 2 hexes."
    assert under(changes="move", at_most=1).moves() == {"A4", "B5", "A6"}
    assert DONE in fight.game.legal_actions()


@pytest.mark.parametrize(("shelter", "dice"), [("pillbox", 9), ("entrenchment", 6)])
def test_a_pillbox_is_a_building_to_a_tank(shelter, dice):
    fight = Fight(["A5 sherman"], ["E5 squad"], {"E5": shelter}).activate("A5")
    assert fight.odds(fight.shot("E5")).dice == dice
