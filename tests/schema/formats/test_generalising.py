"""Maps as a designer would draw them: villages, woods, lines that end well, ridges, shares and years."""

import numpy as np
import pytest

from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.dates import year_in
from hexwright.schema.formats.geo.drafting import MapRequest, draft_map
from hexwright.schema.formats.geo.elevation import read_elevation
from hexwright.schema.formats.geo.naming import clumps
from hexwright.schema.formats.geo.projection import site_for
from hexwright.schema.formats.geo.reading import read_extract
from hexwright.schema.formats.mapping import mapping_for
from hexwright.schema.model.board import Board
from hexwright.schema.model.paths import networks
from support.ground import (
    CENTRE,
    area,
    crossings,
    degrees,
    feature,
    hexes_along,
    hexes_with,
    import_map,
    place,
    ring,
    valley,
    way,
    write_geojson,
)

RIVER = way((-1600, 0), (1600, 0), waterway="river", name="Orne")
FOREST = area(ring((0, 0), 1900), natural="wood")
SPRAWL = [area(ring("G5", 600, 450), landuse="residential"), place("G5", "Tilly")]


def request_for(hex_size=200, centre=CENTRE, **more):
    return MapRequest(site_for(Board(), LatLon(*centre), hex_size), mapping_for("card-battles"), **more)


@pytest.fixture
def drafted(tmp_path):
    return lambda features, **more: draft_map(
        read_extract(write_geojson(tmp_path, features)), request_for(**more)
    )


@pytest.fixture
def made(drafted):
    return lambda features, **more: drafted(features, **more).scenario


def loose_ends(scenario, kind):
    return {at.label for at, sides in networks(scenario.paths).get(kind, {}).items() if len(sides) < 2}


@pytest.mark.parametrize("hex_size", [60, 200, 600])
def test_a_village_is_a_few_hexes_at_any_scale(made, hex_size):
    towns = hexes_with(made(SPRAWL, hex_size=hex_size), "town")
    assert "G5" in towns and 2 <= len(towns) <= 7


def test_a_village_on_a_river_keeps_a_town_on_its_own_bank_with_its_name(made):
    scenario = made([RIVER, place((-20, 60), "Rive"), place("C2", "Le Hameau", "hamlet")])
    assert hexes_with(scenario, "town") == {"F4", "C2"}
    assert {it.text: it.at.label for it in scenario.labels}.items() >= {
        "Rive": "F4",
        "Le Hameau": "C2",
    }.items()


def test_a_thin_belt_and_a_split_wood_are_kept_and_a_bush_is_not(made):
    belt = area(ring((-600, 346), 450, 15), natural="wood")
    # Four copses of 50 m, round the corner where K7, K8 and J8 meet.
    split = [area(ring((800 + x, -462 + y), 32), natural="wood") for x in (-40, 40) for y in (-40, 40)]
    woods = hexes_with(made([belt, *split, area(ring("B8", 25), natural="wood")]), "forest")
    assert {"C3", "D3", "E3"} <= woods and woods & {"K7", "K8", "J8"} and "B8" not in woods


def test_a_great_forest_shrinks_to_a_published_share_and_a_small_wood_outlasts_it(made):
    woods = hexes_with(
        made([area(ring((700, 0), 800, 900), natural="wood"), area(ring("B2", 70), natural="wood")]), "forest"
    )
    assert "B2" in woods and len(woods) == round(0.18 * 113)


@pytest.mark.parametrize(("shares", "woods"), [({"wood": 0.4}, 45), ({"wood": 0}, 0), ({"open": 0.9}, 11)])
def test_a_share_is_met(made, shares, woods):
    assert len(hexes_with(made([FOREST], shares=shares), "forest")) == woods


def test_what_the_ground_lacks_is_not_made_up(tmp_path):
    options = ("--woods", "30%", "--towns", 20, "--hills", 20)
    scenario, said = import_map(write_geojson(tmp_path, [area(ring("C3", 90), natural="wood")]), *options)
    assert len(hexes_with(scenario, "open")) >= 110 and "C3" in hexes_with(scenario, "forest")
    assert "no town here" in said and "no hill here" in said and "not 30%" in said


def test_lines_that_stop_short_reach_the_edge_and_stubs_go(made):
    river = way((-1600, 0), "K5", waterway="river")
    road, stub = way((-600, -1039), "G5", "H3", highway="primary"), way("F7", "G7", highway="primary")
    scenario = made(
        [river, road, stub, way("B2", "C2", highway="primary"), way("J8", (740, -480), highway="primary")]
    )
    assert loose_ends(scenario, "river") == loose_ends(scenario, "road") == set()
    assert {"L5", "M5"} <= hexes_along(scenario, "river") and "I1" in hexes_along(scenario, "road")
    assert not {"G7", "J8"} & hexes_along(scenario, "road") and crossings(scenario) == {"G5": "bridge"}


