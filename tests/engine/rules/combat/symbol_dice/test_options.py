"""Each option of a .m44 file, and each rule that files give only in words, as play has it."""

from dataclasses import replace

import pytest

from hexwright.engine.base.chance import Stream
from hexwright.engine.bots.playing import play
from hexwright.engine.core.actions import Action
from hexwright.engine.core.referee import set_hand
from hexwright.engine.rules.command.cards import deck
from hexwright.schema.base.data import freeze
from hexwright.schema.edits.variants import set_parameter, switch_on
from hexwright.schema.formats.m44.importing import import_m44
from support.battle import ALLIES, AXIS, Battle
from support.expansion import EAST, FAR, HOME
from support.m44 import hexagon, m44, write_m44

CORNERS = (hexagon(0, 0, unit="infger"), hexagon(8, 24, unit="infbrit"))


@pytest.fixture
def start(tmp_path):
    """A game of an imported file, in which the Allies hold these cards."""

    def battle(options, *hexagons, hand="direct-from-hq", switch=(), **info):
        info = {"victory_player1": 9, "victory_player2": 9, **info}
        scenario = import_m44(write_m44(tmp_path, m44(*CORNERS, *hexagons, options=options, **info)))
        assert not [line for line in scenario.unenforced if line.startswith("Only kept")]
        if switch:
            scenario = switch_on(scenario, switch[0])
            for name, value in switch[1:]:
                scenario = set_parameter(scenario, switch[0], name, value)
        game = Battle(scenario=scenario)
        return game.do(set_hand(ALLIES, *hand.split())).do(set_hand(AXIS, "direct-from-hq")) if hand else game

    return battle


def cards(battle):
    return {action.option for action in battle.game.legal_actions()}


def test_the_commissar_picks_each_card_a_turn_ahead(start):
    battle = start({"russian_commissar_rule": "ALLIES"}, hand="probe-left attack-left barrage ambush")
    assert (battle.asking, cards(battle)) == ("allies pledge", {"probe-left", "attack-left", "barrage"})
    battle.choose("pledge", option="probe-left")
    assert cards(battle) == {"attack-left", "barrage"}
    battle.choose("pledge", option="barrage")
    assert (battle.asking, cards(battle)) == ("allies card", {"probe-left"})
    assert "picked a turn ago" in battle.game.refusal(Action("play", option="attack-left"))
    assert battle.play("probe-left").asking == "axis card"
    assert cards(battle.idle().choose("pledge", option="attack-left")) == {"barrage"}


def test_the_enemy_cannot_learn_the_commissars_card(start):
    battle = start({"russian_commissar_rule": "ALLIES"}, hand="probe-left barrage attack-left")
    battle.choose("pledge", option="probe-left").choose("pledge", option="barrage").play("probe-left")
    guesses = [battle.game.view("axis").guess(Stream(seed)).state for seed in range(1, 6)]
    assert all(state["cards.due.0"][0] in state[deck.HANDS[ALLIES]] for state in guesses)
    assert {state["cards.due.0"] for state in guesses} != {("barrage",)}


