#!/usr/bin/env python3
"""Start Hexwright from this folder. The first run installs the libraries that it needs, in the same folder.

    python3 run.py                  opens the editor
    python3 run.py validate FILE    runs any `hexwright` command; --help lists them
    python3 run.py test             runs the tests; further arguments go to pytest
    python3 run.py app              builds, in dist/, an application that needs no Python

Where Debian or one of its kin lacks a system package, it asks whether to install that too. With --yes,
or with the variable CI set, it does not ask.

This file keeps to syntax that an old Python can read, so that it can say when it is too old.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# iCloud hides all that is in a dot-folder, and neither Python nor Qt loads hidden files. It leaves .nosync alone.
VENV = ROOT / ("venv.nosync" if sys.platform == "darwin" else ".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)
NEWEST_ON_MACOS = {"12": (3, 13), "13": (3, 14)}
"""The last Qt for each of these runs on no later Python."""
MAP_LIBRARIES = ("osmium", "pyproj", "shapely")
"""Only map import needs them, so Hexwright is set up without any that has no wheel."""
MODULES = (
    "hexwright.editor chardet click filelock frozendict jsonschema markdown_it numpy openpyxl PIL platformdirs pypdf "
    "PySide6 yaml"
)
"""An environment that cannot find one of these is broken."""

TOO_OLD = """Hexwright needs Python 3.11 or newer, and this is Python {}.{}.
Install a newer one from https://www.python.org/downloads/ or with your package manager, then start this
file with it, for example:  python3.12 run.py"""
NO_VENV = """Python could not make Hexwright's private environment in {}.
Check that you may write to that folder. On Debian, Ubuntu or Mint a part of Python may be missing; install
it, then try again:  sudo apt install python3-venv"""
NO_INSTALL = """Hexwright's libraries could not be installed; the lines above say why.
The first start needs the internet and about 500 MB of disk. Run the same command to try again.
docs/installing.md lists the systems and Pythons that the libraries are made for."""
TOO_NEW = """On macOS {0}, the library that draws Hexwright's window needs Python {1}.{2} or older.
Install Python {1}.{2} from https://www.python.org/downloads/macos/ and then run:  python{1}.{2} run.py"""
NO_MAPS = """{} could not be installed for this system and Python, so importing real maps may not work.
Everything else will. docs/installing.md says which Python has it."""
BROKEN = """Hexwright was installed in {}, but Python cannot load it from there.
Move Hexwright's folder out of iCloud, OneDrive or any hidden folder, and try again."""


def succeeds(*command: object) -> bool:
    try:
        quiet = subprocess.DEVNULL
        return subprocess.call([str(part) for part in command], stdout=quiet, stderr=quiet) == 0
    except OSError:
        return False


def install_packages(*packages: str, agreed: bool) -> bool:
    """Install system packages with apt, if the user has agreed or does now. Whether they were."""
    if not packages or not shutil.which("apt-get"):
        return False
    print(f"Hexwright needs system packages that are missing here: {' '.join(packages)}", file=sys.stderr)
    sudo = ["sudo"] if os.geteuid() else []
    if sudo and not shutil.which("sudo"):
        return False
    if not (agreed or agrees("Install them now, with sudo?" if sudo else "Install them now?")):
        print("They were not installed. To have them installed:  python3 run.py --yes", file=sys.stderr)
        return False
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    install = [*apt, "install", "--no-install-recommends", *packages]
    return subprocess.call(install, stdout=subprocess.DEVNULL) == 0


def agrees(question: str) -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().lower() in ("\n", "y\n", "yes\n")


def create_environment() -> bool:
    # Only a folder that really is an environment is ever cleared.
    clear = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
    create = [sys.executable, "-m", "venv", *clear, VENV]
    # Debian leaves out the part of Python that puts pip into an environment, but its own pip can do that.
    return succeeds(*create) or (
        succeeds(*create, "--without-pip")
        and succeeds(sys.executable, "-m", "pip", "--python", PYTHON, "install", "pip")
    )


def make_environment(agreed: bool) -> None:
    package = "python{}.{}-venv".format(*sys.version_info)
    if not (
        create_environment()
        or (is_the_systems() and install_packages(package, agreed=agreed) and create_environment())
    ):
        sys.exit(NO_VENV.format(VENV))
    # The manual and the scripts say .venv on every system.
    if not os.path.lexists(ROOT / ".venv"):
        with suppress(OSError):
            (ROOT / ".venv").symlink_to(VENV.name)


