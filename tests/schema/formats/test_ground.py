"""Real ground becomes the right hexes."""

import math
from random import Random

import numpy as np
import pytest

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import record_schema, write_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.catalog.structure import structure_problems
from hexwright.schema.edits.board import Margins, flip, resize
from hexwright.schema.formats.coordinates import LatLon, parse_position
from hexwright.schema.formats.geo.grid import hex_at
from hexwright.schema.formats.geo.projection import Projection
from hexwright.schema.formats.mapping import bundled_folder, own_copy, read_mapping
from hexwright.schema.model.paths import networks
from hexwright.schema.model.scenario import blank_scenario
from support.commands import answer
from support.ground import (
    CENTRE,
    area,
    crossings,
    degrees,
    hexes_along,
    hexes_with,
    import_map,
    metres,
    pieces_of,
    place,
    ring,
    valley,
    way,
    write_geojson,
)

ROW_5 = {f"{letter}5" for letter in "ABCDEFGHIJKLM"}
RIVER = way((-1600, 0), (1600, 0), waterway="river")


@pytest.fixture
def made(tmp_path):
    return lambda features, *options: import_map(write_geojson(tmp_path, features), *options)[0]


def bridges(scenario):
    return {label for label, kind in crossings(scenario).items() if kind == "bridge"}


def test_a_valley_has_its_river_road_bridge_village_and_wood(made, tmp_path):
    scenario = made(valley())
    assert hexes_with(scenario, "river") == hexes_along(scenario, "river") == ROW_5
    assert hexes_along(scenario, "road") == {"F9", "F8", "G7", "G6", "H5", "H4", "I3", "I2", "J1"}
    assert bridges(scenario) == {"H5"}
    assert hexes_with(scenario, "town") == {"J7", "K7", "L7"}
    assert {"B2", "D2", "C1", "D1", "C3", "D3"} <= hexes_with(scenario, "forest")
    assert scenario.terrain_at(scenario.board.parse("C2")) == "open"
    assert [(label.at.label, label.text) for label in scenario.labels] == [("K7", "Pont-l'Évêque")]
    assert scenario.title == "Pont-l'Évêque"
    assert (scenario.site.latitude, scenario.site.longitude, scenario.site.hex_size) == (*CENTRE, 200)
    assert "OpenStreetMap contributors" in scenario.site.credit
    assert "H5" in answer("info", tmp_path / "made.yaml")["terrain"]["river"]
    problems = answer("validate", tmp_path / "made.yaml", status=1)["files"][0]["problems"]
    assert {problem["code"] for problem in problems} == {"no-units"}


@pytest.mark.parametrize(("share", "copies", "is_wood"), [(0.38, 1, False), (0.42, 1, True), (0.3, 2, False)])
def test_a_wood_goes_by_its_share_and_overlaps_count_once(made, share, copies, is_wood):
    half = math.sqrt(share * 200**2 * math.sqrt(3) / 2) / 2
    scenario = made([area(ring("E3", half), natural="wood")] * copies)
    assert hexes_with(scenario, "forest") == ({"E3"} if is_wood else set())


def test_a_cluster_of_buildings_is_a_town_and_a_lone_barn_is_not(made):
    houses = [area(ring((x, y), 5), building="yes") for x in (-45, 0, 45) for y in (-45, 0, 45)]
    barn = area(ring("B2", 40), building="barn")
    assert hexes_with(made([*houses, barn, barn, barn, barn]), "town") == {"G5"}


def test_a_village_too_small_for_a_big_hex_still_takes_it(made):
    village = area(ring("G5", 150), landuse="residential")
    assert hexes_with(made([village], "--hex-size", 1000), "town") == set()
    assert hexes_with(made([village, place("G5", "Tilly")], "--hex-size", 1000), "town") == {"G5"}


def test_water_and_marsh_take_the_terrain_that_the_ruleset_has(made):
    ground = [area(ring("C3", 90), natural="water"), area(ring("K7", 90), natural="wetland")]
    squads, muskets = (made(ground, "--ruleset", name) for name in ("squad-battles", "horse-and-musket"))
    assert (hexes_with(squads, "pond"), hexes_with(squads, "stream")) == ({"C3"}, {"K7"})
    assert (hexes_with(muskets, "river"), hexes_with(muskets, "marsh")) == ({"C3"}, {"K7"})


