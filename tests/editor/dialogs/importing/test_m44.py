"""The import report, export and numbering in the window, and converting by command."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hexwright.editor.dialogs.importing.m44.dialog import ReportDialog
from hexwright.editor.panels.briefing import BriefingPanel
from hexwright.schema.base.hexes import Hex, label_from_bottom
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario
from support.commands import run
from support.m44 import briefed_m44, busy_m44, by_hex, hexagon, m44, write_m44
from support.window import button, press, wait_until, words

RULES = (
    "Blitz rules are in effect. All hills are steep (Terrain 13). It is pitch dark. Air rules are optional."
)
EARLIER = Path(__file__).parents[3] / "schema" / "formats" / "first_edition" / "sampler.yaml"


@pytest.fixture
def editor(open_window, tmp_path):
    editor = open_window()
    data = busy_m44()
    data["board"]["hexagons"].append(hexagon(2, 2, terrain="<b>bog"))
    data["game_info"]["options"]["sandstorm"] = True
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
    assert "“sandstorm” does nothing" in kept


@pytest.fixture
def briefed(open_window, tmp_path):
    editor = open_window()
    with editor.answering(write_m44(tmp_path, briefed_m44(RULES))):
        editor.run("import")
    return editor


def test_each_rule_has_a_switch_beside_its_sentence(briefed):
    dialog = report(briefed)
    assert "Blitz rules are in effect." in words(dialog)
    press(dialog, "Steep hills")
    assert briefed.scenario.terrain_at(Hex(1, 13)) == "hill"
    press(dialog, "Blitz")
    assert (briefed.scenario.variants, button(dialog, "Blitz").isChecked()) == ((), False)
    briefed.document.history.setIndex(0)
    assert (briefed.scenario.terrain_at(Hex(1, 13)), button(dialog, "Blitz").isChecked()) == (
        "steep-hill",
        True,
    )


def test_a_sentence_is_settled_later_from_the_briefing_panel(briefed):
    press(report(briefed), "Close")
    briefed.window.show_dock("briefing")
    briefed.settle()
    panel = briefed.window.findChild(BriefingPanel)
    assert "Not understood: 1 sentence." in words(panel)
    press(panel, "Rules in the Briefing…")
    press(report(briefed), "Mark as Flavour")
    assert briefed.scenario.unenforced == ()
    press(report(briefed), "Not Flavour")
    assert briefed.scenario.unenforced == ("In words only: “It is pitch dark.”",)
    menu = button(report(briefed), "Attach a Rule").menu()
    menu.popup(QPoint())
    menu.setActiveAction(next(each for each in menu.actions() if each.text() == "Night Attack"))
    QTest.keyClick(menu, Qt.Key.Key_Return)
    assert ([use.id for use in briefed.scenario.variants], briefed.scenario.unenforced) == (
        ["blitz", "night"],
        (),
    )


def test_a_known_rule_with_no_pieces_is_told_apart_and_likely_rules_come_first(open_window, tmp_path):
    editor, rules = open_window(), "A hard night for all. The Allied player lays out the minefields."
    data = m44()
    data["text"] = {"en": {"name": "Bare", "rules": rules}}
    with editor.answering(write_m44(tmp_path, data)):
        editor.run("import")
    assert words(report(editor)).count("the map has nothing that it could apply to") == 1
    press(report(editor), "Close")
    data["text"]["en"]["rules"] = "A hard night for all."
    with editor.answering(write_m44(tmp_path, data, "other.m44")):
        editor.run("import")
    menu = button(report(editor), "Attach a Rule").menu()
    menu.popup(QPoint())
    assert menu.actions()[0].text() == "Night Attack"
    menu.close()


def test_an_earlier_import_takes_the_fuller_rules_in_one_step(open_window, tmp_path):
    editor = open_window()
    editor.window.files.open(Path(shutil.copy(EARLIER, tmp_path)))
    before = editor.scenario
    editor.run("import-report")
    editor.settle()
    assert "The ruleset is breakthrough" in words(report(editor))
    press(report(editor), "Use the Fuller Rules")
    assert editor.scenario.ruleset == "breakthrough"
    editor.document.history.undo()
    assert editor.scenario == before


def test_the_commands_switch_settle_and_update(tmp_path):
    file, out = write_m44(tmp_path, briefed_m44(RULES)), tmp_path / "out.yaml"
    assert "1. Blitz rules are in effect.\n      [on] blitz" in run("import-report", file).stdout
    assert "with -o" in run("import-report", file, "--off", "blitz", status=1).stderr
    run("import-report", file, "--off", "blitz", "--attach", "3", "night", "-o", out)
    scenario = open_scenario(out).scenario
    assert ([use.id for use in scenario.variants], scenario.unenforced) == (["night"], ())
    assert "no sentence 9" in run("import-report", out, "--flavour", "9", status=1).stderr
    shutil.copy(EARLIER, out)
    assert "Russian Command" in run("update-import", out, "--dry-run").stdout
    assert out.read_bytes() == EARLIER.read_bytes()
    run("update-import", out)
    assert open_scenario(out).scenario.ruleset == "breakthrough"


def test_export_asks_before_it_loses_anything(editor, tmp_path):
    editor.document.edit("Cliffs", switch_on(editor.scenario, "cliffs"))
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
