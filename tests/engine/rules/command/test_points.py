"""Pools, groups, the general, the volley and the orders."""

import pytest

from hexwright.engine.bots import make_bot
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import DONE, Action, Refused
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario
from support.battle import ALLIES, AXIS, facts
from support.variants import FAR, HERE, NEXT, THREE_OFF, TWO_OFF, Field

FIVE_OFF = (6, 22)
RING = [(6, 10), (6, 14), (5, 11), (5, 13), (7, 11), (7, 13)]
"""The hexes round `HERE`."""


@pytest.mark.parametrize(
    ("settings", "points"),
    [
        ({}, (8, 5)),
        ({"great_captain": "attacker"}, (10, 5)),
        ({"great_captain": "defender"}, (8, 7)),
        ({"great_captain": "both", "attacker": "second"}, (7, 10)),
    ],
)
def test_pools_at_the_start(settings, points):
    assert Field(settings=settings).points == points


def test_the_side_that_moves_first_attacks_and_nobody_has_cards():
    field = Field(first="axis")
    assert (field.points, field.asking, field.hand(ALLIES), field.hand(AXIS)) == (
        (5, 8),
        "axis declare",
        [],
        [],
    )


def test_with_no_points_only_a_volley_and_a_pass_are_legal():
    field = Field(axis={NEXT: "infantry"}, settings={"attacker_points": 0})
    assert field.verbs == {"volley", "done"}
    assert field.done().verbs == {"pass"}


def test_an_action_must_be_paid_for_before_its_gain():
    field = Field({THREE_OFF: "infantry 2/4"}).give(points=1)
    before = facts(field.game)
    with pytest.raises(
        Refused, match=r"3 hexes from the general and costs 2. You have 1, and the action's gain"
    ):
        field.declare("rally")
    assert facts(field.game) == before


def test_march_five_hexes_from_the_general_and_then_move_him():
    field = Field({FIVE_OFF: "infantry"}).declare("march", FIVE_OFF).done().choose("general", TWO_OFF)
    assert (field.points, field.asking) == ((5, 5), "axis declare")


def test_the_cap_comes_at_the_end_of_the_turn():
    field = Field().give(points=9).declare("pass")
    assert field.points[ALLIES] == 12
    assert field.choose("general", NEXT).points[ALLIES] == 10
    assert [note for note in field.notes if "leaving 11" in note]


def test_a_side_keeps_points_over_the_cap_through_the_others_turn():
    assert Field(settings={"defender_points": 14}).declare("pass").done().points == (10, 14)


@pytest.mark.parametrize(("order", "gain"), [("charge", 0), ("march", 1), ("rally", 2), ("bombard", 2)])
def test_each_orders_gain(order, gain):
    assert Field({HERE: "artillery"}).declare(order, HERE).points[ALLIES] == 8 + gain - 1


@pytest.mark.parametrize(("hexes", "cost"), list(enumerate([1, 1, 1, 2, 2, 3, 3, 4])))
def test_a_groups_cost(hexes, cost):
    [group] = Field({(6, 2 * hexes): "infantry"}, general=(6, 0)).groups().values()
    assert (group.distance, group.cost) == (hexes, cost)


def test_a_group_is_touching_units_of_one_class_and_is_as_near_as_its_nearest():
    line = [TWO_OFF, THREE_OFF, (6, 20), FIVE_OFF]
    army = dict.fromkeys(line, "infantry") | {(7, 19): "armor", (4, 12): "infantry"}
    costs = {hexes: group.cost for hexes, group in Field(army).groups().items()}
    assert costs == {frozenset(line): 1, frozenset([(7, 19)]): 2, frozenset([(4, 12)]): 1}
    assert Field(army).declare("march", FIVE_OFF).ordered == set(line)
    assert Field(army, settings={"one_class": False}).declare("march", (7, 19)).ordered == {*line, (7, 19)}


@pytest.mark.parametrize("wall", ["enemies", "river"])
def test_a_group_needs_a_command_path(wall):
    def field(ring, **settings):
        axis = dict.fromkeys(ring, "armor") if wall == "enemies" else None
        ground = dict.fromkeys(ring, "river") if wall == "river" else None
        return Field({HERE: "armor"}, axis, ground, general=(8, 12), settings=settings)

    assert field(RING).verbs == {"event", "pass"}
    assert "no command path" in field(RING).game.refusal(Action("march"))
    assert "march" in field(RING[1:]).verbs
    assert "march" in field(RING, command_path=False).verbs


