"""Each tactic card."""

import pytest

from hexwright.engine.core.actions import DONE, Action, Refused
from hexwright.engine.rules.command.cards import deck
from support.battle import ALLIES, AXIS, Battle

ME, NEXT = (6, 12), (6, 14)
FAR_OFF = {(0, 24): "infantry"}
BACK_ROW = [(8, col) for col in range(0, 26, 2)]


def playing(card, allies, axis=FAR_OFF, ground=None, *, faces="", holding="", **more):
    return Battle(allies, axis, ground, hand=f"{card} {holding}", **more).dice(faces).play(card)


def order_all_you_can(battle):
    while battle.asking.endswith(" order"):
        battle.choose("order", min(battle.options("order")))
    return battle.ordered


def along_the_back(*kinds):
    return dict(zip(BACK_ROW, kinds, strict=False))


def furthest(battle, start=ME):
    """How far a unit may move, and how far if it is to battle."""
    hexes, here = battle.game.grid.hexes, battle.hex(start)
    steps = {end: hexes[here].distance(end) for end in battle.options("move", start)}
    battles = battle.reach(start)
    return max(steps.values(), default=0), max((n for end, n in steps.items() if battles[end]), default=0)


def test_direct_from_hq_orders_any_four():
    army = {(8, 0): "infantry", (8, 12): "armor", (8, 24): "artillery", (6, 0): "armor", (6, 24): "armor"}
    battle = playing("direct-from-hq", army)
    assert battle.options("order") == army.keys()
    assert len(order_all_you_can(battle)) == 4


@pytest.mark.parametrize(
    ("card", "kind", "other"), [("move-out", "infantry", "armor"), ("armor-assault", "armor", "infantry")]
)
def test_move_out_and_armor_assault_order_four_of_their_arm(card, kind, other):
    battle = playing(card, along_the_back(other, "artillery", *[kind] * 5))
    assert battle.options("order") == set(BACK_ROW[2:7])
    assert len(order_all_you_can(battle)) == 4


def test_badged_units_answer_to_the_cards_of_their_arm():
    army = along_the_back("infantry special-forces", "infantry resistance", "armor elite-armor")
    assert playing("move-out", army).ordered == set(BACK_ROW[:2])
    assert playing("armor-assault", army).ordered == {BACK_ROW[2]}


@pytest.mark.parametrize(
    ("card", "kind", "moves"),
    [
        ("move-out", "armor", (3, 3)),
        ("infantry-assault", "artillery", (1, 0)),
        ("armor-assault", "infantry", (2, 1)),
        ("artillery-bombard", "infantry", (2, 1)),
        ("dig-in", "armor", (3, 3)),
        ("behind-enemy-lines", "artillery", (1, 0)),
    ],
)
def test_with_none_of_the_arm_any_one_unit_is_ordered_with_no_bonus(card, kind, moves):
    battle = playing(card, {ME: kind, (8, 0): kind}, {NEXT: "infantry"})
    assert battle.options("order") == {ME, (8, 0)}
    assert battle.choose("order", ME).asking == "allies move"
    assert (furthest(battle), battle.ground(ME)) == (moves, ["open"])
    assert (battle.attack(ME, NEXT).rolled, battle.asking) == ([3], "axis card")


@pytest.mark.parametrize(
    ("card", "enemy"),
    [
        ("close-assault", (0, 24)),
        ("firefight", NEXT),
        ("medics-and-mechanics", NEXT),
        ("counter-attack", NEXT),
    ],
)
def test_other_cards_have_no_fallback(card, enemy):
    battle = playing(card, {ME: "infantry"}, {enemy: "infantry"}, top="barrage")
    assert (battle.asking, battle.hand(), battle.rolled) == ("axis card", ["barrage"], [])


def test_infantry_assault_orders_all_infantry_in_one_section():
    centre = [ME, (8, 8), (8, 10), (8, 16), (7, 7)]
    army = dict.fromkeys([*centre, (8, 0), (8, 24)], "infantry") | {(8, 14): "armor"}
    battle = playing("infantry-assault", army).choose("section", option="centre")
    assert battle.ordered == set(centre)
    assert furthest(battle) == (3, 2)


