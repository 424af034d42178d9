"""Walls, hedges and brooks between hexes. The expected numbers are those of docs/squad-battles.md."""

import pytest

from hexwright.engine.checks import validate
from hexwright.engine.core.pieces import PLAIN_ORDERS
from support.squads import Fight, position

CORRIDOR = {f"{letter}{row}": "pond" for letter in "ABCDEFGHIJ" for row in (4, 6)}
CLIFF = {"edges": {"cliff": {"impassable": True}}}


def across(kind, between="B5 C5"):
    return [{"type": kind, "between": between}]


@pytest.mark.parametrize(
    ("mover", "kind", "roads", "end"),
    [
        ("squad", "wall", (), "E5"),
        ("sherman", "wall", (), "B5"),
        ("squad", "hedge", (), "C5"),
        ("sherman", "stream", (), "C5"),
        ("squad", "cliff", (), "B5"),
        ("sherman", "wall", ["B5 C5"], "G5"),
        ("squad", "hedge", ["B5 C5"], "E5"),
    ],
)
def test_crossing(mover, kind, roads, end):
    fight = Fight([f"A5 {mover}"], ground=CORRIDOR, edges=across(kind), roads=roads, rules=CLIFF)
    assert max(fight.activate("A5").moves()) == end
    assert fight.label(fight.move(end).unit(end)) == end


def test_a_hedge_ends_the_move_of_a_unit_that_goes_hex_by_hex():
    fight = Fight(["B5 squad"], ground=CORRIDOR, edges=across("hedge")).activate("B5").move("C5")
    assert not fight.unit("C5").may_move


def test_a_unit_goes_round_a_hedge_to_get_beyond_it():
    fight = Fight(["B5 squad"], edges=across("hedge")).activate("B5").move("E5")
    assert fight.label(fight.unit("E5")) == "E5"


@pytest.mark.parametrize(
    ("firer", "kind", "between", "lost"),
    [
        ("squad", "wall", "B5 C5", 2),
        ("sherman", "wall", "B5 C5", 1),
        ("squad", "hedge", "B5 C5", 1),
        ("squad", "hedge", "A5 B5", 0),
        ("squad", "wall", "C5 D5", 0),
        ("squad", "stream", "B5 C5", 0),
    ],
)
def test_fire_loses_dice_to_what_is_before_its_target(firer, kind, between, lost):
    def dice(edges):
        fight = Fight([f"A5 {firer}"], ["C5 squad"], edges=edges)
        return fight.game.combat.odds(fight.game, fight.unit("A5"), fight.unit("C5"), PLAIN_ORDERS).dice

    assert dice([]) - dice(across(kind, between)) == lost


@pytest.mark.parametrize(
    ("kind", "ground", "reason"),
    [("hedge", {}, "Sight is blocked by the hedge at"), ("wall", {}, ""), ("hedge", {"A5": "hill"}, "")],
)
def test_a_hedge_between_them_blocks_sight_on_one_level(kind, ground, reason):
    fight = Fight(["A5 squad"], ["D5 squad"], ground, edges=across(kind))
    odds = fight.game.combat.odds(fight.game, fight.unit("A5"), fight.unit("D5"), PLAIN_ORDERS)
    assert (odds.dice == 0, odds.refusal[: len(reason) or None]) == (bool(reason), reason)


def test_an_assault_over_a_wall_is_weaker_and_over_a_cliff_impossible():
    def assaults(edges):
        fight = Fight(["B5 squad"], ["C5 squad"], edges=edges, rules=CLIFF).activate("B5")
        return [fight.odds(action).dice for action in fight.options("assault")]

    assert (assaults([]), assaults(across("wall")), assaults(across("cliff"))) == ([4], [2], [])


def test_nothing_is_said_to_be_unenforced():
    problems = validate(position(["A5 squad"], edges=across("wall")))
    assert [each for each in problems if each.code in ("not-enforced", "dead-key")] == []
