"""The manual's examples are run as they are printed."""

import json
import re
import shlex
from pathlib import Path

from hexwright.schema.opening import open_scenario
from support.commands import answer, run
from support.ground import Osm, area, hexes_with, import_map, ring, write_geojson

DOCS = Path(__file__).resolve().parents[4] / "docs"
# So few games can only tell a lopsided scenario from one that is not, so tuning gets a wide band.
FEWER_GAMES = {
    "balance": ["--games", 6, "--jobs", 1, "--json"],
    "tune": ["--games", 20, "--jobs", 1, "--within", 0.3],
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_guide_leads_from_a_place_and_a_table_to_a_tuned_scenario(tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    osm = Osm()
    osm.way((-1600, 0), "E5", "C1", waterway="river")
    osm.way("A9", "C5", "A1", highway="secondary")
    osm.way(*ring("H3", 190, 90), landuse="residential")
    osm.way(*ring("K6", 190), natural="wood")
    osm.write(tmp_path).rename("map.osm")
    Path("forces.csv").write_text(blocks("from-history.md", "csv")[0])
    said = {}
    for line in "".join(blocks("from-history.md", "sh")).splitlines():
        _, command, *rest = shlex.split(line)
        said[command] = run(command, *rest, *FEWER_GAMES.get(command, ())).stdout
    assert "no problems" in said["validate"]
    battle, tuned = (open_scenario(name).scenario for name in ("battle.yaml", "balanced.yaml"))
    assert sum(unit.name.endswith("1st Battalion") for unit in battle.units) == 4
    assert [side["units"] for side in answer("info", "battle.yaml")["sides"]] == [6, 4]
    assert (tuned.units, tuned.reinforcements, tuned.site) == (
        battle.units,
        battle.reinforcements,
        battle.site,
    )
    measured = json.loads(said["balance"])
    assert sum(measured["wins"].values()) + measured["draws"] == 6
    assert answer("validate", "balanced.yaml")["files"][0]["ok"]
    assert Path("map.png").read_bytes().startswith(b"\x89PNG")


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
