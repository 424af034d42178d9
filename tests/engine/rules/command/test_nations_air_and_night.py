"""What nations, aircraft and darkness do to the cards. A number in a name is that of a worked case on the sheet."""

import pytest

from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.rules.command.cards import deck
from support.battle import ALLIES, AXIS
from support.variants import FAR, HERE, NEXT, Trial

ARMY = {(8, col): "infantry" for col in (0, 2, 4, 10, 12, 14, 20, 22, 24)}
STRIKE = Action("play-as", amount=1)


def using(name, **settings):
    return {"use": name, "with": settings}


def ordered(battle):
    while battle.asking.endswith(" order"):
        battle.do(battle.game.legal_actions()[0])
    return len(battle.ordered)


def with_commissar(hand):
    sides = [{"id": "allies", "seat": "bottom", "cards": 3}, {"id": "axis", "seat": "top", "cards": 1}]
    return Trial(variants=["commissar"], hand=hand, sides=sides)


def with_assault_waiting(hand):
    return with_commissar(f"assault-left {hand}").choose("pledge", option="assault-left")


def test_8_a_recon_skips_the_commissar_and_a_probe_does_not():
    battle = with_assault_waiting("recon-centre probe-left recon-in-force counter-attack")
    assert {a.option for a in battle.game.legal_actions() if a.verb == "play"} == {
        "recon-centre",
        "counter-attack",
    }
    assert "set aside a turn before" in battle.game.refusal(Action("play", option="probe-left"))
    battle.play("recon-centre").end_turn().idle().choose("pledge", option="probe-left")
    assert battle.game.legal_actions() == [Action("play", option="assault-left")]


def test_the_waiting_card_counts_as_held():
    battle = with_commissar("their-finest-hour probe-left barrage")
    battle.choose("pledge", option="their-finest-hour").choose("pledge", option="barrage")
    assert battle.play("their-finest-hour").rolled == [3]


@pytest.mark.parametrize(
    ("card", "units"),
    [("probe-left", 3), ("pincer-move", 5), ("armor-assault", 2), ("move-out", 5), ("behind-enemy-lines", 2)],
)
def test_9_marines_order_one_more(card, units):
    assert ordered(Trial(ARMY, variants=["gung-ho"], hand=card).play(card)) == units


def test_10_but_not_in_their_finest_hour():
    battle = Trial(ARMY, variants=["gung-ho"], hand="their-finest-hour barrage ambush").dice(
        "star flag infantry"
    )
    assert ordered(battle.play("their-finest-hour")) == 2


def test_marines_have_one_more_on_the_move_too():
    battle = Trial(ARMY, ruleset="breakthrough", variants=["gung-ho"], hand="probe-left").play("probe-left")
    assert (ordered(battle), sum(piece.battles for piece in battle.game.army[ALLIES])) == (6, 3)


@pytest.mark.parametrize(("variants", "figures"), [([], [3, 2, 2]), (["gung-ho"], [3, 3, 2])])
def test_marines_medics_roll_for_two_units(variants, figures):
    units = dict.fromkeys([(8, 0), (8, 2), (8, 4)], "infantry 2/4")
    battle = Trial(units, variants=variants, hand="medics-and-mechanics").dice().play("medics-and-mechanics")
    while battle.asking == "allies heal":
        battle.do(battle.game.legal_actions()[0])
    assert [battle.figures(place) for place in units] == figures


@pytest.mark.parametrize(("marines", "units"), [("allies", 2), ("axis", 3)])
def test_only_the_marines_own_counter_attack_gains(marines, units):
    axis = {(0, col): "infantry" for col in (0, 2, 4, 6)}
    battle = Trial(
        ARMY, axis, variants=[using("gung-ho", who=marines)], hand="probe-left", their_hand="counter-attack"
    )
    assert ordered(battle.play("probe-left").end_turn().play("counter-attack")) == units


def under_blitz(*places, **more):
    """The Axis are about to play Recon left."""
    variants = [using("blitz", who="axis"), *more.pop("variants", ())]
    allies = dict.fromkeys([*places, (8, 0)], "infantry")
    return Trial(allies, {(0, 24): "infantry"}, variants=variants, their_hand="recon-left", **more).idle()


@pytest.mark.parametrize("ruleset", ["card-battles", "breakthrough"])
@pytest.mark.parametrize("targets", [[(4, 20), (4, 18)], [(4, 16), (4, 18)]])
def test_11_an_air_strike_needs_one_target_in_the_cards_section(ruleset, targets):
    battle = under_blitz(*targets, ruleset=ruleset).play("recon-left").do(STRIKE).dice("armor armor")
    assert battle.options("target") == set(targets)
    battle.choose("target", targets[0])
    assert (DONE in battle.game.legal_actions()) == (targets[0] == (4, 20))
    battle.choose("target", targets[1])
    assert (battle.rolled, battle.asking, len(battle.hand(AXIS))) == ([1, 1], "allies card", 1)


