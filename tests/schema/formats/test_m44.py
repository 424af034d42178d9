"""Opening .m44 files. Positions are (row, doubled column) as the file has them; labels are ours."""

import json

import pytest

from hexwright.engine.authoring.survey import Survey
from hexwright.engine.checks import validate
from hexwright.schema.base.hexes import Hex, labels
from hexwright.schema.base.problems import FileError, errors_in
from hexwright.schema.catalog.rulebook import rules_for, unit_type_of
from hexwright.schema.formats.m44.importing import import_m44
from hexwright.schema.formats.m44.pieces import by_name, table
from hexwright.schema.model.paths import networks
from hexwright.schema.opening import open_scenario, save_scenario
from support.m44 import busy_m44, hexagon, m44, write_m44

G5 = Hex(4, 12)


@pytest.fixture
def imported(tmp_path):
    return lambda *hexagons, **rest: import_m44(write_m44(tmp_path, m44(*hexagons, **rest)))


def test_player_one_sits_at_the_top_whichever_side_that_is(imported):
    scenario = imported(side_player1="allies", side_player2="Axis", starting="player1", country_player2="de")
    assert [(s.id, s.seat, s.cards, s.medals, s.country) for s in scenario.sides] == [
        ("allies", "top", 4, 2, ""),
        ("axis", "bottom", 5, 1, "DE"),
    ]
    assert scenario.first == "allies"


@pytest.mark.parametrize(("kind", "hexes"), [("STANDARD", 113), ("BRKTHRU", 213), ("overlord", 230)])
def test_boards(imported, kind, hexes):
    scenario = imported(type=kind)
    assert len(list(scenario.board.hexes())) == hexes
    assert scenario.ruleset == {113: "card-battles", 213: "breakthrough", 230: "overlord"}[hexes]
    assert scenario.unenforced == ()


def test_a_tile_replaces_the_beach_and_an_obstacle_sits_on_it(imported):
    scenario = imported(hexagon(4, 0, terrain="road"), hexagon(4, 2, obstacle="wire"), face="BEACH")
    places = [Hex(3, 1), Hex(4, 0), Hex(4, 2), Hex(6, 0), Hex(7, 1)]
    assert [scenario.terrain_at(at) for at in places] == ["open", "open", "beach", "beach", "ocean"]


def test_texts_in_every_language(tmp_path):
    data = m44()
    data["text"] = {"ru": {"name": "Прохоровка\t\t", "rules": "One \r\nTwo", "sdate": "1943"}, "de": []}
    scenario = import_m44(write_m44(tmp_path, data))
    assert (scenario.title, scenario.briefing.special_rules) == ("Прохоровка", "One\nTwo")
    assert list(scenario.text) == ["ru", "de"]
    assert scenario.m44["text"] == {"ru": {"sdate": "1943"}}
    assert scenario.unenforced == ("In words only: “One”", "In words only: “Two”")


SHAPES = {
    "river": ["E W", "NE SW", "NW SE"],
    "curve": ["NE SE", "E NW", "NE W", "NW SW", "W SE", "E SW"],
    "roadFL": ["E W NE", "NE SW NW", "NW SE W", "E W SW", "NE SW SE", "NW SE E"],
    "railFR": ["E W SE", "NE SW E", "NW SE NE", "E W NW", "NE SW W", "NW SE SW"],
    "roadX": ["E W NE SW", "NE SW NW SE", "NW SE E W"],
    "wroadY": ["E NW SW", "NE W SE"],
    "pond": ["W", "SW", "SE", "E", "NE", "NW"],
}


@pytest.mark.parametrize("name", SHAPES)
def test_orientations(imported, name):
    for orientation, sides in enumerate(SHAPES[name], 1):
        scenario = imported(hexagon(*G5, terrain={"name": name, "orientation": orientation}))
        (network,) = networks(scenario.paths).values()
        assert {side.name for side in network[G5]} == set(sides.split())


