"""Map data as it really comes."""

import bz2
import gzip
import json

import osmium
import pyproj
import pytest

from hexwright.schema.formats.geo import extract, unpacking
from support.commands import run
from support.ground import (
    Osm,
    area,
    degrees,
    feature,
    hexes_with,
    import_map,
    ring,
    valley,
    way,
    write_geojson,
)


def hstore(tags):
    return ",".join(f'"{key}"=>"{value}"' for key, value in tags.items())


def fclass(tags):
    return {"name": tags.get("name"), "fclass": next(value for key, value in tags.items() if key != "name")}


@pytest.mark.parametrize(
    "retag",
    [
        lambda tags: {"properties": {"type": "way", "id": 7, "tags": tags, "meta": {}}},
        lambda tags: {"properties": {"tags": json.dumps(tags)}},
        lambda tags: {"properties": None, "tags": tags},
        lambda tags: {"properties": {"building": None, "highway": None, "other_tags": hstore(tags)}},
        lambda tags: {"properties": {key.upper(): value for key, value in tags.items()} | {"building": "no"}},
        lambda tags: {"properties": fclass(tags)},
        lambda tags: {"properties": {}, **tags},
    ],
)
def test_tags_are_found_wherever_an_exporter_puts_them(tmp_path, retag):
    clean, _ = import_map(write_geojson(tmp_path, valley()))
    features = [each | retag(each["properties"]) for each in valley()]
    assert import_map(write_geojson(tmp_path, features))[0] == clean


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
        lambda text: "".join(f"\x1e{json.dumps(each)}\n" for each in json.loads(text)["features"]).encode(),
    ],
)
def test_geojson_is_read_however_it_was_saved(tmp_path, encode):
    clean, _ = import_map(path := write_geojson(tmp_path, valley()))
    path.write_bytes(encode(path.read_text("utf-8")))
    assert import_map(path)[0] == clean


def test_geojson_in_an_old_encoding_shows_how_a_name_was_read(tmp_path, caplog):
    path = write_geojson(tmp_path, valley())
    path.write_bytes(path.read_text("utf-8").encode("cp1252"))
    title = import_map(path)[0].title
    assert title.startswith("Pont-l'Év") and f"If “{title}” is wrong" in caplog.text


def test_geojson_in_another_coordinate_system_and_with_its_own_credit(tmp_path):
    mercator = pyproj.Transformer.from_crs(4326, 3857, always_xy=True)
    outline = [[*mercator.transform(*degrees(point)), 35.0] for point in ring("G5", 90)]
    document = {"type": "FeatureCollection", "features": [feature("Polygon", [outline], {"natural": "wood"})]}
    (path := tmp_path / "wood.json").write_text(json.dumps(document))
    assert "longitude and latitude in degrees" in import_map(path, status=1)[1]
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}
    path.write_text(json.dumps(document | {"crs": crs, "attribution": "© The Survey"}))
    scenario, _ = import_map(path)
    assert (hexes_with(scenario, "forest"), scenario.site.credit) == ({"G5"}, "© The Survey")


def test_bad_shapes_are_repaired_or_skipped_and_counted(tmp_path):
    bow_tie = area([(-700, -200), (700, 200), (700, -200), (-700, 200), (-700, -200)], natural="wood")
    unclosed = area(ring("A1", 90)[:-1], natural="wood")
    useless = [
        {"type": "Feature", "geometry": None},
        way("A9", waterway="river"),
        feature("Polygon", "x", {}),
        7,
    ]
    river = feature("LineString", [degrees("A9"), [None, 49], degrees("C9")], {"waterway": "river"})
    scenario, said = import_map(write_geojson(tmp_path, [bow_tie, unclosed, river, *useless]))
    assert hexes_with(scenario, "river") == {"A9", "B9", "C9"}
    assert "1 way with missing nodes repaired" in said
    assert {"A1", "E5", "I5"} <= hexes_with(scenario, "forest")
    assert "1 invalid polygon repaired" in said
    assert "4 features with no usable shape skipped" in said


def wood_with_clearing(**options):
    osm, outer = Osm(**options), ring("G5", 520, 440)
    halves = [osm.way(*outer[:3]), osm.way(*outer[2:][::-1])]
    osm.multipolygon(halves, [osm.way(*ring("G5", 110))], landuse="forest")
    osm.way(*ring("A1", 90), landuse="residential")
    osm.way("A9", "M9", waterway="river")
    return osm


def test_every_form_of_an_osm_file_gives_the_same_map(tmp_path):
    clean, said = import_map(path := wood_with_clearing().write(tmp_path))
    assert {"F5", "H5", "G3"} <= hexes_with(clean, "forest") and "G5" not in hexes_with(clean, "forest")
    assert (hexes_with(clean, "town"), len(hexes_with(clean, "river"))) == ({"A1"}, 13)
    assert "Faults" not in said
    with osmium.SimpleWriter(tmp_path / "ground.osm.pbf") as writer:
        for thing in osmium.FileProcessor(path):
            writer.add(thing)
    (tmp_path / "Прохоровка.OSM.GZ").write_bytes(gzip.compress(path.read_bytes()))
    (tmp_path / "interpreter").write_bytes(bz2.compress(path.read_bytes()))
    for name in ("ground.osm.pbf", "Прохоровка.OSM.GZ", "interpreter"):
        assert import_map(tmp_path / name)[0] == clean
    assert import_map(wood_with_clearing().write(tmp_path, ways_first=True))[0] == clean
    assert import_map(wood_with_clearing(first_id=-1, step=-1).write(tmp_path))[0] == clean


