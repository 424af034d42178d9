"""Attrition victory, and victory by formula."""

import pytest

from hexwright.engine.checks import validate
from hexwright.engine.core.referee import set_score
from hexwright.engine.rules.assemble import assemble
from support.battle import ALLIES, AXIS, labels, position
from support.variants import FAR, HERE, NEXT, Trial

ON = ["attrition"]
AXIS_13 = {(0, 2 * n): "infantry" for n in range(10)} | {(1, 1): "artillery"}
ALLIES_18 = {(8, 2 * n): "infantry" for n in range(10)} | {(7, 2 * n + 1): "armor" for n in range(4)}


def targets(allies=ALLIES_18, axis=AXIS_13, settings=None, **more):
    victory = assemble(
        position(allies, axis, variants=[{"use": "attrition", "with": settings or {}}], **more)
    ).victory
    return victory.target(ALLIES), victory.target(AXIS)


def test_totals_of_13_and_18_give_targets_of_8_and_10():
    assert targets() == (8, 10)


def test_medals_count_towards_the_total_of_the_side_that_must_defend_them():
    assert targets(medals=[{"at": "C5", "side": "allies"}, {"at": "D5", "side": "allies"}]) == (9, 10)
    assert targets(medals=[{"at": "C5"}, {"at": "D5"}]) == (9, 11)


def test_passing_the_target_wins_at_once():
    axis = {place: "infantry" for place in AXIS_13 if place != (1, 1)} | {NEXT: "artillery 1/2"}
    battle = Trial({HERE: "infantry"}, axis, variants=ON).do(set_score(ALLIES, 7))
    assert (battle.game.victory.target(ALLIES), battle.winner) == (8, None)
    battle.play().attack(HERE, NEXT, "grenade")
    assert (battle.scores, battle.winner) == ((10, 0), "allies")


@pytest.mark.parametrize(("kind", "away"), [("temporary", 4), ("permanent", 5)])
def test_a_held_medal_goes_and_comes_with_its_hex(kind, away):
    medal = {"at": labels(HERE), "side": "allies", "kind": kind}
    battle = Trial({HERE: "infantry"}, AXIS_13, variants=ON, medals=[medal], top="probe-centre")
    assert battle.scores == (1, 0)
    battle.do(set_score(ALLIES, 5)).play().move(HERE, NEXT)
    assert battle.scores == (away, 0)
    assert battle.idle().play("probe-centre").move(NEXT, HERE).scores == (5, 0)


def test_a_target_that_cannot_be_reached_is_reported():
    problems = validate(position(ALLIES_18, {FAR: "infantry"}, variants=ON))
    [message] = [problem.message for problem in problems if problem.code == "target-out-of-reach"]
    assert "Allies: 2 points to win, but only 1 can be had" in message


@pytest.mark.parametrize(
    ("unit", "worth"),
    [
        ("infantry", 1),
        ("infantry special-forces", 1),
        ("armor", 2),
        ("armor elite-armor", 2),
        ("artillery", 3),
    ],
)
def test_a_unit_scores_by_its_class(unit, worth):
    battle = Trial(axis=AXIS_13 | {NEXT: f"{unit} 1"}, variants=ON)
    assert battle.play().attack(HERE, NEXT, "grenade").scores == (worth, 0)


def test_a_type_or_a_unit_may_have_its_own_value():
    units = [
        {"at": "A1", "side": "axis", "type": "tiger"},
        {"at": "B1", "side": "axis", "type": "tiger", "value": 9},
    ]
    assert targets(units=units, rules={"units": {"tiger": {"extends": "armor", "value": 5}}})[ALLIES] == 8


@pytest.mark.parametrize("arrives", ["turn", "paradrop"])
def test_reinforcements_count_unless_the_parameter_says_not(arrives):
    groups = [{"id": "late", "side": "axis", "arrives": arrives, "turn": 3, "units": ["armor", "armor"]}]
    assert targets(reinforcements=groups) == (10, 10)
    assert targets(reinforcements=groups, settings={"count_reinforcements": False}) == (8, 10)


def test_the_values_and_the_formula_can_be_edited():
    assert targets(settings={"armor": 3, "artillery": 1}) == (7, 12)
    assert targets(settings={"target": "total - own / 2"}) == (4, 12)


def by_formula(**settings):
    return {"victory": {"use": "formula", "with": settings}}


def test_a_victory_formula_is_watched_as_units_move():
    battle = Trial(rules=by_formula(wins="count(other.side == side and other.rows_forward >= 3) > 0"))
    assert battle.winner is None
    assert battle.play().move(HERE, (5, 13)).winner == "allies"


@pytest.mark.parametrize(
    ("settings", "winner"), [({}, None), ({"tie": "second"}, "axis"), ({"final": "side.figures"}, "allies")]
)
def test_the_last_round_is_played_out_and_then_judged(settings, winner):
    battle = Trial(axis={FAR: "armor"}, rules=by_formula(last_round=2, **settings)).idle(3)
    assert battle.game.outcome() is None
    assert (battle.idle().game.outcome().winner, battle.game.turns) == (winner, 4)


def test_a_time_limit_alone_is_told_as_one():
    battle = Trial(rules=by_formula(last_round=1, final="0", tie="axis")).idle(2)
    assert battle.game.outcome()[:2] == ("axis", "Round 1 ends and time is up.")
    assert (
        battle.game.setup.time_limit.sentences()[-1]
        == "If neither side has won after round 1, victory goes to Axis."
    )
