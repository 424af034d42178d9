"""Builds the application that needs no Python, for the system that this runs on: `python3 run.py app`."""

import argparse
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
NAME = "Hexwright.app" if sys.platform == "darwin" else "Hexwright"


def run(*command: object) -> None:
    if subprocess.call([str(part) for part in command]):
        sys.exit("The application could not be built; the lines above say why.")


def install(scratch: Path) -> Path:
    """Give a Python that has Hexwright as pip installs it and nothing else, so the application has just that."""
    # setuptools would add whatever an earlier build left in the project's own folder.
    project = scratch / "project"
    for folder in PROJECT["tool"]["setuptools"]["package-dir"].values():
        shutil.copytree(ROOT / folder, project / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", PROJECT["project"]["readme"], *PROJECT["project"]["license-files"]):
        shutil.copy(ROOT / name, project)
    venv.create(scratch / "python", symlinks=sys.platform != "win32")
    python = scratch / "python" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    options = ("--quiet", "--disable-pip-version-check", "--no-compile", "--only-binary=:all:")
    run(sys.executable, "-m", "pip", "--python", python, "install", *options, f"{project}[app]")
    return python


def archive(download: Path, into: Path) -> Path:
    """Zip what is in a folder."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    processor = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64"}.get(
        machine := platform.machine().lower()
    )
    stem = into / f"Hexwright-{PROJECT['project']['version']}-{system}-{processor or machine}"
    if sys.platform != "darwin":
        return Path(shutil.make_archive(str(stem), "zip", download))
    # A bundle's links and signature survive only Apple's own tool.
    run("ditto", "-c", "-k", "--sequesterRsrc", download, f"{stem}.zip")
    return Path(f"{stem}.zip")


def megabytes(*paths: Path) -> str:
    return f"{sum(path.lstat().st_size for path in paths) / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py app", description=__doc__)
    parser.add_argument("--check", action="store_true", help="then do a designer's main job with it")
    arguments = parser.parse_args()
    out = ROOT / "dist"
    out.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="hexwright-app-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        print("Building the application. This takes a few minutes.", flush=True)
        folders = ("--distpath", scratch / "built", "--workpath", scratch / "work")
        run(
            install(scratch), "-P", "-m", "PyInstaller", "--log-level=WARN", *folders, HERE / "hexwright.spec"
        )
        download = scratch / "download"
        download.mkdir()
        built = (scratch / "built" / NAME).rename(download / NAME)
        # A copy goes where it is seen. Nothing may be added to a bundle, which is signed.
        shutil.copy(next(built.rglob("Licences.txt")), download if sys.platform == "darwin" else built)
        zipped = archive(download, out)
        if (out / NAME).exists():
            shutil.rmtree(out / NAME)
        shutil.move(built, out / NAME)
    print(f"Built {out / NAME} ({megabytes(*(out / NAME).rglob('*'))})")
    print(f"and {zipped} ({megabytes(zipped)}), which is the one to hand out.", flush=True)
    if arguments.check:
        sys.exit(subprocess.call([sys.executable, HERE / "smoke.py", zipped]))


if __name__ == "__main__":
    main()
