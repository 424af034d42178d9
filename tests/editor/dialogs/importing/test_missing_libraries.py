"""Some computers have no pyproj, shapely or osmium. That must cost them nothing but real ground."""

import sys

import pytest

from support.commands import run_apart
from support.ground import CENTRE, Osm, valley, write_geojson
from support.window import press, words

LIBRARIES = ("pyproj", "shapely", "osmium")
NEED_THEM = (".formats.geo", ".importing.ground_", ".importing.battle")
EVERY_OTHER_MODULE = f"""
import importlib, pkgutil
def load(name):
    for each in pkgutil.iter_modules(getattr(importlib.import_module(name), "__path__", []), name + "."):
        if not any(part in each.name for part in {(*NEED_THEM, "__main__")}):
            load(each.name)
for name in ("schema", "engine", "editor", "api"):
    load("hexwright." + name)
"""


def without(libraries, *arguments, script="from hexwright.cli import main; main()"):
    start = f"import sys; sys.modules.update(dict.fromkeys({libraries!r}))\n"
    return run_apart(*arguments, command=[sys.executable, "-c", start + script])


def test_nothing_else_imports_them():
    result = without(LIBRARIES, script=EVERY_OTHER_MODULE)
    assert result.returncode == 0, result.stderr.decode()


@pytest.mark.parametrize("library", LIBRARIES)
def test_the_command_says_what_is_missing_and_what_to_do(tmp_path, library):
    options = ("--center", ",".join(map(str, CENTRE)), "--hex-size", "200", "-o", tmp_path / "out.yaml")
    result = without([library], "import-map", Osm().write(tmp_path), *options)
    said = result.stderr.decode()
    assert result.returncode == 1 and not (tmp_path / "out.yaml").exists()
    assert f"needs the library {library}," in said and f"--only-binary=:all: {library}" in said
    if library == "osmium":
        assert without([library], "import-map", write_geojson(tmp_path, valley()), *options).returncode == 0


def test_the_window_says_so_too(open_window, monkeypatch):
    editor, said = open_window(), []
    monkeypatch.setitem(sys.modules, "pyproj", None)
    monkeypatch.delitem(sys.modules, "hexwright.schema.formats.geo", raising=False)

    def read(box):
        said.append(words(box))
        press(box, "OK")

    with editor.answering(read):
        press(editor.window, "Map from real ground…")
    assert "needs the library pyproj" in said[0] and "pip install" in said[0]