@pytest.mark.parametrize(
    ("tile", "kind"),
    [
        ("wforest", "forest"),
        ("palmtrees", "forest"),
        ("bled", "town"),
        ("dhill", "hill"),
        ("pbeach", "beach"),
    ],
)
def test_other_fronts_forms_are_the_base_terrain(imported, tile, kind):
    scenario = imported(hexagon(*G5, terrain=tile))
    assert (scenario.terrain_at(G5), scenario.rules, scenario.unenforced) == (kind, {}, ())


@pytest.mark.parametrize(
    ("layers", "infantry", "armor"),
    [
        ({"terrain": "church"}, 2, 1),
        ({"terrain": "wruins"}, 2, 1),
        ({"terrain": "fortress"}, 2, 1),
        ({"terrain": "oasis"}, 2, 2),
        ({"terrain": "dridge"}, 2, 2),
        ({"terrain": "pairfield"}, 3, 3),
        ({"rect_terrain": "casemate"}, 2, 1),
        ({"rect_terrain": {"name": "bunker", "original_owner": "ALLIES"}}, 3, 3),
        ({"obstacle": {"name": "sand", "behavior": "SEAWALL", "original_owner": "AXIS"}}, 2, 2),
        ({"obstacle": {"name": "sand", "behavior": "SEAWALL", "original_owner": "ALLIES"}}, 3, 3),
    ],
)
def test_cover_is_enforced_without_a_warning(imported, layers, infantry, armor):
    scenario = imported(
        hexagon(*G5, unit="infger", **layers), hexagon(4, 10, unit="infus"), hexagon(4, 14, unit="tankus")
    )
    survey = Survey(scenario)
    assert (survey.odds(Hex(4, 10), G5).dice, survey.odds(Hex(4, 14), G5).dice) == (infantry, armor)
    assert scenario.unenforced == ()


@pytest.mark.parametrize(
    ("layers", "dice"),
    [
        ({"terrain": {"name": "river", "behavior": "FORDABLE_STREAM"}}, 3),
        ({"terrain": {"name": "river", "behavior": "FORD"}}, 2),
        ({"terrain": "river", "rect_terrain": "ford"}, 2),
    ],
)
def test_fords_can_be_entered_and_end_the_move(imported, layers, dice):
    wall = [hexagon(4, col, terrain="river") for col in range(0, 25, 2) if col != 12]
    reach = Survey(imported(*wall, hexagon(*G5, **layers), hexagon(5, 11, unit="tankus"))).reach(Hex(5, 11))
    assert reach[G5] is True
    assert min(at.row for at in reach) == 4
    wading = imported(hexagon(*G5, unit="infus", **layers), hexagon(3, 11, unit="infger"))
    assert Survey(wading).odds(G5, Hex(3, 11)).dice == dice


def test_a_bunker_belongs_to_the_unit_in_it_or_else_serves_both(imported):
    scenario = imported(
        hexagon(0, 0, rect_terrain="bunker", unit="infger"), hexagon(*G5, rect_terrain="bunker")
    )
    assert [(one.type, one.side) for one in scenario.obstacles] == [("bunker", "axis"), ("field-bunker", "")]


@pytest.mark.parametrize(
    ("unit", "side", "figures", "move", "move_and_battle"),
    [
        ({"name": "infbrit"}, "allies", 4, 2, 1),
        ({"name": "inf2ger", "badge": "badge4"}, "axis", 4, 2, 2),
        ({"name": "inf2us", "badge": "badge3"}, "allies", 3, 2, 1),
        ({"name": "infru", "nbr_units": "3"}, "allies", 3, 2, 1),
        ({"name": "tank2ger"}, "axis", 4, 3, 3),
        ({"name": "tank2ger", "nbr_units": 1}, "axis", 1, 3, 3),
        ({"name": "tankjp", "behavior": "ARMOR_MOVE_TWO"}, "axis", 3, 2, 2),
        ({"name": "tank2us", "behavior": "ELITE_ARMOR_MOVE_TWO"}, "allies", 4, 2, 2),
        ({"name": "gunus", "badge": "badge35"}, "allies", 2, 2, 1),
    ],
)
def test_units(imported, unit, side, figures, move, move_and_battle):
    scenario = imported(hexagon(*G5, unit=unit))
    (found,) = scenario.units
    kind = unit_type_of(rules_for(scenario), found)
    assert (found.side, found.figures or kind.figures) == (side, figures)
    assert (kind.move, kind.move_and_battle) == (move, move_and_battle)


