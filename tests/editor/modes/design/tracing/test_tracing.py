"""Tracing over a scanned map."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from hexwright.schema.edits.board import flip
from hexwright.schema.edits.terrain import paint
from hexwright.schema.model.scenario import blank_scenario
from hexwright.schema.model.underlays import Tracing
from hexwright.schema.opening import open_scenario, save_scenario
from support.window import LEFT, press, wait_until, words

RED, BLUE = "#ff0000", "#0000ff"


@pytest.fixture
def scan(tmp_path, qapp):
    """White, with a red landmark left of the middle and a blue one right of it."""
    image = QImage(1000, 400, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.fillRect(280, 180, 40, 40, QColor(RED))
        painter.fillRect(680, 180, 40, 40, QColor(BLUE))
    image.save(str(tmp_path / "old map.png"))
    return tmp_path / "old map.png"


def colour_at(view, label):
    wait_until(lambda: view.is_sharp)
    return view.viewport().grab().toImage().pixelColor(view.point_of(view.scenario.board.parse(label))).name()


def click(view, label, share=0.0):
    """On a hex, or a share of the way to the next."""
    place = view.scenario.board.parse(label)
    start, end = view.point_of(place), view.point_of(place.shifted(0, 2))
    QTest.mouseClick(view.viewport(), LEFT, pos=start + (end - start) * share)


def test_a_scan_is_aligned_by_two_points_painted_over_and_kept(open_window, scan, tmp_path):
    save_scenario(blank_scenario(), path := tmp_path / "battle.yaml")
    editor = open_window(path)

    def align(dialog):
        press(dialog, "Choose a Picture…")
        dialog.opacity.setValue(100)
        # Fitted, the picture is 13 hexes wide, so its landmarks are 2.6 hexes either side of G5.
        click(dialog.view, "D5", 0.4)
        click(dialog.view, "C7")
        click(dialog.view, "H7", 0.2)
        click(dialog.view, "C7")
        assert "too near" in words(dialog)
        click(dialog.view, "H7", 0.2)
        click(dialog.view, "J2")
        press(dialog, "OK")

    with editor.answering(align, scan):
        editor.run("design.trace")
    assert (colour_at(editor.view, "C7"), colour_at(editor.view, "J2")) == (RED, BLUE)
    editor.keys("Ctrl+T")
    assert colour_at(editor.view, "C7") != RED
    editor.keys("Ctrl+T", "Ctrl+S")
    assert open_scenario(path).scenario.tracing.picture == "old map.png"
    editor.document.edit("Flip", flip(editor.scenario, top_to_bottom=True).scenario)
    assert (colour_at(editor.view, "C3"), colour_at(editor.view, "J8")) == (RED, BLUE)
    editor.document.edit("Paint", paint(editor.scenario, editor.document.rules, [editor.hex("C3")], "forest"))
    assert colour_at(editor.view, "C3") != RED
    editor.keys("Ctrl+[")
    assert editor.scenario.tracing.opacity == 85
    editor.keys(*["Ctrl+Z"] * 4)
    assert editor.scenario.tracing is None and colour_at(editor.view, "J2") != BLUE


def test_a_scan_is_slid_by_dragging_and_an_untouched_dialog_changes_nothing(open_window, scan):
    editor = open_window(replace(blank_scenario(), tracing=Tracing(picture=str(scan), x=6, y=3)))
    with editor.answering("OK"):
        editor.run("design.trace")
    assert not editor.document.modified

    def slide(dialog):
        view, port = dialog.view, dialog.view.viewport()
        start, end = (view.point_of(editor.hex(label)) for label in ("C5", "E5"))
        QTest.mousePress(port, LEFT, pos=start)
        QTest.mouseMove(port, end)
        QTest.mouseRelease(port, LEFT, pos=end)
        press(dialog, "OK")

    with editor.answering(slide):
        editor.run("design.trace")
    assert (editor.scenario.tracing.x, editor.scenario.tracing.y) == pytest.approx((8, 3), abs=0.05)


def test_a_missing_or_damaged_picture_is_named_and_its_alignment_is_kept(open_window, scan, tmp_path):
    lost = Tracing(picture=str(tmp_path / "gone.png"), x=2, turn=30)
    editor = open_window(replace(blank_scenario(), tracing=lost))
    assert "gone.png cannot be shown" in words(editor.window)
    (tmp_path / "notes.png").write_text("not a picture")

    def find_again(dialog):
        press(dialog, "Choose a Picture…")
        assert "It is not a picture" in words(dialog)
        press(dialog, "Choose a Picture…")
        press(dialog, "OK")

    with editor.answering(find_again, tmp_path / "notes.png", scan):
        editor.run("design.trace")
    assert editor.scenario.tracing == replace(lost, picture=scan.as_posix())
