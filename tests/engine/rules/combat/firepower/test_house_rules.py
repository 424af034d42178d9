"""Fighting mad, Fire lane and Follow me: each worked case, and each clause."""

import pytest

from hexwright.engine.bots import make_bot
from hexwright.engine.core.actions import Action
from hexwright.engine.core.markers import placed
from hexwright.engine.rules.command.actions.resources import LEFT
from support.squads import Fight


def hexes(fight, verb="pick"):
    return {fight.game.grid.label(action.hex) for action in fight.options(verb)}


def pick(fight, label, dice=""):
    return fight.take("pick", dice, hex=fight.hex(label))


def state(fight, piece):
    return fight.label(piece), piece.stance, piece.condition.shaken


def mad(dice, target="E5 squad", ground="forest", manner="suppressive", allies=(), **more):
    """Four regulars fire from 4 hexes off. Woods give two defence dice."""
    ground = {"E5": ground, **more}
    fight = Fight(["A5 squad", *allies], [target], ground, variants=["fighting-mad"])
    piece = fight.unit("E5")
    return fight.activate("A5").fire("E5", dice, manner), piece


def test_22_the_case():
    fight, piece = mad("5 5 6 1 6 6")
    assert state(fight, piece) == ("D5", "fresh", 0)


@pytest.mark.parametrize(("defence", "after"), [("6 5", 1), ("6 1", 1), ("1 1", 2)])
def test_22_needs_two_sixes(defence, after):
    fight, piece = mad(f"5 5 6 1 {defence}")
    assert state(fight, piece) == ("E5", "fresh", after)


def test_22_does_nothing_where_no_hit_is_left_or_the_attack_is_normal():
    fight, piece = mad("5 5 1 1 6 6")
    assert state(fight, piece) == ("E5", "fresh", 0)
    fight, piece = mad("5 5 6 1 6 6", manner="normal")
    assert (fight.label(piece), piece.figures) == ("E5", 3)


@pytest.mark.parametrize(
    ("dice", "status"), [("5 5 5 5 5 1 1 1", "on-map"), ("5 5 5 5 5 5 1 1", "eliminated")]
)
def test_22_saves_a_squad_from_disruption_but_not_from_a_rout(dice, status):
    fight = Fight(["A5 elite-squad"], ["E5 squad"], {"E5": "forest"}, variants=["fighting-mad"])
    piece = fight.unit("E5")
    fight.activate("A5").fire("E5", f"{dice} 6 6", "suppressive")
    assert (piece.status, piece.condition.shaken) == (status, 0)


def test_22_the_owner_picks_the_hex_whatever_it_costs():
    fight = Fight(["A5 squad"], ["D6 squad"], {"D6": "forest", "C6": "river"}, variants=["fighting-mad"])
    piece = fight.unit("D6")
    fight.activate("A5").fire("D6", "5 5 6 1 6 6", "suppressive")
    assert (fight.game.to_act, hexes(fight)) == ("axis", {"C6", "D5"})
    assert state(pick(fight, "C6"), piece) == ("C6", "fresh", 0)


def test_22_a_squad_that_cannot_move_is_still_not_suppressed():
    fight, piece = mad("5 5 6 1 6 6", D5="pond")
    assert state(fight, piece) == ("E5", "fresh", 0)
    fight, piece = mad("5 5 6 1 6 6", "E5 squad pinned")
    assert state(fight, piece) == ("E5", "fresh", 1)


def test_22_draws_no_op_fire_and_keeps_op_fire_mode():
    fight, piece = mad("5 5 6 1 6 6", "E5 squad op-fire", allies=["B5 squad op-fire"])
    assert (state(fight, piece), fight.asked) == (("D5", "op-fire", 0), "action")


def test_22_a_mover_under_op_fire_is_drawn_off_its_way_and_goes_on_from_there():
    axis = ["A5 squad op-fire", "B5 squad op-fire"]
    fight = Fight(["F5 squad"], axis, {"E5": "forest"}, variants=["fighting-mad"])
    piece = fight.activate("F5").active
    fight.move("E5").take("fire", unit=fight.unit("A5").number, option="suppressive").done("5 5 6 1 6 6")
    assert (state(fight, piece), fight.asked, fight.active) == (("D5", "fresh", 0), "act", piece)


