"""Obstacles, paths and edges, retreats, taking ground and overruns."""

import pytest

from hexwright.engine.core.pieces import PLAIN_ORDERS
from support.battle import ALLIES, AXIS, Battle

ME, NEXT, BEYOND = (6, 12), (6, 14), (6, 16)
FAR_OFF = {(0, 24): "infantry"}
ROW = [(6, col) for col in range(12, 24, 2)]


def reach(kind, ground=None, **more):
    return Battle({ME: kind}, FAR_OFF, ground, **more).reach(ME)


def dice(kind, target=NEXT, ground=None, **more):
    return Battle({ME: kind}, {target: "infantry"}, ground, **more).odds(ME, target).dice


def assault(kind, faces, ground=None, *, enemy="infantry", others=FAR_OFF, start=ME, **more):
    """A unit has moved to (6,12), if it was not there, and attacked the next hex."""
    battle = Battle({start: kind}, {NEXT: enemy, **others}, ground, **more).play()
    return (battle if start == ME else battle.move(start, ME)).attack(ME, NEXT, faces)


@pytest.mark.parametrize(
    ("ground", "covers"),
    [
        ("forest", (1, 2, 0)),
        ("town", (1, 2, 0)),
        ("hedgerow", (1, 2, 0)),
        ("hill", (1, 1, 0)),
        ("bunker", (1, 2, 0)),
        ("sandbag", (1, 1, 0)),
        ("hill bunker", (1, 2, 0)),
        *((name, (0, 0, 0)) for name in ("beach", "ocean", "wire", "hedgehog", "river bridge")),
    ],
)
def test_cover(ground, covers):
    assert (
        tuple(3 - dice(kind, NEXT, {NEXT: ground}) for kind in ("infantry", "armor", "artillery")) == covers
    )


def test_sandbags_on_a_hill_still_cover_from_a_hill():
    assert dice("infantry", NEXT, {ME: "hill", NEXT: "hill sandbag"}) == 2


def test_nobody_battles_from_the_ocean():
    assert dice("armor", NEXT, {ME: "ocean"}) == 0


@pytest.mark.parametrize("terrain", ["forest", "town", "hedgerow"])
def test_only_the_resistance_battles_on_entering_cover(terrain):
    kinds = ("infantry", "infantry special-forces", "armor", "infantry resistance")
    assert [reach(kind, {NEXT: terrain})[NEXT] for kind in kinds] == [False, False, False, True]


def test_special_forces_move_two_and_battle_and_guns_do_one_or_the_other():
    assert list(reach("infantry special-forces").values()) == [True] * 18
    assert list(reach("artillery").values()) == [False] * 6


def test_infantry_may_clear_wire_instead_of_battling():
    battle = Battle({ME: "infantry"}, {BEYOND: "infantry"}, {NEXT: "wire"}).play().move(ME, NEXT)
    assert (battle.ground(NEXT), battle.odds(NEXT, BEYOND).dice) == (["open", "wire"], 2)
    battle.choose("clear", NEXT)
    assert (battle.ground(NEXT), battle.asking, battle.rolled) == (["open"], "axis card", [])


def test_infantry_that_could_not_battle_cannot_clear_wire():
    battle = Battle({ME: "infantry"}, FAR_OFF, {BEYOND: "wire"}).play().move(ME, BEYOND)
    assert (battle.ground(BEYOND), battle.asking) == (["open", "wire"], "axis card")


def test_a_gun_neither_clears_wire_nor_minds_it():
    battle = Battle({ME: "artillery"}, {NEXT: "infantry"}, {ME: "wire"}).play().to_battle()
    assert (battle.options("clear"), battle.odds(ME, NEXT).dice) == (set(), 3)


def test_armor_crushes_wire_when_taking_ground_but_not_in_retreat():
    assert assault("armor", "grenade", {NEXT: "wire"}, enemy="armor 1").choose("take-ground").ground(
        NEXT
    ) == ["open"]
    battle = assault("armor", "flag", {(5, 13): "wire"}, enemy="armor").choose("retreat", (5, 13))
    assert battle.ground((5, 13)) == ["open", "wire"]