@pytest.mark.parametrize("ground", ["forest", "bunker", "hedgehog", "river bridge"])
def test_ground_that_can_be_crossed_does_not_cut_the_path(ground):
    assert "march" in Field(ground=dict.fromkeys(RING, ground), general=(8, 12)).verbs


def test_the_general_starts_on_the_unit_nearest_the_middle_of_the_army():
    field = Field(dict.fromkeys([(8, 0), (8, 8), (8, 12), (8, 24)], "infantry"), general=None)
    posts = {side: field.game.grid.hexes[place] for side, place, _ in field.game.command.markers(field.game)}
    assert posts == {ALLIES: (8, 12), AXIS: FAR}


def test_the_general_moves_up_to_four_hexes_and_only_if_he_is_paid_for():
    field = Field({(8, 0): "infantry"}, general=(4, 12)).declare("pass")
    assert len(field.options("general")) == 6 + 12 + 18 + 24
    assert field.choose("general", (0, 12)).pool().general == field.hex((0, 12))
    assert Field().give(points=1).declare("charge", HERE).done().asking == "axis declare"


def test_the_general_blocks_nothing_and_cannot_be_attacked():
    field = Field({HERE: "infantry"}, {TWO_OFF: "infantry"}, general=NEXT)
    assert field.sees(HERE, TWO_OFF)
    assert field.reach(HERE)[NEXT] and field.reach(TWO_OFF)[NEXT]
    field.declare("pass").done().declare("charge", TWO_OFF).to_battle()
    assert field.options("battle") == {HERE}


def test_a_charge_moves_and_battles_and_a_march_only_moves():
    charge = Field(axis={TWO_OFF: "infantry"}).declare("charge", HERE).move(HERE, NEXT)
    assert charge.attack(NEXT, TWO_OFF, "infantry").figures(TWO_OFF) == 3
    assert (
        Field(axis={TWO_OFF: "infantry"}).declare("march", HERE).move(HERE, NEXT).asking == "allies general"
    )


def test_only_artillery_bombards_and_it_does_not_move():
    assert Field().game.refusal(Action("bombard")) == "Only artillery can bombard."
    field = Field({HERE: "artillery", (8, 0): "infantry"}, {THREE_OFF: "infantry"}).declare("bombard")
    assert field.options("activate") == {HERE}
    assert field.choose("activate", HERE).asking == "allies battle"
    assert field.attack(HERE, THREE_OFF).rolled == [2]


def test_a_rally_rolls_for_each_lost_figure_away_from_the_enemy():
    field = Field({HERE: "infantry 1/4", NEXT: "infantry 1/4"}, {TWO_OFF: "armor"})
    field.done().roll(3, 4, 6).declare("rally", HERE)
    assert (field.rolled, field.figures(HERE), field.figures(NEXT)) == ([3], 3, 1)


def firers(field):
    return [field.game.grid.hexes[event.hex] for event in field.events if event.kind == "attacked"]


def test_in_a_volley_infantry_next_to_an_enemy_fires_and_then_the_enemys():
    allies = {HERE: "infantry", (5, 13): "armor", (8, 14): "infantry"}
    field = Field(allies, {NEXT: "infantry", (7, 11): "artillery", THREE_OFF: "infantry"})
    field.dice().do(Action("volley")).choose("battle", NEXT)
    assert (firers(field), field.asking, field.points) == ([HERE, NEXT], "allies declare", (8, 5))


def test_a_volley_takes_no_ground_and_the_fallen_do_not_reply():
    field = Field(axis={NEXT: "infantry 1/4", FAR: "infantry"}).dice("infantry").do(Action("volley"))
    assert (firers(field), field.scores, field.asking) == ([HERE], (1, 0), "allies declare")


def test_volleys_are_optional_and_can_be_switched_off():
    axis = {NEXT: "infantry"}
    assert firers(Field(axis=axis).done()) == []
    assert Field().asking == Field(axis=axis, settings={"volleys": False}).asking == "allies declare"
    assert firers(Field(axis=axis, settings={"return_volley": False}).dice().do(Action("volley"))) == [HERE]