def test_11_with_no_target_there_it_is_only_a_recon():
    assert under_blitz((4, 16)).play("recon-left").asking == "axis move"


@pytest.mark.parametrize(("both", "asking"), [(False, "axis move"), (True, "axis play-as")])
def test_a_counter_attack_on_an_air_strike_is_a_recon_unless_its_player_has_the_right(both, asking):
    variants = [using("air-strikes", who="allies", both=both)]
    battle = Trial({(8, 0): "infantry"}, variants=variants, hand="recon-left", their_hand="counter-attack")
    battle.play("recon-left").do(STRIKE).dice("armor armor").choose("target", FAR)
    assert (battle.rolled, battle.play("counter-attack").asking) == ([2], asking)


def at_night(axis, variant="night", allies=None, **more):
    """The Axis play first, so that the Allies' dice can be set."""
    return Trial(
        allies or {HERE: "artillery"}, axis, variants=[using(variant, roller="allies")], first="axis", **more
    )


def test_12_at_night_fire_is_short_and_a_barrage_orders_one_unit():
    allies = {HERE: "artillery", (8, 0): "infantry"}
    battle = at_night({(6, 18): "infantry", (6, 20): "infantry"}, allies=allies, hand="barrage")
    battle.dice("star star flag armor").idle()
    assert [battle.odds(HERE, place).dice for place in ((6, 18), (6, 20))] == [2, 0]
    assert (ordered(battle.play("barrage")), battle.rolled) == (1, [4])


@pytest.mark.parametrize(("stars", "asking"), [(0, "allies target"), (1, "allies move")])
def test_13_nightfall_limits_a_big_gun_at_once_and_the_cards_below_six(stars, asking):
    axis, allies = {(6, 12): "infantry", (6, 14): "infantry"}, {(6, 0): "artillery big-gun"}
    battle = at_night(axis, "nightfall", allies, ruleset="card-battles-expanded", hand="air-power")
    assert [battle.odds((6, 0), place).dice for place in axis] == [1, 0]
    battle.dice("star " * stars + "flag " * 4).idle()
    assert (battle.counter("visibility"), battle.play("air-power").asking) == (6 - stars, asking)


@pytest.mark.parametrize(
    ("right", "asking"), [("air-strikes", "allies move"), ("air-observers", "allies play-as")]
)
def test_only_observers_call_a_strike_at_night(right, asking):
    variants = [right, using("night", roller="axis")]
    battle = Trial(None, {NEXT: "infantry"}, {HERE: "hill"}, variants=variants, hand="recon-centre")
    assert battle.play("recon-centre").asking == asking


@pytest.mark.parametrize(("who", "asking"), [("allies", "allies move"), ("axis", "allies target")])
def test_one_side_plays_air_power_as_artillery_bombard(who, asking):
    battle = Trial({HERE: "artillery"}, variants=[using("air-power-as-artillery", who=who)], hand="air-power")
    assert battle.play("air-power").asking == asking
    assert battle.unit(HERE).battles == 2 * (who == "allies")


@pytest.mark.parametrize(("who", "held"), [("allies", "barrage"), ("axis", "air-power")])
def test_a_grounded_side_discards_air_power_and_draws_again(who, held):
    assert Trial(variants=[using("grounded", who=who)], top="air-power barrage").idle().hand() == [held]


@pytest.mark.parametrize(
    ("card", "left", "winner"),
    [("their-finest-hour", 2, None), ("probe-left", 1, "axis"), ("recon-left", 1, "axis")],
)
def test_the_axis_win_when_the_deck_is_spent_whatever_the_score(card, left, winner):
    battle = Trial(variants=[using("one-deck", winner="axis")], hand=card)
    battle.game.state[deck.DECK], battle.game.scores[ALLIES] = battle.game.state[deck.DECK][:left], 5
    battle.play(card).finish("order", "move")
    assert (battle.winner, len(battle.game.state[deck.DECK])) == (winner, left - 1)


def test_italian_command_loses_a_card_for_each_unit_down_to_three():
    axis = {(0, col): "infantry" for col in range(0, 12, 2)}
    hand = "probe-left probe-left probe-left attack-left attack-left attack-left"
    battle, held = Trial(None, axis, variants=["italian-command"], their_hand=hand), []
    assert battle.game.command.opening_hand(battle.game.setup.players["axis"]) == 6
    for place in list(axis)[:4]:
        battle.game.combat.damage(battle.game, battle.unit(place), 4)
        battle.game.run()
        held.append(len(battle.hand(AXIS)))
    assert held == [5, 4, 3, 3]


def test_27_the_hand_at_pegasus_bridge_grows():
    battle = Trial(variants=[using("growing-hand", who="axis")], their_hand="probe-left probe-right")
    assert [len(battle.idle(2).hand(AXIS)) for _ in range(3)] == [3, 4, 4]
