"""The project as a whole: what is packaged, what is published, and what is imported."""

import json
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from hexwright.cli import COMMANDS
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import KINDS, read_source
from hexwright.schema.catalog.json_schemas import json_schema
from hexwright.schema.formats.m44.importing import import_m44
from hexwright.schema.opening import source_of
from support.commands import answer, run_apart
from support.ground import valley, write_geojson
from support.m44 import busy_m44, write_m44

ROOT = Path(__file__).resolve().parents[1]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
FILES = [
    path.relative_to(ROOT)
    for top in SETUP["package-dir"].values()
    for path in (ROOT / top).rglob("[!.]*")
    if path.is_file() and "__pycache__" not in path.parts
]


def test_every_data_file_is_packaged():
    data = SETUP["package-data"]
    packaged = {
        path.relative_to(ROOT)
        for package in {*SETUP["package-dir"], *data} - {"*"}
        for pattern in (*data["*"], *data.get(package, ()))
        for path in ROOT.joinpath(*package.split(".")[1:]).glob(pattern)
    }
    assert {path for path in FILES if path.suffix != ".py"} - packaged == set()


def published(kind):
    return json.loads((ROOT / "schema" / "json" / f"{kind}.json").read_text("utf-8"))


def test_the_published_schemas_are_up_to_date():
    found = {path.stem: published(path.stem) for path in (ROOT / "schema" / "json").glob("*.json")}
    assert found == {kind: json_schema(kind) for kind in KINDS}, (
        "Run: hexwright schema --all-into schema/json"
    )


def fields(schema):
    for key, field in schema.get("properties", {}).items():
        yield key, field
        yield from fields(field)
    for inner in (schema.get("items"), schema.get("additionalProperties"), *schema.get("$defs", {}).values()):
        if isinstance(inner, dict):
            yield from fields(inner)


@pytest.mark.parametrize("kind", KINDS)
def test_a_schema_is_valid_and_describes_every_field(kind):
    Draft202012Validator.check_schema(published(kind))
    described = [(key, field.get("description", "")) for key, field in fields(published(kind))]
    assert len(described) > 5
    assert [key for key, description in described if not description.endswith(".")] == []


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "pack"])
def test_bundled_files_fit_the_published_schema(kind):
    paths = list(library.bundled_folder(kind).glob("*.yaml"))
    assert paths
    for path in paths:
        Draft202012Validator(published(kind)).validate(read_source(path).data)


def test_a_saved_import_fits_the_published_schema(tmp_path):
    saved = source_of(import_m44(write_m44(tmp_path, busy_m44())))
    Draft202012Validator(published("scenario")).validate(saved.data)


def test_commands_that_draw_nothing_import_no_qt(tmp_path):
    m44, log = str(write_m44(tmp_path, busy_m44())), str(tmp_path / "game.json")
    ground, made = str(write_geojson(tmp_path, valley())), str(tmp_path / "made.yaml")
    (tmp_path / "forces.csv").write_text("side,type,hex\naxis,armor,A1\n")
    (tmp_path / "two.csv").write_text("side,type,units\nallies,armor,3\naxis,armor,2\n")
    few = ["--budget", "20", "--jobs", "1"]
    lines = [
        ["--help"],
        ["new", str(tmp_path / "new.yaml")],
        ["list"],
        ["validate", m44],
        ["info", m44],
        ["odds", m44, "C9", "C1"],
        ["play", "sword-beach", "--seed", "1", "--log", log],
        ["replay", log],
        ["why", log],
        ["impact", "raate-road", "--games", "1"],
        ["sweep", "pegasus-bridge"],
        ["match", "pegasus-bridge", "--seed", "1"],
        ["rules", m44],
        ["convert", m44, str(tmp_path / "out.yaml")],
        ["balance", "pegasus-bridge", "--games", "1"],
        ["compare", "pegasus-bridge", "--variant", "attrition", "--games", "1"],
        ["tune", "pegasus-bridge", "--seconds", "1", "--jobs", "1"],
        ["versions", "keep", str(tmp_path / "out.yaml")],
        ["playtest", str(tmp_path / "out.yaml"), "--winner", "draw"],
        ["import-map", ground, "--center", "49.2,-0.3", "--hex-size", "200", "-o", made],
        ["draft", ground, str(tmp_path / "two.csv"), "--center", "49.2,-0.3", *few, "-o", f"{made}.yaml"],
        ["import-forces", str(tmp_path / "forces.csv"), made, "-o", made],
        ["pack", "build", m44, "-o", str(tmp_path / "a.hexpack")],
        ["pack", "install", str(tmp_path / "a.hexpack")],
        ["event", "simulate", "sainte-mere-eglise-event", "--turns", "1", "--csv", str(tmp_path / "day.csv")],
        ["schema"],
        ["campaign", "rules", "normandy"],
        ["art", "list"],
        ["import-report", m44],
        ["update-import", str(tmp_path / "out.yaml"), "--dry-run"],
    ]
    assert {line[0] for line in lines[1:]} == COMMANDS.keys() - {
        "edit",
        "render",
        "booklet",
        "web",
        "kit",
        "launcher",
    }
    script = (
        "import json, sys; from hexwright.cli import hexwright\n"
        "for line in json.loads(sys.argv[1]): assert not hexwright(line, standalone_mode=False), line\n"
        "assert not [name for name in sys.modules if name.startswith(('PySide6', 'shiboken'))]"
    )
    result = run_apart(json.dumps(lines), command=[sys.executable, "-c", script], PYTHONUTF8="1")
    assert result.returncode == 0, result.stderr.decode()


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"\n## {name}\n" not in manual] == []


def test_the_manuals_example_scenario_has_no_problems(tmp_path):
    manual = (ROOT / "docs" / "scenario-file.md").read_text("utf-8")
    (tmp_path / "mill.yaml").write_text(manual.split("```yaml")[1].split("```")[0], "utf-8")
    assert answer("validate", tmp_path / "mill.yaml")["files"][0]["problems"] == []
