"""The import dialogs, driven with the mouse and keys."""

import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from hexwright.editor.art.sprites import Layer
from hexwright.editor.export.pictures import save_picture
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.geo import extract
from hexwright.schema.formats.mapping import own_copy
from hexwright.schema.model.scenario import blank_scenario
from support.commands import run_apart
from support.ground import CENTRE, area, hexes_along, hexes_with, import_map, ring, valley, write_geojson
from support.window import LEFT, button, fill, press, wait_until, words


def settled(dialog):
    wait_until(lambda: not dialog.busy)


def drag(widget, start, end):
    QTest.mousePress(widget, LEFT, pos=start.toPoint())
    QTest.mouseMove(widget, ((start + end) / 2).toPoint())
    QTest.mouseMove(widget, end.toPoint())
    QTest.mouseRelease(widget, LEFT, pos=end.toPoint())


def finish(dialog, action):
    press(dialog, action)
    wait_until(lambda: not dialog.isVisible())


def test_the_dialog_makes_the_map_that_the_command_does(open_window, tmp_path):
    editor, data = open_window(), write_geojson(tmp_path, valley())

    def create(dialog):
        assert not button(dialog, "Create").isEnabled()
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        settled(dialog)
        assert "river 13" in words(dialog)
        assert button(dialog, "Create").isDefault()
        finish(dialog, "Create")

    with editor.answering(create, data):
        press(editor.window, "Map from real ground…")
    assert replace(editor.scenario, source=None) == import_map(data)[0]
    assert editor.document.modified


def test_the_grid_is_dragged_scaled_and_turned(open_window, tmp_path):
    editor, data = open_window(), write_geojson(tmp_path, [area(ring((400, 0), 90), natural="wood")])

    def adjust(dialog):
        settled(dialog)
        ground = dialog.ground
        centre, beside = (ground.on_screen(dialog.request.site.on_board(step)) for step in (0, 2))
        drag(ground, centre, beside)
        settled(dialog)
        assert hexes_with(dialog.scenario, "forest") == {"G5"}
        corner = ground.corners()[0]
        drag(ground, corner, (corner + beside) / 2)
        assert dialog.form.hex_size.value() == pytest.approx(100, abs=2)
        drag(ground, ground.turning_handle(), beside + QPointF(100, 0))
        assert dialog.request.keeps_modern
        press(dialog, "Motorways and other modern features")
        assert not dialog.request.keeps_modern
        press(dialog, "Rivers")
        # At once: what is created must be what was last asked for.
        finish(dialog, "Create")

    with editor.answering(adjust):
        editor.window.files.open_all([data])
    site = editor.scenario.site
    assert site.turn == pytest.approx(90, abs=1)
    assert (site.latitude, site.longitude) == pytest.approx((49.2, -0.3 + 400 / 72_878), abs=1e-4)
    assert "G5" in hexes_with(editor.scenario, "forest") and len(hexes_with(editor.scenario, "forest")) > 1


def test_faults_are_shown_in_the_dialog_until_they_are_put_right(open_window, tmp_path):
    editor, data = open_window(), write_geojson(tmp_path, valley())

    def try_things(dialog):
        settled(dialog)
        fill(dialog.form.centre, "-0.3, 49.2")
        settled(dialog)
        assert "swapped" in words(dialog) and not button(dialog, "Create").isEnabled()
        fill(dialog.form.centre, "49,2; -0,3")
        press(dialog, "Main roads")
        settled(dialog)
        assert hexes_along(dialog.scenario, "river") and not hexes_along(dialog.scenario, "road")
        own_copy("card-battles").write_text("areas: [")
        dialog.load_mapping(if_changed=True)
        assert "card-battles.yaml, line" in words(dialog) and not button(dialog, "Create").isEnabled()
        press(dialog, "Cancel")

    with editor.answering(try_things):
        editor.window.files.open_all([data])
    assert editor.document is None


