"""Setting up: run.py, and what pip is asked for on each system."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
REQUIREMENTS = [Requirement(line) for line in PROJECT["dependencies"]]


class Launcher:
    """run.py in a folder of its own, with the programs that it would start only recorded."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.started, self.failing = folder, [], ()
        self.fault, self.cure = None, None
        """A part of the commands that fail, and of the one that puts that right."""
        for name in ("run.py", "pyproject.toml"):
            (folder / name).write_bytes((ROOT / name).read_bytes())
        self.code = runpy.run_path(str(folder / "run.py"))
        monkeypatch.setattr("subprocess.call", self.start)
        monkeypatch.setattr(os, "execv", lambda *_: None)
        monkeypatch.setattr("shutil.which", lambda _: None)
        monkeypatch.delenv("CI", raising=False)

    def start(self, command, **_):
        python, line = self.code["PYTHON"], " ".join(command[1:])
        self.started.append(line)
        if self.cure and self.cure in line:
            self.fault = None
        if line.endswith(self.failing) or (self.fault and self.fault in line):
            return 1
        if command[1:3] == ["-m", "venv"]:
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
            (self.code["VENV"] / "pyvenv.cfg").touch()
        return 0 if python.exists() else 1

    def installs(self, *arguments):
        self.started.clear()
        assert self.code["main"](*arguments) == 0
        return self.ran("--editable")

    def ran(self, part):
        return any(part in line for line in self.started)


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    return Launcher(tmp_path, monkeypatch)


def test_it_installs_once_and_again_when_the_project_changes(launcher):
    assert launcher.installs() and not launcher.ran("pytest-qt")
    assert not launcher.installs("info", "x")
    assert launcher.started[-1] == "-P -m hexwright.cli info x"
    assert launcher.installs("test") and launcher.ran("pytest-qt")
    assert not launcher.installs("test", "-k", "m44")
    assert launcher.started[-1] == "-m pytest -n auto -k m44"
    with (launcher.folder / "pyproject.toml").open("a") as project:
        project.write("# changed")
    assert launcher.installs()


def test_app_builds_the_application_once_hexwright_is_set_up(launcher):
    assert launcher.installs("app", "--yes", "--check")
    assert launcher.started[-1] == f"{launcher.folder / 'tools' / 'app' / 'build.py'} --check"


def test_it_tries_again_after_a_failed_install(launcher):
    launcher.failing = ("--editable .",)
    with pytest.raises(SystemExit, match="needs the internet"):
        launcher.installs()
    launcher.failing = ()
    assert launcher.installs()


def test_it_manages_without_ensurepip_or_says_what_to_install(launcher):
    launcher.failing = (launcher.code["VENV"].name, "--without-pip")
    with pytest.raises(SystemExit, match="python3-venv"):
        launcher.installs()
    launcher.failing = launcher.failing[:1]
    assert launcher.installs()


@pytest.mark.parametrize("library", ["pyproj", "osmium", "shapely"])
def test_a_map_library_with_no_wheel_costs_only_map_import(launcher, capsys, library):
    launcher.fault = f" {library}"
    assert launcher.installs() and launcher.started[-1] == "-P -m hexwright.cli"
    assert f"\n{library} could not be installed" in capsys.readouterr().err
    assert all("--prefer-binary" in line for line in launcher.started if "pip install" in line)
    assert all("--only-binary" in line for line in launcher.started if launcher.fault in line)
    assert not launcher.installs()


@pytest.mark.parametrize(
    ("fault", "cure", "cleared"),
    [("find_spec", "--editable", False), ("find_spec", "-m venv", True), ("-P -c", "-m venv", True)],
    ids=["link lost", "library lost", "Python replaced"],
)
def test_a_broken_environment_is_repaired_and_cleared_only_if_it_must_be(launcher, fault, cure, cleared):
    launcher.installs()
    launcher.fault, launcher.cure = fault, cure
    assert launcher.installs() and launcher.ran("--clear") == cleared
    assert not launcher.installs()


def test_an_environment_that_cannot_be_repaired_says_so(launcher):
    launcher.fault = "find_spec"
    with pytest.raises(SystemExit, match="out of iCloud"):
        launcher.installs()


def test_the_check_of_an_environment_looks_for_every_library_that_it_needs():
    code = runpy.run_path(str(ROOT / "run.py"))
    owners = packages_distributions()
    pytest.importorskip("PySide6")
    checked = {
        canonicalize_name(owner) for module in code["MODULES"].split() for owner in owners.get(module, ())
    }
    assert {canonicalize_name(one.name) for one in REQUIREMENTS} - checked == set(code["MAP_LIBRARIES"])


