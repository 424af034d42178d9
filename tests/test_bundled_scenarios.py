"""The bundled battles have the forces, terrain, hands and targets of the battles that they portray."""

from collections import Counter
from pathlib import Path

import pytest

from hexwright.schema.catalog import library
from hexwright.schema.model.paths import networks
from hexwright.schema.opening import open_scenario


@pytest.fixture(scope="module")
def pegasus():
    return open_scenario("pegasus-bridge").scenario


@pytest.fixture(scope="module")
def sword():
    return open_scenario("sword-beach").scenario


def hexes_of(scenario, terrain):
    return {place for place in scenario.board.hexes() if scenario.terrain_at(place) == terrain}


def obstacles(scenario, kind):
    return {obstacle.at for obstacle in scenario.obstacles if obstacle.type == kind}


def forces(scenario, side, where=lambda place: True):
    return Counter(unit.type for unit in scenario.units if unit.side == side and where(unit.at))


def terms(scenario):
    return {side.id: (side.cards, side.draws, side.medals) for side in scenario.sides}


def objectives(scenario):
    return sorted((medal.at, medal.kind, medal.side, medal.worth) for medal in scenario.medals)


def test_pegasus_forces_hands_and_targets(pegasus):
    assert forces(pegasus, "allies") == {"infantry": 9}
    assert forces(pegasus, "axis") == {"infantry": 6}
    assert not any(unit.badge or unit.figures for unit in pegasus.units)
    assert terms(pegasus) == {"allies": (6, (), 4), "axis": (2, (2, 2), 4)}
    assert pegasus.first == "allies"


def test_pegasus_terrain(pegasus):
    assert (str(pegasus.board.size), pegasus.board.face) == ("standard", "countryside")
    assert len(hexes_of(pegasus, "forest")) == 9
    assert len(hexes_of(pegasus, "town")) == 4
    assert Counter(obstacle.type for obstacle in pegasus.obstacles) == {"bridge": 2, "wire": 4, "sandbag": 1}
    pond = hexes_of(pegasus, "river") - networks(pegasus.paths)["river"].keys()
    assert len(pond) == 4
    assert pegasus.board.parse("G5") in pond


def test_pegasus_lies_between_two_bridged_rivers(pegasus):
    canal, orne = (set(path.route[1:-1]) for path in pegasus.paths if path.type == "river")
    assert canal | orne <= hexes_of(pegasus, "river")
    (canal_bridge,), (orne_bridge,) = (obstacles(pegasus, "bridge") & river for river in (canal, orne))
    west, east = ({place.row: place.col for place in river} for river in (canal, orne))
    assert all(west[u.at.row] < u.at.col < east[u.at.row] for u in pegasus.units if u.side == "allies")
    assert all(town.col < west[town.row] for town in hexes_of(pegasus, "town"))
    guards = obstacles(pegasus, "wire") | obstacles(pegasus, "sandbag")
    assert max(place.distance(canal_bridge) for place in guards) <= 2
    assert objectives(pegasus) == [((at,), "temporary", "allies", 1) for at in (canal_bridge, orne_bridge)]


def test_sword_hands_and_targets(sword):
    assert terms(sword) == {"allies": (5, (), 5), "axis": (4, (), 5)}
    assert sword.first == "allies"
    assert objectives(sword) == [((at,), "temporary", "allies", 1) for at in sorted(hexes_of(sword, "town"))]


def test_sword_terrain(sword):
    assert (str(sword.board.size), sword.board.face) == ("standard", "beach")
    assert len(hexes_of(sword, "forest")) == 4
    assert len(hexes_of(sword, "town")) == 3
    assert len(obstacles(sword, "bunker")) == 3
    assert max(place.row for place in hexes_of(sword, "forest") | hexes_of(sword, "town")) < 4
    assert obstacles(sword, "wire") & hexes_of(sword, "beach")
    assert obstacles(sword, "hedgehog") & hexes_of(sword, "beach")


def test_sword_allies_land_in_two_waves(sword):
    assert forces(sword, "allies", hexes_of(sword, "ocean").__contains__).total() == 12
    assert forces(sword, "allies").total() == 12
    assert forces(sword, "allies", lambda place: place.row == 7) == {"armor": 3, "infantry": 4}
    assert forces(sword, "allies", lambda place: place.row == 8) == {"infantry": 5}
    badged = [(unit.side, unit.at.row, unit.badge) for unit in sword.units if unit.badge]
    assert badged == [("allies", 8, "special-forces")] * 3


def test_sword_defenders(sword):
    assert forces(sword, "axis") == {"infantry": 6, "artillery": 1, "armor": 1}
    assert forces(sword, "axis", obstacles(sword, "bunker").__contains__) == {"infantry": 2, "artillery": 1}
    assert forces(sword, "axis", hexes_of(sword, "town").__contains__) == {"infantry": 2}
    (tanks,) = (unit.at for unit in sword.units if (unit.side, unit.type) == ("axis", "armor"))
    assert tanks.label in ("A1", "M1")
    assert {"forest", "town"} <= {sword.terrain_at(p) for p in sword.board.hexes() if p.distance(tanks) <= 2}


@pytest.mark.parametrize("name", library.bundled_files("scenario"))
def test_each_has_a_whole_briefing_and_is_in_the_manual(name):
    scenario = open_scenario(name).scenario
    for words in scenario.text.values():
        assert all((words.title, words.background, words.setup, words.special_rules, words.victory))
    manual = (Path(__file__).parents[1] / "docs" / "scenarios.md").read_text("utf-8")
    assert manual.count(f"| `{name}` |") == 2
