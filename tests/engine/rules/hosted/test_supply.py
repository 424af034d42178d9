"""Rally points, the supply table and replacements."""

import pytest

from hexwright.api import Game
from hexwright.engine.core import referee
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.rules.hosted import host, supply
from hexwright.engine.rules.hosted.seating import BEGIN
from support.events import RALLY, Day, bundled

ROLL, REPLACE = "Roll for supplies (1 point)", "Replace all losses (15 points)"


def at_rally(points=20, squad="6 1 1 1", side="us", at=RALLY):
    """Ann has just ended her action."""
    return Day(Ann=(side, squad, at)).give("Ann", points).go("Ann").do(DONE)


def again(day):
    return day.go("Ann").do(DONE)


def with_supplies(*faces):
    day = at_rally(40)
    for face in faces:
        day.pick(ROLL, face)
        again(day.pick(day.labels[-2]))
    return day


def test_three_rally_points_lie_at_random_where_a_squad_can_stand():
    setup = bundled()
    placed = [supply.rally_points(Game(setup, seed)) for seed in range(40)]
    assert len(set(placed)) == 40 and placed[0] == supply.rally_points(Game(setup, 0))
    objectives = {at for medal in setup.scenario.medals for at in medal.at}
    for points in ({setup.grid.hexes[place] for place in each} for each in placed):
        assert len(points) == 3 and not points & objectives
        assert not {setup.scenario.terrain_at(at) for at in points} & {"pond", "river", "stream"}


def test_a_squad_that_moves_onto_a_rally_point_is_offered_supplies():
    day = Day(Ann=("us", "1 1 1 1", "D8")).give("Ann", 1).go("Ann")
    day.do(Action("move", day["Ann"].unit, day.hex(RALLY))).until(lambda: day.asked != "act")
    assert (day.game.round, day.labels) == (2, [ROLL, "Keep the points"])


@pytest.mark.parametrize("case", [{"points": 0}, {"at": "C8"}, {"side": "de", "squad": "1 1 1 1"}])
def test_supply_takes_a_point_a_rally_point_and_an_american(case):
    day = Day(Ann=(case.get("side", "us"), "1 1 1 1", case.get("at", RALLY)))
    day.do(referee.set_figures(day["Ann"].unit, 2))
    if case.get("points", 20):
        day.give("Ann", 20)
    assert (again(day).asked, day.game.round) == ("act", 3)


@pytest.mark.parametrize(("face", "badge"), [("1", "engineer"), ("2", "medic"), ("3", "anti-tank")])
def test_one_point_buys_a_specialization(face, badge):
    day = at_rally().pick(ROLL, face).pick("Take it")
    assert (day["Ann"].points, day.unit("Ann").figures) == (19, 4)
    assert badge in day.game.combat.tags(day.unit("Ann"))


@pytest.mark.parametrize(
    ("face", "given", "figures"),
    [
        ("4", "2 elites", "elite mortar officer"),
        ("4", "officer and elite", "elite elite mortar"),
        ("5", "officer and 3 elites", "mortar mortar"),
        ("6", "2 elites", "elite machine-gun officer"),
    ],
)
def test_a_crew_replaces_figures_of_the_players_choice(face, given, figures):
    day = at_rally().pick(ROLL, face).pick(f"Take it, in place of {given}")
    assert (day.figures("Ann"), day.unit("Ann").figures) == (figures.split(), 4)


def test_supplies_that_are_refused_are_lost_with_the_point_and_there_is_one_roll_a_turn():
    day = at_rally().do(referee.set_figures(0, 3)).pick(ROLL, "2").pick("Leave it")
    assert (day["Ann"].points, day.unit("Ann").troops.badge, day.labels[0]) == (19, "", REPLACE)
    assert "one roll for supplies in a turn" in day.game.refusal(supply.ROLL)
    assert ROLL in again(day).labels


@pytest.mark.parametrize(
    ("held", "face", "limit"),
    [
        ("1", "2", "one specialization"),
        ("1", "4", "both a specialization and a heavy weapon"),
        ("3", "6", "both a specialization and a heavy weapon"),
        ("6", "1", "both a specialization and a heavy weapon"),
        ("6", "6", "1 machine-gun crew"),
        ("6", "4", "one kind of heavy weapon"),
        ("4", "6", "one kind of heavy weapon"),
        ("4", "5", "2 mortar crews"),
        ("5", "4", "2 mortar crews"),
    ],
)
def test_supplies_keep_the_limits(held, face, limit):
    day = with_supplies(held)
    before = day.figures("Ann"), day.unit("Ann").troops.badge
    day.pick(ROLL, face)
    assert any("It is of no use" in line and limit in line for line in day.log)
    assert (day.asked, day["Ann"].points, day.figures("Ann"), day.unit("Ann").troops.badge) == (
        "act",
        38,
        *before,
    )


def test_a_second_mortar_is_allowed():
    assert with_supplies("4", "4").figures("Ann") == ["mortar", "mortar"]


def test_one_man_cannot_be_a_crew():
    day = at_rally().do(referee.set_figures(0, 1)).pick(ROLL, "6")
    assert "too few figures" in day.log[-1] and day.figures("Ann") == ["officer"]


def test_fifteen_points_replace_all_lost_figures():
    day = at_rally(14).do(referee.set_figures(0, 1))
    assert "That costs 15 points, and Ann has 14." in day.game.refusal(supply.REPLACE)
    day.give("Ann", 15).pick(REPLACE)
    assert (day["Ann"].points, day.figures("Ann")) == (0, ["elite", "elite", "elite", "officer"])
    assert day.game.scores == [15, 0]


def test_a_whole_squad_has_nothing_to_replace():
    assert REPLACE not in at_rally().labels


def test_replacements_bring_back_a_crew_that_was_supplied_and_lost():
    day = with_supplies("6")
    whole = day.figures("Ann")
    day.do(referee.set_figures(0, 1)).pick(REPLACE)
    assert "machine-gun" in whole and day.figures("Ann") == whole


def test_replacements_never_break_a_limit():
    day = with_supplies("6").do(referee.set_figures(0, 1))
    assert "machine-gun" not in day.figures("Ann")
    day.pick(ROLL, "2").pick("Take it").pick(REPLACE)
    assert day.unit("Ann").figures == 4 and "machine-gun" not in day.figures("Ann")


def test_at_a_real_table_the_points_are_spent_and_the_result_is_told():
    day = Day().do(host.play("at-table"))
    day.enlist("Ann", "us", "1 1 1 1")
    day.do(BEGIN).give("Ann", 16).do(referee.supply_dice("3"), supply.ROLL)
    assert "3, Bazooka" in day.log[-1] and supply.ROLL not in day.game.legal_actions()
    assert (day.do(supply.REPLACE)["Ann"].points, day.labels) == (0, ["End of the turn"])
