from dataclasses import replace

import pytest

from hexwright.schema.base.hexes import Hex, disc, labels
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import edges, erasing, objectives, pieces, routes, terrain
from hexwright.schema.model.board import Board, Size, TerrainMap
from hexwright.schema.model.scenario import Medal, Obstacle, Unit, blank_scenario
from support.drafts import at, exits, units, valley, where

RULES = rules_for(blank_scenario())
VALLEY, BLANK = valley(), blank_scenario()


def paint(scenario, names, kind):
    return terrain.paint(scenario, RULES, at(scenario, names), kind)


def draw(scenario, kind, names):
    return routes.draw_path(scenario, RULES, kind, at(scenario, names))


def written(scenario):
    return [path["route"] for path in write_record(scenario).get("paths", [])]


def test_painting_shares_all_that_it_does_not_touch():
    after = paint(VALLEY, "E4", "forest")
    assert where(after, "forest") == "B1 C1 B2 E4"
    assert [new is old for new, old in zip(after.map.rows, VALLEY.map.rows, strict=True)].count(False) == 1
    assert after.map.legend is VALLEY.map.legend
    assert after.units is VALLEY.units and after.paths is VALLEY.paths
    assert (after.folder, after.extra) == ("somewhere", {"weather": "rain"})


def test_painting_what_is_there_or_off_the_map_is_no_edit():
    assert paint(VALLEY, "B1 Z40", "forest") is VALLEY
    assert paint(VALLEY, "A9", "ocean") is VALLEY


def test_symbols_are_initials_where_they_can_be():
    scenario = BLANK
    for name, kind in {"A1": "hedgerow", "B1": "hill", "C1": "forest", "D1": "fort", "E1": "лес"}.items():
        scenario = paint(scenario, name, kind)
    assert scenario.map.legend == {"h": "hedgerow", "H": "hill", "F": "forest", "f": "fort", "a": "лес"}


def test_erasing_the_last_of_a_terrain_leaves_no_trace():
    assert paint(paint(BLANK, "A1", "town"), "A1", None) == BLANK


def test_a_ragged_map_is_padded_and_its_unknown_symbols_stay_unknown():
    draft = replace(BLANK, map=TerrainMap(rows=(("F", "."),)))
    after = paint(draft, "D1 A3", "forest")
    assert where(after, "forest") == "D1 A3"
    assert after.map.rows[0] == ("F", ".", ".", "f", *"." * 9)


def test_a_flood_stops_at_other_terrain():
    scenario = paint(BLANK, "C1 B2 A2", "forest")
    assert labels(sorted(terrain.region(scenario, Hex(0, 0)))) == "A1 B1"
    assert len(terrain.region(scenario, Hex(8, 0))) == 113 - 5
    assert len(terrain.same_terrain(scenario, Hex(0, 0))) == 113 - 3


def test_scatter_is_seeded_clumped_and_as_dense_as_asked():
    hexes = list(Board(size=Size(50, 50)).hexes())
    chosen = set(terrain.scattered(hexes, 0.3, 7))
    assert 0.26 < len(chosen) / len(hexes) < 0.34
    assert chosen == set(terrain.scattered(hexes[::-1], 0.3, 7)) != set(terrain.scattered(hexes, 0.3, 8))
    beside = sum(near in chosen for place in chosen for near in place.neighbours()) / (6 * len(chosen))
    assert beside > 0.35


def test_a_river_lays_its_terrain_and_runs_off_the_board():
    after = draw(BLANK, "river", "A3 B3 C3")
    assert exits(after, "river") == {"A3": "E W", "B3": "E W", "C3": "W"}
    assert where(after, "river") == "A3 B3 C3"


def test_a_road_along_the_border_stays_on_the_board():
    assert exits(draw(BLANK, "road", "C1 D1"), "road") == {"C1": "E", "D1": "W"}


def test_paths_fork_and_cross_and_earlier_stretches_stay_as_written():
    first = draw(BLANK, "road", "C5 D5 E5")
    crossed = draw(first, "road", "C4 D5 D6")
    assert exits(crossed, "road")["D5"] == "E NW W SE"
    assert crossed.paths[0] is first.paths[0]
    assert draw(crossed, "road", "E5 D5 C5") is crossed


def test_drawing_on_from_an_end_lengthens_the_stretch():
    assert written(draw(draw(BLANK, "road", "C5 D5"), "road", "F5 E5 D5")) == ["C5 D5 E5 F5"]


def test_a_path_can_be_clicked_out_hex_by_hex():
    scenario = BLANK
    for name in ("C5", "D5", "F5", "E5"):
        scenario = draw(scenario, "road", name)
    assert exits(scenario, "road") == {"C5": "E", "D5": "E W", "E5": "E W", "F5": "W"}


