"""Every piece of the board game, to and from .m44 files."""

import json

import pytest

from hexwright.engine.authoring.m44 import export_m44
from hexwright.engine.checks import validate
from hexwright.engine.core.referee import set_hand
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.m44.importing import import_m44
from hexwright.schema.formats.m44.pieces import EXPANDED
from hexwright.schema.model.scenario import blank_scenario
from support.battle import ALLIES, AXIS, Battle, position
from support.expansion import EAST, HOME
from support.m44 import by_hex, hexagon, m44, write_m44

CORNERS = (hexagon(0, 0, unit="infger"), hexagon(8, 24, unit="infus"))
RULES = rules_for(blank_scenario(ruleset=EXPANDED))


@pytest.fixture
def imported(tmp_path):
    """The scenario, once it is known to leave nothing out and to be written back as it came."""

    def scenario_with(*hexagons, **info):
        data = m44(*CORNERS, *hexagons, **info)
        scenario = import_m44(write_m44(tmp_path, data))
        content, lost = export_m44(scenario)
        back = json.loads(content)
        assert (scenario.unenforced, lost, by_hex(back)) == ((), (), by_hex(data))
        assert back["game_info"].get("options") == info.get("options")
        return scenario

    return scenario_with


def spread(names):
    """Each on a hex of its own, with none beside it."""
    places = [Hex(row, col) for row in range(2, 8, 2) for col in range(0, 25, 4)]
    return dict(zip(places[: len(names)], names, strict=True))


def test_official_names(imported):
    terrain = {
        "cairfield": "airfield", "ravine": "gully", "cravine": "gully", "wravine": "ravine", "pmcave": "mountain-cave",
        "ppier": "pier", "wcastle": "castle", "dcamp": "tents", "camp": "prison-camp", "phospital": "hospital",
        "wbarracks": "barracks", "ruins": "ruins", "dcemetery": "cemetery", "wriverY": "frozen-river", "proad": "open",
    }  # fmt: skip
    obstacles = {
        "pbridge": "rope-bridge", "brkbridge": "broken-bridge", "wpontoon": "pontoon", "wrailbridge": "rail-bridge",
        "dragonteeth": "dragons-teeth", "abatis": "abatis", "droadblock": "roadblock", "wford": "ford",
    }  # fmt: skip
    scenario = imported(
        *(hexagon(*at, terrain=name) for at, name in spread(terrain).items()),
        *(hexagon(*at, rect_terrain=name) for at, name in spread(obstacles).items()),
        hexagon(1, 1, rect_terrain={"name": "pbunker", "original_owner": "AXIS"}, tags=[{"name": "tag14"}]),
    )
    assert [scenario.terrain_at(at) for at in spread(terrain)] == [*terrain.values()]
    assert [each.type for each in scenario.obstacles] == ["field-bunker", "camouflage", *obstacles.values()]


@pytest.mark.parametrize(("year", "machine_gun"), [("1942", "early-machine-gun"), ("1943", "machine-gun")])
def test_units_badges_and_equipment(imported, year, machine_gun):
    scenario = imported(
        hexagon(2, 0, unit={"name": "infger", "badge": "badge45"}),
        hexagon(2, 4, unit={"name": "tank2ger", "nbr_units": 1, "equipment": "wittmann"}),
        hexagon(2, 8, unit={"name": "inf2ger", "badge": "badge38"}),
        hexagon(4, 0, unit={"name": "inf2us", "equipment": "boat"}),
        hexagon(4, 4, unit={"name": "inf2us", "equipment": "motorized"}),
        hexagon(4, 8, rect_terrain="barge", unit="tankus"),
        hexagon(6, 0, terrain={"name": "rail", "orientation": 1}, rect_terrain="wagon"),
        hexagon(6, 2, terrain={"name": "rail", "orientation": 1}, rect_terrain="loco"),
        date_begin=f"{year}-12-31",
    )
    units = [unit.badge or unit.type for unit in sorted(scenario.units, key=lambda unit: unit.at)[1:-1]]
    assert units == [
        machine_gun,
        "wittmann",
        "elite-italians",
        "special-forces",
        "special-forces",
        "armor",
        "locomotive",
    ]
    assert [each.type for each in scenario.obstacles] == ["boat", "landing-craft", "towed-wagon"]
    assert not validate(scenario)


@pytest.mark.parametrize(
    ("tile", "kind"),
    [
        ({"name": "pheadquarter"}, "tents"),
        ({"name": "dcamp", "original_owner": "AXIS"}, "axis-headquarters"),
        ({"name": "dcamp", "behavior": "HEADQUARTER"}, "headquarters"),
        ({"name": "oasis"}, "oasis"),
        ({"name": "oasis", "behavior": "OASIS_RECOVERY"}, "healing-oasis"),
    ],
)
def test_only_an_owner_or_a_behavior_gives_capture_or_recovery(imported, tile, kind):
    assert imported(hexagon(*HOME, terrain=tile)).terrain_at(Hex(*HOME)) == kind