def test_insignia_tell_corps_apart_and_change_no_rule(imported):
    worn = [("inf2us", "badge1"), ("inf2us", "badge2"), ("infus", "badge9")]
    scenario = imported(*(hexagon(0, 2 * n, unit={"name": a, "badge": b}) for n, (a, b) in enumerate(worn)))
    rules = rules_for(scenario)
    assert len({rules.badges[unit.badge].look for unit in scenario.units}) == 3
    assert [unit_type_of(rules, unit).move_and_battle for unit in scenario.units] == [2, 2, 1]
    assert scenario.unenforced == ()


def test_a_ship_is_a_unit_of_the_player_at_the_bottom(imported):
    scenario = imported(hexagon(8, 0, rect_terrain="pdestroyer"), side_player1="ALLIES", side_player2="AXIS")
    assert [(unit.type, unit.side) for unit in scenario.units] == [("destroyer", "axis")]


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ({"name": "medal4"}, ("G5", "temporary", "allies", 1, 1, "at-once")),
        ({"name": "medal7", "medal": {"permanent": "true"}}, ("G5", "permanent", "axis", 1, 1, "at-once")),
        (
            {"name": "medal0", "group": ["A9", "a8", "M1"], "medal": {"majority": True, "counts_for": "2"}},
            ("G5 A1 A2 M9", "majority", "", 2, 1, "at-once"),
        ),
        (
            {"name": "medal2", "group": ["G5", "H5"], "medal": {"nbr_hex": 2, "turn_start": True}},
            ("G5 H5", "temporary", "axis", 1, 2, "turn-start"),
        ),
        (
            {"name": "tag5", "behavior": "EXIT_MARKER", "side": "AXIS", "group": ["B1"]},
            ("G5 B9", "exit", "axis", 1, 1, "at-once"),
        ),
    ],
)
def test_medals(imported, tag, expected):
    (medal,) = imported(hexagon(*G5, tags=[tag])).medals
    assert (labels(medal.at), medal.kind, medal.side, medal.worth, medal.hold, medal.counted) == expected


def test_sudden_death_counts_rows_from_the_bottom_of_a_deep_board(imported):
    terms = {"side": "AXIS", "number": "2", "group": ["A17", "b16", "C1"]}
    (medal,) = imported(type="BRKTHRU", victory={"condition": [{"group_sudden_death": terms}]}).medals
    assert (medal.kind, medal.side, medal.hold) == ("sudden-death", "axis", 2)
    assert medal.at == (Hex(0, 0), Hex(1, 3), Hex(16, 4))


@pytest.mark.parametrize(("count", "groups"), [(4, [4]), ([1, 2], [1, 2])])
def test_airdrops(imported, count, groups):
    drop = {"side": "ALLIES", "range": 3, "nbr_units": count, "center": "anywhere", "unit": {"name": "infus"}}
    found = imported(options={"airdrop": drop}).reinforcements
    assert [len(group.units) for group in found] == groups
    assert {(group.side, group.arrives, group.scatter) for group in found} == {("allies", "paradrop", 3)}


def test_options_are_applied_or_reported(imported):
    options = {
        "partial_blitz_rules": "AXIS",
        "deck_name": "AIR_POWER_AS_ARTILLERY_BOMBARD_DECK",
        "gung_ho": False,
        "deck_reshuffling": False,
        "moon": 1,
    }
    scenario = imported(hexagon(0, 0, unit="tankger"), hexagon(8, 0, unit="tankus"), options=options)
    rules = rules_for(scenario)
    assert [(use.use, use.settings) for use in scenario.variants] == [
        ("slow-armor", {"who": "axis"}),
        ("no-air-power", {}),
        ("one-deck", {"winner": "axis"}),
    ]
    assert (rules.cards["air-power"].count, rules.cards["artillery-bombard"].count) == (0, 2)
    assert scenario.unenforced == ("Only kept: The option “moon” does nothing.",)


