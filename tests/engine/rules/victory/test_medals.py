"""The six kinds of medal, and how a game ends."""

import pytest

from hexwright.engine.core import game as kernel
from hexwright.engine.core.actions import DONE
from support.battle import ALLIES, Battle, labels

ME, NEXT, BEYOND = (6, 12), (6, 14), (6, 16)
FAR_OFF = {(0, 24): "infantry"}


def medal(kind, *places, side="allies", **more):
    return {"kind": kind, "at": labels(*places), **({"side": side} if side else {}), **more}


def contest(*medals, allies=None, axis=FAR_OFF, **more):
    """A battle in which each side can order any unit for its first few turns."""
    top = "general-advance recon-in-force recon-in-force recon-in-force"
    return Battle(allies or {ME: "armor"}, axis, medals=list(medals), top=top, **more)


def turn(battle, *moves):
    """The side to act makes these moves and does not battle."""
    number = battle.game.turns
    battle.play(battle.game.legal_actions()[0].option, *(start for start, _ in moves))
    for start, end in moves:
        battle.move(start, end)
    return battle.end_turn() if battle.game.turns == number else battle


def test_a_kill_is_a_medal_and_the_target_wins_at_once():
    enemies = {NEXT: "infantry 1", BEYOND: "infantry 1", **FAR_OFF}
    battle = contest(axis=enemies, targets=(2, 2)).play().attack(ME, NEXT, "grenade grenade")
    assert (battle.scores, battle.winner) == ((1, 0), None)
    battle.choose("take-ground").attack(NEXT, BEYOND, "infantry")
    assert (battle.scores, battle.winner, battle.game.legal_actions()) == ((2, 0), "allies", [])
    assert (battle.game.to_act, battle.game.refusal(DONE)) == (None, "The game is over.")


def test_a_unit_that_dies_for_want_of_a_retreat_is_a_medal():
    battle = contest(allies={(1, 1): "infantry"}, axis={(0, 0): "infantry 1", **FAR_OFF})
    assert battle.play().attack((1, 1), (0, 0), "flag").scores == (1, 0)


def test_the_game_ends_in_the_middle_of_an_air_strike():
    enemies = {(0, 0): "infantry 1", (0, 2): "infantry 1"}
    battle = contest(axis=enemies, hand="air-power", targets=(1, 1)).play("air-power").dice()
    battle.choose("target", (0, 0)).choose("target", (0, 2))
    assert (battle.winner, battle.rolled) == ("allies", [2])


def test_a_temporary_medal_is_held_while_occupied():
    battle = turn(contest(medal("temporary", NEXT, worth=2)), (ME, NEXT))
    assert battle.scores == (2, 0)
    assert turn(turn(battle), (NEXT, ME)).scores == (0, 0)


def test_a_temporary_medal_is_not_won_in_passing_or_by_the_other_side():
    battle = turn(contest(medal("temporary", NEXT), axis={(4, 14): "armor"}), (ME, (6, 18)))
    assert turn(battle, ((4, 14), NEXT)).scores == (0, 0)


@pytest.mark.parametrize(("faces", "scores"), [("flag", (0, 0)), ("grenade", (0, 1))])
def test_a_temporary_medal_is_lost_with_its_hex(faces, scores):
    allies = {ME: "infantry 1", (7, 11): "infantry"}
    battle = contest(medal("temporary", ME), allies=allies, axis={NEXT: "infantry"}, first="axis")
    assert battle.scores == (1, 0)
    assert battle.play().attack(NEXT, ME, faces).scores == scores


def test_taking_ground_takes_the_medal():
    battle = contest(medal("temporary", NEXT), axis={NEXT: "infantry 1", **FAR_OFF}, targets=(2, 2))
    assert battle.play().attack(ME, NEXT, "grenade").choose("take-ground").winner == "allies"


def test_a_group_needs_so_many_of_its_hexes():
    group = medal("temporary", NEXT, BEYOND, (6, 18), hold=2)
    battle = contest(group, allies={ME: "armor", (8, 16): "armor"}).play()
    assert battle.move(ME, NEXT).scores == (0, 0)
    assert battle.move((8, 16), (6, 18)).scores == (1, 0)


def test_a_medal_for_either_side_changes_hands():
    battle = turn(contest(medal("temporary", ME, side=""), axis={(4, 12): "armor"}), (ME, (8, 12)))
    assert turn(battle, ((4, 12), ME)).scores == (0, 1)


def test_a_permanent_medal_is_kept_and_won_once():
    battle = turn(contest(medal("permanent", NEXT)), (ME, NEXT))
    assert turn(turn(battle), (NEXT, ME)).scores == (1, 0)
    assert turn(turn(battle), (ME, NEXT)).scores == (1, 0)


@pytest.mark.parametrize(("end", "score"), [((6, 18), 1), ((4, 12), 1), ((6, 8), 0)])
def test_passing_through_a_permanent_medal_is_enough(end, score):
    assert turn(contest(medal("permanent", NEXT)), (ME, end)).scores == (score, 0)


