"""Orders of battle."""

import csv
import io
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.forces.cells import sheet_in
from hexwright.schema.formats.forces.matching import Types
from hexwright.schema.formats.forces.rows import ArrivalCell, RowError, coming_of, strength_of, table_of
from hexwright.schema.formats.mapping import mapping_for
from hexwright.schema.model.scenario import blank_scenario
from hexwright.schema.opening import open_scenario
from support.commands import answer, run
from support.ground import degrees, import_map, valley, write_geojson

ROWS = [
    ["side", "formation", "type", "strength", "hex", "arrival"],
    ["Allies", "Régiment de la Chaudière", "infantry", "140", "C8", ""],
    ["Allies", "B Squadron", "Shermans", "44", "", "turn 3"],
    ["German", "Grenadier-Regiment Müller", "Infantry", "1200", "", ""],
    ["German", "Batterie", "guns", "4", "g2", ""],
]


def text(rows=ROWS, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue()


@pytest.fixture
def imported(tmp_path):
    run("new", tmp_path / "blank.yaml")

    def import_(table, *options, status=0, onto=tmp_path / "blank.yaml"):
        out = tmp_path / "out.yaml"
        out.unlink(missing_ok=True)
        (tmp_path / "forces.csv").write_bytes(table if isinstance(table, bytes) else table.encode())
        said = run("import-forces", tmp_path / "forces.csv", onto, "-o", out, *options, status=status).output
        assert out.exists() == (status == 0)
        return said if status else open_scenario(out).scenario

    return import_


def placed(scenario):
    return {unit.at.label: (unit.side, unit.type) for unit in scenario.units}


def groups(scenario):
    return {
        (it.side, it.arrives, it.turn): Counter(u.type for u in it.units) for it in scenario.reinforcements
    }


def test_units_go_to_the_map_a_deployment_zone_or_a_group(imported, tmp_path):
    scenario = imported(text())
    assert placed(scenario) == {"C8": ("allies", "infantry"), "G2": ("axis", "artillery")}
    assert scenario.units[0].name == "Régiment de la Chaudière"
    assert groups(scenario) == {("allies", "turn", 3): {"armor": 3}, ("axis", "deploy", 1): {"infantry": 8}}
    (zone,) = scenario.zones
    assert (zone.kind, zone.side, {at.row for at in zone.hexes}) == ("deployment", "axis", {0, 1})
    assert answer("validate", tmp_path / "out.yaml")["files"][0]["problems"] == []


def workbook(*sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on the sources"])
    for title, rows in sheets:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(buffer)
    return buffer.getvalue()


FORMS = {
    "semicolons and decimal commas": "sep=;\n" + text(delimiter=";").replace("1200", "1.200,0"),
    "tabs in UTF-16": text(delimiter="\t").encode("utf-16"),
    "a byte-order mark": text().encode("utf-8-sig"),
    "Windows bytes": text().encode("cp1252"),
    "wide and unseen letters": text()
    .replace("C8", "\uff23\uff18\u200b")
    .replace("Batterie", "\x1b[1mBatterie"),
    "old Mac lines": text().replace("\r\n", "\r"),
    "a title and empty rows": text(
        [["Order of battle, 7 June"], [], ROWS[0], [""] * 6, *ROWS[1:], [], ["Total", "", "", "1388"]]
    ),
    "other headings": text(
        [[" NATION ", "Unit", "Unit_Type", "Strength (approx.)", "Hex", "Turn"], *ROWS[1:]]
    ),
    "other columns": text([[*row[::-1], "notes"] for row in ROWS]),
    "merged sides": text([row if n % 2 or not n else ["", *row[1:]] for n, row in enumerate(ROWS)]),
    "headings again": text([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "a text table": "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 6, *ROWS[1:]]),
    "a workbook": workbook(("Forces", [["Title"], [], *ROWS])),
    "a sheet for each side": workbook(
        ("Allies", [row[1:] for row in ROWS[:3]]), ("Germans", [row[1:] for row in (ROWS[0], *ROWS[3:])])
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_gives_the_same_forces_however_it_was_saved(imported, form):
    assert imported(FORMS[form]) == imported(text())


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("cp1252", "Régiment de la Chaudière"),
        ("cp1250", "1 Pułk Ułanów Krechowieckich"),
        ("cp1251", "5-я гвардейская танковая армия"),
        ("cp866", "5-я гвардейская танковая армия"),
        ("cp1253", "Μεραρχία Κρήτης"),
        ("cp932", "戦車第九連隊のさくら部隊"),
        ("gbk", "第八十八师教导总队"),
        ("utf-8", "Прохоровка"),
        ("utf-16", "Прохоровка"),
    ],
)
def test_a_table_in_a_windows_code_page_keeps_its_names_and_the_guess_is_told(page, name):
    content = f"side,formation,type\r\nallies,{name},armor\r\n".encode(page)
    table = table_of([sheet_in(content, Path("forces.csv"))])
    assert table.rows[0]["formation"] == name
    assert [f"“{name}”" in note for note in table.notes] == ([] if "utf" in page else [True])


def test_a_row_with_a_hex_is_one_unit_unless_asked_to_spread(imported):
    table = "side,type,strength,hex\nallies,infantry,450,G7\nallies,armor,,H7\n"
    assert placed(imported(table)) == {"G7": ("allies", "infantry"), "H7": ("allies", "armor")}
    spread = placed(imported(table, "--spread"))
    assert spread["H7"] == ("allies", "armor")
    assert [label for label, unit in spread.items() if unit[1] == "infantry"] == ["F7", "F8", "G7"]


def test_the_ratio_is_chosen_and_any_force_is_at_least_one_unit(imported):
    table = (
        "side,type,strength\nus,infantry,500\nus,armor,2\nus,artillery,0\nde,armor,600 men\nde,guns,3 units\n"
    )
    assert groups(imported(table, "--ratio", "men=200")) == {
        ("allies", "deploy", 1): {"infantry": 3, "armor": 1},
        ("axis", "deploy", 1): {"armor": 3, "artillery": 3},
    }


def test_unplaced_units_can_line_their_own_edge_and_replace_what_was_there(imported):
    scenario = imported("side,type\naxis,armor\n", "--unplaced", "map", "--replace", onto="sword-beach")
    assert [(unit.at.row, unit.type) for unit in scenario.units] == [(0, "armor")]


def test_positions_and_place_names_find_their_hexes_and_keep_out_of_the_river(imported, tmp_path):
    import_map(write_geojson(tmp_path, valley()))
    ground, (east, north) = tmp_path / "made.yaml", degrees("C5")
    position = f"{north} {east}".replace(".", ",")
    scenario = imported(
        f"side;type;position\nallies;armor;pont l'eveque\naxis;armor;{position}\n", onto=ground
    )
    assert placed(scenario) == {"K7": ("allies", "armor"), "B4": ("axis", "armor")}
    assert "swapped" in imported(f"side,type,lat,lon\naxis,armor,{east},{north}\n", onto=ground, status=1)
    assert "not made from real ground" in imported("side,type,lat,lon\naxis,armor,49,0\n", status=1)


def test_a_late_arrival_enters_at_its_hex(imported):
    scenario = imported("side,type,hex,arrival\naxis,armor,A5,4\naxis,infantry,A5,Turn 4\n")
    (group,) = scenario.reinforcements
    assert (group.turn, len(group.units), [at.label for at in scenario.zone(group.zone).hexes]) == (
        4,
        2,
        ["A5"],
    )


def test_unknown_words_are_asked_about_and_can_be_answered(imported):
    table = "side,type,hex\nHungarians,Honvéd,A1\nallies,Field kitchen,A9\n"
    said = imported(table, status=1)
    assert 'line 2: Which side is “Hungarians”? Say so with --side "Hungarians=allies"' in said
    assert "line 3: What type of unit is “Field kitchen”?" in said
    answers = ("--side", "hungarians=axis", "--type", "honved=infantry", "--type", "Field kitchen=skip")
    assert placed(imported(table, *answers)) == {"A1": ("axis", "infantry")}
    assert placed(imported("type,hex\narmor,A1\n", "--side", "axis")) == {"A1": ("axis", "armor")}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("axis,armor,,Z9", "Z9 is not on the map"),
        ("axis,armor,,A1", "A1 has no room"),
        ("axis,armor,,the mill", "“the mill” is not a hex"),
        ("axis,armor,lots,", "“lots” is not a number"),
        ("axis,armor,-4,", "“-4” is not a number"),
        ("axis,armor,99999,", "That would be 6,667 units"),
        ("axis,infantry,1,200,B1", "It has more cells than there are headings"),
        ("axis,,4,B1", "It gives no type"),
        ('axis,"armor,4,B1\naxis,armor,4,C1', "A quotation mark is opened here"),
    ],
)
def test_a_fault_is_given_with_its_line_and_nothing_is_written(imported, row, cause):
    assert f"forces.csv, line 4: {cause}" in imported(
        f"side,type,strength,hex\naxis,armor,,A1\n\n{row}\n", status=1
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"allies,infantry,G5", "No row of headings"),
        (b"side,type\n", "no forces"),
        (b"side,type\n" + b"axis,armor\n" * 5001, "limit of 5,000 rows"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (FORMS["a workbook"][:900], "damaged"),
        (workbook(("A", [ROWS[0], ["axis", "", "armor", "=3*5"]])), "Open the workbook and save it again"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_table_is_refused(imported, content, cause):
    assert cause in imported(content, status=1)


def test_a_few_tanks_under_the_heading_men_are_pointed_out(imported, tmp_path):
    imported("side,type,men\nallies,infantry,12\nallies,Shermans,17\n")
    said = run("import-forces", tmp_path / "forces.csv", tmp_path / "blank.yaml", "-o", tmp_path / "a.yaml")
    assert "write “17 tanks”" in said.output


def test_an_entry_from_a_point_of_the_compass_is_called_an_edge(imported):
    (zone,) = imported("side,type,arrival\naxis,armor,turn 3 from the north\n").zones
    assert zone.name == "the north edge"


def test_comments_in_the_scenario_survive(imported, tmp_path):
    blank = tmp_path / "blank.yaml"
    blank.write_text("# From the war diary\n" + blank.read_text())
    imported(text())
    assert (tmp_path / "out.yaml").read_text("utf-8").startswith("# From the war diary")


@pytest.mark.parametrize(
    ("ruleset", "words", "kind"),
    [
        ("card-battles", "Armoured Infantry Battalion", "infantry"),
        ("card-battles", "Infantry tanks", "armor"),
        ("card-battles", "M8 Greyhounds", "armor"),
        ("card-battles", "88s", "artillery"),
        ("card-battles", "Shermans (105 mm)", "armor"),
        ("card-battles", "anti-tank guns", "artillery"),
        ("card-battles", "Machine-gun company", "infantry"),
        ("card-battles", "Artilery", "artillery"),
        ("card-battles", "Ranger infantry", "infantry+special-forces"),
        ("card-battles", "Field kitchen", None),
        ("squad-battles", "Panzer IV Ausf. H", "panzer-iv"),
        ("squad-battles", "MG42 team", "german-machine-gun-squad"),
        ("squad-battles", "tank", None),
        ("horse-and-musket", "Light Dragoons", "hussars"),
        ("horse-and-musket", "Horse artillery", "guns"),
        ("horse-and-musket", "Grenadiers", "line+grenadiers"),
        ("ancients", "Cretan archers", "bowmen"),
        ("ancients", "Horse archers", "light-cavalry"),
        ("ancients", "Macedonian phalanx", "heavy-infantry"),
        ("ancients", "Consul", "leader"),
    ],
)
def test_types_are_matched_loosely(ruleset, words, kind):
    found = Types(rules_for(blank_scenario(ruleset=ruleset)), mapping_for(ruleset)).match(words)
    assert (found and str(found)) == kind


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("1,200", 1200),
        ("1.200", 1200),
        ("1 200", 1200),
        ("1'200", 1200),
        ("12,5", 12.5),
        ("c. 600 men", 600),
        ("500–600", 550),
        ("1.2E+03", 1200),
        ("1.200E+03", 1200),
        ("1,200E+03", 1200),
        ("5.0E-01", 0.5),
    ],
)
def test_strengths_are_read_as_people_write_them(cell, number):
    assert strength_of(cell).number == number


def test_arrivals_are_read_as_people_write_them():
    assert [
        coming_of(cell) for cell in ("", "0", "At start", "3.0", "T3", "paradrop 2", "4+ from turn 3")
    ] == [
        *[ArrivalCell()] * 3,
        *[ArrivalCell("turn", 3)] * 2,
        ArrivalCell("paradrop", 2),
        ArrivalCell("roll", 3, 4),
    ]
    with pytest.raises(RowError, match="not an arrival"):
        coming_of("14:30")


@pytest.mark.parametrize(
    ("heading", "units"), [("Men / vehicles", 4), ("No. of men", 4), ("Total strength", 4), ("Men lost", 1)]
)
def test_a_longer_heading_for_strength_is_understood(imported, heading, units):
    table = f"Army,Type,{heading}\nGerman,Volkssturm,600\nUS,105mm M7 Priest,6\n"
    scenario = imported(table, "--unplaced", "map")
    assert Counter(unit.type for unit in scenario.units) == {"infantry": units, "artillery": 1}


def test_a_formation_is_numbered_from_left_to_right(imported):
    table = "side,formation,type,units,hex\naxis,A,infantry,5,\nallies,B,infantry,3,G7\n"
    scenario = imported(table, "--unplaced", "map")
    assert {unit.at.label: unit.name for unit in scenario.units} == {
        "E1": "1/A",
        "F1": "2/A",
        "G1": "3/A",
        "H1": "4/A",
        "I1": "5/A",
        "F7": "1/B",
        "G7": "2/B",
        "H7": "3/B",
    }


@pytest.mark.parametrize("place", ["G9", "49.193770 -0.3", "Aldermill"])
@pytest.mark.parametrize("arrival", ["", "turn 2"])
def test_units_with_no_place_keep_off_the_hex_of_one_that_has(imported, tmp_path, place, arrival):
    ground = tmp_path / "ground.yaml"
    site = "site: {x: 6, y: 3.4641, latitude: 49.2, longitude: -0.3}\nlabels: [{at: G9, text: Aldermill}]\n"
    ground.write_text((tmp_path / "blank.yaml").read_text() + site)
    rows = f"side,type,units,position,arrival\nallies,infantry,5,,\nallies,armor,1,{place},{arrival}\n"
    made = imported(rows, "--unplaced", "map", onto=ground)
    assert [unit.type for unit in made.units if unit.at.label == "G9"] == ["armor"] * (not arrival)
    assert sum(unit.type == "infantry" for unit in made.units) == 5


def test_a_formation_does_not_spread_into_a_later_rows_place(imported):
    rows = "side,type,units,position\nallies,infantry,7,mill\nallies,armor,1,farm\n"
    made = imported(rows, "--place", "mill=G5", "--place", "farm=H5")
    assert [unit.at.label for unit in made.units if unit.type == "armor"] == ["H5"]


@pytest.mark.parametrize(
    ("arrival", "entry"),
    [
        ("turn 3 from the west edge", "A1 A2 A3 A4 A5 A6 A7 A8 A9"),
        ("3 (north road)", "D1 E1 F1"),
        ("turn 3 by the road", "D9 E9 F9"),
        ("turn 3 on the Aldermill road", "D1 E1 F1"),
    ],
)
def test_reinforcements_come_in_by_an_edge_or_a_road(imported, tmp_path, arrival, entry):
    ground = tmp_path / "ground.yaml"
    road = "paths: [{type: road, route: NW E1 E2 E3 E4 E5 E6 E7 E8 E9 SW}]\nlabels: [{at: F3, text: Aldermill}]\n"
    ground.write_text((tmp_path / "blank.yaml").read_text() + road)
    made = imported(f"side,type,arrival\nallies,armor,{arrival}\n", onto=ground)
    (group,) = made.reinforcements
    assert (group.turn, " ".join(at.label for at in made.zone(group.zone).hexes)) == (3, entry)
