import errno
import os
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QLineEdit

from hexwright.editor.window.exporting import running_exports
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.catalog import library
from hexwright.schema.edits.keyed import remove_at, set_at
from hexwright.schema.model.board import Size
from hexwright.schema.model.scenario import blank_scenario
from hexwright.schema.opening import open_scenario
from support.panels import SKIRMISH, field, pick, skirmish, skirmish_text, write_skirmish
from support.window import LEFT, PLAIN, fill, press, wait_until, words


@pytest.fixture
def path(tmp_path):
    return write_skirmish(tmp_path)


@pytest.fixture
def editor(open_window, path):
    return open_window(path)


def deal(editor, cards=6):
    editor.document.edit("Deal", set_at(editor.scenario, ("sides", 0, "cards"), cards))


def cards_in(path):
    return open_scenario(path).scenario.sides[0].cards


def test_new_with_its_defaults_is_a_clean_blank_board(open_window):
    editor = open_window()
    with editor.answering("Create"):
        press(editor.window, "New scenario")
    assert (editor.scenario, editor.document.modified) == (blank_scenario(), False)


def test_new_with_a_title_size_and_face(open_window):
    def choose(dialog):
        fill(field(dialog, "title"), "Прохоровка")
        pick(field(dialog, "size"), "Breakthrough (13 × 17)")
        fill(field(dialog, "columns"), "20")
        assert field(dialog, "size").currentText() == "Another size"
        pick(field(dialog, "face"), "Winter")
        press(dialog, "Create")

    editor = open_window()
    with editor.answering(choose):
        editor.keys("Ctrl+N")
    board = editor.scenario.board
    assert (editor.scenario.title, board.size, board.face) == ("Прохоровка", Size(20, 17), "winter")


def test_comments_and_unknown_keys_survive_moving_a_unit(open_window, tmp_path):
    own = ("units:\n", "my_key: [1, 2]\nunits:\n")
    editor = open_window(path := write_skirmish(tmp_path, own))
    editor.drag("C7", "F7")
    editor.keys("Ctrl+S")
    assert path.read_text("utf-8") == skirmish_text(own, ("at: C7", "at: F7"))
    assert not editor.document.modified


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Sainte-Mère-Église", "Sainte-Mère-Église.yaml"), ("St. Lô", "St. Lô.yaml"), ("a.m44", "a.m44.yaml")],
)
def test_save_as_adds_the_suffix(open_window, tmp_path, typed, name):
    editor = open_window(skirmish())
    with editor.answering(tmp_path / typed):
        editor.keys("Ctrl+S")
    assert open_scenario(tmp_path / name).scenario == skirmish()
    assert editor.window.windowTitle() == f"{name} — Hexwright"


def test_saving_an_example_asks_for_a_new_file(open_window, tmp_path):
    bundled = library.files_of("scenario")["sword-beach"]
    before = bundled.read_bytes()
    editor = open_window("sword-beach")
    deal(editor, 9)
    with editor.answering(tmp_path / "mine.yaml"):
        editor.keys("Ctrl+S")
    assert (bundled.read_bytes(), cards_in(tmp_path / "mine.yaml")) == (before, 9)


def test_import_save_reopen(open_window, shared_data, tmp_path):
    editor = open_window()
    with editor.answering(shared_data / "m44-editor-saved" / "sword-beach.m44", tmp_path / "mine.yaml"):
        editor.run("import")
        editor.keys("Ctrl+S")
    assert open_scenario(tmp_path / "mine.yaml").scenario == editor.scenario


def test_save_as_will_not_write_over_another_tab(editor, path, open_window):
    with editor.answering("Create"):
        editor.run("new")

    def replace_it(dialog):
        dialog.setOption(dialog.Option.DontConfirmOverwrite)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    with editor.answering(replace_it, "OK") as asked:
        editor.run("save-as")
    assert "open in another tab" in asked[1]
    assert path.read_text("utf-8") == SKIRMISH


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"kind: scenario\nsides: [{id: a", "Line 2: This is not valid YAML"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"kind: scenario\nformat: 99\n", "newer Hexwright"),
        (b"kind: ruleset\nid: a\n", "not a scenario"),
    ],
)
def test_a_bad_file_gets_one_message_and_leaves_the_work_alone(editor, tmp_path, content, cause):
    bad = tmp_path / "bad.yaml"
    if content is not None:
        bad.write_bytes(content)
    deal(editor)
    document, scenario = editor.document, editor.scenario
    with editor.answering("OK") as asked:
        editor.window.files.open(bad)
    assert "bad.yaml" in asked[0]
    assert cause in asked[0]
    assert (editor.window.documents, editor.scenario, document.modified) == ([document], scenario, True)


def test_dropping_files_opens_them_once_each(editor, path, tmp_path):
    data = QMimeData()
    data.setUrls(
        [QUrl.fromLocalFile(str(each)) for each in (write_skirmish(tmp_path, name="Прохоровка.yaml"), path)]
    )
    copy = Qt.DropAction.CopyAction
    QApplication.sendEvent(
        editor.window, enter := QDragEnterEvent(QPointF(600, 300).toPoint(), copy, data, LEFT, PLAIN)
    )
    assert enter.isAccepted()
    QApplication.sendEvent(editor.window, QDropEvent(QPointF(600, 300), copy, data, LEFT, PLAIN))
    QApplication.processEvents()
    assert [document.name for document in editor.window.documents] == ["skirmish.yaml", "Прохоровка.yaml"]


