"""Every reader gives a result or a clear error. What it gives can be drawn and, if it validates, played."""

import base64
import csv
import gzip
import io
import json
import zipfile

import openpyxl
import osmium
import pytest

from hexwright.editor.export.pictures import map_image
from hexwright.editor.modes.design.tracing.scan import read_scan
from hexwright.editor.modes.rules.looks import look_from
from hexwright.editor.shell.autosave import Slot
from hexwright.engine.play.logs import replay
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import read_source
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import clips
from hexwright.schema.edits.clip_text import clip_from_text, clip_to_text
from hexwright.schema.formats.mapping import bundled_folder
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.opening import open_scenario
from hexwright.schema.storage.source import parse_yaml
from hexwright.schema.storage.writing import to_yaml
from support import drafts
from support.commands import run
from support.fuzzing import EFFORT, assert_usable, chances, spoilt_bytes, spoilt_data, spoilt_text
from support.ground import Osm, ring, valley, write_geojson
from support.m44 import busy_m44, write_m44

PLACE = ("--center", "49.2,-0.3", "--hex-size", 200, "--board", "7x5")
TABLE = """\
side,formation,type,strength,hex,arrival,figures
Allies,Régiment,infantry,"1,200",C8,,3
Allies,B Squadron,Shermans,44 tanks,,roll 5+ from turn 3,
German,Batterie,guns,4-6,g2 h2,,
German,Jäger,infantry,2 units,Sainte-Mère-Église,paradrop 2,
"""
GRID = "ncols 3\nnrows 2\nxllcorner -0.315\nyllcorner 49.19\ncellsize 0.01\nNODATA_value -9\n10 90 -9\n40.5 200 7\n"


