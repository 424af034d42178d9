"""A launcher among the desktop's programs, on Linux, Windows and macOS. It is the user's own: no rights are needed."""

import os
import plistlib
import re
import shlex
import shutil
import struct
import sys
import sysconfig
from pathlib import Path
from platform import machine

from PySide6.QtCore import QBuffer, QFile, QSize

from hexwright.editor.art.icons import app_icon
from hexwright.editor.export.pictures import start_qt
from hexwright.schema.base.problems import FileError
from hexwright.schema.storage.saving import write_atomically

_ABOUT = "Design, check and test-play hex wargame scenarios"


def _program() -> Path:
    """What pip installed beside `hexwright`. It opens no console."""
    return Path(sysconfig.get_path("scripts"), "hexwright-editor" + ".exe" * (sys.platform == "win32"))


def _places(platform: str) -> list[Path]:
    """The launcher, and whatever goes with it."""
    if platform == "win32":
        roaming = os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming"
        return [Path(roaming, "Microsoft", "Windows", "Start Menu", "Programs", "Hexwright.lnk")]
    if platform == "darwin":
        return [Path.home() / "Applications" / "Hexwright.app"]
    share = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return [share / "applications" / "hexwright.desktop", share / "icons/hicolor/256x256/apps/hexwright.png"]


def add_launcher(platform: str = sys.platform) -> Path:
    """Make the launcher, or bring it up to date, and say where it is. Raises `FileError`."""
    launcher, *others = _places(platform)
    start_qt()
    try:
        launcher.parent.mkdir(parents=True, exist_ok=True)
        if platform == "win32":
            launcher.unlink(missing_ok=True)
            if not QFile.link(str(_program()), str(launcher)):
                raise FileError(launcher, "The shortcut cannot be made.")
        elif platform == "darwin":
            _make_bundle(launcher / "Contents")
        else:
            _write(others[0], _icon())
            _write(launcher, _desktop_entry(others[0]))
    except OSError as error:
        raise FileError(launcher, f"The launcher cannot be made: {error.strerror}.") from None
    return launcher


def remove_launcher(platform: str = sys.platform) -> bool:
    """Whether there was one. Raises `FileError`."""
    there = [path for path in _places(platform) if os.path.lexists(path)]
    for path in there:
        try:
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        except OSError as error:
            raise FileError(path, f"It cannot be removed: {error.strerror}.") from None
    return bool(there)


def _write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)


def _icon() -> bytes:
    buffer = QBuffer()
    app_icon().pixmap(QSize(256, 256), 1.0).save(buffer, "PNG")
    return bytes(buffer.data().data())


def _desktop_entry(icon: Path) -> str:
    # The program's path is escaped twice: as one word of a command, and then as a value.
    word = re.sub(r'(["`$\\])', r"\\\1", str(_program())).replace("%", "%%")
    values = {
        "Type": "Application",
        "Name": "Hexwright",
        "Comment": _ABOUT,
        "Exec": f'"{word}" %F',
        "Icon": str(icon),
        "Terminal": "false",
        "Categories": "Game;BoardGame;",
        "Keywords": "wargame;scenario;hex;map;",
        "StartupWMClass": "Hexwright",
    }
    lines = (key + "=" + value.replace("\\", "\\\\") for key, value in values.items())
    return "\n".join(["[Desktop Entry]", *lines, ""])


def _make_bundle(contents: Path) -> None:
    about = {
        "CFBundleName": "Hexwright",
        "CFBundleIdentifier": "org.hexwright.editor",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "hexwright",
        "CFBundleIconFile": "hexwright.icns",
        # Otherwise macOS runs a script under Rosetta, where libraries installed for Apple Silicon cannot load.
        "LSArchitecturePriority": ["x86_64"] if machine() == "x86_64" else ["arm64", "x86_64"],
    }
    _write(contents / "Info.plist", plistlib.dumps(about))
    picture = _icon()
    headers = struct.pack(">4sI4sI", b"icns", 16 + len(picture), b"ic08", 8 + len(picture))
    _write(contents / "Resources" / "hexwright.icns", headers + picture)
    script = contents / "MacOS" / "hexwright"
    _write(script, f'#!/bin/sh\nexec {shlex.quote(str(_program()))} "$@"\n')
    script.chmod(0o755)
