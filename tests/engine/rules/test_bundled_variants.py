"""Short rules, night, weather, the blown bridge, and horse and musket."""

from fractions import Fraction

import pytest

from hexwright.engine.core.referee import set_counter
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.schema.model import tables
from support.battle import ALLIES, AXIS, labels
from support.variants import FAR, HERE, NEXT, THREE_OFF, TWO_OFF, Field, Trial


def grazing_sight(**rules):
    return Trial(ground={(5, 11): "forest"}, **rules).sees(HERE, (4, 12))


def hill_sight(**rules):
    return Trial(ground={HERE: "hill", NEXT: "hill"}, **rules).sees(HERE, TWO_OFF)


def targets(**rules):
    return (
        Trial({HERE: "artillery"}, {(5, 13): "infantry", TWO_OFF: "infantry"}, **rules)
        .odds(HERE, TWO_OFF)
        .dice
    )


def obstacles(**rules):
    grounds = [{NEXT: "bunker:axis"}, {NEXT: "sandbag"}, {HERE: "wire"}]
    return [Trial(axis={NEXT: "infantry"}, ground=g, **rules).odds(HERE, NEXT).dice for g in grounds]


def what_obstacles_still_do(**rules):
    battle = Trial({HERE: "armor"}, ground={NEXT: "bunker", (6, 10): "wire"}, **rules)
    return battle.sees(HERE, TWO_OFF), NEXT in battle.reach(HERE), (6, 6) in battle.reach(HERE)


def ignoring_flags(**rules):
    grounds = ("bunker:axis", "sandbag", "hedgehog")
    battles = [Trial(axis={NEXT: "infantry"}, ground={NEXT: ground}, **rules) for ground in grounds]
    return [NEXT in battle.play().attack(HERE, NEXT, "flag").options("retreat") for battle in battles]


def retreat_into_ocean(**rules):
    battle = Trial(axis={NEXT: "infantry"}, ground={(5, 13): "ocean", (5, 15): "ocean"}, **rules)
    return battle.play().attack(HERE, NEXT, "flag").game.pieces[1].figures


def taking_ground_after_a_stop(**rules):
    battle = Trial({(6, 10): "armor"}, {NEXT: "infantry 1", FAR: "infantry"}, {HERE: "wire"}, **rules)
    return battle.play().move((6, 10), HERE).attack(HERE, NEXT, "grenade").asking == "allies take-ground"


def second_advance(**rules):
    battle = Trial({HERE: "armor"}, {NEXT: "infantry 1", TWO_OFF: "infantry 1", FAR: "infantry"}, **rules)
    battle.play().attack(HERE, NEXT, "grenade")
    battle.do(battle.game.legal_actions()[0])
    return battle.attack(NEXT, TWO_OFF, "grenade").asking == "allies take-ground"


def drawing(**rules):
    cards = ("recon-left", "recon-centre", "recon-right")
    battles = [Trial(hand=card, **rules).play(card).finish("order", "move") for card in cards]
    return [battle.asking == "allies discard" for battle in battles]


def objectives(**rules):
    battle = Trial(medals=[{"at": labels(HERE), "side": "allies", "kind": "permanent"}], **rules)
    return battle.play().move(HERE, NEXT).scores[ALLIES]


@pytest.mark.parametrize(
    ("toggle", "full", "short"),
    [
        (grazing_sight, True, False),
        (hill_sight, False, True),
        (targets, 0, 3),
        (obstacles, [2, 2, 2], [3, 3, 3]),
        (what_obstacles_still_do, (False, False, False), (False, False, False)),
        (ignoring_flags, [True] * 3, [False] * 3),
        (retreat_into_ocean, 3, 4),
        (taking_ground_after_a_stop, False, True),
        (second_advance, True, False),
        (drawing, [True] * 3, [False] * 3),
        (objectives, 1, 0),
    ],
)
def test_each_toggle_of_the_short_rules(toggle, full, short):
    assert (toggle(), toggle(variants=["short-rules"])) == (full, short)


@pytest.mark.parametrize("variants", [["short-rules", "attrition"], ["attrition", "short-rules"]])
def test_short_rules_hold_under_attrition_in_either_order(variants):
    assert objectives(variants=variants, axis={FAR: "artillery"}) == 0


def at_night(**settings):
    use = {"use": "night", "with": {"roller": "second", **settings}}
    return Trial({HERE: "artillery"}, {TWO_OFF: "infantry", (6, 24): "infantry"}, variants=[use])


