"""What the self-contained application relies on. Building it is too slow for here: see docs/testing.md."""

import os
import re
import runpy
import sys
import tomllib
from importlib.metadata import PackagePath
from pathlib import Path

import pytest

from hexwright.engine.analysis.pool import Workers
from hexwright.engine.core import plugins
from support.commands import run, run_apart

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
CONTENTS = runpy.run_path(str(ROOT / "tools" / "app" / "contents.py"))


@pytest.fixture(scope="module")
def sources():
    folders = PROJECT["tool"]["setuptools"]["package-dir"].values()
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


def matching(sources, pattern):
    return {name for name, text in sources.items() if re.search(pattern, text)}


def test_every_process_of_our_own_is_started_in_the_way_that_needs_no_python(sources):
    # One names a folder, and the other a command for the user to type. Both ask if they are in the application.
    assert matching(sources, r"[^`]sys\.executable") == {
        "editor/window/launcher.py",
        "schema/formats/map_libraries.py",
    }
    assert matching(sources, r"get_context\(|QProcess|Popen") == {"engine/analysis/worker.py"}


def test_nothing_that_is_left_out_is_imported(sources):
    assert not matching(sources, rf"(import|from) ({'|'.join(CONTENTS['LEFT_OUT'])})\b")


def test_modules_are_named_from_the_installed_files():
    files = map(
        PackagePath, ["hexwright/cli/__init__.py", "hexwright/cli/art.py", "hexwright/docs/README.md"]
    )
    assert CONTENTS["modules"](files) == ["hexwright.cli", "hexwright.cli.art"]


def test_each_library_has_a_licence_to_hand_out():
    text = CONTENTS["licences"](
        ["PySide6", "yaml", "openpyxl", "PIL", "chardet", "frozendict", "pypdf", "json"]
    )
    titles = [line.split()[0].lower() for line in text.split("\n\n")[1].splitlines()]
    assert titles[:3] == ["hexwright", "qt", "python"]
    assert set(titles[3:]) == {"pyyaml", "openpyxl", "pillow", "chardet", "frozendict", "pypdf"}
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text and "PYTHON SOFTWARE FOUNDATION LICENSE" in text


@pytest.mark.parametrize("users_own", [None, "/opt/lib"])
def test_programs_that_it_opens_do_not_get_its_libraries(monkeypatch, users_own):
    theirs = {"LD_LIBRARY_PATH_ORIG": users_own} if users_own else {}
    start = runpy.run_path(str(ROOT / "tools" / "app" / "start.py"))
    monkeypatch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/app", "QT_PLUGIN_PATH": "/app/qt", **theirs})
    monkeypatch.setattr(sys, "platform", "linux")
    start["restore_environment"]()
    assert os.environ.get("LD_LIBRARY_PATH") == users_own and "QT_PLUGIN_PATH" not in os.environ


def test_it_says_that_a_plug_in_needs_python(monkeypatch):
    monkeypatch.setattr(plugins, "IS_APPLICATION", True)
    with pytest.raises(plugins.PluginError, match="needs Hexwright installed with Python"):
        plugins.load("victory", "hilltop")


def test_a_worker_runs_no_code_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "multiprocessing.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(tmp_path)
    with Workers(1) as workers:
        assert workers.start().submit(int, "7").result() == 7
    assert not (tmp_path / "ran").exists() and "PYTHONSAFEPATH" not in os.environ


def test_the_command_opens_a_campaign_and_one_in_progress(tmp_path, monkeypatch):
    opened, progress = [], tmp_path / "june.json"
    monkeypatch.setattr("hexwright.cli.editing.open_window", lambda files: opened.extend(files) or 0)
    progress.write_text('{"kind": "campaign-progress"}')
    files = [str(ROOT / "scenarios" / "campaigns" / "normandy.yaml"), "crusader", str(progress)]
    run(*files)
    assert opened == files


FROM_FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog
from hexwright.editor.window.application import start_application

start_application(str)
from hexwright.editor.app import launch

app, window = QApplication.instance(), launch([])
dialog = QDialog(window, modal=True)
dialog.show()
app.sendEvent(app, QFileOpenEvent(sys.argv[1]))
QTimer.singleShot(200, lambda: (print(len(window.documents)), dialog.close()))
app.files_given.connect(lambda _: (print(*(each.name for each in window.documents)), app.exit()))
app.exec()
window.close()
"""


def test_a_file_from_finder_opens_once_no_dialog_is_up(tmp_path, qapp):
    run("new", tmp_path / "raid.yaml")
    result = run_apart(tmp_path / "raid.yaml", command=[sys.executable, "-c", FROM_FINDER])
    assert result.stdout.split() == [b"0", b"raid.yaml"], result.stderr.decode()