def test_sandbags_go_when_their_unit_moves_retreats_or_dies():
    bags = {NEXT: "sandbag"}
    moved = Battle({NEXT: "infantry"}, FAR_OFF, bags).play().move(NEXT, ME)
    retreated = assault("infantry", "flag", bags).choose("retreat", (5, 13))
    killed = assault("infantry", "grenade", bags, enemy="infantry 1")
    assert [battle.ground(NEXT) for battle in (moved, retreated, killed)] == [["open"]] * 3
    assert assault("infantry", "flag", bags).choose("retreat", NEXT).ground(NEXT) == ["open", "sandbag"]


@pytest.mark.parametrize(
    ("ground", "rows"),
    [
        ("open", {4}),
        ("sandbag", {4, 5}),
        ("hedgehog", {4, 5}),
        ("bunker", {4, 5}),
        ("bunker:allies", {4}),
        ("bunker sandbag hedgehog", {4, 5}),
    ],
)
def test_one_flag_of_two_may_be_ignored(ground, rows):
    assert {row for row, _ in assault("infantry", "flag flag", {NEXT: ground}).options("retreat")} == rows


def test_ignoring_a_flag_depends_on_the_hex_attacked():
    hedgehogs = {(5, 13): "hedgehog", (5, 15): "hedgehog"}
    assert {row for row, _ in assault("infantry", "flag flag", hedgehogs).options("retreat")} == {4}


def test_hits_come_before_flags():
    battle = assault("infantry", "flag grenade", enemy="infantry 1")
    assert (battle.asking, battle.army(AXIS)) == ("allies take-ground", FAR_OFF.keys())


def test_a_retreat_that_falls_short_costs_a_figure_for_each_flag_left():
    rivers = dict.fromkeys([(4, 12), (4, 14), (4, 16), (5, 15)], "river")
    assert assault("infantry", "flag flag flag", rivers).figures((5, 13)) == 2


def test_a_retreat_passes_through_stop_terrain_but_not_what_is_closed_to_it():
    ground = {(5, 13): "hedgerow", (5, 15): "hedgehog", (4, 12): "hedgerow"}
    assert assault("infantry", "flag flag", ground, enemy="armor").options("retreat") == {(4, 12), (4, 14)}


@pytest.mark.parametrize("obstacle", ["bunker", "hedgehog"])
def test_only_infantry_enters_bunkers_and_hedgehogs(obstacle):
    assert reach("infantry", {NEXT: obstacle})[NEXT]
    assert BEYOND in reach("infantry", {NEXT: obstacle})
    assert all(NEXT not in reach(kind, {NEXT: obstacle}) for kind in ("armor", "artillery"))


def test_a_gun_in_a_bunker_cannot_move():
    assert reach("artillery", {ME: "bunker"}) == {}


def test_a_captured_bunker_protects_nobody():
    battle = assault("infantry", "grenade", {NEXT: "bunker"}, enemy="infantry 1", others={BEYOND: "infantry"})
    assert battle.choose("take-ground").odds(BEYOND, NEXT).dice == 3


def test_a_bridge_opens_its_river_hex_from_all_sides():
    assert NEXT not in reach("armor", {NEXT: "river"})
    assert Battle({NEXT: "artillery"}, FAR_OFF, {NEXT: "river bridge"}).reach(NEXT).keys() >= {ME, (5, 15)}
    assert (6, 18) in reach("armor", {NEXT: "river bridge"})


def test_a_road_adds_a_hex_to_a_move_wholly_along_it():
    road = {"road": ROW}
    assert [reach("infantry", paths=road).get(place) for place in ROW[1:5]] == [True, True, False, None]
    assert [reach("armor", paths=road).get(place) for place in ROW[4:]] == [True, None]
    assert [reach("artillery", paths=road).get(place) for place in ROW[1:4]] == [False, False, None]
    assert (5, 17) not in reach("infantry", paths=road)


def test_a_road_gives_nothing_to_a_unit_that_starts_beside_it():
    assert (6, 18) not in reach("infantry", paths={"road": ROW[1:]})