@pytest.mark.parametrize(
    ("options", "allies", "axis"),
    [
        ({"blitz_rules": True}, 2, 3),
        ({"partial_blitz_rules": "ALLIES"}, 2, 3),
        ({"partial_blitz_rules": "axis"}, 3, 2),
        ({"partial_blitz_rules": "all"}, 2, 2),
        ({"blitz_rules": "false"}, 3, 3),
    ],
)
def test_how_far_armor_moves(start, options, allies, axis):
    battle = start(options, hexagon(6, 4, unit="tankus"), hexagon(2, 16, unit="tankger"))
    furthest = [max(col - at[1] for _, col in battle.reach(at)) // 2 for at in ((6, 4), (2, 16))]
    assert furthest == [allies, axis]


def test_under_blitz_only_the_axis_plays_recon_as_air_power(start):
    battle = start({"blitz_rules": True}, hand="recon-left").do(set_hand(AXIS, "recon-left"))
    assert battle.play("recon-left").asking != "allies play-as"
    battle.end_turn().play("recon-left").dice("star").do(Action("play-as", amount=1)).choose(
        "target", (8, 24)
    )
    assert (battle.rolled, battle.figures((8, 24)), battle.asking) == ([1], 3, "allies card")


@pytest.mark.parametrize(("hill", "asking"), [("G3", "allies play-as"), ("H3", "allies move")])
def test_observers_on_the_named_hill_call_in_aircraft(start, hill, asking):
    battle = start(
        {"hill317": [hill]}, hexagon(*HOME, unit="infus"), hexagon(2, 12, unit="infger"), hand="recon-centre"
    )
    assert battle.play("recon-centre").asking == asking


@pytest.mark.parametrize(
    ("attacker", "faces", "rolled"),
    [
        (EAST, "infantry star infantry infantry", [3, 1]),
        (EAST, "infantry star star", [3]),
        (EAST, "infantry infantry flag", [3]),
        (FAR, "infantry infantry", [2]),
    ],
)
def test_a_commonwealth_unit_left_in_place_with_one_figure_hits_back(start, attacker, faces, rolled):
    units = (
        hexagon(*HOME, unit={"name": "infbrit", "nbr_units": 3}),
        hexagon(*attacker, terrain="woods", unit="infger"),
    )
    battle = (
        start({"british_commonwealth": True}, *units, starting="PLAYER1").play().attack(attacker, HOME, faces)
    )
    if battle.asking == "allies retreat":
        battle.choose("retreat", (7, 11))
    assert (battle.rolled, battle.figures(attacker)) == (rolled, 5 - len(rolled))


def test_in_the_desert_armor_may_move_a_hex_before_its_overrun(start):
    units = [hexagon(*HOME, unit="tankbrit"), hexagon(*EAST, unit={"name": "infger", "nbr_units": 1})]
    battle = start({"north_african_desert_rules": True}, *units, hexagon(6, 22, unit="infger"))
    battle.play().attack(HOME, EAST, "grenade").choose("take-ground")
    assert len(battle.options("press-on")) == 6
    assert battle.choose("press-on", FAR).options("battle") == {(6, 22)}


@pytest.mark.parametrize(("card", "orders"), [("probe-centre", 3), ("move-out", 5), ("recon-in-force", 3)])
def test_gung_ho_orders_one_more_unit(start, card, orders):
    battle = start(
        {"gung_ho": True}, *(hexagon(row, 12, unit="infus") for row in (0, 2, 4, 6, 8)), hand=card
    ).play(card)
    while battle.asking == "allies order":
        battle.do(battle.game.legal_actions()[0])
    assert len(battle.ordered) == orders


def test_night_limits_range_until_the_allies_roll_daylight(start):
    battle = start(
        {"night_visibility_rules": True},
        hexagon(*HOME, unit="gunus"),
        hexagon(6, 18, unit="infger"),
        starting="PLAYER1",
    )
    assert battle.odds(HOME, (6, 18)).dice == 0
    battle.dice("star flag star armor").idle()
    assert (battle.rolled, battle.odds(HOME, (6, 18)).dice) == ([4], 2)


def test_italians_retreat_up_to_three_hexes_a_flag(start):
    units = hexagon(*HOME, unit="infbrit"), hexagon(*EAST, unit={"name": "infger", "badge": "badge38"})
    battle = start({"italy_royal_army": True}, *units).play().attack(HOME, EAST, "flag")
    assert {row for row, _ in battle.options("retreat")} == {5, 4, 3}


def test_a_second_bombard_takes_the_place_of_air_power(start):
    state = start({"deck_name": "AIR_POWER_AS_ARTILLERY_BOMBARD_DECK"}).game.state
    pack = [card for pile in (deck.DECK, *deck.HANDS) for card in state[pile]]
    assert (len(pack), pack.count("air-power"), pack.count("artillery-bombard")) == (60, 0, 2)


def test_a_deck_that_is_never_reshuffled_ends_the_game_when_it_is_spent(start):
    scenario = start({"deck_reshuffling": False}).scenario
    # With units that cannot fire, neither side can win.
    game = play(replace(scenario, rules=freeze({"units": {"infantry": {"figures": 99, "dice": []}}})), 1)
    assert (game.outcome().reason, game.outcome().winner) == ("The deck has run out.", "axis")
    assert not game.state[deck.DECK]


def test_paratroops_are_idle_for_their_first_turn(start):
    unit = {"name": "infus", "behavior": "CANNOT_BE_ACTIVATED_TILL_TURN", "turn": 1}
    drop = {"side": "ALLIES", "range": 0, "nbr_units": 1, "unit": unit}
    battle = start({"airdrop": drop}, hexagon(*EAST, unit="infger")).choose("drop", HOME)
    assert (battle.reach(HOME), battle.odds(HOME, EAST).dice, bool(battle.reach((8, 24)))) == ({}, 0, True)
    battle.idle(2)
    assert (bool(battle.reach(HOME)), battle.odds(HOME, EAST).dice) == (True, 3)


def test_the_allies_win_a_shared_group(start):
    tag = {"name": "medal0", "group": ["H3"], "medal": {"any_hex": True}}
    battle = start(
        {}, hexagon(*HOME, tags=[tag]), hexagon(*EAST, unit="infger"), hexagon(6, 10, unit="infus")
    )
    assert battle.scores == (0, 1)
    assert battle.play().move((6, 10), HOME).scores == (1, 0)


def test_a_river_that_only_allied_infantry_may_cross(start):
    river = {
        "name": "river",
        "behavior": "FORD",
        "properties": {"isImpassable": {"AXIS": True, "ALLIES": [2, 3]}},
    }
    units = {(6, 10): "infus", (7, 11): "tankus", (5, 11): "infger"}
    battle = start(
        {}, hexagon(*HOME, terrain=river), *(hexagon(*at, unit=name) for at, name in units.items())
    )
    assert [HOME in battle.reach(at) for at in units] == [True, False, False]


def test_blocking_heights_stop_artillery_too(start):
    height = hexagon(*EAST, terrain={"name": "mountain", "behavior": "IMPASSABLE_BLOCKING_HILL"})
    odds = start({}, height, hexagon(*HOME, unit="gunus"), hexagon(*FAR, unit="infger")).odds(HOME, FAR)
    assert (odds.dice, odds.refusal) == (0, "Artillery cannot fire across the towering mountain at H7.")


def test_a_headquarters_in_a_town_belongs_to_its_owner_wherever_it_is(start):
    town = hexagon(*EAST, terrain={"name": "buildings", "behavior": "HEADQUARTER", "original_owner": "AXIS"})
    battle = start({}, town, hexagon(*HOME, unit="infus")).do(set_hand(AXIS, "move-out", "barrage"))
    assert len(battle.play().move(HOME, EAST).hand(AXIS)) == 1


def test_cliffs_switched_on(start):
    shore = (
        *(hexagon(3, col, terrain="hills") for col in (13, 15)),
        hexagon(4, 12, unit="infus"),
        hexagon(4, 14, unit="tankus"),
    )
    battle = start({}, *shore, face="BEACH", switch=["cliffs"])
    assert (battle.reach((4, 12))[3, 13], (3, 13) in battle.reach((4, 14))) == (False, False)
    assert start({}, *shore, face="BEACH").reach((4, 12))[3, 13] is True


def test_resistance_fighters_switched_on(start):
    units = hexagon(*HOME, unit="infus"), hexagon(6, 8, unit="inf2us"), hexagon(*EAST, terrain="woods")
    battle = start({}, *units, switch=["resistance-fighters", ("who", "allies")])
    assert [battle.figures(at) for at in (HOME, (6, 8), (0, 0))] == [3, 3, 4]
    assert (battle.reach(HOME)[EAST], battle.unit(HOME).full) == (True, 3)


def test_permanent_medals_switched_on(start):
    battle = start({}, hexagon(*HOME, unit="infus", tags=[{"name": "medal1"}]), switch=["permanent-medals"])
    assert battle.play().move(HOME, EAST).scores == (1, 0)


def test_a_growing_hand_switched_on(start):
    battle, held = start({}, hand="", switch=["growing-hand", ("who", "axis")]), []
    for _ in range(4):
        held.append((len(battle.hand(ALLIES)), len(battle.hand(AXIS))))
        battle.idle(2)
    assert held == [(5, 2), (5, 3), (5, 4), (5, 4)]
