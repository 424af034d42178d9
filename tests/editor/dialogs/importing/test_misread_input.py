"""What the window makes of a workbook with merged and hidden cells, and of a title with a #."""

import openpyxl
from PySide6.QtWidgets import QTreeView

from hexwright.editor.panels.problems import FIX, LINE, MESSAGE
from hexwright.schema.model.scenario import blank_scenario
from support.panels import click_item
from support.window import press, wait_until, words


def texts(view, column):
    return [view.model().index(row, column).data() for row in range(view.model().rowCount())]


def test_the_dialog_reads_a_workbook_as_its_sheet_shows_it(open_window, tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Side", "Formation", "Type", "Strength", None, "Arrival"],
        [None, None, None, "men", "tanks"],
        ["Allies", "A Squadron", "armor", 150, 45, "turn 3"],
        [None, "B Squadron", "armor", 150],
        ["Axis", "Dropped", "infantry", 600],
    ):
        book.active.append(row)
    for cells in ("D1:E1", "A3:A4", "F3:F4"):
        book.active.merge_cells(cells)
    book.active.row_dimensions[5].hidden = True
    book.save(tmp_path / "forces.xlsx")
    editor = open_window(blank_scenario())

    def add(dialog):
        press(dialog, "Choose a Table…")
        wait_until(lambda: dialog.rows.topLevelItemCount() and not dialog.busy)
        assert [texts(dialog.rows, 4), texts(dialog.rows, 5)] == [
            ["45 tanks", "150 men"],
            ["3 × Armor", "1 × Armor"],
        ]
        assert "hidden row 5" in words(dialog)
        press(dialog, "Add Units")
        wait_until(lambda: not dialog.isVisible())

    with editor.answering(add, tmp_path / "forces.xlsx"):
        editor.run("import-forces")
    assert [(group.turn, len(group.units)) for group in editor.scenario.reinforcements] == [(3, 4)]


def test_problems_offers_to_keep_a_title_that_a_number_sign_cut_short(open_window, tmp_path):
    (path := tmp_path / "hill.yaml").write_text("kind: scenario\ntext:\n  en:\n    title: Hill #112\n")
    editor = open_window(path)
    listing = editor.dock("problems").findChild(QTreeView)
    (at,) = (at for at, text in enumerate(texts(listing, MESSAGE)) if "#112" in text)
    assert texts(listing, LINE)[at] == "line 4"
    click_item(listing, at, FIX)
    editor.settle()
    assert editor.scenario.title == "Hill #112"
    assert "#112" not in " ".join(texts(listing, MESSAGE))