def test_infantry_assault_still_minds_the_terrain():
    battle = playing("infantry-assault", {ME: "infantry"}, ground={NEXT: "forest"})
    assert (6, 18) not in battle.choose("section", option="centre").options("move")


def test_armor_assault_adds_a_die_in_an_overrun_too():
    battle = playing("armor-assault", {ME: "armor"}, {NEXT: "infantry 1", (6, 16): "infantry"})
    battle.attack(ME, NEXT, "grenade").choose("take-ground").attack(NEXT, (6, 16))
    assert battle.rolled == [4, 4]


def test_artillery_bombard_orders_every_gun_to_battle_twice():
    guns = along_the_back(*["artillery"] * 5)
    battle = playing("artillery-bombard", {**guns, ME: "infantry"}, {(6, 0): "infantry", (6, 2): "armor"})
    assert battle.ordered == guns.keys()
    battle.attack((8, 0), (6, 0)).attack((8, 0), (6, 2))
    assert battle.rolled == [3, 3]
    assert not battle.options("battle", (8, 0))


def test_artillery_bombard_moves_a_gun_three_instead():
    battle = playing("artillery-bombard", {ME: "artillery"}, {(2, 12): "infantry"})
    assert furthest(battle) == (3, 0)
    assert battle.move(ME, NEXT).asking == "axis card"


def test_close_assault_orders_infantry_and_armor_in_contact():
    army = {ME: "infantry", (5, 13): "armor", (7, 13): "artillery", (6, 18): "infantry"}
    battle = playing("close-assault", army, {NEXT: "infantry", **FAR_OFF})
    assert (battle.ordered, battle.asking) == ({ME, (5, 13)}, "allies battle")
    battle.attack((5, 13), NEXT).attack(ME, NEXT, "infantry " * 4).choose("take-ground", NEXT)
    assert battle.rolled == [4, 4]


def test_close_assault_gives_no_die_in_an_overrun():
    battle = playing("close-assault", {ME: "armor"}, {NEXT: "infantry 1", (6, 16): "infantry"})
    battle.attack(ME, NEXT, "grenade").choose("take-ground").attack(NEXT, (6, 16))
    assert battle.rolled == [4, 3]


def test_firefight_orders_four_units_out_of_contact():
    army = along_the_back("infantry", "armor", "artillery", "infantry", "infantry") | {(6, 0): "infantry"}
    battle = playing("firefight", army, {(6, 2): "infantry"})
    assert battle.options("order") == set(BACK_ROW[:5])
    assert (len(order_all_you_can(battle)), battle.asking) == (4, "allies battle")
    assert battle.attack((8, 2), (6, 2)).attack((8, 4), (6, 2)).rolled == [4, 4]


def test_dig_in_gives_four_infantry_sandbags_and_nothing_else():
    army = along_the_back("armor", *["infantry"] * 5)
    battle = playing("dig-in", army, {(7, 3): "infantry"})
    assert battle.options("order") == set(BACK_ROW[1:6])
    order_all_you_can(battle)
    assert [place for place in army if "sandbag" in battle.ground(place)] == BACK_ROW[1:5]
    assert battle.asking == "axis card"
    assert battle.odds((7, 3), (8, 2)).dice == 2


def test_nobody_digs_in_at_sea():
    battle = playing("dig-in", {ME: "infantry", (8, 12): "infantry"}, board={"face": "beach"})
    assert (battle.ground(ME), battle.ground((8, 12))) == (["beach", "sandbag"], ["ocean"])


def test_behind_enemy_lines_moves_battles_and_moves_again():
    ground = {(6, 8): "forest", (6, 10): "hedgerow", (6, 4): "hedgerow", (5, 11): "town", (4, 10): "wire"}
    battle = playing("behind-enemy-lines", {(6, 6): "infantry", (8, 0): "infantry"}, {NEXT: "armor"}, ground)
    battle.choose("order", (6, 6)).move((6, 6), ME).attack(ME, NEXT)
    assert battle.rolled == [4]
    assert battle.move(ME, (3, 9)).asking == "axis card"


