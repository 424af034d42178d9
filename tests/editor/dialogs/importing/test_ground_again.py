"""The sliders, the source under the map, importing again, and pinning a scan to the source."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

from hexwright.schema.model.scenario import Unit
from hexwright.schema.model.underlays import Tracing
from hexwright.schema.opening import open_scenario
from support.ground import degrees, hexes_with, import_map, valley, write_geojson
from support.window import LEFT, fill, press, wait_until, words


@pytest.fixture
def editor(open_window, tmp_path):
    import_map(write_geojson(tmp_path, valley()))
    return open_window(tmp_path / "made.yaml")


def colour_at(view, place):
    wait_until(lambda: view.is_sharp)
    return view.viewport().grab().toImage().pixelColor(view.point_of(place))


def test_the_source_fades_in_is_saved_and_the_ground_is_imported_again(editor, tmp_path):
    before = colour_at(editor.view, editor.hex("C8"))
    editor.keys("Ctrl+Shift+T", "Alt+]", "Alt+]", "Ctrl+S")
    assert colour_at(editor.view, editor.hex("C8")) == QColor("#f4f0e4") != before
    assert open_scenario(tmp_path / "made.yaml").scenario.source.opacity == 100
    units = tuple(Unit(at=editor.hex(label), side="axis", type="armor") for label in ("K7", "A9"))
    editor.document.edit("Add", replace(editor.scenario, units=units))

    def change(dialog):
        wait_until(lambda: dialog.is_ready)
        fill(dialog.form.year, "soon")
        assert "is not a year" in words(dialog)
        fill(dialog.form.year, "1944")
        fill(dialog.form.centre, "{1}, {0}".format(*degrees((400, 0))))
        QTest.keyClick(dialog.form.shares.sliders["wood"], Qt.Key.Key_Home)
        wait_until(lambda: dialog.is_ready)
        assert not dialog.form.shares.sliders["hill"].isEnabled()
        assert "Not kept: 1 unit: Axis armor at A9" in words(dialog)
        press(dialog, "Import Again")

    with editor.answering(change, "OK"):
        editor.run("import-map-again")
    scenario = editor.scenario
    assert [unit.at.label for unit in scenario.units] == ["I7"] and not hexes_with(scenario, "forest")
    assert (scenario.source.year, scenario.source.opacity) == (1944, 100)
    editor.keys("Ctrl+Z")
    assert editor.scenario.units == units


def test_a_scan_is_pinned_to_the_source_by_three_points(editor, tmp_path):
    QImage(40, 40, QImage.Format.Format_Mono).save(str(tmp_path / "scan.png"))
    editor.document.edit(
        "Scan", replace(editor.scenario, tracing=Tracing(picture="scan.png", x=6, y=3.4641, width=5))
    )

    def pin(dialog):
        for label in ("I5", "C5", "K5", "K5", "F1", "F1"):
            QTest.mouseClick(dialog.view.viewport(), LEFT, pos=dialog.view.point_of(editor.hex(label)))
        assert "Aligned by 3 pins" in words(dialog)
        press(dialog, "OK")

    with editor.answering(pin):
        editor.run("design.trace")
    # The first pin slid it six hexes west, and the others were already in place.
    tracing = editor.scenario.tracing
    assert (tracing.x, tracing.y, tracing.width, tracing.turn) == pytest.approx((0, 3.46, 5, 0), abs=0.3)