@pytest.fixture(autouse=True)
def _in_a_folder(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fuzz(count, read):
    """`read` takes a generator, and gives a scenario or nothing. Some must be read, and no other error raised."""
    results = 0
    for chance in chances(count):
        try:
            scenario = read(chance)
        except HexwrightError as error:
            assert len(str(error)) > 20 and "Error" not in str(error)
            continue
        results += 1
        if scenario and (results == 1 or EFFORT > 1):
            assert_usable(scenario, chance)
    assert results


def imported(*arguments):
    result = run(*arguments, "-o", "out.yaml", status=(0, 1))
    if result.exit_code:
        raise HexwrightError(result.output)
    return open_scenario("out.yaml").scenario


def written(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("name", library.files_of("scenario"))
def test_a_bundled_scenario(name):
    data = write_record(open_scenario(name).scenario)
    del data["text"]
    for chance in chances(1):
        chance.seed(f"{name} {chance.random()}")
        assert_usable(read_scenario(spoilt_data(data, chance)), chance)


@pytest.mark.parametrize("name", ["pegasus-bridge", "mill-lane", "aldermill-ridge"])
def test_a_ruleset(name, tmp_path):
    data = write_record(open_scenario(name).scenario)
    rules = read_source(library.find("ruleset", data["ruleset"])).data
    for number, chance in enumerate(chances(1)):
        written(tmp_path / f"{number}.yaml", to_yaml(spoilt_data(rules, chance, most=4)))
        run("validate", f"{number}.yaml", status=(0, 1))
        assert_usable(read_scenario(data | {"ruleset": f"{number}.yaml"}, str(tmp_path)), chance)


def test_m44(tmp_path):
    fuzz(10, lambda chance: open_scenario(write_m44(tmp_path, spoilt_data(busy_m44(), chance))).scenario)


def test_geojson(tmp_path):
    crs = {"properties": {"name": "EPSG:4326"}}
    data = json.loads(write_geojson(tmp_path, valley(), crs=crs).read_text("utf-8"))

    def read(chance):
        path = written(tmp_path / "a.geojson", json.dumps(spoilt_data(data, chance, most=6)))
        return imported("import-map", path, *PLACE)

    fuzz(5, read)


def test_osm(tmp_path):
    osm = Osm()
    osm.way((-1600, 0), "D5", "J5", (1600, 0), waterway="river")
    osm.multipolygon([osm.way(*ring("F4", 320))], [osm.way(*ring("F4", 110))], landuse="forest")
    osm.node("G6", name="Église", place="village")
    text = osm.write(tmp_path).read_text("utf-8")
    with osmium.SimpleWriter(str(tmp_path / "a.pbf")) as writer:
        osmium.apply(str(tmp_path / "ground.osm"), writer)
    packed = [
        gzip.compress(text.encode(), mtime=0),
        zipped({"a.osm": text}),
        (tmp_path / "a.pbf").read_bytes(),
    ]

    def read(chance):
        content = (
            spoilt_text(text, chance) if chance.randrange(3) else spoilt_bytes(chance.choice(packed), chance)
        )
        return imported("import-map", written(tmp_path / "a.osm", content), *PLACE)

    fuzz(12, read)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def test_heights(tmp_path):
    ground = write_geojson(tmp_path, [])

    def read(chance):
        grid, tile = spoilt_text(GRID, chance), spoilt_bytes(chance.randbytes(32), chance)
        path = (
            written(tmp_path / "a.asc", grid)
            if chance.randrange(4)
            else written(tmp_path / "N49W001.hgt", tile)
        )
        return imported("import-map", ground, *PLACE, "--elevation", path)

    fuzz(12, read)


def test_a_table(tmp_path):
    onto = written(tmp_path / "valley.yaml", drafts.VALLEY)
    book = openpyxl.Workbook()
    for row in csv.reader(TABLE.splitlines()):
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"

    def read(chance):
        forms = [
            spoilt_text(TABLE, chance),
            spoilt_text(TABLE, chance),
            spoilt_bytes(TABLE.encode(chance.choice(["utf-16", "cp1252"])), chance),
            zipped(parts | {sheet: spoilt_text(parts[sheet], chance)}),
        ]
        return imported("import-forces", written(tmp_path / "a.csv", chance.choice(forms)), onto)

    fuzz(12, read)


def test_a_mapping(tmp_path):
    data = parse_yaml((bundled_folder() / "card-battles.yaml").read_text("utf-8")).data
    ground, table = write_geojson(tmp_path, valley()), written(tmp_path / "a.csv", TABLE)
    onto = written(tmp_path / "valley.yaml", drafts.VALLEY)

    def read(chance):
        mapping = written(tmp_path / "mapping.yaml", to_yaml(spoilt_data(data, chance)))
        run("import-forces", table, onto, "--mapping", mapping, "-o", "out.yaml", status=(0, 1))
        return imported("import-map", ground, *PLACE, "--mapping", mapping)

    fuzz(4, read)


def test_a_log(tmp_path):
    run("play", write_m44(tmp_path, busy_m44()), "--seed", 1, "--log", "game.json")
    data = json.loads((tmp_path / "game.json").read_text("utf-8"))
    fuzz(
        12,
        lambda chance: (
            replay(written(tmp_path / "a.json", json.dumps(spoilt_data(data, chance, 1)))) and None
        ),
    )


def test_a_stamp_or_the_clipboard():
    scenario = drafts.valley()
    data = parse_yaml(clip_to_text(clips.copy(scenario, scenario.board.hexes()), "Valley")).data

    def read(chance):
        clip, _ = clip_from_text(to_yaml(spoilt_data(data, chance)))
        return clips.paste(scenario, rules_for(scenario), clip).scenario

    fuzz(12, read)


def test_a_picture(tmp_path):
    image = map_image(scenario := drafts.valley(), rules_for(scenario), 100)

    def read(chance):
        path = tmp_path / chance.choice(["a.png", "a.jpg", "a.bmp"])
        image.save(str(path))
        written(path, spoilt_bytes(path.read_bytes(), chance))
        assert not read_scan(path).isNull() and look_from(path).startswith("data:image/")

    fuzz(12, read)


def test_a_recovery_copy(tmp_path):
    data = {
        "path": "a",
        "origin": "",
        "folder": "",
        "source": drafts.VALLEY,
        "scenario": write_record(drafts.valley()),
    }

    def read(chance):
        document = Slot(written(tmp_path / "a.json", json.dumps(spoilt_data(data, chance)))).read()
        return document and document.scenario

    fuzz(10, read)


def test_settings(open_window, home):
    open_window(drafts.valley()).window.close()
    path = home / "settings.json"
    stored = json.loads(path.read_text("utf-8"))
    typed = {
        "recent": ["a.yaml"],
        "theme": "dark",
        "pace": "fast",
        "balance-games": 200,
        "check-inventory": True,
    }
    typed["inventory"] = {"figures": {"infantry": 42}}
    for chance in chances(1):
        layouts = {
            key: base64.b64encode(spoilt_bytes(base64.b64decode(value), chance)).decode()
            for key, value in stored.items()
            if key.startswith(("layout", "geometry"))
        }
        written(path, json.dumps(layouts | spoilt_data(typed, chance, most=6)))
        editor = open_window(drafts.valley())
        editor.dock("forces")
        assert editor.window.switch_mode("balance") and editor.view.isVisible()
        editor.window.close()