def test_on_a_mac_the_environment_is_in_no_folder_that_icloud_hides(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    launcher = Launcher(tmp_path, monkeypatch)
    launcher.installs()
    assert launcher.code["PYTHON"].relative_to(tmp_path).parts[0] == "venv.nosync"
    assert os.name == "nt" or (tmp_path / ".venv" / "bin" / "python").exists()


def test_an_old_mac_is_told_which_python_it_needs(launcher, monkeypatch):
    launcher.fault = "PySide6-Essentials"
    monkeypatch.setattr("platform.mac_ver", lambda: ("12.7.6", (), "arm64"))
    with monkeypatch.context() as new, pytest.raises(SystemExit, match=r"python3\.13 run\.py"):
        new.setattr(sys, "version_info", (3, 14, 0))
        launcher.installs()


@pytest.mark.parametrize("user", [0, 1000])
@pytest.mark.parametrize(
    ("arguments", "ci", "typed", "installs"),
    [
        ((), "", None, False),
        ((), "false", "n\n", False),
        ((), "", "\n", True),
        ((), "true", None, True),
        (("--yes",), "", None, True),
        (("test", "--yes"), "", None, True),
    ],
)
def test_system_packages_are_installed_only_by_consent(
    launcher, monkeypatch, capsys, user, arguments, ci, typed, installs
):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: bool(typed), readline=lambda: typed))
    monkeypatch.setattr("subprocess.run", lambda *_, **__: SimpleNamespace(stdout="libegl1 libgl1\n"))
    launcher.installs(*arguments)
    assert launcher.ran("install --no-install-recommends libegl1 libgl1") == installs
    assert not launcher.ran("--yes")
    assert "missing here: libegl1 libgl1" in capsys.readouterr().err
    launcher.installs(*arguments)
    assert ("missing here" in capsys.readouterr().err) != installs


def test_it_refuses_an_old_python(launcher, monkeypatch):
    with monkeypatch.context() as old, pytest.raises(SystemExit, match=r"this is Python 3\.9"):
        old.setattr(sys, "version_info", (3, 9, 2))
        launcher.installs()


# The expected releases are the newest for which pyproj has published a wheel that fits.
@pytest.mark.parametrize(
    ("system", "processor", "python", "expected"),
    [
        ("Darwin Kernel Version 21.6.0", "x86_64", "3.13", ["==3.7.0"]),
        ("Darwin Kernel Version 22.6.0", "arm64", "3.12", ["==3.6.1"]),
        ("Darwin Kernel Version 22.6.0", "arm64", "3.13", []),
        ("Darwin Kernel Version 23.6.0", "x86_64", "3.14", ["==3.7.2"]),
        ("Darwin Kernel Version 23.6.0", "x86_64", "3.15", []),
        ("Darwin Kernel Version 23.6.0", "arm64", "3.14", [">=3.6.1"]),
        ("#1 SMP PREEMPT_DYNAMIC Debian 6.1.76-1", "x86_64", "3.11", [">=3.6.1"]),
        ("10.0.22631", "AMD64", "3.14", [">=3.6.1"]),
    ],
)
def test_pip_is_never_asked_for_a_pyproj_that_it_would_compile(system, processor, python, expected):
    there = {"platform_version": system, "platform_machine": processor, "python_version": python}
    asked = [one for one in REQUIREMENTS if one.name == "pyproj" and one.marker.evaluate(there)]
    assert [str(one.specifier) for one in asked] == expected


@pytest.mark.parametrize(("name", "broken"), [("PySide6-Essentials", "6.8.3"), ("click", "8.3.1")])
def test_releases_that_are_known_to_fail_are_not_allowed(name, broken):
    assert [broken in one.specifier for one in REQUIREMENTS if one.name == name] == [False]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_checkout_on_windows_has_the_same_bytes(tmp_path):
    files = {"scenarios/a.yaml": b"a: 1\nb: 2\n", "tests/sample.csv": b"a\r\nb\r\n", "tests/b.csv": b"a\nb\n"}
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    for command in ("init", "add .", "checkout-index --all --prefix=out/"):
        git = ["git", "-c", "core.autocrlf=true", *command.split()]
        subprocess.run(git, cwd=tmp_path, capture_output=True, check=True)
    assert {name: (tmp_path / "out" / name).read_bytes() for name in files} == files
