"""Map data and heights that are easy to misread. `maps/` has a small file of each kind, round 50,10."""

import bz2
import gzip
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import osmium
import pytest

from hexwright.schema.catalog.rulebook import rules_for
from support.commands import answer
from support.ground import (
    Osm,
    area,
    crossings,
    degrees,
    feature,
    hexes_along,
    hexes_with,
    import_map,
    pieces_of,
    ring,
    way,
    write_geojson,
)

MAPS = Path(__file__).with_name("maps")
ROW_5 = {f"{letter}5" for letter in "ABCDEFGHIJKLM"}
ROUND_G5 = {"G5", "F5", "H5", "F4", "G4", "F6", "G6"}
RIVER = ([(-1600, 0), (0, 0), (1600, 0)], {"waterway": "river"})
ROAD = ([(-600, -1039), (0, 0), (600, 1039)], {"highway": "primary"})
RULESETS = ("ancients", "card-battles", "card-battles-expanded", "horse-and-musket", "squad-battles")


@pytest.fixture
def sample(tmp_path):
    def made(name, *options, status=0):
        where = ("--center", "50,10", "--hex-size", 250)
        return import_map(MAPS / name, *where, *options, status=status, out=tmp_path / "made.yaml")

    return made


def as_pbf(path):
    with osmium.SimpleWriter(path.with_suffix(".pbf"), overwrite=True) as writer:
        osmium.apply(path, writer)
    return path.with_suffix(".pbf")


@pytest.fixture(params=["geojson", "osm", "pbf"])
def made(request, tmp_path):
    """Imports (points, tags) pairs through each format. A single point is a node."""

    def made(*things, options=()):
        if request.param == "geojson":
            features = [
                way(*points, **tags) if points[1:] else feature("Point", degrees(points[0]), tags)
                for points, tags in things
            ]
            return import_map(write_geojson(tmp_path, features), *options)[0]
        osm = Osm()
        for points, tags in sorted(things, key=lambda thing: len(thing[0])):
            (osm.way if points[1:] else osm.node)(*points, **tags)
        path = osm.write(tmp_path)
        return import_map(as_pbf(path) if request.param == "pbf" else path, *options)[0]

    return made


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def faults_in(path):
    return {problem["code"] for problem in answer("validate", path, status=1)["files"][0]["problems"]}


# Underground


def in_three(half, tags, middle, *, north=False):
    """A straight line through the centre, whose middle part has more tags."""
    a, b, c, d = ((at / 1.732, at) if north else (at, 0) for at in (-1600, -half, half, 1600))
    return ([a, b], tags), ([b, c], tags | middle), ([c, d], tags)


def test_a_road_stops_at_the_mouths_of_its_tunnel(sample):
    scenario, _ = sample("road-tunnel.osm")
    assert not crossings(scenario)
    assert {label[1] for label in hexes_along(scenario, "road")} == set("1289")


def test_a_town_is_whole_over_its_culvert(sample):
    scenario, _ = sample("culvert.osm")
    assert {"E5", "F5", "G5", "H5", "I5"} <= hexes_with(scenario, "town")
    assert hexes_with(scenario, "river") == ROW_5 - {"E5", "F5", "G5", "H5", "I5"}


@pytest.mark.parametrize("tags", [{"tunnel": "flooded"}, {"covered": "yes"}, {"location": "underground"}])
def test_a_river_is_hidden_however_it_is_tagged_as_underground(made, tags):
    assert hexes_with(made(*in_three(350, RIVER[1], tags)), "river") == ROW_5 - {"F5", "G5", "H5"}


@pytest.mark.parametrize("tags", [{"layer": "-1"}, {"tunnel": "no"}, {"tunnel": "F"}])
def test_other_tags_hide_nothing(made, tags):
    assert hexes_with(made(*in_three(350, RIVER[1], tags)), "river") == ROW_5


@pytest.mark.parametrize("hex_size", [20, 200])
def test_a_short_culvert_does_not_break_a_river(made, hex_size):
    scenario = made(*in_three(10, RIVER[1], {"tunnel": "culvert"}), ROAD, options=("--hex-size", hex_size))
    assert (hexes_with(scenario, "river"), crossings(scenario)) == (ROW_5, {"G5": "bridge"})


def test_a_long_culvert_in_short_pieces_is_still_long(made):
    west, _, east = in_three(350, RIVER[1], {})
    pieces = [([(x, 0), (x + 50, 0)], RIVER[1] | {"tunnel": "culvert"}) for x in range(-350, 350, 50)]
    assert hexes_with(made(west, *pieces, east), "river") == ROW_5 - {"F5", "G5", "H5"}