def test_recent_files_are_offered_next_time_and_forgotten_when_gone(editor, path, open_window):
    later = open_window()
    press(later.window, "skirmish.yaml")
    assert later.document.path == path
    later.keys("Ctrl+W")
    path.unlink()
    with later.answering("OK"):
        press(later.window, "skirmish.yaml")
    assert later.window.files.recent == []


def test_export_picture(editor, tmp_path):
    with editor.answering(tmp_path / "map", tmp_path / "map.svg"):
        editor.keys("Ctrl+E", "Ctrl+E")
    wait_until(lambda: not running_exports(editor.window))
    assert QImage(str(tmp_path / "map.png")).width() > 1000
    assert "<title>Skirmish</title>" in (tmp_path / "map.svg").read_text("utf-8")


def test_an_export_leaves_the_window_free_and_can_be_cancelled(editor, tmp_path):
    with editor.answering(tmp_path / "map.png"):
        editor.keys("Ctrl+E")
    press(editor.window.statusBar(), "Cancel")
    assert "map.png was not exported." in words(editor.window)
    assert not running_exports(editor.window) and not (tmp_path / "map.png").exists()


def test_an_export_that_fails_says_why(editor, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    with editor.answering(folder / "map.svg", "OK") as asked:
        editor.keys("Ctrl+E")
        folder.rmdir()
        wait_until(lambda: len(asked) == 2)
    assert "“map.svg” could not be saved" in asked[1] and "folder" in asked[1]


@pytest.mark.parametrize(
    ("answer", "still_open", "cards"), [("Cancel", True, 5), ("Don't Save", False, 5), ("Save", False, 6)]
)
@pytest.mark.parametrize("keys", ["Ctrl+W", "Ctrl+Q"])
def test_closing_asks_about_unsaved_work(editor, path, keys, answer, still_open, cards):
    deal(editor)
    with editor.answering(answer):
        editor.keys(keys)
    assert (bool(editor.window.documents), cards_in(path)) == (still_open, cards)


def test_cancelling_the_last_question_keeps_every_tab(open_window):
    editor = open_window(skirmish(), skirmish())
    for _ in range(2):
        deal(editor)
        editor.run("next-tab")
    with editor.answering("Don't Save", "Save", "Cancel"):
        editor.keys("Ctrl+Q")
    assert [document.modified for document in editor.window.documents] == [True, True]


def test_a_save_that_fails_half_way(editor, path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "")

    deal(editor)
    with monkeypatch.context() as patch, editor.answering("Save", "Cancel") as asked:
        patch.setattr(os, "fsync", full)
        editor.keys("Ctrl+W")
    assert "the disk is full" in asked[1]
    assert (path.read_text("utf-8"), list(path.parent.iterdir())) == (SKIRMISH, [path])
    assert (editor.document.modified, editor.scenario.sides[0].cards) == (True, 6)


def test_a_backup_is_announced(editor, path):
    editor.document.edit("Remove", remove_at(editor.scenario, ("units",)))
    with editor.answering("OK") as asked:
        editor.keys("Ctrl+S")
    assert "skirmish.yaml.bak" in asked[0]
    assert Path(f"{path}.bak").read_text("utf-8") == SKIRMISH


def banner(editor, text):
    wait_until(lambda: text in words(editor.window.tab.watch))
    return editor.window.tab.watch


def test_reload_is_offered_each_time_and_can_be_undone(editor, path, tmp_path):
    deal(editor)
    for cards in (7, 8):
        write_skirmish(tmp_path, ("cards: 5", f"cards: {cards}"), name="draft").replace(path)
        press(banner(editor, "changed by another program"), "Reload")
        assert (editor.scenario.sides[0].cards, editor.document.modified) == (cards, False)
    editor.keys("Ctrl+Z", "Ctrl+Z")
    assert (editor.scenario.sides[0].cards, editor.document.modified) == (6, True)


def test_a_broken_outside_edit_loses_neither_version(editor, path):
    deal(editor)
    path.write_text(broken := SKIRMISH + "notes: [unclosed\n", "utf-8")
    assert "Line 24" in words(banner(editor, "cannot be read"))
    with editor.answering("Save Anyway"):
        editor.keys("Ctrl+S")
    assert cards_in(path) == 6
    assert [each.read_text("utf-8") for each in path.parent.glob("*.bak")] == [broken]


def test_keeping_mine_or_losing_the_file_makes_the_work_unsaved(editor, path):
    path.write_text(SKIRMISH + "# more\n", "utf-8")
    press(banner(editor, "changed by another program"), "Keep mine")
    assert editor.document.modified
    editor.document.history.setClean()
    path.unlink()
    banner(editor, "moved or deleted")
    assert editor.document.modified
    editor.keys("Ctrl+S")
    assert path.read_text("utf-8") == SKIRMISH


def test_our_own_save_is_no_outside_edit(open_window, path):
    path.write_bytes(b"\xef\xbb\xbf" + SKIRMISH.replace("\n", "\r\n").encode())
    editor = open_window(path)
    for cards in (6, 7):
        deal(editor, cards)
        editor.keys("Ctrl+S")
        editor.window.tab.watch.look()
        assert not editor.window.tab.watch.isVisible()


def test_titles_become_safe_file_names():
    titles = ["../../Omaha: <1>", "Прохоровка", "CON", "???"]
    assert list(map(file_stem, titles)) == ["omaha-1", "прохоровка", "con-scenario", "untitled"]
