"""Keyboards and trackpads as Windows, macOS and other layouts report them."""

import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from hexwright.editor.dialogs.library.packs.contents import Contents
from hexwright.editor.dialogs.printing.preview import Preview
from hexwright.editor.modes.design.mode import DesignMode
from hexwright.editor.window import menus
from hexwright.schema.catalog import library
from hexwright.schema.model.scenario import blank_scenario
from support.designing import selected, steps, take
from support.drafts import where
from support.ground import area, ring, write_geojson
from support.window import ALT, CTRL, NO_BUTTON, PLAIN, SHIFT, wait_until

pytestmark = pytest.mark.inspector

SWIPE = Qt.ScrollPhase.ScrollUpdate
AT = QPointF(200, 150)


@pytest.fixture
def editor(open_window):
    editor = open_window(blank_scenario(), modes=[DesignMode], panels=[])
    take(editor, "Forest")
    editor.drag("C3", "D3")
    return editor


def forests(editor):
    return where(editor.scenario, "forest").split()


def scroll(widget, pixels, turn, phase=SWIPE, held=PLAIN, times=1):
    for _ in range(times):
        event = QWheelEvent(AT, AT, QPoint(*pixels), QPoint(*turn), NO_BUTTON, held, phase, False)
        QApplication.sendEvent(widget, event)


def pinch(widget, by):
    zoom, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(widget, QNativeGestureEvent(zoom, device, 2, AT, AT, AT, by, QPointF()))


def test_a_macs_delete_key_deletes_the_selection_and_only_that(editor):
    editor.keys("V")
    editor.click("C3")
    editor.keys("Backspace")
    assert (forests(editor), steps(editor)[-1]) == (["D3"], "Delete")
    editor.keys("Esc", "B")
    editor.hover("D3")
    editor.keys("Backspace")
    assert (forests(editor), selected(editor)) == (["D3"], "")
    editor.keys("Shift+Backspace")
    assert forests(editor) == []


def test_a_macs_delete_key_takes_a_file_out_of_a_pack(qtbot):
    contents = Contents()
    qtbot.addWidget(contents)
    contents.add([library.find("scenario", "sword-beach")])
    contents.setCurrentRow(0)
    with qtbot.waitActive(contents):
        contents.show()
    assert len(contents.paths) == 1
    qtbot.keyClick(contents, Qt.Key.Key_Backspace)
    assert contents.paths == []


@pytest.mark.parametrize("phase", [SWIPE, Qt.ScrollPhase.ScrollMomentum, Qt.ScrollPhase.NoScrollPhase])
def test_two_fingers_move_the_map_as_far_as_they_go(editor, phase):
    view, zoom, start = editor.view, editor.view.zoom, editor.point("C3")
    scroll(view.viewport(), (1, -3), (2, -6), phase, times=30)
    assert (view.zoom, editor.point("C3") - start) == (zoom, QPoint(30, -90))


def test_a_macs_wheel_a_pinch_and_two_fingers_with_ctrl_all_zoom(editor):
    view, zoom = editor.view, editor.view.zoom
    scroll(view.viewport(), (0, 20), (0, 120), Qt.ScrollPhase.NoScrollPhase)
    assert view.zoom == pytest.approx(zoom * 1.2)
    pinch(view.viewport(), 0.25)
    assert view.zoom == pytest.approx(zoom * 1.5)
    scroll(view.viewport(), (0, 2), (0, 4), held=CTRL, times=30)
    scroll(view.viewport(), (0, 2), (0, 4), Qt.ScrollPhase.ScrollMomentum, CTRL, times=30)
    assert view.zoom == pytest.approx(zoom * 1.8)