@pytest.mark.parametrize(("path", "tags"), [("road", ROAD[1]), ("railway", {"railway": "rail"})])
@pytest.mark.parametrize("half", [25, 400])
def test_no_tunnel_under_a_river_is_a_bridge(made, path, tags, half):
    scenario = made(RIVER, *in_three(half, tags, {"tunnel": "yes"}, north=True))
    assert (crossings(scenario), pieces_of(scenario, path)) == ({}, 2)


@pytest.mark.parametrize(
    ("half", "tags"),
    [(300, {"tunnel": "building_passage"}), (300, {"covered": "yes"}), (45, {"tunnel": "yes"})],
)
def test_a_road_goes_on_through_an_arch_a_gallery_or_an_underpass(made, half, tags):
    assert hexes_along(made(*in_three(half, ROAD[1], tags)), "road") == ROW_5


def test_an_underground_reservoir_is_no_lake(made):
    assert not hexes_with(made((ring("G5", 200), {"landuse": "reservoir", "covered": "yes"})), "lake")


# What is not there


def test_what_josm_has_deleted_is_not_there(sample, tmp_path):
    scenario, _ = sample("josm-deleted.osm")
    assert not scenario.paths and hexes_with(scenario, "forest")
    text = (MAPS / "josm-deleted.osm").read_text("utf-8")
    for content in (
        text.replace('"', "'").encode(),
        text.encode("utf-16"),
        bz2.compress(text.encode()),
        text.replace('action="delete"', 'visible="false"').encode(),
    ):
        (tmp_path / "other").write_bytes(content)
        assert sample(tmp_path / "other")[0] == scenario
    (tmp_path / "other").write_text(text.replace("delete", "modify"))
    assert hexes_along(sample(tmp_path / "other")[0], "road") == ROW_5


def test_deleted_places_and_multipolygons_are_not_there(tmp_path):
    osm = Osm()
    osm.node("G5", place="village", name="Gone")
    osm.multipolygon([osm.way(*ring("G5", 300))], natural="wood")
    path = osm.write(tmp_path)
    text = path.read_text("utf-8").replace("<relation", '<relation action="delete"')
    path.write_text(text.replace('<node id="3"', '<node action="delete" id="3"'))
    scenario, _ = import_map(path)
    assert not scenario.labels and not hexes_with(scenario, "forest")


@pytest.mark.parametrize("mark", [{"action": "delete"}, {"@visible": False}])
def test_geojson_keeps_the_marks_of_what_is_deleted(tmp_path, mark):
    assert not import_map(write_geojson(tmp_path, [way("A5", "M5", highway="primary", **mark)]))[0].paths


def test_what_is_planned_or_given_up_is_no_road_but_a_disused_canal_is_wet(made):
    things = (
        (["A1", "M1"], {"highway": "primary", "proposed": "yes"}),
        (["A3", "M3"], {"highway": "construction", "construction": "primary"}),
        (RIVER[0], {"waterway": "canal", "disused": "yes"}),
        (["A7", "M7"], {"railway": "rail", "disused": "yes"}),
        (["A9", "M9"], {"abandoned:railway": "rail"}),
    )
    assert {path.type for path in made(*things).paths} == {"river"}
    old = hexes_along(made(*things, options=("--with", "old-railways")), "railway")
    assert {label[1] for label in old} == {"7", "9"}


# Coasts


def test_a_stray_ring_of_coastline_is_ignored_and_named(sample):
    scenario, said = sample("stray-coastline.osm")
    assert (hexes_with(scenario, "ocean"), crossings(scenario)) == (set(), {})
    assert "stray coastline at 49.99" in said


COAST = {"natural": "coastline"}
NORTH = [(ring(at, 90), {"natural": "wood"}) for at in ("B2", "F2", "K2", "C4", "K4")]
SHORE = [(-1800, -433), (1800, -433)]


@pytest.mark.parametrize(
    "lines",
    [[SHORE], [SHORE[::-1]], [SHORE, ring("G3", 30)], [SHORE, [(0, 500), (60, 500)]]],
    ids=["sound", "backwards", "stray ring", "stray piece"],
)
def test_the_sea_is_where_the_land_is_not(made, lines):
    scenario = made(*NORTH, *((line, COAST) for line in lines))
    assert hexes_with(scenario, "ocean") == {at.label for at in scenario.board.hexes() if at.row >= 7}


