"""Runs the tests with the lowest library versions that we allow, or on another Python. See docs/testing.md."""

import argparse
import os
import sys

from checkout import UV, last_commit, run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further arguments go to pytest.")
    parser.add_argument("--lowest", action="store_true", help="the lowest versions, and not the newest")
    parser.add_argument("--python", default=sys.executable, help="the Python to run; by default, this one")
    options, for_pytest = parser.parse_known_args()
    with last_commit() as project:
        venv = project.with_name("venv")
        python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        run(*UV, "venv", "--seed", "--python", options.python, venv)
        install = [*UV, "pip", "install", "--python", python, "--only-binary", ":all:"]
        resolution = "lowest-direct" if options.lowest else "highest"
        run(*install, "--resolution", resolution, "-r", "pyproject.toml", "--extra", "test", folder=project)
        run(python, "-m", "pip", "install", "--quiet", "--no-deps", "--editable", project)
        run(python, "-m", "pip", "list")
        run(python, "-m", "pytest", *for_pytest, folder=project)


if __name__ == "__main__":
    main()
