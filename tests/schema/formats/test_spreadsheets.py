"""Tables as spreadsheets and people really make them: merged, hidden, formatted and with ditto marks."""

import io
import zipfile
from datetime import date, time
from pathlib import Path

import openpyxl
import pytest

from hexwright.schema.opening import open_scenario
from support.commands import answer, run

TABLES = Path(__file__).parent / "tables"
HEAD = ["side", "formation", "type", "strength"]


@pytest.fixture
def imported(tmp_path):
    """Gives each row's formation and units, and the notes; or with `status`, the refusal."""
    run("new", tmp_path / "base.yaml")

    def import_(table, *options, status=0):
        path = table if isinstance(table, Path) else tmp_path / "table"
        if isinstance(table, openpyxl.Workbook):
            table.save(path)
        elif not isinstance(table, Path):
            path.write_bytes(table.encode() if isinstance(table, str) else table)
        line = ("import-forces", path, tmp_path / "base.yaml", "-o", tmp_path / "out.yaml", *options)
        if status:
            return run(*line, status=status).output
        result = answer(*line)
        return [(row["formation"], row["units"]) for row in result["rows"]], " ".join(result["notes"])

    return import_


def book(*rows, merged=()):
    made = openpyxl.Workbook()
    for row in rows:
        made.active.append(row)
    for cells in merged:
        made.active.merge_cells(cells)
    return made


FUSILIERS = [("Régiment de la Chaudière", 1), ("Füsilier-Bataillon Müller", 1), ("Fallschirmjäger 6", 1)]


@pytest.mark.parametrize(
    ("file", "rows", "note"),
    [
        ("merged-heading.xlsx", [("1st Rifles", 4), ("A Squadron", 3), ("Outpost", 1)], ""),
        ("hidden-rows.xlsx", [("1st Rifles", 1), ("Outpost", 1)], "Left out the hidden row 3"),
        ("name-as-date.xlsx", [("1/5", 1), ("Outpost", 1)], "is a date"),
        ("ditto-marks.csv", [("1st Rifles", 1)] * 3 + [("Outpost", 1)], ""),
        ("turkish-cp1254.csv", [("Kırşehir Alayı", 1), ("1st Rifles", 1)], "letters were worked out"),  # noqa: RUF001
        ("excel-mac-roman.csv", FUSILIERS, "letters were worked out"),
        ("excel-ms-dos.csv", FUSILIERS, "letters were worked out"),
        ("men-for-tanks.csv", [("A Squadron", 1), ("Battery", 1)], ""),
        ("count.csv", [("", 6), ("", 3), ("", 2)], "read as units"),
    ],
)
def test_reported_tables(imported, file, rows, note):
    found, notes = imported(TABLES / file)
    assert found == rows
    assert note in notes if note else not notes


def test_a_name_that_looks_like_a_number_is_saved_as_text(imported, tmp_path):
    imported(TABLES / "name-1e3.csv")
    assert "name: '1e3'" in (tmp_path / "out.yaml").read_text("utf-8")


def test_a_merged_cell_holds_for_each_of_its_rows(imported, tmp_path):
    imported(TABLES / "merged-arrival.xlsx")
    (group,) = open_scenario(tmp_path / "out.yaml").scenario.reinforcements
    assert (group.turn, [unit.name[0] for unit in group.units]) == (3, ["A", "B", "C"])


def test_merged_cells_make_no_force_of_a_title_a_remark_or_a_total(imported):
    table = book(
        ["Order of battle"],
        [*HEAD, "remarks"],
        ["Allies"],
        [None, "A", "armor", 30],
        [None, "B"],
        [None, "Total", None, 60],
        ["Axis", "Tall", "infantry", 150, "one"],
        [None, None, None, None, "two"],
        merged=["A1:E1", "A3:A6", "C4:C6", "D4:D5", "A7:A8", "B7:B8", "C7:C8", "D7:D8"],
    )
    rows, notes = imported(table)
    assert rows == [("A", 2), ("B", 2), ("Tall", 1)]
    assert "row 5 is merged with the row above" in notes


@pytest.mark.parametrize(
    "headings",
    [
        "side,formation,type,Strength,\n,,,men,tanks",
        ",Unit,Unit,Number of,Number of\nside,name,type,men,tanks",
        "side,Unit,,Strength,\n,name,type,men,tanks",
        "side,formation,type,Strength,Strength\n,,,(men),(tanks)",
    ],
)
def test_headings_over_two_rows(imported, headings):
    assert imported(f"{headings}\nus,A,infantry,600,\nus,B,armor,160,45\n") == ([("A", 4), ("B", 3)], "")


def test_a_first_force_whose_words_could_be_headings_is_still_a_force(imported):
    assert imported("formation,type,remarks\nGuards,tanks,guns\n", "--side", "axis")[0] == [("Guards", 1)]


