"""Writing .m44 files. Positions are (row, doubled column), as the file has them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from hexwright.engine.authoring.m44 import export_m44
from hexwright.engine.checks import validate
from hexwright.schema.base.data import freeze, merged
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import HexwrightError, errors_in
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.board import Margins, flip, resize, swap_sides
from hexwright.schema.edits.terrain import paint
from hexwright.schema.edits.variants import set_parameter, switch_on
from hexwright.schema.formats.m44.importing import import_m44
from hexwright.schema.formats.m44.pieces import by_name, table
from hexwright.schema.formats.m44.rereading import with_fuller_rules
from hexwright.schema.model.board import Board, Size
from hexwright.schema.model.paths import networks
from hexwright.schema.model.scenario import About, Briefing, Side, blank_scenario
from hexwright.schema.model.variants import VariantUse
from hexwright.schema.opening import open_scenario, save_scenario
from support.battle import position
from support.boards import random_scenario
from support.m44 import busy_m44, by_hex, hexagon, m44, write_m44

G5 = (4, 12)


@pytest.fixture
def imported(tmp_path):
    return lambda data: import_m44(write_m44(tmp_path, data))


def written(scenario):
    return json.loads(export_m44(scenario).content)


def unusual_m44():
    data = busy_m44()
    data["board"]["hexagons"] += [
        hexagon(
            1,
            1,
            terrain={"name": "volcano", "heat": 9},
            unit={"name": "mechger", "badge": "badge99", "mood": 1},
        ),
        hexagon(
            1, 3, terrain={"name": "wforest", "orientation": 4}, obstacle={"name": "wire", "behavior": "LIVE"}
        ),
        hexagon(
            1,
            5,
            terrain={"name": "lakeB", "orientation": 2},
            tags=[{"name": "tag77"}, {"name": "medal7", "x": 1}],
        ),
        hexagon(1, 7, rect_terrain={"name": "ufo", "orientation": 3}, obstacle={"name": "fence"}),
        {**hexagon(1, 9), "smell": "pine"},
        hexagon(30, 0, terrain="woods"),
    ]
    data["board"]["labels"] += [{"row": 5, "col": 25, "text": ["Edge "], "font": "serif"}]
    data["board"] |= {
        "groups": [{"group_id": "a", "hexes": [{"row": 0, "col": 0}], "tint": 3}],
        "frame": "oak",
    }
    data["game_info"] |= {"type": "HISTORICAL", "weather": {"rain": [1, 2]}}
    data["text"] = {
        "en": {"name": "Mühle", "historical": "", "sdate": "1944"},
        "ru": {"name": "Мельница", "historical": "Да"},
    }
    return data | {"packs": {"terrain": 1}, "mine": [True], "tiles": "theirs", "options": {"moon": 1}}


def test_import_then_export_gives_the_file_back(imported, tmp_path):
    data = unusual_m44()
    save_scenario(imported(data), tmp_path / "saved.yaml")
    content, lost = export_m44(open_scenario(tmp_path / "saved.yaml").scenario)
    again = json.loads(content)
    assert (by_hex(again), lost) == (by_hex(data), ())
    assert again | {"board": again["board"] | {"hexagons": 0}} == data | {
        "board": data["board"] | {"hexagons": 0}
    }
    assert content.decode().startswith('{\n\t"meta_data": {\n\t\t"scenario_id"')
    assert list(again)[:5] == ["meta_data", "game_info", "board", "packs", "text"]


def test_every_name_comes_back_in_every_orientation(imported):
    names = [
        *by_name("terrain"),
        *(n for s in table("courses").values() for names in s.values() for n in names),
    ]
    places = [(row, col) for row in range(9) for col in range(row % 2, 51, 2)]
    for turn in (0, 2, 6):
        turned = {"orientation": turn} if turn else {}
        layers = [{"terrain": {"name": name, **turned}} for name in names]
        layers += [{"rect_terrain": {"name": name, **turned}} for name in by_name("obstacles")]
        layers += [
            {"unit": {"name": "inf2jp", "badge": name}} for name in (*by_name("badges"), *table("insignia"))
        ]
        data = m44(*(hexagon(*at, **one) for at, one in zip(places, layers, strict=False)), type="OVERLORD")
        assert by_hex(written(imported(data))) == by_hex(data)


def test_edits_show_up(imported):
    scenario = imported(unusual_m44())
    scenario = paint(scenario, rules_for(scenario), [Hex(1, 3), Hex(7, 7)], "jungle")
    moved = {"A1": {"at": Hex(2, 2), "figures": 2}, "D9": {"badge": "engineers"}, "C9": {"side": "axis"}}
    scenario = replace(
        scenario,
        units=tuple(replace(unit, **moved.get(unit.at.label, {})) for unit in scenario.units),
        obstacles=tuple(
            replace(each, side="allies") if each.type == "minefield" else each
            for each in scenario.obstacles
            if each.type != "bunker"
        ),
        medals=tuple(
            replace(m, worth=3) if m.kind == "permanent" else m
            for m in scenario.medals
            if m.kind != "sudden-death"
        ),
        sides=(replace(scenario.sides[0], cards=6), scenario.sides[1]),
        text=freeze({"en": Briefing(title="Anew")}),
        variants=(),
        reinforcements=(),
    )
    scenario = set_parameter(switch_on(scenario, "commissar"), "commissar", "who", "second")
    data, lost = written(scenario), export_m44(scenario).lost
    hexes, game = by_hex(data), data["game_info"]
    assert hexes[1, 3]["terrain"] == hexes[7, 7]["terrain"] == {"name": "pjungle"}
    assert hexes[0, 0] == {"terrain": {"name": "church"}}
    assert hexes[2, 2] == {"unit": {"name": "inf2ger", "badge": "badge4", "nbr_units": "2"}}
    assert hexes[8, 6]["unit"] == {"name": "infus", "badge": "badge12"}
    assert hexes[8, 4] == {
        "obstacle": {"name": "sand", "orientation": 1},
        "unit": {"name": "tankger", "nbr_units": "2"},
    }
    assert "rect_terrain" not in hexes[0, 4]
    assert hexes[5, 9]["tags"] == [{"name": "tag3", "behavior": "MINE_FIELD", "side": "ALLIES"}]
    assert hexes[4, 2]["tags"] == [
        {"name": "medal1", "group": ["C5"], "medal": {"permanent": True, "counts_for": 3}}
    ]
    assert game["options"] == {"russian_commissar_rule": "AXIS"}
    assert (game["cards_player2"], "victory" in game, data["text"]["en"]["name"], lost) == (
        6,
        False,
        "Anew",
        (),
    )


RIVER = m44(
    hexagon(4, 10, terrain={"name": "wriverFL", "orientation": 1, "ice": "thin"}),
    hexagon(
        *G5, terrain={"name": "curve", "orientation": 3}, rect_terrain={"name": "bridge", "orientation": 3}
    ),
    hexagon(
        3, 13, terrain={"name": "river", "orientation": 2}, rect_terrain={"name": "bridge", "orientation": 5}
    ),
    hexagon(
        2,
        2,
        terrain={"name": "pairfield", "orientation": 2},
        obstacle={"name": "sand", "orientation": 1},
        unit="infger",
    ),
)


def shapes(data):
    return {
        at: [(tile["name"], tile.get("orientation")) for tile in layers.values()]
        for at, layers in by_hex(data).items()
    }


def test_orientations_follow_a_flip(imported):
    assert shapes(written(flip(imported(RIVER)).scenario)) == {
        (4, 14): [("wriverFR", 4)],  # E W NW
        G5: [("curve", 2), ("bridge", 5)],  # E NW
        (3, 11): [("river", 3), ("bridge", 3)],
        (2, 22): [("pairfield", 3), ("sand", 1), ("infger", None)],
    }
    data = written(flip(imported(RIVER), top_to_bottom=True).scenario)
    assert shapes(data) == {
        (4, 10): [("wriverFR", 1)],  # E W SE
        G5: [("curve", 5), ("bridge", 5)],  # W SE
        (5, 13): [("river", 3), ("bridge", 3)],
        (6, 2): [("pairfield", 3), ("sand", 2), ("infger", None)],
    }
    assert (by_hex(data)[4, 10]["terrain"]["ice"], data["game_info"]["side_player1"]) == ("thin", "ALLIES")


@pytest.mark.parametrize(
    ("margins", "rows", "kind"), [(Margins(top=8), 8, "BRKTHRU"), (Margins(top=1), 2, "BRKTHRU")]
)
def test_tiles_move_with_a_resized_board(imported, margins, rows, kind):
    data = written(resize(imported(RIVER), margins).scenario)
    assert by_hex(data) == {(row + rows, col): layers for (row, col), layers in by_hex(RIVER).items()}
    assert data["board"]["type"] == kind


def test_swapped_sides_change_nation(imported):
    assert by_hex(written(swap_sides(imported(RIVER))))[2, 2]["unit"] == {"name": "infus"}


def test_a_drawn_map_gets_tiles_that_join_up_and_suit_its_face():
    river, road = [(2, 12), (3, 13), G5, (5, 11)], [(4, 8), (4, 10), G5, (4, 14), (5, 15)]
    ground = dict.fromkeys(river, "river") | {G5: "river bridge", (0, 0): "forest", (4, 8): "hill"}
    scenario = position(
        {(8, 0): "armor elite-armor"},
        ground=ground,
        paths={"river": river, "road": road},
        board={"face": "winter"},
    )
    assert shapes(written(scenario)) == {
        (0, 0): [("wforest", None)],
        (2, 12): [("pond", 3)],
        (3, 13): [("curve", 4)],
        (4, 8): [("hillroad", 1)],
        (4, 10): [("wroad", 1)],
        G5: [("river", 2), ("wbridge", 4)],
        (4, 14): [("wroadcurve", 5)],
        (5, 11): [("pond", 5)],
        (5, 15): [("wroad", 3)],
        (8, 0): [("tank2us", None)],
    }
    assert export_m44(scenario).lost == ()


def test_what_the_format_cannot_hold_is_listed():
    scenario = position(
        {(8, 0): "scouts"},
        {(0, 0): "infantry"},
        {(2, 2): "orchard", (2, 4): "void", (3, 3): "wire sandbag", (6, 6): "town"},
        paths={"road": [(6, 4), (6, 6)]},
        edges={((5, 5), (5, 7)): "wall"},
        draws=(2,),
        variants=["weather"],
        rules={
            "terrain": {"orchard": {"extends": "forest"}, "town": {"stops": False}},
            "units": {"scouts": {"extends": "armor"}},
        },
        reinforcements=[{"id": "relief", "side": "axis", "units": ["armor"]}],
        zones=[{"id": "lz", "kind": "drop", "hexes": "A1"}],
    )
    assert export_m44(scenario).lost == (
        "Orchard terrain becomes forest (B3).",
        "Hexes that are off the board become open (C3).",
        "The road is broken where no tile has both it and the terrain (D7).",
        "The wall between hexes is left out (C6).",
        "Sandbag is left out (B4).",
        "Scouts becomes armor (A9).",
        "The variant “Changing weather”.",
        "The scenario's own rules for: town.",
        "The reinforcements “relief”.",
        "Zones: lz.",
        "The growing hand of: Allies.",
        "What the players need of these is written into the briefing’s special rules.",
    )


def again(scenario, folder):
    (folder / "again.m44").write_bytes(export_m44(scenario).content)
    return import_m44(folder / "again.m44")


def test_what_the_format_cannot_hold_is_told_once_and_read_back(tmp_path):
    relief = {"id": "relief", "name": "Relief", "side": "axis", "turn": 3, "zone": "road"}
    scenario = position(
        {(8, 0): "infantry"},
        {(0, 0): "infantry"},
        {(2, 2): "orchard"},
        variants=[{"use": "weather", "with": {"every": 3}}, {"use": "night", "with": {"dice": 3}}],
        rules={"terrain": {"orchard": {"extends": "forest", "stops": False}}},
        reinforcements=[
            relief | {"units": ["armor", "armor", {"type": "infantry", "badge": "special-forces"}]}
        ],
        zones=[{"id": "road", "name": "Road", "kind": "entry", "hexes": "A1 B1"}],
    )
    told = written(scenario)["text"]["en"]["rules"]
    assert "Zone “Road” (entry): A9, B9." in told
    assert (
        "(Axis): 2 × Armor; 1 × Infantry with the Special forces badge. They arrive on turn 3, at “Road”."
        in told
    )
    assert "House rule “Orchard”: It is at B7." in told
    back = again(again(scenario, tmp_path), tmp_path)
    assert written(back)["text"]["en"]["rules"] == told
    assert (back.reinforcements, back.zones) == (scenario.reinforcements, scenario.zones)
    assert set(back.variants) == set(scenario.variants)
    assert ["Orchard" in line for line in back.unenforced] == [True]
    later = replace(back, reinforcements=(replace(back.reinforcements[0], turn=5),), variants=())
    told = written(later)["text"]["en"]["rules"]
    assert (told.count("They arrive"), "turn 5" in told, "Variant" in told) == (1, True, False)


@pytest.mark.parametrize(
    ("rules", "tile"),
    [
        (
            {"extends": "river", "look": "frozen-river", "impassable": False},
            {"name": "wriver", "orientation": 1},
        ),
        ({"extends": "hill", "impassable": True}, {"name": "hills", "behavior": "IMPASSABLE_HILL"}),
        ({"look": "marsh"}, {"name": "marshes"}),
    ],
)
def test_a_type_of_the_scenario_gets_the_tile_that_looks_and_plays_like_it(rules, tile):
    scenario = position({}, ground={G5: "own"}, rules={"terrain": {"own": rules}})
    assert by_hex(written(scenario))[G5]["terrain"] == tile


@pytest.mark.parametrize(
    ("date", "days"),
    [
        ("6 June 1944", ["1944-06-06"]),
        ("June 6th, 1944", ["1944-06-06"]),
        ("17–25 Sept. 1944", ["1944-09-17", "1944-09-25"]),
        ("16 December – 25 January 1945", ["1944-12-16", "1945-01-25"]),
        ("05.01.1940", ["1940-01-05"]),
        ("12/16/1944", ["1944-12-16"]),
        ("Spring 1942", ["1942-01-01"]),
    ],
)
def test_the_date_and_sources_are_written(date, days, tmp_path):
    text = freeze({"en": Briefing(title="Dated", notes="Hard for the Axis.")})
    scenario = replace(blank_scenario(), text=text, about=About(date=date, sources="A war diary."))
    game, back = written(scenario)["game_info"], again(scenario, tmp_path)
    assert ([game[key] for key in ("date_begin", "date_end") if key in game], game["type"]) == (
        days,
        "HISTORICAL",
    )
    assert (back.about.sources, back.briefing.notes) == ("A war diary.", "Hard for the Axis.")
    assert bool(export_m44(scenario).lost) == date.startswith("Spring")


@pytest.mark.parametrize(
    ("options", "variants"),
    [
        (
            {"night_visibility_rules": True, "night_visibility_team_turn": "AXIS"},
            {"night": {"roller": "axis"}},
        ),
        ({"night_visibility_reverse_rule": True}, {"nightfall": {"roller": "allies"}}),
        ({"air_strikes_rules": "AXIS"}, {"air-strikes": {"who": "axis"}}),
        ({"italy_high_command": True}, {"italian-command": {"who": "axis"}}),
    ],
)
def test_options_and_variants_go_both_ways(imported, options, variants):
    scenario = imported(m44(options=options))
    assert {use.id: use.settings for use in scenario.variants} == variants
    assert written(replace(scenario, m44=freeze({})))["game_info"]["options"] == options


def test_an_owned_field_bunker_keeps_its_name_and_a_plane_stays_out_of_play(imported):
    data = m44(hexagon(*G5, rect_terrain={"name": "pbunker", "original_owner": "AXIS"}, unit="plnus"))
    scenario = imported(data)
    assert by_hex(written(scenario)) == by_hex(data)
    assert (scenario.units, "Aircraft stay out of play" in scenario.unenforced[-1]) == ((), True)


FIRST_EDITION = Path(__file__).parent / "first_edition"


def test_an_import_that_the_first_release_saved_takes_the_fuller_rules():
    """`sampler.yaml` is what 1.0.0 made of `sampler.m44`."""
    old, new = (open_scenario(FIRST_EDITION / f"sampler.{end}").scenario for end in ("yaml", "m44"))
    fuller, data = with_fuller_rules(old), json.loads((FIRST_EDITION / "sampler.m44").read_bytes())
    for part in ("ruleset", "rules", "sides", "about", "text"):
        assert getattr(fuller, part) == getattr(new, part), part
    for part in ("variants", "units", "obstacles", "medals", "zones", "unenforced"):
        assert set(getattr(fuller, part)) == set(getattr(new, part)), part
    assert list(map(fuller.terrain_at, new.board.hexes())) == list(map(new.terrain_at, new.board.hexes()))
    out = written(old)
    assert (by_hex(out), out["game_info"], out["text"]) == (by_hex(data), data["game_info"], data["text"])
    assert with_fuller_rules(fuller) is fuller


def test_the_fuller_rules_keep_the_edits_of_the_designer():
    old = open_scenario(FIRST_EDITION / "sampler.yaml").scenario
    old = replace(
        old, rules=freeze(merged(old.rules, {"terrain": {"knoll": {"extends": "hill", "stops": True}}}))
    )
    old = paint(paint(old, rules_for(old), [Hex(16, 0)], "knoll"), rules_for(old), [Hex(0, 0)], "forest")
    old = replace(
        old,
        units=tuple(replace(unit, name="The Old Guard", figures=2) for unit in old.units),
        variants=(*(use for use in old.variants if use.id != "one-deck"), VariantUse(use="weather")),
    )
    fuller = with_fuller_rules(old)
    assert (fuller.terrain_at(Hex(16, 0)), fuller.terrain_at(Hex(0, 0))) == ("knoll", "forest")
    assert {(unit.name, unit.figures) for unit in fuller.units} == {("The Old Guard", 2)}
    assert {"weather", "one-deck", "commissar"} & {use.id for use in fuller.variants} == {
        "weather",
        "commissar",
    }


def test_another_board_and_other_sides_are_fitted():
    sides = (Side(id="red", seat="top"), Side(id="blue"))
    scenario = replace(blank_scenario(Board(size=Size(20, 5))), sides=sides, first="red")
    data, lost = written(scenario), " ".join(export_m44(scenario).lost)
    assert (data["board"]["type"], data["game_info"]["side_player1"], data["game_info"]["starting"]) == (
        "OVERLORD",
        "AXIS",
        "PLAYER1",
    )
    assert "Red, which becomes the Axis" in lost
    assert "The 20x5 board" in lost


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sides": ()}, "needs two sides"),
        ({"m44": freeze({"tiles": [{"hexes": "A1"}]})}, "cannot be written back"),
    ],
)
def test_what_cannot_be_written_is_refused_with_the_cause(change, cause):
    with pytest.raises(HexwrightError, match=cause):
        export_m44(replace(blank_scenario(), **change))


@pytest.mark.parametrize("seed", range(12))
def test_any_scenario_gives_a_file_that_opens(seed, tmp_path):
    (tmp_path / "out.m44").write_bytes(export_m44(random_scenario(seed)).content)
    assert {side.id for side in import_m44(tmp_path / "out.m44").sides} == {"allies", "axis"}


def test_every_real_file_imports_whole_and_survives_the_round_trip(shared_data, tmp_path):
    files = sorted(shared_data.glob("m44*/*.m44"))
    assert len(files) == 62
    for number, path in enumerate(files):
        scenario, text = import_m44(path), path.read_text("utf-8")
        vessels = sum(text.count(f'"{name}"') for name in ("pdestroyer", "loco"))
        assert len(scenario.units) == text.count('"unit"') - text.count('"airdrop"') + vessels, path.name
        errors = [problem.code for problem in errors_in(validate(scenario))]
        assert errors == (["no-units"] if path.stem == "no-english-text" else []), path.name
        content, lost = export_m44(scenario)
        assert (by_hex(json.loads(content)), lost) == (by_hex(json.loads(text)), ()), path.name
        if number % 12 == 0:
            save_scenario(scenario, tmp_path / "saved.yaml")
            assert open_scenario(tmp_path / "saved.yaml").scenario == scenario, path.name
            mirrored = flip(scenario).scenario
            (tmp_path / "out.m44").write_bytes(export_m44(mirrored).content)
            assert networks(import_m44(tmp_path / "out.m44").paths) == networks(mirrored.paths), path.name