def test_card_battles_borrow_the_marsh_and_lake_that_they_lack(made, tmp_path):
    scenario = made([area(ring("C3", 90), natural="water"), area(ring("K7", 90), natural="wetland")])
    assert (hexes_with(scenario, "lake"), hexes_with(scenario, "marsh")) == ({"C3"}, {"K7"})
    assert scenario.ruleset == "card-battles"
    assert rules_for(scenario).terrain["lake"].impassable
    problems = answer("validate", tmp_path / "made.yaml", status=1)["files"][0]["problems"]
    assert {problem["code"] for problem in problems} == {"no-units"}


def test_the_sea_is_on_the_right_of_a_coastline(made):
    scenario = made([way((-1800, -433), (0, -433), (1800, -433), natural="coastline")])
    assert hexes_with(scenario, "ocean") == {at.label for at in scenario.board.hexes() if at.row >= 7}


def test_turning_the_grid_faces_its_top_edge_that_way(made):
    scenario = made([area(ring((693, 0), 90), natural="wood")], "--turn", 90)
    assert hexes_with(scenario, "forest") == {"G1"}


def test_a_road_beside_a_river_keeps_to_its_bank(made):
    scenario = made([RIVER, way((-1600, 40), (1600, 40), highway="primary")])
    assert not bridges(scenario)
    assert hexes_along(scenario, "road") == {f"{letter}4" for letter in "ABCDEFGHIJKL"}


def test_a_road_that_crosses_at_a_slant_has_one_bridge(made):
    scenario = made([RIVER, way((-1600, -250), (1600, 250), highway="primary")])
    assert bridges(scenario) == {"G5"}
    assert pieces_of(scenario, "road") == 1


def test_a_road_keeps_its_bridge_where_the_data_ends_just_beyond(made):
    scenario = made([way((-1600, 0), "G5", (60, 0), waterway="river"), way("E9", "I1", highway="primary")])
    assert bridges(scenario) == {"G5"}


def test_a_bend_just_off_the_board_does_not_break_a_river(made):
    scenario = made([way("E3", "A3", (-1340, 170), "A5", "E5", waterway="river")])
    assert (pieces_of(scenario, "river"), "A4" in hexes_with(scenario, "river")) == (1, True)


def test_a_railway_is_bridged_and_its_sidings_are_left_out(made):
    line = way((-600, -1039), (600, 1039), railway="rail")
    scenario = made([RIVER, line, way("A1", "E1", railway="rail", service="siding")])
    assert (bridges(scenario), len(hexes_along(scenario, "railway"))) == ({"G5"}, 9)


def test_a_gap_in_the_data_does_not_break_a_river(made):
    scenario = made([way((-1600, 0), (80, 0), waterway="river"), way((130, 0), (1600, 0), waterway="river")])
    assert (pieces_of(scenario, "river"), hexes_along(scenario, "river")) == (1, ROW_5)


@pytest.mark.parametrize("seed", range(4))
def test_winding_lines_stay_unbroken_near_their_course_and_bridged(made, seed):
    dice = Random(seed)
    river = [(x, dice.uniform(-330, 330)) for x in range(-1800, 1801, 150)]
    road = [(dice.uniform(-300, 300), y) for y in range(-1200, 1201, 200)]
    branch = way(road[3], (900, -650), highway="primary")
    scenario = made([way(*river, waterway="river"), way(*road, highway="primary"), branch])
    assert (pieces_of(scenario, "river"), pieces_of(scenario, "road")) == (1, 1)
    assert bridges(scenario) == hexes_along(scenario, "road") & hexes_with(scenario, "river") != set()
    exits = networks(scenario.paths)["river"]
    ends = [at.col for at, sides in exits.items() for side in sides if at.step(side) not in scenario.board]
    assert min(ends) < 2 and max(ends) > 22
    course = np.concatenate([np.linspace(river[n], river[n + 1]) for n in range(len(river) - 1)])
    assert max(np.hypot(*(course - metres(at.label)).T).min() for at in exits) < 200