GUN = "C5 machine-gun-squad"


def lane(allies=(), axis=(), ground=None, gun=GUN):
    fight = Fight([gun, *allies], axis, ground, variants=["fire-lane"], hq=({"actions": 1 + len(allies)}, {}))
    return pick(fight.activate("C5").take("use"), "G5")


def marks(fight):
    return {fight.game.grid.label(marker.hex) for marker in placed(fight.game)}


def through(fight, dice):
    piece = fight.activate("E4").active
    fight.move("E5", dice)
    if fight.asked == "act":
        fight.move("F5")
    return state(fight, piece), [event.words for event in fight.happened("shot")]


def test_23_the_case():
    fight = lane(axis=["E4 squad"])
    assert (marks(fight), fight.unit("C5").stance) == ({"D5", "E5", "F5", "G5"}, "fatigued")
    assert through(fight, "4 1 4 4") == (("F5", "fresh", 0), [("4", "1"), ("4", "4")])
    assert through(lane(axis=["E4 squad"]), "5 1") == (("E5", "fatigued", 1), [("5", "1")])


def test_23_each_hex_of_one_move_is_an_attack():
    fight = lane(axis=["H5 squad"]).activate("H5").move("E5", "1 1 5 1")
    assert (len(fight.happened("shot")), fight.unit("F5").condition.shaken) == (2, 1)


def test_23_the_hex_is_in_a_straight_row_in_sight_and_within_normal_range():
    fight = Fight([GUN], ground={"B5": "forest"}, variants=["fire-lane"]).activate("C5").take("use")
    row = {label for label in hexes(fight) if label.endswith("5")}
    assert (row, "E6" in hexes(fight)) == ({"B5", "D5", "E5", "F5", "G5", "H5"}, False)
    uphill = Fight([GUN], ground={"C5": "hill"}, variants=["fire-lane"]).activate("C5").take("use")
    assert hexes(uphill) & {"I5", "J5"} == {"I5"}


@pytest.mark.parametrize(
    ("squad", "may"),
    [
        ("german-machine-gun-squad", 1),
        ("squad", 0),
        ("half-track", 0),
        ("squad machine-gun+officer pinned", 0),
    ],
)
def test_23_is_for_machine_gun_squads(squad, may):
    assert len(Fight([f"C5 {squad}"], variants=["fire-lane"]).activate("C5").options("use")) == may


def test_23_is_the_whole_action():
    assert not Fight([GUN], variants=["fire-lane"]).activate("C5").move("D5").options("use")


def test_23_strikes_friends_and_allows_cover_but_spares_vehicles_and_riders():
    assert through(lane(["E4 squad"]), "6 1")[0] == ("E5", "fatigued", 1)
    assert through(lane(["E4 squad"], ground={"E5": "rough"}), "6 1 5 1 1")[0] == ("F5", "fresh", 0)
    assert through(lane(axis=["E4 half-track", "E4 squad aboard"]), "6 6")[1] == []


@pytest.mark.parametrize(
    ("dice", "manner", "left"),
    [
        ("4 1 1 1", "suppressive", 0),
        ("4 4 4 4", "normal", 0),
        ("4 1 1 1", "normal", 4),
        ("1 1 1 1", "suppressive", 4),
    ],
)
def test_23_the_marks_go_if_the_gunners_are_suppressed_or_die(dice, manner, left):
    fight = lane(axis=["B5 squad"]).activate("B5").fire("C5", dice, manner)
    assert len(marks(fight.done() if fight.asked == "casualties" else fight)) == left


def test_23_the_marks_go_if_the_crew_is_hit_though_its_squad_lives():
    fight = lane(axis=["B5 squad"]).activate("B5").fire("C5", "4 1 1 1").take("lose", option="machine-gun")
    assert (marks(fight), fight.unit("C5").figures) == (set(), 3)


def test_23_the_marks_go_if_the_gunners_move_and_as_the_round_ends():
    fight = lane(["A1 squad"])
    fight.unit("C5").stance = "fresh"
    fight.activate("C5").move("D5")
    assert (marks(fight), fight.happened("shot")) == (set(), [])
    assert marks(lane().finish_round()) == set()


