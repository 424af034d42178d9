"""Odds where a trigger changes the dice."""

import pytest

from hexwright.engine.authoring.survey import Survey
from hexwright.engine.core.pieces import PLAIN_ORDERS
from hexwright.engine.play.attack_odds import odds_of
from support.variants import HERE, NEXT, Trial

THICK_ARMOR = """
triggers:
  thick:
    when: dice-rolled
    if: target.class == armor
    do: [{reroll: armor + grenade, as: again}, {drop_dice: again - grenade}]
"""


def odds_against(kind):
    battle = Trial({HERE: "infantry"}, {NEXT: kind}, rules=THICK_ARMOR)
    piece, dice = battle.unit(HERE), battle.game.dice.state
    odds = odds_of(battle.game, piece, battle.unit(NEXT), PLAIN_ORDERS, piece.hex)
    assert battle.game.dice.state == dice
    return odds


def test_a_trigger_that_changes_the_dice_changes_the_odds():
    odds = odds_against("armor")
    # A die hits with two faces in six, and then with one in six again.
    assert odds.hit_chance == pytest.approx(1 - (17 / 18) ** 3, abs=0.06)
    assert odds.chance.startswith("≈")


def test_the_odds_stay_exact_where_it_does_not_apply():
    odds = odds_against("infantry")
    assert (odds.hit_chance, odds.chance) == (pytest.approx(7 / 8), "88%")


def test_a_design_shows_them_before_any_game():
    scenario = Trial({HERE: "infantry"}, {NEXT: "armor"}, rules=THICK_ARMOR).game.setup.scenario
    odds = Survey(scenario).odds(*(unit.at for unit in scenario.units))
    assert odds.hit_chance == pytest.approx(1 - (17 / 18) ** 3, abs=0.06)