def test_a_village_and_a_spring_are_real_ends(made):
    spring = feature("Point", degrees("K3"), {"natural": "spring"})
    lines = [way((-1600, -346), "K7", highway="primary"), way("K3", (-1600, 346), waterway="river")]
    scenario = made([*lines, spring, place("K7", "Tilly")])
    assert (loose_ends(scenario, "road"), loose_ends(scenario, "river")) == ({"K7"}, {"K3"})


def test_a_low_ridge_stays_whole_beside_a_higher_plateau(made, tmp_path):
    # Cells of 0.0002°: 22 m from north to south. The ridge runs along row 7, and is 100 m wide.
    north = (np.arange(60, -61, -1) * 22.24)[:, None] + np.zeros(241)
    heights = 100 + 25 * (abs(north + 346) < 50) + 80 * (north > 260)
    heading = "ncols 241\nnrows 121\nxllcenter -0.324\nyllcenter 49.188\ncellsize 0.0002"
    np.savetxt(tmp_path / "a.asc", heights, "%d", header=heading, comments="")
    scenario = made([], elevations=[read_elevation(tmp_path / "a.asc")], shares={"hill": 0.24})
    hills = hexes_with(scenario, "hill")
    assert {f"{letter}7" for letter in "ABCDEFGHIJKLM"} <= hills and {it[1] for it in hills} <= set("1237")


def test_mapped_peaks_and_ridges_are_hills(made):
    peak = feature("Point", degrees("C2"), {"natural": "peak"})
    assert {"C2", "F7", "G7", "H7", "I7"} <= hexes_with(
        made([peak, way("F7", "I7", natural="ridge")]), "hill"
    )


def test_a_year_leaves_out_what_is_later_and_shrinks_a_village_to_its_church(made):
    church = feature("Point", degrees("H5"), {"amenity": "place_of_worship"})
    roads = [
        way("A1", "M1", highway="primary", start_date="1972-05"),
        way("A9", "M9", highway="motorway", start_date="1936"),
        way("A2", "L2", highway="motorway"),
    ]
    ground = [*SPRAWL, church, *roads]
    then, now = made(ground, year=1944), made(ground)
    assert {label[1] for label in hexes_along(then, "road")} == {"9"}
    assert "H5" in hexes_with(then, "town") and 2 <= len(hexes_with(then, "town")) < len(
        hexes_with(now, "town")
    )


def test_a_bridge_of_a_later_date_is_not_there(made):
    parts = [
        ((-600, -1039), (-12, -20), {}),
        ((-12, -20), (12, 20), {"start_date": "1980"}),
        ((12, 20), (600, 1039), {}),
    ]
    ground = [RIVER, *(way(start, end, highway="primary", **tags) for start, end, tags in parts)]
    assert (crossings(made(ground, year=1944)), crossings(made(ground, year=1990))) == ({}, {"G5": "bridge"})


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("1972-05-01", 1972),
        ("~1970", 1970),
        ("1970s", 1970),
        ("mid C19", 1800),
        ("4th July 1972", 1972),
        ("52 BC", -52),
        ("old", None),
    ],
)
def test_dates_are_read_as_mappers_write_them(text, year):
    assert year_in(text) == year


def test_features_have_their_real_names(drafted):
    ground = valley()
    ground[1]["properties"]["ref"] = "D 45"
    found = {it.name: it for it in drafted(ground).landmarks}
    assert found["Pont-l'Évêque"].hexes[0].label == "K7"
    assert [at.label for at in found["Pont-l'Évêque bridge"].hexes] == ["H5"]
    assert {(it.at.label, it.edge) for it in found["D 45"].exits} == {("J1", "top"), ("F9", "bottom")}


def test_real_ground_is_drawn_as_published_maps_are(shared_data):
    wide, small = (
        read_extract(shared_data / "geo" / name) for name in ("roter-main.geojson", "neudrossenfeld.osm")
    )
    for hex_size, villages in (
        (250, {"Neudrossenfeld"}),
        (400, {"Neudrossenfeld", "Altdrossenfeld", "Muckenreuth"}),
    ):
        scenario = draft_map(wide, request_for(hex_size, (50.015, 11.52))).scenario
        towns = [at for at in scenario.board.hexes() if scenario.terrain_at(at) == "town"]
        assert len(towns) <= 14 and max(map(len, clumps(towns))) <= 6
        assert villages <= {it.text for it in scenario.labels if it.at in towns}
    scenario = draft_map(small, request_for(120, (50.010, 11.504))).scenario
    assert loose_ends(scenario, "river") == loose_ends(scenario, "road") == set()
