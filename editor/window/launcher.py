"""Puts Hexwright among the desktop's programs, with the files that it opens. It needs no special rights."""

import os
import plistlib
import re
import shlex
import shutil
import struct
import subprocess
import sys
import sysconfig
from pathlib import Path
from platform import machine

from PySide6.QtCore import QBuffer, QFile, QSize

from hexwright.editor.art.icons import app_icon
from hexwright.editor.export.pictures import start_qt
from hexwright.editor.window import file_types
from hexwright.schema.base.installation import IS_APPLICATION
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.storage.saving import write_atomically

_ABOUT = "Design, check and test-play hex wargame scenarios"


def _program() -> Path:
    """It is beside `hexwright`, and opens no console."""
    folder = Path(sys.executable).parent if IS_APPLICATION else sysconfig.get_path("scripts")
    return Path(folder, "hexwright-editor" + ".exe" * (sys.platform == "win32"))


def _places(platform: str) -> list[Path]:
    """The launcher, and whatever goes with it."""
    if platform == "win32":
        roaming = os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming"
        return [Path(roaming, "Microsoft", "Windows", "Start Menu", "Programs", "Hexwright.lnk")]
    if platform == "darwin":
        bundle = Path.home() / "Applications" / "Hexwright.app"
        # Only the application has that folder, and it must never be taken for a launcher.
        if IS_APPLICATION or (bundle / "Contents" / "Frameworks").exists():
            raise HexwrightError(
                "The Hexwright application needs no launcher. In Finder, drag it to Applications to keep it, "
                "or to the Bin to remove it."
            )
        return [bundle]
    share = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    names = ("applications/hexwright.desktop", "icons/hicolor/256x256/apps/hexwright.png")
    return [share / name for name in (*names, "mime/packages/hexwright.xml")]


def add_launcher(platform: str = sys.platform) -> Path:
    """Make the launcher, or bring it up to date, and say where it is. Raises `HexwrightError`."""
    launcher, *others = _places(platform)
    start_qt()
    try:
        launcher.parent.mkdir(parents=True, exist_ok=True)
        if platform == "win32":
            launcher.unlink(missing_ok=True)
            if not QFile.link(str(_program()), str(launcher)):
                raise FileError(launcher, "The shortcut cannot be made.")
            file_types.register(_program())
        elif platform == "darwin":
            _make_bundle(launcher / "Contents")
        else:
            icon, kinds = others
            _write(icon, _icon())
            _write(kinds, file_types.mime_package())
            _write(launcher, _desktop_entry(icon))
            _update_desktop(launcher.parents[1])
    except OSError as error:
        raise FileError(launcher, f"The launcher cannot be made: {error.strerror}.") from None
    return launcher


def remove_launcher(platform: str = sys.platform) -> bool:
    """Whether there was one. Raises `HexwrightError`."""
    places = _places(platform)
    there = [path for path in places if os.path.lexists(path)]
    try:
        for path in there:
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        if platform == "win32":
            file_types.unregister(_program())
        elif platform != "darwin" and there:
            _update_desktop(places[0].parents[1])
    except OSError as error:
        raise FileError(error.filename or places[0], f"It cannot be removed: {error.strerror}.") from None
    return bool(there)


def _update_desktop(share: Path) -> None:
    """File managers read indexes, which these programs write. A desktop that lacks one keeps its own."""
    for name, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if program := shutil.which(name):
            subprocess.run([program, share / folder], capture_output=True, check=False)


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
        "MimeType": "".join(f"{kind.mime};" for kind in file_types.FILE_TYPES),
        "Keywords": "wargame;scenario;hex;map;",
        "StartupWMClass": "Hexwright",
    }
    lines = (key + "=" + value.replace("\\", "\\\\") for key, value in values.items())
    return "\n".join(["[Desktop Entry]", *lines, ""])


def _make_bundle(contents: Path) -> None:
    about = {
        "CFBundleName": "Hexwright",
        "CFBundleIdentifier": file_types.IDENTIFIER,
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