@pytest.mark.parametrize(
    ("tile", "barred", "enters"),
    [
        ("woods", True, ""),
        ("woods", [2, 3], "infus infger"),
        ("river", ["2"], "infus gunus infger"),
        ("river", False, "infus tankus gunus infger tankger"),
        ("woods", {"AXIS": True}, "infus tankus gunus"),
        ("woods", {"AXIS": [1], "ALLIES": [2, 3]}, "infus tankger"),
        ("woods", {"allies": [2]}, "infus gunus infger tankger"),
    ],
)
def test_is_impassable(imported, tile, barred, enters):
    units = dict(
        zip(Hex(*HOME).neighbours(), ("infus", "tankus", "gunus", "infger", "tankger"), strict=False)
    )
    ground = hexagon(*HOME, terrain={"name": tile, "properties": {"isImpassable": barred}})
    battle = Battle(scenario=imported(ground, *(hexagon(*at, unit=name) for at, name in units.items())))
    assert [name for at, name in units.items() if HOME in battle.reach(at)] == enters.split()


@pytest.mark.parametrize(
    ("name", "turn", "ends"),
    [
        ("bridge", 4, {(6, 10), EAST}),
        ("bridge", 2, {(5, 13), (7, 11)}),
        ("bridge", 1, {(5, 11), (5, 13), (7, 11), (7, 13)}),
        ("railbridge", 2, {(5, 11), (7, 13)}),
    ],
)
def test_a_bridge_section_is_left_by_the_ends_of_its_deck(imported, name, turn, ends):
    section = {"name": name, "orientation": turn, "behavior": "BRIDGE_SECTION"}
    assert {
        *Battle(scenario=imported(hexagon(*HOME, rect_terrain=section, unit="gunus"))).reach(HOME)
    } == ends


@pytest.mark.parametrize("options", [{}, {"options": {"british_commonwealth": True}}])
@pytest.mark.parametrize(
    ("unit", "faces", "rolled"),
    [
        ({"name": "infbrit", "nbr_units": 2}, "infantry", [3, 1]),
        ({"name": "infbrit", "nbr_units": 2}, "infantry flag", [3]),
        ({"name": "infus", "nbr_units": 2}, "infantry", [3]),
        ({"name": "infbrit", "badge": "badge26"}, "", [3]),
    ],
)
def test_case_23_only_british_units_hit_back_with_or_without_the_option(
    imported, options, unit, faces, rolled
):
    units = hexagon(*HOME, unit=unit), hexagon(*EAST, unit="infger")
    battle = Battle(scenario=imported(*units, starting="PLAYER1", country_player2="GB", **options))
    battle.do(set_hand(AXIS, "direct-from-hq")).do(set_hand(ALLIES, "barrage")).play().attack(
        EAST, HOME, faces
    )
    if battle.asking == "allies retreat":
        battle.choose("retreat", (7, 11))
    assert battle.rolled == rolled


def test_a_designers_own_train_wadi_and_long_bridge_are_written():
    units = {(6, 4): "locomotive", (8, 0): "truck", (8, 4): "carrier", (8, 8): "infantry motorized"}
    ground = {(6, 2): "towed-wagon", (6, 6): "river bridge", (2, 2): "wadi", (2, 4): "wadi"}
    paths = {"railway": [(6, col) for col in range(0, 12, 2)], "wadi": [(2, 2), (2, 4)]}
    ground |= {(4, 20): "long-bridge", (3, 21): "long-bridge"}
    assert export_m44(position(units, {(0, 0): "infantry"}, ground, paths=paths, ruleset=EXPANDED)).lost == ()


def test_every_piece_of_a_designers_own_scenario_is_written(tmp_path):
    places = [Hex(row, col) for row in range(9) for col in range(row % 2, 25, 2)]
    worn = [
        (kind.classes or ("infantry",), name) for name, kind in RULES.badges.items() if "early" not in name
    ]
    axis = [f"{classes[0]} {name}" for classes, name in worn if name not in ("star", "wings")]
    ground = [*RULES.terrain.keys() - {"open", "ocean"}, *RULES.obstacles.keys() - {"bunker", "towed-wagon"}]
    ground = dict(zip(reversed(places), sorted(ground), strict=False))
    afloat = {at: "infantry" for at, name in ground.items() if name in ("boat", "landing-craft")}
    scenario = position(afloat, dict(zip(places, axis, strict=False)), ground, ruleset=EXPANDED)
    assert export_m44(scenario).lost == ()