def test_a_real_island_keeps_its_sea(made):
    light, causeway = (ring("B2", 5), {"building": "yes"}), ([(0, 0), (1600, 0)], ROAD[1])
    scenario = made((ring("G5", 80), COAST), light, causeway)
    assert len(hexes_with(scenario, "ocean")) == 112 and "G5" not in hexes_with(scenario, "ocean")


# The date line


@pytest.mark.parametrize("longitude", [179.999, 179.993, -179.999])
def test_there_is_a_wood_on_each_side_of_the_date_line(sample, longitude):
    scenario, _ = sample("date-line.geojson", f"--center=-16.8,{longitude}")
    # A degree is 106,580 m here.
    for middle in (179.9896, 180.0084):
        assert "ABCDEFGHIJKLM"[
            min(12, 6 + round((middle - longitude % 360) * 106_580 / 250))
        ] + "5" in hexes_with(scenario, "forest")


def test_bounds_are_given_across_the_date_line(sample):
    said = sample("date-line.geojson", status=1)[1]
    assert "longitude 179.9859 to -179.9879" in said and "Its middle is -16.8,179.999" in said


def test_ways_areas_and_heights_cross_the_date_line(sample, tmp_path):
    corners = [
        (179.997, 0.003),
        (-179.997, 0.003),
        (-179.997, 0.009),
        (179.997, 0.009),
        (179.98, 0),
        (-179.98, 0),
    ]
    nodes = "".join(f'<node id="{n}" lon="{x}" lat="{y}"/>' for n, (x, y) in enumerate(corners, 1))
    (tmp_path / "a.osm").write_text(
        f'<osm version="0.6"><bounds minlat="-0.02" minlon="179.97" maxlat="0.02" maxlon="-179.97"/>{nodes}'
        '<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/></way>'
        '<way id="2"><nd ref="5"/><nd ref="6"/><tag k="highway" v="primary"/></way><relation id="1">'
        '<member type="way" ref="1"/><tag k="type" v="multipolygon"/><tag k="natural" v="wood"/></relation></osm>'
    )
    for name, height in (("S01E179", 10), ("S01W180", 60)):
        np.full((121, 121), height, ">i2").tofile(tmp_path / f"{name}.hgt")
    tiles = [word for tile in tmp_path.glob("*.hgt") for word in ("--elevation", tile)]
    scenario, said = sample(tmp_path / "a.osm", "--center", "0,180", "--hill-height", 25, *tiles)
    assert hexes_along(scenario, "road") == ROW_5 and "beyond the data" not in said
    woods = hexes_with(scenario, "forest") | hexes_with(scenario, "wooded-hill")
    assert {label for label in woods if label[1] == "3"} == {"F3", "G3", "H3"}
    assert "M9" in hexes_with(scenario, "hill") and "A9" not in hexes_with(scenario, "hill")


# Fords and seasonal water


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_ford_is_a_ford_in_every_ruleset(sample, tmp_path, ruleset):
    scenario, _ = sample("ford.osm", "--ruleset", ruleset)
    assert crossings(scenario) == {"G5": "ford"}
    assert rules_for(scenario).obstacles["ford"].opens
    assert faults_in(tmp_path / "made.yaml") <= {"no-units", "no-objectives"}


@pytest.mark.parametrize(
    "things",
    [
        [ROAD, ([(0, 0)], {"ford": "stepping_stones"})],
        [ROAD, ([(0, 0)], {"highway": "ford"})],
        in_three(15, ROAD[1], {"ford": "yes"}, north=True),
        in_three(15, {"highway": "track"}, {"ford": "yes"}, north=True),
        [([(0, 0)], {"ford": "yes"})],
    ],
)
def test_a_ford_may_be_a_node_or_a_way_on_any_road_or_none(made, things):
    other = ([(800, -1039), (800, 1039)], ROAD[1])
    assert crossings(made(RIVER, other, *things)) == {"G5": "ford", "K5": "bridge"}


@pytest.mark.parametrize(
    "ford", [([(0, 0)], {"ford": "no"}), ([(30, 52)], {"ford": "yes"}), ([(60, 0)], {"ford": "yes"})]
)
def test_a_ford_near_by_does_not_take_a_bridge_away(made, ford):
    assert crossings(made(RIVER, ROAD, ford)) == {"G5": "bridge"}