def test_a_file_too_big_to_show_is_read_round_the_battle(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(extract, "MAX_FEATURES", 8)
    far = [area(ring((30_000, 300 * n), 90), natural="wood") for n in range(3)]
    editor, data = open_window(), write_geojson(tmp_path, valley() + far)

    def say_where(question):
        fill(question.focusWidget(), f"{CENTRE[0]} {CENTRE[1]}")
        press(question, "OK")

    def create(dialog):
        dialog.open_file(data)
        wait_until(lambda: "river 13" in words(dialog))
        finish(dialog, "Create")

    with editor.answering(create, say_where):
        editor.run("import-map")
    assert len(hexes_with(editor.scenario, "river")) == 13


def test_pasted_forces_are_asked_about_scaled_and_added_in_one_step(open_window):
    editor = open_window(blank_scenario())
    QGuiApplication.clipboard().setText(
        "Side\tType\tStrength\tHex\tLeader\nUS\tRifles\t600\t\nGerman\t<b>Wagons</b>\t\tC2\nUS\tTanks\tlots\t\n"
    )

    def add(dialog):
        QTest.keyClick(dialog, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
        settled(dialog)
        assert "1 question" in words(dialog) and not button(dialog, "Add Units").isEnabled()
        assert "not used: “Leader”" in words(dialog)
        QTest.keyClicks(dialog.meanings["type", "<b>Wagons</b>"], "Art")
        fill(dialog.ratios["men"], "300")
        settled(dialog)
        assert "Leaves out 1 row with a fault, the first on line 4" in words(dialog)
        assert "not used: “Leader”" in words(dialog)
        assert dialog.rows.topLevelItem(0).text(5) == "2 × Infantry"
        assert dialog.map.scenario.units
        finish(dialog, "Add Units")

    with editor.answering(add):
        editor.run("import-forces")
    assert [(unit.at.label, unit.side, unit.type) for unit in editor.scenario.units] == [
        ("C2", "axis", "artillery")
    ]
    assert [len(group.units) for group in editor.scenario.reinforcements] == [2]
    editor.keys("Ctrl+Z")
    assert editor.scenario == blank_scenario()


def test_a_table_that_cannot_be_read_says_why(open_window, tmp_path):
    editor = open_window(blank_scenario())
    (tmp_path / "forces.csv").write_text("a,b\n1,2\n")

    def look(dialog):
        settled(dialog)
        assert "No row of headings" in words(dialog)
        press(dialog, "Cancel")

    with editor.answering(look):
        editor.window.files.open_all([tmp_path / "forces.csv"])
    assert not editor.document.modified


def test_the_credit_is_on_a_picture_whatever_layers_are_hidden(qapp, tmp_path):
    scenario, _ = import_map(write_geojson(tmp_path, valley()))
    save_picture(scenario, rules_for(scenario), tmp_path / "map.svg", hidden=list(Layer))
    assert "© OpenStreetMap contributors" in (tmp_path / "map.svg").read_text("utf-8")


def test_the_window_starts_without_the_map_libraries():
    script = (
        "import sys, hexwright.editor.window.main; print({'pyproj', 'osmium', 'openpyxl'} & set(sys.modules))"
    )
    assert run_apart(command=[sys.executable, "-c", script]).stdout.strip() == b"set()"


def test_the_dialog_crosses_the_date_line_and_takes_a_zip_of_heights(open_window, tmp_path):
    editor, maps = open_window(), Path(__file__).parents[3] / "schema/formats/maps"
    with zipfile.ZipFile(tmp_path / "tiles.zip", "w") as archive:
        for name, height in (("S17E179.hgt", 10), ("S17W180.hgt", 60)):
            archive.writestr(name, height.to_bytes(2) * 121**2)

    def create(dialog):
        settled(dialog)
        assert dialog.form.centre.text() == "-16.8, 179.999"
        assert {"B5", "L5"} <= hexes_with(dialog.scenario, "forest")
        press(dialog, "Add Hills from Elevation Data…")
        wait_until(lambda: "from 10 to 60 m" in words(dialog))
        QTest.keyClick(dialog.form.shares.sliders["hill"], Qt.Key.Key_End)
        finish(dialog, "Create")

    with editor.answering(create, tmp_path / "tiles.zip"):
        editor.window.files.open_all([maps / "date-line.geojson"])
    assert "B5" in hexes_with(editor.scenario, "forest") and "L5" in hexes_with(
        editor.scenario, "wooded-hill"
    )
