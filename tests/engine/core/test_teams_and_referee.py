"""Match play, teams, and the referee's commands."""

import pytest

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core import referee
from hexwright.engine.core.actions import Action, Refused
from hexwright.engine.play.match import first_game, leader, play_on, second_game, standings
from hexwright.schema.opening import open_scenario
from support.battle import ALLIES, AXIS, facts
from support.variants import FAR, HERE, NEXT, TWO_OFF, Field, Trial


def ended_on(allies, axis, axis_figures=4):
    battle = Trial(axis={FAR: f"infantry {axis_figures}/4"})
    return battle.do(referee.set_score(ALLIES, allies)).do(referee.set_score(AXIS, axis)).game


def test_a_match_goes_to_the_higher_total_over_both_seats():
    games = [ended_on(4, 3), ended_on(4, 1)]
    assert ([standing.score for standing in standings(games)], leader(games)) == ([5, 7], 1)


def test_a_level_match_goes_by_figures_and_may_be_drawn():
    assert leader([ended_on(4, 2, axis_figures=3), ended_on(4, 2)]) == 0
    assert leader([ended_on(4, 2), ended_on(4, 2, axis_figures=3)]) == 1
    assert leader([ended_on(4, 2), ended_on(4, 2)]) is None


def test_the_bots_of_a_match_swap_sides():
    setup = prepare(open_scenario("sword-beach").scenario)
    play_on(first := first_game(setup, 5, ["greedy", "random"]), lambda: True)
    play_on(second := second_game(first), lambda: True)
    games = [first.game, second.game]
    assert [game.outcome().winner for game in games] == [side.id for side in setup.sides]
    assert facts(games[1]) == facts(play(setup, 6, {setup.sides[0].id: "random"}))


LEFT, RIGHT, ON_THE_LINE = (6, 2), (6, 22), (7, 7)


def team(size=3, axis=None, **more):
    army = dict.fromkeys([LEFT, HERE, RIGHT, ON_THE_LINE], "infantry")
    return Trial(army, axis, variants=[{"use": "teams", "with": {"bottom": size}}], **more)


def movers(battle):
    """Who moves which units, if each says that they are done."""
    found = {}
    while battle.game.decision.kind == "move":
        units = {action.unit for action in battle.game.legal_actions() if action.verb == "move"}
        found[battle.game.to_act] = {battle.game.grid.hexes[battle.game.pieces[unit].hex] for unit in units}
        battle.done()
    return found


def test_each_player_commands_a_section():
    assert movers(team().play()) == {"allies": {HERE, ON_THE_LINE}, "allies-2": {LEFT}, "allies-3": {RIGHT}}
    assert movers(team(2).play()) == {"allies": {LEFT, HERE, ON_THE_LINE}, "allies-2": {RIGHT}}
    assert movers(team(1).play()) == {"allies": {LEFT, HERE, RIGHT, ON_THE_LINE}}


def test_a_team_shares_one_hand_and_hides_it_from_the_other():
    game = team(hand="probe-left barrage").game
    assert {game.view(player).hand for player in ("allies", "allies-2", "allies-3")} == {
        ("probe-left", "barrage")
    }
    assert (game.view("axis-2").hand, game.view("allies-2").legal_actions()) == (("direct-from-hq",), [])


def test_a_team_mates_unit_cannot_be_moved():
    with pytest.raises(Refused, match="team-mate's section"):
        team().play().move(LEFT, (6, 4))


def test_a_retreat_is_chosen_by_the_player_of_that_section_as_their_side_sees_it():
    battle = team(axis={(5, 1): "infantry"}).play().finish("move")
    assert battle.asking == "allies-2 battle"
    assert battle.attack(LEFT, (5, 1), "flag").asking == "axis-3 retreat"


def test_a_rule_for_round_8_can_be_tried_at_once():
    rules = "triggers: {late: {when: turn-starts, if: round == 8, do: [{score: 1}]}}"
    assert Trial(rules=rules).do(referee.set_round(8)).idle().scores == (0, 1)


