"""The manual's examples are run as they are printed."""

import re
import shlex
from pathlib import Path

from hexwright.schema.opening import open_scenario
from support.analysis import in_this_process
from support.commands import answer, run
from support.ground import Osm, area, hexes_with, import_map, ring, write_geojson

DOCS = Path(__file__).resolve().parents[4] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_guide_leads_from_a_place_and_a_table_to_a_sheet(tmp_path, monkeypatch, qapp):
    in_this_process(monkeypatch)
    monkeypatch.chdir(tmp_path)
    osm = Osm()
    osm.way((-1600, 0), "E5", "C1", waterway="river")
    osm.way((-1300, -900), "A9", "C5", "A1", (-1300, 900), highway="secondary")
    osm.way(*ring("H3", 190, 90), landuse="residential")
    osm.node("H3", place="village", name="Bréville")
    osm.way(*ring("K6", 190), natural="wood")
    osm.write(tmp_path).rename("map.osm")
    Path("forces.csv").write_text(blocks("from-history.md", "csv")[0], "utf-8")
    for line in "".join(blocks("from-history.md", "sh")).splitlines():
        _, command, *rest = shlex.split(line)
        run(command, *rest, *["--budget", 20] * (command == "draft"))
    assert "no problems" in run("validate", "battle.yaml").stdout
    battle = open_scenario("battle.yaml").scenario
    assert sum(unit.name.endswith("1st Battalion") for unit in battle.units) == 5
    assert battle.medals[0].name == "Bréville"
    assert Path("battle.pdf").read_bytes().startswith(b"%PDF")


def test_the_sample_table_and_mapping_work(tmp_path):
    (tmp_path / "mine.yaml").write_text(blocks("real-ground.md", "yaml")[1], "utf-8")
    data = write_geojson(tmp_path, [area(ring("C3", 90), landuse="orchard")])
    assert hexes_with(import_map(data, "--mapping", tmp_path / "mine.yaml")[0], "hedgerow") == {"C3"}
    (tmp_path / "forces.csv").write_text(blocks("orders-of-battle.md", "csv")[0])
    result = answer(
        "import-forces", tmp_path / "forces.csv", tmp_path / "made.yaml", "-o", tmp_path / "out.yaml"
    )
    assert [(row["units"], row["to"]) for row in result["rows"]] == [
        (4, "deployment"),
        (1, "turn 3"),
        (1, "G2"),
    ]