def test_overpainting_splits_a_river_but_not_a_road():
    after = paint(VALLEY, "F2 F3", "hill")
    assert written(after) == ["NE G1", "G3", "E3 F3 G3 H3"]
    assert after.paths[-1] is VALLEY.paths[-1]
    assert where(after, "hill") == "F2 F3"


def test_a_crossing_lacks_a_bridge_until_it_has_one():
    crossed = draw(VALLEY, "railway", "E2 F2 G2")
    hexes = list(crossed.board.hexes())
    assert routes.missing_bridges(crossed, RULES, hexes) == [Obstacle(at=Hex(1, 11), type="bridge")]


def test_the_eraser_works_down_from_the_top():
    scenario, (town,), gone = VALLEY, at(VALLEY, "J2"), []
    while layer := erasing.top_layer(scenario, town):
        gone.append(layer)
        scenario = erasing.erase_top(scenario, RULES, town)
    assert gone == ["units", "medals", "labels", "terrain", "edges"]


def test_a_road_is_erased_before_the_river_under_it():
    (bridge,) = at(VALLEY, "G3")
    after = erasing.erase_top(erasing.erase_top(VALLEY, RULES, bridge), RULES, bridge)
    assert written(after) == ["NE G1 F2 G3", "E3 F3", "H3"]
    assert where(erasing.erase_top(after, RULES, bridge), "river") == "G1 F2"


def test_erasing_part_of_a_medal_leaves_one_that_can_be_won():
    medal = erasing.clear(VALLEY, RULES, at(VALLEY, "B3")).medals[1]
    assert (labels(medal.at), medal.hold) == ("C3", 1)


def test_an_emptied_zone_stays_while_reinforcements_need_it():
    hexes = at(VALLEY, "A9 B9")
    assert erasing.clear(VALLEY, RULES, hexes).zone("landing").hexes == ()
    assert erasing.clear(replace(VALLEY, reinforcements=()), RULES, hexes).zones == ()


@pytest.mark.parametrize(("stacking", "expected"), [(1, ["artillery"]), (2, ["armor", "artillery"])])
def test_the_stacking_rule_decides_what_a_unit_placed_on_another_does(stacking, expected):
    (place,) = at(VALLEY, "B1")
    after = pieces.place_unit(VALLEY, Unit(at=place, side="axis", type="artillery"), stacking)
    assert [unit.type for unit in after.units if unit.at == place] == expected


def test_a_unit_moved_onto_another_changes_places_with_it():
    after = pieces.move_unit(VALLEY, 0, *at(VALLEY, "B1"))
    assert units(after) == {"B1": "axis infantry", "J2": "axis armor", "D8": "allies infantry"}
    assert after.units[0].extra == {"mood": "grim"}


def test_a_badge_passes_from_unit_to_unit():
    after = pieces.move_badge(VALLEY, 2, *at(VALLEY, "J2"))
    assert [unit.badge for unit in after.units] == ["special-forces", "", ""]


def test_a_hex_takes_one_obstacle_of_each_type():
    (place,) = at(VALLEY, "C5")
    after = pieces.place_obstacles(VALLEY, [Obstacle(at=place, type=kind) for kind in ("wire", "sandbag")])
    assert [obstacle.type for obstacle in after.obstacles] == ["bridge", "wire", "sandbag"]


def test_a_medal_replaces_only_the_same_sides_on_the_same_hexes():
    hexes = tuple(at(VALLEY, "J2"))
    after = objectives.place_medal(VALLEY, Medal(at=hexes, side="allies", kind="exit"))
    assert [medal.kind for medal in after.medals] == ["exit", "permanent"]
    assert len(objectives.place_medal(VALLEY, Medal(at=hexes, side="axis")).medals) == 3


def test_new_zones_get_ids_of_their_own():
    scenario = BLANK
    for name in ("A1", "M9"):
        scenario = objectives.paint_zone(
            scenario, objectives.new_zone(scenario, "exit", "axis"), at(BLANK, name)
        )
    assert [zone.id for zone in scenario.zones] == ["axis-exit", "axis-exit-2"]


def test_a_run_of_edges_is_unbroken_and_short():
    start = edges.corners(Hex(4, 8))[0]
    for place in disc(Hex(4, 8), 3):
        for end in edges.corners(place):
            here, run = start, edges.borders_between(start, end)
            for border in run:
                (here,) = {c for near in border for c in edges.corners(near) if border < c} - {here}
            assert here == end and len(run) <= 2 * place.distance(Hex(4, 8)) + 3


def test_an_edge_replaces_another_and_the_rim_takes_none():
    rim = frozenset([Hex(0, 0), Hex(0, -2)])
    after = edges.draw_edges(VALLEY, "hedge", [frozenset(at(VALLEY, "J3 J2")), rim])
    assert [(edge.type, labels(edge.between)) for edge in after.edges] == [("hedge", "J2 J3")]