def test_only_an_import_that_needs_the_expansions_uses_them(imported):
    assert imported(hexagon(*G5, terrain="wforest", unit="inf2us")).ruleset == "card-battles"
    for layers in (
        {"terrain": "pjungle"},
        {"unit": "infjp"},
        {"terrain": {"name": "hills", "behavior": "CLIFF"}},
    ):
        scenario = imported(hexagon(*G5, **layers))
        assert (scenario.ruleset, scenario.rules, scenario.unenforced) == ("card-battles-expanded", {}, ())


@pytest.mark.parametrize(
    ("date", "early"),
    [("1942-12-31", "early-"), ("31.12.1942", "early-"), ("1943-01-01", ""), ("0000-00-00", "")],
)
def test_heavy_weapons_go_by_the_year(imported, date, early):
    units = (hexagon(0, col, unit={"name": "infus", "badge": f"badge{n}"}) for col, n in ((0, 37), (2, 41)))
    scenario = imported(*units, date_begin=date)
    assert [unit.badge for unit in scenario.units] == [f"{early}anti-tank", f"{early}mortar"]


def test_each_piece_off_the_board_is_named_with_its_place(imported):
    scenario = imported(
        hexagon(0, 1, terrain="hills", unit="infger"), hexagon(-1, 3, tags=[{"name": "medal1"}])
    )
    (said,) = scenario.unenforced
    assert said.endswith(": “hills” with “infger” at row 0, col 1 and “medal1” at row -1, col 3.")


def test_arrows_that_are_no_exits_are_reported(imported):
    arrows = [hexagon(0, col, tags=[{"name": "tag4"}]) for col in (10, 14)]
    told = "Only kept: The arrows at F1 and H1 let nobody leave the board: the file marks no exit there."
    assert imported(*arrows).unenforced == (told,)
    exit_ = {"name": "tag4", "behavior": "EXIT_MARKER", "side": "ALLIES", "group": ["F9", "H9"]}
    assert imported(*arrows, hexagon(0, 12, tags=[exit_])).unenforced == ()


def test_nothing_unknown_is_dropped_in_silence(tmp_path):
    data = m44(
        hexagon(0, 0, terrain={"name": "volcano", "heat": 9}, unit={"name": "mechger", "badge": "badge99"}),
        hexagon(0, 2, obstacle={"name": "wire", "behavior": "LIVE"}, tags=[{"name": "tag77"}]),
        {**hexagon(0, 4), "smell": "pine"},
        hexagon(30, 0, terrain="woods"),
        labels=[{"row": 1, "col": 25, "text": ["Edge"], "font": "serif"}],
    )
    data["mine"] = {"a": [1]}
    scenario = import_m44(write_m44(tmp_path, data))
    said = " ".join(scenario.unenforced)
    assert all(f"“{name}”" in said for name in ("volcano", "mech", "badge99", "LIVE", "tag77"))
    assert "no hex of the board is neither shown nor played: “woods” at row 30, col 0." in said
    assert (scenario.labels[0].at.label, scenario.m44["labels"][0]["font"]) == ("L2", "serif")
    assert scenario.m44["mine"] == {"a": (1,)}
    assert scenario.m44["tiles"] == ({"name": "volcano", "heat": 9, "hexes": "A1"},)
    assert scenario.m44["hexagons"] == (
        {"row": 0, "col": 4, "smell": "pine"},
        {"row": 30, "col": 0, "terrain": {"name": "woods"}},
    )