def test_no_battle_is_given_up_for_a_medal_on_the_way():
    battle = contest(medal("permanent", NEXT), allies={ME: "infantry"}, axis={(4, 12): "infantry"})
    assert battle.play().move(ME, (5, 13)).options("battle") == {(4, 12)}


def test_passing_through_wins_nothing_but_the_permanent_medal():
    medals = [medal(kind, NEXT) for kind in ("permanent", "temporary", "sudden-death")]
    battle = turn(contest(*medals), (ME, (6, 18)))
    assert (battle.scores, battle.winner) == ((1, 0), None)


def test_a_retreat_through_a_permanent_medal_wins_it():
    battle = contest(medal("permanent", (7, 11)), axis={NEXT: "infantry"}, first="axis").play()
    assert battle.attack(NEXT, ME, "flag flag").choose("retreat", (8, 10)).scores == (1, 0)


def test_a_permanent_medal_for_either_side_goes_to_the_first():
    battle = turn(contest(medal("permanent", NEXT, side=""), axis={(4, 14): "armor"}), (ME, (6, 18)))
    assert turn(battle, ((4, 14), NEXT)).scores == (1, 0)


def test_a_majority_needs_strictly_more_units():
    town = medal("majority", NEXT, BEYOND, (6, 18), side="")
    battle = contest(town, axis={(4, 16): "armor", (4, 18): "armor"})
    assert turn(battle, (ME, NEXT)).scores == (1, 0)
    assert battle.play().move((4, 16), BEYOND).scores == (0, 0)
    assert battle.move((4, 18), (6, 18)).scores == (0, 1)


@pytest.mark.parametrize(
    ("kind", "start", "leaves"),
    [
        ("artillery", (0, 12), True),
        ("artillery", (1, 11), False),
        ("infantry", (1, 11), True),
        ("infantry", (2, 12), False),
        ("armor", (2, 12), True),
    ],
)
def test_leaving_the_board_costs_one_move(kind, start, leaves):
    battle = contest(medal("exit", (0, 12)), allies={start: kind, (8, 0): "infantry"}).play()
    assert bool(battle.options("exit")) == leaves
    if leaves:
        assert (battle.choose("exit").scores, battle.army(ALLIES)) == ((1, 0), {(8, 0)})


def test_each_unit_that_leaves_is_a_medal():
    battle = contest(
        medal("exit", (0, 12)), allies={(0, 12): "armor", (1, 11): "armor"}, targets=(2, 2)
    ).play()
    assert battle.choose("exit").choose("exit").winner == "allies"


def test_an_exit_is_closed_to_the_other_side_and_to_a_unit_that_it_stops():
    battle = contest(medal("exit", (0, 12)), axis={(0, 12): "infantry"}, first="axis").play()
    assert not battle.options("exit")
    battle = contest(medal("exit", (0, 12)), allies={(1, 11): "armor"}, ground={(0, 12): "forest"}).play()
    assert not battle.options("exit")


def test_sudden_death_wins_on_holding_enough_hexes():
    keys = medal("sudden-death", NEXT, BEYOND, (6, 18), hold=2)
    battle = contest(keys, allies={ME: "armor", (8, 16): "armor"}).play()
    assert battle.move(ME, NEXT).winner is None
    assert (battle.move((8, 16), BEYOND).winner, battle.scores) == ("allies", (0, 0))


def test_sudden_death_at_the_end_of_the_turn():
    battle = contest(medal("sudden-death", NEXT, counted="turn-end"), axis={BEYOND: "infantry"})
    assert battle.play().move(ME, NEXT).winner is None
    assert battle.done().winner == "allies"


def test_a_medal_counted_as_the_turn_starts_must_be_held_through_the_enemys():
    battle = turn(contest(medal("temporary", NEXT, counted="turn-start")), (ME, NEXT))
    assert battle.scores == (0, 0)
    assert turn(battle).scores == (1, 0)
    assert turn(battle, (NEXT, ME)).scores == (1, 0)
    assert turn(battle).scores == (0, 0)


def test_a_side_with_no_units_left_loses():
    battle = contest(axis={NEXT: "infantry 1"}).play().attack(ME, NEXT, "grenade")
    assert (battle.winner, battle.scores) == ("allies", (1, 0))


@pytest.mark.parametrize(("arrives", "winner"), [("turn", None), ("roll", None), ("called", "allies")])
def test_a_side_with_units_due_fights_on(arrives, winner):
    group = {"id": "relief", "side": "axis", "arrives": arrives, "turn": 3, "units": ["armor"]}
    battle = contest(axis={NEXT: "infantry 1"}, reinforcements=[group]).play().attack(ME, NEXT, "grenade")
    assert battle.winner == winner


def test_a_side_that_marches_its_last_unit_off_short_of_the_target_loses():
    assert contest(medal("exit", ME)).play().choose("exit").winner == "axis"


def test_a_game_that_goes_nowhere_is_stopped_unfinished(monkeypatch):
    monkeypatch.setattr(kernel, "TURN_LIMIT", 4)
    outcome = contest().idle(4).game.outcome()
    assert (outcome.winner, outcome.finished) == (None, False)
