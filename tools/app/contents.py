"""What goes into the application, as it is worked out from the installed packages."""

import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
WITH_SOURCE = ("hexwright", "frozendict")
"""A playable page carries their source, and a game file a checksum of the engine's."""

LEFT_OUT = [
    "PySide6.QtDBus",
    "PySide6.QtNetwork",
    "pkg_resources",
    "readline",
    "requests",
    "setuptools",
    "tkinter",
]
"""Libraries offer to use these, but never do for us."""

_LICENCE_NAMES = ("LICENSE", "LICENCE", "COPYING", "NOTICE", "AUTHORS")
_QT = """Hexwright uses Qt {0} and Qt for Python (PySide6 and Shiboken6), copyright The Qt Company Ltd. and other
contributors, unchanged, under the GNU Lesser General Public License version 3. That licence follows, and then the
GNU General Public License, which it refers to.

They are separate library files in the application's PySide6 and shiboken6 folders, and you may replace them.
Their source is at https://download.qt.io/archive/qt/ and https://download.qt.io/official_releases/QtForPython/
The notices of the libraries within Qt are in that source, and at https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""


def installed(name: str) -> Iterator[metadata.PackagePath]:
    """A distribution's files, without its commands and caches."""
    for file in metadata.files(name) or ():
        if not {"..", "__pycache__"} & set(file.parts):
            yield file


def modules(files: Iterable[metadata.PackagePath]) -> list[str]:
    """All of them, since commands, tools, exporters and rules are imported by name."""
    paths = (file.with_suffix("") for file in files if file.suffix == ".py")
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def _licence_of(name: str) -> str:
    files = [
        file
        for file in installed(name)
        if file.parts[0].endswith(".dist-info")
        and ("licenses" in file.parts or file.name.upper().startswith(_LICENCE_NAMES))
    ]
    if not files:
        raise SystemExit(f"{name} came with no licence text, and cannot be handed out without one.")
    return "\n\n".join(file.read_binary().decode("utf-8", "replace") for file in files)


def _pythons_licence() -> str:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    return next(path for each in folders if (path := Path(each, "LICENSE.txt")).exists()).read_text("utf-8")


def _system_licences(libraries: Iterable[Path]) -> dict[str, str]:
    """On Linux, for the few libraries that are copied from the system."""
    licences = {}
    ask = ["dpkg-query", "--search"] if shutil.which("dpkg-query") else ["rpm", "-qf", "--qf", "%{NAME}"]
    for library in libraries:
        package = ""
        if shutil.which(ask[0]):
            wanted = f"*/{library.name}" if ask[0] != "rpm" else library
            package = subprocess.run([*ask, wanted], capture_output=True, text=True).stdout.partition(":")[0]
        files = [
            *Path("/usr/share").glob(f"doc/{package}/copyright"),
            *Path("/usr/share").glob(f"licenses/{package}/*"),
        ]
        if package and files:
            licences[package] = "\n\n".join(file.read_text("utf-8", "replace") for file in files)
        else:
            print(
                f"No licence text was found for {library}. Add it before you hand this out.", file=sys.stderr
            )
    return licences


def licences(packages: Iterable[str], system_libraries: Iterable[Path] = ()) -> str:
    """One text, for Hexwright, Qt, Python, and the distributions that these top-level packages came in."""
    owners = metadata.packages_distributions()
    names = {name for package in packages for name in owners.get(package, ())}
    others = sorted(
        name for name in names if not name.lower().startswith(("hexwright", "pyside6", "shiboken6"))
    )
    gnu = ((HERE / name).read_text("utf-8") for name in ("LGPL-3.0.txt", "GPL-3.0.txt"))
    parts = {
        f"Hexwright {metadata.version('hexwright')}": (HERE.parents[1] / "LICENSE").read_text("utf-8"),
        "Qt and Qt for Python": "\n\n".join([_QT.format(metadata.version("shiboken6")), *gnu]),
        f"Python {platform.python_version()}": _pythons_licence(),
        **{f"{name} {metadata.version(name)}": _licence_of(name) for name in others},
        **_system_licences(sorted(system_libraries)),
    }
    rule = "=" * 80
    texts = (f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in parts.items())
    return "\n".join(["Hexwright is made of these, whose licences follow:\n", *parts, "", *texts])


def draw_icon(path: Path) -> None:
    """At the largest size that a system shows. PyInstaller makes the smaller ones."""
    from PySide6.QtGui import QImage, QPainter

    from hexwright.editor.art.glyphs import paint_logo

    image = QImage(1024, 1024, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setWindow(-56, -56, 112, 112)
        paint_logo(painter)
    image.save(str(path))


if __name__ == "__main__":
    draw_icon(Path(sys.argv[1]))