def test_the_referee_sets_the_score_and_that_can_end_the_game():
    battle = Trial(targets=(4, 4)).do(referee.set_score(AXIS, 3))
    assert (battle.scores, battle.asking) == ((0, 3), "allies card")
    assert battle.do(referee.set_score(AXIS, 4)).winner == "axis"


def test_the_referee_sets_a_hand_even_from_the_other_sides():
    battle = Trial(their_hand="barrage").do(referee.set_hand(ALLIES, "barrage", "dig-in"))
    assert (battle.hand(ALLIES), len(battle.hand(AXIS))) == (["barrage", "dig-in"], 1)
    assert battle.hand(AXIS) != ["barrage"]


def test_the_referee_deals_cards_or_points():
    assert len(Trial().do(referee.deal(AXIS, 2)).hand(AXIS)) == 3
    assert Trial().do(referee.deal(ALLIES, -5)).buttons == ["Pass"]
    assert Field().do(referee.deal(ALLIES, -3)).do(referee.deal(AXIS, 1)).points == (5, 6)


def test_the_referee_supplies_dice_of_either_kind():
    rules = "triggers: {luck: {when: attack-rolled, do: [{score: roll(2)}]}}"
    battle = (
        Trial(axis={NEXT: "infantry"}, rules=rules).play().done().roll("grenade", "infantry", "star", 6, 5)
    )
    assert (battle.choose("battle", NEXT).figures(NEXT), battle.scores) == (2, (11, 0))


COUNTERS = "counters: {ammo: {per: unit, max: 3}, fuel: {per: side}, day: {}}"


def test_the_referee_sets_counters():
    battle = Trial(rules=COUNTERS)
    for action in (("ammo", 2, 1), ("fuel", 7, AXIS), ("day", 5)):
        battle.do(referee.set_counter(*action))
    found = battle.counter("ammo", FAR), battle.counter("ammo", HERE), battle.counter("fuel", AXIS)
    assert (*found, battle.counter("day")) == (2, 0, 7, 5)


def test_the_referee_moves_a_unit_or_brings_one_on():
    battle = Trial(reinforcements=[{"id": "late", "side": "axis", "turn": 9, "units": ["armor"]}])
    battle.do(referee.put_unit(1, battle.hex(NEXT))).do(referee.put_unit(2, battle.hex(TWO_OFF)))
    assert battle.army(AXIS) == {NEXT, TWO_OFF}
    assert battle.play().to_battle().options("battle") == {NEXT}


def test_the_referee_damages_restores_and_eliminates():
    battle = Trial(axis={FAR: "infantry", NEXT: "armor"})
    assert [battle.do(referee.set_figures(1, count)).figures(FAR) for count in (1, 3, 0)] == [1, 3, 0]
    assert battle.scores == (1, 0)


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (referee.supply_dice("sabre"), "No die has the face “sabre”"),
        (referee.set_round(0), "from 1 to 999"),
        (referee.set_score(2, 1), "no such side"),
        (referee.deal(0, 10**6), "too many"),
        (referee.set_hand(0, "barage"), "Did you mean “barrage”"),
        (referee.set_hand(0, "barrage", "barrage"), "only 1"),
        (referee.set_counter("amo", 1), "Did you mean “ammo”"),
        (referee.set_counter("ammo", 4), "from 0 to 3"),
        (referee.set_counter("fuel", 1, 2), "no such side"),
        (referee.put_unit(7, 0), "not in play"),
        (referee.put_unit(0, 0), "cannot stand there"),
        (referee.set_figures(0, 5), "from 0 to 4 figures"),
        (Action("set-figures"), "not on the map"),
    ],
)
def test_a_referees_slip_is_refused_and_changes_nothing(action, why):
    battle = Trial(rules=COUNTERS)
    before = facts(battle.game)
    with pytest.raises(Refused, match=why):
        battle.do(action)
    assert facts(battle.game) == before