def test_behind_enemy_lines_keeps_impassable_hexes_and_battle_limits():
    ground = {ME: "hedgerow", (6, 10): "river", (5, 15): "forest"}
    battle = playing("behind-enemy-lines", {ME: "infantry"}, {(5, 17): "infantry"}, ground)
    assert furthest(battle) == (3, 3)
    assert not {(6, 10), (6, 6)} & battle.options("move")
    assert battle.move(ME, (5, 15)).asking == "allies move"
    assert battle.done().asking == "axis card"


def test_behind_enemy_lines_is_not_slowed_by_the_beach():
    battle = playing("behind-enemy-lines", {(8, 12): "infantry"}, board={"face": "beach"})
    assert (5, 13) in battle.options("move")


@pytest.mark.parametrize(
    ("unit", "faces", "figures"),
    [
        ("infantry 1/4", "infantry star grenade", 3),
        ("infantry 3/4", "infantry star star", 4),
        ("infantry 1/2", "star star star", 2),
        ("armor 1/3", "infantry armor flag", 2),
        ("artillery 1/2", "grenade armor star", 2),
    ],
)
def test_medics_restore_figures_and_then_order_the_unit(unit, faces, figures):
    army = {ME: unit, (8, 0): "infantry"}
    battle = playing("medics-and-mechanics", army, faces=faces, holding="barrage dig-in")
    assert battle.options("heal") == {ME}
    battle.choose("heal", ME)
    assert (battle.rolled, battle.figures(ME), battle.ordered) == ([3], figures, {ME})


def test_medics_who_restore_nothing_give_no_order():
    battle = playing("medics-and-mechanics", {ME: "artillery 1/2"}, faces="grenade").choose("heal", ME)
    assert (battle.figures(ME), battle.asking) == (1, "axis card")


def test_their_finest_hour_orders_what_the_dice_show():
    army = along_the_back("artillery", "artillery", "armor", "armor", "infantry", "infantry", "infantry")
    faces, holding = "infantry infantry star flag grenade", "probe-left " * 4
    battle = playing("their-finest-hour", army, {(7, 9): "infantry"}, faces=faces, holding=holding)
    assert (battle.rolled, battle.options("order")) == ([5], army.keys())
    assert battle.choose("order", (8, 4)).options("order") == set(BACK_ROW[4:7])
    assert len(order_all_you_can(battle)) == 3
    assert battle.attack((8, 8), (7, 9)).rolled == [5, 4]


def test_their_finest_hour_is_shuffled_back_before_the_draw():
    battle = Battle({ME: "infantry"}, FAR_OFF, hand="their-finest-hour", first="axis").idle()
    battle.dice("flag").play("their-finest-hour")
    assert (battle.game.state[deck.DISCARDS], len(battle.game.state[deck.DECK])) == ((), 58)


def test_barrage_rolls_four_dice_at_any_enemy_through_any_cover():
    enemies = {(2, 2): "infantry", (2, 4): "infantry"}
    battle = playing(
        "barrage", {ME: "infantry"}, enemies, {(2, 2): "forest bunker"}, faces="infantry star flag"
    )
    assert battle.options("target") == enemies.keys()
    assert battle.choose("target", (2, 2)).options("retreat") == {(1, 1), (1, 3)}
    assert (battle.rolled, battle.figures((2, 2))) == ([4], 3)
    assert battle.choose("retreat", (1, 1)).asking == "axis card"


CHAIN = [(2, col) for col in (2, 4, 6, 8, 10)]


def test_air_power_strikes_a_chain_of_up_to_four():
    enemies = dict.fromkeys(CHAIN, "infantry") | {(2, 4): "artillery"}
    faces = "star infantry  star armor  armor armor  grenade armor"
    battle = playing("air-power", {ME: "infantry"}, enemies, {(2, 2): "town"}, faces=faces)
    assert battle.choose("target", CHAIN[0]).options("target") == {CHAIN[1]}
    assert battle.choose("target", CHAIN[1]).options("target") == {CHAIN[2]}
    battle.choose("target", CHAIN[2]).choose("target", CHAIN[3])
    assert (battle.rolled, battle.asking) == ([2] * 4, "axis card")
    assert [battle.figures(place) for place in CHAIN] == [2, 1, 4, 3, 4]