def test_ways_that_carry_their_own_points(tmp_path):
    points = "".join(
        f'<nd ref="{n % 4 + 1}" lat="{y}" lon="{x}"/>'
        for n, (x, y) in enumerate(map(degrees, ring("G5", 90)))
    )
    (path := tmp_path / "geom.osm").write_text(
        f'<osm version="0.6"><way id="1">{points}<tag k="natural" v="wood"/></way></osm>'
    )
    assert hexes_with(import_map(path)[0], "forest") == {"G5"}


def test_what_was_cut_at_the_edge_of_an_extract_is_mended_and_counted(tmp_path):
    osm = Osm()
    osm.way(None, "A9", "C9", None, "K9", "M9", waterway="river")
    osm.way(None, "A5", None, highway="primary")
    corners = ring("A1", 90)
    osm.way(*corners[:2], None, *corners[2:], landuse="residential")
    osm.multipolygon([osm.way(*ring("G5", 90)[:4]), 999_999], natural="wood")
    scenario, said = import_map(osm.write(tmp_path))
    assert hexes_with(scenario, "river") == {"A9", "B9", "C9", "K9", "L9", "M9"}
    assert (hexes_with(scenario, "town"), hexes_with(scenario, "forest")) == ({"A1"}, {"G5"})
    for count in (
        "2 ways with missing nodes repaired",
        "1 way with missing nodes skipped",
        "1 multipolygon with",
    ):
        assert count in said


@pytest.mark.parametrize(
    ("centre", "hint"),
    [
        ("-0.3,49.2", "swapped: latitude comes first, as in 49.2,-0.3"),
        ("10,10", "Its middle is 49.2,-0.3"),
        ("120,10", "Its middle"),
    ],
)
def test_a_centre_outside_the_data_gives_its_bounds(tmp_path, centre, hint):
    scenario, said = import_map(write_geojson(tmp_path, valley()), "--center", centre, status=1)
    assert scenario is None
    assert "latitude 49.1820 to 49.2180 and longitude -0.3274 to -0.2726" in said and hint in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"side,type", "not map data"),
        (b'{"type": "FeatureCollection",\n"features": [', "line 2: The file is cut short"),
        (b'{"features": [],}', "a comma after the last item"),
        (b'```\n{"features": []}', "from a web page"),
        (b'{"elements": []}', "not GeoJSON"),
        (b'{"type": "FeatureCollection", "features": []}', "no GeoJSON features"),
        (b"[" * 100_000, "too deep"),
        (b'<osm version="0.6">\n<node id="1" lat=', "line 2: It is damaged or cut short"),
        (b'<osm version="0.6"></osm>', "no map features"),
        (b"\0\0\0\r\n\tOSMHeader\x18", "damaged"),
        (gzip.compress(b"<osm>" * 99)[:20], "cannot be unpacked"),
    ],
    ids=range(12),
)
def test_a_file_that_cannot_be_used_leaves_the_output_alone(tmp_path, content, cause):
    (data := tmp_path / "data.osm").write_bytes(content)
    (out := tmp_path / "out.yaml").write_text("mine")
    said = run("import-map", data, "--center", "49,0", "--hex-size", 200, "-o", out, status=1).output
    assert "data.osm" in said and cause in said
    assert out.read_text() == "mine" and len(list(tmp_path.iterdir())) == 2


def test_only_what_is_near_the_board_is_kept_of_a_big_file(tmp_path, monkeypatch):
    monkeypatch.setattr(extract, "_BATCH", 2)
    monkeypatch.setattr(extract, "MAX_FEATURES", 6)
    osm = Osm()
    for north in range(10):
        osm.way(*ring((20_000, 100 * north), 10), building="yes")
        osm.way(*ring((-20_000, 100 * north), 10), natural="wood")
    osm.way(*ring("G5", 60), building="yes")
    scenario, _ = import_map(osm.write(tmp_path), "--ruleset", "squad-battles")
    assert hexes_with(scenario, "town") == {"G5"}


def test_the_limits_are_kept(tmp_path, monkeypatch):
    path = write_geojson(tmp_path, valley())
    monkeypatch.setattr(extract, "MAX_FEATURES", 3)
    assert "limit of 3 features" in import_map(path, status=1)[1]
    monkeypatch.setattr(unpacking, "MAX_BYTES", 1_000_000)
    path.write_bytes(gzip.compress(b" " * 1_000_001))
    assert "Unpacked, it is larger than the limit of 1 MB" in import_map(path, status=1)[1]


@pytest.mark.parametrize("options", [("--hex-size", "0"), ("--hex-size", "nan"), ("--center", "Caen")])
def test_wrong_options_are_wrong_usage(tmp_path, options):
    assert import_map(write_geojson(tmp_path, []), *options, status=2)[0] is None
