"""Faces that stand for dice, limits by target, and markers that do not add up."""

from dataclasses import replace

import pytest

from hexwright.engine.core.actions import Event
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import freeze
from support.panels import skirmish
from support.variants import FAR, HERE, NEXT, Trial

BEYOND = (6, 16)
"""On the other side of `NEXT`."""


def at_the_roll(*do):
    rules = {"triggers": {"t": {"when": "dice-rolled", "do": list(do)}}}
    return Trial({HERE: "infantry"}, {NEXT: "infantry"}, rules=rules).play()


@pytest.mark.parametrize(("dice", "left"), [("grenade", 2), ("infantry + grenade", 4), ("dice - grenade", 3)])
def test_a_face_can_be_given_a_name(dice, left):
    battle = at_the_roll({"let": "saved", "to": dice}, {"drop_dice": "saved"})
    assert battle.attack(HERE, NEXT, "infantry infantry grenade").figures(NEXT) == left


@pytest.mark.parametrize(
    ("effect", "left"),
    [({"damage": "grenade"}, 3), ({"damage": "dice"}, 3), ({"damage": "dice", "wild": ["star"]}, 1)],
)
def test_dice_cost_a_figure_for_each_face_that_hits(effect, left):
    assert at_the_roll(effect).attack(HERE, NEXT, "star star grenade").figures(HERE) == left


@pytest.mark.parametrize(("once", "score"), [("per-unit", 2), ("per-target", 1), ("per-target-turn", 1)])
def test_a_limit_goes_by_the_attacker_or_by_its_target(once, score):
    rules = {"triggers": {"t": {"when": "unit-attacks", "once": once, "do": [{"score": 1}]}}}
    battle = Trial({HERE: "infantry", BEYOND: "infantry"}, {NEXT: "infantry", FAR: "infantry"}, rules=rules)
    battle.play().attack(HERE, NEXT, "star star star").attack(BEYOND, NEXT, "star star star")
    assert battle.scores == (score, 0)


def test_a_limit_by_target_needs_one():
    rules = {"triggers": {"t": {"when": "turn-starts", "once": "per-target", "do": [{"score": 1}]}}}
    (fault,) = assemble(replace(skirmish(), rules=freeze(rules))).faults
    assert "there is no target when a side's turn starts" in fault.message


@pytest.mark.parametrize(("stacks", "dice"), [(True, 5), (False, 4)])
def test_two_markers_add_up_only_if_they_stack(stacks, dice):
    rules = {
        "markers": {"keen": {"stacks": stacks, "modifiers": {"m": {"by": 1}}}},
        "triggers": {"t": {"when": "unit-ordered", "do": [{"mark": "keen"}, {"mark": "keen"}]}},
    }
    assert Trial({HERE: "infantry"}, {NEXT: "infantry"}, rules=rules).play().attack(HERE, NEXT).rolled == [
        dice
    ]


def test_a_side_does_not_see_that_the_other_was_told_something():
    game, told = Trial().game, Event("told", 0, words=("Hush.",), secret=True)
    assert (game.view("allies").seen([told]), game.view("axis").seen([told])) == ([told], [])
