"""Terrain, levels, stacking, obstacles, transports and guns."""

import heapq
import random

import pytest

from hexwright.engine.core.actions import Action
from support.squads import Fight, figures

CORRIDOR = {f"{letter}{row}": "pond" for letter in "ABCDEFGHIJKLMNOP" for row in (4, 6)}


def farthest(mover, ground=None, others=(), **more):
    """How far east a unit at A5 can get, with no way round."""
    fight = Fight([f"A5 {mover}", *others], ground=CORRIDOR | (ground or {}), **more).activate("A5")
    return max(fight.moves(), default="A5")


def refusal(fight, label):
    return fight.game.refusal(Action("move", fight.active.number, fight.hex(label)))


@pytest.mark.parametrize(
    ("mover", "ground", "end"),
    [
        ("squad", "open", "E5"),
        ("command-squad", "open", "F5"),
        ("squad recon", "open", "F5"),
        ("honey", "open", "H5"),
        ("squad pinned", "open", "A5"),
        ("sherman light", "open", "F5"),
        ("sherman heavy", "open", "A5"),
        ("squad", "rough", "D5"),
        ("squad", "forest", "D5"),
        ("sherman", "forest", "E5"),
        ("squad", "town", "D5"),
        ("sherman", "town", "A5"),
        ("sherman", "hedgerow", "A5"),
        ("sherman", "stream", "D5"),
        ("squad", "river", "C5"),
        ("sherman", "river", "A5"),
        ("sherman", "river bridge", "G5"),
        ("squad", "pond", "A5"),
        ("squad", "hill", "D5"),
        ("squad", "summit", "A5"),
        ("squad", "wire", "B5"),
        ("half-track", "wire", "B5"),
        ("sherman", "wire", "G5"),
        ("squad engineer", "wire", "E5"),
        ("squad engineer", "minefield", "E5"),
        ("sherman", "minefield", "B5"),
        ("sherman", "tank-trap", "B5"),
        ("squad", "tank-trap", "E5"),
    ],
)
def test_the_cost_of_one_hex(mover, ground, end):
    assert farthest(mover, {"B5": ground}) == end


def test_a_tank_trap_is_entered_only_from_beside_it():
    assert farthest("sherman", {"C5": "tank-trap"}) == "B5"
    fight = Fight(["A5 sherman"], ground=CORRIDOR | {"C5": "tank-trap"}).activate("A5").move("B5")
    assert refusal(fight, "C5") == "It must start its move next to that hex."


def test_roads():
    road = [" ".join(f"{letter}5" for letter in "ABCDEFGHIJKLMNOP")]
    assert farthest("sherman", {"B5": "forest", "C5": "town", "D5": "hill"}, roads=road) == "G5"
    assert farthest("truck", roads=road) == "M5"
    assert farthest("truck") == "E5"
    assert farthest("sherman", {"B5": "town"}, roads=["B5 C5"]) == "A5"


def test_stacking():
    assert farthest("squad", others=["B5 squad"] * 2) == "E5"
    assert farthest("squad", others=["B5 squad"] * 3) == "A5"
    assert farthest("sherman", others=["B5 truck"] * 2) == "A5"
    assert farthest("squad", others=["B5 truck"] * 2 + ["B5 squad aboard"] * 3) == "E5"


def test_only_a_tank_passes_an_enemy_and_none_stops_there():
    assert Fight(["A5 half-track"], ["B5 squad"], CORRIDOR).activate("A5").moves() == set()
    fight = Fight(["A5 sherman"], ["B5 squad"], CORRIDOR).activate("A5")
    assert fight.moves() == {"C5", "D5", "E5", "F5"}
    assert refusal(fight, "B5") == "A unit cannot stop in an enemy's hex."


def test_a_tank_immobilized_in_an_overrun_goes_back_and_pins_nobody():
    fight = Fight(["A5 sherman"], ["B5 squad", "H5 tiger op-fire"], CORRIDOR).activate("A5").move("C5")
    fight.take("fire", "5 5 5" + " 1" * 14)
    assert (fight.unit("A5").condition.shaken, fight.unit("A5").stance) == (2, "fatigued")
    assert fight.unit("B5").condition.shaken == 0


def test_mines_stop_hurt_and_slow():
    fight = (
        Fight(["A5 squad"], ["E5 squad"], CORRIDOR | {"B5": "minefield"}).activate("A5").move("B5", "4 3 6 1")
    )
    assert (fight.unit("B5").figures, fight.unit("B5").stance, fight.asked) == (2, "fatigued", "action")
    fight.finish_round().done().activate("B5")
    assert fight.moves() == {"A5", "C5"}
    assert fight.odds(fight.shot("E5")).dice == 1


def test_wire_is_cleared_for_two_points():
    fight = Fight(["A5 sherman"], ground=CORRIDOR | {"B5": "wire"}).activate("A5").move("B5").take("clear")
    assert not fight.game.ground.tiles[fight.hex("B5")].has("wire")
    assert max(fight.moves()) == "E5"


