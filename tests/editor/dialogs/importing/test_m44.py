"""The import report, export and numbering in the window, and converting by command."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from hexwright.editor.dialogs.importing.m44.dialog import ReportDialog
from hexwright.schema.base.hexes import Hex, label_from_bottom
from hexwright.schema.opening import open_scenario
from support.commands import run
from support.m44 import busy_m44, by_hex, hexagon, m44, write_m44
from support.window import button, press, wait_until, words


@pytest.fixture
def editor(open_window, tmp_path):
    editor = open_window()
    data = busy_m44()
    data["board"]["hexagons"].append(hexagon(2, 2, terrain="<b>bog"))
    with editor.answering(write_m44(tmp_path, data)):
        editor.run("import")
    return editor


def report(editor):
    (dialog,) = (each for each in editor.window.findChildren(ReportDialog) if each.isVisible())
    return dialog


def test_an_import_reports_what_became_of_each_rule(editor):
    enforced, rest = words(report(editor)).split("Approximated\n")
    approximated, kept = rest.split("Only kept\n")
    assert all(name in enforced for name in ("Church: ", "Minefield: ", "Sea bluff: ", "Gung-ho (Allies): "))
    assert "“<b>bog” plays as open ground" in approximated
    assert "Smoke screens cannot be laid" in kept


def test_a_click_switches_a_rule_on_and_undo_takes_it_off(editor):
    dialog = report(editor)
    press(dialog, "Growing hand")
    assert (editor.scenario.variants[-1].id, editor.scenario.variants[-1].settings) == (
        "growing-hand",
        {"who": "axis"},
    )
    assert "Growing hand (Axis): " in words(dialog)
    QTest.keyClick(dialog.findChildren(QComboBox)[1], Qt.Key.Key_Up)
    assert editor.scenario.variants[-1].settings == {"who": "allies"}
    press(dialog, "Cliffs")
    press(dialog, "Growing hand")
    assert [use.id for use in editor.scenario.variants] == ["gung-ho", "cliffs"]
    editor.document.history.setIndex(0)
    assert not (button(dialog, "Cliffs").isChecked() or editor.document.modified)
    press(dialog, "Close")
    editor.run("import-report")
    assert "Church: " in words(report(editor))


def test_export_asks_before_it_loses_anything(editor, tmp_path):
    press(report(editor), "Cliffs")
    with editor.answering("Cancel") as asked:
        editor.run("export-m44")
    assert "The variant “Cliffs”" in asked[0]
    with editor.answering("Export Anyway", tmp_path / "new.m44"):
        editor.run("export-m44")
    wait_until((tmp_path / "new.m44").exists)
    assert by_hex(json.loads((tmp_path / "new.m44").read_bytes()))[2, 2] == {"terrain": {"name": "<b>bog"}}


def test_the_map_can_number_its_rows_from_the_bottom(editor):
    def shown():
        editor.settle()
        return editor.view.viewport().grab().toImage()

    assert [label_from_bottom(Hex(*at), 9) for at in ((0, 0), (1, 1), (4, 12), (8, 24))] == [
        "A9",
        "a8",
        "G5",
        "M1",
    ]
    usual = shown()
    editor.run("m44-numbering")
    assert shown() != usual
    editor.run("m44-numbering")
    assert shown() == usual


def test_convert_writes_m44_and_says_what_is_lost(tmp_path):
    result = run("convert", "pegasus-bridge", tmp_path / "out.m44")
    assert "The growing hand of: Germans." in result.stderr
    assert len(open_scenario(tmp_path / "out.m44").scenario.units) == 15
    assert "out.m44.bak" in run("convert", "sword-beach", tmp_path / "out.m44").stderr


def test_convert_takes_a_folder_there_and_back_and_goes_on_past_a_bad_file(tmp_path):
    (tmp_path / "in").mkdir()
    write_m44(tmp_path / "in", busy_m44(), "St. Lô.M44")
    write_m44(tmp_path / "in", m44(face="moon"), "bad.m44")
    write_m44(tmp_path / "in", m44(), "empty.m44")
    result = run("convert", tmp_path / "in", tmp_path / "out" / "yaml", status=1)
    assert ("bad.m44" in result.stderr, "Converted 2 of 3" in result.stdout) == (True, True)
    run("convert", tmp_path / "out" / "yaml", tmp_path / "back")
    assert sorted(path.name for path in (tmp_path / "back").iterdir()) == ["St. Lô.m44", "empty.m44"]
    assert by_hex(json.loads((tmp_path / "back" / "St. Lô.m44").read_bytes())) == by_hex(busy_m44())
    assert "no .m44 file" in run("convert", tmp_path / "out", tmp_path / "x", "--to", "yaml", status=1).stderr
    assert not (tmp_path / "x").exists()