def test_axis_air_power_rolls_one_die_and_may_stop_short():
    army = dict.fromkeys(CHAIN, "infantry")
    battle = Battle(army, FAR_OFF, {(2, 2): "sandbag"}, their_hand="air-power", first="axis")
    battle.play("air-power").dice("flag").choose("target", (2, 2)).done()
    assert (battle.rolled, battle.options("retreat")) == ([1], {(3, 1), (3, 3)})


def countering(card, allies, axis, *, holding="", top="probe-left", **more):
    """The Axis have just played a card, and the Allies hold a Counter-Attack."""
    hand = f"counter-attack {holding}"
    return Battle(allies, axis, hand=hand, their_hand=card, first="axis", top=top, **more).dice().play(card)


FLANKS = dict.fromkeys([(8, 0), (8, 2), (8, 4), (8, 22), (8, 24)], "infantry")


def test_counter_attack_turns_their_left_into_your_right():
    battle = countering("attack-left", FLANKS, FAR_OFF).end_turn().play("counter-attack")
    assert battle.ordered == {(8, 22), (8, 24)}


def test_counter_attack_orders_as_many_as_the_card_did():
    battle = countering("probe-right", FLANKS, FAR_OFF).play("counter-attack")
    assert "2 units on the left" in battle.game.decision.prompt(battle.game)
    assert order_all_you_can(battle) == {(8, 0), (8, 2)}


def test_counter_attack_on_a_counter_attack_stays_on_the_same_hexes():
    enemies = {(0, 0): "infantry", **FAR_OFF}
    battle = countering("attack-left", FLANKS, enemies, top="counter-attack").end_turn()
    assert battle.play("counter-attack").end_turn().play("counter-attack").ordered == {(0, 24)}


def test_counter_attack_keeps_the_section_of_an_infantry_assault():
    battle = countering("infantry-assault", {**FLANKS, (4, 20): "infantry"}, FAR_OFF)
    battle.choose("section", option="left").end_turn().play("counter-attack")
    assert battle.ordered == {(8, 22), (8, 24), (4, 20)}
    assert furthest(battle, (4, 20)) == (3, 2)


def test_counter_attack_copies_recons_draw():
    battle = countering("recon-centre", FLANKS, FAR_OFF, top="probe-left probe-left barrage dig-in")
    battle.choose("discard").play("counter-attack").choose("discard", option="dig-in")
    assert battle.hand() == ["barrage"]


def test_counter_attack_uses_your_own_fallback():
    battle = countering("armor-assault", FLANKS, {(7, 1): "armor"}).end_turn().play("counter-attack")
    assert order_all_you_can(battle) == {(8, 0)}
    assert battle.attack((8, 0), (7, 1)).rolled == [3]


def test_counter_attack_is_not_held_to_their_fallback():
    army = along_the_back("armor", "armor")
    battle = countering("armor-assault", army, {(7, 1): "infantry"}).end_turn().play("counter-attack")
    assert battle.ordered == army.keys()
    assert battle.attack((8, 0), (7, 1)).rolled == [4]


@pytest.mark.parametrize(
    ("card", "ordered", "dice"),
    [
        ("direct-from-hq", {ME, (6, 18), (8, 12)}, 3),
        ("general-advance", {ME, (6, 18), (8, 12)}, 3),
        ("move-out", {ME}, 3),
        ("behind-enemy-lines", {ME}, 4),
        ("close-assault", {ME}, 4),
        ("firefight", {(6, 18), (8, 12)}, 4),
        ("artillery-bombard", {(8, 12)}, 3),
    ],
)
def test_counter_attack_copies_orders_and_bonus(card, ordered, dice):
    army = {ME: "infantry", (6, 18): "armor", (8, 12): "artillery"}
    battle = countering(card, army, {NEXT: "infantry"})
    if battle.asking != "allies card":
        battle.end_turn()
    assert battle.play("counter-attack").ordered == ordered
    assert battle.attack(min(ordered), NEXT).rolled == [dice]