def test_a_road_is_followed_round_its_bends():
    bend = [ME, (7, 13), (8, 14), (8, 16), (7, 17), BEYOND, (6, 18)]
    assert (8, 16) in reach("infantry", paths={"road": bend})
    assert (7, 17) not in reach("infantry", paths={"road": bend})


def test_a_railway_stops_armor_and_not_infantry():
    railway = {"railway": [(5, 13), NEXT, (7, 13)]}
    assert reach("armor", paths=railway)[NEXT]
    assert (6, 18) not in reach("armor", paths=railway)
    assert BEYOND in reach("infantry", paths=railway)


def test_armor_stopped_by_a_railway_may_take_ground_and_overrun():
    railway, others = {"railway": [ME, NEXT]}, {BEYOND: "infantry 1", **FAR_OFF}
    battle = assault("armor", "grenade", enemy="infantry 1", others=others, start=(6, 10), paths=railway)
    battle.choose("take-ground").attack(NEXT, BEYOND, "grenade").choose("take-ground")
    assert battle.army(ALLIES) == {BEYOND}


def test_infantry_takes_ground_and_does_not_overrun():
    battle = assault("infantry", "flag", others={BEYOND: "infantry"}).choose("retreat", (5, 15))
    assert (battle.choose("take-ground", NEXT).army(ALLIES), battle.asking) == ({NEXT}, "axis card")


def test_taking_ground_is_optional():
    assert assault("armor", "grenade", enemy="infantry 1").done().army(ALLIES) == {ME}


@pytest.mark.parametrize(
    ("kind", "ground", "start"),
    [
        ("artillery", {}, ME),
        ("armor", {NEXT: "bunker"}, ME),
        ("armor", {NEXT: "hedgehog"}, ME),
        ("infantry", {ME: "wire"}, (6, 10)),
        ("infantry resistance", {ME: "forest"}, (6, 10)),
    ],
)
def test_who_may_not_take_ground(kind, ground, start):
    battle = assault(kind, "grenade", ground, enemy="infantry 1", start=start)
    assert (battle.scores, battle.asking) == ((1, 0), "axis card")


def test_a_unit_that_began_in_stop_terrain_may_take_ground():
    assert assault("infantry", "grenade", {ME: "forest"}, enemy="infantry 1").options("take-ground") == {NEXT}


def test_no_ground_is_taken_at_range_2():
    battle = Battle({ME: "armor"}, {BEYOND: "infantry 1", **FAR_OFF}).play().attack(ME, BEYOND, "grenade")
    assert battle.asking == "axis card"


def test_armor_overruns_once_and_takes_ground_twice():
    others = {BEYOND: "infantry 1", (6, 18): "infantry"}
    battle = assault("armor", "grenade", enemy="infantry 1", others=others).choose("take-ground")
    assert battle.options("battle") == {BEYOND}
    battle.attack(NEXT, BEYOND, "grenade").choose("take-ground", BEYOND)
    assert (battle.rolled, battle.asking) == ([3, 3], "axis card")


def test_an_overrun_may_be_at_any_range():
    battle = assault("armor", "grenade", enemy="infantry 1", others={(6, 20): "infantry"})
    assert battle.choose("take-ground").attack(NEXT, (6, 20)).rolled == [3, 3]


def test_there_is_no_overrun_from_a_forest():
    battle = assault("armor", "grenade", {NEXT: "forest"}, enemy="infantry 1", others={BEYOND: "infantry"})
    assert battle.choose("take-ground").asking == "axis card"


def test_no_second_advance_into_a_hedgerow():
    others = {BEYOND: "infantry 1", **FAR_OFF}
    battle = assault("armor", "grenade", {BEYOND: "hedgerow"}, enemy="infantry 1", others=others)
    assert battle.choose("take-ground").attack(NEXT, BEYOND, "grenade").asking == "axis card"