def test_what_is_hidden_is_left_out_and_named(imported):
    table = book(
        [*HEAD, "men"], ["us", "A", "infantry", 300, 900], [None, "B", "infantry", 150], merged=["A2:A3"]
    )
    table.active.column_dimensions["E"].hidden = True
    old = table.copy_worksheet(table.active)
    old.title, old.sheet_state = "Old", "hidden"
    rows, notes = imported(table)
    assert rows == [("A", 2), ("B", 1)]
    assert "hidden column E" in notes and "hidden sheet “Old”" in notes
    table.active.row_dimensions[2].hidden = True
    assert imported(table)[0] == [("B", 1)]
    assert imported(table, "--sheet", "old")[0] == rows


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (date(2024, 1, 5), "d-mmm", "5-Jan"),
        (date(2024, 2, 7), "[$-409]dd\\.mm\\.yy;@", "07.02.24"),
        (time(2, 5), "h:mm", "2:05"),
        (2.506, "General", "2.506"),
        (1.1, "0.00", "1.10"),
        (7, "000", "007"),
        (5, '0"th Rifles"', "5th Rifles"),
        (0.2, "# ?/?", "1/5"),
        (1200, "#,##0_);(#,##0)", "1,200"),
    ],
)
def test_a_name_is_as_the_sheet_shows_it(imported, value, number_format, shown):
    table = book(HEAD, ["us", value, "infantry"])
    table.active["B2"].number_format = number_format
    assert imported(table)[0] == [(shown, 1)]


@pytest.mark.parametrize(
    ("value", "number_format", "units"), [(30.125, "General", 2), (300, '0" men"', 2), (45, "0.000", 3)]
)
def test_a_strength_keeps_its_value_and_the_word_that_its_format_adds(imported, value, number_format, units):
    table = book(HEAD, ["us", "A", "armor", value])
    table.active["D2"].number_format = number_format
    assert imported(table)[0] == [("A", units)]


@pytest.mark.parametrize(
    ("row", "number_format", "cause"),
    [
        (["us", "A", "armor", 0.8], "0%", "“80%” does not say how many"),
        (["us", "A", "armor", date(2024, 6, 5)], "d-mmm", "“2024-06-05” is not a number"),
        (["us", "A", "armor", "5-Jun"], "@", "“5-Jun” is a date"),
        (["#REF!", "A", "armor", 5], "0", "shows “#REF!”"),
        (["us", '=C2&"x"', "armor", 5], "0", "has not been worked out"),
    ],
)
def test_a_cell_that_holds_no_usable_value_is_refused(imported, row, number_format, cause):
    table = book(HEAD, row)
    table.active["D2"].number_format = number_format
    assert cause in imported(table, status=1)


def test_a_strict_open_xml_workbook(imported):
    strict = io.BytesIO()
    with zipfile.ZipFile(TABLES / "merged-heading.xlsx") as usual, zipfile.ZipFile(strict, "w") as copy:
        for name in usual.namelist():
            part = usual.read(name).replace(b"<workbook ", b'<workbook conformance="strict" ')
            for space in (b"spreadsheetml", b"officeDocument", b"drawingml"):
                part = part.replace(
                    b"schemas.openxmlformats.org/%b/2006" % space, b"purl.oclc.org/ooxml/" + space
                )
            copy.writestr(name, part)
    assert imported(strict.getvalue()) == ([("1st Rifles", 4), ("A Squadron", 3), ("Outpost", 1)], "")


@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        ('us,A,armor,30\n",",","\n",B,","', [("A", 2), ("A", 2), ("B", 2)]),
        ("us,A,armor,30\nus,”,ditto,15", [("A", 2), ("A", 1)]),
        (
            'us,"A" Company,armor,\nus,3" Mortars,guns,\nus,6" Guns,guns,',
            [('"A" Company', 1), ('3" Mortars', 1), ('6" Guns', 1)],
        ),
        (
            'us,"The ""Red"", 1st",armor,\nus,"\nTwo\nlines" ,armor,',
            [('The "Red", 1st', 1), ("Two lines", 1)],
        ),
        ('us,"A, B,",armor,\nus,",C",armor,', [("A, B,", 1), (",C", 1)]),
    ],
)
def test_quotation_marks_as_people_type_them(imported, lines, rows):
    assert imported(f"side,formation,type,strength\n{lines}\n")[0] == rows


@pytest.mark.parametrize(
    "lines",
    [
        'us,"A,armor,30\nde,B",armor,30',
        'us,"A,armor\nus,B,armor\nus,C",armor',
        'us,"A,armor,30\nde,"B",armor,30',
        'us,A,armor,"30',
    ],
)
def test_a_stray_quotation_mark_is_refused_with_its_line(imported, lines):
    assert "line 2: A quotation mark is opened" in imported(
        f"side,formation,type,strength\n{lines}\n", status=1
    )


def test_a_name_may_start_with_a_number_sign(imported):
    assert imported("name,side,type\n#4 Commando,us,infantry\n# later,us,armor\n")[0] == [("#4 Commando", 1)]


@pytest.mark.parametrize(
    ("heading", "cell", "units", "note"),
    [
        ("Strength (men)", "150", 1, ""),
        ("No. of men", "150", 1, ""),
        ("Personnel", "300", 2, ""),
        ("men", "45 tanks", 3, ""),
        ("Men / vehicles", "45", 3, ""),
        ("strength", "150", 10, "was read as tanks"),
        ("Qty", "4", 4, "read as units"),
        ("count", "45", 3, "read as men, tanks or guns"),
    ],
)
def test_a_heading_says_what_its_numbers_count(imported, heading, cell, units, note):
    rows, notes = imported(f"side,type,{heading}\nus,armor,{cell}\n")
    assert rows == [("", units)]
    assert note in notes if note else not notes