def test_counter_attack_digs_in():
    assert countering("dig-in", {ME: "infantry"}, FAR_OFF).play("counter-attack").ground(ME)[-1] == "sandbag"


@pytest.mark.parametrize(("card", "rolls"), [("barrage", [4, 4]), ("air-power", [1, 2])])
def test_counter_attack_strikes_with_your_own_dice(card, rolls):
    battle = countering(card, {ME: "infantry"}, FAR_OFF).choose("target", ME)
    assert battle.play("counter-attack").choose("target", (0, 24)).rolled == rolls


def test_counter_attack_heals_with_your_own_hand():
    battle = countering("medics-and-mechanics", {ME: "infantry 1/4"}, FAR_OFF, holding="barrage")
    battle.play("counter-attack").choose("heal", ME)
    assert (battle.rolled, battle.figures(ME)) == ([2], 3)


def test_counter_attack_copies_their_finest_hours_roll_and_reshuffle():
    battle = countering("their-finest-hour", FLANKS, FAR_OFF, holding="barrage dig-in").end_turn()
    assert len(order_all_you_can(battle.play("counter-attack"))) == 3
    assert (battle.rolled, battle.end_turn().game.state[deck.DISCARDS]) == ([1, 3], ())


def ambushed(attacker="infantry", defender="infantry", target=NEXT, ground=None, **more):
    army, enemies = {ME: attacker, (8, 0): "artillery"}, {target: defender}
    battle = Battle(army, enemies, ground, their_hand="ambush probe-left", **more)
    return battle.play(battle.hand()[0]).attack(ME, target)


def test_ambush_lets_the_defender_battle_first():
    battle = ambushed(top="barrage dig-in").dice("infantry star star infantry infantry").choose("ambush")
    assert [event.side for event in battle.events if event.kind == "attacked"] == [AXIS, ALLIES]
    assert (battle.figures(ME), battle.figures(NEXT)) == (3, 2)
    assert (battle.hand(AXIS), battle.hand()) == (["barrage", "probe-left"], ["dig-in"])


def test_an_ambush_rolls_normal_dice():
    battle = ambushed("armor", ground={ME: "forest"}, hand="armor-assault").choose("ambush")
    assert battle.rolled == [2, 4]


def test_an_attacker_that_retreats_loses_its_attack():
    battle = ambushed().dice("flag").choose("ambush")
    assert battle.asking == "allies retreat"
    assert (battle.choose("retreat", (7, 13)).rolled, battle.asking) == ([3], "axis card")


def test_an_attacker_that_ignores_the_flag_goes_on():
    battle = ambushed(ground={ME: "sandbag"}).dice("flag").choose("ambush")
    assert battle.choose("retreat", ME).rolled == [2, 3]


def test_an_attacker_that_dies_loses_its_attack():
    battle = ambushed("infantry 1").dice("grenade").choose("ambush")
    assert (battle.rolled, battle.scores) == ([3], (0, 1))


def test_an_ambush_may_be_kept():
    battle = ambushed().done()
    assert (battle.rolled, battle.hand(AXIS)) == ([3], ["ambush", "probe-left"])


def test_there_is_no_ambush_at_range_2():
    assert ambushed(target=(6, 16)).rolled == [2]


def test_an_overrun_can_be_ambushed():
    battle = Battle({ME: "armor"}, {NEXT: "infantry 1", (6, 16): "infantry"}, their_hand="ambush").play()
    battle.attack(ME, NEXT, "grenade").done().choose("take-ground").attack(NEXT, (6, 16))
    assert battle.game.legal_actions() == [Action("ambush", option="ambush"), DONE]


def test_ambush_is_not_a_card_for_your_own_turn():
    with pytest.raises(Refused, match="only when a unit is about to attack"):
        playing("ambush", {ME: "infantry"}, holding="barrage")


def test_a_hand_of_one_ambush_still_turns_over():
    assert playing("ambush", {ME: "infantry"}, top="barrage").hand() == ["barrage"]
