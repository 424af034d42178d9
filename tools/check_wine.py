"""Runs the tests that need no Qt on Windows' own Python, under Wine. See docs/testing.md."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from checkout import UV, last_commit, run

# Later releases call parts of Windows that Wine 8 lacks.
FOR_WINE = ["numpy<2", "rpds-py<0.19"]
PYTHON = "3.12"
"""The last that those run on."""


def install(project: Path, windows: Path) -> None:
    """Put Windows' Python into a folder, with Hexwright and every library but Qt."""
    create = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64", "--channel", "conda-forge"]
    run(*create, "--prefix", windows, f"python={PYTHON}")
    # Wine 8 aborts in this module, and Python manages without it.
    (windows / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    left_out = project.with_name("left-out.txt")
    left_out.write_text("PySide6-Essentials\npytest-qt\n")
    system = ["--python-platform", "windows", "--python-version", PYTHON]
    target = ["--target", windows / "Lib" / "site-packages", "--excludes", left_out]
    run(*UV, "pip", "install", *system, *target, ".[test]", "pip", *FOR_WINE, folder=project)
    # Wine 8 lacks CopyFile2, which shutil uses if it is there.
    (windows / "Lib" / "sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further arguments go to pytest.")
    _, for_pytest = parser.parse_known_args()
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    with last_commit() as project:
        windows = project.with_name("python")
        install(project, windows)
        env = os.environ | {
            "WINEPREFIX": str(project.with_name("wine")),
            "WINEDEBUG": "-all",
            # After a crash, Wine's debugger would wait for a click.
            "WINEDLLOVERRIDES": "winedbg.exe=d",
            "WINEPATH": f"Z:{windows / 'Library' / 'bin'}",
        }
        run("wine", "winecfg", "-v", "win10", env=env)
        pytest = ["wine", str(windows / "python.exe"), "-m", "pytest", "-p", "support.without_qt"]
        # Under Wine, Python starts only if its standard streams are pipes.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen([*pytest, *for_pytest], cwd=project, env=env, bufsize=0, **pipes) as tests:
            shutil.copyfileobj(tests.stdout, sys.stdout.buffer)
        return tests.returncode


if __name__ == "__main__":
    sys.exit(main())
