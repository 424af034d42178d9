"""The six events of command points, and each of their options."""

import pytest

from hexwright.engine.core.actions import Action, Refused
from hexwright.engine.language import shorthand
from hexwright.schema.base.data import thaw
from support.battle import ALLIES, AXIS
from support.variants import FAR, HERE, NEXT, THREE_OFF, TWO_OFF, Field


def test_pay_three_roll_three_and_gain():
    field = Field().give(points=5).event(1, 2, 6)
    assert [action.option for action in field.game.legal_actions()] == ["gain", "take", "drain", "advantage"]
    assert (field.apply("gain").points, field.asking) == ((6, 5), "allies general")


@pytest.mark.parametrize(("points", "dice"), [(0, []), (1, [1]), (2, [1, 2]), (9, [1, 2, 3])])
def test_an_event_costs_one_to_three(points, dice):
    assert [a.amount for a in Field().give(points=points).game.legal_actions() if a.verb == "event"] == dice


@pytest.mark.parametrize(("theirs", "after"), [(5, (8, 4)), (0, (7, 0))])
def test_1_takes_a_point_if_there_is_one(theirs, after):
    assert Field().give(AXIS, points=theirs).event(1).apply("take").points == after


@pytest.mark.parametrize(("theirs", "after"), [(5, 3), (1, 0)])
def test_2_costs_the_opponent_two_but_not_below_nothing(theirs, after):
    assert Field().give(AXIS, points=theirs).event(2).points == (7, after)


SPREAD = {(6, 0): "infantry 2/4", (6, 4): "armor", (6, 12): "infantry", (6, 14): "artillery"}
"""0, 2, 6 and 7 hexes from a general on (6, 0)."""


def test_3_orders_two_groups_within_six_hexes_for_nothing():
    field = Field(SPREAD, general=(6, 0)).event(3).apply("two-groups")
    assert field.verbs == {"march", "rally", "done"}
    assert field.declare("march").options("activate") == {(6, 0), (6, 4), (6, 12)}
    field.choose("activate", (6, 12)).move((6, 12), (6, 10))
    assert field.roll(6, 1).declare("rally").options("activate") == {(6, 0), (6, 4)}
    field.choose("activate", (6, 0))
    assert (field.figures((6, 0)), field.points, field.asking) == (3, (7, 5), "allies general")


def test_3_or_one_group_takes_any_order_at_any_distance():
    field = Field(SPREAD, {(4, 14): "infantry"}, general=(6, 0)).give(points=1).event(3).apply("any-group")
    assert field.verbs == {"charge", "march", "rally", "bombard", "done"}
    field.declare("bombard", (6, 14)).attack((6, 14), (4, 14), "infantry")
    assert (field.figures((4, 14)), field.points, field.asking) == (3, (0, 5), "axis declare")


def test_3_needs_a_command_path():
    field = Field({(8, 0): "infantry", HERE: "armor"}, ground={(8, 2): "river", (7, 1): "river"})
    assert field.event(3).apply("any-group").declare("charge").options("activate") == {HERE}


def test_4_marches_an_enemy_as_the_active_side_likes():
    field = Field(axis={THREE_OFF: "infantry", (6, 20): "infantry"}).event(4).apply("enemy-march")
    field.choose("mislead", THREE_OFF)
    assert (field.asking, field.ordered) == ("allies move", {THREE_OFF})
    field.move(THREE_OFF, TWO_OFF)
    assert (field.army(AXIS), field.points, field.asking) == ({TWO_OFF, (6, 20)}, (7, 5), "allies general")
    assert field.done().asking == "axis declare"


def test_4_or_makes_it_charge():
    field = Field(axis={TWO_OFF: "infantry"}).event(4).apply("enemy-charge").choose("mislead", TWO_OFF)
    assert field.move(TWO_OFF, NEXT).asking == "allies battle"
    assert field.attack(NEXT, HERE, "infantry flag").asking == "allies retreat"
    assert field.figures(HERE) == 3


def test_5_restores_one_unit_in_full_even_next_to_the_enemy():
    field = Field({HERE: "infantry 1/4", (8, 0): "armor 1/3", (8, 8): "armor"}, {NEXT: "armor"})
    assert field.event(5).apply("restore").options("restore") == {HERE, (8, 0)}
    assert (field.choose("restore", HERE).figures(HERE), field.figures((8, 0))) == (4, 1)


def test_5_or_adds_one_to_the_next_rally_only():
    field = Field({HERE: "infantry 1/4"}).event(5).apply("rally-bonus").done().declare("pass").done()
    assert field.roll(3, 2, 1).declare("rally", HERE).figures(HERE) == 2
    assert field.done().declare("pass").done().roll(3, 3).declare("rally", HERE).figures(HERE) == 2


@pytest.mark.parametrize(
    ("before", "after"), [((0, 0), (1, 0)), ((2, 0), (3, 0)), ((3, 0), (3, 0)), ((0, 2), (0, 1))]
)
def test_6_gives_an_advantage_or_cancels_one(before, after):
    field = Field().give(ALLIES, advantages=before[0]).give(AXIS, advantages=before[1]).event(6)
    assert field.advantages == after


def test_only_an_event_that_was_rolled_can_be_applied():
    with pytest.raises(Refused, match="You rolled 1, 1"):
        Field(axis={FAR: "armor"}).event(1, 1).do(Action("apply", option="advantage"))


def test_an_event_can_be_read_changed_dropped_or_added():
    own = thaw(shorthand.as_data(Field().game.setup.rules, "scripts", "event-1-gain", ("allies", "axis")))
    assert own["scripts"]["event-1-gain"]["do"] == [{"draw": 4}]
    scripts = {
        "event-1-gain": {"name": "Gain 2 points", "do": [{"draw": 2}]},
        "event-1-take": {"do": []},
        "event-1-glory": {"name": "Score a medal", "do": [{"score": 1}]},
    }
    field = Field(rules={"scripts": scripts}).give(points=5).event(1)
    assert field.buttons == ["1: Gain 2 points", "1: Score a medal"]
    assert field.apply("gain").points == (6, 5)