def test_a_wide_river_is_forded_all_the_way_over(made):
    scenario = made(
        (ring((0, 0), 1700, 250), {"natural": "water", "water": "river"}), ROAD, ([(0, 0)], {"ford": "yes"})
    )
    assert crossings(scenario) == dict.fromkeys(("G4", "G5", "F6"), "ford")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_dry_river_is_a_wadi_in_every_ruleset(sample, tmp_path, ruleset):
    scenario, said = sample("dry-river.osm", "--ruleset", ruleset)
    assert hexes_with(scenario, "wadi") == hexes_along(scenario, "wadi") == ROW_5
    assert not rules_for(scenario).terrain["wadi"].impassable and "Seasonal water" in said
    assert faults_in(tmp_path / "made.yaml") <= {"no-units", "no-objectives"}


@pytest.mark.parametrize("tags", [{"seasonal": "spring"}, {"waterway": "wadi"}])
def test_seasonal_water_needs_no_bridge_and_a_dry_lake_is_open(made, tags):
    lakes = [
        (ring(at, 90), {"natural": "water", "intermittent": dry}) for at, dry in (("C3", "yes"), ("K7", "no"))
    ]
    scenario = made((RIVER[0], RIVER[1] | tags), ROAD, *lakes)
    assert (hexes_with(scenario, "wadi"), crossings(scenario)) == (ROW_5, {})
    assert hexes_with(scenario, "lake") == {"K7"}


# Overpass, and islands


def test_a_download_that_timed_out_is_refused(sample, tmp_path):
    scenario, said = sample("overpass-timed-out.osm", status=1)
    assert scenario is None and "incomplete" in said and "Query timed out" in said
    path = write_geojson(tmp_path, [], remark="runtime error: Query run out of memory")
    assert "incomplete" in import_map(path, status=1)[1]


def test_a_relation_may_carry_its_own_points(sample, tmp_path):
    scenario, said = sample("overpass-out-geom.osm")
    assert (
        hexes_with(scenario, "lake") >= ROUND_G5 and hexes_with(scenario, "forest") and "Faults" not in said
    )
    text = (MAPS / "overpass-out-geom.osm").read_text("utf-8")
    text = text.replace(
        "<member", '<bounds minlat="1" minlon="1" maxlat="2" maxlon="2"/><center lat="1" lon="1"/><member'
    )
    extras = '<remark>runtime remark: Timeout is 25.</remark><count id="0"><tag k="total" v="2"/></count>'
    (tmp_path / "more.osm").write_text(text.replace("</osm>", f"{extras}</osm>"))
    assert sample(tmp_path / "more.osm")[0] == scenario


@pytest.mark.parametrize("roles", [("outer", ""), ("", ""), ("outer", "outer"), ("inner", "outer")])
def test_a_ring_inside_a_ring_is_a_hole(sample, tmp_path, roles):
    text = (MAPS / "island-without-role.osm").read_text("utf-8")
    text = text.replace('"10" role="outer"', f'"10" role="{roles[0]}"').replace(
        '"15" role=""', f'"15" role="{roles[1]}"'
    )
    (path := tmp_path / "lake.osm").write_text(text)
    for file in (path, as_pbf(path)):
        assert hexes_with(sample(file)[0], "lake") & ROW_5 == {"D5", "E5", "F5", "H5", "I5", "J5"}


def test_an_island_stays_dry_when_the_outer_ring_has_the_tags(tmp_path):
    osm = Osm()
    osm.multipolygon([osm.way(*ring("G5", 320), natural="water")], [osm.way(*ring("G5", 110))])
    assert hexes_with(import_map(osm.write(tmp_path))[0], "lake") & ROW_5 == {"F5", "H5"}


def test_a_geojson_part_inside_another_is_a_hole(tmp_path):
    rings = [list(map(degrees, ring("G5", half))) for half in (110, 320)]
    for kind, parts in (("MultiPolygon", [[each] for each in rings]), ("Polygon", rings)):
        scenario, _ = import_map(write_geojson(tmp_path, [feature(kind, parts, {"natural": "water"})]))
        assert hexes_with(scenario, "lake") & ROW_5 == {"F5", "H5"}


# Heights


@pytest.mark.parametrize(
    "height", ["32767", "-32768", "9999", "-999", "-3.4e38", "nan", "inf", "2500", "-300"]
)
def test_a_height_that_the_ground_cannot_have_is_ignored(sample, tmp_path, height):
    (tmp_path / "a.asc").write_text((MAPS / "spike.asc").read_text("utf-8").replace("32767", height))
    scenario, said = sample("plain.osm", "--elevation", tmp_path / "a.asc")
    assert hexes_with(scenario, "hill") == ROUND_G5 and "runs from 100 to" in said


