import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QKeySequence, QPageRanges, QPdfWriter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit, QSpinBox, QTabWidget, QWidget

from hexwright.editor.dialogs.printing import dialog as printing
from hexwright.editor.export.publish import pages
from hexwright.editor.shell.document import Document
from hexwright.editor.widgets import waiting
from hexwright.engine.analysis.pool import Workers
from hexwright.schema.base.problems import FileError
from hexwright.schema.opening import save_scenario
from hexwright.schema.packs.opening import open_pack
from support.commands import run, run_apart
from support.printing import Pdf
from support.window import button, fill, press, wait_until, words


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(printing, "_PAUSE", 0)


def field(dialog, name):
    return next(
        each for each in dialog.findChildren(QWidget) if each.accessibleName() == name and each.isVisible()
    )


def settle(dialog):
    wait_until(lambda: not dialog.busy)


def preview_a_sides_sheet_and_save_it(editor, tmp_path, monkeypatch):
    def disk_is_full(path, _content, _kind):
        raise FileError(path, "It cannot be saved: the disk is full.")

    def work(dialog):
        QTest.keyClicks(field(dialog, "Layout"), "F")
        settle(dialog)
        assert f"Page 1 of {len(dialog.printout.pages)}" in words(dialog)
        seen = dialog.preview.viewport().grab().toImage()
        press(dialog, "Next")
        assert "Page 2 of" in words(dialog)
        assert dialog.preview.viewport().grab().toImage() != seen
        press(dialog, "Zoom in")
        assert dialog.preview.zoom > 1
        assert "referee" in field(dialog, "For").currentText()
        QTest.keyClicks(field(dialog, "For"), "Al")
        QTest.keyClicks(field(dialog, "Paper"), "L")
        press(dialog, "Save PDF…")
        assert "Saved mine.pdf." in words(dialog)
        with monkeypatch.context() as patch:
            patch.setattr(pages, "write_output", disk_is_full)
            press(dialog, "Save PDF…")
        press(dialog, "Close")

    with editor.answering(work, tmp_path / "mine", tmp_path / "again", "OK") as asked:
        editor.keys("Ctrl+P")
    assert "cannot be saved" in asked[-1]
    pdf = Pdf(tmp_path / "mine.pdf")
    assert pdf.size() == (216, 279)
    assert "Matilda" in pdf.text
    assert "Panther" not in pdf.text
    assert editor.window.settings.get("paper", "") == "letter"
    assert editor.document.scenario.sheet.layout == "full"


def steer_the_sheet(editor, tmp_path):
    Image.new("RGB", (60, 40), "red").save(tmp_path / "ridge.jpg")
    (tmp_path / "bad.png").write_text("No picture.")
    before = editor.document.scenario

    def choose(dialog, tab):
        bar = dialog.findChild(QTabWidget).tabBar()
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(tab).center())

    def work(dialog):
        settle(dialog)
        listed = field(dialog, "Sections")
        QTest.keyClicks(listed, "Ti")
        QTest.keyClick(listed, Qt.Key.Key_Select)
        QTest.keyClick(listed, Qt.Key.Key_Down)
        press(dialog, "Up")
        press(dialog, "Up")
        fill(field(dialog, "Map size").findChild(QLineEdit), "60")
        choose(dialog, 1)
        press(dialog, "Logo…")
        press(dialog, "Photograph…")
        fill(field(dialog, "Caption"), "The ridge")
        choose(dialog, 2)
        text = field(dialog, "Text")
        QTest.keyClicks(text, "Hold on")
        for name in ("Bold", "Italic", "Bold", "• List"):
            press(dialog, name)
        assert editor.document.scenario.briefing.background == "- Hold *on*"
        dialog.activateWindow()
        wait_until(text.hasFocus)
        QTest.keySequence(text, QKeySequence.StandardKey.Undo)
        assert text.toPlainText() == ""
        press(dialog, "Redo")
        press(dialog, "Save PDF…")
        press(dialog, "Close")

    with editor.answering(
        work, tmp_path / "bad.png", "OK", tmp_path / "ridge.jpg", tmp_path / "steered"
    ) as asked:
        editor.keys("Ctrl+P")
    assert [message for message in asked if "bad.png" in message and "not a PNG" in message]
    design, pdf = editor.document.scenario.sheet, Pdf(tmp_path / "steered.pdf")
    assert (design.sections[:3], design.map_size, design.logo) == (("sides", "map", "photo"), 60, "")
    assert "The ridge BACKGROUND • Hold on" in pdf.text
    assert len(pdf.pictures(0)) == 1
    editor.document.history.setIndex(0)
    assert editor.document.scenario == before