def led(*allies, axis=(), officer="D7 command-squad"):
    fight = Fight([officer, *allies], axis, variants=["follow-me"], hq=({"actions": 2}, {}))
    return fight.activate("D7").move("D5").done()


def followers(fight):
    return {fight.label(fight.game.pieces[action.unit]) for action in fight.options("pick")}


def follow(fight, start, end, dice=""):
    return pick(fight.take("pick", unit=fight.unit(start).number), end, dice)


def test_24_the_case():
    fight = follow(led("E7 squad"), "E7", "E5")
    assert (fight.unit("D5").stance, fight.unit("E5").stance) == ("fatigued", "fatigued")
    assert (fight.game.to_act, fight.asked, fight.game.state[LEFT]) == ("allies", "action", 1)


def test_24_the_follower_is_a_fresh_squad_in_or_next_to_the_starting_hex_and_may_stay():
    near = ["D7 squad", "E7 squad", "C7 squad fatigued", "C8 squad op-fire", "D8 sherman", "C6 squad pinned"]
    fight = led(*near, "F7 squad")
    assert followers(fight) == {"D7", "E7"}
    assert (fight.done().unit("E7").stance, fight.game.state[LEFT]) == ("fresh", 1)


def test_24_it_ends_in_or_next_to_the_officers_hex_and_only_one_follows():
    fight = led("E7 squad", "C7 squad").take("pick", unit=1)
    assert hexes(fight) == {"D5", "C5", "E5", "C4", "D4", "C6", "D6"}
    assert pick(fight, "D5").asked == "action"


def test_24_needs_an_advance_by_an_officer():
    assert led("E7 squad", officer="D7 squad").asked == "action"
    fight = Fight(["D7 command-squad", "E7 squad"], ["D3 squad"], variants=["follow-me"])
    assert fight.activate("D7").move("D5").fire("D3", "1 1 1").asked == "action"
    assert (
        Fight(["D7 command-squad", "E7 squad"], variants=["follow-me"]).activate("D7").done().asked
        == "action"
    )


def test_24_is_once_in_a_round_for_each_officer():
    fight = follow(led("E7 squad", "C5 squad"), "E7", "E5")
    fight.unit("D5").stance = "fresh"
    assert fight.activate("D5").move("D4").done().asked == "action"
    assert followers(fight.finish_round().done().activate("D4").move("D3").done()) == {"E5"}
    two = follow(led("E7 squad", "C7 squad", officer="D7 squad officer+officer"), "E7", "E5")
    assert follow(two, "C7", "C5").asked == "action"


def test_24_draws_op_fire_and_a_follower_that_is_stopped_stays_there():
    fight = Fight(["D7 command-squad", "E7 squad"], ["H6 squad op-fire"], variants=["follow-me"])
    piece = fight.unit("E7")
    follow(fight.activate("D7").move("D5").do(Action("ignore")).done(), "E7", "E5")
    fight.take("fire", "5 1 1 1", option="suppressive")
    assert (fight.label(piece)[1], piece.stance, piece.condition.shaken) == ("6", "fatigued", 1)
    assert fight.asked == "action"


def answered(fight, bot):
    """A bot answers every question of the rule."""
    assert fight.asked == "pick"
    while fight.asked == "pick":
        player = fight.game.to_act
        fight.do(make_bot(bot, 0, player).choose(fight.game.view(player)))
    return fight


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_bots_answer_all_three(bot):
    fight = Fight(["A5 squad"], ["D6 squad"], {"D6": "forest", "C6": "minefield"}, variants=["fighting-mad"])
    piece = fight.unit("D6")
    assert answered(fight.activate("A5").fire("D6", "5 5 6 1 6 6", "suppressive"), bot).label(piece) == "D5"
    fight = Fight([GUN], ["K5 squad"], variants=["fire-lane"]).activate("C5").take("use")
    assert marks(answered(fight, bot)) == {"D5", "E5", "F5", "G5", "H5"}
    fight = answered(led("E8 squad", "D8 squad"), bot)
    assert [event.side for event in fight.happened("ordered")] == [0, 0]