def test_modern_features_and_single_rules_can_be_left_out_or_taken(made):
    ground = [way("A1", "M1", highway="motorway"), way("A9", "M9", highway="residential")]
    assert len(hexes_along(made(ground), "road")) == 13
    assert not hexes_along(made(ground, "--no-modern"), "road")
    assert not hexes_along(made(ground, "--ruleset", "horse-and-musket"), "road")
    swapped = made(ground, "--with", "lanes", "--without", "main-roads")
    assert {label[1] for label in hexes_along(swapped, "road")} == {"9"}


def test_streams_run_between_hexes_when_asked_for(made):
    stream = [way((-1600, 87), (1600, 87), waterway="stream")]
    assert not made(stream).edges
    edges = made(stream, "--with", "streams").edges
    assert len(edges) == 24
    assert {tuple(at.row for at in edge.between) for edge in edges} == {(3, 4)}


def test_of_names_that_collide_the_greater_place_is_kept(made):
    scenario = made([place((10, 0), "La Ferme", "hamlet"), place((-10, 0), "Caen", "city")])
    assert [label.text for label in scenario.labels] == ["Caen"]


@pytest.mark.parametrize(
    "edit",
    [lambda it: resize(it, Margins(top=3, left=-2)), flip, lambda it: flip(it, top_to_bottom=True)],
)
def test_the_ground_stays_under_its_hexes_when_the_board_changes(made, edit):
    scenario = edit(made(valley(), "--turn", 20)).scenario
    point = Projection(scenario.site).point_of(LatLon(*degrees("K7")[::-1]))
    assert hex_at(point, scenario.board) == scenario.labels[0].at


def test_the_centre_is_the_middle_hex_of_any_board(made):
    scenario = made([place((0, 0), "Here")], "--board", "breakthrough")
    assert scenario.labels[0].at == Hex(8, 12)


def write_asc(folder, heading):
    """A plain at 100 m, with a plateau at 160 m north of the middle."""
    rows = [" ".join(["160" if row < 18 else "100"] * 41) for row in range(41)]
    (folder / "heights.asc").write_text("\n".join(["NCOLS 41", "NROWS 41", heading, *rows]))
    return folder / "heights.asc"


def rows_of(scenario, terrain):
    return {int(label[1:]) for label in hexes_with(scenario, terrain)}


def test_an_elevation_grid_gives_hills(made, tmp_path):
    # The plateau's edge is 2.5 cells of 111 m north of the middle: between rows 3 and 4.
    grid = write_asc(tmp_path, "xllcenter -0.32\nyllcenter 49.18\ncellsize 0,001\nNODATA_value -9999")
    assert rows_of(made([], "--elevation", grid, "--hill-height", 30), "hill") == {1, 2, 3}
    # Left to itself, it draws the brow of the plateau.
    assert {f"{letter}2" for letter in "ABCDEFGHIJKL"} <= hexes_with(made([], "--elevation", grid), "hill")
    assert not rows_of(made([], "--elevation", grid, "--hill-height", 70), "hill")
    wood = [area(ring("G1", 90), natural="wood")]
    squads = made(wood, "--elevation", grid, "--ruleset", "squad-battles", "--hill-height", 25)
    assert hexes_with(squads, "wooded-summit") == {"G1"}


def test_a_grid_in_metres_needs_its_coordinate_system(made, tmp_path):
    # The centre is at about 696 700 E, 5 453 200 N in UTM zone 30.
    grid = write_asc(tmp_path, "xllcenter 694700\nyllcenter 5451200\ncellsize 100")
    _, said = import_map(write_geojson(tmp_path, []), "--elevation", grid, status=1)
    assert "not degrees" in said
    assert (
        {1, 2}
        <= rows_of(
            made([], "--elevation", grid, "--elevation-crs", "EPSG:32630", "--hill-height", 30), "hill"
        )
        <= {1, 2, 3, 4}
    )