def works() -> bool:
    """Whether the environment's Python starts and finds the libraries. It loads none, so this is quick."""
    find = "import sys, importlib.util as u; sys.exit(not all(u.find_spec(m).origin for m in sys.argv[1:]))"
    return succeeds(PYTHON, "-P", "-c", find, *MODULES.split())


def install(extra: str) -> None:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    named = [(re.split(r"[^\w.-]", line)[0], line) for line in wanted]
    # An older release with a wheel is better than a newer one that needs a compiler.
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]

    def need(*what: str) -> None:
        if subprocess.call([*pip, *what], cwd=ROOT, stdout=sys.stderr):
            macos = platform.mac_ver()[0].partition(".")[0]
            newest = NEWEST_ON_MACOS.get(macos)
            sys.exit(
                TOO_NEW.format(macos, *newest) if newest and sys.version_info[:2] > newest else NO_INSTALL
            )

    need(*(line for name, line in named if name not in MAP_LIBRARIES))
    # The markers only keep plain pip from compiling. Here each library's first line, its floor, is tried everywhere.
    floors = {name: line.partition(";")[0] for name, line in reversed(named)}
    lacking = [name for name in MAP_LIBRARIES if not succeeds(*pip, "--only-binary=:all:", floors[name])]
    # This needs the internet too, so a connection that was lost above is not taken for a lack of wheels.
    need("--no-deps", "--editable", ".")
    if lacking:
        print(NO_MAPS.format(" and ".join(lacking)), file=sys.stderr, flush=True)


def set_up(extra: str, agreed: bool) -> None:
    """Install Hexwright, unless it works and neither pyproject.toml nor this folder's place has changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"hexwright-{extra or 'editor'}.stamp"
    if stamp.exists() and stamp.read_bytes() == wanted.encode() and works():
        return
    print("Setting up Hexwright. This takes a minute or two, once.", file=sys.stderr, flush=True)
    # The environment is kept if that is enough, since plug-ins may have been installed in it.
    usable = succeeds(PYTHON, "-P", "-c", "import pip._internal.cli.main")
    if usable:
        install(extra)
    if not (usable and works()):
        make_environment(agreed)
        install(extra)
        if not works():
            sys.exit(BROKEN.format(VENV))
    # An editable install leaves this to the first start, which may not be allowed to keep the result.
    succeeds(
        PYTHON,
        "-m",
        "compileall",
        *(ROOT / folder for folder in ("api", "cli", "editor", "engine", "schema")),
    )
    for done in {stamp, VENV / "hexwright-editor.stamp"}:
        done.write_text(wanted)


def is_the_systems() -> bool:
    """Whether this Python came from apt, and lacks the part that makes environments."""
    return sys.base_prefix == "/usr" and not succeeds(sys.executable, "-c", "import ensurepip")


def set_up_qt(purpose: str, agreed: bool) -> None:
    """See, once, that the system has what Qt needs for the `window` or the `tests`."""
    stamp = VENV / f"qt-{purpose}.stamp"
    if stamp.exists() or not shutil.which("apt-get"):
        return
    ask = [str(PYTHON), "-P", "-m", "hexwright.cli.display", purpose]
    missing = subprocess.run(ask, stdout=subprocess.PIPE, text=True, check=False).stdout.split()
    if not missing or install_packages(*missing, agreed=agreed):
        stamp.touch()


def main(*arguments: str) -> int:
    if sys.version_info < OLDEST:
        sys.exit(TOO_OLD.format(*sys.version_info))
    agreed = os.environ.get("CI", "").lower() not in ("", "0", "false")
    # After any other command, it is that command's.
    if "--yes" in arguments and arguments[0] in ("--yes", "edit", "test", "app"):
        at = arguments.index("--yes")
        agreed, arguments = True, arguments[:at] + arguments[at + 1 :]
    if arguments[:1] == ("test",):
        set_up("test", agreed)
        set_up_qt("tests", agreed)
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    set_up("", agreed)
    if arguments[:1] in ((), ("edit",), ("app",)):
        set_up_qt("window", agreed)
    if arguments[:1] == ("app",):
        return subprocess.call([str(PYTHON), str(ROOT / "tools" / "app" / "build.py"), *arguments[1:]])
    # -P keeps stray .py files in the user's folder from being imported.
    command = [str(PYTHON), "-P", "-m", "hexwright.cli", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
