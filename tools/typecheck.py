"""Strict mypy on the source: `python tools/typecheck.py`.

mypy names a package by its folders, so this links each top folder under the name that it is installed as.
"""

import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]
    for package, folder in project["setuptools"]["package-dir"].items():
        link = ROOT.joinpath(project["mypy"]["mypy_path"], *package.split("."))
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(ROOT / folder, target_is_directory=True)
    return subprocess.call([sys.executable, "-m", "mypy", *sys.argv[1:]], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