def test_every_piece_in_the_table_makes_a_valid_scenario(imported):
    layers = [{"terrain": name} for name in by_name("terrain")]
    layers += [{"obstacle": name} for name in by_name("obstacles")]
    layers += [{"unit": f"{name}ger"} for name in by_name("units")]
    layers += [
        {"unit": {"name": "infus", "badge": name}} for name in (*by_name("badges"), *table("insignia"))
    ]
    places = [(row, col) for row in range(9) for col in range(row % 2, 51, 2)]
    scenario = imported(
        *(hexagon(*at, **one) for at, one in zip(places, layers, strict=False)), type="OVERLORD"
    )
    problems = validate(scenario)
    assert [p.message for p in problems if p.severity == "error" or p.code.startswith("unknown")] == []
    assert "“" not in " ".join(scenario.unenforced)


def loosely(data):
    hexagons = data["board"]["hexagons"]
    hexagons += [{"row": "0", "col": "0", "unit": hexagons[0].pop("unit")}, {"row": 2, "col": 2}]
    hexagons[3]["tags"] = {"4": hexagons[3]["tags"][0]}
    data["board"] |= {"hexagons": {"item": hexagons}, "labels": {"item": data["board"]["labels"][0]}}
    data["board"]["face"] = "country"
    data["game_info"] |= {"cards_player1": "4", "side_player2": "allies"}
    data["packs"] = []
    return data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_loosely_written_file_gives_the_same_scenario(tmp_path, encoding):
    path = tmp_path / "loose.M44"
    path.write_text(json.dumps(loosely(busy_m44()), ensure_ascii=False, indent=1), encoding, newline="\r\n")
    clean = busy_m44()
    clean["board"]["hexagons"].append(hexagon(2, 2))
    assert open_scenario(path).scenario == import_m44(write_m44(tmp_path, clean))


WHOLE = json.dumps(m44(hexagon(0, 0, unit="infus")), indent=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "The file is empty"),
        (WHOLE[: len(WHOLE) // 2], "cut short"),
        (WHOLE[:-1], "cut short"),
        (WHOLE + "}", "more text after the last bracket"),
        (
            f"// From the club\n{WHOLE}",
            "line 1: This is not valid JSON at column 1: JSON cannot hold comments",
        ),
        (f"```json\n{WHOLE}\n```", "the ``` lines came with it from a web page"),
        (WHOLE.replace('"AXIS",', '"AXIS"'), "line 7: This is not valid JSON at column 3: a comma"),
        (WHOLE.replace('"infus"', '"infus",'), "a comma after the last item"),
        ("kind: scenario", "not a .m44 scenario"),
        ("[1, 2]", "it has no “board”"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "nested more than 20 deep"),
        (WHOLE + " " * 1_000_000, "limit of 1 MB"),
        (WHOLE.replace('"row": 0', '"row": "top"'), "“board.hexagons[0].row” must be a whole number"),
        (WHOLE.replace('"row": 0', '"row": 0, "row": 2'), "“row” is given twice"),
        (WHOLE.replace('"name": "infus"', '"nom": "infus"'), "“board.hexagons[0].unit.name” is missing"),
        (WHOLE.replace("COUNTRY", "CUONTRY"), "“board.face” cannot be “CUONTRY”. Did you mean “COUNTRY”?"),
        (WHOLE.replace("ALLIES", "AXIS"), "One must be AXIS and the other ALLIES"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_file_is_refused_with_the_place_and_cause(tmp_path, text, cause):
    path = tmp_path / "broken.m44"
    path.write_text(text)
    with pytest.raises(FileError) as refusal:
        import_m44(path)
    assert str(refusal.value).startswith(str(path))
    assert cause in str(refusal.value)


def reopened(scenario, folder):
    save_scenario(scenario, folder / "saved.yaml")
    return open_scenario(folder / "saved.yaml").scenario


def test_import_save_reopen_gives_the_same_scenario(tmp_path):
    scenario = import_m44(write_m44(tmp_path, busy_m44()))
    assert reopened(scenario, tmp_path) == scenario
    assert errors_in(validate(scenario)) == []
    assert "  - {at: B5, type: bridge, m44: {orientation: 2, instead_of: 6}}\n" in (
        tmp_path / "saved.yaml"
    ).read_text("utf-8")