def test_fortifications_cost_a_point_each_way_and_hold_one_squad():
    fight = Fight(
        ["A5 squad", "A5 squad", "B5 squad"], ground=CORRIDOR | {"B5": "pillbox", "D5": "entrenchment"}
    )
    assert fight.unit("B5").condition.fortification == "pillbox"
    assert not fight.activate("A5").move("B5").options("fortify")
    fight.done().activate("A5").move("D5").take("fortify")
    assert (fight.unit("D5").condition.fortification, fight.asked) == ("entrenchment", "action")
    assert max(fight.activate("B5 1").moves()) == "E5"
    assert fight.move("C5").unit("C5").condition.fortification == ""


def test_an_engineer_digs_up_to_three_trenches_and_none_indoors():
    assert not Fight(["A5 squad engineer"], ground={"A5": "town"}).activate("A5").options("dig")
    fight = (
        Fight(["A5 squad engineer"] * 2, ground={"A5": "entrenchment entrenchment"})
        .activate("A5")
        .take("dig")
    )
    assert len(fight.game.ground.tiles[fight.hex("A5")].layers) == 4
    assert not fight.activate("A5 1").options("dig")


def test_a_transport_carries_and_sets_down():
    fight = Fight(["A5 squad", "B5 half-track"], ground=CORRIDOR)
    squad = fight.unit("A5")
    fight.activate("A5").move("B5").take("board")
    assert (squad.stance, fight.asked) == ("fatigued", "action")
    fight.activate("B5 half-track").move("I5").finish_round().done().activate(squad)
    assert (fight.label(squad), fight.moves()) == ("I5", set())
    assert max(fight.take("unload").moves()) == "K5"


def test_riders_neither_fire_nor_are_fired_at_and_die_with_the_transport():
    fight = Fight(["A5 sherman", "A5 half-track", "A5 squad aboard"], ["C5 truck", "C5 squad aboard"])
    rider = fight.unit("C5 squad")
    assert not fight.activate("A5 squad").options("fire")
    fight.done().activate("A5")
    assert "rides" in fight.game.refusal(fight.shot("C5 squad"))
    fight.fire("C5 truck", "6 6 6 1 1 1 1 1")
    assert rider.status == "eliminated"


def test_a_gun_needs_a_crew_and_takes_it_along():
    alone = Fight(["A5 six-pounder", "A5 squad fatigued"], ["D5 tiger"]).activate("A5")
    assert [action.verb for action in alone.game.legal_actions()] == ["done"]
    fight = Fight(["A5 six-pounder", "A5 squad"], ["D5 tiger"], CORRIDOR | {"B5": "forest"}).activate("A5")
    assert (fight.moves(), fight.options("fire-and-move")) == ({"B5"}, [])
    assert [piece.stance for piece in fight.move("B5").game.at[fight.hex("B5")]] == ["fatigued"] * 2


def test_squads_in_a_hex_share_out_their_figures():
    fight = Fight(
        ["A5 squad officer+regular", "A5 squad machine-gun+elite", "A5 squad medic regular+regular"]
    )
    fight.finish_round(until="regroup")
    offers = {(a.unit, a.target, a.option) for a in fight.options("transfer")}
    assert offers == {(0, 1, "officer"), (0, 1, "regular"), (1, 0, "machine-gun"), (1, 0, "elite")}
    fight.take("transfer", option="machine-gun")
    assert (figures(fight.unit("A5 0")), fight.unit("A5 1").figures) == (
        ["machine-gun", "officer", "regular"],
        1,
    )


@pytest.mark.parametrize("seed", range(6))
def test_reach_agrees_with_a_plain_search_by_the_terrain_table(seed):
    table = {
        "open": (1, 1, 0),
        "rough": (2, 2, 0),
        "forest": (2, 3, 0),
        "town": (2, 0, 0),
        "stream": (2, 4, 0),
    }
    table |= {"pond": (0, 0, 0), "hill": (1, 1, 1), "wooded-hill": (2, 3, 1), "summit": (1, 1, 2)}
    pick, vehicle = random.Random(seed), seed % 2
    ground = {
        f"{c}{r}": pick.choice([*table, *["open"] * 4]) for c in "BCDEFGHIJKLMNOPQR" for r in range(1, 12)
    }
    fight = Fight([f"J6 {('squad', 'sherman')[vehicle]}"], ground=ground | {"J6": "hill"}).activate("J6")
    terrain, start = fight.scenario.terrain_at, fight.scenario.board.parse("J6")
    queue, reached = [(0, start)], set()
    while queue:
        spent, here = heapq.heappop(queue)
        if spent <= (4, 6)[vehicle] and here not in reached:
            reached.add(here)
            for there in (each for each in here.neighbours() if fight.scenario.on_map(each)):
                cost, climb = (
                    table[terrain(there)][vehicle],
                    table[terrain(there)][2] - table[terrain(here)][2],
                )
                if cost and abs(climb) < 2:
                    heapq.heappush(queue, (spent + cost + (climb > 0), there))
    assert fight.moves() == {place.label for place in reached - {start}}