def test_an_overrun_is_finished_before_the_next_unit_battles():
    battle = Battle({ME: "armor", (6, 18): "infantry"}, {NEXT: "infantry 1", BEYOND: "infantry"}).play()
    battle.attack(ME, NEXT, "grenade").choose("take-ground")
    assert not battle.options("battle", (6, 18))
    assert battle.done().options("battle", (6, 18)) == {BEYOND}


def test_odds_from_another_hex_forget_the_hex_that_is_left():
    ridge = dict.fromkeys([(6, 10), ME, NEXT], "hill")
    battle = Battle({ME: "armor"}, {NEXT: "infantry"}, ridge)
    game, origin = battle.game, battle.hex((6, 10))
    assert game.combat.odds(game, battle.unit(ME), battle.unit(NEXT), PLAIN_ORDERS, origin).dice == 3


def test_a_wall_lets_only_infantry_over():
    wall = {(ME, NEXT): "wall"}
    assert BEYOND in reach("infantry", edges=wall)
    assert NEXT not in reach("artillery", edges=wall)
    assert NEXT in reach("armor", edges=wall), "it can go round"
    assert (6, 18) not in reach("armor", edges=wall)


@pytest.mark.parametrize("edge", ["hedge", "stream"])
def test_crossing_a_hedge_or_a_stream_ends_a_move(edge):
    found = reach("infantry", edges={(ME, NEXT): edge})
    assert (found[NEXT], BEYOND in found) == (True, False)
    crossing = {((6, 10), ME): edge}
    assert (
        assault("infantry", "grenade", enemy="infantry 1", start=(6, 10), edges=crossing).asking
        == "axis card"
    )


@pytest.mark.parametrize(
    ("edge", "covers"), [("wall", (1, 1, 0)), ("hedge", (1, 1, 0)), ("stream", (0, 0, 0))]
)
def test_an_edge_covers_the_unit_behind_it(edge, covers):
    kinds = ("infantry", "armor", "artillery")
    assert tuple(3 - dice(kind, edges={(ME, NEXT): edge}) for kind in kinds) == covers
    assert dice("armor", BEYOND, edges={(NEXT, BEYOND): edge}) == 3 - covers[1]


def test_a_wall_covers_only_from_its_own_side_and_adds_to_nothing():
    assert dice("armor", edges={(NEXT, BEYOND): "wall"}) == 3
    assert dice("armor", BEYOND, edges={(ME, NEXT): "wall"}) == 3
    assert dice("infantry", ground={NEXT: "forest"}, edges={(ME, NEXT): "wall"}) == 2


def test_fire_through_a_corner_is_covered_only_by_walls_on_both_sides():
    one = {((4, 12), (5, 11)): "wall"}
    assert dice("armor", (4, 12), edges=one) == 3
    assert dice("armor", (4, 12), edges={**one, ((4, 12), (5, 13)): "wall"}) == 2


def test_a_hedge_blocks_sight_unless_a_unit_stands_against_it():
    def sees(edge, pair):
        return Battle({ME: "armor"}, FAR_OFF, edges={pair: edge}).sees(ME, (6, 18))

    assert [sees(edge, (NEXT, BEYOND)) for edge in ("hedge", "wall", "stream")] == [False, True, True]
    assert sees("hedge", (ME, NEXT))
    assert sees("hedge", (BEYOND, (6, 18)))


def test_a_wall_bars_armors_retreat_and_advance():
    walls = {(NEXT, (5, 13)): "wall", (NEXT, (5, 15)): "wall"}
    assert assault("infantry", "flag", enemy="armor", edges=walls).figures(NEXT) == 2
    assert assault("infantry", "flag", edges=walls).options("retreat") == {(5, 13), (5, 15)}
    assert assault("armor", "grenade", enemy="infantry 1", edges={(ME, NEXT): "wall"}).asking == "axis card"


@pytest.mark.parametrize("edge", ["hedge", "stream"])
def test_a_retreat_is_not_stopped_by_a_hedge_or_a_stream(edge):
    edges = {(NEXT, (5, 13)): edge, (NEXT, (5, 15)): edge}
    assert assault("armor", "flag flag", edges=edges).options("retreat") == {(4, 12), (4, 14), (4, 16)}
