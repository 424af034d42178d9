"""The command in awkward surroundings: no display, no libraries, an ASCII terminal, a closed pipe."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from hexwright.cli import asking, display, hexwright
from hexwright.editor import app
from support.commands import COMMAND, run, run_apart

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")


@pytest.mark.parametrize(
    ("line", "files"), [("", []), ("sword-beach", ["sword-beach"]), ("edit sword-beach", ["sword-beach"])]
)
def test_the_editor_is_the_default(qapp, monkeypatch, line, files):
    given = []
    monkeypatch.setattr(app, "run", lambda files: given.append(files) or 0)
    run(*line.split())
    assert given == [files]


@linux_only
def test_with_no_display_the_editor_says_what_to_do_and_render_works(tmp_path):
    bare = dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"])
    editor = run_apart(**bare)
    assert (editor.returncode, b"needs a desktop" in editor.stderr) == (1, True)
    assert (
        run_apart("render", "sword-beach", "-o", tmp_path / "a.png", "--width", 200, **bare).returncode == 0
    )
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@linux_only
def test_when_qt_cannot_start_it_does_not_abort():
    result = run_apart(QT_QPA_PLATFORM="no-such-platform", DISPLAY=None, WAYLAND_DISPLAY=None)
    assert result.returncode == 1
    assert b"needs a desktop" in result.stderr or b"apt install" in result.stderr


@linux_only
def test_missing_system_libraries_are_named_with_their_packages(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "never used")
    monkeypatch.setattr(
        display, "_is_installed", lambda name: name not in ("libEGL.so.1", "libxcb-cursor.so.0")
    )
    assert "sudo apt install libegl1 libxcb-cursor0\n" in run("edit", status=1).stderr
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    monkeypatch.delitem(sys.modules, "hexwright.editor.window.application", raising=False)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert "sudo apt install libegl1\n" in run("edit", status=1).stderr


@linux_only
def test_an_ascii_terminal(tmp_path):
    plain = {"LC_ALL": "C", "LANG": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    path = tmp_path / "Sainte-Mère-Église" / "Прохоровка è.yaml"
    path.parent.mkdir()
    assert run_apart("new", path, **plain).returncode == 0
    assert json.loads(run_apart("info", path, "--json", **plain).stdout)["name"] == "Прохоровка è"
    told = run_apart("validate", path, "sword-beech", **plain)
    assert (told.returncode, told.stderr) == (1, b"")
    assert os.fsencode(path) in told.stdout
    assert b"sword-beach" in told.stdout


def test_a_terminal_without_some_letters_gets_the_nearest():
    told = run_apart("validate", "sword-bęach", PYTHONIOENCODING="latin-1").stdout
    assert told.startswith(b"sword-beach: 1 error")
    assert b'Did you mean "sword-beach"?' in told


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "schema"], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert b"Traceback" not in result.stderr
    assert b"Exception" not in result.stderr


def test_a_fault_of_our_own_is_a_message_too(monkeypatch):
    monkeypatch.delenv("HEXWRIGHT_DEBUG", raising=False)
    monkeypatch.setattr(asking, "Survey", lambda _: 1 / 0)
    result = CliRunner().invoke(hexwright, ["info", "sword-beach"], catch_exceptions=False)
    assert result.exit_code == 1
    assert "ZeroDivisionError" in result.stderr
    assert "HEXWRIGHT_DEBUG=1" in result.stderr