def test_night_limits_fire_until_stars_bring_the_light():
    battle = at_night()
    assert "Darkness (Night attack): its range is 1" in battle.odds(HERE, TWO_OFF).refusal
    battle.roll("star", "flag", "armor", "grenade").idle()
    assert (battle.counter("visibility"), battle.rolled, battle.odds(HERE, TWO_OFF).dice) == (2, [4], 3)
    assert battle.idle().rolled == [4]


def test_by_day_the_guns_have_their_whole_range_and_nobody_rolls():
    battle = at_night(start=5, dice=2)
    assert battle.odds(HERE, (6, 24)).dice == 0
    battle.roll("star", "star").idle(3)
    assert (battle.odds(HERE, (6, 24)).dice, battle.rolled) == (1, [2])
    assert battle.game.setup.house_rules.status(battle.game, ALLIES) == {"Visibility": "daylight"}


@pytest.mark.parametrize(
    ("dice", "weather", "reach", "move"),
    [((3, 4), "clear", 6, 3), ((4, 4), "rain", 3, 3), ((5, 6), "mud", 6, 2), ((6, 6), "fog", 1, 3)],
)
def test_the_weather_is_rolled_every_second_round(dice, weather, reach, move):
    battle = Trial({HERE: "artillery", (4, 12): "armor"}, variants=["weather"]).do(set_counter("weather", 0))
    assert battle.roll(*dice).idle(3).counter("weather") == 0
    game = battle.idle().game
    assert house_rules_of(game.setup).status(game, ALLIES) == {"Weather": weather}
    assert game.combat.range(game, battle.unit(HERE)) == reach
    assert max(col for _, col in battle.reach((4, 12))) == 12 + 2 * move


def test_the_chances_of_the_weather():
    table = Trial(variants=["weather"]).game.setup.rules.tables["weather"]
    assert tables.chances(table) == [Fraction(ways, 36) for ways in (21, 9, 5, 1)]


def at_the_bridge(allies=None, **settings):
    use = {"use": "blown-bridge", "with": settings}
    battle = Trial(allies, {TWO_OFF: "infantry"}, {NEXT: "river bridge"}, variants=[use]).idle()
    return battle.play().finish("order", "move", "battle")


def test_a_blown_bridge_leaves_the_river_impassable():
    battle = at_the_bridge()
    assert (battle.asking, NEXT in battle.reach(HERE)) == ("axis choose", True)
    battle.roll(4).press("Blow the bridge")
    assert (battle.ground(NEXT), NEXT in battle.reach(HERE)) == (["river", "broken-bridge"], False)
    assert battle.counter("charges") == 1


def test_a_charge_can_fail_and_they_run_out():
    battle = at_the_bridge(charges=1).roll(3).press("Blow the bridge")
    assert battle.idle(2).ground(NEXT) == ["river", "bridge"]
    assert [event.text for event in battle.events if event.kind == "chose"] == ["Blow the bridge"]


def test_with_actions_the_question_comes_before_the_next_turn():
    battle = Trial(
        None,
        {TWO_OFF: "infantry"},
        {NEXT: "river bridge"},
        variants=[{"use": "blown-bridge", "with": {"who": "axis"}}],
        rules="command: actions",
        first="axis",
    )
    battle.press("No more actions this round")
    assert (battle.asking, battle.game.turns) == ("axis choose", 1)


def test_a_bridge_is_safe_while_a_unit_is_on_it_or_if_it_is_left():
    assert at_the_bridge({NEXT: "infantry"}).asking == "allies card"
    assert at_the_bridge().press("Leave it standing").counter("charges") == 2
    assert at_the_bridge(bonus=3).roll(1).press("Blow the bridge").ground(NEXT)[-1] == "broken-bridge"


def test_horse_and_muskets_own_rules():
    def field(allies, axis):
        return Field(allies, axis, ruleset="horse-and-musket")

    assert field({HERE: "line"}, {TWO_OFF: "line"}).odds(HERE, TWO_OFF).dice == 2
    moved = field({HERE: "line"}, {THREE_OFF: "line"}).declare("charge", HERE).move(HERE, NEXT)
    assert moved.attack(NEXT, THREE_OFF).rolled == [1]
    assert field({HERE: "cavalry"}, {NEXT: "line"}).odds(HERE, NEXT).dice == 4
    supported = field({HERE: "cavalry"}, {NEXT: "line", TWO_OFF: "line"}).give(advantages=1)
    assert supported.declare("charge", HERE, "advantage").attack(HERE, NEXT).rolled == [5]
    assert supported.game.victory.target(AXIS) == 2