def test_house_rules_hear_of_a_volleys_shots():
    rules = "triggers: {mine: {when: unit-attacks, side: axis, do: [{damage: 9}]}}"
    field = Field(axis={NEXT: "infantry", FAR: "infantry"}, rules=rules).dice().do(Action("volley"))
    assert (firers(field), field.figures(NEXT)) == ([HERE], 0)


@pytest.mark.parametrize(("reactions", "asking"), [(False, "allies take-ground"), (True, "axis retreat")])
def test_the_other_sides_retreat_is_chosen_for_it(reactions, asking):
    field = Field(axis={NEXT: "infantry"}, ground={(5, 15): "forest"}, settings={"reactions": reactions})
    assert field.declare("charge", HERE).attack(HERE, NEXT, "flag").asking == asking
    assert reactions or field.army(AXIS) == {(5, 15)}


@pytest.mark.parametrize(("reactions", "asking"), [(False, "allies declare"), (True, "axis volley-target")])
def test_the_other_sides_volley_target_is_chosen_for_it(reactions, asking):
    field = Field(
        {HERE: "infantry", TWO_OFF: "infantry 1/4"}, {NEXT: "infantry"}, settings={"reactions": reactions}
    )
    assert field.dice("star " * 6 + "infantry").do(Action("volley")).asking == asking
    assert reactions or field.army(ALLIES) == {HERE}


@pytest.mark.parametrize(
    ("unit", "order", "dice"),
    [("infantry", "charge", 4), ("armor", "charge", 5), ("artillery", "bombard", 4)],
)
def test_an_advantage_is_spent_for_dice(unit, order, dice):
    field = Field({HERE: unit}, {NEXT: "armor"}).give(advantages=2).declare(order, HERE, "advantage")
    assert (field.attack(HERE, NEXT).rolled, field.advantages[0]) == ([dice], 1)


def test_an_advantage_in_a_volley_helps_only_the_side_that_spends_it():
    field = Field({HERE: "infantry", TWO_OFF: "infantry"}, {NEXT: "infantry"}).give(advantages=1)
    field.dice().do(Action("volley", option="advantage"))
    assert (field.rolled, field.advantages[0]) == ([4, 4, 3], 0)


def test_an_advantage_cannot_be_wasted_or_borrowed():
    assert Field().game.refusal(Action("charge", option="advantage")) == "You have no Combat Advantage."
    boosted = [a.verb for a in Field({HERE: "artillery"}).give(advantages=1).game.legal_actions() if a.option]
    assert boosted == ["bombard"]


@pytest.fixture(scope="module")
def beach():
    return prepare(switch_on(open_scenario("sword-beach").scenario, "command-points"))


def test_with_no_interrupts_only_the_active_side_ever_decides(beach):
    def watch(game, _action, _events):
        assert game.to_act in (None, beach.sides[game.active].id)

    assert play(beach, 1, {side.id: "random" for side in beach.sides}, watch).turns > 20


def test_the_bot_saves_up_marches_and_charges():
    ridge, chosen = prepare(open_scenario("aldermill-ridge").scenario), []
    for seed in range(3):
        play(ridge, seed, observer=lambda _game, action, _events: chosen.append((action or DONE).verb))
    assert {"pass", "march", "charge", "bombard", "volley", "general"} <= set(chosen)


def bot_declares(field):
    return make_bot("greedy", 0, "allies").choose(field.game.view("allies")).verb


def test_the_bot_declares_what_the_position_calls_for():
    line = dict.fromkeys([(8, 10), (8, 12), (8, 14), (8, 16)], "infantry")
    assert bot_declares(Field(line, {(0, 12): "infantry"}, general=(8, 12)).give(points=10)) == "march"
    assert bot_declares(Field(line, {(6, 12): "infantry"}, general=(8, 12))) == "charge"
    assert bot_declares(Field({(8, 24): "infantry"} | {HERE: "artillery"}).give(points=1)) == "pass"


@pytest.mark.parametrize("seat", [ALLIES, AXIS])
def test_the_bot_beats_random(seat):
    ridge = prepare(open_scenario("aldermill-ridge").scenario)
    greedy, random = ridge.sides[seat].id, ridge.sides[1 - seat].id
    winners = [play(ridge, seed, {random: "random"}).outcome().winner for seed in range(5)]
    assert winners == [greedy] * 5
