"""Each way to score, on the screen and at a real table."""

import pytest

from hexwright.engine.checks import prepare
from hexwright.engine.core import referee
from hexwright.engine.core.actions import Action
from hexwright.engine.rules.hosted import host
from hexwright.engine.rules.hosted.seating import BEGIN
from support.events import Day, field

ELITES, REGULARS, HALF_TRACK, MORTARS = ("us", "1 1 1 1"), ("de", "1 1 1 1"), ("de", "12 1"), ("de", "10")
FRIENDS = [("M9", 1), ("C6", 1), ("C5", 2), ("C3", 2)]
"""Where a friend of the unit at C3 stands, and what that multiplies its points by. C6 is 3 hexes off."""


def test_an_objective_scores_one_each_turn_and_only_while_it_is_held():
    day = Day(Ann=(*ELITES, "G5"))
    assert [day.next_turn()["Ann"].points for _ in range(3)] == [1, 2, 3]
    day.go("Ann").do(Action("move", day["Ann"].unit, day.hex("H5")))
    assert (day.next_turn().next_turn()["Ann"].points, day.game.scores) == (3, [3, 0])


@pytest.mark.parametrize(
    ("other", "points"), [((*ELITES, "I5"), 2), ((*ELITES, "J5"), 1), ((*REGULARS, "H5"), 1)]
)
def test_an_objective_is_doubled_within_two_hexes_of_a_friend(other, points):
    day = Day(Ann=(*ELITES, "G5"), Bob=other).next_turn()
    assert (day["Ann"].points, day["Bob"].points) == (points, 0)


def test_of_two_friends_on_an_objective_the_first_holds_it():
    day = Day(Ann=(*ELITES, "G5"), Bob=(*ELITES, "G5")).next_turn()
    assert (day["Ann"].points, day["Bob"].points) == (2, 0)


@pytest.mark.parametrize(("friend", "factor"), FRIENDS)
def test_each_figure_scores_one(friend, factor):
    day = (
        Day(Ann=(*ELITES, "C3"), Bob=(*ELITES, friend), Max=(*REGULARS, "F3")).go("Ann").fire("Max", "6 5 5")
    )
    assert (day.unit("Max").figures, day["Ann"].points, day["Bob"].points) == (1, 3 * factor, 0)


def test_hits_beyond_the_last_figure_score_nothing_and_the_player_is_knocked_out():
    day = Day(Ann=(*ELITES, "C3"), Max=(*REGULARS, "F3")).go("Ann").fire("Max", "6 6 6 6 6 6")
    assert (day["Ann"].points, day["Max"].status) == (4, "out")


def test_a_pin_scores_nothing_and_a_rout_scores_every_figure_that_was_left():
    day = Day(Ann=(*ELITES, "C3"), Max=(*REGULARS, "F3")).go("Ann").fire("Max", "6", "suppressive")
    assert day["Ann"].points == 0
    day.go("Ann").fire("Max", "6").go("Ann").fire("Max", "6 6 6 6", "suppressive")
    assert (day["Ann"].points, day["Max"].status) == (4, "out")


@pytest.mark.parametrize(("friend", "factor"), FRIENDS[1:3])
@pytest.mark.parametrize(
    ("dice", "hits"), [("6 6 1 1 1", 2), ("6 6 1 1 5", 1), ("6 6 6 6 1", 4), ("6 1 1 1 6", 0)]
)
def test_each_hit_on_a_vehicle_scores_one_and_its_end_no_more(friend, factor, dice, hits):
    day = Day(Ann=(*ELITES, "C3"), Bob=(*ELITES, friend), Max=(*HALF_TRACK, "D3")).go("Ann").fire("Max", dice)
    assert (day["Ann"].hits, day["Ann"].points) == (hits * factor, hits * factor)
    assert (day["Max"].status == "out") == (hits == 4)


def test_a_defender_scores_in_an_assault_even_as_it_falls():
    day = Day(Ann=(*ELITES, "C3"), Max=(*REGULARS, "D3"), Uwe=(*REGULARS, "F3")).go("Ann")
    day.assault("D3", "6 6 6 6 1 1 1 1  6 1 1 1")
    assert (day["Ann"].points, day["Max"].points, day["Max"].status) == (4, 2, "out")


def test_op_fire_scores_for_the_player_who_fires():
    day = Day(Ann=(*ELITES, "C3"), Max=(*REGULARS, "G3")).go("Max")
    day.unit("Ann").stance = "op-fire"
    day.do(Action("move", day["Max"].unit, day.hex("F3"))).fire("Max", "6 6")
    assert day["Ann"].points == 2


def test_shelling_a_friend_and_the_referees_own_hand_score_nothing():
    day = Day(Max=(*MORTARS, "C3"), Uwe=(*REGULARS, "H3"), Ann=(*ELITES, "M9"))
    day.game.combat.damage(day.game, day.unit("Uwe"), 2, day["Max"].unit)
    day.do(referee.set_figures(day["Ann"].unit, 1))
    assert (day.unit("Uwe").figures, day.game.scores) == (2, [0, 0])


def test_the_scoring_is_the_hosts_to_set():
    setup = prepare(
        field({"figure_points": 3, "objective_points": 5, "support_range": 3, "support_factor": 4})
    )
    day = (
        Day(setup, Ann=(*ELITES, "G5"), Bob=(*ELITES, "D5"), Max=(*REGULARS, "J5")).go("Ann").fire("Max", "6")
    )
    day.until(lambda: day["Ann"].objectives)
    assert (day["Ann"].figures, day["Ann"].objectives) == (12, 20)


def test_a_tally_at_a_real_table_scores_by_the_same_rules():
    day = Day().do(host.play("at-table"), host.sign_up("Ann"), BEGIN, host.sign_up("Bob"))
    day.do(host.tally(0, "objective"), host.tally(0, "figure", 3, near=True), host.tally(0, "hit", 2))
    assert (day["Ann"].objectives, day["Ann"].figures, day["Ann"].hits, day["Ann"].points) == (1, 6, 2, 9)
    assert "has not had a seat" in day.game.refusal(host.tally(1, "figure"))
    assert day.game.refusal(host.tally(0, "figure", 0)) and day.game.refusal(host.tally(0, "medal"))