def test_the_print_preview_takes_a_gesture_as_one_step(qtbot):
    preview = Preview()
    qtbot.addWidget(preview)
    scroll(preview.viewport(), (0, 2), (0, 4), held=CTRL, times=30)
    assert preview.zoom == 1.4
    for _ in range(20):
        pinch(preview.viewport(), 0.02)
    assert preview.zoom == 2
    preview.verticalScrollBar().setRange(0, 1000)
    scroll(preview.viewport(), (0, -3), (0, -6), times=30)
    assert (preview.zoom, preview.verticalScrollBar().value()) == (2, 90)


def test_two_fingers_move_the_ground_and_a_pinch_zooms_it(open_window, tmp_path):
    editor, data = open_window(), write_geojson(tmp_path, [area(ring((400, 0), 90), natural="wood")])

    def look(dialog):
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        wait_until(lambda: not dialog.busy)
        ground, before = dialog.ground, dialog.ground.corners()
        scroll(ground, (1, -3), (2, -6), times=10)
        moved = ground.corners()
        assert {(to - start).toPoint() for start, to in zip(before, moved, strict=True)} == {QPoint(10, -30)}
        pinch(ground, 1.0)
        assert (ground.corners()[0] - AT).toPoint() == ((moved[0] - AT) * 2).toPoint()
        dialog.reject()

    with editor.answering(look, data):
        editor.run("import-map")


@pytest.mark.parametrize(
    ("system", "held", "is_text"),
    [
        ("win32", CTRL | ALT, True),
        ("darwin", ALT, True),
        ("win32", ALT, False),
        ("darwin", CTRL | ALT, False),
    ],
)
@pytest.mark.parametrize("kind", [QLineEdit, QPlainTextEdit])
def test_a_bracket_typed_with_altgr_or_option_is_text(editor, monkeypatch, kind, system, held, is_text):
    box = kind(editor.window)
    box.show()
    box.setFocus()
    asking = QKeyEvent(QEvent.Type.ShortcutOverride, Qt.Key.Key_BracketLeft, held, "[")
    asking.ignore()
    with monkeypatch.context() as there:
        there.setattr(sys, "platform", system)
        QApplication.sendEvent(box, asking)
    assert asking.isAccepted() == is_text


@pytest.mark.parametrize(("system", "control"), [("darwin", "Meta"), ("win32", "Ctrl")])
def test_the_control_key_and_tab_turn_to_the_next_tab(open_window, monkeypatch, system, control):
    monkeypatch.setattr(menus, "sys", SimpleNamespace(platform=system))
    editor = open_window(*[blank_scenario()] * 3, modes=[DesignMode], panels=[])
    editor.keys(f"{control}+Tab")
    assert editor.window.pages.currentIndex() == 0
    editor.keys(f"{control}+Shift+Tab")
    assert editor.window.pages.currentIndex() == 2


# The codes of the keys Z, E and V: in evdev for X11, in scan code set 1, and in Carbon's Events.h.
@pytest.mark.parametrize(
    ("system", "codes"), [("linux", (52, 26, 55)), ("win32", (0x2C, 0x12, 0x2F)), ("darwin", (6, 14, 9))]
)
@pytest.mark.parametrize("letters", ["яум", "ζεω"])
def test_letter_shortcuts_go_by_the_keys_place_in_other_alphabets(
    editor, monkeypatch, system, codes, letters
):
    def press(index, held=PLAIN):
        letter, code = letters[index], codes[index]
        text = "" if held & CTRL else letter
        with monkeypatch.context() as there:
            there.setattr(sys, "platform", system)
            event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), held, code, code, 0, text)
            QApplication.sendEvent(QApplication.focusWidget(), event)

    press(0, CTRL)
    assert forests(editor) == []
    press(0, CTRL | SHIFT)
    assert forests(editor) == ["C3", "D3"]
    press(1)
    assert editor.view.tool.id == "eraser"
    search = editor.dock("palette").findChild(QLineEdit)
    QTest.mouseClick(search, Qt.MouseButton.LeftButton)
    press(2)
    assert (search.text(), editor.view.tool.id) == (letters[2], "eraser")
