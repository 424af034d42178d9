# What PyInstaller builds. build.py runs it, in an environment that has only Hexwright and its libraries.
import platform
import subprocess
import sys
from importlib import metadata
from pathlib import Path

sys.path.insert(0, SPECPATH)
import contents

from hexwright.editor.window import file_types

here, icon, licences = Path(SPECPATH), Path(workpath, "hexwright.png"), Path(workpath, "Licences.txt")
# In a process of its own, since Qt loaded here would mislead PyInstaller's search for libraries.
subprocess.run([sys.executable, here / "contents.py", icon], check=True)

files = [file for name in contents.WITH_SOURCE for file in contents.installed(name)]
found = Analysis(
    [str(here / "start.py")],
    hiddenimports=contents.modules(files),
    datas=[(str(file.locate()), str(file.parent)) for file in files],
    hookspath=[str(here / "hooks")],
    excludes=contents.LEFT_OUT,
)
# The window loads none of Qt's translations, and nobody needs pip's note of the folder that was built from.
found.datas = [entry for entry in found.datas if not entry[0].endswith((".qm", "direct_url.json"))]

# Windows' stand-in for OpenGL, which nothing draws with.
found.binaries = [entry for entry in found.binaries if not entry[0].endswith("opengl32sw.dll")]

from_system = []
if sys.platform == "linux":
    # A Python that brings libraries of its own, as conda's does, may not work with the system's.
    own = {path.name: str(path) for path in Path(sys.base_prefix, "lib").glob("lib*.so*")}
    found.binaries = [(name, own.get(name, source), kind) for name, source, kind in found.binaries]
    # Every desktop has its own fonts, graphics and GLib, which older copies would break. Some lack these.
    found.exclude_system_libraries(["libxcb-*", "libxkbcommon*", "libffi*", "libbz2*"])
    # A zip holds no links, and the libraries find each other without.
    found.datas = [entry for entry in found.datas if entry[2] != "SYMLINK"]
    loose = (Path(source) for name, source, _ in found.binaries if name.startswith("lib"))
    from_system = [path for path in loose if not path.name.startswith("libpython")]

packages = {name.partition(".")[0] for name, _, _ in found.pure}
licences.write_text(contents.licences({"PyInstaller", *packages}, from_system), "utf-8")
found.datas.append((licences.name, str(licences), "DATA"))

code = PYZ(found.pure)
common = {"exclude_binaries": True, "upx": False}
commands = EXE(
    code, found.scripts, name="hexwright", icon="NONE" if sys.platform == "win32" else None, **common
)
editor = EXE(
    code,
    found.scripts,
    name="hexwright-editor",
    console=False,
    icon=str(icon) if sys.platform == "win32" else None,
    **common,
)
# The last program decides whether a macOS bundle has windows.
folder = COLLECT(commands, editor, found.binaries, found.datas, name="Hexwright")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Hexwright.app",
        icon=str(icon),
        bundle_identifier=file_types.IDENTIFIER,
        version=metadata.version("hexwright"),
        info_plist={
            "CFBundleExecutable": "hexwright-editor",
            "CFBundleVersion": metadata.version("hexwright"),
            "LSApplicationCategoryType": "public.app-category.board-games",
            # pip chose the libraries for the macOS that this runs on.
            "LSMinimumSystemVersion": platform.mac_ver()[0].partition(".")[0] + ".0",
            **file_types.bundle_keys(),
        },
    )
