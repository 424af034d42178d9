#!/usr/bin/env python3
"""Start Hexwright from this folder. The first run installs the libraries that it needs into .venv.

    python3 run.py                  opens the editor
    python3 run.py validate FILE    runs any `hexwright` command; --help lists them
    python3 run.py test             runs the tests; further arguments go to pytest

Where Debian or one of its kin lacks a system package, it offers to install that too; run as root, it just does.

This file keeps to syntax that an old Python can read, so that it can say when it is too old.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)

TOO_OLD = """Hexwright needs Python 3.11 or newer, and this is Python {}.{}.
Install a newer one from https://www.python.org/downloads/ or with your package manager, then start this
file with it, for example:  python3.12 run.py"""
NO_VENV = """Python could not make Hexwright's private environment in {}.
Check that you may write to that folder. On Debian, Ubuntu or Mint a part of Python may be missing; install
it, then try again:  sudo apt install python3-venv"""
NO_INSTALL = """Hexwright's libraries could not be installed; the lines above say why.
The first start needs the internet and about 500 MB of disk. Run the same command to try again."""


def succeeds(*command: object) -> bool:
    try:
        quiet = subprocess.DEVNULL
        return subprocess.call([str(part) for part in command], stdout=quiet, stderr=quiet) == 0
    except OSError:
        return False


def install_packages(*packages: str) -> bool:
    """Install system packages with apt, if the user agrees. Whether they were."""
    if not packages or not shutil.which("apt-get"):
        return False
    print(f"Hexwright needs system packages that are missing here: {' '.join(packages)}", file=sys.stderr)
    sudo = ["sudo"] if os.geteuid() else []
    if sudo and not (shutil.which("sudo") and sys.stdin.isatty() and agrees("Install them now, with sudo?")):
        return False
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    install = [*apt, "install", "--no-install-recommends", *packages]
    return subprocess.call(install, stdout=subprocess.DEVNULL) == 0


def agrees(question: str) -> bool:
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().lower() in ("\n", "y\n", "yes\n")


def make_environment() -> bool:
    # Only a folder that really is an environment is ever cleared.
    clear = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
    create = [sys.executable, "-m", "venv", *clear, VENV]
    # Debian leaves out the part of Python that puts pip into an environment, but its own pip can do that.
    return succeeds(*create) or (
        succeeds(*create, "--without-pip")
        and succeeds(sys.executable, "-m", "pip", "--python", PYTHON, "install", "pip")
    )


def set_up(extra: str) -> None:
    """Install Hexwright, unless that was done since pyproject.toml last changed or this folder moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"hexwright-{extra or 'editor'}.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted + environment_version():
        return
    print("Setting up Hexwright. This takes a minute or two, once.", file=sys.stderr, flush=True)
    usable = succeeds(PYTHON, "-c", f"import pip, sys; sys.exit(sys.version_info < {OLDEST})")
    venv_package = "python{}.{}-venv".format(*sys.version_info)
    if not (
        usable
        or make_environment()
        or (is_the_systems() and install_packages(venv_package) and make_environment())
    ):
        sys.exit(NO_VENV.format(VENV))
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.call([*pip, f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr):
        sys.exit(NO_INSTALL)
    # An editable install leaves this to the first start, which may not be allowed to keep the result.
    succeeds(PYTHON, "-m", "compileall", *(ROOT / folder for folder in ("api", "editor", "engine", "schema")))
    for done in {stamp, VENV / "hexwright-editor.stamp"}:
        done.write_text(wanted + environment_version())


def is_the_systems() -> bool:
    """Whether this Python came from apt, and lacks the part that makes environments."""
    return sys.base_prefix == "/usr" and not succeeds(sys.executable, "-c", "import ensurepip")


def set_up_qt(purpose: str) -> None:
    """See, once, that the system has what Qt needs for the `window` or the `tests`."""
    stamp = VENV / f"qt-{purpose}.stamp"
    if stamp.exists() or not shutil.which("apt-get"):
        return
    ask = [str(PYTHON), "-P", "-m", "hexwright.editor.cli.display", purpose]
    missing = subprocess.run(ask, stdout=subprocess.PIPE, text=True, check=False).stdout.split()
    if not missing or install_packages(*missing):
        stamp.touch()


def environment_version() -> str:
    """Changes when a system update puts another Python behind the environment's link."""
    return ascii(PYTHON.resolve().name)


def main(*arguments: str) -> int:
    if sys.version_info < OLDEST:
        sys.exit(TOO_OLD.format(*sys.version_info))
    if arguments[:1] == ("test",):
        set_up("test")
        set_up_qt("tests")
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    set_up("")
    if arguments[:1] in ((), ("edit",)):
        set_up_qt("window")
    # -P keeps stray .py files in the user's folder from being imported.
    command = [str(PYTHON), "-P", "-m", "hexwright.editor.cli", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