def test_an_srtm_tile_is_placed_by_its_name(made, tmp_path):
    heights = np.full((1201, 1201), 50, ">i2")
    heights[:, 845:] = 120  # East of 0.296 W, which is 300 m from the centre.
    heights[960, 830] = -32768
    heights.tofile(tmp_path / "N49W001.hgt")
    hills = hexes_with(made([], "--elevation", tmp_path / "N49W001.hgt", "--hill-height", 35), "hill")
    assert hills & ROW_5 == {"I5", "J5", "K5", "L5", "M5"}
    _, said = import_map(
        tmp_path / "ground.geojson",
        "--elevation",
        (tmp_path / "N49W001.hgt").rename(tmp_path / "N10E010.hgt"),
        status=1,
    )
    assert "no heights for the board" in said and "latitude 10.0000 to 11.0000" in said


def test_a_users_own_mapping_replaces_the_bundled_one(made, tmp_path):
    orchard = [area(ring("G5", 90), landuse="orchard")]
    assert not hexes_with(made(orchard), "forest")
    own = own_copy("card-battles")
    own.write_text(own.read_text("utf-8").replace("landuse=forest", "landuse=forest|orchard"), "utf-8")
    assert hexes_with(made(orchard), "forest") == {"G5"}
    (tmp_path / "mine.yaml").write_text(
        "areas:\n  - {id: orchards, terrain: hedgerow, tags: landuse=orchard}"
    )
    assert hexes_with(made(orchard, "--mapping", tmp_path / "mine.yaml"), "hedgerow") == {"G5"}


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("terrain: forrest, tags: natural=wood", "Did you mean “forest”?"),
        ("terrain: forest, tags: wood", "a tag such as landuse=forest"),
        ("terrain: forest, shaer: 0.2", "Did you mean “share”?"),
    ],
)
def test_a_mistake_in_a_mapping_is_given_with_its_line(tmp_path, rule, hint):
    (tmp_path / "mine.yaml").write_text(f"extends: card-battles\nareas:\n  - {{id: woods, {rule}}}\n")
    scenario, said = import_map(write_geojson(tmp_path, []), "--mapping", tmp_path / "mine.yaml", status=1)
    assert scenario is None
    assert "mine.yaml, line 3" in said and hint in said


@pytest.mark.parametrize("path", sorted(bundled_folder().glob("*.yaml")), ids=lambda path: path.stem)
def test_a_bundled_mapping_is_sound_and_names_what_its_ruleset_has(path):
    mapping, rules = read_mapping(path), rules_for(blank_scenario(ruleset=path.stem))
    terrain = rules.terrain.keys() | rules_for(blank_scenario(ruleset=mapping.borrows)).terrain
    assert structure_problems(write_record(mapping), record_schema(type(mapping))) == []
    assert [rule.id for rule in mapping.areas if terrain.isdisjoint(rule.terrain)] == []
    assert {name for level in mapping.levels for name in level.values()} <= terrain
    assert {kind.partition(" +")[0] for kind in mapping.types} <= rules.units.keys()


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("50.015,11.52", (50.015, 11.52)),
        ("50,015; 11,52", (50.015, 11.52)),
        ("50,015, 11,52", (50.015, 11.52)),
        ("50,015,11,52", (50.015, 11.52)),
        ("(-33.9 −0.5)", (-33.9, -0.5)),
        ("0.25° W, 49.5° N", (49.5, -0.25)),
        ("49°30'0\"N 0°15'W", (49.5, -0.25)),
        ("5.0015E+01; -3.0E-01", (50.015, -0.3)),
        ("50,5,11", None),
        ("Caen", None),
    ],
)
def test_positions_are_read_as_people_write_them(text, position):
    assert parse_position(text) == position


def test_neudrossenfeld_is_the_same_from_xml_and_pbf(shared_data, tmp_path):
    xml, pbf = (
        import_map(shared_data / "geo" / name, "--center", "50.010,11.504", out=tmp_path / "made.yaml")[0]
        for name in ("neudrossenfeld.osm", "neudrossenfeld.osm.pbf")
    )
    assert xml == pbf
    assert pieces_of(xml, "river") == 1
    assert bridges(xml) and hexes_with(xml, "town")
    assert "Altdrossenfeld" in [label.text for label in xml.labels]
