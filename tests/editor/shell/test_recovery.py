import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from PySide6.QtGui import QGuiApplication

from hexwright.editor.shell import autosave
from hexwright.editor.shell.commands import Command
from hexwright.editor.widgets.settings import Settings
from hexwright.editor.window.crash_handler import CrashHandler
from hexwright.schema.edits.keyed import set_at
from support.panels import SKIRMISH, skirmish, skirmish_text, write_skirmish
from support.window import press, wait_until, words

EDITOR = """
import sys
from PySide6.QtWidgets import QApplication
from hexwright.editor.app import launch
from hexwright.editor.shell import autosave
from hexwright.schema.edits.keyed import set_at

autosave.DELAY = 20
window = launch(sys.argv[1:])
while not window.document:
    QApplication.processEvents()
window.document.edit("Deal", set_at(window.document.scenario, ("sides", 0, "cards"), 9))
QApplication.exec()
"""


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(autosave, "DELAY", 20)


def copies():
    return list(autosave.autosave_folder().glob("*.json"))


def deal(editor, cards=6):
    editor.document.edit("Deal", set_at(editor.scenario, ("sides", 0, "cards"), cards))


@contextmanager
def another_editor(path):
    """A real editor with unsaved work, killed afterwards."""
    process = subprocess.Popen(
        [sys.executable, "-c", EDITOR, path], env={**os.environ, "LANG": "C", "LC_ALL": "C"}
    )
    try:
        wait_until(lambda: copies() or process.poll() is not None, 60)
        assert process.poll() is None
        yield
    finally:
        process.kill()
        process.wait()


def test_a_killed_editors_work_is_offered_back_and_a_running_ones_is_not(open_window, tmp_path):
    path = write_skirmish(tmp_path, name="Прохоровка.yaml")
    with another_editor(path):
        assert open_window().window.documents == []
    assert path.read_text("utf-8") == SKIRMISH
    assert open_window(answers=["Later"]).window.documents == []
    editor = open_window(path, answers=["Recover"])
    assert "Прохоровка.yaml" in editor.asked[0]
    assert [(document.path, document.modified) for document in editor.window.documents] == [(path, True)]
    assert open_window().window.documents == []
    editor.keys("Ctrl+S")
    assert path.read_text("utf-8") == skirmish_text(("cards: 5", "cards: 9"))
    assert list(autosave.autosave_folder().iterdir()) == []


def leave_a_copy(editor):
    deal(editor)
    wait_until(copies)
    left = copies()[0].with_name("left.json")
    left.write_bytes(copies()[0].read_bytes())
    editor.run("undo")
    return left


def test_work_that_was_never_saved_is_recovered_or_discarded(open_window):
    leave_a_copy(open_window(skirmish()))
    editor = open_window(answers=["Recover"])
    assert (editor.scenario, editor.document.path) == (skirmish(("cards: 5", "cards: 6")), None)
    with editor.answering("Don't Save"):
        editor.keys("Ctrl+W")
    leave_a_copy(open_window(skirmish()))
    assert open_window(answers=["Discard"]).window.documents == []
    assert copies() == []


def test_recovery_notices_that_the_file_has_since_changed(open_window, tmp_path):
    leave_a_copy(open_window(write_skirmish(tmp_path)))
    write_skirmish(tmp_path, ("cards: 4", "cards: 3"))
    assert "changed by another program" in words(open_window(answers=["Recover"]).window)


def test_undoing_to_the_saved_state_removes_the_copy(open_window):
    editor = open_window(skirmish())
    deal(editor)
    wait_until(copies)
    editor.run("undo")
    editor.settle()
    assert copies() == []


_WRONG_TYPES = json.dumps({"path": 3, "origin": "", "folder": "", "source": "", "scenario": {}}).encode()


@pytest.mark.parametrize(
    "content", [b"", b'{"path": "a', b"\0\xff\xfe", b"[]", b"[" * 100_000, _WRONG_TYPES], ids=len
)
def test_damaged_autosaves_and_settings_never_stop_the_start(open_window, home, content):
    (home / "autosave").mkdir()
    for name in ("settings.json", "autosave/a.json"):
        (home / name).write_bytes(content)
    assert open_window(skirmish()).scenario == skirmish()
    assert [each.name for each in (home / "autosave").iterdir()] == ["a.damaged"]


def test_settings_with_a_slip_in_them_are_set_aside_and_not_written_over(home):
    (home / "settings.json").write_text('{"inventory": {"infantry": 42},}')
    Settings().set("theme", "dark")
    assert json.loads((home / "settings.json").read_text()) == {"theme": "dark"}
    assert "42" in (home / "settings.damaged.json").read_text()


def test_settings_of_the_wrong_kind_are_passed_over(open_window, home):
    open_window(skirmish()).window.close()
    stored = json.loads((home / "settings.json").read_text("utf-8"))
    nonsense = {
        "recent": [1, None, "a\0b"],
        "theme": "plaid",
        "inventory": {"figures": 3},
        "check-inventory": True,
    }
    (home / "settings.json").write_text(json.dumps({**dict.fromkeys(stored, "é not base64"), **nonsense}))
    editor = open_window(skirmish())
    assert "Axis: armor figures\n6\n24" in words(editor.dock("forces"))


def test_a_home_that_cannot_be_written_is_reported_and_stops_nothing(open_window, tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("HEXWRIGHT_HOME", str(tmp_path / "file" / "home"))
    editor = open_window(skirmish())
    deal(editor)
    wait_until(lambda: "recovery copy" in words(editor.window.statusBar()))


@pytest.mark.qt_no_exception_capture
def test_a_fault_of_ours_copies_the_work_and_is_told_once(open_window, monkeypatch):
    monkeypatch.setattr(autosave, "DELAY", 100_000)
    editor = open_window(skirmish())
    monkeypatch.setattr(sys, "excepthook", CrashHandler(editor.window))
    editor.window.commands.add([Command("fail", "Fail", lambda: 1 / 0)])
    deal(editor)
    with editor.answering(lambda dialog: (press(dialog, "Copy details"), press(dialog, "OK"))) as asked:
        editor.run("fail")
        wait_until(lambda: asked)
        editor.run("fail")
    assert "recovery copy of your work has been made" in asked[0]
    assert "ZeroDivisionError" in QGuiApplication.clipboard().text()
    assert json.loads(copies()[0].read_text("utf-8"))["scenario"]["sides"][0]["cards"] == 6
