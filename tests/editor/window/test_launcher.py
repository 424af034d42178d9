"""The launcher among the desktop's programs."""

import configparser
import plistlib
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from hexwright.editor.window import file_types, launcher
from hexwright.schema.base.problems import HexwrightError
from support.commands import run, run_apart


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch, qapp):
    for name in ("HOME", "USERPROFILE", "APPDATA", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(file_types, "_CLASSES", r"Software\Hexwright tests\Classes")
    return tmp_path


def files(folder):
    """Ours, and not the desktop's own indexes."""
    return [path for path in folder.rglob("*") if path.is_file() and "hex" in path.name.lower()]


def test_the_command_adds_and_removes_it(user):
    assert "among your programs" in run("launcher").stdout and files(user)
    assert "removed" in run("launcher", "--remove").stdout and not files(user)
    assert "no launcher" in run("launcher", "--remove").stdout


def test_a_desktop_entry_names_an_icon_and_the_program_whatever_its_path(monkeypatch):
    program = Path("/home/Zoë/100% $ure/hexwright-editor")
    monkeypatch.setattr(launcher, "_program", lambda: program)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(launcher.add_launcher("linux"), "utf-8")
    assert entry["Desktop Entry"]["Exec"] == r'"/home/Zoë/100%% \\$ure/hexwright-editor" %F'
    assert QImage(entry["Desktop Entry"]["Icon"]).size().toTuple() == (256, 256)


@pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("update-mime-database"), reason="needs a Linux desktop"
)
def test_a_linux_desktop_learns_our_kinds_of_file_and_no_other(user):
    def known():
        return {
            line.split(":", 1)[1]
            for line in (user / "mime/globs2").read_text().splitlines()
            if line[0] != "#"
        }

    entry = launcher.add_launcher().read_text("utf-8")
    assert "\nMimeType=application/x-hexpack;application/x-hexturn;application/x-m44;\n" in entry
    assert known() == {f"application/x-{name}:*.{name}" for name in ("hexpack", "hexturn", "m44")}
    launcher.remove_launcher()
    assert not known()


def test_the_application_launches_the_program_beside_it(user, monkeypatch):
    monkeypatch.setattr(launcher, "IS_APPLICATION", True)
    monkeypatch.setattr(sys, "executable", str(user / "Hexwright" / "hexwright"))
    assert launcher._program().with_suffix("") == user / "Hexwright" / "hexwright-editor"


@pytest.mark.parametrize("change", [launcher.add_launcher, launcher.remove_launcher])
def test_the_mac_application_is_never_taken_for_a_launcher(user, change):
    contents = user / "Applications" / "Hexwright.app" / "Contents"
    (contents / "Frameworks").mkdir(parents=True)
    with pytest.raises(HexwrightError, match="needs no launcher"):
        change("darwin")
    assert list(contents.iterdir()) == [contents / "Frameworks"]


def test_a_mac_bundle_starts_the_installed_program(user):
    contents = launcher.add_launcher("darwin") / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    icon = (contents / "Resources" / about["CFBundleIconFile"]).read_bytes()
    assert (icon[:4], int.from_bytes(icon[4:8]), icon[17:20]) == (b"icns", len(icon), b"PNG")
    _, program, _ = shlex.split((contents / "MacOS" / about["CFBundleExecutable"]).read_text(), comments=True)
    assert Path(program).is_file()
    assert launcher.remove_launcher("darwin") and not files(user)


@pytest.mark.parametrize("processor", ["arm64", "x86_64"])
def test_a_mac_bundle_runs_on_the_processor_that_the_libraries_are_for(monkeypatch, processor):
    monkeypatch.setattr(launcher, "machine", lambda: processor)
    about = plistlib.loads((launcher.add_launcher("darwin") / "Contents" / "Info.plist").read_bytes())
    assert about["LSArchitecturePriority"][0] == processor


def test_the_launched_program_says_why_no_window_opens():
    result = run_apart(command=[launcher._program()], QT_QPA_PLATFORM="xcb", DISPLAY=None)
    assert result.returncode == 1 and b"needs a desktop" in result.stderr