def print_some_pages_of_a_kit(editor, tmp_path, monkeypatch):
    class Printer(QPdfWriter):
        PrinterMode = printing.QPrinter.PrinterMode

        def __init__(self, _mode):
            super().__init__(str(tmp_path / "printed.pdf"))
            self.setDocName = self.setFullPage = lambda _: None

    class Asking(QDialog):
        def __init__(self, printer, parent):
            super().__init__(parent)
            self.setMinMax = lambda *_: printer.setPageRanges(QPageRanges.fromString("2"))

    monkeypatch.setattr(printing, "QPrinter", Printer)
    monkeypatch.setattr(printing, "QPrintDialog", Asking)

    def work(dialog):
        for part in ("Map at true size", "Counters", "Reference cards", "Cards to play", "Tally sheet"):
            press(dialog, part)
        settle(dialog)
        assert not button(dialog, "Print…").isEnabled()
        press(dialog, "Counters")
        press(dialog, "Tally sheet")
        settle(dialog)
        press(dialog, "Print…")
        press(dialog, "Close")

    with editor.answering(work, QDialog.accept):
        editor.run("print-kit")
    assert [text[:11] for text in Pdf(tmp_path / "printed.pdf").texts] == ["TALLY SHEET"]


@pytest.fixture
def games_in_a_thread(monkeypatch):
    with ThreadPoolExecutor(1) as executor:
        monkeypatch.setattr(waiting, "Workers", partial(Workers, 1, executor))
        yield executor.shutdown


def make_a_web_page_of_chosen_scenarios_with_their_balance(editor, tmp_path):
    def work(dialog):
        press(dialog, "Add Files…")
        press(dialog, "Down")
        fill(field(dialog, "Title"), "Both")
        fill(field(dialog, "Games of each").findChild(QLineEdit), "99999")
        stop = QTimer(interval=5, timeout=lambda: "Playing" in words(dialog) and dialog.reject())
        stop.start()
        press(dialog, "Give balance figures")
        settle(dialog)
        stop.stop()
        assert not button(dialog, "Give balance figures").isChecked()
        fill(field(dialog, "Games of each").findChild(QLineEdit), "10")
        press(dialog, "Give balance figures")
        settle(dialog)
        press(dialog, "Save Web Page…")
        press(dialog, "Close")

    with editor.answering(work, tmp_path / "added.yaml", tmp_path / "both"):
        editor.run("print-booklet")
    html = (tmp_path / "both.html").read_text("utf-8")
    assert html.index("<h1>Both") < html.index("<h2>Added") < html.index("<h2>Opened")
    assert html.count("played 10 games") == 2


def export_a_picture_at_a_size_and_copy_it(editor, tmp_path):
    def size(dialog):
        fill(dialog.findChild(QSpinBox).findChild(QLineEdit), "640")
        assert "640 ×" in words(dialog)
        press(dialog, "Export…")

    with editor.answering(size, tmp_path / "map.png"):
        editor.run("export-picture-sized")
    wait_until((tmp_path / "map.png").exists)
    editor.keys("Ctrl+Shift+C")
    copied, saved = QGuiApplication.clipboard().image(), QImage(tmp_path / "map.png")
    QGuiApplication.clipboard().clear()
    assert saved.width() == 640
    assert copied.convertToFormat(saved.format()) == saved


def make_a_booklet_of_a_pack(editor, tmp_path):
    def work(dialog):
        settle(dialog)
        assert [field(dialog, name).text() for name in ("Title", "Authors")] == ["Club Night", "Ann, Bo"]
        press(dialog, "Save PDF…")
        press(dialog, "Close")

    words = "--title", "Club Night", "--author", "Ann", "--author", "Bo"
    run("pack", "build", tmp_path / "added.yaml", "-o", tmp_path / "a.hexpack", *words)
    with editor.answering(work, tmp_path / "pack"):
        editor.window.commands.run("print-pack", open_pack(tmp_path / "a.hexpack"))
    assert "Added" in Pdf(tmp_path / "pack.pdf").texts[1]


def test_every_way_of_publishing(open_window, skirmish, ambush, tmp_path, monkeypatch, games_in_a_thread):
    save_scenario(skirmish(title="Added"), tmp_path / "added.yaml")
    editor = open_window(skirmish(title="Opened"), size=(1000, 600))
    steer_the_sheet(editor, tmp_path)
    print_some_pages_of_a_kit(editor, tmp_path, monkeypatch)
    make_a_web_page_of_chosen_scenarios_with_their_balance(editor, tmp_path)
    games_in_a_thread()
    export_a_picture_at_a_size_and_copy_it(editor, tmp_path)
    make_a_booklet_of_a_pack(editor, tmp_path)
    editor.window.add(Document(ambush))
    preview_a_sides_sheet_and_save_it(editor, tmp_path, monkeypatch)


def test_the_editor_starts_without_the_code_for_printing():
    script = "import sys, hexwright.editor.app; print(*sys.modules)"
    loaded = run_apart(command=[sys.executable, "-c", script]).stdout.decode().split()
    ours = {
        name.removeprefix("hexwright.editor.") for name in loaded if ".publish" in name or ".printing" in name
    }
    assert ours == {
        "dialogs.printing",
        "dialogs.printing.commands",
        "export.publish",
        "export.publish.options",
    }
    assert "PySide6.QtPrintSupport" not in loaded