def test_a_steep_mountain_is_no_spike(sample, tmp_path):
    east, north = np.meshgrid(np.arange(-40, 41), np.arange(-40, 41))
    cone = np.maximum(500, 4000 - 120 * np.hypot(east * 0.64, north))
    np.savetxt(
        tmp_path / "a.asc",
        cone,
        "%d",
        header="ncols 81\nnrows 81\nxllcenter 9.96\nyllcenter 49.96\ncellsize 0.001",
        comments="",
    )
    _, said = sample("plain.osm", "--elevation", tmp_path / "a.asc", "--hex-size", 5)
    assert 3990 < int(said.split(" to ")[1].split()[0]) <= 4000


def test_the_low_ground_is_measured_on_land(sample):
    scenario, said = sample("coast.osm", "--elevation", MAPS / "sea-bed.asc")
    hills = hexes_with(scenario, "hill")
    assert "I3" in hills and hills <= {"I3", "H3", "J3", "H2", "I2", "H4", "I4"}
    assert "no height" not in said


# Archives


def test_every_tile_in_a_zip_is_used(tmp_path):
    ground = tmp_path / "a.geojson"
    ground.write_text(json.dumps(feature("LineString", [[-0.6, 48.9], [-0.4, 49.1]], {})))
    _, said = import_map(ground, "--center", "49,-0.5", "--elevation", MAPS / "two-hgt-tiles.zip")
    assert "The ground runs" in said and "no height" not in said
    low, high = (np.full((121, 121), height, ">i2").tobytes() for height in (10, 60))
    members = {
        "__MACOSX/._N49W001.hgt": "twin",
        ".DS_Store": "x",
        "N48W001.hgt.zip": zipped({"N48W001.hgt": low}),
        "tiles\\N49W001.HGT.gz": gzip.compress(high),
    }
    (tmp_path / "a.zip").write_bytes(zipped(members))
    hills = hexes_with(
        import_map(ground, "--center", "49,-0.5", "--elevation", tmp_path / "a.zip", "--hill-height", 25)[0],
        "hill",
    )
    assert {label[1] for label in hills} - {"5"} == set("1234")


def test_a_prj_file_is_found_in_a_zip_or_beside_a_compressed_grid(sample, tmp_path):
    # 500 025 E, 5 500 025 N in UTM zone 32, which is the middle of the grid.
    (ground := tmp_path / "a.geojson").write_text(
        json.dumps(feature("LineString", [[8.9, 49.6], [9.1, 49.7]], {}))
    )
    with zipfile.ZipFile(MAPS / "grid-with-prj.zip") as archive:
        archive.extract("g.prj", tmp_path)
        (tmp_path / "g.asc.gz").write_bytes(gzip.compress(archive.read("g.asc")))
    for grid in (MAPS / "grid-with-prj.zip", tmp_path / "g.asc.gz"):
        _, said = sample(ground, "--center", "49.65277,9.00035", "--hex-size", 5, "--elevation", grid)
        assert "The ground runs from 1 to 4 m" in said


def test_every_map_in_a_zip_is_used_and_a_faulty_one_is_named(tmp_path):
    osm = Osm()
    osm.way("A5", "M5", waterway="river")
    members = {
        "metadata.json": '{"made": "today"}',
        "__MACOSX/._water.osm": "twin",
        "water.osm": osm.write(tmp_path).read_bytes(),
        "woods.geojson": write_geojson(tmp_path, [area(ring("C3", 90), natural="wood")]).read_bytes(),
    }
    (path := tmp_path / "layers.zip").write_bytes(zipped(members))
    scenario, _ = import_map(path)
    assert (hexes_with(scenario, "river"), hexes_with(scenario, "forest")) == (ROW_5, {"C3"})
    path.write_bytes(zipped(members | {"roads.geojson": '{"features": ['}))
    assert "roads.geojson, line 1: The file is cut short" in import_map(path, status=1)[1]


def test_an_archive_of_too_many_files_is_refused(tmp_path):
    (path := tmp_path / "many.zip").write_bytes(zipped({f"{n}.osm": "" for n in range(1001)}))
    assert "limit of 1,000 files" in import_map(path, status=1)[1]


@pytest.mark.parametrize(
    ("declared", "real"), [("windows-1250", "cp1250"), ("UTF-8", "utf-16"), ("UTF-8", "utf-8-sig")]
)
def test_names_survive_in_an_osm_file_of_another_encoding(tmp_path, declared, real):
    osm = Osm()
    osm.node("G5", place="town", name="Łomża")
    path = osm.write(tmp_path)
    path.write_bytes(path.read_text("utf-8").replace("UTF-8", declared).encode(real))
    assert import_map(path)[0].title == "Łomża"
