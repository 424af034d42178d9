"""Importing again keeps the designer's edits on their ground. Moved 400 m east, the grid is two hexes on."""

from dataclasses import replace

import pytest

from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.catalog.sharing import as_shared
from hexwright.schema.edits.board import Margins, flip, resize
from hexwright.schema.edits.edges import draw_edges
from hexwright.schema.edits.routes import cut_paths, draw_path
from hexwright.schema.edits.terrain import paint_each
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.drafting import draft_map
from hexwright.schema.formats.geo.reading import read_extract
from hexwright.schema.formats.geo.reimporting import reimported
from hexwright.schema.formats.geo.request import request_of
from hexwright.schema.formats.sketches import unpacked_sketch
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Label, Medal, Obstacle, Unit, Zone
from hexwright.schema.opening import open_scenario, save_as
from support.commands import answer, run
from support.ground import (
    crossings,
    degrees,
    hexes_along,
    hexes_with,
    import_map,
    pieces_of,
    valley,
    write_geojson,
)

at = Board().parse
EAST = LatLon(*degrees((400, 0))[::-1])


@pytest.fixture
def plain(tmp_path):
    import_map(write_geojson(tmp_path, valley()))
    return open_scenario(tmp_path / "made.yaml").scenario


@pytest.fixture
def edited(plain):
    rules = rules_for(plain)
    scenario = paint_each(plain, rules, {at("E8"): "hill", at("D2"): None, at("A7"): "forest"})
    scenario = draw_path(scenario, rules, "road", [at("G7"), at("H7"), at("I7"), at("J7")])
    return replace(
        draw_edges(scenario, "wall", [frozenset((at("F2"), at("G2")))]),
        units=tuple(Unit(at=at(label), side="allies", type="infantry") for label in ("H5", "K7", "L7", "A9")),
        obstacles=(*scenario.obstacles, Obstacle(at=at("K7"), type="sandbags")),
        medals=(Medal(at=(at("H5"),), name="the bridge"),),
        labels=(Label(at=at("K7"), text="Pont"), Label(at=at("E8"), text="Hill 112")),
        zones=(Zone(id="way-in", kind="entry", hexes=(at("A3"),)),),
    )


@pytest.fixture
def again(tmp_path):
    def again(scenario, **where):
        request = request_of(scenario).placed(**where)
        return reimported(scenario, draft_map(read_extract(tmp_path / "ground.geojson"), request).scenario)

    return again


def places(things):
    return [thing.at.label for thing in things]


def test_the_same_import_changes_nothing(edited, again):
    scenario, lost = again(edited)
    assert not lost and hexes_along(scenario, "road") == hexes_along(edited, "road")
    assert replace(scenario, paths=(), map=edited.map, source=edited.source) == replace(edited, paths=())
    assert list(map(scenario.terrain_at, Board().hexes())) == list(map(edited.terrain_at, Board().hexes()))


def test_edits_keep_their_ground_when_the_grid_moves_and_moves_back(edited, again, tmp_path):
    save_as(edited, path := tmp_path / "made.yaml")
    said = answer("import-map", "--into", path, "--center", EAST, "-o", path)
    scenario = open_scenario(path).scenario
    assert places(scenario.units) == ["F5", "I7", "J7"] and scenario.medals[0].at == (at("F5"),)
    assert crossings(scenario) == {"F5": "bridge", "I7": "sandbags"}
    assert {it.text: it.at.label for it in scenario.labels} == {"Pont": "I7", "Hill 112": "C8"}
    assert hexes_with(scenario, "hill") == {"C8"} and scenario.terrain_at(at("B2")) == "open"
    assert {"F7", "G7", "H7"} <= hexes_along(scenario, "road") and pieces_of(scenario, "road") == 1
    assert [set(edge.between) for edge in scenario.edges] == [{at("D2"), at("E2")}]
    assert scenario.zones[0].hexes == (at("A3"),)
    assert said["lost"] == ["1 hex of forest: A7", "1 unit: Allied infantry at A9"]
    back = again(scenario, centre=LatLon(edited.site.latitude, edited.site.longitude)).scenario
    assert places(back.units) == ["H5", "K7", "L7"] and hexes_with(back, "hill") == {"E8"}


@pytest.mark.parametrize("where", [{"hex_size": 450}, {"turn": 40}, {"hex_size": 170}])
def test_no_unit_lands_in_a_river_or_on_another_and_the_medal_keeps_its_bridge(edited, again, where):
    scenario = again(edited, **where).scenario
    [bridge] = [label for label, kind in crossings(scenario).items() if kind == "bridge"]
    units = places(scenario.units)
    assert len(set(units)) == len(units) >= 3 and set(units) & hexes_with(scenario, "river") == {bridge}
    assert scenario.medals[0].at == (at(bridge),) and crossings(scenario)[units[1]] == "sandbags"


def test_what_was_taken_away_stays_away(plain, again):
    bare = replace(cut_paths(plain, rules_for(plain), [at("F9"), at("F8")], "road"), obstacles=(), labels=())
    scenario, lost = again(bare, centre=EAST)
    assert not (lost or scenario.obstacles or scenario.labels)
    assert hexes_along(scenario, "road") == {"E7", "E6", "F5", "F4", "G3", "G2", "H1"}


def test_a_board_that_was_flipped_and_grown_gets_the_new_ground(edited, again):
    scenario, lost = again(flip(resize(edited, Margins(left=2)).scenario).scenario)
    assert not lost and len(hexes_with(scenario, "river")) == 15 and hexes_with(scenario, "hill") == {"H8"}


def test_settings_and_the_data_are_remembered_from_another_folder(tmp_path):
    import_map(write_geojson(tmp_path, valley()), "--without", "rivers", "--year", 1944)
    (tmp_path / "far").mkdir()
    save_as(open_scenario(tmp_path / "made.yaml").scenario, path := tmp_path / "far" / "b.yaml")
    run("import-map", "--into", path, "--woods", 0, "-o", path)
    scenario = open_scenario(path).scenario
    assert not hexes_with(scenario, "river") and not hexes_with(scenario, "forest")
    assert (scenario.source.file, scenario.source.year) == ("../ground.geojson", 1944)


def test_a_source_is_private_and_never_names_a_file_when_shared(plain):
    assert as_shared(plain).source is None
    source = as_shared(plain, tracing=True).source
    assert not source.file and "Pont-l'Évêque" in [name.text for name in unpacked_sketch(source.sketch).names]


def test_with_no_record_of_the_import_pieces_are_kept_and_the_rest_is_named(edited, again, tmp_path):
    scenario, lost = again(replace(edited, source=replace(edited.source, imported="damaged")))
    assert scenario.units == edited.units and "changes to terrain" in lost[0]
    assert (
        "not made from real ground"
        in run("import-map", "--into", "sword-beach", "-o", tmp_path / "x.yaml", status=1).output
    )
